//! The answers to questions about one position.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::Serialize;

use super::{Drawing, JsonMove};
use crate::board::{Bitboard, Board, Color, Piece, Square};
use crate::game::Game;
use crate::render::Palette;
use crate::rules::Position;

#[derive(Serialize)]
pub struct Picture {
    diagram: String,
    fen: String,
    /// The diagram as printed: in colour, if standard output takes colour.
    #[serde(skip)]
    text: String,
}

#[derive(Serialize)]
pub struct Occupant {
    square: String,
    piece: Option<JsonPiece>,
    hole: bool,
}

#[derive(Serialize)]
struct JsonPiece {
    color: &'static str,
    role: &'static str,
}

#[derive(Serialize)]
pub struct LegalMoves {
    pub moves: Vec<JsonMove>,
    /// How the text spells a move.
    #[serde(skip)]
    pub spelling: fn(&JsonMove) -> &str,
}

#[derive(Serialize)]
pub struct Attacks<'a> {
    #[serde(skip)]
    position: &'a Position,
    #[serde(serialize_with = "name")]
    square: Square,
    #[serde(serialize_with = "names")]
    attacks: Bitboard,
    #[serde(serialize_with = "names")]
    controls: Bitboard,
    #[serde(serialize_with = "names")]
    attacked_by: Bitboard,
    #[serde(serialize_with = "names")]
    defended_by: Bitboard,
}

#[derive(Serialize)]
pub struct Valid {
    pub valid: bool,
    pub file: String,
}

#[derive(Serialize)]
pub struct Differences {
    squares: Vec<Difference>,
}

#[derive(Serialize)]
struct Difference {
    square: String,
    here: Option<JsonPiece>,
    there: Option<JsonPiece>,
}

/// How many move paths there are.
#[derive(Serialize)]
pub struct Perft {
    pub depth: u8,
    pub nodes: u64,
    /// By first move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub divide: Option<BTreeMap<String, u64>>,
}

impl Picture {
    pub fn of(game: &Game, drawing: Drawing) -> Picture {
        Picture {
            diagram: drawing.draw(game, Palette::Plain),
            fen: game.position().fen(),
            text: drawing.for_standard_output(game),
        }
    }
}

impl Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Occupant {
    pub fn of(position: &Position, square: Square) -> Occupant {
        Occupant {
            square: square.to_string(),
            piece: position.piece_at(square).map(JsonPiece::from),
            hole: position.variant().holes().contains(square),
        }
    }

    fn in_words(&self) -> String {
        match &self.piece {
            None if self.hole => "hole".into(),
            piece => JsonPiece::or_empty(piece.as_ref()),
        }
    }
}

impl Display for Occupant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.in_words())
    }
}

impl From<Piece> for JsonPiece {
    fn from(piece: Piece) -> JsonPiece {
        JsonPiece {
            color: piece.color.name(),
            role: piece.role.name(),
        }
    }
}

impl JsonPiece {
    fn or_empty(piece: Option<&JsonPiece>) -> String {
        piece.map_or("empty".into(), |it| format!("{} {}", it.color, it.role))
    }
}

impl Display for LegalMoves {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut lines = self.moves.iter().map(self.spelling);
        lines.try_for_each(|line| writeln!(f, "{line}"))
    }
}

impl Attacks<'_> {
    pub fn of(position: &Position, square: Square) -> Attacks<'_> {
        let by = |side| position.attackers(square, side);
        let mut answer = Attacks {
            position,
            square,
            attacks: Bitboard::EMPTY,
            controls: Bitboard::EMPTY,
            attacked_by: by(Color::White) | by(Color::Black),
            defended_by: Bitboard::EMPTY,
        };
        if let Some(piece) = position.piece_at(square) {
            answer.controls = position.attacks(square, piece) - position.variant().holes();
            answer.attacks = answer.controls & position.board().color(!piece.color);
            answer.attacked_by = by(!piece.color);
            answer.defended_by = by(piece.color);
        }
        answer
    }
}

impl Display for Attacks<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let content = |square| Occupant::of(self.position, square).in_words();
        let standing = |square| format!("{} on {square}", content(square));
        let pieces = |squares: Bitboard| or_nothing(squares.map(standing));
        if self.position.piece_at(self.square).is_none() {
            writeln!(f, "{}: {}", self.square, content(self.square))?;
            return writeln!(f, "attacked by: {}", pieces(self.attacked_by));
        }
        writeln!(f, "{}", standing(self.square))?;
        writeln!(f, "attacks: {}", pieces(self.attacks))?;
        writeln!(
            f,
            "controls: {}",
            or_nothing(self.controls.map(|at| at.to_string()))
        )?;
        writeln!(f, "attacked by: {}", pieces(self.attacked_by))?;
        writeln!(f, "defended by: {}", pieces(self.defended_by))
    }
}

impl Display for Valid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "valid")
    }
}

impl Differences {
    pub fn between(here: &Board, there: &Board) -> Differences {
        let difference = |square: Square| Difference {
            square: square.to_string(),
            here: here.piece_at(square).map(JsonPiece::from),
            there: there.piece_at(square).map(JsonPiece::from),
        };
        let differing = here.placement().differences(there.placement());
        Differences {
            squares: differing.map(difference).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.squares.is_empty()
    }
}

impl Display for Differences {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for Difference {
            square,
            here,
            there,
        } in &self.squares
        {
            let [here, there] = [here, there].map(|piece| JsonPiece::or_empty(piece.as_ref()));
            writeln!(f, "{square}: {here} here, {there} there")?;
        }
        Ok(())
    }
}

impl Display for Perft {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (mv, count) in self.divide.iter().flatten() {
            writeln!(f, "{mv} {count}")?;
        }
        writeln!(f, "{}", self.nodes)
    }
}

fn or_nothing(items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.collect();
    if items.is_empty() {
        "nothing".into()
    } else {
        items.join(", ")
    }
}

fn name<S: serde::Serializer>(square: &Square, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(square)
}

fn names<S: serde::Serializer>(squares: &Bitboard, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(squares.map(|square| square.to_string()))
}
