//! Chess problems: which first moves force mate in so many moves.

#[cfg(test)]
mod agreement;
mod search;

use search::Search;

use crate::rules::{Mode, Move, Position, Refusal, Variant};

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
    /// It does.
    Mates(Key),
    /// It does not.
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

/// How far a search has come: it is at `done` of `total` first moves, for a mate in `depth`.
pub struct Progress {
    pub depth: u8,
    pub done: usize,
    pub total: usize,
}

impl Position {
    /// Every first move that forces mate in at most so many moves, the quickest first. As in
    /// chess problems, draws by count or repetition are ignored.
    ///
    /// ```
    /// let position = boardedit::Position::from_fen("5n2/4P2k/8/8/8/2K3Q1/8/8 w - -")?;
    /// let keys: Vec<String> = position.solve(2)?.iter().map(|key| position.san(key.mv)).collect();
    /// assert_eq!(keys, ["exf8=B", "exf8=R"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&self, moves: u8) -> Result<Vec<Key>, SolveError> {
        self.solve_watched(moves, |_| {})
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
        self.check_key_watched(mv, moves, |_| {})
    }

    pub(crate) fn solve_watched(
        &self,
        moves: u8,
        watch: impl FnMut(Progress),
    ) -> Result<Vec<Key>, SolveError> {
        let problem = self.as_problem(moves)?;
        let mut tries = problem.legal_moves();
        tries.sort_by_cached_key(Move::to_string);
        Ok(keys_among(
            &mut Search::new(problem.side()),
            &problem,
            tries,
            moves,
            watch,
        ))
    }

    pub(crate) fn check_key_watched(
        &self,
        mv: Move,
        moves: u8,
        watch: impl FnMut(Progress),
    ) -> Result<Verdict, SolveError> {
        let problem = self.as_problem(moves)?;
        let mv = problem.judge(mv)?;
        let mut search = Search::new(problem.side());
        Ok(
            match keys_among(&mut search, &problem, vec![mv], moves, watch).pop() {
                Some(key) => Verdict::Mates(key),
                None => Verdict::Fails {
                    defence: search.defence(&problem.after(mv), moves - 1),
                },
            },
        )
    }

    fn as_problem(&self, moves: u8) -> Result<Position, SolveError> {
        if !(1..=DEEPEST).contains(&moves) {
            return Err(SolveError::Depth(moves));
        } else if self.variant().has_long_turns() {
            return Err(SolveError::LongTurns(self.variant()));
        }
        self.ready(Mode::Strict)?;
        Ok(self.settled_for(self.side()).into_owned())
    }
}

/// Goes one move deeper at a time, which finds each key at its true length.
fn keys_among(
    search: &mut Search,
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
