//! Replaces each `mod name;` with a block that holds the module's file.
//!
//! It finds that file by the compiler's rules:
//!
//! | Declaration | File | The folder of its own modules |
//! |---|---|---|
//! | `mod a;` | `a.rs` or `a/mod.rs`, in the folder of its parent's modules | `a/` |
//! | `#[path = "x/y.rs"] mod a;` | `x/y.rs`, from the folder of the declaring file | `x/` |
//! | `mod a { … }` | None | `a/` |
//! | `#[path = "z"] mod a { … }` | None | `z/` |
//!
//! Inside a `mod a { … }`, both kinds of path start from the folder of the modules of `a`.

use crate::languages::RUST;
use crate::languages::scan::{Token, find, has};
use crate::languages::source::Source;
use crate::support::text::line_number;
use std::path::{Path, PathBuf};

/// Files that are nested deeper than this are taken to declare each other in a cycle.
const MAX_DEPTH: usize = 16;

/// Returns the text of a crate's root with its modules in place, and adds their paths to `files`.
/// The modules are not indented, since that would change strings that span lines.
pub fn with_modules(
    root: &Source,
    path: &Path,
    files: &mut Vec<PathBuf>,
) -> Result<Source, String> {
    let file = ModuleFile::beside_its_modules(path.to_path_buf());
    Ok(Source::unicode(inline(root, &file, 0, files)?, RUST))
}

/// Returns the text of one file, with the `;` of each `mod name;` replaced by a block. The block
/// holds the module's file, which is inlined in the same way. `depth` counts the files that enclose
/// this one.
fn inline(
    source: &Source,
    file: &ModuleFile,
    depth: usize,
    files: &mut Vec<PathBuf>,
) -> Result<String, String> {
    if depth > MAX_DEPTH {
        return Err(format!("{} is a module of itself", file.path.display()));
    }
    // The files may be in different encodings, so each is brought to UTF-8.
    let source = Source::unicode(String::from_utf8_lossy(&source.bytes_to_compile()), RUST);
    let tokens = source.tokens();

    let mut open_blocks: Vec<Block> = Vec::new();
    let mut edits = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if let Some(cause) = why_not_inlinable(&tokens[at..]) {
            files.extend(included_file(&tokens[at..], &file.path));
            return Err(error_at(token, &source, file, &cause));
        }

        let Some(declaration) = Declaration::ending(&tokens[..=at]) else {
            if token.text == "{" {
                open_blocks.push(Block::Other);
            } else if token.text == "}" {
                open_blocks.pop();
            }
            continue;
        };
        if declaration.has_conditional_path() {
            let cause = "`cfg_attr` hides which file is meant: use a plain #[path]";
            return Err(error_at(token, &source, file, cause));
        }

        let location = declaration.location(file, &open_blocks);
        if token.text == "{" {
            open_blocks.push(Block::Module { folder: location.into_path() });
            continue;
        }

        let name = declaration.name;
        if let Some(module) = location.find_file() {
            files.push(module.path.clone());
            let text = inline(&Source::read(&module.path, RUST)?, &module, depth + 1, files)?;
            edits.push((token.range(), format!(" {{\n{}\n}} /* mod {name} */", text.trim_end())));
        } else if !declaration.is_conditional() {
            return Err(error_at(token, &source, file, &format!("no file for `mod {name};`")));
        }
    }
    Ok(source.edited(edits).text)
}

/// The crate's root or the file of a `mod name;`.
struct ModuleFile {
    path: PathBuf,
    /// The files of the modules that it declares are in this folder.
    module_folder: PathBuf,
}

impl ModuleFile {
    /// Describes a file whose modules are in its own folder: a root, or one that a `#[path]` names.
    fn beside_its_modules(path: PathBuf) -> Self {
        Self { module_folder: path.with_file_name(""), path }
    }
}

/// What a `{` has opened.
enum Block {
    /// A `mod name { … }`, whose own modules are in `folder`.
    Module {
        folder: PathBuf,
    },
    Other,
}

/// A `mod name;`, or the start of a `mod name { … }`.
struct Declaration<'a> {
    name: &'a str,
    /// Its tokens from the first attribute on.
    head: &'a [Token<'a>],
}

