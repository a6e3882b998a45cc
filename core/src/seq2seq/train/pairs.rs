//! The text as pairs of token ids, and the order in which they are learnt.

use alloc::vec::Vec;

use rand::seq::SliceRandom;
use sha2::{Digest, Sha256};

use crate::{
    import::{Date, Document, ImportError, Source},
    job::{Cancelled, Job, Stage, parallel},
    math::Random,
    seq2seq::{Settings, Vocabulary, network::Pair, vocabulary::Census},
};

/// Batches whose pairs are sorted by length together. More would save little padding.
const BATCHES_IN_A_POOL: usize = 64;
const MOST_HELD_OUT: usize = 1_000;
/// The loss on fewer pairs is too noisy to stop by.
const FEWEST_HELD_OUT: usize = 10;

#[derive(Default)]
pub struct Pairs {
    ids: Vec<u32>,
    /// Where each pair starts, where its output does, and where it ends.
    bounds: Vec<[usize; 3]>,
    dates: Vec<Option<Date>>,
    /// Documents that lack a side.
    pub skipped: usize,
}

/// Visits a source's batches, with progress.
async fn read_batches<E: From<ImportError> + From<Cancelled>>(
    source: &dyn Source,
    stage: Stage,
    job: Job<'_>,
    mut visit: impl FnMut(&[Document<'_>]),
) -> Result<(), E> {
    let mut done = 0;
    for batch in source.batches() {
        job.step(stage, source.bytes().min(done), source.bytes()).await?;
        let batch = batch?;
        visit(&Vec::from_iter(batch.iter()));
        done += batch.bytes() as u64;
    }
    Ok(())
}

pub async fn learn_vocabulary<E: From<ImportError> + From<Cancelled>>(
    source: &dyn Source,
    settings: &Settings,
    job: Job<'_>,
) -> Result<Vocabulary, E> {
    let mut census = Census::new(settings);
    let count =
        |batch: &[Document]| batch.iter().for_each(|each| census.add(each.body, each.title));
    read_batches::<E>(source, Stage::Reading, job, count).await?;
    Ok(census.into_vocabulary())
}

impl Pairs {
    /// Each document's body, as the input, with its title.
    pub async fn read<E: From<ImportError> + From<Cancelled>>(
        source: &dyn Source,
        vocabulary: &Vocabulary,
        settings: &Settings,
        job: Job<'_>,
    ) -> Result<Self, E> {
        let mut pairs = Self::default();
        let cut = |document: &Document| {
            let input = vocabulary.input(document.body, settings.max_input);
            (input, vocabulary.output(document.title, settings.max_output), document.date)
        };
        read_batches::<E>(source, Stage::Tokenizing, job, |batch| {
            let cut = parallel::map(batch.chunks(64), |some| Vec::from_iter(some.iter().map(cut)));
            for (input, output, date) in cut.iter().flatten() {
                pairs.push(Pair { input, output }, *date);
            }
        })
        .await?;
        Ok(pairs)
    }

    fn push(&mut self, Pair { input, output }: Pair<'_>, date: Option<Date>) {
        if input.is_empty() || output.is_empty() {
            self.skipped += 1;
            return;
        }
        let start = self.ids.len();
        self.ids.extend(input.iter().chain(output));
        self.bounds.push([start, start + input.len(), self.ids.len()]);
        self.dates.push(date);
    }

    pub fn len(&self) -> usize {
        self.bounds.len()
    }

    pub fn is_empty(&self) -> bool {
        self.bounds.is_empty()
    }

    pub fn get(&self, index: usize) -> Pair<'_> {
        let [start, middle, end] = self.bounds[index];
        Pair { input: &self.ids[start..middle], output: &self.ids[middle..end] }
    }

    pub fn iter(&self) -> impl Iterator<Item = Pair<'_>> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Of the inputs, and of the outputs.
    pub fn tokens(&self) -> [u64; 2] {
        let add = |[inputs, outputs]: [u64; 2], pair: Pair| {
            [inputs + pair.input.len() as u64, outputs + pair.output.len() as u64]
        };
        self.iter().fold([0; 2], add)
    }

    pub fn has_dates(&self) -> bool {
        self.dates.iter().any(Option::is_some)
    }

    /// Takes out a tenth of the pairs, unless told how many: the latest, or without dates any.
    pub fn hold_out(&mut self, count: Option<usize>, random: &mut Random) -> Self {
        let usual = Some((self.len() / 10).min(MOST_HELD_OUT)).filter(|&n| n >= FEWEST_HELD_OUT);
        let kept = self.len().saturating_sub(count.or(usual).unwrap_or(0)).max(1);
        let mut order = Vec::from_iter(0..self.bounds.len());
        order.shuffle(random);
        order.sort_by_key(|&index| self.dates[index]);
        let mut held_out = Self::default();
        order[kept..].iter().for_each(|&index| held_out.push(self.get(index), self.dates[index]));
        self.bounds = order[..kept].iter().map(|&index| self.bounds[index]).collect();
        self.dates = order[..kept].iter().map(|&index| self.dates[index]).collect();
        held_out
    }

    /// Every pair once, in batches of like lengths.
    pub fn batches(&self, size: usize, random: &mut Random) -> Vec<Vec<usize>> {
        let mut order = Vec::from_iter(0..self.len());
        order.shuffle(random);
        for pool in order.chunks_mut(size * BATCHES_IN_A_POOL) {
            // An output's padding costs most, so inputs are only grouped by powers of √2.
            pool.sort_by_key(|&index| {
                let Pair { input, output } = self.get(index);
                (input.len().pow(2).ilog2(), output.len(), input.len())
            });
        }
        let mut batches = Vec::from_iter(order.chunks(size).map(Vec::from));
        batches.shuffle(random);
        batches
    }

    pub fn add_to(&self, digest: &mut Sha256) {
        digest.update((self.len() as u64).to_le_bytes());
        for side in self.iter().flat_map(|pair| [pair.input, pair.output]) {
            digest.update((side.len() as u64).to_le_bytes());
            digest.update(bytemuck::cast_slice(side));
        }
    }
}
