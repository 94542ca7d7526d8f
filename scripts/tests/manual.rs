//! Replays the `console` blocks of the docs, and follows their links.
//!
//! A page's commands run in one shell, which starts in a throw-away workspace. A command is a line
//! that starts with `$ `, with its here-document if it ends in `<<'EOF'`. The lines below it are its
//! stdout and stderr, and then `[exit status N]` unless that is 0. A line `…` stands for any lines,
//! and a `…` at a line's end for the rest of it.
//!
//! A block that is marked `console slow` benchmarks, or has cargo build something. Its figures and
//! its ranking vary, so its lines may come with any numbers, in any order.

use crate::support::*;
use std::fs;
use std::path::Path;
use std::process::Command;

/// A number varies between runs or workspaces if one of these follows it.
const UNITS: [&str; 6] =
    [" ms", " MiB", " bytes", " cases locally", " s in all", " boards a second"];
/// Or if it follows one of these.
const LABELS: [&str; 3] = ["within", "\"cpu_ms\":", "\"memory_bytes\":"];
/// The shell prints this after each command, and then the exit status on the same line.
const END: &str = "@end of command@";

#[test]
fn the_examples_print_what_the_docs_show() {
    for page in pages() {
        let mut examples = examples(&page);
        examples.retain(|example| !example.is_slow);

        let sandbox = Sandbox::new();
        sandbox.copy("src/bin/hdu_1254.c");
        replay(&page, &examples, &sandbox);
    }
}

#[test]
#[ignore = "it benchmarks, and builds and installs the tool"]
fn the_slow_examples_do_too_in_a_full_copy() {
    for page in pages() {
        let sandbox = Sandbox::with_own_target();
        let mut copy = Command::new("cp");
        copy.args(["-R", "Cargo.toml", "src", "testcases", "scripts"]).arg(&sandbox.0);
        run(copy.current_dir(root()), "").exits(0);

        replay(&page, &examples(&page), &sandbox);
    }
}

#[test]
fn every_link_leads_somewhere() {
    for page in pages() {
        for (number, line) in (1..).zip(read(&page).lines()) {
            for link in links(line).filter(|link| !link.starts_with("https://")) {
                assert!(leads_somewhere(&page, link), "{page}:{number}: {link} leads nowhere");
            }
        }
    }
}

/// Returns the paths of the docs, from the root.
fn pages() -> Vec<String> {
    let mut pages = vec!["README.md".to_string(), "testcases/README.md".to_string()];
    for name in file_names(&root().join("scripts/manual")) {
        if name.ends_with(".md") {
            pages.push(format!("scripts/manual/{name}"));
        }
    }
    pages
}

fn read(page: &str) -> String {
    fs::read_to_string(root().join(page)).unwrap()
}

/// One command of a page, and what the page shows below it.
struct Example {
    line_number: usize,
    command: String,
    is_slow: bool,
    output: Vec<String>,
    status: i32,
}

fn examples(page: &str) -> Vec<Example> {
    let text = read(page);
    let mut examples = Vec::new();
    let mut lines = (1..).zip(text.lines());
    while let Some((number, line)) = lines.next() {
        let is_slow = match line {
            "```console" => false,
            "```console slow" => true,
            _ if line.contains("```console") => panic!("{page}:{number}: this block would not run"),
            _ => continue,
        };
        let block = lines.by_ref().take_while(|(_, line)| *line != "```");
        examples.extend(examples_of_block(page, block, is_slow));
    }
    examples
}

fn examples_of_block<'a>(
    page: &str,
    block: impl Iterator<Item = (usize, &'a str)>,
    is_slow: bool,
) -> Vec<Example> {
    let mut examples = Vec::new();
    for (line_number, line) in block {
        if let Some(command) = line.strip_prefix("$ ") {
            let command = command.to_string();
            examples.push(Example { line_number, command, is_slow, output: Vec::new(), status: 0 });
            continue;
        }

        let Some(example) = examples.last_mut() else {
            panic!("{page}:{line_number}: a block must start with a command");
        };
        if example.command.contains("<<'EOF'") && !example.command.ends_with("\nEOF") {
            example.command += &format!("\n{line}");
        } else if let Some(status) = shown_status(line) {
            example.status = status;
        } else {
            example.output.push(line.into());
        }
    }
    examples
}

fn shown_status(line: &str) -> Option<i32> {
    line.strip_prefix("[exit status ")?.strip_suffix(']')?.parse().ok()
}

