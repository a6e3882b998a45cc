//! The tokenizers behind one interface.

use alloc::{boxed::Box, format, string::String, vec::Vec};
use core::ops::Range;

use super::{
    Tag, Token,
    discovery::Matcher,
    han_kana::{HanKanaCutter, HanKanaWords},
    particles::{final_particle, particle_tag},
    pieces::pieces,
    tagger::{self, Tagger},
    web,
    whole::{WholeWords, starts_another_word},
};
use crate::{
    discover::{left_part, segment::Scratch},
    import::Document,
    math::Arrange,
    text::{self, Interner, Normalized},
};

/// A tokenizer's way of cutting, with whatever it has learnt.
#[derive(Debug)]
pub enum Rule {
    /// With the words that were discovered.
    Tagger(Tagger, Matcher),
    Particles,
    /// With the left parts that it learnt.
    Cohesion(Interner),
    Prefix,
    Spaces,
    /// Ready tokens between commas.
    Commas,
}

#[derive(Debug)]
pub struct Tokenizer {
    rule: Rule,
    whole: WholeWords,
    han_kana: Option<HanKanaCutter>,
}

impl Tokenizer {
    pub fn new<'a>(rule: Rule, whole: impl Iterator<Item = &'a str>) -> Self {
        Self { rule, whole: WholeWords::new(whole), han_kana: None }
    }

    /// Makes the tagger cut Chinese and Japanese runs into these words.
    #[must_use]
    pub fn with_han_kana(self, words: &HanKanaWords) -> Self {
        Self { han_kana: HanKanaCutter::new(words), ..self }
    }

    /// Also keeps whole those of `words` that it would cut. The others need no such care, with
    /// which 대통령 would be cut out of 대통령실.
    #[must_use]
    pub fn sparing<'a>(self, words: impl Iterator<Item = &'a str>) -> Self {
        let (mut session, mut whole) = (self.session(), self.whole.words.clone());
        whole.extend(words.filter(|word| session.would_cut(word)).map(String::from));
        Self { whole: WholeWords::new(whole.iter().map(String::as_str)), ..self }
    }

    pub fn whole_words(&self) -> &[String] {
        &self.whole.words
    }

    /// Whether its corpus is Chinese or Japanese rather than Korean.
    pub fn reads_mostly_han_kana(&self) -> bool {
        self.han_kana.as_ref().is_some_and(|cutter| cutter.outweigh_korean)
    }

    pub fn takes_tokens_as_given(&self) -> bool {
        matches!(self.rule, Rule::Spaces | Rule::Commas)
    }

    /// What is read of a document. Ready tokens stand for its title too.
    pub fn parts<'a>(&self, document: &Document<'a>) -> [&'a str; 2] {
        [if matches!(self.rule, Rule::Commas) { "" } else { document.title }, document.body]
    }

    pub fn normalize<'a>(&self, original: &'a str) -> Normalized<'a> {
        if self.takes_tokens_as_given() {
            Normalized::as_given(original)
        } else {
            Normalized::new(original)
        }
    }

    /// The sentences of normalised text. Given tokens have no sentences but their lines.
    pub fn sentences<'a>(&self, text: &'a str) -> Box<dyn Iterator<Item = Range<usize>> + 'a> {
        if self.takes_tokens_as_given() {
            Box::new(split(text, b'\n'))
        } else {
            Box::new(text::sentences(text))
        }
    }

    pub fn session(&self) -> Session<'_> {
        Session { tokenizer: self, tagging: None, whole: Vec::new(), scratch: Scratch::default() }
    }
}

/// A tokenizer with one thread's buffers.
pub struct Session<'a> {
    tokenizer: &'a Tokenizer,
    tagging: Option<tagger::Session>,
    whole: Vec<Range<usize>>,
    scratch: Scratch,
}

