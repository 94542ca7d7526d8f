//! What the constraints say, apart from their wording.
//!
//! An input is a tree of parts: `edges`, `edges[i]` and `edges[i][0]` are three. Each part has one
//! number, which is its value or its length. Comparisons relate these numbers, and properties say
//! the rest.
//!
//! A part is global if an input has just one number for it, as for `k` and `edges.length`. Any
//! other has a scope: the item with which its number varies. That of `edges[i][0]` is `edges[i]`.

use super::expression::{Expression, PartId};
use super::value::Value;
use std::collections::{BTreeMap, HashSet};

/// The type of a part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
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

/// Where a part stands in the input.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Argument,
    /// A name such as the `n` of `n == nums.length`, which is not itself in the input.
    Variable,
    /// Every item of that list.
    Item(PartId),
    /// The item at one index of that list.
    Field(PartId, usize),
}

/// One level of an argument, such as `edges` or `edges[i]`, or a variable.
pub struct Part {
    pub name: String,
    pub kind: Kind,
    pub role: Role,
    /// The part for all of its items, such as `nums[i]` for `nums`, if it has a length.
    pub item: Option<PartId>,
    /// The parts for single items that a line speaks of, such as `point[0]`, by index.
    pub fields: BTreeMap<usize, PartId>,
    /// Whether this is an item whose length is the same throughout an input, as a matrix's rows.
    pub is_uniform: bool,
    pub rules: Vec<Rule>,
}

/// A property of a part, with the index of the line that states it.
pub struct Rule {
    pub property: Property,
    pub line: usize,
}

/// What a line says of a part, other than by comparing numbers.
#[derive(Clone, PartialEq)]
pub enum Property {
    /// The value is one of these, which are in ascending order.
    OneOf(Vec<Value>),
    Distinct(Key),
    /// The items ascend. In a binary tree, they do so from left to right.
    Ascending(Key),
    Descending(Key),
    /// The first two fields of the items are the edges of a tree on all the nodes they may name.
    TreeEdges,
}

/// What the items of a list are told apart or sorted by.
#[derive(Clone, PartialEq)]
pub enum Key {
    /// The item itself.
    Whole,
    /// The item's own items at these indices.
    Fields(Vec<usize>),
    /// The first two fields, in either order.
    Edge,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    NotEqual,
}

/// A relation between two numbers, such as `k <= nums.length`.
pub struct Comparison {
    pub left: Expression,
    pub relation: Relation,
    pub right: Expression,
    /// The index of the line that states it.
    pub line: usize,
    /// The item for each of which it must hold. `None` if it speaks of the input as a whole.
    pub scope: Option<PartId>,
}

/// All that the constraints say of an input.
#[derive(Default)]
pub struct Model {
    /// The arguments come first, in order, and a list comes before its items.
    pub parts: Vec<Part>,
    pub argument_count: usize,
    pub comparisons: Vec<Comparison>,
}

impl Kind {
    pub fn has_length(self) -> bool {
        matches!(self, Self::Text | Self::List | Self::Tree)
    }
}

impl Key {
    /// Returns what this key picks out of an item.
    pub fn of(&self, item: &Value) -> Value {
        let fields = item.items();
        match self {
            Self::Whole => item.clone(),
            Self::Fields(indices) => Value::List(
                indices.iter().filter_map(|index| fields.get(*index)).cloned().collect(),
            ),
            Self::Edge => {
                let mut ends: Vec<Value> = fields.iter().take(2).cloned().collect();
                ends.sort();
                Value::List(ends)
            }
        }
    }
}

impl Comparison {
    /// Tells whether it is true, given the number of each part.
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

    /// Lists the parts that either side mentions.
    pub fn parts(&self) -> Vec<PartId> {
        [self.left.parts(), self.right.parts()].concat()
    }
}

impl Part {
    /// Returns the values that the part may take, if a line lists them.
    pub fn choices(&self) -> Option<&[Value]> {
        self.rules.iter().find_map(|rule| match &rule.property {
            Property::OneOf(choices) => Some(&choices[..]),
            _ => None,
        })
    }

    /// Returns what must differ between the part's items, if anything must.
    pub fn distinct_key(&self) -> Option<&Key> {
        self.rules.iter().find_map(|rule| match &rule.property {
            Property::Distinct(key) => Some(key),
            _ => None,
        })
    }

    pub fn has(&self, property: &Property) -> bool {
        self.rules.iter().any(|rule| rule.property == *property)
    }

    /// Returns the part that describes the item at an index: its field if it has one, or else the
    /// part for all items. Returns `None` if this part has no items.
    pub fn part_at(&self, index: usize) -> Option<PartId> {
        self.fields.get(&index).copied().or(self.item)
    }

