//! Which tokens count, and as which word.

use alloc::{borrow::Cow, format, string::String, vec::Vec};

use hashbrown::{HashMap, HashSet};

use super::{HEADLINE_HANJA, Reading, Tag};
use crate::{
    math::Arrange,
    text::{counted_form, lower_case},
};

/// Anything longer is a run of noise or an address.
const LONGEST_WORD: usize = 40;

#[derive(Debug)]
pub struct WordFilter {
    /// A bit for each tag.
    tags: u64,
    min_length: usize,
    as_given: bool,
    stopwords: HashSet<String>,
    /// The user's, sorted.
    own_stopwords: Vec<String>,
    synonyms: HashMap<String, String>,
}

impl WordFilter {
    /// Tokens that are taken `as_given` meet only the user's own stopwords, synonyms and length.
    pub fn new(reading: &Reading, as_given: bool) -> Self {
        let dictionary = &reading.dictionary;
        let own = dictionary.whole.iter().map(String::as_str).chain(dictionary.synonym_words());
        let own: HashSet<_> = own.map(counted_form).collect();
        let mut stopwords: HashSet<_> =
            dictionary.stopwords.iter().map(|word| counted_form(word)).collect();
        let mut own_stopwords = Vec::from_iter(stopwords.iter().cloned());
        own_stopwords.arrange();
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
        Self { tags, min_length: reading.min_length, as_given, stopwords, own_stopwords, synonyms }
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

    /// Whether one of the user's stopwords starts with this token and goes on.
    pub fn starts_stopword(&self, form: &str) -> bool {
        !self.own_stopwords.is_empty() && self.stopwords_after(&lower_case(form)).next().is_some()
    }

    /// How many of the first tokens spell a stopword of the user's that is a phrase, or that the
    /// tokenizer cut (무단 + 전재); else 0.
    pub fn cut_stopword<'a>(&self, tokens: impl Iterator<Item = (&'a str, Tag)> + Clone) -> usize {
        let Some((first, _)) = tokens.clone().next() else { return 0 };
        let spelt = |stopword| self.tokens_spelling(stopword, tokens.clone());
        self.stopwords_after(&lower_case(first)).filter_map(spelt).max().unwrap_or(0)
    }

    fn stopwords_after(&self, start: &str) -> impl Iterator<Item = &str> {
        let first = self.own_stopwords.partition_point(|word| word.as_str() <= start);
        let later = self.own_stopwords[first..].iter().map(String::as_str);
        later.take_while(move |word| word.starts_with(start))
    }

    fn tokens_spelling<'a>(
        &self,
        mut rest: &str,
        tokens: impl Iterator<Item = (&'a str, Tag)>,
    ) -> Option<usize> {
        let is_letter = |c: char| c.is_ascii_alphabetic();
        for (count, (form, tag)) in (1..).zip(tokens) {
            rest = rest.strip_prefix(&*lower_case(form))?;
            if rest.is_empty() {
                // 국 + 가 is not 국가.
                return (!tag.is_particle()).then_some(count);
            }
            // Nor is “note book” notebook.
            let was_spaced =
                self.as_given || (form.ends_with(is_letter) && rest.starts_with(is_letter));
            rest = rest.strip_prefix(' ').or((!was_spaced).then_some(rest))?;
        }
        None
    }

    /// The word that a normalised query stands for.
    pub fn query<'a>(&'a self, typed: &'a str) -> Cow<'a, str> {
        self.merged(self.spelling(typed))
    }

    fn spelling<'a>(&self, form: &'a str) -> Cow<'a, str> {
        match form {
            _ if self.as_given => form.into(),
            _ if form.contains(' ') && form.contains("  ") => self
                .spelling(&Vec::from_iter(form.split_whitespace()).join(" "))
                .into_owned()
                .into(),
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
