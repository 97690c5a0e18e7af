//! Whoever chooses moves: the player trait, and a UCI engine behind it.

mod analysis;
mod client;
mod error;
mod group;
mod info;
mod options;
mod player;
mod process;
mod settings;
mod turn;
mod uci;

pub use analysis::{Analysis, Evaluation};
pub use client::Engine;
pub use error::EngineError;
pub use player::{Decision, Player};
pub use settings::EngineSettings;
