use alloc::{string::String, sync::Arc};
use core::ops::Range;

use super::{Model, label::Label, lattice::Lattice, segment::segments};
use crate::{math::simd, tokenize::Token};

/// Paths further than this behind the best one are dropped.
const BEAM: i16 = 300;

/// A tagger with buffers of its own. It keeps nothing that could change a later result.
#[derive(Debug)]
pub struct Session {
    model: Arc<Model>,
    lattice: Lattice,
    stem: String,
}

impl Session {
    pub(super) fn new(model: Arc<Model>) -> Self {
        Self { model, lattice: Lattice::new(simd::level()), stem: String::new() }
    }

    /// Emits the morphemes of a normalised sentence in order.
    ///
    /// `whole` holds sorted, disjoint ranges of bytes, each of which comes out as one noun.
    pub fn tag(
        &mut self,
        sentence: &str,
        mut whole: &[Range<usize>],
        mut emit: impl FnMut(Token<'_>),
    ) {
        let mut position = 0;
        while position < sentence.len() {
            position = self.label_piece(sentence, position, &mut whole);
            for segment in segments(&self.lattice.units, &self.lattice.labels) {
                let span = segment.span();
                let form = &sentence[span.clone()];
                if segment.may_inflect()
                    && let Some(analysis) = self.model.rules.analysis(&segment, form)
                {
                    analysis.emit(sentence, span, &mut self.stem, &mut emit);
                } else if segment.label == Label::FOREIGN {
                    emit(Token { form, tag: segment.units[0].tag, span });
                } else {
                    emit(Token { form, tag: segment.label.tag(), span });
                }
            }
        }
    }

    fn label_piece(&mut self, text: &str, start: usize, whole: &mut &[Range<usize>]) -> usize {
        let end = self.lattice.units.read(text, start, whole);
        self.lattice.score(&self.model.weights);
        self.lattice.choose(&self.model.weights, BEAM);
        end
    }
}
