//! The documents to start from and those to find, in one corpus.

use alloc::rc::Rc;
use core::ops::Range;

use super::{Against, Error, SimilarRequest, Study, model_reading::typed_source};
use crate::{corpus::Corpus, import::Source, job::Job, tokenize::Tokenizer};

pub(super) struct Sides {
    pub corpus: Rc<Corpus>,
    pub queries: Range<usize>,
    pub targets: Range<usize>,
    /// Whether the one query is a typed sentence.
    pub is_search: bool,
}

impl Study {
    pub(super) async fn sides(
        &mut self,
        request: &SimilarRequest,
        job: Job<'_>,
    ) -> Result<Sides, Error> {
        if let Some(sentence) = &request.sentence {
            return self.sides_of_search(sentence, job).await;
        }
        let (corpus, own, targets) = if request.against == Against::EachOther {
            let corpus = self.corpus(job).await?;
            let own = corpus.documents();
            (corpus, own, 0..own)
        } else {
            let tokenizer = self.tokenizer(job).await?;
            let (corpus, added) = self.corpus_with(None, &tokenizer, job).await?;
            (corpus, added.start, added)
        };
        if request.against == Against::Partner && own != targets.len() {
            return Err(Error::Unpaired { left: own, right: targets.len() });
        }
        let queries = match request.document {
            Some(number) => Error::check_document(number, own)?..number,
            None => 0..own,
        };
        Ok(Sides { corpus, queries, targets, is_search: false })
    }

    async fn sides_of_search(&mut self, sentence: &str, job: Job<'_>) -> Result<Sides, Error> {
        if sentence.trim().is_empty() {
            return Err(Error::EmptyQuery);
        }
        let tokenizer = if self.source()?.holds_ready_tokens() {
            // Nobody types a sentence as tokens between commas.
            let mut reader = self.without_text();
            reader.set_reading(self.reading().clone());
            reader.set_source(typed_source(&[sentence]));
            reader.tokenizer(job).await?
        } else {
            self.tokenizer(job).await?
        };
        let (corpus, queries) =
            self.corpus_with(Some(&*typed_source(&[sentence])), &tokenizer, job).await?;
        Ok(Sides { corpus, targets: 0..queries.start, queries, is_search: true })
    }

    /// The corpus with typed text, or else the second source, after its own documents; and their place.
    async fn corpus_with(
        &mut self,
        typed: Option<&dyn Source>,
        tokenizer: &Tokenizer,
        job: Job<'_>,
    ) -> Result<(Rc<Corpus>, Range<usize>), Error> {
        let mut morphemes = Rc::unwrap_or_clone(self.morphemes(job).await?);
        let own = morphemes.sequences.documents();
        let more = typed.map_or_else(|| self.second_source(), Ok)?;
        morphemes.read::<Error>(more, tokenizer, job).await?;
        let added = own..morphemes.sequences.documents();
        Ok((Rc::new(Corpus::new(morphemes, &self.filter(job).await?)), added))
    }
}
