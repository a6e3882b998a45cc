//! A keyword's related words, and the documents that hold two words.

use alloc::{rc::Rc, string::String, vec::Vec};
use core::{cmp::Reverse, slice};

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray, VariantNames};

use super::{Basis, Error, Note, Report, SelectionError, Study, limit, models::vectors_of};
use crate::{
    compute::Device,
    corpus::Corpus,
    embedding::{Choices, EmbeddingError, FEWEST_TOKENS_TO_TRUST, Method, Settings, train::Plan},
    job::Job,
    math::{Arrange, Matrix},
    related::{Candidates, FEWEST_SHARED, Importance, Related},
    table::Table,
    text::Normalized,
    weights::inverse,
};

const DEFAULT_TOP: usize = 20;
/// A query that is in fewer documents has little evidence.
const FEWEST_DOCUMENTS_TO_TRUST: usize = 20;

/// Rows of `word`, `score`, `similarity`, `importance`, `combined`, `pmi`, `npmi` and `docs` (those
/// that hold both words); then the same as ranked by similarity, and as ranked by NPMI; then one
/// row of the query's `word` and `docs`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RelatedRequest {
    pub word: String,
    pub rank_by: RelatedBy,
    pub is_published: bool,
    /// Whether the published method counts the study's words, and not its own nouns.
    pub keeps_reading: bool,
    pub importance: Importance,
    /// Whether similarity comes from the open model, and not from vectors trained on the text.
    pub uses_model: bool,
    pub min_count: u64,
    pub top: Option<usize>,
    pub seed: u64,
    pub device: Device,
}

