//! What 64 cells cannot say about a position, which our workbook carries on a hidden sheet.

use crate::game::{Explanation, Game};
use crate::rules::{Position, Variant};
use crate::sheet::ImportedBoard;

pub const SHEET: &str = "Position";
/// The hidden sheet has these names in its first column, and their values in the second.
pub const NAMES: [&str; 4] = ["FEN", "Variant", "Moves left", "Turn"];
const OPEN: &str = "open";

/// The position that a workbook was exported with.
pub struct Carried(Position);

pub fn rows(game: &Game) -> impl Iterator<Item = [String; 2]> {
    let position = game.position();
    let values = [
        position.fen(),
        position.variant().name().into(),
        position.moves_left().to_string(),
        game.known_turn().map_or(OPEN, |_| "known").into(),
    ];
    let rows = NAMES.into_iter().zip(values);
    rows.map(|(name, value)| [name.into(), value])
}

impl Carried {
    /// The position on a hidden sheet; `None` if the sheet is somebody else's.
    pub fn read(rows: &[[String; 2]; NAMES.len()]) -> Option<Carried> {
        if !rows.iter().map(|[name, _]| name).eq(NAMES) {
            return None;
        }
        let [fen, variant, moves_left, turn] = rows.each_ref().map(|[_, value]| value);
        let position = Position::from_variant_fen(Variant::named(variant)?, fen).ok()?;
        let position = position.with_moves_left(moves_left.parse().ok()?);
        Some(Carried(if turn == OPEN {
            position.reopened()
        } else {
            position
        }))
    }

    pub fn into_position(self) -> Position {
        self.0
    }

    /// The position, if the cells show this one or one legal move from it, and how it came about.
    pub fn follow(&self, shown: &ImportedBoard) -> Option<(Position, String)> {
        let Carried(exported) = self;
        let game = Game::new(exported);
        let (position, story) = match game.inquire(&shown.board).explanations().next()? {
            Explanation::At(_) => (exported.clone(), "as it was exported".into()),
            Explanation::Moves { moves, .. } if let [mv] = moves[..] => {
                let story = format!("with {} played since it was exported", exported.san(mv));
                (exported.play(mv).ok()?, story)
            }
            _ => return None,
        };
        // A turn cell that nobody has touched still speaks of the exported position.
        match shown.turn.filter(|&side| Some(side) != exported.turn()) {
            Some(side) if Some(side) != position.turn() => Some((
                position.settled_for(side).into_owned(),
                format!("{story}, but with {side} to move"),
            )),
            _ => Some((position, story)),
        }
    }
}
