//! `judge stress`: checks a program against the oracle, and shrinks what it gets wrong.

use super::{explain, format_of, rerun_command};
use crate::cases::Case;
use crate::cli::{Arguments, Command, Status};
use crate::escape::printable;
use crate::limits::Limits;
use crate::puzzle::{board::Board, draw, format::Format, generate, oracle, shrink::shrink};
use crate::run::{Program, Run, Runner, Verdict};
use crate::terminal::{count, indent, note, paint, progress, say};
use crate::workspace::Workspace;
use crate::{cargo, files};
use std::path::Path;
use std::time::{Duration, Instant};

pub const COMMAND: Command = Command {
    name: "stress",
    help: "Check a solution against the oracle on generated boards, and shrink any failure.

Usage: judge stress BINARY [--command CMD] [--seed N] [--rounds N | --seconds N | --exhaustive CELLS] [--save DIR]

  --command CMD         check this program in the binary's place, on input that its judge could send
  --seed N              the same seed gives the same boards (default 1)
  --rounds N            check N boards (default 20000, or 1000 inputs for a --command)
  --seconds N           check boards for N seconds
  --exhaustive CELLS    check every valid board of up to CELLS cells
  --save DIR            where a failure is saved as a case (default: the problem's folder)
  --time-limit SECONDS  override the problem's limits.txt
  --memory-limit MIB    likewise

Example: cargo judge stress hdu_1254_nested --exhaustive 9",
    words: 1..=1,
    options: &[
        "--command", "--seed", "--rounds", "--seconds", "--exhaustive", "--save", "--time-limit", "--memory-limit",
    ],
    switches: &[],
    run,
};

const DEFAULT_BOARDS: usize = 20_000;
const DEFAULT_OUTSIDE_INPUTS: usize = 1_000;
/// Boards in one run of a workspace binary: enough to hide its start-up.
const BATCH: usize = 2_000;
/// After this long, shrinking settles for what it has.
const SHRINK_PATIENCE: Duration = Duration::from_secs(60);

fn run(arguments: &Arguments) -> Result<Status, String> {
    arguments.at_most_one_of(&["--rounds", "--seconds", "--exhaustive"])?;
    let seed = arguments.number("--seed", 0..=u64::MAX)?.unwrap_or(1);
    let rounds = arguments.number("--rounds", 1..=usize::MAX)?;
    let seconds = arguments.number("--seconds", 0.001..=1e7)?;
    let most_cells = arguments.number("--exhaustive", 3..=25)?;
    let workspace = Workspace::find()?;
    let binary = workspace.binary(&arguments.words[0])?;
    let problem = workspace.problem_of(binary)?;
    let (format, folder) = (format_of(problem)?, workspace.cases_folder(problem));
    let limits = Limits::load(&folder, arguments)?;
    let save_in = arguments.path("--save")?.unwrap_or(&folder);
    let program = match arguments.value("--command")? {
        Some(command) => Program::command(command)?,
        None => cargo::build_one(&workspace.root, binary)?,
    };

    let (sides, batch, default_rounds) = if program.is_outside {
        (
            format.judge_sides(),
            format.judge_boards(),
            DEFAULT_OUTSIDE_INPUTS * format.judge_boards(),
        )
    } else {
        // What the reader takes, but no more than LeetCode's size: solutions may rely on that.
        (1..=format.max_side().min(*Format::LeetCode.judge_sides().end()), BATCH, DEFAULT_BOARDS)
    };
    let rounds = rounds.unwrap_or(if seconds.is_some() { usize::MAX } else { default_rounds });
    let (mut boards, source): (Box<dyn Iterator<Item = Board>>, _) = match most_cells {
        Some(cells) => {
            (Box::new(generate::exhaustive(cells, sides)), format!("all of up to {cells} cells"))
        }
        None => (Box::new(generate::mixed(seed, sides).take(rounds)), format!("seed {seed}")),
    };

    let name = printable(&program.name);
    let mut trial = Trial { runner: Runner::start(program)?, format, limits };
    let (start, mut checked) = (Instant::now(), 0);
    while checked == 0 || seconds.is_none_or(|seconds| start.elapsed().as_secs_f64() < seconds) {
        let batch: Vec<Board> = boards.by_ref().take(batch).collect();
        if batch.is_empty() {
            break;
        }
        progress(&format!("{checked} boards checked"));
        checked += batch.len();
        if let Some(failure) = trial.find_failure(batch)? {
            say(&format!(
                "{} {name}, within {} ({source})",
                paint(failure.run.verdict.code(), false),
                count(checked, "board")
            ));
            let case = report(&trial.shrink(failure)?, format, save_in)?;
            say(&format!("rerun: {}", rerun_command(&workspace, arguments, binary, &case)));
            return Ok(Status::Failed);
        }
    }
    if checked == 0 {
        return Err(format!("{problem}'s judge sends no board that small"));
    }
    let elapsed = start.elapsed().as_secs_f64();
    say(&format!(
        "{} {name} agrees with the oracle on {} ({source})",
        paint("AC", true),
        count(checked, "board")
    ));
    note(&format!("{elapsed:.1} s, {:.0} boards a second", checked as f64 / elapsed));
    Ok(Status::Fine)
}

struct Trial {
    runner: Runner,
    format: Format,
    limits: Limits,
}

struct Failure {
    boards: Vec<Board>,
    run: Run,
}

impl Trial {
    fn judge(&mut self, boards: &[Board], limits: Limits) -> Result<Run, String> {
        self.runner.judge(self.format.write(boards).as_bytes(), &oracle::output(boards), limits)
    }

    fn find_failure(&mut self, boards: Vec<Board>) -> Result<Option<Failure>, String> {
        let run = self.judge(&boards, self.limits)?;
        if run.verdict.is_about_size() && boards.len() > self.format.judge_boards() {
            // The limits are for the judge's inputs, so only those can break them.
            let mut inputs = boards.chunks(self.format.judge_boards());
            return inputs
                .find_map(|input| self.find_failure(input.to_vec()).transpose())
                .transpose();
        }
        Ok((run.verdict != Verdict::Accepted).then_some(Failure { boards, run }))
    }

    fn shrink(&mut self, failure: Failure) -> Result<Failure, String> {
        let (verdict, least_side) = (failure.run.verdict, *self.format.judge_sides().start());
        // Each time-out costs the whole limit. A hang shows in a tenth of it, so try that first.
        let first_try = (verdict == Verdict::TimeLimit).then_some(self.limits.hasty());
        for limits in first_try.into_iter().chain([self.limits]) {
            let start = Instant::now();
            let boards = shrink(failure.boards.clone(), least_side, |boards| {
                let cells: usize = boards.iter().map(|board| board.walls.len()).sum();
                progress(&format!("shrinking: {}, {cells} cells", count(boards.len(), "board")));
                Ok(start.elapsed() < SHRINK_PATIENCE
                    && self.judge(boards, limits)?.verdict == verdict)
            })?;
            let run = self.judge(&boards, self.limits)?;
            if run.verdict == verdict {
                return Ok(Failure { boards, run });
            }
        }
        note("The failure does not come every time, so the input is not shrunk.");
        Ok(failure)
    }
}

/// Draws the failure and saves it under the first free name.
fn report(
    Failure { boards, run }: &Failure,
    format: Format,
    folder: &Path,
) -> Result<Case, String> {
    const MOST_DRAWN: usize = 5;
    let expected = oracle::output(boards);
    say(&format!("{}, on {}:", run.cause, count(boards.len(), "board")));
    for (number, board) in (1..=MOST_DRAWN).zip(boards) {
        let answer = oracle::answer(board);
        let title = format!("board {number} {}, whose answer is {answer}", draw::caption(board));
        say(indent(&format!("{title}:\n{}", indent(&draw::plain(board)))).trim_end());
    }
    say(indent(&explain::output(run, &expected, "board")).trim_end());

    files::create_folder(folder)?;
    let mut names = (1..).map(|number: u64| Case::named(folder, &format!("stress_{number}")));
    let case = names.find(|case| case.ensure_new().is_ok()).expect("some number is free");
    case.save(format.write(boards).as_bytes(), Some(&expected))?;
    say(&printable(&format!("saved {}", case.input.display())));
    Ok(case)
}
