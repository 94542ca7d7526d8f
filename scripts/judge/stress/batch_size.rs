//! Chooses how many inputs a search takes at a time. It follows the speed of the programs.

const LARGEST_BATCH: usize = 2_000;
/// A batch is at most so many times as large as the one before.
const MAX_GROWTH: f64 = 8.0;
/// How long a batch should take, unless the programs are slow to start.
pub const BATCH_SECONDS: f64 = 0.2;

/// How many cases the next batch gets.
pub struct BatchSize {
    pub cases: usize,
    /// The time of the quickest batch so far, which is about what starting the programs costs.
    quickest_seconds: f64,
}

impl BatchSize {
    pub fn new() -> Self {
        Self { cases: 1, quickest_seconds: f64::MAX }
    }

    /// Aims at a batch that dwarfs start-up, given that the last took `seconds`. Its growth is
    /// bounded, since the next cases may be slower than the last.
    pub fn adapt(&mut self, seconds: f64) {
        self.quickest_seconds = self.quickest_seconds.min(seconds);
        let wanted_seconds = BATCH_SECONDS.max(5.0 * self.quickest_seconds);
        let factor = (wanted_seconds / seconds).min(MAX_GROWTH);
        self.cases = ((self.cases as f64 * factor).round() as usize).clamp(1, LARGEST_BATCH);
    }
}

#[test]
fn batches_follow_the_programs_speed() {
    for (seconds, quickest_seconds, next) in [(0.01, 0.001, 800), (1.0, 0.01, 20), (1.0, 0.3, 150)]
    {
        let mut size = BatchSize { cases: 100, quickest_seconds };
        size.adapt(seconds);
        assert_eq!(size.cases, next);
    }
}
