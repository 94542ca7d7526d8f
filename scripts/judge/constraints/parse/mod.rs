//! Reads the text of `constraints.txt` into a model, or says why it declines to. Each line is a
//! formula or a sentence.

mod example_types;
mod formula;
mod sentence;
mod sentence_forms;
mod vocabulary;

use crate::constraints::bounds::{Bounds, BrokenLine, Interval};
use crate::constraints::check::{Violation, check};
use crate::constraints::model::{
    Expression, Inequality, Key, Model, Property, Relation, Role, TermId, TermKind,
};
use crate::constraints::value::TermValue;
use crate::support::escape;
use crate::support::prose::{ProseToken, tokenize};
use formula::{LineParser, RELATIONS};
use std::collections::HashMap;

pub const ARGUMENTS_LABEL: &str = "arguments:";

/// No constraint is longer, and the limit keeps the parser's recursion shallow.
const MAX_TOKENS: usize = 200;

/// A line that states a constraint. Its `number` counts all the lines of the file from 1, whereas a
/// `line` elsewhere is an index among these.
struct ConstraintLine<'a> {
    number: usize,
    text: &'a str,
    tokens: Vec<ProseToken>,
}

struct ModelBuilder<'a> {
    lines: Vec<ConstraintLine<'a>>,
    model: Model,
    /// The term that each name stands for.
    names: HashMap<String, TermId>,
    /// The examples' calls, each with one value for each argument.
    calls: Vec<Vec<TermValue>>,
}

/// Reads constraints, and checks that the examples satisfy them. Returns their model, and the range
/// that it allows for the number of each term.
pub fn read(text: &str, examples: &[String]) -> Result<(Model, Bounds), String> {
    let mut builder = ModelBuilder::new(text)?;
    builder.calls = example_types::read(&mut builder.model, examples)?;
    builder.read_lines()?;
    builder.settle_kinds();
    builder.find_scopes()?;
    builder.check_variables()?;
    builder.find_edges();
    let bounds = builder.bounds()?;
    builder.check_examples()?;
    Ok((builder.model, bounds))
}

impl<'a> ModelBuilder<'a> {
    /// Splits the text into lines, and makes a term for each argument that it names.
    fn new(text: &'a str) -> Result<Self, String> {
        let mut lines = Vec::new();
        let mut model = Model::default();
        let mut names = HashMap::new();
        for (index, text) in text.lines().map(str::trim).enumerate() {
            if let Some(list) = text.strip_prefix(ARGUMENTS_LABEL) {
                for name in tokenize(list).iter().filter_map(ProseToken::name) {
                    let id = model.add_term(name.to_string(), TermKind::Unknown, Role::Argument);
                    if names.insert(name.to_string(), id).is_some() {
                        return Err(format!(
                            "line {}: two arguments are named `{name}`",
                            index + 1
                        ));
                    }
                }
                continue;
            }
            let mut tokens = tokenize(text);
            while tokens.last().is_some_and(|last| last.is(".") || last.is(";") || last.is(",")) {
                tokens.pop();
            }
            if !text.starts_with('#') && !tokens.is_empty() {
                lines.push(ConstraintLine { number: index + 1, text, tokens });
            }
        }

        model.argument_count = model.terms.len();
        if model.argument_count == 0 {
            return Err(format!(
                "no argument is named: add a line such as `{ARGUMENTS_LABEL} nums, k`\n\
                 (a design class has none, and needs a `gen` file)"
            ));
        }
        Ok(Self { lines, model, names, calls: Vec::new() })
    }

    fn decline(&self, line: usize, cause: &str, remedy: &str) -> String {
        let ConstraintLine { number, text, .. } = &self.lines[line];
        format!(
            "line {number} {cause}:\n  {}\n{remedy}",
            escape::printable(&escape::cut(text, 300))
        )
    }

    /// Adds every line to the model. A line is read once for each tree or linked list, since
    /// `Node.val` speaks of them all.
    fn read_lines(&mut self) -> Result<(), String> {
        let mut node_arguments: Vec<_> = self.node_arguments().into_iter().map(Some).collect();
        if node_arguments.is_empty() {
            node_arguments.push(None);
        }

        // Tuples come first, since other lines use the names that they give.
        let mut order: Vec<usize> = (0..self.lines.len()).collect();
        order.sort_by_key(|line| !is_tuple(&self.lines[*line].tokens));
        for line in order {
            for &nodes in &node_arguments {
                if self.read_line(line, nodes).is_none() {
                    let remedy = "Rewrite it in a form such as `1 <= nums[i] <= 10^5`,\n\
                                  or delete it if inputs need not keep to it.";
                    return Err(self.decline(line, "is not understood", remedy));
                }
            }
        }
        Ok(())
    }

