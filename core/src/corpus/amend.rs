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

/// A word as its longest part, and the parts before and after that.
struct Clue {
    before: Vec<String>,
    anchor: Finder<'static>,
    after: Vec<String>,
}

/// What may stand between a phrase's parts, in prose or among ready tokens.
const GAPS: [char; 2] = [' ', ','];

impl Clue {
    fn new(word: &str) -> Self {
        let has_rare_case = |c: char| !c.is_ascii() && (c.is_lowercase() || c.is_uppercase());
        let parts = word.split(|c| GAPS.contains(&c) || has_rare_case(c));
        let mut before = Vec::from_iter(parts.map(String::from));
        let longest = (0..before.len()).max_by_key(|&part| before[part].len()).unwrap_or(0);
        let mut after = before.split_off(longest);
        let anchor = Finder::new(&after.remove(0)).into_owned();
        // Only Latin is lowered for the search, so such a word is known by its longest part alone.
        if word.contains(has_rare_case) {
            (before, after) = Default::default();
        }
        Self { before, anchor, after }
    }

    fn is_in(&self, text: &str) -> bool {
        let mut from = 0;
        while let Some(found) = self.anchor.find(&text.as_bytes()[from..]) {
            let (left, right) =
                (&text[..from + found], &text[from + found + self.anchor.needle().len()..]);
            let mut before = self.before.iter().rev();
            if before
                .try_fold(left, |left, part| {
                    left.trim_end_matches(GAPS).strip_suffix(part.as_str())
                })
                .is_some()
                && self
                    .after
                    .iter()
                    .try_fold(right, |right, part| {
                        right.trim_start_matches(GAPS).strip_prefix(part.as_str())
                    })
                    .is_some()
            {
                return true;
            }
            from += found + 1;
        }
        false
    }
}

/// Tells text that can't hold any of some words, whatever its case and spacing.
struct Clues {
    words: Vec<Clue>,
    has_latin: bool,
    lowered: String,
}

impl Clues {
    fn new(words: &[String]) -> Self {
        let words = Vec::from_iter(
            words.iter().map(|word| Normalized::new(word).as_str().to_ascii_lowercase()),
        );
        Self {
            has_latin: words.iter().any(|word| word.contains(|c: char| c.is_ascii_lowercase())),
            words: words.iter().map(|word| Clue::new(word)).collect(),
            lowered: String::new(),
        }
    }

    fn may_be_in(&mut self, text: &str) -> bool {
        if self.has_latin {
            text.clone_into(&mut self.lowered);
            self.lowered.make_ascii_lowercase();
        }
        let text = if self.has_latin { &self.lowered } else { text };
        self.words.iter().any(|word| word.is_in(text))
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
