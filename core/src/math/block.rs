//! Rectangles within larger matrices.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut, Range};

use bytemuck::{Pod, Zeroable};

/// Some rows and columns of values that lie row after row in `of`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block<T> {
    pub of: T,
    pub offset: usize,
    pub rows: usize,
    pub columns: usize,
    /// From one row to the next.
    pub stride: usize,
    /// Whether a product reads its rows as columns. Nothing else heeds this.
    pub is_transposed: bool,
}

impl<T> Block<T> {
    pub fn whole(of: T, rows: usize, columns: usize) -> Self {
        Self { of, offset: 0, rows, columns, stride: columns, is_transposed: false }
    }

    /// The same rectangle of other values.
    pub fn over<U>(&self, of: U) -> Block<U> {
        let &Self { offset, rows, columns, stride, is_transposed, .. } = self;
        Block { of, offset, rows, columns, stride, is_transposed }
    }

    #[must_use]
    pub fn transposed(self) -> Self {
        Self { is_transposed: !self.is_transposed, ..self }
    }

    #[must_use]
    pub fn some_rows(self, rows: Range<usize>) -> Self {
        assert!(rows.end <= self.rows);
        Self { offset: self.offset + rows.start * self.stride, rows: rows.len(), ..self }
    }

    #[must_use]
    pub fn some_columns(self, columns: Range<usize>) -> Self {
        assert!(columns.end <= self.columns);
        Self { offset: self.offset + columns.start, columns: columns.len(), ..self }
    }

    /// One of `groups` equal runs of rows.
    #[must_use]
    pub fn group(self, group: usize, groups: usize) -> Self {
        let rows = self.rows / groups;
        self.some_rows(group * rows..(group + 1) * rows)
    }

    /// The rows and columns that a product sees.
    pub fn shape(&self) -> [usize; 2] {
        if self.is_transposed { [self.columns, self.rows] } else { [self.rows, self.columns] }
    }
}

impl<'a> Block<&'a [f32]> {
    #[inline(always)]
    pub fn row(&self, row: usize) -> &'a [f32] {
        &self.of[self.offset + row * self.stride..][..self.columns]
    }
}

impl Block<&mut [f32]> {
    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.of[self.offset + row * self.stride..][..self.columns]
    }

    pub fn as_ref(&self) -> Block<&[f32]> {
        self.over(&*self.of)
    }

    pub fn as_mut(&mut self) -> Block<&mut [f32]> {
        let Block { offset, rows, columns, stride, is_transposed, .. } = *self;
        Block { of: &mut *self.of, offset, rows, columns, stride, is_transposed }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([f32; 16]);

/// Floats that start on a cache line, so that no vector's load straddles two.
#[derive(Clone, Default)]
pub struct Aligned(Vec<Line>);

impl Aligned {
    /// If there were fewer than `length` values, there are now at least so many, all zero.
    pub fn make_room(&mut self, length: usize) {
        if self.len() < length {
            self.0 = bytemuck::zeroed_vec(length.div_ceil(16));
        }
    }
}

impl Deref for Aligned {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for Aligned {
    fn deref_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
