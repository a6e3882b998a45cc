use crate::program::Desk;

/// Every sentence of one subject, one verb and one object.
fn sentences([subjects, verbs, objects]: [&str; 3]) -> String {
    let mut text = String::new();
    for subject in subjects.split(' ') {
        for verb in verbs.split(' ') {
            text.extend(objects.split(' ').map(|object| format!("{subject}{verb}{object}。\n")));
        }
    }
    text
}

fn chinese() -> String {
    sentences([
        "学生 老师 记者 医生 朋友 工人",
        "喜欢 研究 讨论 了解 关心 介绍",
        "历史 音乐 经济 电影 天气 足球",
    ])
}

#[test]
fn words_are_learnt_from_another_file_and_spelt_as_given() {
    let desk = Desk::with_text("记者研究经济，２０次\n\n老师喜欢足球").with("more.txt", chinese());
    assert_eq!(
        desk.columns("segment in.txt --learn more.txt", &["doc", "words"]),
        r#"1 ["记者","研究","经济","，","２０","次"]; 2 []; 3 ["老师","喜欢","足球"]"#
    );
    desk.run("segment in.txt").assert_says(0, "--learn");
}

#[test]
fn unspaced_korean_is_cut() {
    let text = sentences([
        "오늘 어제 내일 주말 새벽 저녁",
        "서울 부산 대구 광주 인천 제주",
        "날씨 교통 행사 공연 축제 소식",
    ]);
    let rows = Desk::with_text(&text).columns("segment in.txt", &["words"]);
    assert!(rows.starts_with(r#"["오늘","서울","날씨","。"]"#), "{rows}");
}

#[test]
fn the_default_tokenizer_cuts_chinese_and_leaves_hanja_in_korean() {
    let desk = Desk::with_text(&format!("文在寅 대통령과 北核\n中\n{}", chinese()));
    let counts = format!("; {}; ", desk.columns("keywords in.txt --top 0", &["word", "count"]));
    for expected in ["; 记者 36;", "; 研究 36;", "; 文在寅 1;", "; 北核 1;", "; 中 1;"] {
        assert!(counts.contains(expected), "{expected} is not in {counts}");
    }
}
