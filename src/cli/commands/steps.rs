//! The steps that are no moves: edits, resigning, draws, and going back and forth.

use anyhow::Result;

use crate::board::{Color, Piece, Square};
use crate::cli::failure::Complaint;
use crate::cli::session::Session;
use crate::game::{Game, Step};
use crate::store::{Access, BoardFile};
use crate::text::counted;

impl Session {
    /// Fills `squares` with a piece or empties them, and sets the turn if one is named.
    pub fn edit(
        &mut self,
        squares: &[Square],
        piece: Option<Piece>,
        turn: Option<Color>,
    ) -> Result<()> {
        self.take_step(|game| {
            let mut board = game.position().board().clone();
            for &square in squares {
                match piece {
                    Some(piece) => board.insert(square, piece),
                    None => drop(board.remove(square)),
                }
            }
            Ok(game.edit(board, turn))
        })
    }

    pub fn resign(&mut self, side: Option<Color>) -> Result<()> {
        let mode = self.mode();
        self.take_step(|game| {
            let open =
                || Complaint::usage("the board does not say whose move it is; write `resign white` or `resign black`");
            Ok(game.resign(side.or(game.position().turn()).ok_or_else(open)?, mode)?)
        })
    }

    pub fn draw(&mut self) -> Result<()> {
        const NO_DRAW: &str = "no draw is on offer, and none can be claimed by threefold repetition or fifty moves; \
                               offer one with a move, as in `e2 e4 --offer-draw`";
        self.take_step(|game| {
            Ok(game
                .draw()?
                .ok_or_else(|| Complaint::refused("no-draw", NO_DRAW))?)
        })
    }

    pub fn undo(&mut self, steps: usize) -> Result<()> {
        self.travel(|file| {
            let present = file.timeline().present();
            present
                .checked_sub(steps)
                .ok_or_else(|| too_far("nothing-to-undo", "undo", present))
        })
    }

    pub fn redo(&mut self, steps: usize) -> Result<()> {
        self.travel(|file| match file.timeline().redoable() {
            redoable if steps <= redoable => Ok(file.timeline().present() + steps),
            redoable => Err(too_far("nothing-to-redo", "redo", redoable)),
        })
    }

    fn take_step(&mut self, decide: impl FnOnce(&Game) -> Result<Step>) -> Result<()> {
        self.alter(|file| {
            let step = decide(file.game())?;
            file.take([step]);
            Ok(String::new())
        })
    }

    fn travel(
        &mut self,
        destination: impl FnOnce(&BoardFile) -> Result<usize, Complaint>,
    ) -> Result<()> {
        self.alter(|file| {
            let (from, left_game) = (file.timeline().present(), file.timeline().game_start());
            let to = destination(file)?;
            file.go_to(to)?;
            let verb = if to < from { "took back" } else { "redid" };
            let elsewhere = if file.timeline().game_start() == left_game {
                ""
            } else {
                ", into another game"
            };
            Ok(format!(
                "{verb} {}{elsewhere}\n",
                counted(from.abs_diff(to), "step")
            ))
        })
    }

    /// `change` returns the headline of its report.
    fn alter(&mut self, change: impl FnOnce(&mut BoardFile) -> Result<String>) -> Result<()> {
        let report = self.report();
        let (headline, game) = self.change(Access::Existing, change)?;
        report.change(game, &headline);
        Ok(())
    }
}

fn too_far(code: &'static str, verb: &str, available: usize) -> Complaint {
    match available {
        0 => Complaint::refused(code, format!("there is nothing to {verb}")),
        _ => Complaint::refused(
            code,
            format!(
                "you can {verb} only {}, so nothing was changed",
                counted(available, "step")
            ),
        ),
    }
}
