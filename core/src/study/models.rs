//! Opening, describing and saving the study's model.

use alloc::{
    borrow::Cow,
    boxed::Box,
    format,
    rc::Rc,
    string::{String, ToString},
    vec,
    vec::Vec,
};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Error, Note, Report, Study, seq2seq::Writing, topics::OpenTopics};
use crate::{
    complete::{Autocomplete, Completer},
    container::{Container, Kind, Manifest, ModelError, sha256_hex},
    embedding::{EmbeddingError, Embeddings, Precision, Search, word2vec},
    seq2seq::Seq2seq,
    table::Table,
    tokenize::{Reading, Tagger},
    topics::TopicModel,
};

/// The bytes of the largest model that the page opens.
pub const PAGE_MODEL_LIMIT: u64 = 500_000_000;

pub(super) enum Model {
    Vectors(Box<Vectors>),
    Tagger(Box<Manifest>, Tagger),
    Topics(Rc<TopicModel>),
    Completing(Box<Completing>),
    Writing(Box<Writing>),
}

pub(super) struct Vectors {
    pub embeddings: Embeddings,
    pub precision: Precision,
    /// Made by the first search.
    pub search: Option<Search>,
}

pub(super) struct Completing {
    pub completer: Completer,
    pub precision: Precision,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ModelFormat {
    Natmal(Precision),
    Word2vec(word2vec::Format),
}

/// A model made small for hosting.
pub struct Shared {
    /// Holds the start of the digest, so that a new model never replaces an older link's file.
    pub file_name: String,
    pub file: Vec<u8>,
    pub link: String,
    pub note: Option<Note>,
}

impl Model {
    fn read(file: &[u8]) -> Result<Self, ModelError> {
        let file = Container::open(file)?;
        Ok(match file.manifest.kind {
            Kind::Autocomplete => {
                Self::completing(Autocomplete::read(&file)?, Precision::of(&file))
            }
            Kind::Embeddings => Self::vectors(Embeddings::read(&file)?, Precision::of(&file)),
            Kind::Seq2seq => {
                Self::Writing(Writing::new(Seq2seq::read(&file)?, Precision::of(&file)).into())
            }
            Kind::Study => return Err(ModelError::NotAModel),
            Kind::Tagger => Self::Tagger(file.manifest.clone().into(), Tagger::read(&file)?),
            Kind::Topics => Self::Topics(Rc::new(TopicModel::read(&file)?)),
        })
    }

    pub fn vectors(embeddings: Embeddings, precision: Precision) -> Self {
        Self::Vectors(Box::new(Vectors { embeddings, precision, search: None }))
    }

    pub fn completing(model: Autocomplete, precision: Precision) -> Self {
        Self::Completing(Box::new(Completing { completer: Completer::new(model), precision }))
    }

    pub fn manifest(&self) -> &Manifest {
        match self {
            Self::Vectors(vectors) => &vectors.embeddings.manifest,
            Self::Tagger(manifest, _) => manifest,
            Self::Topics(model) => &model.manifest,
            Self::Completing(completing) => &completing.completer.model.manifest,
            Self::Writing(writing) => &writing.model.manifest,
        }
    }
}

impl Study {
    /// Opens a `.natmal` file. After an error, the model that was open stays open.
    pub fn open_model(&mut self, file: &[u8]) -> Result<(), Error> {
        // The same topics again keep the names that they have been given.
        if let Model::Topics(model) = self.model.insert(Model::read(file)?)
            && self
                .topics
                .as_ref()
                .is_none_or(|open| open.origin.is_some() || open.model.topics != model.topics)
        {
            self.lessons += 1;
            self.topics = Some(OpenTopics::new(model.clone()));
        }
        Ok(())
    }

    /// Opens one of the page's own models, which answers while no model of its kind is open.
    pub fn open_bundled(&mut self, file: &[u8]) -> Result<(), Error> {
        self.bundled.push(Model::read(file)?);
        Ok(())
    }

    pub fn model_kind(&self) -> Result<Kind, Error> {
        Ok(self.model.as_ref().ok_or(Error::NoModel)?.manifest().kind)
    }

    /// What `pick` takes of the open model or, if that is of another kind, of a bundled one.
    pub(super) fn model_of_kind<T>(
        &mut self,
        expected: Kind,
        pick: impl Fn(&mut Model) -> Option<&mut T>,
    ) -> Result<&mut T, Error> {
        let open = self.model_kind();
        let found = self.model.iter_mut().chain(&mut self.bundled).find_map(pick);
        found.map_or_else(|| Err(ModelError::OtherKind { expected, found: open? }.into()), Ok)
    }

