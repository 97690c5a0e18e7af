//! Following a board that another program has changed, by the likeliest explanation.

use super::explanation::{Explanation, Provenance};
use super::notice::{Finding, Medium, MissedMove};
use super::{
    Beginning, Bookmark, Game, GameError, GameErrorKind, GameOrigin, NodeIndex, Notice, Step,
};
use crate::board::{Board, Placement};
use crate::rules::{Mode, Move, Position, Variant};

/// Where the game stood before it followed an edit of the board file that is not yet recorded.
#[derive(Clone, Copy, Debug)]
pub struct Unrecorded {
    bookmark: Bookmark,
    /// The number of the last step before the edit.
    pub step: usize,
    /// What the board file shows.
    placement: Placement,
}

impl Game {
    /// Brings the game to where the pieces stand as in `shown`, as if a board file had been
    /// edited: by one move, back or across to a position that it has, by another last move, by two
    /// moves, or else as a new set-up. [`Game::take_remarks`] says which.
    pub fn follow(&mut self, shown: &Position) -> Result<(), GameError> {
        self.follow_position(shown, self.present, Medium::BoardFile)
    }

    /// Follows an imported board. A workbook is judged from the position that it was exported at.
    pub(crate) fn merge_position(
        &mut self,
        shown: &Position,
        provenance: &Provenance,
    ) -> Result<(), GameError> {
        let from = self.exported_at(provenance).unwrap_or(self.present);
        self.follow_position(shown, from, Medium::Import)
    }

    pub(crate) fn follow_board_file(&mut self, board: &Board) -> Result<(), GameErrorKind> {
        if self.timeline.is_blank() {
            let position = Position::from_board(Variant::STANDARD, board.clone());
            let position = position.said_to_be(self.stated_turn);
            return self.take(Beginning::new(GameOrigin::Found, &position).into());
        } else if board == self.position.board() {
            return Ok(());
        }
        self.unrecorded = Some(Unrecorded {
            bookmark: self.bookmark(),
            step: self.timeline.present(),
            placement: board.placement(),
        });
        self.follow_board(board, self.present, Medium::BoardFile)
    }

    pub(crate) fn unrecorded(&self) -> Option<Unrecorded> {
        self.unrecorded
    }

    /// The game as it is recorded, if `board` is an edit of the board file that the game has
    /// followed since.
    pub(super) fn before_following(&self, board: &Board) -> Option<Game> {
        let unrecorded = self.unrecorded?;
        if unrecorded.placement != board.placement() || board != self.position.board() {
            return None;
        }
        let mut recorded = self.clone();
        recorded.return_to(unrecorded.bookmark);
        Some(recorded)
    }

    /// Makes the edit of the board file a part of the game like any other.
    pub(crate) fn mark_recorded(&mut self) {
        self.unrecorded = None;
    }

    /// Whether the present is a board that has just been found in the file, and no move led to.
    pub(crate) fn is_freshly_set_up(&self) -> bool {
        let last = self.timeline.unstored().last();
        last.is_some_and(|last| matches!(last.step, Step::Begin(_) | Step::SetUp(_)))
    }

    fn follow_position(
        &mut self,
        shown: &Position,
        from: NodeIndex,
        medium: Medium,
    ) -> Result<(), GameError> {
        if shown.board() != self.position.board() {
            self.follow_board(shown.board(), from, medium)?;
        }
        match shown.turn() {
            Some(side) if self.position.turn().is_none() => self.set_turn(side),
            _ => Ok(()),
        }
    }

    fn follow_board(
        &mut self,
        board: &Board,
        from: NodeIndex,
        medium: Medium,
    ) -> Result<(), GameErrorKind> {
        let finding = match self.likeliest_explanation(board, from) {
            Some(Explanation::At(node)) => {
                self.take(Step::Revisit(node))?;
                let after = self.last_move().map(|_| self.present().to_string());
                Finding::Elsewhere { after }
            }
            Some(Explanation::Visited { node, steps_ago }) => {
                self.take(Step::Revisit(node))?;
                Finding::Restored { steps_ago }
            }
            Some(Explanation::Undone(steps)) => {
                let names = self.timeline.name_next(steps);
                self.go_to_step(self.timeline.present() + steps)?;
                Finding::Redone { steps, names }
            }
            Some(Explanation::Moves { from, moves }) => {
                return self.play_by_hand(from, &moves, medium);
            }
            Some(Explanation::Behind { lacks, reply }) => {
                let finding = Finding::Behind(self.missed_move(lacks, reply));
                self.set_up(board)?;
                finding
            }
            None => {
                let mismatch = self.inquire(board).seen_from(from).mismatch();
                self.set_up(board)?;
                Finding::SetUp(mismatch)
            }
        };
        self.tell(Notice::Outside(medium, finding));
        Ok(())
    }

    /// A board that `from` cannot explain may have gone on from the present, or from the end of
    /// the game, where a `goto` leaves a sheet that is not reloaded.
    fn likeliest_explanation(&self, board: &Board, from: NodeIndex) -> Option<Explanation> {
        let mut viewpoints = vec![from, self.present, self.segment().end().index];
        viewpoints.dedup();
        let inquiry = self.inquire(board);
        let explain = |node| inquiry.seen_from(node).explanations().next();
        viewpoints.into_iter().find_map(explain)
    }

    fn play_by_hand(
        &mut self,
        from: NodeIndex,
        moves: &[Move],
        medium: Medium,
    ) -> Result<(), GameErrorKind> {
        if from != self.present {
            self.take(Step::Revisit(from))?;
        }
        let old_nodes = self.tree.len();
        let old_end = self.segment().end().index;
        let mut sans = Vec::new();
        let mut side_line = None;
        for &mv in moves {
            sans.push(self.position.san(mv));
            let first_choice = self.tree.children(self.present).next();
            self.take(Step::HandMove(mv))?;
            if let Some(first_choice) = first_choice
                && side_line.is_none()
                && self.has_just_added_present()
                && !self.tree.is_on_mainline(self.present)
            {
                side_line = Some(Notice::SideLine {
                    mv: self.tree.name_of(self.present),
                    instead_of: self.tree.name_of(first_choice),
                });
            }
        }
        let is_new = self.tree.len() > old_nodes || self.segment().end().index != old_end;
        let finding = if is_new {
            Finding::Played(sans)
        } else {
            Finding::PlayedAgain(sans)
        };
        self.tell(Notice::Outside(medium, finding));
        match (side_line, medium) {
            (Some(side_line), _) => self.tell(side_line),
            (None, Medium::Import) => self.tell_of_moves(moves.len()),
            // The command that loads the board file may be the very reply that is prepared.
            (None, Medium::BoardFile) => self.tell_if_unplayed(),
        }
        Ok(())
    }

    fn set_up(&mut self, board: &Board) -> Result<(), GameErrorKind> {
        let variant = self.position.variant();
        let position = Position::bare(variant, board.clone(), self.castling_homes());
        let position = position
            .said_to_be(self.stated_turn)
            .after_edit_of(&self.position);
        self.take(Step::SetUp(Box::new(position.pack())))
    }

    pub(super) fn missed_move(&self, lacks: NodeIndex, reply: Move) -> MissedMove {
        let position = self.position_at(lacks);
        let is_legal = self.legal_moves_at(lacks, Mode::Strict).contains(&reply);
        MissedMove {
            lacks: self.tree.name_of(lacks),
            reply: is_legal.then(|| position.san(reply)),
        }
    }
}
