//! Documents that repeat another, exactly or nearly.
//!
//! Likeness is the Jaccard index of the documents' runs of letters, as one-permutation hashing
//! estimates it (Li, Owen and Zhang 2012). Only documents whose sketches agree in a whole band are
//! compared, so the time grows with the text and not with its pairs.

use alloc::{boxed::Box, vec, vec::Vec};

use crate::{
    import::{Document, Documents, ImportError, Source, scan},
    job::{Cancelled, Job, Stage, parallel},
    math::Arrange,
    text::{Normalized, Script},
};

const BINS: usize = 128;
const BAND: usize = 8;
const LEAST_PERCENT_SHARED: usize = 80;
/// One changed letter makes a shorter text another.
const FEWEST_LETTERS: usize = 20;
/// Of the documents that share a band, each meets so many of the first.
const COMPARED: usize = 8;
const ODD: u64 = 0x9e37_79b9_7f4a_7c15;

/// For each document, the index of one that it repeats.
#[derive(Debug)]
pub struct Repeats {
    /// The same but for spacing.
    pub exact: Vec<Option<u32>>,
    /// Exact repeats too.
    pub near: Vec<Option<u32>>,
}

struct Print {
    /// `None` for an empty document.
    hash: Option<u64>,
    /// A byte of the lowest hash in each bin, or 0 for an empty bin.
    sketch: Option<Box<[u8; BINS]>>,
    is_excluded: bool,
}

impl Repeats {
    pub async fn find<E: From<ImportError> + From<Cancelled>>(
        source: &dyn Source,
        job: Job<'_>,
    ) -> Result<Self, E> {
        let mut prints = Vec::new();
        let work = |(): &mut (), batch: &Documents| Vec::from_iter(batch.iter().map(Print::of));
        let collect = |(): &mut (), batch| {
            prints.extend(batch);
            Ok::<_, E>(())
        };
        scan(source, (job, Stage::Cleaning), &mut vec![(); parallel::threads()], work, collect)
            .await?;

        let mut exact = vec![None; prints.len()];
        link(&prints, &mut exact, &|print| print.hash, &|_, _| true);
        let mut near = exact.clone();
        for band in 0..BINS / BAND {
            job.step(Stage::Cleaning, 0, 0).await?;
            link(&prints, &mut near, &|print| print.band(band), &Print::is_like);
        }
        Ok(Self { exact, near })
    }
}

/// Gives each document that has no original yet the first that shares its key and is alike.
fn link(
    prints: &[Print],
    originals: &mut [Option<u32>],
    key: &dyn Fn(&Print) -> Option<u64>,
    are_alike: &dyn Fn(&Print, &Print) -> bool,
) {
    // An excluded row comes last, or it and its copy would both be removed.
    let keyed = |(index, print): (u32, &Print)| Some((key(print)?, print.is_excluded, index));
    let mut order: Vec<_> = (0..).zip(prints).filter_map(keyed).collect();
    order.arrange();
    for bucket in order.chunk_by(|a, b| a.0 == b.0) {
        for (place, &(.., index)) in bucket.iter().enumerate() {
            let mut earlier = bucket[..place.min(COMPARED)].iter().map(|&(.., other)| other);
            let is_alike =
                |&other: &u32| are_alike(&prints[index as usize], &prints[other as usize]);
            let original = &mut originals[index as usize];
            *original = original.or_else(|| earlier.find(is_alike));
        }
    }
}

#[inline]
fn mixed(value: u64) -> u64 {
    let product = (value ^ value >> 32).wrapping_mul(ODD);
    (product ^ product >> 29).wrapping_mul(ODD)
}

impl Print {
    fn of(document: Document<'_>) -> Self {
        let (mut hash, mut run, mut letters, mut lowest) = (0, 0_u64, 0, [u32::MAX; BINS]);
        for part in [document.title, document.body] {
            for c in Normalized::new(part).as_str().chars().filter(|&c| c > ' ') {
                hash = (u64::rotate_left(hash, 23) ^ u64::from(c)).wrapping_mul(ODD);
                if Script::of(c).is_wordlike() {
                    // A run is what fits in 64 bits: five syllables, or nine Latin letters.
                    let bits = if c.is_ascii() { 7 } else { 13 };
                    run = run << bits ^ u64::from(c.to_ascii_lowercase());
                    let mixed = mixed(run);
                    let bin = &mut lowest[(mixed >> (u64::BITS - BINS.ilog2())) as usize];
                    *bin = (*bin).min((mixed >> 24) as u32);
                    letters += 1;
                }
            }
        }
        let byte = |lowest: u32| if lowest == u32::MAX { 0 } else { 1 + (lowest % 255) as u8 };
        Self {
            hash: (hash != 0).then_some(hash),
            sketch: (letters >= FEWEST_LETTERS).then(|| Box::new(lowest.map(byte))),
            is_excluded: document.is_excluded,
        }
    }

    fn band(&self, band: usize) -> Option<u64> {
        let bytes = self.sketch.as_ref()?.as_chunks::<BAND>().0[band];
        Some(u64::from_le_bytes(bytes)).filter(|&key| key != 0)
    }

    fn is_like(&self, other: &Self) -> bool {
        let (Some(first), Some(second)) = (&self.sketch, &other.sketch) else { return false };
        let filled = first.iter().zip(second.iter()).filter(|&(a, b)| a | b != 0);
        let (shared, all) =
            filled.fold((0, 0), |(n, all), (a, b)| (n + usize::from(a == b), all + 1));
        100 * shared >= LEAST_PERCENT_SHARED * all
    }
}
