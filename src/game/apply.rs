//! What each step does to a game. Histories are replayed through this, so what a step does, and
//! the order in which it adds nodes, stays as it is for good.

use std::mem;

use super::copies::Copies;
use super::movetext::{self, LineWriter, OnDuplicate, Written, require_legal};
use super::tree::Captures;
use super::{
    Amendment, Annotation, Beginning, Checkpoint, Game, GameErrorKind, GameTree, NodeIndex, Notice,
    Played, Remark, ResultChange, Step, StepError, TagSet, amend,
};
use crate::rules::{Move, PackedPosition, Position, Reason};

impl Game {
    /// Applies a step without trusting it, since it may come from a history. A step that does not
    /// fit changes nothing.
    pub(super) fn apply(&mut self, step: &Step) -> Result<(), GameErrorKind> {
        if let Step::Begin(beginning) = step {
            return Ok(self.begin(beginning)?);
        }
        self.checkpoint();
        self.carry_out(step).inspect_err(|_| self.roll_back())
    }

    /// As `apply`, for a move that has just been found legal.
    pub(super) fn apply_legal(&mut self, played: Played) {
        self.checkpoint();
        self.advance(played);
    }

    /// A game of moves that have been found legal, with no steps to undo.
    pub(crate) fn of_line(start: &Position, moves: impl Iterator<Item = Move>) -> Game {
        let mut game = Game::new(start);
        moves.for_each(|mv| game.advance(Played::plain(mv)));
        game
    }

    /// Takes back the last step, unless that began the game.
    pub(super) fn roll_back(&mut self) {
        if let Some(checkpoint) = self.checkpoints.pop() {
            self.tree.roll_back(checkpoint.tree);
            self.tags.roll_back(checkpoint.tag_changes);
            self.stand_at(checkpoint.present);
        }
    }

    /// Takes over the tree, the tags and the present of `other`, but not its timeline.
    pub(super) fn adopt(&mut self, other: Game) {
        self.tree = other.tree;
        self.tags = other.tags;
        self.checkpoints = other.checkpoints;
        self.stand_at(other.present);
    }

    pub(super) fn checkpoint(&mut self) {
        self.checkpoints.push(Checkpoint {
            present: self.present,
            tree: self.tree.savepoint(),
            tag_changes: self.tags.changes(),
        });
    }

    fn begin(&mut self, beginning: &Beginning) -> Result<(), StepError> {
        let mut tree = GameTree::default();
        let root = tree.add_root(beginning.position, Captures::default());
        movetext::add(&mut tree, root, &beginning.preface)?;
        self.tree = tree;
        self.tags = TagSet::new(beginning.tags.clone(), beginning.finish);
        self.checkpoints.clear();
        self.stand_at(root);
        Ok(())
    }

    fn carry_out(&mut self, step: &Step) -> Result<(), GameErrorKind> {
        let present = self.present;
        match step {
            Step::Begin(beginning) => self.begin(beginning)?,
            Step::Move(played, annotations) => {
                require_legal(&self.position.for_move(played.mv), played.mv)?;
                if let Some(node) = played.onto
                    && self.tree.find_reply(present, played.mv) != Some(node)
                {
                    return Err(StepError.into());
                }
                self.advance(*played);
                movetext::add(&mut self.tree, self.present, annotations)?;
                if annotations.contains(&Annotation::Continue) {
                    self.tree.end_mainline_at(self.present);
                }
            }
            &Step::HandMove(mv) => {
                require_legal(&self.position.for_move(mv), mv)?;
                self.advance(Played::plain(mv));
            }
            Step::Edit(position) => self.begin_segment(**position, self.tree[present].captured),
            Step::SetUp(position) => self.begin_segment(**position, Captures::default()),
            &Step::End(outcome) => {
                self.end_mainline_at_a_leaf();
                let data = self.tree.revise(self.present);
                data.declared = Some(outcome);
                data.draw_offer = None;
            }
            &Step::Goto(node) => self.stand_at(self.known(node)?),
            &Step::Revisit(node) => {
                self.stand_at(self.known(node)?);
                self.bring_into_sight();
            }
            &Step::Restore(steps) => self.restore(steps)?,
            Step::Note(text) => self
                .tree
                .add_remark(present, Remark::Comment(text.clone()), 0),
            Step::ClearNotes => self.tree.remove_comments(present),
            &Step::Mark(Some(nag)) => self.tree.set_nag(present, nag),
            Step::Mark(None) => self.tree.remove_nags(present, |_| true),
            Step::AddLine(line) => {
                let first_move = line.iter().find_map(Annotation::played);
                let write = |writer: &mut LineWriter| writer.write_all(line);
                self.write_lines(
                    first_move,
                    &mut Copies::default(),
                    OnDuplicate::Share,
                    write,
                )?;
            }
            Step::RaiseLine => self.raise_variation()?,
            Step::SetResult(change) => self.declare(change),
            Step::At(node, step) => {
                self.stand_at(self.known(*node)?);
                self.carry_out(step)?;
                self.stand_at(present);
            }
            Step::Tag(change) => self.tags.change(change, self.segment().finish()),
            Step::MakeMainLine => self.tree.promote(present),
            Step::DeleteLine => self.delete_present()?,
            &Step::Amend(amendment) => self.replace_move(amendment)?,
        }
        Ok(())
    }

