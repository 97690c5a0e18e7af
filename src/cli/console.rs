//! Standard output and standard error: who gets text, who gets JSON, and who gets colour.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::sync::LazyLock;

use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use anyhow::Context;
use serde::Serialize;

use super::diagnostic::{Diagnostic, Severity};
use super::error::{CliError, Exit, Result};
use super::grammar::Flags;
use super::hints::Standing;
use crate::fields::Findings;
use crate::game::Notice;
use crate::render::Palette;
use crate::text::escape;

/// The control characters that the program's own text has. The escape begins a colour.
const OWN_CONTROLS: [char; 3] = ['\n', '\t', '\x1b'];

pub struct Console {
    /// The flags of the command in hand.
    flags: Cell<Flags>,
    /// FILE, which a failure is about unless it names another.
    file: RefCell<Option<String>>,
    /// The notes and warnings that the next JSON object will carry.
    warnings: RefCell<Vec<String>>,
    is_reader_gone: Cell<bool>,
    /// What would have been printed, if this console works for `each`.
    captured: Option<RefCell<Captured>>,
}

#[derive(Default)]
pub struct Captured {
    pub text: Vec<u8>,
    /// The answer as plain text, where `text` has it as JSON.
    pub plain_text: Option<String>,
    pub findings: Option<Findings>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Serialize)]
struct WithWarnings<'a, T> {
    #[serde(flatten)]
    answer: &'a T,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Failure {
    error: CliError,
}

impl Console {
    pub fn new(flags: Flags) -> Console {
        Console {
            flags: flags.into(),
            file: RefCell::default(),
            warnings: RefCell::default(),
            is_reader_gone: false.into(),
            captured: None,
        }
    }

    /// A console that prints nothing, and keeps it for `take_captured`.
    pub fn capturing(flags: Flags, file: &Path) -> Console {
        let console = Console {
            captured: Some(RefCell::default()),
            ..Console::new(flags)
        };
        console.work_on(file);
        console
    }

    pub fn is_capturing(&self) -> bool {
        self.captured.is_some()
    }

    pub fn take_captured(&self) -> Captured {
        self.captured
            .as_ref()
            .map(RefCell::take)
            .unwrap_or_default()
    }

    /// Keeps what a study found, for the fields of `each`.
    pub fn keep_findings(&self, findings: impl FnOnce() -> Findings) {
        if let Some(captured) = &self.captured {
            captured.borrow_mut().findings = Some(findings());
        }
    }

    pub fn keep_plain_text(&self, text: impl FnOnce() -> String) {
        if let Some(captured) = &self.captured {
            captured.borrow_mut().plain_text = Some(text());
        }
    }

    /// The colours of an answer.
    pub fn palette(&self) -> Palette {
        match self.captured {
            Some(_) => Palette::Plain,
            None => palette(&io::stdout()),
        }
    }

    pub fn obey(&self, flags: Flags) {
        self.flags.set(flags);
    }

    pub fn work_on(&self, file: &Path) {
        self.file.replace(Some(file.display().to_string()));
    }

    /// The flags in force.
    pub fn flags(&self) -> Flags {
        self.flags.get()
    }

    pub fn is_quiet(&self) -> bool {
        self.flags.get().quiet
    }

    pub fn is_json(&self) -> bool {
        self.flags.get().json
    }

    pub fn is_reader_gone(&self) -> bool {
        self.is_reader_gone.get()
    }

    /// Prints a command's answer in the form that was asked for.
    pub fn answer(&self, answer: &(impl Serialize + Display)) -> Result<Exit> {
        if self.is_quiet() {
            Ok(Exit::DONE)
        } else if self.is_json() {
            self.keep_plain_text(|| answer.to_string());
            self.print_json(answer)
        } else {
            self.document(&answer.to_string())
        }
    }

    /// Prints what is for people alone, such as a prompt.
    pub fn show(&self, text: impl Display) {
        if !self.is_quiet() && !self.is_json() {
            let _ = self.document(&text.to_string());
        }
    }

    /// Prints text whatever the flags say.
    pub fn document(&self, text: &str) -> Result<Exit> {
        if !self.prints_to_terminal() {
            return self.bytes(text.as_bytes());
        }
        let text = self.for_terminal(text, &OWN_CONTROLS);
        self.settle(write(io::stdout().lock(), &text))
    }

