//! Works out the limits under which a program runs a case.

use super::sites::Site;
use super::test_case::TestCase;
use crate::compile::Program;
use crate::languages::Checks;
use crate::process::Limits;
use crate::support::deadline::Deadline;

/// Sanitizers take several times a program's own memory.
const SANITIZER_MEMORY_FACTOR: f64 = 4.0;
/// LeetCode publishes no limits, so on an input from its constraints only a run that takes so many
/// times the usual limits is sure to fail there.
const UNKNOWN_LIMIT_FACTOR: f64 = 5.0;
/// A run that is cut off has had so many times the usual limit on the clock, so that the time which
/// counts is over that limit too.
const CLEARLY_SLOW_FACTOR: f64 = 1.25;
/// How long a reference may try to answer an input that may be too much for it.
const ATTEMPT_SECONDS: f64 = 1.0;
/// At most so many of a user's cases add their time limit to that of their batch.
const MAX_SLOW_CASES: usize = 60;

/// The command line's flags that bear on limits. They win over any file.
#[derive(Clone, Copy, Default)]
pub struct LimitFlags {
    pub time_seconds: Option<f64>,
    pub memory_mib: Option<f64>,
    pub is_debug: bool,
}

/// What a run is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// The run gives a verdict, so the site's limits hold.
    Verdict,
    /// The run is held to the usual limits, even where a verdict would allow more since the
    /// site's are not known. Breaking these is then only a warning.
    Usual,
    /// The run is a first try with a tenth of the time. A time-out is then no verdict.
    Probe,
    /// The run is not being judged, as when a brute gives an answer. Only a runaway is stopped.
    Unjudged,
    /// The run asks a reference for an answer that can be done without, so it is not waited for.
    Attempt,
}

/// All that decides one program's limits, apart from the case.
#[derive(Clone, Copy)]
pub struct LimitPolicy {
    flags: LimitFlags,
    /// What the site multiplies the time and memory limits by, for the program's language.
    multiplier: f64,
    runtime_mebibytes: f64,
    /// The site's stack for that language, if it is not the memory limit.
    stack_mebibytes: Option<f64>,
    /// Whether the program is slowed by built-in checks, so that limits can give no verdict.
    pub has_checks: bool,
}

impl LimitPolicy {
    pub fn new(site: &Site, program: &Program, flags: LimitFlags) -> Self {
        let rules = program.language.and_then(|language| site.rules_for(language));
        Self {
            flags,
            multiplier: rules.map_or(1.0, |rules| rules.limit_multiplier),
            runtime_mebibytes: program.language.map_or(0.0, |it| it.spec().runtime_mebibytes),
            stack_mebibytes: rules.and_then(|rules| rules.stack_mebibytes),
            has_checks: flags.is_debug || program.checks != Checks::None,
        }
    }

    /// Returns a case's limits: the defaults, or its `limits.txt`, times the site's allowance for
    /// the language. A flag replaces all of that.
    pub fn of_case(self, case: &TestCase, purpose: Purpose) -> Limits {
        let mut defaults = Limits::default();
        if case.constrained().is_some() && purpose == Purpose::Verdict && !self.has_checks {
            defaults.seconds *= UNKNOWN_LIMIT_FACTOR;
            defaults.mebibytes *= UNKNOWN_LIMIT_FACTOR;
        }
        let seconds = case.settings.time_seconds.unwrap_or(defaults.seconds) * self.multiplier;
        let mebibytes = case.settings.memory_mib.unwrap_or(defaults.mebibytes) * self.multiplier;
        let mut limits = Limits {
            seconds: self.flags.time_seconds.unwrap_or(seconds),
            mebibytes: self.flags.memory_mib.unwrap_or(mebibytes),
            runtime_mebibytes: self.runtime_mebibytes,
            stack_mebibytes: case.settings.stack_mib.or(self.stack_mebibytes),
            ..defaults
        };

        if self.has_checks {
            limits.mebibytes *= SANITIZER_MEMORY_FACTOR;
            limits = limits.relaxed();
        }
        match purpose {
            Purpose::Verdict | Purpose::Usual => limits,
            Purpose::Probe => limits.for_probe(),
            Purpose::Unjudged => limits.relaxed(),
            Purpose::Attempt => limits.relaxed().with_seconds(ATTEMPT_SECONDS),
        }
    }

    /// Returns the limits for a verdict that is wanted by a deadline. Only time beyond the usual
    /// limit is cut off, so that a slow run still gets its TLE or its warning.
    pub fn of_case_until(self, case: &TestCase, deadline: Deadline) -> Limits {
        let limits = self.of_case(case, Purpose::Verdict);
        let usual_seconds = self.of_case(case, Purpose::Usual).seconds;
        if self.has_checks {
            limits.until(deadline)
        } else if limits.seconds > usual_seconds {
            let least_seconds = CLEARLY_SLOW_FACTOR * usual_seconds;
            Limits { clock_seconds: deadline.seconds_to_cut().max(least_seconds), ..limits }
        } else {
            limits
        }
    }

