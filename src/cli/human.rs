//! Reading what a person types at the prompt, from a terminal or a pipe.

use std::collections::VecDeque;
use std::io::{self, BufRead, IsTerminal};
use std::path::Path;

use anyhow::Context;
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use super::console::Console;
use super::error::{CliError, Result};
use super::input;
use super::script::ScriptLine;
use crate::lines::Lines;

/// The person at the prompt.
pub struct Human<'a> {
    keyboard: Keyboard,
    console: &'a Console,
}

enum Keyboard {
    Terminal {
        editor: Box<DefaultEditor>,
        /// A paste comes as one text; these are its later lines.
        pasted: VecDeque<String>,
    },
    Pipe(Lines<Box<dyn BufRead>>),
}

enum Typed {
    Line(Vec<u8>),
    /// Enter alone on a terminal, which a blank line in a paste or a pipe is not.
    Enter,
    Unreadable(CliError),
    End,
}

impl<'a> Human<'a> {
    pub fn new(console: &'a Console) -> Result<Human<'a>> {
        let keyboard = if io::stdin().is_terminal() && !console.is_json() {
            let config = Config::builder().auto_add_history(true).build();
            Keyboard::Terminal {
                editor: Box::new(
                    DefaultEditor::with_config(config).context("cannot use the terminal")?,
                ),
                pasted: VecDeque::new(),
            }
        } else {
            Keyboard::Pipe(Lines::new(Box::new(input::open_text(Path::new("-"))?)))
        };
        Ok(Human { keyboard, console })
    }

    /// The next line that says something; `None` when the person leaves.
    /// Enter alone stands for the `default` line, if there is one.
    pub fn ask(&mut self, prompt: &str, default: Option<&str>) -> Result<Option<String>> {
        loop {
            match self.read(prompt).context("cannot read")? {
                Typed::End => return Ok(None),
                Typed::Enter if default.is_some() => return Ok(default.map(String::from)),
                Typed::Enter => {}
                Typed::Unreadable(error) => self.console.fail(&error),
                Typed::Line(line) => match ScriptLine::of(&line) {
                    Ok(ScriptLine::Nothing) => {}
                    Ok(ScriptLine::Quit) => return Ok(None),
                    Ok(ScriptLine::Words(words)) => return Ok(Some(words.into())),
                    Err(error) => self.console.fail(&error),
                },
            }
        }
    }

    fn read(&mut self, prompt: &str) -> io::Result<Typed> {
        if let Keyboard::Terminal { pasted, .. } = &mut self.keyboard
            && let Some(line) = pasted.pop_front()
        {
            let echo = line.replace(char::is_control, " ");
            self.console.show(format_args!("{prompt}{echo}\n"));
            return Ok(Typed::Line(line.into()));
        }
        let escaped = self.console.for_terminal(prompt, &[]);
        match &mut self.keyboard {
            Keyboard::Terminal { editor, pasted } => match editor.readline(&escaped) {
                Ok(text) if text.trim_matches(' ').is_empty() => Ok(Typed::Enter),
                Ok(text) => {
                    pasted.extend(text.lines().map(String::from));
                    Ok(Typed::Line(pasted.pop_front().unwrap_or_default().into()))
                }
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(Typed::End),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    let message = "that key is not UTF-8 text; type the line again";
                    Ok(Typed::Unreadable(CliError::usage(message)))
                }
                Err(error) => Err(io::Error::other(error)),
            },
            Keyboard::Pipe(lines) => {
                self.console.show(prompt);
                let line = lines.next()?;
                // Nobody's Enter key has ended the prompt's line.
                self.console.show("\n");
                Ok(match line {
                    Some(Ok(line)) => Typed::Line(line.into()),
                    Some(Err(too_long)) => Typed::Unreadable(CliError::from(too_long)),
                    None => Typed::End,
                })
            }
        }
    }
}