    /// Returns the name of the part's number, such as `k` or `nums.length`.
    pub fn number_name(&self) -> String {
        if self.kind.has_length() { format!("{}.length", self.name) } else { self.name.clone() }
    }
}

impl Model {
    pub fn add_part(&mut self, name: String, kind: Kind, role: Role) -> PartId {
        self.parts.push(Part {
            name,
            kind,
            role,
            item: None,
            fields: BTreeMap::new(),
            is_uniform: false,
            rules: Vec::new(),
        });
        self.parts.len() - 1
    }

    /// Gives a part its kind, and its item if it needs one.
    pub fn set_kind(&mut self, id: PartId, kind: Kind) {
        self.parts[id].kind = kind;
        if !kind.has_length() {
            return;
        }
        if self.parts[id].item.is_none() {
            let name = &self.parts[id].name;
            let index = ["i", "j", "k"][name.matches('[').count().min(2)];
            let item = self.add_part(format!("{name}[{index}]"), Kind::Unknown, Role::Item(id));
            self.parts[id].item = Some(item);
        }
        if let (Kind::Text, Some(item)) = (kind, self.parts[id].item) {
            self.parts[item].kind = Kind::Character;
        }
    }

    /// Counts the comparisons and the properties.
    pub fn rule_count(&self) -> usize {
        self.comparisons.len() + self.parts.iter().map(|part| part.rules.len()).sum::<usize>()
    }

    /// Tells whether a part is a list of lists.
    pub fn has_rows(&self, id: PartId) -> bool {
        self.parts[id].item.is_some_and(|item| self.parts[item].kind == Kind::List)
    }

    /// Returns the list that holds a part.
    pub fn parent(&self, id: PartId) -> Option<PartId> {
        match self.parts[id].role {
            Role::Item(list) | Role::Field(list, _) => Some(list),
            Role::Argument | Role::Variable => None,
        }
    }

    /// Returns the item with which a part's number varies. `None` if an input has one such number.
    pub fn scope(&self, id: PartId) -> Option<PartId> {
        if self.parts[id].is_uniform {
            return None;
        }
        let mut current = id;
        while !matches!(self.parts[current].role, Role::Item(_)) {
            current = self.parent(current)?;
        }
        Some(current)
    }

    /// Tells whether an input has just one number for a part.
    pub fn is_global(&self, id: PartId) -> bool {
        self.scope(id).is_none()
    }

    /// Lists the global parts: the arguments, their fields, the variables and the rows of matrices.
    pub fn globals(&self) -> impl Iterator<Item = PartId> {
        (0..self.parts.len()).filter(|id| self.is_global(*id))
    }

    /// Finds the variables that no equation decides. An equation decides its one unknown variable,
    /// which may let another decide the next.
    pub fn undecided_variables(&self) -> HashSet<PartId> {
        let mut unknown: HashSet<PartId> = (0..self.parts.len()).collect();
        unknown.retain(|id| self.parts[*id].role == Role::Variable);

        let mut to_visit = Vec::new();
        let mut equations_of = vec![Vec::new(); self.parts.len()];
        for comparison in &self.comparisons {
            let parts = comparison.parts();
            let is_equation = comparison.relation == Relation::Equal && comparison.scope.is_none();
            if is_equation && parts.len() > 1 {
                to_visit.push(comparison);
                for id in parts {
                    equations_of[id].push(comparison);
                }
            }
        }

        while let Some(equation) = to_visit.pop() {
            let mut open = equation.parts();
            open.retain(|id| unknown.contains(id));
            open.dedup();
            if let [id] = open[..] {
                unknown.remove(&id);
                to_visit.append(&mut equations_of[id]);
            }
        }
        unknown
    }

    /// Finds the first value of a part among an input's arguments.
    pub fn first_value<'a>(&self, id: PartId, arguments: &'a [Value]) -> Option<&'a Value> {
        match self.parts[id].role {
            Role::Argument => arguments.get(id),
            Role::Variable => None,
            Role::Item(list) => self.first_value(list, arguments)?.items().first(),
            Role::Field(list, index) => self.first_value(list, arguments)?.items().get(index),
        }
    }

    /// Finds a comparison that these numbers break, among those whose scope is `scope`. With
    /// `None`, those are the comparisons of global parts.
    pub fn broken_comparison(
        &self,
        scope: Option<PartId>,
        numbers: &[i128],
    ) -> Option<&Comparison> {
        self.comparisons.iter().find(|each| each.scope == scope && !each.holds(numbers))
    }
}
