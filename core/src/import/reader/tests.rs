use alloc::{
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};

use encoding_rs::EUC_KR;
use proptest::prelude::*;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use unicode_normalization::UnicodeNormalization;

use super::*;
use crate::import::{Choice, DateOrder, InputFormat, Role};

const TABLE: [[&str; 3]; 3] = [
    ["일자", "제목", "본문"],
    ["20210330", "똠양꿍 가게가 늘었다", "골목마다 태국 음식점이 문을 열었다."],
    ["20210331", "봄비 소식", "내일은 전국에 비가 내린다."],
];
const READ: [&str; 2] = [
    "2021-03-30|똠양꿍 가게가 늘었다|골목마다 태국 음식점이 문을 열었다.",
    "2021-03-31|봄비 소식|내일은 전국에 비가 내린다.",
];

fn table(separator: &str, line_break: &str) -> String {
    TABLE.iter().map(|row| row.join(separator) + line_break).collect()
}

fn file(name: &str, bytes: impl AsRef<[u8]>) -> Input {
    Input::file(name, bytes.as_ref().to_vec())
}

fn choosing(role: Role, column: &str) -> ImportOptions {
    let mut options = ImportOptions::default();
    options.columns[role] = Choice::Named(column.into());
    options
}

impl Import {
    fn load(&self) -> Result<Vec<Documents>> {
        self.batches().map(|batch| batch.map(Cow::into_owned)).collect()
    }
}

/// Each document as `date|title|body`.
fn read_with(inputs: &[Input], options: &ImportOptions) -> Result<Vec<String>> {
    let batches = Import::open(inputs, options, Limits::PAGE)?.load()?;
    let documents = batches.iter().flat_map(Documents::iter);
    let day =
        |date: Option<crate::import::Date>| date.map(|date| date.to_string()).unwrap_or_default();
    Ok(documents.map(|each| format!("{}|{}|{}", day(each.date), each.title, each.body)).collect())
}

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    read_with(&[file(name, bytes)], &ImportOptions::default()).unwrap()
}

fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> ImportError {
    read_with(&[file(name, bytes)], &ImportOptions::default()).unwrap_err()
}

fn preview(input: Input) -> Preview {
    Import::open(&[input], &ImportOptions::default(), Limits::PAGE).unwrap().previews().remove(0)
}

fn workbook(sheets: &[(&str, &[[&str; 3]])]) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for (name, rows) in sheets {
        workbook
            .add_worksheet()
            .set_name(*name)
            .unwrap()
            .write_row_matrix(1, 1, rows.iter().copied())
            .unwrap();
    }
    workbook.save_to_buffer().unwrap()
}

#[test]
fn every_way_of_saving_a_table_reads_the_same() {
    for (separator, line_break) in
        [(",", "\n"), (",", "\r\n"), (";", "\r\n"), ("\t", "\n"), (",", "\r"), (",", "\r\r\n")]
    {
        let text = table(separator, line_break);
        let marked = format!("\u{feff}{text}");
        let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), marked.as_bytes(), &EUC_KR.encode(&text).0, &little, &big] {
            assert_eq!(read("news.csv", bytes), READ, "{separator:?} {line_break:?}");
        }
    }
}

#[test]
fn titles_blank_rows_and_spellings_of_names_change_nothing() {
    let [_, first, second] = TABLE.map(|row| row.join(","));
    let decomposed: String = "일자,제목,본문".nfd().collect();
    for above in ["", "3월 기사 모음\n", "\n,,\n기사,,\n기간,3월,\n\n", "sep=,\n"] {
        for header in [" Date , TITLE,Body ", "날짜,기사 제목,내용", &decomposed] {
            assert_eq!(
                read("news.csv", format!("{above}{header}\n{first}\n\n,,\n{header}\n{second}")),
                READ
            );
        }
    }
}

#[test]
fn what_frames_the_text_is_no_document() {
    assert_eq!(read("a.csv", format!("```csv\n{}합계,,\n```\n", table(",", "\n"))), READ);
    assert_eq!(
        read("a.csv", "3월 날씨\n1,20210330,비가 왔다\n2,20210331,\n"),
        ["2021-03-30||비가 왔다", "2021-03-31||"]
    );
    assert_eq!(read("a.txt", "\n비\n \n눈\n\n \n"), ["||", "||비", "||", "||눈"]);
}

