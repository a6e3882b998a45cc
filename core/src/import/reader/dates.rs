//! Dates as people and programs write them. A time of day is ignored.

use calamine::{ExcelDateTime, ExcelDateTimeType};

use crate::import::{Date, DateOrder};

const ORDERS: [DateOrder; 3] =
    [DateOrder::YearMonthDay, DateOrder::MonthDayYear, DateOrder::DayMonthYear];
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// What a cell means in each [`DateOrder`].
#[derive(Clone, Copy)]
pub struct Readings([Option<Date>; 3]);

/// The orders that a column may be written in.
#[derive(Clone, Copy)]
pub struct Orders([bool; 3]);

impl Orders {
    pub const ANY: Self = Self([true; 3]);

    pub fn only(order: DateOrder) -> Self {
        Self(ORDERS.map(|each| each == order))
    }

    /// Rules out the orders in which a cell is no date.
    pub fn narrow(&mut self, readings: Readings) {
        if readings.is_date() {
            self.0 = core::array::from_fn(|order| self.0[order] && readings.0[order].is_some());
        }
    }
}

impl Readings {
    pub fn of(cell: &str) -> Self {
        let mut numbers = cell.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
        let certain = |date| Self([date; 3]);
        let Some(first) = numbers.next() else { return certain(None) };
        if first.len() > 4 {
            return certain(from_one_number(first));
        }
        if let Some(month) = month_name(cell) {
            return certain(with_month_name(cell, month));
        }
        match (numbers.next(), numbers.next()) {
            (Some(month), Some(day)) if first.len() == 4 || cell.contains('년') => {
                certain(date(first, month, day))
            }
            (Some(second), Some(third)) if !is_followed_by_time(cell, first, second) => Self([
                date(first, second, third),
                date(third, first, second),
                date(third, second, first),
            ]),
            _ => certain(None),
        }
    }

    pub fn is_date(self) -> bool {
        self.0.iter().any(Option::is_some)
    }

    /// The date, if these orders agree on one.
    pub fn settled(self, orders: Orders) -> Option<Date> {
        let mut dates = self
            .0
            .into_iter()
            .zip(orders.0)
            .filter_map(|(date, is_possible)| date.filter(|_| is_possible));
        let first = dates.next()?;
        dates.all(|date| date == first).then_some(first)
    }
}

pub fn is_date(cell: &str) -> bool {
    let begins_as_date =
        cell.starts_with(|c: char| c.is_ascii_digit()) || month_name(cell).is_some();
    begins_as_date && Readings::of(cell).is_date()
}

/// The first day of 2021.03, 2021년 3월, 202103 or 2021. A spreadsheet shortens 2021.10 to 2021.1,
/// so that is neither month.
pub fn month_or_year(cell: &str) -> Option<Date> {
    let (year, rest) = cell.split_at_checked(4)?;
    let month = match rest.trim_matches(['.', '-', '/', ' ', '년', '월']) {
        _ if rest == ".1" => return None,
        "" => "1",
        month => month,
    };
    date(year, month, "1").filter(|date| (1800..2200).contains(&date.year))
}

/// Whether the third number belongs to a time, as in 03.30 09:15.
fn is_followed_by_time(cell: &str, first: &str, second: &str) -> bool {
    let digits_before_colon = cell
        .split_once(':')
        .map(|(before, _)| before.matches(|c: char| c.is_ascii_digit()).count());
    digits_before_colon.is_some_and(|digits| digits <= first.len() + second.len() + 2)
}

/// 20210330 with or without a time, Excel's count of days, or milliseconds since 1970 as pandas
/// writes them.
fn from_one_number(digits: &str) -> Option<Date> {
    const EXCEL_DAYS_TO_1970: u64 = 25_569;
    let excel_day = match digits.len() {
        8 | 12 | 14 => return date(&digits[..4], &digits[4..6], &digits[6..8]),
        5 => digits.parse().ok()?,
        13 => digits.parse::<u64>().ok()? / 86_400_000 + EXCEL_DAYS_TO_1970,
        _ => return None,
    };
    let moment = ExcelDateTime::new(excel_day as f64, ExcelDateTimeType::DateTime, false);
    let (year, month, day, ..) = moment.to_ymd_hms_milli();
    Some(Date { year, month, day })
}

fn month_name(cell: &str) -> Option<u8> {
    let mut words = cell.split(|c: char| !c.is_ascii_alphabetic()).filter_map(|word| word.get(..3));
    words
        .find_map(|word| (1..).zip(MONTHS).find(|(_, name)| name.eq_ignore_ascii_case(word)))
        .map(|(month, _)| month)
}

/// 30 Mar 2021, March 30, 2021, 30-Mar-21, or Tue Mar 30 09:00:00 +0000 2021.
fn with_month_name(cell: &str, month: u8) -> Option<Date> {
    let words = cell.split(' ').filter(|word| !word.contains(':') && !word.starts_with(['+', '-']));
    let mut numbers = words
        .flat_map(|word| word.split(|c: char| !c.is_ascii_digit()))
        .filter(|run| !run.is_empty());
    let (first, second) = (numbers.next()?, numbers.next()?);
    let (year, day) = if first.len() == 4 { (first, second) } else { (second, first) };
    valid(full_year(year)?, month, day.parse().ok()?)
}

fn date(year: &str, month: &str, day: &str) -> Option<Date> {
    valid(full_year(year)?, month.parse().ok()?, day.parse().ok()?)
}

fn full_year(digits: &str) -> Option<u16> {
    match (digits.len(), digits.parse().ok()?) {
        (4, year) => Some(year),
        (2, year @ ..69) => Some(2000 + year),
        (2, year) => Some(1900 + year),
        _ => None,
    }
}

fn valid(year: u16, month: u8, day: u8) -> Option<Date> {
    Some(Date { year, month, day }).filter(|date| date.on_calendar().is_some())
}
