use std::{fs, process::Stdio};

use crate::program::{Desk, Outcome};

#[test]
fn the_ending_of_the_file_chooses_the_format() {
    let desk = Desk::with_text("cake\n");
    assert_eq!(desk.run("keywords in.txt -o out.csv").out, "");
    assert!(fs::read_to_string(desk.path("out.csv")).unwrap().contains("word,count,docs,tfidf"));
    desk.run("keywords in.txt -o out.tsv").assert_says(2, "doesn't write .tsv");
}

#[test]
fn a_failed_run_leaves_the_earlier_file_whole() {
    let desk = Desk::with_text("cake\n").with("out.csv", "earlier");
    desk.run("similar in.txt --doc 7 -o out.csv").assert_says(1, "no document 7");
    assert_eq!(fs::read_to_string(desk.path("out.csv")).unwrap(), "earlier");
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 2);
}

#[test]
fn an_input_is_never_overwritten() {
    let desk = Desk::with_text("cake\n");
    desk.run("keywords in.txt -o ./in.txt").assert_says(2, "is an input");
    desk.run("keywords in.txt -o nowhere/out.csv").assert_says(1, "can't be written");
    assert_eq!(fs::read_to_string(desk.path("in.txt")).unwrap(), "cake\n");
}

#[test]
fn nor_is_a_file_in_an_input_folder() {
    let desk = Desk::new().with("essays/1.txt", "cake");
    desk.run("keywords essays -o essays/1.txt").assert_says(2, "is an input");
    assert_eq!(fs::read_to_string(desk.path("essays/1.txt")).unwrap(), "cake");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let desk = Desk::with_text(&"cake party\n".repeat(20_000));
    let mut child = desk
        .command("tokens in.txt")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn messages_follow_the_locale() {
    let desk = Desk::with_text("cake\n");
    Outcome::of(desk.command("similar in.txt").env("LANGUAGE", "ko_KR"))
        .assert_says(0, "문서가 하나뿐");
}
