//! What `judge stress` says: of a failure, which it saves too, and of a search that found none.

use super::coverage::{Coverage, SlowInput};
use super::search::Search;
use super::shrink::Counterexample;
use crate::inputs::{InputRequest, InputSource, USUAL_SIZE};
use crate::languages::NATIVE;
use crate::problem::case_file::CaseFile;
use crate::problem::source_file::SourceFile;
use crate::problem::test_case::TestCase;
use crate::process::os::quote;
use crate::report::failure;
use crate::report::rerun::Rerun;
use crate::statement::Form;
use crate::support::escape::printable;
use crate::support::status::Status;
use crate::support::terminal::{Colour, count, indent, note, paint, say};
use crate::verdict::reference::Reference;
use crate::verdict::{Judge, Verdict, suite};
use std::path::Path;

/// A search that keeps fewer inputs than one in so many has shown too little.
const MAX_TRIED_FOR_ONE_KEPT: usize = 50;

pub fn announce_stored(found: &Counterexample) {
    let name = found.cases[found.cases.len() - 1].name();
    announce(found, &format!("on the stored case {name}"));
}

/// Says how soon a generated input failed, or else that only the stored case did.
pub fn announce_generated(found: Option<&Counterexample>, search: &Search, request: &InputRequest) {
    let amount = count(search.coverage.run, search.judge.setup.problem.input_kind.unit());
    let label = series_label(request);
    match found {
        Some(found) => announce(found, &format!("within {amount} ({label})")),
        None => {
            say(&format!("No other failure came in {amount} ({label}), so this is from that case:"))
        }
    }
}

fn announce(found: &Counterexample, place: &str) {
    let code = paint(found.reported().verdict().code(), Colour::Red);
    say(&format!("{code} {}", printable(&format!("{}, {place}", found.judge.name()))));
}

/// Tells how to get the same inputs again.
fn series_label(request: &InputRequest) -> String {
    match request.exhaustive_cells {
        Some(cells) => format!("all of up to {cells} cells"),
        None => format!("seed {}", request.seed),
    }
}

/// Prints the failure with the command that shows it again, and returns the exit status.
pub fn show_and_save(
    found: &Counterexample,
    save_folder: Option<&Path>,
    rerun: &Rerun,
) -> Result<Status, String> {
    let setup = found.judge.setup;
    let input_kind = setup.problem.input_kind;
    let case = input_kind.join(&found.cases);
    let outcome = found.reported();
    if let Some(failure) = outcome.failure() {
        let amount = count(case.boards.unwrap_or(found.cases.len()), input_kind.unit());
        say(&printable(&format!("{}, on {amount}:", failure.cause)));
        let mut details: String = failure.notes.iter().map(|note| printable(note) + "\n").collect();
        if let Some(fault) = found.batch_fault {
            details += &format!("{}\n", fault.explanation());
        }
        details += &failure::shrunk_failure(input_kind, &case, &outcome);
        say(indent(&details).trim_end());
    }

    let status = outcome.verdict().status();
    let path = match case.path() {
        Some(stored) => stored.into(),
        None => match save_folder.or_else(|| default_folder(found, &case)) {
            Some(folder) => save(found.judge, &case, folder)?.input,
            None => return Ok(status),
        },
    };
    let mut command = rerun.command(Some(&path));
    if found.judge.limits.has_checks && !setup.flags.is_debug {
        command += " --debug";
    }
    say(&format!("rerun: {command}"));
    Ok(status)
}

/// Returns the problem's folder to save a case in, or else says why there is none.
fn default_folder<'a>(found: &Counterexample<'a>, case: &TestCase) -> Option<&'a Path> {
    let judge = found.judge;
    // A case that has no answer, or is in doubt, could fail every later `test` of a right solution.
    match judge.setup.helpers.folders.first() {
        Some(_) if found.reported().verdict() == Verdict::InDoubt => {
            say("not saved, since it is not judged: give --save DIR")
        }
        Some(own) if case.expected.is_some() || judge.is_interactive() => return Some(own),
        Some(_) => say("not saved, since it has no answer: give --save DIR"),
        None => say("not saved: give --save DIR"),
    }
    None
}

