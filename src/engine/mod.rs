//! Whoever chooses moves: the player trait, and a UCI engine behind it.

mod analysis;
mod error;
mod process;
mod turn;
mod uci;

use std::num::{NonZeroU16, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;
use std::{fmt, io};

pub use analysis::{Analysis, Evaluation};
use analysis::{MultiPv, read_move};
pub use error::EngineError;
use uci::{Limit, Uci};

use crate::game::Game;
use crate::rules::{Mode, Move, Position, Variant};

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
    /// The engine's `Skill Level`, which for Stockfish is 0 to 20. `None` is the engine's own.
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

/// A UCI engine such as Stockfish, running in a process of its own until this is dropped.
///
/// One engine serves any number of requests, about any games. If it dies or is late, that
/// request fails, and the next one starts the program again.
///
/// ```no_run
/// use boardedit::{BoardFile, Engine, EngineSettings};
///
/// let mut file = BoardFile::open("board.csv")?;
/// let mut engine = Engine::start(&EngineSettings::default())?;
/// while file.game().outcome().is_none() {
///     let mv = engine.best_move(file.game())?;
///     file.play(mv)?;
/// }
/// file.save()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    settings: EngineSettings,
    depth: Option<NonZeroU16>,
    running: Option<Uci>,
}

impl Engine {
    /// Starts the program, and waits until it has introduced itself.
    ///
    /// ```no_run
    /// use boardedit::{Engine, EngineSettings};
    ///
    /// let engine = Engine::start(&EngineSettings {
    ///     program: Some("fairy-stockfish".into()),
    ///     ..Default::default()
    /// })?;
    /// # Ok::<(), boardedit::EngineError>(())
    /// ```
    pub fn start(settings: &EngineSettings) -> Result<Engine, EngineError> {
        let mut uci = Uci::start(settings.program.as_deref())?;
        uci.set_skill(settings.skill)?;
        Ok(Engine {
            settings: settings.clone(),
            depth: None,
            running: Some(uci),
        })
    }

    /// The settings that the engine works by.
    ///
    /// ```no_run
    /// let settings = boardedit::EngineSettings::default();
    /// assert_eq!(boardedit::Engine::start(&settings)?.settings(), &settings);
    /// # Ok::<(), boardedit::EngineError>(())
    /// ```
    pub fn settings(&self) -> &EngineSettings {
        &self.settings
    }

    /// Works by other settings from the next request on. Only another program takes a new process.
    ///
    /// ```no_run
    /// # use boardedit::{Engine, EngineSettings};
    /// let mut engine = Engine::start(&EngineSettings::default())?;
    /// engine.configure(&EngineSettings {
    ///     skill: Some(3),
    ///     ..engine.settings().clone()
    /// });
    /// # Ok::<(), boardedit::EngineError>(())
    /// ```
    pub fn configure(&mut self, settings: &EngineSettings) {
        if settings.program != self.settings.program {
            self.running = None;
        }
        self.settings = settings.clone();
    }

    /// Searches so many half-moves deep from the next request on, however long that takes, or with
    /// `None` for the settings' time again. Each such search starts with an empty hash table, so
    /// an engine at full skill gives the same answer every time.
    pub fn limit_depth(&mut self, depth: Option<NonZeroU16>) {
        self.depth = depth;
    }

    /// Finds out now, and not at the first request, whether the engine can play a variant.
    ///
    /// ```no_run
    /// use boardedit::{Engine, EngineError, Variant};
    ///
    /// let mut stockfish = Engine::start(&Default::default())?;
    /// let refused = stockfish.prepare(Variant::named("extinction").unwrap());
    /// assert!(matches!(refused, Err(EngineError::UnknownVariant(_))));
    /// # Ok::<(), EngineError>(())
    /// ```
    pub fn prepare(&mut self, variant: Variant) -> Result<(), EngineError> {
        self.with_uci(variant, |uci| uci.synchronize())
    }

