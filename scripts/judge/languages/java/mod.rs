//! Java, by `javac` and the `java` beside it.

use super::scan::{self, Syntax, Token, has, has_any};
use super::source::{Edit, Source};
use super::{Diagnosis, Dialect, Facts, Language, Plan, Recipe, Setting, in_out, words};
use crate::run::find_program;
use std::path::{Path, PathBuf};

const BUILD: &str = "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData -proc:none \
                     -encoding UTF-8 -cp {out} -d {out}";
/// A small young generation keeps garbage from counting as the program's memory.
const RUN: &str = "-XX:+UseSerialGC -XX:-UsePerfData -Xms16m -Xmn8m -Xss512m -Dfile.encoding=UTF-8 \
                   -DONLINE_JUDGE=true -cp {out}";
const IMPORTS: &str = "import java.io.*; import java.math.*; import java.util.*; \
                       import java.util.function.*; import java.util.stream.*; ";
const DRIVER: &str = "JudgeDriver";

pub struct Java;

const FACTS: Facts = Facts {
    name: "Java",
    extensions: &["java"],
    variable: "JAVAC",
    compilers: &["javac"],
    probe: &[], // It takes half as long as a build.
    dialects: &[Dialect { name: "", flags: "" }],
    syntax: Syntax {
        is_indented: false,
        nests_comments: false,
        has_directives: false,
        quotes: &["\"\"\"", "\"", "'"],
        special_length: |_| None,
    },
    class_words: &["class"],
    namespace_words: &[],
    input_words: &["in"],
    takes_any_bytes: false,
    exception: Some("Exception in thread"),
    driver_frames: &[
        "at JudgeDriver.",
        "at java.base/jdk.internal.reflect.",
        "at java.base/java.lang.reflect.",
    ],
    templates: &[
        ("leetcode_1263", include_str!("templates/leetcode_1263.java")),
        ("method", include_str!("templates/method.java")),
        ("program", include_str!("templates/program.java")),
    ],
};

impl Language for Java {
    fn facts(&self) -> &Facts {
        &FACTS
    }

    fn plan(&self, recipe: &Recipe, setting: &Setting) -> Plan {
        // Java ties a file's name to its public class, and its folder to its package.
        let (mut source, tokens) = (without_package(recipe.source), recipe.source.tokens());
        let is_public = |item: &&[Token]| has(source.head_and_body(item)[0], &["public"]);
        let public = source.items(&tokens).into_iter().find(is_public);
        let copy =
            format!("{}.java", public.and_then(|item| source.defined_type(item)).unwrap_or("Main"));
        let mut started = main_class(&source).unwrap_or("Main".into());
        let mut files = Vec::new();
        if let Some(entry) = recipe.entry {
            source = with_what_leetcode_supplies(&source);
            started = format!("{DRIVER} {}", entry.path.join("$"));
            files.push((format!("{DRIVER}.java"), include_str!("JudgeDriver.java").into()));
        }
        files.push((copy.clone(), source.bytes_to_compile()));

        let mut arguments = words(&format!("{BUILD} {}", setting.dialect.flags));
        arguments.extend(files.iter().map(|(name, _)| in_out(name).into()));
        let javac = setting.toolchain.compiler.canonicalize().ok();
        let java = javac
            .and_then(|javac| find_program(&javac.with_file_name("java")))
            .unwrap_or("java".into());
        Plan {
            files,
            build: setting.toolchain.command(arguments),
            run: [vec![java.into()], words(&format!("{RUN} {started}"))].concat(),
            alias: in_out(&copy),
            ..Plan::default()
        }
    }

    fn is_main(&self, item: &[Token]) -> bool {
        has(item, &["void", "main", "("])
    }

    fn method<'a>(&self, head: &[Token<'a>], _: bool) -> Option<(Token<'a>, bool)> {
        let is_name =
            |&at: &usize| head[at + 1].text == "(" && (at == 0 || head[at - 1].text != "@");
        let at = (0..head.len().saturating_sub(1)).find(is_name)?;
        let is_other = has_any(&head[at.saturating_sub(1)..at], &["record", "new"])
            || has(head, &["="]) && !has(head, &["@"]);
        (head[at].is_word() && !is_other).then_some((head[at], has(head, &["public"])))
    }

    fn inline(&self, source: &Source, _: &Path, _: &mut Vec<PathBuf>) -> Result<Source, String> {
        Ok(without_package(source))
    }

    fn diagnose(&self, words: &str) -> Diagnosis {
        let is_unknown =
            ["release version", "invalid flag: --release"].iter().any(|sign| words.contains(sign));
        if is_unknown { Diagnosis::UnknownDialect } else { Diagnosis::Plain }
    }

    /// A class that came out of an outer one may not keep a member's modifiers.
    fn trim_for_leetcode(&self, source: &Source) -> Vec<Edit> {
        let tokens = source.tokens();
        let classes =
            source.items(&tokens).into_iter().filter(|item| source.defined_type(item).is_some());
        let heads = classes.flat_map(|class| source.head_and_body(class)[0]);
        let modifiers = heads.filter(|token| ["static", "private"].contains(&token.text));
        modifiers.map(|word| (word.start..word.end() + 1, String::new())).collect()
    }

    fn caution(&self, source: &Source) -> Option<String> {
        let is_other = main_class(source).is_none_or(|name| name != "Main");
        is_other.then(|| "most judges start the class that is named Main".into())
    }
}

fn without_package(source: &Source) -> Source {
    let tokens = source.tokens();
    let packages = source.items(&tokens).into_iter().filter(|item| item[0].text == "package");
    source.edited(packages.map(|item| source.blank(item)).collect())
}

fn main_class(source: &Source) -> Option<String> {
    let tokens = source.tokens();
    let class = source.items(&tokens).into_iter().find(|item| Java.is_main(item))?;
    source.defined_type(class).map(Into::into)
}

/// The usual imports, and each class of `Supplied.java` that the file lacks.
fn with_what_leetcode_supplies(source: &Source) -> Source {
    let tokens = source.tokens();
    let supplied = source.with_text(include_str!("Supplied.java").into());
    let (supplied_tokens, end) = (supplied.tokens(), source.text.len());
    let mut edits = vec![(0..0, IMPORTS.to_string())];
    for class in supplied.items(&supplied_tokens) {
        let Some(name) = supplied.defined_type(class).filter(|name| source.lacks(name)) else {
            continue;
        };
        let imports = source
            .items(&tokens)
            .into_iter()
            .filter(|item| item[0].text == "import" && has(item, &[name, ";"]));
        edits.extend(imports.map(|item| source.blank(item)));
        edits.push((end..end, format!("\n{}", scan::one_line(class))));
    }
    source.edited(edits)
}