#[test]
fn encoding_is_found_after_megabytes_of_ascii() {
    let text = "plain words\n".repeat(200_000) + "똠양꿍을 먹었다\n";
    for bytes in [text.as_bytes(), &EUC_KR.encode(&text).0] {
        assert_eq!(read("late.txt", bytes).last().unwrap(), "||똠양꿍을 먹었다");
    }
}

#[test]
fn malformed_bytes_are_reported_with_their_line() {
    let mut bytes = "멀쩡한 줄\n".repeat(30_000).into_bytes();
    bytes.extend(b"\xff\n");
    assert!(matches!(refusal("a.txt", bytes), ImportError::Malformed { line: 30_001, .. }));
    let named =
        |label: &str| ImportOptions { encoding: Some(label.into()), ..ImportOptions::default() };
    let inputs = [file("a.txt", EUC_KR.encode("똠").0)];
    assert_eq!(read_with(&inputs, &named("CP949")).unwrap(), ["||똠"]);
    assert!(matches!(
        read_with(&inputs, &named("utf-8")),
        Err(ImportError::Malformed { line: 1, .. })
    ));
    assert!(matches!(read_with(&inputs, &named("한글")), Err(ImportError::UnknownEncoding { .. })));
}

#[test]
fn spellings_of_a_date_give_the_same_day() {
    for date in [
        "20210330",
        "2021-03-30",
        "2021.3.30.",
        "2021. 3. 30. 오후 3:05",
        "2021/03/30",
        "2021년 3월 30일",
        "21년 3월 30일",
        "2021-03-30T23:59:00+09:00",
        "20210330083202",
        "44285",
        "1617062400000",
        "3/30/2021",
        "30.03.2021 09:15",
        "Tue, 30 Mar 2021 09:00:00 +0900",
        "March 30, 2021",
        "30-Mar-21",
    ] {
        assert_eq!(read("a.tsv", format!("date\ttext\n{date}\t비")), ["2021-03-30||비"], "{date}");
    }
}

#[test]
fn a_month_is_its_first_day_and_other_cells_are_noted() {
    for date in ["2021.03", "2021-3", "2021년 3월", "202103"] {
        assert_eq!(read("a.tsv", format!("date\ttext\n{date}\t비")), ["2021-03-01||비"], "{date}");
    }
    let text = "date,text\n-,눈\n3시간 전,비\n2021-02-29,비\n03.30 09:15,비\n2021.1,비";
    let import =
        Import::open(&[file("a.csv", text)], &ImportOptions::default(), Limits::PAGE).unwrap();
    for _pass in 0..2 {
        assert!(import.load().unwrap()[0].iter().all(|document| document.date.is_none()));
    }
    let unread = import.previews().remove(0).unread_dates.unwrap();
    assert_eq!((unread.count, unread.line, &*unread.cell), (4, 3, "3시간 전"));
}

#[test]
fn ambiguous_dates_are_settled_by_the_others_or_reported() {
    let text = String::from("date,text\n") + &"03/04/2021,비\n".repeat(500);
    assert!(matches!(refusal("a.csv", &text), ImportError::AmbiguousDate { line: 2, .. }));
    assert_eq!(read("a.csv", format!("{text}25/04/2021,눈"))[0], "2021-04-03||비");
    let options =
        ImportOptions { date_order: Some(DateOrder::MonthDayYear), ..ImportOptions::default() };
    assert_eq!(read_with(&[file("a.csv", text)], &options).unwrap()[0], "2021-03-04||비");
}

#[test]
fn a_table_without_a_header_loses_no_row() {
    let body = "시내 곳곳에서 봄꽃이 피기 시작해 주말 나들이객이 크게 늘었다고 시는 밝혔다";
    let row = format!("20201201,사회,가람일보,봄꽃 일찍 피었다,{body},https://news.example/1\n");
    assert_eq!(
        read("crawl.csv", EUC_KR.encode(&row.repeat(3)).0),
        vec![format!("2020-12-01|봄꽃 일찍 피었다|{body}"); 3]
    );

    let pairs = file("pairs.csv", "비가 온다,눈이 온다\n해가 뜬다,달이 뜬다\n");
    assert_eq!(preview(pairs.clone()).rows[0], ["비가 온다", "눈이 온다"]);
    let message = read_with(core::slice::from_ref(&pairs), &ImportOptions::default())
        .unwrap_err()
        .to_string();
    assert!(message.contains("1  비가 온다") && message.contains("2  눈이 온다"), "{message}");
    assert_eq!(
        read_with(&[pairs], &choosing(Role::Text, "2")).unwrap(),
        ["||눈이 온다", "||달이 뜬다"]
    );
}

