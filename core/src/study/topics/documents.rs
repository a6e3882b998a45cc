//! The tables that come of reading the study's text with a topic model.

use alloc::{
    rc::Rc,
    string::{String, ToString},
    vec::Vec,
};
use core::ops::Range;

use super::TopicsRequest;
use crate::{
    corpus::Corpus,
    import::Period,
    job::Job,
    math::highest,
    study::{Error, Field, Note, Report, SelectionError, Study},
    table::Table,
    tokenize::Reading,
    topics::{Inference, TopicError, TopicModel, coherence},
};

/// What is kept of the text between requests.
pub struct ReadText {
    pub reading: Reading,
    pub corpus: Rc<Corpus>,
    /// A row for each document, made when first needed.
    pub shares: Option<Rc<[f32]>>,
}

/// The text in the model's terms.
pub struct Text {
    model: Rc<TopicModel>,
    corpus: Rc<Corpus>,
    /// The model's number for each word of the corpus.
    known: Vec<Option<u32>>,
}

impl Text {
    pub fn documents(&self) -> usize {
        self.corpus.documents()
    }

    fn words(&self, documents: Range<usize>) -> Vec<&[u32]> {
        documents.map(|document| self.corpus.sequences.document(document)).collect()
    }

    fn inference(&self) -> Inference<'_> {
        Inference::new(&self.model.topics, &self.known)
    }

    fn has_known_word(&self, document: usize) -> bool {
        self.corpus
            .sequences
            .document(document)
            .iter()
            .any(|&word| self.known[word as usize].is_some())
    }

    pub fn report(&self, table: Table) -> Report {
        let documents =
            (0..self.documents()).filter(|&document| !self.has_known_word(document)).count();
        Report::new(table).with_note((documents > 0).then_some(Note::NoKnownWords { documents }))
    }

    pub async fn mixtures(
        &self,
        documents: Range<usize>,
        chosen: Range<usize>,
        job: Job<'_>,
    ) -> Result<Table, Error> {
        let shares = self.inference().mixtures(&self.words(documents.clone()), job).await?;
        let cells =
            documents.flat_map(|document| chosen.clone().map(move |topic| (document, topic)));
        let rows = shares.chunks_exact(self.model.topics.topics());
        Ok(Table::new("mixtures")
            .with_integers("doc", cells.clone().map(|(document, _)| document + 1))
            .with_integers("topic", cells.map(|(_, topic)| topic + 1))
            .with_reals("share", rows.flat_map(|row| &row[chosen.clone()]).copied()))
    }

    pub async fn coherence(&self, chosen: Range<usize>, job: Job<'_>) -> Result<Report, Error> {
        let all = coherence(&self.model.topics, &self.known, &self.words(0..self.documents()), job)
            .await?;
        let table = Table::new("coherence")
            .with_integers("topic", chosen.start + 1..=chosen.end)
            .with_text("name", &self.model.names()[chosen.clone()])
            .with_reals("npmi", all[chosen.clone()].iter().map(|each| each.npmi))
            .with_reals("c_v", all[chosen].iter().map(|each| each.c_v));
        Ok(Report::new(table))
    }

    pub async fn perplexity(&self, job: Job<'_>) -> Result<Report, Error> {
        let likelihood =
            self.inference().log_likelihood(&self.words(0..self.documents()), job).await?;
        let likelihood = likelihood.ok_or(TopicError::NothingToPredict)?;
        let table = Table::new("perplexity").with_reals("log_likelihood", [likelihood]);
        Ok(Report::new(table.with_reals("perplexity", [libm::exp(-likelihood)])))
    }
}

impl Study {
    pub(super) async fn read_text(
        &mut self,
        request: &TopicsRequest,
        job: Job<'_>,
    ) -> Result<Text, Error> {
        let open = self.open_topics()?;
        let model = open.model.clone();
        let reading = request
            .reading
            .as_deref()
            .cloned()
            .or_else(|| Reading::of(&model.manifest))
            .unwrap_or_default();
        let corpus = match open.text.as_ref().filter(|text| text.reading == reading) {
            Some(text) => text.corpus.clone(),
            None => {
                let corpus = self.corpus_as(reading.clone(), job).await?;
                self.open_topics()?.text =
                    Some(ReadText { reading, corpus: corpus.clone(), shares: None });
                corpus
            }
        };
        let known = corpus.words.strings().iter().map(|word| model.words.id(word)).collect();
        Ok(Text { model, corpus, known })
    }

