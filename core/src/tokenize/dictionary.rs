//! The user's dictionary, and the text file that holds it.

use alloc::{format, string::String, vec::Vec};
use core::{fmt, str::FromStr};

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use crate::{
    text::{composed, evened, hangul::is_syllable, lower_case},
    wording::Worded,
};

/// Hanja that headlines use for a whole word.
pub const HEADLINE_HANJA: &[(&str, &str)] = &[
    ("美", "미국"),
    ("北", "북한"),
    ("中", "중국"),
    ("日", "일본"),
    ("韓", "한국"),
    ("南", "남한"),
    ("英", "영국"),
    ("獨", "독일"),
    ("佛", "프랑스"),
    ("露", "러시아"),
    ("伊", "이탈리아"),
    ("印", "인도"),
    ("濠", "호주"),
    ("與", "여당"),
    ("野", "야당"),
    ("靑", "청와대"),
    ("檢", "검찰"),
    ("警", "경찰"),
    ("軍", "군"),
    ("核", "핵"),
    ("北美", "북미"),
    ("美北", "북미"),
    ("南北", "남북"),
    ("與野", "여야"),
    ("韓美", "한미"),
    ("韓日", "한일"),
    ("美中", "미중"),
];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dictionary {
    /// Words and phrases that are one token.
    pub whole: Vec<String>,
    pub synonyms: Vec<Synonyms>,
    /// The user's own, which apply even to tokens that are taken as given.
    pub stopwords: Vec<String>,
    /// natmal's Korean and English stopwords, less those that the user wants counted.
    pub default_stopwords: Vec<String>,
    /// Discovered words that the user turned down.
    pub rejected: Vec<String>,
    /// Whether [`HEADLINE_HANJA`] count as their words.
    pub hanja: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Synonyms {
    pub word: String,
    /// Counted as `word`.
    pub variants: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum DictionaryError {
    #[error("line {line} of the dictionary, “{text}”, lacks a word")]
    MissingWord { line: usize, text: String },
    #[error(
        "line {line} of the dictionary, “{text}”, has several columns; write one word a line, or synonyms as “word = variant, variant”"
    )]
    Columns { line: usize, text: String },
    #[error("the dictionary counts {variant} as both {first} and {second}")]
    TwoMeanings { variant: String, first: String, second: String },
}

impl Worded for DictionaryError {
    fn korean(&self) -> String {
        match self {
            Self::MissingWord { line, text } => {
                format!("사전 {line}번째 줄 “{text}”에 낱말이 빠져 있습니다")
            }
            Self::Columns { line, text } => format!(
                "사전 {line}번째 줄 “{text}”에 칸이 여럿입니다. 한 줄에 한 낱말씩 적고, 동의어는 “대표어 = 다른 표기, 다른 표기”로 적어 주세요"
            ),
            Self::TwoMeanings { variant, first, second } => {
                format!("사전에서 “{variant}”의 대표어가 “{first}”, “{second}” 둘입니다")
            }
        }
    }
}

fn default_stopwords() -> impl Iterator<Item = &'static str> {
    [
        include_str!("stopwords-ko.txt"),
        include_str!("stopwords-en.txt"),
        include_str!("stopwords-zh.txt"),
    ]
    .into_iter()
    .flat_map(str::split_whitespace)
}

impl Default for Dictionary {
    fn default() -> Self {
        Self {
            whole: Vec::new(),
            synonyms: Vec::new(),
            stopwords: Vec::new(),
            default_stopwords: default_stopwords().map(String::from).collect(),
            rejected: Vec::new(),
            hanja: true,
        }
    }
}

impl Dictionary {
    /// Every word and variant.
    pub fn synonym_words(&self) -> impl Iterator<Item = &str> {
        let words = self.synonyms.iter().flat_map(|set| set.variants.iter().chain([&set.word]));
        words.map(String::as_str)
    }

    pub(super) fn cuts_like(&self, other: &Self) -> bool {
        (&self.whole, &self.synonyms, &self.rejected)
            == (&other.whole, &other.synonyms, &other.rejected)
    }

    pub fn stop(&mut self, word: &str) {
        add_once(&mut self.stopwords, word);
    }

    /// Counts `variant` and its own variants as `word`, whatever was said of the two before.
    pub fn merge(&mut self, variant: &str, word: &str) {
        let (variant, word) = (single_spaced(variant), single_spaced(word));
        if is_same(&variant, &word) {
            return;
        }
        let mut variants = Vec::new();
        self.synonyms.retain_mut(|set| {
            set.variants.retain(|other| !is_same(other, &variant));
            if is_same(&set.word, &word) || is_same(&set.word, &variant) {
                variants.append(&mut set.variants);
            }
            !set.variants.is_empty()
        });
        variants.retain(|other| !is_same(other, &word));
        variants.push(variant);
        self.synonyms.push(Synonyms { word, variants });
    }

