//! Work spread over threads where the `threads` feature is on, and done in turn where it isn't.

pub use workers::{join, map, share, threads};

#[cfg(feature = "threads")]
mod workers {
    use alloc::vec::Vec;
    use std::sync::Mutex;

    use rayon::prelude::*;
    pub use rayon::{current_num_threads as threads, join};

    /// Maps the items and keeps their order. Each should be a sizeable piece of work.
    pub fn map<T: Send, R: Send>(
        items: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> R + Sync + Send,
    ) -> Vec<R> {
        Vec::from_iter(items).into_par_iter().with_max_len(1).map(work).collect()
    }

    /// Each worker takes the next item when it is free. The results keep the items' order, each
    /// with the index of its worker.
    pub fn share<W: Send, T, R: Send>(
        workers: &mut [W],
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut W, T) -> R + Sync,
    ) -> Vec<(usize, R)> {
        let queue = Mutex::new(items.fuse().enumerate());
        let next = || queue.lock().ok()?.next();
        let done = map(workers.iter_mut().enumerate(), |(index, worker)| {
            let taken = core::iter::from_fn(next);
            Vec::from_iter(taken.map(|(order, item)| (order, (index, work(worker, item)))))
        });
        let mut done = Vec::from_iter(done.into_iter().flatten());
        done.sort_by_key(|&(order, _)| order);
        done.into_iter().map(|(_, result)| result).collect()
    }
}

#[cfg(not(feature = "threads"))]
mod workers {
    use alloc::vec::Vec;

    pub fn threads() -> usize {
        1
    }

    pub fn join<A, B>(first: impl FnOnce() -> A, second: impl FnOnce() -> B) -> (A, B) {
        (first(), second())
    }

    pub fn map<T, R>(items: impl IntoIterator<Item = T>, work: impl Fn(T) -> R) -> Vec<R> {
        items.into_iter().map(work).collect()
    }

    pub fn share<W, T, R>(
        workers: &mut [W],
        items: impl Iterator<Item = T>,
        work: impl Fn(&mut W, T) -> R,
    ) -> Vec<(usize, R)> {
        items.map(|item| (0, work(&mut workers[0], item))).collect()
    }
}
