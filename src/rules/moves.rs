//! `Move`, and its from-to spelling.

use std::fmt;

use crate::board::{Role, Square};

/// A move. It prints as `legal` lists it: `e2e4`, `g7g8n`, `N@b1`, `e4d5@h3`.
///
/// ```
/// let mv = boardedit::Variant::STANDARD.start().parse_move("Nf3")?;
/// assert_eq!(mv.to_string(), "g1f3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// A piece goes from one square to another. Castling is the king's move.
    #[non_exhaustive]
    Piece {
        /// Where the piece stands.
        from: Square,
        /// Where the piece goes, or what it captures.
        to: Square,
        /// What a pawn becomes.
        promotion: Option<Role>,
        /// Where the captured piece is put back, in a variant that does so.
        drop: Option<Square>,
    },
    /// A piece is placed on its back rank, in a variant that starts that way.
    #[non_exhaustive]
    Place {
        /// The piece.
        role: Role,
        /// The square that the piece is placed on.
        to: Square,
    },
    /// The null move of PGN, which is never listed as legal.
    #[non_exhaustive]
    Pass,
}

impl Move {
    pub(crate) const fn plain(from: Square, to: Square) -> Move {
        Move::Piece {
            from,
            to,
            promotion: None,
            drop: None,
        }
    }

    /// What a pawn becomes, if the move promotes one.
    ///
    /// ```
    /// let position = boardedit::Position::from_fen("4k3/P7/8/8/8/8/8/4K3 w - -")?;
    /// assert_eq!(position.parse_move("a8=N")?.promotion(), Some(boardedit::Role::Knight));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn promotion(self) -> Option<Role> {
        match self {
            Move::Piece { promotion, .. } => promotion,
            Move::Place { .. } | Move::Pass => None,
        }
    }

    /// Appends the text that the move prints as.
    pub(crate) fn write(self, out: &mut Vec<u8>) {
        match self {
            Move::Piece {
                from,
                to,
                promotion,
                drop,
            } => {
                out.extend_from_slice([from.name(), to.name()].as_flattened());
                if let Some(role) = promotion {
                    out.push(role.letter().to_ascii_lowercase() as u8);
                }
                if let Some(square) = drop {
                    out.push(b'@');
                    out.extend(square.name());
                }
            }
            Move::Place { role, to } => {
                out.extend([role.letter() as u8, b'@']);
                out.extend(to.name());
            }
            Move::Pass => out.extend(b"0000"),
        }
    }

    /// The square that a piece leaves, if any.
    ///
    /// ```
    /// let mv = boardedit::Variant::STANDARD.start().parse_move("Nf3")?;
    /// assert_eq!(mv.origin(), Some("g1".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn origin(self) -> Option<Square> {
        match self {
            Move::Piece { from, .. } => Some(from),
            Move::Place { .. } | Move::Pass => None,
        }
    }

    /// The square that the move aims at, if any.
    ///
    /// ```
    /// let mv = boardedit::Variant::STANDARD.start().parse_move("Nf3")?;
    /// assert_eq!(mv.target(), Some("f3".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn target(self) -> Option<Square> {
        match self {
            Move::Piece { to, .. } | Move::Place { to, .. } => Some(to),
            Move::Pass => None,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = Vec::with_capacity(8);
        self.write(&mut text);
        f.pad(str::from_utf8(&text).unwrap_or_default())
    }
}
