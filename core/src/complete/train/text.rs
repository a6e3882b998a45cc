use alloc::{vec, vec::Vec};
use core::cmp::Reverse;

use super::Settings;
use crate::{
    complete::{
        tokens::{LINE_BREAK, is_too_long, is_word, tokens},
        vocabulary::Vocabulary,
    },
    import::{Documents, ImportError, Source, scan},
    job::{Cancelled, Job, Stage, parallel},
    text::{Interner, Normalized, Strings},
};

/// The training text as one stream, with a line break before each document.
pub struct Text {
    pub(super) vocabulary: Vocabulary,
    /// Every distinct token by id: first the vocabulary's, then those that were too rare for it.
    pub(super) forms: Strings,
    pub(super) counts: Vec<u64>,
    /// For each id, whether it is a word of the vocabulary, which is what a model predicts.
    pub(super) is_target: Vec<bool>,
    pub(super) stream: Vec<u32>,
    pub documents: usize,
}

/// One thread's own numbering of forms.
#[derive(Default)]
struct Reader {
    forms: Interner,
    shared_ids: Vec<u32>,
}

impl Reader {
    fn read(&mut self, documents: &Documents) -> (usize, Vec<u32>) {
        let mut stream = Vec::new();
        for document in documents.iter() {
            let text = document.text();
            let normalized = Normalized::new(&text);
            let text = normalized.as_str().trim();
            stream.extend((!text.is_empty()).then(|| self.forms.intern(LINE_BREAK)));
            stream.extend(tokens(text).map(|token| self.forms.intern(&text[token])));
        }
        (documents.len(), stream)
    }
}

impl Text {
    pub async fn read<E: From<ImportError> + From<Cancelled>>(
        source: &dyn Source,
        settings: &Settings,
        job: Job<'_>,
    ) -> Result<Self, E> {
        let (mut forms, mut stream, mut documents) = (Interner::default(), Vec::new(), 0);
        let mut readers = Vec::from_iter((0..parallel::threads()).map(|_| Reader::default()));
        let collect = |reader: &mut Reader, (count, tokens): (usize, Vec<u32>)| {
            let new_forms = reader.shared_ids.len() as u32..reader.forms.len() as u32;
            reader.shared_ids.extend(new_forms.map(|id| forms.intern(&reader.forms[id])));
            stream.extend(tokens.into_iter().map(|id| reader.shared_ids[id as usize]));
            documents += count;
            Ok::<_, E>(())
        };
        scan(source, (job, Stage::Tokenizing), &mut readers, Reader::read, collect).await?;
        drop(readers);
        Ok(Self::new(&forms, stream, documents, settings))
    }

    fn new(forms: &Interner, mut stream: Vec<u32>, documents: usize, settings: &Settings) -> Self {
        let mut counts = vec![0; forms.len()];
        stream.iter().for_each(|&id| counts[id as usize] += 1);
        let vocabulary = most_frequent(forms.strings(), &counts, settings);

        let mut renumbered = vocabulary.tokens().clone();
        let new_id = |form| {
            vocabulary.id(form).unwrap_or_else(|| {
                renumbered.push(form);
                renumbered.len() as u32 - 1
            })
        };
        let new_ids = Vec::from_iter(forms.strings().iter().map(new_id));
        stream.iter_mut().for_each(|id| *id = new_ids[*id as usize]);
        for (&id, count) in new_ids.iter().zip(counts.clone()) {
            counts[id as usize] = count;
        }
        let mut is_target = Vec::from_iter(vocabulary.tokens().iter().map(is_word));
        is_target.resize(renumbered.len(), false);
        Self { vocabulary, forms: renumbered, counts, is_target, stream, documents }
    }

    /// The words in the text, without its marks.
    pub fn words(&self) -> u64 {
        self.forms
            .iter()
            .zip(&self.counts)
            .filter(|(form, _)| is_word(form))
            .map(|(_, count)| count)
            .sum()
    }

    pub fn has_nothing_to_suggest(&self) -> bool {
        !self.is_target.contains(&true)
    }

    /// For each token of the vocabulary; 0 for a mark.
    pub(super) fn word_counts(&self) -> impl Iterator<Item = u64> + Clone {
        (0..self.vocabulary.len()).map(|id| if self.is_target[id] { self.counts[id] } else { 0 })
    }
}

fn most_frequent(forms: &Strings, counts: &[u64], settings: &Settings) -> Vocabulary {
    let counted = counts.iter().zip(forms.iter());
    let kept = counted.filter(|&(&count, form)| count >= settings.min_count && !is_too_long(form));
    Vocabulary::new(first_by_count(kept.map(|(&count, form)| (count, form)), settings.vocab))
}

/// The `most` strings with the highest counts, whatever order they come in.
pub(super) fn first_by_count<'a>(
    counted: impl Iterator<Item = (u64, &'a str)>,
    most: usize,
) -> impl Iterator<Item = &'a str> {
    let mut counted = Vec::from_iter(counted.map(|(count, string)| (Reverse(count), string)));
    if counted.len() > most {
        counted.select_nth_unstable(most);
    }
    counted.into_iter().take(most).map(|(_, string)| string)
}
