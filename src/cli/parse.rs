//! From words to an instruction, with a hint for the slips that people make.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use super::failure::{Complaint, Exit};
use super::grammar::{Arguments, Command, Flags, Line};
use crate::notation::{DRAW_OFFER, NotAMove, Request, is_result, read_moves};
use crate::text::quote;

/// One thing for the interpreter to do.
pub struct Instruction {
    pub action: Action,
    pub flags: Flags,
}

pub enum Action {
    Moves(MoveList),
    Command(Command),
    /// Prints help that was asked for.
    Help(String),
}

/// Moves, with the text that they were read from.
pub struct MoveList {
    pub requests: Vec<Request>,
    pub text: String,
}

impl MoveList {
    pub fn read(words: &[String]) -> Result<MoveList> {
        let text = words.join(" ");
        match read_moves(&text) {
            Ok(requests) if requests.is_empty() => {
                Err(Complaint::usage("a move is missing, such as e2 e4").into())
            }
            Ok(requests) => Ok(MoveList { requests, text }),
            Err(error) => Err(not_a_move(&error).into()),
        }
    }
}

/// No command or flag reads as a move, so moves alone need no grammar, which costs more to build than they to play.
fn only_moves(text: &str) -> Option<Vec<Request>> {
    read_moves(text)
        .ok()
        .filter(|requests| !requests.is_empty())
}

pub fn arguments(words: &[OsString]) -> Result<Arguments, clap::Error> {
    // No command or flag has an extension either.
    if let [_, file, rest @ ..] = words
        && Path::new(file).extension().is_some()
        && !file.as_encoded_bytes().starts_with(b"-")
        && let Some(moves) = rest
            .iter()
            .map(|word| word.to_str().map(String::from))
            .collect::<Option<Vec<_>>>()
        && only_moves(&moves.join(" ")).is_some()
    {
        return Ok(Arguments {
            file: Some(file.into()),
            moves,
            job: None,
            flags: Flags::default(),
        });
    }
    Arguments::try_parse_from(words)
}

/// Prints the help that was asked for, or says what is wrong with the program's arguments.
pub fn explain_arguments(error: &clap::Error, words: &[OsString]) -> Result<Exit> {
    if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        let _ = error.print();
        return Ok(if error.use_stderr() {
            Exit::Usage
        } else {
            Exit::Done
        });
    }
    let mut plain = words
        .iter()
        .skip(1)
        .filter_map(|word| word.to_str())
        .filter(|word| !word.starts_with('-'));
    match plain.next() {
        Some(first)
            if Command::has_subcommand(first) && error.kind() == ErrorKind::UnknownArgument =>
        {
            Err(Complaint::usage(format!(
                "FILE comes before the command, as in `boardedit board.csv {first}`"
            ))
            .into())
        }
        _ => Err(misuse(error, plain).into()),
    }
}

/// Reads the lines of a script or a prompt.
#[derive(Default)]
pub struct LineParser {
    /// Built on first use, and kept.
    grammar: Option<clap::Command>,
}

impl LineParser {
    pub fn parse(&mut self, line: &str) -> Result<Instruction> {
        if let Some(requests) = only_moves(line) {
            let moves = MoveList {
                requests,
                text: line.into(),
            };
            return Ok(Instruction {
                action: Action::Moves(moves),
                flags: Flags::default(),
            });
        }
        let words = shlex::split(line).ok_or_else(|| {
            Complaint::usage(format!("a quote is never closed in {}", quote(line)))
        })?;
        let matches = self
            .grammar
            .get_or_insert_with(Line::command)
            .try_get_matches_from_mut(&words);
        let Line {
            moves,
            command,
            flags,
        } = match matches.and_then(|matches| Line::from_arg_matches(&matches)) {
            Ok(line) => line,
            Err(help) if !help.use_stderr() => {
                return Ok(Instruction {
                    action: Action::Help(help.to_string()),
                    flags: Flags::default(),
                });
            }
            Err(error) => return Err(misuse(&error, words.iter().map(String::as_str)).into()),
        };
        Ok(Instruction {
            action: action(moves, command)?,
            flags,
        })
    }
}

