//! The sampler on a GPU: a workgroup for each document of a batch.

use alloc::{format, vec::Vec};

use super::{
    Backend, State, UNASSIGNED, Visit,
    logs::{BLOCK, GRADES_IN_AN_OCTAVE, Logs},
    noise::{self, STARTS},
    schedule::with_spare_topics,
    text::Text,
};
use crate::{
    compute::{
        GpuError,
        gpu::{Buffer, Gpu, Kernel, Step},
    },
    topics::MOST_TOPICS,
};

/// Invocations for a document, which is a workgroup.
const LANES: usize = 64;
/// Fewer documents at once leave most of a card idle.
const FEWEST_DOCUMENTS_IN_A_BATCH: usize = 1_024;
/// A document is sampled a token at a time, so a batch takes as long as its longest. This many
/// times the mean length leaves the card waiting for one.
const MOST_UNEVEN: usize = 64;
/// Tokens times topics that may be queued, so that a cancelled job ends soon.
const LONGEST_QUEUE: usize = 1 << 29;

pub fn fills_a_card(text: &Text) -> bool {
    text.batches[0].len() >= FEWEST_DOCUMENTS_IN_A_BATCH
        && text.longest_document() as usize <= text.words.len() / text.documents() * MOST_UNEVEN
}

pub struct GpuTrainer<'a> {
    text: &'a Text,
    gpu: &'a Gpu,
    topics: usize,
    /// `Batch` in the shader.
    batch: Buffer,
    assigned: Buffer,
    counts: Buffer,
    totals: Buffer,
    tables: Buffer,
    /// Where each table of `Logs` starts in `tables`, after the quantiles.
    starts: [u32; 4],
    quantiles: Vec<i32>,
    sample: Kernel,
    apply: Kernel,
    queued: usize,
    /// The state as last read, until the next visit.
    state: Option<State>,
}

impl<'a> GpuTrainer<'a> {
    pub fn new(text: &'a Text, state: &State, gpu: &'a Gpu) -> Result<Self, GpuError> {
        let totals = state.totals(text);
        let (tokens, cells, topics) = (text.words.len(), state.counts.len(), totals.len());
        let quantiles: Vec<i32> = noise::quantiles().into_iter().map(i32::from).collect();
        let table_entries = quantiles.len() + Logs::most_entries(text, topics);
        if tokens.max(cells).max(table_entries) > gpu.binding_limit() / size_of::<u32>() {
            return Err(GpuError::TooLarge);
        }
        let filled = |values: &[u32]| {
            let buffer = gpu.zeros::<u32>(values.len());
            gpu.write(&buffer, values);
            buffer
        };
        let (words, bounds) = (filled(&text.words), filled(&text.bounds));
        let assigned = filled(&Vec::from_iter(state.topics.iter().copied().map(u32::from)));
        let (counts, totals) = (filled(&state.counts), filled(&totals));
        let [batch, drawn, tables] =
            [8, tokens, table_entries].map(|length| gpu.zeros::<u32>(length));
        let source = format!(
            "const TOPICS = {topics}u; const BLOCK = {BLOCK}u; const UNASSIGNED = {UNASSIGNED}u;
            const GRADES_IN_AN_OCTAVE = {GRADES_IN_AN_OCTAVE}u; const QUANTILES = {}u;
            const START_BITS = {}u;\n{}",
            quantiles.len(),
            STARTS.ilog2(),
            include_str!("sample.wgsl")
        );
        let shared = [(0, &batch), (1, &words), (2, &bounds), (3, &assigned), (4, &drawn)];
        let kernel =
            |entry_point, own: &[_]| gpu.kernel(&source, entry_point, &[&shared, own].concat());
        let sample = kernel("sample", &[(5, &counts), (6, &totals), (7, &tables)]);
        let apply = kernel("apply", &[(8, &counts), (9, &totals)]);
        Ok(Self {
            text,
            gpu,
            topics,
            batch,
            assigned,
            counts,
            totals,
            tables,
            starts: [0; 4],
            quantiles,
            sample,
            apply,
            queued: 0,
            state: None,
        })
    }
}

const _: () = assert!(
    with_spare_topics(MOST_TOPICS) <= 256 * BLOCK,
    "the shader packs a topic's block in a byte"
);

impl Backend for GpuTrainer<'_> {
    async fn visit(&mut self, Visit { batch, key }: Visit) -> Result<(), GpuError> {
        let documents = self.text.batches[batch].clone();
        let tokens = self.text.span(documents.clone()).len();
        let header = [documents.start as u32, documents.end as u32, key, 0];
        self.gpu.write(&self.batch, [header, self.starts].as_flattened());
        self.gpu.submit([
            Step::Run(&self.sample, documents.len() * LANES),
            Step::Run(&self.apply, tokens),
        ]);
        self.state = None;
        self.queued += tokens * self.topics.max(LANES);
        if self.queued > LONGEST_QUEUE {
            self.gpu.read::<u32>(&self.totals, 1).values().await?;
            self.queued = 0;
        }
        self.gpu.check()
    }

    fn set_logs(&mut self, logs: Logs) {
        let mut entries = self.quantiles.clone();
        self.starts = [logs.word, logs.word_without_one, logs.document, logs.topic].map(|table| {
            let start = entries.len() as u32;
            entries.extend(table.into_iter().map(i32::from));
            start
        });
        self.gpu.write(&self.tables, &entries);
    }

    async fn state(&mut self) -> Result<&mut State, GpuError> {
        let state = match self.state.take() {
            Some(state) => state,
            None => {
                let (assigned, counts) = (
                    self.gpu.read::<u32>(&self.assigned, self.text.words.len()),
                    self.gpu.read(&self.counts, self.text.vocabulary() * self.topics),
                );
                let topics = assigned.values().await?.into_iter().map(|topic| topic as u16);
                State { topics: topics.collect(), counts: counts.values().await? }
            }
        };
        self.queued = 0;
        Ok(self.state.insert(state))
    }
}
