//! What a problem's inputs are, and what the tool can do with them by itself.

use super::settings::Settings;
use super::test_case::TestCase;
use crate::puzzle::route::{self, Route};
use crate::puzzle::shrink::{simpler, spans};
use crate::puzzle::{board::Board, draw, format::Format, oracle};
use crate::support::terminal::{count, indent};
use crate::support::text::{decode, tidy};

#[derive(Clone, Copy)]
pub enum InputKind {
    /// Boards of the box puzzle, which the tool can make, answer, shrink and draw.
    Boards(Format),
    /// Bytes that mean nothing to the tool. The problem's folder may have helpers for them.
    Opaque,
}

impl InputKind {
    pub fn of(problem: &str) -> Self {
        Format::of(problem).map_or(Self::Opaque, Self::Boards)
    }

    /// Lists the problems that take the same boards, each in its own format.
    pub fn board_problems() -> [&'static str; 3] {
        Format::ALL.map(Format::problem)
    }

    /// Returns the problem in whose format an input is, if it holds boards.
    pub fn recognize(input: &[u8]) -> Option<&'static str> {
        let (format, _) = Format::read_any(input, None).ok()?;
        Some(format.problem())
    }

    fn format(self) -> Option<Format> {
        match self {
            Self::Boards(format) => Some(format),
            Self::Opaque => None,
        }
    }

    /// Tells whether the tool knows the right answers by itself.
    pub fn has_oracle(self) -> bool {
        self.format().is_some()
    }

    /// Tells whether two problems can be given the same inputs, each in its own format.
    pub fn shares_inputs_with(self, other: Self) -> bool {
        self.format().is_some() && other.format().is_some()
    }

    /// Returns the word for what totals and times count.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Boards(_) => "board",
            Self::Opaque => "input",
        }
    }

    /// Returns the longest side of a board that the site sends.
    pub fn longest_side(self) -> Option<usize> {
        Some(*self.format()?.site_sides().end())
    }

    /// Returns the name of the method that the site calls, if the tool knows it.
    pub fn method_name(self) -> Option<&'static str> {
        self.format()?.method_name()
    }

    /// Returns the oracle's answers, one a line. `None` if the input holds no boards.
    pub fn oracle_answer(self, input: &[u8]) -> Option<String> {
        let boards = self.format()?.read(input).ok()?;
        Some(oracle::output(&boards))
    }

    /// Returns a case's boards as the site would write them. `None` if the inputs are no boards.
    pub fn normalized(self, case: &TestCase) -> Result<Option<String>, String> {
        match self {
            Self::Opaque => Ok(None),
            Self::Boards(_) if case.boards.is_some() => Ok(Some(decode(&case.input))),
            Self::Boards(format) => format.rewrite(&case.input).map(Some),
        }
    }

    /// Splits a case into inputs that the site could send, each with its share of the answers.
    pub fn split(self, case: TestCase) -> Result<Vec<TestCase>, String> {
        let Self::Boards(format) = self else { return Ok(vec![case]) };
        let boards = format.read_fitting(&case.input)?;
        let mut parts = Vec::new();
        for share in boards.chunks(format.site_boards()) {
            let part = case_of_boards(format, share, case.settings.clone());
            parts.push(TestCase { origin: case.origin.clone(), ..part });
        }
        let Some(expected) = &case.expected else { return Ok(parts) };

        let expected = tidy(decode(expected));
        let answers: Vec<&str> = expected.split_whitespace().collect();
        if answers.len() != boards.len() {
            let boards = count(boards.len(), "board");
            return Err(format!("{boards} but {}", count(answers.len(), "answer")));
        }
        for (part, share) in parts.iter_mut().zip(answers.chunks(format.site_boards())) {
            part.expected = Some((share.join("\n") + "\n").into());
        }
        Ok(parts)
    }

    /// Joins one or more cases of boards or of calls into one, under the first one's settings.
    pub fn join<'c>(self, cases: impl IntoIterator<Item = &'c TestCase>) -> TestCase {
        let cases: Vec<&TestCase> = cases.into_iter().collect();
        if let [only] = cases[..] {
            return only.clone();
        }

        let inputs: Vec<&[u8]> = cases.iter().map(|case| &case.input[..]).collect();
        let boards: Option<usize> = cases.iter().map(|case| case.boards).sum();
        let input = match (self, boards) {
            (Self::Boards(format), Some(total)) => {
                format.join(inputs.into_iter().flat_map(str::from_utf8), total).into()
            }
            _ => join_lines(inputs),
        };
        let answers: Option<Vec<&[u8]>> =
            cases.iter().map(|case| case.expected.as_deref()).collect();
        let expected = answers.map(join_lines);
        TestCase { expected, boards, ..TestCase::new(input, cases[0].settings.clone()) }
    }

    /// Returns a warning if the site would never send these boards.
    pub fn warning_beyond_site(self, input: &[u8]) -> Option<String> {
        let format = self.format()?;
        if format.site_could_send(&format.read(input).ok()?) {
            return None;
        }
        let (least, most) = format.site_sides().into_inner();
        Some(format!(
            "The judge sends at most {} at a time, of {least} to {most} a side: another program \
             may refuse this case.",
            count(format.site_boards(), "board")
        ))
    }

    /// Returns a case that leaves a program next to nothing to do.
    pub fn trivial_case(self, settings: Settings) -> Option<TestCase> {
        let board = Board::from_letters(&[vec!['S', 'B', 'T'], vec!['#'; 3]]);
        Some(case_of_boards(self.format()?, &[board], settings))
    }

    /// Counts the boards of an input. `None` if it holds none, or cannot be read.
    pub fn count_boards(self, input: &[u8]) -> Option<usize> {
        let mut total = 0;
        self.format()?.read_each(input, &mut |_| total += 1).ok()?;
        Some(total)
    }

    /// Draws the case's board of that number, from 1, with its best route.
    pub fn draw(self, case: &TestCase, number: usize) -> Option<String> {
        let mut total = 0;
        let mut wanted = None;
        let read = self.format()?.read_each(&case.input, &mut |board| {
            total += 1;
            if total == number {
                wanted = Some(board);
            }
        });
        read.ok()?;
        let board = wanted?;

        let mut text = format!("board {number} of {total} {}:\n", draw::caption(&board));
        text += &indent(&draw::plain(&board));
        text += &match Route::find(&board) {
            Some(best) => format!("best route, {}: {}\n", route::summary(&best.moves), best.moves),
            None => "there is no route\n".into(),
        };

        let right = oracle::answer(&board).to_string();
        let expected = decode(case.expected.as_deref().unwrap_or_default());
        if expected.split_whitespace().nth(number - 1).is_some_and(|stored| stored != right) {
            text +=
                &format!("The oracle gives {right} for this board: check the expected answer.\n");
        }
        Some(text)
    }
}