impl Default for RelatedRequest {
    fn default() -> Self {
        Self {
            word: String::new(),
            rank_by: RelatedBy::Score,
            is_published: false,
            keeps_reading: false,
            importance: Importance::default(),
            uses_model: false,
            min_count: 1,
            top: None,
            seed: Settings::default().seed,
            device: Device::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[derive(EnumString, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum RelatedBy {
    Score,
    Similarity,
    Npmi,
}

/// Rows of `doc`, `title`, `date` and `text`, from the document that is most about both words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TogetherRequest {
    pub words: [String; 2],
    /// By default 50.
    pub top: Option<usize>,
}

/// Vectors for the text's most frequent words, kept for the next query.
pub(super) struct TextVectors {
    pub basis: Basis,
    pub settings: Settings,
    /// `None` for a text that is too short to learn any from.
    pub vectors: Option<Rc<Matrix>>,
}

impl Study {
    pub(super) async fn related(
        &mut self,
        request: &RelatedRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let mut reading = self.reading().clone();
        if request.is_published && !request.keeps_reading {
            reading = reading.with_published_nouns();
        }
        self.while_reading(reading, async |study| study.related_as_read(request, job).await).await
    }

    async fn related_as_read(
        &mut self,
        request: &RelatedRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        if request.uses_model {
            vectors_of(&mut self.model)?;
        }
        let mut notes = Vec::new();
        let query = self.query(&request.word, &mut notes, job).await?;
        let corpus = self.corpus(job).await?;
        let word = String::from(&corpus.words[query]);
        let mut similarities = self.similarities(&corpus, query, request, &mut notes, job).await?;
        if similarities.iter().all(Option::is_none) {
            notes.push(Note::NoVector { word: word.clone() });
        }
        similarities.resize(corpus.words_with_count(request.min_count), None);
        let candidates = Candidates::new(
            &corpus,
            query,
            &similarities,
            request.importance,
            request.is_published,
        );
        let Candidates { documents, fewest_shared, .. } = candidates;
        if documents < FEWEST_DOCUMENTS_TO_TRUST || fewest_shared < FEWEST_SHARED {
            notes.push(Note::LittleEvidence { word: word.clone(), documents });
        }

        let (similar, together) =
            (candidates.used_similarly(), candidates.appearing_with(|each| each.overlap.npmi()));
        let chosen = match request.rank_by {
            RelatedBy::Score if request.is_published => &candidates.published(),
            RelatedBy::Score => &candidates.appearing_with(|each| each.score),
            RelatedBy::Similarity => &similar,
            RelatedBy::Npmi => &together,
        };
        let top = limit(request.top, DEFAULT_TOP);
        let lists = [("related", chosen), ("similar", &similar), ("together", &together)];
        let tables = lists.map(|(name, rows)| table(name, &corpus, &rows[..top.min(rows.len())]));
        let query =
            Table::new("query").with_text("word", [word]).with_integers("docs", [documents]);
        Ok(Report { tables: tables.into(), notes }.with_table(query))
    }

    /// The counted word that was typed, or else what is left of it without its ending.
    async fn query(
        &mut self,
        typed: &String,
        notes: &mut Vec<Note>,
        job: Job<'_>,
    ) -> Result<u32, Error> {
        let absent = match self.word_ids(slice::from_ref(typed), job).await {
            Err(absent @ Error::Selection(SelectionError::NotCounted { .. })) => absent,
            ids => return ids?.first().copied().ok_or(Error::EmptyQuery),
        };
        let (corpus, stem) = (
            self.corpus(job).await?,
            self.stem(Normalized::new(typed).as_str().trim(), job).await?,
        );
        let id = stem.and_then(|stem| corpus.words.id(&stem)).ok_or(absent)?;
        notes.push(Note::ReadAs { typed: typed.trim().into(), word: corpus.words[id].into() });
        Ok(id)
    }

    /// By word of the corpus, for its first so many.
    async fn similarities(
        &mut self,
        corpus: &Corpus,
        query: u32,
        request: &RelatedRequest,
        notes: &mut Vec<Note>,
        job: Job<'_>,
    ) -> Result<Vec<Option<f64>>, Error> {
        if request.uses_model {
            let model = &vectors_of(&mut self.model)?.embeddings;
            let cosines =
                model.words.id(&corpus.words[query]).map(|row| cosines(&model.vectors, row));
            let of_word = |word| Some(cosines.as_ref()?[model.words.id(word)? as usize]);
            return Ok(corpus.words.strings().iter().map(of_word).collect());
        }
        let vectors = self.text_vectors(corpus, request, notes, job).await?;
        let Some(vectors) = vectors.filter(|vectors| (query as usize) < vectors.rows()) else {
            return Ok(Vec::new());
        };
        if corpus.sequences.tokens().len() < FEWEST_TOKENS_TO_TRUST {
            notes.push(Note::ShortForVectors);
        }
        Ok(cosines(&vectors, query).into_iter().map(Some).collect())
    }

    async fn text_vectors(
        &mut self,
        corpus: &Corpus,
        request: &RelatedRequest,
        notes: &mut Vec<Note>,
        job: Job<'_>,
    ) -> Result<Option<Rc<Matrix>>, Error> {
        let choices =
            Choices { method: Method::Doc2VecDm, seed: Some(request.seed), ..Choices::default() };
        let (basis, settings) = (self.basis(), choices.for_tokens(corpus.sequences.tokens().len()));
        if let Some(kept) = self
            .text_vectors
            .as_ref()
            .filter(|kept| kept.basis == basis && kept.settings == settings)
        {
            return Ok(kept.vectors.clone());
        }
        let trained = async {
            let plan = Plan::new(corpus, &settings, u64::MAX)?.repeatable();
            self.train(&plan, request.device, job).await
        };
        let vectors = match trained.await {
            Ok((trained, ran)) => {
                notes.extend(ran);
                Some(Rc::new(trained.vectors))
            }
            Err(Error::Embedding(
                EmbeddingError::TooFewWords { .. } | EmbeddingError::NoContexts,
            )) => None,
            Err(error) => return Err(error),
        };
        self.text_vectors = Some(TextVectors { basis, settings, vectors: vectors.clone() });
        self.lessons += 1;
        Ok(vectors)
    }

    pub(super) async fn together(
        &mut self,
        request: &TogetherRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let mut notes = Vec::new();
        let [first, second] = &request.words;
        let words =
            [self.query(first, &mut notes, job).await?, self.query(second, &mut notes, job).await?];
        let corpus = self.corpus(job).await?;
        let both = |document| {
            let tokens = corpus.sequences.document(document);
            let [first, second] =
                words.map(|word| tokens.iter().filter(|&&token| token == word).count());
            (first > 0 && second > 0)
                .then_some((Reverse((first.min(second), first + second)), document))
        };
        let mut found: Vec<_> = (0..corpus.documents()).filter_map(both).collect();
        found.arrange();
        let shown: Vec<_> =
            found.iter().map(|&(_, document)| document).take(limit(request.top, 50)).collect();
        let table = self.with_documents(Table::new("together"), &shown)?;
        Ok(Report { notes, ..Report::new(table) }.with_note(Note::cut(shown.len(), found.len())))
    }
}

fn cosines(vectors: &Matrix, row: u32) -> Vec<f64> {
    let (products, lengths) = (vectors.times(vectors.row(row as usize)), vectors.row_lengths());
    let own = f64::from(lengths[row as usize]);
    let cosine =
        |(product, &length): (f32, &f32)| f64::from(product) * inverse(own * f64::from(length));
    products
        .into_iter()
        .zip(&lengths)
        .map(cosine)
        .map(|cosine| if cosine.is_finite() { cosine } else { 0.0 })
        .collect()
}

fn table(name: &str, corpus: &Corpus, rows: &[Related]) -> Table {
    let pmi = |row: &Related| if row.overlap.both > 0.0 { row.overlap.pmi() } else { 0.0 };
    Table::new(name)
        .with_text("word", rows.iter().map(|row| &corpus.words[row.word]))
        .with_reals("score", rows.iter().map(|row| row.score))
        .with_reals("similarity", rows.iter().map(|row| row.similarity.unwrap_or(0.0)))
        .with_reals("importance", rows.iter().map(|row| row.importance))
        .with_reals("combined", rows.iter().map(Related::combined))
        .with_reals("pmi", rows.iter().map(pmi))
        .with_reals("npmi", rows.iter().map(|row| row.overlap.npmi()))
        .with_integers("docs", rows.iter().map(|row| row.overlap.both as u64))
}
