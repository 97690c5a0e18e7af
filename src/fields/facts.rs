//! What is known of a row. Each fact is worked out when a field first asks for it, and then kept.

use std::cell::{OnceCell, RefCell};
use std::mem;
use std::ops::ControlFlow;

use crate::board::Color;
use crate::engine::{Analysis, Evaluation};
use crate::notation::ascii;
use crate::pgn::{Imported, MoveNotes, Replay};
use crate::rules::{Move, Outcome, Position};
use crate::solve::Key;
use crate::source::{EntryText, SourceError};
use crate::warning::Warning;

/// A row, as far as it has come. A field of a part that is not there yet has no value so far.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub game: &'a GameFacts<'a>,
    pub position: Option<&'a PositionFacts<'a>>,
    pub answer: Option<&'a Answer>,
}

pub struct GameFacts<'a> {
    pub entry: &'a EntryText<'a>,
    read: Replayer,
    replay: OnceCell<Result<Replay, SourceError>>,
    imported: OnceCell<Result<Imported, SourceError>>,
    san: OnceCell<SanLine>,
    /// For each `reaches` of the filter, once it has been tried.
    pub(super) reached: RefCell<Vec<Option<bool>>>,
}

type Replayer = fn(&EntryText, &mut dyn FnMut(&Position)) -> Result<Replay, SourceError>;

/// A main line's moves, and where in that text each begins.
struct SanLine {
    text: String,
    starts: Vec<usize>,
}

/// One position of a main line.
pub struct PositionFacts<'a> {
    pub game: &'a GameFacts<'a>,
    pub ply: usize,
    pub position: &'a Position,
    /// The move played from here.
    pub next: Option<PlayedMove<'a>>,
    notes: OnceCell<MoveNotes>,
}

#[derive(Clone, Copy)]
pub struct PlayedMove<'a> {
    pub before: &'a Position,
    pub mv: Move,
    pub after: &'a Position,
}

/// What came of a command that ran on one game.
#[derive(Default)]
pub struct Answer {
    pub text: String,
    pub problem: Option<String>,
    pub findings: Option<Findings>,
}

/// What the solver or an engine found in a position.
pub struct Findings {
    start: Position,
    /// How many first moves mate.
    pub keys: Option<usize>,
    pub evaluation: Option<Evaluation>,
    /// The best line.
    line: Vec<Move>,
    after_best: Position,
}

impl<'a> Facts<'a> {
    pub fn of_game(game: &'a GameFacts<'a>) -> Facts<'a> {
        Facts {
            game,
            position: None,
            answer: None,
        }
    }

    pub fn of_position(position: &'a PositionFacts<'a>) -> Facts<'a> {
        Facts {
            position: Some(position),
            ..Facts::of_game(position.game)
        }
    }
}

