//! What a language calls the pieces.

use std::borrow::Cow;

use crate::board::Role;

const ENGLISH: [char; 5] = ['K', 'Q', 'R', 'B', 'N'];

/// The letters of king, queen, rook, bishop and knight.
///
/// ```
/// assert_eq!("KQRBN".parse(), Ok(boardedit::Letters::default()));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Letters {
    foreign: Option<[char; 5]>,
}

impl Letters {
    /// `None` unless `text` is five different capitals.
    pub(crate) fn spelled(text: &str) -> Option<Letters> {
        let letters: [char; 5] = text.chars().collect::<Vec<_>>().try_into().ok()?;
        let is_sound = |&letter: &char| {
            letter.is_alphabetic() && !letter.is_lowercase() && text.matches(letter).count() == 1
        };
        let foreign = (letters != ENGLISH).then_some(letters);
        letters.iter().all(is_sound).then_some(Letters { foreign })
    }

    /// The capitals of king, queen, rook, bishop and knight.
    pub(crate) fn capitals(&self) -> [char; 5] {
        self.foreign.unwrap_or(ENGLISH)
    }

    pub(crate) fn are_english(&self) -> bool {
        self.foreign.is_none()
    }

    /// The piece that a capital stands for, here or else in English.
    pub(crate) fn role(&self, letter: char) -> Option<Role> {
        let own = self.capitals();
        let index = own.iter().position(|&own| own == letter);
        Role::from_letter(index.map_or(letter, |index| ENGLISH[index]))
    }

    /// `text` with a capital for a piece's small letter at its start, unless that is also a file's.
    pub(crate) fn capitalise<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let mut rest = text.chars();
        let small = rest
            .next()
            .filter(|first| first.is_lowercase() && !('a'..='h').contains(first));
        let capital = small.and_then(|small| small.to_uppercase().next());
        match capital.filter(|capital| self.capitals().contains(capital)) {
            Some(capital) => format!("{capital}{}", rest.as_str()).into(),
            None => text.into(),
        }
    }

    /// A move with English letters; `None` if it has one that means nothing, or something else,
    /// here.
    pub(crate) fn translate<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        let Some(foreign) = self.foreign else {
            return Some(text.into());
        };
        let meaning = |letter| Some(ENGLISH[foreign.iter().position(|&own| own == letter)?]);
        // The `b` of `e7e8b` is English in from-to notation, and Hungarian for a rook.
        let last = text.chars().next_back()?;
        let capital = last.to_ascii_uppercase();
        if last != capital && meaning(capital).is_some_and(|english| english != capital) {
            return None;
        }
        let english = |letter| meaning(letter).or((!ENGLISH.contains(&letter)).then_some(letter));
        text.chars().map(english).collect()
    }
}
