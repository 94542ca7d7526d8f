//! `judge compare`: times solutions on the same inputs, and shows the figures.

mod chart;
mod exponent;
mod measure;
pub mod plan;
mod score;
mod slowest;
mod table;
mod table_json;
mod table_run;
mod table_text;
mod workload;

use crate::support::escape::{json_array, json_object};
use crate::support::own_file;
use crate::support::status::Status;
use crate::support::terminal::{note, say, wrap};
use crate::verdict::Verdict;
use plan::{ComparePlan, TableFormat};
use std::collections::HashSet;
use table::Table;
use table_run::TableRun;

pub fn run(plan: &ComparePlan) -> Result<Status, String> {
    plan.check()?;

    let mut status = Status::Success;
    let mut explained = HashSet::new();
    let mut tables = Vec::new();
    let mut slowest_reports = Vec::new();
    for table_plan in &plan.tables {
        let mut run = TableRun::build(table_plan, &plan.commands, &mut explained)?;
        if run.has_failed_build {
            status = Status::Error;
        }
        if plan.sizes.is_empty() {
            run.time_at_sites_size()?;
        } else {
            run.time_at_sizes(&plan.sizes)?;
        }
        if let Some(folder) = plan.slowest_folder {
            slowest_reports = run.save_slowest(folder)?;
        }

        let table = run.into_table();
        status = table.failures().map(Verdict::status).fold(status, Status::max);
        print(&table, plan.format);
        if let Some(path) = plan.chart_file {
            own_file::write_picture(path, &chart::picture(&table))?;
        }
        tables.push(table);
    }

    if plan.format == TableFormat::Json {
        say(&json_object(&[("tables", json_array(tables.iter().map(table_json::object)))]));
    } else if plan.sizes.is_empty() {
        say(table_text::LEGEND);
    } else {
        say(table_text::LEGEND_OF_SIZES);
    }
    for report in slowest_reports {
        // A script or a page takes stdout as it is, so the drawings keep out of it.
        match plan.format {
            TableFormat::Plain => say(&format!("\n{report}")),
            TableFormat::Markdown | TableFormat::Json => note(&report),
        }
    }
    Ok(status)
}

/// Prints a table as soon as it is done. JSON comes at the end, and has no place for excuses.
fn print(table: &Table, format: TableFormat) {
    match format {
        TableFormat::Plain => say(&format!("{}\n", table_text::plain(table).trim_end())),
        TableFormat::Markdown => say(&format!("{}\n", table_text::markdown(table).trim_end())),
        TableFormat::Json => {
            for row in &table.rows {
                if let Some(excuse) = &row.excuse {
                    note(&wrap(&format!("{} {excuse}.", row.name)));
                }
            }
        }
    }
}
