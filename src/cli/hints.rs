//! What to type next. The layers below say what is wrong, and name no command or flag.

use std::path::Path;

use crate::engine::EngineError;
use crate::fields::{Fault, Field, Mismatch};
use crate::game::{Divergence, Finding, GameError, GameErrorKind, Medium, Notice};
use crate::notation::{Extra, has_foreign_letter};
use crate::rules::{Outcome, Refusal, RefusalKind};
use crate::sheet::SheetError;
use crate::source::{
    FileKind, Foreign, MovesBeside, NotABoard, SourceError, SourceErrorKind, TagTest,
};
use crate::store::{self, FileErrorKind, HistoryError, OverwriteError, Paths};
use crate::table::TableError;
use crate::warning::Warning;
use crate::workbook::WorkbookError;

/// How messages name `-`.
pub const STANDARD_INPUT: &str = "standard input";
/// A longer value was not meant as the name of a tag.
const LONGEST_NAME: usize = 40;
pub const PASS_BAD_GAMES: &str = "`and not problem` in --where passes over bad games";
pub const HANDOUT_OF_STARTS: &str = "a handout shows the first position of each game; for the \
    positions that are reached, pipe `positions --where CONDITION --unique game --select fen` \
    into `boardedit - games --format html`";
const OTHER_LETTERS: &str = "--letters names the pieces of another language, as in --letters KDTLS";
const NO_COLUMNS: &str = "--columns fen=NAME or --columns moves=NAME reads a column whatever most of its cells are, \
                          and --delimiter says what stands between them";
const MEND: &str = "mend it with `put`, `remove` or `turn`";
const FORCE: &str =
    "what is there could not be brought back by `undo`; to overwrite it all the same, add --force";

/// How things stand when a notice is printed, which is after the command has made its change.
#[derive(Clone, Copy, Default)]
pub struct Standing<'a> {
    /// How many steps `undo` must take to reverse what the notice tells of; 0 if it cannot.
    pub steps_since: usize,
    /// The board file, while an edit in it is followed but not recorded.
    pub unrecorded: Option<&'a Path>,
    pub is_on_main_line: bool,
}

pub fn for_notice(notice: &Notice, standing: Standing) -> Option<String> {
    let undo = match standing.steps_since {
        0 => None,
        1 => Some("`undo`".into()),
        steps => Some(format!("`undo {steps}`")),
    };
    let hint = match notice {
        Notice::Outside(Medium::BoardFile, Finding::Played(_) | Finding::PlayedAgain(_))
            if let Some(file) = standing.unrecorded =>
        {
            let recorder = if standing.is_on_main_line {
                format!("`import {} --continue` or any other change", quoted(file))
            } else {
                "the next change".into()
            };
            let or_undo = undo.map(|undo| format!(", and {undo} takes that back"));
            format!(
                "that is not yet recorded: {recorder} records it{}",
                or_undo.unwrap_or_default()
            )
        }
        Notice::Outside(_, Finding::Behind(missed)) => match &missed.reply {
            Some(reply) => format!("to go on with the game, type {} and then `{reply}`", undo?),
            None => format!("{} brings the game back, with {}", undo?, missed.lacks),
        },
        Notice::Outside(..)
        | Notice::NewMainLine
        | Notice::Joined
        | Notice::ResultGoes(_)
        | Notice::CapturesChanged(_)
        | Notice::EndsMainLine => format!("{} takes that back", undo?),
        Notice::Replaced if undo.is_some() => {
            format!("`undo {}` brings it back", standing.steps_since)
        }
        Notice::NewSegment => format!(
            "`pgn --all` has them still, and {} goes back to them",
            undo?
        ),
        Notice::CutOff(_) => format!("to get it back, run {} and then `redo --abandoned`", undo?),
        _ => return for_other_notice(notice),
    };
    Some(hint)
}

