//! From words to an instruction.

use std::ffi::OsString;
use std::path::Path;

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::console::Console;
use super::error::{CliError, Exit, Result};
use super::grammar::{
    Arguments, Change, Command, EachOptions, Flags, Job, LineArguments, Question, TagOptions,
};
use super::values::LineChange;
use super::{help, prompt_line, slips};
use crate::game::Place;
use crate::notation::{Letters, MoveInput, read_moves, read_moves_past_nags};
use crate::pgn::main_line_of;
use crate::table::cell_as_pgn;
use crate::text::quote;

/// One thing for a session to do.
#[derive(Clone)]
pub struct Instruction {
    pub action: Action,
    pub flags: Flags,
}

#[derive(Clone)]
pub enum Action {
    Moves(MoveList),
    Change(Box<Change>),
    Question(Box<Question>),
    Tag(TagOptions),
    History,
    /// Prints help that was asked for.
    Help(String),
}

/// What the user says that a move does.
#[derive(Clone, Copy, PartialEq)]
pub enum Intent {
    Any,
    Quiet,
    Capture,
}

/// Moves, with the text that they were read from.
#[derive(Clone)]
pub struct MoveList {
    pub inputs: Vec<MoveInput>,
    pub intent: Intent,
    pub text: String,
}

/// Arguments that ask for help, or are wrong.
pub struct ArgumentsError {
    error: clap::Error,
    words: Vec<OsString>,
}

/// Reads the lines of a script or a prompt.
pub struct LineParser {
    /// The letters of a line that names none.
    letters: Letters,
    /// Built on first use, and kept.
    grammar: Option<clap::Command>,
    /// Scripts repeat a command between their moves, and to parse it costs as much as forty moves.
    last: Option<(String, Instruction)>,
}

impl Instruction {
    pub fn plain(action: Action) -> Instruction {
        let flags = Flags::default();
        Instruction { action, flags }
    }
}

impl Action {
    pub fn read(moves: Vec<String>, command: Option<Command>, letters: Letters) -> Result<Action> {
        let listed =
            |words: &[String], intent| MoveList::read(words, intent, letters).map(Action::Moves);
        let Some(command) = command else {
            return listed(&moves, Intent::Any);
        };
        slips::require_no_moves(&moves)?;
        Ok(match command {
            Command::Move { words } => listed(&words, Intent::Quiet)?,
            Command::Capture { words } => listed(&words, Intent::Capture)?,
            Command::Change(change) => Action::Change(Box::new(change)),
            Command::Question(question) => Action::Question(Box::new(question)),
            Command::Tag(options) => Action::Tag(options),
            Command::History => Action::History,
        })
    }

    pub fn takes_draw_offer(&self) -> bool {
        match self {
            Action::Change(change) => matches!(**change, Change::Amend { .. }),
            other => matches!(other, Action::Moves(_) | Action::Help(_)),
        }
    }

    pub fn takes_place(&self) -> bool {
        match self {
            Action::Change(change) => matches!(
                **change,
                Change::Note(_)
                    | Change::Import(_)
                    | Change::Line {
                        change: LineChange::Add,
                        ..
                    }
            ),
            other => matches!(other, Action::Question(_)),
        }
    }
}

impl MoveList {
    pub fn read(words: &[String], intent: Intent, letters: Letters) -> Result<MoveList> {
        let text = words.join(" ");
        let inputs =
            read_moves(&text, &letters).map_err(|error| slips::not_a_move(&error, letters))?;
        MoveList::of(inputs, text, intent)
    }

    /// As `read`, for a table's cell, which may be a list and was never meant as a command.
    pub fn read_cell(words: &[String], letters: Letters) -> Result<MoveList> {
        let text = unlisted(&words.join(" "));
        let inputs = read_moves(&text, &letters).map_err(|error| slips::in_cell(&error))?;
        MoveList::of(inputs, text, Intent::Any)
    }

    /// As `read_cell`, past the comments, NAGs, side lines and result that an answer may have.
    pub fn read_answer(words: &[String], letters: Letters) -> Result<MoveList> {
        let text = main_line_of(&unlisted(&words.join(" ")), &letters)
            .map_err(|error| CliError::new(crate::error::ErrorKind::NotAMove, error))?;
        let inputs =
            read_moves_past_nags(&text, &letters).map_err(|error| slips::in_cell(&error))?;
        MoveList::of(inputs, text, Intent::Any)
    }

