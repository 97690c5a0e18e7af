//! The one interpreter behind arguments, scripts and the prompt.

use anyhow::Result;

use super::commands::Look;
use super::failure::Complaint;
use super::grammar::Command;
use super::parse::{Action, Instruction, MoveList};
use super::session::Session;
use crate::game::Intent;

impl Session {
    pub fn execute(&mut self, Instruction { action, flags }: Instruction) -> Result<()> {
        self.with_flags(flags, |session| match action {
            Action::Moves(moves) => session.play_moves(moves, Intent::Any),
            Action::Command(command) => session.command(command),
            Action::Help(text) => session
                .console()
                .answer(|| serde_json::json!({ "help": text }), || text.clone()),
        })
    }

    fn command(&mut self, command: Command) -> Result<()> {
        let look = Look {
            console: self.console(),
            mode: self.mode(),
        };
        match command {
            Command::Move(moves) => self.play_moves(MoveList::read(&moves.words)?, Intent::Quiet),
            Command::Capture(moves) => {
                self.play_moves(MoveList::read(&moves.words)?, Intent::Capture)
            }
            _ if self.flags.offer_draw => Err(Complaint::offer_without_move().into()),

            Command::Engine(options) => self.engine_move(&options),
            Command::New(options) => self.new_game(options),
            Command::Import(options) => self.import(&options),
            Command::Put { piece, squares } => self.edit(&squares, Some(piece), None),
            Command::Remove { squares } => self.edit(&squares, None, None),
            Command::Turn { side } => self.edit(&[], None, Some(side)),
            Command::Undo { steps } => self.undo(steps.get()),
            Command::Redo { steps } => self.redo(steps.get()),
            Command::Resign { side } => self.resign(side),
            Command::Draw => self.draw(),

            Command::History => look.history(self.open()?),
            Command::Pgn { .. } => look.pgn(self.open()?.game()),
            Command::Show { style, flip } => self.look(|game| look.show(game, style, flip)),
            Command::Svg { flip } => self.look(|game| look.svg(game, flip)),
            Command::Fen => self.look(|game| look.fen(game)),
            Command::Status => self.look(|game| look.status(game)),
            Command::At { square } => self.look(|game| look.at(game, square)),
            Command::Legal { square, san } => self.look(|game| look.legal(game, square, san)),
            Command::Attacks { square } => self.look(|game| look.attacks(game, square)),
            Command::Validate => self.look(|game| look.validate(game)),
            Command::WhichMove { other } => self.look(|game| look.which_move(game, &other)),
            Command::Perft { depth, divide } => self.look(|game| look.perft(game, depth, divide)),
        }
    }
}
