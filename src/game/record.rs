//! One game: every moment it has passed through, and the line of moves that leads to the last.

use std::iter;

use super::{Beginning, Origin, Step, Tags};
use crate::board::{Board, Color, Piece, Placement, Squares};
use crate::rules::{Mode, Move, Outcome, Position, Snapshot, Variant};

/// A game from its start to now: the position, and what only its past can tell.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// `now`, unpacked.
    position: Position,
    pub(super) now: Moment,
    /// The moment before each step since the beginning, for `undo` to go back to.
    earlier: Vec<Moment>,
    tags: Tags,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Moment {
    pub snapshot: Snapshot,
    /// The moment moved from, and the move. A restored moment keeps its own, and so its past.
    reached_by: Option<(usize, Move)>,
    pub draw_offer: Option<Color>,
    pub declared: Option<Outcome>,
    captured: [[u8; 6]; 2],
}

/// The moves that lead to the present by turns and without an edit: what PGN and UCI can express.
pub struct Line {
    pub start: Position,
    pub moves: Vec<Move>,
    /// It goes back to the game's first position.
    pub whole: bool,
}

/// A step that cannot follow the steps before it. Only a damaged history holds one.
#[derive(Debug, thiserror::Error)]
#[error("a step does not fit the steps before it")]
pub struct Misfit;

impl Moment {
    fn of(snapshot: Snapshot) -> Moment {
        Moment {
            snapshot,
            reached_by: None,
            draw_offer: None,
            declared: None,
            captured: [[0; 6]; 2],
        }
    }
}

impl Game {
    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The move that led to the position, if a move did.
    pub fn last_move(&self) -> Option<Move> {
        self.now.reached_by.map(|(_, mv)| mv)
    }

    /// An empty board, for the first step to replace.
    pub(crate) fn blank() -> Game {
        let position = Position::bare(Variant::STANDARD, Board::empty(), Squares::NONE).snapshot();
        Game::new(&Beginning {
            origin: Origin::Found,
            position,
            tags: Tags::new(),
        })
    }

    fn new(beginning: &Beginning) -> Game {
        let Beginning { position, tags, .. } = beginning;
        Game {
            position: position.position(),
            now: Moment::of(*position),
            earlier: Vec::new(),
            tags: tags.clone(),
        }
    }

    /// Takes a stored step, which is not trusted.
    pub(super) fn replay(&mut self, step: &Step) -> Result<(), Misfit> {
        let fits = match (step, step.played()) {
            (_, Some(mv)) => self
                .position
                .for_move(mv)
                .judge(mv)
                .is_ok_and(|judged| judged == mv),
            (&Step::Restore(steps), _) => steps < self.steps(),
            _ => true,
        };
        fits.then(|| self.take(step)).ok_or(Misfit)
    }

    /// Takes a step that has been found legal.
    pub(crate) fn take(&mut self, step: &Step) {
        let next = match *step {
            Step::Begin(ref beginning) => {
                *self = Game::new(beginning);
                return;
            }
            Step::Move { mv, offers_draw } => return self.take_move(mv, offers_draw),
            Step::HandMove(mv) => return self.take_move(mv, false),
            Step::Edit(ref snapshot) => Moment {
                captured: self.now.captured,
                ..Moment::of(**snapshot)
            },
            Step::SetUp(ref snapshot) => Moment::of(**snapshot),
            Step::Restore(steps) => Moment {
                declared: None,
                ..*self.earlier.get(steps).unwrap_or(&self.now)
            },
            Step::End(outcome) => Moment {
                declared: Some(outcome),
                draw_offer: None,
                ..self.now
            },
        };
        self.position = next.snapshot.position();
        self.earlier.push(std::mem::replace(&mut self.now, next));
    }

    fn take_move(&mut self, mv: Move, offers_draw: bool) {
        let mover = self.position.owner(mv);
        let mut captured = self.now.captured;
        if let Some(victim) = self
            .position
            .victim(mv)
            .filter(|_| !self.position.variant().puts_back())
        {
            let count = &mut captured[victim.color as usize][victim.role as usize];
            *count = count.saturating_add(1);
        }
        self.position = self.position.for_move(mv).after(mv);
        let next = Moment {
            snapshot: self.position.snapshot(),
            reached_by: Some((self.earlier.len(), mv)),
            draw_offer: if offers_draw {
                Some(mover)
            } else {
                self.now.draw_offer.filter(|&side| side == mover)
            },
            declared: None,
            captured,
        };
        self.earlier.push(std::mem::replace(&mut self.now, next));
    }

    /// How many steps have followed its beginning.
    pub(crate) fn steps(&self) -> usize {
        self.earlier.len()
    }

    pub(super) fn rewind_to(&mut self, steps: usize) {
        if let Some(&moment) = self.earlier.get(steps) {
            self.now = moment;
            self.position = moment.snapshot.position();
            self.earlier.truncate(steps);
        }
    }

    pub(super) fn first_position(&self) -> Snapshot {
        self.earlier.first().unwrap_or(&self.now).snapshot
    }

    /// After how many steps the pieces last stood so.
    pub(super) fn last_stood(&self, placement: Placement) -> Option<usize> {
        self.earlier
            .iter()
            .rposition(|moment| moment.snapshot.placement() == placement)
    }

    /// Each move that led here, the latest first, with the moment it was made in.
    pub(super) fn retrace(&self) -> impl Iterator<Item = (&Moment, Move)> {
        let before = |moment: &Moment| {
            moment
                .reached_by
                .and_then(|(index, mv)| Some((self.earlier.get(index)?, mv)))
        };
        iter::successors(before(&self.now), move |(moment, _)| before(moment))
    }

    pub(crate) fn line(&self) -> Line {
        let (mut start, mut moves) = (&self.now, Vec::new());
        for (moment, mv) in self.retrace() {
            start = moment;
            moves.push(mv);
            let position = moment.snapshot.position();
            if position.owner(mv) != position.side() {
                break;
            }
        }
        moves.reverse();
        let whole = start.reached_by.is_none() && start.snapshot == self.first_position();
        let start = start.snapshot.position();
        let first_mover = moves.first().map_or(start.side(), |&mv| start.owner(mv));
        Line {
            start: start.settled_for(first_mover).into_owned(),
            moves,
            whole,
        }
    }

    /// Whether this game had moves that lie before the start of `line`.
    pub(crate) fn has_moves_before(&self, line: &Line) -> bool {
        let moments = self.earlier.iter().chain([&self.now]).enumerate();
        let moved = moments.filter(|(index, moment)| {
            moment
                .reached_by
                .is_some_and(|(from, _)| from + 1 == *index)
        });
        !line.whole && moved.count() > line.moves.len()
    }

    /// How many more steps than `steps` have to be undone for it not to be `side`'s move, within this game.
    pub(crate) fn steps_to_skip_turn(&self, steps: usize, side: Color) -> usize {
        let mut further_back = self.earlier.iter().rev().skip(steps.saturating_sub(1));
        further_back
            .position(|moment| moment.snapshot.side() != side)
            .unwrap_or(0)
    }

    pub(crate) fn tags(&self) -> &Tags {
        &self.tags
    }

    /// The pieces of `color` that have been captured, pawns first.
    pub(crate) fn captured(&self, color: Color) -> impl Iterator<Item = Piece> {
        let pieces = Piece::all().filter(move |piece| piece.color == color);
        pieces
            .zip(self.now.captured[color as usize])
            .flat_map(|(piece, count)| iter::repeat_n(piece, count.into()))
    }
}
