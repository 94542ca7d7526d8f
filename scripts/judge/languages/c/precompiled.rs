//! Decides whether a build may use a precompiled copy of the standard library, and plans that.

use super::flags;
use super::headers::{ALL_HEADERS, Directive, include_all_headers};
use crate::languages::build_plan::argv;
use crate::languages::source::Source;
use crate::languages::{BuildRequest, PrecompiledHeader, Toolchain};
use std::path::Path;

/// A pragma with one of these words means the same when it is given twice.
const REPEATABLE_PRAGMAS: [&str; 4] = ["optimize", "target", "comment", "warning"];

/// Plans the precompiled library for a build with `build_flags` of a source in `folder`. Returns
/// `None` if that might change the build's meaning.
pub fn plan(
    request: &BuildRequest,
    toolchain: &Toolchain,
    build_flags: &str,
    folder: &Path,
) -> Option<PrecompiledHeader> {
    let users_flags = toolchain.all_flags();
    // The source includes the header once more, which a user's own copy may not bear.
    let mut folders = flags::header_folders(&users_flags, true);
    folders.push(folder.into());
    let has_own_copy = folders.iter().any(|folder| folder.join(ALL_HEADERS).is_file());
    if request.is_alone || has_own_copy || flags::reads_a_header_first(&users_flags) {
        return None;
    }

    // A driver includes the library before the user's text.
    let pragmas = match request.entry {
        Some(_) => String::new(),
        None => pragmas_above_library(request.source)?,
    };
    let mut arguments = argv(build_flags);
    // Without `-c`, a user's flag for the linker would start that.
    arguments.extend(argv("-c -x c++-header {out}/all.h -o {out}/all.h.gch"));
    Some(PrecompiledHeader {
        name: "all.h",
        text: pragmas + &include_all_headers(),
        build: toolchain.command(arguments),
        flags: argv("-include {out}/all.h"),
    })
}

/// Returns the lines above the `#include` of the whole library, if they hold only pragmas and the
/// conditions around those. They bear on the library's code too, so it is precompiled below them.
fn pragmas_above_library(source: &Source) -> Option<String> {
    let mut lines = String::new();
    let mut open_conditions = 0;
    for token in source.tokens() {
        let directive = Directive::parse(&token)?;
        match directive.name {
            "include" if directive.header_name() == ALL_HEADERS && open_conditions == 0 => {
                return Some(lines);
            }
            "pragma" if REPEATABLE_PRAGMAS.iter().any(|it| directive.operand.contains(it)) => {}
            "if" | "ifdef" | "ifndef" => open_conditions += 1,
            "elif" | "else" => {}
            "endif" => open_conditions -= 1,
            _ => return None,
        }
        if directive.operand.contains("__has_include") {
            return None;
        }
        lines += &format!("{}\n", token.text.trim_end());
    }
    None
}

#[test]
fn only_pragmas_may_stand_above_the_library() {
    const OPTIMIZE: &str = "#pragma GCC optimize(\"O3\")\n";
    let conditional = format!("#ifndef LOCAL\n{OPTIMIZE}#endif\n");
    for (above, expected) in [
        ("// Mine.\n", Some("")),
        (OPTIMIZE, Some(OPTIMIZE)),
        (&conditional, Some(&conditional)),
        ("#define _GLIBCXX_DEBUG\n", None),
        ("#ifdef LOCAL\n#define _GLIBCXX_DEBUG\n#endif\n", None),
        ("#pragma pack(push, 1)\n", None),
        ("#ifdef LOCAL\n", None),
        ("#include \"mine.h\"\n", None),
        ("int y1;\n", None),
    ] {
        for include in ["#include <bits/stdc++.h>", "# include\"bits/stdc++.h\""] {
            let source = Source::unicode(format!("{above}{include}"), crate::languages::CPP);
            assert_eq!(pragmas_above_library(&source).as_deref(), expected, "{above}");
        }
    }
}
