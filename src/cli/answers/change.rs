//! What a command prints once its change is made, and the board as the prompt shows it. Only the
//! form that is asked for is worked out.

use std::fmt;

use serde::Serialize;

use super::Status;
use crate::board::Color;
use crate::cli::error::JsonMove;
use crate::cli::grammar::DrawingOptions;
use crate::game::{Game, GameNode};
use crate::render::{Palette, Style, View, diagram};
use crate::rules::Reason;
use crate::text::{listing, without_commands};

/// What a change did.
pub enum Report {
    /// The change made this many moves.
    Moves(usize),
    /// The change added this many moves to the main line, or gave it a result.
    Continued(usize),
    /// The computer made a move, after these words.
    Reply(&'static str),
    /// The change left the position as it was, so a result is no news.
    Annotated,
    /// A line of text that tells what changed. JSON has the status alone.
    Told(String),
    /// The board, or the command itself, says what changed.
    Plain,
}

pub struct Changed<'a> {
    pub game: &'a Game,
    pub report: Report,
    /// How to draw the board after the report, if it is to be drawn.
    pub board: Option<Drawing>,
    /// How to draw the board, if the change was made at the prompt.
    pub at_prompt: Option<Drawing>,
    /// The new sheet, if that is the only place where it goes.
    pub csv: Option<String>,
}

#[derive(Serialize)]
struct JsonChange<'a> {
    #[serde(flatten)]
    status: Status<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    moves: Vec<JsonMove>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diagram: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    csv: Option<&'a str>,
}

impl Report {
    pub fn move_count(&self) -> usize {
        match *self {
            Report::Moves(count) | Report::Continued(count) => count,
            Report::Reply(_) => 1,
            Report::Annotated | Report::Told(_) | Report::Plain => 0,
        }
    }

    /// The moves that the change made, in order.
    pub fn moves<'a>(&self, game: &'a Game) -> Vec<GameNode<'a>> {
        if let Report::Continued(count) = *self {
            let mut mainline: Vec<GameNode> = game.segment().mainline().collect();
            return mainline.split_off(mainline.len().saturating_sub(count));
        }
        let reached = game.visited().chain([game.present()]);
        let mut moves: Vec<GameNode> = reached.rev().take(self.move_count()).collect();
        moves.reverse();
        moves
    }
}

impl Serialize for Changed<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let made = self.report.moves(self.game).into_iter();
        let object = JsonChange {
            status: Status::of(self.game),
            moves: made.filter_map(super::json_move).collect(),
            diagram: self.board.map(|it| it.draw(self.game, Palette::Plain)),
            csv: self.csv.as_deref(),
        };
        object.serialize(serializer)
    }
}

impl fmt::Display for Changed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let game = self.game;
        if let Report::Reply(words) = self.report {
            f.write_str(words)?;
        }
        let made = self.report.moves(game);
        for san in made.iter().filter_map(|node| node.san()) {
            writeln!(f, "{san}")?;
        }
        if let Report::Told(message) = &self.report {
            writeln!(f, "{message}")?;
        }
        if let Some(drawing) = self.at_prompt {
            return PromptView::of(game, drawing).fmt(f);
        }
        // A board being set up passes through checks and bare kings, which are no news.
        let has_ended = game.ending().is_some() && !matches!(self.report, Report::Annotated);
        if !made.is_empty() || has_ended {
            news(game)
                .iter()
                .try_for_each(|words| writeln!(f, "{words}"))?;
        }
        let board = self.board.map(|drawing| drawing.for_standard_output(game));
        f.write_str(&board.unwrap_or_default())
    }
}

/// How a session draws its board.
#[derive(Clone, Copy)]
pub struct Drawing {
    pub style: Style,
    pub bottom: Color,
    /// The palette of standard output.
    palette: Palette,
}

/// The board with the move number, its note, the moves that go on, and any news in a box.
pub struct PromptView<'a> {
    game: &'a Game,
    drawing: Drawing,
}

impl Drawing {
    pub fn new(palette: Palette) -> Drawing {
        Drawing {
            style: Style::Grid,
            bottom: Color::White,
            palette,
        }
    }

    pub fn with(self, options: DrawingOptions) -> Drawing {
        Drawing {
            style: options.style.unwrap_or(self.style),
            bottom: options.facing.bottom(self.bottom),
            ..self
        }
    }

    pub fn draw(self, game: &Game, palette: Palette) -> String {
        diagram(&View::of(game, self.bottom), self.style, palette)
    }

    pub fn for_standard_output(self, game: &Game) -> String {
        self.draw(game, self.palette)
    }
}

impl PromptView<'_> {
    pub fn of(game: &Game, drawing: Drawing) -> PromptView<'_> {
        PromptView { game, drawing }
    }
}

impl fmt::Display for PromptView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let game = self.game;
        let position = game.position();
        f.write_str(&self.drawing.for_standard_output(game))?;
        match game.last_move().map(|_| game.present().marked_name()) {
            Some(last) if game.ending().is_some() => writeln!(f, "After {last}")?,
            Some(last) => writeln!(f, "Move {}, after {last}", position.fullmove_number())?,
            None => writeln!(f, "Move {}", position.fullmove_number())?,
        }
        write_note_and_replies(f, game.present())?;
        write_box(f, &news(game))?;
        if let Some(outcome) = game.outcome() {
            return writeln!(f, "Result: {outcome}.");
        } else if let Some(side) = game.draw_offer() {
            writeln!(
                f,
                "{side} offers a draw; `draw` accepts it, and a move declines it."
            )?;
        } else if let Some(draw) = game.claimable_draw() {
            writeln!(f, "`draw` claims a {draw}.")?;
        }
        if position.variant().has_long_turns() {
            writeln!(f, "Moves left in this turn: {}", position.moves_left())?;
        }
        Ok(())
    }
}

fn write_note_and_replies(f: &mut fmt::Formatter, node: GameNode) -> fmt::Result {
    let note = without_commands(&node.all_comments().join(" "));
    if !note.is_empty() {
        writeln!(f, "Note: {note}")?;
    }
    let replies = listing(node.children().map(GameNode::marked_name), "or");
    match node.ends_main_line() {
        _ if replies.is_empty() => Ok(()),
        true => writeln!(f, "Not played: {replies}"),
        false => writeln!(f, "Next: {replies}"),
    }
}

/// Whichever apply of `Check`, `Checkmate` or `Stalemate`, and the result.
fn news(game: &Game) -> Vec<String> {
    let outcome = game.outcome();
    let state = match outcome.map(|outcome| outcome.reason) {
        Some(Reason::Checkmate) => Some("Checkmate"),
        Some(Reason::Stalemate) => Some("Stalemate"),
        _ => (game.position().is_check() && game.ending().is_none()).then_some("Check"),
    };
    let result = outcome.map(|outcome| match outcome.winner() {
        Some(winner) => format!("{winner} wins"),
        None => "draw".into(),
    });
    state.map(String::from).into_iter().chain(result).collect()
}

fn write_box(f: &mut fmt::Formatter, lines: &[String]) -> fmt::Result {
    let Some(width) = lines.iter().map(String::len).max() else {
        return Ok(());
    };
    let rule = "-".repeat(width + 2);
    writeln!(f, "+{rule}+")?;
    for line in lines {
        writeln!(f, "| {line:^width$} |")?;
    }
    writeln!(f, "+{rule}+")
}