#[test]
fn unusual_names_are_a_header_when_chosen_or_above_figures() {
    assert_eq!(read("a.csv", "회차,소감\n1,좋았다\n2,길었다"), ["||좋았다", "||길었다"]);
    let inputs = [file("a.csv", "질문,소감\n어땠나,좋았다")];
    assert_eq!(read_with(&inputs, &choosing(Role::Text, "소감")).unwrap(), ["||좋았다"]);
    assert!(matches!(
        read_with(&inputs, &choosing(Role::Text, "9")),
        Err(ImportError::UnknownColumn { .. })
    ));
}

#[test]
fn awkward_rows_are_read_or_named_by_line() {
    let text = "title,body\r\n가,\"첫 줄\r\n\"\"둘째\"\", 줄\"\r\n\"인용\" 제목,5\" 화면\r\n\"열린 제목,나\r\n짧은 행\r\n라,\"끝\"";
    assert_eq!(
        read("a.csv", text),
        [
            "|가|첫 줄\n\"둘째\", 줄",
            "|\"인용\" 제목|5\" 화면",
            "|\"열린 제목|나",
            "|짧은 행|",
            "|라|끝"
        ]
    );
    assert_eq!(read("a.tsv", "title\tbody\n\"가\t나\n다\"\t라\n"), ["|\"가|나", "|다\"|라"]);
    assert!(matches!(
        refusal("a.csv", "title,body\n가,\"나\n다\"\n라,마,바\n"),
        ImportError::LongRow { line: 4, .. }
    ));
    assert!(matches!(
        refusal("a.csv", "title,body,id\n가,\"나\n다,1\n"),
        ImportError::StrayQuote { line: 2, .. }
    ));
}

#[test]
fn a_quoted_cell_may_span_blocks() {
    let body = "한 줄, 또 한 줄\n".repeat(60_000);
    assert_eq!(
        read("a.csv", format!("title,body\n가,\"{body}\"\n나,끝\n")),
        [format!("|가|{body}"), "|나|끝".into()]
    );
}

#[test]
fn a_csv_of_one_column_keeps_its_commas() {
    assert_eq!(read("a.csv", "text\n비, 바람\n\"눈, 서리\"\n"), ["||비, 바람", "||눈, 서리"]);
}

#[test]
fn text_is_a_document_a_line_unless_tabs_make_it_a_table() {
    assert_eq!(read("a.txt", "제목,본문\n\n비,눈\n"), ["||제목,본문", "||", "||비,눈"]);
    assert_eq!(read("a.txt", "\t첫 문단\n\t둘째 문단\n"), ["||\t첫 문단", "||\t둘째 문단"]);
    assert_eq!(read("a.txt", table("\t", "\r\n")), READ);
    assert_eq!(read("standard input", table(",", "\n")), READ);
    let pasted = |text: String| {
        read_with(&[Input::pasted("pasted", text)], &ImportOptions::default()).unwrap()
    };
    assert_eq!(pasted(table("\t", "\r\n")), READ);
    assert!(pasted(String::new()).is_empty());
}

#[test]
fn json_lines_may_vary_from_line_to_line() {
    let text = "{\"title\":\"가\"}\n\n".repeat(150)
        + r#"{"Body":"나\n다","date":20210330,"title":null,"tags":[1,{}]}"#;
    let documents = read("standard input", &text);
    assert_eq!((documents.len(), &*documents[150]), (151, "2021-03-30||나\n다"));
    assert!(matches!(
        refusal("a.jsonl", "{\"body\":\"가\"}\n{\"body\":"),
        ImportError::BadJson { line: 2, .. }
    ));
}

