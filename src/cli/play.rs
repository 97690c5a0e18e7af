//! `play`: two players take turns until the game ends or one leaves.

use std::ops::ControlFlow;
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

pub fn play(file: &Path, flags: Flags, computer: Option<Color>, options: &EngineOptions) -> Result<Exit> {
    let mut session = Session::new(file, flags, Source::Prompt);
    let console = session.console();
    let game = session.open()?.game();
    console.show(|| scene(game));
    if game.outcome().is_some() {
        console.note(format_args!(
            "this game is over; run `boardedit {0} undo` or `boardedit {0} new` to play on",
            file.display()
        ));
        return Ok(Exit::Done);
    }
    // Started at once, so that a broken engine shows before anyone has moved.
    let mut engine = computer.map(|_| Engine::start(&options.settings())).transpose()?;
    engine.iter_mut().try_for_each(|engine| engine.prepare(game.position().variant()))?;

    let mut table = Table { session, human: Human::new(console)?, parser: LineParser::default(), computer };
    loop {
        let game = table.session.open()?.game();
        if game.outcome().is_some() {
            return Ok(Exit::Done);
        }
        let position = game.position().clone();
        let computers_move = computer == Some(position.side()) && position.require_valid(Mode::Strict).is_ok();
        let player: &mut dyn Player = match &mut engine {
            Some(engine) if computers_move => engine,
            _ => &mut table.human,
        };
        let goes_on = match player.decide(game)? {
            Decision::Move(mv) => table.session.play_chosen(mv, &position).map(ControlFlow::Continue)?,
            Decision::Line(line) => table.obey(line)?,
            Decision::Leave => ControlFlow::Break(()),
        };
        if goes_on.is_break() {
            return Ok(Exit::Done);
        }
    }
}

impl Table {
    /// Carries out a line. Its failure is reported and the game goes on, unless the player leaves meanwhile.
    fn obey(&mut self, mut line: String) -> Result<ControlFlow<()>> {
        while let Err(complaint) = self.execute(&line).map_err(Complaint::of) {
            if complaint.code != "needs-drop" || self.session.flags.json || line.contains('@') {
                self.session.console().fail(&complaint, None);
                break;
            }
            let Some(answer) = self.human.ask("Put the captured piece back on: ")? else {
                return Ok(ControlFlow::Break(()));
            };
            // Any answer but a square is a change of mind.
            line =
                Square::from_name(answer.trim_start_matches('@')).map_or(answer, |square| format!("{line} @{square}"));
        }
        Ok(ControlFlow::Continue(()))
    }

    fn execute(&mut self, line: &str) -> Result<()> {
        let mut instruction = self.parser.parse(line)?;
        if let (Action::Command(Command::Undo { steps }), Some(computer)) = (&mut instruction.action, self.computer) {
            // Undoing to the computer's turn would only make it move again.
            let replies = self.session.open()?.game().steps_to_skip_turn(steps.get(), computer);
            *steps = steps.saturating_add(replies);
        }
        self.session.execute(instruction)
    }
}