/// Saves a failing case, unless that would add nothing. Returns the stored case that shows the
/// fault: this one, an earlier copy, or a sample that the solution fails too.
fn save(judge: &Judge, case: &TestCase, folder: &Path) -> Result<CaseFile, String> {
    if let Some(sample) = suite::failed_sample(judge)? {
        let path = sample.input.display();
        say(&printable(&format!("not saved, since the program also fails {path}")));
        return Ok(sample);
    }

    let stored = CaseFile::find(folder).unwrap_or_default();
    let (file, message) = CaseFile::save_unless_stored(case, stored, folder, "stress")?;
    say(&printable(&message));
    Ok(file)
}

/// Reports a search that found no failure in `seconds`. It is an error if no input was run.
pub fn show_pass(
    search: &Search,
    source: &dyn InputSource,
    request: &InputRequest,
    seconds: f64,
) -> Result<(), String> {
    let setup = search.judge.setup;
    let coverage = &search.coverage;
    let unit = setup.problem.input_kind.unit();
    if coverage.run * MAX_TRIED_FOR_ONE_KEPT < coverage.tried() {
        let first = search.reference.and_then(Reference::rejection).unwrap_or_default();
        let message = format!(
            "nearly all inputs were left out ({} of {})\n{first}\
             If they are invalid, state more as constraints, or write a `gen` file.",
            coverage.left_out,
            coverage.tried(),
        );
        return Err(message);
    }
    if coverage.run == 0 && source.imitates_hidden_tests() {
        return Err("no input was judged: the return type can hold none of the answers".into());
    }
    if coverage.run == 0 {
        let problem = &setup.problem.name;
        return Err(format!("--exhaustive: {problem}'s judge sends no {unit} that small"));
    }

    let rate = (coverage.run - coverage.large) as f64 / (seconds - coverage.large_seconds);
    let kind = if coverage.large > 0 { "small " } else { "" };
    note(&format!("{seconds:.1} s in all, {rate:.0} {kind}{unit}s a second"));
    if let Some(description) = source.description() {
        note(&format!("the inputs came from {description}"));
    }
    // The remarks say how answers were judged.
    if coverage.compared > 0 {
        for remark in setup.remarks() {
            note(&remark);
        }
    }
    for warning in warnings(coverage).into_iter().chain(source.caveats()) {
        note(&format!("warning: {warning}"));
    }

    let mut text = conclusion(search, &series_label(request));
    if let Some(shortfall) = shortfall(coverage, source.planned()) {
        text = format!("{}. {shortfall}", text.trim_end_matches('.'));
    }
    say(&text);
    Ok(())
}

/// Shows the command that starts a brute in the solution's language, since a search with no
/// reference misses most wrong answers. `loose_file` is the solution's, if it has no problem.
pub fn suggest_brute(judge: &Judge, loose_file: Option<&SourceFile>) {
    let command = brute_command(judge, loose_file);
    say(&printable(&format!("No answer was checked. Give --against, or start a brute: {command}")));
}

fn brute_command(judge: &Judge, loose_file: Option<&SourceFile>) -> String {
    let name = judge.setup.problem.brute_name();
    let extension = judge.solution.program.language.unwrap_or(NATIVE).spec().extensions[0];
    let brute = loose_file.map_or(format!("{name}.{extension}").into(), SourceFile::brute_path);
    format!("{} new {}", judge.setup.workspace.judge_command(), quote(brute.as_ref()))
}

