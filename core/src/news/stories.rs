//! Headlines grouped into stories, and stories followed from day to day.

use alloc::{collections::BTreeSet, vec, vec::Vec};
use core::cmp::Reverse;

use hashbrown::HashMap;

use super::{Day, Genre, News, grouped};
use crate::{math::Arrange, weights::inverse};

/// Rounds of merging, as the fewest headlines that a set needs to take part and the cosine that
/// joins two. A big event is told from many angles, and chance seldom makes large stories alike.
const ROUNDS: [(usize, f64); 4] = [(1, 0.3), (1, 0.3), (6, 0.25), (12, 0.2)];
/// The cosine at which a story continues an earlier one.
const CONTINUES: f64 = 0.4;
/// A story may pause for a weekend.
const DAYS_REMEMBERED: usize = 3;

/// Words and their weights, heaviest first.
type Profile = Vec<(u32, f64)>;

#[derive(Debug)]
pub struct Story {
    /// The same on every day that the story runs, counted from 1.
    pub number: usize,
    /// Of the days on which it has run, which this is, counted from 1.
    pub day: usize,
    /// The most typical headline first.
    pub articles: Vec<usize>,
    pub outlets: usize,
    /// Of unit length.
    pub profile: Profile,
}

/// Groups of profiles, with an index that finds the group whose sum is most like a new profile.
#[derive(Default)]
struct Groups {
    /// For each word, the groups that hold it and its weight in each.
    postings: HashMap<u32, Vec<(usize, f64)>>,
    squared_lengths: Vec<f64>,
    /// Zeros between searches.
    dots: Vec<f64>,
}

impl Groups {
    /// The groups whose cosine with the profile passes `least`, each with their dot product.
    fn alike(&mut self, profile: &Profile, least: f64) -> Vec<(usize, f64)> {
        let mut met = Vec::new();
        for (word, weight) in profile {
            for &(group, sum) in self.postings.get(word).into_iter().flatten() {
                met.extend((self.dots[group] == 0.0).then_some(group));
                self.dots[group] += weight * sum;
            }
        }
        // Squares of cosines order the same, and need no root.
        let to_beat = least * least * squared_length(profile);
        let dots = met.into_iter().map(|group| (group, core::mem::take(&mut self.dots[group])));
        dots.filter(|&(group, dot)| dot * dot > to_beat * self.squared_lengths[group]).collect()
    }

    fn nearest(&mut self, profile: &Profile, least: f64) -> Option<(usize, f64)> {
        let alike = self.alike(profile, least);
        let likeness = |(group, dot): (usize, f64)| dot * dot / self.squared_lengths[group];
        alike
            .into_iter()
            .reduce(|best, next| if likeness(next) > likeness(best) { next } else { best })
    }

    /// Adds the profile to a group that [`Self::nearest`] found, or else to a new one.
    fn add(&mut self, profile: &Profile, found: Option<(usize, f64)>) -> usize {
        let (group, dot) = found.unwrap_or_else(|| {
            self.squared_lengths.push(0.0);
            self.dots.push(0.0);
            (self.dots.len() - 1, 0.0)
        });
        self.squared_lengths[group] += 2.0 * dot + squared_length(profile);
        for &(word, weight) in profile {
            let postings = self.postings.entry(word).or_default();
            match postings.binary_search_by_key(&group, |&(group, _)| group) {
                Ok(place) => postings[place].1 += weight,
                Err(place) => postings.insert(place, (group, weight)),
            }
        }
        group
    }
}

fn squared_length(profile: &Profile) -> f64 {
    profile.iter().map(|(_, weight)| weight * weight).sum()
}

fn profile_of(news: &News, articles: &[usize]) -> Profile {
    let mut entries: Vec<_> =
        articles.iter().flat_map(|&article| news.weights.row(article)).collect();
    entries.arrange_by_key(|&(word, _)| word);
    let sum = |same: &[(u32, f64)]| (same[0].0, same.iter().map(|(_, weight)| weight).sum());
    let mut profile: Profile = entries.chunk_by(|a, b| a.0 == b.0).map(sum).collect();
    profile.arrange_by(|a, b| b.1.total_cmp(&a.1));
    let scale = inverse(libm::sqrt(squared_length(&profile)));
    profile.iter_mut().for_each(|(_, weight)| *weight *= scale);
    profile
}

