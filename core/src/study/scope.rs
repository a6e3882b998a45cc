//! Cleaning and filtering the study's text. A document keeps its number whatever is left out.

use alloc::{borrow::Cow, rc::Rc, string::ToString, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{
    Against, Error, Field, Report, Request, SelectionError, Study, TopicTable, overview::tally,
};
use crate::{
    corpus::scope::{Cleanup, Repeats, Scope, Selected, Selection, is_within},
    import::{Source, hold},
    job::{Job, Stage},
    table::Values,
};

pub(super) struct Text {
    pub whole: Rc<dyn Source>,
    pub scope: Scope,
    /// `None` where the scope leaves no document.
    pub selected: Option<Rc<dyn Source>>,
    /// `None` where all is in scope as it stands.
    pub selection: Option<Rc<Selection>>,
    repeats: Option<Rc<Repeats>>,
    /// The last preview of cleaning, with its number of examples.
    pub survey: Option<(usize, Report)>,
}

/// The documents that a scope keeps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kept {
    /// Their numbers, rising.
    pub numbers: Vec<u32>,
    pub total: usize,
}

impl Text {
    pub fn new(whole: Rc<dyn Source>) -> Self {
        let selected = Some(whole.clone());
        Self {
            whole,
            scope: Scope::default(),
            selected,
            selection: None,
            repeats: None,
            survey: None,
        }
    }

    pub async fn repeats(&mut self, job: Job<'_>) -> Result<Rc<Repeats>, Error> {
        if let Some(repeats) = &self.repeats {
            return Ok(repeats.clone());
        }
        let repeats = Repeats::find::<Error>(&*self.whole, job).await?;
        Ok(self.repeats.insert(Rc::new(repeats)).clone())
    }

    async fn select(&mut self, scope: &Scope, job: Job<'_>) -> Result<Rc<Selection>, Error> {
        let filter = &scope.filter;
        for (field, chosen) in [(Field::Group, &filter.groups), (Field::Outlet, &filter.outlets)] {
            if chosen.is_empty() {
                continue;
            }
            let values = tally(&*self.whole)?.take(field);
            let is_known = |chosen: &str| values.keys().any(|value| is_within(value, chosen));
            if let Some(value) = chosen.iter().find(|chosen| !is_known(chosen)) {
                let choices = values.into_keys().take(12).collect();
                return Err(SelectionError::NoSuchValue { value: value.clone(), choices }.into());
            }
        }
        let is_of_repeats =
            |cleanup| matches!(cleanup, &Cleanup::Duplicates | &Cleanup::NearDuplicates);
        let repeats = match scope.cleaning.iter().any(is_of_repeats) {
            true => Some(self.repeats(job).await?),
            false => None,
        };
        Ok(Rc::new(Selection::new::<Error>(&*self.whole, scope, repeats.as_deref(), job).await?))
    }
}

impl Study {
    /// Every later request reads just the documents in scope. After an error the earlier scope
    /// stands, unless the error is that no document is left. `None` is all of them.
    pub async fn set_scope(&mut self, scope: Scope, job: Job<'_>) -> Result<Option<Kept>, Error> {
        let text = self.text.as_mut().ok_or(Error::NoText)?;
        if scope != text.scope {
            let (mut selected, mut selection) = (Some(text.whole.clone()), None);
            if scope != Scope::default() {
                let chosen = selection.insert(text.select(&scope, job).await?);
                let source = Selected { whole: text.whole.clone(), selection: chosen.clone() };
                selected = match (chosen.kept.is_empty(), self.frugal) {
                    (true, _) => None,
                    (false, true) => Some(Rc::new(source)),
                    (false, false) => {
                        Some(Rc::new(hold::<Error>(&source, (job, Stage::Cleaning)).await?))
                    }
                };
            }
            (text.scope, text.selected, text.selection) = (scope, selected, selection);
            self.forget_documents();
        }
        self.source()?;
        Ok(self.text()?.selection.as_ref().map(|selection| Kept {
            numbers: selection.kept.iter().map(|index| index + 1).collect(),
            total: selection.total,
        }))
    }

    pub(super) fn numbering(&self) -> Numbering {
        let selection = self.text.as_ref().and_then(|text| text.selection.clone());
        Numbering(selection.filter(|selection| selection.kept.len() < selection.total))
    }
}

/// Analyses number the documents in scope from 1, while users know them by their place in the input.
pub(super) struct Numbering(Option<Rc<Selection>>);

impl Numbering {
    /// A document's number among those in scope.
    pub fn place(&self, number: usize) -> Result<usize, Error> {
        let Some(selection) = &self.0 else { return Ok(number) };
        let index = Error::check_document(number, selection.total)? as u32;
        let found = selection.kept.binary_search(&index);
        Ok(found.map_err(|_| SelectionError::LeftOut { number })? + 1)
    }

    pub fn inward<'a>(&self, request: &'a Request) -> Result<Cow<'a, Request>, Error> {
        if self.0.is_none() {
            return Ok(Cow::Borrowed(request));
        }
        let mut request = request.clone();
        let numbers = match &mut request {
            Request::Documents(request) => request.documents.as_deref_mut().unwrap_or_default(),
            Request::Tokens(request) => request.document.as_mut_slice(),
            Request::Similar(request) => request.document.as_mut_slice(),
            Request::HeatMap(request) => request.around.as_mut_slice(),
            Request::Topics(request) => match &mut request.show {
                TopicTable::Mixture { document } => core::slice::from_mut(document),
                _ => &mut [],
            },
            _ => &mut [],
        };
        for number in numbers {
            *number = self.place(*number)?;
        }
        Ok(Cow::Owned(request))
    }

    pub fn outward(&self, request: &Request, mut report: Report) -> Report {
        let Some(selection) = &self.0 else { return report };
        let names: &[&str] = match request {
            // These number typed sentences, or the whole input.
            Request::Picture(_) | Request::Cleanups(_) => &[],
            Request::Generate(request) if request.text.is_some() => &[],
            Request::Similar(similar) if similar.against != Against::EachOther => &["doc"],
            _ => &["doc", "other", "source", "target"],
        };
        let number = |place: i64| i64::from(selection.kept[place as usize - 1]) + 1;
        for column in report.tables.iter_mut().flat_map(|table| &mut table.columns) {
            match &mut column.values {
                Values::Integer(cells) if names.contains(&column.name.as_str()) => {
                    cells.iter_mut().for_each(|cell| *cell = number(*cell));
                }
                Values::Words(lists) if column.name == "docs" => {
                    for cell in lists.iter_mut().flatten() {
                        *cell = cell.parse().map(number).unwrap_or_default().to_string();
                    }
                }
                _ => (),
            }
        }
        report
    }
}
