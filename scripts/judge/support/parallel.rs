//! Spreads work over a few threads.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// More workers than this would fight over memory and the disk, and blur each other's times.
const MAX_WORKERS: usize = 4;

/// Returns how many threads work at once.
pub fn workers() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(MAX_WORKERS)
}

/// Applies `work` to each item in parallel, and returns the results in the order of the items.
pub fn map<T: Sync, R: Send + Sync>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let results: Vec<_> = items.iter().map(|_| OnceLock::new()).collect();
    let next_index = AtomicUsize::new(0);
    for_each_worker(workers().min(items.len()), &|| {
        loop {
            let index = next_index.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { break };
            results[index].get_or_init(|| work(item));
        }
    });
    results.into_iter().map(|result| result.into_inner().expect("each item was taken")).collect()
}

/// Calls `work` on `count` threads, of which this is one. The function is not generic, so that the
/// code for threads is compiled once.
fn for_each_worker(count: usize, work: &(dyn Fn() + Sync)) {
    std::thread::scope(|scope| {
        for _ in 1..count {
            scope.spawn(work);
        }
        work();
    });
}
