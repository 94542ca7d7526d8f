//! Reads a page's limits on time and memory, its named files, and the error that it allows in an
//! answer.

/// Each unit of time is listed with its length in seconds.
const TIME_UNITS: [(&str, f64); 8] = [
    ("ms", 0.001),
    ("毫秒", 0.001),
    ("msec", 0.001),
    ("s", 1.0),
    ("sec", 1.0),
    ("second", 1.0),
    ("seconds", 1.0),
    ("秒", 1.0),
];
/// Each unit of memory is listed with its size in MiB. Sites mean 1,024 by "kilo".
const MEMORY_UNITS: [(&str, f64); 9] = [
    ("k", 1.0 / 1024.0),
    ("kb", 1.0 / 1024.0),
    ("kib", 1.0 / 1024.0),
    ("m", 1.0),
    ("mb", 1.0),
    ("mib", 1.0),
    ("megabytes", 1.0),
    ("gb", 1024.0),
    ("gib", 1024.0),
];
/// These characters stand between a limit's label and its figure.
const FILLER: [char; 7] = [' ', '\t', '\n', ':', '：', '*', '`'];
/// The two files are named within this many lines of the memory limit.
const MAX_HEADER_LINES: usize = 6;
/// A tolerance stands within this many characters after the word "error".
const MAX_TOLERANCE_DISTANCE: usize = 100;

pub fn time_seconds(text: &str) -> Option<f64> {
    // Where POJ gives a limit for each case, its other limit is for all of them together.
    let labels =
        ["case time limit", "time limit per test", "time limit", "时间限制", "実行時間制限"];
    let (figure, unit) = limit(text, &labels, &TIME_UNITS)?;
    Some((figure * unit * 1000.0).round() / 1000.0)
}

/// Returns the first memory limit in the text, in whole MiB. It is rounded as a click in the
/// browser gives it: kilobytes up, and megabytes down.
pub fn memory_mib(text: &str) -> Option<f64> {
    let labels = ["memory limit per test", "memory limit", "内存限制", "メモリ制限"];
    let (figure, unit) = limit(text, &labels, &MEMORY_UNITS)?;
    Some(if unit < 1.0 { (figure * unit).ceil() } else { (figure * unit).floor().max(1.0) })
}

/// Returns the file that Codeforces names for the `side` "input" or "output". That stands just below
/// the memory limit, as in `inputa.in`, and perhaps on a line of its own.
pub fn named_file<'a>(text: &'a str, side: &str) -> Option<&'a str> {
    let (_, header) = text.split_once("memory limit per test")?;
    let mut lines =
        header.lines().map(str::trim).filter(|line| !line.is_empty()).take(MAX_HEADER_LINES);
    let rest = lines.find_map(|line| line.strip_prefix(side))?.trim_start_matches(FILLER);
    let name = if rest.is_empty() { lines.next()? } else { rest };
    let (_, extension) = name.rsplit_once('.')?;
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "._-".contains(c));
    if is_plain && !extension.is_empty() { Some(name) } else { None }
}

/// Returns the figure after one of the labels, and the size of its unit.
fn limit(text: &str, labels: &[&str], units: &[(&str, f64)]) -> Option<(f64, f64)> {
    let text = text.to_lowercase();
    for label in labels {
        for (offset, _) in text.match_indices(label) {
            if let Some(amount) = amount(&text[offset + label.len()..], units) {
                return Some(amount);
            }
        }
    }
    None
}

/// Reads the figure and unit that `text` starts with. Of two figures the second counts: HDU's
/// `2000/1000 MS` gives Java's first, and Luogu's `1.00s ~ 2.00s` is a range.
fn amount(text: &str, units: &[(&str, f64)]) -> Option<(f64, f64)> {
    let (mut figure, mut rest) = split_number(text.trim_start_matches(FILLER))?;
    let after_unit = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == ' ');
    if let Some(second) = rest.strip_prefix('/').or(after_unit.strip_prefix('~')) {
        (figure, rest) = split_number(second.trim_start())?;
    }

    // The next label may follow with no space, so the longest unit that fits is the one.
    let rest = rest.trim_start_matches(' ');
    let fitting = units.iter().filter(|(name, _)| rest.starts_with(name));
    let (_, size) = fitting.max_by_key(|(name, _)| name.len())?;
    if figure > 0.0 && figure.is_finite() { Some((figure, *size)) } else { None }
}

