use crate::program::Desk;

/// Coined names, each with several particles, among phrases that sometimes lose their space.
const NEWS: &str = "\
바른솔빛당은 어제 새 대표를 뽑았다.
정부는 바른솔빛당의 제안을 거절했다.
여당이 바른솔빛당과 손을 잡았다.
시민들은 바른솔빛당을 지지했다.
그는 바른솔빛당 소속이다.
바른솔빛당측은 말을 아꼈다.
한빛GM이 공장을 닫는다.
노조는 한빛gm을 고발했다.
법원은 한빛GM의 손을 들었다.
숲속의집이 문을 열었다.
우리는 숲속의집을 찾아갔다.
아이들은 숲속의집에서 놀았다.
이번공연은 좋았다. 나는 이번공연을 보았다. 모두 이번공연이 낫다고 했다.
경제문제가 크다. 그는 경제문제를 꺼냈다. 다들 경제문제에 지쳤다.
경제 문제가 남았다. 늘 경제 문제를 말한다.
학생들이 왔다. 교사는 학생들을 불렀다. 그것은 학생들의 몫이다.
대통령에게 물었다. 대통령에게는 답이 없다. 대통령에게도 갔다. 대통령이 웃었다.
";

fn forms(desk: &Desk, options: &str, document: usize) -> Vec<String> {
    let rows = desk.rows(&format!("tokens in.txt{options}"));
    let tokens = rows[document]["tokens"].as_array().unwrap();
    tokens.iter().map(|token| token["form"].as_str().unwrap().into()).collect()
}

#[test]
fn names_are_found_and_phrases_are_not() {
    let found =
        Desk::with_text(NEWS).columns("words in.txt --discovered", &["word", "count", "spaced"]);
    assert_eq!(found, "바른솔빛당 5 0; 숲속의집 3 0; 한빛gm 3 0");
}

#[test]
fn the_evidence_shows_the_particles_and_the_taggers_own_cut() {
    let rows = Desk::with_text(NEWS).rows("words in.txt --discovered");
    let row = rows.iter().find(|row| row["word"] == "한빛gm").unwrap();
    assert_eq!(row["particles"], serde_json::json!(["을", "의", "이"]));
    assert!(row["tagger_split"].as_str().unwrap().ends_with(" gm/SL"), "{row}");
}

#[test]
fn a_name_is_whole_everywhere_but_inside_another_word() {
    let desk = Desk::with_text(&format!("새 한빛GMC 공장\n{NEWS}"));
    let counts = desk.columns("keywords in.txt --top 0", &["word", "count"]);
    for expected in ["바른솔빛당 6", "한빛gm 3", "숲속의집 3", "gmc 1"] {
        assert!(counts.split("; ").any(|row| row == expected), "{expected} in {counts}");
    }
}

#[test]
fn a_word_can_be_rejected_and_discovery_turned_off() {
    let desk = Desk::with_text(NEWS).with("words.txt", "!한빛GM\n");
    assert_eq!(forms(&desk, "", 6)[..2], ["한빛GM", "이"]);
    assert_eq!(forms(&desk, " --dictionary words.txt", 6), forms(&desk, " --no-discovery", 6));
    assert!(forms(&desk, " --no-discovery", 6).contains(&"GM".into()));
    let listed = desk.columns("words in.txt --discovered --dictionary words.txt", &["word"]);
    assert_eq!(listed, "바른솔빛당; 숲속의집");
    desk.run("words in.txt --discovered --tokenizer spaces").assert_says(0, "only for the tagger");
    Desk::with_text("비가 온다").run("words in.txt --discovered").assert_says(0, "No word was");
}

#[test]
fn a_model_carries_its_words() {
    let desk = Desk::with_text(&NEWS.repeat(5));
    assert_eq!(desk.run("train embeddings in.txt -o m.natmal --min-count 1").code, 0);
    let facts = desk.columns("inspect m.natmal", &["field", "value"]);
    assert!(facts.contains("firm_words 바른솔빛당"), "{facts}");
    // Alone, the query is too short to discover anything in.
    desk.run("neighbors m.natmal 바른솔빛당은").assert_says(0, "바른솔빛당”");
}
