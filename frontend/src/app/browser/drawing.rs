//! What an element shows, as an SVG file that needs no style sheet.
//!
//! Word processors and drawing programs know little CSS, so every style becomes an attribute, and
//! legends and other HTML become shapes and text at the places where the browser has put them.

use std::fmt::Write;

use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use web_sys::{CssStyleDeclaration, DomRect, Element, Node, SvgGraphicsElement};

use super::text;

/// Korean faces of macOS, Linux and Windows.
const FONTS: &str = "Pretendard, 'Apple SD Gothic Neo', 'Noto Sans KR', 'Noto Sans CJK KR', \
    'Malgun Gothic', '맑은 고딕', NanumBarunGothic, NanumGothic, sans-serif";
const MARGIN: f64 = 16.0;
const TITLE_SIZE: f64 = 14.0;
/// From the middle of a line down to its baseline, in ems.
const DROP: f64 = 0.35;

const GEOMETRY: &str = "x y x1 y1 x2 y2 cx cy r rx ry width height d points transform";
const INHERITED: [&str; 11] = [
    "fill",
    "fill-opacity",
    "stroke",
    "stroke-width",
    "stroke-opacity",
    "stroke-dasharray",
    "stroke-linecap",
    "stroke-linejoin",
    "font-size",
    "font-weight",
    "text-anchor",
];
type Styles = [String; INHERITED.len()];

pub struct Drawing {
    pub svg: String,
    pub size: [f64; 2],
}

impl Drawing {
    /// In the light theme, whichever is shown. Elements of the class `screen-only` are left out.
    pub fn of(element: &Element, title: &str) -> Self {
        let mut sheet = Sheet { xml: String::new(), low: [f64::MAX; 2], high: [f64::MIN; 2] };
        let _ = element.set_attribute("data-printed", "");
        sheet.add_box(element);
        let _ = element.remove_attribute("data-printed");
        sheet.under(title)
    }
}

/// In the window's pixels.
struct Sheet {
    xml: String,
    low: [f64; 2],
    high: [f64; 2],
}

impl Sheet {
    fn under(self, title: &str) -> Drawing {
        let Self { xml, low: [x, y], high } = self;
        let ems: f64 = title.chars().map(|c| if c.is_ascii() { 0.6 } else { 1.0 }).sum();
        let (left, top) = (x - MARGIN, y - MARGIN - 2.0 * TITLE_SIZE);
        let right = high[0].max(x + ems * TITLE_SIZE);
        let size @ [width, height] =
            [right - left, high[1] - top].map(|side| (side + MARGIN).ceil());
        let (title, baseline) = (escaped(title), y - TITLE_SIZE);
        let svg = format!(
            r##"<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{FONTS}">
<title>{title}</title><rect width="{width}" height="{height}" fill="#fff"/><g transform="translate({:.1} {:.1})">
<text x="{x:.1}" y="{baseline:.1}" font-size="{TITLE_SIZE}" font-weight="700" fill="#1f2423">{title}</text>
{xml}</g></svg>
"##,
            -left, -top,
        );
        Drawing { svg, size }
    }

    fn reach(&mut self, area: &DomRect) {
        self.low = [self.low[0].min(area.left()), self.low[1].min(area.top())];
        self.high = [self.high[0].max(area.right()), self.high[1].max(area.bottom())];
    }

