//! The ways in which some bytes can be read: as one position, as games, as both or as neither.
//!
//! Syntax alone decides. No move is judged, so a typo in a game does not change what a file is.

use std::io::Read;

use super::clues::{
    has_board_at_start, has_numbered_move, is_json, is_one_fen, may_be_marks, outside_comments,
};
use super::kind::FileKind;
use super::{ReadOptions, SourceErrorKind, Wanted};
use crate::board::Board;
use crate::pgn::{self, opening_game};
use crate::sheet::{self, BoardSearch, ImportedBoard, Sheet, SheetError, find_board};
use crate::table::{Columns, Table, holds_moves, starts_with_tag};
use crate::workbook::{self, WorkbookError};

/// A table passes for one long game, of which so much is searched for the first moves.
const OPENING_BYTES: usize = 64 << 10;

pub struct Readings {
    /// What the input most likely is.
    pub kind: FileKind,
    /// `None` if the input is no position, and an error if it is meant as one but has a fault.
    pub position: Option<Result<PositionReading, SourceErrorKind>>,
    /// `None` if the input holds no games, and an error if it is meant to but has a fault.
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

/// The readings of an input, of which `head` is all, or one byte more than a board may have.
/// A workbook or an archive gets only its `kind` here, and is not opened.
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
        // A table's first row may begin with moves, but not with a tag.
        if !starts_with_tag(&game)
            && let table = as_table()
            && is_meant_as_table(&table, options)
        {
            return Readings::of_table(table);
        }
        return Readings::of_pgn();
    }
    let text = || {
        let mut text = Vec::new();
        let _ = options.dialect.encoding.open(head).read_to_end(&mut text);
        pgn::decode(&text).into_owned()
    };
    // Searching for a board is slow, so a table is taken at once if no board could be used.
    if (head.len() > sheet::SIZE_LIMIT || wanted == Wanted::Games)
        && !is_json(head)
        && let table = as_table()
        && is_meant_as_table(&table, options)
    {
        return Readings::of_table(table);
    }
    match find_board(head) {
        BoardSearch::File(sheet) if !sheet.has_notes() => {
            Readings::of_position(PositionReading::Board(sheet))
        }
        search => identify_text(search, &text(), as_table(), options),
    }
}

/// The readings of a workbook, which may have a board on one sheet and a table on another.
pub fn identify_workbook(bytes: &[u8], options: &ReadOptions, wanted: Wanted) -> Readings {
    let (sheet, table_options) = (options.sheet.as_deref(), options.for_table());
    let table = workbook::read_rows(bytes, sheet, &table_options)
        .map(|rows| (Table::of_worksheet(&rows, &table_options), rows));
    let is_table = match &table {
        Ok((table, _)) => options.columns.is_some() || table.is_evident(),
        Err(error) => matches!(error, WorkbookError::SeveralTables(_)),
    };
    let has_marks = is_table && table.as_ref().is_ok_and(|(table, _)| table.has_marks());
    let games = match table {
        Ok((table, rows)) => games_of(table, Some(rows)),
        Err(error) => Err(SourceErrorKind::Workbook(error)),
    };
    // To look for a board would be to read a large table once more.
    if is_table && wanted == Wanted::Games {
        return Readings {
            games: Some(games),
            ..Readings::none(FileKind::Table)
        };
    }
    let board = workbook::read(bytes, sheet);
    let is_marks = |found: &workbook::Reading| {
        has_marks && found.carried.is_none() && may_be_marks(&found.board.board)
    };
    let is_board = board.as_ref().is_ok_and(|found| !is_marks(found));
    let position = board
        .map(|found| PositionReading::Workbook(found.into()))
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

/// The readings of text that is not a bare board.
fn identify_text(search: BoardSearch, text: &str, table: Table, options: &ReadOptions) -> Readings {
    let has_moves = has_numbered_move(text);
    let has_tag = text.lines().map(str::trim_start).any(starts_with_tag);
    let is_table = is_meant_as_table(&table, options);
    let search = match search {
        BoardSearch::Absent(_) => search,
        _ if has_moves || has_tag => outside_comments(search, text),
        _ => search,
    };
    let is_marks = |board: &Board| is_table && table.has_marks() && may_be_marks(board);
    let (kind, error) = match search {
        BoardSearch::File(sheet) if is_marks(sheet.board()) => return Readings::of_table(table),
        BoardSearch::Diagram(diagram) if is_marks(&diagram.board) => {
            return Readings::of_table(table);
        }
        BoardSearch::File(sheet) => {
            return board_with_notes(PositionReading::Board(sheet), text, table);
        }
        // A row of 64 squares under their names is a board, but the table knows its turn too.
        BoardSearch::Diagram(diagram) if is_table && table.has_header() && table.has_one_game() => {
            return Readings {
                position: Some(Ok(PositionReading::Diagram(diagram))),
                ..Readings::of_table(table)
            };
        }
        BoardSearch::Diagram(diagram) => {
            return board_with_notes(PositionReading::Diagram(diagram), text, table);
        }
        BoardSearch::Faulty(error) => (FileKind::FaultyBoard, error),
        BoardSearch::Absent(error) => (FileKind::Unknown, error),
    };
    let shows_a_board = kind == FileKind::FaultyBoard && error.shows_a_board();
    if is_json(text.as_bytes()) {
        Readings::none(FileKind::Json)
    } else if is_one_fen(text) {
        let has_column_of_moves = table.columns.as_ref().is_ok_and(Columns::has_moves);
        Readings {
            kind: if is_table && has_column_of_moves {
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
        in_doubt(kind, error, text, table)
    }
}

/// A board, and the games that its notes could be.
fn board_with_notes(board: PositionReading, text: &str, table: Table) -> Readings {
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

/// The readings of text that is plainly none of the kinds, where `error` says why it is no board.
/// A reader of games may yet make something of it, or else says best what is wrong.
fn in_doubt(kind: FileKind, error: SheetError, text: &str, table: Table) -> Readings {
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
    pub fn is_table_of_one_game(&self) -> bool {
        matches!(self.games, Some(Ok(GamesReading::Table { has_one_game, .. })) if has_one_game)
    }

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
            PositionReading::Diagram(diagram) => FileKind::Diagram(diagram.alphabet),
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

/// Text is meant as a table if it plainly is one, or if a delimiter is named and makes it one.
fn is_meant_as_table(table: &Table, options: &ReadOptions) -> bool {
    table.is_evident() || options.delimiter.is_some() && table.columns.is_ok()
}

/// `head` without its last line, if the input goes on and so that line may be cut short.
fn whole_lines(head: &[u8]) -> &[u8] {
    match memchr::memrchr2(b'\n', b'\r', head) {
        Some(end) if head.len() > sheet::SIZE_LIMIT => &head[..end],
        _ => head,
    }
}
