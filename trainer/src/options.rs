//! Options that several commands share.

use std::{path::PathBuf, str::FromStr};

use clap::{
    Args, ValueEnum,
    builder::{PossibleValuesParser, TypedValueParser},
};
use natmal_core::{
    study::{Error, Request, Study},
    tokenize::{Reading, Tag, TokenizerKind},
};
use strum::VariantNames;

use crate::{
    Run,
    failure::Failure,
    input::{self, ColumnOptions, ScopeOptions},
    output::OutputOptions,
    tagger,
};

/// Parses one of core's enums, and lists its names in the help.
pub fn choice<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse().map_err(|_| "not a choice"))
}

/// The text, and how it is read.
#[derive(Args)]
pub struct TextOptions {
    /// Files (txt, csv, tsv, xlsx, json, jsonl), folders with a document in each file, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    /// The method as its source published it, where the default differs from that
    #[arg(long, value_name = "NAME")]
    preset: Option<Preset>,
    #[command(flatten, next_help_heading = "Input")]
    pub columns: ColumnOptions,
    #[command(flatten, next_help_heading = "Cleaning and filter")]
    scope: ScopeOptions,
    #[command(flatten, next_help_heading = "Words")]
    reading: ReadingOptions,
}

#[derive(Args)]
struct ReadingOptions {
    /// How text is cut into words [default: tagger]
    #[arg(long, value_name = "NAME", value_parser = choice::<TokenizerKind>())]
    tokenizer: Option<TokenizerKind>,
    /// A model from `train tagger`, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    tagger: Option<PathBuf>,
    /// Leave the tagger to itself, without the words discovered in the text
    #[arg(long)]
    no_discovery: bool,
    /// Words to keep whole, one a line; also `word = synonym, synonym` and `-stopword`
    #[arg(long, value_name = "FILE")]
    dictionary: Option<PathBuf>,
    /// Parts of speech to count [default: NNG,NNP,SL,SH]
    #[arg(long, value_name = "TAGS", value_delimiter = ',')]
    tags: Option<Vec<Tag>>,
    /// Count only words of at least this many characters
    #[arg(long, value_name = "N")]
    min_length: Option<usize>,
    /// Count Hanja such as 美 and 北 as they stand, not as 미국 and 북한
    #[arg(long)]
    no_hanja: bool,
    /// Count the default stopwords too
    #[arg(long)]
    no_default_stopwords: bool,
}

impl ReadingOptions {
    /// `reading`, as the options change it.
    fn change(&self, mut reading: Reading) -> Result<Reading, Failure> {
        if let Some(path) = &self.dictionary {
            reading.dictionary =
                input::read_text(path, None)?.parse().map_err(Error::Dictionary)?;
        }
        reading.dictionary.hanja &= !self.no_hanja;
        if self.no_default_stopwords {
            reading.dictionary.default_stopwords.clear();
        }
        if self.tokenizer.is_some_and(|tokenizer| tokenizer != reading.tokenizer) {
            reading.lexicon = None;
        }
        Ok(Reading {
            tokenizer: self.tokenizer.unwrap_or(reading.tokenizer),
            discover: !self.no_discovery,
            ..self.change_counted(reading)
        })
    }

    fn change_counted(&self, reading: Reading) -> Reading {
        Reading {
            tags: self.tags.clone().unwrap_or(reading.tags),
            min_length: self.min_length.unwrap_or(reading.min_length),
            ..reading
        }
    }
}

impl TextOptions {
    pub fn is_published(&self) -> bool {
        self.preset == Some(Preset::Published)
    }

    /// Under the preset, counts the published nouns, unless the options name other words.
    pub fn count_published_nouns(&self, study: &mut Study) {
        if self.is_published() {
            let nouns = study.reading().clone().with_published_nouns();
            study.set_reading(self.reading.change_counted(nouns));
        }
    }

    pub fn study(&self) -> Result<Study, Failure> {
        self.study_like_its_model(Study::frugal())
    }

    /// Gives the study the text, to read as its model's was read unless the options say otherwise.
    pub fn study_like_its_model(&self, study: Study) -> Result<Study, Failure> {
        let reading = study.model_reading().unwrap_or_default();
        self.give_text(study, reading)
    }

    /// Likewise, for the requests that keep the study's own reading apart from the model's.
    pub fn study_beside_its_model(&self, study: Study) -> Result<Study, Failure> {
        self.give_text(study, Reading::default())
    }

    fn give_text(&self, mut study: Study, reading: Reading) -> Result<Study, Failure> {
        let reading = self.reading.change(reading)?;
        if reading.tokenizer == TokenizerKind::Tagger {
            study.set_tagger(tagger::open(self.reading.tagger.as_deref())?);
        }
        let models_tokens = study.model_reading().and_then(|reading| reading.token_column);
        let (source, token_column) =
            input::open_like_model(&self.inputs, &self.columns, models_tokens.as_deref())?;
        study.set_reading(Reading { token_column, ..reading });
        study.set_source(source);
        self.scope.apply(&mut study)?;
        Ok(study)
    }

    /// Every file that is read, and so must not be written.
    pub fn files(&self) -> Vec<PathBuf> {
        self.inputs
            .iter()
            .chain(&self.reading.dictionary)
            .chain(&self.reading.tagger)
            .cloned()
            .collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Preset {
    Published,
}

/// What every analysis of a text takes.
#[derive(Args)]
pub struct AnalysisOptions {
    /// Leave out words that occur fewer times
    #[arg(long, value_name = "N")]
    pub min_count: Option<u64>,
    #[command(flatten)]
    pub text: TextOptions,
    #[command(flatten, next_help_heading = "Output")]
    pub output: OutputOptions,
}

impl AnalysisOptions {
    pub fn is_published(&self) -> bool {
        self.text.is_published()
    }

    /// Runs the request on the text and writes its result.
    pub fn answer(&self, request: &Request, run: &Run) -> Result<(), Failure> {
        self.answer_with(None, request, run)
    }

    /// Likewise, with a file as the study's second source.
    pub fn answer_with(
        &self,
        second: Option<&PathBuf>,
        request: &Request,
        run: &Run,
    ) -> Result<(), Failure> {
        let (study, files) = self.study_with(second)?;
        self.output.answer(study, request, &files, run)
    }

    /// The study of the text and a second source, and every file that it reads.
    pub fn study_with(&self, second: Option<&PathBuf>) -> Result<(Study, Vec<PathBuf>), Failure> {
        let mut study = self.text.study()?;
        let mut files = self.text.files();
        if let Some(path) = second {
            study.set_second_source(input::open(std::slice::from_ref(path), &self.text.columns)?);
            files.push(path.clone());
        }
        Ok((study, files))
    }
}
