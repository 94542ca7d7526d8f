#!/bin/sh
# Runs `judge test` from any folder. Relative paths in the arguments stay the caller's.
set -eu
PUSHBOX_WORKSPACE=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
export PUSHBOX_WORKSPACE
cargo build --quiet --release --manifest-path "$PUSHBOX_WORKSPACE/Cargo.toml" --bin judge || exit 2
exec cargo run --quiet --release --manifest-path "$PUSHBOX_WORKSPACE/Cargo.toml" --bin judge -- test "$@"
