//! `Variant`, the handle on a rulebook, and what follows from one: start positions above all.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::Position;
use super::rulebook::{self, Capture, CastlingRule, Goal, Rulebook, Start};
use crate::board::{Bitboard, Board, Color, Piece, Role, Square};

/// A set of rules. It prints as its name.
///
/// ```
/// let fairy = boardedit::Variant::named("fairy").unwrap();
/// assert_eq!(fairy.start().legal_moves().len(), 22);
/// ```
#[derive(Clone, Copy)]
pub struct Variant(&'static Rulebook);

impl Variant {
    /// Standard chess.
    ///
    /// ```
    /// assert_eq!(boardedit::Variant::STANDARD.to_string(), "standard");
    /// ```
    pub const STANDARD: Variant = Variant(&rulebook::STANDARD);

    /// Every variant, standard chess first.
    ///
    /// ```
    /// assert!(boardedit::Variant::all().any(|variant| variant.name() == "gun"));
    /// ```
    pub fn all() -> impl Iterator<Item = Variant> {
        rulebook::ALL.iter().map(|&rules| Variant(rules))
    }

    /// Finds a variant by name, whatever its capitals, spaces and hyphens.
    ///
    /// ```
    /// assert_eq!(boardedit::Variant::named("Fischer Random").unwrap().name(), "chess960");
    /// ```
    pub fn named(name: &str) -> Option<Variant> {
        let name: String = name
            .chars()
            .filter(|c| !matches!(c, ' ' | '-' | '_'))
            .collect::<String>()
            .to_lowercase();
        Variant::all()
            .find(|variant| variant.name() == name || variant.0.aliases.contains(&name.as_str()))
    }

    /// The name: one word in lower case.
    ///
    /// ```
    /// assert_eq!(boardedit::Variant::STANDARD.name(), "standard");
    /// ```
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The start position: a random one, in a variant that has several.
    ///
    /// ```
    /// use boardedit::{Color, Variant};
    ///
    /// assert_eq!(Variant::STANDARD.start().turn(), Some(Color::White));
    /// ```
    pub fn start(self) -> Position {
        self.start_number(
            self.numbered_starts()
                .map_or(0, |count| fastrand::u16(..count)),
        )
    }

    /// How many start positions there are, if more than one.
    pub fn numbered_starts(self) -> Option<u16> {
        match self.0.start {
            Start::Numbered { count, .. } => Some(count),
            Start::Array(_) | Start::Placed(_) => None,
        }
    }

    /// The start position with this number, from 0, in a variant that has several.
    pub fn numbered_start(self, number: u16) -> Option<Position> {
        (number < self.numbered_starts()?).then(|| self.start_number(number))
    }

    /// One line that says how the variant differs from standard chess.
    pub fn summary(self) -> &'static str {
        self.0.summary
    }

    /// Whether a square swallows whatever moves onto or across it.
    pub fn is_hole(self, square: Square) -> bool {
        self.holes().contains(square)
    }

    pub(crate) fn start_number(self, number: u16) -> Position {
        Position::from_board(self, self.start_board(number))
    }

    pub(crate) fn engine_name(self) -> Option<&'static str> {
        self.0.engine_name
    }

    pub(crate) fn holes(self) -> Bitboard {
        self.0.holes
    }

    pub(crate) fn has_long_turns(self) -> bool {
        self.0.turn_length.is_some()
    }

    pub(crate) fn draws_by_count(self) -> bool {
        self.0.draws_by_count
    }

    /// Whether captured pieces come back, so that no move is beyond undoing.
    pub(crate) fn puts_back(self) -> bool {
        self.0.capture == Capture::PutBack
    }

    pub(crate) fn castles_from_any_file(self) -> bool {
        self.0.castling == CastlingRule::FromAnyFile
    }

    /// The squares a piece attacks when nothing blocks it.
    pub(crate) fn unblocked_attacks(self, piece: Piece, from: Square) -> Bitboard {
        self.0.attack_tables.attacks(piece, from, Bitboard::EMPTY)
    }

    /// Does `work`, which is compiled twice. In the first copy the compiler knows the rulebook, and
    /// drops all that standard chess lacks. That saves over a tenth of perft and of replaying PGN,
    /// but only in code that is inlined here, which is what each `inline(always)` of the rules is
    /// for.
    #[inline(always)]
    pub(super) fn specialise<T>(self, work: impl FnOnce() -> T) -> T {
        #[inline(never)]
        fn by_any_rules<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        if self == Variant::STANDARD {
            work()
        } else {
            by_any_rules(work)
        }
    }

    pub(super) fn rules(self) -> &'static Rulebook {
        self.0
    }

    pub(super) fn has_check(self) -> bool {
        matches!(self.0.goal, Goal::Checkmate)
    }

    pub(crate) fn starts_with(self, board: &Board) -> bool {
        pawns_at_home(board)
            && (0..self.numbered_starts().unwrap_or(1))
                .any(|number| self.start_board(number) == *board)
    }

    /// The one side that a set-up shows as lost since the start. If both are, it is a study, and
    /// play goes on.
    pub(super) fn loser_at_set_up(self, board: &Board) -> Option<Color> {
        let Goal::InsteadOfCheck { has_lost } = self.0.goal else {
            return None;
        };
        let start = self.start_board(0);
        let lost = |side| has_lost(&start, board, side);
        Color::BOTH
            .into_iter()
            .find(|&side| lost(side) && !lost(!side))
    }

    /// How many pieces of a role each side places.
    pub(super) fn to_place(self, role: Role) -> usize {
        match self.0.start {
            Start::Placed(set) => set.into_iter().filter(|&member| member == role).count(),
            Start::Array(_) | Start::Numbered { .. } => 0,
        }
    }

    /// Whether a set-up is one of the first moves, in which the back ranks are being filled.
    pub(super) fn is_being_placed(self, board: &Board, fullmoves: u32) -> bool {
        fullmoves <= 8 && pawns_at_home(board) && self.can_place_on(board)
    }

    /// Whether the players place their pieces, and have placed those on the board and not all.
    pub(super) fn can_place_on(self, board: &Board) -> bool {
        let in_order = |(square, piece): (Square, Piece)| {
            square.rank() == piece.color.rank(0)
                && board.pieces(piece.color, piece.role).len() <= self.to_place(piece.role)
        };
        let all_in_order = |color| board.list().non_pawns(color).all(in_order);
        let gaps = Bitboard::BACK_RANKS - board.occupied();
        matches!(self.0.start, Start::Placed(_))
            && !gaps.is_empty()
            && Color::BOTH.into_iter().all(all_in_order)
    }

    fn start_board(self, number: u16) -> Board {
        let array = match self.0.start {
            Start::Array(array) => Some(array),
            Start::Numbered { count, array } => Some(array(number % count)),
            Start::Placed(_) => None,
        };
        let mut board = Board::empty();
        for color in Color::BOTH {
            for (square, &role) in Bitboard::back_rank(color).zip(array.iter().flatten()) {
                board.insert(square, color.piece(role));
            }
            for square in Bitboard::rank(color.rank(1)) {
                board.insert(square, color.piece(Role::Pawn));
            }
        }
        board
    }
}

fn pawns_at_home(board: &Board) -> bool {
    Color::BOTH
        .into_iter()
        .all(|color| board.pieces(color, Role::Pawn) == Bitboard::rank(color.rank(1)))
}

impl PartialEq for Variant {
    fn eq(&self, other: &Variant) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Variant {}

impl Hash for Variant {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.name().hash(hasher);
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
