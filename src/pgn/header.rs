//! One game's text, read as far as its tags, and the position that they say it starts from.
//! Only a tag that is asked for becomes a string.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::dialect::decode;
use super::error::{PgnErrorKind, TAG_BYTES, TAGS_LIMIT};
use super::lexer::{Lexer, Token};
use super::tag::{Tag, unescape};
use crate::game::{DERIVED_TAGS, ROSTER, Tags, standard_name};
use crate::notation::Fen;
use crate::rules::{Mode, Position, Variant};
use crate::warning::Warning;

/// Room for the tags of most games. A repeated name is looked for only among so many.
const USUAL_TAGS: usize = 24;

/// The standard start, built once since that takes as long as replaying a game.
pub static STANDARD_START: LazyLock<Position> = LazyLock::new(|| Variant::STANDARD.start());

/// A game, good or bad, whose moves are still to be read.
pub struct GameText<'a> {
    pub header: TagSection<'a>,
    pub(super) movetext: Lexer<'a>,
    /// The game's place in a file, from 1.
    pub(super) number: Option<usize>,
    /// Where the game starts unless its tags say otherwise.
    pub(super) start: &'a Position,
    /// The warnings of the splitter: of text beside the game, and of games inside a comment.
    pub(super) strays: &'a [Warning],
}

/// What stands before a game's moves: its tags, and comments round them.
pub struct TagSection<'a> {
    text: &'a [u8],
    tags: Vec<Tag<'a>>,
    /// The first bracket that opens no tag, and all that follows it.
    bad_tag: Option<&'a [u8]>,
    /// How many bytes the tags take.
    size: usize,
    has_comments: bool,
}

impl<'a> GameText<'a> {
    pub fn new(text: &'a [u8]) -> GameText<'a> {
        let mut movetext = Lexer::new(text);
        GameText {
            header: TagSection::read(&mut movetext),
            movetext,
            number: None,
            start: &STANDARD_START,
            strays: &[],
        }
    }

    /// Movetext from a given position, or a whole game, whose FEN or Variant tag then counts.
    pub fn starting_at(start: &'a Position, text: &'a str) -> GameText<'a> {
        GameText {
            start,
            ..GameText::new(text.as_bytes())
        }
    }

    pub(super) fn first_position(
        &self,
        mode: Mode,
        warnings: &mut Vec<Warning>,
    ) -> Result<Position, PgnErrorKind> {
        let name = self.header.known("Variant");
        let named =
            |name: &str| Variant::named(name).ok_or_else(|| PgnErrorKind::Variant(name.into()));
        let variant = name.as_deref().map(named).transpose()?;
        let variant = variant.filter(|_| name.as_deref().is_some_and(names_rules));
        let mut position = match (self.header.known("FEN"), variant) {
            (Some(text), variant) => {
                let fen = Fen::read_in(&text, variant)?;
                warnings.extend(fen.warnings());
                let position = match mode {
                    Mode::Strict => fen.position.still_placing(),
                    Mode::Free => fen.position,
                };
                position.require_valid(mode)?;
                position
            }
            (None, Some(variant)) if variant != self.start.variant() => {
                match variant.numbered_starts() {
                    // Of many start positions, the usual one goes without saying.
                    Some(_) => Fen::read(&STANDARD_START.fen(), variant)?.position,
                    None => variant.start(),
                }
            }
            (None, _) => self.start.clone(),
        };
        if let Some(text) = self.header.known("MovesLeft") {
            let moves = text
                .parse()
                .map_err(|_| PgnErrorKind::MovesLeft(text.into()))?;
            position = position.with_moves_left(moves);
        }
        Ok(position)
    }
}

/// Whether a `Variant` tag says what the rules are. Lichess's `From Position` leaves them open.
pub fn names_rules(variant: &str) -> bool {
    !variant.to_lowercase().ends_with("position")
}

impl<'a> TagSection<'a> {
    /// Reads the whole section even if part is bad, so that the rest is not taken for another game.
    pub(super) fn read(lexer: &mut Lexer<'a>) -> TagSection<'a> {
        let mut header = TagSection {
            text: lexer.rest(),
            tags: Vec::new(),
            bad_tag: None,
            size: 0,
            has_comments: false,
        };
        let mut follows_blank_line = false;
        while let Some(first) = lexer.peek() {
            follows_blank_line |= lexer.follows_blank_line();
            if first != b'[' {
                if lexer.sound_comment().is_none() {
                    break;
                }
                header.has_comments = true;
                continue;
            }
            let Some(tag) = Tag::scan(lexer.rest()) else {
                header.bad_tag.get_or_insert(lexer.rest());
                lexer.bad_tag();
                continue;
            };
            // Blank lines occur among one game's tags too. A name seen again tells the two apart.
            let mut earlier = header.tags.iter().take(USUAL_TAGS);
            if follows_blank_line && earlier.any(|earlier| earlier.name == tag.name) {
                break;
            }
            follows_blank_line = false;
            header.size += lexer.take(tag.length).len();
            if header.tags.is_empty() {
                header.tags.reserve(USUAL_TAGS);
            }
            if header.size <= TAG_BYTES {
                header.tags.push(tag);
            }
        }
        header.text = &header.text[..header.text.len() - lexer.rest().len()];
        lexer.is_double_forfeit = header.raw("Result") == Some(b"0-0");
        header
    }

    /// A tag's value, by its name in any letter case: to overlook a `Fen` would replay another
    /// game.
    pub fn get(&self, name: &str) -> Option<Cow<'a, str>> {
        self.raw(name).map(unescape)
    }

