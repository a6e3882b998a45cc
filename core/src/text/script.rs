use unicode_normalization::char::is_combining_mark;

/// The kind of a character in normalised text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    Hangul,
    /// A lone letter, as in ㅋㅋ.
    Jamo,
    Han,
    Hiragana,
    Katakana,
    /// Latin and every other alphabet.
    Letter,
    Digit,
    Space,
    Symbol,
}

impl Script {
    #[inline]
    pub fn of(c: char) -> Self {
        match c {
            '가'..='힣' => Self::Hangul,
            ' ' | '\n' => Self::Space,
            'a'..='z' | 'A'..='Z' => Self::Letter,
            '0'..='9' => Self::Digit,
            '\0'..='\x7f' => Self::Symbol,
            _ => Self::of_rare(c),
        }
    }

    fn of_rare(c: char) -> Self {
        match c {
            // Unicode calls these letters, but people type them as dots and bullets.
            'ㆍ' | '\u{119e}' | '\u{11a2}' | 'ª' | 'º' | '\u{2b0}'..='\u{2ff}' => Self::Symbol,
            '\u{2000}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}' | '・' | '゠' => Self::Symbol,
            '\u{1100}'..='\u{11ff}' | '\u{3131}'..='\u{318e}' => Self::Jamo,
            '々' | '〇' | '\u{3400}'..='\u{4dbf}' | '\u{4e00}'..='\u{9fff}' => Self::Han,
            '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}' => Self::Han,
            '\u{3041}'..='\u{309f}' => Self::Hiragana,
            '\u{30a1}'..='\u{30ff}' | '\u{ff66}'..='\u{ff9f}' => Self::Katakana,
            _ if c.is_alphabetic() || is_combining_mark(c) => Self::Letter,
            _ => Self::Symbol,
        }
    }

    /// Whether such characters make up words, as symbols and spaces don't.
    #[inline]
    pub fn is_wordlike(self) -> bool {
        !matches!(self, Self::Space | Self::Symbol)
    }
}
