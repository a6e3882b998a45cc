//! What a model writes against the study's own titles, beside two baselines that learn nothing.

use alloc::{boxed::Box, string::String, vec, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{GenerateRequest, generate::texts_of};
use crate::{
    evaluate::rouge,
    import::{Document, Documents, Source},
    job::Job,
    seq2seq::{Seq2seqError, repeats_a_word},
    study::{Against, Error, Note, Report, SimilarRequest, Study},
    table::Table,
};

const LEAD_CHARACTERS: usize = 50;

/// Rows of `system`, `rouge_1`, `rouge_2`, `rouge_l`, `repeats` and `docs`, for the model, each
/// body's first characters, and the title of the most similar body. `repeats` is the share of texts
/// in which a word follows itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RougeRequest {
    pub generate: GenerateRequest,
    /// Takes the nearest titles from the second source, and not from the other documents.
    pub has_earlier_text: bool,
}

/// A source's bodies alone, so that no title helps to find its like; and those titles.
fn apart(source: &dyn Source) -> Result<(Vec<Documents>, Vec<String>), Error> {
    let (mut bodies, mut titles) = (Vec::new(), Vec::new());
    for batch in source.batches() {
        let batch = batch?;
        bodies.push(
            batch.iter().map(|each| Document { body: each.body, ..Document::default() }).collect(),
        );
        titles.extend(batch.iter().map(|each| each.title.trim().into()));
    }
    Ok((bodies, titles))
}

impl Study {
    pub(in crate::study) async fn rouge(
        &mut self,
        request: &RougeRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let (bodies, titles) = apart(self.source()?)?;
        let lead =
            |each: Document| each.body.trim().chars().take(LEAD_CHARACTERS).collect::<String>();
        let leads = Vec::from_iter(bodies.iter().flat_map(Documents::iter).map(lead));
        let is_pair = |&index: &usize| !titles[index].is_empty() && !leads[index].is_empty();
        let scored = Vec::from_iter((0..titles.len()).filter(is_pair));
        if scored.is_empty() {
            return Err(Seq2seqError::NoPairs.into());
        }
        let generate = GenerateRequest { text: None, top: None, ..request.generate };
        let (written, notes) = self.write(&generate, job).await?;
        let written =
            written.iter().flat_map(|outputs| texts_of(outputs)).map(String::from).collect();
        let nearest = self.nearest_titles(bodies, &titles, request.has_earlier_text, job).await?;

        let means = [written, leads, nearest].map(|texts: Vec<String>| {
            let mut sums = [0.0; 4];
            for &index in &scored {
                let [one, two, longest] = rouge(&texts[index], &titles[index]);
                let scores = [one, two, longest, repeats_a_word(&texts[index]).into()];
                sums.iter_mut().zip(scores).for_each(|(sum, score)| *sum += score);
            }
            sums.map(|sum| sum / scored.len() as f64)
        });
        let table = Table::new("rouge").with_text("system", ["model", "lead", "nearest"]);
        let columns = ["rouge_1", "rouge_2", "rouge_l", "repeats"].into_iter().enumerate();
        let table = columns
            .fold(table, |table, (at, name)| table.with_reals(name, means.map(|row| row[at])));
        Ok(Report { notes, ..Report::new(table.with_integers("docs", [scored.len(); 3])) }
            .with_note(Note::unpaired(titles.len() - scored.len()))
            .with_note((!request.has_earlier_text).then_some(Note::NearestAmongTest)))
    }

    async fn nearest_titles(
        &self,
        bodies: Vec<Documents>,
        titles: &[String],
        has_earlier_text: bool,
        job: Job<'_>,
    ) -> Result<Vec<String>, Error> {
        let (mut finder, mut request) =
            (Self::frugal(), SimilarRequest { top: Some(1), ..Default::default() });
        finder.set_tagger(self.tagger()?.clone());
        finder.set_source(Box::new(bodies));
        let earlier = has_earlier_text.then(|| apart(self.second_source()?)).transpose()?;
        if earlier.as_ref().is_some_and(|(bodies, titles)| {
            bodies.bytes() == 0 || titles.iter().all(String::is_empty)
        }) {
            return Err(Seq2seqError::NoPairs.into());
        }
        let earlier_titles = earlier.map(|(bodies, titles)| {
            finder.set_second_source(Box::new(bodies));
            request.against = Against::SecondSource;
            titles
        });
        let report = finder.similar(&request, job).await?;
        let (found, mut nearest) = (report.table(), vec![String::new(); titles.len()]);
        for (&document, &other) in found.integers("doc").iter().zip(found.integers("other")) {
            let title = &earlier_titles.as_deref().unwrap_or(titles)[other as usize - 1];
            nearest[document as usize - 1].clone_from(title);
        }
        Ok(nearest)
    }
}
