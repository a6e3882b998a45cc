//! What a map shows.

use alloc::{string::String, vec::Vec};

use hashbrown::HashSet;

use super::{
    Error, MapPoints, MapRequest, Note, Study,
    keywords::why_empty,
    limit,
    models::vectors_of,
    neighbors::{Finder, Found},
};
use crate::{
    compute::Device,
    embedding::{EmbeddingError, Embeddings, Search},
    job::{Job, Stage},
    keywords::{self, RankBy},
    math::{
        Arrange, Matrix,
        vector::{length, unit},
    },
    table::Table,
    weights::{Counts, Weighting, Weights},
};

const DEFAULT_TOP: usize = 500;

pub(super) struct Chosen {
    pub labels: Table,
    /// Of unit length, so that distance on the map stands for the cosine that finds neighbours.
    pub vectors: Matrix,
    pub notes: Vec<Note>,
}

impl Chosen {
    fn words(model: &Embeddings, words: &[Found], notes: Vec<Note>) -> Self {
        let labels = Table::new("map").with_text("word", words.iter().map(|each| &each.word));
        let values = words.iter().flat_map(|each| unit(&each.vector)).collect();
        Self { labels, vectors: Matrix::new(values, model.vectors.columns()), notes }
    }
}

impl Study {
    pub(super) async fn map_points(
        &mut self,
        request: &MapRequest,
        job: Job<'_>,
    ) -> Result<Chosen, Error> {
        let top = limit(request.top, DEFAULT_TOP);
        let model = &vectors_of(&mut self.model)?.embeddings;
        match &request.points {
            MapPoints::Vocabulary => {
                let ids = (0..model.words.len() as u32).take(top);
                let words = Vec::from_iter(ids.map(|id| Found::by_id(model, id)));
                let cut = Note::cut(words.len(), model.words.len());
                Ok(Chosen::words(model, &words, Vec::from_iter(cut)))
            }
            MapPoints::Words { words, neighbors } => {
                self.words_and_neighbors(words, *neighbors, job).await
            }
            MapPoints::Keywords => self.top_keywords(top, job).await,
            MapPoints::Documents => self.document_points(job).await,
        }
    }

    async fn words_and_neighbors(
        &mut self,
        typed: &[String],
        neighbors: usize,
        job: Job<'_>,
    ) -> Result<Chosen, Error> {
        let reader = self.without_text();
        let open = vectors_of(&mut self.model)?;
        let model = &open.embeddings;
        let (mut words, notes) = find_known(Finder::new(model, reader), typed, job).await?;
        if neighbors == 0 {
            return Ok(Chosen::words(model, &words, notes));
        }
        let search = open.search.get_or_insert_with(|| Search::new(&model.vectors));
        let mut found = Vec::new();
        for (done, given) in (0..).zip(&words) {
            job.step(Stage::Arranging, done, words.len() as u64).await?;
            let (query, own, compute) =
                (unit(&given.vector), given.id.as_slice(), &mut self.compute);
            let near =
                search.nearest_to(&model.vectors, &query, own, neighbors, compute, Device::Cpu);
            found.extend(near.await.nearest.into_iter().map(|each| (each, given.word.clone())));
        }
        // A word that is near two goes with the nearer.
        found.arrange_by(|a, b| b.0.similarity.total_cmp(&a.0.similarity));
        let mut seen: HashSet<_> = words.iter().filter_map(|each| each.id).collect();
        let mut near = Vec::from_iter(words.iter().map(|each| each.word.clone()));
        for (neighbor, word) in found.into_iter().filter(|(neighbor, _)| seen.insert(neighbor.word))
        {
            words.push(Found::by_id(model, neighbor.word));
            near.push(word);
        }
        let chosen = Chosen::words(model, &words, notes);
        Ok(Chosen { labels: chosen.labels.with_text("near", near), ..chosen })
    }

    async fn document_points(&mut self, job: Job<'_>) -> Result<Chosen, Error> {
        let sums = self.document_vectors(job).await?;
        let placed: Vec<_> = (0..sums.rows()).filter(|&row| length(sums.row(row)) > 0.0).collect();
        let labels = Table::new("map")
            .with_integers("doc", placed.iter().map(|document| document + 1))
            .with_text("title", self.titles(placed.iter().copied())?);
        let documents = sums.rows() - placed.len();
        let notes = Vec::from_iter((documents > 0).then_some(Note::NotOnMap { documents }));
        Ok(Chosen { labels, vectors: sums.unit_rows(placed), notes })
    }

    async fn top_keywords(&mut self, top: usize, job: Job<'_>) -> Result<Chosen, Error> {
        let corpus = self.corpus(job).await?;
        let mut ranked =
            keywords::of_corpus(&Weights::new(Counts::new(&corpus, 1), Weighting::Tfidf));
        keywords::rank(&mut ranked, RankBy::Tfidf, usize::MAX);
        let model = &vectors_of(&mut self.model)?.embeddings;
        let (mut words, mut unknown) = (Vec::new(), Vec::new());
        for word in ranked.iter().map(|keyword| &corpus.words[keyword.word]) {
            match Found::by_word(model, word) {
                _ if words.len() == top => break,
                Some(found) => words.push(found),
                None => unknown.push(word.into()),
            }
        }
        let spelt = words.iter().filter(|each| each.id.is_none()).map(|each| each.word.clone());
        let notes =
            [why_empty(&corpus, 1), Note::not_in_model(unknown), Note::spelt(spelt.collect())];
        Ok(Chosen::words(model, &words, notes.into_iter().flatten().collect()))
    }
}

/// The model's words for those that were typed, each once. Only if it knows none is that an error.
async fn find_known<'a>(
    mut finder: Finder<'a>,
    typed: &[String],
    job: Job<'_>,
) -> Result<(Vec<Found<'a>>, Vec<Note>), Error> {
    let mut seen = HashSet::new();
    let (mut words, mut unknown) = (Vec::new(), Vec::new());
    for word in typed {
        match finder.find(word, job).await {
            Ok(found) => words.extend(seen.insert(found.word.clone()).then_some(found)),
            Err(Error::Embedding(EmbeddingError::UnknownWord { word, .. }))
                if unknown.len() + 1 < typed.len() =>
            {
                unknown.push(word);
            }
            Err(error) => return Err(error),
        }
    }
    if words.is_empty() {
        return Err(Error::EmptyQuery);
    }
    let mut notes = finder.into_notes();
    notes.extend(Note::not_in_model(unknown));
    Ok((words, notes))
}
