//! Chooses the seed and the size of each small input of a search.

use crate::support::random::Random;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// The greatest SIZE that a brute is expected to manage.
pub const USUAL_SIZE: usize = 100;
/// Sizes rise from the least to the greatest within so many inputs, and then start again.
const SWEEP_INPUTS: usize = 100;
/// A slow search is hurried from the least size to the greatest between these shares of its time.
/// Before that, even a quick one lags, since its first batches pay for the programs' start-up.
const HURRY: RangeInclusive<f64> = 0.2..=0.6;

/// Takes the next seed of a series. It is small enough for C's `atoi`.
pub fn next_seed(seeds: &mut Random) -> u64 {
    seeds.below(1 << 31) as u64
}

/// Hands out a seed and a size for each input. The same first seed gives the same series.
pub struct Sweep {
    seeds: Random,
    pub sizes: RangeInclusive<usize>,
    rounds: usize,
    /// The number of the next input in the series.
    next: usize,
    /// How many inputs have been handed out, and their sizes.
    pub made: usize,
    pub sizes_made: BTreeSet<usize>,
}

impl Sweep {
    pub fn new(seed: u64, sizes: RangeInclusive<usize>, rounds: usize) -> Self {
        Self { seeds: Random(seed), sizes, rounds, next: 0, made: 0, sizes_made: BTreeSet::new() }
    }

    /// Returns the seeds and sizes of the next `count` inputs, or of as many as are left.
    /// `time_used` is the share of its time that the search has spent.
    pub fn take(&mut self, count: usize, time_used: f64) -> Vec<(u64, usize)> {
        self.keep_pace(time_used);

        let mut taken = Vec::new();
        while taken.len() < count && self.next < self.rounds {
            let size = self.size_of_input(self.next);
            taken.push((next_seed(&mut self.seeds), size));
            self.sizes_made.insert(size);
            self.next += 1;
            self.made += 1;
        }
        taken
    }

    /// Skips inputs of the first sweep if the search lags behind its clock, so that sizes rise
    /// faster. Those that remain are the ones that the same seed always gives.
    fn keep_pace(&mut self, time_used: f64) {
        let last = self.rounds.min(SWEEP_INPUTS) - 1;
        let share_due = (time_used - HURRY.start()).max(0.0) / (HURRY.end() - HURRY.start());
        let due = (last as f64 * share_due) as usize;
        while self.made > 0 && self.next < due.min(last) {
            next_seed(&mut self.seeds);
            self.next += 1;
        }
    }

    /// Returns a warning if the search ended before it reached the greatest size.
    pub fn caveat(&self) -> Option<String> {
        let reached = self.sizes_made.last()?;
        if reached >= self.sizes.end() || self.rounds == 1 {
            return None;
        }
        Some(format!("time ran out at size {reached}: --seconds gives it more"))
    }

    /// Sizes grow by a constant factor, since most faults show on tiny inputs: of sizes from 1 to
    /// 100, half are up to 10.
    fn size_of_input(&self, number: usize) -> usize {
        let length = self.rounds.clamp(2, SWEEP_INPUTS);
        let share = (number % length) as f64 / (length - 1) as f64;
        let least = *self.sizes.start() as f64;
        let greatest = *self.sizes.end() as f64;
        (least * (greatest / least).powf(share)).round() as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiny_sizes_get_a_large_share_and_the_greatest_comes_early() {
        let inputs = Sweep::new(1, 1..=100, 300).take(1000, 0.0);
        assert_eq!(inputs.len(), 300);
        assert!(inputs.iter().filter(|(_, size)| *size <= 3).count() >= 75);
        assert_eq!(inputs[99].1, 100);
    }

    #[test]
    fn a_slow_search_skips_to_the_same_large_inputs() {
        let (unhurried_seed, _) = Sweep::new(1, 1..=100, 300).take(100, 0.0)[99];
        let mut slow = Sweep::new(1, 1..=100, 300);
        slow.take(3, 0.0);
        assert_eq!(slow.take(1, 0.7), [(unhurried_seed, 100)]);
    }

    #[test]
    fn a_slow_start_skips_nothing() {
        let mut sweep = Sweep::new(1, 1..=100, 300);
        let inputs = [sweep.take(1, 0.0), sweep.take(8, 0.1), sweep.take(1000, 0.2)].concat();
        assert_eq!(inputs, Sweep::new(1, 1..=100, 300).take(1000, 0.0));
    }

    #[test]
    fn one_size_is_the_only_one() {
        let inputs = Sweep::new(1, 1500..=1500, 300).take(10, 0.0);
        assert!(inputs.iter().all(|(_, size)| *size == 1500));
    }
}
