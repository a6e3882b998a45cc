//! A study to and from its file, and its workbook.

use natmal_core::{
    container::ModelError,
    export::{Format, Writer},
    import::Limits,
    job::Job,
    study::{Error, PAGE_MODEL_LIMIT, Setup, Study, StudyFile},
    wording::Language,
};
use natmal_frontend::Outcome;
use web_sys::Blob;

use crate::blobs::{blob_of, read};

pub async fn workbook(
    study: &mut Study,
    setup: &Setup,
    language: Language,
    job: Job<'_>,
) -> Result<Blob, Error> {
    study.set_reading(setup.reading.clone());
    let mut bytes = Vec::new();
    let mut writer = Writer::new(Format::Xlsx, &mut bytes);
    let tables = study.book(setup, language, job).await?;
    let written = tables.iter().try_for_each(|table| writer.write(table));
    written
        .and_then(|()| writer.finish())
        .expect("memory takes any write, and a sheet these columns");
    Ok(blob_of(&bytes))
}

/// `parts` are the text and the open model's file.
pub async fn write(
    study: &mut Study,
    setup: Setup,
    parts: &[Blob],
    job: Job<'_>,
) -> Result<Blob, Error> {
    study.set_reading(setup.reading.clone());
    study.catch_up(&setup, job).await?;
    let (text, model) = (read("text", &parts[0]).await?, read("model", &parts[1]).await?);
    Ok(blob_of(&StudyFile { setup, text, learnt: study.learnt()?, model }.to_bytes()?))
}

pub async fn open(blob: &Blob) -> Result<(Outcome, Vec<Blob>), Error> {
    ModelError::check_size(blob.size() as u64, 5 * Limits::PAGE.text + PAGE_MODEL_LIMIT)?;
    let (file, _) = StudyFile::read(&read("study", blob).await?)?;
    file.inputs()?;
    let parts = [file.text, file.learnt, file.model].map(|part| blob_of(&part));
    Ok((Outcome::Study(Box::new(file.setup)), parts.into()))
}
