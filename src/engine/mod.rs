//! Whoever chooses moves: the player trait, and a UCI engine behind it.

mod group;
mod process;
mod uci;

use std::io;

pub use uci::{Engine, Settings};

use crate::game::Game;
use crate::rules::{Move, Refusal, Variant};

/// One side of a game: a person at a prompt, an engine, or anything else that can choose.
pub trait Player {
    /// Chooses what to do when it is this player's move. The choice is checked like any other move.
    fn decide(&mut self, game: &Game) -> io::Result<Decision>;
}

/// What a [`Player`] does with its turn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Decision {
    /// Makes this move.
    Move(Move),
    /// Gives a line as it would be typed at the prompt: a move in any spelling, `resign`, `undo`.
    Line(String),
    /// Stops playing for now.
    Leave,
}

#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error(
        "cannot start the engine {0}: {1}; install Stockfish, or name a UCI engine with --engine PATH"
    )]
    Start(String, io::Error),
    #[error("the engine stopped before it said `{awaited}`{last_words}")]
    Died {
        awaited: &'static str,
        last_words: String,
    },
    #[error("the engine is 10 seconds late with `{0}`; is it a UCI engine?")]
    Late(&'static str),
    #[error("the engine answered {0}, which is not a move")]
    NotAMove(String),
    #[error("the engine answered with an illegal move, {0}")]
    Illegal(Refusal),
    #[error("the engine does not know the variant {0}; name one that does with --engine PATH")]
    Variant(Variant),
    #[error("the engine has no \"Skill Level\" option; leave out --skill")]
    NoSkill,
}