impl Session<'_> {
    /// Emits every token of one of [`Tokenizer::sentences`], in order.
    #[inline]
    pub fn tokenize(&mut self, sentence: &str, mut emit: impl FnMut(Token<'_>)) {
        let web = self.find_whole(sentence);
        let mut emit = |token: Token<'_>| {
            let is_web = web.binary_search_by_key(&token.span.start, |span| span.start).is_ok();
            emit(Token { tag: if is_web { Tag::Sw } else { token.tag }, ..token })
        };
        let emit_span =
            |span: Range<usize>, tag| emit(Token { form: &sentence[span.clone()], tag, span });
        match self.tokenizer.rule {
            Rule::Tagger(ref tagger, ref discovered) => {
                let tagging = self.tagging.get_or_insert_with(|| tagger.session());
                self.whole.retain(|word| !starts_another_word(sentence, word, tagging));
                discovered.add_to(&mut self.whole, sentence, tagging);
                let Some(cutter) = &self.tokenizer.han_kana else {
                    return tagging.tag(sentence, &self.whole, emit);
                };
                let in_korean = cutter.reads_as_korean(sentence);
                tagging.tag(sentence, &self.whole, |token| {
                    cutter.cut(token, in_korean, &mut self.scratch, &mut emit)
                });
            }
            Rule::Spaces => self.tokenizer.whole.join(sentence, text::eojeols(sentence), &mut emit),
            Rule::Commas => self.tokenizer.whole.join(sentence, split(sentence, b','), &mut emit),
            Rule::Particles => self.cut_words(sentence, &web, strip_particles, emit_span),
            Rule::Cohesion(ref parts) => {
                self.cut_words(sentence, &web, |word| left_part(parts, word), emit_span)
            }
            Rule::Prefix => self.cut_words(sentence, &web, keep_prefix, emit_span),
        }
    }

    /// Whether the word, alone or before a particle, is read as anything but one noun.
    fn would_cut(&mut self, word: &str) -> bool {
        let word = Normalized::new(word);
        let word = word.as_str().trim();
        if self.tokenizer.takes_tokens_as_given() {
            return word.contains(' ');
        }
        ["", "의", "에"].iter().any(|particle| {
            let mut is_whole = false;
            self.tokenize(&format!("{word}{particle}"), |Token { tag, span, .. }| {
                let is_noun = matches!(tag, Tag::Nng | Tag::Nnp | Tag::Sl | Tag::Sh | Tag::Word);
                is_whole |= is_noun && span == (0..word.len());
            });
            !is_whole
        })
    }

    /// Notes what must be one token, and returns those parts that are addresses or markup.
    #[inline]
    fn find_whole(&mut self, sentence: &str) -> Vec<Range<usize>> {
        if self.tokenizer.takes_tokens_as_given() {
            return Vec::new();
        }
        let web: Vec<_> = web::spans(sentence).collect();
        self.tokenizer.whole.find(sentence, &mut self.whole);
        self.whole.retain(|word| {
            let next = web.partition_point(|span| span.end <= word.start);
            web.get(next).is_none_or(|span| word.end <= span.start)
        });
        self.whole.extend_from_slice(&web);
        self.whole.arrange_by_key(|span| span.start);
        web
    }

    /// Emits symbols, foreign words and whole words as they are, and Korean words as `stem` cuts them.
    fn cut_words(
        &self,
        sentence: &str,
        web: &[Range<usize>],
        stem: impl Fn(&str) -> usize,
        mut emit: impl FnMut(Range<usize>, Tag),
    ) {
        let mut start = 0;
        for whole in self.whole.iter().cloned().map(Some).chain([None]) {
            let end = whole.as_ref().map_or(sentence.len(), |whole| whole.start);
            for (piece, tag) in pieces(&sentence[start..end]) {
                let span = start + piece.start..start + piece.end;
                if tag != Tag::Word {
                    emit(span, tag);
                    continue;
                }
                let follows_whole_word = start > 0
                    && piece.start == 0
                    && web.binary_search_by_key(&start, |span| span.end).is_err();
                let is_all_tail = follows_whole_word || is_lone_particle(sentence, &span);
                let cut = span.start + if is_all_tail { 0 } else { stem(&sentence[span.clone()]) };
                if cut > span.start {
                    emit(span.start..cut, Tag::Word);
                }
                emit_tail(sentence, cut..span.end, &mut emit);
            }
            if let Some(whole) = whole {
                start = whole.end;
                emit(whole, Tag::Word);
            }
        }
    }
}

/// 으로 standing alone, or 는 after a quotation or bracket. A lone 도 or 은 may be a noun.
fn is_lone_particle(sentence: &str, span: &Range<usize>) -> bool {
    let word = &sentence[span.clone()];
    let follows_mark =
        sentence[..span.start].ends_with(['”', '’', ')', ']', '」', '』', '》', '〉', '%']);
    particle_tag(word).is_some()
        && (follows_mark || word.chars().count() > 1 || "를는을의에".contains(word))
}

fn emit_tail(sentence: &str, span: Range<usize>, emit: &mut impl FnMut(Range<usize>, Tag)) {
    let tail = &sentence[span.clone()];
    if let Some(tag) = particle_tag(tail) {
        emit(span, tag);
    } else if let Some((cut, outer)) = final_particle(tail)
        && let Some(inner) = particle_tag(&tail[..cut])
    {
        emit(span.start..span.start + cut, inner);
        emit(span.start + cut..span.end, outer);
    } else if !tail.is_empty() {
        emit(span, Tag::Tail);
    }
}

