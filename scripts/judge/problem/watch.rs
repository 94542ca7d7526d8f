//! What a verdict depends on, for `--watch`.

use super::Problem;
use super::limits::FILE_NAME;
use super::workspace::Solution;
use crate::languages::source::Source;
use crate::support::{files, hash};

/// Changes when the file, what it includes, a case, a limit or a helper does.
pub fn fingerprint(problem: &Problem, file: Option<&Solution>) -> u64 {
    let mut paths = problem.chosen_cases.clone();
    paths.retain(|path| path.is_file());
    paths.extend(
        problem.folder.iter().flat_map(|folder| files::entries(folder).unwrap_or_default()),
    );
    for case in problem.cases().unwrap_or_default() {
        paths.extend(case.answer_file());
        paths.extend(case.limits_folder().map(|folder| folder.join(FILE_NAME)));
        paths.push(case.input);
    }
    if let Some(Solution { path, language, .. }) = file {
        paths.push(path.clone());
        // Only the list of files matters here, and that grows even on an error.
        let _ = Source::read(path, *language)
            .and_then(|source| language.inline(&source, path, &mut paths));
    }
    hash(paths.iter().map(|path| (files::size_and_time(path), path)).collect::<Vec<_>>())
}
