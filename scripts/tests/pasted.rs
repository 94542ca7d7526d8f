//! The LeetCode reader: it finds grids among prose and code, and skips nothing that looks like a
//! row.

use crate::puzzle::format::Format;
use crate::puzzle::generate;
use crate::readers::{assert_refused, saved_forms};
use crate::support::random::Random;
use crate::support::*;

/// One grid, as people paste it. It takes 2 pushes.
const PASTED_GRIDS: &[&str] = &[
    r##"[["S","B",".","T"],[".","#",".","."]]"##,
    r##"grid = [["S", "B", ".", "T",],
                [".", "#", ".", ".",],]"##,
    "Example 1:\n\nInput: grid =\n[\"SB.T\",\n \".#..\"]\nOutput: 2\nExplanation: push B to T.\nS pushes B [twice].\n",
    "Input\ngrid =\n[[S,B,.,T],[.,#,.,.]]\nOutput\n2\n",
    "vector<vector<char>> grid = {{'S','B','.','T'},{'.','#','.','.'}};\n",
    "[[“s”,“b”,“.”,“t”],[‘.’,‘#’,‘.’,‘.’]]\n",
    "```json\n[\"SB.T\", \".#..\"]\n```\n",
    "SB.T\n.#..\n",
    "Input: SB.T\n.#..\nOutput: 2\n",
    "\n  S B . T\n  . # . .\n\n",
    "Input SB.T\n.#..\nOutput 2\n",
    "sb.t\n.#..\n",
    "TEST =\nInput S B . T\n. # . .\n",
    "2 4\nSB.T\n.#..\n0 0\n",
    "### 示例 1：\n\n**输入：**grid = [\"SB.T\",\".#..\"]\n解释：...\n",
    "## Test\n[\"SB.T\",\".#..\"].\nConstraints:\nn == grid[t].length\nOnly '.', '#', 'S', 'T', or 'B' occur in it.\n",
    "fn main() {\n    let grid = vec![\n vec!['S', 'B', '.', 'T'],\n vec!['.', '#', '.', '.'],\n];\n}\n",
    "void test() { char[][] grid = {new char[]{'S','B','.','T'}, new char[] {'.','#','.','.'}}; }\n",
    "grid := [][]byte{[]byte{'S','B','.','T'}, {'.','#','.','.'}}\n",
    r##"{"tests": [{"b": "[[\"S\",\"B\",\".\",\"T\"],[\".\",\"#\",\".\",\".\"]]", "steps": [1, 2]}]}"##,
    r##""[[\"S\",\"B\",\".\",\"T\"],[\".\",\"#\",\".\",\".\"]]""##,
    r##"{"grid": [["S","B",".","T"],[".","#",".","."]]}"##,
    "\n\n[\n  [\n    'S',\n    'B',\n    '.',\n    'T'\n  ],\n  [\n    '.',\n    '#',\n    '.',\n    '.'\n  ]\n]\n\n\n",
    "vector<vector<char>> grid{{'S','B','.','T'},{'.','#','.','.'}};\n",
    "char[][] grid = new char[][]{{'S','B','.','T'},{'.','#','.','.'}};\n",
    "let grid = vec![vec!['S','B','.','T'], vec!['.','#','.','.']];\nassert_eq!(Solution::min_push_box(grid), 2);\n",
    "```c++\n[[\"S\",\"B\",\".\",\"T\"],[\".\",\"#\",\".\",\".\"]]\n```\n",
    "**Input:** grid = [\"SB.T\",\".#..\"]\n**Output:** 2\n",
    "Input:\nSB.T\n.#..\nExplanation: right, right.\n",
    "Wrong Answer\n17 / 20 testcases passed\nInput\ngrid =\n[\"SB.T\",\".#..\"]\nOutput\n-1\nExpected\n2\n",
];

#[test]
fn leetcode_takes_grids_as_people_paste_them() {
    for form in PASTED_GRIDS.iter().flat_map(|text| saved_forms(text)) {
        solve(LEETCODE, form).exits(0).says_only("2\n");
    }
}

#[test]
fn the_tool_hands_a_method_such_grids_too() {
    let sandbox = Sandbox::new();
    let class = r#"impl Solution {
        pub fn min_push_box(grid: Vec<Vec<char>>) -> i32 {
            assert_eq!(grid, [['S', 'B', '.', 'T'], ['.', '#', '.', '.']]);
            2
        }
    }"#;
    sandbox.write("leetcode_1263_one.rs", class);
    let forms: Vec<_> = PASTED_GRIDS.iter().flat_map(|text| saved_forms(text)).collect();
    for (number, form) in forms.iter().enumerate() {
        sandbox.case(&format!("pasted/{number}"), form, "2\n");
    }

    let ran = sandbox.call("test leetcode_1263_one.rs --cases pasted --json").exits(0);
    assert_eq!(ran.results("verdict"), vec!["AC"; forms.len()]);
}

#[test]
fn leetcode_loses_no_grid_of_several() {
    let text = "SBT\n\nS\nB\n.\nT\n\n[\"BST\"] [\"S\",\"B\",\"T\"],\n\
                Example 2: Input: grid = [\"SB..T\"] Output: 3 Explanation: x. Input: [\"TB.S\"]\n\
                Explanation: unlike [[\"S\",\"B\",\".\",\"T\"]]\n[[\"SBT\"], [\"SB.T\"]]\n";
    solve(LEETCODE, text).exits(0).says_only("1\n2\n-1\n1\n3\n1\n2\n1\n2\n");
    solve(LEETCODE, "2 3\nSBT\n...\n1 4\nSB.T\n0 0\n").exits(0).says_only("1\n2\n");
}

