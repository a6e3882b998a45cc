use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use crate::program::{Desk, Outcome};

const TOWNS: [&str; 10] =
    ["서울", "부산", "대구", "인천", "광주", "대전", "울산", "세종", "수원", "전주"];
const THINGS: [&str; 6] = ["도서관", "공원", "학교", "병원", "시장", "극장"];
const TRAIN: &str = "train seq2seq in.csv --hidden 16 --batch 16 --rate 0.03";

/// 120 articles, a day apart, whose titles are made of their own words.
fn desk() -> Desk {
    let row = |n: usize| {
        let (town, thing, count) = (TOWNS[n % 10], THINGS[n / 10 % 6], 2 + n % 7);
        let date = format!("2024-{:02}-{:02}", 1 + n / 28, 1 + n % 28);
        format!(
            "{date},{town} {thing} {count}곳 개관,오늘 {town} 시는 새 {thing} {count}곳을 열었다\n"
        )
    };
    Desk::new()
        .with("in.csv", String::from("date,title,body\n") + &String::from_iter((0..120).map(row)))
}

fn trained(options: &str) -> Desk {
    let desk = desk();
    desk.run(&format!("{TRAIN} {options} -o m.natmal")).assert_says(0, "Wrote m.natmal");
    desk
}

#[test]
fn a_model_copies_names_and_beats_the_baselines() {
    let desk = desk().with(
        "new.txt",
        "오늘 전주 시는 새 공원 5곳을 열었다\n\n오늘 똠 시는 새 학교 3곳을 열었다\n",
    );
    let run = desk.run(&format!("{TRAIN} --steps 300 --vocab 64 -o m.natmal"));
    for words in ["Learning 108 pairs", "the latest 12", "validation 0.", "pairs/s", "written  "] {
        run.assert_says(0, words);
    }
    for beam in ["1", "4"] {
        let written =
            desk.columns(&format!("generate m.natmal new.txt --beam {beam}"), &["doc", "text"]);
        assert!(written.starts_with("1 전주 공원 5곳 개관; 2 ; 3 똠"), "{written}");
    }
    let scores = desk.rows("evaluate m.natmal in.csv --earlier in.csv");
    let score = |row: usize| scores[row]["rouge_l"].as_f64().unwrap();
    assert!(score(0) > 0.99 && score(1) < 0.7 && score(2) > score(1), "{scores:?}");
    assert!(desk.rows("inspect m.natmal --curve").iter().all(|row| row["validation"].is_f64()));
}

#[test]
fn further_texts_differ_and_what_the_body_lacks_is_marked() {
    let desk =
        trained("--steps 150 --no-copy").with("new.txt", "내일 어디 시는 새 마당 여러 곳을 열었다");
    let rows = desk.rows("generate m.natmal new.txt --top 3");
    assert!(
        rows.len() == 3 && rows[0]["text"] != rows[1]["text"] && rows[1]["text"] != rows[2]["text"]
    );
    let marked = rows[0]["unsupported"]
        .as_array()
        .unwrap()
        .iter()
        .map(|token| token["tag"].as_str().unwrap());
    assert_eq!(Vec::from_iter(marked), ["NNP", "SN"], "{rows:?}");
}

#[test]
fn a_run_taken_on_past_its_end_is_the_longer_run() {
    let (whole, parts) = (trained("--steps 110"), trained("--steps 53"));
    parts.run("train seq2seq in.csv --steps 110 --resume -o m.natmal").assert_says(0, "Step 110");
    assert!(fs::read(whole.path("m.natmal")).unwrap() == fs::read(parts.path("m.natmal")).unwrap());
}

