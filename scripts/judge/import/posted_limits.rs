//! Works out a page's limits from the figures that the browser extension makes of them.

use crate::statement::Statement;
use crate::support::key_value::Setting;
use crate::support::terminal::wrap;

/// A memory limit above this is in kilobytes, as from NowCoder and HDU's contests.
const MAX_MEBIBYTES: f64 = 10_000.0;
/// For these pages the extension divides kilobytes by 1,000. Elsewhere, its result gives that away.
const PAGES_IN_THOUSANDS: [&str; 2] = ["poj.org/", "showproblem.php"];
const RESULTS_IN_THOUSANDS: [f64; 5] = [65.0, 131.0, 262.0, 524.0, 1048.0];
/// HDU's least limits are mostly Java's too, as in `1000/1000 MS`, so halving stops at them.
const HDUS_LEAST_SECONDS: f64 = 1.0;
const HDUS_LEAST_MEBIBYTES: f64 = 32.0;
const HDU_NOTE: &str = "The extension sends Java's limits, which are mostly twice the others', \
    so they were halved. If the page's second figures differ, correct limits.txt.";

/// Adds the limits of the page at `address` to its statement, with a note on what cannot be known.
pub fn add(
    statement: &mut Statement,
    address: &str,
    milliseconds: Option<f64>,
    memory: Option<f64>,
) {
    let mut seconds = milliseconds.map(|milliseconds| milliseconds / 1000.0);
    let mut mebibytes = memory.map(|memory| to_mebibytes(address, memory));
    if address.contains("hdu.edu.cn/") && address.contains("showproblem.php") {
        seconds = seconds.map(|javas| halved(javas, HDUS_LEAST_SECONDS));
        mebibytes = mebibytes.map(|javas| halved(javas, HDUS_LEAST_MEBIBYTES).ceil());
        statement.notes.push(wrap(HDU_NOTE));
    }
    statement.settings.extend(seconds.map(|seconds| Setting::new("time_seconds", seconds)));
    statement.settings.extend(mebibytes.map(|mebibytes| Setting::new("memory_mib", mebibytes)));
}

fn to_mebibytes(address: &str, memory: f64) -> f64 {
    if memory > MAX_MEBIBYTES {
        return (memory / 1024.0).ceil();
    }
    let is_in_thousands = PAGES_IN_THOUSANDS.iter().any(|page| address.contains(page));
    if is_in_thousands || RESULTS_IN_THOUSANDS.contains(&memory) {
        return (memory * 1000.0 / 1024.0).ceil();
    }
    memory
}

fn halved(javas: f64, least: f64) -> f64 {
    (javas / 2.0).max(least).min(javas)
}

#[test]
fn a_click_gives_the_limits_that_the_page_states() {
    const HDU: &str = "https://acm.hdu.edu.cn/showproblem.php?pid=1";
    for (address, posted, stated) in [
        (HDU, [2000.0, 65.0], [1.0, 32.0]),
        (HDU, [5000.0, 262.0], [2.5, 128.0]),
        (HDU, [1000.0, 32.0], [1.0, 32.0]),
        ("https://acm.hdu.edu.cn/contest/problem?cid=1", [2000.0, 524_288.0], [2.0, 512.0]),
        ("https://vjudge.net/problem/HDU-1", [2000.0, 64.0], [2.0, 64.0]),
        ("http://poj.org/problem?id=1", [1000.0, 10.0], [1.0, 10.0]),
        ("http://poj.org/problem?id=1", [1000.0, 128.0], [1.0, 125.0]),
        ("https://onlinejudge.u-aizu.ac.jp/problems/1", [1000.0, 131.0], [1.0, 128.0]),
        ("https://www.spoj.com/problems/A", [1000.0, 1536.0], [1.0, 1536.0]),
    ] {
        let mut statement = Statement::new(crate::statement::Form::Page, Vec::new());
        add(&mut statement, address, Some(posted[0]), Some(posted[1]));
        let expected =
            [Setting::new("time_seconds", stated[0]), Setting::new("memory_mib", stated[1])];
        assert_eq!(statement.settings, expected, "{address}");
    }
}
