use alloc::{collections::BTreeMap, format, string::String, vec::Vec};

use proptest::prelude::*;

use super::*;
use crate::{
    import::{Document, Documents},
    job::Job,
};

fn batch(lines: &[(&str, usize)]) -> Documents {
    let bodies = lines.iter().flat_map(|&(body, times)| core::iter::repeat_n(body, times));
    bodies.map(|body| Document { body, ..Document::default() }).collect()
}

fn statistics(lines: &[(&str, usize)]) -> Statistics {
    let mut tally = Tally::new(Pieces::default());
    tally.add(&batch(lines));
    tally.finish()
}

fn ranking(statistics: &Statistics, min_count: u64) -> Vec<Ranked> {
    pollster::block_on(rank(statistics, min_count, usize::MAX, Job::unwatched())).unwrap().0
}

fn words(statistics: &Statistics, min_count: u64) -> Vec<String> {
    ranking(statistics, min_count).into_iter().map(|ranked| ranked.word).collect()
}

#[track_caller]
fn assert_branching(found: Branching, variety: u32, entropy: f64) {
    assert_eq!(found.variety, variety);
    assert!((found.entropy - entropy).abs() < 5e-5, "{found:?}");
}

#[test]
fn worked_examples() {
    let scores = |lines: &[_], word| statistics(lines).scorer().scores(word);
    let spread = scores(&[("공연은", 30), ("공연을", 20), ("공연이", 50)], "공연");
    assert_branching(spread.right, 3, 1.0297);
    assert_eq!((spread.count, spread.left.variety, spread.cohesion), (100, 0, 1.0));
    assert_branching(
        scores(&[("손나은", 98), ("손나응", 1), ("손나으", 1)], "손나").right,
        3,
        0.1119,
    );
    let ending = scores(&[("이번공연", 30), ("저번공연", 20), ("올해공연", 50)], "공연");
    assert_branching(ending.left, 2, core::f64::consts::LN_2);
}

#[test]
fn neighbours_reach_across_spaces_but_not_sentences() {
    let statistics = statistics(&[("공연이 좋았다. 공연이 길었다", 1), ("멋진 “공연”", 1)]);
    let mut scorer = statistics.scorer();
    assert_eq!(scorer.scores("공연이").right.variety, 2);
    assert_eq!((scorer.scores("공연").count, scorer.scores("공연").left.variety), (3, 1));
    assert_eq!(scorer.scores("이좋"), Scores::default());
}

#[test]
fn counts_beyond_a_packed_contact_add_up() {
    let text = "보통 ".repeat(70_000) + "날";
    let scores = statistics(&[(&text, 1)]).scorer().scores("보통");
    let rare = 1.0 / 70_000_f64;
    assert_eq!(scores.count, 70_000);
    assert!(
        (scores.right.entropy + rare * rare.ln() + (1.0 - rare) * (1.0 - rare).ln()).abs() < 1e-12
    );
}

#[test]
fn the_ranking_has_words_without_fragments_or_punctuation() {
    let lines = [
        "(서울=연합뉴스) 소식",
        "어제 연합뉴스는 연기를",
        "오늘 ‘연합뉴스’가 Reported",
        "그 연합뉴스에 reports",
    ];
    let found = words(&statistics(&lines.map(|line| (line, 3))), 2);
    assert_eq!(found[0], "연합뉴스");
    assert!(found.iter().any(|word| word == "reported"));
    for junk in ["연합뉴", "합뉴스", "report", "연합뉴스)", "‘연합뉴스"] {
        assert!(!found.iter().any(|word| word == junk), "{junk}");
    }
}

#[test]
fn a_long_run_gives_no_long_word() {
    let statistics = statistics(&[(&"ㄱ".repeat(10_000), 2), (&"보통".repeat(40_000), 2)]);
    assert!(words(&statistics, 1).iter().all(|word| word.len() <= LONGEST_WORD));
    assert_eq!(statistics.scorer().scores(&"ㄱ".repeat(10_000)).count, 2);
}

#[test]
fn symbols_of_a_given_word_are_read_as_letters() {
    let mut tally = Tally::new(Pieces::spelling("c++"));
    tally.add(&batch(&[("C++는 (C++) C", 1)]));
    assert_eq!(tally.finish().scorer().scores("c++").count, 2);
}

