//! Beam search for one input, from the network's scores. A beam of one is greedy.

use alloc::{vec, vec::Vec};

use super::{
    Vocabulary,
    flaws::{Unpaired, repeats, unpaired},
    trail::Trail,
    vocabulary::{COPY, END, Spelling, UNKNOWN},
};
use crate::{compute::dense::softmax, math::highest};

/// What it costs, in nats, to write two tokens in a row as an earlier output did.
const COST_OF_LIKENESS: f32 = 0.5;
/// What a repeat, an unpaired mark or a missing end costs. A model that is sure of one may write it.
const COST_OF_A_FLAW: f32 = 6.0;
/// Tokens to weigh beyond the beam's width, as the likeliest may be flawed.
const SPARE_TOKENS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decoding {
    pub beam: usize,
    /// How many different texts to write.
    pub outputs: usize,
    pub allows_repeats: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Output {
    pub tokens: Vec<u32>,
    /// For each token, where it ends in the text.
    pub ends: Vec<usize>,
    /// For each token, its weights over the input's tokens. Empty without attention.
    pub attention: Vec<Vec<f32>>,
    log_probability: f32,
    cost: f32,
    spelling: Spelling,
}

impl Output {
    pub fn text(&self) -> &str {
        &self.spelling.text
    }

    /// The geometric mean of its tokens' probabilities.
    pub fn probability(&self) -> f32 {
        libm::expf(self.log_probability / (self.tokens.len() + 1) as f32)
    }

    fn score(&self) -> f32 {
        self.log_probability - self.cost
    }

    fn merit(&self) -> f32 {
        self.score() / (self.tokens.len() + 1) as f32
    }
}

pub struct Hypothesis<'a> {
    output: Output,
    pub trail: Trail<'a>,
    /// Which hypothesis of the step before it continues.
    pub parent: usize,
}

impl Hypothesis<'_> {
    pub fn last_token(&self) -> u32 {
        self.output.tokens.last().copied().unwrap_or(END)
    }
}

/// What holds for every input of a search.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub vocabulary: &'a Vocabulary,
    pub decoding: Decoding,
    pub copies: bool,
    pub most_tokens: usize,
}

pub struct Beam<'a> {
    rules: Rules<'a>,
    input: &'a [u32],
    earlier: &'a [Output],
    /// Empty once the search is over.
    pub live: Vec<Hypothesis<'a>>,
    finished: Vec<Output>,
}

struct Candidate {
    parent: usize,
    token: u32,
    log_probability: f32,
    cost: f32,
}

impl Candidate {
    fn score(&self) -> f32 {
        self.log_probability - self.cost
    }
}

impl<'a> Beam<'a> {
    pub fn new(
        rules: Rules<'a>,
        input: &'a [u32],
        trail: Trail<'a>,
        earlier: &'a [Output],
    ) -> Self {
        let live = vec![Hypothesis { output: Output::default(), trail, parent: 0 }];
        Self { rules, input, earlier, live, finished: Vec::new() }
    }

    /// Takes a row of logits for each hypothesis, and rows of attention that are `width` wide.
    pub fn advance(&mut self, logits: &mut [f32], attention: &[f32], width: usize) {
        if self.live.is_empty() {
            return;
        }
        let attention = |row: usize| &attention[row * width..][..width.min(self.input.len())];
        let rows = logits.chunks_exact_mut(self.rules.vocabulary.size()).take(self.live.len());
        let rows = rows.enumerate();
        let mut candidates = Vec::from_iter(
            rows.flat_map(|(row, logits)| self.candidates(row, logits, attention(row))),
        );
        candidates.sort_by(|a, b| b.score().total_cmp(&a.score()));

        // Flaws only lower a score, so few candidates need to be spelt out.
        let room = self.rules.decoding.beam - self.finished.len();
        let mut chosen: Vec<(&Candidate, Output)> = Vec::new();
        for candidate in &candidates {
            if chosen.get(room - 1).is_some_and(|(_, last)| last.score() >= candidate.score()) {
                break;
            }
            if let Some(output) = self.extended(candidate, attention(candidate.parent)) {
                let place = chosen.partition_point(|(_, other)| other.score() >= output.score());
                chosen.insert(place, (candidate, output));
                chosen.truncate(room);
            }
        }
        let mut live = Vec::new();
        for (candidate, output) in chosen {
            if self.ends(candidate) {
                self.finished.push(output);
            } else {
                let mut trail = self.live[candidate.parent].trail.clone();
                trail.write(candidate.token);
                live.push(Hypothesis { output, trail, parent: candidate.parent });
            }
        }
        let stuck = core::mem::replace(&mut self.live, live);
        if self.live.is_empty() && self.finished.is_empty() {
            self.finished.extend(stuck.into_iter().map(|hypothesis| hypothesis.output));
        }
    }

    /// `None` if it found nothing new.
    pub fn best(mut self) -> Option<Output> {
        self.finished.retain(|output| {
            !output.tokens.is_empty() && self.earlier.iter().all(|old| old.text() != output.text())
        });
        self.finished.into_iter().max_by(|a, b| a.merit().total_cmp(&b.merit()))
    }

