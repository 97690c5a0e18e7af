//! What stands before a game's moves. It is kept as bytes, in storage that the
//! next game reuses, and only a tag that is asked for becomes text.

use std::borrow::Cow;
use std::ops::Range;

use super::comment::COMMENT_LIMIT;
use super::dialect::decode;
use super::tag::{Tag, unescape};
use crate::game::{Tags, standard_name};
use crate::notation::read_result;
use crate::rules::Outcome;
use crate::text::quote_bytes;

#[derive(Default)]
pub struct Header {
    bytes: Vec<u8>,
    tags: Vec<Pair>,
    /// Those before, among and after the tags.
    comments: Vec<Range<usize>>,
    warnings: Vec<String>,
}

struct Pair {
    name: Range<usize>,
    value: Range<usize>,
}

impl Header {
    /// A tag's value. Programs differ on the capitals of names, and missing a `Fen` would replay
    /// another game.
    pub fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        self.raw(name.as_bytes()).map(unescape)
    }

    /// What the Result tag records.
    pub fn result(&self) -> Option<Outcome> {
        read_result(&self.get("Result")?)
    }

    pub(super) fn raw(&self, name: &[u8]) -> Option<&[u8]> {
        let mut pairs = self.tags.iter().rev();
        let pair = pairs.find(|pair| {
            pair.name.len() == name.len() && self.at(&pair.name).eq_ignore_ascii_case(name)
        })?;
        Some(self.at(&pair.value))
    }

    pub(super) fn tags(&self) -> Tags {
        let text = |pair: &Pair| {
            let (name, value) = (self.at(&pair.name), self.at(&pair.value));
            (standard_name(&decode(name)).into(), unescape(value).into())
        };
        self.tags.iter().map(text).collect()
    }

    pub(super) fn has_tags(&self) -> bool {
        !self.tags.is_empty()
    }

    pub(super) fn has_tag(&self, name: &[u8]) -> bool {
        self.tags.iter().any(|pair| self.at(&pair.name) == name)
    }

    pub(super) fn comments(&self) -> impl Iterator<Item = &[u8]> {
        self.comments.iter().map(|range| self.at(range))
    }

    pub(super) fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Comments beyond this are left to stream past with the moves.
    pub(super) fn has_room_for_comments(&self) -> bool {
        self.bytes.len() + self.comments.len() * size_of::<Range<usize>>() < 2 * COMMENT_LIMIT
    }

    pub(super) fn clear(&mut self) {
        self.bytes.clear();
        self.tags.clear();
        self.comments.clear();
        self.warnings.clear();
    }

    pub(super) fn add_tag(&mut self, tag: &Tag) {
        let (name, value) = (self.keep(tag.name), self.keep(tag.value));
        self.tags.push(Pair { name, value });
        if tag.lacks_quote {
            self.warnings.push(format!(
                "the tag {} lacks its closing quote; it is read up to its ]",
                quote_bytes(tag.name)
            ));
        }
    }

    pub(super) fn add_comment(&mut self, text: &[u8]) {
        let range = self.keep(text);
        self.comments.push(range);
    }

    fn keep(&mut self, text: &[u8]) -> Range<usize> {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(text);
        start..self.bytes.len()
    }

    fn at(&self, range: &Range<usize>) -> &[u8] {
        &self.bytes[range.clone()]
    }
}
