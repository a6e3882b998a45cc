//! What a text is made of: its periods, groups and outlets, and what cleaning would take from it.

use alloc::{
    collections::BTreeMap,
    string::{String, ToString},
    vec,
    vec::Vec,
};
use core::{cmp::Reverse, mem};

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Error, Field, Note, Report, Study, limit};
use crate::{
    corpus::scope::{Cleanup, Repeats, cuts},
    import::{Date, Document, Period, Source},
    job::{Job, Stage},
    math::Arrange,
    table::Table,
};

/// Of the whole input, whatever the scope: rows of `cleanup` and the `documents` that it would drop
/// or cut; and `cleanup`, `doc`, the `text` that would go, and the `original` that it repeats or 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CleanupsRequest {
    /// Puts the second table first.
    pub lists_removals: bool,
    /// Its rows for each cleanup; by default 100.
    pub top: Option<usize>,
}

#[derive(Default)]
pub(super) struct Tally {
    pub documents: usize,
    pub days: BTreeMap<Date, usize>,
    pub groups: BTreeMap<String, usize>,
    pub outlets: BTreeMap<String, usize>,
}

pub(super) fn tally(source: &dyn Source) -> Result<Tally, Error> {
    let mut tally = Tally::default();
    for batch in source.batches() {
        for document in batch?.iter() {
            tally.documents += 1;
            document.date.into_iter().for_each(|date| *tally.days.entry(date).or_default() += 1);
            *tally.groups.entry(Field::Group.of(&document)).or_default() += 1;
            *tally.outlets.entry(Field::Outlet.of(&document)).or_default() += 1;
        }
    }
    tally.groups.remove("");
    tally.outlets.remove("");
    Ok(tally)
}

impl Tally {
    pub fn span(&self) -> Option<(Date, Date)> {
        Some((*self.days.first_key_value()?.0, *self.days.last_key_value()?.0))
    }

    /// The documents of each group or outlet.
    pub fn take(&mut self, field: Field) -> BTreeMap<String, usize> {
        mem::take(if field == Field::Group { &mut self.groups } else { &mut self.outlets })
    }

    fn periods(&self, period: Period) -> Vec<(String, usize)> {
        let mut periods = BTreeMap::<_, usize>::new();
        self.days
            .iter()
            .for_each(|(&day, count)| *periods.entry(period.start(day)).or_default() += count);
        periods.into_iter().map(|(start, count)| (start.to_string(), count)).collect()
    }

    fn table(&self, rows: [Vec<(String, usize)>; 3]) -> Table {
        let fields = [Field::Date, Field::Group, Field::Outlet].into_iter().zip(&rows);
        let rows =
            Vec::from_iter(fields.flat_map(|(by, rows)| rows.iter().map(move |row| (by, row))));
        Table::new("corpus")
            .with_text("by", rows.iter().map(|&(by, _)| <&str>::from(by)))
            .with_text("value", rows.iter().map(|(_, row)| &row.0))
            .with_integers("documents", rows.iter().map(|(_, row)| row.1))
            .with_reals("share", rows.iter().map(|(_, row)| row.1 as f64 / self.documents as f64))
    }
}

impl Study {
    pub(super) fn overview(&self, period: Option<Period>) -> Result<Report, Error> {
        let mut tally = tally(self.source()?)?;
        let period = period.or(tally.span().map(|(first, last)| Period::fitting(first, last)));
        let [groups, outlets] = [Field::Group, Field::Outlet].map(|field| {
            let mut values = Vec::from_iter(tally.take(field));
            values.arrange_by_key(|&(_, documents)| Reverse(documents));
            values
        });
        let table = tally.table([tally.periods(period.unwrap_or(Period::Day)), groups, outlets]);
        let documents = tally.documents - tally.days.values().sum::<usize>();
        let note = match table.rows() {
            0 => Some(Note::NoFields),
            _ => (documents > 0 && !tally.days.is_empty()).then_some(Note::Undated { documents }),
        };
        Ok(Report::new(table).with_note(note))
    }

