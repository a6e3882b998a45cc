//! Words as the text's own statistics show them.

mod scores;

use yew::prelude::*;

use self::scores::Scores;
use super::NeedsText;
use crate::ui::layout::heading;

pub fn view() -> Html {
    let reading = t!(
        "A string is likely a word when its letters stick together and many different letters stand on either side of it.",
        "글자끼리는 단단히 붙어 다니고 양옆에는 여러 가지 글자가 오는 문자열일수록 낱말일 가능성이 높습니다."
    );
    html! { <>{ heading(t!("Words", "낱말"), reading) }<NeedsText><Scores /></NeedsText></> }
}