impl<'a> GameFacts<'a> {
    pub fn new(entry: &'a EntryText<'a>) -> GameFacts<'a> {
        GameFacts {
            entry,
            read: |entry, watch| entry.replay(watch),
            replay: OnceCell::new(),
            imported: OnceCell::new(),
            san: OnceCell::new(),
            reached: RefCell::default(),
        }
    }

    /// As `new`, but a row without moves is good whatever its position, as it is to `each`.
    pub fn from_any_start(entry: &'a EntryText<'a>) -> GameFacts<'a> {
        GameFacts {
            read: |entry, watch| entry.replay_from_any_start(watch),
            ..GameFacts::new(entry)
        }
    }

    pub fn replay(&self) -> Result<&Replay, &SourceError> {
        self.replay
            .get_or_init(|| (self.read)(self.entry, &mut |_| {}))
            .as_ref()
    }

    /// The warnings of a good game.
    pub fn warnings(&self) -> &[Warning] {
        self.replay().map_or(&[], |replay| &replay.warnings)
    }

    /// An error cannot be copied, so a bad game is read once more to give the caller its own.
    pub fn require_replay(&self) -> Result<(), SourceError> {
        match self.replay() {
            Ok(_) => Ok(()),
            Err(_) => (self.read)(self.entry, &mut |_| {}).map(drop),
        }
    }

    /// The whole game, for the notes on its moves.
    pub fn require_notes(&self) -> Result<(), SourceError> {
        match self.imported() {
            Some(_) => Ok(()),
            None => self.entry.import(None).map(drop),
        }
    }

    /// Shows `visit` each position of a good game, until it breaks.
    pub fn walk<B>(&self, mut visit: impl FnMut(&PositionFacts) -> ControlFlow<B>) -> Option<B> {
        let replay = self.replay().ok()?;
        let (mut one, mut other) = (replay.start.clone(), replay.start.clone());
        let (mut before, mut after) = (&mut one, &mut other);
        for ply in 0..=replay.moves.len() {
            let mv = replay.moves.get(ply).copied();
            if let Some(mv) = mv {
                after.clone_from(before);
                after.make(mv);
            }
            let next = mv.map(|mv| PlayedMove { before, mv, after });
            if let ControlFlow::Break(found) = visit(&self.at(ply, before, next)) {
                return Some(found);
            }
            mem::swap(&mut before, &mut after);
        }
        None
    }

    /// The first thing that `find` makes of a position of a good game.
    pub fn find_position<T>(&self, mut find: impl FnMut(&PositionFacts) -> Option<T>) -> Option<T> {
        self.walk(|at| find(at).map_or(ControlFlow::Continue(()), ControlFlow::Break))
    }

    /// Whether a position meets `test`, which must not ask for the move or the game. The game is
    /// read for this, so it costs little if that is still to do. A bad game counts up to its fault.
    pub(super) fn any_bare_position(&self, mut test: impl FnMut(&PositionFacts) -> bool) -> bool {
        let (mut ply, mut is_met) = (0, false);
        let replay = (self.read)(self.entry, &mut |position| {
            is_met = is_met || test(&self.at(ply, position, None));
            ply += 1;
        });
        let _ = self.replay.set(replay);
        is_met
    }

    pub(super) fn is_replayed(&self) -> bool {
        self.replay.get().is_some()
    }

    /// Of a bad game, the result that it states.
    pub(super) fn result(&self) -> Option<Outcome> {
        self.replay()
            .map_or_else(|_| self.entry.recorded_result(), |it| it.result)
    }

    /// As `result`, with the reason that only the whole game can give.
    pub(super) fn outcome(&self) -> Option<Outcome> {
        let whole = || {
            self.entry
                .import(None)
                .ok()?
                .into_game()
                .segment()
                .outcome()
        };
        self.replay().ok()?.end.ending().or_else(whole)
    }

    /// The main line in SAN, from that half-move on.
    pub(super) fn san_from(&self, ply: usize) -> Option<&str> {
        let replay = self.replay().ok()?;
        let line = self
            .san
            .get_or_init(|| SanLine::of(&replay.start, &replay.moves));
        Some(
            line.starts
                .get(ply)
                .map_or("", |&start| &line.text[start..]),
        )
    }

    fn imported(&self) -> Option<&Imported> {
        self.imported
            .get_or_init(|| self.entry.import(None))
            .as_ref()
            .ok()
    }

    fn at<'b>(
        &'b self,
        ply: usize,
        position: &'b Position,
        next: Option<PlayedMove<'b>>,
    ) -> PositionFacts<'b> {
        PositionFacts {
            game: self,
            ply,
            position,
            next,
            notes: OnceCell::new(),
        }
    }
}

impl PositionFacts<'_> {
    /// The notes on the move played from here.
    pub(super) fn notes(&self) -> &MoveNotes {
        self.notes.get_or_init(|| {
            let annotated = self.game.imported().and_then(|it| it.moves.get(self.ply));
            annotated.map_or_else(MoveNotes::default, |it| MoveNotes::of(&it.annotations))
        })
    }
}

impl SanLine {
    fn of(start: &Position, moves: &[Move]) -> SanLine {
        let (mut position, mut starts) = (start.clone(), Vec::with_capacity(moves.len()));
        let text = ascii(|out| {
            for &mv in moves {
                out.extend((!out.is_empty()).then_some(b' '));
                starts.push(out.len());
                position.make_writing_san(mv, out);
            }
        });
        SanLine { text, starts }
    }
}

impl Findings {
    pub fn of_keys(position: &Position, keys: &[Key]) -> Findings {
        let quickest = keys.iter().min_by_key(|key| key.mate_in);
        let sign = if position.side() == Color::White {
            1
        } else {
            -1
        };
        Findings {
            keys: Some(keys.len()),
            evaluation: quickest.map(|key| Evaluation::Mate(sign * i32::from(key.mate_in))),
            ..Findings::of_line(position, quickest.map_or(&[], |key| &key.line))
        }
    }

    pub fn of_analysis(position: &Position, first: &Analysis) -> Findings {
        Findings {
            evaluation: Some(first.evaluation),
            ..Findings::of_line(position, &first.moves)
        }
    }

    pub fn of_line(position: &Position, line: &[Move]) -> Findings {
        let start = position.settled_for(position.side()).into_owned();
        Findings {
            after_best: line
                .first()
                .map_or_else(|| start.clone(), |&mv| start.after(mv)),
            start,
            keys: None,
            evaluation: None,
            line: line.into(),
        }
    }

    pub(super) fn best(&self) -> Option<PlayedMove<'_>> {
        Some(PlayedMove {
            before: &self.start,
            mv: *self.line.first()?,
            after: &self.after_best,
        })
    }

    pub(super) fn line_in_san(&self) -> String {
        SanLine::of(&self.start, &self.line).text
    }
}
