//! A name for a node that can be kept while the game changes.

use std::sync::atomic::{AtomicU64, Ordering};

use super::NodeIndex;

/// Names a node without borrowing its game, so that the game can be edited there.
///
/// An id is good while its node is among the descendants of [`Game::root`](crate::Game::root), and
/// never comes to name another node. A clone of the game knows the ids of the nodes that it was
/// cloned with. An id is no good in any other game, nor once its move is undone (even if redone),
/// deleted or amended, nor after an edit of the board or a new game. Ids last no longer than the
/// process.
///
/// ```
/// let mut game = boardedit::Game::from_pgn("1. e4 *")?;
/// game.play_moves("e5")?;
/// let e5 = game.present().id();
/// game.mark_at(e5, "!")?;
/// assert_eq!(game.node(e5).unwrap().mark(), Some("!"));
///
/// game.undo(2)?;
/// game.play_moves("c5")?;
/// assert_eq!(game.node(e5), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId {
    pub(super) index: NodeIndex,
    pub(super) generation: Generation,
}

/// A stretch of one tree's life in which no index is given out twice. Together, an index and a
/// generation tell a node from every other in the process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Generation(u64);

/// The generation that a tree's new nodes belong to. A clone starts another, since two trees that
/// grow apart give out the same indices.
#[derive(Debug)]
pub struct CurrentGeneration(pub Generation);

impl Default for CurrentGeneration {
    fn default() -> CurrentGeneration {
        static STARTED: AtomicU64 = AtomicU64::new(0);
        CurrentGeneration(Generation(STARTED.fetch_add(1, Ordering::Relaxed)))
    }
}

impl Clone for CurrentGeneration {
    fn clone(&self) -> CurrentGeneration {
        CurrentGeneration::default()
    }
}
