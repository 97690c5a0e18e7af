//! One conversation in the Universal Chess Interface.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::ErrorKind;
use std::num::NonZeroU16;
use std::path::Path;
use std::time::Duration;

use super::error::EngineError;
use super::process::Process;
use crate::game::LineToPresent;
use crate::rules::{Mode, Move, Position, Variant};

const TIMEOUT: Duration = Duration::from_secs(10);

/// To an engine, no time at all means no limit.
const MIN_MOVETIME: Duration = Duration::from_millis(1);
const MAX_MOVETIME: Duration = Duration::from_millis(u32::MAX as u64);

const FULL_SKILL: usize = 20;

/// When a search ends.
#[derive(Clone, Copy)]
pub enum Limit {
    Time(Duration),
    Depth(NonZeroU16),
}

pub struct Uci {
    process: Process,
    options: Options,
    /// The values that we have given to options.
    given: HashMap<&'static str, String>,
    /// Where the game last searched began.
    game_start: Option<Position>,
}

impl Uci {
    /// Starts a program, or else Stockfish, and hears what it offers.
    pub fn start(program: Option<&Path>) -> Result<Uci, EngineError> {
        let process = launch(program)?;
        let mut options = Options::default();
        process.send("uci");
        process.wait_for("uciok", TIMEOUT, |line| options.read_line(line))?;
        Ok(Uci {
            process,
            options,
            given: HashMap::new(),
            game_start: None,
        })
    }

    pub fn set_skill(&mut self, skill: Option<u8>) -> Result<(), EngineError> {
        match skill {
            Some(_) if !self.options.has(SKILL) => return Err(EngineError::NoSkillLevel),
            Some(skill) => self.set(SKILL, skill),
            None if self.given.contains_key(SKILL) => {
                let own = self.options.number(SKILL, "default");
                self.set(SKILL, own.unwrap_or(FULL_SKILL));
            }
            None => {}
        }
        Ok(())
    }

    pub fn set_variant(&mut self, variant: Variant) -> Result<(), EngineError> {
        let shuffled = variant.castles_from_any_file();
        let name = variant
            .engine_name()
            .filter(|&name| name == "chess" || self.options.lists(VARIANT, name))
            .filter(|_| !shuffled || self.options.has(CHESS960))
            .ok_or(EngineError::UnknownVariant(variant))?;
        self.set(CHESS960, shuffled);
        self.set(VARIANT, name);
        Ok(())
    }

    /// Asks for so many lines, or as many as the engine gives: it would ignore a higher number.
    pub fn set_lines(&mut self, lines: usize) {
        let lines = lines.min(self.options.number(LINES, "max").unwrap_or(lines));
        if lines > 1 || self.given.contains_key(LINES) {
            self.set(LINES, lines.max(1));
        }
    }

    /// Waits until the engine has caught up. Whatever it had left to say is passed over.
    pub fn synchronize(&self) -> Result<(), EngineError> {
        self.process.send("isready");
        self.process.wait_for("readyok", TIMEOUT, |_| {})?;
        Ok(())
    }

    /// Has the end of `line` searched, and returns the word given as the best move.
    /// `on_line` gets what the engine says meanwhile.
    pub fn search(
        &mut self,
        line: &LineToPresent,
        limit: Limit,
        on_line: impl FnMut(&str),
    ) -> Result<String, EngineError> {
        // What earlier searches left in the hash table would change the answer at a given depth.
        if matches!(limit, Limit::Depth(_)) || self.game_start.as_ref() != Some(&line.start) {
            self.process.send("ucinewgame");
            self.game_start = Some(line.start.clone());
        }
        self.synchronize()?;
        self.process.send(&position_command(line));
        let answer = match limit {
            Limit::Time(time) => {
                let time = time.clamp(MIN_MOVETIME, MAX_MOVETIME);
                self.process
                    .send(&format!("go movetime {}", time.as_millis()));
                self.process.wait_for("bestmove", time + TIMEOUT, on_line)?
            }
            Limit::Depth(depth) => {
                self.process.send(&format!("go depth {depth}"));
                self.wait_while_talking(on_line)?
            }
        };
        Ok(answer.split_whitespace().next().unwrap_or_default().into())
    }

