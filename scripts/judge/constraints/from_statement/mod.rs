//! Writes `constraints.txt` from a statement: its constraints, and what its prose adds to them.

mod powers;
mod promises;

use super::parse::ARGUMENTS_LABEL;
use crate::support::prose::{ProseToken, says, sentences, strip_phrase, tokenize};
use powers::{other_readings, with_powers};

/// Words that stand between a list's name and its length, as in "nums of length n".
const LENGTH_AFTER_NAME: &str =
    "of length|of size|of the same length|of equal length|with length|with a length of";

/// Words that introduce a length which mostly comes before the list's name, as in "长度为 n 的数组 nums".
const LENGTH_BEFORE_NAME: &str = "长度为|长度都为|长度均为|长度都是|长度是|大小为";

/// Words that pair several lists with several lengths, which is left to the constraints.
const RESPECTIVELY: &str = "respectively|分别";

const DISTINCT_ITEMS: &str = "distinct integers|distinct positive integers|distinct elements|distinct strings|\
    unique integers|unique strings|不同整数|互不相同的整数|不同的整数|无重复元素|不含重复";

const EQUAL_ROWS: &str =
    "matrix|grid|board|same length|equal length|矩阵|网格|棋盘|长度相同|长度相等|等长";
const GIVEN_TREE: &str = "given a tree|there is a tree|给你一棵|给定一棵";
const UNDIRECTED: &str = "undirected|bidirectional|edge between|无向|双向|之间有一条|之间存在一条";
const DIRECTED: &str = "parent|directed|edge from|父|有向";

/// Returns the text of `constraints.txt` for a statement. `description` is the prose above its
/// first example.
///
/// If the prose promises something about the input that no constraint says, its sentence is copied
/// as a line. That line is not understood, so it is open until the user has rewritten or deleted
/// it.
pub fn file_text(
    argument_names: &[String],
    description: &str,
    constraint_lines: &[String],
) -> String {
    let mut lines: Vec<String> = constraint_lines.iter().map(|line| as_line(line)).collect();
    lines.retain(|line| !line.is_empty());
    let mut constraints: Vec<Vec<ProseToken>> = lines.iter().map(|line| tokenize(line)).collect();

    let sentences = sentences(description);
    let mut definitions = Vec::new();
    for sentence in &sentences {
        let prose =
            Prose { tokens: &tokenize(sentence), argument_names, constraints: &constraints };
        for definition in [prose.tuples(), prose.lengths(), prose.properties()].concat() {
            let tokens = tokenize(&definition);
            if !constraints.contains(&tokens) {
                constraints.push(tokens);
                definitions.push(definition);
            }
        }
    }
    let shapes = shapes(argument_names, &sentences, &constraints);
    constraints.extend(shapes.iter().map(|line| tokenize(line)));
    definitions.extend(shapes);

    let mut promises = Vec::new();
    for sentence in sentences {
        let tokens = tokenize(sentence);
        let prose = Prose { tokens: &tokens, argument_names, constraints: &constraints };
        if !lines.contains(&as_line(sentence))
            && promises::makes_open_promise(&tokens, argument_names, &prose.lists(), &constraints)
        {
            promises.push(as_line(sentence));
        }
    }

    let mut text = format!("{ARGUMENTS_LABEL} {}\n", argument_names.join(", "));
    add_section(&mut text, "The statement's constraints.", &lines);
    let readings: Vec<String> = lines.iter().flat_map(|line| other_readings(line)).collect();
    add_section(
        &mut text,
        "Look at the page, correct the bound, and delete its line here.",
        &readings,
    );
    add_section(&mut text, "Definitions from its prose.", &definitions);
    add_section(
        &mut text,
        "Promises in its prose. Rewrite each as a constraint, or delete it.",
        &promises,
    );
    text
}

