//! The ways in which some bytes can be read: as one position, as games, as both or as neither.
//!
//! Syntax alone decides. No move is judged, so a typo in a game does not change what a file is.

use std::io::Read;

use serde_json::{Deserializer, Value};

use super::kind::FileKind;
use super::{ReadOptions, SourceErrorKind, Wanted};
use crate::board::{Board, Color, Role};
use crate::notation::{Prefix, is_result, looks_like_fen};
use crate::pgn::{self, opening_game};
use crate::sheet::{self, BoardSearch, ImportedBoard, Sheet, SheetError, find_board};
use crate::table::{Columns, Table, holds_moves, starts_with_tag};
use crate::workbook::{self, WorkbookError};

/// A table passes for one long game, of which so much is searched for the first moves.
const OPENING_BYTES: usize = 64 << 10;

pub struct Readings {
    /// What the input most likely is.
    pub kind: FileKind,
    /// `None` if it is no position at all, and an error if it is meant as one but has a fault.
    pub position: Option<Result<PositionReading, SourceErrorKind>>,
    /// The same for games.
    pub games: Option<Result<GamesReading, SourceErrorKind>>,
}

pub enum PositionReading {
    Board(Box<Sheet>),
    Diagram(Box<ImportedBoard>),
    Fen(String),
    Workbook(Box<workbook::Reading>),
}

pub enum GamesReading {
    Pgn,
    Table {
        columns: Box<Columns>,
        /// The rows of a worksheet. Text is read from the input.
        rows: Option<Vec<Vec<String>>>,
        has_one_game: bool,
    },
}

/// `head` is all of an input, or one byte more than a board may have. A workbook or an archive is
/// only named.
pub fn identify(head: &[u8], options: &ReadOptions, wanted: Wanted) -> Readings {
    if let Some(kind) = FileKind::by_first_bytes(head) {
        return Readings::none(kind);
    }
    let as_table = || Table::of_text(whole_lines(head), &options.for_table());
    if options.columns.is_some() {
        return Readings::of_table(as_table());
    }
    if let Some(game) = opening_game(head, options.dialect)
        && holds_moves(&game[..game.floor_char_boundary(OPENING_BYTES)])
        && !has_board_at_start(&game, head)
    {
        let table = (!starts_with_tag(&game)).then(as_table);
        return table
            .filter(|it| is_meant(it, options))
            .map_or(Readings::of_pgn(), Readings::of_table);
    }
    let text = || {
        let mut text = Vec::new();
        let _ = options.dialect.encoding.open(head).read_to_end(&mut text);
        pgn::decode(&text).into_owned()
    };
    // The search for a board takes long, and one that is too large or not wanted is of no use.
    if (head.len() > sheet::SIZE_LIMIT || wanted == Wanted::Games)
        && !is_json(head)
        && let table = as_table()
        && is_meant(&table, options)
    {
        return Readings::of_table(table);
    }
    match find_board(head) {
        BoardSearch::File(sheet) if !sheet.has_notes() => {
            Readings::of_position(PositionReading::Board(sheet))
        }
        search => among_text(search, &text(), as_table(), options),
    }
}

/// A workbook may have a board on one sheet, and a table on another.
pub fn identify_workbook(bytes: &[u8], options: &ReadOptions, wanted: Wanted) -> Readings {
    let (table, rows) =
        match workbook::read_rows(bytes, options.sheet.as_deref(), &options.for_table()) {
            Ok(rows) => (
                Ok(Table::of_worksheet(&rows, &options.for_table())),
                Some(rows),
            ),
            Err(error) => (Err(error), None),
        };
    let is_table = match &table {
        Ok(table) => options.columns.is_some() || table.is_evident(),
        Err(error) => matches!(error, WorkbookError::SeveralTables(_)),
    };
    let has_marks = is_table && table.as_ref().is_ok_and(Table::has_marks);
    let games = match table {
        Ok(table) => games_of(table, rows),
        Err(error) => Err(SourceErrorKind::Workbook(error)),
    };
    // To look for a board would be to read a large table once more.
    if is_table && wanted == Wanted::Games {
        return Readings {
            games: Some(games),
            ..Readings::none(FileKind::Table)
        };
    }
    let board = workbook::read(bytes, options.sheet.as_deref());
    let is_board = (board.as_ref())
        .is_ok_and(|it| it.carried.is_some() || !has_marks || !may_be_marks(&it.board.board));
    let position = board
        .map(|it| PositionReading::Workbook(it.into()))
        .map_err(SourceErrorKind::Workbook);
    Readings {
        kind: if is_table && !is_board {
            FileKind::Table
        } else {
            FileKind::Workbook
        },
        position: (is_board || !is_table).then_some(position),
        games: (is_table || !is_board).then_some(games),
    }
}

