//! `train topics`, `topics` and `related`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use natmal_core::{
    import::Period,
    related::Importance,
    study::{
        Field, RelatedBy, RelatedRequest, Request, Study, TogetherRequest, TopicTable,
        TopicsRequest, TrainTopicsRequest,
    },
    topics::{Settings, TopicError, candidates},
    wording::Language,
};

use super::models::{Labels, stem, study_of};
use crate::{
    Run,
    failure::Failure,
    files::Target,
    memory,
    options::{AnalysisOptions, TextOptions, choice},
    output::{FormatOption, OutputOptions},
};

#[derive(Args)]
#[command(after_help = "Examples:\n  natmal train topics news.jsonl -o news.natmal\n  \
    natmal train topics news.jsonl -o news.natmal --topics 5-30")]
pub struct Train {
    /// The model to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How many; or several to compare and choose among, as 5-30, 5-30:5 (in steps of 5) or 8,12,20
    #[arg(long, value_name = "K", default_value = "12", value_parser = candidates)]
    topics: std::vec::Vec<usize>,
    /// Sweeps over the text, after the warm start
    #[arg(long, value_name = "N", default_value_t = Settings::default().iterations)]
    iterations: usize,
    /// The prior of each topic in a document [default: learnt]
    #[arg(long, value_name = "X")]
    alpha: Option<f64>,
    /// The prior of each word in a topic [default: learnt]
    #[arg(long, value_name = "X")]
    eta: Option<f64>,
    /// Leave out words that occur fewer times
    #[arg(long, value_name = "N", default_value_t = Settings::default().min_count)]
    min_count: u64,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    text: TextOptions,
    #[command(flatten)]
    labels: Labels,
}

impl Train {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let Self { topics, iterations, alpha, eta, min_count, labels, .. } = self;
        let request = TrainTopicsRequest {
            settings: Settings {
                iterations,
                alpha,
                eta,
                min_count,
                seed: run.seed,
                ..Settings::default()
            },
            candidates: Vec::new(),
            device: run.device,
            name: labels.name.unwrap_or_else(|| stem(&self.output)),
            licence: labels.licence,
            memory: memory::available(),
        };
        let request = Request::TrainTopics(request.with_topics(&topics));
        let target = Target::for_model(&self.output, &self.text.files())?;
        let mut study = self.text.study()?;
        self.text.count_published_nouns(&mut study);
        let report = pollster::block_on(study.run(&request, run.console.job()))?;
        target.write_bytes(&study.topics_file()?)?;
        if topics.len() > 1 {
            self.format.print(report.table(), run)?;
        }
        report.notes.iter().for_each(|note| run.console.note(note));
        run.console.wrote(&self.output);
        Ok(())
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Show {
    /// Each topic's words
    Words,
    /// Each topic's name, size, prior and place on the map
    Summary,
    /// The words that best tell topics apart
    Salient,
    /// Each document's share of each topic
    Mixtures,
    /// Each topic's most typical documents
    Typical,
    /// Each topic's mean share, by date, group or outlet
    Shares,
    /// Each topic's NPMI and c_v coherence in the text
    Coherence,
    /// How well the model predicts the text
    Perplexity,
}

#[derive(Args)]
#[command(
    after_help = "Examples:\n  natmal topics news.natmal --relevance 0.6\n  \
    natmal topics news.natmal new.xlsx -o mixtures.csv",
    mut_arg("inputs", |inputs| inputs.required(false))
)]
pub struct Topics {
    /// A model from `train topics`
    model: PathBuf,
    /// [default: words; with INPUT, mixtures; with --by or --period, shares]
    #[arg(long, value_name = "TABLE", requires_ifs = ["mixtures", "typical", "shares", "coherence", "perplexity"].map(|table| (table, "inputs")))]
    show: Option<Show>,
    /// Keep one topic's rows
    #[arg(long, value_name = "N")]
    topic: Option<usize>,
    /// From 1, which ranks words by probability, to 0, by how much they belong to the topic alone
    #[arg(long, value_name = "WEIGHT", default_value_t = 1.0)]
    relevance: f64,
    /// What shares are split by [default: date]
    #[arg(long, value_name = "FIELD", requires = "inputs", value_parser = choice::<Field>())]
    by: Option<Field>,
    /// [default: the shortest that gives a readable chart]
    #[arg(long, value_name = "NAME", requires = "inputs", value_parser = choice::<Period>())]
    period: Option<Period>,
    #[command(flatten)]
    text: TextOptions,
    #[command(flatten, next_help_heading = "Output")]
    output: OutputOptions,
}

