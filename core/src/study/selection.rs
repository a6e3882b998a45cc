//! The words, days and groups that a request names, found in the text.

use alloc::{borrow::Cow, collections::BTreeMap, format, string::String, vec::Vec};
use core::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::{Error, Field, Study};
use crate::{
    embedding::near_spellings,
    import::{Date, Period},
    job::Job,
    text::hangul::with_agreeing_particles,
    tokenize::{Tag, Token},
    wording::{Worded, listed},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum SelectionError {
    #[error("“{word}” is not among the text's counted words{}", listed("; near spellings", near))]
    NotCounted { word: String, near: Vec<String> },
    #[error("the documents have no {}", <&str>::from(field))]
    NoValues { field: Field },
    #[error("no headline holds the word “{word}”")]
    NotInHeadlines { word: String },
    #[error("no document is dated “{date}”; write a day as 2021-03-30")]
    NoSuchDay { date: String },
    #[error("no sentence holds both “{}” and “{}”", words[0], words[1])]
    NeverTogether { words: [String; 2] },
    #[error("the documents have no dates")]
    NoDates,
    #[error("two sides need a group, outlet or date column with two or more values")]
    NothingToContrast,
    #[error("the second side must differ from the first, and dates take only the first")]
    NeedlessSide,
    #[error("a network holds at most {most} words, and this one would have {words}")]
    TooManyNodes { words: usize, most: usize },
    #[error("“{value}” doesn't divide the documents, which have {choices}")]
    NoSuchSide { value: String, choices: String },
    #[error("no document has the value “{value}”{}", listed("; they have", choices))]
    NoSuchValue { value: String, choices: Vec<String> },
    #[error("cleaning and the filter leave no document")]
    NothingLeft,
    #[error("document {number} is left out by cleaning or the filter")]
    LeftOut { number: usize },
}

impl Worded for SelectionError {
    fn korean(&self) -> String {
        with_agreeing_particles(&match self {
            Self::NotCounted { word, near } => {
                format!(
                    "이 글에서 세는 낱말 가운데 “{word}”은(는) 없습니다{}",
                    listed(". 철자가 비슷한 낱말", near)
                )
            }
            Self::NoValues { field: Field::Outlet } => "문서에 언론사가 없습니다".into(),
            Self::NoValues { .. } => "문서에 분류가 없습니다".into(),
            Self::NotInHeadlines { word } => format!("“{word}”이(가) 든 제목이 없습니다"),
            Self::NoSuchDay { date } => {
                format!("날짜가 “{date}”인 문서가 없습니다. 날짜는 2021-03-30처럼 적어 주세요")
            }
            Self::NeverTogether { words: [first, second] } => {
                format!("“{first}”, “{second}” 두 낱말이 함께 쓰인 문장이 없습니다")
            }
            Self::NeedlessSide => {
                "둘째 쪽은 첫째 쪽과 달라야 하고, 날짜로 나눌 때는 첫째 쪽만 정합니다".into()
            }
            Self::TooManyNodes { words, most } => {
                format!("연결망에는 낱말을 {most}개까지 넣을 수 있는데 {words}개입니다")
            }
            Self::NoSuchValue { value, choices } => {
                format!("값이 “{value}”인 문서가 없습니다{}", listed(". 문서에 있는 값", choices))
            }
            Self::NothingLeft => "정제와 필터를 거치고 남는 문서가 없습니다".into(),
            Self::LeftOut { number } => format!("{number}번 문서는 정제나 필터로 빠져 있습니다"),
            Self::NoDates => "문서에 날짜가 없습니다".into(),
            Self::NothingToContrast => {
                "둘로 나누어 견주려면 값이 둘 이상인 분류, 언론사, 날짜 열이 있어야 합니다".into()
            }
            Self::NoSuchSide { value, choices } => {
                format!("“{value}” 값으로는 문서를 나눌 수 없습니다. 문서에 있는 값: {choices}")
            }
        })
    }
}

impl Study {
    /// The corpus's ids of typed words, each once.
    pub(super) async fn word_ids(
        &mut self,
        typed: &[String],
        job: Job<'_>,
    ) -> Result<Vec<u32>, Error> {
        let (corpus, tokenizer, filter) =
            (self.corpus(job).await?, self.tokenizer(job).await?, self.filter(job).await?);
        let mut ids = Vec::new();
        for word in typed.iter().map(|word| word.trim()).filter(|word| !word.is_empty()) {
            let normalized = tokenizer.normalize(word);
            let counted = filter.query(normalized.as_str().trim());
            let id = corpus.words.id(&counted).ok_or_else(|| SelectionError::NotCounted {
                word: word.into(),
                near: near_spellings(&counted, corpus.words.strings()),
            })?;
            if !ids.contains(&id) {
                ids.push(id);
            }
        }
        Ok(ids)
    }

    /// The word that the tokenizer and dictionary make of normalised `text`, as 검찰 of 검찰이. If
    /// they would drop more than an ending, as from 코로나19, the text is some other word.
    pub(super) async fn stem(&mut self, text: &str, job: Job<'_>) -> Result<Option<String>, Error> {
        let (tokenizer, filter) = (self.tokenizer(job).await?, self.filter(job).await?);
        let mut stems = Vec::new();
        tokenizer.session().tokenize(text, |Token { form, tag, .. }| {
            if !(tag.is_particle() || tag == Tag::Tail || tag.name().starts_with('E')) {
                stems.push(filter.word(form, tag).map(Cow::into_owned));
            }
        });
        Ok(stems.pop().flatten().filter(|_| stems.is_empty()))
    }

    /// The documents that have each value of a field.
    pub(super) fn documents_by_value(
        &self,
        field: Field,
    ) -> Result<BTreeMap<String, Vec<usize>>, Error> {
        let mut members = BTreeMap::<_, Vec<_>>::new();
        self.visit_documents(|index, document| {
            members.entry(field.of(&document)).or_default().push(index);
            ControlFlow::Continue(())
        })?;
        members.remove("");
        Ok(members)
    }

    /// The dated documents, by the first day of their period.
    pub(super) fn documents_by_period(
        &self,
        period: Option<Period>,
    ) -> Result<BTreeMap<Date, Vec<usize>>, Error> {
        let mut dated = Vec::new();
        self.visit_documents(|index, document| {
            dated.extend(document.date.map(|date| (date, index)));
            ControlFlow::Continue(())
        })?;
        let (first, last) =
            dated.iter().min().zip(dated.iter().max()).ok_or(SelectionError::NoDates)?;
        let period = period.unwrap_or_else(|| Period::fitting(first.0, last.0));
        let mut periods = BTreeMap::<_, Vec<_>>::new();
        dated
            .into_iter()
            .for_each(|(date, index)| periods.entry(period.start(date)).or_default().push(index));
        Ok(periods)
    }
}
