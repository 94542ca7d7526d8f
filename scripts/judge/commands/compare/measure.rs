//! Times programs on one workload, checking every answer of every run.

use super::workload::Workload;
use crate::commands::explain;
use crate::limits::Limits;
use crate::puzzle::{board::Board, format::Format, oracle};
use crate::run::{Program, Run, Runner, Verdict};
use crate::terminal::{indent, note, progress};

const ROUNDS: usize = 5;
/// A batch grows until it takes this long beside start-up, or has this many cells.
const BATCH_SECONDS: f64 = 0.025;
const MOST_BATCH_CELLS: usize = 8_000_000;
/// The first inputs, of the judge's size, that are run under its limits and give the peak memory.
const SAMPLE_INPUTS: usize = 10;
/// Seeded workloads are cut so that the slowest program takes about this long for a round.
const ROUND_SECONDS: f64 = 1.5;

pub struct Contestant {
    runner: Runner,
    format: Format,
    limits: Limits,
}

pub struct Timing {
    /// Seconds a board, one for each round, sorted.
    pub rounds: Vec<f64>,
    pub peak_bytes: Option<u64>,
    pub includes_start_up: bool,
}

/// A program's figures on a workload, or how it failed.
pub type Score = Result<Timing, Verdict>;

/// Why a program's turn ended early.
enum Stop {
    Failed(Verdict),
    /// The tool itself cannot go on.
    Trouble(String),
}

/// How to time one program.
#[derive(Clone, Copy)]
enum Plan {
    /// One process for this many copies of the workload, less the seconds that it takes to start.
    Batch { copies: usize, start_up: f64 },
    /// One process for each input of the judge's size.
    JudgeSized,
}

/// One score for each contestant. The rounds interleave, so that a busy spell hits all alike.
pub fn race(contestants: &mut [Contestant], workload: &mut Workload) -> Result<Vec<Score>, String> {
    let mut entries = Vec::new();
    for contestant in contestants.iter_mut() {
        progress(&format!("{}: checking {}", workload.name, contestant.name()));
        entries.push(contestant.sample(workload));
    }

    let mut plans = Vec::new();
    for (contestant, entry) in contestants.iter_mut().zip(entries) {
        plans.push(entry.and_then(|(start_up, peak_bytes)| {
            let plan = contestant.plan(workload, start_up)?;
            let includes_start_up = matches!(plan, Plan::JudgeSized);
            Ok((plan, Timing { rounds: Vec::new(), peak_bytes, includes_start_up }))
        }));
    }

    for round in 1..=ROUNDS {
        for (contestant, entry) in contestants.iter_mut().zip(&mut plans) {
            let Ok((plan, timing)) = entry else { continue };
            progress(&format!(
                "{}: round {round} of {ROUNDS}, {}",
                workload.name,
                contestant.name()
            ));
            match contestant.time(workload, *plan) {
                Ok(seconds) => timing.rounds.push(seconds),
                Err(stop) => *entry = Err(stop),
            }
        }
    }
    let score = |entry: Result<(Plan, Timing), Stop>| match entry {
        Ok((_, mut timing)) => {
            timing.rounds.sort_by(f64::total_cmp);
            Ok(Ok(timing))
        }
        Err(Stop::Failed(verdict)) => Ok(Err(verdict)),
        Err(Stop::Trouble(cause)) => Err(cause),
    };
    plans.into_iter().map(score).collect()
}

impl Contestant {
    pub fn new(program: Program, format: Format, limits: Limits) -> Result<Self, String> {
        Ok(Self { runner: Runner::start(program)?, format, limits })
    }

    pub fn name(&self) -> &str {
        &self.runner.program.name
    }

    fn judge(&mut self, boards: &[Board], expected: &str) -> Result<Run, Stop> {
        self.runner
            .judge(self.format.write(boards).as_bytes(), expected, self.limits)
            .map_err(Stop::Trouble)
    }

    /// Seconds a board and the peak memory, over the first `most` boards.
    fn run_judge_sized(
        &mut self,
        workload: &Workload,
        most: usize,
    ) -> Result<(f64, Option<u64>), Stop> {
        let (boards, size) =
            (&workload.boards[..most.min(workload.boards.len())], self.format.judge_boards());
        let (mut seconds, mut peak_bytes) = (0.0, None);
        for (input, answers) in boards.chunks(size).zip(workload.answers.chunks(size)) {
            let expected = answers[..input.len()].join("\n");
            let run = self.judge(input, &expected)?;
            self.ensure_accepted(&run, &expected, input, workload)?;
            seconds += run.cpu_seconds;
            peak_bytes = peak_bytes.max(run.peak_bytes);
        }
        Ok((seconds / boards.len() as f64, peak_bytes))
    }

