//! Matrix products whose right factor is laid out once and used many times, as a recurrence and a
//! beam search need. The matrix crates lay it out again in every call.

use core::array;

use fearless_simd::{dispatch, f32x16, prelude::*};

use super::{Aligned, Block, simd};

/// Columns in a panel: two of the widest vectors.
const WIDTH: usize = 32;
/// Rows in a panel, which then stays in the first cache.
const DEPTH: usize = 256;
/// Rows of the left factor that stay in the second cache together. Every tile's height divides it.
const BAND: usize = 144;

type PanelRow = [f32; WIDTH];

/// What a product is added to.
#[derive(Clone, Copy, Debug)]
pub enum Start<Row> {
    Zero,
    /// What the result's place holds.
    Sum,
    /// This row, in every row.
    Bias(Row),
}

/// A right factor, as panels that are padded with zeros.
#[derive(Clone, Default)]
pub struct Packed {
    panels: Aligned,
    depth: usize,
    columns: usize,
    /// A band of a transposed left factor.
    band: Aligned,
}

impl Packed {
    /// Takes `right` in place of what it held.
    pub fn set(&mut self, right: Block<&[f32]>) {
        [self.depth, self.columns] = right.shape();
        self.panels.make_room(self.depth * self.columns.next_multiple_of(WIDTH));
        let mut unfilled = self.panels.as_chunks_mut::<WIDTH>().0;
        for top in (0..self.depth).step_by(DEPTH) {
            let depth = DEPTH.min(self.depth - top);
            for first in (0..self.columns).step_by(WIDTH) {
                let panel = unfilled.split_off_mut(..depth).expect("room for every panel");
                fill_panel(panel, right, top, first, WIDTH.min(self.columns - first));
            }
        }
    }

    /// `out` = `start` + `left` × this.
    pub fn multiply(&mut self, left: Block<&[f32]>, start: Start<&[f32]>, out: Block<&mut [f32]>) {
        assert_eq!(left.shape(), [out.rows, self.depth]);
        assert_eq!(out.columns, self.columns);
        dispatch!(simd::level(), unit => self.by_tallest_tiles(unit, left, start, out));
    }

    /// A tile's sums must fit the unit's registers.
    #[inline(always)]
    fn by_tallest_tiles<S: Simd>(
        &mut self,
        simd: S,
        left: Block<&[f32]>,
        start: Start<&[f32]>,
        out: Block<&mut [f32]>,
    ) {
        match S::f32s::LEN {
            16 if out.rows > 4 => self.by_tiles::<S, 8>(simd, left, start, out),
            8 if out.rows > 8 => self.by_tiles::<S, 6>(simd, left, start, out),
            _ => self.by_tiles::<S, 4>(simd, left, start, out),
        }
    }

    #[inline(always)]
    fn by_tiles<S: Simd, const ROWS: usize>(
        &mut self,
        simd: S,
        left: Block<&[f32]>,
        start: Start<&[f32]>,
        mut out: Block<&mut [f32]>,
    ) {
        self.band.make_room(if left.is_transposed { BAND * DEPTH } else { 0 });
        for band in (0..out.rows).step_by(BAND) {
            let rows = band..out.rows.min(band + BAND);
            let mut panels = self.panels.as_chunks::<WIDTH>().0;
            for top in (0..self.depth).step_by(DEPTH) {
                let depth = DEPTH.min(self.depth - top);
                let start = if top == 0 { start } else { Start::Sum };
                let strips = self.band.as_chunks_mut::<ROWS>().0;
                if left.is_transposed {
                    fill_strips(
                        strips,
                        left.some_rows(top..top + depth).some_columns(rows.clone()),
                    );
                }
                for first in (0..self.columns).step_by(WIDTH) {
                    let panel = panels.split_off(..depth).expect("every panel");
                    for (tile, row) in rows.clone().step_by(ROWS).enumerate() {
                        let sums: [PanelRow; ROWS] = if left.is_transposed {
                            let strip = &strips[tile * depth..][..depth];
                            tile_sums(simd, panel, |k| strip[k])
                        } else {
                            let mut lines = [&[][..]; ROWS];
                            for (below, line) in lines.iter_mut().enumerate() {
                                *line = &left.row((row + below).min(rows.end - 1))[top..][..depth];
                            }
                            tile_sums(simd, panel, |k| array::from_fn(|below| lines[below][k]))
                        };
                        for (row, sums) in (row..rows.end).zip(&sums) {
                            put(simd, sums, start, first, &mut out.row_mut(row)[first..]);
                        }
                    }
                }
            }
        }
    }
}

fn fill_panel(
    panel: &mut [PanelRow],
    right: Block<&[f32]>,
    top: usize,
    first: usize,
    width: usize,
) {
    if width < WIDTH {
        panel.fill([0.0; WIDTH]);
    }
    if right.is_transposed {
        for column in 0..width {
            let values = &right.row(first + column)[top..];
            panel.iter_mut().zip(values).for_each(|(row, &value)| row[column] = value);
        }
    } else {
        for (k, row) in panel.iter_mut().enumerate() {
            copy_start(row, &right.row(top + k)[first..]);
        }
    }
}

