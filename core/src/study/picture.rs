//! A few sentences in three dimensions, before and after the change of basis.

use alloc::{string::String, vec, vec::Vec};
use core::ops::ControlFlow;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{
    Error, Note, Report, Study, keywords::why_empty, map::MOST_DIMENSIONS, models::vectors_of,
};
use crate::{
    compute::Device,
    corpus::Corpus,
    embedding::Search,
    job::Job,
    math::{
        Arrange, Components, Matrix, random_stream,
        vector::{add_scaled, inner, unit},
    },
    similarity::{Basis, Probe, Space},
    table::Table,
    text::{Normalized, sentences},
    weights::{Counts, Weighting, Weights},
};

/// Three tables. The sentences (`doc`, `text`) and their words' axes (`word`) each have `before_x`,
/// `before_y`, `before_z`, `after_x`, `after_y` and `after_z`. Then each pair of sentences (`doc`,
/// `other`) has its cosine `before` and `after`, measured in all dimensions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PictureRequest {
    /// The text's first three if there are none.
    pub sentences: Vec<String>,
}

const MOST_SENTENCES: usize = 6;
/// More axes can't be told apart, so only the most frequent words are drawn.
const MOST_AXES: usize = 30;
/// A few words alone would be spread as far apart as can be, however alike they are.
const NEIGHBORS: usize = 200;

type Place = [f32; 3];

impl Study {
    pub(super) async fn picture(
        &mut self,
        request: &PictureRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        Error::check_range("sentences", request.sentences.len(), 0, MOST_SENTENCES)?;
        let texts = if request.sentences.is_empty() {
            &self.first_sentences()?
        } else {
            &request.sentences
        };
        let corpus = self.reader_of(texts)?.corpus(job).await?;
        let weights = Weights::new(Counts::new(&corpus, 1), Weighting::Count);
        let words = 0..corpus.words.len().min(MOST_AXES) as u32;
        let components = self.components_around(&corpus, words.len()).await?;
        let model = &vectors_of(&mut self.model)?.embeddings;
        let basis = Basis::of_directions(&corpus.words, model);

        let before = own_axes(&weights, words.len());
        let place = |word| basis.word(word).map_or([0.0; 3], |vector| components.place(vector));
        let after: Vec<_> = words.clone().map(place).collect();
        let sentences =
            Table::new("sentences").with_integers("doc", 1..=texts.len()).with_text("text", texts);
        let sentences = with_places(sentences, &sums(&weights, &before), &sums(&weights, &after));
        let axes =
            Table::new("axes").with_text("word", words.clone().map(|word| &corpus.words[word]));
        let unknown = words.filter(|&word| basis.word(word).is_none());
        Ok(Report::new(sentences)
            .with_table(with_places(axes, &before, &after))
            .with_table(cosines(
                &weights,
                &Space::in_basis(&weights, Basis::of_directions(&corpus.words, model)),
            ))
            .with_note(why_empty(&corpus, 1))
            .with_note(Note::not_in_model(unknown.map(|word| corpus.words[word].into()).collect())))
    }

