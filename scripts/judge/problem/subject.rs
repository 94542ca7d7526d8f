//! What a problem's inputs are: boards of the box puzzle, which the tool can make, answer, shrink
//! and draw itself, or bytes, for which the problem's folder may have helpers.

use super::limits::Rules;
use crate::puzzle::generate::{self, Family, Random};
use crate::puzzle::route::{self, Route};
use crate::puzzle::shrink::{simpler, spans};
use crate::puzzle::{board::Board, draw, format::Format, oracle};
use crate::support::terminal::{count, indent};
use crate::support::text::{decode, tidy};
use std::path::PathBuf;

#[derive(Clone, Copy)]
pub struct Subject(Option<Format>);

/// One input from the judge, with all that its verdict depends on.
#[derive(Clone, Default)]
pub struct Task {
    /// A case's name, or the generator's command.
    pub name: String,
    pub path: Option<PathBuf>,
    pub input: Vec<u8>,
    /// With none, any run that ends well passes.
    pub expected: Option<Vec<u8>>,
    pub rules: Rules,
    /// How many boards it holds, if they are written just as the judge writes them.
    pub boards: Option<usize>,
}

/// The tasks of one column of a comparison.
pub struct Workload {
    pub name: String,
    pub tasks: Vec<Task>,
    /// A slow program may get only the first of seeded tasks. A user's cases are all checked.
    pub may_be_cut: bool,
}

pub type Tasks = Box<dyn Iterator<Item = Task>>;

impl Task {
    /// What it counts for: its boards, or one input.
    pub fn units(&self) -> usize {
        self.boards.unwrap_or(1)
    }
}

impl Subject {
    pub fn of(problem: &str) -> Self {
        Self(Format::of(problem))
    }

    /// The problems that take the same boards, each in its own format.
    pub fn sharing_boards() -> [&'static str; 3] {
        Format::ALL.map(Format::problem)
    }

