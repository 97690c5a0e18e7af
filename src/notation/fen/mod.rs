//! Forsyth-Edwards Notation, with the X-FEN and Shredder forms of the castling field.
//!
//! This file says what the fields mean. `pasted` finds them in text, and `write` writes them.

mod pasted;
#[cfg(test)]
mod tests;
mod write;

pub use pasted::{looks_like_fen, split_fen};
pub use write::{FenRank, ascii, write_integer, write_placement};

use crate::board::{Bitboard, Board, Color, Piece, Role, Square};
use crate::error::ErrorKind;
use crate::rules::{CastlingSide, Position, Setup, Variant, home_king};
use crate::text::quote;
use crate::warning::Warning;

/// The spellings of an empty field: a hyphen, and the dashes that a word processor makes of it.
const DASHES: [&str; 4] = ["-", "–", "—", "−"];

/// Why text is no FEN, printed as a sentence that names the part at fault.
///
/// ```
/// let error = boardedit::Position::from_fen("8/8/8 w - -").unwrap_err();
/// assert_eq!(error.to_string(), "a FEN has 8 ranks, and this one has 3");
/// ```
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct FenError(#[from] FenErrorKind);

#[derive(Debug, thiserror::Error)]
pub enum FenErrorKind {
    #[error("the FEN is followed by the moves {}; give the position alone", quote(.0))]
    LaterMoves(String),
    #[error("a FEN has 8 ranks, and this one has {0}")]
    Ranks(usize),
    #[error("rank {0} of the FEN does not have 8 squares")]
    RankLength(u8),
    #[error("{0:?} in the FEN is not a piece; use PNBRQK for White and pnbrqk for Black")]
    Piece(char),
    #[error("the FEN's turn is {}; use w or b", quote(.0))]
    Turn(String),
    #[error("the FEN's castling field is {}; use some of KQkq, or -", quote(.0))]
    Castling(String),
    #[error("the FEN's castling field {} is for a shuffled back rank; name the variant", quote(.0))]
    ShuffledCastling(String),
    #[error("the FEN's en passant square is {}; use one on rank {}, or -", quote(.0), .1)]
    EnPassant(String, u8),
    #[error("the FEN's counter {} is not a whole number", quote(.0))]
    Counter(String),
    #[error("more lines follow the FEN; give one position")]
    SeveralLines,
    #[error(
        "that Lichess address holds no position; copy the one from its board editor, or the FEN"
    )]
    Address,
    #[error("that Lichess address is for the variant {}, and is read here as {}", quote(.0), .1)]
    OtherVariant(String, Variant),
}

impl FenError {
    /// The kind of error, to match on.
    pub fn kind(&self) -> ErrorKind {
        ErrorKind::BadFen
    }

    pub(crate) fn needs_variant(&self) -> bool {
        matches!(
            self.0,
            FenErrorKind::ShuffledCastling(_) | FenErrorKind::OtherVariant(..)
        )
    }
}

/// A FEN as read.
pub struct Fen {
    pub position: Position,
    /// The FEN claimed a castling right whose king or rook is not there.
    dropped_rights: bool,
    later: Option<Later>,
}

/// What stands after a FEN and is passed over, though it may have been meant to count.
#[derive(Clone)]
enum Later {
    Moves(String),
    /// A word such as `2x` or `-1`, in the place of the move number.
    Counter(String),
}

impl Fen {
    /// Reads the FEN that text begins with, which may end after any field and have words after it.
    pub fn read(text: &str, variant: Variant) -> Result<Fen, FenError> {
        let text = pasted::unwrapped(text, variant)?;
        let (fields, rest) = Fields::scan(&text);
        let moves = pasted::moves_in(rest).map(|moves| Later::Moves(moves.into()));
        let counter = || Some(Later::Counter(fields.faulty_move_number(rest)?.into()));
        Ok(Fen {
            later: moves.or_else(counter),
            ..fields.read(variant)?
        })
    }

    /// As `read`, where the variant may go unnamed. Then it is standard chess, unless the castling
    /// rights make sense only in Chess960.
    pub fn read_in(text: &str, variant: Option<Variant>) -> Result<Fen, FenError> {
        let standard = Fen::read(text, variant.unwrap_or(Variant::STANDARD));
        if variant.is_some() || standard.as_ref().is_ok_and(|fen| !fen.dropped_rights) {
            return standard;
        }
        let shuffled = Variant::named("chess960").and_then(|variant| Fen::read(text, variant).ok());
        // A careless `KQkq` is far more common than Chess960, where both sides start alike.
        let is_meant =
            |fen: &Fen| !fen.dropped_rights && (standard.is_err() || is_mirrored(&fen.position));
        shuffled.filter(is_meant).map_or(standard, Ok)
    }

    /// As `read_in`, for text that is one position and no more: a file, or an argument.
    pub fn read_alone(text: &str, variant: Option<Variant>) -> Result<Fen, FenError> {
        let (_, rest) = split_fen(pasted::trimmed(text));
        if rest.contains(['\n', '\r']) {
            return Err(FenErrorKind::SeveralLines.into());
        }
        Fen::read_in(text, variant)
    }

    /// A warning for each part of the text that was not taken over.
    pub fn warnings(&self) -> impl Iterator<Item = Warning> + use<> {
        let rights = self.dropped_rights.then_some(Warning::DroppedCastlingRight);
        let later = self.later.clone().map(|later| match later {
            Later::Moves(moves) => Warning::MovesAfterFen(moves),
            Later::Counter(word) => Warning::FaultyMoveNumber(word),
        });
        rights.into_iter().chain(later)
    }

