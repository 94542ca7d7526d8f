//! What the constraints say, apart from their wording.
//!
//! They speak of terms, such as `k`, `edges`, `edges[i]` and `edges[i][0]`. Each term has a number,
//! which is its value or its length. Inequalities relate these numbers, and properties say the
//! rest.
//!
//! A term is global if an input has just one number for it, as for `k` and `edges.length`. Any
//! other has a scope: the item with which its number varies. That of `edges[i][0]` is `edges[i]`.

use super::value::TermValue;
use std::collections::{BTreeMap, HashSet};

/// The index of a term in its model.
pub type TermId = usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TermKind {
    /// No example or line has shown it yet.
    Unknown,
    Integer,
    Boolean,
    Character,
    Text,
    List,
    /// A binary tree, whose length is its count of nodes.
    Tree,
}

/// Where a term stands in the input.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Argument,
    /// A name such as the `n` of `n == nums.length`, which is not itself in the input.
    Variable,
    /// Every item of that list.
    Item(TermId),
    /// The item at one index of that list, such as the `ui` of `edges[i] = [ui, vi]`.
    Field(TermId, usize),
}

#[derive(Clone)]
pub struct Term {
    pub name: String,
    pub kind: TermKind,
    pub role: Role,
    /// The term for all of its items, such as `nums[i]` for `nums`, if it has a length.
    pub item: Option<TermId>,
    /// The terms for single items that a line speaks of, such as `point[0]`, by index.
    pub fields: BTreeMap<usize, TermId>,
    /// Whether this is an item whose length is the same throughout an input, as a matrix's rows.
    pub is_uniform: bool,
    pub requirements: Vec<Requirement>,
}

/// A property of a term, with the index of the line that states it.
#[derive(Clone)]
pub struct Requirement {
    pub property: Property,
    pub line: usize,
}

/// What a line says of a term, other than by comparing numbers.
#[derive(Clone, PartialEq)]
pub enum Property {
    /// The value is one of these, which are in ascending order.
    OneOf(Vec<TermValue>),
    Distinct(Key),
    /// The items ascend. In a binary tree, they do so from left to right.
    Ascending(Key),
    Descending(Key),
    /// The first two fields of the items are the edges of a tree on all the nodes they may name.
    TreeEdges,
    /// A tree's edges need not lead from parent to child.
    Undirected,
}

/// What the items of a list are told apart or sorted by.
#[derive(Clone, PartialEq)]
pub enum Key {
    Whole,
    /// The item's own items at these indices.
    Fields(Vec<usize>),
    /// The first two fields, in either order.
    Edge,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

/// One side of an inequality, such as `2 * nums.length - 1`.
#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Constant(i128),
    /// A term's value or, if it is a list or a string, its length.
    Term(TermId),
    Binary(Operator, Box<Expression>, Box<Expression>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    NotEqual,
}

/// A relation between two numbers, such as `k <= nums.length`. An equation counts as one too.
#[derive(Clone)]
pub struct Inequality {
    pub left: Expression,
    pub relation: Relation,
    pub right: Expression,
    /// The index of the line that states it.
    pub line: usize,
    /// The item for each of which it must hold. `None` if it speaks of the input as a whole.
    pub scope: Option<TermId>,
}

#[derive(Clone, Default)]
pub struct Model {
    /// The arguments come first, in order, and a list comes before its items.
    pub terms: Vec<Term>,
    pub argument_count: usize,
    pub inequalities: Vec<Inequality>,
}

impl TermKind {
    pub fn has_length(self) -> bool {
        matches!(self, Self::Text | Self::List | Self::Tree)
    }
}

impl Key {
    pub fn of(&self, item: &TermValue) -> TermValue {
        let fields = item.items();
        match self {
            Self::Whole => item.clone(),
            Self::Fields(indices) => TermValue::List(
                indices.iter().filter_map(|index| fields.get(*index)).cloned().collect(),
            ),
            Self::Edge => {
                let mut ends: Vec<TermValue> = fields.iter().take(2).cloned().collect();
                ends.sort();
                TermValue::List(ends)
            }
        }
    }
}

impl Operator {
    /// Calculates the result, which saturates. Division by zero gives zero.
    pub fn apply(self, left: i128, right: i128) -> i128 {
        match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide => left.checked_div_euclid(right).unwrap_or(0),
            Self::Remainder => left.checked_rem_euclid(right).unwrap_or(0),
            Self::Power => left.saturating_pow(right.clamp(0, 128) as u32),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }
}

impl Expression {
    /// Joins two expressions. Two constants become one.
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        match (&left, &right) {
            (Self::Constant(left), Self::Constant(right)) => {
                Self::Constant(operator.apply(*left, *right))
            }
            _ => Self::Binary(operator, Box::new(left), Box::new(right)),
        }
    }

    pub fn evaluate(&self, numbers: &[i128]) -> i128 {
        match self {
            Self::Constant(constant) => *constant,
            Self::Term(id) => numbers[*id],
            Self::Binary(operator, left, right) => {
                operator.apply(left.evaluate(numbers), right.evaluate(numbers))
            }
        }
    }

    pub fn terms(&self) -> Vec<TermId> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Term(id) => vec![*id],
            Self::Binary(_, left, right) => [left.terms(), right.terms()].concat(),
        }
    }
}

impl Inequality {
    pub fn holds(&self, numbers: &[i128]) -> bool {
        let left = self.left.evaluate(numbers);
        let right = self.right.evaluate(numbers);
        match self.relation {
            Relation::Less => left < right,
            Relation::AtMost => left <= right,
            Relation::Equal => left == right,
            Relation::NotEqual => left != right,
        }
    }

