//! Questions about the position. They work on any board, and write nothing.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use serde_json::json;

use super::report::Spelled;
use super::status::{self, Status};
use crate::board::{Color, Square, Squares};
use crate::cli::console::Console;
use crate::cli::failure::Complaint;
use crate::game::Game;
use crate::rules::{Mode, Move, Position, Refusal, Why};
use crate::store::read_board;
use crate::text::listing;

#[derive(Clone, Copy)]
pub struct Look {
    pub console: Console,
    pub mode: Mode,
}

impl Look {
    pub fn status(self, game: &Game) -> Result<()> {
        self.console
            .answer(|| Status::of(game), || status::describe(game))
    }

    pub fn at(self, game: &Game, square: Square) -> Result<()> {
        let position = game.position();
        let piece = position
            .piece_at(square)
            .map(|piece| json!({ "color": piece.color.name(), "role": piece.role.name() }));
        let hole = position.variant().holes().contains(square);
        self.console.answer(
            || json!({ "square": square.to_string(), "piece": piece, "hole": hole }),
            || content(position, square) + "\n",
        )
    }

    pub fn legal(self, game: &Game, from: Option<Square>, in_san: bool) -> Result<()> {
        self.warn_if_invalid(game.position());
        let moves = game
            .legal_moves(self.mode)
            .into_iter()
            .filter(|mv| from.is_none() || mv.origin().or(mv.target()) == from);
        let mut moves: Vec<Spelled> = moves.map(|mv| Spelled::new(game.position(), mv)).collect();
        if moves.is_empty() {
            let why = game.ending().map_or(
                format!(
                    "{} is to move, and has no such move",
                    game.position().side()
                ),
                |outcome| format!("the game is over: {outcome}"),
            );
            self.console.note(why);
        }
        let line = |mv: &Spelled| format!("{}\n", if in_san { &mv.san } else { &mv.uci });
        moves.sort_by_cached_key(line);
        self.console.answer(
            || json!({ "moves": moves }),
            || moves.iter().map(line).collect(),
        )
    }

    pub fn attacks(self, game: &Game, square: Square) -> Result<()> {
        let position = game.position();
        let piece = position.piece_at(square);
        let targets = piece.map_or(Squares::NONE, |piece| {
            position.attacks(square, piece) - position.variant().holes()
        });
        let [white, black] = Color::BOTH.map(|color| position.attackers(square, color));
        let (attackers, defenders) = match piece.map(|piece| piece.color) {
            Some(Color::White) => (black, white),
            Some(Color::Black) => (white, black),
            None => (white | black, Squares::NONE),
        };
        let victims = piece.map_or(Squares::NONE, |piece| {
            targets & position.board().color(!piece.color)
        });
        let names = |squares: Squares| squares.map(|square| square.to_string()).collect::<Vec<_>>();
        let json = || {
            json!({
                "square": square.to_string(), "attacks": names(victims), "controls": names(targets),
                "attacked_by": names(attackers), "defended_by": names(defenders),
            })
        };
        let or_nothing = |items: Vec<String>| {
            if items.is_empty() {
                "nothing".into()
            } else {
                items.join(", ")
            }
        };
        let pieces = |squares: Squares| {
            or_nothing(
                squares
                    .map(|at| format!("{} on {at}", content(position, at)))
                    .collect(),
            )
        };
        let text = || match piece {
            Some(piece) => format!(
                "{piece} on {square}\nattacks: {}\ncontrols: {}\nattacked by: {}\ndefended by: {}\n",
                pieces(victims),
                or_nothing(names(targets)),
                pieces(attackers),
                pieces(defenders)
            ),
            None => format!(
                "{square}: {}\nattacked by: {}\n",
                content(position, square),
                pieces(attackers)
            ),
        };
        self.console.answer(json, text)
    }

    pub fn validate(self, game: &Game) -> Result<()> {
        let mend = |refusal| Complaint::of(refusal).hint(super::MEND);
        game.position().require_valid(self.mode).map_err(mend)?;
        self.console
            .answer(|| json!({ "valid": true }), || "valid\n".into())
    }

    pub fn which_move(self, game: &Game, other: &Path) -> Result<()> {
        let (position, target) = (game.position(), read_board(other)?);
        match *game.moves_to(&target, self.mode) {
            [mv] => {
                let mv = Spelled::new(position, mv);
                self.console.answer(|| &mv, || format!("{}\n", mv.san))
            }
            [] => {
                self.warn_if_invalid(position);
                let there = |square| {
                    target
                        .piece_at(square)
                        .map_or("empty".into(), |piece| piece.to_string())
                };
                let differing = position.board().placement().differences(target.placement());
                let changes = differing.map(|square| {
                    format!(
                        "\n  {square}: {} here, {} there",
                        content(position, square),
                        there(square)
                    )
                });
                let detail = if differing.is_empty() {
                    "the boards are the same".into()
                } else {
                    format!("these squares differ:{}", changes.collect::<String>())
                };
                Err(Complaint::refused(
                    "no-such-move",
                    format!("no legal move leads to {}; {detail}", other.display()),
                )
                .into())
            }
            ref several => Err(Refusal::from(Why::Ambiguous(
                several.iter().map(|&mv| position.san(mv)).collect(),
            ))
            .into()),
        }
    }

    pub fn perft(self, game: &Game, depth: u8, divide: bool) -> Result<()> {
        let position = game.position();
        self.warn_if_invalid(position);
        if !divide || depth == 0 {
            let nodes = position.perft(depth);
            return self.console.answer(
                || json!({ "depth": depth, "nodes": nodes }),
                || format!("{nodes}\n"),
            );
        }
        let count = |mv: Move| (mv.to_string(), position.after(mv).perft(depth - 1));
        let counts: BTreeMap<String, u64> = position.legal_moves().into_iter().map(count).collect();
        let nodes: u64 = counts.values().sum();
        let text = || {
            counts
                .iter()
                .map(|(mv, count)| format!("{mv} {count}\n"))
                .chain([format!("{nodes}\n")])
                .collect()
        };
        self.console.answer(
            || json!({ "depth": depth, "nodes": nodes, "divide": counts }),
            text,
        )
    }

    pub(super) fn warn_if_invalid(self, position: &Position) {
        let problems = position.problems(self.mode);
        if !problems.is_empty() {
            self.console.warn(format_args!(
                "the position is not valid: {}",
                listing(problems, "and")
            ));
        }
    }
}

fn content(position: &Position, square: Square) -> String {
    let vacant = if position.variant().holes().contains(square) {
        "hole"
    } else {
        "empty"
    };
    position
        .piece_at(square)
        .map_or(vacant.into(), |piece| piece.to_string())
}
