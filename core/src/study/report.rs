use alloc::{format, string::String, vec, vec::Vec};
use core::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    compute::{GpuError, Processor},
    embedding::FEWEST_TOKENS_TO_TRUST,
    table::Table,
    tokenize::tagger::TaggedTextError,
    wording::Worded,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The result, then any tables that support it.
    pub tables: Vec<Table>,
    pub notes: Vec<Note>,
}

impl Report {
    pub(super) fn new(table: Table) -> Self {
        Self { tables: vec![table], notes: Vec::new() }
    }

    pub(super) fn with_table(mut self, table: Table) -> Self {
        self.tables.push(table);
        self
    }

    pub(super) fn with_note(mut self, note: impl Into<Option<Note>>) -> Self {
        self.notes.extend(note.into());
        self
    }

    pub fn table(&self) -> &Table {
        &self.tables[0]
    }
}

/// A sentence on why a result is as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Note {
    Cut { shown: usize, total: usize },
    TextCut { characters: usize },
    Glimpse { documents: usize },
    NoWords,
    AllTooRare { min_count: u64 },
    NoNgrams { length: usize },
    OneDocument,
    NothingShared,
    NoEdges,
    NoPages,
    NoStories,
    NeverImportant { word: String },
    NoParticles,
    LittleToLearnFrom { characters: usize },
    SentencesSkipped { count: u64, first: TaggedTextError },
    RanOn(Processor),
    GpuGaveWay(GpuError),
    ReadAs { typed: String, word: String },
    RareWord { word: String, count: u64 },
    TooLargeForPage,
    SuggestedTopics { topics: usize },
    FewDocumentsForTopics { documents: usize },
    NoKnownWords { documents: usize },
    LittleEvidence { word: String, documents: usize },
    NoVector { word: String },
    ShortForVectors,
    TooShortToTrust { tokens: usize },
    FromSpelling { word: String },
    NoVectors { documents: usize },
    Explained { percents: [f64; 2] },
    AxesAlike { degrees: u32 },
    NotInModel { words: Vec<String> },
    NotOnMap { documents: usize },
    NoWordInModel,
    NothingLikeSentence,
    AtNoEdge { word: String },
    OnlyLongEojeols,
    RareStringsPruned,
    DiscoveryOff,
    NothingDiscovered,
    NotFound { word: String },
    NoCompletion { typed: String },
    FoundAsText { word: String },
}

