//! What an engine has in common with any other chooser of moves.

use std::io;

use crate::game::Game;
use crate::rules::Move;

/// One side of a game: an engine, or anything else that can choose.
///
/// ```
/// use boardedit::{Decision, Game, Player};
///
/// struct Hasty;
///
/// impl Player for Hasty {
///     fn decide(&mut self, game: &Game) -> std::io::Result<Decision> {
///         let first = game.position().legal_moves().into_iter().next();
///         Ok(first.map_or(Decision::Leave, Decision::Move))
///     }
/// }
/// ```
pub trait Player {
    /// Chooses what to do when it is this player's move. The choice is checked like any other move.
    ///
    /// ```no_run
    /// use boardedit::{BoardFile, Decision, Engine, EngineSettings, Player};
    ///
    /// let mut file = BoardFile::open("board.csv")?;
    /// let mut engine = Engine::start(&EngineSettings::default())?;
    /// if let Decision::Move(mv) = engine.decide(file.game())? {
    ///     file.play(mv)?;
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn decide(&mut self, game: &Game) -> io::Result<Decision>;
}

/// What a [`Player`] does with its turn.
///
/// ```
/// use boardedit::{Decision, Variant};
///
/// let bold = Decision::Move(Variant::STANDARD.start().parse_move("g4")?);
/// let meek = Decision::Line("resign".into());
/// assert_ne!(bold, meek);
/// # Ok::<(), boardedit::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Decision {
    /// Makes this move.
    Move(Move),
    /// Gives a line as it would be typed at the prompt: moves in any spelling, `resign` or `draw`.
    Line(String),
    /// Stops playing for now.
    Leave,
}
