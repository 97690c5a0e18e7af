//! The results that depend on a game's past: repetition, move counts and what was declared.

use super::tree::{GameTree, NodeIndex};
use crate::rules::{Outcome, Position, Reason};

/// A draw that comes with so many quiet plies, or so many occurrences of a position.
struct DrawRule {
    halfmove_clock: u32,
    by_clock: Reason,
    occurrences: usize,
    by_repetition: Reason,
}

const CLAIMED: DrawRule = DrawRule {
    halfmove_clock: 100,
    by_clock: Reason::FiftyMoves,
    occurrences: 3,
    by_repetition: Reason::ThreefoldRepetition,
};

const AUTOMATIC: DrawRule = DrawRule {
    halfmove_clock: 150,
    by_clock: Reason::SeventyFiveMoves,
    occurrences: 5,
    by_repetition: Reason::FivefoldRepetition,
};

/// The result at a node, whose position is `position`.
pub fn at(tree: &GameTree, node: NodeIndex, position: &Position) -> Option<Outcome> {
    declared(tree, node)
        .or_else(|| position.outcome())
        .or_else(|| AUTOMATIC.draw(tree, node, position))
}

/// The draw that the rules let a player claim at a node.
pub fn claim(tree: &GameTree, node: NodeIndex, position: &Position) -> Option<Outcome> {
    CLAIMED.draw(tree, node, position)
}

pub fn declared(tree: &GameTree, node: NodeIndex) -> Option<Outcome> {
    let declared = tree[node].data.declared;
    declared.filter(|_| tree.ends_mainline(node))
}

impl DrawRule {
    /// The clock is asked first, which also keeps the search for repetitions short.
    fn draw(&self, tree: &GameTree, node: NodeIndex, position: &Position) -> Option<Outcome> {
        if !position.variant().draws_by_count() {
            None
        } else if position.halfmove_clock() >= self.halfmove_clock {
            Some(Outcome::draw(self.by_clock))
        } else if self.is_repeated(tree, node, position) {
            Some(Outcome::draw(self.by_repetition))
        } else {
            None
        }
    }

    fn is_repeated(&self, tree: &GameTree, node: NodeIndex, position: &Position) -> bool {
        let key = tree[node].position.repetition_key();
        // Nothing from before a capture or a pawn's move can return, unless captured pieces do.
        let reach = if !position.variant().puts_back() {
            position.halfmove_clock() as usize + 1
        } else if tree.occurrences(key) >= self.occurrences {
            usize::MAX
        } else {
            return false;
        };
        let line = tree.backward(node).take(reach);
        let mut repeats = line.filter(|&index| tree[index].position.repetition_key() == key);
        repeats.nth(self.occurrences - 1).is_some()
    }
}
