//! Which documents of a source are analysed, and what is cut from their text.

mod clutter;
mod filter;
mod repeats;
mod selection;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

pub use clutter::{Cut, cuts};
pub use filter::{Filter, is_within};
pub use repeats::Repeats;
pub use selection::{Selected, Selection};
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray, VariantNames};

use crate::wording::Language;

/// The filter picks among the documents that cleaning leaves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scope {
    pub cleaning: Vec<Cleanup>,
    pub filter: Filter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[derive(EnumString, IntoStaticStr, VariantArray, VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Cleanup {
    Excluded,
    Duplicates,
    /// Exact duplicates too.
    NearDuplicates,
    Bylines,
    Tags,
    Addresses,
    Footers,
}

impl Cleanup {
    /// Whether it takes whole documents, and not parts of their text.
    pub fn drops_documents(self) -> bool {
        matches!(self, Self::Excluded | Self::Duplicates | Self::NearDuplicates)
    }

    /// What it removes.
    pub fn name(self, language: Language) -> &'static str {
        let (english, korean) = match self {
            Self::Excluded => ("rows that BIGKinds marks for exclusion", "빅카인즈 분석 제외 기사"),
            Self::Duplicates => ("exact duplicates", "똑같은 문서"),
            Self::NearDuplicates => ("near duplicates", "거의 같은 문서"),
            Self::Bylines => ("bylines and photo credits", "기자 이름과 사진 출처"),
            Self::Tags => ("tags in square brackets", "대괄호 말머리"),
            Self::Addresses => ("web and e-mail addresses, and HTML", "웹·전자우편 주소와 HTML"),
            Self::Footers => ("copyright notices", "저작권 문구"),
        };
        language.pick(english, korean)
    }
}