#[test]
fn pruning_forgets_rare_pieces_and_keeps_frequent_ones_exact() {
    let (mut whole, mut pruned) =
        (Tally::new(Pieces::default()), Tally::within(Pieces::default(), 20_000));
    for round in 0..20 {
        let lines: Vec<_> = (0..50).map(|line| format!("{round}번{line} 공연이 좋다")).collect();
        let batch = batch(&lines.iter().map(|line| (line.as_str(), 1)).collect::<Vec<_>>());
        whole.add(&batch);
        pruned.add(&batch);
    }
    let (whole, pruned) = (whole.finish(), pruned.finish());
    assert!(pruned.is_pruned() && !whole.is_pruned());
    assert!(pruned.forward.sorted.len() < 200);
    assert_eq!(pruned.scorer().scores("공연"), whole.scorer().scores("공연"));
}

#[test]
fn entropy_jumps_at_the_edges_of_a_word() {
    let lines = ["새 노래가 좋다", "그 노래를 듣다", "옛 노래는 좋다"];
    let curve = entropy_curve(&statistics(&lines.map(|line| (line, 1))), "노래좋다!");
    let right: Vec<_> =
        curve.iter().map(|point| (&*point.forward.0, point.forward.1.right.variety)).collect();
    assert_eq!(right, [("노", 1), ("노래", 3), ("좋", 1), ("좋다", 0)]);
    let left: Vec<_> =
        curve.iter().map(|point| (&*point.backward.0, point.backward.1.left.variety)).collect();
    assert_eq!(left, [("노래", 3), ("래", 0), ("좋다", 2), ("다", 2)]);
}

/// The definitions, applied to each place in the text.
fn plain_scores(lines: &[String], word: &str) -> (u64, [Vec<u64>; 2], u64) {
    let (mut count, mut starts, mut sides) = (0, 0, [BTreeMap::new(), BTreeMap::new()]);
    for line in lines {
        for (at, _) in line.char_indices().filter(|&(at, _)| line[at..].starts_with(word)) {
            let (before, after) = (&line[..at], &line[at + word.len()..]);
            let is_edge = |next: Option<char>| next.is_none_or(|c| !c.is_alphabetic());
            let is_start = is_edge(before.chars().next_back());
            if is_start || is_edge(after.chars().next()) {
                (count, starts) = (count + 1, starts + u64::from(is_start));
                let neighbours =
                    [before.trim_end().chars().next_back(), after.trim_start().chars().next()];
                for (side, neighbour) in sides.iter_mut().zip(neighbours) {
                    neighbour.into_iter().for_each(|c| *side.entry(c).or_insert(0) += 1);
                }
            }
        }
    }
    (count, sides.map(|side| side.into_values().collect()), starts)
}

proptest! {
    #[test]
    fn scores_equal_their_definitions(
        lines in prop::collection::vec("[가가가각나  ,]{0,30}", 1..12),
        asked in "[가각나]{1,6}",
        min_count in 1..6_u64,
    ) {
        let statistics = statistics(&lines.iter().map(|line| (line.as_str(), 1)).collect::<Vec<_>>());
        let ranking = ranking(&statistics, min_count);
        let mut listed: Vec<_> = ranking.iter().map(|ranked| (ranked.word.as_str(), ranked.scores)).collect();
        let all = self::ranking(&statistics, 1);
        prop_assert!(all.iter().filter(|ranked| ranked.scores.count >= min_count).eq(&ranking));
        prop_assert!(ranking.windows(2).all(|pair| pair[0].word != pair[1].word));
        listed.push((&asked, statistics.scorer().scores(&asked)));
        for (word, scores) in listed {
            let (count, sides, starts) = plain_scores(&lines, word);
            prop_assert_eq!(scores.count, count);
            for (found, side) in [scores.left, scores.right].into_iter().zip(sides) {
                let shares = side.iter().map(|&n| n as f64 / side.iter().sum::<u64>() as f64);
                assert_branching(found, side.len() as u32, shares.map(|p| -p * p.ln()).sum());
            }
            let (first, length) = (plain_scores(&lines, &word[..3]).2, word.chars().count());
            if length > 1 && starts > 0 {
                let expected = (starts as f64 / first as f64).powf(1.0 / (length - 1) as f64);
                prop_assert!((scores.cohesion - expected).abs() < 1e-12);
            }
        }
    }
}
