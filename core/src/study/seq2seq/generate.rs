//! Texts written from the study's bodies, or from a typed one.

use alloc::{string::String, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{check_prose, unsupported::unsupported};
use crate::{
    compute::{Device, GpuError, dense::Engine},
    container::Kind,
    corpus::scope::{Cleanup, cuts},
    embedding::Precision,
    job::{Job, Stage},
    seq2seq::{Decoding, Output, Seq2seq, Token},
    study::{Error, Note, Report, Study, models::Model},
    table::{Table, Values},
    text::eojeols,
};

const BEAM: usize = 4;
const WIDEST_BEAM: usize = 32;
const MOST_OUTPUTS: usize = 20;
/// Of a word's attention: less can't be seen.
const FAINTEST_WEIGHT: f32 = 0.01;

/// Rows of `doc`, `text`, `probability` and `unsupported`: the text's numbers and names that the
/// body doesn't hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GenerateRequest {
    /// The one body to write from. Two tables then follow, with places in it as code points.
    /// `attention` has the `row` of a text, the number of its `word`, and the `start`, `end` and
    /// `weight` of each token that the word drew on. `read` has the `end` of what the model read.
    pub text: Option<String>,
    /// By default 4; 1 is greedy.
    pub beam: Option<usize>,
    /// Different texts for each body; by default 1.
    pub top: Option<usize>,
    pub allows_repeats: bool,
    pub device: Device,
}

pub(in crate::study) struct Writing {
    pub model: Seq2seq,
    pub precision: Precision,
    /// Kept, as it holds the weights laid out for its device.
    engine: Option<Engine>,
}

impl Writing {
    pub fn new(model: Seq2seq, precision: Precision) -> Self {
        Self { model, precision, engine: None }
    }

    /// Notes a GPU's failure, and goes on without it.
    async fn write(
        &mut self,
        inputs: &[Vec<u32>],
        decoding: Decoding,
        notes: &mut Vec<Note>,
        job: Job<'_>,
    ) -> Result<Vec<Vec<Output>>, Error> {
        let (Self { model, engine, .. }, mut written) = (self, Vec::new());
        while written.len() < inputs.len() {
            job.step(Stage::Writing, written.len() as u64, inputs.len() as u64).await?;
            let ready = engine.get_or_insert_with(|| Engine::new(&model.weights, None));
            let next =
                inputs[written.len()..].iter().take(model.inputs_at_once(ready, decoding.beam));
            match model.write(ready, &Vec::from_iter(next.map(Vec::as_slice)), decoding).await {
                // Attention is most of an output, and is shown for one input only.
                Ok(outputs) if inputs.len() > 1 => {
                    written.extend(outputs.into_iter().map(without_attention))
                }
                Ok(outputs) => written.extend(outputs),
                Err(error) => {
                    notes.push(Note::GpuGaveWay(error));
                    *engine = None;
                }
            }
        }
        notes.extend(engine.iter().map(|engine| Note::RanOn(engine.processor())));
        Ok(written)
    }
}

fn without_attention(mut outputs: Vec<Output>) -> Vec<Output> {
    outputs.iter_mut().for_each(|output| output.attention = Vec::new());
    outputs
}

impl GenerateRequest {
    pub(super) fn decoding(&self) -> Result<Decoding, Error> {
        let (beam, outputs) = (self.beam.unwrap_or(BEAM), self.top.unwrap_or(1));
        Error::check_range("beam", beam, 1, WIDEST_BEAM)?;
        Error::check_range("top", outputs, 1, MOST_OUTPUTS)?;
        Ok(Decoding { beam, outputs, allows_repeats: self.allows_repeats })
    }
}

impl Study {
    pub(in crate::study) async fn generate(
        &mut self,
        request: &GenerateRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let (written, notes) = self.write(request, job).await?;
        let (mut session, mut cells) = (self.tagger()?.session(), Vec::new());
        let mut each = written.iter();
        self.visit_bodies(request, |body| {
            let texts = each.next().into_iter().flat_map(|outputs| texts_of(outputs));
            cells.extend(unsupported(texts, body, &mut session));
        })?;
        let rows = || {
            written
                .iter()
                .enumerate()
                .flat_map(|(index, all)| texts_of(all).map(move |text| (index, text)))
        };
        let probabilities = written.iter().flat_map(|outputs| {
            outputs.iter().map(Output::probability).chain(outputs.is_empty().then_some(0.0))
        });
        let table = Table::new("generated")
            .with_integers("doc", rows().map(|(index, _)| index + 1))
            .with_text("text", rows().map(|(_, text)| text))
            .with_reals("probability", probabilities)
            .with("unsupported", Values::Tokens(cells));
        let mut report = Report { notes, ..Report::new(table) };
        if let Some(body) = &request.text.as_deref().map(without_byline) {
            let model = &self.writing()?.model;
            let tokens = model.vocabulary.read(body, model.settings.max_input);
            report.tables.extend(attention_tables(body, &tokens, &written[0]));
        }
        Ok(report)
    }

