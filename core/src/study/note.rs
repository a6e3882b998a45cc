//! The sentences that go with a result, in English and in Korean.

use alloc::{fmt, format, string::String, vec::Vec};

use serde::{Deserialize, Serialize};

use crate::{
    compute::{GpuError, Processor},
    embedding::FEWEST_TOKENS_TO_TRUST,
    text::hangul::with_agreeing_particles,
    tokenize::tagger::TaggedTextError,
    wording::Worded,
};

/// A sentence on why a result is as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Note {
    Cut {
        shown: usize,
        total: usize,
    },
    TextCut {
        characters: usize,
    },
    Glimpse {
        documents: usize,
    },
    Outdated,
    NoFields,
    Undated {
        documents: usize,
    },
    NoWords,
    AllTooRare {
        min_count: u64,
    },
    NoNgrams {
        length: usize,
    },
    OneDocument,
    NothingShared,
    NoEdges,
    NoPages,
    NoStories,
    NeverImportant {
        word: String,
    },
    NoParticles,
    LittleToLearnFrom {
        characters: usize,
    },
    SentencesSkipped {
        count: u64,
        first: TaggedTextError,
    },
    RanOn(Processor),
    GpuGaveWay(GpuError),
    ReadAs {
        typed: String,
        word: String,
    },
    RareWord {
        word: String,
        count: u64,
    },
    TooLargeForPage,
    SuggestedTopics {
        topics: usize,
    },
    FewDocumentsForTopics {
        documents: usize,
    },
    EmptyTopics {
        topics: usize,
    },
    NoKnownWords {
        documents: usize,
    },
    LittleEvidence {
        word: String,
        documents: usize,
    },
    NoVector {
        word: String,
    },
    ShortForVectors,
    TooShortToTrust {
        tokens: usize,
    },
    FromSpelling {
        words: Vec<String>,
    },
    NoVectors {
        documents: usize,
    },
    Explained {
        percents: [f64; 2],
    },
    AxesAlike {
        degrees: u32,
    },
    NotInModel {
        words: Vec<String>,
    },
    NotOnMap {
        documents: usize,
    },
    NoWordInModel,
    NothingLikeSentence,
    AtNoEdge {
        word: String,
    },
    OnlyLongEojeols,
    RareStringsPruned,
    DiscoveryOff,
    NothingDiscovered,
    NotFound {
        word: String,
    },
    NoCompletion {
        typed: String,
    },
    LearningPairs {
        pairs: usize,
        held_out: usize,
        are_latest: bool,
        pieces: usize,
        parameters: usize,
    },
    FewPairs,
    Unpaired {
        documents: usize,
    },
    NothingToWriteFrom {
        documents: usize,
    },
    NearestAmongTest,
    FoundAsText {
        word: String,
    },
}

impl Note {
    pub(super) fn not_in_model(words: Vec<String>) -> Option<Self> {
        (!words.is_empty()).then_some(Self::NotInModel { words })
    }

    pub(super) fn unpaired(documents: usize) -> Option<Self> {
        (documents > 0).then_some(Self::Unpaired { documents })
    }

    pub(super) fn spelt(words: Vec<String>) -> Option<Self> {
        (!words.is_empty()).then_some(Self::FromSpelling { words })
    }

    pub(super) fn cut(shown: usize, total: usize) -> Option<Self> {
        (shown < total).then_some(Self::Cut { shown, total })
    }
}

/// The first few words, and how many more there are.
fn listed(words: &[String]) -> String {
    match words.split_at_checked(10) {
        Some((first, rest @ [_, ..])) => format!("{} (+{})", first.join(", "), rest.len()),
        _ => words.join(", "),
    }
}

