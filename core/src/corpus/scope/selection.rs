//! The documents within a scope, as a source of their own.

use alloc::{borrow::Cow, boxed::Box, rc::Rc, vec, vec::Vec};

use strum::VariantArray;

use super::{
    Cleanup, Repeats, Scope,
    clutter::{cuts, without},
};
use crate::{
    import::{Batches, Document, Documents, ImportError, Source, scan},
    job::{Cancelled, Job, Stage, parallel},
};

#[derive(Debug, Default)]
pub struct Selection {
    /// The documents of the whole source.
    pub total: usize,
    /// The indices of those that are kept, rising.
    pub kept: Vec<u32>,
    /// Those that cleaning left and the filter didn't.
    pub filtered: usize,
    /// For each cleanup, the documents that it was the first to drop, or the kept ones that it cut.
    cleaned: [usize; Cleanup::VARIANTS.len()],
    /// The cleanups that cut text.
    cutting: Vec<Cleanup>,
    bytes: u64,
}

/// What a document alone tells of its fate.
struct Verdict {
    is_excluded: bool,
    passes: bool,
    /// A bit for each cleanup that cuts it.
    cut_by: u8,
    bytes: usize,
}

/// Hands over the document as cleaning leaves it, with a bit for each cleanup that cut it.
fn cleaned<T>(
    document: Document<'_>,
    cutting: &[Cleanup],
    take: impl FnOnce(Document<'_>, u8) -> T,
) -> T {
    let found = [cuts(document.title, true, cutting), cuts(document.body, false, cutting)];
    let cut_by = found.iter().flatten().fold(0, |bits, cut| bits | 1 << cut.cleanup as u8);
    let (title, body) = (without(document.title, &found[0]), without(document.body, &found[1]));
    take(Document { title: &title, body: &body, ..document }, cut_by)
}

impl Selection {
    /// `repeats` is needed if the scope removes duplicates.
    pub async fn new<E: From<ImportError> + From<Cancelled>>(
        source: &dyn Source,
        scope: &Scope,
        repeats: Option<&Repeats>,
        job: Job<'_>,
    ) -> Result<Self, E> {
        let cuts_text =
            |cleanup: &Cleanup| !cleanup.drops_documents() && !source.holds_ready_tokens();
        let cutting = Vec::from_iter(scope.cleaning.iter().copied().filter(cuts_text));
        let verdict = |document: Document<'_>, cut_by| Verdict {
            is_excluded: document.is_excluded,
            passes: scope.filter.passes(&document),
            cut_by,
            bytes: document.title.len() + document.body.len(),
        };
        let work = |(): &mut (), batch: &Documents| {
            Vec::from_iter(batch.iter().map(|document| cleaned(document, &cutting, verdict)))
        };
        let mut selection = Self::default();
        let collect = |(): &mut (), verdicts: Vec<Verdict>| {
            verdicts.iter().for_each(|verdict| selection.add(verdict, &scope.cleaning, repeats));
            Ok::<_, E>(())
        };
        scan(source, (job, Stage::Cleaning), &mut vec![(); parallel::threads()], work, collect)
            .await?;
        Ok(Self { cutting, ..selection })
    }

    fn add(&mut self, verdict: &Verdict, cleaning: &[Cleanup], repeats: Option<&Repeats>) {
        let index = self.total;
        self.total += 1;
        let drops = |cleanup: &&Cleanup| {
            cleaning.contains(cleanup)
                && match (cleanup, repeats) {
                    (Cleanup::Excluded, _) => verdict.is_excluded,
                    (Cleanup::Duplicates, Some(repeats)) => repeats.exact[index].is_some(),
                    (Cleanup::NearDuplicates, Some(repeats)) => repeats.near[index].is_some(),
                    _ => false,
                }
        };
        if let Some(&cleanup) = Cleanup::VARIANTS.iter().find(drops) {
            self.cleaned[cleanup as usize] += 1;
        } else if verdict.passes {
            self.kept.push(index as u32);
            self.bytes += verdict.bytes as u64;
            for (bit, count) in self.cleaned.iter_mut().enumerate() {
                *count += usize::from(verdict.cut_by >> bit & 1);
            }
        } else {
            self.filtered += 1;
        }
    }

    pub fn cleaned(&self, cleanup: Cleanup) -> usize {
        self.cleaned[cleanup as usize]
    }
}

pub struct Selected {
    pub whole: Rc<dyn Source>,
    pub selection: Rc<Selection>,
}

impl Source for Selected {
    fn batches(&self) -> Batches<'_> {
        let (Selection { kept, cutting, .. }, is_ready) =
            (&*self.selection, self.holds_ready_tokens());
        let (mut kept, mut indices) = (kept.iter().peekable(), 0..);
        let mut select = move |batch: Cow<'_, Documents>| {
            let mut selected = Documents::new(is_ready);
            for (document, index) in batch.iter().zip(&mut indices) {
                if kept.next_if_eq(&&index).is_some() {
                    cleaned(document, cutting, |document, _| selected.push(document));
                }
            }
            selected
        };
        Box::new(self.whole.batches().map(move |batch| Ok(Cow::Owned(select(batch?)))))
    }

    fn bytes(&self) -> u64 {
        self.selection.bytes
    }

    fn holds_ready_tokens(&self) -> bool {
        self.whole.holds_ready_tokens()
    }
}
