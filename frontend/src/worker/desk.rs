//! The study, and how each task is put to it.

use js_sys::Uint8Array;
use natmal_core::{
    container::{Container, ModelError, sha256_hex},
    import::{Documents, Import, ImportError, ImportOptions, Input, Limits, Source},
    job::Job,
    study::{Error, KeywordsRequest, PAGE_MODEL_LIMIT, Request, Study},
    tokenize::Tagger,
};
use natmal_frontend::{Loaded, Origin, Outcome, Task};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use crate::{export, watch::Watch};

#[derive(Default)]
pub struct Desk {
    study: Study,
}

impl Desk {
    pub async fn perform(
        &mut self,
        task: Task,
        blobs: &[Blob],
        watch: &Watch<'_>,
    ) -> Result<Outcome, Error> {
        let job = Job::new(watch);
        match task {
            Task::Load { inputs, options } => {
                self.load(&inputs, blobs, &options).await.map(Outcome::Loaded)
            }
            Task::UseTagger => {
                let tagger = Tagger::from_bytes(&read("ko-tagger.natmal", &blobs[0]).await?)?;
                self.study.set_tagger(tagger.clone());
                warm_up(tagger).await?;
                Ok(Outcome::Opened)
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
                Ok(Outcome::Opened)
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
        }
    }

    async fn load(
        &mut self,
        names: &[(String, Origin)],
        blobs: &[Blob],
        options: &ImportOptions,
    ) -> Result<Loaded, Error> {
        // The old text goes first, so that the two never share the memory.
        self.study.set_source(Box::new(Vec::new()));
        let (size, limit) = (blobs.iter().map(Blob::size).sum::<f64>() as u64, Limits::PAGE.text);
        // A file holds more than its text, so only a far larger one is refused unread.
        if size > 5 * limit {
            return Err(ImportError::TooMuchText { bytes: size, limit }.into());
        }
        let mut inputs = Vec::new();
        for ((name, origin), blob) in names.iter().zip(blobs) {
            let bytes = read(name, blob).await?;
            inputs.push(match origin {
                Origin::Pasted => Input::pasted(name, String::from_utf8_lossy(&bytes).into()),
                Origin::File => Input::file(name, bytes),
                Origin::Folder => Input::in_folder(name, bytes),
            });
        }
        let import = Import::open(&inputs, options, Limits::PAGE)?;
        let documents = load(&import).map(|batches| {
            let documents = batches.iter().map(Documents::len).sum();
            self.study.set_source(Box::new(batches));
            documents
        });
        Ok(Loaded { previews: import.previews(), documents })
    }
}

fn load(import: &Import) -> Result<Vec<Documents>, ImportError> {
    import.batches().map(|batch| Ok(batch?.into_owned())).collect()
}

/// Browsers compile a wasm function at its first call, so a rehearsal spares the first paste that wait.
async fn warm_up(tagger: Tagger) -> Result<(), Error> {
    let text = "낱말은 “글 3편”을 읽었다. 낱말이 AI로 글을 센다.\n낱말의 글";
    let inputs = [Input::pasted("", text.into())];
    let batches = load(&Import::open(&inputs, &ImportOptions::default(), Limits::PAGE)?)?;
    let mut study = Study::default();
    study.set_tagger(tagger);
    study.set_source(Box::new(batches));
    study.run(&Request::Keywords(KeywordsRequest::default()), Job::unwatched()).await.map(drop)
}

/// Fails if the file was moved or changed after it was picked.
async fn read(name: &str, blob: &Blob) -> Result<Vec<u8>, ImportError> {
    let buffer = JsFuture::from(blob.array_buffer()).await.map_err(|error| {
        let reason = error.unchecked_into::<js_sys::Error>().message().into();
        ImportError::Unreadable { file: name.into(), reason }
    })?;
    Ok(Uint8Array::new(&buffer).to_vec())
}
