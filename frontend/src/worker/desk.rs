//! The study, and how each task is put to it.

use js_sys::{Array, Uint8Array};
use natmal_core::{
    container::{Container, ModelError, sha256_hex},
    import::{Documents, Import, ImportError, ImportOptions, Input, Limits, Listed, hold},
    job::{Job, Stage},
    study::{Error, KeywordsRequest, PAGE_MODEL_LIMIT, Request, Study},
    tokenize::Tagger,
};
use natmal_frontend::{Loaded, Outcome, Task};
use web_sys::Blob;

use crate::{
    blobs::{blob_of, read},
    export, keeping,
    watch::Watch,
};

#[derive(Default)]
pub struct Desk {
    study: Study,
    /// Those of the study that the page has been sent.
    lessons: u32,
}

impl Desk {
    pub fn newly_learnt(&mut self) -> Option<Blob> {
        let is_new = std::mem::replace(&mut self.lessons, self.study.lessons()) != self.lessons;
        Some(blob_of(&is_new.then(|| self.study.learnt())?.ok()?))
    }

    /// The outcome, and the blobs that go with it.
    pub async fn perform(
        &mut self,
        task: Task,
        blobs: &[Blob],
        watch: &Watch<'_>,
    ) -> Result<(Outcome, Vec<Blob>), Error> {
        let (study, job) = (&mut self.study, Job::new(watch));
        let file = match task {
            Task::Load { inputs, options, copies } => {
                return self.load(&inputs, &blobs[0], &options, copies, watch).await;
            }
            Task::ReadStudy => return keeping::open(&blobs[0]).await,
            Task::Workbook(setup, language) => {
                keeping::workbook(study, &setup, language, job).await?
            }
            Task::WriteStudy(setup) => keeping::write(study, *setup, blobs, job).await?,
            task => return Ok((self.answer(task, blobs, watch).await?, Vec::new())),
        };
        Ok((Outcome::Done, vec![file]))
    }

    async fn answer(
        &mut self,
        task: Task,
        blobs: &[Blob],
        watch: &Watch<'_>,
    ) -> Result<Outcome, Error> {
        let job = Job::new(watch);
        match task {
            Task::Select(scope) => self.study.set_scope(scope, job).await.map(Outcome::Selected),
            Task::Recall => {
                self.study.recall(&read("study", &blobs[0]).await?).map(|()| Outcome::Done)
            }
            Task::UseTagger => {
                let tagger = Tagger::from_bytes(&read("ko-tagger.natmal", &blobs[0]).await?)?;
                self.study.set_tagger(tagger.clone());
                warm_up(tagger).await?;
                Ok(Outcome::Done)
            }
            Task::OpenModel { name, sha256 } => {
                ModelError::check_size(blobs[0].size() as u64, PAGE_MODEL_LIMIT)?;
                let file = read(&name, &blobs[0]).await?;
                if sha256.is_some_and(|digest| digest != sha256_hex(&file)) {
                    // The file's own fault, such as being cut short, says more than the digest.
                    Container::open(&file)?;
                    return Ok(Outcome::OtherDigest);
                }
                match name.ends_with(".natmal") {
                    true => self.study.open_model(&file)?,
                    false => self.study.import_model(&file, &name)?,
                }
                Ok(Outcome::OpenedModel(self.study.model_kind()?))
            }
            Task::OpenBundled => {
                self.study.open_bundled(&read("model", &blobs[0]).await?)?;
                Ok(Outcome::Done)
            }
            Task::Ask(request) => self.study.run(&request, job).await.map(Outcome::Report),
            Task::SaveTopics => self.study.topics_file().map(Outcome::File),
            Task::Export(tables) => Ok(Outcome::File(export::file(&tables))),
            Task::Run { request, reading } => {
                self.study.set_reading(reading);
                if let Some(glimpse) = self.study.glimpse(&request, job).await? {
                    watch.show(glimpse);
                }
                self.study.run(&request, job).await.map(Outcome::Report)
            }
            Task::Train { request, reading } => {
                self.study.set_reading(reading);
                let (file, notes) = self.study.train_to_file(&request, job).await?;
                Ok(Outcome::Trained { file, notes })
            }
            _ => unreachable!("errands and the tasks that give blobs are done elsewhere"),
        }
    }

    async fn load(
        &mut self,
        listed: &[Listed],
        blob: &Blob,
        options: &ImportOptions,
        copies: bool,
        watch: &Watch<'_>,
    ) -> Result<(Outcome, Vec<Blob>), Error> {
        // The old text goes first, so that the two never share the memory.
        self.study.set_source(Box::new(Vec::new()));
        let (size, limit, job) = (blob.size() as u64, Limits::PAGE.text, Job::new(watch));
        // A file holds more than its text, so only a far larger one is refused unread.
        if size > 5 * limit {
            return Err(ImportError::TooMuchText { bytes: size, limit }.into());
        }
        let (mut inputs, mut start, copy) = (Vec::new(), 0, Array::new());
        for input in listed {
            job.step(Stage::Reading, start, size).await?;
            let part = blob.slice_with_f64_and_f64(start as f64, (start + input.bytes) as f64);
            let bytes = read(&input.name, &part.expect("any range can be asked for")).await?;
            if copies {
                copy.push(&Uint8Array::from(&bytes[..]));
            }
            inputs.push(Input::listed(input, bytes));
            start += input.bytes;
        }
        let copy =
            copies.then(|| Blob::new_with_u8_array_sequence(&copy).expect("bytes make a blob"));
        let import = Import::open_watched(&inputs, options, Limits::PAGE, &|progress| {
            _ = watch.tell(progress)
        })?;
        let documents = match hold(&import, (job, Stage::Reading)).await {
            Ok(batches) => {
                let documents = batches.iter().map(Documents::len).sum();
                self.study.set_source(Box::new(batches));
                Ok(documents)
            }
            Err(Error::Import(error)) => Err(error),
            Err(error) => return Err(error),
        };
        Ok((
            Outcome::Loaded(Loaded { previews: import.previews(), documents }),
            Vec::from_iter(copy),
        ))
    }
}

/// Browsers compile a wasm function at its first call, so a rehearsal spares the first paste that wait.
async fn warm_up(tagger: Tagger) -> Result<(), Error> {
    let text = "낱말은 “글 3편”을 읽었다. 낱말이 AI로 글을 센다.\n낱말의 글";
    let inputs = [Input::pasted("", text.into())];
    let import = Import::open(&inputs, &ImportOptions::default(), Limits::PAGE)?;
    let mut study = Study::default();
    study.set_tagger(tagger);
    study.set_source(Box::new(import));
    study.run(&Request::Keywords(KeywordsRequest::default()), Job::unwatched()).await.map(drop)
}