    /// Every name and value, in the order of the file.
    pub fn iter(&self) -> impl Iterator<Item = (Cow<'a, str>, Cow<'a, str>)> {
        let tags = self.tags.iter();
        tags.map(|tag| (decode(tag.name), unescape(tag.value)))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.size == 0
    }

    /// A tag's value, unless it is one that stands for none.
    pub(super) fn known(&self, name: &str) -> Option<Cow<'a, str>> {
        let value = self.get(name);
        value.filter(|value| !matches!(value.trim(), "" | "?" | "-" | "*"))
    }

    pub(super) fn to_tags(&self) -> Tags {
        let tags = self.iter();
        tags.map(|(name, value)| (standard_name(&name).into(), value.into()))
            .collect()
    }

    /// The comments among the tags.
    pub(super) fn comments(&self) -> impl Iterator<Item = Token<'a>> {
        let mut lexer = Lexer::new(if self.has_comments { self.text } else { &[] });
        std::iter::from_fn(move || {
            while lexer.peek()? == b'[' {
                lexer.take(Tag::scan(lexer.rest())?.length);
            }
            match lexer.peek()? {
                b';' => lexer.sound_comment().map(Token::LineComment),
                _ => lexer.sound_comment().map(Token::Comment),
            }
        })
    }

    /// A warning for each tag that is given again with another value.
    pub(super) fn repetitions(&self) -> Vec<Warning> {
        if !self.may_repeat_a_name() {
            return Vec::new();
        }
        let mut seen = BTreeMap::new();
        let repetitions = self.iter().filter_map(|(name, value)| {
            let earlier = seen.insert(name.to_lowercase(), value.clone());
            Some(Warning::RepeatedTag {
                earlier: earlier.filter(|earlier| *earlier != value)?.into(),
                name: name.into(),
                later: value.into(),
            })
        });
        repetitions.collect()
    }

    /// A quick test that spares nearly every game the strings of `repetitions`.
    fn may_repeat_a_name(&self) -> bool {
        // Each name sets one bit, and names are compared only if that bit is set already.
        let mut sketches = 0_u128;
        let is_repeated = |(index, tag): (usize, &Tag)| {
            let letter = |byte: Option<&u8>| byte.map_or(0, |byte| usize::from(byte & 0x1f));
            let hash = 7 * letter(tag.name.first()) + 3 * letter(tag.name.last()) + tag.name.len();
            let sketch = 1 << (hash % 128);
            let is_seen = sketches & sketch != 0;
            sketches |= sketch;
            let is_same = |earlier: &Tag| earlier.name.eq_ignore_ascii_case(tag.name);
            is_seen && self.tags[..index].iter().any(is_same)
        };
        self.tags.len() > 2 * USUAL_TAGS || self.tags.iter().enumerate().any(is_repeated)
    }

    /// What is wrong with the tags: an error, or else the warnings.
    pub(super) fn check(&self) -> Result<Vec<Warning>, PgnErrorKind> {
        if let Some(text) = self.bad_tag {
            return Err(Lexer::new(text).bad_tag());
        }
        if self.size > TAG_BYTES || self.size > TAGS_LIMIT / 2 && self.characters() > TAGS_LIMIT {
            return Err(PgnErrorKind::LongTags);
        }
        let unclosed = self.tags.iter().filter(|tag| tag.lacks_quote);
        let warning = |tag: &Tag| Warning::UnclosedTag(decode(tag.name).into());
        Ok(unclosed.map(warning).collect())
    }

    /// The size of the tags without those that an export adds, so that exported tags still fit.
    fn characters(&self) -> usize {
        let is_added = |name: &str, value: &str| {
            let is_derived = DERIVED_TAGS.contains(&name) || name == "PlyCount";
            is_derived && value.len() < 256 || ROSTER.contains(&(name, value))
        };
        self.iter()
            .filter(|(name, value)| !is_added(name, value))
            .map(|(name, value)| name.len() + value.chars().count() + "[ \"\"]".len())
            .sum()
    }

    fn raw(&self, name: &str) -> Option<&'a [u8]> {
        let mut tags = self.tags.iter().rev();
        let tag = tags.find(|tag| tag.name.eq_ignore_ascii_case(name.as_bytes()))?;
        Some(tag.value)
    }
}
