//! Reads the lines that are formulas, such as `1 <= k <= nums.length` or `edges[i] = [ui, vi]`.

use crate::constraints::model::{
    Expression, Inequality, Model, Operator, Relation, Role, TermId, TermKind,
};
use crate::support::prose::ProseToken;
use std::collections::HashMap;

/// The names that stand for any index, unless an argument has them.
const INDEX_NAMES: [&str; 7] = ["i", "j", "k", "r", "c", "row", "col"];

pub const RELATIONS: [&str; 7] = ["<", "<=", "=", "==", "!=", ">=", ">"];

/// What a line speaks of, such as `nums[i]` or `s.length`.
#[derive(Clone, Copy, PartialEq)]
pub struct Subject {
    pub id: TermId,
    pub is_length: bool,
}

impl Subject {
    /// Returns the number that it means. Returns `None` for a list or a string without `.length`,
    /// and for anything else with it.
    fn number(self, model: &Model) -> Option<Expression> {
        let has_length = model.terms[self.id].kind.has_length();
        if has_length == self.is_length { Some(Expression::Term(self.id)) } else { None }
    }

    /// Returns what replaces its sum over a list, which the model cannot express: `sum(nums)`
    /// becomes `nums.length * nums[i]`. If a bound holds for every such product, it holds for the
    /// sum, which is their mean.
    pub fn sum(mut self, model: &mut Model) -> Option<Expression> {
        if !self.is_length && model.parent(self.id).is_none() {
            self.id = model.item_of(self.id)?;
        }
        let list = model.parent(model.scope(self.id)?)?;
        if model.parent(list).is_some() {
            return None;
        }
        Some(Expression::binary(Operator::Multiply, Expression::Term(list), self.number(model)?))
    }
}

/// Reads one line into a model. Each method returns `None` if it does not understand the line.
pub struct LineParser<'a> {
    pub model: &'a mut Model,
    /// The arguments, the variables and the fields of tuples.
    pub names: &'a mut HashMap<String, TermId>,
    /// The tree or linked list whose nodes the line may speak of.
    pub nodes: Option<TermId>,
    /// The index of the line, which is kept with all that it states.
    pub line: usize,
    /// The tokens that have not been read yet.
    pub rest: &'a [ProseToken],
    /// The name by which the line has indexed each list.
    pub indices: HashMap<TermId, String>,
}