/// Text that is more than a bare board.
fn among_text(search: BoardSearch, text: &str, table: Table, options: &ReadOptions) -> Readings {
    let has_moves = has_numbered_move(text);
    let has_tag = text.lines().map(str::trim_start).any(starts_with_tag);
    let is_table = is_meant(&table, options);
    let search = match search {
        BoardSearch::Absent(_) => search,
        _ if has_moves || has_tag => outside_comments(search, text),
        _ => search,
    };
    let is_marks = |board: &Board| is_table && table.has_marks() && may_be_marks(board);
    let fault = match search {
        BoardSearch::File(sheet) if is_marks(sheet.board()) => return Readings::of_table(table),
        BoardSearch::Diagram(diagram) if is_marks(&diagram.board) => {
            return Readings::of_table(table);
        }
        BoardSearch::File(sheet) => return beside(PositionReading::Board(sheet), text, table),
        // A row of 64 squares under their names is a board, but the table knows its turn too.
        BoardSearch::Diagram(diagram) if is_table && table.has_header() && table.has_one_game() => {
            return Readings {
                position: Some(Ok(PositionReading::Diagram(diagram))),
                ..Readings::of_table(table)
            };
        }
        BoardSearch::Diagram(diagram) => {
            return beside(PositionReading::Diagram(diagram), text, table);
        }
        BoardSearch::Faulty(error) => Fault::InBoard(error),
        BoardSearch::Absent(error) => Fault::NoBoard(error),
    };
    let shows_a_board = matches!(&fault, Fault::InBoard(error) if error.shows_a_board());
    if is_json(text.as_bytes()) {
        Readings::none(FileKind::Json)
    } else if looks_like_fen(text) && !text.trim_start().lines().skip(1).any(looks_like_fen) {
        let has_moves = table.columns.as_ref().is_ok_and(Columns::has_moves);
        Readings {
            kind: if is_table && has_moves {
                FileKind::Table
            } else {
                FileKind::Fen
            },
            position: Some(Ok(PositionReading::Fen(text.into()))),
            games: Some(games_of(table, None)),
        }
    } else if is_table {
        Readings::of_table(table)
    } else if has_moves || has_tag && !shows_a_board {
        Readings::of_pgn()
    } else {
        of_no_kind(fault, text, table)
    }
}

/// Why text holds no board.
enum Fault {
    InBoard(SheetError),
    NoBoard(SheetError),
}

/// A board, and the games that its notes could be.
fn beside(board: PositionReading, text: &str, table: Table) -> Readings {
    let games = if has_numbered_move(text) {
        Some(Ok(GamesReading::Pgn))
    } else {
        table.is_evident().then(|| games_of(table, None))
    };
    Readings {
        games,
        ..Readings::of_position(board)
    }
}

/// Each reader may yet make something of the text, or else says best what is wrong with it.
fn of_no_kind(fault: Fault, text: &str, table: Table) -> Readings {
    let (kind, error) = match fault {
        Fault::InBoard(error) => (FileKind::FaultyBoard, error),
        Fault::NoBoard(error) => (FileKind::Unknown, error),
    };
    // Moves need neither tags nor numbers to be PGN, but a mebibyte of other lines is none.
    let games = if kind == FileKind::FaultyBoard || table.is_delimited() {
        games_of(table, None)
    } else if matches!(error, SheetError::TooLarge) && text.contains('\n') {
        Err(SourceErrorKind::NoGames)
    } else {
        Ok(GamesReading::Pgn)
    };
    Readings {
        kind,
        position: Some(Err(SourceErrorKind::Sheet(error))),
        games: Some(games),
    }
}

impl Readings {
    pub fn into_position(self) -> Result<PositionReading, SourceErrorKind> {
        self.position
            .ok_or(SourceErrorKind::NotAPosition(self.kind))?
    }

    pub fn into_games(self) -> Result<GamesReading, SourceErrorKind> {
        self.games
            .ok_or(SourceErrorKind::NotACollection(self.kind))?
    }

    fn none(kind: FileKind) -> Readings {
        Readings {
            kind,
            position: None,
            games: None,
        }
    }

