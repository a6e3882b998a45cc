//! Words or documents on a plane, near where their meanings are.

use alloc::{string::String, vec, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{
    Error, Note, Report, Study, map_points::Chosen, models::vectors_of, neighbors::Finder,
};
use crate::{
    job::Job,
    map::{Point, Tsne, WordAxes},
    math::{Components, Matrix},
    table::Table,
};

/// Rows of `word`, `x` and `y`, or for documents `doc`, `title`, `x` and `y`. Words with their
/// neighbours also have `near`, the given word that each was found for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MapRequest {
    pub points: MapPoints,
    pub method: MapMethod,
    /// How many of the model's words or of the keywords; by default 500.
    pub top: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum MapPoints {
    /// The model's most frequent words.
    #[default]
    Vocabulary,
    /// These words, each with so many of its nearest.
    Words {
        words: Vec<String>,
        neighbors: usize,
    },
    /// The text's words with the highest TF-IDF.
    Keywords,
    Documents,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum MapMethod {
    #[default]
    Pca,
    Tsne {
        perplexity: usize,
        seed: u64,
    },
    /// Each axis runs from the first words of its pairs to the second.
    Axes {
        x: Vec<[String; 2]>,
        y: Vec<[String; 2]>,
    },
}

impl MapMethod {
    pub const PERPLEXITY: usize = 30;
}

/// The eigen-solver's time grows with the cube of this.
pub(super) const MOST_DIMENSIONS: usize = 2_048;
/// The time to find every point's neighbours grows with the square of this.
const MOST_TSNE_POINTS: usize = 200_000;

impl Study {
    pub(super) async fn map(
        &mut self,
        request: &MapRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let Chosen { labels, vectors, mut notes } = self.map_points(request, job).await?;
        let points = match &request.method {
            MapMethod::Pca => by_components(&vectors, &mut notes)?,
            &MapMethod::Tsne { perplexity, seed } => {
                Error::check_range("perplexity", perplexity, 2, 200)?;
                Error::check_range("points", vectors.rows(), 0, MOST_TSNE_POINTS)?;
                Error::check_range("dim", vectors.columns(), 1, MOST_DIMENSIONS)?;
                Tsne { perplexity, seed }.arrange(&vectors, job).await?
            }
            MapMethod::Axes { x, y } => {
                let axes = self.word_axes([x, y], &mut notes, job).await?;
                vectors.iter_rows().map(|vector| axes.place(vector)).collect()
            }
        };
        Ok(Report { tables: vec![with_points(labels, &points)], notes })
    }

    async fn word_axes(
        &mut self,
        typed: [&[[String; 2]]; 2],
        notes: &mut Vec<Note>,
        job: Job<'_>,
    ) -> Result<WordAxes, Error> {
        const CLEARLY_APART: u32 = 45;
        let reader = self.without_text();
        let model = &vectors_of(&mut self.model)?.embeddings;
        let (mut finder, mut pairs) = (Finder::new(model, reader), [Vec::new(), Vec::new()]);
        for (pairs, typed) in pairs.iter_mut().zip(typed) {
            for [from, to] in typed {
                let (from, to) = (finder.find(from, job).await?, finder.find(to, job).await?);
                pairs.push([from.vector, to.vector]);
            }
        }
        let axes = WordAxes::new(model.vectors.columns(), &pairs).ok_or(Error::NoAxes)?;
        let degrees = libm::round(libm::acos(axes.overlap.abs()).to_degrees()) as u32;
        notes.extend(finder.into_notes());
        notes.extend((degrees < CLEARLY_APART).then_some(Note::AxesAlike { degrees }));
        Ok(axes)
    }
}

fn by_components(vectors: &Matrix, notes: &mut Vec<Note>) -> Result<Vec<Point>, Error> {
    Error::check_range("dim", vectors.columns(), 1, MOST_DIMENSIONS)?;
    let components = Components::new(vectors);
    let percents = components.explained.map(|share| 100.0 * share);
    notes.extend((vectors.rows() > 1).then_some(Note::Explained { percents }));
    Ok(vectors.iter_rows().map(|vector| components.place(vector)).collect())
}

fn with_points(table: Table, points: &[Point]) -> Table {
    table
        .with_reals("x", points.iter().map(|point| point[0]))
        .with_reals("y", points.iter().map(|point| point[1]))
}