    fn run_batch(&mut self, workload: &Workload, copies: usize) -> Result<(Run, String), Stop> {
        let expected = (workload.answers.join("\n") + "\n").repeat(copies);
        let input = self.format.write_copies(&workload.boards, copies);
        // The judge's limits are not for batches. These only stop a runaway.
        let Limits { seconds, mebibytes } = self.limits;
        let limits = Limits { seconds: 5.0 * seconds.max(1.0), mebibytes: mebibytes + 1024.0 };
        let run = self.runner.judge(input.as_bytes(), &expected, limits).map_err(Stop::Trouble)?;
        Ok((run, expected))
    }

    /// The seconds that the program takes to start, and its peak memory on the first inputs. Cuts
    /// the workload if the program would take too long for it.
    fn sample(&mut self, workload: &mut Workload) -> Result<(f64, Option<u64>), Stop> {
        let trivial = [Board::from_letters(&[vec!['S', 'B', 'T'], vec!['#'; 3]])];
        let mut start_up = f64::MAX;
        for _ in 0..3 {
            let run = self.judge(&trivial, &oracle::output(&trivial))?;
            start_up = start_up.min(run.cpu_seconds);
        }
        let size = self.format.judge_boards();
        let (mut seconds, peak_bytes) = self.run_judge_sized(workload, SAMPLE_INPUTS * size)?;
        if !self.runner.program.is_outside {
            seconds -= start_up / size as f64; // It will run in batches.
        }
        if workload.may_be_cut && seconds > 0.0 {
            let affordable = (SAMPLE_INPUTS * size).max((ROUND_SECONDS / seconds) as usize);
            workload.boards.truncate(affordable);
            workload.answers.truncate(affordable);
        }
        Ok((start_up, peak_bytes))
    }

    fn plan(&mut self, workload: &Workload, start_up: f64) -> Result<Plan, Stop> {
        // Start-up varies too, so the work must dwarf it.
        let enough = BATCH_SECONDS.max(10.0 * start_up);
        let cells: usize = workload.boards.iter().map(|board| board.walls.len()).sum();
        let (mut copies, most_copies) = (1, (MOST_BATCH_CELLS / cells).max(1));
        loop {
            let (run, expected) = self.run_batch(workload, copies)?;
            // A program that cannot take more than its judge sends is not wrong for that.
            let may_refuse = self.runner.program.is_outside || run.verdict.is_about_size();
            if run.verdict != Verdict::Accepted && may_refuse {
                return Ok(Plan::JudgeSized);
            }
            self.ensure_accepted(&run, &expected, &workload.boards, workload)?;
            let work = run.cpu_seconds - start_up;
            if work >= enough || copies == most_copies {
                return Ok(Plan::Batch { copies, start_up });
            }
            let growth = (1.2 * enough / work.max(1e-6)).clamp(1.5, 100.0);
            copies = most_copies.min((copies as f64 * growth).ceil() as usize);
        }
    }

    /// Seconds a board, for one round.
    fn time(&mut self, workload: &Workload, plan: Plan) -> Result<f64, Stop> {
        let Plan::Batch { copies, start_up } = plan else {
            return Ok(self.run_judge_sized(workload, usize::MAX)?.0);
        };
        let (run, expected) = self.run_batch(workload, copies)?;
        self.ensure_accepted(&run, &expected, &workload.boards, workload)?;
        Ok((run.cpu_seconds - start_up).max(1e-6) / (copies * workload.boards.len()) as f64)
    }

    fn ensure_accepted(
        &self,
        run: &Run,
        expected: &str,
        boards: &[Board],
        workload: &Workload,
    ) -> Result<(), Stop> {
        if run.verdict == Verdict::Accepted {
            return Ok(());
        }
        let explanation = indent(&explain::failure(run, expected, boards));
        note(&format!("--- {} on {}: {}\n{explanation}", self.name(), workload.name, run.cause));
        Err(Stop::Failed(run.verdict))
    }
}
