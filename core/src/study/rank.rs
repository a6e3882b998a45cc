//! Important headlines, stories and timelines.

use alloc::{
    collections::BTreeMap,
    rc::Rc,
    string::{String, ToString},
    vec::Vec,
};
use core::{cell::OnceCell, cmp::Reverse, ops::ControlFlow};

use serde::{Deserialize, Serialize};

use super::{
    Error, Note, Report, SelectionError, Study, context::phrase_ids, limit, network::with_places,
};
use crate::{
    corpus::{Corpus, Morphemes},
    graph::{Edge, Graph, communities, layout},
    job::Job,
    math::Arrange,
    news::{Article, Day, Form, Headlines, News, Score, Story, shared_words},
    table::{Table, Values},
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RankRequest {
    pub listing: RankListing,
    pub published: bool,
    /// Only the important headlines, or the stories, that hold it.
    pub keyword: Option<String>,
    /// Only this day, as 2021-03-30.
    pub date: Option<String>,
    /// For each day; by default all headlines, 10 stories, or 100 nodes.
    pub top: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum RankListing {
    /// `doc`, `date`, `title`, `degree`, `eigenvector`, `score`, `important`, and where the input
    /// has them `outlet`, `page` and `exclusive`.
    #[default]
    Headlines,
    /// `date`, `rank`, `story`, `day`, `outlets`, `headlines`, `title`, `keywords`, `docs`; then their
    /// headlines: `story`, `date`, `doc`, `outlet`, `title`.
    Stories,
    /// `page`, `headlines`, `important`, `share`.
    Pages,
    /// `date`, `headlines`.
    Days,
    /// The first day's best headlines with `cluster`, `x` and `y`; then `source`, `target` and
    /// `weight` of each one's heaviest edges.
    Graph,
}

/// Kept for the next request.
pub(super) struct Ranked {
    published: bool,
    news: News,
    stories: OnceCell<Vec<Vec<Story>>>,
}

type Row<'a> = (&'a Day, &'a Score, bool);

impl Study {
    pub(super) async fn rank(
        &mut self,
        request: &RankRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let ranked = self.ranked(request.published, job).await?;
        let news = &ranked.news;
        let mut keyword = None;
        if let Some(typed) = &request.keyword {
            let (tokenizer, filter) = (self.tokenizer(job).await?, self.filter(job).await?);
            let ids = phrase_ids(&news.corpus, &filter, tokenizer.normalize(typed).as_str().trim());
            keyword =
                Some(ids.ok_or_else(|| SelectionError::NotInHeadlines { word: typed.clone() })?);
        }
        let is_chosen = |day: &Day| request.date.as_ref().is_none_or(|date| *date == date_of(day));
        let days: Vec<_> = news.days.iter().filter(|day| is_chosen(day)).collect();
        if let (Some(date), []) = (&request.date, &days[..]) {
            return Err(SelectionError::NoSuchDay { date: date.clone() }.into());
        }
        let holds = |article| keyword.as_ref().is_none_or(|words| news.holds(article, words));
        let rows = |day, top| {
            let important = Day::important(day).len();
            let all = day
                .ranking
                .iter()
                .enumerate()
                .map(move |(place, score)| (day, score, place < important));
            let holds = &holds;
            all.filter(move |&(_, score, important)| {
                request.keyword.is_none() || important && holds(score.article)
            })
            .take(top)
        };
        let each_day = |top| days.iter().flat_map(|day| rows(day, top)).collect::<Vec<_>>();
        let report = match request.listing {
            RankListing::Headlines => {
                Report::new(headlines(news, &each_day(limit(request.top, 0))))
            }
            RankListing::Pages => Report::new(pages(news, &each_day(usize::MAX))),
            RankListing::Days => Report::new(
                Table::new("days")
                    .with_text("date", days.iter().map(|day| date_of(day)))
                    .with_integers("headlines", days.iter().map(|day| day.ranking.len())),
            ),
            RankListing::Graph => {
                let top = limit(request.top, 100).min(500);
                graph(news, &Vec::from_iter(days.iter().take(1).flat_map(|day| rows(day, top))))
            }
            RankListing::Stories => {
                let all = ranked.stories.get_or_init(|| news.stories());
                let listed = news.days.iter().zip(all).filter(|(day, _)| is_chosen(day)).flat_map(
                    |(day, stories)| {
                        let wanted = stories.iter().zip(1..).filter(|(story, _)| {
                            story.articles.iter().any(|&article| holds(article))
                        });
                        wanted
                            .take(limit(request.top, 10))
                            .map(move |(story, rank)| (day, story, rank))
                    },
                );
                stories(news, &Vec::from_iter(listed))
            }
        };
        let note = why_empty(news, request, report.table());
        Ok(report.with_note(note))
    }

    async fn ranked(&mut self, published: bool, job: Job<'_>) -> Result<Rc<Ranked>, Error> {
        if let Some(ranked) =
            self.tokens.news.as_ref().filter(|ranked| ranked.published == published)
        {
            return Ok(ranked.clone());
        }
        let tokenizer = self.tokenizer(job).await?;
        let mut morphemes = Morphemes::default();
        morphemes
            .read::<Error>(
                &Headlines { source: self.source()?, keeps_tags: published },
                &tokenizer,
                job,
            )
            .await?;
        let mut articles = Vec::new();
        self.visit_documents(|_, document| {
            articles.push(Article::from(document));
            ControlFlow::Continue(())
        })?;
        let corpus = Corpus::new(morphemes, &self.filter(job).await?);
        let form = match (published, tokenizer.takes_tokens_as_given()) {
            (true, _) => Form::Published,
            (false, true) => Form::EqualWords,
            (false, false) => Form::Default,
        };
        let news = News::new(articles, corpus, form).map_err(|_| Error::TooDense)?;
        Ok(self
            .tokens
            .news
            .insert(Rc::new(Ranked { published, news, stories: OnceCell::new() }))
            .clone())
    }
}

fn why_empty(news: &News, request: &RankRequest, table: &Table) -> Option<Note> {
    match &request.keyword {
        _ if news.corpus.words.is_empty() => Some(Note::NoWords),
        _ if news.days.iter().all(|day| day.important().is_empty()) => Some(Note::NothingShared),
        _ if table.rows() > 0 => None,
        _ if request.listing == RankListing::Pages => Some(Note::NoPages),
        _ if request.listing == RankListing::Stories => Some(Note::NoStories),
        keyword => keyword.clone().map(|word| Note::NeverImportant { word }),
    }
}

fn date_of(day: &Day) -> String {
    day.date.map(|date| date.to_string()).unwrap_or_default()
}

fn headlines(news: &News, rows: &[Row<'_>]) -> Table {
    let articles = rows.iter().map(|(_, score, _)| &news.articles[score.article]);
    let mut table = Table::new("headlines")
        .with_integers("doc", rows.iter().map(|(_, score, _)| score.article + 1))
        .with_text("date", rows.iter().map(|(day, ..)| date_of(day)))
        .with_text("title", articles.clone().map(|article| &article.title))
        .with_integers("degree", rows.iter().map(|(_, score, _)| score.degree))
        .with_reals("eigenvector", rows.iter().map(|(_, score, _)| score.eigenvector))
        .with_reals("score", rows.iter().map(|(_, score, _)| score.score))
        .with_integers("important", rows.iter().map(|&(.., important)| important));
    if news.articles.iter().any(|article| !article.outlet.is_empty()) {
        table = table.with_text("outlet", articles.clone().map(|article| &article.outlet));
    }
    if news.articles.iter().any(|article| !article.page.is_empty()) {
        let exclusive = rows
            .iter()
            .zip(articles.clone())
            .map(|((day, score, _), article)| day.is_likely_exclusive(score, article));
        table = table
            .with_text("page", articles.map(|article| &article.page))
            .with_integers("exclusive", exclusive);
    }
    table
}

fn pages(news: &News, rows: &[Row<'_>]) -> Table {
    let mut pages = BTreeMap::<&str, (usize, usize)>::new();
    for &(_, score, is_important) in rows {
        let (important, all) = pages.entry(&news.articles[score.article].page).or_default();
        (*important, *all) = (*important + usize::from(is_important), *all + 1);
    }
    pages.remove("");
    let mut pages = Vec::from_iter(pages);
    pages.arrange_by_key(|&(page, (important, _))| (Reverse(important), page.len()));
    let total = pages.iter().map(|(_, (important, _))| important).sum::<usize>().max(1) as f64;
    Table::new("pages")
        .with_text("page", pages.iter().map(|&(page, _)| page))
        .with_integers("headlines", pages.iter().map(|&(_, (_, all))| all))
        .with_integers("important", pages.iter().map(|&(_, (important, _))| important))
        .with_reals("share", pages.iter().map(|&(_, (important, _))| important as f64 / total))
}

fn stories(news: &News, rows: &[(&Day, &Story, usize)]) -> Report {
    const KEYWORDS: usize = 5;
    let each = || rows.iter().map(|&(_, story, _)| story);
    let keywords = |story: &Story| {
        story
            .profile
            .iter()
            .take(KEYWORDS)
            .map(|&(word, _)| news.corpus.words[word].into())
            .collect()
    };
    let numbers =
        |story: &Story| story.articles.iter().map(|article| (article + 1).to_string()).collect();
    let stories = Table::new("stories")
        .with_text("date", rows.iter().map(|(day, ..)| date_of(day)))
        .with_integers("rank", rows.iter().map(|&(.., rank)| rank))
        .with_integers("story", each().map(|story| story.number))
        .with_integers("day", each().map(|story| story.day))
        .with_integers("outlets", each().map(|story| story.outlets))
        .with_integers("headlines", each().map(|story| story.articles.len()))
        .with_text("title", each().map(|story| &news.articles[story.articles[0]].title))
        .with("keywords", Values::Words(each().map(keywords).collect()))
        .with("docs", Values::Words(each().map(numbers).collect()));
    let members = || {
        rows.iter().flat_map(|&(day, story, _)| {
            story.articles.iter().map(move |&article| (day, story, article))
        })
    };
    let members = Table::new("story_headlines")
        .with_integers("story", members().map(|(_, story, _)| story.number))
        .with_text("date", members().map(|(day, ..)| date_of(day)))
        .with_integers("doc", members().map(|(.., article)| article + 1))
        .with_text("outlet", members().map(|(.., article)| &news.articles[article].outlet))
        .with_text("title", members().map(|(.., article)| &news.articles[article].title));
    Report::new(stories).with_table(members)
}

fn graph(news: &News, rows: &[Row<'_>]) -> Report {
    let article = |node: usize| rows[node].1.article;
    let pairs = (0..rows.len()).flat_map(|target| (0..target).map(move |source| (source, target)));
    let edge = |(source, target)| Edge {
        source,
        target,
        weight: shared_words(&news.weights.counts, article(source), article(target)) as f64,
    };
    let edges: Vec<_> = pairs.map(edge).filter(|edge| edge.weight > 0.0).collect();
    let edges = heaviest_of_each(rows.len(), edges);
    let graph = Graph::new(rows.len(), edges.iter().copied());
    let clusters = communities(&graph);
    let nodes =
        headlines(news, rows).with_integers("cluster", clusters.iter().map(|cluster| cluster + 1));
    let edges = Table::new("edges")
        .with_integers("source", edges.iter().map(|edge| article(edge.source) + 1))
        .with_integers("target", edges.iter().map(|edge| article(edge.target) + 1))
        .with_reals("weight", edges.iter().map(|edge| edge.weight));
    Report::new(with_places(nodes, &layout(&graph, &clusters))).with_table(edges)
}

/// One word joins every headline of an event to every other, which no picture can show.
fn heaviest_of_each(nodes: usize, mut edges: Vec<Edge>) -> Vec<Edge> {
    const EDGES_A_NODE: usize = 2;
    edges.arrange_by(|a, b| b.weight.total_cmp(&a.weight));
    let mut degrees = alloc::vec![0; nodes];
    edges.retain(|edge| {
        degrees[edge.source] += 1;
        degrees[edge.target] += 1;
        degrees[edge.source].min(degrees[edge.target]) <= EDGES_A_NODE
    });
    edges
}
