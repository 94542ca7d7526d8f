//! Python. Its build only checks the syntax.

use super::scan::{self, Syntax, Token, find, has};
use super::source::Source;
use super::{Dialect, Facts, Language, Plan, Recipe, Setting, search_path, words};
use std::path::{Path, PathBuf};

pub struct Python;

const FACTS: Facts = Facts {
    name: "Python",
    extensions: &["py"],
    variable: "PYTHON",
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
    input_words: &["stdin", "input", "open", "fileinput"],
    takes_any_bytes: false,
    exception: Some("Traceback (most recent call last)"),
    driver_frames: &[],
    templates: &[
        ("leetcode_1263", include_str!("templates/leetcode_1263.py")),
        ("method", include_str!("templates/method.py")),
        ("program", include_str!("templates/program.py")),
    ],
};

impl Language for Python {
    fn facts(&self) -> &Facts {
        &FACTS
    }

    fn plan(&self, recipe: &Recipe, setting: &Setting) -> Plan {
        let original = setting.folder.join(recipe.path.file_name().unwrap_or_default());
        let command = |script: &str, role: &str| {
            let script = words(&format!("-B -Xutf8 {script}"));
            [setting.toolchain.words(), script, vec![original.clone().into(), role.into()]].concat()
        };
        // A run has a working folder of its own, so a relative folder would mean another.
        let module_folders = if recipe.is_alone { Vec::new() } else { search_path("PYTHONPATH") };
        Plan {
            files: vec![
                ("copy.txt".into(), recipe.source.bytes_to_compile()),
                ("start.py".into(), include_str!("start.py").into()),
                ("driver.py".into(), include_str!("driver.py").into()),
            ],
            build: command("-I -S {out}/start.py", "check"),
            run: match recipe.entry {
                Some(entry) => command("{out}/driver.py", &entry.path.join(".")),
                None => command("{out}/start.py", "once"),
            },
            run_many: if cfg!(unix) { command("{out}/start.py", "many") } else { Vec::new() },
            environment: vec![(
                "PYTHONPATH",
                std::env::join_paths(module_folders).unwrap_or_default(),
            )],
            alias: original.display().to_string(),
            ..Plan::default()
        }
    }

    fn is_main(&self, item: &[Token]) -> bool {
        has(scan::head_and_body(item, &FACTS.syntax)[0], &["if", "__name__"])
    }

    fn method<'a>(&self, head: &[Token<'a>], _: bool) -> Option<(Token<'a>, bool)> {
        let name = *head.get(find(head, &["def"])? + 1)?;
        Some((name, !name.text.starts_with('_')))
    }

    /// Modules cannot be put in one text, so a bundle that imports one fails its check.
    fn inline(
        &self,
        source: &Source,
        path: &Path,
        files: &mut Vec<PathBuf>,
    ) -> Result<Source, String> {
        let folders = [vec![path.with_file_name("")], search_path("PYTHONPATH")].concat();
        for pair in
            source.tokens().windows(2).filter(|pair| ["import", "from"].contains(&pair[0].text))
        {
            let mut modules =
                folders.iter().map(|folder| folder.join(pair[1].text).with_extension("py"));
            if let Some(module) = modules.find(|module| module.is_file() && !files.contains(module))
            {
                files.push(module.clone());
                self.inline(&Source::read(&module, source.language)?, &module, files)?;
            }
        }
        Ok(source.clone())
    }

    fn is_program(&self, source: &Source) -> bool {
        scan::has_any(&source.tokens(), FACTS.input_words)
    }
}