pub fn action(moves: Vec<String>, command: Option<Command>) -> Result<Action> {
    let Some(command) = command else {
        return MoveList::read(&moves).map(Action::Moves);
    };
    require_no_moves(&moves)?;
    Ok(Action::Command(command))
}

pub fn require_no_moves(moves: &[String]) -> Result<(), Complaint> {
    let stray = |word: &String| {
        format!(
            "{} stands before a command; give the moves or the command alone",
            quote(word)
        )
    };
    moves
        .first()
        .map_or(Ok(()), |word| Err(Complaint::usage(stray(word))))
}

/// Refuses a first argument that is no file but a move.
pub fn require_file(file: Option<&Path>) -> Result<&Path, Complaint> {
    const MISSING: &str =
        "FILE is missing: the board file comes first, as in `boardedit board.csv e2 e4`";
    let file = file.ok_or_else(|| Complaint::usage(MISSING))?;
    let is_move = file.to_str().is_some_and(|word| read_moves(word).is_ok());
    if is_move && !file.exists() {
        Err(Complaint::usage(MISSING))
    } else {
        Ok(file)
    }
}

/// Catches `qeury in.txt out.txt`, whose first word would pass for FILE.
pub fn require_no_slip(file: &Path) -> Result<(), Complaint> {
    let word = file
        .to_str()
        .filter(|word| word.chars().all(char::is_alphabetic) && !file.exists());
    let slip = word.and_then(nearest_command).map(|name| {
        format!(
            "there is no file {}; did you mean `{name}`?",
            file.display()
        )
    });
    slip.map_or(Ok(()), |message| Err(Complaint::usage(message)))
}

/// What clap found wrong with `words`, or the likelier slip behind it.
fn misuse<'a>(error: &clap::Error, words: impl Iterator<Item = &'a str>) -> Complaint {
    let mut plain = words.filter(|word| !word.starts_with('-'));
    if error.kind() == ErrorKind::UnknownArgument
        && let Some(word) = plain.next()
        && let Err(unknown) = read_moves(word)
        && nearest_command(word).is_some_and(|name| name != word)
    {
        return not_a_move(&unknown);
    }
    let text = error.to_string();
    Complaint::usage(text.trim_start_matches("error: ").trim_end())
}

/// The name of the command that `word` is, or is a slip for.
fn nearest_command(word: &str) -> Option<String> {
    let word = word.to_lowercase();
    let grammar = Arguments::command();
    let names = grammar
        .get_subcommands()
        .flat_map(|command| command.get_all_aliases().chain([command.get_name()]));
    let scored = names
        .chain(["help"])
        .map(|name| (strsim::damerau_levenshtein(&word, name), name));
    let near = scored.filter(|&(distance, name)| {
        distance <= name.len() / 3 || word.len() > 2 && name.starts_with(&word)
    });
    near.min().map(|(_, name)| name.into())
}

fn not_a_move(NotAMove(word): &NotAMove) -> Complaint {
    const MOVES: &str =
        "write moves as e2 e4, e2e4 or Nf3 (the pieces are K Q R B N); `help` lists the commands";
    let capitalised: String = word
        .chars()
        .take(1)
        .flat_map(char::to_uppercase)
        .chain(word.to_lowercase().chars().skip(1))
        .collect();
    let hint = match (word.len() < 20).then(|| nearest_command(word)).flatten() {
        Some(name) if name == *word => {
            return Complaint::usage(format!(
                "`{name}` works only as a call of its own, not in a script or at the prompt"
            ));
        }
        _ if is_result(word) => "leave the result out, and use `resign` or `draw`".into(),
        _ if word == DRAW_OFFER => "a draw is offered with a move, as in `e2 e4 draw?`".into(),
        _ if word.starts_with('[') || word.ends_with(".pgn") => "`import` reads PGN".into(),
        _ if matches!(word.as_bytes(), [b'a'..=b'z', b'0'..=b'9']) => {
            "squares run from a1 to h8".into()
        }
        _ if capitalised != *word && only_moves(&capitalised).is_some() => {
            format!("did you mean {capitalised}?")
        }
        Some(name) => format!("did you mean `{name}`?"),
        None => MOVES.into(),
    };
    Complaint::not_a_move(format!(
        "{} is not a move or a command; {hint}",
        quote(word)
    ))
}
