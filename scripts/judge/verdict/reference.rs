//! What gives the expected answers to inputs that have none. When it fails, it gets the blame,
//! unless the input is one that a brute need not manage. Such an input has an `Extent`, and stays
//! unanswered if it is out of the reference's `Reach`. A reference may also reject an input as
//! invalid, by failing an assertion. That input is left out.

use super::answer::lines;
use super::doubt;
use super::judge::{BatchOutcome, Judge};
use super::outcome::{Failure, Outcome, Verdict};
use crate::problem::build::{self, BuiltSolution};
use crate::problem::input_kind::InputKind;
use crate::problem::limit_policy::Purpose;
use crate::problem::setup::Setup;
use crate::problem::source_file::SourceFile;
use crate::problem::test_case::{Extent, Origin, TestCase};
use crate::support::deadline::Deadline;
use crate::support::status::Status;
use crate::support::terminal::{indent, section};
use crate::support::{files, parallel};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock};

/// A reference that needs no longer than this for an input can take many like it in one process.
const QUICK_SECONDS: f64 = 0.002;
/// Any reference must get through an input of this extent without a crash.
const TINY: Extent = Extent { length: 10, magnitude: 100.0 };

pub enum Reference<'a> {
    /// The tool's own plain search, for boards.
    Oracle(InputKind),
    Solution(Box<ReferenceSolution<'a>>),
}

/// Another solution, which serves as the reference.
pub struct ReferenceSolution<'a> {
    judge: Judge<'a>,
    /// Whether the problem's limits hold for it.
    purpose: Purpose,
    reach: Mutex<Reach>,
    /// How it failed on the first input that it rejected.
    rejection: OnceLock<String>,
    /// Whether a rejection has ended its process, as it would then end most batches.
    rejects_by_crash: AtomicBool,
}

/// The first of some cases, with their answers.
#[derive(Default)]
pub struct Answered {
    pub cases: Vec<TestCase>,
    /// How many more were left out.
    pub left_out: usize,
    /// Why the next case got no answer, if the reference failed on it.
    pub error: Option<String>,
}

impl<'a> Reference<'a> {
    /// Returns the solution that is `named`, or else the problem's brute or its oracle: no problem
    /// has both. `None` if there is none of these.
    pub fn find(
        setup: &'a Setup,
        named: Option<&SourceFile>,
        purpose: Purpose,
    ) -> Result<Option<Self>, String> {
        if let Some(file) = named.or(setup.brute()) {
            let built = build::solution(setup, file)
                .map_err(|error| format!("the reference is at fault: {}", String::from(error)))?;
            return Self::of_solution(setup, built, purpose).map(Some);
        }
        if setup.problem.input_kind.has_oracle() {
            return Ok(Some(Self::Oracle(setup.problem.input_kind)));
        }
        Ok(None)
    }

