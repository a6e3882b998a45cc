//! An autocomplete model and its file.

use alloc::{format, vec, vec::Vec};

use super::{
    ngrams::{Followers, Ngrams},
    packing::{Share, pack, pack_strings, unpack, unpack_strings},
    tokens::is_word,
    vectors::{DIM, Parts, Places, Vector, Vectors, parts_of},
    vocabulary::Vocabulary,
};
use crate::{
    container::{Container, ContainerWriter, Kind, Manifest, ModelError},
    embedding::{Precision, VECTORS, read_matrix, write_matrix},
    math::Matrix,
    text::Interner,
};

const TOKENS: &str = "tokens";
const FREQUENCIES: &str = "frequencies";
const UNIGRAMS: &str = "unigrams";
const BIGRAMS: &str = "bigrams";
const TRIGRAMS: &str = "trigrams";
const PARTS: &str = "parts";
const OUTPUTS: &str = "outputs";
const PLACES: &str = "places";
/// Far above what training gives, and low enough that no score overflows.
const LARGEST_WEIGHT: f32 = 1e6;

#[derive(Clone, Debug)]
pub struct Autocomplete {
    pub manifest: Manifest,
    pub(super) vocabulary: Vocabulary,
    pub(super) ngrams: Ngrams,
    pub(super) vectors: Vectors,
    /// Each token's share of the words of the training text.
    pub(super) frequencies: Vec<f32>,
    // The rest is worked out from the above.
    pub(super) unigrams: Vec<f32>,
    pub(super) parts: Vec<Parts>,
    pub(super) usual: Vector,
}

impl Autocomplete {
    pub(super) fn new(
        manifest: Manifest,
        vocabulary: Vocabulary,
        frequencies: &[Share],
        ngrams: Ngrams,
        vectors: Vectors,
    ) -> Self {
        let probabilities =
            |shares: &[Share]| Vec::from_iter(shares.iter().map(|share| share.probability()));
        let (frequencies, unigrams) = (probabilities(frequencies), probabilities(&ngrams.unigrams));
        let parts = parts_of(&vectors.names, vocabulary.tokens().iter());
        let usual = vectors.usual(&parts, &frequencies);
        Self { manifest, vocabulary, ngrams, vectors, frequencies, unigrams, parts, usual }
    }

    /// How much the model holds of each thing.
    pub fn sizes(&self) -> [(&'static str, usize); 5] {
        [
            ("words", self.vocabulary.words()),
            (BIGRAMS, self.ngrams.bigrams.len()),
            (TRIGRAMS, self.ngrams.trigrams.len()),
            ("vectors", self.vectors.names.len() - 1),
            ("dim", DIM),
        ]
    }

    pub fn read(file: &Container) -> Result<Self, ModelError> {
        file.manifest.require(Kind::Autocomplete)?;
        let vocabulary = Vocabulary::from_sorted(&unpack_strings(file, TOKENS)?);
        let vocabulary = vocabulary.ok_or_else(|| ModelError::invalid(TOKENS))?;
        let tokens = vocabulary.len();
        let bigrams = read_followers(file, BIGRAMS, tokens, tokens)?;
        let trigrams = read_followers(file, TRIGRAMS, bigrams.len(), tokens)?;
        let ngrams =
            Ngrams { unigrams: read_shares(file, UNIGRAMS, &vocabulary)?, bigrams, trigrams };
        let frequencies = read_shares(file, FREQUENCIES, &vocabulary)?;
        Ok(Self::new(file.manifest.clone(), vocabulary, &frequencies, ngrams, read_vectors(file)?))
    }

    pub fn to_file(&self, precision: Precision) -> Result<Vec<u8>, ModelError> {
        let Vectors { names, inputs, outputs, places } = &self.vectors;
        let frequencies = Vec::from_iter(self.frequencies.iter().copied().map(Share::new));
        let mut lists = vec![
            (TOKENS.into(), pack_strings(self.vocabulary.tokens())),
            (PARTS.into(), pack_strings(names.strings())),
            (FREQUENCIES.into(), pack(&frequencies)),
            (UNIGRAMS.into(), pack(&self.ngrams.unigrams)),
        ];
        for (name, followers) in
            [(BIGRAMS, &self.ngrams.bigrams), (TRIGRAMS, &self.ngrams.trigrams)]
        {
            let (lengths, gaps) = followers.to_gaps();
            lists.push((format!("{name}.lengths"), pack(&lengths)));
            lists.push((format!("{name}.gaps"), pack(&gaps)));
            lists.push((format!("{name}.shares"), pack(&followers.shares)));
        }
        let file =
            ContainerWriter::default().tensor(PLACES, &[places.len(), DIM], places.as_flattened());
        let file = lists.iter().fold(file, |file, (name, bytes)| file.list(name, bytes));
        let file = write_matrix(file, VECTORS, inputs, precision);
        write_matrix(file, OUTPUTS, outputs, precision).finish(&self.manifest)
    }
}

/// One for each token: some for a word, and none for a mark.
fn read_shares(
    file: &Container,
    name: &str,
    vocabulary: &Vocabulary,
) -> Result<Vec<Share>, ModelError> {
    let shares: Vec<Share> = unpack(file, name)?;
    let are_words = vocabulary.tokens().iter().map(is_word);
    let fit = shares.iter().map(|&share| share != Share::default()).eq(are_words);
    ModelError::require(fit && vocabulary.words() > 0, name)?;
    Ok(shares)
}

fn read_followers(
    file: &Container,
    name: &str,
    contexts: usize,
    tokens: usize,
) -> Result<Followers, ModelError> {
    let lengths = unpack(file, &format!("{name}.lengths"))?;
    let gaps = unpack(file, &format!("{name}.gaps"))?;
    let followers =
        Followers::from_gaps(&lengths, &gaps, unpack(file, &format!("{name}.shares"))?, tokens);
    followers.filter(|_| lengths.len() == contexts).ok_or_else(|| ModelError::invalid(name))
}

fn read_vectors(file: &Container) -> Result<Vectors, ModelError> {
    let listed = unpack_strings(file, PARTS)?;
    let names: Interner = listed.iter().collect();
    let are_rows = names.len() == listed.len() && u16::try_from(names.len()).is_ok();
    ModelError::require(are_rows && names.id("") == Some(0), PARTS)?;
    let read = |name, rows| {
        let matrix: Matrix = read_matrix(file, name)?;
        let is_moderate = matrix.values().iter().all(|value| value.abs() < LARGEST_WEIGHT);
        ModelError::require(is_moderate && (matrix.rows(), matrix.columns()) == (rows, DIM), name)?;
        Ok::<_, ModelError>(matrix)
    };
    let mut places: Places = [[0.0; DIM]; _];
    let stored = read(PLACES, places.len())?;
    places.as_flattened_mut().copy_from_slice(stored.values());
    Ok(Vectors {
        inputs: read(VECTORS, names.len())?,
        outputs: read(OUTPUTS, names.len())?,
        names,
        places,
    })
}
