//! A diagnostic that game after game has is given for three of them, and then counted.

use super::console::Console;
use super::diagnostic::{Diagnostic, Severity, Topic};
use crate::text::counted;

const GAMES_TOLD: usize = 3;
/// Past so many topics, a new one is given each time, and takes no memory.
const TOPICS_KEPT: usize = 100;

pub struct Repeats {
    /// What the summary calls a game.
    noun: &'static str,
    /// A tally for each topic, in the order in which they first came.
    tallies: Vec<Tally>,
}

struct Tally {
    first: Diagnostic,
    games: usize,
    last_game: usize,
}

impl Repeats {
    pub fn of_games() -> Repeats {
        Repeats {
            noun: "game",
            tallies: Vec::new(),
        }
    }

    pub fn of_rows() -> Repeats {
        Repeats {
            noun: "row",
            tallies: Vec::new(),
        }
    }

    /// The diagnostic as it is to be given, unless enough games have had it.
    pub fn admit(&mut self, game: usize, diagnostic: Diagnostic) -> Option<Diagnostic> {
        let is_same = |tally: &&mut Tally| tally.first.topic == diagnostic.topic;
        if let Some(tally) = self.tallies.iter_mut().find(is_same) {
            if matches!(diagnostic.topic, Topic::Column(_)) {
                return None;
            }
            tally.games += usize::from(game != tally.last_game);
            tally.last_game = game;
            if tally.games > GAMES_TOLD {
                return None;
            }
        } else if self.tallies.len() < TOPICS_KEPT {
            self.tallies.push(Tally {
                first: diagnostic.clone(),
                games: 1,
                last_game: game,
            });
        }
        Some(diagnostic.after(&format!("game {game}: ")))
    }

    pub fn sum_up(&self, console: &Console) {
        for tally in self.tallies.iter().filter(|tally| tally.games > GAMES_TOLD) {
            let untold = tally.games - GAMES_TOLD;
            let games = counted(untold, &format!("more {}", self.noun));
            let have = if untold == 1 { "has" } else { "have" };
            let what = match tally.first.severity {
                Severity::Note => "note",
                Severity::Warning => "problem",
            };
            let opening = format!("{games} {have} this {what}: ");
            console.report(tally.first.clone().after(&opening));
        }
    }
}