impl Topics {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let mut study = study_of(&self.model, Study::open_model)?;
        let has_text = !self.text.inputs.is_empty();
        if has_text {
            study = self.text.study_like_its_model(study)?;
        }
        let reading = Some(study.reading().clone().into());
        let request = TopicsRequest {
            show: self.table(has_text),
            topic: self.topic,
            top: self.output.top,
            reading,
        };
        let files = [self.text.files(), vec![self.model]].concat();
        self.output.answer(study, &Request::Topics(request), &files, run)
    }

    fn table(&self, has_text: bool) -> TopicTable {
        let usual = match has_text {
            true if self.by.is_some() || self.period.is_some() => Show::Shares,
            true => Show::Mixtures,
            false => Show::Words,
        };
        match self.show.unwrap_or(usual) {
            Show::Words => TopicTable::Words { relevance: self.relevance },
            Show::Summary => TopicTable::Summary,
            Show::Salient => TopicTable::Salient,
            Show::Mixtures => TopicTable::Mixtures,
            Show::Typical => TopicTable::Typical,
            Show::Shares => {
                TopicTable::Shares { by: self.by.unwrap_or(Field::Date), period: self.period }
            }
            Show::Coherence => TopicTable::Coherence,
            Show::Perplexity => TopicTable::Perplexity,
        }
    }
}

#[derive(Args)]
#[command(after_help = "Example:\n  natmal related 검찰 news.jsonl")]
pub struct Related {
    /// The keyword
    word: String,
    /// Word vectors to take similarity from [default: trained on the text]
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// similarity lists the words used like it, and npmi those that appear with it
    #[arg(long, value_name = "NAME", default_value = "score", value_parser = choice::<RelatedBy>())]
    rank_by: RelatedBy,
    /// Whether importance counts titles and bodies, or bodies alone
    #[arg(long, value_name = "NAME", default_value = "both", value_parser = choice::<Importance>())]
    importance: Importance,
    /// List the documents that hold this word too
    #[arg(long, value_name = "WORD", conflicts_with_all = ["model", "rank_by", "importance"])]
    with: Option<String>,
    #[command(flatten)]
    options: AnalysisOptions,
}

impl Related {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let Self { word, model, rank_by, importance, with, options } = self;
        let top = options.output.top;
        let request = match with {
            Some(other) => Request::Together(TogetherRequest { words: [word, other], top }),
            None => Request::Related(RelatedRequest {
                word,
                rank_by,
                is_published: options.is_published(),
                keeps_reading: true,
                importance,
                uses_model: model.is_some(),
                min_count: options.min_count.unwrap_or(1),
                top,
                seed: run.seed,
                device: run.device,
            }),
        };
        let study = match &model {
            Some(path) => study_of(path, Study::open_model)?,
            None => Study::frugal(),
        };
        let mut study = options.text.study_like_its_model(study)?;
        options.text.count_published_nouns(&mut study);
        let files = [options.text.files(), Vec::from_iter(model)].concat();
        options.output.answer(study, &request, &files, run)
    }
}

/// The option that is the way out of a failure in training.
pub fn hint(error: &TopicError, language: Language) -> Option<String> {
    let (english, korean) = match error {
        TopicError::NoWords { min_count: 2.. } => {
            ("--min-count 1 keeps every word.", "--min-count 1을 쓰면 모든 낱말을 남깁니다.")
        }
        TopicError::OutOfMemory { .. } => (
            "Lower --topics or raise --min-count.",
            "--topics를 낮추거나 --min-count를 높여 주세요.",
        ),
        _ => return None,
    };
    Some(if language == Language::Korean { korean } else { english }.into())
}
