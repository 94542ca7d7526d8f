//! Java is built by `javac`, and run by the `java` beside it.

use super::build_plan::{BuildFile, argv, in_out};
use super::scan::{self, Syntax, Token, has};
use super::source::{Edit, Source};
use super::{
    BuildEnv, BuildPlan, BuildRequest, Dialect, Inlining, ItemKind, Language, LanguageSpec,
    Rejection, Toolchain,
};
use crate::process::find_program;
use crate::process::launcher::{HEAP_LIMIT, STACK_LIMIT};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The `-J` flags make the compiler's own virtual machine start sooner, and keep its messages in
/// the language in which the tool reads them.
const BUILD_FLAGS: &str = "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData \
                           -J-Duser.language=en -proc:none -encoding UTF-8 -cp {out} -d {out}";
/// `NewRatio` leaves seven eighths of the heap to data that lasts, such as one large array. A full
/// heap ends the program from any thread, and says so on stderr.
const RUN_FLAGS: &str = "-XX:+UseSerialGC -XX:-UsePerfData -XX:NewRatio=7 \
                         -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr \
                         -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true -cp {out}";
/// A site formats numbers in the American way, whatever the user's locale.
const LOCALE_FLAGS: &str = "-Duser.language=en -Duser.country=US \
                            -Duser.language.format=en -Duser.country.format=US";
/// LeetCode imports these for a solution. They have no line end, so no line changes its number.
const LEETCODE_IMPORTS: &str = "import java.io.*; import java.math.*; import java.util.*; \
                                import java.util.function.*; import java.util.stream.*; ";
const DRIVER_CLASS: &str = "JudgeDriver";

/// Each of these runs of tokens is a way to reach standard input.
const STANDARD_INPUT: [&[&str]; 4] = [
    &["System", ".", "in"],
    &["System", ".", "console", "("],
    &["FileDescriptor", ".", "in"],
    &["\"/dev/stdin\""],
];
/// After `import static java.lang.System.*`, each of these passes or reads the stream `in`.
const BARE_STANDARD_INPUT: [&[&str]; 3] =
    [&["(", "in", ")"], &["(", "in", ","], &["in", ".", "read"]];

pub struct Java;

const SPEC: LanguageSpec = LanguageSpec {
    name: "Java",
    extensions: &["java"],
    compiler_variable: "JAVAC",
    flags_variable: None,
    compilers: &["javac"],
    probe: &[], // Asking `javac` for its version takes half as long as a build.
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
    takes_any_bytes: false,
    exception: Some("Exception in thread"),
    runtime_mebibytes: 64.0,
    out_of_memory: Some("Terminating due to java.lang.OutOfMemoryError"),
    assertion_flag: Some("-ea"),
    driver_frames: &[
        "at JudgeDriver.",
        "at java.base/jdk.internal.reflect.",
        "at java.base/java.lang.reflect.",
    ],
    always_gets_nodes: false,
    undefined_name_signs: &["  symbol:"],
    libraries: &[],
    templates: &[
        ("leetcode_1263", include_str!("templates/leetcode_1263.java")),
        ("method", include_str!("templates/method.java")),
        ("program", include_str!("templates/program.java")),
    ],
    helper_templates: &[],
};

impl Language for Java {
    fn spec(&self) -> &LanguageSpec {
        &SPEC
    }

    fn plan(&self, request: &BuildRequest, env: &BuildEnv) -> BuildPlan {
        // Java ties a file's folder to its package, and its name to its public class.
        let mut source = without_package(request.source);
        let copy = format!("{}.java", public_class(request.source).unwrap_or("Main".into()));

        let mut files = Vec::new();
        let class_and_arguments = match request.entry {
            Some(entry) => {
                source = with_what_leetcode_supplies(&source, env.folder);
                let driver = include_str!("JudgeDriver.java");
                files.push(BuildFile::new(format!("{DRIVER_CLASS}.java"), driver));
                format!("{DRIVER_CLASS} {}", entry.path.join("$"))
            }
            None => main_class(&source).unwrap_or("Main".into()),
        };
        files.push(BuildFile::new(&copy, source.bytes_to_compile()));

        let mut arguments = argv(&format!("{BUILD_FLAGS} {}", env.dialect.flags));
        arguments.extend(files.iter().map(|file| OsString::from(in_out(&file.name))));
        let mut run = vec![OsString::from(java_beside(env.toolchain).unwrap_or("java".into()))];
        // Only a bound on the heap makes Java collect its garbage before that fills the memory.
        run.push(format!("-Xmx{HEAP_LIMIT}").into());
        run.push(format!("-Xss{STACK_LIMIT}").into());
        run.extend(argv(&format!("{LOCALE_FLAGS} {RUN_FLAGS} {class_and_arguments}")));
        BuildPlan {
            files,
            build: env.toolchain.command(arguments),
            run,
            alias: in_out(&copy),
            ..BuildPlan::default()
        }
    }

    fn is_main(&self, item: &[Token]) -> bool {
        has(item, &["void", "main", "("])
    }

    fn reads_input(&self, source: &Source) -> bool {
        let tokens = source.tokens();
        if STANDARD_INPUT.iter().any(|texts| has(&tokens, texts)) {
            return true;
        }
        has(&tokens, &["System", ".", "*"])
            && BARE_STANDARD_INPUT.iter().any(|texts| has(&tokens, texts))
    }

