//! Chess problems: which first moves force mate in so many moves.

#[cfg(test)]
mod tests;

use std::collections::HashMap;

use crate::board::{Color, Role};
use crate::error::ErrorKind;
use crate::rules::{Mode, Move, Position, Refusal, RepetitionKey, Variant};

pub const DEEPEST: u8 = 20;

/// A first move that forces mate, or whatever else wins in the variant.
///
/// ```
/// let position = boardedit::Position::from_fen("r3k1K1/1RR3p1/7p/8/8/8/8/8 w - -")?;
/// let key = &position.solve(2)?[0];
/// assert_eq!((position.san(key.mv).as_str(), key.mate_in, key.line.len()), ("Rf7", 2, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Key {
    /// The move.
    pub mv: Move,
    /// How many moves the mate takes against the best defence, this one included.
    pub mate_in: u8,
    /// The play from this move to the end, with the longest defence.
    pub line: Vec<Move>,
}

/// Whether a first move solves a problem.
///
/// ```
/// use boardedit::{Verdict, Variant};
///
/// let start = Variant::STANDARD.start();
/// assert!(matches!(start.check_key(start.parse_move("e4")?, 2)?, Verdict::Fails { defence: Some(_) }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The move forces mate in time.
    Mates(Key),
    /// The move does not force mate in time.
    Fails {
        /// A reply that holds; `None` if the move ends the game some other way.
        defence: Option<Move>,
    },
}

/// Why a position is no problem to solve.
///
/// ```
/// let error = boardedit::Variant::STANDARD.start().solve(21).unwrap_err();
/// assert!(matches!(error, boardedit::SolveError::Depth(21)));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The position is invalid or finished, or the move is illegal.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The variant's turns do not alternate.
    #[error("in {0} a turn has several moves, so a mate cannot be counted in moves")]
    LongTurns(Variant),
    /// The number of moves is out of range.
    #[error("a mate is sought in 1 to {DEEPEST} moves, not in {0}")]
    Depth(u8),
}

impl SolveError {
    /// The kind of error, to match on.
    pub fn kind(&self) -> ErrorKind {
        match self {
            SolveError::Refused(refusal) => refusal.kind(),
            SolveError::LongTurns(_) | SolveError::Depth(_) => ErrorKind::Usage,
        }
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The length in moves of the mate that is being looked for.
    pub depth: u8,
    /// How many first moves have been tried at that depth.
    pub done: usize,
    /// How many first moves there are to try.
    pub total: usize,
}

impl Position {
    /// Every first move that forces mate in at most so many moves, the quickest first. As in
    /// chess problems, draws by count or repetition are ignored. A position that is invalid, or is
    /// mate or stalemate already, is an error.
    ///
    /// ```
    /// let position = boardedit::Position::from_fen("5n2/4P2k/8/8/8/2K3Q1/8/8 w - -")?;
    /// let keys: Vec<String> = position.solve(2)?.iter().map(|key| position.san(key.mv)).collect();
    /// assert_eq!(keys, ["exf8=B", "exf8=R"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&self, moves: u8) -> Result<Vec<Key>, SolveError> {
        self.solve_with_progress(moves, |_| {})
    }

    /// Whether one first move forces mate in at most so many moves.
    ///
    /// ```
    /// let position = boardedit::Position::from_fen("5n2/4P2k/8/8/8/2K3Q1/8/8 w - -")?;
    /// let verdict = position.check_key(position.parse_move("exf8=Q")?, 2)?;
    /// assert_eq!(verdict, boardedit::Verdict::Fails { defence: None }); // stalemate
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check_key(&self, mv: Move, moves: u8) -> Result<Verdict, SolveError> {
        self.check_key_with_progress(mv, moves, |_| {})
    }

    /// As [`Position::solve`], telling `watch` how far the search has come.
    pub fn solve_with_progress(
        &self,
        moves: u8,
        watch: impl FnMut(Progress),
    ) -> Result<Vec<Key>, SolveError> {
        self.require_solvable(moves)?;
        let mut tries = self.legal_moves();
        tries.sort_by_cached_key(Move::to_string);
        Ok(keys_among(
            &mut MateSearch::new(self.side()),
            self,
            tries,
            moves,
            watch,
        ))
    }

    pub(crate) fn check_key_with_progress(
        &self,
        mv: Move,
        moves: u8,
        watch: impl FnMut(Progress),
    ) -> Result<Verdict, SolveError> {
        self.require_solvable(moves)?;
        let mv = self.judge(mv)?;
        let mut search = MateSearch::new(self.side());
        Ok(
            match keys_among(&mut search, self, vec![mv], moves, watch).pop() {
                Some(key) => Verdict::Mates(key),
                None => Verdict::Fails {
                    defence: search.defence(&self.after(mv), moves - 1),
                },
            },
        )
    }

    fn require_solvable(&self, moves: u8) -> Result<(), SolveError> {
        if !(1..=DEEPEST).contains(&moves) {
            return Err(SolveError::Depth(moves));
        } else if self.variant().has_long_turns() {
            return Err(SolveError::LongTurns(self.variant()));
        }
        Ok(self.require_playable(Mode::Strict)?)
    }
}

