//! Numeric annotation glyphs: `$1` is `!`, `$16` is `±`.

use std::fmt;

/// A judgement of a move or a position, by its number in the PGN standard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nag(pub u16);

/// The first spelling of a number is the one that is printed.
const SIGNS: [(&str, u16); 46] = [
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("‼", 3),
    ("⁇", 4),
    ("⁉", 5),
    ("⁈", 6),
    ("□", 7),
    ("=", 10),
    ("∞", 13),
    ("⩲", 14),
    ("+=", 14),
    ("+/=", 14),
    ("⩱", 15),
    ("=+", 15),
    ("=/+", 15),
    ("±", 16),
    ("+/-", 16),
    ("+/−", 16),
    ("∓", 17),
    ("-/+", 17),
    ("−/+", 17),
    ("+-", 18),
    ("+−", 18),
    ("+–", 18),
    ("-+", 19),
    ("−+", 19),
    ("–+", 19),
    ("⨀", 22),
    ("⊙", 22),
    ("○", 26),
    ("⟳", 32),
    ("↑", 36),
    ("→", 40),
    ("=/∞", 44),
    ("=∞", 44),
    ("⇆", 132),
    ("⇄", 132),
    ("⨁", 138),
    ("∆", 140),
    ("⌓", 142),
    ("N", 146),
    ("TN", 146),
];

impl Nag {
    /// The longest sign that `text` starts with, and what follows it.
    pub fn split(text: &str) -> Option<(Nag, &str)> {
        let fitting = SIGNS.iter().filter(|(sign, _)| text.starts_with(sign));
        let &(sign, number) = fitting.max_by_key(|(sign, _)| sign.len())?;
        Some((Nag(number), &text[sign.len()..]))
    }

    /// The `!` or `?!` among the signs that end a typed move.
    pub fn typed(signs: &str) -> Option<Nag> {
        if signs.is_empty() {
            return None;
        }
        let marks: String = signs.matches(['!', '?']).collect();
        Nag::split(&marks).map(|(nag, _)| nag)
    }

    /// Whether it is one of the six marks that judge a move, of which a move has one.
    pub fn is_mark(self) -> bool {
        (1..=6).contains(&self.0)
    }

    pub fn sign(self) -> Option<&'static str> {
        let found = SIGNS.iter().find(|&&(_, number)| number == self.0);
        found.map(|&(sign, _)| sign)
    }
}

impl fmt::Display for Nag {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "${}", self.0)
    }
}