    /// The position, for a caller who cannot be warned of what is passed over.
    pub fn into_whole_position(self) -> Result<Position, FenError> {
        match self.later {
            Some(Later::Moves(moves)) => Err(FenErrorKind::LaterMoves(moves).into()),
            Some(Later::Counter(word)) => Err(FenErrorKind::Counter(word).into()),
            None => Ok(self.position),
        }
    }
}

/// The fields of a FEN, as text.
struct Fields<'a> {
    pieces: &'a str,
    turn: Option<&'a str>,
    castling: Option<&'a str>,
    en_passant: Option<&'a str>,
    halfmoves: Option<&'a str>,
    fullmoves: Option<&'a str>,
}

impl Fields<'_> {
    fn read(&self, variant: Variant) -> Result<Fen, FenErrorKind> {
        let board = read_pieces(self.pieces)?;
        let turn = self.turn.map(read_turn).transpose()?;
        let (Some(side), Some(castling)) = (turn, self.castling) else {
            let bare = Position::from_board(variant, board);
            return Ok(Fen {
                position: match turn {
                    Some(side) => bare.settled_for(side).into_owned(),
                    None => bare,
                },
                dropped_rights: false,
                later: None,
            });
        };
        let claimed = read_castling(castling, &board, variant)?;
        let position = Position::new(Setup {
            variant,
            board,
            turn,
            castling_rooks: claimed.rooks,
            en_passant: read_en_passant(self.en_passant.unwrap_or("-"), side)?,
            halfmoves: self.halfmoves.map_or(Ok(0), read_counter)?,
            fullmoves: self.fullmoves.map_or(Ok(1), read_counter)?,
        });
        Ok(Fen {
            dropped_rights: claimed.lacks_a_rook
                || !(claimed.rooks - position.unmoved()).is_empty(),
            later: None,
            position,
        })
    }
}

/// Reads the first field, and none of the forms that people paste.
pub fn read_placement(field: &str) -> Result<Board, FenError> {
    Ok(read_pieces(field)?)
}

fn read_pieces(text: &str) -> Result<Board, FenErrorKind> {
    let ranks = 1 + memchr::memchr_iter(b'/', text.as_bytes()).count();
    if ranks != 8 {
        return Err(FenErrorKind::Ranks(ranks));
    }
    let mut board = Board::empty();
    for (row, rank) in text.split(['/']).zip((0..8).rev()) {
        let mut file = 0u8;
        for letter in row.chars() {
            if let '1'..='8' = letter {
                file = file.saturating_add(letter as u8 - b'0');
            } else {
                let piece = Piece::from_letter(letter).ok_or(FenErrorKind::Piece(letter))?;
                let square = Square::new(file, rank).ok_or(FenErrorKind::RankLength(rank + 1))?;
                board.insert(square, piece);
                file += 1;
            }
        }
        if file != 8 {
            return Err(FenErrorKind::RankLength(rank + 1));
        }
    }
    Ok(board)
}

fn read_turn(field: &str) -> Result<Color, FenErrorKind> {
    match field {
        "w" => Ok(Color::White),
        "b" => Ok(Color::Black),
        _ => Err(FenErrorKind::Turn(field.into())),
    }
}

/// What a castling field claims.
#[derive(Default)]
struct ClaimedRights {
    rooks: Bitboard,
    /// One of the field's letters fits no rook.
    lacks_a_rook: bool,
}

fn read_castling(
    field: &str,
    board: &Board,
    variant: Variant,
) -> Result<ClaimedRights, FenErrorKind> {
    let rook_of = |letter: char| {
        let color = if letter.is_ascii_uppercase() {
            Color::White
        } else {
            Color::Black
        };
        let king = home_king(board, variant, color);
        let outermost = |wing: CastlingSide| wing.outermost(king?, board.pieces(color, Role::Rook));
        match letter.to_ascii_lowercase() {
            'k' => Ok(outermost(CastlingSide::KingSide)),
            'q' => Ok(outermost(CastlingSide::QueenSide)),
            file @ 'a'..='h'
                if variant.castles_from_any_file()
                    || king.is_some() && matches!(file, 'a' | 'h') =>
            {
                Ok(Some(Square::at(file as u8 - b'a', color.rank(0))))
            }
            'a'..='h' => Err(FenErrorKind::ShuffledCastling(field.into())),
            _ => Err(FenErrorKind::Castling(field.into())),
        }
    };
    let mut claimed = ClaimedRights::default();
    if field.len() > 4 {
        return Err(FenErrorKind::Castling(field.into()));
    } else if !DASHES.contains(&field) {
        for letter in field.chars() {
            match rook_of(letter)? {
                Some(rook) => claimed.rooks = claimed.rooks.with(rook),
                None => claimed.lacks_a_rook = true,
            }
        }
    }
    Ok(claimed)
}

fn read_en_passant(field: &str, side: Color) -> Result<Option<Square>, FenErrorKind> {
    match Square::from_name(field) {
        Some(square) if square.rank() == side.rank(5) => Ok(Some(square)),
        None if DASHES.contains(&field) => Ok(None),
        _ => Err(FenErrorKind::EnPassant(field.into(), side.rank(5) + 1)),
    }
}

fn read_counter(field: &str) -> Result<u32, FenErrorKind> {
    field
        .parse()
        .map_err(|_| FenErrorKind::Counter(field.into()))
}

/// Whether the kings and rooks that may castle could have started on the same three files.
fn is_mirrored(position: &Position) -> bool {
    let unmoved = position.unmoved();
    let files = |squares: Bitboard| squares.fold(0u8, |files, square| files | 1 << square.file());
    let kings = unmoved & position.board().role(Role::King);
    files(kings).count_ones() == 1 && files(unmoved).count_ones() <= 3
}