    pub(super) fn filter_choices(&self) -> Result<Report, Error> {
        let mut tally = tally(&*self.text()?.whole)?;
        let [groups, outlets] = [Field::Group, Field::Outlet].map(|field| {
            let mut with_branches = BTreeMap::<String, usize>::new();
            for (value, documents) in tally.take(field) {
                for end in value.match_indices('>').map(|(at, _)| at).chain([value.len()]) {
                    *with_branches.entry(value[..end].into()).or_default() += documents;
                }
            }
            Vec::from_iter(with_branches)
        });
        Ok(Report::new(tally.table([tally.periods(Period::Day), groups, outlets])))
    }

    pub(super) async fn cleanups(
        &mut self,
        request: &CleanupsRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let (text, top) = (self.text.as_mut().ok_or(Error::NoText)?, limit(request.top, 100));
        let mut report = match text.survey.take().filter(|&(examples, _)| examples == top) {
            Some((_, report)) => report,
            None => {
                let repeats = text.repeats(job).await?;
                survey(&*text.whole, &repeats, top, job).await?
            }
        };
        text.survey = (!self.frugal).then(|| (top, report.clone()));
        if request.lists_removals {
            report.tables.reverse();
        }
        Ok(report)
    }
}

#[derive(Clone, Default)]
struct Finding {
    documents: usize,
    /// A document's number, what would go, and the number of its original.
    removals: Vec<(usize, String, u32)>,
}

async fn survey(
    source: &dyn Source,
    repeats: &Repeats,
    top: usize,
    job: Job<'_>,
) -> Result<Report, Error> {
    let cutting = if source.holds_ready_tokens() { &[] } else { Cleanup::VARIANTS };
    let mut findings = vec![Finding::default(); Cleanup::VARIANTS.len()];
    let (mut indices, mut bytes) = (0.., 0);
    for batch in source.batches() {
        job.step(Stage::Cleaning, bytes, source.bytes()).await?;
        let batch = batch?;
        bytes += batch.bytes() as u64;
        for (document, index) in batch.iter().zip(&mut indices) {
            let mut seen = 0_u8;
            for (cleanup, text, original) in removals(document, index, repeats, cutting) {
                let finding = &mut findings[cleanup as usize];
                finding.documents += usize::from(seen >> cleanup as u8 & 1 == 0);
                seen |= 1 << cleanup as u8;
                if finding.removals.len() < top {
                    let text = text.trim().chars().take(150).collect();
                    finding.removals.push((index + 1, text, original));
                }
            }
        }
    }
    let names = Cleanup::VARIANTS.iter().map(<&str>::from);
    let rows = names.clone().zip(&findings);
    let rows = Vec::from_iter(
        rows.flat_map(|(name, all)| all.removals.iter().map(move |row| (name, row))),
    );
    let counts = Table::new("cleanups")
        .with_text("cleanup", names)
        .with_integers("documents", findings.iter().map(|finding| finding.documents));
    let removals = Table::new("removals")
        .with_text("cleanup", rows.iter().map(|&(name, _)| name))
        .with_integers("doc", rows.iter().map(|(_, row)| row.0))
        .with_text("text", rows.iter().map(|(_, row)| &row.1))
        .with_integers("original", rows.iter().map(|(_, row)| row.2));
    Ok(Report::new(counts).with_table(removals))
}

fn removals<'a>(
    document: Document<'a>,
    index: usize,
    repeats: &Repeats,
    cutting: &[Cleanup],
) -> Vec<(Cleanup, &'a str, u32)> {
    let name = if document.title.is_empty() { document.body } else { document.title };
    let mut removals = Vec::from_iter(document.is_excluded.then_some((Cleanup::Excluded, name, 0)));
    removals.extend(repeats.exact[index].map(|other| (Cleanup::Duplicates, name, other + 1)));
    removals.extend(repeats.near[index].map(|other| (Cleanup::NearDuplicates, name, other + 1)));
    for (part, is_title) in [(document.title, true), (document.body, false)] {
        let found = cuts(part, is_title, cutting).into_iter();
        removals.extend(found.map(|cut| (cut.cleanup, &part[cut.span], 0)));
    }
    removals
}
