//! How a position from outside can have come from the game. Following the board file, merging a
//! board, continuing the game and reading a workbook all ask here.

use super::{Game, NodeIndex, outcome};
use crate::board::{Bitboard, Board, Color};
use crate::notation::{MoveInput, ParsedMove};
use crate::rules::{Mode, Move, Position, Refusal, RefusalKind};

/// The most squares that two moves can change, which two castlings do.
const MOST_CHANGED_BY_TWO_MOVES: usize = 8;

/// What a position was read from, which decides how much more than its pieces is believed.
#[derive(Clone, Debug)]
pub enum Provenance {
    /// Cells or a diagram. A turn beside them is seldom kept up to date.
    Cells,
    /// One of our workbooks, which was exported at this position.
    Workbook(Box<Position>),
    Fen,
}

#[derive(Clone, Debug)]
pub enum Explanation {
    /// This node shows the position.
    At(NodeIndex),
    /// This node shows the position, and was the present.
    Visited { node: NodeIndex, steps_ago: usize },
    /// How many steps must be redone to reach the position.
    Undone(usize),
    /// One legal move leads to the position, or just one pair of moves.
    Moves { from: NodeIndex, moves: Vec<Move> },
    /// The reply to the move of the node `lacks` was made on a board that is without that move.
    Behind { lacks: NodeIndex, reply: Move },
}

/// What differs on a board that has no explanation.
#[derive(Clone, Debug)]
pub struct BoardMismatch {
    pub changed: Bitboard,
    /// Why the change is no move, if one was attempted.
    pub attempt: Option<HandMoveError>,
}

/// What is wrong with the move of one piece by hand.
#[derive(Clone, Debug, thiserror::Error)]
pub enum HandMoveError {
    #[error(transparent)]
    Illegal(Refusal),
    /// Castling without the rook, a pawn that was not promoted, or a victim of en passant left
    /// standing.
    #[error("{0} would change more than that, and the cells have to show all of it")]
    Unfinished(String),
    #[error("after {0} it would be the other side's move")]
    OtherTurn(String),
}

/// A board to be explained, as seen from one node of a game.
#[derive(Clone, Copy)]
pub struct Inquiry<'a> {
    game: &'a Game,
    from: NodeIndex,
    board: &'a Board,
    /// The side that must be to move, where the source is sure of that.
    turn: Option<Color>,
}

impl Game {
    /// Begins to ask how a board can have come from the present.
    pub(crate) fn inquire<'a>(&'a self, board: &'a Board) -> Inquiry<'a> {
        Inquiry {
            game: self,
            from: self.present,
            board,
            turn: None,
        }
    }

    /// The legal moves after which the pieces stand as on `board`. Some variants have more than
    /// one.
    pub(crate) fn moves_to(&self, board: &Board, mode: Mode) -> Vec<Move> {
        self.inquire(board).single_moves(self.present, mode)
    }

    /// The node that a workbook was exported at, if the tree has it. Among nodes with the same
    /// board, the present segment counts most, then the counters, then being the present, then the
    /// main line.
    pub(super) fn exported_at(&self, provenance: &Provenance) -> Option<NodeIndex> {
        let Provenance::Workbook(exported) = provenance else {
            return None;
        };
        if exported.variant() != self.position.variant() {
            return None;
        }
        let (tree, fen) = (&self.tree, exported.fen());
        let inquiry = self.inquire(exported.board()).with_turn(exported.turn());
        let nodes = inquiry.nodes().filter(|&node| self.is_in_sight(node));
        nodes.max_by_key(|&node| {
            (
                tree.root(node) == tree.root(self.present),
                self.position_at(node).fen() == fen,
                node == self.present,
                tree.is_on_mainline(node),
            )
        })
    }

    /// Whether a node is still in the game: neither deleted nor amended away.
    fn is_in_sight(&self, node: NodeIndex) -> bool {
        let tree = &self.tree;
        tree.find(tree.id_of(node), tree.root(node)).is_some()
    }
}

