//! What tokenizers learn from a study's text.

use alloc::vec::Vec;

use super::{Error, Study};
use crate::{
    discover::{Sample, Sorted, cohesive_parts},
    job::Job,
    text::{Interner, counted_form},
    tokenize::{
        HanKanaWords, Lexicon, Reading, TokenizerKind,
        discovery::{Discovered, discover},
    },
};

impl Study {
    /// The reading's own lexicon, or else what its tokenizer learns from the text.
    pub(super) async fn lexicon(&mut self, job: Job<'_>) -> Result<Lexicon, Error> {
        if let Some(lexicon) = &self.reading().lexicon {
            return Ok(lexicon.clone());
        }
        let mut lexicon = Lexicon::default();
        match self.reading().tokenizer {
            _ if self.source()?.holds_ready_tokens() => (),
            TokenizerKind::Cohesion => {
                if self.left_parts.is_none() {
                    let (names, counts) =
                        Sample::read::<Error>(self.source()?, job).await?.pieces.into_parts();
                    self.left_parts = Some(cohesive_parts(&Sorted::new(&names, &counts)));
                }
                lexicon.left_parts = self.left_parts.clone().unwrap_or_default();
            }
            _ if self.discovers()? => {
                for found in self.accepted_words(job).await? {
                    let list = if found.is_firm {
                        &mut lexicon.firm_words
                    } else {
                        &mut lexicon.other_words
                    };
                    list.push(found.word);
                }
                lexicon.han_kana = self.han_kana.clone();
            }
            _ => (),
        }
        Ok(lexicon)
    }

    pub(super) fn discovers(&self) -> Result<bool, Error> {
        let Reading { tokenizer, discover, .. } = *self.reading();
        Ok(discover && tokenizer == TokenizerKind::Tagger && !self.source()?.holds_ready_tokens())
    }

    /// The discovered words that the user hasn't rejected.
    pub(super) async fn accepted_words(&mut self, job: Job<'_>) -> Result<Vec<Discovered>, Error> {
        if self.discovered.is_none() {
            let tagger = self.tagger()?;
            let sample = Sample::read::<Error>(self.source()?, job).await?;
            let han_kana = HanKanaWords::learn(&sample.pieces, job).await?;
            self.discovered = Some(discover(sample, tagger, job).await?);
            self.han_kana = han_kana;
        }
        let rejected: Interner =
            self.reading().dictionary.rejected.iter().map(|word| counted_form(word)).collect();
        let found = self.discovered.iter().flatten();
        Ok(found.filter(|found| rejected.id(&found.word).is_none()).cloned().collect())
    }

    /// The reading for a model to keep, with which any other text is cut as this one was.
    pub(super) async fn fixed_reading(&mut self, job: Job<'_>) -> Result<Reading, Error> {
        Ok(Reading { lexicon: Some(self.lexicon(job).await?), ..self.reading().clone() })
    }
}
