//! The answers to questions about the game: how it stands, its moves, its tags and its steps.

use std::fmt::{self, Display};

use serde::Serialize;

use super::json_move;
use crate::board::{Color, Piece};
use crate::cli::error::JsonMove;
use crate::game::{Game, Step, Tags};
use crate::rules::{Mode, Outcome, Reason};
use crate::text::{listing, one_line};

#[derive(Serialize)]
pub struct Status<'a> {
    #[serde(skip)]
    game: &'a Game,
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
    move_number: u32,
    last_move: Option<JsonMove>,
    players: Sides<Option<&'a str>>,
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

impl Status<'_> {
    pub fn of(game: &Game) -> Status<'_> {
        let position = game.position();
        let outcome = game.outcome();
        let lost = |side| game.captured(side).map(|piece| piece.role.name()).collect();
        let pieces = |side| position.board().list().side(side);
        Status {
            game,
            fen: position.fen(),
            variant: position.variant().name(),
            turn: position.turn().map(Color::name),
            moves_left: position.moves_left(),
            check: position.is_check(),
            result: outcome.map(Outcome::result),
            reason: outcome.map(Outcome::reason),
            can_claim_draw: game.claimable_draw().is_some(),
            draw_offered: game.draw_offer().is_some(),
            captured: Sides::of(lost),
            material: Sides::of(|side| pieces(side).map(|(_, piece)| piece.role.worth()).sum()),
            move_number: position.fullmove_number(),
            last_move: json_move(game.present()),
            players: Sides::of(|side| game.player(side)),
        }
    }

    fn turn_in_words(&self) -> String {
        let position = self.game.position();
        match (position.turn(), self.game.known_turn()) {
            (Some(side), _) => format!("{side} to move"),
            (None, Some(side)) => format!("{side} to move, as the sheet says"),
            (None, None) => "open; the first from-to move settles it".into(),
        }
    }
}

/// A line for each thing that applies.
impl Display for Status<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let game = self.game;
        let position = game.position();
        let mut line = |name: &str, value: Option<String>| match value {
            Some(value) => writeln!(f, "{name}: {value}"),
            None => Ok(()),
        };
        line("variant", Some(self.variant.into()))?;
        line("players", game.players().map(|names| one_line(&names)))?;
        line("move", Some(self.move_number.to_string()))?;
        line(
            "last move",
            game.last_move().map(|_| game.present().to_string()),
        )?;
        line(
            "line",
            (!game.present().ends_main_line()).then(|| whereabouts(game).into()),
        )?;
        line("turn", Some(self.turn_in_words()))?;
        let has_long_turns = position.variant().has_long_turns();
        line(
            "moves left",
            has_long_turns.then(|| self.moves_left.to_string()),
        )?;
        line("to place", of_both(|side| position.in_hand(side)))?;
        line(
            "check",
            self.check
                .then(|| format!("{} is in check", position.side())),
        )?;
        line(
            "result",
            game.outcome().map(|it| format!("{}, {it}", it.result())),
        )?;
        let offer = |side| format!("{side} offers a draw; `draw` accepts it");
        line("offer", game.draw_offer().map(offer))?;
        line(
            "claim",
            game.claimable_draw()
                .map(|draw| format!("`draw` claims a {draw}")),
        )?;
        line(
            "captured",
            of_both(|side| game.captured(side)).or(Some("none".into())),
        )?;
        let Sides { white, black } = self.material;
        line("material", Some(format!("White {white}, Black {black}")))?;
        let problems = position.problems(Mode::Strict);
        line(
            "not valid",
            (!problems.is_empty()).then(|| listing(&problems, "and")),
        )
    }
}

fn whereabouts(game: &Game) -> &'static str {
    if game.present().is_on_main_line() {
        "the main line goes on; `goto main` goes to its end"
    } else {
        "a side line; `goto main` goes to the end of the main line"
    }
}

fn of_both<I: Iterator<Item = Piece>>(pieces: impl Fn(Color) -> I) -> Option<String> {
    let all = Color::BOTH.into_iter().flat_map(pieces);
    let names: Vec<String> = all.map(|piece| piece.to_string()).collect();
    (!names.is_empty()).then(|| names.join(", "))
}

#[derive(Serialize)]
pub struct MoveListing {
    /// The main line.
    moves: Vec<ListedMove>,
    /// The whole score, with side lines and notes, as the text prints it.
    score: String,
}

#[derive(Serialize)]
struct ListedMove {
    number: u32,
    side: &'static str,
    #[serde(flatten)]
    mv: JsonMove,
}

#[derive(Serialize)]
pub struct TagList {
    pub tags: Tags,
}

/// The one tag that was asked for, if the game has it.
#[derive(Serialize)]
pub struct TagValue {
    pub tags: Tags,
}

#[derive(Default, Serialize)]
pub struct Steps {
    steps: Vec<StepRow>,
}

#[derive(Serialize)]
struct StepRow {
    step: usize,
    side: Option<&'static str>,
    action: &'static str,
    san: Option<String>,
    uci: Option<String>,
    /// The position after the step.
    fen: String,
}

impl MoveListing {
    pub fn of(game: &Game) -> MoveListing {
        let listed = game.segment().mainline().filter_map(|node| {
            let number = node.number()?;
            Some(ListedMove {
                number: number.number,
                side: number.side.name(),
                mv: json_move(node)?,
            })
        });
        MoveListing {
            moves: listed.collect(),
            score: game.score(),
        }
    }
}

impl Display for MoveListing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.score)
    }
}

impl Display for TagList {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut tags = self.tags.iter();
        tags.try_for_each(|(name, value)| writeln!(f, "{name}: {}", one_line(value)))
    }
}

impl Steps {
    /// Adds the next step, with the game as it stood before it.
    pub fn add(&mut self, step: &Step, before: &Game) {
        self.end_at(before);
        let position = before.position();
        let mv = step.played();
        let side = match step.declared() {
            Some(Outcome {
                winner,
                reason: Reason::Resignation,
            }) => winner.map(|winner| !winner),
            _ => mv.map(|mv| position.owner(mv)),
        };
        self.steps.push(StepRow {
            step: self.steps.len(),
            side: side.map(|side| side.name()),
            action: step.action(),
            san: mv.map(|mv| position.san(mv)),
            uci: mv.map(|mv| mv.to_string()),
            fen: String::new(),
        });
    }

    /// Says what the last step led to.
    pub fn end_at(&mut self, game: &Game) {
        if let Some(last) = self.steps.last_mut() {
            last.fen = game.position().fen();
        }
    }
}

impl Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut table = csv::Writer::from_writer(Vec::new());
        let written = self.steps.iter().try_for_each(|row| table.serialize(row));
        let bytes = written.ok().and(table.into_inner().ok());
        f.write_str(&String::from_utf8_lossy(&bytes.ok_or(fmt::Error)?))
    }
}

impl Display for TagValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.tags
            .values()
            .try_for_each(|value| writeln!(f, "{}", one_line(value)))
    }
}
