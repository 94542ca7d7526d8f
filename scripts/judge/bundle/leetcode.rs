//! LeetCode takes `impl Solution` alone, and supplies the rest of the program.

const START: &str = "// @lc code=start";
const END: &str = "// @lc code=end";

/// What stands between the editor plug-ins' marks.
pub fn between_marks(source: &str) -> Result<String, String> {
    let lines: Vec<&str> = source.lines().collect();
    let find = |mark: &str| {
        let mut found = (0..lines.len()).filter(|&at| lines[at].trim() == mark);
        found
            .next()
            .filter(|_| found.next().is_none())
            .ok_or(format!("needs exactly one line `{mark}`"))
    };
    let marked =
        lines.get(find(START)? + 1..find(END)?).ok_or("has its `@lc` marks in the wrong order")?;
    Ok(marked.join("\n").trim_matches('\n').to_string() + "\n")
}

/// A program like the one that LeetCode makes of a submission. It reads a JSON grid a line. All
/// that comes before the submission is on its first line, so that errors give the right lines.
pub fn in_driver(submission: &str) -> String {
    format!(
        r#"struct Solution; {submission}
fn main() {{
    for line in ::std::io::stdin().lines() {{
        let line = line.expect("the judge sends text");
        let rows = line.split("],").map(|row| row.split('"').skip(1).step_by(2));
        let grid = rows.map(|cells| cells.flat_map(str::chars).collect()).collect();
        let answer = (Solution::min_push_box as fn(Vec<Vec<char>>) -> i32)(grid);
        println!("{{answer}}");
    }}
}}
"#
    )
}
