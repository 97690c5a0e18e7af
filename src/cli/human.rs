//! The person at the prompt.

use std::io::{self, BufRead, IsTerminal};
use std::path::Path;

use anyhow::Result;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::console::Console;
use super::failure::Complaint;
use super::input;
use super::script::Said;
use crate::engine::{Decision, Player};
use crate::game::Game;
use crate::lines::Lines;

pub struct Human {
    keyboard: Keyboard,
    console: Console,
}

enum Keyboard {
    Terminal(Box<DefaultEditor>),
    Pipe(Lines<Box<dyn BufRead>>),
}

impl Human {
    pub fn new(console: Console) -> Result<Human> {
        let keyboard = if io::stdin().is_terminal() && !console.json {
            Keyboard::Terminal(Box::new(DefaultEditor::with_config(
                rustyline::Config::builder().auto_add_history(true).build(),
            )?))
        } else {
            Keyboard::Pipe(Lines::new(Box::new(input::open(Path::new("-"))?)))
        };
        Ok(Human { keyboard, console })
    }

    /// The next line that says something; `None` when the person leaves.
    pub fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        while let Some(line) = self.read(prompt)? {
            match line.as_deref().map(Said::of) {
                Ok(Ok(Said::Nothing)) => {}
                Ok(Ok(Said::Quit)) => break,
                Ok(Ok(Said::Words(words))) => return Ok(Some(words.into())),
                Ok(Err(ref complaint)) | Err(&ref complaint) => self.console.fail(complaint, None),
            }
        }
        Ok(None)
    }

    fn read(&mut self, prompt: &str) -> io::Result<Option<Result<Vec<u8>, Complaint>>> {
        match &mut self.keyboard {
            Keyboard::Terminal(editor) => match editor.readline(prompt) {
                Ok(line) => Ok(Some(Ok(line.into()))),
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                Err(error) => Err(io::Error::other(error)),
            },
            Keyboard::Pipe(lines) => {
                self.console.show(|| prompt.into());
                let line = lines.next()?;
                // Nobody's Enter key has ended the prompt's line.
                self.console.show(|| "\n".into());
                Ok(line.map(|line| line.map(Vec::from).map_err(Complaint::of)))
            }
        }
    }
}

impl Player for Human {
    fn decide(&mut self, game: &Game) -> io::Result<Decision> {
        Ok(self
            .ask(&format!("{} move: ", game.position().side()))?
            .map_or(Decision::Leave, Decision::Line))
    }
}
