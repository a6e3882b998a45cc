//! What mattered on each day, from the words that headlines share.

mod headline;
mod scores;
mod stories;

use alloc::{string::String, vec, vec::Vec};

pub use headline::{Genre, Headlines, is_front_page};
pub use scores::{Form, Score, TooDense, shared_words};
pub use stories::Story;

use crate::{
    corpus::Corpus,
    import::{Date, Document},
    job::parallel,
    math::Arrange,
    weights::{Counts, Weighting, Weights},
};

/// The share of a day's headlines that are important.
const IMPORTANT_SHARE: f64 = 0.03;

#[derive(Clone, Debug)]
pub struct Article {
    pub title: String,
    pub date: Option<Date>,
    pub outlet: String,
    pub page: String,
}

impl From<Document<'_>> for Article {
    fn from(document: Document<'_>) -> Self {
        Self {
            title: headline::of(&document).into(),
            date: document.date,
            outlet: document.outlet.into(),
            page: document.page.into(),
        }
    }
}

/// A day's headlines, best first.
#[derive(Debug)]
pub struct Day {
    pub date: Option<Date>,
    pub ranking: Vec<Score>,
}

impl Day {
    /// The top 3%, and at least one, of those that share any word.
    pub fn important(&self) -> &[Score] {
        let most = libm::ceil(self.ranking.len() as f64 * IMPORTANT_SHARE) as usize;
        &self.ranking[..self.ranking[..most].partition_point(|score| score.score > 0.0)]
    }

    /// Whether a headline is on a front page and yet in the lower half of the day.
    pub fn is_likely_exclusive(&self, score: &Score, article: &Article) -> bool {
        let middle = self.ranking[self.ranking.len() / 2].score;
        is_front_page(&article.page) && (score.score < middle || score.score == 0.0)
    }
}

#[derive(Debug)]
pub struct News {
    pub articles: Vec<Article>,
    /// Of the headlines.
    pub corpus: Corpus,
    pub weights: Weights,
    /// In order; headlines without a date are a day before the others.
    pub days: Vec<Day>,
}

impl News {
    pub fn new(articles: Vec<Article>, corpus: Corpus, form: Form) -> Result<Self, TooDense> {
        let weights = Weights::new(Counts::new(&corpus, 1), Weighting::Tfidf);
        let mut order = Vec::from_iter(0..articles.len());
        order.arrange_by_key(|&article| articles[article].date);
        let days =
            parallel::map(order.chunk_by(|&a, &b| articles[a].date == articles[b].date), |day| {
                let ranking = scores::rank(day, &articles, &weights.counts, form)?;
                Ok(Day { date: articles[day[0]].date, ranking })
            });
        Ok(Self { days: days.into_iter().collect::<Result<_, _>>()?, articles, corpus, weights })
    }

    pub fn holds(&self, article: usize, words: &[u32]) -> bool {
        words.iter().all(|word| self.corpus.sequences.document(article).contains(word))
    }

    /// Each day's stories, the most widely carried first.
    pub fn stories(&self) -> Vec<Vec<Story>> {
        let mut days = parallel::map(&self.days, |day| stories::of_day(self, day));
        stories::link(&mut days);
        days
    }
}

/// The values of each key below `keys`.
fn grouped<T>(keys: usize, entries: impl IntoIterator<Item = (usize, T)>) -> Vec<Vec<T>> {
    let mut groups = Vec::from_iter((0..keys).map(|_| vec![]));
    entries.into_iter().for_each(|(key, value)| groups[key].push(value));
    groups
}
