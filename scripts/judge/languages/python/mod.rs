//! Python is run by the interpreter, through `start.py` or `driver.py`. Its build only checks the
//! syntax.

mod modules;
mod reads_input;

use super::build_plan::{BuildFile, argv};
use super::scan::{self, Syntax, Token, find, has};
use super::source::Source;
use super::toolchain::search_path;
use super::{
    BuildEnv, BuildPlan, BuildRequest, Dialect, Inlining, ItemKind, Language, LanguageSpec,
    LeetCodeLibrary,
};
use crate::support::escape;
use std::ffi::OsString;
use std::path::Path;

pub struct Python;

const SPEC: LanguageSpec = LanguageSpec {
    name: "Python",
    extensions: &["py"],
    compiler_variable: "PYTHON",
    flags_variable: None,
    compilers: &["python3", "python", "py"],
    probe: &[
        "-I",
        "-S",
        "-Xutf8",
        "-c",
        "import sys; print('Python', sys.version.split()[0]); print(sys.executable)",
    ],
    dialects: &[Dialect { name: "", flags: "" }],
    syntax: Syntax {
        is_indented: true,
        nests_comments: false,
        has_directives: false,
        quotes: &["\"\"\"", "'''", "\"", "'"],
        special_length: |_| None,
    },
    class_words: &["class"],
    namespace_words: &[],
    takes_any_bytes: false,
    exception: Some("Traceback (most recent call last)"),
    runtime_mebibytes: 16.0,
    out_of_memory: None,
    assertion_flag: None,
    driver_frames: &[],
    always_gets_nodes: false,
    undefined_name_signs: &["NameError:", "ModuleNotFoundError:"],
    libraries: &[LeetCodeLibrary {
        names: &["sortedcontainers", "SortedDict", "SortedKeyList", "SortedList", "SortedSet"],
        remedy: "run `python3 -m pip install sortedcontainers`",
    }],
    templates: &[
        ("leetcode_1263", include_str!("templates/leetcode_1263.py")),
        ("method", include_str!("templates/method.py")),
        ("program", include_str!("templates/program.py")),
    ],
    helper_templates: &[
        ("gen", include_str!("templates/gen.py")),
        ("checker", include_str!("templates/checker.py")),
        ("interactor", include_str!("templates/interactor.py")),
    ],
};

/// Lets each import outside the marks of an editor plug-in fail, since LeetCode never sees it. Such
/// a file often imports the plug-in's own library, for a `main` that the driver does not run.
fn with_optional_imports(source: &Source) -> Source {
    let Ok(Some(marked)) = source.marked_part() else { return source.clone() };
    let tokens = source.tokens();
    let mut edits = Vec::new();
    for item in source.items(&tokens) {
        let is_import = ["import", "from"].contains(&item[0].text) && !has(item, &["__future__"]);
        if !is_import || marked.contains(&item[0].start) {
            continue;
        }
        let range = scan::span(item);
        let statement = &source.text[range.clone()];
        let line_ends = "\n".repeat(statement.matches('\n').count());
        edits.push((range, format!("judge_try_import({}{line_ends})", escape::json(statement))));
    }
    source.edited(edits)
}

impl Language for Python {
    fn spec(&self) -> &LanguageSpec {
        &SPEC
    }

    fn plan(&self, request: &BuildRequest, env: &BuildEnv) -> BuildPlan {
        let original = env.source_path(request);
        let build = script_argv(env, "-I -S {out}/start.py", &original, "check");
        let run = match request.entry {
            Some(entry) => script_argv(env, "{out}/driver.py", &original, &entry.path.join(".")),
            None => script_argv(env, "{out}/start.py", &original, "once"),
        };
        // A driver takes many cases in one process anyway.
        let mut fork_server = Vec::new();
        if cfg!(unix) && request.entry.is_none() {
            fork_server = script_argv(env, "{out}/start.py", &original, "serve");
        }

        // A run has a working folder of its own, so the folders of modules must be absolute.
        let module_folders = if request.is_alone { Vec::new() } else { search_path("PYTHONPATH") };
        let python_path = std::env::join_paths(module_folders).unwrap_or_default();
        // The order of a set of strings depends on this seed. It is fixed so that a generator
        // repeats its inputs. Solutions get it too, so that a saved failure fails again.
        let hash_seed = std::env::var_os("PYTHONHASHSEED").unwrap_or("0".into());
        let source = match request.entry {
            Some(_) => with_optional_imports(request.source),
            None => request.source.clone(),
        };
        BuildPlan {
            files: vec![
                BuildFile::new("copy.txt", source.bytes_to_compile()),
                BuildFile::new("start.py", include_str!("start.py")),
                BuildFile::new("driver.py", include_str!("driver.py")),
            ],
            build,
            run,
            fork_server,
            environment: vec![("PYTHONPATH", python_path), ("PYTHONHASHSEED", hash_seed)],
            alias: original.display().to_string(),
            ..BuildPlan::default()
        }
    }

    fn is_main(&self, item: &[Token]) -> bool {
        has(scan::head(item, &SPEC.syntax), &["if", "__name__"])
    }

    fn reads_input(&self, source: &Source) -> bool {
        reads_input::is_read(source)
    }

    fn method_name<'a>(&self, head: &[Token<'a>]) -> Option<&'a str> {
        let keyword = find(head, &["def"])?;
        Some(head.get(keyword + 1)?.text)
    }

    fn is_public(&self, head: &[Token]) -> Option<bool> {
        Some(!self.method_name(head)?.starts_with('_'))
    }

    fn item_kind(&self, item: &[Token], _name: &str) -> ItemKind {
        match item[0].text {
            "import" | "from" => ItemKind::Import,
            "type" if has(item, &["="]) => ItemKind::Alias,
            _ => ItemKind::Other,
        }
    }

    fn inline(
        &self,
        source: &Source,
        path: &Path,
        inlining: &mut Inlining,
    ) -> Result<Source, String> {
        modules::inline(source, path, inlining)
    }

    /// A script needs no `main`, so it is a program if it has top-level code and reads input.
    fn is_program(&self, source: &Source) -> bool {
        reads_input::has_top_level_code(source) && self.reads_input(source)
    }
}

/// Returns the argv that runs one of the tool's scripts. `script` may start with options for the
/// interpreter. The script gets the path of the user's file, and then `task`, which is a mode for
/// `start.py` and the class to call for `driver.py`.
fn script_argv(env: &BuildEnv, script: &str, original: &Path, task: &str) -> Vec<OsString> {
    let mut command = env.toolchain.argv();
    command.extend(argv(&format!("-B -Xutf8 {script}")));
    command.push(original.into());
    command.push(task.into());
    command
}
