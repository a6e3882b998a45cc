//! A table that threads update without locks (Hogwild!, Niu et al. 2011).
//!
//! Two threads may write one value at once, and then one's update is lost, which stochastic
//! gradient descent tolerates. Rust has no vector atomics, so this is formally a data race, as in
//! every fast word2vec. It is confined to this module: no reference to a shared value is ever made,
//! and no value decides an address or a length, so whatever a race leaves is just another `f32`.

#![allow(unsafe_code)]

use alloc::{vec, vec::Vec};
use core::{cell::UnsafeCell, marker::PhantomData, ops::Range};

use fearless_simd::prelude::*;

use crate::math::Matrix;

/// The values in a cache line, which is also the widest vector.
const LINE: usize = 16;

/// Rows that are padded with zeros to whole cache lines.
pub struct SharedRows {
    /// Not whole lines, whose alignment would keep a [`Matrix`] from taking the memory over.
    values: Vec<UnsafeCell<f32>>,
    /// Where the first line starts.
    first: usize,
    rows: usize,
    columns: usize,
}

// SAFETY: shared access only copies floats in and out, as the module's comment sets out.
unsafe impl Sync for SharedRows {}

impl SharedRows {
    pub fn bytes(rows: usize, columns: usize) -> u64 {
        rows as u64 * (columns.next_multiple_of(LINE) * size_of::<f32>()) as u64
    }

    /// Zeros, which `fill` may replace row by row. `None` if the memory can't be had.
    pub fn new(
        rows: usize,
        columns: usize,
        mut fill: impl FnMut(usize, &mut [f32]),
    ) -> Option<Self> {
        let (mut values, mut padded) = (Vec::new(), vec![0.0; columns.next_multiple_of(LINE)]);
        values.try_reserve_exact(rows.checked_mul(padded.len())?.checked_add(LINE)?).ok()?;
        let first = (values.as_ptr() as usize).wrapping_neg() / size_of::<f32>() % LINE;
        values.resize_with(first, UnsafeCell::default);
        for row in 0..rows {
            padded.fill(0.0);
            fill(row, &mut padded[..columns]);
            values.extend(padded.iter().copied().map(UnsafeCell::new));
        }
        Some(Self { values, first, rows, columns })
    }

    fn stride(&self) -> usize {
        self.columns.next_multiple_of(LINE)
    }

    /// Sets blocks of `rows` rows to their weighted sum. A block is its first row and its weight.
    pub fn blend(&mut self, blocks: &[(usize, f32)], rows: usize) {
        let width = self.stride() / LINE;
        let lines = self.values[self.first..].as_chunks_mut::<LINE>().0;
        for line in 0..rows * width {
            let mut sum = [0.0; LINE];
            for &(first, weight) in blocks {
                let values = &mut lines[first * width + line];
                sum.iter_mut()
                    .zip(values)
                    .for_each(|(sum, value)| *sum += weight * *value.get_mut());
            }
            blocks.iter().for_each(|&(first, _)| lines[first * width + line] = sum.map(Into::into));
        }
    }

    /// In the table's own memory.
    pub fn into_matrix(self, rows: Range<usize>) -> Matrix {
        let (stride, Self { values, first, columns, .. }) = (self.stride(), self);
        let mut values: Vec<f32> = values.into_iter().map(UnsafeCell::into_inner).collect();
        for (place, row) in rows.clone().enumerate() {
            let start = first + row * stride;
            values.copy_within(start..start + columns, place * columns);
        }
        values.truncate(rows.len() * columns);
        values.shrink_to_fit();
        Matrix::new(values, columns)
    }

    /// A handle for a kernel's hot loop.
    #[inline(always)]
    pub fn view<S: Simd>(&self, simd: S) -> RowsView<'_, S> {
        RowsView {
            simd,
            first: UnsafeCell::raw_get(self.values[self.first..].as_ptr()),
            rows: self.rows,
            stride: self.stride(),
            vectors: self.columns.div_ceil(S::f32s::LEN),
            table: PhantomData,
        }
    }
}

#[derive(Clone, Copy)]
pub struct RowsView<'a, S> {
    simd: S,
    first: *mut f32,
    rows: usize,
    stride: usize,
    vectors: usize,
    table: PhantomData<&'a SharedRows>,
}

impl<'a, S: Simd> RowsView<'a, S> {
    #[inline(always)]
    pub fn rows(self) -> u32 {
        self.rows as u32
    }

    /// How many of the unit's vectors cover a row.
    #[inline(always)]
    pub fn vectors(self) -> usize {
        self.vectors
    }

    #[inline(always)]
    pub fn row(self, row: u32) -> Row<'a, S> {
        assert!((row as usize) < self.rows);
        let Self { simd, vectors, table, .. } = self;
        Row { simd, first: self.first.wrapping_add(row as usize * self.stride), vectors, table }
    }
}

#[derive(Clone, Copy)]
pub struct Row<'a, S> {
    simd: S,
    first: *mut f32,
    vectors: usize,
    table: PhantomData<&'a SharedRows>,
}

impl<S: Simd> Row<'_, S> {
    #[inline(always)]
    pub fn load(self, vector: usize) -> S::f32s {
        // SAFETY: `place` lies within the row, and an array of floats needs a float's alignment.
        S::f32s::load_array(self.simd, unsafe { self.place(vector).read() })
    }

    #[inline(always)]
    pub fn store(self, vector: usize, values: S::f32s) {
        // SAFETY: as for `load`, and the row's values are in `UnsafeCell`s.
        unsafe { self.place(vector).write(values.to_array()) }
    }

    /// Starts to bring a vector into the cache, to be written.
    #[inline(always)]
    pub fn prefetch(self, vector: usize) {
        if (vector * S::f32s::LEN).is_multiple_of(LINE) {
            prefetch(self.first.wrapping_add(vector * S::f32s::LEN));
        }
    }

    #[inline(always)]
    fn place(self, vector: usize) -> *mut <S::f32s as SimdBase<S>>::Array {
        assert!(vector < self.vectors && LINE.is_multiple_of(S::f32s::LEN));
        self.first.wrapping_add(vector * S::f32s::LEN).cast()
    }
}

/// Starts to bring the line at `address` into the cache. Any address will do.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    core::cfg_select! {
        target_arch = "x86_64" => {
            // SAFETY: the instruction is a hint, which never faults and changes nothing.
            unsafe {
                core::arch::asm!("prefetchw [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
            }
        }
        target_arch = "aarch64" => {
            // SAFETY: the instruction is a hint, which never faults and changes nothing.
            unsafe {
                core::arch::asm!("prfm pstl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
            }
        }
        _ => {
            let _ = address;
        }
    }
}