/// Goes one move deeper at a time, which finds each key at its true length.
fn keys_among(
    search: &mut MateSearch,
    problem: &Position,
    mut tries: Vec<Move>,
    deepest: u8,
    mut watch: impl FnMut(Progress),
) -> Vec<Key> {
    let mut keys = Vec::new();
    for depth in 1..=deepest {
        let total = tries.len();
        for (done, mv) in std::mem::take(&mut tries).into_iter().enumerate() {
            watch(Progress { depth, done, total });
            let after = problem.after(mv);
            if search.is_won(&after, depth - 1) {
                keys.push(Key {
                    mv,
                    mate_in: depth,
                    line: [vec![mv], search.best_play(after, depth - 1)].concat(),
                });
            } else {
                tries.push(mv);
            }
        }
    }
    keys
}

/// The table is emptied when it has this many entries, which is some 30 MB.
const TABLE_LIMIT: usize = 450_000;

/// The exact search: the attacker needs one move that wins, and every defence has to lose.
/// Throughout, `moves` is how many the attacker may still make.
struct MateSearch {
    attacker: Color,
    known: HashMap<RepetitionKey, Known>,
    /// By `moves`, the defence that last held, which will likely hold against the next try too.
    last_defence: [Option<Move>; DEEPEST as usize + 1],
}

/// What has been proved of a position with the attacker to move.
#[derive(Clone, Copy)]
struct Known {
    wins_in: u8,
    fails_in: u8,
}

impl MateSearch {
    fn new(attacker: Color) -> MateSearch {
        MateSearch {
            attacker,
            known: HashMap::new(),
            last_defence: Default::default(),
        }
    }

    fn is_won(&mut self, position: &Position, moves: u8) -> bool {
        if moves == 0 || position.has_a_loser() {
            self.is_over_and_won(position)
        } else if position.side() == self.attacker {
            self.attack(position, moves)
        } else {
            self.defence(position, moves).is_none() && !self.is_over_and_not_won(position)
        }
    }

    /// A move that holds out.
    fn defence(&mut self, position: &Position, moves: u8) -> Option<Move> {
        let likely = self.last_defence[usize::from(moves)];
        let likely = likely.filter(|&mv| position.is_legal(mv));
        if likely.is_some_and(|mv| !self.is_won(&position.after(mv), moves)) {
            return likely;
        }
        let mut others = most_forcing_first(position).filter(|&mv| Some(mv) != likely);
        let found = others.find(|&mv| !self.is_won(&position.after(mv), moves))?;
        self.last_defence[usize::from(moves)] = Some(found);
        Some(found)
    }

    /// The quickest attack against the longest defence, from a position that is won.
    fn best_play(&mut self, mut position: Position, mut moves: u8) -> Vec<Move> {
        let mut line = Vec::new();
        loop {
            let mut choices = position.legal_moves().into_iter();
            let best = if position.side() == self.attacker {
                moves = self.length(&position, moves).saturating_sub(1);
                choices.find(|&mv| self.is_won(&position.after(mv), moves))
            } else {
                choices.max_by_key(|&mv| self.length(&position.after(mv), moves))
            };
            let Some(mv) = best else {
                return line;
            };
            line.push(mv);
            position.make(mv);
        }
    }

    /// How many moves a position takes that is won in `at_most`.
    fn length(&mut self, position: &Position, at_most: u8) -> u8 {
        let shorter = (0..at_most).find(|&moves| self.is_won(position, moves));
        shorter.unwrap_or(at_most)
    }

    fn attack(&mut self, position: &Position, moves: u8) -> bool {
        if moves == 1 {
            let mut wins = false;
            position.each_possibly_winning_move(|mv| {
                wins = wins || self.is_over_and_won(&position.after(mv))
            });
            return wins;
        }
        let key = position.pack().repetition_key();
        let mut known = self.known.get(&key).copied().unwrap_or(Known {
            wins_in: u8::MAX,
            fails_in: 0,
        });
        if moves >= known.wins_in || moves <= known.fails_in {
            return moves >= known.wins_in;
        }
        // A shorter mate is far cheaper to find.
        let wins = self.attack(position, moves - 1)
            || most_forcing_first(position).any(|mv| self.is_won(&position.after(mv), moves - 1));
        if wins {
            known.wins_in = moves;
        } else {
            known.fails_in = moves;
        }
        if self.known.len() == TABLE_LIMIT {
            self.known.clear();
        }
        self.known.insert(key, known);
        wins
    }

    fn is_over_and_won(&self, position: &Position) -> bool {
        (position.is_check() || position.has_a_loser())
            && position.ending().and_then(|ending| ending.winner()) == Some(self.attacker)
    }

    fn is_over_and_not_won(&self, position: &Position) -> bool {
        let ending = position.ending();
        ending.is_some_and(|ending| ending.winner() != Some(self.attacker))
    }
}

/// Checks, captures of big pieces and steps of the king are likeliest to settle the matter.
fn most_forcing_first(position: &Position) -> impl Iterator<Item = Move> + use<> {
    const CHECK: u32 = 10;
    let mut forcing = Vec::new();
    position.each_possibly_winning_move(|mv| forcing.push(mv));
    let weight = |mv: &Move| {
        let worth = |square| Some(position.piece_at(square)?.role.worth());
        let is_kings = |from| position.board().role(Role::King).contains(from);
        let checks = forcing.contains(mv) && position.after(*mv).is_check();
        mv.target().and_then(worth).unwrap_or(0)
            + u32::from(checks) * CHECK
            + u32::from(mv.origin().is_some_and(is_kings))
    };
    let mut moves = position.legal_moves();
    moves.sort_by_cached_key(weight);
    moves.into_iter().rev()
}