    /// Korean spacing varies, so the phrase also counts where it is written without spaces.
    pub fn keep_whole(&mut self, phrase: &str) {
        add_once(&mut self.whole, phrase);
        let joined = phrase.replace(' ', "");
        if phrase.contains(is_syllable) && !self.synonym_words().any(|word| is_same(word, &joined))
        {
            self.merge(&joined, phrase);
        }
    }

    fn read_line(&mut self, line: usize, text: &str) -> Result<(), DictionaryError> {
        let word = |word: &str| match single_spaced(word) {
            word if word.is_empty() => {
                Err(DictionaryError::MissingWord { line, text: unmasked(text) })
            }
            word => Ok(unmasked(&word)),
        };
        let words = |list: &str| -> Result<Vec<String>, DictionaryError> {
            list.trim_end_matches([',', ' ']).split(',').map(word).collect()
        };
        if let Some(list) = text.strip_prefix('-') {
            self.stopwords.extend(words(list)?);
        } else if let Some(list) = text.strip_prefix('+') {
            let counted = words(&list.to_lowercase())?;
            self.default_stopwords.retain(|stopword| !counted.contains(stopword));
        } else if let Some(list) = text.strip_prefix('!') {
            self.rejected.extend(words(list)?);
        } else if let Some((name, variants)) = text.split_once('=') {
            self.synonyms.push(Synonyms { word: word(name)?, variants: words(variants)? });
        } else if text.contains(',') {
            return Err(DictionaryError::Columns { line, text: unmasked(text) });
        } else {
            self.whole.push(word(text)?);
        }
        Ok(())
    }

    fn check_synonyms(&self) -> Result<(), DictionaryError> {
        let mut meanings = HashMap::new();
        for Synonyms { word, variants } in &self.synonyms {
            for variant in variants {
                let first = *meanings.entry(lower_case(variant)).or_insert(word);
                if lower_case(first) != lower_case(word) {
                    let [variant, first, second] = [variant, first, word].map(String::clone);
                    return Err(DictionaryError::TwoMeanings { variant, first, second });
                }
            }
        }
        Ok(())
    }
}

fn is_same(word: &str, other: &str) -> bool {
    lower_case(evened(word).trim()) == lower_case(evened(other).trim())
}

fn single_spaced(word: &str) -> String {
    Vec::from_iter(word.split_whitespace()).join(" ")
}

fn add_once(list: &mut Vec<String>, word: &str) {
    let word = single_spaced(word);
    if !list.iter().any(|other| is_same(other, &word)) {
        list.push(word);
    }
}

/// Marks that mean something anywhere in a line, and those that do at its start.
const MARKS: &str = ",;=\"\\";
const LEADING_MARKS: &str = "-+!#@";
/// While a line is read, an escaped mark stands as a character of private use from here on.
const MASK: u32 = 0x10_ff00;

/// A word as the file has it, with a backslash before each mark, as in `1\,000`.
pub fn escaped(word: &str) -> String {
    let is_mark = |at, c| MARKS.contains(c) || at == 0 && LEADING_MARKS.contains(c);
    word.char_indices()
        .flat_map(|(at, c)| is_mark(at, c).then_some('\\').into_iter().chain([c]))
        .collect()
}

fn masked(line: &str) -> String {
    let mut chars = line.chars().peekable();
    let is_mark = |&c: &char| MARKS.contains(c) || LEADING_MARKS.contains(c);
    let next = || {
        let c = chars.next()?;
        let mark = if c == '\\' { chars.next_if(is_mark) } else { None };
        mark.map_or(Some(c), |mark| char::from_u32(MASK + u32::from(mark)))
    };
    core::iter::from_fn(next).collect()
}

fn unmasked(text: &str) -> String {
    let mark = |c| u32::from(c).checked_sub(MASK).and_then(char::from_u32);
    text.chars().map(|c| mark(c).unwrap_or(c)).collect()
}

impl fmt::Display for Synonyms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let variants = Vec::from_iter(self.variants.iter().map(|word| escaped(word)));
        write!(f, "{} = {}", escaped(&self.word), variants.join(", "))
    }
}

const NO_HANJA: &str = "@no-hanja";
const NO_DEFAULT_STOPWORDS: &str = "@no-default-stopwords";

impl FromStr for Dictionary {
    type Err = DictionaryError;

