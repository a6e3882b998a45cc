//! Training a tagger.

use alloc::string::String;

use super::{Error, Note, Report, Study, models::Model, train::to_json};
use crate::{
    container::{CorpusSize, Kind, Manifest},
    import::ImportError,
    job::Job,
    tokenize::tagger::{TaggerSettings, TrainedTagger, train},
};

/// Learns from all that [`Study::add_tagged_text`] was given. The tagger becomes the study's model,
/// and the report is that of [`super::Request::Inspect`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TrainTaggerRequest {
    pub settings: TaggerSettings,
    pub name: String,
}

impl Study {
    /// Reads a file of tagged text, which comes in blocks of whole lines.
    pub async fn add_tagged_text(
        &mut self,
        file: &str,
        blocks: impl Iterator<Item = Result<String, ImportError>>,
        job: Job<'_>,
    ) -> Result<(), Error> {
        self.tagged_text.read(file, blocks.map(|block| Ok(block?)), job).await
    }

    pub async fn train_tagger(
        &mut self,
        TrainTaggerRequest { settings, name }: &TrainTaggerRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let text = &self.tagged_text;
        Error::check_range("epochs", settings.epochs, 1, 1_000)?;
        text.check()?;
        let TrainedTagger { tagger, curve } = train(text, *settings, job).await?;
        let manifest = Manifest {
            settings: to_json(settings)?,
            seed: Some(settings.seed),
            corpus: Some(CorpusSize { documents: text.sentences() as u64, tokens: text.eojeols() }),
            curve,
            ..Manifest::new(Kind::Tagger, name)
        };
        let note = text.skipped().map(|(count, first)| Note::SentencesSkipped { count, first });
        self.model = Some(Model::Tagger(manifest.into(), tagger));
        Ok(self.inspect()?.with_note(note))
    }
}
