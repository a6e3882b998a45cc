//! Tagged text, held as training needs it.

use alloc::{string::String, vec::Vec};
use core::ops::Range;

use hashbrown::HashMap;

use super::{
    super::{
        label::Label,
        rules::Analysis,
        units::{Choice, Units},
    },
    TaggedTextError, align,
    error::Place,
    format,
};
use crate::{
    job::{Cancelled, Job, Stage},
    text::{Interner, Strings, hangul},
    tokenize::Tag,
};

/// Sentences with their morphemes.
#[derive(Debug)]
pub struct TaggedText {
    /// Most lines come many times, and are worked out once.
    lines: Interner,
    words: Vec<Option<Word>>,
    word_texts: Strings,
    word_syllables: Syllables,
    /// The plain ones come first, in the order of the tags.
    analyses: Vec<Analysis>,
    analysis_numbers: HashMap<Analysis, u32>,

    text: String,
    syllables: Syllables,
    /// Where each sentence starts in those two, and where the open one does.
    starts: Vec<(usize, usize)>,
    is_open_sentence_usable: bool,
    eojeols: u64,
    skipped: u64,
    first_fault: Option<TaggedTextError>,
}

/// By Hangul syllable: its label, and the analysis of the segment that it is in.
#[derive(Debug, Default)]
struct Syllables {
    labels: Vec<Label>,
    analyses: Vec<u32>,
}

#[derive(Debug)]
struct Word {
    text: usize,
    syllables: Range<usize>,
}

pub struct Sentence<'a> {
    pub text: &'a str,
    pub labels: &'a [Label],
    pub analyses: &'a [u32],
}

impl Default for TaggedText {
    fn default() -> Self {
        let analyses = Vec::from_iter(Tag::ALL.iter().copied().map(Analysis::plain));
        Self {
            lines: Interner::default(),
            words: Vec::new(),
            word_texts: Strings::default(),
            word_syllables: Syllables::default(),
            analysis_numbers: analyses.iter().cloned().zip(0..).collect(),
            analyses,
            text: String::new(),
            syllables: Syllables::default(),
            starts: [(0, 0)].into(),
            is_open_sentence_usable: true,
            eojeols: 0,
            skipped: 0,
            first_fault: None,
        }
    }
}

impl TaggedText {
    /// Adds a file, which comes in blocks of whole lines.
    pub async fn read<E: From<TaggedTextError> + From<Cancelled>>(
        &mut self,
        file: &str,
        blocks: impl Iterator<Item = Result<String, E>>,
        job: Job<'_>,
    ) -> Result<(), E> {
        let (mut place, mut bytes) = (Place { file: file.into(), line: 0 }, 0);
        for block in blocks {
            let block = block?;
            for line in block.lines() {
                place.line += 1;
                self.read_line(&place, line)?;
            }
            bytes += block.len() as u64;
            job.step(Stage::Reading, bytes, 0).await?;
        }
        self.end_sentence();
        Ok(())
    }

    fn read_line(&mut self, place: &Place, line: &str) -> Result<(), TaggedTextError> {
        if line.trim().is_empty() {
            self.end_sentence();
        } else if !format::is_remark(line) {
            let id = match self.lines.id(line) {
                Some(id) => id,
                None => {
                    let word = self.read_word(place, line)?;
                    self.words.push(word);
                    self.lines.intern(line)
                }
            };
            match &self.words[id as usize] {
                Some(Word { text, syllables }) => {
                    self.text.push_str(&self.word_texts[*text]);
                    let Syllables { labels, analyses } = &self.word_syllables;
                    self.syllables.labels.extend(&labels[syllables.clone()]);
                    self.syllables.analyses.extend(&analyses[syllables.clone()]);
                }
                None => self.is_open_sentence_usable = false,
            }
        }
        Ok(())
    }

