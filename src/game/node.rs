//! The public view of the tree.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::tree::{RemarkList, Remarks};
use super::{Game, NodeId, NodeIndex, Remark};
use crate::board::Piece;
use crate::notation::{MoveNumber, Nag};
use crate::rules::{Move, Position};

/// A position in a game's tree, with the move that led to it. It prints as `12... Nf6`.
///
/// ```
/// let game = boardedit::Game::from_pgn("1. e4 e5 (1... c5 $1 {sharp}) *")?;
/// let e4 = game.root().children().next().unwrap();
/// let sicilian = e4.children().nth(1).unwrap();
/// assert_eq!(sicilian.to_string(), "1... c5");
/// assert_eq!((sicilian.nags(), sicilian.comments()), (vec![1], vec!["sharp"]));
/// assert!(!sicilian.is_on_main_line());
/// # Ok::<(), boardedit::PgnError>(())
/// ```
#[derive(Clone, Copy)]
pub struct GameNode<'a> {
    pub(super) game: &'a Game,
    pub(crate) index: NodeIndex,
}

/// The NAGs that are written after a move.
pub(super) struct WrittenNags {
    /// Only one mark is joined to a move, since `?` and `!` together would read as `?!`.
    pub mark: Option<Nag>,
    pub others: Vec<Nag>,
}

impl<'a> GameNode<'a> {
    /// The name by which [`Game::node`] finds this node again, and the game is edited here.
    pub fn id(self) -> NodeId {
        self.game.tree.id_of(self.index)
    }

    /// The position after the move.
    pub fn position(self) -> Position {
        self.game.position_at(self.index)
    }

    /// The position before the move; `None` at the root.
    pub fn parent(self) -> Option<GameNode<'a>> {
        Some(self.game.node_of(self.game.tree.parent(self.index)?))
    }

    /// The moves that go on from here, the first choice first.
    pub fn children(self) -> impl Iterator<Item = GameNode<'a>> {
        let children = self.game.tree.children(self.index);
        children.map(move |index| self.game.node_of(index))
    }

    /// The move; `None` at the root.
    pub fn last_move(self) -> Option<Move> {
        self.game.tree.move_to(self.index)
    }

    /// The move in Standard Algebraic Notation.
    pub fn san(self) -> Option<String> {
        self.game.tree.san_of(self.index)
    }

    /// The move's number and side.
    pub fn number(self) -> Option<MoveNumber> {
        self.game.tree.number_of(self.index)
    }

    /// The piece that the move captured.
    pub fn victim(self) -> Option<Piece> {
        self.game.tree.victim(self.index)
    }

    /// The mark on the move that leads here: `!`, `?`, `!!`, `??`, `!?` or `?!`.
    pub fn mark(self) -> Option<&'static str> {
        self.written_nags().mark?.sign()
    }

    /// This node and all that follow it, in every line. Each comes before its replies, and a
    /// first choice before the others.
    pub fn descendants(self) -> impl Iterator<Item = GameNode<'a>> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            let known = pending.len();
            pending.extend(node.children());
            pending[known..].reverse();
            Some(node)
        })
    }

    /// The move's Numeric Annotation Glyphs: 1 is `!`, 16 is `±`.
    pub fn nags(self) -> Vec<u16> {
        let nags = self.listed(self.remarks().nags).filter_map(Remark::nag);
        nags.map(|nag| nag.0).collect()
    }

    /// The comments after the move, or at the root before the game.
    pub fn comments(self) -> Vec<&'a str> {
        let remarks = self.listed(self.remarks().comments);
        remarks.filter_map(Remark::comment).collect()
    }

    /// The comments before the move, where it begins a side line.
    pub fn starting_comments(self) -> Vec<&'a str> {
        let remarks = self.listed(self.remarks().starting);
        remarks.filter_map(Remark::comment).collect()
    }

    /// Whether the main line goes through here.
    pub fn is_on_main_line(self) -> bool {
        self.game.tree.is_on_mainline(self.index)
    }

    /// Whether the main line ends here. Moves that were not played may go on all the same.
    pub fn ends_main_line(self) -> bool {
        self.game.tree.ends_mainline(self.index)
    }

    /// The move with its number and its mark: `3... Bg4?!`.
    pub(crate) fn marked_name(self) -> String {
        format!("{self}{}", self.mark().unwrap_or_default())
    }

    /// The comments before the move, and then those after it.
    pub(crate) fn all_comments(self) -> Vec<&'a str> {
        [self.starting_comments(), self.comments()].concat()
    }

    /// A NAG can stand before a move only where a side line opens. Anywhere else it would be read
    /// as that of the move before, so a first choice has all its NAGs after it.
    pub(super) fn written_nags(self) -> WrittenNags {
        let nags = |list| self.listed(list).filter_map(Remark::nag);
        let is_first_choice = self.game.tree.is_first_choice(self.index);
        let moved = nags(self.remarks().starting).filter(|_| is_first_choice);
        let mut others: Vec<Nag> = moved.chain(nags(self.remarks().nags)).collect();
        others.sort_by_key(|nag| !nag.is_mark());
        let is_marked = others.first().is_some_and(|nag| nag.is_mark());
        let mark = is_marked.then(|| others.remove(0));
        WrittenNags { mark, others }
    }

    fn remarks(self) -> Remarks {
        self.game.tree[self.index].data.remarks
    }

    fn listed(self, list: RemarkList) -> impl Iterator<Item = &'a Remark> {
        let listed = self.game.tree.remarks(list).into_iter();
        listed.map(|listed| &listed.remark)
    }
}

impl PartialEq for GameNode<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.game, other.game) && self.index == other.index
    }
}

impl Eq for GameNode<'_> {}

impl Hash for GameNode<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.index.hash(state);
    }
}

impl fmt::Display for GameNode<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.game.tree.name_of(self.index))
    }
}

impl fmt::Debug for GameNode<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "GameNode({self})")
    }
}