/// Lists what passed here, but might not on the site.
pub fn warnings(coverage: &Coverage) -> Vec<String> {
    let mut warnings = Vec::new();
    if let Some(SlowInput { name, seconds, usual_limit }) = &coverage.slowest {
        warnings.push(format!(
            "it may be too slow: {seconds:.1} s on {name}\nThe judge's limit is not known, and the \
             usual one is {usual_limit} s."
        ));
    }
    if let Some(overflow) = &coverage.overflow {
        warnings.push(format!(
            "it fails with overflow checks. On the judge a number wraps, which may or may not be \
             meant.\n{}",
            indent(overflow).trim_end()
        ));
    }
    if coverage.stored_not_judged > 0 {
        let cases = count(coverage.stored_not_judged, "stored case");
        warnings.push(format!("{cases} could not be judged: `judge test` says why"));
    }
    warnings
}

/// Says what a search that found no failure has shown, and no more.
fn conclusion(search: &Search, label: &str) -> String {
    let coverage = &search.coverage;
    let name = printable(search.judge.name());
    let mut unit = search.judge.setup.problem.input_kind.unit().to_string();
    if coverage.repeats > 0 {
        unit.insert_str(0, "distinct ");
    }
    let mut text = if coverage.compared == 0 {
        let largest = match coverage.largest {
            0 => String::new(),
            largest => format!(", {largest} of the largest size"),
        };
        format!("{name} ran {}{largest} ({label})", count(coverage.run, &unit))
    } else {
        let checked = count(coverage.compared, &unit);
        let claim = match search.reference {
            Some(reference) => format!("agrees with {} on {checked}", printable(reference.name())),
            None => format!("passes {checked}"),
        };
        format!("{} {name} {claim} ({label})", paint("AC", Colour::Green))
    };

    let unchecked = coverage.run - coverage.compared;
    if search.reference.is_some() && coverage.compared == 0 {
        text += "\nNo answer was checked: the reference managed none of them.";
    } else if search.reference.is_some() && unchecked > 0 {
        text += &format!("\n{unchecked} more, too large for the reference, had no answer checked.");
    }
    if coverage.left_out > 0 {
        let left_out = coverage.left_out;
        text +=
            &format!("\n{left_out} more were left out, as invalid or too large to be shown valid.");
    }
    text
}

/// Says what was left out of the `planned` rounds and the large inputs.
fn shortfall(coverage: &Coverage, planned: usize) -> Option<String> {
    let mut left_out = Vec::new();
    if coverage.rounds < planned {
        left_out.push(format!("{} of the {planned} planned", planned - coverage.rounds));
    }
    if coverage.lacks_large {
        let which = if coverage.largest == 0 { "the largest inputs" } else { "some large inputs" };
        left_out.push(which.into());
    }

    if !left_out.is_empty() {
        Some(format!("Lack of time left out {}.", left_out.join(", and ")))
    } else if coverage.tried() - coverage.large < planned {
        Some(format!("The rest of the {planned} planned gave nothing new."))
    } else {
        None
    }
}

/// Explains why a problem has no source of inputs.
pub fn why_no_inputs(judge: &Judge, loose_file: Option<&SourceFile>) -> String {
    let setup = judge.setup;
    // A file of `--cases` that cannot be read, or a LeetCode statement with no constraints, is a
    // likelier cause than a missing generator.
    if let Some(path) = setup.chosen_cases.first()
        && !path.is_dir()
    {
        let cases = match setup.cases() {
            Ok(cases) => cases,
            Err(cause) => return cause,
        };
        let statement = cases.first().and_then(CaseFile::statement);
        if statement.is_some_and(|statement| statement.form == Form::LeetCode) {
            return format!(
                "no inputs are made from {}: it has no constraints under `Constraints:` or `提示：`",
                path.display()
            );
        }
    }

    let mut message = format!(
        "to stress {}, add a generator in any language: `gen` in the problem's folder (or give \
         --gen).\nCalled as `gen SEED SIZE`, with SIZE from 1 to {USUAL_SIZE}, it prints one input.",
        setup.problem.name
    );
    if setup.brute().is_none() {
        let command = brute_command(judge, loose_file);
        message += &format!("\nTo check answers too, `{command}` starts a slow, sure solution.");
    }
    if setup.takes_calls() {
        message += "\nIn place of a generator, `judge add` a whole statement with its constraints.";
    }
    message
}
