//! The commands that read a model.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use clap::Args;
use natmal_core::{
    study::{Error, NeighborsRequest, Request, Study},
    text::Normalized,
};

use crate::{
    Run, failure::Failure, files::Target, input, options::TextOptions, output::OutputOptions,
    tagger,
};

/// Opens a model's file by `open`, which is given its bytes.
fn open_by(
    study: &mut Study,
    path: &Path,
    open: impl FnOnce(&mut Study, &[u8]) -> Result<(), Error>,
) -> Result<(), Failure> {
    let file = input::read_bytes(path)?;
    open(study, &file).map_err(|error| Failure::Model { path: path.into(), error })
}

pub fn study_of(
    path: &Path,
    open: impl FnOnce(&mut Study, &[u8]) -> Result<(), Error>,
) -> Result<Study, Failure> {
    let mut study = Study::frugal();
    open_by(&mut study, path, open).map(|()| study)
}

/// The study with a model open that can read new text.
pub fn with_model(mut study: Study, path: &Path) -> Result<Study, Failure> {
    open_by(&mut study, path, Study::open_model)?;
    if study.model_lacks_tagger() {
        study.set_tagger(tagger::open(None)?);
    }
    Ok(study)
}

/// A file's name without its ending, with Hangul composed.
pub fn stem(path: &Path) -> String {
    Normalized::new(&path.file_stem().unwrap_or_default().to_string_lossy()).as_str().into()
}

#[derive(Args)]
#[command(next_help_heading = "Model")]
pub struct Labels {
    /// The name that the page shows [default: the file's]
    #[arg(long, value_name = "TEXT")]
    pub name: Option<String>,
    /// The terms on which others may use the model
    #[arg(long, alias = "license", value_name = "TEXT")]
    pub licence: Option<String>,
}

impl Labels {
    pub fn apply(&self, study: &mut Study) -> Result<(), Error> {
        study.label_model(self.name.as_deref(), self.licence.as_deref())
    }
}

#[derive(Args)]
#[command(after_help = "Example:\n  natmal inspect news.natmal")]
pub struct Inspect {
    /// A .natmal file
    model: PathBuf,
    /// List the loss through training instead
    #[arg(long)]
    curve: bool,
    #[command(flatten, next_help_heading = "Output")]
    output: OutputOptions,
}

impl Inspect {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let request = if self.curve { Request::Curve } else { Request::Inspect };
        self.output.answer(study_of(&self.model, Study::open_model)?, &request, &[self.model], run)
    }
}

#[derive(Args)]
#[command(after_help = "Example:\n  natmal neighbors news.natmal 서울 --minus 한국 --plus 일본")]
pub struct Neighbors {
    /// A .natmal file of word vectors
    model: PathBuf,
    /// It is read as the model's text was
    word: String,
    /// Subtract this word's vector; may be repeated
    #[arg(long, value_name = "WORD")]
    minus: Vec<String>,
    /// Add this word's vector; may be repeated
    #[arg(long, value_name = "WORD")]
    plus: Vec<String>,
    #[command(flatten, next_help_heading = "Output")]
    output: OutputOptions,
}

impl Neighbors {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let Self { model, word, minus, plus, output } = self;
        let request = NeighborsRequest { word, minus, plus, top: output.top, device: run.device };
        output.answer(
            with_model(Study::frugal(), &model)?,
            &Request::Neighbors(request),
            &[model],
            run,
        )
    }
}

#[derive(Args)]
#[command(after_help = "Example:\n  natmal embed news.natmal today.xlsx -o vectors.csv")]
pub struct Embed {
    /// A .natmal file of word vectors; Doc2Vec infers, and others sum their words
    model: PathBuf,
    #[command(flatten)]
    text: TextOptions,
    #[command(flatten, next_help_heading = "Output")]
    output: OutputOptions,
}

impl Embed {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let study = self.text.study_beside_its_model(with_model(Study::frugal(), &self.model)?)?;
        let inputs = [self.text.files(), vec![self.model]].concat();
        self.output.answer(study, &Request::Embed, &inputs, run)
    }
}

#[derive(Args)]
#[command(
    after_help = "Example:\n  natmal share news.natmal --to dist --url https://example.org/natmal/"
)]
pub struct Share {
    /// A .natmal file
    model: PathBuf,
    /// The folder to write the smaller copy in
    #[arg(long, value_name = "DIR")]
    to: PathBuf,
    /// The address at which that folder will be hosted
    #[arg(long, value_name = "BASE")]
    url: String,
    /// The address of the natmal page [default: BASE]
    #[arg(long, value_name = "URL")]
    page: Option<String>,
    #[command(flatten)]
    labels: Labels,
}

impl Share {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let mut study = study_of(&self.model, Study::open_model)?;
        self.labels.apply(&mut study)?;
        let shared = study.share(&stem(&self.model), &self.url, self.page.as_deref())?;
        let path = self.to.join(&shared.file_name);
        fs::create_dir_all(&self.to)
            .map_err(|reason| Failure::Unwritable { path: path.clone(), reason })?;
        Target::new(&path, &[self.model])?.write_bytes(&shared.file)?;

        let (path, megabytes) = (path.display(), shared.file.len() as f64 / 1e6);
        run.console.say(&run.console.pick(
            format!("Wrote {path} ({megabytes:.1} MB). Once it is hosted, this link opens it:"),
            format!(
                "{path} 파일({megabytes:.1} MB)을 만들었습니다. 서버에 올리면 이 링크로 열립니다:"
            ),
        ));
        writeln!(io::stdout(), "{}", shared.link)
            .map_err(|reason| Failure::Unwritable { path: "standard output".into(), reason })?;
        shared.note.iter().for_each(|note| run.console.note(note));
        Ok(())
    }
}