    pub fn of_solution(
        setup: &'a Setup,
        mut solution: BuiltSolution,
        purpose: Purpose,
    ) -> Result<Self, String> {
        solution.program.make_reference();
        let judge = Judge::new(setup, solution)?;
        let (reach, rejection, rejects_by_crash) = Default::default();
        let solution = ReferenceSolution { judge, purpose, reach, rejection, rejects_by_crash };
        Ok(Self::Solution(solution.into()))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Oracle(_) => "the oracle",
            Self::Solution(solution) => solution.judge.name(),
        }
    }

    pub fn returns_32_bits(&self) -> bool {
        matches!(self, Self::Solution(solution) if solution.judge.returns_32_bits())
    }

    /// Shows the first input that it rejected, if it has rejected any.
    pub fn rejection(&self) -> Option<&str> {
        let Self::Solution(solution) = self else { return None };
        solution.rejection.get().map(String::as_str)
    }

    /// Returns the case with the reference's answer, or `None` if it is left out. A solution gets a
    /// process for just this case, so that no state of its own can spoil the answer.
    pub fn answer(&self, case: &TestCase) -> Result<Option<TestCase>, String> {
        self.answer_until(case, Deadline::Never, false)
    }

    fn answer_until(
        &self,
        case: &TestCase,
        deadline: Deadline,
        may_fork: bool,
    ) -> Result<Option<TestCase>, String> {
        let mut case = TestCase { expected: None, ..case.clone() };
        case.expected = match self {
            Self::Oracle(input_kind) => input_kind.oracle_answer(&case.input).map(Vec::from),
            Self::Solution(solution) => solution.answer_alone(&case, deadline, may_fork)?,
        };
        Ok(if self.leaves_out(&case) { None } else { Some(case) })
    }

    /// Once it has rejected an input, only its answer shows that another is valid.
    fn leaves_out(&self, case: &TestCase) -> bool {
        case.expected.is_none() && self.rejection().is_some()
    }

    /// Answers cases side by side, up to the first on which the reference fails. After the
    /// deadline it starts no more.
    pub fn answer_each(&self, cases: &[TestCase], deadline: Deadline) -> Answered {
        self.answer_side_by_side(cases, deadline, false)
    }

    fn answer_side_by_side(
        &self,
        cases: &[TestCase],
        deadline: Deadline,
        may_fork: bool,
    ) -> Answered {
        let is_over = AtomicBool::new(false);
        let results = parallel::map(cases, |case| {
            if is_over.load(Ordering::Relaxed) {
                return None;
            }
            let result = self.answer_until(case, deadline, may_fork);
            if result.is_err() || deadline.is_past() {
                is_over.store(true, Ordering::Relaxed);
            }
            Some(result)
        });

        let mut answered = Answered::default();
        for result in results {
            match result {
                Some(Ok(Some(case))) => answered.cases.push(case),
                Some(Ok(None)) => answered.left_out += 1,
                Some(Err(blame)) => return Answered { error: Some(blame), ..answered },
                None => break,
            }
        }
        answered
    }

    /// Answers cases that have no answer yet. A class takes them all in one process, and a program
    /// may be forked, which is much quicker than `answer_each`. State that it keeps may then spoil
    /// an answer, so confirm any with `answer` before blaming a solution.
    pub fn answer_in_batch(&self, cases: &[TestCase], deadline: Deadline) -> Answered {
        let solution = match self {
            Self::Solution(solution) if solution.takes_batches() && cases.len() > 1 => solution,
            _ => return self.answer_side_by_side(cases, deadline, true),
        };

        let mut filled = cases.to_vec();
        let mut is_done = solution.fill_in_batch(&mut filled, deadline);
        if !is_done {
            // Some cases may be too large for it. Find those, and try a batch without them.
            let is_explored = solution.explore(&mut filled, deadline);
            is_done = is_explored && solution.fill_in_batch(&mut filled, deadline);
        }
        if is_done {
            filled.retain(|case| !self.leaves_out(case));
            Answered { left_out: cases.len() - filled.len(), cases: filled, error: None }
        } else {
            self.answer_each(cases, deadline)
        }
    }
}

