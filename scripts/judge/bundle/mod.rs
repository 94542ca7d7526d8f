//! `judge bundle`: makes the one text that a site takes, and checks it by that site's rules.

mod check;
mod leetcode;
mod text;

use crate::problem::setup::Setup;
use crate::problem::source_file::SourceFile;
use crate::support::cli::name_option;
use crate::support::own_file;
use crate::support::status::Status;
use crate::support::terminal::{note, say_bytes};
use check::Approval;
use std::path::Path;
use text::Submission;

/// Writes the text to `destination`, or else to stdout, and says where to paste it.
pub fn run(
    setup: &Setup,
    file: &SourceFile,
    destination: Option<&Path>,
    may_be_unchecked: bool,
) -> Result<Status, String> {
    let submission = Submission::prepare(setup, file)?;
    if let Some(path) = destination {
        own_file::ensure_writable(path).map_err(name_option("-o"))?;
    }
    let bytes = submission.source.bytes();
    submission.site.ensure_length(file.language, bytes.len())?;

    let approval = match check::check(setup, &submission) {
        Ok(approval) => approval,
        Err(refusal) => {
            let cause = submission.in_users_terms(&refusal.describe(setup.problem.input_kind));
            if !may_be_unchecked {
                note(&format!("error: no submission, since the bundle {cause}"));
                note("--unchecked prints it all the same.");
                return Ok(refusal.status());
            }
            note(&format!("warning: the bundle {cause}"));
            Approval::unchecked(file.language, "UNCHECKED: printed though its check failed".into())
        }
    };

    match destination {
        Some(path) => own_file::write(path, &bytes)?,
        None => say_bytes(&bytes),
    }
    let advice = submission.site.advice(&setup.problem.name, approval.language, approval.dialect);
    note(&format!("{advice} ({} bytes; {})", bytes.len(), approval.summary));
    for remark in setup.remarks() {
        note(&remark);
    }
    for warning in approval.warnings.iter().chain(&submission.site.doubt_on_length(bytes.len())) {
        note(&format!("warning: {warning}"));
    }
    Ok(Status::Success)
}
