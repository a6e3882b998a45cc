//! Tells an input's format, and finds its columns.

use alloc::{boxed::Box, format, string::String, vec, vec::Vec};

use encoding_rs::Encoding;

use super::{
    ImportError, Input, Result,
    decode::Blocks,
    delimited::Delimited,
    folder::{self, Files},
    input::Promise,
    json::{self, Framing, Objects},
    names,
    rows::{Lines, Rows, SampleRow, sample},
    shape::Shape,
    workbook::{self, Sheet},
};
use crate::{
    import::{ImportOptions, InputFormat, Limits, Origin, Role},
    job::Progress,
};

pub struct Layout {
    pub file: String,
    pub store: Store,
    pub header: Option<SampleRow>,
    /// Rows above this line are too sparse for data, and may be the title of a table without a header.
    pub first_full_line: u64,
    /// A name, perhaps empty, for each column.
    pub columns: Vec<String>,
    /// The first rows below the header.
    pub sample: Vec<SampleRow>,
    pub other_sheets: Vec<String>,
}

pub enum Store {
    Text(Input, &'static Encoding, Syntax),
    Sheet(Sheet),
    Files(Files),
}

#[derive(Clone, Copy)]
pub enum Syntax {
    Lines,
    Delimited(Option<u8>),
    Json(Framing),
}

impl Layout {
    pub fn detect(
        input: &Input,
        options: &ImportOptions,
        limits: Limits,
        watch: &dyn Fn(Progress),
    ) -> Result<Vec<Self>> {
        if input.origin == Origin::Pasted {
            return Ok(vec![Self::of_text(input, options)?]);
        }
        let (file, head) = (input.name.clone(), input.first_bytes(4)?);
        if head == workbook::SIGNATURE {
            Self::of_workbook(input, options, limits, watch)
        } else if head.len() == Encoding::for_bom(&head).map_or(0, |(_, mark)| mark) {
            Err(ImportError::Empty { file })
        } else if input.promise() == Promise::Workbook {
            Err(ImportError::Unsupported { file, kind: None })
        } else {
            Ok(vec![Self::of_text(input, options)?])
        }
    }

    pub fn of_files(inputs: &[Input], options: &ImportOptions) -> Result<Self> {
        let files = Files::new(inputs, options.encoding.clone());
        let folder = inputs[0].name.rsplit_once(['/', '\\']).map_or(".", |(folder, _)| folder);
        Self::with_columns(folder, Store::Files(files), folder::COLUMNS.map(String::from).into())
    }

    pub fn rows(&self) -> Result<Box<dyn Rows + '_>> {
        self.store.rows(&self.columns)
    }

    pub fn format(&self) -> InputFormat {
        match self.store {
            Store::Text(_, _, Syntax::Lines) => InputFormat::Lines,
            Store::Text(_, _, Syntax::Json(_)) => InputFormat::Json,
            Store::Text(_, _, Syntax::Delimited(byte)) => {
                InputFormat::Delimited { separator: byte.map(char::from) }
            }
            Store::Sheet(_) => InputFormat::Workbook,
            Store::Files(_) => InputFormat::Files,
        }
    }

    pub fn is_table(&self) -> bool {
        !matches!(self.format(), InputFormat::Lines | InputFormat::Files)
    }

    fn of_text(input: &Input, options: &ImportOptions) -> Result<Self> {
        let (file, promise) = (&input.name, input.promise());
        let encoding = input.encoding(options.encoding.as_deref())?;
        let store = |syntax| Store::Text(input.clone(), encoding, syntax);
        let lines = Self::with_columns(file, store(Syntax::Lines), vec!["text".into()])?;
        if let Some(framing) = Framing::detect(file, &lines.sample, promise) {
            return Self::of_json(input, encoding, framing, options);
        }
        let table = |separator| Self::of_table(file, store(Syntax::Delimited(separator)), options);
        let mut tables = Vec::new();
        for separator in *b"|;,\t" {
            let is_allowed = separator == b'\t' || promise != Promise::Text;
            if is_allowed
                && lines.sample.iter().any(|row| row.cells[0].contains(char::from(separator)))
            {
                let (layout, shape) = table(Some(separator))?;
                if is_convincing(&layout, &shape, separator, promise, options) {
                    let is_promised = promise == Promise::Tsv && separator == b'\t';
                    tables.push((
                        (shape.known_names, is_promised, shape.agreement, shape.width),
                        layout,
                    ));
                }
            }
        }
        let best = tables.into_iter().max_by_key(|(merit, _)| *merit);
        if !matches!(promise, Promise::Csv | Promise::Tsv) {
            return Ok(best.map_or(lines, |(_, layout)| layout));
        }
        let (one_column, shape) = table(None)?;
        let best = best.filter(|((known_names, ..), _)| *known_names >= shape.known_names);
        Ok(best.map_or(one_column, |(_, layout)| layout))
    }

    fn of_json(
        input: &Input,
        encoding: &'static Encoding,
        framing: Framing,
        options: &ImportOptions,
    ) -> Result<Self> {
        let file = &input.name;
        let records = sample(&mut *framing.records(file, Blocks::new(input, encoding)?))?;
        let keys = json::keys(file, &records)?;
        if framing != Framing::Wrapped
            && json::is_wrapper(&records, &keys, &options.columns[Role::Text])
        {
            return Self::of_json(input, encoding, Framing::Wrapped, options);
        }
        Self::with_columns(file, Store::Text(input.clone(), encoding, Syntax::Json(framing)), keys)
    }

