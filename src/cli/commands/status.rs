//! How a game stands, as JSON and as text.

use serde::Serialize;

use crate::board::{Color, Piece};
use crate::game::Game;
use crate::rules::{Mode, Outcome};
use crate::text::listing;

#[derive(Serialize)]
pub struct Status {
    fen: String,
    variant: &'static str,
    turn: Option<&'static str>,
    moves_left: u64,
    check: bool,
    result: Option<&'static str>,
    reason: Option<&'static str>,
    can_claim_draw: bool,
    draw_offered: bool,
    /// The pieces that each side has lost.
    captured: Sides<Vec<&'static str>>,
    material: Sides<u32>,
}

#[derive(Serialize)]
struct Sides<T> {
    white: T,
    black: T,
}

impl<T> Sides<T> {
    fn of(each: impl Fn(Color) -> T) -> Sides<T> {
        Sides {
            white: each(Color::White),
            black: each(Color::Black),
        }
    }
}

impl Status {
    pub fn of(game: &Game) -> Status {
        let (position, outcome) = (game.position(), game.outcome());
        Status {
            fen: position.fen(),
            variant: position.variant().name(),
            turn: position.turn().map(Color::name),
            moves_left: position.moves_left(),
            check: position.is_check(),
            result: outcome.map(Outcome::result),
            reason: outcome.map(Outcome::reason),
            can_claim_draw: game.claimable_draw().is_some(),
            draw_offered: game.draw_offer().is_some(),
            captured: Sides::of(|color| {
                game.captured(color)
                    .map(|piece| piece.role.name())
                    .collect()
            }),
            material: Sides::of(|color| material(game, color)),
        }
    }
}

/// A line for each thing that applies.
pub fn describe(game: &Game) -> String {
    let position = game.position();
    let some = |items: Vec<String>| (!items.is_empty()).then(|| items.join(", "));
    let both = |pieces: &dyn Fn(Color) -> Vec<Piece>| {
        some(
            Color::BOTH
                .iter()
                .flat_map(|&side| pieces(side))
                .map(|piece| piece.to_string())
                .collect(),
        )
    };
    let problems = position.problems(Mode::Strict);
    let lines = [
        ("variant", Some(position.variant().to_string())),
        (
            "turn",
            Some(
                position
                    .turn()
                    .map_or("open; the first from-to move settles it".into(), |side| {
                        format!("{side} to move")
                    }),
            ),
        ),
        (
            "moves left",
            position
                .variant()
                .has_long_turns()
                .then(|| position.moves_left().to_string()),
        ),
        ("to place", both(&|side| position.in_hand(side).collect())),
        (
            "check",
            position
                .is_check()
                .then(|| format!("{} is in check", position.side())),
        ),
        (
            "result",
            game.outcome()
                .map(|outcome| format!("{}, {outcome}", outcome.result())),
        ),
        (
            "offer",
            game.draw_offer()
                .map(|side| format!("{side} offers a draw; `draw` accepts it")),
        ),
        (
            "claim",
            game.claimable_draw()
                .map(|draw| format!("`draw` claims a {draw}")),
        ),
        (
            "captured",
            both(&|side| game.captured(side).collect()).or(Some("none".into())),
        ),
        (
            "material",
            some(
                Color::BOTH
                    .iter()
                    .map(|&side| format!("{side} {}", material(game, side)))
                    .collect(),
            ),
        ),
        (
            "not valid",
            (!problems.is_empty()).then(|| listing(&problems, "and")),
        ),
    ];
    lines
        .into_iter()
        .filter_map(|(name, value)| Some(format!("{name}: {}\n", value?)))
        .collect()
}

fn material(game: &Game, color: Color) -> u32 {
    game.position()
        .board()
        .list()
        .side(color)
        .map(|(_, piece)| piece.role.worth())
        .sum()
}
