mod inputs;
mod reading;

use super::Constraints;

/// Reads constraints whose lines have `; ` between them, as have the values of the one example.
fn read(lines: &str, example: &str) -> Result<Constraints, String> {
    let text = format!("arguments: {}", lines.replace("; ", "\n"));
    Constraints::read(&text, &[example.replace("; ", "\n")])
}