    /// Waits for the best move for as long as the engine shows signs of life. A deep search can
    /// have nothing to say for minutes, so the engine is asked for such a sign.
    fn wait_while_talking(&self, mut on_line: impl FnMut(&str)) -> Result<String, EngineError> {
        loop {
            let mut has_talked = false;
            let answer = self.process.wait_for("bestmove", TIMEOUT, |line| {
                has_talked = true;
                on_line(line);
            });
            match answer {
                Err(EngineError::Late(_)) if has_talked => self.process.send("isready"),
                answer => return answer,
            }
        }
    }

    /// Sets an option, if the engine has it and the value is new.
    fn set(&mut self, option: &'static str, value: impl Display) {
        let value = value.to_string();
        if self.options.has(option) && self.given.get(option) != Some(&value) {
            self.process
                .send(&format!("setoption name {option} value {value}"));
            self.given.insert(option, value);
        }
    }
}

fn launch(chosen: Option<&Path>) -> Result<Process, EngineError> {
    let program = chosen.unwrap_or(Path::new("stockfish"));
    let started = Process::start(program).or_else(|error| match error.kind() {
        // Debian keeps Stockfish in a folder that is often not on PATH.
        ErrorKind::NotFound if chosen.is_none() => {
            Process::start(Path::new("/usr/games/stockfish"))
        }
        _ => Err(error),
    });
    started.map_err(|reason| match reason.kind() {
        ErrorKind::NotFound => EngineError::NotFound(program.into()),
        _ => EngineError::CannotStart {
            program: program.into(),
            reason,
        },
    })
}

/// The moves go with the position, so that the engine sees repetitions. The list starts after the
/// last thing that an engine could not follow: a null move, or an invalid position.
fn position_command(line: &LineToPresent) -> String {
    let mut start = line.start.clone();
    let mut position = start.clone();
    let mut played = String::new();
    for &mv in &line.moves {
        let can_follow = mv != Move::Pass && position.require_valid(Mode::Strict).is_ok();
        position = position.after(mv);
        if can_follow {
            played += &format!(" {mv}");
        } else {
            start = position.clone();
            played.clear();
        }
    }
    let from = if start == Variant::STANDARD.start() {
        "startpos".into()
    } else {
        format!("fen {}", start.fen())
    };
    let keyword = if played.is_empty() { "" } else { " moves" };
    format!("position {from}{keyword}{played}")
}

const SKILL: &str = "Skill Level";
const CHESS960: &str = "UCI_Chess960";
const VARIANT: &str = "UCI_Variant";
const LINES: &str = "MultiPV";

/// For each option, the words that describe it: `spin default 1 min 1 max 500`.
#[derive(Default)]
struct Options(HashMap<&'static str, Vec<String>>);

impl Options {
    /// Takes note of a line, if it announces one of our options.
    fn read_line(&mut self, line: &str) {
        let words: Vec<&str> = line.split_whitespace().collect();
        let ["option", "name", rest @ ..] = words.as_slice() else {
            return;
        };
        let mut rest = rest.iter().copied();
        let name: Vec<&str> = rest.by_ref().take_while(|&word| word != "type").collect();
        let name = name.join(" ");
        let ours = [SKILL, CHESS960, VARIANT, LINES]
            .into_iter()
            .find(|option| option.eq_ignore_ascii_case(&name));
        if let Some(option) = ours {
            self.0.insert(option, rest.map(str::to_lowercase).collect());
        }
    }

    fn has(&self, option: &str) -> bool {
        self.0.contains_key(option)
    }

    /// Whether `choice` is among the option's values.
    fn lists(&self, option: &str, choice: &str) -> bool {
        self.words_after(option, "var").any(|word| word == choice)
    }

    /// A numeric option's `default`, `min` or `max`.
    fn number(&self, option: &str, key: &str) -> Option<usize> {
        self.words_after(option, key).next()?.parse().ok()
    }

    fn words_after(&self, option: &str, key: &str) -> impl Iterator<Item = &str> {
        let words = self.0.get(option).map_or(&[][..], Vec::as_slice);
        words
            .windows(2)
            .filter(move |pair| pair[0] == key)
            .map(|pair| pair[1].as_str())
    }
}
