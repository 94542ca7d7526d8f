//! Runs programs, and makes throw-away workspaces.

use crate::puzzle::{board::Board, format::Format};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");
pub const LEETCODE: &str = env!("CARGO_BIN_EXE_leetcode_1263");
pub const HDU: &str = env!("CARGO_BIN_EXE_hdu_1254");
pub const AIZU: &str = env!("CARGO_BIN_EXE_aizu_1218");

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The sorted names of a folder's files with an extension.
pub fn stems(folder: &Path, extension: &str) -> Vec<String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.filter(|path| path.extension().is_some_and(|found| found == extension));
    let mut stems: Vec<_> =
        files.map(|path| path.file_stem().unwrap().to_str().unwrap().to_string()).collect();
    stems.sort();
    stems
}

/// Every binary of the box puzzles, with its format.
pub fn binaries() -> Vec<(String, Format)> {
    let with_format = |name: String| {
        Some((name.clone(), Format::ALL.into_iter().find(|f| name.starts_with(f.problem()))?))
    };
    stems(&root().join("src/bin"), "rs").into_iter().filter_map(with_format).collect()
}

pub fn source(file: &str) -> String {
    fs::read_to_string(root().join("src/bin").join(file)).unwrap()
}

/// Rows parted by `/`.
pub fn board(rows: &str) -> Board {
    Board::from_letters(&rows.split('/').map(|row| row.chars().collect()).collect::<Vec<_>>())
}

/// `text` with its one `old` replaced.
#[track_caller]
pub fn patched(text: &str, old: &str, new: &str) -> String {
    assert_eq!(text.matches(old).count(), 1, "{old:?} must stand exactly once");
    text.replace(old, new)
}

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
    pub fn notes(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn says_only(self, text: &str) -> Self {
        assert_eq!(self.stdout, text, "{}", self.stderr);
        self
    }

    /// The values of every JSON field of that name, if they hold no comma.
    pub fn fields(&self, name: &str) -> Vec<&str> {
        let key = format!("\"{name}\":");
        let values = self.stdout.split(&key).skip(1).flat_map(|rest| rest.split([',', '}']).next());
        values.map(|value| value.trim_matches('"')).collect()
    }
}

pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input)); // A program may refuse it half-way.
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub fn solve(program: impl AsRef<Path>, input: impl AsRef<[u8]>) -> Ran {
    run(&mut Command::new(program.as_ref()), input)
}

/// The tool, in the real workspace.
pub fn judge(arguments: &[&str]) -> Ran {
    run(Command::new(JUDGE).args(arguments).current_dir(root()).env_remove("PUSHBOX_WORKSPACE"), "")
}

pub fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

/// A workspace with the three main solvers and their cases. It is kept if its test fails.
pub struct Sandbox(pub PathBuf);

impl Sandbox {
    pub fn new() -> Self {
        let test = std::thread::current().name().unwrap().replace("::", "-");
        let sandbox = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join(test));
        let _ = fs::remove_dir_all(&sandbox.0);
        sandbox.write(
            "Cargo.toml",
            "package = { name = 'pushbox', version = '0.1.0', edition = '2024' }\n\
             dependencies.proconio = '0.6'\nfeatures.terminal-hint = []\nprofile.release.opt-level = 1\n",
        );
        let copy = |path: &str| sandbox.write(path, fs::read(root().join(path)).unwrap());
        copy("Cargo.lock");
        copy("src/bin/hdu_1254.c");
        for problem in Format::ALL.map(Format::problem) {
            copy(&format!("src/bin/{problem}.rs"));
            for entry in fs::read_dir(root().join("testcases").join(problem)).unwrap() {
                copy(&format!("testcases/{problem}/{}", entry.unwrap().file_name().display()));
            }
        }
        sandbox
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.join(path)).unwrap()
    }

    pub fn case(&self, path: &str, input: impl AsRef<[u8]>, expected: impl AsRef<[u8]>) {
        self.write(&format!("{path}.in"), input);
        self.write(&format!("{path}.out"), expected);
    }

    pub fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(&self.0).env("CARGO_TARGET_DIR", self.0.join("target"));
        command.env_remove("PUSHBOX_WORKSPACE");
        command
    }

    pub fn judge(&self, arguments: &[&str]) -> Ran {
        run(&mut self.command(JUDGE, arguments), "")
    }

    /// Runs a shell command that must succeed.
    #[track_caller]
    pub fn shell(&self, command: &str) -> Ran {
        run(&mut self.command("sh", &["-c", command]), "").exits(0)
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            let _ = fs::remove_dir_all(&self.0);
        }
    }
}
