//! Learns how large an input a reference can answer.
//!
//! A brute may be slow in an input's length, in the size of its numbers, or in both. So an input is
//! out of reach if it is as long as one that failed, and its numbers are as large.

use crate::problem::test_case::Extent;

/// A reference that needs no longer than this for an input can take many like it in one process.
const QUICK_SECONDS: f64 = 0.002;

#[derive(Default)]
pub struct Reach {
    /// The extents of the inputs that the reference could not answer.
    failed: Vec<Extent>,
    /// The extents of the inputs that it answered in next to no time.
    quick: Vec<Extent>,
}

impl Reach {
    pub fn record_failure(&mut self, extent: Extent) {
        self.failed.push(extent);
    }

    pub fn record_answer(&mut self, extent: Extent, seconds: f64) {
        if seconds <= QUICK_SECONDS {
            self.quick.push(extent);
        }
    }

    pub fn excludes(&self, extent: Extent) -> bool {
        self.failed.iter().any(|&failed| covers(extent, failed))
    }

    pub fn is_surely_quick(&self, extent: Extent) -> bool {
        self.quick.iter().any(|&quick| covers(quick, extent))
    }
}

/// Tells whether `outer` is as long as `inner`, with numbers of as many digits.
fn covers(outer: Extent, inner: Extent) -> bool {
    outer.length >= inner.length && digits(outer) >= digits(inner)
}

fn digits(extent: Extent) -> u32 {
    extent.magnitude.max(1.0).log10() as u32
}

#[test]
fn a_failure_rules_out_only_inputs_that_are_as_large_in_both_ways() {
    let mut reach = Reach::default();
    reach.record_failure(Extent { length: 20, magnitude: 500.0 });
    for (length, magnitude, is_excluded) in
        [(20, 100.0, true), (900, 1e9, true), (19, 1e9, false), (900, 99.0, false)]
    {
        assert_eq!(reach.excludes(Extent { length, magnitude }), is_excluded, "{length}");
    }
}
