use yew::prelude::*;

use super::{EM, Frame, label_width, labels::Labels, on_press, px, use_width};
use crate::ui::roving::tab_stop;

const SMALLEST: f64 = 13.0;
const LARGEST: f64 = 64.0;
/// A narrow cloud holds fewer words, or it would be a column.
const WIDTH_A_WORD: f64 = 5.0;
/// The share of the frame that words can fill before they no longer find a place.
const FULLNESS: f64 = 0.42;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    /// Heaviest first, each with its weight and how that is written.
    pub words: Vec<(AttrValue, f64, AttrValue)>,
    /// Takes the index of the word.
    pub onpick: Callback<usize>,
}

/// Words of a size that grows with their weight, on a spiral from the middle.
#[component]
pub fn Cloud(Props { title, words, onpick }: &Props) -> Html {
    let (node, width) = use_width();
    let Some(width) = width else { return html! { <Frame {title} {node} /> } };
    let words = &words[..words.len().min((width / WIDTH_A_WORD) as usize)];
    let weights = words.iter().map(|word| word.1);
    let (low, high) = (weights.clone().fold(f64::MAX, f64::min), weights.fold(0.0, f64::max));
    let largest = LARGEST.min(width / 8.0);
    let font_size = |(word, weight, _): &(AttrValue, f64, AttrValue)| {
        let share = if high > low { ((weight - low) / (high - low)).powf(0.6) } else { 0.3 };
        (SMALLEST + share * (largest - SMALLEST)).min(0.9 * width * EM / label_width(word))
    };
    let extent =
        |word: usize| [label_width(&words[word].0) / EM, 1.2].map(|x| x * font_size(&words[word]));
    let area: f64 = (0..words.len()).map(extent).map(|[x, y]| (x + 8.0) * (y + 6.0)).sum();
    let size = [width, (area / FULLNESS / width).max(width * 0.36).round()];

    let mut room = Labels::new([0.0; 2], size, 3.0);
    let (mut top, mut bottom) = (size[1] / 2.0, size[1] / 2.0);
    let word = |(index, word): (usize, &(AttrValue, f64, AttrValue))| {
        let [across, up] = extent(index).map(|length| length / 2.0);
        let [x, y] =
            spiral(size).find(|[x, y]| room.claim([x - across, y - up], [x + across, y + up]))?;
        (top, bottom) = (top.min(y - up), bottom.max(y + up));
        let (press, name) = (onpick.reform(move |()| index), format!("{} {}", word.0, word.2));
        let class = match index * 10 / words.len() {
            0 => "heavy",
            1..4 => "middling",
            _ => "light",
        };
        Some(html! {
            <text {class} x={px(x)} y={px(y)} style={format!("font-size:{:.1}px", font_size(word))}
                role="button" tabindex={tab_stop(index)}
                onclick={press.reform(drop)} onkeydown={on_press(press.clone())}>
                { &word.0 }<title>{ name }</title>
            </text>
        })
    };
    let drawn: Html = words.iter().enumerate().filter_map(word).collect();
    html! {
        <Frame {title} {node} class="cloud">
            <svg role="group" aria-label={title} width={px(width)} height={px(bottom - top)}
                viewBox={format!("0 {top:.1} {width:.1} {:.1}", bottom - top)}>
                { drawn }
            </svg>
        </Frame>
    }
}

/// Evenly scattered places, ever farther from the middle until they pass the corners.
fn spiral(size: [f64; 2]) -> impl Iterator<Item = [f64; 2]> {
    const PLACES: usize = 8_000;
    const GOLDEN_ANGLE: f64 = 2.399_963;
    (0..PLACES).map(move |step| {
        let reach = (0.5 * step as f64 / PLACES as f64).sqrt();
        let (sine, cosine) = (GOLDEN_ANGLE * step as f64).sin_cos();
        [size[0] * (0.5 + reach * cosine), size[1] * (0.5 + reach * sine)]
    })
}
