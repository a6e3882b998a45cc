use alloc::{format, string::String};
use core::str::FromStr;

use serde::{Deserialize, Serialize};

macro_rules! tags {
    ($($tag:ident $name:literal $korean:literal $english:literal,)*) => {
        /// A part of speech of the Sejong corpus, or `Word` and `Tail` from a tokenizer that can't tell.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Tag {
            $(#[doc = $english] #[serde(rename = $name)] $tag,)*
        }

        impl Tag {
            /// In order, so that `ALL[tag as usize] == tag`.
            pub const ALL: &[Self] = &[$(Self::$tag,)*];

            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }

            pub fn meaning(self, language: crate::wording::Language) -> &'static str {
                match language {
                    crate::wording::Language::Korean => [$($korean,)*][self as usize],
                    crate::wording::Language::English => [$($english,)*][self as usize],
                }
            }
        }
    };
}

tags! {
    Nng "NNG" "일반 명사" "common noun",
    Nnp "NNP" "고유 명사" "proper noun",
    Nnb "NNB" "의존 명사" "bound noun",
    Np "NP" "대명사" "pronoun",
    Nr "NR" "수사" "numeral",
    Vv "VV" "동사" "verb",
    Va "VA" "형용사" "adjective",
    Vx "VX" "보조 용언" "auxiliary verb",
    Vcp "VCP" "긍정 지정사" "copula",
    Vcn "VCN" "부정 지정사" "negative copula",
    Mm "MM" "관형사" "determiner",
    Mag "MAG" "일반 부사" "adverb",
    Maj "MAJ" "접속 부사" "conjunctive adverb",
    Ic "IC" "감탄사" "interjection",
    Jks "JKS" "주격 조사" "subject particle",
    Jkc "JKC" "보격 조사" "complement particle",
    Jkg "JKG" "관형격 조사" "genitive particle",
    Jko "JKO" "목적격 조사" "object particle",
    Jkb "JKB" "부사격 조사" "adverbial particle",
    Jkv "JKV" "호격 조사" "vocative particle",
    Jkq "JKQ" "인용격 조사" "quotative particle",
    Jx "JX" "보조사" "special particle",
    Jc "JC" "접속 조사" "conjunctive particle",
    Ep "EP" "선어말 어미" "prefinal ending",
    Ef "EF" "종결 어미" "final ending",
    Ec "EC" "연결 어미" "connective ending",
    Etn "ETN" "명사형 어미" "nominal ending",
    Etm "ETM" "관형형 어미" "adnominal ending",
    Xpn "XPN" "접두사" "prefix",
    Xsn "XSN" "명사 파생 접미사" "noun suffix",
    Xsv "XSV" "동사 파생 접미사" "verb suffix",
    Xsa "XSA" "형용사 파생 접미사" "adjective suffix",
    Xr "XR" "어근" "root",
    Sf "SF" "마침표, 물음표, 느낌표" "final stop",
    Sp "SP" "쉼표, 가운뎃점" "comma or dot",
    Ss "SS" "따옴표, 괄호" "quotation mark or bracket",
    Se "SE" "줄임표" "ellipsis",
    So "SO" "붙임표, 물결표" "hyphen or tilde",
    Sw "SW" "그 밖의 기호" "other symbol",
    Sl "SL" "외국어" "foreign word",
    Sh "SH" "한자" "Hanja",
    Sn "SN" "숫자" "number",
    Word "WORD" "낱말" "word",
    Tail "TAIL" "꼬리" "rest of an eojeol",
}

impl Tag {
    pub fn is_particle(self) -> bool {
        (Self::Jks..=Self::Jc).contains(&self)
    }

    /// Whether dictionaries list it with 다.
    pub fn is_predicate(self) -> bool {
        (Self::Vv..=Self::Vcn).contains(&self)
    }
}

impl FromStr for Tag {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let tag = Self::ALL.iter().find(|tag| tag.name().eq_ignore_ascii_case(name.trim()));
        tag.copied().ok_or_else(|| format!("{name} is not a Sejong tag such as NNG or VV"))
    }
}
