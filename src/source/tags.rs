//! A row's columns as the tags of a game.

use crate::game::{DERIVED_TAGS, Tags, standard_name};
use crate::notation::read_result;
use crate::rules::Outcome;
use crate::table::Row;
use crate::text::one_line;

/// A column gets a name that PGN allows, and that no other tag has.
pub fn add_columns(row: &Row, result: Option<Outcome>, tags: &mut Tags) {
    let is_derived = |name: &str| DERIVED_TAGS.iter().any(|it| it.eq_ignore_ascii_case(name));
    for (column, value) in row.tags() {
        let is_result = column.eq_ignore_ascii_case("Result") && result.is_some();
        if is_result && read_result(value) == result {
            continue;
        }
        let words = column.split(|c: char| !c.is_ascii_alphanumeric());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let stem = if words.is_empty() {
            "Column".into()
        } else {
            words.join("_")
        };
        let mut name = standard_name(&stem).to_owned();
        let value = one_line(value);
        if is_derived(&name) || tags.get(&name).is_some_and(|other| *other != value) {
            name = format!("{name}_{}", tags.len() + 1);
        }
        tags.insert(name, value);
    }
}
