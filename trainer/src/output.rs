//! A request's result, written to standard output or a file.

use std::{
    io::{self, BufWriter, IsTerminal, Write},
    path::PathBuf,
};

use clap::Args;
use natmal_core::{
    export::{Format, Writer},
    study::{Error, Note, Report, Request, Study},
    table::Table,
};

use crate::{Run, failure::Failure, files::Target, options::choice};

#[derive(Args)]
pub struct OutputOptions {
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// [default: by the file's ending, or else table]
    #[arg(long, value_name = "NAME", value_parser = choice::<Format>())]
    format: Option<Format>,
    /// Rows to keep of a ranking; 0 is all
    #[arg(long, value_name = "N")]
    pub top: Option<usize>,
}

/// The notes to show once all is written, or why writing failed.
type Written = io::Result<Vec<Note>>;

/// For a command whose `-o` is a model, and whose table goes to standard output.
#[derive(Args)]
pub struct FormatOption {
    /// Of the table that compares numbers of topics [default: table]
    #[arg(long, value_name = "NAME", value_parser = choice::<Format>())]
    format: Option<Format>,
}

impl FormatOption {
    pub fn print(&self, table: &Table, run: &Run) -> Result<(), Failure> {
        let format = self.format.unwrap_or(Format::Table);
        check_terminal(format)?;
        run.console.clear();
        let mut writer = Writer::new(format, io::stdout());
        writer
            .write(table)
            .and_then(|()| writer.finish().map(drop))
            .map_err(standard_output_failure)
    }
}

fn check_terminal(format: Format) -> Result<(), Failure> {
    if format == Format::Xlsx && io::stdout().is_terminal() {
        Err(Failure::WorkbookOnTerminal)
    } else {
        Ok(())
    }
}

pub fn standard_output_failure(reason: io::Error) -> Failure {
    match reason.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::Unwritable { path: "standard output".into(), reason },
    }
}

impl OutputOptions {
    /// Runs the request and writes its result, though never over one of `inputs`.
    pub fn answer(
        &self,
        mut study: Study,
        request: &Request,
        inputs: &[PathBuf],
        run: &Run,
    ) -> Result<(), Failure> {
        let format = self.format()?;
        if self.output.is_none() {
            check_terminal(format)?;
        }
        self.deliver(inputs, run, |out| {
            let mut writer = Writer::new(format, out);
            let (mut notes, mut written) = (Vec::new(), Ok(()));
            let mut sink = |report: Report| {
                if self.output.is_none() {
                    run.console.clear();
                }
                written = writer.write(report.table());
                notes.extend(report.notes);
                written.as_ref().copied().map_err(|_| Error::Cancelled)
            };
            let ran = pollster::block_on(study.stream(request, run.console.job(), &mut sink));
            if written.is_ok() {
                ran?;
            }
            Ok(written.and_then(|()| writer.finish()).map(|()| notes))
        })
    }

    /// Gives `work` the place where the result goes.
    pub fn deliver(
        &self,
        inputs: &[PathBuf],
        run: &Run,
        work: impl FnOnce(BufWriter<&mut dyn Write>) -> Result<Written, Error>,
    ) -> Result<(), Failure> {
        let show = |notes: Vec<Note>| notes.iter().for_each(|note| run.console.note(note));
        let Some(path) = &self.output else {
            return work(BufWriter::new(&mut io::stdout()))?
                .map(show)
                .map_err(standard_output_failure);
        };
        let target = Target::new(path, inputs)?;
        target.write(|mut file| {
            work(BufWriter::new(&mut file))?.map(show).map_err(|reason| target.failure(reason))
        })
    }

    /// The output file's ending, in lower case.
    pub fn ending(&self) -> Option<String> {
        Some(self.output.as_ref()?.extension()?.to_str()?.to_lowercase())
    }

    fn format(&self) -> Result<Format, Failure> {
        let ending = self.ending().unwrap_or_default();
        match self.format.or_else(|| ending.parse().ok()) {
            // Aligned text under such a name would fail only in the program that opens it.
            None if matches!(&*ending, "tsv" | "json" | "xls") => {
                Err(Failure::UnwrittenFormat { ending })
            }
            format => Ok(format.unwrap_or(Format::Table)),
        }
    }
}
