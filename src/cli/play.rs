//! `play`: two players take turns until the game ends or one leaves.

use super::answers::{PromptView, Report};
use super::error::{CliError, Exit, Result};
use super::grammar::{Change, EngineOptions, PlayOptions};
use super::hints;
use super::human::Human;
use super::parse::{Action, Instruction, LineParser};
use super::session::Session;
use crate::board::{Color, Square};
use crate::error::ErrorKind;
use crate::game::{Game, Notice};
use crate::rules::Mode;
use crate::text::one_line;

struct Prompt<'a> {
    session: Session<'a>,
    human: Human<'a>,
    parser: LineParser,
    computer: Option<Color>,
    engine: &'a EngineOptions,
    last_turn: Turn,
}

/// What came of a turn.
#[derive(Clone, Copy, PartialEq)]
enum Turn {
    /// A move, a resignation or a draw, any of which may have ended the game.
    Played,
    /// A look, an edit, an undo or a refusal. Play goes on, so that whatever it led to can be
    /// mended.
    Other,
    Left,
}

pub fn play(mut session: Session, options: &PlayOptions) -> Result<Exit> {
    let PlayOptions {
        computer, engine, ..
    } = options;
    session.require_readable(&session.storage.name)?;
    if computer.is_none() && (engine.engine.is_some() || engine.skill.is_some()) {
        let message = "say which side the engine plays: --computer white or --computer black";
        return Err(CliError::usage(message));
    }
    session.drawing.bottom = computer.map_or(Color::White, |computer| !computer);
    session.drawing = session.drawing.with(options.drawing);
    session.engines.prefer(engine);

    let console = session.console;
    let file = hints::quoted(&session.storage.name);
    let game = session.storage.game(console)?;
    console.show(PromptView::of(game, session.drawing));
    if game.ending().is_some() || game.last_move().is_some() && game.outcome().is_some() {
        console.note(
            "this game is over; `back` and `forward` step through it, and `undo` or `new` plays on",
        );
    }
    if game.known_turn().is_none() {
        console.announce(&Notice::PresumedWhite);
    }
    // Started at once, so that a broken engine shows before anyone has moved.
    if computer.is_some() {
        session
            .engines
            .get(engine)?
            .prepare(game.position().variant())?;
    }
    console.show("Type e2 e4, Nf3, `back`, `flip`, `help` or `quit`. ");
    console.show(if session.storage.saves_each_change() {
        "Every step is saved.\n"
    } else {
        "No file is written.\n"
    });

    let mut prompt = Prompt {
        parser: LineParser::new(session.flags.letters()),
        session,
        human: Human::new(console)?,
        computer: *computer,
        engine,
        last_turn: Turn::Other,
    };
    if let Turn::Left = prompt.play_on()? {
        let option = computer.map(|side| format!(" --computer {}", side.name()));
        let option = option.unwrap_or_default();
        console.show(format_args!("To go on: boardedit {file} play{option}\n"));
    }
    Ok(Exit::DONE)
}