    /// As `document`, for bytes in any encoding. None of them is a colour.
    pub fn bytes(&self, bytes: &[u8]) -> Result<Exit> {
        if let Some(captured) = &self.captured {
            captured.borrow_mut().text.extend(bytes);
            return Ok(Exit::DONE);
        } else if self.prints_to_terminal() {
            let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
            return self.document(&self.for_terminal(&text, &['\n', '\t']));
        }
        let mut out = io::stdout().lock();
        self.settle(out.write_all(bytes).and_then(|()| out.flush()))
    }

    /// Text of which a terminal obeys only the `kept` controls. JSON stays JSON.
    pub fn for_terminal(&self, text: &str, kept: &[char]) -> String {
        if self.is_json() {
            escape(text, kept, |c| format!("\\u{:04x}", u32::from(c)))
        } else {
            escape(text, kept, char::escape_debug)
        }
    }

    pub fn note(&self, message: impl Display) {
        self.report(Diagnostic::note(message));
    }

    pub fn warn(&self, message: impl Display) {
        self.report(Diagnostic::warning(message));
    }

    /// Reports a notice of something that `undo` cannot take back.
    pub fn announce(&self, notice: &Notice) {
        self.announce_as(notice, Standing::default());
    }

    pub fn announce_as(&self, notice: &Notice, standing: Standing) {
        // `each` does not keep the game in which these happen.
        let is_moot = matches!(
            notice,
            Notice::SideLine { .. } | Notice::Unplayed { .. } | Notice::NewSegment
        );
        if !(is_moot && self.is_capturing()) {
            self.report(Diagnostic::of_notice(notice, standing));
        }
    }

    pub fn fail(&self, error: &CliError) {
        if !self.is_capturing() {
            error_line(&error.to_string());
        }
        if self.is_json() {
            let mut error = error.clone();
            self.keep_plain_text(String::new);
            // JSON has the hint in its message.
            error.message = error.to_string();
            error.details.file = error.details.file.or(self.file.borrow().clone());
            let _ = self.print_json(&Failure { error });
        }
    }

    fn print_json(&self, answer: &impl Serialize) -> Result<Exit> {
        let warnings = self.warnings.take();
        let object = serde_json::to_string(&WithWarnings { answer, warnings });
        self.document(&(object.context("cannot print")? + "\n"))
    }

    pub fn report(&self, diagnostic: Diagnostic) {
        if self.is_quiet() {
            return;
        }
        if self.is_json() {
            self.warnings.borrow_mut().push(diagnostic.text().into());
        }
        match &self.captured {
            Some(captured) => captured.borrow_mut().diagnostics.push(diagnostic),
            None => diagnostic.print(),
        }
    }

    fn prints_to_terminal(&self) -> bool {
        static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
        !self.is_capturing() && *IS_TERMINAL
    }

    /// The outcome of a write. A reader that has gone away, as `head` does, is no failure.
    fn settle(&self, written: io::Result<()>) -> Result<Exit> {
        match written {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.is_reader_gone.set(true),
            written => written.context("cannot print")?,
        }
        Ok(Exit::DONE)
    }
}

impl Diagnostic {
    pub fn print(&self) {
        match self.severity {
            Severity::Note => labelled_line("note", AnsiColor::Cyan, self.text()),
            Severity::Warning => labelled_line("warning", AnsiColor::Yellow, self.text()),
        }
    }
}

/// Colours for a terminal that takes them, and none for any other stream.
pub fn palette(stream: &(impl RawStream + IsTerminal)) -> Palette {
    if IsTerminal::is_terminal(stream) && AutoStream::choice(stream) != ColorChoice::Never {
        Palette::Colored
    } else {
        Palette::Plain
    }
}

/// Prints an error that gets no JSON object, since its answer is printed already.
pub fn error_line(message: &str) {
    labelled_line("error", AnsiColor::Red, message);
}

pub fn to_standard_error(text: &str) {
    let text = escape(text, &OWN_CONTROLS, char::escape_debug);
    let _ = write(io::stderr().lock(), &text);
}

/// Prints a line on standard error. Every message has its control characters escaped here, since
/// file names and clap's messages carry users' text too.
fn labelled_line(label: &str, color: AnsiColor, message: &str) {
    let style = match palette(&io::stderr()) {
        Palette::Colored => color.on_default().bold(),
        Palette::Plain => Style::new(),
    };
    let message = escape(message, &['\n'], char::escape_debug);
    to_standard_error(&format!("{style}{label}:{style:#} {message}\n"));
}

/// anstream makes the colour codes work on a Windows console.
fn write(stream: impl RawStream + AsLockedWrite, text: &str) -> io::Result<()> {
    let mut stream = AutoStream::always(stream);
    stream.write_all(text.as_bytes())?;
    stream.flush()
}