    pub fn terms(&self) -> Vec<TermId> {
        [self.left.terms(), self.right.terms()].concat()
    }
}

impl Term {
    /// Returns the values that the term may take, if a line lists them.
    pub fn choices(&self) -> Option<&[TermValue]> {
        self.requirements.iter().find_map(|requirement| match &requirement.property {
            Property::OneOf(choices) => Some(&choices[..]),
            _ => None,
        })
    }

    /// Returns what must differ between the term's items, if anything must.
    pub fn distinct_key(&self) -> Option<&Key> {
        self.requirements.iter().find_map(|requirement| match &requirement.property {
            Property::Distinct(key) => Some(key),
            _ => None,
        })
    }

    pub fn has(&self, property: &Property) -> bool {
        self.requirements.iter().any(|requirement| requirement.property == *property)
    }

    /// Returns the term that describes the item at an index: its field if it has one, or else the
    /// term for all items. Returns `None` if this term has no items.
    pub fn term_at(&self, index: usize) -> Option<TermId> {
        self.fields.get(&index).copied().or(self.item)
    }

    /// Returns the name of the term's number, such as `k` or `nums.length`.
    pub fn number_name(&self) -> String {
        if self.kind.has_length() { format!("{}.length", self.name) } else { self.name.clone() }
    }
}

impl Model {
    pub fn add_term(&mut self, name: String, kind: TermKind, role: Role) -> TermId {
        self.terms.push(Term {
            name,
            kind,
            role,
            item: None,
            fields: BTreeMap::new(),
            is_uniform: false,
            requirements: Vec::new(),
        });
        self.terms.len() - 1
    }

    /// Gives a term its kind, and its item if it needs one.
    pub fn set_kind(&mut self, id: TermId, kind: TermKind) {
        self.terms[id].kind = kind;
        if !kind.has_length() {
            return;
        }
        if self.terms[id].item.is_none() {
            let name = &self.terms[id].name;
            let index = ["i", "j", "k"][name.matches('[').count().min(2)];
            let item = self.add_term(format!("{name}[{index}]"), TermKind::Unknown, Role::Item(id));
            self.terms[id].item = Some(item);
        }
        if let (TermKind::Text, Some(item)) = (kind, self.terms[id].item) {
            self.terms[item].kind = TermKind::Character;
        }
    }

    /// Returns the term for every item of a list. A term of unknown kind becomes a list.
    pub fn item_of(&mut self, list: TermId) -> Option<TermId> {
        if self.terms[list].kind == TermKind::Unknown {
            self.set_kind(list, TermKind::List);
        }
        self.terms[list].item
    }

    /// Tells whether a term is a list of lists.
    pub fn has_rows(&self, id: TermId) -> bool {
        self.terms[id].item.is_some_and(|item| self.terms[item].kind == TermKind::List)
    }

    pub fn parent(&self, id: TermId) -> Option<TermId> {
        match self.terms[id].role {
            Role::Item(list) | Role::Field(list, _) => Some(list),
            Role::Argument | Role::Variable => None,
        }
    }

    /// Returns the item with which a term's number varies. `None` if an input has one such number.
    pub fn scope(&self, id: TermId) -> Option<TermId> {
        if self.terms[id].is_uniform {
            return None;
        }
        let mut current = id;
        while !matches!(self.terms[current].role, Role::Item(_)) {
            current = self.parent(current)?;
        }
        Some(current)
    }

    pub fn is_global(&self, id: TermId) -> bool {
        self.scope(id).is_none()
    }

    /// Lists the global terms: the arguments, their fields, the variables and the rows of matrices.
    pub fn globals(&self) -> impl Iterator<Item = TermId> {
        (0..self.terms.len()).filter(|id| self.is_global(*id))
    }

    /// Finds the variables that no equation decides. An equation decides its one unknown variable,
    /// which may let another decide the next.
    pub fn undecided_variables(&self) -> HashSet<TermId> {
        let mut unknown: HashSet<TermId> = (0..self.terms.len()).collect();
        unknown.retain(|id| self.terms[*id].role == Role::Variable);

        let mut to_visit = Vec::new();
        let mut equations_of = vec![Vec::new(); self.terms.len()];
        for inequality in &self.inequalities {
            let terms = inequality.terms();
            let is_equation = inequality.relation == Relation::Equal && inequality.scope.is_none();
            if is_equation && terms.len() > 1 {
                to_visit.push(inequality);
                for id in terms {
                    equations_of[id].push(inequality);
                }
            }
        }

        while let Some(equation) = to_visit.pop() {
            let mut open = equation.terms();
            open.retain(|id| unknown.contains(id));
            open.dedup();
            if let [id] = open[..] {
                unknown.remove(&id);
                to_visit.append(&mut equations_of[id]);
            }
        }
        unknown
    }

    /// Finds the first value of a term among an input's arguments.
    pub fn first_value<'a>(&self, id: TermId, arguments: &'a [TermValue]) -> Option<&'a TermValue> {
        match self.terms[id].role {
            Role::Argument => arguments.get(id),
            Role::Variable => None,
            Role::Item(list) => self.first_value(list, arguments)?.items().first(),
            Role::Field(list, index) => self.first_value(list, arguments)?.items().get(index),
        }
    }

    /// Finds an inequality that these numbers break, among those whose scope is `scope`. With
    /// `None`, those are the inequalities of global terms.
    pub fn broken_inequality(
        &self,
        scope: Option<TermId>,
        numbers: &[i128],
    ) -> Option<&Inequality> {
        self.inequalities.iter().find(|each| each.scope == scope && !each.holds(numbers))
    }
}