    /// How the open model's text was read.
    pub fn model_reading(&self) -> Option<Reading> {
        Reading::of(self.model.as_ref()?.manifest())
    }

    /// Opens a `.natmal` file, or word2vec vectors, which get `name`.
    pub fn import_model(&mut self, file: &[u8], name: &str) -> Result<(), Error> {
        if Container::recognises(file) {
            return self.open_model(file);
        }
        self.open_vectors(word2vec::read(file, name)?);
        Ok(())
    }

    pub fn open_vectors(&mut self, vectors: Embeddings) {
        self.model = Some(Model::vectors(vectors, Precision::F32));
    }

    /// Drops all but the most frequent words of the open vectors.
    pub fn keep_words(&mut self, top: usize) -> Result<(), Error> {
        let open = vectors_of(&mut self.model)?;
        open.embeddings.keep(top);
        open.search = None;
        Ok(())
    }

    /// Replaces what is given of the open model's name and licence.
    pub fn label_model(&mut self, name: Option<&str>, licence: Option<&str>) -> Result<(), Error> {
        let manifest = match &mut self.model {
            Some(Model::Tagger(manifest, _)) => manifest,
            Some(Model::Topics(model)) => &mut Rc::make_mut(model).manifest,
            Some(Model::Completing(completing)) => &mut completing.completer.model.manifest,
            Some(Model::Writing(writing)) => &mut writing.model.manifest,
            model => &mut vectors_of(model)?.embeddings.manifest,
        };
        if let Some(name) = name {
            manifest.name = name.into();
        }
        manifest.licence = licence.map(Into::into).or(manifest.licence.take());
        Ok(())
    }

    pub fn model_file(&mut self, format: ModelFormat) -> Result<Vec<u8>, Error> {
        if let (Some(Model::Tagger(manifest, tagger)), ModelFormat::Natmal(Precision::F32)) =
            (&self.model, format)
        {
            return Ok(tagger.to_bytes(manifest)?);
        }
        if let (Some(Model::Topics(model)), ModelFormat::Natmal(_)) = (&self.model, format) {
            return Ok(model.to_file()?);
        }
        if let (Some(Model::Completing(completing)), ModelFormat::Natmal(precision)) =
            (&self.model, format)
        {
            return Ok(completing.completer.model.to_file(precision)?);
        }
        if let (Some(Model::Writing(writing)), ModelFormat::Natmal(precision)) =
            (&self.model, format)
        {
            return Ok(writing.model.to_file(precision)?);
        }
        let embeddings = &vectors_of(&mut self.model)?.embeddings;
        Ok(match format {
            ModelFormat::Natmal(precision) => embeddings.to_file(precision)?,
            ModelFormat::Word2vec(format) => word2vec::write(embeddings, format),
        })
    }

    /// [`Self::model_file`] as pieces to write in turn, so that large vectors aren't held twice.
    pub fn model_pieces(&mut self, format: ModelFormat) -> Result<Vec<Cow<'_, [u8]>>, Error> {
        match (self.model_kind()?, format) {
            (Kind::Embeddings, ModelFormat::Natmal(precision)) => {
                Ok(vectors_of(&mut self.model)?.embeddings.file_pieces(precision)?)
            }
            _ => Ok(vec![self.model_file(format)?.into()]),
        }
    }

    /// The file to put in the folder at the address `folder`, and the link that opens it in the
    /// page at `page`, which is by default in that folder.
    pub fn share(&mut self, stem: &str, folder: &str, page: Option<&str>) -> Result<Shared, Error> {
        const IN_NAME: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
        const IN_FRAGMENT: &AsciiSet = &IN_NAME.remove(b':').remove(b'/');
        let folder = web_address(folder)?.trim_end_matches("index.html").trim_end_matches('/');
        let folder = format!("{folder}/");
        let page = page.map_or(Ok(&folder[..]), web_address)?;
        let file = self.model_file(ModelFormat::Natmal(Precision::Int8))?;
        let digest = sha256_hex(&file);
        let file_name = format!("{stem}-{}.natmal", &digest[..8]);
        let address = format!("{folder}{}", utf8_percent_encode(&file_name, IN_NAME));
        let link =
            format!("{page}#model={}&sha256={digest}", utf8_percent_encode(&address, IN_FRAGMENT));
        let note = ModelError::check_size(file.len() as u64, PAGE_MODEL_LIMIT).err();
        Ok(Shared { file_name, file, link, note: note.map(|_| Note::TooLargeForPage) })
    }

    pub(super) fn inspect(&self) -> Result<Report, Error> {
        let (fields, values): (Vec<_>, Vec<_>) =
            facts(self.model.as_ref().ok_or(Error::NoModel)?).into_iter().unzip();
        let table = Table::new("model").with_text("field", fields).with_text("value", values);
        Ok(Report::new(table).with_table(self.curve()?))
    }

