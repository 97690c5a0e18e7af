//! Boards that read, but perhaps not as they were meant.

use std::fmt;

use super::alphabet::Alphabet;
use crate::board::{Board, Color, Role, Square};

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum SheetWarning {
    /// The name of an edge that is all blank.
    BlankEdge(&'static str),
    /// The name of an edge that holds only what may be a note.
    NoteOnEdge(&'static str),
    UpsideDown(Alphabet),
    OtherNumbering,
}

/// What is odd about the position itself.
pub fn oddity(board: &Board, alphabet: Alphabet) -> Option<SheetWarning> {
    if is_upside_down(board) {
        Some(SheetWarning::UpsideDown(alphabet))
    } else if alphabet == Alphabet::Numbers && is_numbered_otherwise(board) {
        Some(SheetWarning::OtherNumbering)
    } else {
        None
    }
}

pub fn oddity_in_numbers(board: &Board) -> Option<SheetWarning> {
    oddity(board, Alphabet::Numbers)
}

/// Whether two sizeable armies stand, on average, well behind each other.
fn is_upside_down(board: &Board) -> bool {
    let mean_rank = |color| {
        let pieces = board.color(color);
        let ranks: f32 = pieces.map(|square| f32::from(square.rank())).sum();
        (pieces.len() >= 5).then(|| ranks / pieces.len() as f32)
    };
    let ranks = mean_rank(Color::White).zip(mean_rank(Color::Black));
    ranks.is_some_and(|(white, black)| white > black + 2.0)
}

/// Whether both back ranks have the pattern of the start position, with other pieces in it.
fn is_numbered_otherwise(board: &Board) -> bool {
    use Role::{Bishop, King, Knight, Queen, Rook};
    const USUAL: [Role; 8] = [Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook];

    let back_rank = |color: Color| -> Option<Vec<Role>> {
        let piece = |file| board.piece_at(Square::at(file, color.rank(0)));
        (0..8).map(|file| Some(piece(file)?.role)).collect()
    };
    let Some(roles) = back_rank(Color::White) else {
        return false;
    };
    let pairs_alike = |i: usize| (0..i).all(|j| (roles[i] == roles[j]) == (USUAL[i] == USUAL[j]));
    roles != USUAL && (0..8).all(pairs_alike) && back_rank(Color::Black).as_ref() == Some(&roles)
}

impl fmt::Display for SheetWarning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const PIN_IT: &str = "check the position, and fill the edge with 0 or label the board";
        match self {
            SheetWarning::BlankEdge(edge) => write!(
                f,
                "all of {edge} is blank, and spreadsheets crop blank edges; {PIN_IT}"
            ),
            SheetWarning::NoteOnEdge(edge) => write!(
                f,
                "all that is read as {edge} stands beside words, and may be a note; {PIN_IT}"
            ),
            SheetWarning::UpsideDown(alphabet) => write!(
                f,
                "the board looks upside down: {}, and Black starts on rank 8, \
                 the first row unless labels say otherwise",
                alphabet.convention()
            ),
            SheetWarning::OtherNumbering => f.write_str(
                "the back ranks look like the start position with the pieces numbered another way; \
                 here 1 is a pawn, 2 a knight, 3 a bishop, 4 a rook, 5 a queen and 6 a king",
            ),
        }
    }
}
