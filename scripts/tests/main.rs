//! The integration tests. Most run the real programs, and need a Unix shell and a C compiler.

mod add_and_new;
mod bundle;
mod cases;
mod checkers;
mod compare;
mod drivers;
mod first_release;
mod harder_problems;
mod inliner;
mod own_files;
mod pasted;
mod readers;
mod show;
mod solvers;
mod stand_in;
mod stress;
mod support;
mod test_command;
#[cfg(target_os = "linux")]
mod verdicts;

// The tool's boards and oracle, and the readers that they use.
#[path = "../../src/bin/input/grids.rs"]
mod grids;
#[allow(dead_code)]
#[path = "../judge/puzzle/mod.rs"]
mod puzzle;
#[allow(clippy::duplicate_mod)] // Each reader brings its own helpers.
#[path = "../../src/bin/input/rooms.rs"]
mod rooms;

/// Cargo would skip a file that no `mod` line names, and say nothing.
#[test]
fn every_test_file_is_a_module() {
    for name in support::file_names(&support::root().join("scripts/tests")) {
        let Some(name) = name.strip_suffix(".rs") else { continue };
        let is_named = include_str!("main.rs").contains(&format!("\nmod {name};"));
        assert!(is_named || name == "main", "main.rs lacks `mod {name};`");
    }
}
