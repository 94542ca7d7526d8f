//! What users have stored still opens. Each test has the files that one version of the format
//! brought, as the tool or its manual had them. A new version gets a new test, and changes no other.

use crate::json::Json;
use crate::listen::{click, problem};
use crate::programs::*;
use crate::support::*;

/// This C program prints the place of the last greatest digit of its input, from 0.
const LAST_GREATEST: &str = r#"int best = 0, found = 0;
    for (int place = 0, c; (c = getchar()) > ' '; place++)
        if (c >= best) best = c, found = place;
    printf("%d\n", found);"#;

fn verdicts(sandbox: &Sandbox, problem: &str, command: &str) -> Vec<Json> {
    sandbox.judge(&["test", problem, "--command", command, "--json"]).results("verdict")
}

#[test]
fn version_1_has_cases_and_limits() {
    let sandbox = Sandbox::new();
    let rooms = utf16("\u{feff}1\r\n1\u{a0}3\r\n4 2 3\u{1a}", u16::to_le_bytes);
    sandbox.write("rooms/a.in", rooms);
    sandbox.write("rooms/a.ans", "\u{feff}1\r\n");
    sandbox.case("rooms/b", "1\n1 4\n4 2 0 3\n", "2\n");
    let limits = "# Mine.\r\ntime_seconds = 0.25\r\nmemory_mib=24";
    sandbox.write("testcases/hdu_1254/limits.txt", limits);
    sandbox.judge(&["test", "--cases", "rooms", "--command", HDU]).exits(0).says("2 passed");

    for (command, limit) in [("sleep 60", "limit of 0.25 s"), ("tail /dev/zero", "limit of 24 MiB")]
    {
        let arguments = ["test", "--cases", "rooms/a.in", "--command", command];
        sandbox.judge(&arguments).exits(1).says(limit);
    }

    sandbox.case("grids/a", "Input: grid = [\"SB.T\"]\nOutput: 2\n\nS B T\n", "2\n1\n");
    sandbox.call("test --cases grids").exits(0).says("leetcode_1263 (1 of 1 case passed)");
}

#[test]
fn version_2_has_checkers_generators_a_tolerance_and_calls() {
    let sandbox = Sandbox::new();
    let checker = r#"char digits[99];
        int found, best;
        if (fscanf(fopen(argv[1], "r"), "%s", digits) != 1) return 3;
        if (fscanf(fopen(argv[2], "r"), "%d", &found) != 1) return 2;
        if (fscanf(fopen(argv[3], "r"), "%d", &best) != 1) return 3;
        return digits[found] != digits[best];"#;
    sandbox.case("testcases/top/sample", "515\n", "0\n");
    sandbox.write("testcases/top/checker.c", c_main(checker));
    sandbox.write("testcases/top/gen.c", c_main(r#"printf("%s%s\n", argv[1], argv[2]);"#));
    sandbox.write("src/bin/top_brute.c", c_main(LAST_GREATEST));
    assert_eq!(verdicts(&sandbox, "top", "echo 2"), ["AC"]);
    assert_eq!(verdicts(&sandbox, "top", "echo 1"), ["WA"]);
    let stressed = sandbox.judge(&["stress", "top", "--command", "echo 0"]);
    stressed.exits(1).says("saved testcases/top/stress_1.in");

    sandbox.case("testcases/leetcode_7/two", "[1,2]\n3\n[4]\n5\n", "6\n9.05\n");
    sandbox.write("testcases/leetcode_7/limits.txt", "stack_mib = 64\ntolerance = 1e-2");
    let class = "impl Solution {
        pub fn total(a: Vec<i32>, k: i32) -> f64 { (a.iter().sum::<i32>() + k).into() }
    }";
    sandbox.write("leetcode_7.rs", class);
    sandbox.call("test leetcode_7.rs").exits(0).says("1 passed");
    sandbox.write("testcases/leetcode_7/two.out", "6\n8\n");
    let ran = sandbox.call("test leetcode_7.rs --json").exits(1);
    assert_eq!(ran.results("expected"), ["8"]);
}

/// Stores a problem with one case, whose limits end in `setting`.
fn store_version_3(sandbox: &Sandbox, problem: &str, setting: &str, input: &str, answer: &str) {
    let limits = format!("time_seconds = 2\nmemory_mib = 256\n{setting}");
    sandbox.write(&format!("testcases/{problem}/limits.txt"), limits);
    sandbox.case(&format!("testcases/{problem}/sample_1"), input, answer);
}

#[test]
fn version_3_has_nodes_and_design_calls() {
    let sandbox = Sandbox::new();
    store_version_3(&sandbox, "leetcode_1", "", "[1,null,2,3]\n[4,5]\n", "[2,3,null,5]\n");
    let graft = "class Solution:
    def graft(self, root: Optional[TreeNode], head: Optional[ListNode]) -> Optional[TreeNode]:
        root.right.left.left = TreeNode(head.next.val)
        return root.right";
    let calls = "[\"Counter\",\"add\",\"add\"]\n[[1],[2],[4]]\n";
    store_version_3(&sandbox, "leetcode_2", "", calls, "[null,3,7]\n");
    let counter = "class Counter:
    def __init__(self, start: int):
        self.total = start

    def add(self, amount: int) -> int:
        self.total += amount
        return self.total";

    for (file, right, wrong) in [
        ("leetcode_1.py", graft, patched(graft, "left.left", "left.right")),
        ("leetcode_2.py", counter, patched(counter, "+= amount", "-= amount")),
    ] {
        sandbox.write(file, right);
        sandbox.judge(&["test", file]).exits(0).says("1 passed");
        sandbox.write(file, wrong);
        sandbox.judge(&["test", file]).exits(1).says("WA ");
    }
}

#[test]
fn version_3_has_any_order_ignore_case_and_a_largest_size() {
    let sandbox = Sandbox::new();
    for (setting, output, verdict) in [
        ("any_order = 1\n", "[[3],[1,2]]", "AC"),
        ("any_order = 1\n", "[[3],[2,1]]", "WA"),
        ("any_order = 2\n", "[[3],[2,1]]", "AC"),
        ("any_order = 2\n", "[[2],[3,1]]", "WA"),
    ] {
        store_version_3(&sandbox, "leetcode_3", setting, "3\n", "[[1,2],[3]]\n");
        assert_eq!(verdicts(&sandbox, "leetcode_3", &format!("echo '{output}'")), [verdict]);
    }

    store_version_3(&sandbox, "verdict", "ignore_case = true\n", "1\n", "YES\n");
    assert_eq!(verdicts(&sandbox, "verdict", "echo Yes"), ["AC"]);
    assert_eq!(verdicts(&sandbox, "verdict", "echo No"), ["WA"]);

    store_version_3(&sandbox, "sized", "largest_size = 5000\n", "1\n", "1\n");
    sandbox.write("testcases/sized/gen.c", c_main("puts(argv[2]);"));
    assert_eq!(verdicts(&sandbox, "sized", "grep -vx 5000"), ["AC", "RE"]);
}

/// Version 4 starts every `limits.txt` with these lines.
const DEFAULTS: &str = "# These are the defaults.\n# time_seconds = 2\n# memory_mib = 256\n";

#[test]
fn version_4_has_constraints_and_several_answers() {
    let folder = plain_folder();
    let constraints = "arguments: nums, k\n\n# The statement's constraints.\n\
        1 <= k <= nums.length <= 10^4\n-100 <= nums[i] <= 100\n";
    folder.write("testcases/leetcode_8/constraints.txt", constraints);
    folder.write("testcases/leetcode_8/limits.txt", format!("{DEFAULTS}several_answers = true\n"));
    folder.case("testcases/leetcode_8/sample_1", "[1,5,5]\n2\n", "1\n");
    let class = "impl Solution {
        pub fn top(nums: Vec<i32>, k: i32) -> i32 {
            assert!(1 <= k && k as usize <= nums.len() && nums.iter().all(|n| n.abs() <= 100));
            if nums.len() == 10_000 { panic!() } else { 1 }
        }
    }";
    folder.write("leetcode_8.rs", class);

    folder.call("test leetcode_8").exits(0).says("1 passed");
    folder.call("stress leetcode_8 --rounds 20").exits(1).says("RE ").says("nums.length = 10000");
    let other_answer = folder.judge(&["test", "leetcode_8", "--command", "echo 2"]);
    other_answer.says("`checker`").says("0 passed");
}

