//! The tool's structure.

use crate::support::*;

/// Each uses only those after it.
const FOLDERS: [&str; 9] = [
    "commands",
    "report",
    "judging",
    "problem",
    "compile",
    "languages",
    "run",
    "puzzle",
    "support",
];

#[test]
fn no_folder_of_the_tool_imports_one_above_it() {
    for (at, folder) in FOLDERS.iter().enumerate() {
        let mut paths = vec![root().join("scripts/judge").join(folder)];
        while let Some(path) = paths.pop() {
            if path.is_dir() {
                paths.extend(file_names(&path).iter().map(|name| path.join(name)));
                continue;
            }
            let text = std::fs::read_to_string(&path).unwrap();
            for above in &FOLDERS[..at] {
                assert!(
                    !text.contains(&format!("crate::{above}")),
                    "{} uses {above}",
                    path.display()
                );
            }
        }
    }
}
