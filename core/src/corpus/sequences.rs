use alloc::vec::Vec;
use core::ops::Range;

/// Token ids in one list, with the bounds of its sentences and documents.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sequences {
    tokens: Vec<u32>,
    /// In tokens.
    sentence_ends: Vec<usize>,
    /// In sentences.
    document_ends: Vec<usize>,
}

fn start_of(ends: &[usize], index: usize) -> usize {
    index.checked_sub(1).map_or(0, |previous| ends[previous])
}

impl Sequences {
    pub fn documents(&self) -> usize {
        self.document_ends.len()
    }

    pub fn tokens(&self) -> &[u32] {
        &self.tokens
    }

    /// Where a document stands in [`Self::tokens`].
    pub fn bounds(&self, document: usize) -> Range<usize> {
        let Range { start, end } = self.sentence_numbers(document);
        start_of(&self.sentence_ends, start)..start_of(&self.sentence_ends, end)
    }

    pub fn document(&self, document: usize) -> &[u32] {
        &self.tokens[self.bounds(document)]
    }

    pub fn sentences(&self, document: usize) -> impl Iterator<Item = &[u32]> {
        self.sentence_numbers(document).map(|sentence| {
            &self.tokens[start_of(&self.sentence_ends, sentence)..self.sentence_ends[sentence]]
        })
    }

    fn sentence_numbers(&self, document: usize) -> Range<usize> {
        start_of(&self.document_ends, document)..self.document_ends[document]
    }

    #[inline]
    pub fn push(&mut self, token: u32) {
        self.tokens.push(token);
    }

    pub fn end_sentence(&mut self) {
        self.sentence_ends.push(self.tokens.len());
    }

    pub fn end_document(&mut self) {
        self.document_ends.push(self.sentence_ends.len());
    }
}
