//! From PGN to a `Game`. An imported game comes to these steps: its beginning, each move of its
//! mainline, and its result if the moves do not show it.

use std::mem;

use super::games::import;
use super::result::{settle_result, shown_outcome};
use super::tree::read_movetext;
use super::{Conventions, Imported, PgnError};
use crate::error::ErrorKind;
use crate::game::{
    Annotation, Beginning, Finish, Game, GameError, GameErrorKind, GameOrigin, NodeId, Notice,
    Place, Played, Step,
};
use crate::rules::{Move, Outcome, Reason, Refusal};

/// How an imported game ends.
pub struct Conclusion {
    pub finish: Finish,
    /// The result, if the board does not show it.
    declared: Option<Outcome>,
}

impl Game {
    /// The first game of some PGN, with all its annotations. [`Game::take_remarks`] has what was
    /// wrong with the text but did not stop the reading.
    ///
    /// ```
    /// let game = boardedit::Game::from_pgn("1. e4 {King's pawn} (1. d4) *")?;
    /// assert_eq!(game.comments(), ["King's pawn"]);
    /// # Ok::<(), boardedit::PgnError>(())
    /// ```
    pub fn from_pgn(pgn: &str) -> Result<Game, PgnError> {
        Ok(import(pgn.as_bytes())?.into_game())
    }

    /// Adds movetext from the present, with its comments, marks and side lines, as one step. The
    /// present and the main line stay as they are, and moves that the game has are shared.
    ///
    /// ```
    /// let mut game = boardedit::Game::from_pgn("1. e4 c5 2. Nf3 *")?;
    /// game.add_line("2... d6 3. d4")?;
    /// assert!(game.pgn().contains("2. Nf3 (2. Nf3 d6 3. d4) *"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_line(&mut self, movetext: &str) -> Result<(), GameError> {
        self.add_line_at(self.present().id(), movetext)
    }

    /// As [`Game::add_line`], from any node.
    ///
    /// ```
    /// let mut game = boardedit::Game::from_pgn("1. e4 e5 *")?;
    /// game.add_line_at(game.root().id(), "1. d4 d5")?;
    /// assert!(game.pgn().contains("1. e4 (1. d4 d5) 1... e5"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_line_at(&mut self, id: NodeId, movetext: &str) -> Result<(), GameError> {
        self.add_line_by(id, movetext, Conventions::default())
    }

    pub(crate) fn add_line_by(
        &mut self,
        id: NodeId,
        text: &str,
        conventions: Conventions,
    ) -> Result<(), GameError> {
        let node = self.node_at(Place::Node(id))?;
        let start = node.position();
        start.require_valid(conventions.mode)?;
        let (movetext, warnings) = read_movetext(&start, text, conventions).map_err(|error| {
            let kind = error.refusal().map_or(ErrorKind::NotAMove, Refusal::kind);
            GameErrorKind::Movetext(kind, error.problem())
        })?;
        if movetext.is_empty() {
            return Err(GameErrorKind::EmptyLine.into());
        }
        self.add_movetext(node.index, movetext)?;
        for warning in warnings {
            self.tell(Notice::Warning(warning));
        }
        Ok(())
    }
}

impl Imported {
    pub fn into_game(mut self) -> Game {
        let mut game = Game::blank();
        // The reader has judged every move, so the steps fit.
        let _ = game.take_all(self.take_steps());
        for warning in self.warnings {
            game.tell(Notice::Warning(warning));
        }
        game
    }

    /// The game as steps. Of `self`, only the warnings are of use afterwards, and there may be
    /// more.
    pub fn take_steps(&mut self) -> Vec<Step> {
        let Conclusion { finish, declared } = self.take_conclusion();
        if let Some(last) = self.moves.last_mut() {
            read_continuation(last.mv, &mut last.annotations);
        }

        let beginning = Beginning {
            finish: finish.if_tagged(&self.tags),
            tags: mem::take(&mut self.tags),
            preface: mem::take(&mut self.preface),
            ..Beginning::new(GameOrigin::Imported, &self.start)
        };
        let mut steps = vec![Step::from(beginning)];
        for annotated in self.moves.drain(..) {
            let annotations = annotated.annotations.into();
            steps.push(Step::Move(Played::plain(annotated.mv), annotations));
        }
        steps.extend(declared.map(Step::End));
        steps
    }

    /// Works out how the game ends, and takes off a last comment that only says so.
    pub(super) fn take_conclusion(&mut self) -> Conclusion {
        let shown = shown_outcome(&self.start, self.moves.iter().map(|it| it.mv), &self.end);
        let explained = self.explained();
        let declared = self.declared(shown, explained);
        let outcome = declared.or(shown);
        if explained.is_some() && explained == outcome {
            self.last_annotations().pop();
        }
        let plies = self.moves.len();
        Conclusion {
            finish: Finish { plies, outcome },
            declared,
        }
    }

    /// The ending that the last comment spells out, as an export writes it.
    fn explained(&mut self) -> Option<Outcome> {
        let variant = self.start.variant();
        let Annotation::Comment(comment) = self.last_annotations().last()? else {
            return None;
        };
        let words = comment.split_whitespace();
        let is_spelled_out = |outcome: &Outcome| words.clone().eq(outcome.to_string().split(' '));
        Outcome::all(variant)
            .filter(|outcome| outcome.reason != Reason::Recorded)
            .find(is_spelled_out)
    }

    /// The result, if the board does not show it and so it takes a step of its own.
    fn declared(&mut self, shown: Option<Outcome>, explained: Option<Outcome>) -> Option<Outcome> {
        let recorded = settle_result(self.result, &self.end, &mut self.warnings)?;
        if self.end.ending().is_some() {
            return None;
        }
        let agrees = |outcome: &Outcome| outcome.winner == recorded.winner;
        let is_shown = shown.as_ref().is_some_and(agrees);
        explained
            .filter(|outcome| agrees(outcome) && Outcome::DECLARED.contains(outcome))
            .or((!is_shown).then_some(recorded))
    }

    fn last_annotations(&mut self) -> &mut Vec<Annotation> {
        match self.moves.last_mut() {
            Some(last) => &mut last.annotations,
            None => &mut self.preface,
        }
    }
}

/// A first variation that repeats the `last` move and goes on is how PGN writes moves after the
/// mainline's end. Any other twin stays one, so that it is written back as it was.
fn read_continuation(last: Move, annotations: &mut Vec<Annotation>) {
    let Some(open) = annotations.iter().position(|it| *it == Annotation::Open) else {
        return;
    };
    let [_, repeated, rest @ ..] = &annotations[open..] else {
        return;
    };
    let next = rest.iter().find(|it| !matches!(it, Annotation::Comment(_)));
    if repeated.played() == Some(last) && next.and_then(Annotation::played).is_some() {
        annotations.splice(open..open + 2, [Annotation::Continue]);
    }
}
