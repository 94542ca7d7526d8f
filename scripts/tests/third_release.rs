//! What was written against the third release, or stored with it, still works. The files of
//! `fixtures/third_release` are that release's templates.

use crate::programs::*;
use crate::support::*;

/// `judge new` wrote this into a new problem's folder. `judge add` put further lines below it.
const NEW_LIMITS: &str = "time_seconds = 2\nmemory_mib = 256\n";

fn template(name: &str) -> String {
    std::fs::read_to_string(fixture(&format!("third_release/{name}"))).unwrap()
}

/// Returns a workspace with one problem, which has one case and `setting` in its limits.
fn stored(problem: &str, setting: &str, input: &str, answer: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(&format!("testcases/{problem}/limits.txt"), format!("{NEW_LIMITS}{setting}"));
    sandbox.case(&format!("testcases/{problem}/sample_1"), input, answer);
    sandbox
}

/// Checks that one Python solution passes the problem's case, and that the other gets WA.
#[track_caller]
fn assert_judged(sandbox: &Sandbox, problem: &str, right: &str, wrong: &str) {
    let file = format!("src/bin/{problem}.py");
    if can_run(&file) {
        sandbox.write(&file, right);
        sandbox.judge(&["test", problem]).exits(0).says("1 passed");
        sandbox.write(&file, wrong);
        sandbox.judge(&["test", problem]).exits(1).says("WA ");
    }
}

#[test]
fn a_case_with_a_tree_and_a_linked_list_is_judged() {
    let sandbox = stored("leetcode_1", "", "[1,null,2,3]\n[4,5]\n", "[2,3,null,5]\n");
    let solution = "class Solution:
    def graft(self, root: Optional[TreeNode], head: Optional[ListNode]) -> Optional[TreeNode]:
        root.right.left.left = TreeNode(head.next.val)
        return root.right
";
    assert_judged(&sandbox, "leetcode_1", solution, &patched(solution, "left.left", "left.right"));
}

#[test]
fn a_case_of_design_calls_is_judged() {
    let calls = "[\"Counter\",\"add\",\"add\"]\n[[1],[2],[4]]\n";
    let sandbox = stored("leetcode_2", "", calls, "[null,3,7]\n");
    let solution = "class Counter:
    def __init__(self, start: int):
        self.total = start

    def add(self, amount: int) -> int:
        self.total += amount
        return self.total
";
    assert_judged(&sandbox, "leetcode_2", solution, &patched(solution, "+= amount", "-= amount"));
}

#[test]
fn any_order_frees_as_many_levels_as_it_says() {
    for (levels, output, status) in
        [(1, "[[3],[1,2]]", 0), (1, "[[3],[2,1]]", 1), (2, "[[3],[2,1]]", 0), (2, "[[2],[3,1]]", 1)]
    {
        let sandbox =
            stored("leetcode_3", &format!("any_order = {levels}\n"), "3\n", "[[1,2],[3]]\n");
        let command = format!("echo '{output}'");
        sandbox.judge(&["test", "leetcode_3", "--command", &command]).exits(status);
    }
}

#[test]
fn ignore_case_holds() {
    let sandbox = stored("verdict", "ignore_case = true\n", "1\n", "YES\n");
    sandbox.judge(&["test", "verdict", "--command", "echo Yes"]).exits(0);
    sandbox.judge(&["test", "verdict", "--command", "echo No"]).exits(1);
}

#[test]
fn largest_size_is_the_generators_second_argument() {
    let sandbox = stored("sized", "largest_size = 5000\n", "1\n", "1\n");
    sandbox.write("testcases/sized/gen.c", c_main("puts(argv[2]);"));
    let crash = r#"int size;
        if (scanf("%d", &size) != 1 || size == 5000) return 3;
        puts("1");"#;
    sandbox.write("src/bin/sized.c", c_main(crash));

    let ran = sandbox.call("test sized --json").exits(1);
    assert_eq!(ran.fields("verdict"), ["AC", "RE"]);
}

#[test]
fn its_templates_for_the_box_problems_pass() {
    let sandbox = Sandbox::new();
    sandbox.case("one/hdu_1254/1", "1\n2 4\n4 2 0 3\n0 0 0 0\n", "2\n");
    sandbox.case("one/aizu_1218/1", "4 2\n4 2 0 3\n0 0 0 0\n0 0\n", "2\n");
    sandbox.case("one/leetcode_1263/1", "[[\"S\",\"B\",\".\",\"T\"]]\n", "2\n");
    // This uses each field that the template's comment names.
    let straight_push = "assert!(room.cells[1][0] == 0 && room.player == (0, 0));
        (room.target.1 - room.cargo.1) as i32";

    for (problem, body) in [
        ("leetcode_1263", &*push_box_body()),
        ("hdu_1254", straight_push),
        ("aizu_1218", straight_push),
    ] {
        let solution = filled_in(&template(&format!("{problem}.rs")), "todo!", body);
        sandbox.write(&format!("src/bin/{problem}_mine.rs"), solution);
        let ran = sandbox.call(&format!("test {problem}_mine --cases one/{problem}")).exits(0);
        assert_eq!(ran.stderr, "", "no warnings");
    }
}

#[test]
fn its_templates_for_a_method_pass() {
    let sandbox = stored("leetcode_4", "", "[7,8]\n", "7\n");
    for (extension, mark, body) in [
        ("rs", "todo!", "nums[0]"),
        ("cpp", "throw", "return nums[0];"),
        ("java", "throw", "return nums[0];"),
        ("py", "raise", "        return nums[0]"),
    ] {
        let file = format!("src/bin/leetcode_4.{extension}");
        if can_run(&file) {
            sandbox.write(&file, filled_in(&template(&format!("method.{extension}")), mark, body));
            assert_eq!(sandbox.judge(&["test", &file]).exits(0).stderr, "", "no warnings");
        }
    }
}

#[test]
fn its_templates_for_a_program_pass() {
    let sandbox = stored("count", "", "2\n3 4\n", "2\n");
    let rust = filled_in(&template("program.rs"), "todo!", r#"println!("{}", values.len())"#);
    let c = filled_in(&template("program.c"), "not yet", r#"printf("%d\n", n);"#);
    sandbox.write("src/bin/count.rs", rust);
    sandbox.write("src/bin/count.c", patched(&c, "return 1;", "return 0;"));
    sandbox.call("test --problem count").exits(0).says("2 passed");
}
