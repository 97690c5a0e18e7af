//! `run`: commands from a script or a pipe, one a line.

use std::path::Path;

use super::console::error_line;
use super::error::{CliError, Exit, Result};
use super::grammar::{Flags, Script};
use super::input;
use super::parse::LineParser;
use super::session::{Channel, Session};
use crate::error::ErrorKind;
use crate::lines::Lines;
use crate::text::{counted, quote_bytes};

/// What a line amounts to before it is parsed.
pub enum ScriptLine<'a> {
    Nothing,
    Quit,
    Words(&'a str),
}

struct Run<'a> {
    session: Session<'a>,
    script: &'a Script,
    parser: LineParser,
    commands: usize,
    /// The exit code of each line that failed.
    failures: Vec<Exit>,
}

impl ScriptLine<'_> {
    /// A comment may be in any encoding; a command has to be text.
    pub fn of(line: &[u8]) -> Result<ScriptLine<'_>, CliError> {
        let line = line.trim_ascii();
        if line.is_empty() || line.starts_with(b"#") {
            return Ok(ScriptLine::Nothing);
        }
        let text = str::from_utf8(line).ok().filter(|_| !line.contains(&0));
        let not_text = || CliError::usage(format!("{} is not UTF-8 text", quote_bytes(line)));
        let words = text.ok_or_else(not_text)?;
        let after_quit = words.strip_prefix("quit").or(words.strip_prefix("exit"));
        let is_comment = |rest: &str| rest.starts_with(' ') && rest.trim_start().starts_with('#');
        Ok(match after_quit {
            Some(rest) if rest.is_empty() || is_comment(rest) => ScriptLine::Quit,
            _ => ScriptLine::Words(words),
        })
    }
}

pub fn run(mut session: Session, script: &Script) -> Result<Exit> {
    let path = script.source.as_deref().unwrap_or(Path::new("-"));
    if input::is_standard(path) {
        session.channel = Channel::Pipe;
        session.require_readable(&session.storage.name)?;
    }
    if script.all_or_nothing {
        session.storage.defer();
    }
    let mut lines = Lines::new(input::open_text(path)?);
    let mut run = Run {
        parser: LineParser::new(session.flags.letters()),
        session,
        script,
        commands: 0,
        failures: Vec::new(),
    };
    while let Some(line) = lines.next().map_err(input::unreadable(path))? {
        run.session.console.obey(run.session.flags);
        let done = match line.map_err(CliError::from).and_then(ScriptLine::of) {
            Ok(ScriptLine::Nothing) => continue,
            Ok(ScriptLine::Quit) => break,
            Ok(ScriptLine::Words(words)) => run.execute(words),
            Err(error) => Err(error),
        };
        if let Some(exit) = run.after_line(done, lines.number()) {
            return Ok(exit);
        }
    }
    run.finish()
}

impl Run<'_> {
    fn execute(&mut self, words: &str) -> Result<Exit, CliError> {
        self.commands += 1;
        let parsed = self.parser.parse(words).inspect_err(|_| {
            let json = words.split_whitespace().any(|word| word == "--json");
            let line = Flags {
                json,
                ..Flags::default()
            };
            self.session.console.obey(self.session.flags.and(line));
        });
        let done = parsed.and_then(|instruction| self.session.execute(instruction));
        done.map_err(|mut error| {
            let starts_game = matches!(words.split_whitespace().next(), Some("new" | "import"));
            if starts_game && self.script.keep_going {
                error.message += "\nno new game was started, so the earlier game goes on";
            }
            error
        })
    }

    /// Reports a failure, and returns the exit code if the script ends here.
    fn after_line(&mut self, done: Result<Exit, CliError>, line: usize) -> Option<Exit> {
        let console = self.session.console;
        let exit = match done {
            Ok(Exit::DONE) if console.is_reader_gone() => return Some(self.stop_unread(line)),
            Ok(Exit::DONE) => return None,
            Ok(exit) => {
                error_line(&format!("line {line}: the answer is no{}", self.stopping()));
                exit
            }
            Err(mut error) => {
                error.message += &self.stopping();
                let exit = error.exit();
                console.fail(&error.in_line(line));
                exit
            }
        };
        self.failures.push(exit);
        (!self.script.keep_going || console.is_reader_gone()).then_some(self.failures[0])
    }

    /// Ends a script whose output nobody reads any more.
    fn stop_unread(&self, line: usize) -> Exit {
        let has_changes = self.session.storage.changes > 0 && !self.session.flags.dry_run;
        let saved = self.saved("the lines up to it");
        let message =
            format!("nothing reads the output, so the script stopped at line {line}; {saved}");
        if has_changes && self.script.all_or_nothing {
            error_line(&message);
            return Exit::of(ErrorKind::Io);
        } else if has_changes {
            self.session.console.warn(message);
        }
        self.failures.first().copied().unwrap_or(Exit::DONE)
    }

    fn finish(mut self) -> Result<Exit> {
        let console = self.session.console;
        console.obey(self.session.flags);
        if self.commands == 0 && self.failures.is_empty() {
            self.session.storage.open_leniently(console)?;
        }
        self.session.finish()?;
        if !self.failures.is_empty() {
            let failed = counted(self.failures.len(), "line");
            console.note(format_args!(
                "{failed} failed; {}",
                self.saved("the others")
            ));
        }
        Ok(self.failures.first().copied().unwrap_or(Exit::DONE))
    }

    fn stopping(&self) -> String {
        if self.script.keep_going {
            return String::new();
        }
        format!(
            "\nthe script stopped here; {}",
            self.saved("the lines before it")
        )
    }

    fn saved(&self, lines: &str) -> String {
        let storage = &self.session.storage;
        if storage.changes == 0 || !storage.saves_each_change() {
            return "nothing was saved".into();
        }
        format!("{lines} are saved ({})", counted(storage.changes, "change"))
    }
}