#[cfg(unix)]
#[test]
fn ctrl_c_or_a_kill_keeps_the_earlier_model_and_the_run() {
    for (signal, options) in [("-INT", ""), ("-KILL", " --checkpoint-every 0")] {
        let desk = desk().with("m.natmal", "earlier");
        let train = format!("{TRAIN} --hold-out 0{options} -o m.natmal");
        let mut child =
            desk.command(&format!("{train} --steps 99999")).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        lines.find(|line| line.starts_with("Step")).unwrap();
        Command::new("kill").args([signal, &child.id().to_string()]).status().unwrap();
        let rounds = lines.filter(|line| line.starts_with("Step")).count();
        assert!(!child.wait().unwrap().success());
        assert_eq!(fs::read(desk.path("m.natmal")).unwrap(), b"earlier");
        assert_eq!(desk.rows("generate m.natmal.checkpoint in.csv").len(), 120);

        let steps = format!("--steps {}", 48 * (rounds + 2));
        desk.run(&train).assert_says(1, "go on with --resume");
        desk.run(&format!("{train} {steps} --resume")).assert_says(0, "Wrote");
        let whole = trained(&format!("--hold-out 0 {steps}"));
        assert!(
            fs::read(whole.path("m.natmal")).unwrap() == fs::read(desk.path("m.natmal")).unwrap()
        );
    }
}

#[cfg(unix)]
#[test]
fn a_checkpoint_too_large_for_the_disk_costs_no_model() {
    let desk = desk();
    let limited = format!("trap '' XFSZ; ulimit -f 64; \"$0\" {TRAIN} --steps 2 -o m.natmal");
    let mut shell = Command::new("bash");
    shell
        .args(["-c", &limited, env!("CARGO_BIN_EXE_natmal")])
        .current_dir(desk.path(""))
        .env("LANGUAGE", "en");
    Outcome::of(&mut shell).assert_says(0, "m.natmal.checkpoint can't be written");
    assert_eq!(desk.rows("generate m.natmal in.csv").len(), 120);
}

#[test]
fn a_checkpoint_refuses_other_settings_or_text() {
    let desk = trained("--steps 2").with("other.csv", "title,body\n봄비,봄비가 온다\n");
    desk.run("train seq2seq in.csv --hidden 32 --resume -o m.natmal")
        .assert_says(1, "made with hidden 16");
    desk.run("train seq2seq in.csv --resume -o m.natmal").assert_says(0, "already reached its end");
    desk.run("train seq2seq other.csv --resume -o m.natmal").assert_says(1, "other text");
    desk.run("train seq2seq in.csv --resume -o new.natmal").assert_says(1, "new.natmal.checkpoint");
}

#[test]
fn training_stops_when_validation_gets_no_better() {
    let desk = desk().with("unlike.csv", "title,body\n개관 개관 오늘 새,서울 공원\n");
    let run = desk.run(&format!("{TRAIN} --steps 5000 --validation unlike.csv -o m.natmal"));
    run.assert_says(0, "has stopped falling");
    assert!(desk.rows("inspect m.natmal --curve").len() < 10);
}

#[test]
fn the_published_preset_reads_three_syllables() {
    let desk = trained("--preset published --steps 150");
    let facts = desk.columns("inspect m.natmal", &["field", "value"]);
    assert!(["layers 3", "encoder reversed", "copy false"].iter().all(|fact| facts.contains(fact)));
    assert!(
        desk.rows("generate m.natmal in.csv")[0]["text"].as_str().unwrap().ends_with(" 곳 개관")
    );
}

#[test]
fn bad_input_is_named() {
    let desk = desk().with("lines.txt", "제목 없는 글\n");
    desk.run("train seq2seq lines.txt -o m.natmal").assert_says(1, "--text COL --title COL");
    desk.run("train seq2seq in.csv --layers 4 -o m.natmal").assert_says(2, "from 1 to 3");
    desk.run("train seq2seq in.csv --hidden 15 -o m.natmal").assert_says(2, "even");
    desk.run("train seq2seq in.csv --hold-out 120 -o m.natmal").assert_says(2, "from 0 to 119");
    desk.run("train seq2seq in.csv -o out.csv").assert_says(2, "out.csv");
    desk.run("train seq2seq in.csv --tokens body -o m.natmal").assert_says(1, "ready tokens");
    desk.run("train autocomplete lines.txt --min-count 1 -o a.natmal").assert_says(0, "Wrote");
    desk.run("generate a.natmal in.csv").assert_says(1, "needs the kind \"seq2seq\"");
}