impl Prompt<'_> {
    fn play_on(&mut self) -> Result<Turn> {
        loop {
            let turn = self.turn()?;
            self.last_turn = turn;
            self.session.console.obey(self.session.flags);
            match turn {
                Turn::Played if self.has_ended()? => return Ok(turn),
                Turn::Played | Turn::Other => {}
                Turn::Left => return Ok(turn),
            }
        }
    }

    fn game(&mut self) -> Result<&Game> {
        self.session.storage.game(self.session.console)
    }

    /// Whether what has just been played ends the game. A mate or the like that the tree had
    /// already, or one in a side line, does not. A draw offer with the move that earns a draw is a
    /// claim, and is made here.
    fn has_ended(&mut self) -> Result<bool> {
        let game = self.game()?;
        let is_own_offer = game.draw_offer() == Some(!game.position().side());
        if is_own_offer && game.outcome().is_none() && game.claimable_draw().is_some() {
            self.session.step(Report::Plain, Game::claim_draw)?;
            return Ok(true);
        }
        let is_declared = game.ending().is_some() && game.position().ending().is_none();
        let is_new_end = game.present().ends_main_line() && game.has_just_added_present();
        Ok(game.outcome().is_some() && (is_declared || is_new_end))
    }

    fn turn(&mut self) -> Result<Turn> {
        let (computer, last_turn) = (self.computer, self.last_turn);
        let console = self.session.console;
        let game = self.game()?;
        let side = game.position().side();
        let present = game.present();
        if computer == Some(side) && game.require_playable(Mode::Strict).is_ok() {
            // The computer replies to a move anywhere, but not to a look at another position.
            if last_turn == Turn::Played || present.ends_main_line() {
                return self.computers_move();
            }
            console.show("The computer waits here; `engine` lets it move.\n");
        }
        let goes_on = !present.ends_main_line() && present.children().next().is_some();
        let prompt = match game.player(side) {
            Some(name) => format!("{}, {side} move: ", one_line(name)),
            None => format!("{side} move: "),
        };
        match self.human.ask(&prompt, goes_on.then_some("forward"))? {
            Some(line) if line == "flip" => self.flip(),
            Some(line) => self.obey(&line),
            None => Ok(Turn::Left),
        }
    }

    fn flip(&mut self) -> Result<Turn> {
        let (console, drawing) = (self.session.console, &mut self.session.drawing);
        drawing.bottom = !drawing.bottom;
        let drawing = *drawing;
        console.show(PromptView::of(self.game()?, drawing));
        Ok(Turn::Other)
    }

    fn computers_move(&mut self) -> Result<Turn> {
        let words = match self.game()?.draw_offer() {
            Some(_) => "The computer declines, and plays ",
            None => "The computer plays ",
        };
        let choice = self.session.think(self.engine)?;
        self.session.play_chosen(&choice, words)?;
        Ok(Turn::Played)
    }

    /// Carries out a line. A failure is reported, and the game goes on.
    fn obey(&mut self, line: &str) -> Result<Turn> {
        let done = self
            .parser
            .parse_typed(line)
            .and_then(|it| self.execute(it));
        let error = match done {
            Ok(turn) => return Ok(turn),
            Err(error) => error,
        };
        match capture_without_drop(&error) {
            Some(index) if !self.session.flags.json => self.ask_for_drop(line, index),
            _ => {
                self.session.console.fail(&error);
                Ok(Turn::Other)
            }
        }
    }

    /// Asks until the capture, which is move `index` of the line, can be made, and so for each
    /// later capture. Any answer but a square is a change of mind.
    fn ask_for_drop(&mut self, line: &str, mut index: usize) -> Result<Turn> {
        let mut instruction = self.parser.parse(line)?;
        let mode = self.session.flags.and(instruction.flags).mode();
        while let Some(answer) = self.human.ask("Put the captured piece back on: ", None)? {
            let Some(square) = Square::from_name(answer.trim_start_matches('@')) else {
                return self.obey(&answer);
            };
            if let Action::Moves(moves) = &mut instruction.action {
                moves.split_pawn_moves(self.game()?.position(), mode);
                if let Some(capture) = moves.inputs.get_mut(index) {
                    capture.put_back_on(square);
                }
            }
            match self.execute(instruction.clone()) {
                Ok(turn) => return Ok(turn),
                Err(error) => {
                    self.session.console.fail(&error);
                    index = capture_without_drop(&error).unwrap_or(index);
                }
            }
        }
        Ok(Turn::Left)
    }

    fn execute(&mut self, mut instruction: Instruction) -> Result<Turn> {
        let is_dry_run = instruction.flags.dry_run && !self.session.flags.dry_run;
        let turn = match &mut instruction.action {
            Action::Moves(_) => Turn::Played,
            Action::Change(change) => self.prepare(change)?,
            _ => Turn::Other,
        };
        self.session.execute(instruction)?;
        Ok(if is_dry_run { Turn::Other } else { turn })
    }

    /// What kind of turn a change is. An `undo` is lengthened to reach the person's own move.
    fn prepare(&mut self, change: &mut Change) -> Result<Turn> {
        match (change, self.computer) {
            (Change::Engine(_) | Change::Resign { .. } | Change::Draw, _) => {
                return Ok(Turn::Played);
            }
            // Undoing to the computer's turn would only make it move again.
            (Change::Undo { steps }, Some(computer)) => {
                let more = {
                    let mut further_back = self.game()?.visited().rev().skip(steps.get() - 1);
                    further_back.position(|node| node.position().side() != computer)
                };
                let more = more.unwrap_or(0);
                *steps = steps.saturating_add(more);
            }
            _ => {}
        }
        Ok(Turn::Other)
    }
}

/// Which move of a line was refused only because its victim has no square to go back on.
fn capture_without_drop(error: &CliError) -> Option<usize> {
    let index = error.details.move_index;
    index.filter(|_| error.kind == ErrorKind::NeedsDrop)
}
