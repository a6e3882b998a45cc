//! Which tokens count, and as which word.

use alloc::{borrow::Cow, format, string::String};

use hashbrown::{HashMap, HashSet};

use super::{HEADLINE_HANJA, Reading, Tag};
use crate::text::{counted_form, lower_case};

/// Anything longer is a run of noise or an address.
const LONGEST_WORD: usize = 40;

#[derive(Debug)]
pub struct WordFilter {
    /// A bit for each tag.
    tags: u64,
    min_length: usize,
    as_given: bool,
    stopwords: HashSet<String>,
    synonyms: HashMap<String, String>,
}

impl WordFilter {
    /// Tokens that are taken `as_given` meet only the user's own stopwords, synonyms and length.
    pub fn new(reading: &Reading, as_given: bool) -> Self {
        let dictionary = &reading.dictionary;
        let own: HashSet<_> = dictionary.words_to_keep_whole().map(counted_form).collect();
        let mut stopwords: HashSet<_> =
            dictionary.stopwords.iter().map(|word| counted_form(word)).collect();
        let mut synonyms = HashMap::new();
        if !as_given {
            stopwords.extend(
                dictionary.default_stopwords.iter().filter(|&word| !own.contains(word)).cloned(),
            );
            let hanja = HEADLINE_HANJA
                .iter()
                .filter(|(hanja, _)| dictionary.hanja && !own.contains(*hanja));
            synonyms.extend(hanja.map(|&(hanja, word)| (hanja.into(), word.into())));
        }
        for set in &dictionary.synonyms {
            let word = if as_given { set.word.clone() } else { counted_form(&set.word) };
            synonyms
                .extend(set.variants.iter().map(|variant| (counted_form(variant), word.clone())));
        }
        let tags =
            reading.tags.iter().chain(&[Tag::Word]).fold(0, |bits, &tag| bits | 1 << tag as u32);
        Self { tags, min_length: reading.min_length, as_given, stopwords, synonyms }
    }

    #[inline]
    pub fn keeps(&self, tag: Tag) -> bool {
        self.tags >> tag as u32 & 1 == 1
    }

    /// The word that a token counts as, if it counts.
    pub fn word<'a>(&'a self, form: &'a str, tag: Tag) -> Option<Cow<'a, str>> {
        self.keeps(tag).then(|| self.word_for(form, tag.is_predicate()))?
    }

    /// Like [`Self::word`], for a tag that is known to be kept.
    pub fn word_for<'a>(&'a self, form: &'a str, is_predicate: bool) -> Option<Cow<'a, str>> {
        let spelling = if is_predicate { format!("{form}다").into() } else { self.spelling(form) };
        let word = self.merged(spelling.clone());
        let length = word.chars().count();
        let is_stopword = |word: &str| self.stopwords.contains(&*lower_case(word));
        let fits = length >= self.min_length && (self.as_given || length <= LONGEST_WORD);
        (fits && !is_stopword(&spelling) && !is_stopword(&word)).then_some(word)
    }

    /// The word that a normalised query stands for.
    pub fn query<'a>(&'a self, typed: &'a str) -> Cow<'a, str> {
        self.merged(self.spelling(typed))
    }

    fn spelling<'a>(&self, form: &'a str) -> Cow<'a, str> {
        match form {
            _ if self.as_given => form.into(),
            _ if form.contains('’') => lower_case(form).replace('’', "'").into(),
            _ => lower_case(form),
        }
    }

    /// Follows chains (美 = 미국, 미국 = 미합중국), but not round a loop for ever.
    fn merged<'a>(&'a self, mut word: Cow<'a, str>) -> Cow<'a, str> {
        const LONGEST_CHAIN: usize = 8;
        for _ in 0..LONGEST_CHAIN {
            match self.synonyms.get(&*lower_case(&word)) {
                Some(next) if *next != word => word = next.into(),
                _ => break,
            }
        }
        word
    }
}
