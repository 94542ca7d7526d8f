//! How a source file in each language becomes a program.
//!
//! In commands, `{file}` is the text to compile, `{folder}` is where the user keeps it, `{out}`
//! holds the products, `{cache}` outlasts a build, and `{main}` is what an interpreter starts.

use crate::run::find_program;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Rust,
    C,
    Cpp,
    Python,
    Java,
}

pub struct Facts {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// Names the compiler, with flags if need be. Without it, the first of `compilers` serves.
    variable: &'static str,
    compilers: &'static [&'static str],
    pub compile: &'static str,
    /// The version of the language, where the judge has no rule of its own.
    pub dialect: &'static str,
    pub debug: &'static str,
    /// `{compiler}` and `{java}` stand for those programs.
    pub run: &'static str,
    /// What an uncaught exception prints, where its exit status is the 1 that a checker means as
    /// WA.
    pub exception: Option<&'static str>,
}

const C: Facts = Facts {
    name: "C",
    extensions: &["c"],
    variable: "CC",
    compilers: &["cc", "gcc", "clang"],
    compile: "-O2 -Wall -Wno-sign-compare -Wno-misleading-indentation -DONLINE_JUDGE \
              -iquote {folder} -MMD -MF {out}/solution.d {file} -o {out}/solution -lm -pthread",
    dialect: "-std=gnu17",
    debug: "-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS",
    run: "{out}/solution",
    exception: None,
};

impl Language {
    pub const ALL: [Self; 5] = [Self::Rust, Self::C, Self::Cpp, Self::Python, Self::Java];

    pub fn facts(self) -> Facts {
        match self {
            // Read from stdin in the user's folder, a changed text still finds its modules.
            Self::Rust => Facts {
                name: "Rust",
                extensions: &["rs"],
                variable: "RUSTC",
                compilers: &["rustc"],
                compile: "- --crate-name=solution -Copt-level=2 -Cincremental={cache} \
                          -Cstrip=debuginfo --emit=link,dep-info --out-dir={out}",
                dialect: "--edition=2024",
                debug: "-Cdebug-assertions -Coverflow-checks",
                ..C
            },
            Self::C => C,
            Self::Cpp => Facts {
                name: "C++",
                extensions: &["cpp", "cc", "cxx"],
                variable: "CXX",
                compilers: &["c++", "g++", "clang++"],
                dialect: "-std=gnu++2a",
                ..C
            },
            Self::Python => Facts {
                name: "Python",
                extensions: &["py"],
                variable: "PYTHON",
                compilers: &["python3", "python"],
                compile: "-m py_compile {file}",
                dialect: "",
                debug: "",
                run: "{compiler} -B -Xutf8 {out}/{main}",
                exception: Some("Traceback (most recent call last)"),
            },
            // A small young generation keeps garbage from counting as the program's memory.
            Self::Java => Facts {
                name: "Java",
                extensions: &["java"],
                variable: "JAVAC",
                compilers: &["javac"],
                compile: "-J-XX:TieredStopAtLevel=1 -encoding UTF-8 -cp {out} -d {out} {file}",
                dialect: "",
                debug: "",
                run: "{java} -XX:+UseSerialGC -XX:-UsePerfData -Xms16m -Xmn8m -Xss512m \
                      -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true -cp {out} {main}",
                exception: Some("Exception in thread"),
            },
        }
    }

    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        Self::ALL.into_iter().find(|language| language.facts().extensions.contains(&extension))
    }

    /// The compiler's file, and any flags that came with its name.
    pub fn compiler(self) -> Result<(PathBuf, Vec<String>), String> {
        let Facts { name, variable, compilers, .. } = self.facts();
        let setting = std::env::var(variable).unwrap_or_default();
        let is_one_path = Path::new(&setting).is_file();
        let mut words = setting.split(|c| c == ' ' && !is_one_path).filter(|word| !word.is_empty());
        let names = words.next().map_or(compilers.to_vec(), |named| vec![named]);
        let (found, wanted) = (names.iter().find_map(|name| find_program(name.as_ref())), names[0]);
        let missing =
            || format!("{name} needs {wanted}, which was not found ({variable} names another)");
        let path = found.and_then(|path| std::path::absolute(path).ok()).ok_or_else(missing)?;
        let path =
            if self == Self::Python { real_python(&path).ok_or_else(missing)? } else { path };
        Ok((path, words.map(Into::into).collect()))
    }

    /// Such as "rustc 1.88.0", as the compiler itself tells it.
    pub fn version(self) -> String {
        let ask = || {
            let (path, words) = self.compiler().ok()?;
            let output = Command::new(path).args(words).arg("--version").output().ok()?;
            let line = String::from_utf8_lossy(&output.stdout).lines().next()?.to_string();
            let outside_brackets: String = line.split(['(', ')']).step_by(2).collect();
            Some(outside_brackets.split_whitespace().collect::<Vec<_>>().join(" "))
        };
        ask().unwrap_or(self.facts().name.into())
    }
}

/// A version manager's `python3` is a script, whose own start would count in every run.
fn real_python(found: &Path) -> Option<PathBuf> {
    static REAL: OnceLock<Option<PathBuf>> = OnceLock::new();
    let ask = || {
        let script = "import sys; print(sys.executable)";
        let output = Command::new(found).args(["-Xutf8", "-c", script]).output().ok()?;
        Some(PathBuf::from(String::from_utf8(output.stdout).ok()?.trim())).filter(|p| p.is_file())
    };
    REAL.get_or_init(ask).clone()
}
