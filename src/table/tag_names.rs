//! The names that a table's columns have as tags of PGN.

use crate::game::{DERIVED_TAGS, standard_name};
use crate::names::distinct;

/// The tags of the PGN standard and of the large sites, besides those that a `Game` knows.
#[rustfmt::skip]
const COMMON_TAGS: [&str; 45] = [
    "WhiteElo", "WhiteUSCF", "WhiteRatingDiff", "WhiteFideId", "WhiteTitle", "WhiteTeam",
    "WhiteNA", "WhiteType", "WhiteClock",
    "BlackElo", "BlackUSCF", "BlackRatingDiff", "BlackFideId", "BlackTitle", "BlackTeam",
    "BlackNA", "BlackType", "BlackClock",
    "EventDate", "EventSponsor", "EventType", "EventRounds", "EventCountry", "EventCategory",
    "Section", "Stage", "Board",
    "ECO", "ECOUrl", "NIC", "Opening", "Variation", "SubVariation",
    "Time", "UTCDate", "UTCTime", "StartTime", "EndDate", "EndTime", "TimeControl",
    "Annotator", "Mode", "Source", "SourceDate", "SourceVersionDate",
];

/// One name for each column that is neither position nor moves.
#[derive(Clone, Debug)]
pub struct TagNames {
    /// The names as PGN spells them, of which two may be the same.
    pub stems: Vec<String>,
    /// The stems, made distinct.
    pub names: Vec<String>,
}

impl TagNames {
    pub(super) fn of<'a>(columns: impl Iterator<Item = &'a str>) -> TagNames {
        let stems: Vec<String> = columns.map(tag_name).collect();
        let names = distinct(&stems, &DERIVED_TAGS, "");
        TagNames { stems, names }
    }
}

/// A name that PGN allows, in its standard capitals if it has any.
pub fn tag_name(column: &str) -> String {
    let words = column.split(|c: char| !c.is_ascii_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        return "Column".into();
    }
    let name = words.join("_");
    let mut known = COMMON_TAGS.iter().chain(&DERIVED_TAGS);
    match known.find(|known| known.eq_ignore_ascii_case(&name)) {
        Some(&known) => known.into(),
        None => standard_name(&name).into(),
    }
}
