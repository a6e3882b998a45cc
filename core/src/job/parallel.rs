//! Work spread over threads where the `threads` feature is on, and done in turn where it isn't.

pub use workers::{join, map, threads};

#[cfg(feature = "threads")]
mod workers {
    use alloc::vec::Vec;

    use rayon::prelude::*;
    pub use rayon::{current_num_threads as threads, join};

    /// Maps the items and keeps their order. Each should be a sizeable piece of work.
    pub fn map<T: Send, R: Send>(
        items: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> R + Sync + Send,
    ) -> Vec<R> {
        Vec::from_iter(items).into_par_iter().with_max_len(1).map(work).collect()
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
}
