//! What tokenizers learn from a study's text.

use super::{Error, Study};
use crate::{
    discover::{Sample, Sorted, cohesive_parts},
    job::Job,
    tokenize::{Lexicon, Reading, TokenizerKind},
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
                let (names, counts) =
                    Sample::read::<Error>(self.source()?, job).await?.pieces.into_parts();
                lexicon.left_parts = cohesive_parts(&Sorted::new(&names, &counts));
            }
            _ => (),
        }
        Ok(lexicon)
    }

    /// The reading for a model to keep, with which any other text is cut as this one was.
    pub(super) async fn fixed_reading(&mut self, job: Job<'_>) -> Result<Reading, Error> {
        Ok(Reading { lexicon: Some(self.lexicon(job).await?), ..self.reading().clone() })
    }
}
