//! What a user chooses about an engine.

use std::path::PathBuf;
use std::time::Duration;

/// Which engine to run, and how hard it tries.
///
/// ```
/// use std::time::Duration;
///
/// let beginner = boardedit::EngineSettings {
///     skill: Some(0),
///     ..Default::default()
/// };
/// assert_eq!(beginner.think_time, Duration::from_secs(1));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineSettings {
    /// A UCI engine. `None` is Stockfish, on `PATH` or in `/usr/games`.
    pub program: Option<PathBuf>,
    /// The time for one move or one analysis.
    pub think_time: Duration,
    /// Its `Skill Level`, which for Stockfish is 0 to 20. `None` is the engine's own.
    pub skill: Option<u8>,
}

impl Default for EngineSettings {
    fn default() -> EngineSettings {
        EngineSettings {
            program: None,
            think_time: Duration::from_secs(1),
            skill: None,
        }
    }
}