#[test]
fn leetcode_reads_input_that_spans_many_blocks() {
    for form in saved_forms(&"SB.T\n.#..\n\n[[“S”,“B”,“T”]]\n".repeat(5_000)) {
        assert!(solve(LEETCODE, form).exits(0).stdout == "2\n1\n".repeat(5_000));
    }
}

#[test]
fn leetcode_names_the_place_and_the_cause() {
    let wide = format!("SBT{}", ".".repeat(60));
    let tall = format!("S\nB\nT\n{}", ".\n".repeat(60));
    for (text, message) in [
        ("", "no grid"),
        ("The box has a target.\nPush it.", "no grid"),
        ("[]", "the grid is empty"),
        ("[[]]", "row 1 is empty"),
        (r#"[["S","B","T"],"#, "ends before the closing bracket"),
        (r#"[["S","B","T"],[".","."]]"#, "ragged: row 2 has 2 cells, row 1 3"),
        (r#"[["S","B","","T"]]"#, r#"row 1, column 3: expected a cell (. # B T or S), found """#),
        (r#"[["S","B","..","T"]]"#, r#"column 3: expected a cell (. # B T or S), found "..""#),
        (r#"[["S","B"," ","T"]]"#, r#"column 3: expected a cell (. # B T or S), found " ""#),
        (r#"[["S","'",",","'","B","'",",","'","T"]]"#, "column 2"),
        (r#"[["x","y","z"],["S","B","T"]]"#, "row 1, column 1"),
        (
            "[[\"S\",\"B\",\"T\"]]\n\nSBT\n.x.",
            r#"grid 2 (line 4): row 2, column 2: expected a cell"#,
        ),
        ("[[\"S\",\"B\",\"T\"]], [\".\",\".\",\".\"]", "grid 2 (line 1): no box"),
        ("SBT\n\n[[\"S\",\"B", "grid 2 (line 3): the input ends before"),
        (
            "[\"SBT\"]\nOutput: 1\n[[\"S\",\".\"],[\"B\",\n",
            "grid 2 (line 3): the input ends before",
        ),
        ("[\"SBT\"]\nOutput: 1\n[[\"P\",\"B\",\"T\"]]", "grid 2 (line 3): row 1, column 1"),
        ("Input:\n..o.\nSB.T", "(line 2): row 1, column 3"),
        ("xxx.\nSB.T", "(line 1): row 1, column 1"),
        ("SB.T\n.xxx", "(line 2): row 2, column 2"),
        ("SB.T\n.... and this is the last row", "(line 2): row 2, column 5"),
        ("SB.T\n# x . #", "(line 2): row 2, column 2"),
        ("#S BT#", r#"column 3: expected a cell (. # B T or S), found " ""#),
        ("SBT\u{1b}", r#"found "\u{1b}""#),
        ("x S B T", "row 1, column 1"),
        ("SBTS", "column 4: a second player"),
        ("S.T", "no box"),
        ("  ####\n###  #\n#@$ .#\n######", "in XSB: write S for @"),
        ("1\n1 3\n4 2 3", "hdu_1254 reads"),
        (&wide, "column 63: too wide"),
        (&tall, "(line 63): row 63, column 1: too tall"),
        (&"[".repeat(100_000), "ends before the closing bracket"),
    ] {
        assert_refused(LEETCODE, text, message);
    }
}

/// The judge's compact JSON takes a short cut through the reader. A space ahead of it does not.
#[test]
fn damaged_json_reads_alike_with_and_without_the_short_cut() {
    let mut random = Random(9);
    let mut accepted = 0;
    for board in generate::mixed(9, 1..=4).take(30_000) {
        let mut text = Format::LeetCode.write(&[board]).into_bytes();
        for _ in 0..1 + random.below(2) {
            // This inserts, removes or replaces one byte, or else does nothing.
            let at = random.below(text.len());
            let byte = b"[]{},\"' .#BSTx\n\xff"[random.below(16)];
            text.splice(at..at + random.below(2), [byte][..random.below(2)].to_vec());
        }
        let boards = Format::LeetCode.read(&text).ok();
        let spaced = Format::LeetCode.read(&[b" ", &text[..]].concat()).ok();
        assert_eq!(boards, spaced, "{}", text.escape_ascii());
        accepted += usize::from(boards.is_some());
    }
    assert!((1_000..29_000).contains(&accepted), "{accepted}");
}

/// Whatever one typo does to a grid between two others, it never makes the reader skip it.
#[test]
fn one_typo_never_hides_a_row_or_a_grid() {
    let mut random = Random(4);
    for board in generate::mixed(4, 2..=6).take(5_000) {
        let json = Format::LeetCode.write(std::slice::from_ref(&board));
        let plain = crate::puzzle::draw::plain(&board);
        for form in [json, plain.replace(' ', ""), plain] {
            let mut text = form.into_bytes();
            let cells: Vec<_> =
                (0..text.len()).filter(|&at| b".#BTS".contains(&text[at])).collect();
            text[cells[random.below(cells.len())]] = b"xoO0P*-?"[random.below(8)];
            let text = [b"SBT\n\n", &text[..], b"\nSBT\n"].concat();
            let error = Format::LeetCode.read(&text).expect_err(&String::from_utf8_lossy(&text));
            assert!(error.starts_with("grid 2 "), "{error}");
        }
    }
}
