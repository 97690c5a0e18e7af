//! What the rows show of the names that a command uses, to be warned of once at the end.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::operand::Operand;
use crate::source::EntryText;
use crate::table::LISTED_NAMES;
use crate::warning::Warning;

/// Shared by all the jobs of a listing.
pub struct Watch {
    operands: Vec<Operand>,
    /// Names that were given where no field could stand.
    only_tags: Vec<String>,
    star: Option<Star>,
    unprinted: Mutex<Unprinted>,
}

/// What `*` stands for.
pub enum Star {
    Columns,
    /// The tags of the first game.
    Tags(Vec<String>),
}

/// What the file holds that `*` does not print.
#[derive(Clone, Default)]
struct Unprinted {
    /// Each tag, with the first game that has it.
    tags: BTreeMap<String, usize>,
    /// The first row with more cells than there are columns.
    row: Option<usize>,
}

impl Watch {
    pub(super) fn new(operands: Vec<Operand>, only_tags: Vec<String>, star: Option<Star>) -> Watch {
        Watch {
            operands,
            only_tags,
            star,
            unprinted: Mutex::default(),
        }
    }

    /// To be called with every game, whether or not the game is chosen.
    pub fn see(&self, entry: &EntryText) {
        for operand in &self.operands {
            operand.look_for_tag(entry);
        }
        match &self.star {
            Some(Star::Tags(starred)) => self.look_for_other_tags(entry, starred),
            Some(Star::Columns) if entry.row.is_some_and(|row| row.has_extra_cells()) => {
                if let Ok(mut unprinted) = self.unprinted.lock() {
                    let first = unprinted.row.get_or_insert(entry.number);
                    *first = entry.number.min(*first);
                }
            }
            _ => {}
        }
    }

    /// Whether a name has been taken for a tag that no game has had so far.
    pub fn lacks_a_tag(&self) -> bool {
        self.operands.iter().any(Operand::is_absent)
    }

    pub fn warnings(&self) -> Vec<Warning> {
        let (mut absent_tags, mut warnings) = (Vec::new(), Vec::new());
        for operand in &self.operands {
            if operand.is_absent() && self.only_tags.contains(&operand.name) {
                absent_tags.push(operand.name.clone());
            } else {
                warnings.extend(operand.warnings());
            }
        }
        // No name in this list can be a slip for a field, so one warning does for all.
        if !absent_tags.is_empty() {
            warnings.insert(0, Warning::NoSuchTags(absent_tags));
        }
        let unprinted = self.unprinted.lock().map(|it| it.clone());
        let Unprinted { tags, row } = unprinted.unwrap_or_default();
        for (name, game) in tags {
            let is_named = |operand: &Operand| operand.name.eq_ignore_ascii_case(&name);
            if !self.operands.iter().any(is_named) {
                warnings.push(Warning::TagNotSelected { name, game });
            }
        }
        warnings.extend(row.map(Warning::CellsNotSelected));
        warnings
    }

    fn look_for_other_tags(&self, entry: &EntryText, starred: &[String]) {
        for (name, _) in entry.pgn_tags() {
            if !starred.iter().any(|tag| tag.eq_ignore_ascii_case(&name))
                && let Ok(mut unprinted) = self.unprinted.lock()
            {
                let first = unprinted.tags.entry(name.into()).or_insert(entry.number);
                *first = entry.number.min(*first);
                if unprinted.tags.len() > LISTED_NAMES {
                    unprinted.tags.pop_last();
                }
            }
        }
    }
}