/// Finds the lists that the prose as a whole makes a matrix or an undirected tree.
fn shapes(
    arguments: &[String],
    sentences: &[&str],
    constraints: &[Vec<ProseToken>],
) -> Vec<String> {
    let prose: Vec<Vec<ProseToken>> = sentences.iter().map(|text| tokenize(text)).collect();
    let in_prose = |pattern: &str| prose.iter().any(|sentence| says(sentence, pattern));
    let in_constraints = |pattern: &str| constraints.iter().any(|line| says(line, pattern));

    let mut shapes = Vec::new();
    for name in arguments {
        let row = format!("{name}[i].length");
        let is_free = in_constraints(&row) && !in_constraints(&format!("{row} ==|== {row}"));
        if is_free && in_prose(EQUAL_ROWS) {
            shapes.push(format!("{row} == {name}[0].length"));
        }

        let is_tree = in_constraints(&format!("{name} … tree|树"))
            || (name.starts_with("edges")
                && (in_prose("undirected|无向 … tree|树") || in_prose(GIVEN_TREE)));
        let has_direction = in_prose(&format!("{name} … {DIRECTED}"));
        if is_tree && in_prose(UNDIRECTED) && !has_direction {
            shapes.push(format!("{name} is an undirected tree"));
        }
    }
    shapes
}

/// Returns the name of the one list whose length the constraints speak of, if there is just one.
pub fn only_list_name(constraint_lines: &[String]) -> Option<String> {
    let tokens = tokenize(&constraint_lines.join(";"));
    let mut names = Vec::new();
    for window in tokens.windows(3) {
        if let [ProseToken::Name(name), dot, length] = window
            && dot.is(".")
            && length.is("length")
            && !names.contains(name)
        {
            names.push(name.clone());
        }
    }
    if names.len() == 1 { names.pop() } else { None }
}

/// Makes one line of a text, with its powers written out, and with no leading `#` that would make it
/// a comment.
fn as_line(text: &str) -> String {
    let joined = text.lines().map(str::trim).collect::<Vec<_>>().join(" ");
    with_powers(joined.trim_start_matches(['#', ' ']))
}

/// Appends lines under a comment, unless there are none.
fn add_section(text: &mut String, heading: &str, lines: &[String]) {
    if !lines.is_empty() {
        *text += &format!("\n# {heading}\n{}\n", lines.join("\n"));
    }
}

/// A sentence of the prose, with what is known of its statement.
struct Prose<'a> {
    tokens: &'a [ProseToken],
    argument_names: &'a [String],
    constraints: &'a [Vec<ProseToken>],
}