    fn known(&self, node: NodeIndex) -> Result<NodeIndex, StepError> {
        self.tree.holds(node).then_some(node).ok_or(StepError)
    }

    /// Follows the move if the tree has it, and adds it otherwise.
    fn advance(&mut self, played: Played) {
        let mv = played.mv;
        let standing_offer = self.tree[self.present].data.draw_offer;
        let mover = self.position.owner(mv);
        if self.position.is_open() || mover != self.position.side() {
            self.settle_turn_for(mv);
        }
        let extends_mainline = self.is_open_end();
        self.present = match played.onto.or_else(|| self.stored_reply(mv)) {
            Some(child) => {
                self.position.make(mv);
                child
            }
            None => self.tree.add_move(self.present, &mut self.position, mv),
        };
        if extends_mainline {
            self.tree.end_mainline_at(self.present);
        }

        let offer = played.offers_draw.then_some(mover);
        let offer = offer.or(standing_offer.filter(|&side| side == mover));
        if self.tree[self.present].data.draw_offer != offer {
            self.tree.revise(self.present).draw_offer = offer;
        }
        if let Some(mark) = played.mark {
            self.tree.set_nag(self.present, mark);
        }
    }

    /// The moves of a segment are made by turns, so settling or skipping a turn begins another.
    fn settle_turn_for(&mut self, mv: Move) {
        let settled = self.position.for_move(mv).pack();
        self.begin_segment(settled, self.tree[self.present].captured);
    }

    /// Whether a move made now is played, and so becomes part of the mainline.
    pub(super) fn is_open_end(&self) -> bool {
        self.tree.ends_mainline(self.present) && self.tree[self.present].data.declared.is_none()
    }

    /// The node that a move leads to without `Played::onto`: a child of the present, or of a twin
    /// beside it, except at the end of the mainline.
    pub(super) fn stored_reply(&self, mv: Move) -> Option<NodeIndex> {
        let tree = &self.tree;
        tree.children_by(self.present, mv).next().or_else(|| {
            let edge = tree[self.present].edge?;
            let mut twins = tree.children_by(edge.parent, edge.mv);
            let found = twins.find_map(|twin| tree.children_by(twin, mv).next());
            found.filter(|_| !tree.ends_mainline(self.present))
        })
    }

    /// Makes a new root the present. The remarks of a root without moves are about the set-up, and
    /// so go along to the new root.
    fn begin_segment(&mut self, position: PackedPosition, captured: Captures) {
        let left = self.tree[self.present];
        let has_no_moves = left.edge.is_none() && self.tree.is_leaf(self.present);
        let root = self.tree.add_root(position, captured);
        if has_no_moves {
            self.tree.revise(root).remarks = left.data.remarks;
        }
        self.stand_at(root);
    }

    /// Whether `Step::End` would add a node in place of the present. `Step::SetResult` never does.
    pub(super) fn needs_a_stand_in_to_end(&self) -> bool {
        let is_an_end = self.tree.is_leaf(self.present) || self.tree.ends_mainline(self.present);
        !is_an_end || self.tree[self.present].data.declared.is_some()
    }