    /// An HTML element, or an `svg` that stands in one.
    fn add_box(&mut self, element: &Element) {
        let Some(style) = style_of(element) else { return };
        let area = element.get_bounding_client_rect();
        if let Some(svg) = element.dyn_ref::<SvgGraphicsElement>() {
            self.reach(&area);
            return self.add_svg(svg);
        }
        let (x, y, width, height) = (area.x(), area.y(), area.width(), area.height());
        let rect =
            format!(r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#);
        let fill = value(&style, "background-color");
        if fill != "none" {
            let radius = number(&style, "border-top-left-radius").min(height / 2.0);
            let _ = writeln!(self.xml, r#"{rect} rx="{radius:.1}" fill="{fill}"/>"#);
            self.reach(&area);
        }
        if value(&style, "overflow-x") != "hidden" {
            return self.add_contents(element, &style);
        }
        let (id, reached) = (self.xml.len(), (self.low, self.high));
        let _ = write!(
            self.xml,
            r#"<clipPath id="c{id}">{rect}/></clipPath><g clip-path="url(#c{id})">"#
        );
        self.add_contents(element, &style);
        self.xml += "</g>";
        (self.low, self.high) = reached;
        self.reach(&area);
    }

    fn add_contents(&mut self, element: &Element, style: &CssStyleDeclaration) {
        for child in children(element) {
            match child.dyn_ref() {
                Some(element) => self.add_box(element),
                None => lines(&child).iter().for_each(|line| self.add_line(line, style)),
            }
        }
    }

    fn add_line(&mut self, (text, area): &(String, DomRect), style: &CssStyleDeclaration) {
        let (size, weight) = (number(style, "font-size"), value(style, "font-weight"));
        let (x, y) = (area.left(), area.top() + area.height() / 2.0 + DROP * size);
        let (text, fill) = (escaped(text), value(style, "color"));
        let _ = writeln!(
            self.xml,
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" font-weight="{weight}" fill="{fill}">{text}</text>"#
        );
        self.reach(area);
    }

    fn add_svg(&mut self, svg: &SvgGraphicsElement) {
        let Some(to) = svg.get_screen_ctm() else { return };
        let (x, y, scale) = (to.e(), to.f(), to.a());
        let _ = write!(self.xml, r#"<g transform="translate({x:.1} {y:.1}) scale({scale:.3})">"#);
        for child in children(svg) {
            self.xml += &shape(&child, &Styles::default());
        }
        self.xml += "</g>\n";
    }
}

/// A node inside an `svg`, with the styles in which it differs from its parent.
fn shape(node: &Node, inherited: &Styles) -> String {
    let Some(element) = node.dyn_ref::<Element>() else {
        return escaped(&node.text_content().unwrap_or_default());
    };
    let name = element.local_name();
    let Some(style) = style_of(element).filter(|_| name != "title") else { return String::new() };
    let styles = INHERITED.map(|property| value(&style, property));
    let mut attributes = String::new();
    let mut add = |name: &str, value: &str| _ = write!(attributes, r#" {name}="{value}""#);
    for name in GEOMETRY.split(' ') {
        element.get_attribute(name).inspect(|value| add(name, value));
    }
    let differing = (0..styles.len()).filter(|&index| styles[index] != inherited[index]);
    differing.for_each(|index| add(INHERITED[index], &styles[index]));
    if number(&style, "opacity") < 1.0 {
        add("opacity", &value(&style, "opacity"));
    }
    let is_text = name == "text";
    if is_text && matches!(&*value(&style, "dominant-baseline"), "central" | "middle") {
        add("dy", &format!("{:.1}", DROP * number(&style, "font-size")));
    }
    let content = String::from_iter(children(element).map(|child| shape(&child, &styles)));
    let written = format!("<{name}{attributes}>{content}</{name}>");
    if is_text && value(&style, "paint-order").starts_with("stroke") {
        // The letters are drawn once more, over their halo.
        return format!("{written}{}", written.replacen('>', r#" style="stroke:none">"#, 1));
    }
    written
}

/// A text node as it is broken into lines, each with its place.
fn lines(node: &Node) -> Vec<(String, DomRect)> {
    let Ok(range) = document().create_range() else { return Vec::new() };
    let area = |start: u32, end: u32| {
        let _ = range.set_start(node, start).and(range.set_end(node, end));
        range.get_bounding_client_rect()
    };
    let (mut lines, mut start, mut end) = (Vec::<(String, DomRect)>::new(), 0, 0);
    for c in node.text_content().unwrap_or_default().chars() {
        let at = end;
        end += c.len_utf16() as u32;
        let own = area(at, end);
        match lines.last_mut() {
            Some((text, _)) if c == ' ' => text.push(c),
            Some((text, line)) if own.top() < line.top() + line.height() / 2.0 => {
                text.push(c);
                *line = area(start, end);
            }
            _ if c == ' ' => {}
            _ => {
                start = at;
                lines.push((c.into(), own));
            }
        }
    }
    lines
}

fn children(node: &Node) -> impl Iterator<Item = Node> + use<> {
    std::iter::successors(node.first_child(), Node::next_sibling)
}

/// None for an element that is left out.
fn style_of(element: &Element) -> Option<CssStyleDeclaration> {
    let style = window().get_computed_style(element).ok()??;
    let is_left_out = element.matches(".screen-only, .unseen").ok()?;
    (!is_left_out && value(&style, "display") != "none").then_some(style)
}

fn value(style: &CssStyleDeclaration, property: &str) -> String {
    match &*style.get_property_value(property).unwrap_or_default() {
        "rgba(0, 0, 0, 0)" => "none".into(),
        value => value.replace("px", ""),
    }
}

fn number(style: &CssStyleDeclaration, property: &str) -> f64 {
    text::number(value(style, property).trim_end_matches('%')).unwrap_or(0.0)
}

/// XML can't hold control characters in any form.
fn escaped(text: &str) -> String {
    let is_illegal = |c: char| c < ' ' || c == '\u{fffe}' || c == '\u{ffff}';
    text.replace(is_illegal, " ").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