    fn candidates(
        &self,
        parent: usize,
        probabilities: &mut [f32],
        attention: &[f32],
    ) -> Vec<Candidate> {
        softmax(probabilities, 1.0);
        let copying = core::mem::take(&mut probabilities[COPY as usize]);
        let mut outside: Vec<(u32, f32)> = Vec::new();
        for (&token, weight) in self.input.iter().zip(attention).filter(|_| self.rules.copies) {
            let known = probabilities.get_mut(token as usize);
            match known.or(outside.iter_mut().find(|each| each.0 == token).map(|each| &mut each.1))
            {
                Some(probability) => *probability += copying * weight,
                None => outside.push((token, copying * weight)),
            }
        }
        probabilities[UNKNOWN as usize] = 0.0;
        let likeliest = highest(probabilities, self.rules.decoding.beam + SPARE_TOKENS, 0.0);
        let likeliest = likeliest.into_iter().map(|token| (token as u32, probabilities[token]));
        let from = &self.live[parent];
        let candidate = |(token, probability)| Candidate {
            parent,
            token,
            log_probability: from.output.log_probability + libm::logf(probability),
            cost: from.output.cost + self.likeness([from.last_token(), token]) * COST_OF_LIKENESS,
        };
        likeliest.chain(outside).map(candidate).collect()
    }

    /// How many earlier outputs hold the pair.
    fn likeness(&self, pair: [u32; 2]) -> f32 {
        let holds = |output: &&Output| match pair {
            [END, first] => output.tokens.first() == Some(&first),
            _ => output.tokens.array_windows().any(|&found| found == pair),
        };
        self.earlier.iter().filter(holds).count() as f32
    }

    fn ends(&self, candidate: &Candidate) -> bool {
        let tokens = self.live[candidate.parent].output.tokens.len() + 1;
        candidate.token == END || tokens == self.rules.most_tokens
    }

    /// With the cost of its new flaws. `None` for a token that can't stand there.
    fn extended(&self, candidate: &Candidate, attention: &[f32]) -> Option<Output> {
        let &Candidate { parent, token, log_probability, cost } = candidate;
        let before = &self.live[parent].output;
        let mut output = Output { log_probability, cost, ..before.clone() };
        let mut flaws = 0;
        if token != END || before.tokens.is_empty() {
            self.rules.vocabulary.can_write(token).then_some(())?;
            self.rules.vocabulary.append(&mut output.spelling, token);
            output.tokens.push(token);
            output.ends.push(output.text().len());
            output.attention.push(attention.into());
            let is_cut_off = self.ends(candidate);
            flaws += usize::from(is_cut_off) + usize::from(self.stammers(&output));
        }
        let Unpaired { open, stray } = unpaired(output.text());
        flaws += stray.saturating_sub(unpaired(before.text()).stray);
        flaws += if self.ends(candidate) { open } else { 0 };
        output.cost += flaws as f32 * COST_OF_A_FLAW;
        Some(output)
    }

    /// Whether its end is a repeat, and not one that it copies from the input.
    fn stammers(&self, output: &Output) -> bool {
        let (text, tokens) = (output.text(), &output.tokens[..]);
        if self.rules.decoding.allows_repeats || !repeats(text, tokens) {
            return false;
        }
        let is_copied = |&first: &usize| {
            self.input.windows(tokens.len() - first).any(|run| *run == tokens[first..])
        };
        let first = (0..tokens.len()).find(is_copied).unwrap_or(tokens.len());
        let start = first.checked_sub(1).map_or(0, |last| output.ends[last]);
        let joins_badly = || repeats(&text[..output.ends[first]], &tokens[..=first]);
        !repeats(&text[start..], &tokens[first..]) || joins_badly()
    }
}

#[cfg(test)]
mod tests {
    use alloc::string::String;

    use super::{super::Pieces, *};

    const PIECES: [&str; 6] = ["<copy>", "<end>", "<unknown>", " 신당", " 창당", " 추진"];

    /// Searches under a model that looks at the last token alone.
    fn written(beam: usize, allows_repeats: bool, after: impl Fn(u32) -> [f32; 6]) -> String {
        let vocabulary = &Vocabulary::new(&PIECES.into_iter().collect(), Pieces::Subwords).unwrap();
        let decoding = Decoding { beam, outputs: 1, allows_repeats };
        let rules = Rules { vocabulary, decoding, copies: false, most_tokens: 4 };
        let mut beam = Beam::new(rules, &[3, 5, 5], Trail::new(&[]), &[]);
        while !beam.live.is_empty() {
            let rows = beam.live.iter().flat_map(|each| after(each.last_token()).map(f32::ln));
            beam.advance(&mut Vec::from_iter(rows), &[], 0);
        }
        beam.best().unwrap().text().into()
    }

    #[test]
    fn a_word_follows_itself_only_if_allowed() {
        let stammer = |_| [0.0, 0.2, 0.0, 0.7, 0.1, 0.0];
        assert_eq!(written(1, true, stammer), "신당 신당 신당");
        assert_eq!(written(1, false, stammer), "신당");
    }

    #[test]
    fn a_repeat_that_the_input_holds_may_be_copied() {
        let echo = |_| [0.0, 0.2, 0.0, 0.0, 0.1, 0.7];
        assert_eq!(written(1, false, echo), "추진 추진");
    }

    #[test]
    fn a_beam_finds_what_greed_misses() {
        let after = |token| match token {
            END => [0.0, 0.0, 0.0, 0.55, 0.45, 0.0],
            3 => [0.0, 0.35, 0.0, 0.0, 0.33, 0.32],
            4 => [0.0, 0.01, 0.0, 0.0, 0.0, 0.99],
            _ => [0.0, 1.0, 0.0, 0.0, 0.0, 0.0],
        };
        assert_eq!((&*written(1, false, after), &*written(3, false, after)), ("신당", "창당 추진"));
    }
}