impl<'a> Inquiry<'a> {
    pub fn seen_from(self, from: NodeIndex) -> Inquiry<'a> {
        Inquiry { from, ..self }
    }

    pub fn with_turn(self, turn: Option<Color>) -> Inquiry<'a> {
        Inquiry { turn, ..self }
    }

    /// Every explanation, the likeliest first. Each is worked out only when it is asked for.
    pub fn explanations(self) -> impl Iterator<Item = Explanation> {
        let rules = [
            Inquiry::unchanged,
            Inquiry::move_just_undone,
            Inquiry::one_move,
            Inquiry::visited,
            Inquiry::undone,
            Inquiry::elsewhere,
            Inquiry::another_last_move,
            Inquiry::reply_without_last_move,
            Inquiry::only_pair,
        ];
        rules.into_iter().filter_map(move |rule| rule(self))
    }

    /// The one move, or the only pair, that leads from this very node to the board.
    pub fn moves_on(self) -> Option<Vec<Move>> {
        match self.one_move().or_else(|| self.only_pair())? {
            Explanation::Moves { moves, .. } => Some(moves),
            _ => None,
        }
    }

    pub fn mismatch(self) -> BoardMismatch {
        let position = self.position();
        let changed = differences(position.board(), self.board);
        let attempt = match self.with_turn(None).single_moves(self.from, Mode::Strict)[..] {
            [mv, ..] => Some(HandMoveError::OtherTurn(position.san(mv))),
            [] => self.shifted_piece(changed).map(|mv| self.objection_to(mv)),
        };
        BoardMismatch { changed, attempt }
    }

    /// The nodes that show the position, those out of sight included.
    pub fn nodes(self) -> impl Iterator<Item = NodeIndex> {
        let (tree, placement) = (&self.game.tree, self.board.placement());
        tree.indices().filter(move |&node| {
            tree[node].position.placement() == placement && self.is_shown_at(node)
        })
    }

    fn unchanged(self) -> Option<Explanation> {
        self.is_shown_at(self.from)
            .then_some(Explanation::At(self.from))
    }

    /// The board shows the move that was undone last. Redoing that keeps the steps after it, which
    /// playing it anew would cut off.
    fn move_just_undone(self) -> Option<Explanation> {
        let undone = self.game.timeline.undone.last()?.step.played()?;
        let fits = self.from == self.game.present
            && self.single_moves(self.from, Mode::Strict).contains(&undone);
        fits.then_some(Explanation::Undone(1))
    }

    pub fn one_move(self) -> Option<Explanation> {
        let from = self.from;
        let moves = vec![*self.single_moves(from, Mode::Strict).first()?];
        Some(Explanation::Moves { from, moves })
    }

    /// The latest earlier present that shows the board.
    fn visited(self) -> Option<Explanation> {
        let (game, placement) = (self.game, self.board.placement());
        let presents = game.checkpoints.iter().rev().map(|it| it.present);
        let (node, steps_ago) = presents.zip(1..).find(|&(node, _)| {
            game.tree[node].position.placement() == placement && self.is_shown_at(node)
        })?;
        // An amendment leaves the visited node out of sight, and a copy of it in the game.
        let in_sight = Some(node).filter(|&node| game.is_in_sight(node));
        let node = in_sight.or_else(|| self.best_node())?;
        Some(Explanation::Visited { node, steps_ago })
    }

    /// The furthest undone step that leads to the board. A sheet cannot show a result or a new
    /// game, so those stay undone if an earlier step fits.
    fn undone(self) -> Option<Explanation> {
        use super::Step::{Begin, End, SetResult};
        let placement = self.board.placement();
        let mut found = None;
        for (undone, steps) in self.game.timeline.undone.iter().rev().zip(1..) {
            if found.is_some() && matches!(undone.step, End(_) | SetResult(_) | Begin(_)) {
                break;
            } else if undone.after == placement {
                found = Some(steps);
            }
        }
        found.map(Explanation::Undone)
    }

    fn elsewhere(self) -> Option<Explanation> {
        self.best_node().map(Explanation::At)
    }

    fn another_last_move(self) -> Option<Explanation> {
        self.seen_from(self.game.tree.parent(self.from)?).one_move()
    }

    /// The board is the position before the last move, with a reply to that move made on it.
    fn reply_without_last_move(self) -> Option<Explanation> {
        let before = self.game.position_at(self.game.tree.parent(self.from)?);
        let position = self.position();
        let changed = differences(before.board(), self.board);
        if changed.is_empty() {
            return None;
        }
        let makes_the_change = |start: &Position, mv| {
            let after = start.after(mv);
            differences(start.board(), after.board()) == changed
                && (changed.into_iter()).all(|it| after.piece_at(it) == self.board.piece_at(it))
        };
        // The reply may be legal only with the missing move, or only without it.
        let stale = before.settled_for(position.side());
        let reply = [&position, &*stale].into_iter().find_map(|start| {
            let mut replies = start.legal_moves().into_iter();
            replies.find(|&mv| makes_the_change(start, mv))
        })?;
        let lacks = self.from;
        Some(Explanation::Behind { lacks, reply })
    }

    /// The only pair of legal moves that leads to the board. A pair in which one move only takes
    /// the last move back does not count, since nobody played that move.
    fn only_pair(self) -> Option<Explanation> {
        let position = self.position();
        if differences(position.board(), self.board).len() > MOST_CHANGED_BY_TWO_MOVES
            || self.reply_without_last_move().is_some()
        {
            return None;
        }
        let mut pairs = Vec::new();
        for first in self.acceptable_moves(self.from, Mode::Strict) {
            let between = position.for_move(first).after(first);
            if between.require_playable(Mode::Strict).is_ok() {
                let replies = between.legal_moves().into_iter();
                let fitting = replies.filter(|&reply| self.is_shown_by(&between.after(reply)));
                pairs.extend(fitting.map(|reply| vec![first, reply]));
            }
        }
        let moves = pairs.pop().filter(|_| pairs.is_empty())?;
        let from = self.from;
        Some(Explanation::Moves { from, moves })
    }

    /// The likeliest node that shows the position: one on the main line, or else the latest in
    /// sight.
    fn best_node(self) -> Option<NodeIndex> {
        let tree = &self.game.tree;
        self.nodes().max_by_key(|&node| {
            let is_main = tree.is_on_mainline(node) && tree.root(node) == tree.root(self.from);
            (is_main, self.game.is_in_sight(node))
        })
    }

    fn single_moves(self, from: NodeIndex, mode: Mode) -> Vec<Move> {
        let position = self.game.position_at(from);
        let mut moves = self.acceptable_moves(from, mode);
        moves.retain(|&mv| self.is_shown_by(&position.for_move(mv).after(mv)));
        moves.sort_by_cached_key(Move::to_string);
        moves
    }

    /// Every from-to move that would be accepted, which on an open turn is either side's.
    fn acceptable_moves(self, from: NodeIndex, mode: Mode) -> Vec<Move> {
        let position = self.game.position_at(from);
        match position.turn() {
            _ if position.require_valid(mode).is_err() => Vec::new(),
            Some(_) => self.game.legal_moves_at(from, mode),
            None => self.game.legal_moves_at(from, Mode::Free),
        }
    }

    /// The move that was attempted, if all that differs is one piece on another square.
    fn shifted_piece(self, changed: Bitboard) -> Option<Move> {
        let from = (changed - self.board.occupied()).first()?;
        let to = (changed & self.board.occupied()).first()?;
        let is_same_piece = self.position().piece_at(from) == self.board.piece_at(to);
        (changed.len() == 2 && is_same_piece).then_some(Move::plain(from, to))
    }

    fn objection_to(self, mv: Move) -> HandMoveError {
        if let Some(outcome) = outcome::declared(&self.game.tree, self.from) {
            return HandMoveError::Illegal(RefusalKind::GameOver(outcome).into());
        }
        let position = self.position();
        let input = MoveInput::of(ParsedMove::Exact(mv));
        match Game::new(&position).judge(&input, Mode::Strict) {
            Ok(mv) => HandMoveError::Unfinished(position.san(mv)),
            Err(refusal) => HandMoveError::Illegal(refusal),
        }
    }

    fn is_shown_at(self, node: NodeIndex) -> bool {
        self.is_shown_by(&self.game.position_at(node))
    }

    fn is_shown_by(self, position: &Position) -> bool {
        let has_turn = |side| position.turn().is_none_or(|turn| turn == side);
        position.board() == self.board && self.turn.is_none_or(has_turn)
    }

    fn position(self) -> Position {
        self.game.position_at(self.from)
    }
}

fn differences(one: &Board, other: &Board) -> Bitboard {
    one.placement().differences(other.placement())
}
