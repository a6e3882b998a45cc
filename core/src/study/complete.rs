//! Autocomplete: training a model, asking it, and measuring it.

use alloc::{string::String, vec::Vec};

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Error, Note, Report, Study, limit, models::Model, train::to_json};
use crate::{
    complete::{
        Completer, Completion, Keystrokes, Sources, keystrokes,
        train::{Settings, Text, train},
    },
    container::{CorpusSize, Kind, Manifest, ModelError},
    embedding::Precision,
    job::{Job, Stage, parallel},
    table::Table,
};

/// The model becomes the study's, and the report is that of [`super::Request::Inspect`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TrainAutocompleteRequest {
    pub settings: Settings,
    pub name: String,
}

/// Rows of `word` and `probability`, likeliest first. A second table says how one goes in: it
/// `replaces` that end of the text, after a `separator`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CompleteRequest {
    /// All that stands before the cursor.
    pub text: String,
    /// By default 10.
    pub top: Option<usize>,
}

/// Typing the study's text with suggestions: rows of `sources`, `keystrokes`, `saved` and `savings`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeystrokesRequest {
    /// The suggestions that are shown; by default 3.
    pub top: Option<usize>,
}

impl Study {
    pub async fn train_autocomplete(
        &mut self,
        TrainAutocompleteRequest { settings, name }: &TrainAutocompleteRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        Error::check_range("vocab", settings.vocab, 1, Settings::MOST_TOKENS)?;
        Error::check_range("ngrams", settings.ngrams, 0, Settings::MOST_NGRAMS)?;
        Error::check_range("parts", settings.parts, 1, Settings::MOST_PARTS)?;
        Error::check_range("epochs", settings.epochs, 1, 1_000)?;
        let text = Text::read::<Error>(self.source()?, settings, job).await?;
        if text.has_nothing_to_suggest() {
            return Err(Error::NothingToSuggest { min_count: settings.min_count.max(1) });
        }
        let manifest = Manifest {
            settings: to_json(settings)?,
            seed: Some(settings.seed),
            corpus: Some(CorpusSize { documents: text.documents as u64, tokens: text.words() }),
            ..Manifest::new(Kind::Autocomplete, name)
        };
        let model = train(&text, settings, manifest, job).await?;
        self.model = Some(Model::completing(model, Precision::F32));
        self.inspect()
    }

    pub(super) fn complete(&mut self, request: &CompleteRequest) -> Result<Report, Error> {
        let Completion { suggestions, start, needs_space } =
            self.completer()?.complete(&request.text, limit(request.top, 10));
        let table = Table::new("completions")
            .with_text("word", suggestions.iter().map(|each| &each.word))
            .with_reals("probability", suggestions.iter().map(|each| each.probability));
        let typed = &request.text[start..];
        let edit = Table::new("edit")
            .with_text("replaces", [typed])
            .with_text("separator", [if needs_space { " " } else { "" }]);
        let note = suggestions.is_empty().then(|| Note::NoCompletion { typed: typed.into() });
        Ok(Report::new(table).with_table(edit).with_note(note))
    }

    pub(super) fn learn_writing(&mut self, text: &str) -> Result<Report, Error> {
        let words = self.completer()?.learn(text);
        Ok(Report::new(Table::new("learnt").with_integers("words", [words])))
    }

    pub(super) async fn keystrokes(
        &self,
        request: &KeystrokesRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let completing = match self.model.as_ref().ok_or(Error::NoModel)? {
            Model::Completing(completing) => completing,
            other => return Err(other_kind(other)),
        };
        let (model, shown, source) =
            (&completing.completer.model, limit(request.top, 3), self.source()?);
        let (mut sum, mut done) = (Keystrokes::default(), 0);
        for batch in source.batches() {
            let batch = batch?;
            let texts = Vec::from_iter(batch.iter().map(|document| document.text()));
            for slice in texts.chunks(4 * parallel::threads()) {
                job.step(Stage::Typing, done.min(source.bytes()), source.bytes()).await?;
                parallel::map(slice, |text| keystrokes(model, text, shown))
                    .into_iter()
                    .for_each(|counted| sum += counted);
                done += slice.iter().map(|text| text.len() as u64).sum::<u64>();
            }
        }
        let table = Table::new("keystrokes")
            .with_text("sources", Sources::VARIANTS.iter().map(<&str>::from))
            .with_integers("keystrokes", sum.saved.map(|_| sum.plain))
            .with_integers("saved", sum.saved)
            .with_reals("savings", sum.saved.map(|saved| saved as f64 / sum.plain.max(1) as f64));
        Ok(Report::new(table))
    }

    fn completer(&mut self) -> Result<&mut Completer, Error> {
        self.model_of_kind(Kind::Autocomplete, |model| match model {
            Model::Completing(completing) => Some(&mut completing.completer),
            _ => None,
        })
    }
}

fn other_kind(model: &Model) -> Error {
    ModelError::OtherKind { expected: Kind::Autocomplete, found: model.manifest().kind }.into()
}
