//! Going about the tree, and telling where that leaves the game.

use crate::game::{Game, GameError, GameErrorKind, GameNode, Notice, Place, Step};
use crate::notation::{MoveInput, split_pawn_moves};
use crate::rules::Mode;

/// The most moves that a notice spells out for the user to type.
const SPELLED_MOVES: usize = 8;

impl Game {
    /// Makes another position of the game the present. Nothing is lost, and `undo` comes back.
    ///
    /// ```
    /// let mut game = boardedit::Game::from_pgn("1. e4 e5 2. Nf3 *")?;
    /// game.goto("1".parse()?)?;
    /// game.play_moves("c5")?;
    /// assert!(game.pgn().contains("1. e4 e5 (1... c5) 2. Nf3"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn goto(&mut self, place: Place) -> Result<(), GameError> {
        let node = place.find(&self.tree, self.present)?;
        Ok(self.take(Step::Goto(node))?)
    }

    /// The place that these moves lead to from the present, if the tree has them.
    pub(crate) fn place_after(&self, moves: &[MoveInput], mode: Mode) -> Result<Place, GameError> {
        let mut node = self.present();
        for input in split_pawn_moves(moves, &self.position, mode).iter() {
            let position = node.position();
            let mv = input.resolve(&position, mode)?;
            let reply = self.tree.find_reply(node.index, mv);
            node = self.node_of(reply.ok_or_else(|| GameErrorKind::NoSuchReply {
                mv: position.numbered_san(mv),
                choices: replies_to(node),
            })?);
        }
        Ok(Place::Node(node.id()))
    }

    /// Tells what the last `count` moves mean for the game itself: that they were not played, or
    /// that a reply is prepared. A move that starts a side line has a notice of its own.
    pub(crate) fn tell_of_moves(&mut self, count: usize) {
        let origin = self.visited().nth_back(count.saturating_sub(1));
        let is_about_side_line = |notice: &Notice| matches!(notice, Notice::SideLine { .. });
        let has_just_left = origin.is_some_and(GameNode::is_on_main_line)
            && self.notices.iter().any(is_about_side_line);
        if !has_just_left {
            self.tell_if_unplayed();
        }
        if self.is_open_end() && !self.tree.is_leaf(self.present) {
            self.tell(Notice::Prepared {
                mv: self.present().to_string(),
                replies: replies_to(self.present()),
            });
        }
    }

    pub(crate) fn tell_if_unplayed(&mut self) {
        if !self.present().is_on_main_line() {
            let goes_on = !self.tree.is_leaf(self.present);
            self.tell(Notice::Unplayed {
                present: self.present().to_string(),
                game_end: self.segment().end().to_string(),
                to_play: self.moves_from_open_end().filter(|_| goes_on),
            });
        }
    }

    /// `1... e5 2. Nf3`, if these few moves lead from the end of an unfinished game to the present.
    fn moves_from_open_end(&self) -> Option<String> {
        let end = self.segment().end().index;
        if self.tree[end].data.declared.is_some() {
            return None;
        }
        let path = || self.tree.backward(self.present);
        let count = path().take(SPELLED_MOVES + 1).position(|it| it == end)?;
        let mut names: Vec<String> = path().take(count).map(|it| self.tree.name_of(it)).collect();
        names.reverse();
        Some(names.join(" "))
    }
}

fn replies_to(node: GameNode) -> Vec<String> {
    node.children().map(|reply| reply.to_string()).collect()
}
