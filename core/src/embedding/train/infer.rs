//! Doc2Vec's vectors for any documents: training goes on, but only the documents' rows move.
//!
//! Every document starts from zeros and takes the same random numbers, so its vector depends on
//! its own words alone.

use alloc::vec::Vec;

use super::{
    Stop,
    generator::{Generator, Predictor, Scratch},
    out_of_memory,
    pool::SpareRows,
    schedule::{PIECE_TOKENS, USUAL_RATE, parts, rate_at},
    update::{Tables, update},
};
use crate::{
    compute::cpu::SharedRows,
    corpus::{Corpus, Sequences},
    embedding::{Embeddings, Method, Settings},
    job::{Job, Stage, parallel},
    math::{Matrix, random_stream},
};

/// A short document is passed over until about so many tokens have been seen.
const TOKENS_TO_SEE: usize = 4_000;
const FEWEST_PASSES: usize = 5;
const MOST_PASSES: usize = 50;
const DOCUMENTS_FOR_A_THREAD: usize = 32;

/// A row for each document, all zeros if the model knows none of its words. `outputs` and
/// `settings` are the model's.
pub async fn infer(
    corpus: &Corpus,
    model: &Embeddings,
    outputs: &Matrix,
    settings: &Settings,
    job: Job<'_>,
) -> Result<Matrix, Stop> {
    let text = in_words_of(model, corpus);
    let (words, documents, dim) = (outputs.rows(), text.documents(), outputs.columns());
    let predictor = match settings.method {
        Method::Doc2VecDm => Predictor::MeanOfWordsAndDocument,
        _ => Predictor::Document,
    };
    let generator = Generator::new(predictor, &text, &model.counts, settings);
    let too_large = || out_of_memory(2 * words + documents, words, dim);
    let inputs = copy_of(&model.vectors, words + documents).ok_or_else(too_large)?;
    let outputs = copy_of(outputs, words).ok_or_else(too_large)?;
    let tables = Tables { inputs: &inputs, outputs: &outputs, settled_words: words as u32 };
    let worker = |_| Some((Scratch::default(), SpareRows::new(generator.bag_life(), dim)?));
    let workers: Option<Vec<_>> = (0..parallel::threads()).map(worker).collect();
    let mut workers = workers.ok_or_else(too_large)?;

    for slice in parts(0..documents as u64, (DOCUMENTS_FOR_A_THREAD * workers.len()) as u64) {
        job.step(Stage::Embedding, slice.start, documents as u64).await?;
        parallel::share(&mut workers, slice, |(scratch, spare), document| {
            let tokens = text.bounds(document as usize);
            let passes = (TOKENS_TO_SEE / tokens.len().max(1)).clamp(FEWEST_PASSES, MOST_PASSES);
            let mut random = random_stream(settings.seed, 0);
            for pass in 0..passes {
                for start in tokens.clone().step_by(PIECE_TOKENS) {
                    let piece = start..tokens.end.min(start + PIECE_TOKENS);
                    let done = pass as f64 + (start - tokens.start) as f64 / tokens.len() as f64;
                    scratch.examples.clear();
                    generator.generate(piece, PIECE_TOKENS, &mut random, scratch);
                    let rate = rate_at(USUAL_RATE, done / passes as f64);
                    update(tables, spare, &scratch.examples, rate);
                }
            }
        });
    }
    // Only a model with absurdly large values overflows.
    let vectors = inputs.into_matrix(words..words + documents);
    Ok(Matrix::new(
        vectors.values().iter().map(|&x| if x.is_finite() { x } else { 0.0 }).collect(),
        dim,
    ))
}

fn in_words_of(model: &Embeddings, corpus: &Corpus) -> Sequences {
    let id = |word| model.words.id(word).unwrap_or(Sequences::DROPPED);
    let ids = Vec::from_iter(corpus.words.strings().iter().map(id));
    let mut text = corpus.sequences.clone();
    text.convert(|word| ids[word as usize]);
    text
}

/// With zeros after the matrix's own rows.
fn copy_of(matrix: &Matrix, rows: usize) -> Option<SharedRows> {
    SharedRows::new(rows, matrix.columns(), |row, values| {
        if row < matrix.rows() {
            values.copy_from_slice(matrix.row(row));
        }
    })
}