impl<'a> Declaration<'a> {
    /// Returns the declaration whose `;` or `{` is the last of `tokens`, if there is one.
    fn ending(tokens: &'a [Token<'a>]) -> Option<Self> {
        let [.., keyword, name, last] = tokens else {
            return None;
        };
        if keyword.text != "mod" || ![";", "{"].contains(&last.text) {
            return None;
        }

        // Its attributes start where the item before it ends, or where the enclosing block opens.
        let before_last = &tokens[..tokens.len() - 1];
        let head = before_last.rsplit(|token| [";", "{", "}"].contains(&token.text)).next()?;
        Some(Self { name: name.text, head })
    }

    /// Tells whether it has a `#[cfg(…)]`. Its file may then be missing, and it is left as it is.
    /// If the site does need the module, the bundle fails its check.
    fn is_conditional(&self) -> bool {
        has(self.head, &["[", "cfg", "("])
    }

    fn has_conditional_path(&self) -> bool {
        has(self.head, &["cfg_attr"]) && has(self.head, &["path", "="])
    }

    /// Returns the value of its `#[path = "…"]`, if it has one.
    fn path_attribute(&self) -> Option<String> {
        let bracket = find(self.head, &["[", "path", "="])?;
        let literal = self.head.get(bracket + 3)?;
        Some(literal.quoted_text().unwrap_or_default().replace(r"\\", r"\"))
    }

    /// Works out where the module is, given that it is declared in `file` inside `open_blocks`.
    fn location(&self, file: &ModuleFile, open_blocks: &[Block]) -> Location {
        let enclosing_folder = open_blocks.iter().rev().find_map(|block| match block {
            Block::Module { folder } => Some(folder.clone()),
            Block::Other => None,
        });
        if let Some(path) = self.path_attribute() {
            let start = enclosing_folder.unwrap_or(file.path.with_file_name(""));
            return Location::ByAttribute(start.join(path));
        }
        let start = enclosing_folder.unwrap_or(file.module_folder.clone());
        Location::ByName(start.join(self.name))
    }
}

/// The path that a declaration leads to.
enum Location {
    /// A `#[path]` gives it. It is the file of a `mod name;`, or the folder of a `mod name { … }`.
    ByAttribute(PathBuf),
    /// It is the folder that is named after the module.
    ByName(PathBuf),
}

impl Location {
    fn into_path(self) -> PathBuf {
        match self {
            Self::ByAttribute(path) | Self::ByName(path) => path,
        }
    }

    /// Finds the file of a `mod name;`. Returns `None` if it does not exist.
    fn find_file(self) -> Option<ModuleFile> {
        match self {
            Self::ByAttribute(path) if path.is_file() => Some(ModuleFile::beside_its_modules(path)),
            Self::ByAttribute(_) => None,
            Self::ByName(folder) => {
                let candidates = [folder.with_extension("rs"), folder.join("mod.rs")];
                let path = candidates.into_iter().find(|path| path.is_file())?;
                Some(ModuleFile { path, module_folder: folder })
            }
        }
    }
}

/// If the code that starts with these tokens cannot go into a bundle, returns the reason and what
/// to write instead.
fn why_not_inlinable(tokens: &[Token]) -> Option<String> {
    if let [name, bang, bracket, ..] = tokens
        && ["include", "include_str", "include_bytes"].contains(&name.text)
        && bang.text == "!"
        && ["(", "[", "{"].contains(&bracket.text)
    {
        return Some(format!(
            "`{}!` reads a file that the judge will not have: paste its text here, or make it a \
             module with `#[path = \"FILE\"] mod NAME;`",
            name.text
        ));
    }
    None
}

/// Returns the file that is read, if `tokens` start as `include!("name")` does. The source depends
/// on that file, even though it cannot be bundled.
fn included_file(tokens: &[Token], includer: &Path) -> Option<PathBuf> {
    let name = tokens.get(3)?.quoted_text()?;
    Some(includer.with_file_name("").join(name))
}

fn error_at(token: &Token, source: &Source, file: &ModuleFile, cause: &str) -> String {
    let line = line_number(&source.text, token.start);
    format!("{}, line {line}: {cause}", file.path.display())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Inlines a root that has no file beside it.
    fn inlined(text: &str) -> Result<String, String> {
        let root = Source::unicode(text, RUST);
        Ok(with_modules(&root, Path::new("nowhere/main.rs"), &mut Vec::new())?.text)
    }

    #[test]
    fn what_the_site_will_not_have_is_refused_with_a_remedy() {
        for (code, cause) in [
            (r#"include!("seven.txt")"#, "line 2: `include!` reads a file"),
            (r#"include_str!("/seven.txt")"#, "line 2: `include_str!` reads a file"),
            (r#"include_bytes!["seven.txt"]"#, "line 2: `include_bytes!` reads a file"),
            (r#"include!{"seven.txt"}"#, "line 2: `include!` reads a file"),
            (r#"include!["seven.txt"]"#, "line 2: `include!` reads a file"),
        ] {
            let error = inlined(&format!("fn main() {{\n{code}\n}}")).unwrap_err();
            assert!(error.contains(cause) && error.contains("#[path = "), "{error}");
        }
    }

    #[test]
    fn only_a_conditional_module_may_lack_its_file() {
        let conditional = "#[cfg(test)] mod absent;";
        assert_eq!(inlined(conditional).unwrap(), conditional);

        let error = inlined("#[cfg(test)] fn helper() {}\nmod absent;").unwrap_err();
        assert!(error.ends_with("main.rs, line 2: no file for `mod absent;`"), "{error}");

        let error = inlined("mod cfg;").unwrap_err();
        assert!(error.ends_with("no file for `mod cfg;`"), "{error}");
    }

    #[test]
    fn a_conditional_path_is_refused() {
        let error = inlined(r#"#[cfg_attr(unix, path = "a.rs")] mod system;"#).unwrap_err();
        assert!(error.contains("`cfg_attr` hides which file is meant"), "{error}");
    }
}