    fn of_position(position: PositionReading) -> Readings {
        let kind = match &position {
            PositionReading::Board(_) => FileKind::Board,
            PositionReading::Diagram(diagram) => FileKind::Diagram(diagram.alphabet.name()),
            PositionReading::Fen(_) => FileKind::Fen,
            PositionReading::Workbook(_) => FileKind::Workbook,
        };
        Readings {
            position: Some(Ok(position)),
            ..Readings::none(kind)
        }
    }

    fn of_pgn() -> Readings {
        Readings {
            games: Some(Ok(GamesReading::Pgn)),
            ..Readings::none(FileKind::Pgn)
        }
    }

    fn of_table(table: Table) -> Readings {
        Readings {
            games: Some(games_of(table, None)),
            ..Readings::none(FileKind::Table)
        }
    }
}

fn games_of(table: Table, rows: Option<Vec<Vec<String>>>) -> Result<GamesReading, SourceErrorKind> {
    Ok(GamesReading::Table {
        has_one_game: table.has_one_game(),
        columns: table.columns.map_err(SourceErrorKind::Table)?.into(),
        rows,
    })
}

/// Whoever names a delimiter means a table, if the text makes one.
fn is_meant(table: &Table, options: &ReadOptions) -> bool {
    table.is_evident() || options.delimiter.is_some() && table.columns.is_ok()
}

/// Marks can pass for a board, but hardly for one with a king and both colours.
fn may_be_marks(board: &Board) -> bool {
    board.role(Role::King).is_empty()
        || Color::BOTH.iter().any(|&side| board.color(side).is_empty())
}

/// Whether what looks like a first `game` is the title of a board, or has one among its moves.
fn has_board_at_start(game: &str, head: &[u8]) -> bool {
    let last_word = head.trim_ascii_end().rsplit(u8::is_ascii_whitespace).next();
    let has_marks_of_pgn = memchr::memchr2(b'[', b'{', head).is_some()
        || last_word.is_some_and(|word| is_result(&pgn::decode(word)));
    let may_be_title = head.len() <= sheet::SIZE_LIMIT && !has_marks_of_pgn;
    is_board(&find_board(without_comments(game).as_bytes()))
        || may_be_title && matches!(find_board(head), BoardSearch::File(_))
}

/// A diagram in a comment of PGN is not the game.
fn outside_comments(search: BoardSearch, text: &str) -> BoardSearch {
    let rest = without_comments(text);
    if rest.len() == text.len() {
        return search;
    }
    match find_board(rest.as_bytes()) {
        found if is_board(&found) => search,
        no_board => no_board,
    }
}

fn is_board(search: &BoardSearch) -> bool {
    matches!(search, BoardSearch::File(_) | BoardSearch::Diagram(_))
}

fn without_comments(text: &str) -> String {
    let mut rest = text;
    let mut outside = String::new();
    while let Some((before, comment)) = rest.split_once('{')
        && let Some((_, after)) = comment.split_once('}')
    {
        outside += before;
        rest = after;
    }
    outside += rest;
    // A line with many semicolons is rather a rank, after an empty cell.
    let is_comment = |line: &str| line.starts_with([';', '%']) && line.matches(';').count() < 8;
    outside
        .split_inclusive('\n')
        .filter(|line| !is_comment(line))
        .collect()
}

/// Without the last line, if the input goes on past it.
fn whole_lines(head: &[u8]) -> &[u8] {
    match memchr::memrchr2(b'\n', b'\r', head) {
        Some(end) if head.len() > sheet::SIZE_LIMIT => &head[..end],
        _ => head,
    }
}

/// Whether text begins with an object, alone or in a list. Its commas would pass for a table's.
fn is_json(text: &[u8]) -> bool {
    let text = text.trim_ascii_start();
    let mut values = Deserializer::from_slice(text.strip_prefix(b"[").unwrap_or(text)).into_iter();
    match values.next() {
        Some(Ok(Value::Object(object))) => !object.is_empty(),
        // Only its head may have been read.
        Some(Err(error)) => error.is_eof() && text.starts_with(b"{\""),
        _ => false,
    }
}

/// Whether some line begins with a numbered move.
fn has_numbered_move(text: &str) -> bool {
    let first_move = |line| {
        let (prefix, rest) = Prefix::split(str::trim_start_matches(line, [' ', '"']))?;
        let word = rest
            .trim_start_matches(['.', ' '])
            .split([' ', ',', ';', '"'])
            .next()?;
        prefix
            .number
            .filter(|_| word.starts_with(char::is_alphabetic) && holds_moves(word))
    };
    text.lines().any(|line| first_move(line).is_some())
}
