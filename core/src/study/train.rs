//! Training word vectors on the study's text.

use alloc::{string::String, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{Error, Note, Report, Study};
use crate::{
    compute::{Device, Processor},
    container::{CorpusSize, Kind, Manifest, ModelError},
    embedding::{
        Choices, EmbeddingError, Embeddings, FEWEST_TOKENS_TO_TRUST, MOST_DIMENSIONS, Precision,
        Settings,
        train::{Plan, Stop, Trained},
    },
    job::Job,
};

/// The vectors become the study's model, and the report is that of [`super::Request::Inspect`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TrainRequest {
    pub choices: Choices,
    pub device: Device,
    pub name: String,
    /// The bytes that the text's tokens and the tables may take, where that is known.
    pub memory: Option<u64>,
}

impl Study {
    pub(super) async fn train_embeddings(
        &mut self,
        request: &TrainRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let (vectors, notes) = self.train_vectors(request, job).await?;
        self.open_vectors(vectors);
        self.spare_tokens();
        Ok(Report { notes, ..self.inspect()? })
    }

    /// The file of the vectors that [`super::Request::TrainEmbeddings`] would open.
    pub async fn train_to_file(
        &mut self,
        request: &TrainRequest,
        job: Job<'_>,
    ) -> Result<(Vec<u8>, Vec<Note>), Error> {
        let (vectors, notes) = self.train_vectors(request, job).await?;
        Ok((vectors.to_file(Precision::F32)?, notes))
    }

    async fn train_vectors(
        &mut self,
        request: &TrainRequest,
        job: Job<'_>,
    ) -> Result<(Embeddings, Vec<Note>), Error> {
        check(&request.choices.for_tokens(0))?;
        // A GPU that isn't there is refused before the text is read.
        self.compute.gpu(request.device, 0.0).await?;
        let corpus = self.corpus(job).await?;
        let tokens = corpus.sequences.tokens();
        let settings = &request.choices.for_tokens(tokens.len());
        let memory = request.memory.unwrap_or(u64::MAX).saturating_sub(size_of_val(tokens) as u64);
        let plan = Plan::new(&corpus, settings, memory)?;
        let (Trained { vectors, subwords, outputs, curve }, mut notes) =
            self.train(&plan, request.device, job).await?;
        if tokens.len() < FEWEST_TOKENS_TO_TRUST {
            notes.push(Note::TooShortToTrust { tokens: tokens.len() });
        }

        let (documents, tokens) = (corpus.documents() as u64, tokens.len() as u64);
        let manifest = Manifest {
            settings: to_json(settings)?,
            reading: to_json(&self.fixed_reading(job).await?)?,
            seed: Some(settings.seed),
            corpus: Some(CorpusSize { documents, tokens }),
            curve,
            ..Manifest::new(Kind::Embeddings, &request.name)
        };
        let words = corpus.words.strings().iter().take(vectors.rows()).collect();
        let counts = corpus.counts[..vectors.rows()].into();
        Ok((Embeddings { manifest, words, counts, vectors, subwords, outputs }, notes))
    }

    /// A GPU that fails takes its vectors with it, so the CPU starts afresh.
    pub(super) async fn train(
        &mut self,
        plan: &Plan<'_>,
        device: Device,
        job: Job<'_>,
    ) -> Result<(Trained, Vec<Note>), Error> {
        let mut notes = Vec::new();
        if let Some(gpu) = self.compute.gpu(device, plan.seconds_for_a_gpu()).await? {
            match plan.on_gpu(&gpu, job).await {
                Err(Stop::Gpu(error)) => notes.push(Note::GpuGaveWay(error)),
                outcome => return Ok((outcome?, [Note::RanOn(gpu.processor())].into())),
            }
        }
        notes.push(Note::RanOn(Processor::Cpu));
        Ok((plan.on_cpu(job).await?, notes))
    }
}

pub(super) fn check(settings: &Settings) -> Result<(), Error> {
    let &Settings { dim, window, negative, sample, epochs, .. } = settings;
    Error::check_range("dim", dim, 1, MOST_DIMENSIONS)?;
    Error::check_range("window", window, 1, 1_000)?;
    Error::check_range("negative", negative, 1, 100)?;
    Error::check_range("epochs", epochs, 1, 100_000)?;
    if (0.0..=1.0).contains(&sample) {
        Ok(())
    } else {
        Err(EmbeddingError::BadSample { sample }.into())
    }
}

pub(super) fn to_json(value: &impl Serialize) -> Result<serde_json::Value, ModelError> {
    serde_json::to_value(value).map_err(|_| ModelError::invalid("manifest"))
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Cancelled(_) => Self::Cancelled,
            Stop::Gpu(error) => error.into(),
            Stop::Embedding(error) => error.into(),
        }
    }
}
