use crate::program::Desk;

fn repeated(lines: &[(&str, usize)]) -> String {
    lines.iter().map(|(line, times)| format!("{line}\n").repeat(*times)).collect()
}

#[test]
fn a_given_string_is_reported_whatever_its_scores() {
    let desk = Desk::with_text(&repeated(&[
        ("공연은", 30),
        ("공연을", 20),
        ("공연이", 50),
        ("C++ 책", 1),
    ]));
    let found = desk.columns(
        "words in.txt --word 공연 --word 공 --word Ｃ++ --word 이좋 --min-count 500",
        &["word", "count", "right_variety", "right_entropy", "cohesion"],
    );
    let expected =
        "공연 100 3 1.030 1.000; 공 100 1 0.000 0.000; c++ 1 1 0.000 1.000; 이좋 0 0 0.000 0.000";
    assert_eq!(found, expected);
    desk.run("words in.txt --word 이좋").assert_says(0, "No eojeol starts or ends with “이좋”");
}

#[test]
fn one_paragraph_has_a_ranking() {
    let desk = Desk::with_text(
        "오늘 연합뉴스는 소식을 전했다. 그 소식은 (연합뉴스) 기자가 썼다. 또 연합뉴스에 실렸다.",
    );
    assert_eq!(desk.columns("words in.txt --top 1", &["word", "count"]), "연합뉴스 3");
    desk.run("words in.txt --min-count 9").assert_says(0, "No word occurs 9 times");
    Desk::with_text("띄어쓰기없이길게이어서적은문장")
        .run("words in.txt")
        .assert_says(0, "too long to be a word");
    Desk::with_text("... !").run("words in.txt").assert_says(0, "only spaces, symbols");
}

#[test]
fn scores_do_not_depend_on_threads() {
    let syllable = |n: usize| char::from_u32('가' as u32 + (n % 23 * 97) as u32).unwrap();
    let text: String = (0..500_000_usize)
        .map(|n| n.wrapping_mul(2_654_435_761) >> 9)
        .map(|n| match n.wrapping_mul(n) >> 7 & 63 {
            0 => '\n',
            1..20 => ' ',
            _ => syllable(n),
        })
        .collect();
    let desk = Desk::with_text(&text);
    let run =
        |threads| desk.run(&format!("words in.txt --top 0 --format csv --threads {threads}")).out;
    let alone = run(1);
    assert!(alone.lines().count() > 100 && alone == run(3));
}

#[test]
fn the_cohesion_tokenizer_keeps_what_holds_together() {
    let desk = Desk::with_text(&repeated(&[
        ("너무너무너무는 아이오아이의 노래입니다", 1),
        ("너무너무너무 좋은 노래를 아이오아이가 불렀다", 3),
        ("아이가 아이오아이 노래 너무너무너무를 아주 좋아한다", 2),
        ("너도 아침에 너무 노곤하다", 2),
    ]));
    let rows = desk.rows("tokens in.txt --tokenizer cohesion");
    let forms: Vec<_> =
        rows[0]["tokens"].as_array().unwrap().iter().map(|token| &token["form"]).collect();
    assert_eq!(forms, ["너무너무너무", "는", "아이오아이", "의", "노래", "입니다"]);
}