    pub(super) fn curve(&self) -> Result<Table, Error> {
        let Manifest { curve: losses, validation, .. } =
            self.model.as_ref().ok_or(Error::NoModel)?.manifest();
        let progress = (1..=losses.len()).map(|point| point as f64 / losses.len() as f64);
        let table =
            Table::new("curve").with_reals("progress", progress).with_reals("loss", losses.clone());
        let is_validated = !losses.is_empty() && validation.len() == losses.len();
        Ok(if is_validated { table.with_reals("validation", validation.clone()) } else { table })
    }
}

pub(super) fn vectors_of(model: &mut Option<Model>) -> Result<&mut Vectors, Error> {
    match model.as_mut().ok_or(Error::NoModel)? {
        Model::Vectors(vectors) => Ok(vectors),
        other => {
            Err(ModelError::OtherKind { expected: Kind::Embeddings, found: other.manifest().kind }
                .into())
        }
    }
}

/// An address without its fragment, as it may be copied from a browser's bar.
fn web_address(typed: &str) -> Result<&str, Error> {
    let address = typed.split('#').next().unwrap_or_default().trim();
    let host = address.strip_prefix("https://").or(address.strip_prefix("http://"));
    match host {
        Some(host) if !host.is_empty() && !host.contains(['?', ' ']) => Ok(address),
        _ => Err(EmbeddingError::BadAddress { address: typed.into() }.into()),
    }
}

fn facts(model: &Model) -> Vec<(String, String)> {
    let Manifest {
        format,
        kind,
        name,
        licence,
        settings,
        reading,
        seed,
        corpus,
        curve,
        validation,
    } = model.manifest();
    let mut facts: Vec<(String, String)> = Vec::new();
    let mut add = |field: &str, value: &dyn ToString| {
        if facts.iter().all(|(known, _)| known != field) {
            facts.push((field.into(), value.to_string()));
        }
    };
    add("name", name);
    add("kind", kind);
    add("format", format);
    if let Model::Vectors(vectors) = model {
        let Vectors { embeddings, precision, .. } = &**vectors;
        add("words", &embeddings.words.len());
        embeddings.subwords.iter().for_each(|subwords| add("subwords", &subwords.runs()));
        add("dim", &embeddings.vectors.columns());
        add("precision", &<&str>::from(precision));
    }
    if let Model::Topics(model) = model {
        add("words", &model.words.len());
        add("mean_alpha", &format!("{:.4}", model.topics.priors.mean_alpha()));
        add("eta", &format!("{:.4}", model.topics.priors.eta));
    }
    if let Model::Completing(completing) = model {
        completing.completer.model.sizes().iter().for_each(|(field, size)| add(field, size));
        add("precision", &<&str>::from(completing.precision));
    }
    if let Model::Writing(writing) = model {
        add("vocab", &writing.model.vocabulary.size());
        add("parameters", &writing.model.parameters());
        add("precision", &<&str>::from(writing.precision));
    }
    licence.iter().for_each(|licence| add("licence", licence));
    if let Some(corpus) = corpus {
        add("documents", &corpus.documents);
        add("tokens", &corpus.tokens);
    }
    add_leaves("settings", settings, &mut add);
    seed.iter().for_each(|seed| add("seed", seed));
    add_leaves("reading", reading, &mut add);
    curve.last().iter().for_each(|loss| add("loss", &format!("{loss:.4}")));
    let lowest = validation.iter().copied().reduce(f32::min);
    lowest.iter().for_each(|loss| add("validation_loss", &format!("{loss:.4}")));
    facts
}

/// Each setting under its own name. A long list, such as a dictionary's words, gives its length.
fn add_leaves(field: &str, value: &Value, add: &mut impl FnMut(&str, &dyn ToString)) {
    const LONGEST_LIST: usize = 8;
    match value {
        Value::Null => (),
        // Of the segmenter's tables, only the size tells a reader anything.
        _ if field == "han_kana" => add_leaves("han_kana_words", &value["words"]["scores"], add),
        Value::String(text) => add(field, text),
        Value::Object(fields) => {
            fields.iter().for_each(|(field, value)| add_leaves(field, value, add))
        }
        Value::Array(items) => match items.iter().map(Value::as_str).collect::<Option<Vec<_>>>() {
            _ if items.is_empty() => (),
            Some(words) if words.len() <= LONGEST_LIST => add(field, &words.join(", ")),
            _ => add(field, &items.len()),
        },
        _ => add(field, value),
    }
}