    fn first_sentences(&self) -> Result<Vec<String>, Error> {
        const WANTED: usize = 3;
        const LONGEST: usize = 200;
        let mut found = Vec::new();
        self.visit_documents(|_, document| {
            let normalized = Normalized::new(document.body);
            let body = normalized.as_str();
            let first = sentences(body).take(WANTED - found.len());
            found.extend(
                first.map(|sentence| String::from_iter(body[sentence].chars().take(LONGEST))),
            );
            if found.len() < WANTED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(found)
    }

    /// The principal components of the corpus's first words and their neighbours in the model.
    async fn components_around(
        &mut self,
        corpus: &Corpus,
        words: usize,
    ) -> Result<Components<3>, Error> {
        let open = vectors_of(&mut self.model)?;
        let model = &open.embeddings;
        Error::check_range("dim", model.vectors.columns(), 1, MOST_DIMENSIONS)?;
        let search = open.search.get_or_insert_with(|| Search::new(&model.vectors));
        let mut around = Vec::new();
        for word in
            corpus.words.strings().iter().take(words).filter_map(|word| model.words.id(word))
        {
            let terms = [(word, 1.0)];
            let near =
                search.nearest(&model.vectors, &terms, NEIGHBORS, &mut self.compute, Device::Cpu);
            around.extend(near.await.nearest.iter().map(|neighbor| neighbor.word).chain([word]));
        }
        around.arrange();
        around.dedup();
        Ok(Components::new(&model.vectors.unit_rows(around.into_iter().map(|word| word as usize))))
    }
}

/// Each word's own axis, seen from the three directions that show the sentences best. For up to
/// three sentences, their lengths and angles are exact.
fn own_axes(weights: &Weights, words: usize) -> Vec<Place> {
    let mut sentences = vec![vec![0.0; words]; weights.counts.documents()];
    for (document, sentence) in sentences.iter_mut().enumerate() {
        for (word, weight) in weights.row(document).filter(|&(word, _)| (word as usize) < words) {
            sentence[word as usize] = weight as f32;
        }
    }
    // With their mirror images, the sentences keep the origin where it is.
    let mirrored = sentences.iter().flatten().map(|x| -x);
    let rows = sentences.iter().flatten().copied().chain(mirrored).collect();
    let components = Components::<3>::new(&Matrix::new(rows, words.max(1)));
    let spreads = [0, 1, 2].map(|stream| unseen_spread(&sentences, words, stream));
    let place = |word: usize| {
        let seen =
            components.place(&Vec::from_iter((0..words).map(|other| f32::from(other == word))));
        [0, 1, 2].map(|axis| seen[axis] + spreads[axis][word])
    };
    (0..words).map(place).collect()
}

/// Words that only one sentence holds would be seen end on, as one axis. This shift for each word
/// parts them, and moves no sentence, as it is at a right angle to them all.
fn unseen_spread(sentences: &[Vec<f32>], words: usize, stream: u64) -> Vec<f32> {
    const SWEEPS: usize = 50;
    let mut random = random_stream(1, stream);
    let mut spread: Vec<_> = (0..words).map(|_| 1.5 * (random.random::<f32>() - 0.5)).collect();
    for direction in sentences.iter().cycle().take(SWEEPS * sentences.len()).map(|row| unit(row)) {
        let shadow = inner(&spread, &direction) as f32;
        add_scaled(&mut spread, -shadow, &direction);
    }
    spread
}

/// Each sentence as the sum of its words' axes.
fn sums(weights: &Weights, axes: &[Place]) -> Vec<Place> {
    let mut sums = vec![[0.0; 3]; weights.counts.documents()];
    for (document, sum) in sums.iter_mut().enumerate() {
        for (word, weight) in weights.row(document) {
            add_scaled(sum, weight as f32, axes.get(word as usize).unwrap_or(&[0.0; 3]));
        }
    }
    sums
}

fn with_places(mut table: Table, before: &[Place], after: &[Place]) -> Table {
    let names = [["before_x", "before_y", "before_z"], ["after_x", "after_y", "after_z"]];
    for (names, places) in names.into_iter().zip([before, after]) {
        for (axis, name) in names.into_iter().enumerate() {
            table = table.with_reals(name, places.iter().map(|place| place[axis]));
        }
    }
    table
}

fn cosines(weights: &Weights, space: &Space<'_>) -> Table {
    let documents = weights.counts.documents();
    let pairs: Vec<_> =
        (0..documents).flat_map(|a| (a + 1..documents).map(move |b| (a, b))).collect();
    let (mut probe, mut scorer) = (Probe::new(weights), space.scorer());
    Table::new("cosines")
        .with_integers("doc", pairs.iter().map(|pair| pair.0 + 1))
        .with_integers("other", pairs.iter().map(|pair| pair.1 + 1))
        .with_reals("before", pairs.iter().map(|&(a, b)| probe.compare(a, b).cosine))
        .with_reals("after", pairs.iter().map(|&(a, b)| scorer.compare(a, b).cosine))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        math::vector::cosine,
        study::model_reading::typed_source,
        tokenize::{Reading, TokenizerKind},
    };

    #[test]
    fn the_change_of_basis_turns_like_sentences_toward_each_other() {
        let mut study = Study::default();
        study.set_reading(Reading { tokenizer: TokenizerKind::Spaces, ..Reading::default() });
        study.set_source(typed_source(&["dog runs", "puppy runs", "bank", "unseen"]));
        let vectors = "4 3\ndog 1 0 0\npuppy 4 0 3\nruns 0 1 0\nbank -1 0 0\n";
        study.import_model(vectors.as_bytes(), "animals").unwrap();
        let request = PictureRequest::default();
        let report = pollster::block_on(study.picture(&request, Job::unwatched())).unwrap();
        let [sentences, axes, cosines] = &report.tables[..] else { panic!("three tables") };
        assert_eq!((sentences.rows(), axes.rows()), (3, 4));
        let rounded =
            |name| Vec::from_iter(cosines.reals(name).iter().map(|x| (x * 100.0).round()));
        assert_eq!(
            (rounded("before"), rounded("after")),
            (vec![50.0, 0.0, 0.0], vec![90.0, -71.0, -57.0])
        );

        let drawn = |row: usize| {
            ["before_x", "before_y", "before_z"].map(|name| sentences.reals(name)[row] as f32)
        };
        assert!((cosine(&drawn(0), &drawn(1)) - 0.5).abs() < 1e-5);
    }
}
