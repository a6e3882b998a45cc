use super::{Error, Report, Study, models::vectors_of};
use crate::table::Table;

impl Study {
    /// A model lists its words by falling frequency.
    pub(super) fn model_words(&mut self, top: usize) -> Result<Report, Error> {
        let words = vectors_of(&mut self.model)?.embeddings.words.strings();
        Ok(Report::new(Table::new("words").with_text("word", words.iter().take(top))))
    }
}