    fn of(inputs: Vec<MoveInput>, text: String, intent: Intent) -> Result<MoveList> {
        if inputs.is_empty() {
            return Err(CliError::usage("a move is missing, such as e2 e4"));
        }
        Ok(MoveList {
            inputs,
            intent,
            text,
        })
    }

    /// No command or flag reads as a move, so moves alone need no grammar, which costs more to
    /// build than they to play.
    fn alone(text: &str, letters: Letters) -> Option<MoveList> {
        let inputs = read_moves(text, &letters)
            .ok()
            .filter(|moves| !moves.is_empty())?;
        Some(MoveList {
            inputs,
            intent: Intent::Any,
            text: text.into(),
        })
    }
}

/// A cell such as `['e4', 'e5']` without its punctuation, but for a comma that keeps it a list.
fn unlisted(cell: &str) -> String {
    let moves = cell_as_pgn(cell);
    if moves == cell.trim() {
        return moves.into();
    }
    format!("{moves} ,")
}

pub fn arguments(mut words: Vec<OsString>) -> Result<Arguments, ArgumentsError> {
    if let Some(arguments) = file_and_moves(&words) {
        return Ok(arguments);
    }
    if let [_, first, second, ..] = &mut words[..]
        && is_file_named_like_a_command(first, second)
    {
        *first = Path::new(".").join(&first).into();
    }
    let parsed = match Arguments::try_parse_from(&words) {
        Ok(Arguments {
            job: Some(Job::Each(each)),
            ..
        }) => {
            words.truncate(words.len() - each.words.len());
            words.extend(own_options_first(each.words, words.last()));
            Arguments::try_parse_from(&words)
        }
        parsed => parsed,
    };
    parsed.map_err(|error| ArgumentsError { error, words })
}

/// The options of `each` may stand among the words of its command, where clap leaves them.
fn own_options_first(words: Vec<String>, before: Option<&OsString>) -> Vec<OsString> {
    let mut words = words.into_iter().map(OsString::from);
    if before.is_some_and(|word| word == "--") {
        return words.collect();
    }
    let grammar = Flags::augment_args(EachOptions::augment_args(clap::Command::new("")));
    let (mut own, mut command) = (Vec::new(), vec!["--".into()]);
    while let Some(word) = words.next() {
        let text = word.to_string_lossy();
        let long = text.strip_prefix("--").and_then(|it| it.split('=').next());
        let is_meant = |it: &&clap::Arg| long.is_some() && it.get_long() == long;
        if let Some(option) = grammar.get_arguments().find(is_meant) {
            let is_split = option.get_action().takes_values() && !text.contains('=');
            own.push(word);
            own.extend(words.by_ref().take(usize::from(is_split)));
        } else if matches!(&*text, "-q" | "-h" | "--help") {
            own.push(word);
        } else if text == "--" {
            command.extend([word].into_iter().chain(words.by_ref()));
        } else {
            command.push(word);
        }
    }
    own.into_iter().chain(command).collect()
}

/// No command or flag has an extension.
fn file_and_moves(words: &[OsString]) -> Option<Arguments> {
    let [_, file, rest @ ..] = words else {
        return None;
    };
    Path::new(file).extension()?;
    let text = |word: &OsString| word.to_str().map(String::from);
    let moves: Vec<String> = rest.iter().map(text).collect::<Option<_>>()?;
    // A word of its own, `--` ends the options and is no null move.
    MoveList::alone(&moves.join(" "), Letters::default())
        .filter(|_| !moves.iter().any(|word| word == "--"))?;
    (!file.as_encoded_bytes().starts_with(b"-")).then(|| Arguments {
        file: Some(file.into()),
        moves,
        job: None,
        flags: Flags::default(),
    })
}

/// A board called `games` or `moves` stays usable, whatever commands are added.
fn is_file_named_like_a_command(first: &OsString, second: &OsString) -> bool {
    let needs_file =
        |word: &str| Job::has_subcommand(word) && !matches!(word, "query" | "completions" | "man");
    first.to_str().is_some_and(needs_file)
        && (Path::new(first).is_file() || second == "new" || second == "import")
}

