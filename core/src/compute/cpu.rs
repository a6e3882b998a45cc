//! A table that threads update without locks (Hogwild!, Niu et al. 2011).
//!
//! Two threads may write one value at once, and then one's update is lost, which stochastic
//! gradient descent tolerates. Rust has no vector atomics, so this is formally a data race, as in
//! every fast word2vec. It is confined to this module: no reference to a shared value is ever made,
//! and no value decides an address or a length, so whatever a race leaves is just another `f32`.

#![allow(unsafe_code)]

use alloc::vec::Vec;
use core::{cell::UnsafeCell, marker::PhantomData, ops::Range};

use fearless_simd::prelude::*;

use crate::math::Matrix;

const LINE: usize = 16;

/// A cache line, which is also the widest vector.
#[repr(C, align(64))]
struct Line(UnsafeCell<[f32; LINE]>);

/// Rows that are padded with zeros to whole cache lines.
pub struct SharedRows {
    lines: Vec<Line>,
    rows: usize,
    columns: usize,
}

// SAFETY: shared access only copies floats in and out, as the module's comment sets out.
unsafe impl Sync for SharedRows {}

impl SharedRows {
    pub fn bytes(rows: usize, columns: usize) -> u64 {
        rows as u64 * columns.div_ceil(LINE) as u64 * size_of::<Line>() as u64
    }

    /// Zeros, which `fill` may replace row by row. `None` if the memory can't be had.
    pub fn new(
        rows: usize,
        columns: usize,
        mut fill: impl FnMut(usize, &mut [f32]),
    ) -> Option<Self> {
        let mut lines = Vec::new();
        lines.try_reserve_exact(rows.checked_mul(columns.div_ceil(LINE))?).ok()?;
        let mut padded = alloc::vec![[0.0; LINE]; columns.div_ceil(LINE)];
        for row in 0..rows {
            padded.fill([0.0; LINE]);
            fill(row, &mut padded.as_flattened_mut()[..columns]);
            lines.extend(padded.iter().map(|&line| Line(line.into())));
        }
        Some(Self { lines, rows, columns })
    }

    /// Sets blocks of `rows` rows to their weighted sum. A block is its first row and its weight.
    pub fn blend(&mut self, blocks: &[(usize, f32)], rows: usize) {
        let width = self.columns.div_ceil(LINE);
        for line in 0..rows * width {
            let mut sum = [0.0; LINE];
            for &(first, weight) in blocks {
                let values = self.lines[first * width + line].0.get_mut();
                sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * *value);
            }
            blocks
                .iter()
                .for_each(|&(first, _)| *self.lines[first * width + line].0.get_mut() = sum);
        }
    }

    pub fn into_matrix(mut self, rows: Range<usize>) -> Matrix {
        let mut values = Vec::with_capacity(rows.len() * self.columns + LINE);
        let table = self.lines.chunks_exact_mut(self.columns.div_ceil(LINE));
        for (row, lines) in table.skip(rows.start).take(rows.len()).enumerate() {
            lines.iter_mut().for_each(|line| values.extend_from_slice(line.0.get_mut()));
            values.truncate((row + 1) * self.columns);
        }
        Matrix::new(values, self.columns)
    }

    /// A handle for a kernel's hot loop.
    #[inline(always)]
    pub fn view<S: Simd>(&self, simd: S) -> RowsView<'_, S> {
        RowsView {
            simd,
            first: self.lines.as_ptr().cast::<f32>().cast_mut(),
            rows: self.rows,
            stride: self.columns.next_multiple_of(LINE),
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