impl ReferenceSolution<'_> {
    /// Runs the solution on one case. `None` means that it rejects the case, or that the case is
    /// out of its reach.
    fn answer_alone(
        &self,
        case: &TestCase,
        deadline: Deadline,
        may_fork: bool,
    ) -> Result<Option<Vec<u8>>, String> {
        if self.is_out_of_reach(case) {
            return Ok(None);
        }
        let extent = case.extent();
        let purpose = if extent.is_some() { Purpose::Attempt } else { self.purpose };
        let limits = self.judge.limits.of_case(case, purpose).until(deadline);
        let outcome = self.judge.run_one_without_start_up(case, limits, may_fork);
        let seconds = outcome.seconds();

        match (outcome, extent) {
            (Outcome::Right(run) | Outcome::NotCompared(run), _) => {
                if let Some(extent) = extent
                    && seconds <= QUICK_SECONDS
                {
                    self.reach().quick.push(extent);
                }
                Ok(self.answer_in(case, &run.output))
            }
            (Outcome::Failed { failure, run: Some(run) }, _)
                if !deadline.has_cut() && self.is_rejection(case, &failure, &run.stderr) =>
            {
                self.rejection.get_or_init(|| self.blame(case, &failure, &run.stderr));
                self.rejects_by_crash.store(true, Ordering::Relaxed);
                Ok(None)
            }
            (Outcome::Failed { failure, .. }, Some(extent)) if is_excused(&failure, extent) => {
                if !deadline.has_cut() {
                    self.reach().failed.push(extent);
                }
                Ok(None)
            }
            (Outcome::Failed { failure, run }, _) => {
                let stderr = run.map(|run| run.stderr).unwrap_or_default();
                Err(self.blame(case, &failure, &stderr))
            }
        }
    }

    fn takes_batches(&self) -> bool {
        self.judge.is_class() && !self.rejects_by_crash.load(Ordering::Relaxed)
    }

    /// Returns an output as the answer, unless a driver has left it empty for a failed assertion.
    fn answer_in(&self, case: &TestCase, output: &[u8]) -> Option<Vec<u8>> {
        if self.judge.is_class() && lines(output).any(<[u8]>::is_empty) {
            let failure = Failure::new(Verdict::RuntimeError, "an assertion does not hold");
            self.rejection.get_or_init(|| self.blame(case, &failure, ""));
            return None;
        }
        Some(output.into())
    }

    /// Tells whether a failure says that the input is invalid. If the input may break an open line,
    /// any failure does, unless the input may just be too large.
    fn is_rejection(&self, case: &TestCase, failure: &Failure, stderr: &str) -> bool {
        let has_crashed = failure.verdict == Verdict::RuntimeError;
        if case.open_lines().is_some() {
            return has_crashed || failure.is_bad_input() || case.extent().is_some_and(is_tiny);
        }
        has_crashed && self.judge.solution.program.has_failed_assertion(stderr)
    }

    /// Gives answers, from one process, to the cases that lack one and are within reach. Returns
    /// whether that process ended well.
    fn fill_in_batch(&self, cases: &mut [TestCase], deadline: Deadline) -> bool {
        let mut open: Vec<&mut TestCase> = cases.iter_mut().collect();
        open.retain(|case| case.expected.is_none() && !self.is_out_of_reach(case));
        let batch: Vec<&TestCase> = open.iter().map(|case| &**case).collect();
        let Some(first) = batch.first() else { return true };

        let limits = self.judge.limits.of_case(first, Purpose::Attempt).until(deadline);
        let BatchOutcome::Finished { per_case, .. } = self.judge.run_batch(&batch, limits) else {
            return false;
        };
        // None of these outcomes is a failure, since there was no answer to compare with.
        for (case, outcome) in open.into_iter().zip(per_case) {
            case.expected = self.answer_in(case, outcome.output());
        }
        true
    }

    /// Learns the solution's reach after a batch has failed. From the shortest case up, it runs
    /// alone each that is not known to be quick. Returns whether it got through them all.
    fn explore(&self, cases: &mut [TestCase], deadline: Deadline) -> bool {
        let mut by_length: Vec<&mut TestCase> = cases.iter_mut().collect();
        by_length.sort_by_key(|case| case.extent().map(|extent| extent.length));
        for case in by_length {
            let Some(extent) = case.extent() else { return false };
            if self.reach().is_surely_quick(extent) {
                continue;
            }
            match self.answer_alone(case, deadline, false) {
                Ok(answer) if !deadline.is_past() && self.takes_batches() => case.expected = answer,
                _ => return false,
            }
        }
        true
    }

    fn is_out_of_reach(&self, case: &TestCase) -> bool {
        case.extent().is_some_and(|extent| self.reach().excludes(extent))
    }

    fn reach(&self) -> MutexGuard<'_, Reach> {
        self.reach.lock().expect("no holder panics")
    }

    /// Returns the message for a case on which the solution failed.
    fn blame(&self, case: &TestCase, failure: &Failure, stderr: &str) -> String {
        let streams = indent(&(case.show_input() + &section("stderr", stderr)));
        let cause = format!("{}\n{streams}", failure.message());
        match failure.blame_generator(case, &cause) {
            Some(blame) => blame,
            None => format!("the reference {} failed: {cause}", self.judge.name()),
        }
    }
}