    /// Adds one line to the model, with `nodes` as the argument that `Node.val` refers to. Returns
    /// `None` if the line is not understood.
    fn read_line(&mut self, line: usize, nodes: Option<TermId>) -> Option<()> {
        let tokens = &self.lines[line].tokens;
        if tokens.len() > MAX_TOKENS {
            return None;
        }
        let mut parser = LineParser {
            model: &mut self.model,
            names: &mut self.names,
            nodes,
            line,
            rest: tokens,
            indices: HashMap::new(),
        };
        if is_tuple(tokens) {
            parser.tuple()
        } else if is_formula(tokens) {
            parser.chain()
        } else {
            sentence_forms::read(&mut parser)
        }
    }

    /// Finds the binary trees and linked lists, which only LeetCode's usual names tell from arrays.
    fn node_arguments(&mut self) -> Vec<TermId> {
        let speaks_of_nodes = self.lines.iter().any(|line| {
            ["node", "节点", "结点"].iter().any(|word| line.text.to_lowercase().contains(word))
        });
        let mut found = Vec::new();
        for id in 0..self.model.argument_count {
            let term = &self.model.terms[id];
            let name = term.name.trim_end_matches(|c: char| c.is_ascii_digit()).to_lowercase();
            let kind = match (name.as_str(), term.kind) {
                ("root" | "subroot", TermKind::List | TermKind::Unknown) => TermKind::Tree,
                ("p" | "q" | "tree", TermKind::List) if speaks_of_nodes => TermKind::Tree,
                ("head" | "l" | "list", TermKind::List) | ("head", TermKind::Unknown) => {
                    TermKind::List
                }
                _ => continue,
            };
            self.model.set_kind(id, kind);
            found.push(id);
        }
        found
    }

    /// Makes integers of the terms whose kind nothing has shown, and marks the rows of matrices.
    fn settle_kinds(&mut self) {
        for id in 0..self.model.terms.len() {
            let term = &self.model.terms[id];
            if term.kind == TermKind::Unknown {
                self.model.terms[id].kind = TermKind::Integer;
            } else if term.kind.has_length()
                && term.choices().is_none()
                && matches!(term.role, Role::Item(_))
            {
                self.model.terms[id].is_uniform = self.has_equal_lengths(id);
            }
        }
    }

    /// Tells whether all values of an item are equally long, as the rows of a matrix are. Either a
    /// line says so, or every example shows it.
    fn has_equal_lengths(&self, id: TermId) -> bool {
        let is_stated = self.model.inequalities.iter().any(|inequality| {
            let sides = [&inequality.left, &inequality.right];
            inequality.relation == Relation::Equal && sides.contains(&&Expression::Term(id))
        });
        let is_shown = self.calls.iter().all(|call| {
            example_types::lengths(&self.model, id, call).windows(2).all(|pair| pair[0] == pair[1])
        });
        is_stated || (is_shown && !self.calls.is_empty())
    }

    /// Gives each inequality its scope: the item for each of which it must hold, such as `nums[i]`
    /// in `nums[i] <= k`. It declines an inequality that would need two.
    fn find_scopes(&mut self) -> Result<(), String> {
        for index in 0..self.model.inequalities.len() {
            let inequality = &self.model.inequalities[index];
            let mut scopes: Vec<TermId> =
                inequality.terms().into_iter().filter_map(|id| self.model.scope(id)).collect();
            scopes.dedup();
            if scopes.len() > 1 {
                let remedy = "Bound each by numbers or scalars alone, or write a `gen` file.";
                return Err(self.decline(
                    inequality.line,
                    "relates the items of two lists",
                    remedy,
                ));
            }
            self.model.inequalities[index].scope = scopes.pop();
        }
        // Narrowing must know that a list is empty before it comes to the items.
        self.model.inequalities.sort_by_key(|inequality| inequality.scope);
        Ok(())
    }

    /// Makes sure that the input decides each variable, as `n == nums.length` does.
    fn check_variables(&self) -> Result<(), String> {
        let terms = &self.model.terms;
        let unknown = self.model.undecided_variables();
        for inequality in &self.model.inequalities {
            if let Some(id) = inequality.terms().into_iter().find(|id| unknown.contains(id)) {
                let name = &terms[id].name;
                let cause = format!("uses `{name}`, which is no argument");
                let remedy =
                    format!("Add a line that defines it, such as `{name} == nums.length`.");
                return Err(self.decline(inequality.line, &cause, &remedy));
            }
        }
        Ok(())
    }

    /// Takes distinct rows that start with `ui != vi` for edges, which must not repeat with their
    /// ends swapped or with another weight.
    fn find_edges(&mut self) {
        for inequality in &self.model.inequalities {
            let Some(row) = inequality.scope else { continue };
            let Some(list) = self.model.parent(row) else { continue };
            let ends: Vec<TermId> =
                self.model.terms[row].fields.values().take(2).copied().collect();
            if inequality.relation != Relation::NotEqual || inequality.terms() != ends {
                continue;
            }
            for requirement in &mut self.model.terms[list].requirements {
                if [Key::Whole, Key::Fields(vec![0, 1])]
                    .map(Property::Distinct)
                    .contains(&requirement.property)
                {
                    requirement.property = Property::Distinct(Key::Edge);
                }
            }
        }
    }

