//! The commands on a text as a whole, and on a study that the page saved.

use std::{fs, io, path::PathBuf, slice};

use clap::{Args, ValueEnum};
use natmal_core::{
    export::{Format, Writer},
    import::{Import, Input, Limits, Period},
    study::{CleanupsRequest, Error, Request, Study, StudyFile},
    table::Table,
};

use crate::{
    Run,
    failure::Failure,
    files::Target,
    input,
    options::{AnalysisOptions, choice},
    tagger,
};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  natmal corpus news.xlsx --period month\n  natmal corpus news.xlsx --show cleaning"
)]
pub struct Corpus {
    #[arg(long, value_name = "WHAT", default_value = "summary")]
    show: Shown,
    /// [default: by the span of the dates]
    #[arg(long, value_name = "NAME", value_parser = choice::<Period>())]
    period: Option<Period>,
    #[command(flatten)]
    analysis: AnalysisOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Shown {
    /// Documents by period, group and outlet
    Summary,
    /// Each document's number, title, date, group and outlet
    Documents,
    /// How many documents each kind of --clean would drop or cut
    Cleaning,
    /// What each kind would take, up to --top times
    Removals,
}

impl Corpus {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let top = self.analysis.output.top;
        let request = match self.show {
            Shown::Summary => Request::Overview(self.period),
            Shown::Documents => Request::AllDocuments,
            Shown::Cleaning => {
                Request::Cleanups(CleanupsRequest { lists_removals: false, top: Some(1) })
            }
            Shown::Removals => Request::Cleanups(CleanupsRequest { lists_removals: true, top }),
        };
        self.analysis.answer(&request, run)
    }
}

#[derive(Args)]
#[command(after_help = "Example:\n  natmal run news.natmal-study -o tables")]
pub struct Rerun {
    /// A .natmal-study file
    study: PathBuf,
    /// The folder for the tables, which is made if need be
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// A file for each table, or with xlsx one workbook
    #[arg(long, value_name = "NAME", default_value = "csv", value_parser = choice::<Format>())]
    format: Format,
}

impl Rerun {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let (console, named) =
            (&run.console, |error| Failure::Model { path: self.study.clone(), error });
        let (file, version) = StudyFile::read(&input::read_bytes(&self.study)?)
            .map_err(|error| named(error.into()))?;
        if let Some(version) = version {
            console.say(&console.pick(
                format!("The study was saved by natmal {version}, whose results may differ."),
                format!("natmal {version}에서 저장한 연구여서 결과가 다를 수 있습니다."),
            ));
        }
        fs::create_dir_all(&self.output)
            .map_err(|reason| Failure::Unwritable { path: self.output.clone(), reason })?;
        let mut study = Study::default();
        study.set_tagger(tagger::open(None)?);
        resume(&mut study, &file).map_err(named)?;
        let tables = pollster::block_on(study.book(&file.setup, console.language, console.job()))?;
        for notes in tables.iter().filter(|table| table.name == "notes") {
            let rows = notes.text("table").iter().zip(notes.text("note"));
            rows.for_each(|(table, note)| console.say(&format!("{table}: {note}")));
        }
        match self.format {
            Format::Xlsx => self.write("study", &tables)?,
            _ => tables
                .iter()
                .try_for_each(|table| self.write(&table.name, slice::from_ref(table)))?,
        }
        let (count, folder) = (tables.len(), self.output.display());
        console.say(&console.pick(
            format!("Wrote {count} tables to {folder}."),
            format!("{folder} 폴더에 표 {count}개를 만들었습니다."),
        ));
        Ok(())
    }

    fn write(&self, name: &str, tables: &[Table]) -> Result<(), Failure> {
        let ending = match self.format {
            Format::Table => "txt",
            Format::Csv => "csv",
            Format::Jsonl => "jsonl",
            Format::Xlsx => "xlsx",
        };
        let path = self.output.join(format!("{name}.{ending}"));
        let target = Target::new(&path, slice::from_ref(&self.study))?;
        target.write(|file| {
            let mut writer = Writer::new(self.format, file);
            let written: io::Result<()> = tables.iter().try_for_each(|table| writer.write(table));
            written.and_then(|()| writer.finish()).map_err(|reason| target.failure(reason))
        })
    }
}

/// Brings the study to where the saved one stood.
fn resume(study: &mut Study, file: &StudyFile) -> Result<(), Error> {
    let setup = &file.setup;
    let inputs =
        file.inputs()?.into_iter().map(|(listed, bytes)| Input::listed(listed, bytes.into()));
    study.set_source(Box::new(Import::open(
        &Vec::from_iter(inputs),
        &setup.import,
        Limits::PROGRAM,
    )?));
    study.set_reading(setup.reading.clone());
    input::narrow(study, setup.scope.clone())?;
    if let Some(model) = &setup.model {
        study.import_model(&file.model, &model.file_name)?;
    }
    study.recall(&file.learnt)
}
