//! Adding, ordering and replacing the lines of the tree.

use super::NODE_LIMIT;
use crate::error::ErrorKind;
use crate::game::copies::Copies;
use crate::game::merge::{CopyRemarks, merge};
use crate::game::movetext::{LineWriter, OnDuplicate};
use crate::game::{
    Additions, Amendment, Annotation, Game, GameError, GameErrorKind, GameNode, Gathering,
    NodeIndex, Notice, Place, SecondMarks, Step, StepError,
};
use crate::notation::{Letters, MoveInput, MoveNumber, Nag, NotAMove, read_moves};
use crate::rules::{Move, Outcome};

impl Game {
    /// Adds every line of another game, with its remarks, as one step.
    /// The present and the main line stay as they are, and what both games have is there once.
    /// The other game may start from any position of this one.
    ///
    /// ```
    /// use boardedit::Game;
    ///
    /// let mut game = Game::from_pgn("1. e4 e5 *")?;
    /// game.merge(&Game::from_pgn("1. e4 c5 *")?)?;
    /// assert!(game.pgn().contains("1. e4 e5 (1... c5) *"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn merge(&mut self, other: &Game) -> Result<(), GameError> {
        let mut gathering = Gathering::new(self);
        gathering.add(other)?;
        self.merge_gathered(&gathering.finish()).map(drop)
    }

    /// Makes the line through the present the main line.
    pub fn make_main_line(&mut self) -> Result<(), GameError> {
        self.rearrange(Step::MakeMainLine)
    }

    /// Puts the side line through the present before the line that precedes it.
    pub fn raise_line(&mut self) -> Result<(), GameError> {
        let old_end = self.segment().end().index;
        self.rearrange(Step::RaiseLine)?;
        if self.segment().end().index != old_end {
            self.tell(Notice::NewMainLine);
        }
        Ok(())
    }

    /// Deletes the last move and all that follows it.
    pub fn delete_line(&mut self) -> Result<(), GameError> {
        self.rearrange(Step::DeleteLine)
    }

    /// Replaces a move of the present line, and keeps what follows it, square for square.
    /// If a later move would be illegal, the error names it.
    ///
    /// ```
    /// use boardedit::{Color, Game, MoveNumber};
    ///
    /// let mut game = Game::from_pgn("1. a3 e5 2. e4 *")?;
    /// game.amend(MoveNumber { number: 1, side: Color::White }, "h3")?;
    /// assert!(game.pgn().contains("1. h3 e5 2. e4"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn amend(&mut self, number: MoveNumber, mv: &str) -> Result<(), GameError> {
        match read_moves(mv, &Letters::default())?[..] {
            [input] => self.amend_by(number, &input),
            _ => Err(NotAMove::new(mv).into()),
        }
    }

    pub(crate) fn add_movetext(
        &mut self,
        node: NodeIndex,
        movetext: Vec<Annotation>,
    ) -> Result<(), GameError> {
        let first_move = movetext.iter().find_map(Annotation::played);
        let (step, added) = self.sift(node, first_move, |writer| writer.write_all(&movetext))?;
        self.record(step);
        self.tell_second_marks(added.second_marks);
        Ok(())
    }

    /// Merges what a `Gathering` has made of some games.
    pub(crate) fn merge_gathered(&mut self, source: &Game) -> Result<Additions, GameError> {
        if !self.starts_as(source) {
            return Err(GameErrorKind::OtherStart.into());
        }
        let added = self.merge_at(self.root().index, source)?;
        // A script that undoes its merge must not lose the step before it.
        if added.is_nothing() {
            self.take(Step::AddLine(Box::default()))?;
        }
        Ok(added)
    }

    /// Merges a game that starts from the position of `node`, as one step unless nothing is new.
    pub(in crate::game) fn merge_at(
        &mut self,
        node: NodeIndex,
        source: &Game,
    ) -> Result<Additions, GameError> {
        let root = source.root();
        let first_move = root.children().find_map(GameNode::last_move);
        let (step, added) = self.sift(node, first_move, |writer| {
            merge(
                &source.tree,
                root.index,
                writer,
                &mut CopyRemarks::default(),
            )
        })?;
        if added.is_nothing() {
            self.roll_back();
        } else {
            self.record(step);
        }
        self.tell_second_marks(added.second_marks);
        Ok(added)
    }

    /// Whether two games have the same first position.
    pub(crate) fn starts_as(&self, other: &Game) -> bool {
        let start = |game: &Game| {
            let start = game.root().position().pack();
            (start.variant(), start.repetition_key())
        };
        start(self) == start(other)
    }

    pub(crate) fn amend_by(
        &mut self,
        number: MoveNumber,
        input: &MoveInput,
    ) -> Result<(), GameError> {
        // A long turn has several moves of one number. The present move is meant if it is one of
        // them, and else the last of the turn.
        let node = match self.tree.number_of(self.present) {
            Some(present) if present == number => self.present,
            _ => Place::After(number).find(&self.tree, self.present)?,
        };
        let parent = self.tree.parent(node).ok_or(GameErrorKind::AtTheStart)?;
        let mv = input.written.resolve(&self.position_at(parent))?;
        let mut amendment = self.amendment(node, parent, mv, input);
        let dropped = self.marks_dropped_by(amendment);
        let old_outcome = self.segment().outcome();
        let old_notices = self.notices.len();
        self.apply(&Step::Amend(amendment))?;
        // Only a newer history can hold `SecondMarks::Dropped`, so the step says that only if a
        // mark was dropped.
        let is_about_marks = |notice: &Notice| matches!(notice, Notice::SecondMarks(_));
        if !self.notices[old_notices..].iter().any(is_about_marks) {
            amendment.second_marks = SecondMarks::Kept;
        }
        self.record(Step::Amend(amendment));
        self.tell_if_result_goes(old_outcome);
        if amendment.joins.is_some() {
            self.tell(Notice::Joined);
        }
        self.notices.extend(dropped);
        Ok(())
    }

    /// The step that puts `mv` in place of the move from `parent` to `node`. Another move loses
    /// the old one's mark, and joins a sibling that has it.
    fn amendment(
        &self,
        node: NodeIndex,
        parent: NodeIndex,
        mv: Move,
        input: &MoveInput,
    ) -> Amendment {
        let is_another = self.tree.move_to(node) != Some(mv);
        let loses_mark = is_another && self.marks_of(node).next().is_some();
        let sibling = self.tree.children_by(parent, mv).next();
        Amendment {
            node,
            mv,
            mark: input.mark.or(loses_mark.then_some(Amendment::NO_MARK)),
            offers_draw: input.offers_draw,
            joins: sibling.filter(|_| is_another),
            second_marks: SecondMarks::Dropped,
        }
    }

    /// The mark of the old move goes, and that of the move it joins gives way to a typed one.
    fn marks_dropped_by(&self, amendment: Amendment) -> Vec<Notice> {
        let typed = amendment.mark.filter(|mark| mark.is_mark());
        let joined = amendment.joins.filter(|_| typed.is_some());
        let mut dropped = Vec::new();
        for node in [amendment.node].into_iter().chain(joined) {
            let lost = self.marks_of(node).filter(|&mark| Some(mark) != typed);
            for mark in lost.filter_map(Nag::sign) {
                let mv = self.tree.name_of(node);
                dropped.push(Notice::MarkDropped { mv, mark });
            }
        }
        dropped
    }

    fn marks_of(&self, node: NodeIndex) -> impl Iterator<Item = Nag> {
        let nags = self.node_of(node).nags().into_iter().map(Nag);
        nags.filter(|nag| nag.is_mark())
    }

    /// Lets `write` add lines at a node, without the remarks that the tree has and without second
    /// marks. Returns a step that does the same, which the caller records or rolls back.
    fn sift(
        &mut self,
        node: NodeIndex,
        first_move: Option<Move>,
        write: impl FnOnce(&mut LineWriter) -> Result<(), StepError>,
    ) -> Result<(Step, Additions), GameError> {
        // Only the sheet could say whose null move this is, and a history is replayed without the
        // sheet.
        if first_move == Some(Move::Pass) && self.position_at(node).is_open() {
            let problem = "while the turn is open, a line cannot begin with a null move";
            return Err(GameErrorKind::Movetext(ErrorKind::WrongTurn, problem.into()).into());
        }
        let (present, outcome) = (self.present, self.segment().outcome());
        self.checkpoint();
        self.stand_at(node);
        let written = self
            .write_lines(first_move, &mut Copies::default(), OnDuplicate::Sift, write)
            .map_err(GameError::from)
            .and_then(|written| self.require_room().map(|()| written))
            .inspect_err(|_| self.roll_back())?;
        let mut step = Step::AddLine(written.sifted.into());
        if node != present {
            self.stand_at(present);
            step = Step::At(node, Box::new(step));
        }
        self.tell_if_result_goes(outcome);
        Ok((step, written.added))
    }

    fn tell_second_marks(&mut self, count: usize) {
        if count > 0 {
            self.tell(Notice::SecondMarks(count));
        }
    }

    /// Takes a step that may change the mainline, and tells if the result goes with that.
    fn rearrange(&mut self, step: Step) -> Result<(), GameError> {
        let before = self.segment().outcome();
        self.take(step)?;
        self.tell_if_result_goes(before);
        Ok(())
    }

    fn tell_if_result_goes(&mut self, before: Option<Outcome>) {
        if let Some(outcome) = before.filter(|_| self.segment().outcome() != before) {
            self.tell(Notice::ResultGoes(outcome));
        }
    }

    pub(in crate::game) fn require_room(&self) -> Result<(), GameError> {
        match self.tree.len() {
            ..=NODE_LIMIT => Ok(()),
            _ => Err(GameErrorKind::ManyMoves.into()),
        }
    }
}
