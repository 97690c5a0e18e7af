//! Extinction chess: there is no check, and a side that runs out of any kind of piece loses.

use super::rulebook::{Goal, Rulebook};
use super::standard::BASE;
use crate::board::Role::{self, Bishop, King, Knight, Queen, Rook};
use crate::board::{Board, Color};

pub static RULES: Rulebook = Rulebook {
    name: "extinction",
    summary: "No check; lose all your pieces of any one kind and you lose",
    engine_name: Some("extinction"),
    promotions: &[Queen, Rook, Bishop, Knight, King],
    goal: Goal::Other { is_ruined },
    own_win: "by extinction",
    ..BASE
};

fn is_ruined(before: &Board, after: &Board, side: Color) -> bool {
    Role::ALL
        .into_iter()
        .any(|role| !before.pieces(side, role).is_empty() && after.pieces(side, role).is_empty())
}