/// The hints that name no `undo`, and so hold however things stand.
fn for_other_notice(notice: &Notice) -> Option<String> {
    let hint = match notice {
        Notice::Warning(Warning::NoSuchTag(name)) => {
            let near = nearest_name(name, &[]).filter(|near| near != name)?;
            return Some(format!("did you mean {near}?"));
        }
        Notice::Warning(Warning::UnreadMoves { choice, .. }) => {
            return Some(format!("{} plays them", columns_option(choice)));
        }
        Notice::Unplayed {
            to_play: Some(moves),
            ..
        } => {
            return Some(format!(
                "`goto main` and then `{moves}` play it up to here, and `line main` to its end"
            ));
        }
        Notice::Prepared { replies, .. } => {
            let which = if replies.len() > 1 { "the first" } else { "it" };
            return Some(format!("`{}` plays {which}", replies.first()?));
        }
        Notice::Warning(Warning::UpsideDownRow) => "--columns squares=a1 reads them from a1 to h8",
        Notice::PresumedWhite => "`turn black`, or a move such as `1... e5`, gives it to Black",
        Notice::Unplayed { .. } => {
            "`line main` makes this line the game, and `goto main` leaves it"
        }
        Notice::SideLine { .. } => "`line main` makes it the main line",
        Notice::EarlierNotesLeftOut => "--merge in place of --continue adds them",
        Notice::OpenInLibreOffice => "`export board.ods` makes a view that follows by itself",
        _ => return None,
    };
    Some(hint.into())
}

pub fn for_field(fault: &Fault) -> Option<String> {
    Some(match fault {
        Fault::Unknown { name, own } => match nearest_name(name, own) {
            Some(near) if near.contains(' ') => format!("did you mean {{{near}}}?"),
            Some(near) => format!("did you mean {near}?"),
            None => "`boardedit help fields` lists the fields".into(),
        },
        Fault::OfAPosition(name) => format!(
            "in --where, reaches({name} ...) tests every position of a game; `positions` has a row for each; and {{{name}}} is the file's own column"
        ),
        Fault::OfAnAnswer(_) => {
            "`each` has answers, and `boardedit help fields` says which command gives which field"
                .into()
        }
        Fault::Twice(_) => "NEW=FIELD gives a column another name".into(),
        Fault::Value { value, .. } if Field::names().any(|it| it == value) => {
            format!("{{{value}}} is the field of that name")
        }
        Fault::Value { name, value, .. } if name == "score" && value.contains('-') => {
            "`score` is 1, 0.5 or 0, and the tag `Result` is 1-0 and the like".into()
        }
        Fault::Value {
            value,
            mismatch: Mismatch::NotOrdered | Mismatch::NotANumber,
            ..
        } if value.starts_with(char::is_alphabetic) && value.len() <= LONGEST_NAME => {
            format!(
                "text is compared by = and ~; if {value} is a tag or a column, write {{{value}}}"
            )
        }
        Fault::Value {
            name,
            mismatch: Mismatch::HasNoOrder,
            ..
        } if name == "moves" => "`plies` is the number of half-moves".into(),
        Fault::Value { .. } | Fault::Operator(_) => {
            "`boardedit help fields` tells how each field is compared".into()
        }
        _ => return None,
    })
}

/// For a comparison given to `--with`, where `Elo>=2000` would look for a tag called `Elo>`.
pub fn for_comparison_in(test: &TagTest) -> Option<String> {
    let tag = test.name.strip_suffix(['<', '>', '!'])?;
    let (sign, tag) = (&test.name[tag.len()..], tag.trim_end());
    let name = if tag.contains(' ') {
        format!("{{{tag}}}")
    } else {
        tag.into()
    };
    let value = test.text.trim();
    let value = if value.contains(' ') {
        format!("\"{value}\"")
    } else {
        value.into()
    };
    let condition = format!("{name} {sign}= {value}");
    Some(format!(
        "to compare, write --where {}",
        shlex::try_quote(&condition).ok()?
    ))
}

