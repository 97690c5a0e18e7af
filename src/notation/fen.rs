//! Forsyth-Edwards Notation, with the X-FEN and Shredder forms of the castling field.

use crate::board::{Board, Color, Piece, Role, Square, Squares};
use crate::rules::{Position, Setup, Variant, Wing, home_king};
use crate::text::{counted, quote};

#[derive(Debug, thiserror::Error)]
pub enum FenError {
    #[error("the FEN has {}; it needs pieces, turn, castling and en passant (such as `w KQkq -`), then up to two counters", counted(*.0, "field"))]
    Fields(usize),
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
}

/// A FEN as read.
pub struct Fen {
    pub position: Position,
    /// It claimed a castling right whose king or rook is not there.
    dropped_rights: bool,
}

impl Fen {
    /// What the user should know was not taken over.
    pub fn remark(&self) -> Option<String> {
        self.dropped_rights.then(|| {
            "the FEN claims a castling right whose king or rook is not at home; it is dropped"
                .into()
        })
    }

    pub fn read(text: &str, variant: Variant) -> Result<Fen, FenError> {
        let fields: Vec<&str> = text.split_whitespace().collect();
        let &[placement, turn, castling, en_passant, ref counters @ ..] = fields.as_slice() else {
            return Err(FenError::Fields(fields.len()));
        };
        if counters.len() > 2 {
            return Err(FenError::Fields(fields.len()));
        }
        let board = read_placement(placement)?;
        let side = Color::BOTH
            .into_iter()
            .find(|color| turn.chars().eq([color.letter()]));
        let side = side.ok_or_else(|| FenError::Turn(turn.into()))?;
        let claims = read_castling(castling, &board, variant)?;
        let en_passant = match Square::from_name(en_passant) {
            Some(square) if square.rank() == side.rank(5) => Some(square),
            None if en_passant == "-" => None,
            _ => return Err(FenError::EnPassant(en_passant.into(), side.rank(5) + 1)),
        };
        let counter = |index: usize, default| {
            counters.get(index).map_or(Ok(default), |&text| {
                text.parse().map_err(|_| FenError::Counter(text.into()))
            })
        };
        let (halfmoves, fullmoves) = (counter(0, 0)?, counter(1, 1)?);
        let castling_rooks = claims.iter().flatten().copied().collect();
        let position = Position::new(Setup {
            variant,
            board,
            turn: Some(side),
            castling_rooks,
            en_passant,
            halfmoves,
            fullmoves,
        });
        let dropped_rights = claims
            .iter()
            .any(|rook| !position.unmoved().meets((*rook).into()));
        Ok(Fen {
            position,
            dropped_rights,
        })
    }
}

impl Position {
    /// Reads a position of standard chess. It need not be one that moves can be made in.
    ///
    /// ```
    /// let position = boardedit::Position::from_fen("4k3/8/8/8/8/8/4P3/4K3 b - -")?;
    /// assert_eq!(position.legal_moves().len(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_fen(fen: &str) -> Result<Position, FenError> {
        Ok(Fen::read(fen, Variant::STANDARD)?.position)
    }

    /// The six fields of FEN, with an en passant square only where the capture is legal.
    pub fn fen(&self) -> String {
        self.fen_with(self.en_passant())
    }

    pub(crate) fn fen_with(&self, en_passant: Option<Square>) -> String {
        let en_passant = en_passant.map_or("-".into(), |square| square.to_string());
        let (placement, turn, castling) = (
            write_placement(self.board()),
            self.side().letter(),
            self.castling_field(),
        );
        format!(
            "{placement} {turn} {castling} {en_passant} {} {}",
            self.halfmoves(),
            self.fullmoves()
        )
    }

    /// X-FEN: a rook is named by its file only if another stands farther out on its wing.
    fn castling_field(&self) -> String {
        let mut field = String::new();
        for color in Color::BOTH {
            let rooks = self.board().pieces(color, Role::Rook);
            let Some(king) = (self.board().pieces(color, Role::King) & self.unmoved()).first()
            else {
                continue;
            };
            for (wing, letter) in [(Wing::Kingside, 'k'), (Wing::Queenside, 'q')] {
                let Some(rook) = wing.outermost(king, rooks & self.unmoved()) else {
                    continue;
                };
                let letter = if wing.outermost(king, rooks) == Some(rook) {
                    letter
                } else {
                    rook.file_letter()
                };
                field.push(if color == Color::White {
                    letter.to_ascii_uppercase()
                } else {
                    letter
                });
            }
        }
        if field.is_empty() { "-".into() } else { field }
    }
}

pub fn read_placement(text: &str) -> Result<Board, FenError> {
    let ranks = text.split('/').count();
    if ranks != 8 {
        return Err(FenError::Ranks(ranks));
    }
    let mut board = Board::empty();
    for (row, rank) in text.split('/').zip((0..8).rev()) {
        let mut file = 0u8;
        for letter in row.chars() {
            if let '1'..='8' = letter {
                file = file.saturating_add(letter as u8 - b'0');
            } else {
                let piece = Piece::from_letter(letter).ok_or(FenError::Piece(letter))?;
                board.insert(
                    Square::new(file, rank).ok_or(FenError::RankLength(rank + 1))?,
                    piece,
                );
                file += 1;
            }
        }
        if file != 8 {
            return Err(FenError::RankLength(rank + 1));
        }
    }
    Ok(board)
}

pub fn write_placement(board: &Board) -> String {
    let mut text = String::with_capacity(72);
    for rank in (0..8).rev() {
        let mut written = 0;
        let mut skip_to = |text: &mut String, file: u8| {
            text.extend((file > written).then(|| char::from(b'0' + file - written)));
            written = file + 1;
        };
        for square in board.occupied() & Squares::rank(rank) {
            skip_to(&mut text, square.file());
            text.extend(board.piece_at(square).map(Piece::letter));
        }
        skip_to(&mut text, 8);
        text.extend((rank > 0).then_some('/'));
    }
    text
}

/// The rook that each letter means, if there is one.
fn read_castling(
    field: &str,
    board: &Board,
    variant: Variant,
) -> Result<Vec<Option<Square>>, FenError> {
    let claim = |letter: char| {
        let color = if letter.is_ascii_uppercase() {
            Color::White
        } else {
            Color::Black
        };
        let king = home_king(board, variant, color);
        let outermost = |wing: Wing| wing.outermost(king?, board.pieces(color, Role::Rook));
        match letter.to_ascii_lowercase() {
            'k' => Ok(outermost(Wing::Kingside)),
            'q' => Ok(outermost(Wing::Queenside)),
            file @ 'a'..='h'
                if variant.castles_from_any_file()
                    || king.is_some() && matches!(file, 'a' | 'h') =>
            {
                Ok(Some(Square::at(file as u8 - b'a', color.rank(0))))
            }
            'a'..='h' => Err(FenError::ShuffledCastling(field.into())),
            _ => Err(FenError::Castling(field.into())),
        }
    };
    match field {
        "-" => Ok(Vec::new()),
        _ if field.len() > 4 => Err(FenError::Castling(field.into())),
        _ => field.chars().map(claim).collect(),
    }
}
