//! Many beams taken through the network together, in every lane of an engine.

use alloc::{vec, vec::Vec};

use super::{
    Seq2seq,
    beam::{Beam, Decoding, Output, Rules},
    network::{Encoded, Network, Noise, Sequences, Step},
    vocabulary::END,
};
use crate::{
    compute::{
        GpuError,
        dense::{Engine, Op, Queue, View},
    },
    job::parallel,
};

/// With so many hypotheses at once, a thread's products no longer wait for memory.
const ROWS_IN_A_THREAD: usize = 32;
const ROWS_ON_A_GPU: usize = 256;

/// One lane's beams, each with as many rows as it may have hypotheses.
struct Search<'a> {
    beams: Vec<Beam<'a>>,
    width: usize,
    encoded: Encoded,
    /// The states after the last step, and room for those of the next.
    states: [Vec<View>; 2],
    is_first_step: bool,
    mark: usize,
}

impl Seq2seq {
    /// How many inputs [`Self::write`] takes at most.
    pub fn inputs_at_once(&self, engine: &Engine, beam: usize) -> usize {
        let rows = if engine.is_gpu() { ROWS_ON_A_GPU } else { ROWS_IN_A_THREAD };
        let widest = self.network.widest(self.settings.max_input, beam);
        let fitting = engine.most_values() / widest.max(beam * self.vocabulary.size());
        engine.lanes() * (rows / beam).min(fitting).max(1)
    }

    /// Different texts for each input, the first by a free search. An empty input gets none.
    pub async fn write(
        &self,
        engine: &mut Engine,
        inputs: &[&[u32]],
        decoding: Decoding,
    ) -> Result<Vec<Vec<Output>>, GpuError> {
        let (vocabulary, most_tokens) = (&self.vocabulary, self.settings.max_output);
        let rules = Rules { vocabulary, decoding, copies: self.network.copies(), most_tokens };
        let mut written = vec![Vec::new(); inputs.len()];
        let wanted = Vec::from_iter((0..inputs.len()).filter(|&index| !inputs[index].is_empty()));
        for _ in 0..decoding.outputs {
            let shares = wanted.chunks(wanted.len().div_ceil(engine.lanes()).max(1));
            let network = &self.network;
            let searches = engine.each(shares, |queue, share| {
                let each = share.iter().map(|&index| (inputs[index], &written[index][..]));
                Search::start(queue, network, rules, each)
            });
            let found = finish(engine, network, searches).await?;
            wanted.iter().zip(found).for_each(|(&index, output)| written[index].extend(output));
        }
        Ok(written)
    }
}

async fn finish(
    engine: &mut Engine,
    network: &Network,
    mut searches: Vec<Search<'_>>,
) -> Result<Vec<Option<Output>>, GpuError> {
    while searches.iter().any(Search::is_live) {
        let steps = engine.each(&mut searches, |queue, search| search.step(queue, network));
        let mut scores = Vec::new();
        for (lane, step) in steps.into_iter().enumerate() {
            let views =
                step.iter().flat_map(|step| [step.logits].into_iter().chain(step.attention));
            scores.push(engine.read(lane, &Vec::from_iter(views)).await?);
        }
        parallel::map(searches.iter_mut().zip(scores), |(search, scores)| search.advance(scores));
    }
    Ok(searches.into_iter().flat_map(|search| search.beams).map(Beam::best).collect())
}

impl<'a> Search<'a> {
    /// From each input and its earlier outputs.
    fn start(
        queue: &mut dyn Queue,
        network: &Network,
        rules: Rules<'a>,
        inputs: impl Iterator<Item = (&'a [u32], &'a [Output])> + Clone,
    ) -> Self {
        queue.rewind(0);
        let text = Sequences::new(inputs.clone().map(|(input, _)| input));
        let encoded = network.encode(queue, text, &mut Noise::none());
        let beam = |(input, earlier)| Beam::new(rules, input, network.trail(input), earlier);
        let (beams, width) = (Vec::from_iter(inputs.map(beam)), rules.decoding.beam);
        let mut room = |state: &View| queue.scratch(beams.len() * width, state.columns);
        let states = [(); 2].map(|()| encoded.states.iter().map(&mut room).collect());
        Self { beams, width, encoded, states, is_first_step: true, mark: queue.mark() }
    }

    fn is_live(&self) -> bool {
        self.beams.iter().any(|beam| !beam.live.is_empty())
    }

    fn step(&mut self, queue: &mut dyn Queue, network: &Network) -> Option<Step> {
        self.is_live().then_some(())?;
        let (rows, places) = (self.beams.len() * self.width, self.encoded.text.width());
        let (mut parents, mut tokens, mut kinds) =
            (vec![0; rows], vec![END; rows], vec![0; rows * places]);
        let rows_before = if self.is_first_step { 1 } else { self.width };
        for (number, beam) in self.beams.iter().enumerate() {
            for (row, hypothesis) in (number * self.width..).zip(&beam.live) {
                parents[row] = (number * rows_before + hypothesis.parent) as u32;
                tokens[row] = hypothesis.last_token();
                hypothesis.trail.tell(&mut kinds[row * places..][..places]);
            }
        }
        queue.rewind(self.mark);
        let before = if self.is_first_step { &self.encoded.states } else { &self.states[0] };
        for (&table, &out) in before.iter().zip(&self.states[1]) {
            queue.run(Op::Gather { table, numbers: &parents, out });
        }
        self.states.reverse();
        self.is_first_step = false;
        Some(network.step(queue, &self.encoded, (&tokens, &kinds), &self.states[0]))
    }

    /// Takes the values of the step's tensors, if it had a step.
    fn advance(&mut self, scores: Vec<Vec<f32>>) {
        let mut scores = scores.into_iter();
        let Some(mut logits) = scores.next() else { return };
        let (attention, beams) = (scores.next().unwrap_or_default(), self.beams.len());
        let (in_a_beam, words) = (attention.len() / beams, logits.len() / beams);
        for (number, (beam, logits)) in
            self.beams.iter_mut().zip(logits.chunks_mut(words)).enumerate()
        {
            beam.advance(logits, &attention[number * in_a_beam..], in_a_beam / self.width);
        }
    }
}
