//! Chooses the seed and the size of each small input of a search.

use crate::support::random::Random;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// The greatest SIZE that a brute is expected to manage.
pub const USUAL_SIZE: usize = 100;
/// Sizes rise from the least to the greatest within so many inputs, and then start again.
const SWEEP_INPUTS: usize = 100;
/// A search that is short of time reaches the greatest size once it has used this share of it.
const TIME_FOR_FIRST_SWEEP: f64 = 0.6;

/// What one input is made from.
#[derive(Clone, Copy)]
pub struct Order {
    pub seed: u64,
    pub size: usize,
}

impl Order {
    /// Takes the next seed from `seeds`. It is small enough for C's `atoi`.
    pub fn next(seeds: &mut Random, size: usize) -> Self {
        Self { seed: seeds.below(1 << 31) as u64, size }
    }
}

/// Hands out a search's orders. The same seed gives the same ones.
pub struct Sweep {
    seeds: Random,
    pub sizes: RangeInclusive<usize>,
    rounds: usize,
    /// The number of the next order in the series.
    next: usize,
    /// How many orders have been handed out, and their sizes.
    pub made: usize,
    pub sizes_made: BTreeSet<usize>,
}

impl Sweep {
    pub fn new(seed: u64, sizes: RangeInclusive<usize>, rounds: usize) -> Self {
        Self { seeds: Random(seed), sizes, rounds, next: 0, made: 0, sizes_made: BTreeSet::new() }
    }

    /// Returns up to `count` orders for a search that has used this share of its time. `None` when
    /// it has had them all.
    pub fn next_orders(&mut self, count: usize, time_used: f64) -> Option<Vec<Order>> {
        self.keep_pace(time_used);
        let orders = self.take(count);
        if orders.is_empty() { None } else { Some(orders) }
    }

    /// Skips orders of the first sweep if the search lags behind its clock, so that sizes rise
    /// faster. The orders that remain are those that the same seed always gives.
    fn keep_pace(&mut self, time_used: f64) {
        let last = self.rounds.min(SWEEP_INPUTS) - 1;
        let due = (last as f64 * time_used / TIME_FOR_FIRST_SWEEP) as usize;
        while self.made > 0 && self.next < due.min(last) {
            Order::next(&mut self.seeds, 0);
            self.next += 1;
        }
    }

    /// Returns the next `count` orders, or as many as are left.
    fn take(&mut self, count: usize) -> Vec<Order> {
        let mut orders = Vec::new();
        while orders.len() < count && self.next < self.rounds {
            let size = self.size_of_input(self.next);
            orders.push(Order::next(&mut self.seeds, size));
            self.sizes_made.insert(size);
            self.next += 1;
            self.made += 1;
        }
        orders
    }

    /// Returns a warning if the search ended before it reached the greatest size.
    pub fn caveat(&self) -> Option<String> {
        let reached = self.sizes_made.last()?;
        if reached >= self.sizes.end() || self.rounds == 1 {
            return None;
        }
        Some(format!("time ran out at size {reached}: --seconds gives it more"))
    }

    /// Returns the size of the input with that number. Sizes grow by a constant factor, since most
    /// faults show on tiny inputs: of sizes from 1 to 100, half are up to 10.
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
        let orders = Sweep::new(1, 1..=100, 300).take(1000);
        assert_eq!(orders.len(), 300);
        assert!(orders.iter().filter(|order| order.size <= 3).count() >= 75);
        assert_eq!(orders[99].size, 100);
    }

    #[test]
    fn a_slow_search_skips_to_the_same_large_inputs() {
        let unhurried = Sweep::new(1, 1..=100, 300).take(100);
        let mut slow = Sweep::new(1, 1..=100, 300);
        slow.take(3);
        slow.keep_pace(0.7);
        let order = slow.take(1)[0];
        assert_eq!((order.seed, order.size), (unhurried[99].seed, 100));
    }

    #[test]
    fn one_size_is_the_only_one() {
        let orders = Sweep::new(1, 1500..=1500, 300).take(10);
        assert!(orders.iter().all(|order| order.size == 1500));
    }
}