impl Note {
    pub(super) fn not_in_model(words: Vec<String>) -> Option<Self> {
        (!words.is_empty()).then_some(Self::NotInModel { words })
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

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cut { shown, total } => write!(f, "These are the first {shown} of {total}."),
            Self::TextCut { characters } => {
                write!(f, "These are the first {characters} characters.")
            }
            Self::Glimpse { documents } => {
                write!(f, "A partial result, from the first {documents} documents.")
            }
            Self::NoWords => write!(
                f,
                "No word counts here: the text holds only spaces, symbols, stopwords or parts of speech that aren't kept."
            ),
            Self::AllTooRare { min_count } => {
                write!(f, "No word occurs {min_count} times or more.")
            }
            Self::NoNgrams { length } => write!(f, "No sentence holds {length} counted words."),
            Self::OneDocument => write!(
                f,
                "There is only one document, so there is no other to compare it with. In plain text, each line is a document."
            ),
            Self::NoEdges => {
                write!(f, "No two of these words occur together strongly enough for an edge.")
            }
            Self::NoPages => write!(f, "The input has no column of newspaper pages."),
            Self::NoStories => {
                write!(f, "No such headlines of one day are alike enough to be a story.")
            }
            Self::NeverImportant { word } => write!(
                f,
                "Headlines hold “{word}”, but none is in its day's top 3%. Their stories may still be listed."
            ),
            Self::NothingShared => write!(f, "No two of these documents share a counted word."),
            Self::DiscoveryOff => write!(
                f,
                "Words are discovered only for the tagger, and only while discovery is on."
            ),
            Self::NothingDiscovered => write!(
                f,
                "No word was discovered. One must recur with different particles, and be a word that the tagger would split."
            ),
            Self::OnlyLongEojeols => {
                write!(
                    f,
                    "Every eojeol is too long to be a word. Segment text that has no spaces first."
                )
            }
            Self::AtNoEdge { word } => write!(f, "No eojeol starts or ends with “{word}”."),
            Self::RareStringsPruned => write!(
                f,
                "The text is so large that its rarest eojeols were left out, so counts and varieties may be too low."
            ),
            Self::SuggestedTopics { topics } => write!(
                f,
                "The suggested number of topics is {topics}: it is among the most coherent, and predicts held-out text as well as any of those. The model was then trained on the whole text with that many."
            ),
            Self::FewDocumentsForTopics { documents } => write!(
                f,
                "Topics are found by comparing documents, and {documents} is too few for this many. In plain text, each line is a document."
            ),
            Self::NoKnownWords { documents } => write!(
                f,
                "Documents with none of the model's words: {documents}. Their shares are only the prior's."
            ),
            Self::LittleEvidence { word, documents } => write!(
                f,
                "There is little evidence for “{word}”, so this list may be chance. Documents that hold it: {documents}."
            ),
            Self::NoVector { word } => write!(
                f,
                "“{word}” has no word vector, as it is too rare or not in the model, so every similarity is 0."
            ),
            Self::ShortForVectors => write!(
                f,
                "The text is too short to learn which words are used similarly, so similarity is rough."
            ),
            Self::TooShortToTrust { tokens } => write!(
                f,
                "The text is too short to trust these vectors: it has {tokens} counted words, and neighbours are mostly chance below {FEWEST_TOKENS_TO_TRUST}."
            ),
            Self::FromSpelling { word } => {
                write!(
                    f,
                    "“{word}” is not among the model's words, so its vector comes from its spelling."
                )
            }
            Self::NoVectors { documents } => write!(
                f,
                "Documents with none of the model's words: {documents}. Their vectors are zeros."
            ),
            Self::RanOn(processor) => write!(f, "Ran on the {processor}."),
            Self::GpuGaveWay(error) => write!(f, "The CPU took over, because {error}."),
            Self::ReadAs { typed, word } => write!(f, "“{typed}” was read as “{word}”."),
            Self::RareWord { word, count } => write!(
                f,
                "“{word}” has a count of only {count} in the training text, so its vector is unreliable."
            ),
            Self::Explained { percents: [x, y] } => {
                write!(f, "x shows {x:.1}% of the points' variance, and y {y:.1}%.")
            }
            Self::NotOnMap { documents } => {
                write!(
                    f,
                    "Documents left out, as the model knows none of their words: {documents}."
                )
            }
            Self::NoWordInModel => {
                write!(
                    f,
                    "The model knows no word of this text, so meaning adds nothing to the score."
                )
            }
            Self::NothingLikeSentence => {
                write!(f, "No document holds a counted word of the sentence.")
            }
            Self::AxesAlike { degrees } => write!(
                f,
                "The two axes are only {degrees}° apart, so y shows just what the second adds to the first."
            ),
            Self::NotInModel { words } => {
                write!(f, "Left out, as the model doesn't know them: {}.", listed(words))
            }
            Self::TooLargeForPage => write!(
                f,
                "The model is too large for the page. Train it with fewer words or dimensions."
            ),
            Self::SentencesSkipped { count, first } => {
                write!(f, "Sentences left out: {count}. In the first, {first}.")
            }
            Self::LittleToLearnFrom { characters } => write!(
                f,
                "Words are found by their repeats, and {characters} characters hold few of those, so many cuts will be wrong."
            ),
            Self::NoParticles => write!(f, "The text holds no Korean particle."),
            Self::NoCompletion { typed } => {
                write!(f, "The model knows no word that continues “{typed}”.")
            }
            Self::NotFound { word } => write!(f, "“{word}” is not in the text."),
            Self::FoundAsText { word } => write!(
                f,
                "“{word}” is not a counted word, so these are the places where its characters occur."
            ),
        }
    }
}