    fn from_str(file: &str) -> Result<Self, DictionaryError> {
        Self::from_composed(&composed(file))
    }
}

impl Dictionary {
    /// Reads a file that is in NFC. The page has the browser see to that, and is spared the tables.
    pub fn from_composed(file: &str) -> Result<Self, DictionaryError> {
        let mut dictionary = Self::default();
        for (line, raw) in (1..).zip(file.lines()) {
            // A spreadsheet quotes a cell with commas, and pads a row with empty cells.
            let raw = masked(raw);
            let cell = raw.trim().trim_end_matches([',', ';']).trim_matches('"');
            match evened(cell).trim() {
                "" => {}
                comment if comment.starts_with('#') => {}
                NO_HANJA => dictionary.hanja = false,
                NO_DEFAULT_STOPWORDS => dictionary.default_stopwords.clear(),
                _ if cell.contains('\t') && !cell.contains('=') => {
                    return Err(DictionaryError::Columns {
                        line, text: cell.replace('\t', " ⇥ ")
                    });
                }
                text => dictionary.read_line(line, text)?,
            }
        }
        dictionary.check_synonyms()?;
        Ok(dictionary)
    }
}

/// The file that [`FromStr`] reads.
impl fmt::Display for Dictionary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.whole.iter().try_for_each(|word| writeln!(f, "{}", escaped(word)))?;
        self.synonyms.iter().try_for_each(|set| writeln!(f, "{set}"))?;
        self.stopwords.iter().try_for_each(|word| writeln!(f, "-{}", escaped(word)))?;
        if self.default_stopwords.is_empty() {
            writeln!(f, "{NO_DEFAULT_STOPWORDS}")?;
        } else {
            default_stopwords()
                .filter(|&word| !self.default_stopwords.iter().any(|kept| kept == word))
                .try_for_each(|word| writeln!(f, "+{word}"))?;
        }
        self.rejected.iter().try_for_each(|word| writeln!(f, "!{}", escaped(word)))?;
        if self.hanja { Ok(()) } else { writeln!(f, "{NO_HANJA}") }
    }
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use super::*;

    #[test]
    fn a_file_is_read_and_written_back() {
        let file = "새여울당\n기후 위기\n검찰 = 檢, 검찰청\n-기자\n+말\n!우리동네\n@no-hanja\n";
        let dictionary: Dictionary = file.parse().unwrap();
        assert_eq!(dictionary.whole, ["새여울당", "기후 위기"]);
        assert_eq!(dictionary.synonyms[0].variants, ["檢", "검찰청"]);
        assert!(!dictionary.default_stopwords.contains(&"말".into()));
        assert_eq!(dictionary.to_string(), file);
    }

    #[test]
    fn a_file_as_people_save_it_equals_a_clean_one() {
        let saved = "\u{feff}# 내 사전\r\n\r\n  기후\u{a0} 위기 ,,\r\n\"검찰＝檢,검찰청\"\r\n- 기자, 사진\r\n";
        assert_eq!(
            saved.parse::<Dictionary>(),
            "기후 위기\n검찰 = 檢, 검찰청\n-기자\n-사진".parse()
        );
    }

    #[test]
    fn words_with_marks_survive_the_file() {
        let mut dictionary = Dictionary::default();
        dictionary.stop("1,000");
        dictionary.keep_whole("#a=b\\");
        dictionary.merge("-\"c;", "+d,");
        assert_eq!(dictionary.to_string().parse(), Ok(dictionary));
    }

    #[test]
    fn a_later_merge_overrules_an_earlier_one() {
        let mut dictionary: Dictionary = "한국 = 대한민국, 韓\n조류독감 = AI".parse().unwrap();
        dictionary.merge("한국", "대한민국");
        dictionary.merge("ai", "인공지능");
        dictionary.keep_whole("미세  먼지");
        let expected = "미세 먼지\n대한민국 = 韓, 한국\n인공지능 = ai\n미세 먼지 = 미세먼지\n";
        assert_eq!(dictionary.to_string(), expected);
    }

    #[test]
    fn unclear_lines_are_named() {
        let error = |file: &str| file.parse::<Dictionary>().unwrap_err();
        assert!(matches!(error("검찰\n경찰 ="), DictionaryError::MissingWord { line: 2, .. }));
        assert!(matches!(error("검찰\tNNP"), DictionaryError::Columns { line: 1, .. }));
        assert!(matches!(error("한국 = 韓\n대한민국 = 韓"), DictionaryError::TwoMeanings { .. }));
        assert!(matches!(
            error("인공지능 = AI\n조류독감 = ai"),
            DictionaryError::TwoMeanings { .. }
        ));
    }
}
