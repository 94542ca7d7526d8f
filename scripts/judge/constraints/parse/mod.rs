//! Reads the text of `constraints.txt` into a model. Each line is a formula or a sentence. One that
//! the model cannot take is left open, and the model is built again without it.

mod examples;
mod formula;
mod ranges;
mod sentence;
mod sentence_forms;
mod vocabulary;

use crate::constraints::bounds::{Bounds, BrokenLine};
use crate::constraints::check::{Violation, check};
use crate::constraints::model::{
    Expression, Key, Model, Property, Relation, Role, TermId, TermKind,
};
use crate::constraints::value::TermValue;
use crate::support::escape::{cut, printable};
use crate::support::prose::{ProseToken, tokenize};
use crate::support::terminal::indent;
use formula::{LineParser, RELATIONS};
use std::collections::{BTreeMap, HashMap};

pub const ARGUMENTS_LABEL: &str = "arguments:";

/// No constraint is longer, and the limit keeps the parser's recursion shallow.
const MAX_TOKENS: usize = 200;

/// Each open line costs a new model, and no statement has nearly so many.
const MAX_OPEN_LINES: usize = 100;
const MAX_QUOTED: usize = 300;

/// The rows of an argument with such a name are equally long, if the examples' are.
const MATRIX_NAMES: [&str; 7] = ["grid", "matrix", "mat", "board", "image", "img", "maze"];

/// A line that states a constraint. Its `number` counts all the lines of the file from 1, whereas a
/// `line` elsewhere is an index among those that are not open.
struct ConstraintLine<'a> {
    number: usize,
    text: &'a str,
    tokens: Vec<ProseToken>,
}

/// Why a model cannot be built.
enum Obstacle {
    /// The line with this index must be left open. If it was understood, it comes with the cause.
    Line(usize, Option<String>),
    /// No input can be made, whichever lines are open.
    Refusal(String),
}

struct ModelBuilder<'a> {
    lines: &'a [ConstraintLine<'a>],
    model: Model,
    /// The term that each name stands for.
    names: HashMap<String, TermId>,
    /// The examples' calls, each with one value for each argument.
    calls: &'a [Vec<TermValue>],
}

/// Reads constraints. Returns their model, the range that it allows for the number of each term,
/// and the open lines. The examples satisfy the model.
pub fn read(text: &str, examples: &[String]) -> Result<(Model, Bounds, Vec<String>), String> {
    let (mut arguments, mut lines) = split(text)?;
    let calls = examples::read(&mut arguments, examples)?;

    let mut open = BTreeMap::new();
    let built = loop {
        match ModelBuilder::new(&arguments, &lines, &calls).build() {
            Ok(model) => break ranges::complete(model, &calls),
            Err(Obstacle::Refusal(cause)) => break Err(cause),
            Err(Obstacle::Line(..)) if open.len() == MAX_OPEN_LINES => {
                return Err(format!("more than {MAX_OPEN_LINES} lines are not understood"));
            }
            Err(Obstacle::Line(line, cause)) => {
                let ConstraintLine { number, text, .. } = lines.remove(line);
                let cause = cause.map(|cause| format!("  ({cause})")).unwrap_or_default();
                open.insert(number, printable(&cut(text, MAX_QUOTED)) + &cause);
            }
        }
    };

    let open: Vec<String> = open.into_values().collect();
    match built {
        Ok((model, bounds, borrowed)) => Ok((model, bounds, [open, borrowed].concat())),
        Err(cause) if open.is_empty() => Err(cause),
        Err(cause) => {
            let lines = indent(&open.join("\n"));
            Err(format!("{cause}\nThese lines could not be used:\n{}", lines.trim_end()))
        }
    }
}

/// Returns a model with a term for each argument that the text names, and the text's other lines.
fn split(text: &str) -> Result<(Model, Vec<ConstraintLine<'_>>), String> {
    let mut lines = Vec::new();
    let mut model = Model::default();
    for (number, text) in (1..).zip(text.lines().map(str::trim)) {
        if let Some(list) = text.strip_prefix(ARGUMENTS_LABEL) {
            for name in tokenize(list).iter().filter_map(ProseToken::name) {
                if model.terms.iter().any(|term| term.name == name) {
                    return Err(format!("line {number}: two arguments are named `{name}`"));
                }
                model.add_term(name.to_string(), TermKind::Unknown, Role::Argument);
            }
            continue;
        }
        let mut tokens = tokenize(text);
        while tokens.last().is_some_and(|last| last.is(".") || last.is(";") || last.is(",")) {
            tokens.pop();
        }
        if !text.starts_with('#') && !tokens.is_empty() {
            lines.push(ConstraintLine { number, text, tokens });
        }
    }

    model.argument_count = model.terms.len();
    if model.argument_count == 0 {
        return Err(format!(
            "no argument is named: add a line such as `{ARGUMENTS_LABEL} nums, k`\n\
             (a design class has none, and needs a `gen` file)"
        ));
    }
    Ok((model, lines))
}