impl Worded for Note {
    fn korean(&self) -> String {
        match self {
            Self::Cut { shown, total } => format!("전체 {total}개 가운데 앞의 {shown}개입니다."),
            Self::TextCut { characters } => format!("앞의 {characters}자만 보입니다."),
            Self::Glimpse { documents } => format!("앞의 문서 {documents}개만 센 중간 결과입니다."),
            Self::NoWords => {
                "셀 낱말이 없습니다. 글에 공백, 기호, 불용어나 세지 않는 품사만 있습니다.".into()
            }
            Self::AllTooRare { min_count } => format!("{min_count}번 이상 나온 낱말이 없습니다."),
            Self::NoNgrams { length } => format!("세는 낱말이 {length}개 이상 든 문장이 없습니다."),
            Self::OneDocument => {
                "문서가 하나뿐이어서 견줄 문서가 없습니다. 일반 글에서는 한 줄이 문서 하나입니다."
                    .into()
            }
            Self::NoEdges => "선으로 이을 만큼 함께 나오는 낱말이 없습니다.".into(),
            Self::NoPages => "입력에 지면 열이 없습니다.".into(),
            Self::NoStories => "한 사건으로 묶을 만큼 비슷한 제목이 없습니다.".into(),
            Self::NeverImportant { word } => format!("“{word}” 낱말이 든 제목은 있지만 그날의 상위 3%에 든 것은 없습니다. 사건 목록에는 나올 수 있습니다."),
            Self::NothingShared => "같은 낱말을 쓴 문서가 없습니다.".into(),
            Self::AtNoEdge { word } => format!("“{word}” 글자로 시작하거나 끝나는 어절이 없습니다."),
            Self::OnlyLongEojeols => "어절이 모두 낱말로 보기에는 너무 깁니다. 띄어쓰기가 없는 글은 먼저 낱말로 나누어 주세요.".into(),
            Self::DiscoveryOff => "새 낱말은 형태소 분석기를 쓰고 새 낱말 찾기를 켰을 때만 찾습니다.".into(),
            Self::NothingDiscovered => {
                "찾은 새 낱말이 없습니다. 여러 조사와 함께 되풀이되고 형태소 분석기가 쪼개는 낱말만 찾습니다.".into()
            }
            Self::RareStringsPruned => {
                "글이 매우 커서 드문 어절은 빼고 셌습니다. 빈도와 다양도가 실제보다 낮을 수 있습니다.".into()
            }
            Self::SuggestedTopics { topics } => format!("토픽 수는 {topics}개를 권합니다. 일관성이 가장 높은 축에 들면서 따로 떼어 둔 글을 잘 예측하는 수입니다. 모델은 이 수로 글 전체를 다시 학습했습니다."),
            Self::FewDocumentsForTopics { documents } => format!("토픽은 문서를 서로 견주어 찾는데, 문서 {documents}개는 이 토픽 수에 비해 너무 적습니다. 일반 글에서는 한 줄이 문서 하나입니다."),
            Self::NoKnownWords { documents } => format!("문서 {documents}개에는 모델이 아는 낱말이 없어, 그 비중은 사전 분포 그대로입니다."),
            Self::LittleEvidence { word, documents } => format!("“{word}” 낱말은 문서 {documents}개에만 나옵니다. 근거가 적어 우연히 나온 목록일 수 있습니다."),
            Self::NoVector { word } => format!("“{word}” 낱말은 너무 드물거나 모델에 없어 벡터가 없습니다. 그래서 유사도는 모두 0입니다."),
            Self::ShortForVectors => "글이 짧아 비슷하게 쓰이는 낱말을 제대로 배우지 못했습니다. 유사도는 참고만 하세요.".into(),
            Self::TooShortToTrust { tokens } => format!("글이 너무 짧아 이 벡터는 믿기 어렵습니다. 센 낱말이 {tokens}개인데, {FEWEST_TOKENS_TO_TRUST}개보다 적으면 가까운 낱말이 대개 우연히 정해집니다."),
            Self::FromSpelling { word } => format!("“{word}” 낱말은 모델에 없어서 철자로 벡터를 만들었습니다."),
            Self::NoVectors { documents } => format!("문서 {documents}개에는 모델이 아는 낱말이 없어 벡터가 모두 0입니다."),
            Self::RanOn(processor) => format!("{processor}에서 계산했습니다."),
            Self::GpuGaveWay(error) => format!("{}. 그래서 CPU가 대신했습니다.", error.korean()),
            Self::ReadAs { typed, word } => format!("“{typed}” 대신 “{word}” 낱말로 찾았습니다."),
            Self::RareWord { word, count } => format!("“{word}” 낱말은 학습한 글에 {count}번만 나와서 결과를 믿기 어렵습니다."),
            Self::Explained { percents: [x, y] } => format!("전체 분산 가운데 x축이 {x:.1}%, y축이 {y:.1}%를 설명합니다."),
            Self::NotOnMap { documents } => format!("모델이 아는 낱말이 없는 문서 {documents}개는 뺐습니다."),
            Self::NoWordInModel => "이 글에는 모델이 아는 낱말이 없어서 점수에 뜻이 반영되지 않았습니다.".into(),
            Self::NothingLikeSentence => "이 문장의 낱말이 든 문서가 없습니다.".into(),
            Self::AxesAlike { degrees } => format!("두 축이 {degrees}°밖에 벌어져 있지 않아, y축은 x축과 다른 부분만 보여 줍니다."),
            Self::NotInModel { words } => format!("모델에 없어서 뺀 낱말: {}.", listed(words)),
            Self::TooLargeForPage => "모델이 너무 커서 페이지에서 열 수 없습니다. 낱말 수나 차원을 줄여 다시 학습해 주세요.".into(),
            Self::SentencesSkipped { count, first } => format!("문장 {count}개를 뺐습니다. 그 첫 문장은 {}.", first.korean()),
            Self::LittleToLearnFrom { characters } => format!(
                "낱말은 되풀이되는 글자로 찾는데, 글이 {characters}자뿐이어서 잘못 나눈 곳이 많을 수 있습니다."
            ),
            Self::NoParticles => "글에 조사가 없습니다.".into(),
            Self::NoCompletion { typed } => format!("“{typed}” 뒤를 이을 낱말이 모델에 없습니다."),
            Self::NotFound { word } => format!("글에 “{word}” 글자가 나오는 곳이 없습니다."),
            Self::FoundAsText { word } => {
                format!("세는 낱말이 아니어서 “{word}” 글자가 나오는 곳을 찾았습니다.")
            }
        }
    }
}
