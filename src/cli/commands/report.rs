//! What a command prints once its change is made.

use std::io::{self, IsTerminal};

use serde::Serialize;

use super::status::Status;
use crate::cli::console::{self, Console};
use crate::cli::session::{Session, Source};
use crate::game::{Game, Plan};
use crate::render::{Style, View, diagram};
use crate::rules::{Move, Position, Reason};

#[derive(Clone, Copy)]
pub struct Report {
    console: Console,
    source: Source,
}

#[derive(Serialize)]
struct Played {
    #[serde(flatten)]
    status: Status,
    moves: Vec<Spelled>,
}

#[derive(Serialize)]
pub struct Spelled {
    pub san: String,
    pub uci: String,
}

impl Spelled {
    pub fn new(position: &Position, mv: Move) -> Spelled {
        Spelled {
            san: position.san(mv),
            uci: mv.to_string(),
        }
    }
}

impl Session {
    pub(super) fn report(&self) -> Report {
        Report {
            console: self.console(),
            source: self.source,
        }
    }
}

impl Report {
    pub fn moves(self, game: &Game, played: &Plan) {
        let moves = || {
            played
                .in_turn()
                .map(|(position, mv)| Spelled::new(&position, mv))
                .collect()
        };
        let sans = || {
            played
                .in_turn()
                .map(|(position, mv)| position.san(mv) + "\n")
                .collect::<String>()
        };
        self.print(
            || Played {
                status: Status::of(game),
                moves: moves(),
            },
            || sans() + &self.aftermath(game, true),
        );
        if !self.console.quiet && !self.console.json {
            self.remark_on(game, played);
        }
    }

    /// `headline` is a line of text that says what was done, or nothing.
    pub fn change(self, game: &Game, headline: &str) {
        self.print(
            || Status::of(game),
            || headline.to_owned() + &self.aftermath(game, false),
        );
    }

    /// The change is saved by now, so a failure to print is no failure of the command.
    fn print<J: Serialize>(self, json: impl FnOnce() -> J, text: impl FnOnce() -> String) {
        if let Err(error) = self.console.answer(json, text) {
            self.console
                .warn(format_args!("the change is made, but {error:#}"));
        }
    }

    fn aftermath(self, game: &Game, after_move: bool) -> String {
        if self.source == Source::Prompt {
            return scene(game);
        }
        // A board being set up passes through checks and bare kings, which are no news.
        let news = if after_move || game.ending().is_some() {
            announcements(game)
        } else {
            Vec::new()
        };
        let mut text: String = news.iter().map(|words| format!("{words}\n")).collect();
        if self.source == Source::Arguments && io::stdout().is_terminal() {
            text += &board(game);
        }
        text
    }

    /// What the SAN and `draw` alone do not tell.
    fn remark_on(self, game: &Game, played: &Plan) {
        if !game.position().variant().holes().is_empty() {
            for (piece, hole) in played
                .in_turn()
                .filter_map(|(position, mv)| position.vanishing(mv).zip(mv.target()))
            {
                self.console
                    .note(format_args!("the {piece} vanished into the hole on {hole}"));
            }
        }
        if let Some(outcome) = game
            .outcome()
            .filter(|_| game.ending().is_none() && self.source != Source::Prompt)
        {
            self.console
                .note(format_args!("{outcome}; further moves are still accepted"));
        }
    }
}

/// The board as `play` shows it, with any news in a box.
pub fn scene(game: &Game) -> String {
    let (news, mut text) = (announcements(game), board(game));
    if let Some(width) = news.iter().map(String::len).max() {
        let rule = format!("+{}+\n", "-".repeat(width + 2));
        text += &format!(
            "{rule}{}{rule}",
            news.iter()
                .map(|words| format!("| {words:^width$} |\n"))
                .collect::<String>()
        );
    }
    match (game.outcome(), game.draw_offer(), game.claimable_draw()) {
        (Some(outcome), ..) => text += &format!("Result: {outcome}.\n"),
        (_, Some(side), _) => {
            text += &format!("{side} offers a draw; `draw` accepts it, and a move declines it.\n")
        }
        (_, _, Some(draw)) => text += &format!("`draw` claims a {draw}.\n"),
        _ => {}
    }
    if game.position().variant().has_long_turns() && game.outcome().is_none() {
        text += &format!(
            "Moves left in this turn: {}\n",
            game.position().moves_left()
        );
    }
    text
}

fn board(game: &Game) -> String {
    diagram(&View::of(game, false), Style::Grid, console::colored())
}

fn announcements(game: &Game) -> Vec<String> {
    let outcome = game.outcome();
    let state = match outcome.map(|outcome| outcome.reason) {
        Some(Reason::Checkmate) => Some("Checkmate"),
        Some(Reason::Stalemate) => Some("Stalemate"),
        _ => (game.position().is_check() && game.ending().is_none()).then_some("Check"),
    };
    let result = outcome.map(|outcome| {
        outcome
            .winner()
            .map_or("draw".into(), |winner| format!("{winner} wins"))
    });
    state.map(String::from).into_iter().chain(result).collect()
}