    /// Fails if there is nothing to learn from, or if most sentences had to be skipped.
    pub fn check(&self) -> Result<(), TaggedTextError> {
        match &self.first_fault {
            Some(fault) if self.skipped > self.sentences() as u64 => Err(fault.clone()),
            _ if self.syllables.labels.is_empty() => Err(TaggedTextError::Empty),
            _ => Ok(()),
        }
    }

    /// How many sentences were left out, and the first one's fault.
    pub fn skipped(&self) -> Option<(u64, TaggedTextError)> {
        self.first_fault.clone().map(|fault| (self.skipped, fault))
    }

    pub fn sentences(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn eojeols(&self) -> u64 {
        self.eojeols
    }

    pub(super) fn sentence(&self, index: usize) -> Sentence<'_> {
        let (start, end) = (self.starts[index], self.starts[index + 1]);
        Sentence {
            text: self.text[start.0..end.0].trim_end(),
            labels: &self.syllables.labels[start.1..end.1],
            analyses: &self.syllables.analyses[start.1..end.1],
        }
    }

    pub(super) fn analyses(&self) -> &[Analysis] {
        &self.analyses
    }

    fn end_sentence(&mut self) {
        let (text_start, syllables_start) = self.starts[self.sentences()];
        if !core::mem::replace(&mut self.is_open_sentence_usable, true) {
            self.skipped += 1;
            self.text.truncate(text_start);
            self.syllables.labels.truncate(syllables_start);
            self.syllables.analyses.truncate(syllables_start);
        } else if self.text.len() > text_start {
            self.eojeols += self.text[text_start..].trim_end().split(' ').count() as u64;
            self.starts.push((self.text.len(), self.syllables.labels.len()));
        }
    }

    fn read_word(&mut self, place: &Place, line: &str) -> Result<Option<Word>, TaggedTextError> {
        let mut row = format::row(line).ok_or_else(|| TaggedTextError::NotTagged(place.clone()))?;
        let morphemes = row.morphemes.iter().map(|(form, tag)| format::morpheme(form, tag));
        let Some(syllables) = align::syllables(&row.text, &Vec::from_iter(morphemes)) else {
            self.first_fault.get_or_insert_with(|| fault(place.clone(), &row));
            return Ok(None);
        };
        let (start, mut number) = (self.word_syllables.labels.len(), 0);
        for (label, analysis) in syllables {
            number = analysis.map_or(number, |analysis| self.number(analysis));
            self.word_syllables.labels.push(label);
            self.word_syllables.analyses.push(number);
        }
        row.text.extend(row.is_followed_by_space.then_some(' '));
        self.word_texts.push(&row.text);
        let syllables = start..self.word_syllables.labels.len();
        Ok(Some(Word { text: self.word_texts.len() - 1, syllables }))
    }

    fn number(&mut self, analysis: Analysis) -> u32 {
        *self.analysis_numbers.entry(analysis).or_insert_with_key(|analysis| {
            self.analyses.push(analysis.clone());
            self.analyses.len() as u32 - 1
        })
    }
}

fn fault(place: Place, row: &format::Row) -> TaggedTextError {
    let is_unknown = |(form, tag): &&(&str, &str)| {
        form.contains(hangul::is_syllable)
            && format::sejong(tag).and_then(Label::beginning).is_none()
    };
    match row.morphemes.iter().find(is_unknown) {
        Some(&(_, tag)) => TaggedTextError::UnknownTag { place, tag: tag.into() },
        None => TaggedTextError::Mismatch { place, eojeol: row.text.clone() },
    }
}

/// Gives each unit its label, taking those of the Hangul syllables off `labels`.
pub fn label_units(units: &Units, labels: &mut &[Label], by_unit: &mut Vec<Label>) {
    by_unit.clear();
    by_unit.extend(units.list.iter().map(|unit| match unit.choice {
        Choice::Foreign => Label::FOREIGN,
        _ => labels.split_off_first().copied().unwrap_or_default(),
    }));
}
