//! Text as people really type and paste it.

use crate::program::Desk;

const TOKENIZERS: [&str; 3] = ["tagger", "particles", "cohesion"];

fn counts(text: &str, tokenizer: &str) -> String {
    Desk::with_text(text)
        .columns(&format!("keywords in.txt --tokenizer {tokenizer}"), &["word", "count"])
}

#[test]
fn spellings_that_look_alike_are_one_word() {
    let decomposed = "\u{1109}\u{1165}\u{110b}\u{116e}\u{11af}";
    let text = format!("서울 {decomposed} 서\u{200b}울\u{a0}\u{feff}서울\u{3000}서울\u{200b}");
    for tokenizer in ["tagger", "particles", "cohesion", "prefix", "spaces"] {
        assert_eq!(counts(&text, tokenizer), "서울 5", "{tokenizer}");
    }
    assert_eq!(Desk::with_text(&text).rows(&format!("context {decomposed} in.txt")).len(), 5);
}

#[test]
fn full_width_letters_are_the_same_word() {
    for tokenizer in ["tagger", "particles"] {
        assert_eq!(counts("ＬＧ가\nLG가", tokenizer), "lg 2", "{tokenizer}");
    }
}

#[test]
fn offsets_count_code_points_of_the_original() {
    let text = "👨\u{200d}👩\u{200d}👧가족이 ＬＧ 서\u{200b}울에 갔다";
    let desk = Desk::new().with("in.jsonl", format!(r#"{{"title": "제목", "body": "{text}"}}"#));
    let original: Vec<char> = format!("제목\n{text}").chars().collect();
    let rows = desk.rows("tokens in.jsonl");
    let source_of = |form: &str| {
        let token = rows[0]["tokens"]
            .as_array()
            .unwrap()
            .iter()
            .find(|token| token["form"] == form)
            .unwrap();
        String::from_iter(
            &original[token["start"].as_u64().unwrap() as usize
                ..token["end"].as_u64().unwrap() as usize],
        )
    };
    assert_eq!(
        ["제목", "가족", "LG", "서울"].map(source_of),
        ["제목", "가족", "ＬＧ", "서\u{200b}울"]
    );
}

#[test]
fn symbols_are_never_keywords_and_short_nouns_are() {
    for tokenizer in TOKENIZERS {
        assert_eq!(counts("▲물，집ㆍ돈。 ※ ㅋㅋ ★", tokenizer), "돈 1; 물 1; 집 1", "{tokenizer}");
        assert_eq!(counts("물 집 돈", tokenizer), "돈 1; 물 1; 집 1", "{tokenizer}");
    }
}

#[test]
fn endings_and_lone_particles_are_not_nouns() {
    assert_eq!(counts("개발한다”고\n으로\n에서\n으로 에서", "tagger"), "개발 1");
}

#[test]
fn chat_without_spaces_is_split() {
    let chat = "오늘점심에친구랑학교앞식당에서김치찌개를먹었는데정말맛있어서내일저녁에도가족과함께가려고예약을했어요";
    let found = counts(chat, "tagger");
    for noun in ["친구", "학교", "식당", "가족", "예약"] {
        assert!(found.split("; ").any(|row| row == format!("{noun} 1")), "{noun} in {found}");
    }
}

#[test]
fn endless_runs_give_no_giant_word() {
    let runs = [
        "보통 ".repeat(40_000),
        "보통".repeat(40_000),
        "ㄱ".repeat(10_000),
        "a".repeat(50_000),
        "漢".repeat(20_000),
    ];
    let desk = Desk::with_text(&runs.join("\n"));
    for command in TOKENIZERS
        .map(|name| format!("keywords --tokenizer {name}"))
        .into_iter()
        .chain(["words".into()])
    {
        let rows = desk.rows(&format!("{command} in.txt --top 0"));
        assert!(
            rows.iter().all(|row| row["word"].as_str().unwrap().chars().count() <= 40),
            "{command}"
        );
    }
}

#[test]
fn a_line_of_ten_megabytes_is_one_document() {
    let desk = Desk::with_text(&"정부가 예산을 늘렸고 ".repeat(350_000));
    assert_eq!(
        desk.columns("keywords in.txt", &["word", "count", "docs"]),
        "예산 350000 1; 정부 350000 1"
    );
}

#[test]
fn trivial_text_gives_a_trivial_result_and_says_why() {
    for text in ["the of and", "그리고 그러나", "... !!!"] {
        for command in ["keywords", "similar"] {
            let outcome = Desk::with_text(text).run(&format!("{command} in.txt --format jsonl"));
            outcome.assert_says(0, "No word counts");
            assert_eq!(outcome.out, "");
        }
    }
    let desk = Desk::with_text("서울");
    assert_eq!(desk.columns("keywords in.txt", &["word", "tfidf"]), "서울 1.000");
    desk.run("similar in.txt").assert_says(0, "only one document");
}

#[test]
fn addresses_and_markup_are_no_keywords() {
    let text = "<b>서울</b>에서&nbsp;https://example.org/news?id=1 desk@example.org<br>";
    for tokenizer in ["tagger", "particles"] {
        assert_eq!(counts(text, tokenizer), "서울 1", "{tokenizer}");
    }
    assert_eq!(counts("<b>서울</b>은 넓다\n<b>서울</b>로 갔다", "tagger"), "서울 2");
}

fn counts_with(dictionary: &str, text: &str) -> String {
    let desk = Desk::with_text(text).with("words.txt", dictionary);
    desk.columns("keywords in.txt --dictionary words.txt", &["word", "count"])
}

#[test]
fn a_short_word_of_the_dictionary_cuts_no_other_word() {
    assert_eq!(
        counts_with(
            "개\n미국 = 미\n회\n한국",
            "개인\n개가 짖는다\n미만\n회의\n한국인\n한국이 이겼다"
        ),
        "개 1; 개인 1; 미만 1; 한국 1; 한국인 1; 회의 1"
    );
}

#[test]
fn a_stopword_may_be_a_phrase_or_a_word_that_the_tagger_cuts() {
    let dictionary = "-무단전재, 재배포, 사진 제공, notebook";
    let text = "무단전재 및 재배포 금지\n사진 제공\n사진을 찍었다\nnote book";
    assert_eq!(counts_with(dictionary, text), "book 1; note 1; 금지 1; 사진 1");
    let desk =
        Desk::with_text(&format!("{text}\n사진 제공 뒤에 사진")).with("words.txt", dictionary);
    assert_eq!(desk.columns("context 사진 in.txt --dictionary words.txt", &["doc"]), "3; 5");
}
