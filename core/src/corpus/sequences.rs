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
    /// Each document's sentences that are its title's.
    title_sentences: Vec<u32>,
}

fn start_of(ends: &[usize], index: usize) -> usize {
    index.checked_sub(1).map_or(0, |previous| ends[previous])
}

impl Sequences {
    pub const DROPPED: u32 = u32::MAX;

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

    /// The document that holds the token at this place.
    pub fn document_at(&self, token: usize) -> usize {
        self.document_ends.partition_point(|&end| start_of(&self.sentence_ends, end) <= token)
    }

    /// The numbers of the first sentences of a document's title and body.
    pub fn first_sentences(&self, document: usize) -> [usize; 2] {
        let title = self.sentence_numbers(document).start;
        [title, title + self.title_sentences[document] as usize]
    }

    pub fn title_and_body(&self, document: usize) -> [&[u32]; 2] {
        let [_, body] = self.first_sentences(document);
        let (Range { start, end }, middle) =
            (self.bounds(document), start_of(&self.sentence_ends, body));
        [&self.tokens[start..middle], &self.tokens[middle..end]]
    }

    pub fn sentences(&self, document: usize) -> impl Iterator<Item = &[u32]> {
        self.sentence_numbers(document).map(|sentence| {
            &self.tokens[start_of(&self.sentence_ends, sentence)..self.sentence_ends[sentence]]
        })
    }

    /// The bounds of each sentence that holds some of `tokens`.
    pub fn sentences_touching(&self, tokens: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let ends = &self.sentence_ends;
        (ends.partition_point(|&end| end <= tokens.start)..ends.len())
            .map(|sentence| start_of(ends, sentence)..ends[sentence])
            .take_while(move |sentence| sentence.start < tokens.end)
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

    /// Marks the document's sentences so far as its title.
    pub fn end_title(&mut self) {
        let sentences = self.sentence_ends.len() - start_of(&self.document_ends, self.documents());
        self.title_sentences.push(sentences as u32);
    }

    pub fn end_document(&mut self) {
        self.document_ends.push(self.sentence_ends.len());
        self.title_sentences.resize(self.documents(), 0);
    }

    /// Appends the other's documents, with `convert` applied to their tokens.
    pub fn append(&mut self, other: &Self, convert: impl Fn(u32) -> u32) {
        let (tokens, sentences) = (self.tokens.len(), self.sentence_ends.len());
        self.tokens.extend(other.tokens.iter().map(|&token| convert(token)));
        self.sentence_ends.extend(other.sentence_ends.iter().map(|end| end + tokens));
        self.document_ends.extend(other.document_ends.iter().map(|end| end + sentences));
        self.title_sentences.extend(&other.title_sentences);
    }

    /// Puts the other's sentences in place of those with these numbers, which rise.
    pub fn replace_sentences(&mut self, numbers: &[usize], other: &Self) {
        let mut tokens = Vec::with_capacity(self.tokens.len() + other.tokens.len());
        let mut replacements = numbers.iter().enumerate().peekable();
        let (mut copied, mut start) = (0, 0);
        for (number, end) in self.sentence_ends.iter_mut().enumerate() {
            if let Some((index, _)) = replacements.next_if(|&(_, &next)| next == number) {
                let sentence = start_of(&other.sentence_ends, index)..other.sentence_ends[index];
                tokens.extend_from_slice(&self.tokens[copied..start]);
                tokens.extend_from_slice(&other.tokens[sentence]);
                copied = *end;
            }
            start = core::mem::replace(end, tokens.len() + *end - copied);
        }
        tokens.extend_from_slice(&self.tokens[copied..]);
        self.tokens = tokens;
    }

    /// Converts the tokens in place, and drops those that become [`Self::DROPPED`].
    pub fn convert(&mut self, convert: impl Fn(u32) -> u32) {
        self.sift(
            #[inline(always)]
            |rest| (convert(rest[0]), 1),
        );
        self.tokens.shrink_to_fit();
    }

    /// Likewise, but `next` sees the rest of the sentence, and says how many tokens its answer
    /// stands for.
    #[inline]
    pub fn sift(&mut self, mut next: impl FnMut(&[u32]) -> (u32, usize)) {
        let (tokens, mut position, mut kept) = (&mut self.tokens[..], 0, 0);
        for end in &mut self.sentence_ends {
            while position < *end {
                let (token, length) = next(&tokens[position..*end]);
                tokens[kept] = token;
                kept += usize::from(token != Self::DROPPED);
                position += length;
            }
            *end = kept;
        }
        self.tokens.truncate(kept);
    }
}
