//! The Universal Chess Interface, as far as asking for one move needs it.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::process::Process;
use super::{Decision, EngineError, Player};
use crate::game::{Game, Line};
use crate::notation::Written;
use crate::rules::{Mode, Move, Variant};
use crate::text::quote;

const LATENESS: Duration = Duration::from_secs(10);

/// Debian keeps Stockfish in a folder that is often not on PATH.
const DEFAULT_PROGRAMS: [&str; 2] = ["stockfish", "/usr/games/stockfish"];

#[derive(Clone, Debug)]
pub struct Settings {
    pub program: Option<PathBuf>,
    pub think_ms: u32,
    pub skill: Option<u8>,
}

pub struct Engine {
    process: Process,
    think_ms: u32,
    offers: Offers,
    /// The variant that it has been set up for.
    playing: Option<Variant>,
}

/// The options that the engine announced, of those we use.
#[derive(Default)]
struct Offers {
    skill: bool,
    chess960: bool,
    variants: Vec<String>,
}

impl Engine {
    pub fn start(settings: &Settings) -> Result<Engine, EngineError> {
        let [on_path, in_games] = DEFAULT_PROGRAMS.map(Path::new);
        let program = settings.program.as_deref().unwrap_or(on_path);
        let process = match Process::start(program) {
            Err(error) if settings.program.is_none() && error.kind() == ErrorKind::NotFound => {
                Process::start(in_games)
            }
            started => started,
        };
        let process =
            process.map_err(|error| EngineError::Start(program.display().to_string(), error))?;

        let mut offers = Offers::default();
        process.say("uci");
        process.wait_for("uciok", LATENESS, |line| offers.note(line))?;
        if let Some(skill) = settings.skill {
            if !offers.skill {
                return Err(EngineError::NoSkill);
            }
            process.say(&format!("setoption name Skill Level value {skill}"));
        }
        Ok(Engine {
            process,
            think_ms: settings.think_ms,
            offers,
            playing: None,
        })
    }

    /// Sets the engine up for a variant, or refuses one that it does not know.
    pub fn prepare(&mut self, variant: Variant) -> Result<(), EngineError> {
        if self.playing == Some(variant) {
            return Ok(());
        }
        let shuffled = variant.castles_from_any_file();
        let by_name = variant != Variant::STANDARD && !shuffled;
        if shuffled && !self.offers.chess960
            || by_name
                && !self
                    .offers
                    .variants
                    .iter()
                    .any(|name| name == variant.name())
        {
            return Err(EngineError::Variant(variant));
        }
        if self.offers.chess960 {
            self.process
                .say(&format!("setoption name UCI_Chess960 value {shuffled}"));
        }
        if !self.offers.variants.is_empty() {
            self.process.say(&format!(
                "setoption name UCI_Variant value {}",
                if by_name { variant.name() } else { "chess" }
            ));
        }
        self.process.say("ucinewgame");
        self.process.say("isready");
        self.process.wait_for("readyok", LATENESS, |_| {})?;
        self.playing = Some(variant);
        Ok(())
    }

    /// The engine's move, found legal. The position must be valid: Stockfish crashes on others.
    pub fn best_move(&mut self, game: &Game) -> Result<Move, EngineError> {
        let position = game.position();
        self.prepare(position.variant())?;
        self.process.say(&position_command(game.line()));
        self.process.say(&format!("go movetime {}", self.think_ms));
        let answer = self.process.wait_for(
            "bestmove",
            Duration::from_millis(self.think_ms.into()) + LATENESS,
            |_| {},
        )?;
        let word = answer.split_whitespace().next().unwrap_or_default();
        let Ok(Written::Exact(mv)) = Written::read(word) else {
            return Err(EngineError::NotAMove(quote(word)));
        };
        position
            .settled_for(position.side())
            .judge(mv)
            .map_err(EngineError::Illegal)
    }
}

impl Player for Engine {
    fn decide(&mut self, game: &Game) -> io::Result<Decision> {
        self.best_move(game)
            .map(Decision::Move)
            .map_err(io::Error::other)
    }
}

impl Offers {
    fn note(&mut self, line: &str) {
        // Option names are not case-sensitive.
        let line = line.to_lowercase();
        match *line.split_whitespace().collect::<Vec<_>>() {
            ["option", "name", "skill", "level", "type", ..] => self.skill = true,
            ["option", "name", "uci_chess960", "type", ..] => self.chess960 = true,
            ["option", "name", "uci_variant", "type", ref words @ ..] => {
                self.variants = words
                    .windows(2)
                    .filter(|pair| pair[0] == "var")
                    .map(|pair| pair[1].into())
                    .collect();
            }
            _ => {}
        }
    }
}

/// The moves go with the position, so that the engine sees repetitions. They start after
/// the last thing that it could not follow: a null move, or an invalid position.
fn position_command(
    Line {
        mut start, moves, ..
    }: Line,
) -> String {
    let (mut position, mut played) = (start.clone(), String::new());
    for mv in moves {
        let can_follow = mv != Move::Pass && position.require_valid(Mode::Strict).is_ok();
        position = position.after(mv);
        if can_follow {
            played += &format!(" {mv}");
        } else {
            (start, played) = (position.clone(), String::new());
        }
    }
    let from = if start == Variant::STANDARD.start() {
        "startpos".into()
    } else {
        format!("fen {}", start.fen())
    };
    format!(
        "position {from}{}{played}",
        if played.is_empty() { "" } else { " moves" }
    )
}
