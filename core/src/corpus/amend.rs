//! Tagging again only the sentences that a change of the dictionary can reach.

use alloc::{borrow::ToOwned, string::String, vec::Vec};

use memchr::memmem::Finder;

use super::{Morpheme, Morphemes, Sequences, TooManyForms};
use crate::{
    import::{ImportError, Source},
    job::{Cancelled, Job, Stage},
    text::Normalized,
    tokenize::Tokenizer,
};

/// Tells text that can't hold any of some words, whatever its case and spacing.
struct Clues {
    /// For each word, its parts between spaces and rare letters with a case.
    words: Vec<Vec<Finder<'static>>>,
    has_latin: bool,
    lowered: String,
}

impl Clues {
    fn new(words: &[String]) -> Self {
        let is_gap = |c: char| c == ' ' || !c.is_ascii() && (c.is_lowercase() || c.is_uppercase());
        let words = Vec::from_iter(
            words.iter().map(|word| Normalized::new(word).as_str().to_ascii_lowercase()),
        );
        let parts =
            |word: &String| word.split(is_gap).map(|part| Finder::new(part).into_owned()).collect();
        Self {
            has_latin: words.iter().any(|word| word.contains(|c: char| c.is_ascii_lowercase())),
            words: words.iter().map(parts).collect(),
            lowered: String::new(),
        }
    }

    fn may_be_in(&mut self, text: &str) -> bool {
        if self.has_latin {
            text.clone_into(&mut self.lowered);
            self.lowered.make_ascii_lowercase();
        }
        let text = if self.has_latin { &self.lowered } else { text }.as_bytes();
        self.words.iter().any(|parts| parts.iter().all(|part| part.find(text).is_some()))
    }
}

impl Morphemes {
    /// Makes these the morphemes of `tokenizer`, which differs from the one that read `source` only
    /// in whether it keeps `words` whole. After an error they are as they were.
    pub async fn amend<E>(
        &mut self,
        source: &dyn Source,
        tokenizer: &Tokenizer,
        words: &[String],
        job: Job<'_>,
    ) -> Result<(), E>
    where
        E: From<ImportError> + From<Cancelled> + From<TooManyForms>,
    {
        let (mut clues, mut session) = (Clues::new(words), tokenizer.session());
        let (mut fresh, mut numbers) = (Sequences::default(), Vec::new());
        let (mut indices, mut bytes) = (0.., 0);
        for batch in source.batches() {
            job.step(Stage::Tokenizing, bytes, source.bytes()).await?;
            let batch = batch?;
            bytes += batch.bytes() as u64;
            for (document, index) in batch.iter().zip(&mut indices) {
                let firsts = self.sequences.first_sentences(index);
                for (part, first) in tokenizer.parts(&document).into_iter().zip(firsts) {
                    let normalized = tokenizer.normalize(part);
                    let text = normalized.as_str();
                    let sentences = clues.may_be_in(text).then(|| tokenizer.sentences(text));
                    for (sentence, number) in sentences.into_iter().flatten().zip(first..) {
                        if clues.may_be_in(&text[sentence.clone()]) {
                            session.tokenize(&text[sentence], |token| {
                                fresh
                                    .push(Morpheme::new(self.forms.intern(token.form), token.tag).0)
                            });
                            fresh.end_sentence();
                            numbers.push(number);
                        }
                    }
                }
            }
        }
        if self.forms.len() >= Morpheme::MOST_FORMS {
            return Err(TooManyForms.into());
        }
        self.sequences.replace_sentences(&numbers, &fresh);
        Ok(())
    }
}
