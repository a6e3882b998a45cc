use natmal_core::{
    import::{Batches, Import, Preview, Role, Source},
    wording::Worded,
};

use crate::console::Console;

pub fn tell_models_tokens(name: &str, is_there: bool, console: &Console) {
    console.say(&match is_there {
        true => console.pick(
            format!("The column “{name}” is read as ready tokens, as it was for the model."),
            format!("모델을 학습할 때처럼 ‘{name}’ 열에 나뉘어 있는 낱말을 그대로 읽습니다."),
        ),
        false => console.pick(
            format!("The model learnt from ready tokens in a column “{name}”. This input has none, so its text is cut into words, which may differ. --tokens names another column."),
            format!("모델은 ‘{name}’ 열에 나뉘어 있는 낱말로 학습했습니다. 이 입력에는 그 열이 없어 본문을 나누어 읽으므로 낱말이 다를 수 있습니다. 다른 열은 --tokens 옵션으로 고르세요."),
        ),
    });
}

/// Says what was guessed or passed over, which the page shows in its preview.
pub fn tell(preview: &Preview, console: &Console) {
    let say = |english: String, korean: String| {
        console.say(&format!("{}: {}", preview.file, console.pick(english, korean)))
    };
    if preview.is_guessed {
        let chosen = [("--text", Role::Text), ("--title", Role::Title)].into_iter();
        let mut options: String = chosen
            .filter_map(|(option, role)| Some(format!(" {option} {}", preview.roles[role]? + 1)))
            .collect();
        options += if preview.header_line.is_some() { " --header yes" } else { "" };
        say(
            format!("no column has a usual name for the text, so it is read as with{options}."),
            format!("본문 열의 이름을 찾지 못해 내용을 보고 골랐습니다:{options}"),
        );
    }
    let is_usual = |name: &&String| name.starts_with("UTF") || *name == "EUC-KR";
    if let Some(encoding) = preview.encoding.as_ref().filter(|name| !is_usual(name)) {
        say(
            format!("read as {encoding}. If the words look garbled, name another with --encoding."),
            format!(
                "{encoding} 인코딩으로 읽었습니다. 글자가 깨져 보이면 --encoding 옵션을 쓰세요."
            ),
        );
    }
    if !preview.other_sheets.is_empty() {
        let sheets = preview.other_sheets.join(", ");
        say(
            format!("other sheets are read only with --sheet: {sheets}"),
            format!("다른 시트는 --sheet 옵션으로 골라야 읽습니다: {sheets}"),
        );
    }
    if let Some(offer) = preview.token_offer.as_ref().filter(|offer| offer.text_cut_at.is_some()) {
        let name = &offer.name;
        say(
            format!("{offer} Use it with --tokens {name}."),
            format!("{} --tokens {name} 옵션을 쓰세요.", offer.korean()),
        );
    }
}

/// An import that tells, when it is done with, what only reading it could show.
pub struct Watched(pub Import);

impl Source for Watched {
    fn batches(&self) -> Batches<'_> {
        self.0.batches()
    }

    fn bytes(&self) -> u64 {
        self.0.bytes()
    }

    fn holds_ready_tokens(&self) -> bool {
        self.0.holds_ready_tokens()
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        let console = Console::new();
        for Preview { file, unread_dates, .. } in self.0.previews() {
            if let Some(unread) = unread_dates {
                console.say(&format!("{file}: {}", unread.worded(console.language)));
            }
        }
    }
}
