//! From words to an instruction.

use std::borrow::Cow;

use clap::{CommandFactory, FromArgMatches};

use super::error::{CliError, Result};
use super::grammar::{Change, Command, Flags, LineArguments, Question, TagOptions};
use super::values::LineChange;
use super::{help, prompt_line, slips};
use crate::error::ErrorKind;
use crate::game::Place;
use crate::notation::{Letters, MoveInput, read_moves, read_moves_past_nags, split_pawn_moves};
use crate::pgn::main_line_of;
use crate::rules::{Mode, Position};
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

/// Reads the lines of a script or a prompt.
pub struct LineParser {
    /// The letters of a line that names none.
    letters: Letters,
    /// The grammar of a line, which is built on first use.
    grammar: Option<clap::Command>,
    /// The last command and its instruction. Scripts repeat a command between their moves, and
    /// parsing it costs as much as forty moves.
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

    /// Reads a table's cell, which may be a list and was never meant as a command.
    pub fn read_cell(words: &[String], letters: Letters) -> Result<MoveList> {
        let text = unlisted(&words.join(" "));
        let inputs = read_moves(&text, &letters).map_err(|error| slips::in_cell(&error))?;
        MoveList::of(inputs, text, Intent::Any)
    }

    /// Reads the main line of an answer, past any comments, NAGs, side lines and result.
    pub fn read_answer(words: &[String], letters: Letters) -> Result<MoveList> {
        let text = main_line_of(&unlisted(&words.join(" ")), &letters)
            .map_err(|error| CliError::new(ErrorKind::NotAMove, error))?;
        let inputs =
            read_moves_past_nags(&text, &letters).map_err(|error| slips::in_cell(&error))?;
        MoveList::of(inputs, text, Intent::Any)
    }

    /// Takes bare squares for pawn moves, if in this position they can be no from-to pairs. An
    /// error's `move_index` counts the moves after this.
    pub fn split_pawn_moves(&mut self, position: &Position, mode: Mode) {
        if let Cow::Owned(split) = split_pawn_moves(&self.inputs, position, mode) {
            self.inputs = split;
        }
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

    /// Reads a text that is moves and nothing else. No command or flag reads as a move, so this
    /// spares building the grammar, which costs more than playing the moves.
    pub fn alone(text: &str, letters: Letters) -> Option<MoveList> {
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

    /// Parses a line of the prompt, where `back` and `forward` stand alone and a note needs no
    /// quotes.
    pub fn parse_typed(&mut self, line: &str) -> Result<Instruction> {
        let (first, _) = prompt_line::split_word(line);
        if matches!(first.parse(), Ok(Place::Back | Place::Forward)) {
            return self.parse(&format!("goto {line}"));
        }
        let readings = prompt_line::note_readings(line);
        let parsed = readings.iter().map(|words| self.parse_words(words));
        parsed
            .reduce(Result::or)
            .unwrap_or_else(|| self.parse(line))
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

/// Splits a line as a shell would, but with backslashes as text. A NUL stands in for each
/// meanwhile, since no line has one.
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