/// The field, or the one of a file's `own` names, that `name` is most likely a slip for.
fn nearest_name(name: &str, own: &[String]) -> Option<String> {
    let names = own.iter().map(String::as_str).chain(Field::names());
    Field::square_or_count_like(name).or_else(|| nearest(name, names).map(String::from))
}

/// The name that `word` is most likely a slip for.
fn nearest<'a>(word: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let distance =
        |name: &str| strsim::damerau_levenshtein(&word.to_lowercase(), &name.to_lowercase());
    let is_near = |name: &&str| {
        word.len().abs_diff(name.len()) <= 3 && distance(name) <= word.len().div_ceil(3).min(3)
    };
    names.filter(is_near).min_by_key(|name| distance(name))
}

/// For a merged game that `--continue` would take, with its number if it is one of several.
pub fn for_sequel(number: Option<usize>) -> String {
    let (game, choice) = match number {
        Some(number) => (format!("game {number}"), format!("--game {number} ")),
        None => ("this game".into(), String::new()),
    };
    format!(
        "{game} only goes on from the end of the main line, and a merge does not play on; \
         `{choice}--continue` in place of `--merge` takes it as played"
    )
}

pub fn for_extra(extra: Extra) -> &'static str {
    match extra {
        Extra::Comment => "`line add` takes comments, and `note` comments on the last move",
        Extra::Nag => "`line add` takes NAGs, and `note --mark` gives the last move one",
        Extra::SideLine => "`line add` takes side lines",
        Extra::Result => "`resign`, `draw` and `result` end a game",
    }
}

/// For a word that is no move, but would be one in another language.
pub fn for_foreign_word(word: &str) -> Option<String> {
    has_foreign_letter(word).then(|| OTHER_LETTERS.into())
}

pub fn for_engine(error: &EngineError) -> Option<String> {
    let hint = match error {
        EngineError::NotFound(_) => "install Stockfish, or name a UCI engine with --engine PATH",
        EngineError::NoSkillLevel => "leave out --skill",
        _ => return None,
    };
    Some(hint.into())
}

/// A path as it would be typed in a shell.
pub fn quoted(path: &Path) -> String {
    let text = path.display().to_string().replace(char::is_control, "?");
    shlex::try_quote(&text).map_or(text.clone(), String::from)
}

fn columns_option(choice: &str) -> String {
    let is_plain = choice
        .chars()
        .all(|c| c.is_alphanumeric() || "=,_-.".contains(c));
    let quoted = shlex::try_quote(choice).ok().filter(|_| !is_plain);
    format!("--columns {}", quoted.as_deref().unwrap_or(choice))
}

pub fn for_refusal(refusal: &Refusal) -> Option<String> {
    let hint = match refusal.cause() {
        RefusalKind::GameOver(outcome) if Outcome::DECLARED.contains(outcome) => {
            "`line add` adds analysis after the result, `undo` takes back the last step, \
             `goto back` goes to an earlier position, and `new` starts another game"
        }
        RefusalKind::GameOver(_) => {
            "`undo` takes back the last step, `goto back` goes to an earlier position, \
             and `new` starts another game"
        }
        RefusalKind::Invalid(_) => MEND,
        _ => return None,
    };
    Some(hint.into())
}

pub fn for_game(error: &GameError) -> Option<String> {
    let hint = match &error.0 {
        GameErrorKind::Refused(refusal) => return for_refusal(refusal),
        GameErrorKind::Diverges(divergence) => return for_divergence(divergence),
        GameErrorKind::NoDraw => "offer one with a move, as in `e2 e4 --offer-draw`",
        GameErrorKind::NoSuchPlace { .. } => "`moves` prints the score",
        GameErrorKind::NoSuchReply { .. } => "`line add` adds a move without playing it",
        GameErrorKind::Breaks { .. } => {
            "amend or delete that move first, or `goto` the old move and play a side line"
        }
        GameErrorKind::DerivedTag("Result") => {
            "`resign`, `draw` and `result` give a game its result"
        }
        GameErrorKind::NoElderLine => "`line main` makes this line the main line",
        GameErrorKind::EmptyNote => "`note --clear` removes the notes here",
        &GameErrorKind::NoneAbandoned {
            steps_back: Some(steps),
            ..
        } => {
            return Some(format!(
                "some were cut off earlier: `undo {steps}` goes there"
            ));
        }
        _ => return None,
    };
    Some(hint.into())
}