    /// The problem in whose format an input is, if it holds boards.
    pub fn recognize(input: &[u8]) -> Option<&'static str> {
        Some(Format::read_any(input, None).ok()?.0.problem())
    }

    pub fn has_boards(self) -> bool {
        self.0.is_some()
    }

    pub fn unit(self) -> &'static str {
        if self.0.is_some() { "board" } else { "input" }
    }

    /// The most units in one input from the judge.
    pub fn units_an_input(self) -> usize {
        self.0.map_or(1, Format::judge_boards)
    }

    /// The longest side that the judge sends.
    pub fn longest_side(self) -> Option<usize> {
        Some(*self.0?.judge_sides().end())
    }

    pub fn method_name(self) -> Option<&'static str> {
        self.0?.method_name()
    }

    /// Boards in any form that the reader takes, as the judge would send them.
    pub fn rewrite(self, input: &[u8]) -> Option<Result<String, String>> {
        Some(self.0?.rewrite(input))
    }

    /// The oracle's answers, one a line.
    pub fn answer(self, input: &[u8]) -> Option<String> {
        Some(oracle::output(&self.0?.read(input).ok()?))
    }

    /// The task as inputs that the judge could send, each with its share of the answers.
    pub fn split(self, task: Task) -> Result<Vec<Task>, String> {
        let Some(format) = self.0 else { return Ok(vec![task]) };
        let boards = format.read_fitting(&task.input)?;
        let expected = task.expected.as_deref().map(|expected| tidy(decode(expected)));
        let answers: Option<Vec<_>> =
            expected.as_ref().map(|text| text.split_whitespace().collect());
        if let Some(answers) = answers.as_ref().filter(|answers| answers.len() != boards.len()) {
            return Err(format!(
                "{} but {}",
                count(boards.len(), "board"),
                count(answers.len(), "answer")
            ));
        }
        let size = format.judge_boards();
        let part = |(at, boards): (usize, &[Board])| Task {
            name: task.name.clone(),
            expected: answers
                .as_ref()
                .map(|all| (all[at * size..][..boards.len()].join("\n") + "\n").into()),
            ..of_boards(format, boards, task.rules)
        };
        Ok(boards.chunks(size).enumerate().map(part).collect())
    }

    /// One task that holds them all, under the first one's rules. They are boards or calls.
    pub fn join<'t>(self, tasks: impl IntoIterator<Item = &'t Task>) -> Task {
        let tasks: Vec<_> = tasks.into_iter().collect();
        if let [only] = tasks[..] {
            return only.clone();
        }
        let lines = |texts: Vec<&[u8]>| {
            texts
                .iter()
                .flat_map(|text| [text.trim_ascii_end(), b"\n"])
                .collect::<Vec<_>>()
                .concat()
        };
        let boards: Option<usize> = tasks.iter().map(|task| task.boards).sum();
        let input = match self.0.zip(boards) {
            Some((format, count)) => {
                format.join(tasks.iter().flat_map(|task| str::from_utf8(&task.input)), count).into()
            }
            None => lines(tasks.iter().map(|task| &task.input[..]).collect()),
        };
        let expected =
            tasks.iter().map(|task| task.expected.as_deref()).collect::<Option<_>>().map(lines);
        Task { input, expected, rules: tasks[0].rules, boards, ..Task::default() }
    }

    /// A warning, if the judge would never send these boards.
    pub fn beyond_the_judge(self, input: &[u8]) -> Option<String> {
        let format = self.0.filter(|format| {
            format.read(input).is_ok_and(|boards| !format.judge_could_send(&boards))
        })?;
        let ((least, most), boards) =
            (format.judge_sides().into_inner(), count(format.judge_boards(), "board"));
        Some(format!(
            "The judge sends at most {boards} at a time, of {least} to {most} a side: another \
             program may refuse this case."
        ))
    }

    /// Smaller tasks, the greatest cuts first: with fewer boards, and then with a simpler board.
    pub fn simpler(self, task: &Task) -> impl Iterator<Item = Task> {
        let read = self.0.and_then(|format| Some((format, format.read(&task.input).ok()?)));
        let (format, boards) = read.unwrap_or((Format::LeetCode, Vec::new()));
        let fewer =
            spans(boards.len()).filter(|span| span.len() < boards.len()).map(|span| (span, None));
        let mut changes: Vec<_> = fewer.collect();
        for (at, board) in boards.iter().enumerate() {
            changes.extend(
                simpler(board, *format.judge_sides().start()).map(|new| (at..at + 1, Some(new))),
            );
        }
        changes.into_iter().map(move |(span, board)| {
            let mut changed = boards.clone();
            changed.splice(span, board);
            of_boards(format, &changed, task.rules)
        })
    }

    /// Up to `count` distinct seeded boards of every family, with sides of `size` if that is given.
    pub fn seeded(
        self,
        seed: u64,
        size: Option<usize>,
        count: usize,
        rules: Rules,
    ) -> Result<Option<Tasks>, String> {
        const MOST_REPEATS: usize = 10_000;
        let Some(format) = self.0 else { return Ok(None) };
        let (least, most) = format.judge_sides().into_inner();
        if size.is_some_and(|side| !(least.max(2)..=most).contains(&side)) {
            return Err(format!("--size is a board's side here: 2 to {most}"));
        }
        let mut seen = super::generator::Seen::default();
        let mut boards = generate::mixed(seed, size.unwrap_or(least)..=size.unwrap_or(most));
        let distinct = std::iter::from_fn(move || {
            boards.by_ref().take(MOST_REPEATS).find(|board| seen.is_new(board))
        });
        Ok(Some(in_inputs(format, distinct.take(count), rules)))
    }

    /// Every valid board of up to `cells` cells.
    pub fn exhaustive(self, cells: usize, rules: Rules) -> Option<Tasks> {
        self.0.map(|format| {
            in_inputs(format, generate::exhaustive(cells, format.judge_sides()), rules)
        })
    }

    /// Boards of five kinds, to time programs on. They have no answers yet.
    pub fn families(self, side: usize, rules: Rules) -> Vec<Workload> {
        // So many that a branch predictor cannot learn them by heart.
        const CELLS: usize = 160_000;
        let Some(format) = self.0 else { return Vec::new() };
        let families = [
            ("open", Family::Open),
            ("walls", Family::Scattered(20)),
            ("maze", Family::Maze),
            ("far", Family::Far(20)),
            ("unsolvable", Family::Unsolvable),
        ];
        let mut random = Random(1263);
        let workload = |(name, family): (&str, Family)| {
            let boards: Vec<_> =
                (0..CELLS / side / side).map(|_| family.board(&mut random, side, side)).collect();
            Workload {
                name: name.into(),
                tasks: in_inputs(format, boards.into_iter(), rules).collect(),
                may_be_cut: true,
            }
        };
        families.into_iter().map(workload).collect()
    }

    /// An input that leaves a program next to nothing to do.
    pub fn trivial(self, rules: Rules) -> Option<Task> {
        Some(of_boards(
            self.0?,
            &[Board::from_letters(&[vec!['S', 'B', 'T'], vec!['#'; 3]])],
            rules,
        ))
    }

    /// The board of that number, from 1, with its best route. With no number, the input's only
    /// board.
    pub fn draw(self, task: &Task, number: Option<usize>) -> Option<String> {
        let (mut total, mut wanted) = (0, None);
        let read = self.0?.read_each(&task.input, &mut |board| {
            total += 1;
            wanted = wanted.take().or((total == number.unwrap_or(1)).then_some(board));
        });
        let board = wanted.filter(|_| read.is_ok())?;
        let number = number.or((total == 1).then_some(1))?;
        let mut text = format!(
            "board {number} of {total} {}:\n{}",
            draw::caption(&board),
            indent(&draw::plain(&board))
        );
        text += &match Route::find(&board) {
            Some(Route { moves, .. }) => {
                format!("best route, {}: {moves}\n", route::summary(&moves))
            }
            None => "there is no route\n".into(),
        };
        let answer = oracle::answer(&board).to_string();
        let expected = decode(task.expected.as_deref().unwrap_or_default());
        if expected.split_whitespace().nth(number - 1).is_some_and(|expected| expected != answer) {
            text +=
                &format!("The oracle gives {answer} for this board: check the expected answer.\n");
        }
        Some(text)
    }
}

fn of_boards(format: Format, boards: &[Board], rules: Rules) -> Task {
    Task {
        input: format.write(boards).into(),
        rules,
        boards: Some(boards.len()),
        ..Task::default()
    }
}

/// As many boards to an input as the judge sends.
fn in_inputs(
    format: Format,
    mut boards: impl Iterator<Item = Board> + 'static,
    rules: Rules,
) -> Tasks {
    Box::new(std::iter::from_fn(move || {
        let boards: Vec<_> = boards.by_ref().take(format.judge_boards()).collect();
        (!boards.is_empty()).then(|| of_boards(format, &boards, rules))
    }))
}
