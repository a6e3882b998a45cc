//! Chinese and Japanese among the tagger's tokens, cut by what the corpus's own runs show.

use serde::{Deserialize, Serialize};

use super::{Tag, Token};
use crate::{
    discover::{
        Pieces,
        segment::{Runs, ScoredWords, Scratch, Segmenter, WordList, learn_words},
    },
    job::{Cancelled, Job},
    text::{Script, hangul},
};

/// Korean names and terms in Hanja are no longer than 大韓民國臨時政府.
const LONGEST_HANJA: usize = 8;

/// Empty for a corpus without Chinese or Japanese.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HanKanaWords {
    words: WordList,
    /// There is more of them than of Korean.
    outweigh_korean: bool,
}

impl HanKanaWords {
    pub async fn learn(pieces: &Pieces, job: Job<'_>) -> Result<Self, Cancelled> {
        let (mut runs, mut korean, mut han_kana) = (Runs::default(), 0, 0);
        let mut has_prose = false;
        for (piece, &count) in pieces.names().strings().iter().zip(pieces.counts()) {
            if piece.contains(hangul::is_syllable) {
                korean += count * piece.len() as u64;
            } else if piece.contains(|c| matches!(Script::of(c), Script::Han | Script::Hiragana)) {
                han_kana += count * piece.len() as u64;
                has_prose |= !could_be_hanja(piece);
                (0..count).for_each(|_| runs.add(piece));
            }
        }
        // A few names such as 文在寅 by themselves are still Korean.
        let outweigh_korean = han_kana > korean && (has_prose || runs.characters() > 100);
        if !has_prose && !outweigh_korean {
            return Ok(Self::default());
        }
        Ok(Self { words: learn_words(runs, job).await?, outweigh_korean })
    }
}

fn could_be_hanja(run: &str) -> bool {
    run.chars().nth(LONGEST_HANJA).is_none()
        && !run.contains(|c| matches!(Script::of(c), Script::Hiragana | Script::Katakana))
}

#[derive(Debug)]
pub struct HanKanaCutter {
    segmenter: Segmenter,
    pub outweigh_korean: bool,
}

impl HanKanaCutter {
    pub fn new(learnt: &HanKanaWords) -> Option<Self> {
        (!learnt.words.is_empty()).then(|| Self {
            segmenter: Segmenter::Words(ScoredWords::new(&learnt.words)),
            outweigh_korean: learnt.outweigh_korean,
        })
    }

    /// Whether short runs in this sentence are Korean words in Hanja, and so stay whole.
    pub fn reads_as_korean(&self, sentence: &str) -> bool {
        sentence.contains(hangul::is_syllable)
            || (!self.outweigh_korean && could_be_hanja(sentence))
    }

    /// Emits the token, or its words if it is a Chinese or Japanese run.
    pub fn cut(
        &self,
        token: Token<'_>,
        in_korean: bool,
        scratch: &mut Scratch,
        mut emit: impl FnMut(Token<'_>),
    ) {
        if token.tag != Tag::Sh || (in_korean && could_be_hanja(token.form)) {
            return emit(token);
        }
        self.segmenter.split(token.form, scratch, |word| {
            let span = token.span.start + word.start..token.span.start + word.end;
            let form = &token.form[word];
            // What is spelt in hiragana alone is nearly always a particle or an ending.
            let is_grammar = form.chars().all(|c| Script::of(c) == Script::Hiragana);
            emit(Token { form, tag: if is_grammar { Tag::Tail } else { Tag::Sh }, span });
        });
    }
}