impl ArgumentsError {
    /// Prints the help that was asked for, or says what is wrong.
    pub fn explain(self, console: &Console) -> Result<Exit> {
        // FILE may stand before `help`.
        let after = |skipped| help::of_fields(self.words.get(skipped..)?);
        if let Some(page) = after(1).or_else(|| after(2)) {
            return console.document(&page);
        }
        let exit = match self.error.kind() {
            ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
                Exit::of(crate::error::ErrorKind::Usage)
            }
            _ if !self.error.use_stderr() => Exit::DONE,
            _ => return Err(slips::in_arguments(&self.error, &self.words)),
        };
        let laid_out = help::of_arguments().try_get_matches_from(self.words);
        let _ = laid_out.err().unwrap_or(self.error).print();
        Ok(exit)
    }
}

impl LineParser {
    pub fn new(letters: Letters) -> LineParser {
        LineParser {
            letters,
            grammar: None,
            last: None,
        }
    }

    pub fn parse(&mut self, line: &str) -> Result<Instruction> {
        if let Some((last, instruction)) = &self.last
            && last == line
        {
            return Ok(instruction.clone());
        }
        if let Some(moves) = MoveList::alone(line, self.letters) {
            return Ok(Instruction::plain(Action::Moves(moves)));
        }
        let unclosed = || CliError::usage(format!("a quote is never closed in {}", quote(line)));
        let instruction = self.parse_words(&split(line).ok_or_else(unclosed)?)?;
        self.last = Some((line.into(), instruction.clone()));
        Ok(instruction)
    }

    /// As `parse`, with the shortcuts of the prompt.
    pub fn parse_typed(&mut self, line: &str) -> Result<Instruction> {
        let (first, _) = prompt_line::split_word(line);
        if matches!(first.parse(), Ok(Place::Back | Place::Forward)) {
            return self.parse(&format!("goto {line}"));
        }
        match prompt_line::note_words(line) {
            Some(words) => self.parse_words(&words),
            None => self.parse(line),
        }
    }

    pub fn parse_words(&mut self, words: &[String]) -> Result<Instruction> {
        let grammar = self.grammar.get_or_insert_with(LineArguments::command);
        let matches = grammar.try_get_matches_from_mut(words);
        match matches.and_then(|mut matches| LineArguments::from_arg_matches_mut(&mut matches)) {
            Ok(line) => Ok(Instruction {
                action: Action::read(
                    line.moves,
                    line.command,
                    line.flags.letters.unwrap_or(self.letters),
                )?,
                flags: line.flags,
            }),
            Err(_) if let Some(page) = help::of_fields(words) => {
                Ok(Instruction::plain(Action::Help(page)))
            }
            Err(help) if !help.use_stderr() => {
                let laid_out = help::of_line().try_get_matches_from(words);
                let text = laid_out.err().unwrap_or(help).to_string();
                Ok(Instruction::plain(Action::Help(text)))
            }
            Err(error) => Err(slips::misuse(&error, words.iter().map(String::as_str))),
        }
    }
}

/// Splits a line as a shell would.
fn split(line: &str) -> Option<Vec<String>> {
    split_prose(line).or_else(|| split_quoted(line))
}

pub fn split_quoted(line: &str) -> Option<Vec<String>> {
    if cfg!(windows) {
        split_keeping_backslashes(line)
    } else {
        shlex::split(line)
    }
}

/// A note, a tag or a line without quotes round it is prose, whose `White's` and `#1` are text.
fn split_prose(line: &str) -> Option<Vec<String>> {
    let before_comment = line.split(" # ").next()?;
    let words: Vec<String> = before_comment
        .split_whitespace()
        .map(String::from)
        .collect();
    let first_two: Vec<&str> = words.iter().take(2).map(String::as_str).collect();
    let is_prose = matches!(first_two[..], ["note" | "tag", ..] | ["line", "add"]);
    let has_quotes = words.iter().any(|word| word.starts_with(['"', '\'']));
    (is_prose && !has_quotes).then_some(words)
}

/// No line has a NUL in it, so that can stand in.
fn split_keeping_backslashes(line: &str) -> Option<Vec<String>> {
    let words = shlex::split(&line.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let words = super::split_keeping_backslashes(r#"import C:\games\a.pgn "\\club\my games\""#);
        assert_eq!(
            words.unwrap(),
            ["import", r"C:\games\a.pgn", r"\\club\my games\"]
        );
    }
}
