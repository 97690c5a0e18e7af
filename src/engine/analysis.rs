//! An engine's opinion of a position.

use std::fmt;

use crate::rules::Move;

/// One line of play, and what an engine thinks of it.
///
/// ```no_run
/// # use std::num::NonZeroUsize;
/// # let file = boardedit::BoardFile::open("board.csv")?;
/// # let mut engine = boardedit::Engine::start(&Default::default())?;
/// let best = engine.analyse(file.game(), NonZeroUsize::MIN)?.remove(0);
/// let mut position = file.game().position().clone();
/// for mv in best.moves {
///     print!("{} ", position.san(mv));
///     position = position.play(mv)?;
/// }
/// println!("({} at depth {})", best.evaluation, best.depth);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// Who stands better if the line is played.
    pub evaluation: Evaluation,
    /// How many half-moves deep the engine looked, or 0 if it did not say.
    pub depth: u16,
    /// At least one move. Each is legal after those before it.
    pub moves: Vec<Move>,
}

/// A score from White's side: it is negative when Black is winning.
///
/// ```
/// use boardedit::Evaluation;
///
/// assert_eq!(Evaluation::Centipawns(35).to_string(), "+0.35");
/// assert_eq!(Evaluation::Centipawns(-5).to_string(), "-0.05");
/// assert_eq!(Evaluation::Centipawns(0).to_string(), "0.00");
/// assert_eq!(Evaluation::Mate(-2).to_string(), "#-2");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Evaluation {
    /// The advantage, in hundredths of a pawn.
    Centipawns(i32),
    /// Mate in so many moves. An engine's is never 0.
    Mate(i32),
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&match *self {
            Evaluation::Centipawns(0) => "0.00".into(),
            Evaluation::Centipawns(score) => format!("{:+.2}", f64::from(score) / 100.0),
            Evaluation::Mate(moves) => format!("#{moves}"),
        })
    }
}