/// Cuts a block into strips of `ROWS` columns, one after another.
#[inline(always)]
fn fill_strips<const ROWS: usize>(strips: &mut [[f32; ROWS]], block: Block<&[f32]>) {
    for k in 0..block.rows {
        for (strip, values) in block.row(k).chunks(ROWS).enumerate() {
            copy_start(&mut strips[strip * block.rows + k], values);
        }
    }
}

#[inline(always)]
fn copy_start<const N: usize>(to: &mut [f32; N], from: &[f32]) {
    match from.first_chunk() {
        Some(whole) => *to = *whole,
        None => to[..from.len()].copy_from_slice(from),
    }
}

/// The product of a panel and the rows whose `k`th values `left` gives.
#[inline(always)]
fn tile_sums<S: Simd, const ROWS: usize>(
    simd: S,
    panel: &[PanelRow],
    left: impl Fn(usize) -> [f32; ROWS],
) -> [PanelRow; ROWS] {
    let lanes = S::f32s::LEN;
    let mut tile = [[0.0; WIDTH]; ROWS];
    for first in (0..WIDTH).step_by(2 * lanes) {
        let mut sums = [[S::f32s::splat(simd, 0.0); 2]; ROWS];
        for (k, right) in panel.iter().enumerate() {
            let (low, high) = right[first..first + 2 * lanes].split_at(lanes);
            let (low, high) = (S::f32s::from_slice(simd, low), S::f32s::from_slice(simd, high));
            for (sums, factor) in sums.iter_mut().zip(left(k)) {
                *sums = [low.mul_add(factor, sums[0]), high.mul_add(factor, sums[1])];
            }
        }
        for (row, [low, high]) in tile.iter_mut().zip(sums) {
            low.store_slice(&mut row[first..first + lanes]);
            high.store_slice(&mut row[first + lanes..first + 2 * lanes]);
        }
    }
    tile
}

/// Writes a row of a tile, or as much of it as `out` holds.
#[inline(always)]
fn put<S: Simd>(simd: S, sums: &PanelRow, start: Start<&[f32]>, first: usize, out: &mut [f32]) {
    let Some(whole) = out.first_chunk_mut::<WIDTH>() else {
        return put_edge(sums, start, first, out);
    };
    for (at, out) in [0, 16].into_iter().zip(whole.as_chunks_mut::<16>().0) {
        let sums = f32x16::from_slice(simd, &sums[at..at + 16]);
        let sums = match start {
            Start::Zero => sums,
            Start::Sum => sums + f32x16::load_array_ref(simd, out),
            Start::Bias(bias) => sums + f32x16::from_slice(simd, &bias[first + at..][..16]),
        };
        sums.store_array(out);
    }
}

#[inline(never)]
fn put_edge(sums: &PanelRow, start: Start<&[f32]>, first: usize, out: &mut [f32]) {
    match start {
        Start::Zero => out.fill(0.0),
        Start::Sum => (),
        Start::Bias(bias) => out.copy_from_slice(&bias[first..]),
    }
    out.iter_mut().zip(sums).for_each(|(out, sum)| *out += sum);
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use fearless_simd::Level;
    use proptest::prelude::*;

    use super::*;

    fn factor(values: &[f32], [rows, columns]: [usize; 2], turned: bool) -> Block<&[f32]> {
        let inner =
            |rows, columns| Block::whole(values, rows, columns + 3).some_columns(2..columns + 2);
        if turned { inner(columns, rows).transposed() } else { inner(rows, columns) }
    }

    fn at(block: Block<&[f32]>, row: usize, column: usize) -> f32 {
        if block.is_transposed { block.row(column)[row] } else { block.row(row)[column] }
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(32))]
        #[test]
        fn products_equal_plain_sums(
            (rows, depth, columns) in (1_usize..160, 1_usize..300, 1_usize..70),
            turned: [bool; 2],
            start in 0_usize..3,
            is_narrow: bool,
        ) {
            let values = Vec::from_iter((0..50_000_u32).map(|n| (n * n % 13) as f32 - 6.0));
            let left = factor(&values, [rows, depth], turned[0]);
            let right = factor(&values[7..], [depth, columns], turned[1]);
            let begin = [Start::Zero, Start::Sum, Start::Bias(&values[..columns])][start];
            let (mut packed, mut found) = (Packed::default(), values[..rows * columns].to_vec());
            packed.set(right);
            let out = Block::whole(&mut found[..], rows, columns);
            let level = if is_narrow { Level::baseline() } else { simd::level() };
            dispatch!(level, unit => packed.by_tallest_tiles(unit, left, begin, out));
            for (index, &found) in found.iter().enumerate() {
                let (row, column) = (index / columns, index % columns);
                let sum: f32 = (0..depth).map(|k| at(left, row, k) * at(right, k, column)).sum();
                prop_assert_eq!(found, sum + [0.0, values[index], values[column]][start]);
            }
        }
    }
}
