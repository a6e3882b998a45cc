use std::fs;

use crate::program::Desk;

const NEWS: &str = "date,outlet,page,title
2026-03-16,Sun,A1면,council tram budget vote
2026-03-16,Star,3면,[단독] tram budget vote council dam drought
2026-03-16,Moon,B1,dam drought tram
2026-03-16,Moon,1면,mayor secret villa
2026-03-16,Sun,A30면,[사설] council tram budget vote
2026-03-16,Star,A28면,[포토] council tram budget vote
2026-03-17,Sun,A2면,tram budget vote delayed
2026-03-17,Star,A4면,council tram vote
2026-03-17,Moon,A9면,lantern festival
";

fn news() -> Desk {
    Desk::new().with("news.csv", NEWS)
}

#[test]
fn headlines_that_share_four_two_and_one_words_get_the_worked_scores() {
    let desk = Desk::with_text("p q r s t u\np q r s v\nt u v\n");
    let scores = |preset| {
        desk.columns(
            &format!("rank in.txt --tokenizer spaces{preset}"),
            &["doc", "degree", "eigenvector", "important"],
        )
    };
    assert_eq!(scores(""), "1 6 0.670 1; 2 5 0.626 0; 3 3 0.399 0");
    assert_eq!(scores(" --preset published"), "1 6 0.577 1; 2 5 0.577 0; 3 3 0.577 0");
}

#[test]
fn a_word_that_joins_unrelated_headlines_counts_for_less_than_an_event() {
    let unrelated: String =
        ('a'..='l').map(|letter| format!("korea {letter}{letter}z\n")).collect();
    let desk = Desk::with_text(&(unrelated + &"tram budget\n".repeat(4)));
    let best = |options| desk.columns(&format!("rank in.txt --top 1{options}"), &["doc", "degree"]);
    assert_eq!(best(""), "13 6");
    assert_eq!(best(" --tokenizer spaces"), "1 11");
}

#[test]
fn opinion_and_routine_sink_and_a_lonely_front_page_is_an_exclusive() {
    let found = news().columns("rank news.csv --day 2026-03-16", &["doc", "exclusive"]);
    assert_eq!(found, "2 0; 1 0; 3 0; 5 0; 4 1; 6 0");
    assert_eq!(
        news().columns("rank news.csv --pages --top 0", &["page", "share"]).split("; ").next(),
        Some("3면 0.500")
    );
}

#[test]
fn a_story_keeps_its_number_from_day_to_day() {
    let found =
        news().columns("rank news.csv --stories --top 1", &["date", "story", "day", "outlets"]);
    assert_eq!(found, "2026-03-16 1 1 3; 2026-03-17 1 2 2");
}

#[test]
fn a_number_follows_a_story_s_largest_branch() {
    let lines = [
        ("16,Sun,tram vote council budget", 2),
        ("17,Sun,tram vote", 3),
        ("17,Star,council budget", 1),
        ("17,Moon,council budget", 1),
    ];
    let rows = lines.map(|(line, times)| format!("2026-03-{line}\n").repeat(times)).concat();
    let desk = Desk::new().with("news.csv", format!("date,outlet,title\n{rows}"));
    let found = desk.columns("rank news.csv --stories --day 2026-03-17", &["story", "title"]);
    assert_eq!(found, "2 council budget; 1 tram vote");
}

#[test]
fn an_edge_leads_to_as_many_sentences_as_it_counts() {
    let desk = Desk::with_text("Red blue red. Red green\nblue red\nblue\npink\n");
    assert_eq!(desk.columns("network in.txt --words red,blue --edges", &["count"]), "2");
    assert_eq!(desk.columns("context red in.txt --with blue", &["doc"]), "1; 2");
    desk.run("context red in.txt --with pink").assert_says(1, "no sentence holds both");
}

#[test]
fn a_timeline_holds_a_word_s_important_headlines() {
    assert_eq!(news().columns("rank news.csv --keyword Tram", &["doc"]), "2; 7");
    news().run("rank news.csv --keyword villa").assert_says(0, "top 3%");
    news().run("rank news.csv --keyword zebra").assert_says(1, "no headline holds");
}

#[test]
fn words_meet_within_a_document_a_sentence_or_a_window() {
    let desk = Desk::with_text("red green blue. Red blue\ngreen\n");
    let edges = |options: &str| {
        desk.columns(&format!("network in.txt --edges {options}"), &["source", "target", "weight"])
    };
    assert_eq!(edges("--within document"), "blue green 1.000; blue red 1.000; green red 1.000");
    assert_eq!(edges("--within sentence"), "blue red 2.000; blue green 1.000; green red 1.000");
    assert_eq!(
        edges("--within 2 --threshold 1"),
        "blue green 1.000; blue red 1.000; green red 1.000"
    );
    assert_eq!(edges("--weighting npmi"), "blue red 1.000");
    assert_eq!(edges("--weighting correlation"), "blue red 1.000");
    assert_eq!(edges("--weighting jaccard --words red,green"), "red green 0.333");
    assert_eq!(
        desk.columns("network in.txt --ego red --top 2", &["word", "degree"]),
        "red 1.000; blue 1.000"
    );
}

#[test]
fn exports_keep_words_as_text() {
    let desk = Desk::with_text("</svg> =1+1\n");
    desk.run("network in.txt --tokenizer spaces -o net.gexf").assert_says(0, "");
    let gexf = fs::read_to_string(desk.path("net.gexf")).unwrap();
    assert!(gexf.contains(r#"source="&lt;/svg&gt;" target="=1+1" weight="1.0""#), "{gexf}");
    let matrix = desk.run("network in.txt --tokenizer spaces --matrix --format csv").out;
    assert_eq!(matrix, "\u{feff},</svg>,'=1+1\r\n</svg>,0.0,1.0\r\n'=1+1,1.0,0.0\r\n");
}

#[test]
fn trends_count_by_period() {
    let trend = |period| {
        news().columns(
            &format!("trends news.csv --words dam --period {period}"),
            &["date", "count", "share"],
        )
    };
    assert_eq!(trend("day"), "2026-03-16 2 0.333; 2026-03-17 0 0.000");
    assert_eq!(trend("month"), "2026-03-01 2 0.222");
    Desk::with_text("dam").run("trends in.txt").assert_says(1, "no dates");
}

#[test]
fn contrast_finds_each_side_s_words() {
    let rows = news().rows("contrast news.csv --by outlet --first Moon --top 1");
    assert_eq!(
        [&rows[0]["side"], &rows[1]["side"], &rows[1]["first"]],
        [&"Moon".into(), &"≠ Moon".into(), &serde_json::json!(0)]
    );
    assert!(rows[0]["z"].as_f64() > Some(0.0) && rows[1]["z"].as_f64() < Some(0.0));
    news().run("contrast news.csv --first Times").assert_says(1, "Moon, Star, Sun");
}

#[test]
fn ready_tokens_stand_for_the_headline() {
    let desk = Desk::new().with("in.csv", "title,kw\none,\"p,q\"\ntwo,\"p,q,r\"\nthree,r\n");
    assert_eq!(
        desk.columns("rank in.csv --tokens kw", &["title", "degree"]),
        "two 3; one 2; three 1"
    );
}

#[test]
fn a_front_page_that_others_share_is_no_exclusive() {
    let rows = "title,page\ntram vote,1면\ntram vote,3면\ntram vote,4면\nsecret villa,1면\n";
    let found = Desk::new().with("in.csv", rows).columns("rank in.csv", &["exclusive"]);
    assert_eq!(found, "0; 0; 0; 1");
}
