//! What lasts from one command to the next, and how a change is made and told of. Arguments,
//! scripts and the prompt each have a session, and `commands` acts on it.

use std::io::{self, IsTerminal};
use std::mem;
use std::path::Path;

use super::answers::{Changed, Drawing, Report};
use super::console::{self, Console};
use super::engines::Engines;
use super::error::{CliError, Exit, Result};
use super::grammar::Flags;
use super::input;
use super::storage::{Form, Storage};
use crate::game::{Game, GameError};
use crate::store::{Access, BoardFile};

/// Where the words come from.
#[derive(Clone, Copy, PartialEq)]
pub enum Channel {
    Arguments,
    Script,
    /// A script on standard input.
    Pipe,
    Prompt,
    /// The one command of `each`.
    Each,
}

pub struct Session<'a> {
    pub channel: Channel,
    /// The session's flags, together with those of the line being run.
    pub flags: Flags,
    pub console: &'a Console,
    pub storage: Storage,
    pub drawing: Drawing,
    pub engines: Engines,
    /// A change has been made to a board that no file keeps, and is yet to be printed.
    pub owes_board: bool,
}

impl<'a> Session<'a> {
    pub fn new(
        storage: Storage,
        flags: Flags,
        channel: Channel,
        console: &'a Console,
    ) -> Session<'a> {
        Session {
            channel,
            flags,
            console,
            storage,
            drawing: Drawing::new(console.palette()),
            engines: Engines::default(),
            owes_board: false,
        }
    }

    /// Does some work with one line's flags added to the session's. The console keeps those flags
    /// afterwards, so that a failure is reported in the form that the line asked for.
    pub fn with_flags(
        &mut self,
        flags: Flags,
        work: impl FnOnce(&mut Session) -> Result<Exit>,
    ) -> Result<Exit> {
        let outer = self.flags;
        self.flags = outer.and(flags);
        self.console.obey(self.flags);
        let done = if self.flags.no_history && self.storage.has_history() {
            self.without_history(work)
        } else if self.flags.dry_run != outer.dry_run {
            self.as_dry_run(work)
        } else {
            work(self)
        };
        self.storage.announce(self.console);
        self.flags = outer;
        done
    }

    /// Saves or prints what has waited for the end.
    pub fn finish(&mut self) -> Result<()> {
        self.console.obey(self.flags);
        self.storage.save_all(self.console)?;
        if self.owes_board {
            let form = self.storage.form;
            let file = self.storage.loaded()?;
            match form {
                Form::Sheet => self.console.bytes(&file.next_sheet()?.1)?,
                Form::Fen => self
                    .console
                    .document(&(file.game().position().fen() + "\n"))?,
            };
        }
        Ok(())
    }

    /// Refuses to read `path` if that is standard input, and the commands come from there.
    pub fn require_readable(&self, path: &Path) -> Result<(), CliError> {
        let objection = match self.channel {
            _ if !input::is_standard(path) => return Ok(()),
            Channel::Arguments | Channel::Script => return Ok(()),
            Channel::Pipe | Channel::Prompt => "standard input is taken by the commands",
            Channel::Each => "standard input cannot be read for every game",
        };
        Err(CliError::usage(format!("{objection}; name a file")))
    }

    fn as_dry_run(&mut self, work: impl FnOnce(&mut Session) -> Result<Exit>) -> Result<Exit> {
        let owed = self.owes_board;
        self.storage.begin_dry_line();
        let done = work(self);
        self.storage.end_dry_line();
        self.owes_board = owed;
        done
    }

    /// A script line with `--no-history` runs on a separate `Storage`, so that the script's own
    /// keeps its history.
    fn without_history(&mut self, work: impl FnOnce(&mut Session) -> Result<Exit>) -> Result<Exit> {
        if !self.storage.saves_each_change() {
            let message = "--no-history is for the whole of such a script: give it to `run`";
            return Err(CliError::usage(message));
        }
        let aside = Storage::new(&self.storage.name, self.flags);
        let storage = mem::replace(&mut self.storage, aside);
        let done = work(self);
        let aside = mem::replace(&mut self.storage, storage);
        if aside.saves_each_change() {
            self.storage.changes += aside.changes;
        }
        done
    }
}

