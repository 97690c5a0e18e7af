//! Text to and from moves and positions: from-to, SAN and FEN.

mod claims;
mod fen;
mod input;
mod letters;
mod markup;
mod nag;
mod number;
mod parsed_move;
mod resolve;
mod result;
mod san;
#[cfg(test)]
mod tests;
mod typed;
mod word;

pub use claims::{Claims, is_won};
pub use fen::{
    Fen, FenError, FenRank, ascii, looks_like_fen, read_placement, split_fen, write_integer,
    write_placement,
};
pub use input::{MoveError, MoveInput, split_pawn_moves};
pub use letters::Letters;
pub use markup::{Arrow, Circle, DIAGRAM_SIGN, Markup, Tint, prose};
pub use nag::{Nag, NagKind};
pub use number::{MoveNumber, Prefix};
pub use parsed_move::{Extra, NotAMove, ParsedMove};
pub use result::{is_result, read_result};
pub use typed::{DRAW_OFFER, read_moves, read_moves_past_nags};
pub use word::{
    HERE, LetterSign, Word, has_foreign_letter, is_invisible, join_prefixes, names_square,
};

use std::fmt;
use std::str::FromStr;

use crate::rules::{Mode, Move, Position, Variant};

impl Position {
    /// Reads a position of standard chess, or of Chess960 if its castling rights make sense only
    /// there. The position need not be one that moves can be made in.
    ///
    /// Besides FEN, this takes the pieces alone (which leaves the turn open), `_` or `%20` for
    /// spaces, the address of Lichess's editor or analysis board, and EPD. The FEN may end after
    /// any field, and words after it are passed over.
    ///
    /// ```
    /// use boardedit::Position;
    ///
    /// let position = Position::from_fen("4k3/8/8/8/8/8/4P3/4K3 b - - 0 1")?;
    /// assert_eq!(position, Position::from_fen("4k3/8/8/8/8/8/4P3/4K3 b - - bm Ke7;")?);
    /// assert_eq!(Position::from_fen("4k3/8/8/8/8/8/4P3/4K3")?.turn(), None);
    /// # Ok::<(), boardedit::FenError>(())
    /// ```
    pub fn from_fen(fen: &str) -> Result<Position, FenError> {
        Fen::read_alone(fen, None)?.into_whole_position()
    }

    /// As [`Position::from_fen`], by the rules of any variant.
    ///
    /// ```
    /// use boardedit::{Position, Variant};
    ///
    /// let fairy = Variant::named("fairy").unwrap();
    /// assert!(Position::from_variant_fen(fairy, "4k3/8/3Q4/8/8/8/8/4K3 b - -")?.is_check());
    /// # Ok::<(), boardedit::FenError>(())
    /// ```
    pub fn from_variant_fen(variant: Variant, fen: &str) -> Result<Position, FenError> {
        Fen::read_alone(fen, Some(variant))?.into_whole_position()
    }

    /// The six fields of FEN, with an en passant square only where the capture is legal.
    ///
    /// ```
    /// let start = boardedit::Variant::STANDARD.start();
    /// assert_eq!(start.fen(), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    /// ```
    pub fn fen(&self) -> String {
        ascii(|out| self.write_fen(out))
    }

    /// The legal move that text means, in any spelling that the program takes.
    ///
    /// ```
    /// let start = boardedit::Variant::STANDARD.start();
    /// assert_eq!(start.parse_move("Nf3")?, start.parse_move("g1 f3")?);
    /// # Ok::<(), boardedit::MoveError>(())
    /// ```
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let [input] = read_moves(text, &Letters::default())?[..] else {
            return Err(NotAMove::new(text).into());
        };
        self.require_playable(Mode::Strict)?;
        Ok(input.resolve(self, Mode::Strict)?)
    }

    /// A legal move in Standard Algebraic Notation: `Nf3`, `exd8=Q+`, `O-O`.
    ///
    /// ```
    /// let start = boardedit::Variant::STANDARD.start();
    /// assert_eq!(start.san(start.parse_move("g1f3")?), "Nf3");
    /// # Ok::<(), boardedit::MoveError>(())
    /// ```
    pub fn san(&self, mv: Move) -> String {
        ascii(|out| self.for_move(mv).into_owned().make_writing_san(mv, out))
    }

    /// The number of the move to be made.
    ///
    /// ```
    /// assert_eq!(boardedit::Variant::STANDARD.start().move_number().to_string(), "1.");
    /// ```
    pub fn move_number(&self) -> MoveNumber {
        MoveNumber {
            number: self.fullmove_number(),
            side: self.side(),
        }
    }
}

/// A position prints as its [FEN](Position::fen).
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.fen())
    }
}

/// Reads what [`Position::from_fen`] does.
impl FromStr for Position {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Position, FenError> {
        Position::from_fen(fen)
    }
}
