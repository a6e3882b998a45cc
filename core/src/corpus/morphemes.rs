//! Every token of a source, before any is filtered out.

use alloc::vec::Vec;

use super::Sequences;
use crate::{
    import::{Documents, ImportError, Source, scan},
    job::{Cancelled, Job, Stage, parallel},
    text::Interner,
    tokenize::{Session, Tag, Tokenizer},
};

/// A form's id and its tag in the four bytes of a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Morpheme(pub u32);

impl Morpheme {
    const TAG_BITS: u32 = 6;
    pub const MOST_FORMS: usize = 1 << (u32::BITS - Self::TAG_BITS);

    #[inline]
    pub(super) fn new(form: u32, tag: Tag) -> Self {
        Self(form << Self::TAG_BITS | tag as u32)
    }

    #[inline]
    pub fn form(self) -> u32 {
        self.0 >> Self::TAG_BITS
    }

    #[inline]
    pub fn tag(self) -> Tag {
        Tag::ALL[(self.0 % (1 << Self::TAG_BITS)) as usize]
    }
}

/// More distinct forms than [`Morpheme::MOST_FORMS`].
#[derive(Clone, Copy, Debug)]
pub struct TooManyForms;

/// Tagged text, kept so that a change of stopwords or tags needs no second tagging.
#[derive(Clone, Debug, Default)]
pub struct Morphemes {
    /// Their ids depend on how threads shared the work, so no result may follow that order.
    pub forms: Interner,
    /// Of [`Morpheme`]s.
    pub sequences: Sequences,
}

/// One thread's tokenizer and its own numbering of forms.
struct Reader<'a> {
    tokenizer: &'a Tokenizer,
    session: Session<'a>,
    forms: Interner,
    shared_ids: Vec<u32>,
}

impl Reader<'_> {
    fn read(&mut self, documents: &Documents) -> Sequences {
        let mut sequences = Sequences::default();
        for document in documents.iter() {
            for (part, is_title) in self.tokenizer.parts(&document).into_iter().zip([true, false]) {
                let normalized = self.tokenizer.normalize(part);
                for sentence in self.tokenizer.sentences(normalized.as_str()) {
                    self.session.tokenize(&normalized.as_str()[sentence], |token| {
                        sequences.push(Morpheme::new(self.forms.intern(token.form), token.tag).0);
                    });
                    sequences.end_sentence();
                }
                if is_title {
                    sequences.end_title();
                }
            }
            sequences.end_document();
        }
        sequences
    }
}

impl Morphemes {
    /// Adds a source's documents after those already here.
    pub async fn read<E>(
        &mut self,
        source: &dyn Source,
        tokenizer: &Tokenizer,
        job: Job<'_>,
    ) -> Result<(), E>
    where
        E: From<ImportError> + From<Cancelled> + From<TooManyForms>,
    {
        let reader = |_| Reader {
            tokenizer,
            session: tokenizer.session(),
            forms: Interner::default(),
            shared_ids: Vec::new(),
        };
        let mut readers: Vec<_> = (0..parallel::threads()).map(reader).collect();
        let collect = |reader: &mut Reader<'_>, sequences| Ok(self.append(reader, &sequences)?);
        scan(source, (job, Stage::Tokenizing), &mut readers, Reader::read, collect).await
    }

    fn append(
        &mut self,
        reader: &mut Reader<'_>,
        sequences: &Sequences,
    ) -> Result<(), TooManyForms> {
        let new_forms = reader.shared_ids.len() as u32..reader.forms.len() as u32;
        reader.shared_ids.extend(new_forms.map(|id| self.forms.intern(&reader.forms[id])));
        if self.forms.len() >= Morpheme::MOST_FORMS {
            return Err(TooManyForms);
        }
        self.sequences.append(sequences, |token| {
            let morpheme = Morpheme(token);
            Morpheme::new(reader.shared_ids[morpheme.form() as usize], morpheme.tag()).0
        });
        Ok(())
    }
}
