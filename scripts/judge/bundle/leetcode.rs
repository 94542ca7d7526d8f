//! LeetCode takes the `Solution` and what it calls, and supplies the rest of the program.

use crate::build::languages::Language::*;
use crate::build::scan::{Token, find, has, head_and_body, items, tokens_and_comments};
use crate::build::source::Source;
use crate::build::wrap::{borrows_solution, class_name, is_main};

/// What stands between the editor plug-ins' marks, or the whole file if it has none, less its own
/// `main`, tests and `struct Solution`.
pub fn submission(file: &Source) -> Result<Source, String> {
    let marked =
        file.marked_part()?.map_or(file.clone(), |part| file.with_text(file.text[part].into()));
    let program = without(&marked, |item, _| is_supplied(item, &marked));
    let mut needed = without(&program, |item, all| {
        let name = find(item, &["mod"]).and_then(|at| item.get(at + 1));
        let is_unused = name.is_some_and(|name| !has(all, &[name.text, ":", ":"]));
        file.language == Rust && is_unused && item[item.len() - 1].text == ";"
    });
    // LeetCode puts code above a submission, where a module's own comments may not stand.
    let (_, comments) = tokens_and_comments(&needed.text, needed.language);
    let is_inner = |comment: &&Token| file.language == Rust && comment.text.get(2..3) == Some("!");
    let marks =
        comments.iter().filter(is_inner).map(|comment| comment.start + 2..comment.start + 3);
    needed = needed.edited(marks.map(|mark| (mark, String::new())).collect());
    Ok(needed.with_text(needed.text.trim_start_matches('\n').to_string()))
}

/// Whether LeetCode has its own of this item, or no use for it.
fn is_supplied(item: &[Token], source: &Source) -> bool {
    let [head, _] = head_and_body(item, source.language);
    match source.language {
        Rust => {
            let heads: [&[&str]; 5] = [
                &["struct", "Solution"],
                &["cfg", "(", "test"],
                &["[", "test", "]"],
                &["#", "!"],
                &["use", "proconio"],
            ];
            is_main(item, Rust)
                || borrows_solution(item)
                || heads.iter().any(|words| has(head, words))
        }
        Java => is_main(item, Java) && class_name(item) != Some("Solution"),
        C | Cpp | Python => is_main(item, source.language),
    }
}

/// Less the items that `is_unwanted` picks, given each and all tokens, and less their doc comments.
fn without(source: &Source, is_unwanted: impl Fn(&[Token], &[Token]) -> bool) -> Source {
    let (text, tokens) = (&source.text, source.tokens());
    let range = |item: &[Token]| {
        let lines_above = text[..item[0].start].split_inclusive('\n').rev();
        let doc_bytes: usize =
            lines_above.take_while(|line| line.trim_start().starts_with("///")).map(str::len).sum();
        let after = text[item[item.len() - 1].end()..].trim_start_matches('\n');
        (item[0].start - doc_bytes..text.len() - after.len(), String::new())
    };
    let items = items(&tokens, source.language).into_iter();
    source.edited(items.filter(|item| is_unwanted(item, &tokens)).map(range).collect())
}
