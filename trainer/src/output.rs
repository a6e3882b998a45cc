//! A request's result, written to standard output or a file.

use std::{
    io::{self, BufWriter, IsTerminal, Write},
    path::PathBuf,
};

use clap::Args;
use natmal_core::{
    export::{Format, Writer},
    study::{Error, Report, Request, Study},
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

impl OutputOptions {
    /// Runs the request and writes its result, though never over one of `inputs`.
    pub fn answer(
        &self,
        mut study: Study,
        request: &Request,
        inputs: &[PathBuf],
        run: &Run,
    ) -> Result<(), Failure> {
        let Some(path) = &self.output else {
            if self.format() == Format::Xlsx && io::stdout().is_terminal() {
                return Err(Failure::WorkbookOnTerminal);
            }
            return self.write(&mut study, request, io::stdout(), run, |reason| {
                match reason.kind() {
                    io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
                    _ => Failure::Unwritable { path: "standard output".into(), reason },
                }
            });
        };
        let target = Target::new(path, inputs)?;
        target.write(|file| {
            self.write(&mut study, request, file, run, |reason| target.failure(reason))
        })
    }

    fn format(&self) -> Format {
        let by_ending = || self.output.as_ref()?.extension()?.to_str()?.to_lowercase().parse().ok();
        self.format.or_else(by_ending).unwrap_or(Format::Table)
    }

    fn write(
        &self,
        study: &mut Study,
        request: &Request,
        out: impl Write + Send,
        run: &Run,
        failure: impl Fn(io::Error) -> Failure,
    ) -> Result<(), Failure> {
        let mut writer = Writer::new(self.format(), BufWriter::with_capacity(1 << 16, out));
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
        written.map_err(&failure)?;
        ran?;
        writer.finish().map_err(&failure)?;
        notes.iter().for_each(|note| run.console.note(note));
        Ok(())
    }
}