    /// Makes the present the end of the main line. If moves go on from it or it has a result, a
    /// stand-in takes its place: a new segment for a root, and a twin for a move.
    pub(super) fn end_mainline_at_a_leaf(&mut self) {
        let node = self.tree[self.present];
        if self.needs_a_stand_in_to_end() {
            let old = &mut self.tree.revise(self.present).remarks;
            let (nags, comments) = (mem::take(&mut old.nags), mem::take(&mut old.comments));
            self.present = match node.edge {
                Some(edge) => self.add_twin_to_end_at(edge),
                None => self.tree.add_root(node.position, node.captured),
            };
            let data = self.tree.revise(self.present);
            data.draw_offer = node.data.draw_offer;
            (data.remarks.nags, data.remarks.comments) = (nags, comments);
        }
        self.tree.promote(self.present);
    }

    /// Puts a line that was deleted or amended away back into the tree, as a variation.
    fn bring_into_sight(&mut self) {
        let path: Vec<NodeIndex> = self.tree.backward(self.present).collect();
        for pair in path.windows(2) {
            let (child, parent) = (pair[0], pair[1]);
            if self.tree.children(parent).all(|other| other != child) {
                self.tree.reorder(parent, |choices| choices.push(child));
            }
        }
    }

    fn delete_present(&mut self) -> Result<(), GameErrorKind> {
        let deleted = self.present;
        let parent = self.tree.parent(deleted).ok_or(GameErrorKind::AtTheStart)?;
        self.tree
            .reorder(parent, |choices| choices.retain(|&index| index != deleted));
        self.stand_at(parent);
        Ok(())
    }

    /// Lets `write` add movetext from the present, which begins with `first_move`. The mainline
    /// stays as it is, unless it has no moves yet.
    pub(super) fn write_lines(
        &mut self,
        first_move: Option<Move>,
        copies: &mut Copies,
        on_duplicate: OnDuplicate,
        write: impl FnOnce(&mut LineWriter) -> Result<(), StepError>,
    ) -> Result<Written, StepError> {
        if let Some(mv) = first_move.filter(|_| self.position.is_open()) {
            self.settle_turn_for(mv);
        }
        let old_end = self.tree.mainline_end(self.present);
        let mut writer = LineWriter::new(&mut self.tree, copies, self.present, on_duplicate);
        write(&mut writer)?;
        let written = writer.finish()?;
        let had_moves = self.tree.parent(old_end).is_some();
        self.tree
            .end_mainline_at(if had_moves { old_end } else { written.last });
        Ok(written)
    }

    fn declare(&mut self, change: &ResultChange) {
        self.tree.end_mainline_at(self.present);
        let data = self.tree.revise(self.present);
        data.declared = change.declared;
        data.draw_offer = None;
        // Only a recorded result changes the `Termination` tag. After a resignation the tag stays
        // with the old ending, which may become the main line again.
        if change
            .declared
            .is_none_or(|outcome| outcome.reason == Reason::Recorded)
        {
            let finish = self.segment().finish();
            self.tags
                .set_termination(change.termination.clone(), finish);
        }
    }

    /// Puts the variation through the present before the choice that precedes it.
    fn raise_variation(&mut self) -> Result<(), GameErrorKind> {
        let tree = &self.tree;
        let first = (tree.backward(self.present))
            .take_while(|&index| !tree.is_on_mainline(index))
            .find(|&index| !tree.is_first_choice(index));
        let first = first.ok_or(GameErrorKind::NoElderLine)?;
        let parent = tree.parent(first).ok_or(StepError)?;
        self.tree.reorder(parent, |choices| {
            if let Some(place @ 1..) = choices.iter().position(|&index| index == first) {
                choices.swap(place - 1, place);
            }
        });
        Ok(())
    }

    fn replace_move(&mut self, amendment: Amendment) -> Result<(), GameErrorKind> {
        self.known(amendment.node)?;
        let amended = amend::replace_move(&mut self.tree, self.present, amendment)?;
        self.stand_at(amended.present);
        if amended.second_marks > 0 {
            self.tell(Notice::SecondMarks(amended.second_marks));
        }
        if !amended.changed_captures.is_empty() {
            let change = |&(old, new): &(NodeIndex, NodeIndex)| {
                let san = self.tree.san_of(new).unwrap_or_default();
                format!("{} is now {san}", self.tree.name_of(old))
            };
            let changes = amended.changed_captures.iter().map(change);
            self.tell(Notice::CapturesChanged(changes.collect()));
        }
        Ok(())
    }
}
