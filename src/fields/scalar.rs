//! Numbers and dates in a cell or a condition.

use std::cmp::Ordering;

/// A whole number stays exact, so that two long ids are never taken for one.
#[derive(Clone, Copy, Debug)]
pub enum Number {
    Whole(i128),
    Real(f64),
}

/// A year, a month and a day, of which any may be unknown.
#[derive(Clone, Copy, Debug)]
pub struct Date {
    parts: [Option<u16>; 3],
    /// How many parts were written, `??` among them.
    length: usize,
}

impl Number {
    pub fn read(text: &str) -> Option<Number> {
        let text = text.trim();
        if let Some(size) = text
            .strip_prefix('−')
            .filter(|it| it.starts_with(char::is_numeric))
        {
            return Number::read(&format!("-{size}"));
        }
        let real = || {
            text.parse()
                .ok()
                .filter(|it: &f64| it.is_finite())
                .map(Number::Real)
        };
        text.parse().ok().map(Number::Whole).or_else(real)
    }

    pub fn compare(self, other: Number) -> Option<Ordering> {
        match (self, other) {
            (Number::Whole(one), Number::Whole(other)) => Some(one.cmp(&other)),
            _ => self.real().partial_cmp(&other.real()),
        }
    }

    pub fn is_zero(self) -> bool {
        self.real() == 0.0
    }

    fn real(self) -> f64 {
        match self {
            Number::Whole(number) => number as f64,
            Number::Real(number) => number,
        }
    }
}

impl Date {
    /// The year comes first. A time of day may follow a whole date.
    pub fn read(text: &str) -> Option<Date> {
        let (day, time) = text
            .trim()
            .split_once([' ', 'T'])
            .unwrap_or((text.trim(), ""));
        let mut date = Date {
            parts: [None; 3],
            length: 0,
        };
        for part in day.split(['.', '-', '/']) {
            let (widths, values) = [(4..=4, 0..=9999), (1..=2, 0..=12), (1..=2, 0..=31)]
                .into_iter()
                .nth(date.length)?;
            if !widths.contains(&part.len())
                || !part.bytes().all(|it| it.is_ascii_digit() || it == b'?')
            {
                return None;
            }
            let number = part.parse().ok();
            if number.is_some_and(|it| !values.contains(&it)) {
                return None;
            }
            // Some programs write 00 for what they do not know.
            date.parts[date.length] = number.filter(|&it| it > 0);
            date.length += 1;
        }
        (time.is_empty() || date.length == 3 && time.contains(':')).then_some(date)
    }

    /// Whether text has the shape of a date, with a month or a day that there is not.
    pub fn is_impossible(text: &str) -> bool {
        let shape = text.replace(|c: char| c.is_ascii_digit(), "?");
        Date::read(&shape).is_some() && Date::read(text).is_none()
    }

    /// Whether no part that is written is unknown.
    pub fn is_definite(self) -> bool {
        self.parts[..self.length].iter().all(Option::is_some)
    }

    /// On as many parts as `other` has. `None` if an unknown part would decide.
    pub fn compare(self, other: Date) -> Option<Ordering> {
        for (own, others) in self.parts.into_iter().zip(other.parts).take(other.length) {
            if own? != others? {
                return Some(own.cmp(&others));
            }
        }
        Some(Ordering::Equal)
    }
}