/// Returns the error that the prose allows, as in "an absolute or relative error of 10^{-6}".
pub fn tolerance(prose: &str) -> Option<f64> {
    let prose = prose.to_lowercase();
    for phrase in [
        "absolute error",
        "relative error",
        "absolute or relative",
        "error of at most",
        "误差",
        "誤差",
    ] {
        for (offset, _) in prose.match_indices(phrase) {
            // A browser's copy spreads a power over several lines, and TeX wraps it in braces.
            let nearby: String = prose[offset..]
                .chars()
                .take(MAX_TOLERANCE_DISTANCE)
                .filter(|&c| !c.is_whitespace() && !"^{}()$".contains(c))
                .collect();
            if let Some(tolerance) = first_small_number(&nearby.replace(['−', '–'], "-")) {
                return Some(tolerance);
            }
        }
    }
    None
}

/// Reads the first number in `text`, if it is below 1. It may be `0.001`, `1e-3` or `10-3`.
fn first_small_number(text: &str) -> Option<f64> {
    let start = text.find(|c: char| c.is_ascii_digit())?;
    let (mut number, rest) = split_number(&text[start..])?;
    if let Some(exponent) = rest.strip_prefix("e-") {
        number = format!("{number}e-{}", split_number(exponent)?.0).parse().ok()?;
    } else if number == 10.0 {
        number = format!("1e-{}", split_number(rest.strip_prefix('-')?)?.0).parse().ok()?;
    }
    let is_percentage = rest.starts_with(['%', '\\']);
    if 0.0 < number && number < 1.0 && !is_percentage { Some(number) } else { None }
}

/// Splits off the decimal number that `text` starts with. A full stop after it is no part of it.
fn split_number(text: &str) -> Option<(f64, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let digits = text[..text.len() - rest.len()].trim_end_matches('.');
    Some((digits.parse().ok()?, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sites_limits_are_read() {
        for (text, seconds, mib) in [
            (
                "Time Limit: 6000/3000 MS (Java/Others) Memory Limit: 65536/32768 K (Java/Others)",
                3.0,
                32.0,
            ),
            ("Time Limit: 700MS\t\tMemory Limit: 10000K", 0.7, 10.0),
            ("Time Limit: 9000MS\tMemory Limit: 10000K\nCase Time Limit: 700MS", 0.7, 10.0),
            ("time limit per test2.5 seconds\nmemory limit per test64 megabytes", 2.5, 64.0),
            ("time limit per test\n1 second\nmemory limit per test\n512 megabytes", 1.0, 512.0),
            ("Mind the time limit.\n**Time Limit:** 2 sec / Memory Limit: 1024 MiB", 2.0, 1024.0),
            ("时间限制\n500ms ~ 2.00s\n内存限制\n1.00GB", 2.0, 1024.0),
            ("时间限制\n1.00s\n内存限制\n62.50MB", 1.0, 62.0),
        ] {
            assert_eq!(time_seconds(text), Some(seconds), "{text}");
            assert_eq!(memory_mib(text), Some(mib), "{text}");
        }
        assert_eq!(time_seconds("The time limit 5 is given. Time limit: 0 s"), None);
    }

    #[test]
    fn a_file_is_named_only_in_the_header() {
        for (header, files) in [
            ("inputinput.txt\noutputoutput.txt", [Some("input.txt"), Some("output.txt")]),
            ("input\na.in\noutput\nstandard output", [Some("a.in"), None]),
            ("inputstdin\noutputstdout", [None, None]),
            ("\nAdd them.\n\ninput.\noutput: see a.txt", [None, None]),
        ] {
            let text = format!("memory limit per test64 megabytes\n{header}");
            assert_eq!(["input", "output"].map(|side| named_file(&text, side)), files, "{header}");
        }
    }

    #[test]
    fn a_tolerance_is_read_however_its_power_was_copied() {
        for (text, expected) in [
            ("An absolute or relative error up to $10^{-6}$ is fine.", Some(1e-6)),
            ("The relative error must be below 10 \n−9\n .", Some(1e-9)),
            ("Keep the absolute error under 5e-4.", Some(5e-4)),
            ("误差不超过 0.01 即可。", Some(0.01)),
            ("Print the absolute error of the 10 scales.", None),
            ("相对误差不超过 0.5% 即可。", None),
        ] {
            assert_eq!(tolerance(text), expected, "{text}");
        }
    }
}
