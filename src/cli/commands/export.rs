//! The position and the game in other forms: diagram, SVG, FEN, PGN, and the steps as CSV.

use anyhow::Result;
use serde::Serialize;
use serde_json::json;

use super::Look;
use crate::cli::console;
use crate::game::{Game, Step};
use crate::pgn;
use crate::render::{self, Style, View};
use crate::rules::{Outcome, Position, Reason};
use crate::store::BoardFile;

#[derive(Serialize)]
struct Row {
    step: usize,
    side: Option<&'static str>,
    action: &'static str,
    san: Option<String>,
    uci: Option<String>,
    fen: String,
}

#[derive(Serialize)]
struct Rows<'a> {
    steps: &'a [Row],
}

impl Look {
    pub fn show(self, game: &Game, style: Style, flip: bool) -> Result<()> {
        let diagram = |colored| render::diagram(&View::of(game, flip), style, colored);
        self.console.answer(
            || json!({ "diagram": diagram(false), "fen": game.position().fen() }),
            || diagram(console::colored()),
        )
    }

    pub fn svg(self, game: &Game, flip: bool) -> Result<()> {
        self.document("svg", &render::svg(&View::of(game, flip)))
    }

    pub fn fen(self, game: &Game) -> Result<()> {
        let fen = game.position().fen();
        self.console
            .answer(|| json!({ "fen": fen }), || format!("{fen}\n"))
    }

    pub fn pgn(self, game: &Game) -> Result<()> {
        let line = game.line();
        self.warn_if_invalid(&line.start);
        if game.has_moves_before(&line) {
            self.console.note("PGN cannot hold an edit or a move out of turn, so this game starts after the last one");
        }
        self.document("pgn", &pgn::export(game, &line))
    }

    pub fn history(self, file: &mut BoardFile) -> Result<()> {
        let mut rows = Vec::new();
        file.review(|number, step, before, after| rows.push(Row::of(number, step, before, after)))?;
        let mut table = csv::Writer::from_writer(Vec::new());
        rows.iter()
            .filter(|_| !self.console.json)
            .try_for_each(|row| table.serialize(row))?;
        let table = String::from_utf8(table.into_inner()?)?;
        self.console.answer(|| Rows { steps: &rows }, || table)
    }

    fn document(self, key: &str, text: &str) -> Result<()> {
        self.console.answer(|| json!({ key: text }), || text.into())
    }
}

impl Row {
    fn of(number: usize, step: &Step, before: &Position, after: &Position) -> Row {
        let mv = step.played();
        let side = match *step {
            Step::End(Outcome {
                winner,
                reason: Reason::Resignation,
            }) => winner.map(|winner| !winner),
            _ => mv.map(|mv| before.owner(mv)),
        };
        Row {
            step: number,
            side: side.map(|side| side.name()),
            action: step.action(),
            san: mv.map(|mv| before.san(mv)),
            uci: mv.map(|mv| mv.to_string()),
            fen: after.fen(),
        }
    }
}