/// Tells whether the problem's brute has an assertion, and so may know of a rule for inputs that no
/// constraint states.
pub fn brute_may_reject(setup: &Setup) -> bool {
    let text = setup.brute().and_then(|brute| files::read_text(&brute.path).ok());
    text.is_some_and(|text| text.contains("assert"))
}

/// Returns a failure as it is reported by a command that has not had the brute answer the input. It
/// is NJ if the input may break an open line, or an assertion of the brute.
pub fn with_doubts(setup: &Setup, case: &TestCase, outcome: Outcome) -> Outcome {
    let outcome = doubt::of_input(outcome, case);
    let is_generated = case.extent().is_some() || matches!(case.origin, Origin::Generator(_));
    if let Some(failure) = outcome.failure()
        && failure.verdict.status() == Status::Failed
        && is_generated
        && brute_may_reject(setup)
        && let Ok(Some(brute)) = Reference::find(setup, None, Purpose::Unjudged)
        && brute.answer(case).is_ok_and(|it| it.is_none_or(|case| case.expected.is_none()))
    {
        let note = "The brute rejects this input, or cannot show that it is valid.";
        return outcome.overruled(failure.clone().in_doubt().with_note(note));
    }
    outcome
}

/// Tells whether a failure only shows that an input is too much for a brute. A crash counts too,
/// as from recursion or a table that grows too large, unless the input is tiny.
fn is_excused(failure: &Failure, extent: Extent) -> bool {
    match failure.verdict {
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => true,
        Verdict::RuntimeError => !is_tiny(extent),
        // A runaway of a build with checks is not judged, and neither is a starved run.
        Verdict::NotJudged => !failure.is_bad_input(),
        _ => false,
    }
}

fn is_tiny(extent: Extent) -> bool {
    extent.length <= TINY.length && extent.magnitude <= TINY.magnitude
}

/// How large an input a reference can answer. A brute may be slow in an input's length, in the size
/// of its numbers, or in both. So an input is out of reach if it is as long as one that failed, and
/// its numbers are as large.
#[derive(Default)]
struct Reach {
    /// The extents of the inputs that the reference could not answer.
    failed: Vec<Extent>,
    /// The extents of the inputs that it answered in next to no time.
    quick: Vec<Extent>,
}

impl Reach {
    fn excludes(&self, extent: Extent) -> bool {
        self.failed.iter().any(|&failed| covers(extent, failed))
    }

    fn is_surely_quick(&self, extent: Extent) -> bool {
        self.quick.iter().any(|&quick| covers(quick, extent))
    }
}

/// Tells whether `outer` is as long as `inner`, with numbers of as many digits.
fn covers(outer: Extent, inner: Extent) -> bool {
    outer.length >= inner.length && digits(outer) >= digits(inner)
}

fn digits(extent: Extent) -> u32 {
    extent.magnitude.max(1.0).log10() as u32
}

#[test]
fn a_failure_rules_out_only_inputs_that_are_as_large_in_both_ways() {
    let mut reach = Reach::default();
    reach.failed.push(Extent { length: 20, magnitude: 500.0 });
    for (length, magnitude, is_excluded) in
        [(20, 100.0, true), (900, 1e9, true), (19, 1e9, false), (900, 99.0, false)]
    {
        assert_eq!(reach.excludes(Extent { length, magnitude }), is_excluded, "{length}");
    }
}
