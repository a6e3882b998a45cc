//! Days grouped into weeks, months and years.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray, VariantNames};

use super::Date;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[derive(EnumString, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Period {
    Day,
    /// From Monday.
    Week,
    Month,
    Year,
}

impl Date {
    /// `None` for a day that no calendar has.
    pub fn on_calendar(self) -> Option<time::Date> {
        time::Date::from_calendar_date(self.year.into(), self.month.try_into().ok()?, self.day).ok()
    }
}

impl Period {
    /// The shortest period of which a chart from `first` to `last` needs at most about 100.
    pub fn fitting(first: Date, last: Date) -> Self {
        match last
            .on_calendar()
            .zip(first.on_calendar())
            .map_or(0, |(last, first)| (last - first).whole_days())
        {
            ..=90 => Self::Day,
            91..=540 => Self::Week,
            541..=3000 => Self::Month,
            _ => Self::Year,
        }
    }

    /// The first day of the period that holds the date.
    pub fn start(self, date: Date) -> Date {
        let monday = |day: time::Date| {
            day.saturating_sub(time::Duration::days(day.weekday().number_days_from_monday().into()))
        };
        match self {
            Self::Day => date,
            Self::Week => date.on_calendar().map(monday).map_or(date, |day| Date {
                year: day.year() as u16,
                month: day.month().into(),
                day: day.day(),
            }),
            Self::Month => Date { day: 1, ..date },
            Self::Year => Date { month: 1, day: 1, ..date },
        }
    }
}
