//! Accessor variety (Feng et al. 2004), with their score f3 = length^c × ln variety.

use alloc::vec::Vec;

use super::{
    Runs, WordList,
    grams::{Grams, LEFT, RIGHT},
    words::score,
};
use crate::job::{Cancelled, Job};

const LONGEST: usize = 6;
const LENGTH_POWER: f32 = 1.75;

pub async fn learn(runs: Runs, job: Job<'_>) -> Result<WordList, Cancelled> {
    let grams = Grams::count(runs, LONGEST, job).await?;
    let mut scores = Vec::new();
    for (length, level) in grams.levels() {
        let weight = libm::powf(length as f32, LENGTH_POWER);
        let varieties =
            grams.all[level].iter().map(|gram| gram.variety[LEFT].min(gram.variety[RIGHT]));
        scores.extend(varieties.map(|variety| score(weight * libm::logf(variety as f32))));
    }
    Ok(WordList::new(&grams, &scores, 0))
}
