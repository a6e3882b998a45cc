use alloc::{vec, vec::Vec};

use super::{ALL, Score, Section, spelt_for};
use crate::{
    embedding::{Embeddings, direction},
    job::{Cancelled, Job, Stage, parallel},
    math::{Panels, highest},
    text::counted_form,
};

/// For a thread in a slice of the job.
const BATCHES_IN_A_SLICE: usize = 4;

/// The share of questions whose fourth word is the nearest to second − first + third, the given
/// words left out. As in gensim, only the first so many `words` count, and a question that holds
/// another is not used. The whole comes first, then each section of which any was used.
pub async fn analogies<'a>(
    model: &Embeddings,
    sections: &[Section<'a>],
    words: usize,
    job: Job<'_>,
) -> Result<Vec<Score<'a>>, Cancelled> {
    let words = words.min(model.words.len());
    let id = |word| model.words.id(&spelt_for(model, word)).filter(|&id| (id as usize) < words);
    let known = |&[a, b, c, d]: &[&'a str; 4]| Some([id(a)?, id(b)?, id(c)?, id(d)?]);
    let asked: Vec<Vec<_>> =
        sections.iter().map(|each| each.questions.iter().filter_map(known).collect()).collect();
    let marks = mark(model, words, &asked.concat(), job).await?;

    let score = |section, marks: &[bool], total| {
        let right = marks.iter().filter(|&&is_right| is_right).count();
        let score = right as f64 / marks.len() as f64;
        Score { section, measure: "accuracy", score, used: marks.len(), total }
    };
    let total = sections.iter().map(|each| each.questions.len()).sum();
    let (mut scores, mut rest) = (vec![score(ALL, &marks, total)], &marks[..]);
    for (section, asked) in sections.iter().zip(&asked) {
        let own;
        (own, rest) = rest.split_at(asked.len());
        scores.push(score(section.name, own, section.questions.len()));
    }
    scores.retain(|each| each.used > 0 && !each.section.is_empty());
    Ok(scores)
}

/// Whether each question is answered rightly.
async fn mark(
    model: &Embeddings,
    words: usize,
    questions: &[[u32; 4]],
    job: Job<'_>,
) -> Result<Vec<bool>, Cancelled> {
    let panels = Panels::new(&model.vectors.unit_rows(0..words));
    let query = |&[a, b, c, _]: &[u32; 4]| {
        let terms = [(a, -1.0), (b, 1.0), (c, 1.0)];
        direction(terms.map(|(word, sign)| (model.vectors.row(word as usize), sign)))
    };
    // Vectors from elsewhere may hold a word in several cases.
    let is_right = |(question, cosines): (&[u32; 4], &mut [f32])| {
        let [given @ .., wanted] = question.map(|word| counted_form(&model.words[word]));
        let nearest = highest(cosines, 12, f32::NEG_INFINITY).into_iter();
        let mut answers = nearest.map(|word| counted_form(&model.words[word as u32]));
        answers.find(|answer| !given.contains(answer)) == Some(wanted)
    };
    let (mut buffers, mut marks) = (vec![Vec::new(); parallel::threads()], Vec::new());
    for slice in questions.chunks(BATCHES_IN_A_SLICE * Panels::BATCH * buffers.len()) {
        job.step(Stage::Comparing, marks.len() as u64, questions.len() as u64).await?;
        let marked = parallel::share(&mut buffers, slice.chunks(Panels::BATCH), |buffer, batch| {
            let queries = Vec::from_iter(batch.iter().flat_map(query));
            Vec::from_iter(batch.iter().zip(panels.times(&queries, buffer)).map(is_right))
        });
        marks.extend(marked.into_iter().flat_map(|(_, marks)| marks));
    }
    Ok(marks)
}