fn for_divergence(divergence: &Divergence) -> Option<String> {
    let hint = match divergence {
        Divergence::Move { .. } | Divergence::AfterResult { .. } => {
            "--merge in place of --continue adds it as a side line"
        }
        Divergence::Start | Divergence::Variant { .. } => {
            "without --continue, `import` starts another game from it"
        }
        Divergence::Behind(missed) => {
            let reply = missed.reply.as_ref()?;
            return Some(format!(
                "if that reply is meant, type `{reply}` at the end of the game"
            ));
        }
        _ => return None,
    };
    Some(hint.into())
}

pub fn for_file(error: &store::Error) -> Option<String> {
    let path = error.path().unwrap_or(Path::new(""));
    let history = Paths::of(path).history();
    let bring_back = |new| {
        let name = history.display();
        format!("the game is still in {name}: `{new}` and then `undo` bring its board back")
    };
    Some(match error.cause() {
        FileErrorKind::Game(error) => return for_game(error),
        FileErrorKind::Missing if history.exists() => bring_back("new"),
        FileErrorKind::Missing => "`new` creates a board".into(),
        FileErrorKind::NotABoard(NotABoard::Faulty(SheetError::NoBoard)) if history.exists() => {
            bring_back("new --force")
        }
        &FileErrorKind::NotABoard(NotABoard::Other { within, .. }) => {
            for_kind(within, path, other_board(path))?
        }
        FileErrorKind::NotAFile => "to change a board in a pipe, give - as FILE".into(),
        FileErrorKind::WouldLose(OverwriteError::Position) => {
            format!("leave out --no-history, or else {FORCE}")
        }
        &FileErrorKind::WouldLose(OverwriteError::NoBoard(NotABoard::Other { within, .. }))
            if let Some(instead) = for_kind(within, path, other_board(path)) =>
        {
            format!("the board file comes first: {instead}. Or else {FORCE}")
        }
        FileErrorKind::WouldLose(_) => FORCE.into(),
        FileErrorKind::History(error) => for_history(error),
        _ => return None,
    })
}

/// A name for a board file that is not `path`.
pub fn other_board(path: &Path) -> &'static Path {
    Path::new(if path.ends_with("board.csv") {
        "other.csv"
    } else {
        "board.csv"
    })
}

/// Commands that work for a file of this kind.
fn for_kind(kind: FileKind, path: &Path, board: &Path) -> Option<String> {
    let path = if path == STANDARD_INPUT {
        Path::new("-")
    } else {
        path
    };
    let source = quoted(path);
    let import = format!("boardedit {} import {source}", quoted(board));
    let games = format!("`boardedit {source} games` lists its games");
    // What came through a pipe is gone, so the command has to name its file.
    let named = if path == "-" { "FILE" } else { &source };
    let converted =
        |command| format!("`{command} | boardedit - games` converts it, and lists its games");
    Some(match kind {
        FileKind::Board => format!("`boardedit {source} show` draws it"),
        FileKind::Diagram(_) | FileKind::Fen | FileKind::Workbook => {
            format!("`{import}` starts a game from it")
        }
        FileKind::Pgn => format!("`{import}` starts a game from it, and {games}"),
        FileKind::Table => {
            format!("`{import} --game 1` starts a game from its first row, and {games}")
        }
        FileKind::History => {
            let board = path.to_str()?.strip_suffix(".history").map(Path::new);
            let board = quoted(board.filter(|board| board.is_file())?);
            format!("`boardedit {board} history` lists its steps")
        }
        FileKind::Foreign(format) => converted(conversion(format, named)),
        FileKind::Json => converted(format!("mlr --ijson --ocsv cat {named}")),
        FileKind::Archive => games,
        FileKind::FaultyBoard | FileKind::Unknown => return None,
    })
}

