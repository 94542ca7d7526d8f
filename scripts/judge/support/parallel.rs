//! Work side by side.

use std::sync::{Mutex, OnceLock};

/// More would fight over memory and the disk, and blur each other's times.
const MOST_WORKERS: usize = 4;

pub fn workers() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(MOST_WORKERS)
}

/// The results, in the order of the items.
pub fn map<T: Sync, R: Send + Sync>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let results: Vec<_> = items.iter().map(|_| OnceLock::new()).collect();
    let queue = Mutex::new(items.iter().zip(&results));
    let next = || queue.lock().expect("no holder panics").next();
    for_each_worker(workers().min(items.len()), &|| {
        while let Some((item, result)) = next() {
            result.get_or_init(|| work(item));
        }
    });
    results.into_iter().map(|result| result.into_inner().expect("each item was taken")).collect()
}

/// It is not generic, so that the code for threads is compiled once.
fn for_each_worker(count: usize, work: &(dyn Fn() + Sync)) {
    std::thread::scope(|scope| {
        for _ in 1..count {
            scope.spawn(work);
        }
        work();
    });
}
