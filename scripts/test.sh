#!/bin/sh
# Runs `judge test` from any folder. Relative paths in the arguments stay the caller's.
PUSHBOX_WORKSPACE=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd) || exit 2
export PUSHBOX_WORKSPACE
if [ -t 2 ] && [ ! -d "${CARGO_TARGET_DIR:-$PUSHBOX_WORKSPACE/target}/judge" ]; then
  echo "building the judge" >&2
fi
cargo run --quiet --profile judge --manifest-path "$PUSHBOX_WORKSPACE/Cargo.toml" --bin judge -- test "$@"
status=$?
# Cargo's 101 says that the tool did not build.
[ "$status" = 101 ] && exit 2
exit "$status"