/// A command that turns a file of another format into one that is read.
fn conversion(format: Foreign, source: &str) -> String {
    let pandas = |reader| {
        format!(
            "python3 -c 'import sys, pandas; pandas.{reader}(sys.argv[1]).to_csv(sys.stdout, index=False)' {source}"
        )
    };
    match format {
        Foreign::Bzip2 => format!("bzip2 -dc {source}"),
        Foreign::Xz => format!("xz -dc {source}"),
        Foreign::Lz4 => format!("lz4 -dc {source}"),
        Foreign::SevenZip => format!("7z x -so {source}"),
        Foreign::Rar => format!("unrar p -inul {source}"),
        Foreign::Tar => format!("tar -xOf {source}"),
        Foreign::Parquet => pandas("read_parquet"),
        Foreign::Feather => pandas("read_feather"),
        Foreign::Sqlite => format!("sqlite3 -csv -header {source} 'select * from TABLE'"),
    }
}

/// The ways out of a history that cannot be read, beginning with the one that loses least.
fn for_history(error: &HistoryError) -> String {
    const MEANWHILE: &str = "--no-history works on the board alone and leaves the history as it is";
    const LAST: &str = "Deleting the history keeps the board, and forgets the game and its variant";
    match error {
        HistoryError::Newer(_) => format!("use the newer boardedit; meanwhile, {MEANWHILE}"),
        HistoryError::Conflict(_) => format!(
            "take both the board and its history from one side, as with `git checkout --ours`; \
             meanwhile, {MEANWHILE}. {LAST}"
        ),
        HistoryError::Line(line) | HistoryError::Gap(line) => format!(
            "bring the history back from a copy if you have one; meanwhile, {MEANWHILE}. \
             Removing line {line} and all after it keeps the game as of the last `done` line before it. {LAST}"
        ),
        HistoryError::Foreign | HistoryError::StepError(_) => format!(
            "bring the history back from a copy if you have one; meanwhile, {MEANWHILE}. {LAST}"
        ),
    }
}

pub fn for_source(error: &SourceError, path: &Path, board: &Path) -> Option<String> {
    let source = quoted(path);
    Some(match &*error.0 {
        SourceErrorKind::Pgn(fault) if fault.has_foreign_letters() => OTHER_LETTERS.into(),
        SourceErrorKind::Workbook(
            WorkbookError::SeveralBoards(_) | WorkbookError::TooManyCells,
        ) => {
            format!("`import {source} --sheet NAME` starts a game from one sheet")
        }
        SourceErrorKind::Workbook(WorkbookError::SeveralTables(_)) => {
            "--sheet NAME picks one".into()
        }
        SourceErrorKind::Table(
            TableError::SeveralColumns { way_out, .. } | TableError::SeveralUnnamed { way_out, .. },
        ) => {
            format!(
                "say which, as with {}",
                columns_option(&way_out.to_string())
            )
        }
        SourceErrorKind::Table(TableError::NoColumns(_)) => NO_COLUMNS.into(),
        SourceErrorKind::Fen(error) if error.needs_variant() => {
            "`new --variant NAME --fen FEN` starts a game in another variant".into()
        }
        &SourceErrorKind::NotAPosition(kind) | &SourceErrorKind::NotACollection(kind) => {
            return for_kind(kind, path, board);
        }
        &SourceErrorKind::BoardAndMoves(kind, moves) => {
            let import = format!("boardedit {} import", quoted(board));
            let board = match kind {
                FileKind::Board => format!("`boardedit {source} fen | {import} -` takes the board"),
                _ => "without the moves it is the board".into(),
            };
            match moves {
                MovesBeside::Game => {
                    format!("{board}, and `{import} {source} --game 1` takes the moves")
                }
                MovesBeside::NoGame => format!("{board}, and without the board it is PGN"),
            }
        }
        _ => return None,
    })
}