impl Prose<'_> {
    fn argument(&self, token: &ProseToken) -> Option<&String> {
        self.argument_names.iter().find(|name| token.name() == Some(name))
    }

    /// Returns the argument that a token names, unless a constraint compares it as a number.
    fn list(&self, token: &ProseToken) -> Option<&String> {
        let mut pairs = self.constraints.iter().flat_map(|line| line.windows(2));
        let is_scalar = pairs.any(|pair| {
            pair[0] == *token && ["<=", "<", "==", ","].iter().any(|it| pair[1].is(it))
        });
        if is_scalar { None } else { self.argument(token) }
    }

    /// Returns the lists that the sentence names before it turns to the task.
    fn lists(&self) -> Vec<&String> {
        let opening = promises::before_task(self.tokens);
        let mut lists: Vec<&String> = opening.iter().filter_map(|token| self.list(token)).collect();
        lists.dedup();
        lists
    }

    /// Finds definitions such as `edges[i] = [ui, vi]`.
    fn tuples(&self) -> Vec<String> {
        let mut tuples = Vec::new();
        for (at, token) in self.tokens.iter().enumerate() {
            let Some(name) = self.argument(token) else { continue };
            let (subject, rest) = match &self.tokens[at + 1..] {
                [open, ProseToken::Name(index), close, rest @ ..]
                    if open.is("[") && close.is("]") =>
                {
                    (format!("{name}[{index}]"), rest)
                }
                rest => (name.clone(), rest),
            };
            let [equals, open, rest @ ..] = rest else { continue };
            let Some(end) = rest.iter().position(|it| it.is("]") || it.is(")")) else { continue };
            let fields: Vec<String> = rest[..end].split(|it| it.is(",")).map(joined).collect();

            // Values alone belong to an example.
            let has_names = rest[..end].iter().any(|it| it.name().is_some());
            let is_tuple = (equals.is("=") || equals.is("==")) && (open.is("[") || open.is("("));
            if is_tuple && has_names && fields.len() > 1 {
                tuples.push(format!("{subject} = [{}]", fields.join(", ")));
            }
        }
        tuples
    }

    /// Finds definitions such as "an array nums of length n" and "an m x n matrix grid".
    fn lengths(&self) -> Vec<String> {
        let mut lengths = Vec::new();
        if !promises::introduces_input(self.tokens) || says(self.tokens, RESPECTIVELY) {
            return lengths;
        }
        for clause in promises::given_clauses(self.tokens) {
            lengths.extend(self.lengths_in(clause));
        }
        lengths
    }

    /// Finds the lengths that one clause gives. A length belongs to the nearest list in its own
    /// clause, so "given nums, there is a window of size k" says nothing about `nums`.
    fn lengths_in(&self, tokens: &[ProseToken]) -> Vec<String> {
        let mut lengths = Vec::new();
        for at in 0..tokens.len() {
            let (before, rest) = tokens.split_at(at);
            let earlier = self.nearest_lists(before.iter().rev());
            let later = self.nearest_lists(rest.iter());

            if let [rows, times, columns, ..] = rest
                && (times.is("x") || (times.is("*") && rows.name().is_some()))
                && is_size(rows)
                && is_size(columns)
            {
                let follows_name = before.last().is_some_and(|word| word.is("size"));
                for name in if follows_name || later.is_empty() { earlier } else { later } {
                    if !self.has_stated_length(name) {
                        lengths.push(format!("{name}.length == {rows}"));
                        lengths.push(format!("{name}[i].length == {columns}"));
                    }
                }
                continue;
            }

            let (after, lists) = if let Some(after) = strip_phrase(rest, LENGTH_AFTER_NAME) {
                (after, if earlier.is_empty() { later } else { earlier })
            } else if let Some(after) = strip_phrase(rest, LENGTH_BEFORE_NAME) {
                (after, if later.is_empty() { earlier } else { later })
            } else {
                continue;
            };
            if let Some(length) = length_formula(after) {
                let open = lists.iter().filter(|name| !self.has_stated_length(name));
                lengths.extend(open.map(|name| format!("{name}.length == {length}")));
            }
        }
        lengths
    }

    /// Returns the first list that the tokens name, and those joined to it by "and".
    fn nearest_lists<'t>(&self, tokens: impl Iterator<Item = &'t ProseToken>) -> Vec<&String> {
        let mut lists = Vec::new();
        for token in tokens {
            if let Some(name) = self.list(token) {
                lists.push(name);
            } else if !lists.is_empty() && !["and", ",", "和"].iter().any(|word| token.is(word)) {
                break;
            }
        }
        lists
    }

    /// Tells whether a constraint says what a list's length equals.
    fn has_stated_length(&self, name: &str) -> bool {
        let stated = format!("{name}.length ==|== {name}.length");
        self.constraints.iter().any(|line| says(line, &stated))
    }

    /// Finds "the root of a binary search tree" and "an array nums of distinct integers".
    fn properties(&self) -> Vec<String> {
        let tokens = promises::before_task(self.tokens);
        if !promises::introduces_input(self.tokens) {
            return Vec::new();
        }
        if says(tokens, promises::SEARCH_TREE) {
            let roots = self.argument_names.iter().filter(|name| name.starts_with("root"));
            return roots.map(|root| format!("{root} is a binary search tree")).collect();
        }
        match self.lists()[..] {
            [list] if says(tokens, DISTINCT_ITEMS) => {
                vec![format!("All values of {list} are distinct")]
            }
            _ => Vec::new(),
        }
    }
}

fn joined(tokens: &[ProseToken]) -> String {
    tokens.iter().map(ProseToken::to_string).collect::<Vec<_>>().join(" ")
}

/// Tells whether a token is a number, or a name of one letter such as `n`.
fn is_size(token: &ProseToken) -> bool {
    matches!(token, ProseToken::Number(_)) || token.name().is_some_and(|name| name.len() == 1)
}

/// Returns the length that the tokens start with, such as `n - 1`. The `m x n` of a matrix is none.
fn length_formula(tokens: &[ProseToken]) -> Option<String> {
    let length = match tokens {
        [_, times, ..] if times.is("x") => return None,
        [ProseToken::Name(_), times, ProseToken::Name(_), ..] if times.is("*") => return None,
        [_, operator, right, ..]
            if ["+", "-", "*"].iter().any(|it| operator.is(it)) && is_size(right) =>
        {
            3
        }
        [ProseToken::Number(_), name, ..] if name.is("n") => 2,
        _ => 1,
    };
    if is_size(tokens.first()?) { Some(joined(&tokens[..length])) } else { None }
}
