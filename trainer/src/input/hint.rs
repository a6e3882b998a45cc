use natmal_core::{import::ImportError, wording::Language};

/// The way out of an error, in the program's terms.
pub fn hint(error: &ImportError, language: Language) -> Option<String> {
    let (english, korean) = match error {
        ImportError::Unsupported { .. } => (
            "Save it in one of those formats. For UTF-16 without a byte-order mark, add --encoding utf-16le.",
            "이 가운데 한 형식으로 저장해 주세요. BOM이 없는 UTF-16이라면 --encoding utf-16le 옵션을 쓰세요.",
        ),
        ImportError::UnknownEncoding { .. } | ImportError::Malformed { .. } => (
            "Name the file's encoding with --encoding, such as utf-8, cp949 or utf-16le.",
            "--encoding 옵션에 utf-8, cp949, utf-16le처럼 파일의 인코딩을 적어 주세요.",
        ),
        ImportError::UnknownColumn { .. } => {
            ("Give a column by its name or its number.", "열은 이름이나 번호로 지정할 수 있습니다.")
        }
        ImportError::NoTextColumn { .. } => (
            "Choose it by name or number with --text, and titles with --title.",
            "--text 옵션에 본문 열의 이름이나 번호를 적어 주세요. 제목 열은 --title 옵션으로 고릅니다.",
        ),
        ImportError::UnknownSheet { .. } => (
            "Give --sheet a sheet's name or number.",
            "--sheet 옵션에 시트의 이름이나 번호를 적어 주세요.",
        ),
        ImportError::AmbiguousDate { .. } => (
            "Give the order with --date-order ymd, mdy or dmy.",
            "--date-order 옵션에 ymd(연월일), mdy(월일연), dmy(일월연) 가운데 하나를 적어 주세요.",
        ),
        ImportError::WorkbookTooLarge { .. } => (
            "Save it as CSV, which has no limit.",
            "CSV로 저장하면 크기에 제한 없이 읽을 수 있습니다.",
        ),
        _ => return None,
    };
    Some(language.pick(english, korean).into())
}