    /// Returns the limits of one process that runs all of `cases`. They are the tightest of any
    /// case, so that passing together proves that each would pass alone.
    pub fn of_batch(self, cases: &[&TestCase]) -> Limits {
        let each = cases.iter().map(|case| self.of_case(case, Purpose::Usual));
        each.reduce(Limits::tightest).unwrap_or_default()
    }

    /// Returns the limits for a second run of a batch, whose cases took `seconds_alone` in all
    /// when each had its own process. The added time keeps their number from being a fault.
    pub fn of_repeated_batch(self, cases: &[&TestCase], seconds_alone: f64) -> Limits {
        let limits = self.of_batch(cases);
        limits.with_seconds((limits.seconds + 3.0 * seconds_alone).ceil())
    }

    /// Returns the limits of a batch that is timed and not judged. `slow_cases` of its cases, all
    /// like `case`, may each need the whole time limit.
    pub fn of_timed_batch(self, case: &TestCase, slow_cases: usize) -> Limits {
        let limits = self.of_case(case, Purpose::Unjudged);
        let slow_cases = slow_cases.min(MAX_SLOW_CASES);
        let needed = slow_cases as f64 * self.of_case(case, Purpose::Verdict).seconds;
        limits.with_seconds(limits.seconds.max(needed))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::languages::{CPP, JAVA, Lang};
    use crate::problem::settings::Settings;
    use crate::problem::test_case::{Constrained, Extent, Origin};
    use std::sync::Arc;

    fn case(seconds: f64, mebibytes: f64) -> TestCase {
        let mut case = TestCase::new(Vec::new(), Settings::default());
        case.settings.time_seconds = Some(seconds);
        case.settings.memory_mib = Some(mebibytes);
        case
    }

    fn policy(problem: &str, language: Lang, flags: LimitFlags) -> LimitPolicy {
        let mut program = Program::default();
        program.language = Some(language);
        LimitPolicy::new(Site::of(problem), &program, flags)
    }

    fn seconds_and_mebibytes(limits: Limits) -> (f64, f64) {
        (limits.seconds, limits.mebibytes)
    }

    #[test]
    fn only_java_on_hdu_gets_twice_the_limits() {
        for (problem, language, expected) in [
            ("hdu_1254", JAVA, (2.0, 64.0)),
            ("hdu_1254", CPP, (1.0, 32.0)),
            ("poj_1475", JAVA, (1.0, 32.0)),
        ] {
            let policy = policy(problem, language, LimitFlags::default());
            let limits = policy.of_case(&case(1.0, 32.0), Purpose::Verdict);
            assert_eq!(seconds_and_mebibytes(limits), expected, "{problem}");
        }
    }

    #[test]
    fn a_sites_stack_holds_unless_the_problem_sets_one() {
        let mut roomy = case(1.0, 1024.0);
        for (problem, language, mebibytes) in
            [("cf_1a", CPP, 256), ("abc1_a", CPP, 1024), ("luogu_p1", JAVA, 1)]
        {
            let policy = policy(problem, language, LimitFlags::default());
            roomy.settings.stack_mib = None;
            assert_eq!(policy.of_case(&roomy, Purpose::Verdict).stack_bytes(), mebibytes << 20);
            roomy.settings.stack_mib = Some(8.0);
            assert_eq!(policy.of_case(&roomy, Purpose::Verdict).stack_bytes(), 8 << 20);
        }
    }

    #[test]
    fn a_flag_is_exact() {
        let flags = LimitFlags { time_seconds: Some(0.5), ..LimitFlags::default() };
        let limits = policy("hdu_1254", JAVA, flags).of_case(&case(1.0, 32.0), Purpose::Verdict);
        assert_eq!(seconds_and_mebibytes(limits), (0.5, 64.0));
    }

    #[test]
    fn an_input_from_constraints_gets_five_times_a_limit_that_nobody_set() {
        let policy = policy("leetcode_1", CPP, LimitFlags::default());
        let mut made = TestCase::new(Vec::new(), Settings::default());
        made.origin = Origin::Constraints(Arc::new(Constrained {
            source: "constraints.txt".into(),
            argument_names: Vec::new(),
            description: String::new(),
            extent: Extent { length: 1, magnitude: 1.0 },
            open_lines: None,
        }));
        assert_eq!(policy.of_case(&made, Purpose::Verdict).seconds, 10.0);
        assert_eq!(policy.of_case(&made, Purpose::Usual).seconds, 2.0);

        made.settings.time_seconds = Some(2.0);
        assert_eq!(policy.of_case(&made, Purpose::Verdict).seconds, 2.0);
    }

    #[test]
    fn a_batch_gets_the_tightest_of_each_limit() {
        let policy = policy("leetcode_1", CPP, LimitFlags::default());
        let limits = policy.of_batch(&[&case(5.0, 64.0), &case(1.0, 256.0), &case(3.0, 32.0)]);
        assert_eq!(seconds_and_mebibytes(limits), (1.0, 32.0));
    }
}