#[test]
fn version_4_has_interactors_and_addresses() {
    let folder = plain_folder();
    let limits = format!("{DEFAULTS}time_seconds = 1.5\nmemory_mib = 64\n");
    let interactor = r#"int secret, guess;
        if (fscanf(fopen(argv[1], "r"), "%d", &secret) != 1) return 3;
        return scanf("%d", &guess) != 1 || guess != secret;"#;
    folder.write("testcases/guess/address.txt", "https://example.com/1\nGuess\n");
    folder.write("testcases/guess/dialogue_1.txt", "Input\n1 2\n\nOutput\n3\n");
    folder.write("testcases/guess/limits.txt", limits);
    folder.write("testcases/guess/interactor.c", c_main(interactor));
    folder.write("testcases/guess/a.in", "3\n");
    assert_eq!(verdicts(&folder, "guess", "echo 3"), ["AC"]);
    assert_eq!(verdicts(&folder, "guess", "echo 4"), ["WA"]);

    // The address tells this problem from another with its title.
    for (page, problems) in [(1, &["guess"][..]), (2, &["guess", "guess_2"])] {
        let post = problem(&format!("https://example.com/{page}"), 1);
        click(&folder, &patched(&post, "Sum of two", "Guess")).exits(0);
        assert_eq!(file_names(&folder.0.join("testcases")), problems);
    }
}

#[test]
fn version_5_has_named_files() {
    let folder = plain_folder();
    store_version_3(&folder, "copy", "input_file = a.in\noutput_file = a.out\n", "4\n", "4\n");
    assert_eq!(verdicts(&folder, "copy", "cp a.in a.out"), ["AC"]);
    assert_eq!(verdicts(&folder, "copy", "cat"), ["WA"]);
}

#[test]
fn version_5_has_doubts_and_yes_no() {
    let sandbox = Sandbox::new();
    for (setting, output, verdict) in [
        ("any_order = 1 ? Return them in any order.\n", r#"[[3],["No","a"]]"#, "AC"),
        ("any_order = 1 ? Return them in any order.\n", r#"[[3],["a","No"]]"#, "NJ"),
        ("several_answers = true ? Return any.\n", "[]", "NJ"),
        ("ignore_case = yes_no\n", r#"[["NO","a"],[3]]"#, "AC"),
        ("ignore_case = yes_no\n", r#"[["No","A"],[3]]"#, "WA"),
    ] {
        store_version_3(&sandbox, "leetcode_3", setting, "3\n", r#"[["No","a"],[3]]"#);
        assert_eq!(verdicts(&sandbox, "leetcode_3", &format!("echo '{output}'")), [verdict]);
    }
}
