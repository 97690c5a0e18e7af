//! `play`: two players take turns until the game ends or one leaves.

use std::path::Path;

use anyhow::Result;

use super::commands::scene;
use super::failure::{Complaint, Exit};
use super::grammar::{Command, EngineOptions, Flags};
use super::human::Human;
use super::parse::{Action, LineParser};
use super::session::{Session, Source};
use crate::board::{Color, Square};
use crate::engine::{Decision, Engine, Player};
use crate::rules::Mode;

struct Table {
    session: Session,
    human: Human,
    parser: LineParser,
    computer: Option<Color>,
}

/// What came of a turn.
enum Turn {
    /// A move, a resignation or a draw, any of which may have ended the game.
    Played,
    /// A look, an edit, an undo or a refusal. Play goes on, so that whatever it led to can be mended.
    Other,
    Left,
}

pub fn play(
    file: &Path,
    flags: Flags,
    computer: Option<Color>,
    options: &EngineOptions,
) -> Result<Exit> {
    if computer.is_none() && (options.engine.is_some() || options.skill.is_some()) {
        return Err(Complaint::usage(
            "say which side the engine plays: --computer white or --computer black",
        )
        .into());
    }
    let mut session = Session::new(file, flags, Source::Prompt);
    let console = session.console();
    let game = session.open()?.game();
    console.show(|| scene(game));
    if game.ending().is_some() || game.last_move().is_some() && game.outcome().is_some() {
        console.note(format_args!(
            "this game is over; run `boardedit {0} undo` or `boardedit {0} new` to play on",
            file.display()
        ));
        return Ok(Exit::Done);
    }
    // Started at once, so that a broken engine shows before anyone has moved.
    let mut engine = computer
        .map(|_| Engine::start(&options.settings()))
        .transpose()?;
    engine
        .iter_mut()
        .try_for_each(|engine| engine.prepare(game.position().variant()))?;
    console.show(|| "Type e2 e4, Nf3, `help` or `quit`. Every step is saved.\n".into());

    let mut table = Table {
        session,
        human: Human::new(console)?,
        parser: LineParser::default(),
        computer,
    };
    loop {
        match table.turn(engine.as_mut())? {
            Turn::Played if table.session.open()?.game().outcome().is_some() => {
                return Ok(Exit::Done);
            }
            Turn::Played | Turn::Other => {}
            Turn::Left => {
                let option = computer
                    .map(|side| format!(" --computer {}", side.name()))
                    .unwrap_or_default();
                console.show(|| {
                    format!(
                        "To go on: boardedit {} play{option}\n",
                        file.display().to_string().escape_debug()
                    )
                });
                return Ok(Exit::Done);
            }
        }
    }
}

impl Table {
    fn turn(&mut self, engine: Option<&mut Engine>) -> Result<Turn> {
        let console = self.session.console();
        let game = self.session.open()?.game();
        let position = game.position().clone();
        let computers_move =
            self.computer == Some(position.side()) && game.require_playable(Mode::Strict).is_ok();
        let player: &mut dyn Player = match engine {
            Some(engine) if computers_move => engine,
            _ => &mut self.human,
        };
        match player.decide(game)? {
            Decision::Move(mv) => {
                let declining = if game.draw_offer().is_some() {
                    " declines, and"
                } else {
                    ""
                };
                console.show(|| format!("The computer{declining} plays "));
                self.session
                    .play_chosen(mv, &position)
                    .map(|()| Turn::Played)
            }
            Decision::Line(line) => self.obey(&line),
            Decision::Leave => Ok(Turn::Left),
        }
    }

    /// Carries out a line. A failure is reported, and the game goes on.
    fn obey(&mut self, line: &str) -> Result<Turn> {
        match self.execute(line) {
            Err(complaint) if complaint.code == "needs-drop" && !self.session.flags.json => {
                self.ask_for_drop(line)
            }
            done => Ok(self.shrug_off(done)),
        }
    }

    /// Asks until the capture can be made. Any answer but a square is a change of mind.
    fn ask_for_drop(&mut self, capture: &str) -> Result<Turn> {
        while let Some(answer) = self.human.ask("Put the captured piece back on: ")? {
            let Some(square) = Square::from_name(answer.trim_start_matches('@')) else {
                let done = self.execute(&answer);
                return Ok(self.shrug_off(done));
            };
            match self.execute(&format!("{capture} @{square}")) {
                Ok(turn) => return Ok(turn),
                Err(complaint) => self.session.console().fail(&complaint, None),
            }
        }
        Ok(Turn::Left)
    }

    fn shrug_off(&self, done: Result<Turn, Complaint>) -> Turn {
        done.inspect_err(|complaint| self.session.console().fail(complaint, None))
            .unwrap_or(Turn::Other)
    }

    fn execute(&mut self, line: &str) -> Result<Turn, Complaint> {
        use Command::{Capture, Draw, Engine, Move, Resign, Undo};
        let mut instruction = self.parser.parse(line).map_err(Complaint::of)?;
        let turn = match (&mut instruction.action, self.computer) {
            (
                Action::Moves(_)
                | Action::Command(Move(_) | Capture(_) | Engine(_) | Resign { .. } | Draw),
                _,
            ) => Turn::Played,
            (Action::Command(Undo { steps }), Some(computer)) => {
                // Undoing to the computer's turn would only make it move again.
                let game = self.session.open().map_err(Complaint::of)?.game();
                *steps = steps.saturating_add(game.steps_to_skip_turn(steps.get(), computer));
                Turn::Other
            }
            _ => Turn::Other,
        };
        self.session
            .execute(instruction)
            .map(|()| turn)
            .map_err(Complaint::of)
    }
}
