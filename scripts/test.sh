#!/bin/sh
# Runs `judge test` from any folder. Relative paths in the arguments stay the caller's.
PUSHBOX_WORKSPACE=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd) || exit 2
export PUSHBOX_WORKSPACE
cargo run --quiet --release --manifest-path "$PUSHBOX_WORKSPACE/Cargo.toml" --bin judge -- test "$@"
status=$?
[ "$status" = 101 ] || exit "$status"

# The tool did not build. It borrows the main solvers' readers, so one of those may be broken:
# its last good build can still judge the other binaries.
last_build=${CARGO_TARGET_DIR:-$PUSHBOX_WORKSPACE/target}/release/judge
[ -x "$last_build" ] && "$last_build" test "$@"
exit 2
