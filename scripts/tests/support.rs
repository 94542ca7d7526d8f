//! Runs programs, and makes throw-away workspaces.

// The tool's boards, which the tests include, look for it here.
#[path = "../judge/support/random.rs"]
pub mod random;

use crate::json::Json;
use crate::puzzle::{board::Board, format::Format};
use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Once;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");
pub const LEETCODE: &str = env!("CARGO_BIN_EXE_leetcode_1263");
pub const HDU: &str = env!("CARGO_BIN_EXE_hdu_1254");
pub const AIZU: &str = env!("CARGO_BIN_EXE_aizu_1218");

/// This shell command prints a line for each file, which changes with the file.
pub const LIST_CHECKSUMS: &str = "find . -type f -exec cksum {} + | sort";

/// These are the stored cases that a sandbox starts with. They are named one by one, so that a case
/// that a user adds to `testcases` changes no test.
const SANDBOX_CASES: [(&str, &[&str]); 3] = [
    ("leetcode_1263", &["sample_1", "sample_2", "sample_3", "sample_4", "largest"]),
    ("hdu_1254", &["sample", "twenty_rooms", "largest"]),
    ("aizu_1218", &["twenty_rooms", "largest"]),
];

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn file_names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// The project's own solvers of the box puzzle. A user's unfinished file is not among them.
pub const SOLVERS: [(&str, Format); 9] = [
    ("leetcode_1263", Format::LeetCode),
    ("leetcode_1263_01bfs", Format::LeetCode),
    ("leetcode_1263_astar", Format::LeetCode),
    ("leetcode_1263_bfs_dfs", Format::LeetCode),
    ("leetcode_1263_tarjan", Format::LeetCode),
    ("hdu_1254", Format::Hdu),
    ("hdu_1254_nested", Format::Hdu),
    ("hdu_1254_relax", Format::Hdu),
    ("aizu_1218", Format::Aizu),
];

/// Returns the debug build, which checks for overflow.
pub fn executable(binary: &str) -> PathBuf {
    Path::new(JUDGE).with_file_name(binary)
}

/// Returns the path of a file in `fixtures`.
pub fn fixture(name: &str) -> String {
    root().join("scripts/tests/fixtures").join(name).display().to_string()
}

/// Tells whether the slow tests run too.
pub fn is_full_run() -> bool {
    std::env::args().any(|argument| argument == "--include-ignored")
}

/// Tells whether a test that goes through the languages takes this file. Only the full run takes
/// C++ and Java, whose builds are slow. Any other says so once, past the harness's capture.
pub fn is_in_this_run(file: &str) -> bool {
    static NOTICE: Once = Once::new();
    if is_full_run() || !(file.ends_with("cpp") || file.ends_with("java")) {
        return true;
    }
    let notice = "left out: the repeats in C++ and Java, which `-- --include-ignored` adds";
    NOTICE.call_once(|| drop(writeln!(std::io::stderr(), "{notice}")));
    false
}

/// Returns the text of a file in `src/bin`.
pub fn source(file: &str) -> String {
    fs::read_to_string(root().join("src/bin").join(file)).unwrap()
}

/// Returns the text of `fixtures/faulty.c`, below a macro such as `CLEARS 0`.
pub fn faulty(definition: &str) -> String {
    format!("#define {definition}\n{}", include_str!("fixtures/faulty.c"))
}

/// Makes a board from rows with `/` between them.
pub fn board(rows: &str) -> Board {
    Board::from_letters(&rows.split('/').map(|row| row.chars().collect()).collect::<Vec<_>>())
}

/// Returns `text` with its one `old` replaced.
#[track_caller]
pub fn patched(text: &str, old: &str, new: &str) -> String {
    assert_eq!(text.matches(old).count(), 1, "{old:?} must stand exactly once");
    text.replace(old, new)
}

/// What a finished program printed. `says` checks its stdout, and `notes` its stderr.
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        assert!(!self.stdout.contains(text), "{text:?} in:\n{}", self.stdout);
        self
    }

    #[track_caller]
    pub fn notes(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn says_only(self, text: &str) -> Self {
        assert_eq!(self.stdout, text, "{}", self.stderr);
        self
    }

    /// Parses stdout, all of which must be one value of JSON.
    #[track_caller]
    pub fn json(&self) -> Json {
        let Some(json) = Json::parse(&self.stdout) else {
            panic!("no JSON:\n{}{}", self.stdout, self.stderr)
        };
        json
    }

    /// Returns one field of each result that `test` or `compare` printed with `--json`.
    #[track_caller]
    pub fn results(&self, field: &str) -> Vec<Json> {
        let json = self.json();
        let tables = json.get("tables").map_or(std::slice::from_ref(&json), Json::items);
        let results = tables.iter().flat_map(|table| table["results"].items());
        results.map(|result| result[field].clone()).collect()
    }

    /// Checks the cause of the last result that `test --json` printed.
    #[track_caller]
    pub fn fails_for(self, text: &str) -> Self {
        let cause = self.results("cause").pop().unwrap();
        assert!(cause.text().contains(text), "no {text:?} in {cause:?}");
        self
    }
}

pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.as_ref();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input)); // A program may refuse it half-way.
        child.wait_with_output().unwrap()
    });
    Ran {
        status: output.status.code(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

pub fn solve(program: impl AsRef<Path>, input: impl AsRef<[u8]>) -> Ran {
    run(&mut Command::new(program.as_ref()), input)
}

/// Runs the tool in the real workspace.
pub fn judge(arguments: &[&str]) -> Ran {
    run(&mut command_in(root(), JUDGE, arguments), "")
}

/// Makes a command that runs in `folder`, and that leaves the user's own cache alone.
pub fn command_in(folder: &Path, program: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(folder).env_remove("PUSHBOX_WORKSPACE");
    command.env_remove("CFLAGS").env_remove("CXXFLAGS");
    command.env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
    command
}

pub fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

/// A workspace with the three main solvers and a few of their cases. It is kept if its test fails.
/// The fields are its folder and its target folder.
pub struct Sandbox(pub PathBuf, PathBuf);

impl Sandbox {
    /// Makes a sandbox for the current test.
    pub fn new() -> Self {
        Self::named(&test_name())
    }

    /// Makes a sandbox in a folder of that name. Sandboxes share a target folder, so that proconio
    /// is built once.
    pub fn named(name: &str) -> Self {
        let mut sandbox = Self::workspace(name);
        sandbox.1 = sandbox.0.with_file_name("shared-target");
        sandbox
    }

    /// Makes a sandbox whose only solution is `hdu_1254.c`, which builds far faster than Rust.
    pub fn with_c_solver() -> Self {
        let sandbox = Self::new();
        for (problem, _) in SANDBOX_CASES {
            fs::remove_file(sandbox.0.join(format!("src/bin/{problem}.rs"))).unwrap();
        }
        sandbox.copy("src/bin/hdu_1254.c");
        sandbox
    }

    /// Makes an empty folder, which is no workspace.
    pub fn at(folder: PathBuf) -> Self {
        let _ = fs::remove_dir_all(&folder);
        Self(folder.clone(), folder.join("target"))
    }

    /// Makes a sandbox for the current test, in which nothing has been built yet.
    pub fn with_own_target() -> Self {
        Self::workspace(&test_name())
    }

    fn workspace(name: &str) -> Self {
        let sandbox = Self::at(Path::new(env!("CARGO_TARGET_TMPDIR")).join(name));
        sandbox.write(
            "Cargo.toml",
            "[package]\nname = 'pushbox'\nversion = '0.1.0'\nedition = '2024'\n\
             [dependencies]\nproconio = '0.6'\n[profile.release]\nopt-level = 1\n",
        );
        sandbox.copy("Cargo.lock");
        sandbox.copy("src/bin/input");
        for (problem, cases) in SANDBOX_CASES {
            sandbox.copy(&format!("src/bin/{problem}.rs"));
            sandbox.copy(&format!("testcases/{problem}/limits.txt"));
            for case in cases {
                sandbox.copy_case(problem, case);
            }
        }
        sandbox
    }

    /// Copies a file or a folder of the real workspace.
    pub fn copy(&self, path: &str) {
        if root().join(path).is_dir() {
            for name in file_names(&root().join(path)) {
                self.copy(&format!("{path}/{name}"));
            }
        } else {
            self.write(path, fs::read(root().join(path)).unwrap());
        }
    }

    /// Copies a stored case's input and answer.
    pub fn copy_case(&self, problem: &str, case: &str) {
        self.copy(&format!("testcases/{problem}/{case}.in"));
        self.copy(&format!("testcases/{problem}/{case}.out"));
    }

    /// Puts one of `fixtures/solutions` in `src/bin`, and gives its name there.
    pub fn adopt<'a>(&self, name: &'a str) -> &'a str {
        self.write(
            &format!("src/bin/{name}.rs"),
            fs::read(fixture(&format!("solutions/{name}.rs"))).unwrap(),
        );
        name
    }

    pub fn has(&self, path: &str) -> bool {
        self.0.join(path).exists()
    }

    pub fn add(&self, arguments: &[&str], input: &str) -> Ran {
        run(&mut self.command(JUDGE, &[&["add"], arguments].concat()), input)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Writes a file that can be run.
    pub fn write_script(&self, path: &str, text: &str) {
        self.write(path, text);
        self.shell(&format!("chmod +x '{path}'"));
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.join(path)).unwrap()
    }

    pub fn case(&self, path: &str, input: impl AsRef<[u8]>, expected: impl AsRef<[u8]>) {
        self.write(&format!("{path}.in"), input);
        self.write(&format!("{path}.out"), expected);
    }

    pub fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = command_in(&self.0, program, arguments);
        command.env("CARGO_TARGET_DIR", &self.1);
        command
    }

    pub fn judge(&self, arguments: &[&str]) -> Ran {
        run(&mut self.command(JUDGE, arguments), "")
    }

    /// Runs the tool, with arguments that hold no space.
    pub fn call(&self, line: &str) -> Ran {
        self.judge(&line.split(' ').collect::<Vec<_>>())
    }

    pub fn call_with(&self, variable: &str, value: impl AsRef<OsStr>, line: &str) -> Ran {
        run(self.command(JUDGE, &line.split(' ').collect::<Vec<_>>()).env(variable, value), "")
    }

    /// Runs a shell command that must succeed.
    #[track_caller]
    pub fn shell(&self, command: &str) -> Ran {
        run(&mut self.command("sh", &["-c", command]), "").exits(0)
    }
}

/// Makes an empty folder with no workspace above it.
pub fn plain_folder() -> Sandbox {
    let name = format!("pushbox-{}-{}", test_name(), std::process::id());
    let sandbox = Sandbox::at(std::env::temp_dir().join(name));
    fs::create_dir(&sandbox.0).unwrap();
    sandbox
}

fn test_name() -> String {
    std::thread::current().name().unwrap().replace("::", "-")
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            let _ = fs::remove_dir_all(&self.0);
        }
    }
}

/// Waits for a condition. It fails after a minute, which is far longer than anything should take.
#[track_caller]
pub fn wait_until(is_done: impl Fn() -> bool) {
    for _ in 0..6_000 {
        std::thread::sleep(std::time::Duration::from_millis(10));
        if is_done() {
            return;
        }
    }
    panic!("it never happened");
}
