//! `train tagger`.

use std::path::PathBuf;

use clap::Args;
use natmal_core::{
    embedding::Precision,
    study::{ModelFormat, Study, TrainTaggerRequest},
    tokenize::tagger::TaggerSettings,
};

use super::models::{Labels, stem};
use crate::{Run, failure::Failure, files::Target, input};

#[derive(Args)]
#[command(after_help = "Example:\n  natmal train tagger treebank.conllu -o my-tagger.natmal\n  \
                        natmal keywords news.csv --tagger my-tagger.natmal")]
pub struct Tagger {
    /// Text with Sejong tags: CoNLL-U, or an eojeol, a tab and `물/NNG + 을/JKO` on each line, with
    /// an empty line between sentences
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The model to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Passes over the text
    #[arg(long, value_name = "N", default_value_t = TaggerSettings::default().epochs)]
    epochs: usize,
    /// Encoding of files without a byte-order mark, such as cp949 [default: detected]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    #[command(flatten)]
    labels: Labels,
}

impl Tagger {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let target = Target::new(&self.output, &self.inputs)?;
        let (mut study, job) = (Study::frugal(), run.console.job());
        for path in &self.inputs {
            let (name, file) = (path.display().to_string(), input::file(path)?);
            let blocks = file.blocks(self.encoding.as_deref())?;
            pollster::block_on(study.add_tagged_text(&name, blocks, job))?;
        }
        let request = TrainTaggerRequest {
            settings: TaggerSettings { epochs: self.epochs, seed: run.seed },
            name: stem(&self.output),
        };
        let report = pollster::block_on(study.train_tagger(&request, job))?;
        self.labels.apply(&mut study)?;
        target.write_bytes(&study.model_file(ModelFormat::Natmal(Precision::F32))?)?;
        report.notes.iter().for_each(|note| run.console.note(note));
        run.console.wrote(&self.output);
        Ok(())
    }
}