    /// The chosen sheet; or the likeliest one, and all others that have its header.
    fn of_workbook(
        input: &Input,
        options: &ImportOptions,
        limits: Limits,
        watch: &dyn Fn(Progress),
    ) -> Result<Vec<Self>> {
        let file = &input.name;
        let sheets = workbook::sheets(input, limits.unpacked_workbook, watch)?;
        let names: Vec<_> = sheets.iter().map(|sheet| sheet.name.clone()).collect();
        let (mut layouts, mut merits) = (Vec::new(), Vec::new());
        for sheet in sheets {
            let is_visible = !sheet.is_hidden;
            let name =
                if names.len() > 1 { format!("{file} ({})", sheet.name) } else { file.clone() };
            let (layout, shape) = Self::of_table(&name, Store::Sheet(sheet), options)?;
            let text: usize = layout.sample.iter().flat_map(SampleRow::filled).map(str::len).sum();
            merits.push((text > 0, is_visible, shape.known_names.min(2), text));
            layouts.push(layout);
        }
        let main = match &options.sheet {
            Some(sheet) => names::find(&names, sheet).ok_or_else(|| ImportError::UnknownSheet {
                file: file.clone(),
                sheet: sheet.clone(),
                sheets: names.clone(),
            })?,
            None => (0..names.len())
                .rev()
                .max_by_key(|&index| merits[index])
                .ok_or_else(|| ImportError::Empty { file: file.clone() })?,
        };
        let header = layouts[main].columns.clone();
        if header.is_empty() {
            return Err(ImportError::Empty { file: layouts[main].file.clone() });
        }
        let (mut read, mut other_sheets) = (Vec::new(), Vec::new());
        for (index, (layout, name)) in layouts.into_iter().zip(names).enumerate() {
            let (has_cells, is_visible, ..) = merits[index];
            let continues = is_visible && layout.header.is_some() && layout.columns == header;
            if index == main || (continues && options.sheet.is_none()) {
                read.push(layout);
            } else if has_cells {
                other_sheets.push(name);
            }
        }
        read[0].other_sheets = other_sheets;
        Ok(read)
    }

    fn of_table(file: &str, store: Store, options: &ImportOptions) -> Result<(Self, Shape)> {
        let mut layout = Self::with_columns(file, store, Vec::new())?;
        let shape = Shape::of(&layout.sample, options);
        layout.first_full_line = layout.sample.get(shape.first_full).map_or(0, |row| row.line);
        layout.header = shape.header.and_then(|row| layout.sample.drain(..=row).next_back());
        // A sheet's rows end at their last filled cell, so its widest row counts.
        let widest = layout.sample.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let width = if matches!(layout.store, Store::Sheet(_)) {
            widest.max(shape.width)
        } else {
            shape.width
        };
        let name = |column| layout.header.as_ref().map_or("", |header| header.cell(column)).into();
        layout.columns = (0..width).map(name).collect();
        Ok((layout, shape))
    }

    fn with_columns(file: &str, store: Store, columns: Vec<String>) -> Result<Self> {
        let sample = sample(&mut *store.rows(&columns)?)?;
        Ok(Self {
            file: file.into(),
            store,
            header: None,
            first_full_line: 0,
            columns,
            sample,
            other_sheets: Vec::new(),
        })
    }
}

/// Whether the separator really divides cells. The less the name promises, the more proof it takes.
fn is_convincing(
    layout: &Layout,
    shape: &Shape,
    separator: u8,
    promise: Promise,
    options: &ImportOptions,
) -> bool {
    let is_named = shape.known_names > 0;
    let has_chosen_columns = options.columns != Default::default();
    // Tabs that only indent paragraphs leave one cell filled.
    let divided = layout.sample.iter().filter(|row| row.filled().count() > 1).count();
    let lines_up = shape.agreement >= 80 && 2 * divided > layout.sample.len();
    shape.width > 1
        && match (promise, separator) {
            (Promise::Tsv, b'\t') => true,
            (Promise::Csv | Promise::Tsv, _) => is_named || shape.agreement > 50,
            (_, b'\t') => {
                shape.known_names > 1
                    || (is_named && shape.agreement > 50)
                    || (lines_up
                        && (layout.sample.len() > 1
                            || layout.header.is_some()
                            || has_chosen_columns))
            }
            _ => {
                (shape.known_names > 1 && shape.agreement > 50)
                    || (lines_up && (is_named || (has_chosen_columns && !options.ready_tokens)))
            }
        }
}

impl Store {
    pub fn size(&self) -> u64 {
        match self {
            Self::Text(input, ..) => input.size(),
            Self::Sheet(sheet) => sheet.size(),
            Self::Files(files) => files.size(),
        }
    }

    fn rows<'a>(&'a self, columns: &'a [String]) -> Result<Box<dyn Rows + 'a>> {
        Ok(match self {
            Self::Sheet(sheet) => Box::new(sheet.rows()),
            Self::Files(files) => Box::new(files.rows()),
            Self::Text(input, encoding, syntax) => {
                let (file, blocks) = (input.name.as_str(), Blocks::new(input, encoding)?);
                match *syntax {
                    Syntax::Lines => Box::new(Lines::new(blocks)),
                    Syntax::Delimited(separator) => Box::new(Delimited::new(blocks, separator)),
                    Syntax::Json(framing) => Box::new(Objects {
                        file,
                        records: framing.records(file, blocks),
                        keys: columns,
                    }),
                }
            }
        })
    }
}
