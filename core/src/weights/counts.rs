use alloc::{vec, vec::Vec};
use core::ops::Range;

use crate::{corpus::Corpus, job::parallel};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Count {
    pub word: u32,
    pub count: u32,
}

/// A sparse document-by-word matrix of occurrences.
#[derive(Debug)]
pub struct Counts {
    /// Equal runs of documents, each as its thread made it.
    blocks: Vec<Block>,
    block_documents: usize,
    documents: usize,
    document_frequencies: Vec<u32>,
}

#[derive(Debug)]
struct Block {
    entries: Vec<Count>,
    bounds: Vec<usize>,
}

impl Counts {
    /// Leaves out words that the corpus holds fewer than `min_count` times.
    pub fn new(corpus: &Corpus, min_count: u64) -> Self {
        let (documents, words) = (corpus.documents(), corpus.words_with_count(min_count));
        let block_documents = documents.div_ceil(parallel::threads()).max(1);
        let counted = parallel::map((0..documents).step_by(block_documents), |first| {
            count(corpus, first..documents.min(first + block_documents), words)
        });
        let mut counts = Self {
            blocks: Vec::new(),
            block_documents,
            documents,
            document_frequencies: vec![0; words],
        };
        for (block, frequencies) in counted {
            counts.blocks.push(block);
            counts
                .document_frequencies
                .iter_mut()
                .zip(frequencies)
                .for_each(|(sum, part)| *sum += part);
        }
        counts
    }

    pub fn documents(&self) -> usize {
        self.documents
    }

    pub fn words(&self) -> usize {
        self.document_frequencies.len()
    }

    /// How many documents hold each word.
    pub fn document_frequencies(&self) -> &[u32] {
        &self.document_frequencies
    }

    #[inline]
    pub fn row(&self, document: usize) -> &[Count] {
        let (block, index) =
            (&self.blocks[document / self.block_documents], document % self.block_documents);
        &block.entries[block.bounds[index]..block.bounds[index + 1]]
    }
}

fn count(corpus: &Corpus, documents: Range<usize>, words: usize) -> (Block, Vec<u32>) {
    let mut block = Block { entries: Vec::new(), bounds: vec![0] };
    let (mut occurrences, mut frequencies) = (vec![0_u32; words], vec![0_u32; words]);
    let mut distinct = Vec::new();
    for tokens in documents.map(|document| corpus.sequences.document(document)) {
        distinct.resize(tokens.len(), 0);
        let mut found = 0;
        for &word in tokens {
            if let Some(seen) = occurrences.get_mut(word as usize) {
                // Whether a word is new can't be predicted, so this doesn't branch on it.
                distinct[found] = word;
                found += usize::from(*seen == 0);
                *seen += 1;
            }
        }
        block.entries.extend(distinct[..found].iter().map(|&word| {
            frequencies[word as usize] += 1;
            Count { word, count: core::mem::take(&mut occurrences[word as usize]) }
        }));
        block.bounds.push(block.entries.len());
    }
    (block, frequencies)
}