/// Makes a case of boards, written just as the site writes them.
pub fn case_of_boards(format: Format, boards: &[Board], settings: Settings) -> TestCase {
    let input = format.write(boards).into();
    TestCase { boards: Some(boards.len()), ..TestCase::new(input, settings) }
}

/// Lists smaller cases than one of boards, the greatest cuts first: with fewer boards, and then
/// with one board made simpler.
pub fn smaller_boards(format: Format, case: &TestCase) -> impl Iterator<Item = TestCase> + use<> {
    let boards = format.read(&case.input).unwrap_or_default();
    let settings = case.settings.clone();

    // Each change takes a span of boards out, and may put one other board in its place.
    let mut changes = Vec::new();
    for span in spans(boards.len()).filter(|span| span.len() < boards.len()) {
        changes.push((span, None));
    }
    for (at, board) in boards.iter().enumerate() {
        for replacement in simpler(board, *format.site_sides().start()) {
            changes.push((at..at + 1, Some(replacement)));
        }
    }

    changes.into_iter().map(move |(span, replacement)| {
        let mut changed = boards.clone();
        changed.splice(span, replacement);
        case_of_boards(format, &changed, settings.clone())
    })
}

/// Puts texts below each other, with one line end after each.
fn join_lines(texts: Vec<&[u8]>) -> Vec<u8> {
    let mut joined = Vec::new();
    for text in texts {
        joined.extend(text.trim_ascii_end());
        joined.push(b'\n');
    }
    joined
}