fn replay(page: &str, examples: &[Example], sandbox: &Sandbox) {
    let transcript = run_in_one_shell(examples, sandbox);

    let mut rest = transcript.as_str();
    for example in examples {
        let Example { line_number, command, .. } = example;
        let Some((printed, after)) = rest.split_once(END) else {
            panic!("{page}:{line_number}: the shell ended at `{command}`:\n{rest}");
        };
        let (status, after) = after.split_once('\n').unwrap();
        rest = after;

        let report = format!("`{command}` exited with {status}, and printed:\n{printed}");
        if let Some(index) = first_wrong_line(example, printed) {
            let number = line_number + command.lines().count() + index;
            panic!("{page}:{number}: the output differs here. {report}");
        }
        assert!(status == example.status.to_string(), "{page}:{line_number}: {report}");
    }
}

/// Returns all that the commands print. Both `judge` and `cargo judge` start the binary under test.
fn run_in_one_shell(examples: &[Example], sandbox: &Sandbox) -> String {
    let mut script = String::from(
        r#"exec 2>&1
        PATH=$1:$PATH
        cargo() { if [ "$1" = judge ]; then "$@"; else command cargo "$@"; fi; }
        "#,
    );
    for example in examples {
        script += &format!("{}\necho {END}$?\n", example.command);
    }

    let binaries = Path::new(JUDGE).parent().unwrap().to_str().unwrap();
    let mut shell = sandbox.command("sh", &["-c", &script, "sh", binaries]);
    // The tool suggests `cargo judge` only where cargo has started it.
    shell.env("CARGO", env!("CARGO"));
    // What `mktemp` and `cargo install` make is thrown away too.
    let outside = plain_folder();
    shell.env("TMPDIR", &outside.0).env("CARGO_INSTALL_ROOT", &outside.0);
    run(&mut shell, "").stdout
}

/// Returns the index of the first shown line that was not printed, or the one after the last if
/// more was printed.
fn first_wrong_line(example: &Example, printed: &str) -> Option<usize> {
    if example.is_slow {
        let printed: Vec<String> = printed.lines().map(without_numbers).collect();
        let is_wrong = |shown: &String| shown != "…" && !printed.contains(&without_numbers(shown));
        return example.output.iter().position(is_wrong);
    }

    let mut printed = printed.lines();
    let mut may_skip = false;
    for (index, shown) in example.output.iter().enumerate() {
        if shown == "…" {
            may_skip = true;
            continue;
        }
        let is_printed = if may_skip {
            printed.any(|line| fits(shown, line))
        } else {
            printed.next().is_some_and(|line| fits(shown, line))
        };
        if !is_printed {
            return Some(index);
        }
        may_skip = false;
    }

    if !may_skip && printed.next().is_some() {
        return Some(example.output.len());
    }
    None
}

fn fits(shown: &str, printed: &str) -> bool {
    let shown = without_measurements(shown);
    let printed = without_measurements(printed);
    match shown.strip_suffix('…') {
        Some(start) => printed.starts_with(start),
        None => printed == shown,
    }
}

fn without_measurements(line: &str) -> String {
    masked(line, |before, after| {
        LABELS.iter().any(|label| before.ends_with(label))
            || UNITS.iter().any(|unit| after.starts_with(unit))
    })
}

/// Masks every number, and what a table has in a number's place: a range, or `unknown`.
fn without_numbers(line: &str) -> String {
    let words: Vec<&str> = line.split_whitespace().collect();
    let line = words.join(" ").replace("unknown", "0");
    masked(&line, |_, _| true).replace("# to#", "#")
}

/// Puts `#` for a number and its padding, if `varies` says so of the text before and after them.
fn masked(line: &str, varies: impl Fn(&str, &str) -> bool) -> String {
    let mut masked = String::new();
    let mut rest = line;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let before = rest[..start].trim_end();
        let after = rest[start..].trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        if varies(before, after) {
            masked += &format!("{before}#");
        } else {
            masked += &rest[..rest.len() - after.len()];
        }
        rest = after;
    }
    masked + rest
}

/// Returns the targets of a line's links and pictures.
fn links(line: &str) -> impl Iterator<Item = &str> {
    let starts = line.split("](").skip(1).chain(line.split("src=\"").skip(1));
    starts.filter_map(|start| start.split([')', '"']).next())
}

fn leads_somewhere(page: &str, link: &str) -> bool {
    let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
    let mut target = root().join(page);
    if !path.is_empty() {
        target.set_file_name(path);
    }
    if anchor.is_empty() {
        return target.exists();
    }

    let text = fs::read_to_string(target).unwrap_or_default();
    text.lines().any(|line| line.starts_with('#') && anchor_of(line) == anchor)
}

/// Returns the anchor that GitHub gives a heading.
fn anchor_of(heading: &str) -> String {
    let mut anchor = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    anchor.retain(|c| c.is_alphanumeric() || c == '-' || c == '_');
    anchor
}
