//! Gives the verdict on one run. Every command judges through here.

pub mod answer;
pub mod checker;

use crate::build::wrap::{END, MISFIT, RETURNED};
use crate::build::{Kind, Program};
use crate::files::lossless_text;
use crate::grids::text::{MAX_INPUT_BYTES, decode};
use crate::json;
use crate::limits::Limits;
use crate::problem::{Problem, Task};
use crate::run::{Runner, Usage};
use crate::status::Status;
use answer::Mismatch;
use std::borrow::Cow;

/// How much more than the expected output a program may print.
const SPARE_OUTPUT_BYTES: usize = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    BuildFailed,
    /// Something other than the solution is missing or at fault.
    NotJudged,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::BuildFailed => "CE",
            Self::NotJudged => "NJ",
        }
    }

    pub fn status(self) -> Status {
        match self {
            Self::Accepted => Status::Fine,
            Self::BuildFailed | Self::NotJudged => Status::Trouble,
            _ => Status::Failed,
        }
    }

    /// Whether many right answers in one run may earn it, just by being many.
    pub fn is_about_room(self) -> bool {
        matches!(self, Self::MemoryLimit | Self::OutputLimit)
    }
}

pub struct Outcome {
    pub verdict: Verdict,
    /// Why it failed, in a few words.
    pub cause: String,
    /// What is judged: stdout, or the values that a method returned.
    pub output: String,
    /// What a method printed.
    pub debug: String,
    pub stderr: String,
    pub mismatch: Option<Mismatch>,
    /// `None` if the program was not run.
    pub usage: Option<Usage>,
}

impl Outcome {
    pub fn without_run(verdict: Verdict, cause: String) -> Self {
        let [output, debug, stderr] = Default::default();
        Self { verdict, cause, output, debug, stderr, mismatch: None, usage: None }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    pub fn seconds(&self) -> f64 {
        self.usage.as_ref().map_or(0.0, Usage::seconds)
    }

    pub fn cpu_seconds(&self) -> f64 {
        self.usage.as_ref().map_or(0.0, |usage| usage.cpu_seconds)
    }
}

/// One program on one problem.
pub struct Judge<'a> {
    pub problem: &'a Problem<'a>,
    pub program: Program,
    runner: Runner,
}

impl<'a> Judge<'a> {
    pub fn new(problem: &'a Problem<'a>, program: Program) -> Result<Self, String> {
        Ok(Self { problem, runner: Runner::start(&program.executable)?, program })
    }

    pub fn limits(&self) -> Result<Limits, String> {
        self.problem.limits(&self.program, None)
    }

    /// On an input as a user stores it. With nothing expected, any run that ends well is accepted.
    pub fn stored(&mut self, input: &[u8], expected: Option<&str>, limits: Limits) -> Outcome {
        match self.prepare(input) {
            Ok(input) => self.prepared(&input, expected, limits),
            Err(cause) => Outcome::without_run(Verdict::NotJudged, format!("bad input: {cause}")),
        }
    }

    /// On one input that holds the tasks `copies` times over.
    pub fn tasks(&mut self, tasks: &[Task], copies: usize, limits: Limits) -> Outcome {
        let (input, expected) = self.problem.join(tasks, copies);
        let judge = if self.problem.format.is_some() { Self::prepared } else { Self::stored };
        judge(self, &input, Some(&expected), limits)
    }