    /// Works out the range of each term's number, and makes sure that it has both ends.
    fn bounds(&mut self) -> Result<Bounds, String> {
        let mut bounds = self.narrowed(Bounds::widest(&self.model))?;
        for id in 0..self.model.terms.len() {
            // No line states this inequality, so it borrows the first, which must exist.
            let is_unbounded = bounds.0[id].high > i64::MAX.into();
            if is_unbounded && !self.lines.is_empty() && self.is_one_character(id) {
                self.model.inequalities.push(Inequality {
                    left: Expression::Term(id),
                    relation: Relation::Equal,
                    right: Expression::Constant(1),
                    line: 0,
                    scope: self.model.scope(id),
                });
            }
            // A statement that allows 2^31 still passes a 32-bit integer.
            if bounds.0[id].high == 1 << 31 {
                bounds.0[id] = Interval::new(bounds.0[id].low, i32::MAX.into());
            }
        }

        let bounds = self.narrowed(bounds)?;
        for id in 0..self.model.argument_count {
            self.check_bounded(id, &bounds)?;
        }
        Ok(bounds)
    }

    fn narrowed(&self, mut bounds: Bounds) -> Result<Bounds, String> {
        match bounds.narrow(&self.model) {
            Ok(()) => Ok(bounds),
            Err(BrokenLine(line)) => {
                let remedy = "Correct it, or the line that it contradicts.";
                Err(self.decline(line, "leaves no input that satisfies every line", remedy))
            }
        }
    }

    /// Tells whether a string has one character in every example. It is then taken for a `char`,
    /// which JSON writes as a string.
    fn is_one_character(&self, id: TermId) -> bool {
        let lengths: Vec<i128> = self
            .calls
            .iter()
            .flat_map(|call| example_types::lengths(&self.model, id, call))
            .collect();
        self.model.terms[id].kind == TermKind::Text
            && !lengths.is_empty()
            && lengths.iter().all(|length| *length == 1)
    }

    /// Makes sure that a term and those within it have ranges that values can be drawn from.
    fn check_bounded(&self, id: TermId, bounds: &Bounds) -> Result<(), String> {
        let term = &self.model.terms[id];
        let Interval { low, high } = bounds.0[id];
        if term.choices().is_some() {
            return Ok(());
        }
        if term.kind == TermKind::Character && (low < 32 || high > 126) {
            let text = &self.model.terms[self.model.parent(id).unwrap_or(id)].name;
            return Err(format!(
                "no line gives the characters of `{text}`: add one such as\n  \
                 {text} consists of lowercase English letters"
            ));
        }
        if low < i64::MIN.into() || high > i64::MAX.into() {
            let name = term.number_name();
            return Err(format!(
                "`{name}` needs both bounds, within 64 bits: add a line such as\n  \
                 1 <= {name} <= 10^5"
            ));
        }

        for field in term.fields.values() {
            self.check_bounded(*field, bounds)?;
        }
        // The term for all items needs no bounds if the fields cover the whole list.
        match term.item {
            Some(item) if high > term.fields.len() as i128 => self.check_bounded(item, bounds),
            _ => Ok(()),
        }
    }

    fn check_examples(&self) -> Result<(), String> {
        for (index, call) in self.calls.iter().enumerate() {
            let number = index + 1;
            match check(&self.model, call) {
                Ok(()) => {}
                Err(Violation::Line(line)) => {
                    let cause = format!("does not hold for example {number}, as it is read");
                    return Err(self.decline(line, &cause, "Correct the line or the example."));
                }
                Err(Violation::Shape(id)) => {
                    return Err(format!(
                        "in example {number}, `{}` has a null or a length that no line allows:\n\
                         correct the example, or write a `gen` file",
                        self.model.terms[id].name
                    ));
                }
            }
        }
        Ok(())
    }
}

/// Tells whether a line has the form `name = [a, b]`.
fn is_tuple(tokens: &[ProseToken]) -> bool {
    tokens.windows(4).any(|four| {
        (four[0].is("=") || four[0].is("=="))
            && (four[1].is("[") || four[1].is("("))
            && four[3].is(",")
    })
}

/// Tells whether a line compares, and has no words but names.
fn is_formula(tokens: &[ProseToken]) -> bool {
    let compares = tokens.iter().any(|token| RELATIONS.iter().any(|symbol| token.is(symbol)));
    let has_words = tokens.windows(2).any(|pair| pair.iter().all(|token| token.name().is_some()))
        || tokens.iter().any(|token| token.is("or") || !token.to_string().is_ascii());
    compares && !has_words
}
