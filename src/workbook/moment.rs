//! Dates, times and durations as text, alike from every kind of workbook.

use calamine::{ExcelDateTime, ExcelDateTimeType};

const DAY_SECONDS: f64 = 86_400.0;
/// The calendar repeats after 400 years, and so after five times that.
const CYCLE_YEARS: u16 = 2000;
const CYCLE_DAYS: f64 = 5.0 * 146_097.0;

/// `1858-11-02`, `2024-03-05 14:30:00` or `0:03:00`, from the count of days of an .xlsx or .xls.
pub fn of_serial(moment: &ExcelDateTime) -> String {
    let days = moment.as_f64();
    if moment.is_duration() || days.abs() < 1.0 {
        return duration(days * DAY_SECONDS);
    }
    let Some((year, month, day, hour, minute, second, _)) = in_calendar(moment) else {
        return days.to_string();
    };
    let date = format!("{year:04}-{month:02}-{day:02}");
    if days.fract() == 0.0 {
        date
    } else {
        format!("{date} {hour:02}:{minute:02}:{second:02}")
    }
}

/// A date, with its time unless that is midnight, from the `2024-03-05T14:30:00` of an .ods.
pub fn of_iso_date(text: &str) -> String {
    let is_midnight = |time: &str| time.chars().all(|c| matches!(c, '0' | ':' | '.'));
    match text.split_once('T') {
        Some((date, time)) if is_midnight(time) => date.into(),
        Some((date, time)) => format!("{date} {time}"),
        None => text.into(),
    }
}

/// `0:03:00`, from the `PT00H03M00S` of an .ods.
pub fn of_iso_duration(text: &str) -> String {
    iso_seconds(text).map_or_else(|| text.into(), duration)
}

/// The year, month, day and time of a moment; `None` before the year 0. Calamine knows no day
/// before a workbook's epoch, so it is asked about the same day of a later cycle.
fn in_calendar(moment: &ExcelDateTime) -> Option<(u16, u8, u8, u8, u8, u8, u16)> {
    let days = moment.as_f64();
    if days >= 0.0 {
        return Some(moment.to_ymd_hms_milli());
    }
    let date = |days, is_1904| ExcelDateTime::new(days, ExcelDateTimeType::DateTime, is_1904);
    let is_1904 = *moment == date(days, true);
    let mut parts = date(days + CYCLE_DAYS, is_1904).to_ymd_hms_milli();
    parts.0 = parts.0.checked_sub(CYCLE_YEARS)?;
    Some(parts)
}

/// A duration as `H:MM:SS`, whose hours go on past 24. A fraction of a second is cut off, as a
/// spreadsheet shows it.
fn duration(seconds: f64) -> String {
    let whole = (seconds.abs() * 1000.0).round() as u64 / 1000;
    let sign = if seconds < 0.0 && whole > 0 { "-" } else { "" };
    let (hours, minutes, seconds) = (whole / 3600, whole / 60 % 60, whole % 60);
    format!("{sign}{hours}:{minutes:02}:{seconds:02}")
}

/// The seconds of an ISO 8601 duration; `None` also for months and years, which have no one length.
fn iso_seconds(text: &str) -> Option<f64> {
    let (sign, text) = text.strip_prefix('-').map_or((1.0, text), |it| (-1.0, it));
    let text = text.strip_prefix('P')?;
    let (days, time) = text.split_once('T').unwrap_or((text, ""));
    let days = sum(days, &[('D', DAY_SECONDS)])?;
    let time = sum(time, &[('H', 3600.0), ('M', 60.0), ('S', 1.0)])?;
    Some(sign * (days + time))
}

/// Adds up numbers that each have one of `units` after them, in that order.
fn sum(mut text: &str, units: &[(char, f64)]) -> Option<f64> {
    let mut total = 0.0;
    for &(letter, seconds) in units {
        if let Some((count, rest)) = text.split_once(letter) {
            total += count.parse::<f64>().ok()? * seconds;
            text = rest;
        }
    }
    text.is_empty().then_some(total)
}

#[cfg(test)]
mod tests {
    use ExcelDateTimeType::{DateTime, TimeDelta};

    use super::*;

    #[test]
    fn a_count_of_days_may_lie_before_either_epoch() {
        for (days, kind, is_1904, text) in [
            (-15033.0, DateTime, false, "1858-11-02"),
            (-16495.0, DateTime, true, "1858-11-02"),
            (-15032.3958333333, DateTime, false, "1858-11-02 14:30:00"),
            (-1.0, DateTime, true, "1903-12-31"),
            (-155066.0, DateTime, false, "1475-06-10"),
            (45356.0, DateTime, false, "2024-03-05"),
            (43894.0, DateTime, true, "2024-03-05"),
            (-1e9, DateTime, false, "-1000000000"),
            (0.00208333333333333, DateTime, false, "0:03:00"),
            (1.13541666666667, TimeDelta, true, "27:15:00"),
            (1.99999999999, TimeDelta, false, "48:00:00"),
            (-0.00208333333333333, TimeDelta, false, "-0:03:00"),
        ] {
            assert_eq!(of_serial(&ExcelDateTime::new(days, kind, is_1904)), text);
        }
    }

    #[test]
    fn an_ods_gives_the_same_texts() {
        for (stored, text) in [
            ("PT00H03M00S", "0:03:00"),
            ("PT3M", "0:03:00"),
            ("PT27H15M00S", "27:15:00"),
            ("P1DT3H15M", "27:15:00"),
            ("-PT00H03M00S", "-0:03:00"),
            ("PT00H00M01.6S", "0:00:01"),
            ("P1M", "P1M"),
        ] {
            assert_eq!(of_iso_duration(stored), text);
        }
        assert_eq!(of_iso_date("1858-11-02T14:30:00"), "1858-11-02 14:30:00");
        assert_eq!(of_iso_date("1858-11-02T00:00:00"), "1858-11-02");
    }
}
