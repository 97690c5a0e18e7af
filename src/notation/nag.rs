//! Numeric annotation glyphs: `$1` is `!`, `$16` is `±`.

use std::fmt;

/// A judgement of a move or a position, by its number in the PGN standard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Nag(pub u16);

/// Each sign with its NAG. Of several signs for one NAG, the first is printed.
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

/// How SCID and ChessBase spell evaluations in ASCII. These signs are read, and never printed.
const ASCII_SIGNS: [(&str, u16); 9] = [
    ("~", 13),
    ("~~", 13),
    ("+--", 20),
    ("--+", 21),
    ("=/&", 44),
    ("=/~", 44),
    ("=~", 44),
    ("~=", 44),
    ("~/=", 44),
];

/// The other signs of SCID and ChessBase, by SCID's numbers. Each counts only as a word of its own,
/// since joined to a move it could be a piece or a slip.
#[rustfmt::skip]
const WORD_SIGNS: [(&str, u16); 38] = [
    ("[]", 8), ("ZZ", 22), ("zz", 23), ("|^", 36), ("+>", 40), ("->", 41),
    ("[+]", 48), ("[++]", 50),
    (">", 54), (">>", 56), (">>>", 58), ("<", 60), ("<<", 62), ("<<<", 64),
    ("<+>", 130), ("<->", 131), ("<++>", 132), ("<-->", 133), ("<+++>", 134), ("<--->", 135),
    ("/\\", 140), ("(_)", 142), (">=", 142), ("<=", 143), ("R", 144), ("RR", 145),
    ("x", 147), ("_|_", 148), ("<=>", 149), ("/", 150), ("BB", 151), ("Bb", 153), ("||", 190),
    ("D", 201), ("(D)", 201), ("o^", 212), ("|_", 214), ("_|", 215),
];

/// What a NAG judges. A move has at most one mark and one evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NagKind {
    /// `!` to `?!`.
    Mark,
    /// Who stands better.
    Evaluation,
    Other,
}

impl Nag {
    /// The NAG that asks for a diagram in print.
    pub const DIAGRAM: Nag = Nag(201);

    /// The NAG that all of `text` is: one sign, or a number such as `$14`.
    pub fn parse(text: &str) -> Option<Nag> {
        if let Some(digits) = text.strip_prefix('$') {
            let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit());
            return digits.parse().ok().filter(|_| is_plain).map(Nag);
        }
        let mut signs = SIGNS.iter().chain(&ASCII_SIGNS).chain(&WORD_SIGNS);
        signs.find_map(|&(sign, number)| (sign == text).then_some(Nag(number)))
    }

    pub fn kind(self) -> NagKind {
        match self.0 {
            1..=6 => NagKind::Mark,
            10..=21 => NagKind::Evaluation,
            _ => NagKind::Other,
        }
    }

    /// The longest sign that `text` starts with, and what follows it.
    pub fn split(text: &str) -> Option<(Nag, &str)> {
        let signs = SIGNS.iter().chain(&ASCII_SIGNS);
        let fitting = signs.filter(|(sign, _)| text.starts_with(sign));
        let &(sign, number) = fitting.max_by_key(|(sign, _)| sign.len())?;
        Some((Nag(number), &text[sign.len()..]))
    }

    /// The `!` or `?!` among some signs, as a history has it.
    pub fn typed(signs: &str) -> Option<Nag> {
        if signs.is_empty() {
            return None;
        }
        let marks: String = signs.matches(['!', '?']).collect();
        Nag::split(&marks).map(|(nag, _)| nag)
    }

    /// Whether the NAG is one of the six marks that judge a move, of which a move has one.
    pub fn is_mark(self) -> bool {
        self.kind() == NagKind::Mark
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_sign_or_number_is_parsed() {
        for (text, number, kind) in [
            ("??", 4, NagKind::Mark),
            ("±", 16, NagKind::Evaluation),
            ("$21", 21, NagKind::Evaluation),
            ("RR", 145, NagKind::Other),
        ] {
            assert_eq!(Nag::parse(text), Some(Nag(number)));
            assert_eq!(Nag(number).kind(), kind);
        }
        for text in ["", "$", "$+1", "$99999", "!±", "14"] {
            assert_eq!(Nag::parse(text), None, "{text}");
        }
    }
}