impl LineParser<'_> {
    /// Reads `edges[i] = [ui, vi]`, which names the fields and fixes their count.
    pub fn tuple(&mut self) -> Option<()> {
        let tuple = self.subject()?.id;
        self.eat_any(&["=", "=="])?;
        self.eat_any(&["[", "("])?;
        let mut count = 0;
        loop {
            let name = self.name()?;
            let field = self.field(tuple, count)?;
            if *self.names.entry(name.clone()).or_insert(field) != field {
                return None;
            }
            self.model.terms[field].name = name;
            count += 1;
            if !self.eat(",") {
                break;
            }
        }
        self.eat_any(&["]", ")"])?;
        if !self.rest.is_empty() {
            return None;
        }
        self.compare(Expression::Term(tuple), Relation::Equal, Expression::Constant(count as i128));
        Some(())
    }

    /// Reads inequalities in a chain, such as `1 <= m, n <= 100`.
    pub fn chain(&mut self) -> Option<()> {
        let mut lefts = self.expressions()?;
        loop {
            let symbol = self.eat_any(&RELATIONS)?;
            let rights = self.expressions()?;
            for left in &lefts {
                for right in &rights {
                    let [left, right] = [left.clone(), right.clone()];
                    match symbol {
                        "<" => self.compare(left, Relation::Less, right),
                        "<=" => self.compare(left, Relation::AtMost, right),
                        ">" => self.compare(right, Relation::Less, left),
                        ">=" => self.compare(right, Relation::AtMost, left),
                        "!=" => self.compare(left, Relation::NotEqual, right),
                        _ => self.compare(left, Relation::Equal, right),
                    }
                }
            }
            if self.rest.is_empty() {
                return Some(());
            }
            lefts = rights;
        }
    }

    /// Adds an inequality to the model. Its scope is worked out once all lines are read.
    pub fn compare(&mut self, left: Expression, relation: Relation, right: Expression) {
        self.model.inequalities.push(Inequality {
            left,
            relation,
            right,
            line: self.line,
            scope: None,
        });
    }

    pub fn expression(&mut self) -> Option<Expression> {
        let mut sum = self.product()?;
        while let Some(symbol) = self.eat_any(&["+", "-"]) {
            let operator = if symbol == "+" { Operator::Add } else { Operator::Subtract };
            sum = Expression::binary(operator, sum, self.product()?);
        }
        Some(sum)
    }

    /// Reads a name with its indices, and perhaps `.length`.
    pub fn subject(&mut self) -> Option<Subject> {
        if self.starts_node_value() {
            self.rest = &self.rest[3..];
            return Some(Subject { id: self.model.item_of(self.nodes?)?, is_length: false });
        }
        let name = self.name()?;
        let mut id = *self.names.get(&name)?;
        while self.starts_index() {
            id = self.index(id)?;
        }

        let is_length = self.eat(".");
        if is_length {
            self.eat_any(&["length", "size"])?;
            if self.eat("(") {
                self.eat_any(&[")"])?;
            }
            self.model.item_of(id)?;
        }
        Some(Subject { id, is_length })
    }

    pub fn starts_node_value(&self) -> bool {
        let [node, dot, value, ..] = self.rest else { return false };
        node.is("node") && dot.is(".") && value.is("val")
    }

    /// Skips the next token if it is `text`, and tells whether it was.
    pub fn eat(&mut self, text: &'static str) -> bool {
        self.eat_any(&[text]).is_some()
    }

    /// Skips the next token if it is one of `texts`, and returns that one.
    fn eat_any(&mut self, texts: &[&'static str]) -> Option<&'static str> {
        let (first, rest) = self.rest.split_first()?;
        let text = texts.iter().find(|text| first.is(text))?;
        self.rest = rest;
        Some(text)
    }

    fn name(&mut self) -> Option<String> {
        let name = self.rest.first()?.name()?;
        self.rest = &self.rest[1..];
        Some(name.to_string())
    }

    /// Reads expressions with commas between them. A constant among several is refused: it comes
    /// from `10,000` or from two chains on one line.
    fn expressions(&mut self) -> Option<Vec<Expression>> {
        let mut all = vec![self.expression()?];
        while self.eat(",") {
            all.push(self.expression()?);
        }
        let has_constant = all.iter().any(|each| matches!(each, Expression::Constant(_)));
        if all.len() > 1 && has_constant { None } else { Some(all) }
    }

    fn product(&mut self) -> Option<Expression> {
        let mut product = self.power()?;
        loop {
            let operator = match self.eat_any(&["*", "x", "/", "%"]) {
                Some("/") => Operator::Divide,
                Some("%") => Operator::Remainder,
                Some(_) => Operator::Multiply,
                // The `2n` of a statement is a product.
                None if matches!(product, Expression::Constant(_))
                    && self.rest.first().is_some_and(|next| next.is("n")) =>
                {
                    Operator::Multiply
                }
                None => return Some(product),
            };
            product = Expression::binary(operator, product, self.power()?);
        }
    }

    fn power(&mut self) -> Option<Expression> {
        if self.eat("-") {
            let positive = self.power()?;
            return Some(Expression::binary(Operator::Subtract, Expression::Constant(0), positive));
        }
        let base = self.atom()?;
        if self.eat("^") {
            return Some(Expression::binary(Operator::Power, base, self.atom()?));
        }
        Some(base)
    }

    /// Reads a number, a character, an expression in brackets, a call or a name. An unknown name
    /// becomes a variable.
    fn atom(&mut self) -> Option<Expression> {
        match self.rest {
            [ProseToken::Number(number), rest @ ..] => {
                self.rest = rest;
                Some(Expression::Constant(*number))
            }
            [ProseToken::Quoted(text), rest @ ..] if text.len() == 1 => {
                self.rest = rest;
                Some(Expression::Constant(text.as_bytes()[0].into()))
            }
            [open, rest @ ..] if open.is("(") => {
                self.rest = rest;
                let inner = self.expression()?;
                self.eat_any(&[")"])?;
                Some(inner)
            }
            [ProseToken::Name(function), open, rest @ ..] if open.is("(") => {
                self.rest = rest;
                let result = self.call(function)?;
                self.eat_any(&[")"])?;
                Some(result)
            }
            [ProseToken::Name(name), ..] => {
                if !self.names.contains_key(name) && !self.starts_node_value() {
                    let id = self.model.add_term(name.clone(), TermKind::Integer, Role::Variable);
                    self.names.insert(name.clone(), id);
                }
                let subject = self.subject()?;
                // `starti+1` may be a flattened subscript, meaning the next row's `start`.
                if let [sign, ProseToken::Number(1), ..] = self.rest
                    && (sign.is("+") || sign.is("-"))
                    && matches!(self.model.terms[subject.id].role, Role::Field(..))
                {
                    return None;
                }
                subject.number(self.model)
            }
            _ => None,
        }
    }

    /// Reads the arguments of a function.
    fn call(&mut self, function: &str) -> Option<Expression> {
        let operator = match function {
            "min" => Operator::Min,
            "max" => Operator::Max,
            "floor" => return self.expression(),
            "sum" => {
                let summed = self.subject()?;
                return summed.sum(self.model);
            }
            _ => return None,
        };
        let first = self.expression()?;
        self.eat_any(&[","])?;
        Some(Expression::binary(operator, first, self.expression()?))
    }

    fn starts_index(&self) -> bool {
        matches!(self.rest, [open, _, close, ..] if open.is("[") && close.is("]"))
    }

    /// Reads `[i]` or `[0]`. Two names for one list's index, or one name for the indices of a list
    /// and its item, relate items to each other, which the model cannot say.
    fn index(&mut self, list: TermId) -> Option<TermId> {
        let index = &self.rest[1];
        self.rest = &self.rest[3..];
        match index {
            // The length of a matrix's first row is that of every row.
            ProseToken::Number(0) if self.rest.first().is_some_and(|next| next.is(".")) => {
                let row = self.model.item_of(list)?;
                self.model.terms[row].is_uniform = true;
                Some(row)
            }
            ProseToken::Number(position) => self.field(list, usize::try_from(*position).ok()?),
            ProseToken::Name(name) if INDEX_NAMES.contains(&name.as_str()) => {
                let outer = self.model.parent(list).and_then(|outer| self.indices.get(&outer));
                if outer == Some(name) || (self.names.contains_key(name) && name != "i") {
                    return None;
                }
                if self.indices.entry(list).or_insert(name.clone()) != name {
                    return None;
                }
                self.model.item_of(list)
            }
            _ => None,
        }
    }

    /// Returns the term for one index of a list, which must then be long enough to have it.
    fn field(&mut self, list: TermId, index: usize) -> Option<TermId> {
        let item = self.model.item_of(list)?;
        if let Some(field) = self.model.terms[list].fields.get(&index) {
            return Some(*field);
        }
        let kind = self.model.terms[item].kind;
        if matches!(kind, TermKind::List | TermKind::Tree)
            || self.model.terms[list].kind == TermKind::Tree
        {
            return None;
        }

        let name = format!("{}[{index}]", self.model.terms[list].name);
        let field = self.model.add_term(name, TermKind::Unknown, Role::Field(list, index));
        self.model.set_kind(field, kind);
        self.model.terms[list].fields.insert(index, field);
        self.compare(Expression::Constant(index as i128), Relation::Less, Expression::Term(list));
        Some(field)
    }
}
