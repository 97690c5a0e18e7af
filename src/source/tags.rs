//! A row's columns as the tags of a game, spelled so that other chess programs find them.

use std::collections::HashMap;
use std::mem;

use crate::game::Tags;
use crate::names::distinct;
use crate::rules::Outcome;
use crate::table::{Row, TagNames, tag_name};
use crate::text::one_line;

/// A tag with one of these words in its name holds a whole number.
const WHOLE_NUMBER_WORDS: [&str; 8] = [
    "elo",
    "rating",
    "uscf",
    "fide",
    "round",
    "board",
    "plycount",
    "timecontrol",
];

/// Adds a row's columns to `tags`, which are those of a whole game in the row's cell of moves.
pub fn add_columns(row: &Row, result: Option<Outcome>, tags: &mut Tags) {
    let columns = row.tag_columns();
    let TagNames { stems, names } = &*row.tag_names();
    let own = mem::take(tags);
    let mut times = Vec::new();
    for ((stem, name), (_, cell)) in stems.iter().zip(names).zip(columns) {
        let Some(cell) = cell.map(one_line) else {
            continue;
        };
        if stem == "Result" && result.is_some() && row.result() == result {
            continue;
        }
        let value = if let Some(occasion) = stem.strip_suffix("Date")
            && let Some((date, time)) = split_date(&cell)
        {
            times.extend(time.map(|time| (format!("{occasion}Time"), time.to_owned())));
            date
        } else if cell.ends_with('0') && holds_whole_numbers(stem) {
            without_zero_decimals(&cell).into()
        } else {
            cell
        };
        tags.insert(name.clone(), value);
    }
    if !own.is_empty() {
        add_own(own, names, tags);
    }
    for (name, time) in times {
        tags.entry(name).or_insert(time);
    }
}

/// Adds a game's own tags to those of the columns, which are called `names`. Where both know a
/// value and they differ, the column keeps the name, as it wins in every listing.
fn add_own(own: Tags, names: &[String], tags: &mut Tags) {
    let by_lowercase = tags.keys().map(|name| (name.to_lowercase(), name.clone()));
    let by_lowercase: HashMap<String, String> = by_lowercase.collect();
    let mut displaced = Vec::new();
    for (name, value) in own {
        let column = by_lowercase.get(&name.to_lowercase());
        match column.and_then(|column| tags.get_mut(column)) {
            None => drop(tags.insert(name, value)),
            Some(cell) if *cell == value || is_unknown(&value) => {}
            Some(cell) if is_unknown(cell) => *cell = value,
            Some(_) => displaced.push((tag_name(&name), value)),
        }
    }
    let (stems, values): (Vec<String>, Vec<String>) = displaced.into_iter().unzip();
    let taken = names.iter().chain(tags.keys()).chain(&stems);
    let taken: Vec<&str> = taken.map(String::as_str).collect();
    let renamed = distinct(&stems, &taken, "");
    tags.extend(renamed.into_iter().zip(values));
}

/// Whether a value is empty, or PGN's `?` or `????.??.??`.
fn is_unknown(value: &str) -> bool {
    value.chars().all(|c| matches!(c, '?' | '.'))
}

fn holds_whole_numbers(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    WHOLE_NUMBER_WORDS.iter().any(|word| name.contains(word))
}

/// `1500` for the `1500.0` that pandas writes throughout a column with a gap in it.
fn without_zero_decimals(cell: &str) -> &str {
    let is_whole = |(whole, decimals): &(&str, &str)| {
        whole.parse::<i64>().is_ok() && decimals.parse() == Ok(0_u8)
    };
    let parts = cell.split_once('.').filter(is_whole);
    parts.map_or(cell, |(whole, _)| whole)
}

/// A date as PGN writes it, and the time after it unless that is midnight. Only a date that
/// begins with its year is taken: `03/05/2024` could be in March or in May.
fn split_date(cell: &str) -> Option<(String, Option<&str>)> {
    let (date, time) = cell.split_once([' ', 'T']).unwrap_or((cell, ""));
    let mut parts = without_zero_decimals(date).split(['-', '/', '.']);
    let is_year = |year: &&str| year.len() == 4 && year.bytes().all(|byte| byte.is_ascii_digit());
    let year = parts.next().filter(is_year)?;
    let (month, day) = (parts.next(), parts.next());
    // `2024.1` may be January, or the `2024.10` of October after it was stored as a number.
    if day.is_none() && month.is_some_and(|month| month.len() == 1) {
        return None;
    }
    let (month, day) = (date_part(month, 12)?, date_part(day, 31)?);

    let is_time = time.is_empty() || time.starts_with(char::is_numeric) && time.contains(':');
    let is_midnight = time.chars().all(|c| "0:.+Z".contains(c));
    let time = (!is_midnight).then_some(time);
    (is_time && parts.next().is_none()).then(|| (format!("{year}.{month}.{day}"), time))
}

/// A month or a day in two digits, or `??` if the date does not give it.
fn date_part(text: Option<&str>, highest: u8) -> Option<String> {
    match text {
        None | Some("??") => Some("??".into()),
        Some(digits) => {
            let number: u8 = digits.parse().ok()?;
            (1..=highest)
                .contains(&number)
                .then(|| format!("{number:02}"))
        }
    }
}
