//! The integration tests. Most run the real programs, and need a Unix shell and a C compiler.

mod add_and_new;
mod any_folder;
mod as_kept;
mod batches;
mod builds;
mod bundle;
mod cases;
mod checkers;
mod compare;
mod contest_sites;
mod drivers;
mod everyday;
mod forks;
mod harder_problems;
mod hidden_tests;
mod inliner;
mod interactive;
mod json;
mod layers;
mod leniency;
mod listen;
mod manual;
mod named_files;
mod nothing_lost;
mod own_files;
mod own_setup;
mod pages;
mod pasted;
mod programs;
mod readers;
#[cfg(target_os = "linux")]
mod screen;
mod shapes;
mod show;
mod sites;
mod solvers;
mod stand_in;
mod stored_data;
mod stress;
mod stress_time;
mod support;
mod sweep;
mod test_command;
#[cfg(target_os = "linux")]
mod verdicts;

// The tool's boards and oracle.
#[allow(dead_code)]
#[path = "../judge/puzzle/mod.rs"]
mod puzzle;

/// Cargo would skip a file that no `mod` line names, and say nothing.
#[test]
fn every_test_file_is_a_module() {
    for name in support::file_names(&support::root().join("scripts/tests")) {
        let Some(name) = name.strip_suffix(".rs") else { continue };
        let is_named = include_str!("main.rs").contains(&format!("\nmod {name};"));
        assert!(is_named || name == "main", "main.rs lacks `mod {name};`");
    }
}
