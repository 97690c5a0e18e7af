//! A game's PGN tags, some of which are true only of one ending.

use std::collections::BTreeMap;

use super::{GameErrorKind, TagChange, legacy};
use crate::board::Board;
use crate::notation::write_placement;
use crate::rules::Outcome;
use crate::text::one_line;

/// PGN tag pairs, without those that follow from the game itself.
pub type Tags = BTreeMap<String, String>;

/// The Seven Tag Roster, less the result, with the values that mean "unknown".
pub const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

/// The tags that the start position and the result stand for.
pub const DERIVED_TAGS: [&str; 5] = ["Result", "FEN", "SetUp", "Variant", "MovesLeft"];
pub const TERMINATION: &str = "Termination";
const PLY_COUNT: &str = "PlyCount";
const CURRENT_POSITION: &str = "CurrentPosition";
/// The most bytes of tags: less than the PGN reader takes, by enough for the tags that the writer
/// adds.
pub(super) const TAGS_LIMIT: usize = 63 << 10;

/// Where and how a main line ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finish {
    pub plies: usize,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Debug, Default)]
pub struct TagSet {
    tags: Tags,
    /// The ending that the `Termination` tag is about.
    finish: Option<Finish>,
    journal: Vec<Replaced>,
}

/// What stood before a tag was set or removed.
#[derive(Clone, Debug)]
struct Replaced {
    tag: TagChange,
    finish: Option<Finish>,
}

impl TagSet {
    pub fn new(tags: Tags, finish: Option<Finish>) -> TagSet {
        let journal = Vec::new();
        TagSet {
            tags,
            finish,
            journal,
        }
    }

    /// The value of a tag of the roster, unless it says "unknown".
    pub fn known(&self, name: &str) -> Option<&str> {
        let value = self.tags.get(name)?.as_str();
        Some(value).filter(|value| !value.chars().all(|c| matches!(c, '?' | '.')))
    }

    /// The tags that are true of a mainline that ends in `finish`, with the pieces on `board`.
    pub fn true_of(&self, finish: Finish, board: &Board) -> Tags {
        TagSet::new(self.tags.clone(), self.finish).into_true_of(finish, board)
    }

    pub fn into_true_of(mut self, finish: Finish, board: &Board) -> Tags {
        let mut tags = std::mem::take(&mut self.tags);
        if let Some(count) = tags.get_mut(PLY_COUNT) {
            *count = finish.plies.to_string();
        }
        tags.retain(|name, value| match name.as_str() {
            TERMINATION => self.terminates(value, finish),
            CURRENT_POSITION => value.split(' ').next() == Some(&write_placement(board)),
            _ => true,
        });
        tags
    }

    /// The change that sets a tag, or without a value removes it, if that is allowed.
    pub fn check(&self, name: &str, value: Option<&str>) -> Result<TagChange, GameErrorKind> {
        let is_meant = |known: &&str| known.eq_ignore_ascii_case(name);
        if let Some(derived) = DERIVED_TAGS.into_iter().find(is_meant) {
            return Err(GameErrorKind::DerivedTag(derived));
        }
        let mut known = self.tags.keys().map(String::as_str);
        let name = match known.find(is_meant) {
            _ if self.tags.contains_key(name) => name,
            Some(known) => known,
            None if is_tag_name(name) => standard_name(name),
            None => return Err(GameErrorKind::TagName(name.into())),
        };
        let value = value.map(one_line);
        if let Some(value) = &value {
            let others = self.tags.iter().filter(|(other, _)| *other != name);
            let size: usize = others.map(|(name, value)| written_size(name, value)).sum();
            if size + written_size(name, value) > TAGS_LIMIT {
                return Err(GameErrorKind::LongTags);
            }
        }
        let name = name.into();
        Ok(TagChange { name, value })
    }

    /// Sets or removes a tag. `finish` is how the mainline ends now.
    pub fn change(&mut self, change: &TagChange, finish: Finish) {
        let replaced = Replaced {
            tag: self.swap(change.clone()),
            finish: self.finish,
        };
        self.journal.push(replaced);
        if change.name == TERMINATION {
            self.finish = Some(finish);
        }
    }

    /// Says why the game has ended in `finish`. Without a reason, one that was given for another
    /// result goes.
    pub fn set_termination(&mut self, reason: Option<String>, finish: Finish) {
        let is_outdated = |old: Finish| old.outcome.is_some() && old != finish;
        if reason.is_some() || self.finish.is_some_and(is_outdated) {
            let name = TERMINATION.into();
            self.change(
                &TagChange {
                    name,
                    value: reason,
                },
                finish,
            );
        }
    }

    /// How often a tag has been set or removed.
    pub fn changes(&self) -> usize {
        self.journal.len()
    }

    /// Takes back every change after the first so many.
    pub fn roll_back(&mut self, changes: usize) {
        for replaced in self.journal.split_off(changes).into_iter().rev() {
            self.swap(replaced.tag);
            self.finish = replaced.finish;
        }
    }

    /// Makes a change, and returns the change that would undo it.
    fn swap(&mut self, TagChange { name, value }: TagChange) -> TagChange {
        let value = match value {
            Some(value) => self.tags.insert(name.clone(), value),
            None => self.tags.remove(&name),
        };
        TagChange { name, value }
    }

    /// Whether the `Termination` tag is about the way in which the main line ends now.
    fn terminates(&self, termination: &str, now: Finish) -> bool {
        match self.finish {
            None => legacy::keeps_termination(now),
            // The tag may be set first, and the result declared after it.
            Some(tagged) if tagged.outcome.is_none() && now.outcome.is_some() => {
                tagged.plies == now.plies && !termination.eq_ignore_ascii_case("unterminated")
            }
            Some(tagged) => tagged == now,
        }
    }
}

impl Finish {
    /// The ending to remember for a game with these tags, if one of them is about it.
    pub fn if_tagged(self, tags: &Tags) -> Option<Finish> {
        tags.contains_key(TERMINATION).then_some(self)
    }
}

/// A name that we know with its proper capitals, and any other as it is.
pub fn standard_name(name: &str) -> &str {
    let roster = ROSTER.into_iter().map(|(name, _)| name);
    let mut known = roster.chain([TERMINATION, PLY_COUNT, CURRENT_POSITION]);
    known
        .find(|known| known.eq_ignore_ascii_case(name))
        .unwrap_or(name)
}

pub fn is_tag_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

pub fn fit_the_limit(tags: &Tags) -> bool {
    let sizes = tags.iter().map(|(name, value)| written_size(name, value));
    sizes.sum::<usize>() <= TAGS_LIMIT
}

fn written_size(name: &str, value: &str) -> usize {
    let escapes = value.matches(['"', '\\']).count();
    name.len() + value.len() + escapes + "[ \"\"]\n".len()
}