    async fn all_shares(&mut self, text: &Text, job: Job<'_>) -> Result<Rc<[f32]>, Error> {
        let kept = &mut self.open_topics()?.text.as_mut().ok_or(Error::NoText)?.shares;
        if let Some(shares) = kept {
            return Ok(shares.clone());
        }
        let shares = text.inference().mixtures(&text.words(0..text.documents()), job).await?;
        Ok(kept.insert(shares.into()).clone())
    }

    pub(super) async fn mixture(
        &mut self,
        request: &TopicsRequest,
        number: usize,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let text = self.read_text(request, job).await?;
        let document = Error::check_document(number, text.documents())?;
        let (shares, names) = (self.all_shares(&text, job).await?, text.model.names());
        let table = Table::new("mixture")
            .with_integers("topic", 1..=names.len())
            .with_text("name", &names)
            .with_reals("share", shares[document * names.len()..][..names.len()].iter().copied());
        let note = (!text.has_known_word(document)).then_some(Note::NoKnownWords { documents: 1 });
        Ok(Report::new(table)
            .with_table(self.with_documents(Table::new("documents"), &[document])?)
            .with_note(note))
    }

    pub(super) async fn typical_documents(
        &mut self,
        request: &TopicsRequest,
        chosen: Range<usize>,
        top: usize,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let text = self.read_text(request, job).await?;
        let (shares, topics) = (self.all_shares(&text, job).await?, text.model.topics.topics());
        let readable: Vec<_> =
            (0..text.documents()).filter(|&document| text.has_known_word(document)).collect();
        let mut rows = Vec::new();
        for topic in chosen {
            let own: Vec<_> =
                readable.iter().map(|document| shares[document * topics + topic]).collect();
            rows.extend(
                highest(&own, top, 0.0)
                    .into_iter()
                    .map(|place| (topic, own[place], readable[place])),
            );
        }
        let table = Table::new("typical")
            .with_integers("topic", rows.iter().map(|row| row.0 + 1))
            .with_reals("share", rows.iter().map(|row| row.1));
        Ok(text.report(self.with_documents(table, &Vec::from_iter(rows.iter().map(|row| row.2)))?))
    }

    /// Documents with no known word are left out, as their shares are only the prior's.
    pub(super) async fn topic_shares(
        &mut self,
        request: &TopicsRequest,
        chosen: Range<usize>,
        (by, period): (Field, Option<Period>),
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let mut sets: Vec<(String, Vec<usize>)> = match by {
            Field::Date => self
                .documents_by_period(period)?
                .into_iter()
                .map(|(start, set)| (start.to_string(), set))
                .collect(),
            _ => self.documents_by_value(by)?.into_iter().collect(),
        };
        if sets.is_empty() {
            return Err(SelectionError::NoValues { field: by }.into());
        }
        let text = self.read_text(request, job).await?;
        let (shares, topics) = (self.all_shares(&text, job).await?, text.model.topics.topics());
        sets.retain_mut(|(_, set)| {
            set.retain(|&document| text.has_known_word(document));
            !set.is_empty()
        });
        let rows = sets
            .iter()
            .flat_map(|(value, set)| chosen.clone().map(move |topic| (value, set, topic)));
        let mean = |(_, set, topic): (_, &Vec<usize>, usize)| {
            set.iter().map(|document| f64::from(shares[document * topics + topic])).sum::<f64>()
                / set.len() as f64
        };
        let names = text.model.names();
        let table = Table::new("shares")
            .with_text(by.into(), rows.clone().map(|row| row.0))
            .with_integers("topic", rows.clone().map(|row| row.2 + 1))
            .with_text("name", rows.clone().map(|row| &names[row.2]))
            .with_reals("share", rows.clone().map(mean))
            .with_integers("docs", rows.map(|row| row.1.len()));
        Ok(text.report(table))
    }
}