/// Takes the sets of articles in order, and adds each to the earlier group most like it, if any is.
fn merge(news: &News, sets: Vec<Vec<usize>>, least: f64) -> Vec<Vec<usize>> {
    let mut groups = Groups::default();
    let mut assign = |set: Vec<usize>| {
        let mut profile = profile_of(news, &set);
        profile.iter_mut().for_each(|(_, weight)| *weight *= set.len() as f64);
        let found = groups.nearest(&profile, least);
        (groups.add(&profile, found), set)
    };
    let assigned: Vec<_> = sets.into_iter().map(&mut assign).collect();
    let mut merged: Vec<_> =
        grouped(groups.dots.len(), assigned).iter().map(|sets| sets.concat()).collect();
    merged.arrange_by_key(|articles: &Vec<usize>| Reverse(articles.len()));
    merged
}

pub(super) fn of_day(news: &News, day: &Day) -> Vec<Story> {
    let articles = day.ranking.iter().map(|score| score.article);
    let articles =
        articles.filter(|&article| Genre::of(&news.articles[article].title) != Genre::Routine);
    let mut sets = Vec::from_iter(articles.map(|article| vec![article]));
    for (fewest, least) in ROUNDS {
        let (large, small): (_, Vec<_>) = sets.into_iter().partition(|set| set.len() >= fewest);
        sets = merge(news, large, least);
        sets.extend(small);
    }
    let sets = sets.into_iter().filter(|articles| articles.len() > 1);
    let mut stories: Vec<_> = sets.map(|articles| story(news, articles)).collect();
    stories.arrange_by_key(|story| Reverse((story.outlets, story.articles.len())));
    stories
}

fn story(news: &News, articles: Vec<usize>) -> Story {
    let profile = profile_of(news, &articles);
    let weights: HashMap<_, _> = profile.iter().copied().collect();
    let typicality = |article| {
        news.weights.row(article).map(|(word, weight)| weight * weights[&word]).sum::<f64>()
    };
    let mut ranked: Vec<_> =
        articles.iter().map(|&article| (typicality(article), article)).collect();
    ranked.arrange_by(|a, b| b.0.total_cmp(&a.0));
    let outlets = articles.iter().map(|&article| news.articles[article].outlet.as_str());
    let outlets = outlets.filter(|outlet| !outlet.is_empty()).collect::<BTreeSet<_>>().len();
    Story {
        number: 0,
        day: 1,
        articles: ranked.into_iter().map(|(_, article)| article).collect(),
        outlets,
        profile,
    }
}

/// Numbers the stories, giving each the number of the recent story that it continues. Where a story
/// branches, its number follows the largest branch.
pub(super) fn link(days: &mut [Vec<Story>]) {
    let mut days_run = Vec::new();
    for today in 0..days.len() {
        let (past, rest) = days.split_at_mut(today);
        let recent: Vec<_> = past.iter().rev().take(DAYS_REMEMBERED).flatten().collect();
        let mut groups = Groups::default();
        recent.iter().for_each(|story| _ = groups.add(&story.profile, None));
        let pull = |&(group, cosine): &(usize, f64)| cosine * recent[group].articles.len() as f64;
        let mut by_size = Vec::from_iter(&mut rest[0]);
        by_size.arrange_by_key(|story| Reverse(story.articles.len()));
        let mut taken = BTreeSet::new();
        for story in by_size {
            let mut earlier = groups.alike(&story.profile, CONTINUES);
            earlier.arrange_by(|a, b| pull(b).total_cmp(&pull(a)));
            let mut numbers = earlier.iter().map(|&(group, _)| recent[group].number);
            story.number = numbers.find(|&number| taken.insert(number)).unwrap_or_else(|| {
                days_run.push(0);
                days_run.len()
            });
            days_run[story.number - 1] += 1;
            story.day = days_run[story.number - 1];
        }
    }
}
