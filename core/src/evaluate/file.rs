//! Test files, in the layouts in which they are passed around.

use alloc::{vec, vec::Vec};

use super::TestError;

#[derive(Debug, PartialEq)]
pub enum Test<'a> {
    Analogies(Vec<Section<'a>>),
    WordPairs(Vec<ScoredPair<'a>>),
    SentencePairs(Vec<ScoredPair<'a>>),
}

#[derive(Debug, Default, PartialEq)]
pub struct Section<'a> {
    /// Empty for the questions before any heading.
    pub name: &'a str,
    pub questions: Vec<[&'a str; 4]>,
}

#[derive(Debug, PartialEq)]
pub struct ScoredPair<'a> {
    pub texts: [&'a str; 2],
    pub gold: f64,
}

/// With its number.
type Line<'a> = (usize, &'a str);

impl<'a> Test<'a> {
    pub fn parse(text: &'a str) -> Result<Self, TestError> {
        let is_content = |(_, line): &Line| !line.trim().is_empty() && !line.starts_with('#');
        let lines = Vec::from_iter((1..).zip(text.lines()).filter(is_content));
        let has_heading = lines.first().ok_or(TestError::Empty)?.1.starts_with(':');
        if has_heading || lines.iter().take(2).all(|(_, line)| pair(line).is_none()) {
            return sections(&lines).map(Self::Analogies);
        }
        let names_columns = pair(lines[0].1).is_none();
        let read = |&(line, text): &Line<'a>| pair(text).ok_or(TestError::BadLine { line });
        let pairs: Vec<_> =
            lines[names_columns.into()..].iter().map(read).collect::<Result<_, _>>()?;
        let spaced = pairs.iter().filter(|pair| pair.texts.iter().any(|text| text.contains(' ')));
        let are_sentences = 2 * spaced.count() > pairs.len();
        Ok(if are_sentences { Self::SentencePairs(pairs) } else { Self::WordPairs(pairs) })
    }
}

fn fields(line: &str) -> Vec<&str> {
    match ['\t', ','].into_iter().find(|&separator| line.contains(separator)) {
        Some(separator) => line.trim_end().split(separator).map(str::trim).collect(),
        None => line.split_whitespace().collect(),
    }
}

/// Between tabs, other columns may come first, as in the STS benchmark.
fn pair(line: &str) -> Option<ScoredPair<'_>> {
    let fields = fields(line);
    let &[a, b, c] = fields.last_chunk().filter(|_| fields.len() == 3 || line.contains('\t'))?;
    let scored = |gold: &str, texts| {
        Some(ScoredPair { texts, gold: gold.parse().ok().filter(|gold: &f64| gold.is_finite())? })
    };
    scored(c, [a, b]).or_else(|| scored(a, [b, c]))
}

fn sections<'a>(lines: &[Line<'a>]) -> Result<Vec<Section<'a>>, TestError> {
    let (mut sections, mut section) = (vec![], Section::default());
    for &(line, text) in lines {
        if let Some(name) = text.strip_prefix(':') {
            sections.push(section);
            section = Section { name: name.trim(), questions: Vec::new() };
        } else {
            let words = fields(text).try_into().map_err(|_| TestError::BadLine { line })?;
            section.questions.push(words);
        }
    }
    sections.push(section);
    sections.retain(|section| !section.questions.is_empty());
    if sections.is_empty() { Err(TestError::Empty) } else { Ok(sections) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_are_read_in_any_usual_layout() {
        let words = Ok(Test::WordPairs(vec![ScoredPair { texts: ["배", "사과"], gold: 7.5 }]));
        for text in
            ["# note\n배\t사과\t7.5\r\n\n", "Word 1,Word 2,Mean\n배,사과,7.5", "7.5 배 사과"]
        {
            assert_eq!(Test::parse(text), words, "{text}");
        }
        let pair = ScoredPair { texts: ["네, 비가 온다", "눈"], gold: 2.0 };
        let sentences = Test::parse("news\t17\t2.0\t네, 비가 온다\t눈");
        assert_eq!(sentences, Ok(Test::SentencePairs(vec![pair])));
    }

    #[test]
    fn analogies_come_in_sections_and_a_bad_line_is_named() {
        let section =
            Section { name: "수도", questions: vec![["한국", "서울", "일본", "도쿄"]] };
        assert_eq!(Test::parse(": 수도\n한국 서울 일본 도쿄"), Ok(Test::Analogies(vec![section])));
        assert_eq!(Test::parse("a b c d\n\na b c"), Err(TestError::BadLine { line: 3 }));
        assert_eq!(Test::parse("a b 1\na b nan"), Err(TestError::BadLine { line: 2 }));
        assert_eq!(Test::parse("# note\n"), Err(TestError::Empty));
    }
}