/// Words each note from a pattern and the arguments of `format!` in each language.
macro_rules! wording {
    ($($note:ident $({ $($named:tt)* })? $(( $($unnamed:tt)* ))? => $english:tt, $korean:tt;)*) => {
        impl fmt::Display for Note {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$note $({ $($named)* })? $(( $($unnamed)* ))? => f.write_fmt(format_args! $english),)*
                }
            }
        }

        impl Worded for Note {
            fn korean(&self) -> String {
                with_agreeing_particles(&match self {
                    $(Self::$note $({ $($named)* })? $(( $($unnamed)* ))? => fmt::format(format_args! $korean),)*
                })
            }
        }
    };
}

wording! {
    Cut { shown, total } =>
        ("These are the first {shown} of {total}."),
        ("전체 {total}개 가운데 앞의 {shown}개입니다.");
    TextCut { characters } =>
        ("These are the first {characters} characters."),
        ("앞의 {characters}자만 보입니다.");
    Glimpse { documents } =>
        ("A partial result, from the first {documents} documents."),
        ("앞의 문서 {documents}개만 센 중간 결과입니다.");
    Outdated =>
        ("This was trained before the dictionary, cleaning or filter last changed."),
        ("사전, 정제, 필터를 바꾸기 전에 학습한 결과입니다.");
    NoFields =>
        ("The documents have no dates, groups or outlets."),
        ("문서에 날짜, 분류, 언론사가 없습니다.");
    Undated { documents } =>
        ("Documents without a date, which are in no period: {documents}."),
        ("날짜가 없는 문서 {documents}개는 어느 기간에도 넣지 않았습니다.");
    NoWords =>
        ("No word counts here: the text holds only spaces, symbols, stopwords or parts of speech that aren't kept."),
        ("셀 낱말이 없습니다. 글에 공백, 기호, 불용어나 세지 않는 품사만 있습니다.");
    AllTooRare { min_count } =>
        ("No word occurs {min_count} times or more."),
        ("{min_count}번 이상 나온 낱말이 없습니다.");
    NoNgrams { length } =>
        ("No sentence holds {length} counted words."),
        ("세는 낱말이 {length}개 이상 든 문장이 없습니다.");
    OneDocument =>
        ("There is only one document, so there is no other to compare it with. In plain text, each line is a document."),
        ("문서가 하나뿐이어서 견줄 문서가 없습니다. 일반 글에서는 한 줄이 문서 하나입니다.");
    NothingShared =>
        ("No two of these documents share a counted word."),
        ("같은 낱말을 쓴 문서가 없습니다.");
    NoEdges =>
        ("No two of these words occur together strongly enough for an edge."),
        ("선으로 이을 만큼 함께 나오는 낱말이 없습니다.");
    NoPages =>
        ("The input has no column of newspaper pages."),
        ("입력에 지면 열이 없습니다.");
    NoStories =>
        ("No such headlines of one day are alike enough to be a story."),
        ("한 사건으로 묶을 만큼 비슷한 제목이 없습니다.");
    NeverImportant { word } =>
        ("Headlines hold “{word}”, but none is in its day's top 3%. Their stories may still be listed."),
        ("“{word}”이(가) 든 제목은 있지만 그날의 상위 3%에 든 것은 없습니다. 사건 목록에는 나올 수 있습니다.");
    NoParticles =>
        ("The text holds no Korean particle."),
        ("글에 조사가 없습니다.");
    LittleToLearnFrom { characters } =>
        ("Words are found by their repeats, and {characters} characters hold few of those, so many cuts will be wrong."),
        ("낱말은 되풀이되는 글자로 찾는데, 글이 {characters}자뿐이어서 잘못 나눈 곳이 많을 수 있습니다.");
    SentencesSkipped { count, first } =>
        ("Sentences left out: {count}. In the first, {first}."),
        ("문장 {count}개를 뺐습니다. 그 첫 문장은 {}.", first.korean());
    RanOn(processor) =>
        ("Ran on the {processor}."),
        ("{processor}에서 계산했습니다.");
    GpuGaveWay(error) =>
        ("The CPU took over, because {error}."),
        ("{}. 그래서 CPU가 대신했습니다.", error.korean());
    ReadAs { typed, word } =>
        ("“{typed}” was read as “{word}”."),
        ("“{typed}” 대신 “{word}”(으)로 찾았습니다.");
    RareWord { word, count } =>
        ("“{word}” has a count of only {count} in the training text, so its vector is unreliable."),
        ("“{word}”은(는) 학습한 글에 {count}번만 나와서 결과를 믿기 어렵습니다.");
    TooLargeForPage =>
        ("The model is too large for the page. Train it with fewer words or dimensions."),
        ("모델이 너무 커서 페이지에서 열 수 없습니다. 낱말 수나 차원을 줄여 다시 학습해 주세요.");
    SuggestedTopics { topics } =>
        ("The suggested number of topics is {topics}: it is among the most coherent, and predicts held-out text as well as any of those. The model was then trained on the whole text with that many."),
        ("토픽 수는 {topics}개를 권합니다. 일관성이 가장 높은 축에 들면서 따로 떼어 둔 글을 잘 예측하는 수입니다. 모델은 이 수로 글 전체를 다시 학습했습니다.");
    FewDocumentsForTopics { documents } =>
        ("Topics are found by comparing documents, and {documents} is too few for this many. In plain text, each line is a document."),
        ("토픽은 문서를 서로 견주어 찾는데, 문서 {documents}개는 이 토픽 수에 비해 너무 적습니다. 일반 글에서는 한 줄이 문서 하나입니다.");
    EmptyTopics { topics } =>
        ("Topics that were left with no word: {topics}. Fewer topics would do for this text."),
        ("낱말이 하나도 남지 않은 토픽이 {topics}개 있습니다. 이 글에는 토픽 수를 줄여도 됩니다.");
    NoKnownWords { documents } =>
        ("Documents with none of the model's words: {documents}. Their shares are only the prior's."),
        ("문서 {documents}개에는 모델이 아는 낱말이 없어, 그 비중은 사전 분포 그대로입니다.");
    LittleEvidence { word, documents } =>
        ("There is little evidence for “{word}”, so this list may be chance. Documents that hold it: {documents}."),
        ("“{word}”은(는) 문서 {documents}개에 나옵니다. 근거가 적어 우연히 나온 목록일 수 있습니다.");
    NoVector { word } =>
        ("“{word}” has no word vector, as it is too rare or not in the model, so every similarity is 0."),
        ("“{word}”은(는) 너무 드물거나 모델에 없어 벡터가 없습니다. 그래서 유사도는 모두 0입니다.");
    ShortForVectors =>
        ("The text is too short to learn which words are used similarly, so similarity is rough."),
        ("글이 짧아 비슷하게 쓰이는 낱말을 제대로 배우지 못했습니다. 유사도는 참고만 하세요.");
    TooShortToTrust { tokens } =>
        ("The text is too short to trust these vectors: it has {tokens} counted words, and neighbours are mostly chance below {FEWEST_TOKENS_TO_TRUST}."),
        ("글이 너무 짧아 이 벡터는 믿기 어렵습니다. 센 낱말이 {tokens}개인데, {FEWEST_TOKENS_TO_TRUST}개보다 적으면 가까운 낱말이 대개 우연히 정해집니다.");
    FromSpelling { words } =>
        ("A word that the model lacks has a vector that comes from its spelling: {}.", listed(words)),
        ("모델에 없어서 철자로 벡터를 만든 낱말: {}.", listed(words));
    NoVectors { documents } =>
        ("Documents with none of the model's words: {documents}. Their vectors are zeros."),
        ("문서 {documents}개에는 모델이 아는 낱말이 없어 벡터가 모두 0입니다.");
    Explained { percents: [x, y] } =>
        ("x shows {x:.1}% of the points' variance, and y {y:.1}%."),
        ("전체 분산 가운데 x축이 {x:.1}%, y축이 {y:.1}%를 설명합니다.");
    AxesAlike { degrees } =>
        ("The two axes are only {degrees}° apart, so y shows just what the second adds to the first."),
        ("두 축이 {degrees}°밖에 벌어져 있지 않아, y축은 x축과 다른 부분만 보여 줍니다.");
    NotInModel { words } =>
        ("Left out, as the model doesn't know them: {}.", listed(words)),
        ("모델에 없어서 뺀 낱말: {}.", listed(words));
    NotOnMap { documents } =>
        ("Documents left out, as the model knows none of their words: {documents}."),
        ("모델이 아는 낱말이 없는 문서 {documents}개는 뺐습니다.");
    NoWordInModel =>
        ("The model knows no word of this text, so meaning adds nothing to the score."),
        ("이 글에는 모델이 아는 낱말이 없어서 점수에 뜻이 반영되지 않았습니다.");
    NothingLikeSentence =>
        ("No document holds a counted word of the sentence."),
        ("이 문장의 낱말이 든 문서가 없습니다.");
    AtNoEdge { word } =>
        ("No eojeol starts or ends with “{word}”."),
        ("“{word}”(으)로 시작하거나 끝나는 어절이 없습니다.");
    OnlyLongEojeols =>
        ("Every eojeol is too long to be a word. Segment text that has no spaces first."),
        ("어절이 모두 낱말로 보기에는 너무 깁니다. 띄어쓰기가 없는 글은 먼저 낱말로 나누어 주세요.");
    RareStringsPruned =>
        ("The text is so large that its rarest eojeols were left out, so counts and varieties may be too low."),
        ("글이 매우 커서 드문 어절은 빼고 셌습니다. 빈도와 다양도가 실제보다 낮을 수 있습니다.");
    DiscoveryOff =>
        ("Words are discovered only for the tagger, and only while discovery is on."),
        ("새 낱말은 형태소 분석기를 쓰고 새 낱말 찾기를 켰을 때만 찾습니다.");
    NothingDiscovered =>
        ("No word was discovered. One must recur with different particles, and be a word that the tagger would split."),
        ("찾은 새 낱말이 없습니다. 여러 조사와 함께 되풀이되고 형태소 분석기가 쪼개는 낱말만 찾습니다.");
    NotFound { word } =>
        ("“{word}” is not in the text."),
        ("글에 “{word}”이(가) 나오는 곳이 없습니다.");
    LearningPairs { pairs, held_out, are_latest, pieces, parameters } =>
        ("Learning {pairs} pairs, with {pieces} pieces and {:.2}M weights. Pairs for validation: {}{held_out}.", *parameters as f64 / 1e6, if *are_latest { "the latest " } else { "" }),
        ("{pairs}쌍을 학습합니다(어휘 {pieces}개, 가중치 {:.0}만 개). 검증에는 {}{held_out}쌍을 씁니다.", *parameters as f64 / 1e4, if *are_latest { "가장 최근의 " } else { "" });
    FewPairs =>
        ("With so few pairs a model mostly learns them by heart; tens of thousands are usual."),
        ("쌍이 이렇게 적으면 모델이 대부분 외우기만 합니다. 보통 수만 쌍이 필요합니다.");
    Unpaired { documents } =>
        ("Documents left out for lack of a text or a title: {documents}."),
        ("본문이나 제목이 없는 문서 {documents}개는 뺐습니다.");
    NothingToWriteFrom { documents } =>
        ("Documents with no text that the model reads, for which nothing is written: {documents}."),
        ("모델이 읽을 본문이 없는 문서 {documents}개에는 아무것도 쓰지 않았습니다.");
    NearestAmongTest =>
        ("The nearest titles come from the other documents of the test."),
        ("가장 비슷한 문서의 제목은 평가 파일의 다른 문서에서 가져왔습니다.");
    NoCompletion { typed } =>
        ("The model knows no word that continues “{typed}”."),
        ("“{typed}” 뒤를 이을 낱말이 모델에 없습니다.");
    FoundAsText { word } =>
        ("“{word}” is not a counted word, so these are the places where its characters occur."),
        ("세는 낱말이 아니어서 “{word}”이(가) 나오는 곳을 찾았습니다.");
}
