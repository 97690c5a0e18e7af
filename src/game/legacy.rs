//! What only old histories need. No step that is taken today comes here, but a stored step must
//! replay to the tree that it made when it was written.

use super::tree::Edge;
use super::{Finish, Game, NodeIndex, StepError};

impl Game {
    /// `Step::Restore`, which release 1.0 wrote where `Step::Revisit` is written now. The main
    /// line goes back with the present, to where that was so many steps into the game.
    pub(super) fn restore(&mut self, steps: usize) -> Result<(), StepError> {
        self.stand_at(self.checkpoints.get(steps).ok_or(StepError)?.present);
        self.end_mainline_at_a_leaf();
        Ok(())
    }

    /// Before `Step::SetResult`, a main line could end only at a leaf. So a game that ended in the
    /// middle of a line got a twin of its last move to end at.
    pub(super) fn add_twin_to_end_at(&mut self, edge: Edge) -> NodeIndex {
        let mut position = self.position_at(edge.parent);
        self.tree.add_move(edge.parent, &mut position, edge.mv)
    }
}

/// A history of version 1 does not say which ending its `Termination` tag is about, so the tag
/// holds for any main line that has a result.
pub fn keeps_termination(now: Finish) -> bool {
    now.outcome.is_some()
}