#[test]
fn a_json_array_reads_as_its_lines_would() {
    let objects = |gap: &str| {
        let fields = |row: &[&str; 3]| {
            let pairs =
                TABLE[0].iter().zip(row).map(|(key, cell)| format!("{gap}\"{key}\":\"{cell}\""));
            format!("{{{}{gap}}}", pairs.collect::<Vec<_>>().join(","))
        };
        TABLE[1..].iter().map(fields).collect::<Vec<_>>()
    };
    for name in ["a.json", "standard input"] {
        assert_eq!(read(name, format!("[{}]", objects("").join(","))), READ);
        assert_eq!(read(name, format!("[\n{}\n]\n", objects("\r\n  ").join(",\n"))), READ);
        assert_eq!(read(name, objects("\n").join("\n")), READ);
        let items = objects("").join(",");
        assert_eq!(
            read(name, format!(r#"{{"title": "봄", "items": [{items}], "by": [{{}}]}}"#)),
            READ
        );
    }
    assert_eq!(read("a.json", r#"["비 \"}]\\", ""]"#), ["||비 \"}]\\", "||"]);
    assert_eq!(read("a.txt", "[속보] 비\n\"눈\""), ["||[속보] 비", "||\"눈\""]);

    let long = "[".to_string() + &"{\n\"text\": \"가나다라\",\n\"id\": [{}]\n},\n".repeat(20_000);
    assert_eq!(read("a.json", format!("{long}{{}}]")).len(), 20_001);
    for (end, line) in [("", 80_001), ("{\"text", 80_001), ("{\n\"text\" 1}]", 80_002)] {
        let error = refusal("a.json", format!("{long}{end}"));
        assert!(matches!(error, ImportError::BadJson { line: at, .. } if at == line), "{error}");
    }
}

#[test]
fn json_as_python_writes_it_is_read() {
    let line = r#"{"title": NaN, "text": "NaN \\ud83d \ud83d\ude00 비\ud83d"}"#;
    assert_eq!(read("a.jsonl", line), ["||NaN \\ud83d 😀 비\u{fffd}"]);
}

#[test]
fn an_empty_document_keeps_its_number() {
    let lines = "{\"text\":\"비\"}\n{\"text\":\"\"}\n\n{\"text\":\"눈\"}";
    assert_eq!(read("a.jsonl", lines), ["||비", "||", "||눈"]);
    assert_eq!(read("a.csv", "text\n비\n\"\"\n\n눈"), ["||비", "||", "||눈"]);
}

#[test]
fn a_first_row_of_data_is_no_header() {
    assert_eq!(read("standard input", "날짜, 제목, 내용 모두 틀렸다\n비가 온다").len(), 2);
    assert_eq!(read("a.txt", "내용\t좋다\n비가 온다\n눈이 온다").len(), 3);
    for first in ["NaN", "１"] {
        assert_eq!(read("a.csv", format!("{first},봄비가 내렸다\n2,꽃이 피었다")).len(), 2);
    }
}

#[test]
fn sheets_with_one_header_are_joined_and_the_rest_named() {
    let notes = [["메모", "", ""]];
    let bytes = workbook(&[("안내", &notes), ("3월", &TABLE[..2]), ("4월", &[TABLE[0], TABLE[2]])]);
    assert_eq!(read("a.xlsx", &bytes), READ);
    assert_eq!(preview(file("a.xlsx", &bytes)).other_sheets, ["안내"]);
    let options = ImportOptions { sheet: Some("4월".into()), ..ImportOptions::default() };
    assert_eq!(read_with(&[file("a.xlsx", bytes)], &options).unwrap(), READ[1..]);
}

#[test]
fn excel_date_cells_are_dates() {
    let mut workbook = Workbook::new();
    let day = ExcelDateTime::parse_from_str("2021-03-30 18:00:00").unwrap();
    let sheet = workbook
        .add_worksheet()
        .write_row(0, 0, ["본문", "날짜"])
        .unwrap()
        .write(1, 0, "비")
        .unwrap();
    sheet.write_with_format(1, 1, &day, &Format::new().set_num_format("mm/dd/yy")).unwrap();
    assert_eq!(read("a.xlsx", workbook.save_to_buffer().unwrap()), ["2021-03-30||비"]);
}

#[test]
fn whole_keywords_are_offered_beside_cut_text() {
    let (keywords, cut) = ("예산,국회,".repeat(20), "가".repeat(200) + "..");
    let row = ["예산안 통과", &keywords, &cut];
    let input =
        file("a.xlsx", workbook(&[("sheet", &[["제목", "키워드", "본문"], row, row, row])]));
    let offer = preview(input.clone()).token_offer.unwrap();
    assert_eq!((&*offer.name, offer.text_cut_at), ("키워드", Some(200)));

    let mut options = ImportOptions::default();
    options.use_tokens(Choice::Index(offer.column));
    let batches = Import::open(&[input], &options, Limits::PAGE).unwrap().load().unwrap();
    assert!(batches.holds_ready_tokens());
    assert_eq!(batches[0].get(0).body, keywords);
}

#[test]
fn a_folder_gives_a_document_for_each_file_and_rows_for_each_table() {
    let decomposed: String = "글/봄/하나.txt".nfd().collect();
    let inputs = [
        Input::in_folder(&decomposed, EUC_KR.encode("첫 줄\r\n둘째 줄\r\n").0.to_vec()),
        Input::in_folder("글/빈.txt", Vec::new()),
        Input::in_folder("글/표.csv", table(",", "\n").into_bytes()),
    ];
    assert_eq!(
        read_with(&inputs, &ImportOptions::default()).unwrap(),
        ["||첫 줄\n둘째 줄", "||", READ[0], READ[1]]
    );
    let import = Import::open(&inputs[..1], &choosing(Role::Title, "file"), Limits::PAGE).unwrap();
    let batch = import.load().unwrap().remove(0);
    assert_eq!((batch.get(0).title, batch.get(0).group), ("하나", "봄"));
    assert_eq!(import.previews()[0].format, InputFormat::Files);
}

#[test]
fn other_files_are_refused_by_name_with_what_is_accepted() {
    let files: [(&str, &[u8]); 6] = [
        ("report.txt", b"%PDF-1.7"),
        ("report.hwp", b"\xd0\xcf\x11\xe0"),
        ("report.hwpx", b"PK\x03\x04"),
        ("photo", b"\x89PNG\r\n"),
        ("data.bin", &[0, 1, 2, 3, 200]),
        ("empty.csv", b""),
    ];
    for (name, bytes) in files {
        let message = refusal(name, bytes).to_string();
        assert!(message.contains(name) && message.contains("CSV, TSV, xlsx"), "{message}");
    }
}

#[test]
fn limits_are_refused_with_the_size() {
    let limits = Limits { text: 100, unpacked_workbook: 10_000 };
    let load = |input| Import::open(&[input], &ImportOptions::default(), limits)?.load();
    assert_eq!(
        load(file("a.txt", "a".repeat(101))),
        Err(ImportError::TooMuchText { bytes: 101, limit: 100 })
    );
    let packed = workbook(&[("sheet", &[[&"가".repeat(30_000), "", ""]])]);
    assert!(matches!(
        load(file("a.xlsx", packed)),
        Err(ImportError::WorkbookTooLarge { bytes: 90_000.., .. })
    ));
}

proptest! {
    #[test]
    fn any_well_formed_csv_comes_back(rows in prop::collection::vec(("가[a ,;\t\n\"]{0,8}", "[나 ,;\n\"]{0,8}"), 1..8)) {
        let quoted = |cell: &str| format!("\"{}\"", cell.replace('"', "\"\""));
        let text: String = rows.iter().map(|(title, body)| format!("{},{}\n", quoted(title), quoted(body))).collect();
        let expected: Vec<_> = rows.iter().map(|(title, body)| format!("|{title}|{body}")).collect();
        prop_assert_eq!(read("a.csv", format!("title,body\n{text}")), expected);
    }

    #[test]
    fn no_text_panics(text in "[가a1 ,;\t\r\n\"{}\\[\\]\\\\:/-]{0,60}", name in "a(\\.csv|\\.tsv|\\.txt|\\.jsonl|)") {
        if let Ok(documents) = read_with(&[file(&name, &text)], &ImportOptions::default()) {
            let most = text.split(['\r', '\n', '{', '"']).count();
            prop_assert!(documents.len() <= most);
        }
    }
}