impl Session<'_> {
    /// Changes the game, and tells of it as `report` says.
    pub fn step(
        &mut self,
        report: Report,
        change: impl FnOnce(&mut Game) -> Result<(), GameError>,
    ) -> Result<Exit> {
        self.alter(|game| Ok(change(game).map(|()| report)?))
    }

    /// Changes the game, and prints the report that `change` returns.
    pub fn alter(&mut self, change: impl FnOnce(&mut Game) -> Result<Report>) -> Result<Exit> {
        self.alter_file(Access::Existing, |file| change(file.game_mut()))
    }

    /// Changes the board file, for a change that needs more than its game.
    pub fn alter_file(
        &mut self,
        access: Access,
        change: impl FnOnce(&mut BoardFile) -> Result<Report>,
    ) -> Result<Exit> {
        let report = self.storage.change(access, self.console, |file| {
            let report = change(file)?;
            if let count @ 1.. = report.move_count() {
                file.game_mut().tell_of_moves(count);
            }
            Ok(report)
        })?;
        self.print_change(report)
    }

    /// Prints a change that has been made, in the form that the flags and the channel ask for.
    pub fn print_change(&mut self, report: Report) -> Result<Exit> {
        let console = self.console;
        let is_piped = self.storage.prints_changes();
        // The board after a dry run is not the true one, and must not stand above the prompt.
        let is_at_prompt = self.channel == Channel::Prompt && !self.storage.is_in_dry_line();
        let is_sheet = self.storage.form == Form::Sheet;
        let file = self.storage.loaded()?;
        self.owes_board |= is_piped && (!console.is_json() || console.is_quiet());
        if console.is_quiet() {
            return Ok(Exit::DONE);
        }
        let game = file.game();
        if !console.is_json() {
            note_on_moves(game, &report, self.channel, console);
        }
        if is_piped && !console.is_json() {
            if self.flags.show && self.channel == Channel::Each {
                console.document(&self.drawing.for_standard_output(game))?;
            } else if self.flags.show {
                console::to_standard_error(
                    &self.drawing.draw(game, console::palette(&io::stderr())),
                );
            }
            return Ok(Exit::DONE);
        }

        let is_watched = || self.channel == Channel::Arguments && io::stdout().is_terminal();
        let draws_board = self.flags.show || !console.is_json() && is_watched();
        let sheet = (is_piped && is_sheet)
            .then(|| file.next_sheet())
            .transpose()?;
        let answer = Changed {
            game,
            report,
            board: draws_board.then_some(self.drawing),
            at_prompt: is_at_prompt.then_some(self.drawing),
            csv: sheet.map(|(sheet, _)| sheet.text()),
        };
        match console.answer(&answer) {
            // The change is saved by now, so a failure to print is no failure of the command.
            Err(error) if !is_piped => {
                console.warn(format_args!("the change is made, but {}", error.message))
            }
            printed => drop(printed?),
        }
        Ok(Exit::DONE)
    }
}

/// Notes what the printed moves leave unsaid: a piece that fell into a hole, and a draw that
/// forbids no further move.
fn note_on_moves(game: &Game, report: &Report, channel: Channel, console: &Console) {
    let moves = report.moves(game);
    for node in &moves {
        if !game.position().variant().holes().is_empty()
            && let Some((parent, mv)) = node.parent().zip(node.last_move())
            && let Some((piece, hole)) = parent.position().vanishing(mv).zip(mv.target())
        {
            console.note(format_args!("the {piece} vanished into the hole on {hole}"));
        }
    }
    if !moves.is_empty()
        && channel != Channel::Prompt
        && let Some(outcome) = game.outcome()
        && game.ending().is_none()
    {
        console.note(format_args!("{outcome}; further moves are still accepted"));
    }
}