    /// A stored input in the form that this program gets.
    pub fn prepare<'b>(&self, input: &'b [u8]) -> Result<Cow<'b, [u8]>, String> {
        match (self.problem.format, self.program.kind) {
            _ if self.program.reads_stored_form => Ok(input.into()),
            (Some(format), Kind::Method { .. }) => Ok(format.rewrite(input)?.into_bytes().into()),
            (Some(format), _) => {
                Ok(format.rewrite(input).map_or(input.into(), |text| text.into_bytes().into()))
            }
            (None, Kind::Method { arity }) => {
                // Odd spaces inside a string are the user's to keep, so decoding comes second.
                let exact = str::from_utf8(input).ok().and_then(|text| json::values(text).ok());
                let lines = match exact {
                    Some(values) => argument_lines(&values, arity),
                    None => argument_lines(&json::values(&decode(input.to_vec()))?, arity),
                };
                Ok(lines?.into_bytes().into())
            }
            (None, _) => Ok(input.into()),
        }
    }

    /// On an input that is in that form already.
    pub fn prepared(&mut self, input: &[u8], expected: Option<&str>, limits: Limits) -> Outcome {
        self.run(&[], input, expected, limits)
    }

    pub fn run(
        &mut self,
        arguments: &[String],
        input: &[u8],
        expected: Option<&str>,
        limits: Limits,
    ) -> Outcome {
        // With no answer to go by, the bound is that of any file that the tool reads.
        let most_output =
            expected.map_or(MAX_INPUT_BYTES as usize, |text| text.len() + SPARE_OUTPUT_BYTES);
        let run = match self.runner.run(arguments, input, limits, most_output) {
            Ok(run) => run,
            Err(error) => {
                return Outcome::without_run(
                    Verdict::NotJudged,
                    format!("cannot run {}: {error}", self.program.name),
                );
            }
        };
        let mut fault = fault(&run.usage, limits, run.stdout.len() > most_output);
        if self.problem.overrides.is_debug
            && let Some((verdict @ (Verdict::TimeLimit | Verdict::MemoryLimit), cause)) = &mut fault
        {
            (*verdict, *cause) = (Verdict::NotJudged, format!("stopped as a runaway, {cause}"));
        }
        let is_utf8 = str::from_utf8(&run.stdout).is_ok();
        let (mut output, mut debug) = (lossless_text(run.stdout), String::new());
        if self.program.is_method() {
            if output.contains(MISFIT) {
                fault = Some((
                    Verdict::NotJudged,
                    "bad input: a value does not fit the method's argument".into(),
                ));
            }
            (debug, output) = split_returned(&output);
        }
        let stderr = self.program.in_users_terms(run.stderr);
        let (verdict, cause) = fault.unwrap_or((Verdict::Accepted, String::new()));
        let mut outcome = Outcome {
            verdict,
            cause,
            output,
            debug,
            stderr,
            mismatch: None,
            usage: Some(run.usage),
        };
        if let Some(expected) = expected.filter(|_| outcome.is_accepted()) {
            match self.why_wrong(input, &mut outcome, is_utf8, expected, limits) {
                Ok(None) => {}
                Ok(Some(cause)) => (outcome.verdict, outcome.cause) = (Verdict::WrongAnswer, cause),
                Err(cause) => (outcome.verdict, outcome.cause) = (Verdict::NotJudged, cause),
            }
        }
        outcome
    }

    fn why_wrong(
        &self,
        input: &[u8],
        outcome: &mut Outcome,
        is_utf8: bool,
        expected: &str,
        limits: Limits,
    ) -> Result<Option<String>, String> {
        let Some(checker) = self.problem.checker()? else {
            let as_json = self.problem.site.calls_a_method && self.problem.format.is_none();
            outcome.mismatch =
                answer::compare(expected, &outcome.output, as_json, limits.tolerance);
            return Ok(outcome.mismatch.is_some().then(|| "wrong answer".to_string()));
        };
        let mut checker = checker.lock().expect("no holder panics");
        let mut check = |input: &[u8], output: &[u8], answer: &[u8]| {
            let reason = checker.check(input, output, answer)?;
            Ok(reason.map(|reason| {
                format!("wrong answer: {reason}").trim_end_matches([':', ' ']).to_string()
            }))
        };
        // A checker knows one call of a method, however many a run has made.
        if let (Kind::Method { arity }, Ok(answers)) = (self.program.kind, json::values(expected)) {
            let lines: Vec<_> = input.split_inclusive(|&byte| byte == b'\n').collect();
            if lines.len() == arity * answers.len() {
                let results = outcome.output.split_inclusive('\n').chain(std::iter::repeat(""));
                let mut reasons = lines.chunks(arity).zip(results).zip(answers).map(
                    |((call, result), answer)| {
                        check(&call.concat(), result.as_bytes(), format!("{answer}\n").as_bytes())
                    },
                );
                return reasons.find_map(Result::transpose).transpose();
            }
        }
        let latin1 = || outcome.output.chars().map(|c| c as u8).collect();
        let output: Cow<[u8]> =
            if is_utf8 { outcome.output.as_bytes().into() } else { Cow::Owned(latin1()) };
        check(input, &output, expected.as_bytes())
    }
}

/// The values as a driver reads them, if they make whole calls.
fn argument_lines(values: &[json::Value], arity: usize) -> Result<String, String> {
    let count = values.len();
    if count == 0 || !count.is_multiple_of(arity) {
        return Err(format!("the method takes {arity} JSON values, a line each, not {count}"));
    }
    Ok(values.iter().map(|value| format!("{value}\n")).collect())
}

/// How the run failed, whatever it printed.
fn fault(usage: &Usage, limits: Limits, is_flooded: bool) -> Option<(Verdict, String)> {
    let Limits { seconds, mebibytes, .. } = limits;
    Some(if is_flooded {
        (Verdict::OutputLimit, "printed 16 MiB more than expected".to_string())
    } else if usage.is_over_memory(limits) {
        (Verdict::MemoryLimit, format!("over the memory limit of {mebibytes} MiB"))
    } else if usage.cpu_seconds > seconds {
        (Verdict::TimeLimit, format!("over the time limit of {seconds} s"))
    } else if usage.seconds() > seconds {
        let waited = usage.waited_seconds;
        (
            Verdict::TimeLimit,
            format!("over the time limit of {seconds} s, {waited:.2} s of it asleep"),
        )
    } else if usage.exit_code != Some(0) {
        (Verdict::RuntimeError, format!("ended with {}", usage.ending))
    } else {
        return None;
    })
}

/// A driver's stdout, as what the solution printed and what it returned.
fn split_returned(stdout: &str) -> (String, String) {
    let parts = stdout
        .rsplit_once(RETURNED)
        .and_then(|(before, rest)| Some((before, rest.split_once(END)?)));
    match parts {
        Some((before, (returned, after))) => (format!("{before}{after}"), returned.to_string()),
        None => (stdout.replace(MISFIT, ""), String::new()),
    }
}
