//! The environment variables that decide a build.

use std::ffi::OsString;

/// Variables that start with one of these differ between terminals, and mean nothing to a compiler.
const IGNORED_ENV_PREFIXES: &str = "PWD OLDPWD _ SHLVL TERM COLOR COLUMNS LINES NO_COLOR SSH_ \
    TMUX XDG_ WINDOW DISPLAY DBUS_ VSCODE_ ITERM_ WT_ KITTY_ GNOME_ PUSHBOX_";
/// Variables whose names hold one of these tell a C compiler where to look for headers.
const HEADER_ENV_PARTS: [&str; 3] = ["INCLUDE", "CPATH", "SDKROOT"];

/// Returns every variable that may mean something to a compiler, in a fixed order.
pub fn build_variables() -> Vec<(OsString, OsString)> {
    variables(|name| {
        !IGNORED_ENV_PREFIXES.split_whitespace().any(|prefix| name.starts_with(prefix))
    })
}

/// Returns the variables that lead to headers, in a fixed order.
pub fn header_variables() -> Vec<(OsString, OsString)> {
    variables(|name| HEADER_ENV_PARTS.iter().any(|part| name.contains(part)))
}

fn variables(is_wanted: fn(&str) -> bool) -> Vec<(OsString, OsString)> {
    let mut variables: Vec<_> = std::env::vars_os().collect();
    variables.retain(|(name, _)| is_wanted(&name.to_string_lossy()));
    variables.sort();
    variables
}