    /// The outputs for each body.
    pub(super) async fn write(
        &mut self,
        request: &GenerateRequest,
        job: Job<'_>,
    ) -> Result<(Vec<Vec<Output>>, Vec<Note>), Error> {
        let decoding = request.decoding()?;
        let model = &self.writing()?.model;
        let (vocabulary, most, mut inputs) =
            (model.vocabulary.clone(), model.settings.max_input, Vec::new());
        self.visit_bodies(request, |body| inputs.push(vocabulary.input(body, most)))?;

        let model = &self.writing()?.model;
        let read = inputs.iter().map(Vec::len).sum::<usize>() * decoding.outputs;
        let steps = inputs.len() * decoding.outputs * model.settings.max_output / 2;
        let seconds = model.thread_seconds(read as u64, (steps * decoding.beam) as u64);
        let gpu = self.compute.gpu(request.device, seconds).await;
        let mut notes = Vec::from_iter(gpu.clone().err().map(Note::GpuGaveWay));
        let (writing, gpu) = (self.writing()?, gpu.unwrap_or_default());
        writing.engine.take_if(|engine| engine.is_gpu() != gpu.is_some());
        let engine =
            writing.engine.get_or_insert_with(|| Engine::new(&writing.model.weights, gpu.as_ref()));
        notes.extend(
            (engine.is_gpu() != gpu.is_some()).then_some(Note::GpuGaveWay(GpuError::TooLarge)),
        );
        let written = writing.write(&inputs, decoding, &mut notes, job).await?;
        let documents = inputs.iter().filter(|input| input.is_empty()).count();
        notes.extend((documents > 0).then_some(Note::NothingToWriteFrom { documents }));
        Ok((written, notes))
    }

    fn visit_bodies(
        &self,
        request: &GenerateRequest,
        mut visit: impl FnMut(&str),
    ) -> Result<(), Error> {
        if let Some(body) = &request.text {
            visit(&without_byline(body));
            return Ok(());
        }
        check_prose(self.source()?)?;
        for batch in self.source()?.batches() {
            batch?.iter().for_each(|document| visit(document.body));
        }
        Ok(())
    }

    fn writing(&mut self) -> Result<&mut Writing, Error> {
        self.model_of_kind(Kind::Seq2seq, |model| match model {
            Model::Writing(writing) => Some(&mut **writing),
            _ => None,
        })
    }
}

/// A pasted article often opens with a byline or a tag, which a model would take for its subject.
/// Spaces take its place, so that code points stay where they were.
fn without_byline(body: &str) -> String {
    let mut start = 0;
    for cut in cuts(body, false, &[Cleanup::Bylines, Cleanup::Tags]) {
        if body[start..cut.span.start.max(start)].trim().is_empty() {
            start = cut.span.end.max(start);
        }
    }
    body[..start].chars().map(|_| ' ').chain(body[start..].chars()).collect()
}

/// A body that gave no output keeps one row, which is empty.
pub(super) fn texts_of(outputs: &[Output]) -> impl Iterator<Item = &str> {
    outputs.iter().map(Output::text).chain(outputs.is_empty().then_some(""))
}

fn attention_tables(body: &str, tokens: &[Token], outputs: &[Output]) -> [Table; 2] {
    let (mut bytes, mut characters) = (0, 0);
    // Tokens of one decomposed syllable may share their start.
    let mut code_points = |byte: usize| {
        characters += body[bytes..byte.max(bytes)].chars().count();
        bytes = byte.max(bytes);
        characters
    };
    let spans = Vec::from_iter(
        tokens.iter().map(|token| [token.span.start, token.span.end].map(&mut code_points)),
    );
    let mut rows = Vec::new();
    for (row, output) in outputs.iter().enumerate() {
        for (word, span) in eojeols(output.text()).enumerate() {
            let own = output.ends.iter().zip(&output.attention);
            let own = own.filter(|&(&end, _)| span.start < end && end <= span.end);
            // Each of a word's tokens looks somewhere else, and a mean would dim them all.
            let weight =
                |place| own.clone().filter_map(|(_, row)| row.get(place)).sum::<f32>().min(1.0);
            let places =
                (0..spans.len()).map(|place| (row + 1, word + 1, spans[place], weight(place)));
            rows.extend(
                places.filter(|&(_, _, [start, end], weight)| {
                    start < end && weight >= FAINTEST_WEIGHT
                }),
            );
        }
    }
    let attention = Table::new("attention")
        .with_integers("row", rows.iter().map(|row| row.0))
        .with_integers("word", rows.iter().map(|row| row.1))
        .with_integers("start", rows.iter().map(|row| row.2[0]))
        .with_integers("end", rows.iter().map(|row| row.2[1]))
        .with_reals("weight", rows.iter().map(|row| row.3));
    [attention, Table::new("read").with_integers("end", [spans.last().map_or(0, |span| span[1])])]
}