    fn method_name<'a>(&self, head: &[Token<'a>]) -> Option<&'a str> {
        // An annotation's arguments may have a `=` too.
        let is_initialized_field = has(head, &["="]) && !has(head, &["@"]);
        if is_initialized_field {
            return None;
        }

        // The name stands before the first parenthesis that is not an annotation's.
        for (at, pair) in head.windows(2).enumerate() {
            let previous = if at == 0 { "" } else { head[at - 1].text };
            if pair[1].text != "(" || previous == "@" {
                continue;
            }
            let is_method = pair[0].is_word() && !["record", "new"].contains(&previous);
            return if is_method { Some(pair[0].text) } else { None };
        }
        None
    }

    fn is_public(&self, head: &[Token]) -> Option<bool> {
        Some(has(head, &["public"]))
    }

    fn item_kind(&self, item: &[Token], _name: &str) -> ItemKind {
        if item[0].text == "import" { ItemKind::Import } else { ItemKind::Other }
    }

    fn inline(&self, source: &Source, _: &Path, _: &mut Inlining) -> Result<Source, String> {
        Ok(without_package(source))
    }

    fn diagnose(&self, diagnostics: &str) -> Rejection {
        if diagnostics.contains("release version")
            || diagnostics.contains("invalid flag: --release")
        {
            Rejection::UnknownDialect
        } else {
            Rejection::SourceError
        }
    }

    /// Removes `static` and `private` from each outermost class. A class that was moved out of an
    /// outer one may have them, and they are not allowed at top level.
    fn trim_for_leetcode(&self, source: &Source) -> Vec<Edit> {
        let tokens = source.tokens();
        let mut edits = Vec::new();
        for item in source.items(&tokens) {
            if source.defined_type(item).is_none() {
                continue;
            }
            for token in source.head(item) {
                if ["static", "private"].contains(&token.text) {
                    // The space after the modifier goes with it.
                    edits.push((token.start..token.end() + 1, String::new()));
                }
            }
        }
        edits
    }

    fn caution(&self, source: &Source) -> Option<String> {
        if main_class(source).as_deref() == Some("Main") {
            return None;
        }
        Some("most judges start the class that is named Main".into())
    }
}

/// Finds the `java` that belongs to the toolchain's `javac`, and so can run what that builds.
fn java_beside(toolchain: &Toolchain) -> Option<PathBuf> {
    let javac = toolchain.compiler.canonicalize().ok()?;
    find_program(&javac.with_file_name("java"))
}

fn without_package(source: &Source) -> Source {
    let tokens = source.tokens();
    let packages = source.items(&tokens).into_iter().filter(|item| item[0].text == "package");
    source.edited(packages.map(|item| source.blank(item)).collect())
}

/// Returns the name of the outermost class that is public.
fn public_class(source: &Source) -> Option<String> {
    let tokens = source.tokens();
    let class = source.items(&tokens).into_iter().find(|it| has(source.head(it), &["public"]))?;
    source.defined_type(class).map(String::from)
}

/// Returns the name of the outermost class that holds a `main`.
fn main_class(source: &Source) -> Option<String> {
    let tokens = source.tokens();
    let class = source.items(&tokens).into_iter().find(|item| Java.is_main(item))?;
    source.defined_type(class).map(String::from)
}

/// Adds LeetCode's imports, and each class of `Supplied.java` that the source uses but does not
/// define. An import of such a class is removed, since its package is not there.
fn with_what_leetcode_supplies(source: &Source, folder: &Path) -> Source {
    let tokens = source.tokens();
    let supplied = source.with_text(include_str!("Supplied.java").into());
    let supplied_tokens = supplied.tokens();
    let end = source.text.len();

    let mut edits = vec![(0..0, LEETCODE_IMPORTS.to_string())];
    for class in supplied.items(&supplied_tokens) {
        let Some(name) = supplied.defined_type(class) else {
            continue;
        };
        if !source.lacks(name) {
            continue;
        }

        for item in source.items(&tokens) {
            if item[0].text == "import" && has(item, &[name, ";"]) {
                edits.push(source.blank(item));
            }
        }
        match users_own_class(source, name, folder) {
            Some(own) => edits.push((end..end, format!("\n{own}"))),
            None => edits.push((end..end, format!("\n{}", scan::one_line(class)))),
        }
    }
    source.edited(edits)
}

/// Returns the class `name` from its own file in `folder`, if the source uses a static member of
/// it, as a `main` does to build a tree. LeetCode's class has none, and otherwise serves as well.
fn users_own_class(source: &Source, name: &str, folder: &Path) -> Option<String> {
    if !has(&source.tokens(), &[name, "."]) {
        return None;
    }
    let file = Source::read(&folder.join(name).with_extension("java"), source.language).ok()?;
    let tokens = file.tokens();
    let class = file.items(&tokens).into_iter().find(|it| file.defined_type(it) == Some(name))?;
    // A file has only one public class.
    Some(scan::one_line(class).trim_start_matches("public ").into())
}

#[test]
fn only_system_in_reads() {
    use crate::languages::{JAVA, source::assert_only_programs_read};

    let programs = [
        "class Main { static void main(String[] a) { new Scanner(System.in); } }",
        "class Fast { InputStream in = System.in; } class Main { void main() { new Fast(); } }",
        "import static java.lang.System.*; class Main { void main() { new Scanner(in); } }",
    ];
    let others = [
        "class Solution { int f() { return System.in.read(); } }",
        "class Main { static void main(String[] a) { int[] in = {1}; f(in); graph.in(2); } }",
    ];
    assert_only_programs_read(JAVA, &programs, &others);
}
