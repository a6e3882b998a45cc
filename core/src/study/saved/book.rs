//! Every table of a study, for one workbook or a folder of files.

use alloc::{
    boxed::Box,
    collections::BTreeMap,
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};

use super::{Analysis, Setup};
use crate::{
    job::Job,
    study::{
        DiscoveredRequest, Error, Field, NetworkListing, NetworkRequest, Note, ParticlesRequest,
        RankListing, RankRequest, Request, Study, TopicTable, TopicsRequest,
    },
    table::Table,
    wording::{Language, Worded},
};

/// As many of a ranking as the page lists.
pub const MOST_ROWS: usize = 100_000;
const WORDS_OF_A_TOPIC: usize = 30;

/// A request, and the names that its first tables get. A table without a name is left out.
struct Chapter(Request, Vec<String>);

impl Chapter {
    fn new(request: Request, names: &[&str]) -> Self {
        Self(request, names.iter().copied().map(String::from).collect())
    }
}

impl Study {
    /// The methods, the notes on the results, and then the results. An analysis that fails, as one
    /// of a word that has since been stopped does, leaves a note in place of its tables.
    pub async fn book(
        &mut self,
        setup: &Setup,
        language: Language,
        job: Job<'_>,
    ) -> Result<Vec<Table>, Error> {
        let methods = self.run(&Request::Methods(Box::new(setup.clone()), language), job).await?;
        let (mut tables, mut notes) = (methods.tables, Vec::new());
        for Chapter(request, names) in chapters(setup) {
            let name = &names[names.len() - 1];
            let report = match self.run(&request, job).await {
                Ok(report) => report,
                Err(Error::Cancelled) => return Err(Error::Cancelled),
                // The documents lack the field that these shares are by.
                Err(Error::Selection(_)) if matches!(request, Request::Topics(_)) => continue,
                Err(error) => {
                    notes.push((name.clone(), error.worded(language)));
                    continue;
                }
            };
            let told = report.notes.iter().filter(|note| !matches!(note, Note::RanOn(_)));
            notes.extend(told.map(|note| (names[0].clone(), note.worded(language))));
            let named = report.tables.into_iter().zip(names).filter(|(table, _)| table.rows() > 0);
            tables.extend(named.map(|(table, name)| finished(Table { name, ..table }, setup)));
        }
        let dictionary = setup.reading.dictionary.to_string();
        tables.push(Table::new("dictionary").with_text("line", dictionary.lines()));
        let (about, notes): (Vec<_>, Vec<_>) = notes.into_iter().unzip();
        tables.insert(1, Table::new("notes").with_text("table", about).with_text("note", notes));
        tables.retain(|table| table.rows() > 0);
        Ok(tables)
    }
}

fn chapters(setup: &Setup) -> Vec<Chapter> {
    let discovered = DiscoveredRequest { top: Some(MOST_ROWS), ..DiscoveredRequest::default() };
    let mut chapters = vec![Chapter::new(Request::Overview(None), &["corpus"])];
    chapters.extend(setup.all_analyses().iter().flat_map(chapters_of));
    if !setup.import.ready_tokens {
        chapters.push(Chapter::new(Request::Discovered(discovered), &["new_words"]));
        chapters
            .push(Chapter::new(Request::Particles(ParticlesRequest::default()), &["particles"]));
    }
    chapters.push(Chapter::new(Request::AllDocuments, &["documents"]));
    chapters
}

fn chapters_of(analysis: &Analysis) -> Vec<Chapter> {
    let own = |names: &[&str]| Chapter::new(analysis.request(), names);
    match analysis {
        Analysis::Words(_) => vec![own(&["word_scores"])],
        Analysis::Keywords(request) => {
            let length =
                if request.ngram == 1 { String::new() } else { format!("_{}", request.ngram) };
            let scope = if request.per_document { "_by_doc" } else { "" };
            vec![own(&[&format!("keywords{length}{scope}")])]
        }
        Analysis::Trends(_) => vec![own(&["trends"])],
        Analysis::Contrast(_) => vec![own(&["contrast", "contrast_sides"])],
        Analysis::Related(_) => vec![own(&["related"])],
        Analysis::Similar(_) => vec![own(&["similar"])],
        Analysis::Neighbors(_) => vec![own(&["neighbors"])],
        Analysis::Network(request) => {
            let matrix = NetworkRequest { listing: NetworkListing::Matrix, ..request.clone() };
            let matrix = Chapter::new(Request::Network(matrix), &["network_matrix"]);
            vec![own(&["network_nodes", "network_edges", "network"]), matrix]
        }
        Analysis::Topics(request) => {
            let has_choice = request.as_ref().is_some_and(|request| !request.candidates.is_empty());
            let mut chapters = vec![own(&["topic_choice", "topics"][usize::from(!has_choice)..])];
            chapters.extend(topic_chapters());
            chapters
        }
        &Analysis::News { published } => {
            let rank = |listing| {
                Request::Rank(RankRequest { listing, published, ..RankRequest::default() })
            };
            vec![
                Chapter::new(rank(RankListing::Stories), &["stories"]),
                Chapter::new(rank(RankListing::Headlines), &["headlines"]),
            ]
        }
    }
}

fn topic_chapters() -> [Chapter; 7] {
    let shares = |by| TopicTable::Shares { by, period: None };
    let shown = [
        (TopicTable::Words { relevance: 1.0 }, "topic_words"),
        (TopicTable::Coherence, "topic_coherence"),
        (TopicTable::Typical, "topic_documents"),
        (shares(Field::Date), "topics_by_date"),
        (shares(Field::Group), "topics_by_group"),
        (shares(Field::Outlet), "topics_by_outlet"),
        (TopicTable::Mixtures, "topics_by_doc"),
    ];
    shown.map(|(show, name)| {
        let request = TopicsRequest { top: Some(WORDS_OF_A_TOPIC), ..show.into() };
        Chapter::new(Request::Topics(request), &[name])
    })
}

fn finished(table: Table, setup: &Setup) -> Table {
    match table.name.as_str() {
        "network_nodes" => with_cluster_names(table, &setup.cluster_names),
        "topics_by_doc" => column_for_each_topic(&table),
        _ => table,
    }
}

/// Adds `cluster_name` to a network's nodes, if any cluster of two or more words has a name.
pub fn with_cluster_names(nodes: Table, names: &BTreeMap<String, String>) -> Table {
    let clusters = nodes.integers("cluster");
    let name = |cluster: &i64| {
        let mut words = nodes.text("word").iter().zip(clusters).filter(|(_, own)| *own == cluster);
        let (first, _) = words.next()?;
        words.next().and(names.get(first)).cloned()
    };
    let cells = Vec::from_iter(clusters.iter().map(|cluster| name(cluster).unwrap_or_default()));
    if cells.iter().all(String::is_empty) { nodes } else { nodes.with_text("cluster_name", cells) }
}

/// A spreadsheet wants a row for each document.
fn column_for_each_topic(mixtures: &Table) -> Table {
    let topics = mixtures.integers("topic").last().map_or(1, |&last| last as usize);
    let numbers = mixtures.integers("doc").iter().step_by(topics).copied();
    (0..topics).fold(Table::new(&mixtures.name).with_integers("doc", numbers), |table, topic| {
        let shares = mixtures.reals("share")[topic..].iter().step_by(topics).copied();
        table.with_reals(&format!("topic_{}", topic + 1), shares)
    })
}
