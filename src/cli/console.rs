//! Standard output and standard error: who gets text, who gets JSON, and who gets colour.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::json;

use super::failure::Complaint;
use super::grammar::Flags;

#[derive(Clone, Copy)]
pub struct Console {
    pub json: bool,
    pub quiet: bool,
}

impl Console {
    pub fn of(flags: Flags) -> Console {
        Console {
            json: flags.json,
            quiet: flags.quiet,
        }
    }

    /// Prints a command's answer in the form that was asked for. Only that form is built.
    pub fn answer<J: Serialize>(
        self,
        json: impl FnOnce() -> J,
        text: impl FnOnce() -> String,
    ) -> Result<()> {
        match (self.quiet, self.json) {
            (true, _) => Ok(()),
            (_, true) => print(&(serde_json::to_string(&json())? + "\n")),
            (_, false) => print(&text()),
        }
    }

    /// Prints what is for people alone, such as a prompt.
    pub fn show(self, text: impl FnOnce() -> String) {
        if !self.quiet && !self.json {
            let _ = print(&text());
        }
    }

    pub fn note(self, message: impl Display) {
        if !self.quiet {
            remark("note", AnsiColor::Cyan, message);
        }
    }

    pub fn warn(self, message: impl Display) {
        if !self.quiet {
            remark("warning", AnsiColor::Yellow, message);
        }
    }

    /// Reports a failure, that of a script's `line` if one is given.
    pub fn fail(self, Complaint { code, message, .. }: &Complaint, line: Option<usize>) {
        let message = line.map_or(message.clone(), |line| format!("line {line}: {message}"));
        remark("error", AnsiColor::Red, &message);
        if self.json {
            let mut error = json!({ "code": code, "message": message });
            if let Some(line) = line {
                error["line"] = line.into();
            }
            let _ = print(&format!("{}\n", json!({ "error": error })));
        }
    }
}

/// Whether standard output is a terminal that takes colour.
pub fn colored() -> bool {
    takes_color(&io::stdout())
}

/// Writes and flushes. A reader that has gone away is no failure.
pub fn print(text: &str) -> Result<()> {
    let written = write(io::stdout().lock(), text);
    written
        .or_else(|error| {
            if error.kind() == ErrorKind::BrokenPipe {
                Ok(())
            } else {
                Err(error)
            }
        })
        .context("cannot print")
}

/// File names and clap's messages carry users' text too, so control characters are escaped here, for all.
fn remark(label: &str, color: AnsiColor, message: impl Display) {
    let style = if takes_color(&io::stderr()) {
        color.on_default().bold()
    } else {
        Style::new()
    };
    let mut text = format!("{style}{label}:{style:#} ");
    for c in message.to_string().chars().chain(['\n']) {
        if c.is_control() && c != '\n' {
            text.extend(c.escape_debug())
        } else {
            text.push(c)
        }
    }
    let _ = write(io::stderr().lock(), &text);
}

fn takes_color(stream: &(impl anstream::stream::RawStream + IsTerminal)) -> bool {
    IsTerminal::is_terminal(stream) && AutoStream::choice(stream) != ColorChoice::Never
}

/// anstream makes the colour codes work on a Windows console.
fn write(
    stream: impl anstream::stream::RawStream + anstream::stream::AsLockedWrite,
    text: &str,
) -> io::Result<()> {
    let mut stream = AutoStream::always(stream);
    stream.write_all(text.as_bytes())?;
    stream.flush()
}
