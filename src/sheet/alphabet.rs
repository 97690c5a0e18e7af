//! The ways of writing a piece, and what a cell means in each.

use super::grid::Cell;
use crate::board::{Color, Piece, Role};

/// Empty squares as diagrams draw them. `#`, `##` and `●` are the holes in our own.
const EMPTY_MARKS: [&str; 12] = [
    ".", "-", "_", "0", "·", "⭘", "..", "--", "__", "#", "##", "●",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alphabet {
    /// `6` and `-2`
    Numbers,
    /// `K` and `n`
    Letters,
    /// `wK` and `bN`
    Pairs,
    /// `♔` and `♞`
    Glyphs,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GridCellKind {
    Blank,
    /// A piece, or an empty square that is written out.
    Square(Option<Piece>),
    /// No square, but what a typo on the board looks like: another number, a letter or two, `(4)`,
    /// `#REF!`, a formula.
    Typo,
    Text,
    Label,
}

impl GridCellKind {
    pub fn is_written_square(self) -> bool {
        matches!(self, GridCellKind::Square(_))
    }

    pub fn is_word(self) -> bool {
        matches!(self, GridCellKind::Typo | GridCellKind::Text)
    }
}

impl Alphabet {
    pub const ALL: [Alphabet; 4] = [
        Alphabet::Numbers,
        Alphabet::Letters,
        Alphabet::Pairs,
        Alphabet::Glyphs,
    ];

    pub fn kind(self, cell: &Cell) -> GridCellKind {
        let is_empty_square = match self {
            Alphabet::Numbers => cell.number == Some(0.0),
            _ => EMPTY_MARKS.contains(&&*cell.text),
        };
        if cell.text.is_empty() {
            GridCellKind::Blank
        } else if is_empty_square {
            GridCellKind::Square(None)
        } else if let Some(piece) = self.piece(cell) {
            GridCellKind::Square(Some(piece))
        } else if is_typo(cell) {
            GridCellKind::Typo
        } else {
            GridCellKind::Text
        }
    }

    pub fn piece(self, cell: &Cell) -> Option<Piece> {
        match (self, cell.text.as_bytes()) {
            (Alphabet::Numbers, _) => {
                let whole = cell.number.filter(|number| number.fract() == 0.0)?;
                Piece::from_number(whole as i8)
            }
            (Alphabet::Letters, &[letter]) => Piece::from_letter(letter.into()),
            (Alphabet::Pairs, &[side, letter]) => {
                let is_side =
                    |color: &Color| color.letter() == char::from(side.to_ascii_lowercase());
                let color = Color::BOTH.into_iter().find(is_side)?;
                Some(color.piece(Role::from_letter(letter.into())?))
            }
            // A workbook that is saved as shown has numbers where pieces were typed in.
            (Alphabet::Glyphs, _) if cell.number.is_some() => Alphabet::Numbers.piece(cell),
            (Alphabet::Glyphs, _) => {
                let glyph = cell.text.trim_end_matches(is_variation_selector);
                let glyph: char = glyph.parse().ok()?;
                Piece::all().find(|piece| piece.figurine() == glyph)
            }
            (Alphabet::Letters | Alphabet::Pairs, _) => None,
        }
    }

    /// The alphabet in which a cell is a piece.
    pub fn of(cell: &Cell) -> Option<Alphabet> {
        let knows = |alphabet: &Alphabet| alphabet.piece(cell).is_some();
        Alphabet::ALL.into_iter().find(knows)
    }

    pub fn name(self) -> &'static str {
        match self {
            Alphabet::Numbers => "numbers",
            Alphabet::Letters => "letters",
            Alphabet::Pairs => "letters such as wK and bN",
            Alphabet::Glyphs => "chess glyphs",
        }
    }

    /// How the sides are told apart.
    pub fn convention(self) -> &'static str {
        match self {
            Alphabet::Numbers => "positive numbers are White",
            Alphabet::Letters => "capitals are White",
            Alphabet::Pairs => "w is White",
            Alphabet::Glyphs => "hollow pieces are White",
        }
    }

    /// What a square may hold.
    pub fn advice(self) -> &'static str {
        match self {
            Alphabet::Numbers => "use -6 to 6",
            Alphabet::Letters => {
                "this board is in letters: use KQRBNP, kqrbnp, and a dot for an empty square"
            }
            Alphabet::Pairs => {
                "this board is in pairs: use w or b before one of KQRBNP, and a dot for an empty square"
            }
            Alphabet::Glyphs => {
                "this board is in glyphs: use ♔♕♖♗♘♙, ♚♛♜♝♞♟, and a dot for an empty square"
            }
        }
    }
}

/// What stands on the square that a cell shows, in whichever alphabet; `None` if it is no square.
pub fn read_square(text: &str) -> Option<Option<Piece>> {
    if matches!(text, "" | "None" | "null") || EMPTY_MARKS.contains(&text) {
        return Some(None);
    }
    let cell = Cell::new(text);
    Alphabet::ALL
        .into_iter()
        .find_map(|alphabet| match alphabet.kind(&cell) {
            GridCellKind::Square(piece) => Some(piece),
            _ => None,
        })
}

/// Phones and chat programs put a variation selector after `♟`, to choose between text and emoji.
pub fn is_variation_selector(character: char) -> bool {
    matches!(character, '\u{fe0e}' | '\u{fe0f}')
}

fn is_typo(cell: &Cell) -> bool {
    match cell.text.as_bytes() {
        [_]
        | [_, _]
        | [b'(', _, b')']
        | [b'=', b'0'..=b'9' | b'A'..=b'Z' | b'-' | b'[' | b'$', ..] => true,
        [b'#', b'A'..=b'Z', .., b'!' | b'?' | b'A'] => true,
        _ => cell.number.is_some() || Alphabet::of(cell).is_some(),
    }
}
