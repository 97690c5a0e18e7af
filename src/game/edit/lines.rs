//! Adding, ordering and replacing the lines of the tree.

use super::NODE_LIMIT;
use crate::error::ErrorKind;
use crate::game::{
    Amendment, Annotation, Game, GameError, GameErrorKind, NodeIndex, Notice, Place, Step,
};
use crate::notation::{Letters, MoveInput, MoveNumber, Nag, NotAMove, read_moves};
use crate::rules::Move;

impl Game {
    /// Adds every line of another game from the start, with its remarks, as one step. The present
    /// and the main line stay as they are, and what both games have is there once.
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
        let movetext = self.movetext_of(other)?;
        self.add_movetext(self.root().index, movetext)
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
        // Only the sheet could say whose null move this is, and a history is replayed without the
        // sheet.
        let first_move = movetext.iter().find_map(Annotation::played);
        if first_move == Some(Move::Pass) && self.position_at(node).is_open() {
            let problem = "while the turn is open, a line cannot begin with a null move";
            return Err(GameErrorKind::Movetext(ErrorKind::WrongTurn, problem.into()).into());
        }
        let step = self.located(node, Step::AddLine(movetext.into()));
        self.all_or_nothing(|game| game.rearrange(step).and_then(|()| game.require_room()))
    }

    /// Merges without taking a step, so that gathering many games costs only what is new in them.
    pub(crate) fn gather(&mut self, other: &Game) -> Result<(), GameError> {
        let movetext = self.movetext_of(other)?;
        self.add_line_here(&movetext)?;
        self.require_room()
    }

    pub(crate) fn amend_by(
        &mut self,
        number: MoveNumber,
        input: &MoveInput,
    ) -> Result<(), GameError> {
        // A long turn has several moves of one number. The one just made is meant, or the last.
        let node = match self.tree.number_of(self.present) {
            Some(present) if present == number => self.present,
            _ => Place::After(number).find(&self.tree, self.present)?,
        };
        let parent = self.tree.parent(node).ok_or(GameErrorKind::AtTheStart)?;
        let mv = input.written.resolve(&self.position_at(parent))?;
        let is_another = self.tree.move_to(node) != Some(mv);
        let is_marked = self
            .node_of(node)
            .nags()
            .into_iter()
            .any(|nag| Nag(nag).is_mark());
        let amendment = Amendment {
            node,
            mv,
            mark: input
                .mark
                .or((is_another && is_marked).then_some(Amendment::NO_MARK)),
            offers_draw: input.offers_draw,
            joins: self
                .tree
                .children_by(parent, mv)
                .next()
                .filter(|_| is_another),
        };
        self.rearrange(Step::Amend(amendment))?;
        if amendment.joins.is_some() {
            self.tell(Notice::Joined);
        }
        Ok(())
    }

    /// Takes a step that may change the mainline, and tells if the result goes with that.
    fn rearrange(&mut self, step: Step) -> Result<(), GameError> {
        let before = self.segment().outcome();
        self.take(step)?;
        if let Some(outcome) = before.filter(|_| self.segment().outcome() != before) {
            self.tell(Notice::ResultGoes(outcome));
        }
        Ok(())
    }

    fn movetext_of(&self, other: &Game) -> Result<Vec<Annotation>, GameError> {
        let start = |game: &Game| {
            let start = game.root().position().pack();
            (start.variant(), start.repetition_key())
        };
        if start(self) != start(other) {
            return Err(GameErrorKind::OtherStart.into());
        }
        Ok(other.segment().annotations())
    }

    fn require_room(&self) -> Result<(), GameError> {
        match self.tree.len() {
            ..=NODE_LIMIT => Ok(()),
            _ => Err(GameErrorKind::ManyMoves.into()),
        }
    }
}
