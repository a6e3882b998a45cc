//! A log-bilinear model with a weight vector for each place (Mnih and Kavukcuoglu 2013):
//!
//! P(w) ∝ frequency(w) × exp(h · W′(w)), h = Σᵢ placeᵢ ⊙ W(the i-th token back) + topic ⊙ m,
//!
//! where m is a fading mean of W over the tokens before. A token's vector, in W and in W′, is the
//! sum of its parts' vectors, so that 학교에서 shares what is known of 학교 and of 에서, and a word
//! never seen before still counts as context.

use alloc::{string::String, vec, vec::Vec};
use core::array;

use fearless_simd::{dispatch, f32x16, prelude::*};

use crate::{
    math::{Matrix, simd, vector},
    text::Interner,
};

pub const DIM: usize = 48;
/// The tokens before a word that have a place of their own.
pub const PLACES: usize = 4;
/// What the mean keeps of itself at each token.
pub const FADING: f32 = 0.94;
/// The tokens before a word that still count in the mean.
pub const REACH: usize = 48;

pub type Vector = [f32; DIM];
/// The weights of each place, nearest first, and then the topic's.
pub type Places = [Vector; PLACES + 1];
/// Rows of W and W′. Row 0 is all zeros, and stands for a part that has no vector.
pub type Parts = [u16; 4];

#[derive(Clone, Debug)]
pub struct Vectors {
    /// By row; the first is empty.
    pub names: Interner,
    /// W
    pub inputs: Matrix,
    /// W′
    pub outputs: Matrix,
    pub places: Places,
}

/// Visits the names of a token's parts: its stem, itself, and its last one and two characters.
pub fn part_names<T>(token: &str, name: &mut String, mut visit: impl FnMut(&str) -> T) -> [T; 4] {
    let head = |length| token.char_indices().nth(length).map_or(token, |(end, _)| &token[..end]);
    let tail = |length: usize| {
        let start = token.char_indices().nth_back(length - 1).map_or(0, |(start, _)| start);
        (start > 0).then(|| &token[start..])
    };
    [('<', Some(head(2))), ('=', Some(token)), ('>', tail(1)), ('>', tail(2))].map(
        |(sign, part)| {
            name.clear();
            if let Some(part) = part {
                name.push(sign);
                name.push_str(part);
            }
            visit(name)
        },
    )
}

pub fn parts_of<'a>(names: &Interner, tokens: impl Iterator<Item = &'a str>) -> Vec<Parts> {
    let mut name = String::new();
    tokens
        .map(|token| part_names(token, &mut name, |name| names.id(name).unwrap_or(0) as u16))
        .collect()
}

/// Takes one more token into the fading mean.
#[inline(always)]
pub fn fade(mean: &mut Vector, token: &Vector) {
    for (mean, token) in mean.iter_mut().zip(token) {
        *mean = FADING * *mean + (1.0 - FADING) * token;
    }
}

#[inline(always)]
pub fn add_product(sum: &mut Vector, left: &Vector, right: &Vector) {
    for ((sum, left), right) in sum.iter_mut().zip(left).zip(right) {
        *sum += left * right;
    }
}

/// h, from the vectors of the tokens so far and their fading mean.
#[inline(always)]
pub fn context(places: &Places, tokens: &[Vector], mean: &Vector) -> Vector {
    let mut context = [0.0; DIM];
    add_product(&mut context, &places[PLACES], mean);
    for (place, token) in places[..PLACES].iter().zip(tokens.iter().rev()) {
        add_product(&mut context, place, token);
    }
    context
}

impl Vectors {
    /// The mean of W over words, which stands in for the tokens before a text's start. Training
    /// never meets an empty past, and leans on it as on a bias.
    pub fn usual(&self, parts: &[Parts], frequencies: &[f32]) -> Vector {
        let mut shares = vec![0.0; self.names.len()];
        for (parts, frequency) in parts.iter().zip(frequencies) {
            parts.iter().for_each(|&part| shares[usize::from(part)] += frequency);
        }
        let mut mean = [0.0; DIM];
        for (row, share) in self.inputs.iter_rows().zip(shares) {
            vector::add_scaled(&mut mean, share, row);
        }
        mean
    }

    /// h · W′ for each part after these tokens. A word's score is the sum of its parts'.
    pub fn scores<'a>(&self, usual: Vector, tokens: impl Iterator<Item = &'a str>) -> Vec<f32> {
        let sum = |parts: Parts| {
            let rows = parts.map(|part| self.inputs.row(part.into()));
            array::from_fn(|column| rows.iter().map(|row| row[column]).sum())
        };
        let parts = parts_of(&self.names, tokens);
        let mut tokens = vec![usual; REACH.saturating_sub(parts.len())];
        tokens.extend(parts.into_iter().map(sum));
        let mut mean = [0.0; DIM];
        tokens.iter().for_each(|token| fade(&mut mean, token));
        self.outputs.times(&context(&self.places, &tokens, &mean))
    }
}

/// Turns each word's score into its frequency × exp(score − the highest score).
pub fn weigh(scores: &mut Vec<f32>, frequencies: &[f32]) {
    // A mark's score is never trained, and must not count as the highest.
    for (score, &frequency) in scores.iter_mut().zip(frequencies) {
        *score = if frequency > 0.0 { *score } else { f32::MIN };
    }
    scores.resize(frequencies.len().next_multiple_of(16), f32::MIN);
    let blocks = scores.as_chunks_mut().0;
    dispatch!(simd::level(), unit => {
        let mut highest = f32x16::splat(unit, f32::MIN);
        for block in &*blocks {
            highest = highest.max(f32x16::load_array_ref(unit, block));
        }
        let highest = highest.to_array().into_iter().fold(f32::MIN, f32::max);
        for block in blocks {
            *block = simd::exp(f32x16::load_array_ref(unit, block) - highest).to_array();
        }
    });
    scores.truncate(frequencies.len());
    scores.iter_mut().zip(frequencies).for_each(|(weight, frequency)| *weight *= frequency);
}
