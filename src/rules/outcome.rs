//! How games end, as far as one position can tell.

use std::fmt;

use super::{Mode, Position, Variant};
use crate::board::{Bitboard, Color, Role};

/// Who won, and why. It prints as `White wins by checkmate`.
///
/// ```
/// let kings = boardedit::Position::from_fen("4k3/8/8/8/8/8/8/4K3 w - -")?;
/// assert_eq!(kings.outcome().unwrap().to_string(), "draw by insufficient material");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub(crate) winner: Option<Color>,
    pub(crate) reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Checkmate,
    Stalemate,
    InsufficientMaterial,
    FivefoldRepetition,
    SeventyFiveMoves,
    ThreefoldRepetition,
    FiftyMoves,
    Resignation,
    Agreement,
    /// A result was given, and no reason.
    Recorded,
    /// A way to lose that is this variant's own, and bears its name.
    Variant(Variant),
}

impl Outcome {
    /// The winner, or `None` for a draw.
    ///
    /// ```
    /// let mate = boardedit::Position::from_fen("R3k3/8/4K3/8/8/8/8/8 b - -")?;
    /// assert_eq!(mate.outcome().unwrap().winner(), Some(boardedit::Color::White));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn winner(self) -> Option<Color> {
        self.winner
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    ///
    /// ```
    /// let mate = boardedit::Position::from_fen("R3k3/8/4K3/8/8/8/8/8 b - -")?;
    /// assert_eq!(mate.outcome().unwrap().result(), "1-0");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn result(self) -> &'static str {
        match self.winner {
            Some(Color::White) => "1-0",
            Some(Color::Black) => "0-1",
            None => "1/2-1/2",
        }
    }

    /// The reason as a word for scripts, such as `checkmate` or `fifty-moves`.
    ///
    /// ```
    /// let mate = boardedit::Position::from_fen("R3k3/8/4K3/8/8/8/8/8 b - -")?;
    /// assert_eq!(mate.outcome().unwrap().reason(), "checkmate");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reason(self) -> &'static str {
        self.reason.code()
    }

    pub(crate) const fn draw(reason: Reason) -> Outcome {
        Outcome {
            winner: None,
            reason,
        }
    }

    pub(crate) const fn win(winner: Color, reason: Reason) -> Outcome {
        Outcome {
            winner: Some(winner),
            reason,
        }
    }

    /// Every way in which a game of this variant can end.
    pub(crate) fn all(variant: Variant) -> impl Iterator<Item = Outcome> {
        let wins = [Reason::Checkmate, Reason::Variant(variant)]
            .into_iter()
            .flat_map(|reason| Color::BOTH.map(|side| Outcome::win(side, reason)));
        let draws = [
            Reason::Stalemate,
            Reason::InsufficientMaterial,
            Reason::FivefoldRepetition,
            Reason::SeventyFiveMoves,
        ];
        Outcome::DECLARED
            .into_iter()
            .chain(wins)
            .chain(draws.map(Outcome::draw))
    }

    /// Every word that `reason` gives, in any variant.
    pub(crate) fn reasons() -> Vec<&'static str> {
        let mut reasons: Vec<_> = Variant::all()
            .flat_map(Outcome::all)
            // Only a variant that has a way to lose of its own has a phrase for it.
            .filter(|outcome| !outcome.reason.phrase().is_empty())
            .map(Outcome::reason)
            .collect();
        reasons.sort_unstable();
        reasons.dedup();
        reasons
    }

    /// The outcomes that are declared, since no position shows them.
    pub(crate) const DECLARED: [Outcome; 8] = [
        Outcome::win(Color::White, Reason::Resignation),
        Outcome::win(Color::Black, Reason::Resignation),
        Outcome::draw(Reason::Agreement),
        Outcome::draw(Reason::ThreefoldRepetition),
        Outcome::draw(Reason::FiftyMoves),
        Outcome::win(Color::White, Reason::Recorded),
        Outcome::win(Color::Black, Reason::Recorded),
        Outcome::draw(Reason::Recorded),
    ];
}

impl Reason {
    fn code(self) -> &'static str {
        match self {
            Reason::Checkmate => "checkmate",
            Reason::Stalemate => "stalemate",
            Reason::InsufficientMaterial => "insufficient-material",
            Reason::FivefoldRepetition => "fivefold-repetition",
            Reason::SeventyFiveMoves => "seventy-five-moves",
            Reason::ThreefoldRepetition => "threefold-repetition",
            Reason::FiftyMoves => "fifty-moves",
            Reason::Resignation => "resignation",
            Reason::Agreement => "agreement",
            Reason::Recorded => "recorded",
            Reason::Variant(variant) => variant.name(),
        }
    }

    /// The words that follow "White wins" or "draw".
    fn phrase(self) -> &'static str {
        match self {
            Reason::Checkmate => "by checkmate",
            Reason::Stalemate => "by stalemate",
            Reason::InsufficientMaterial => "by insufficient material",
            Reason::FivefoldRepetition => "by fivefold repetition",
            Reason::SeventyFiveMoves => "by the 75-move rule",
            Reason::ThreefoldRepetition => "by threefold repetition",
            Reason::FiftyMoves => "by the fifty-move rule",
            Reason::Resignation => "by resignation",
            Reason::Agreement => "by agreement",
            Reason::Recorded => "as recorded",
            Reason::Variant(variant) => variant.rules().win_phrase,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.winner {
            Some(winner) => write!(f, "{winner} wins {}", self.reason.phrase()),
            None => write!(f, "draw {}", self.reason.phrase()),
        }
    }
}

impl Position {
    /// Whether a side has lost in a way that is the variant's own.
    pub(crate) fn has_a_loser(&self) -> bool {
        self.state.loser.is_some()
    }

    /// Mate or stalemate of the side to move, or a variant's own ending.
    pub(super) fn ending_for_side(&self) -> Option<Outcome> {
        if let Some(loser) = self.state.loser {
            return Some(Outcome::win(!loser, Reason::Variant(self.variant())));
        }
        // A side without a king is not stalemated.
        if self.can_move() || !self.problems(Mode::Strict).is_empty() {
            return None;
        }
        Some(if self.is_check() {
            Outcome::win(!self.side(), Reason::Checkmate)
        } else {
            Outcome::draw(Reason::Stalemate)
        })
    }

    /// Whether no series of moves can mate: bare kings, a lone knight, or bishops all on one
    /// colour. False in a variant that has no such draw.
    pub fn is_insufficient_material(&self) -> bool {
        let others = self.board.occupied() - self.board.role(Role::King);
        let lone_knight = others == self.board.role(Role::Knight) && !others.has_several();
        let one_colour = !others.meets(Bitboard::DARK) || !others.meets(!Bitboard::DARK);
        self.variant().rules().draws_by_material
            && (lone_knight || others == self.board.role(Role::Bishop) && one_colour)
            && self.problems(Mode::Strict).is_empty()
    }
}
