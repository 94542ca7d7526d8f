//! Aizu 1218, Push!!: <https://onlinejudge.u-aizu.ac.jp/problems/1218>
//!
//! HDU 1254's puzzle and cell codes in another wrapping: each room gives its width before its
//! height, and `0 0` ends the input. The solver is `hdu_1254`'s, where its rules, idea and cost
//! stand.
//!
//! Aizu's compiler may be old: keep to Rust 1.79 and edition 2015.
//! Tested against the oracle by `cargo judge stress aizu_1218`.

#[allow(dead_code)] // Its `main` is not used.
mod hdu_1254;

fn main() {
    hdu_1254::input::run_aizu(hdu_1254::min_pushes);
}
