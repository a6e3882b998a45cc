use alloc::vec::Vec;

use super::units::is_unspaced;
use crate::{
    import::{Documents, ImportError, Source, scan},
    job::{Cancelled, Job, Stage, parallel},
    text::Normalized,
};

/// Stands after each run.
pub const EDGE: char = '\n';

/// The runs to learn from. Their number is bounded, as their statistics take far more memory.
#[derive(Debug, Default)]
pub struct Runs {
    pub(super) characters: Vec<char>,
}

impl Runs {
    const MOST_CHARACTERS: usize = 6_000_000;
    /// Of UTF-8, in which these scripts take three bytes a character.
    const MOST_BYTES: u64 = 3 * Self::MOST_CHARACTERS as u64;

    /// All of the sources or, if they are very large, documents from all over them.
    pub async fn read<E: From<ImportError> + From<Cancelled>>(
        sources: &[&dyn Source],
        job: Job<'_>,
    ) -> Result<Self, E> {
        let bytes: u64 = sources.iter().map(|source| source.bytes()).sum();
        let stride = bytes.div_ceil(Self::MOST_BYTES).max(1) as usize;
        let of_batch = |(): &mut (), batch: &Documents| {
            let mut runs = Self::default();
            for text in
                batch.iter().step_by(stride).flat_map(|document| [document.title, document.body])
            {
                runs.add(Normalized::new(text).as_str());
            }
            runs
        };
        let mut all = Self::default();
        for &source in sources {
            let collect = |(): &mut (), runs: Self| {
                all.extend(runs.characters);
                Ok::<_, E>(())
            };
            scan(
                source,
                (job, Stage::Reading),
                &mut alloc::vec![(); parallel::threads()],
                of_batch,
                collect,
            )
            .await?;
        }
        Ok(all)
    }

    /// Adds the runs of normalised text.
    pub fn add(&mut self, text: &str) {
        for run in text.split(|c| !is_unspaced(c)).filter(|run| !run.is_empty()) {
            self.extend(run.chars().chain([EDGE]));
        }
    }

    pub fn characters(&self) -> usize {
        self.characters.iter().filter(|&&c| c != EDGE).count()
    }

    fn extend(&mut self, characters: impl IntoIterator<Item = char>) {
        let room = Self::MOST_CHARACTERS - self.characters.len();
        self.characters.extend(characters.into_iter().take(room));
    }
}
