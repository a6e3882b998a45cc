//! Words over time, and the words that tell two sets of documents apart.

use alloc::{
    collections::BTreeMap,
    string::{String, ToString},
    vec,
    vec::Vec,
};
use core::cmp::Reverse;

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray, VariantNames};

use super::{Error, Note, Report, SelectionError, Study, limit};
use crate::{
    import::{Document, Period},
    job::Job,
    keywords::log_odds,
    math::Arrange,
    table::Table,
    text::Normalized,
};

/// Rows of `date` (a period's first day), `word`, `count`, `docs`, and `share` of the period's
/// documents. Periods without documents have no rows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TrendsRequest {
    /// The `top` most frequent, by default 5, if empty.
    pub words: Vec<String>,
    /// By default the shortest that gives a readable chart.
    pub period: Option<Period>,
    pub top: Option<usize>,
}

/// Rows of `word`, `side`, `first` and `second` (its counts), `log_odds` and `z`, from the first
/// side's most typical word to the second's; then `side` and `documents` of the two sides; then
/// `value` and `documents` of all that the field holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ContrastRequest {
    /// By default the first that differs between documents.
    pub by: Option<Field>,
    /// The first side's group or outlet, by default the largest; or the day on which the second
    /// side starts, by default the middle document's.
    pub first: Option<String>,
    /// The second side's group or outlet; by default all the rest.
    pub second: Option<String>,
    pub min_count: u64,
    /// For each side; by default 20.
    pub top: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[derive(EnumString, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Field {
    Group,
    Outlet,
    Date,
}

impl Field {
    pub(super) fn of(self, document: &Document<'_>) -> String {
        match self {
            Self::Group => Normalized::new(document.group).as_str().trim().into(),
            Self::Outlet => Normalized::new(document.outlet).as_str().trim().into(),
            Self::Date => document.date.map(|date| date.to_string()).unwrap_or_default(),
        }
    }
}

/// The documents that have each value of a field.
type Members = BTreeMap<String, Vec<usize>>;

impl Study {
    pub(super) async fn trends(
        &mut self,
        request: &TrendsRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let corpus = self.corpus(job).await?;
        let mut words = self.word_ids(&request.words, job).await?;
        if words.is_empty() {
            words.extend(0..corpus.words.len().min(limit(request.top, 5)) as u32);
        }
        Error::check_range("top", words.len(), 0, 1000)?;
        let mut places = vec![None; corpus.words.len()];
        words.iter().enumerate().for_each(|(place, &word)| places[word as usize] = Some(place));
        let mut rows = Vec::new();
        for (start, documents) in self.documents_by_period(request.period)? {
            // For each word: its count, its documents, and the last of them.
            let mut tallies = vec![(0_u64, 0_u32, None); words.len()];
            for &document in &documents {
                for place in corpus
                    .sequences
                    .document(document)
                    .iter()
                    .filter_map(|&word| places[word as usize])
                {
                    let (count, docs, last) = tallies[place];
                    tallies[place] =
                        (count + 1, docs + u32::from(last != Some(document)), Some(document));
                }
            }
            rows.extend(
                words
                    .iter()
                    .zip(tallies)
                    .map(|(&word, (count, docs, _))| (start, word, count, docs, documents.len())),
            );
        }
        let table = Table::new("trends")
            .with_text("date", rows.iter().map(|row| row.0.to_string()))
            .with_text("word", rows.iter().map(|row| &corpus.words[row.1]))
            .with_integers("count", rows.iter().map(|row| row.2))
            .with_integers("docs", rows.iter().map(|row| row.3))
            .with_reals("share", rows.iter().map(|row| f64::from(row.3) / row.4 as f64));
        Ok(Report::new(table).with_note(corpus.words.is_empty().then_some(Note::NoWords)))
    }

    pub(super) async fn contrast(
        &mut self,
        request: &ContrastRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let corpus = self.corpus(job).await?;
        let (field, members) = self.members(request.by)?;
        let sides = sides(field, &members, request)?;
        let [first, second] = sides.each_ref().map(|(_, documents)| {
            let mut counts = vec![0_u64; corpus.words.len()];
            documents
                .iter()
                .flat_map(|&document| corpus.sequences.document(document))
                .for_each(|&word| counts[word as usize] += 1);
            counts
        });
        let mut rows = log_odds(&first, &second);
        rows.retain(|row| {
            first[row.word as usize] + second[row.word as usize] >= request.min_count
                && row.z != 0.0
        });
        rows.arrange_by(|a, b| b.z.total_cmp(&a.z));
        let (middle, top) = (rows.partition_point(|row| row.z > 0.0), limit(request.top, 20));
        rows.drain(middle.min(top)..rows.len().saturating_sub(top).max(middle));
        let words = Table::new("contrast")
            .with_text("word", rows.iter().map(|row| &corpus.words[row.word]))
            .with_text("side", rows.iter().map(|row| &sides[usize::from(row.z < 0.0)].0))
            .with_integers("first", rows.iter().map(|row| first[row.word as usize]))
            .with_integers("second", rows.iter().map(|row| second[row.word as usize]))
            .with_reals("log_odds", rows.iter().map(|row| row.log_odds))
            .with_reals("z", rows.iter().map(|row| row.z));
        let sides = Table::new("sides")
            .with_text("side", sides.iter().map(|side| &side.0))
            .with_integers("documents", sides.iter().map(|side| side.1.len()));
        let values = Table::new(field.into())
            .with_text("value", members.keys())
            .with_integers("documents", members.values().map(Vec::len));
        Ok(Report::new(words)
            .with_table(sides)
            .with_table(values)
            .with_note(corpus.words.is_empty().then_some(Note::NoWords)))
    }

    fn members(&self, by: Option<Field>) -> Result<(Field, Members), Error> {
        for &field in <Field as VariantArray>::VARIANTS
            .iter()
            .filter(|&&field| by.is_none_or(|by| by == field))
        {
            let members = self.documents_by_value(field)?;
            if members.len() > 1 {
                return Ok((field, members));
            }
        }
        Err(SelectionError::NothingToContrast.into())
    }
}

/// Each side's name and documents.
fn sides(
    field: Field,
    members: &Members,
    request: &ContrastRequest,
) -> Result<[(String, Vec<usize>); 2], Error> {
    let known = |typed: &String| {
        let value = String::from(Normalized::new(typed).as_str().trim());
        let is_between_dates = field == Field::Date
            && members.keys().any(|date| *date < value)
            && members.keys().any(|date| *date >= value);
        let is_known = if field == Field::Date {
            is_between_dates && value.replace(|c: char| c.is_ascii_digit(), "0") == "0000-00-00"
        } else {
            members.contains_key(&value)
        };
        let choices = || members.keys().take(12).map(String::as_str).collect::<Vec<_>>().join(", ");
        if is_known {
            Ok(value)
        } else {
            Err(SelectionError::NoSuchSide { value, choices: choices() })
        }
    };
    let (first, second) = (
        request.first.as_ref().map(known).transpose()?,
        request.second.as_ref().map(known).transpose()?,
    );
    if second.is_some() && (field == Field::Date || first == second) {
        return Err(SelectionError::NeedlessSide.into());
    }
    let documents = |belongs: &dyn Fn(&String) -> bool| {
        Vec::from_iter(
            members
                .iter()
                .filter(|(value, _)| belongs(value))
                .flat_map(|(_, documents)| documents)
                .copied(),
        )
    };
    if field == Field::Date {
        let dates = Vec::from_iter(
            members.iter().flat_map(|(date, documents)| documents.iter().map(move |_| date)),
        );
        let middle = dates[dates.len() / 2..].iter().find(|&&date| date != dates[0]);
        let start =
            first.or(middle.map(|&date| date.clone())).ok_or(SelectionError::NothingToContrast)?;
        return Ok([
            (alloc::format!("< {start}"), documents(&|date| *date < start)),
            (alloc::format!("≥ {start}"), documents(&|date| *date >= start)),
        ]);
    }
    let mut by_size =
        Vec::from_iter(members.keys().filter(|&value| Some(value) != second.as_ref()));
    by_size.arrange_by_key(|&value| Reverse(members[value].len()));
    let first = first.unwrap_or_else(|| by_size[0].clone());
    let second = second
        .or_else(|| members.keys().find(|&value| members.len() == 2 && *value != first).cloned());
    let others =
        documents(&|value| second.as_ref().map_or(*value != first, |second| value == second));
    Ok([
        (first.clone(), members[&first].clone()),
        (second.unwrap_or(alloc::format!("≠ {first}")), others),
    ])
}