/// The length of the word without its particle, or without two as in 서울에서는.
fn strip_particles(word: &str) -> usize {
    let Some((outer, tag)) = final_particle(word) else { return word.len() };
    // A short inner particle is too often the noun's own last syllable (도로는, 결과도).
    let is_safe =
        |inner: usize| &word[inner..outer] == "에" || word[inner..outer].chars().count() > 1;
    match final_particle(&word[..outer]) {
        Some((inner, _)) if matches!(tag, Tag::Jx | Tag::Jkg) && is_safe(inner) => inner,
        _ => outer,
    }
}

fn keep_prefix(word: &str) -> usize {
    const SYLLABLES: usize = 3;
    let mut syllables = word.char_indices().filter(|&(_, c)| text::hangul::is_syllable(c));
    syllables.nth(SYLLABLES).map_or(word.len(), |(at, _)| at)
}

/// The trimmed, non-empty parts between separators.
fn split(text: &str, separator: u8) -> impl Iterator<Item = Range<usize>> {
    let mut next = 0;
    memchr::memchr_iter(separator, text.as_bytes()).chain([text.len()]).filter_map(move |end| {
        let part = text[next..end].trim_ascii_start();
        next = end + 1;
        let start = end - part.len();
        (!part.is_empty()).then(|| start..start + part.trim_ascii_end().len())
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn tokens(rule: Rule, whole: &[&str], sentence: &str) -> String {
        let mut tokens = Vec::new();
        let tokenizer = Tokenizer::new(rule, whole.iter().copied());
        tokenizer.session().tokenize(sentence, |token| {
            tokens.push(format!("{}/{}", token.form, token.tag.name()))
        });
        tokens.join(" ")
    }

    #[test]
    fn a_particle_is_stripped_only_where_it_agrees() {
        assert_eq!(
            tokens(Rule::Particles, &[], "국가 국가가 물로 서울에서는 도로는 LG가 으로"),
            "국가/WORD 국가/WORD 가/JKS 물/WORD 로/JKB 서울/WORD 에서/JKB 는/JX 도로/WORD 는/JX LG/WORD 가/JKS 으로/JKB"
        );
    }

    #[test]
    fn prefixes_are_three_syllables() {
        let cut = tokens(Rule::Prefix, &[], "감정가 감정가의 감정가격에");
        assert_eq!(cut, "감정가/WORD 감정가/WORD 의/JKG 감정가/WORD 격에/TAIL");
    }

    #[test]
    fn english_splits_at_word_boundaries() {
        let cut = tokens(Rule::Particles, &[], "Don't pay 3.50 for 5G e-mail.");
        assert_eq!(cut, "Don't/SL pay/SL 3.50/SN for/SL 5G/SL e/SL -/SO mail/SL ./SF");
    }

    #[test]
    fn whole_words_are_not_found_inside_others() {
        assert_eq!(
            tokens(
                Rule::Particles,
                &["회의", "물", "기후 위기", "ai"],
                "회의 물론 기후 위기를 said AI"
            ),
            "회의/WORD 물론/WORD 기후 위기/WORD 를/JKO said/SL AI/WORD"
        );
    }

    #[test]
    fn given_tokens_are_left_alone() {
        assert_eq!(tokens(Rule::Spaces, &[], "LG가  (주)"), "LG가/WORD (주)/WORD");
        assert_eq!(tokens(Rule::Commas, &[], "한강 르네상스, LH,,"), "한강 르네상스/WORD LH/WORD");
    }

    #[test]
    fn a_phrase_is_whole_across_any_spaces_and_among_given_tokens() {
        let cut = tokens(Rule::Particles, &["기후 위기"], "큰  기후   위기를");
        assert_eq!(cut, "큰/WORD 기후   위기/WORD 를/JKO");
        let joined = tokens(
            Rule::Commas,
            &["기후 위기", "기후 위기 대응"],
            "기후,기후, 위기,기후,위기,대응",
        );
        assert_eq!(joined, "기후/WORD 기후 위기/WORD 기후 위기 대응/WORD");
    }

    proptest! {
        #[test]
        fn tokens_cover_the_text_in_order(text in "[a1가는에서은 .,'’ㅋ美😀é_<>@&;]{0,60}") {
            for rule in [Rule::Particles, Rule::Prefix, Rule::Spaces] {
                let mut joined = String::new();
                let tokenizer = Tokenizer::new(rule, ["가는", "a1"].into_iter());
                tokenizer.session().tokenize(&text, |token| {
                    assert!(!token.form.is_empty() && token.form == &text[token.span]);
                    joined += &token.form.replace(' ', "");
                });
                prop_assert_eq!(joined, text.replace(' ', ""));
            }
        }
    }
}