impl<'a> ModelBuilder<'a> {
    fn new(arguments: &Model, lines: &'a [ConstraintLine], calls: &'a [Vec<TermValue>]) -> Self {
        let ids = 0..arguments.argument_count;
        let names = ids.map(|id| (arguments.terms[id].name.clone(), id)).collect();
        Self { lines, model: arguments.clone(), names, calls }
    }

    fn build(mut self) -> Result<Model, Obstacle> {
        self.read_lines()?;
        self.settle_kinds();
        self.find_scopes()?;
        self.check_variables()?;
        self.find_edges();
        self.check_examples()?;
        match Bounds::widest(&self.model).narrow(&self.model) {
            Ok(()) => Ok(self.model),
            Err(BrokenLine(line)) => {
                Err(Obstacle::Line(line, Some("no input satisfies it".into())))
            }
        }
    }

    /// Adds every line to the model. A line is read once for each tree or linked list, since
    /// `Node.val` speaks of them all.
    fn read_lines(&mut self) -> Result<(), Obstacle> {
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
                    return Err(Obstacle::Line(line, None));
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
            let is_row = term.kind.has_length()
                && term.choices().is_none()
                && matches!(term.role, Role::Item(_));
            if term.kind == TermKind::Unknown {
                self.model.terms[id].kind = TermKind::Integer;
            }
            self.model.terms[id].is_uniform = is_row && self.has_equal_lengths(id);
        }
    }

    /// Tells whether all values of an item are equally long, as the rows of a matrix are. Either a
    /// line says so, or the examples bear out what a matrix's name or `a[0].length` suggests.
    fn has_equal_lengths(&self, id: TermId) -> bool {
        let term = &self.model.terms[id];
        let name = term.name.trim_end_matches("[i]").trim_end_matches(char::is_numeric);
        let is_suggested = term.is_uniform || MATRIX_NAMES.contains(&name);
        let is_shown = self.calls.iter().all(|call| {
            examples::numbers(&self.model, id, call).windows(2).all(|pair| pair[0] == pair[1])
        });
        self.line_of_equal_lengths(id).is_some() || (is_suggested && is_shown)
    }

    /// Finds the line that says what a term's length equals.
    fn line_of_equal_lengths(&self, id: TermId) -> Option<usize> {
        let equation = self.model.inequalities.iter().find(|inequality| {
            let sides = [&inequality.left, &inequality.right];
            inequality.relation == Relation::Equal && sides.contains(&&Expression::Term(id))
        });
        equation.map(|equation| equation.line)
    }

    /// Gives each inequality its scope: the item for each of which it must hold, such as `nums[i]`
    /// in `nums[i] <= k`. One that would need two is left open.
    fn find_scopes(&mut self) -> Result<(), Obstacle> {
        for index in 0..self.model.inequalities.len() {
            let inequality = &self.model.inequalities[index];
            let mut scopes: Vec<TermId> =
                inequality.terms().into_iter().filter_map(|id| self.model.scope(id)).collect();
            scopes.dedup();
            if scopes.len() > 1 {
                let cause = "it relates the items of two lists".into();
                return Err(Obstacle::Line(inequality.line, Some(cause)));
            }
            self.model.inequalities[index].scope = scopes.pop();
        }
        // Narrowing must know that a list is empty before it comes to the items.
        self.model.inequalities.sort_by_key(|inequality| inequality.scope);
        Ok(())
    }

    /// Makes sure that the input decides each variable, as `n == nums.length` does.
    fn check_variables(&self) -> Result<(), Obstacle> {
        let terms = &self.model.terms;
        let unknown = self.model.undecided_variables();
        for inequality in &self.model.inequalities {
            if let Some(id) = inequality.terms().into_iter().find(|id| unknown.contains(id)) {
                let cause = format!("no line says what `{}` is", terms[id].name);
                return Err(Obstacle::Line(inequality.line, Some(cause)));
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

    fn check_examples(&self) -> Result<(), Obstacle> {
        for (number, call) in (1..).zip(self.calls) {
            let line = match check(&self.model, call) {
                Ok(()) => continue,
                Err(Violation::Line(line)) => line,
                Err(Violation::Shape(id)) => self.line_of_equal_lengths(id).ok_or_else(|| {
                    Obstacle::Refusal(format!(
                        "in example {number}, `{}` has a null, and is no binary tree:\n\
                         correct the example, or write a `gen` file",
                        self.model.terms[id].name
                    ))
                })?,
            };
            let cause = format!("as it is read, example {number} breaks it");
            return Err(Obstacle::Line(line, Some(cause)));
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