    /// The legal move that the engine would play. The move is not made.
    ///
    /// ```no_run
    /// # let file = boardedit::BoardFile::open("board.csv")?;
    /// # let mut engine = boardedit::Engine::start(&Default::default())?;
    /// let mv = engine.best_move(file.game())?;
    /// println!("Try {}", file.game().position().san(mv));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best_move(&mut self, game: &Game) -> Result<Move, EngineError> {
        let position = playable(game)?;
        let limit = self.limit();
        let answer = self.with_uci(position.variant(), |uci| {
            uci.set_lines(1);
            uci.search(&game.line(), limit, |_| {})
        })?;
        judge_answer(position, answer)
    }

    /// The engine's best lines, the best first, each with another first move. There is at least
    /// one, and there are fewer than `lines` if the position or the engine has no more.
    ///
    /// ```no_run
    /// # let file = boardedit::BoardFile::open("board.csv")?;
    /// # let mut engine = boardedit::Engine::start(&Default::default())?;
    /// for line in engine.analyse(file.game(), 3.try_into()?)? {
    ///     println!("{} {}", line.evaluation, line.moves[0]);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyse(
        &mut self,
        game: &Game,
        lines: NonZeroUsize,
    ) -> Result<Vec<Analysis>, EngineError> {
        let position = playable(game)?;
        let limit = self.limit();
        let wanted = lines.get().min(position.legal_moves().len());
        let mut multi_pv = MultiPv::new(position.side(), wanted);
        let answer = self.with_uci(position.variant(), |uci| {
            uci.set_lines(wanted);
            uci.search(&game.line(), limit, |info| multi_pv.read_line(info))
        })?;
        judge_answer(position, answer)?;

        let mut analyses = multi_pv.into_lines();
        for analysis in &mut analyses {
            analysis.moves = legal_part(position, &analysis.moves);
        }
        analyses.retain(|analysis| !analysis.moves.is_empty());
        if analyses.is_empty() {
            return Err(EngineError::NoAnalysis);
        }
        Ok(analyses)
    }

    fn limit(&self) -> Limit {
        self.depth
            .map_or(Limit::Time(self.settings.think_time), Limit::Depth)
    }

    /// Has an exchange with a process that is set up for `variant`.
    fn with_uci<T>(
        &mut self,
        variant: Variant,
        exchange: impl FnOnce(&mut Uci) -> Result<T, EngineError>,
    ) -> Result<T, EngineError> {
        let uci = match &mut self.running {
            Some(uci) => uci,
            ended => ended.insert(Uci::start(self.settings.program.as_deref())?),
        };
        uci.set_skill(self.settings.skill)?;
        uci.set_variant(variant)?;
        // A process that failed is dropped, or its late answer would be taken for the next one.
        exchange(uci).inspect_err(|_| self.running = None)
    }
}

/// A failure is an [`io::Error`] with the [`EngineError`] inside.
impl Player for Engine {
    fn decide(&mut self, game: &Game) -> io::Result<Decision> {
        self.best_move(game)
            .map(Decision::Move)
            .map_err(io::Error::other)
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Engine")
            .field("settings", &self.settings)
            .finish_non_exhaustive()
    }
}

/// Refuses a position in which no move can be made: Stockfish crashes on some.
fn playable(game: &Game) -> Result<&Position, EngineError> {
    let position = game.position();
    position
        .require_playable(Mode::Strict)
        .map_err(EngineError::Unplayable)?;
    Ok(position)
}

fn judge_answer(position: &Position, answer: String) -> Result<Move, EngineError> {
    let mv = read_move(&answer).ok_or(EngineError::NotAMove(answer))?;
    position.judge(mv).map_err(EngineError::IllegalMove)
}

/// The moves as they go on record, up to the first illegal one or the end of the game. Engines
/// take the tail of a line from their hash table, and may play on where our rules end the game.
fn legal_part(start: &Position, moves: &[Move]) -> Vec<Move> {
    let mut position = start.clone();
    let mut judged = Vec::new();
    for &mv in moves {
        let Ok(mv) = position.judge(mv) else {
            break;
        };
        judged.push(mv);
        position = position.after(mv);
        if position.outcome().is_some() {
            break;
        }
    }
    judged
}
