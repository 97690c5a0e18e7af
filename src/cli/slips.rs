//! The slips that people make in a command line, each with what was likely meant.

use std::ffi::OsString;
use std::path::Path;

use clap::error::ErrorKind as ClapErrorKind;
use clap::{CommandFactory, Subcommand};

use super::error::CliError;
use super::grammar::{Arguments, Command, Flags};
use super::{help, hints};
use crate::error::ErrorKind;
use crate::notation::{DRAW_OFFER, Letters, NotAMove, read_moves};
use crate::text::quote;

const LONGEST_COMMAND: usize = 20;

pub fn require_no_offer(flags: Flags) -> Result<(), CliError> {
    const MISPLACED: &str = "--offer-draw goes with a move, as in `e2 e4 --offer-draw`";
    if flags.offer_draw {
        return Err(CliError::usage(MISPLACED));
    }
    Ok(())
}

pub fn require_no_place(flags: Flags) -> Result<(), CliError> {
    const MISPLACED: &str = "--at is for looking at one position, as in `show --at 12`, and for `note`, `line add` and `import`; `goto` goes there";
    flags.at.map_or(Ok(()), |_| Err(CliError::usage(MISPLACED)))
}

pub fn require_no_moves(moves: &[String]) -> Result<(), CliError> {
    match moves.first() {
        None => Ok(()),
        Some(word) => Err(CliError::usage(format!(
            "{} stands before a command; give the moves or the command alone",
            quote(word)
        ))),
    }
}

/// Refuses a first argument that is no file but a move.
pub fn require_file(file: Option<&Path>) -> Result<&Path, CliError> {
    const MISSING: &str =
        "FILE is missing: the board file comes first, as in `boardedit board.csv e2 e4`";
    let is_move = |file: &Path| {
        file.to_str()
            .is_some_and(|word| read_moves(word, &Letters::default()).is_ok())
    };
    let file = file.filter(|file| !is_move(file) || file.exists());
    file.ok_or_else(|| CliError::usage(MISSING))
}

/// Catches `qeury in.txt out.txt`, whose first word would pass for FILE.
pub fn require_no_slip(file: &Path) -> Result<(), CliError> {
    let is_lone_word = |word: &&str| word.chars().all(char::is_alphabetic) && !file.exists();
    match file.to_str().filter(is_lone_word).and_then(nearest_command) {
        None => Ok(()),
        Some(name) => Err(CliError::usage(format!(
            "there is no file {}; did you mean `{name}`?",
            file.display()
        ))),
    }
}

/// What is wrong with the program's arguments.
pub fn in_arguments(error: &clap::Error, words: &[OsString]) -> CliError {
    let words = words.iter().skip(1).filter_map(|word| word.to_str());
    let mut plain = words.filter(|word| *word == "-" || !word.starts_with('-'));
    let is_extra = error.kind() == ClapErrorKind::UnknownArgument;
    match plain.next() {
        Some(first @ ("games" | "positions" | "each")) if is_extra => CliError::usage(format!(
            "the file of games comes before the command, as in `boardedit games.pgn {first}`"
        )),
        Some(first) if is_extra && Command::has_subcommand(first) => CliError::usage(format!(
            "FILE comes before the command, as in `boardedit board.csv {first}`"
        )),
        _ => misuse(error, plain),
    }
}

/// What clap found wrong with `words`, or the likelier slip behind it.
pub fn misuse<'a>(error: &clap::Error, words: impl Iterator<Item = &'a str>) -> CliError {
    let mut plain = words.filter(|word| !word.starts_with('-'));
    if error.kind() == ClapErrorKind::UnknownArgument
        && let Some(word) = plain.next()
        && let Err(unknown) = read_moves(word, &Letters::default())
        && nearest_command(word).is_some_and(|name| name != word)
    {
        return not_a_move(&unknown, Letters::default());
    }
    let text = error.to_string();
    CliError::usage(text.trim_start_matches("error: ").trim_end())
}

/// A word that is no move, where no command could have been meant.
pub fn in_cell(error: &NotAMove) -> CliError {
    CliError::new(error.kind(), error).maybe_hint(hints::for_foreign_word(&error.text))
}

pub fn not_a_move(error: &NotAMove, letters: Letters) -> CliError {
    if let Some(extra) = error.extra {
        let hint = hints::for_extra(extra);
        return CliError::new(error.kind(), format_args!("{error}; {hint}"));
    }
    let word = &error.text;
    let capitalised = capitalised(word);
    let pieces = letters.capitals().map(String::from);
    let is_move = |text| read_moves(text, &letters).is_ok_and(|moves| !moves.is_empty());
    let hint = match nearest_command(word) {
        Some(name) if name == *word => return misplaced_command(&name),
        _ if matches!(word.as_str(), "back" | "forward" | "start" | "end") => {
            format!("did you mean `goto {word}`?")
        }
        _ if word == DRAW_OFFER => "a draw is offered with a move, as in `e2 e4 draw?`".into(),
        _ if word.starts_with('[') || word.ends_with(".pgn") => {
            "`import` reads PGN, and `line add` its moves".into()
        }
        _ if matches!(word.as_bytes(), [b'a'..=b'z', b'0'..=b'9']) => {
            "squares run from a1 to h8".into()
        }
        _ if capitalised != *word && is_move(&capitalised) => {
            format!("did you mean {capitalised}?")
        }
        Some(name) => format!("did you mean `{name}`?"),
        None => format!(
            "write moves as e2 e4, e2e4 or {}f3 (the pieces are {}); `help` lists the commands",
            pieces[4],
            pieces.join(" ")
        ),
    };
    let message = format!("{} is not a move or a command; {hint}", quote(word));
    CliError::new(ErrorKind::NotAMove, message).maybe_hint(hints::for_foreign_word(word))
}

fn misplaced_command(name: &str) -> CliError {
    let fits_a_line = name == "help" || help::of_line().find_subcommand(name).is_some();
    CliError::usage(if fits_a_line {
        format!(
            "`{name}` is a command, and comes first as a word of its own, with no quotes round it and its arguments"
        )
    } else {
        format!(
            "`{name}` works only as a call of its own: not in quotes with its arguments, in a script or at the prompt"
        )
    })
}

/// The name of the command that `word` is, or is a slip for.
fn nearest_command(word: &str) -> Option<String> {
    let word = Some(word)
        .filter(|word| word.len() < LONGEST_COMMAND)?
        .to_lowercase();
    let grammar = Arguments::command();
    let commands = grammar.get_subcommands();
    let names = commands.flat_map(clap::Command::get_name_and_visible_aliases);
    let distance = |name: &str| strsim::damerau_levenshtein(&word, name);
    let is_near =
        |name: &&str| distance(name) <= name.len() / 3 || word.len() > 2 && name.starts_with(&word);
    let near = names.chain(["help"]).filter(is_near);
    near.min_by_key(|name| (distance(name), *name))
        .map(String::from)
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.collect::<String>() + &letters.as_str().to_lowercase()
}
