//! Finding the one board, or the one table, among a workbook's sheets.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;
use std::panic::{self, UnwindSafe};

use calamine::{
    Data, DataRef, Ods, Reader, SheetType, SheetVisible, Sheets, Xls, XlsError, XlsOptions, Xlsx,
    XlsxError,
};
use zip::ZipArchive;

use super::carried::{self, Carried};
use super::error::WorkbookError;
use super::moment;
use super::prescan::{self, Address, Budget, Bytes, CELL_LIMIT, MissedCells, UNPACKED_LIMIT};
use crate::sheet::{Cell, Grid, ImportedBoard, SheetError, read_worksheet};
use crate::table::{Table, TableOptions};
use crate::text::quote;

pub const SIZE_LIMIT: usize = 16 << 20;
/// More than any square, label or message needs.
const KEPT_CHARS: usize = 80;
/// A longer cell is text, even if it is padding for the most part.
const SEEN_BYTES: usize = 1024;
/// How far a board can reach into the blank rows beside a filled one.
const REACH: u32 = 7;

type Rows = Vec<Vec<String>>;

struct Workbook<'a> {
    sheets: Sheets<Bytes<'a>>,
    /// The cells that calamine misses, for each sheet of an .ods.
    missed: Vec<MissedCells>,
    /// The results stored for formulas may be placeholders.
    needs_calculation: bool,
}

/// A sheet that shows a board, readable or not.
struct Candidate {
    name: String,
    outcome: Result<ImportedBoard, SheetError>,
}

/// What a workbook holds.
pub struct Reading {
    pub board: ImportedBoard,
    /// The position that it was exported with, if it is one of ours.
    pub carried: Option<Carried>,
}

/// The board on the sheet of that name or number, or else the only board in sight.
pub fn read(bytes: &[u8], wanted: Option<&str>) -> Result<Reading, WorkbookError> {
    catching_panics(|| {
        let mut workbook = Workbook::open(bytes)?;
        let board = find_board(&mut workbook, wanted)?;
        let carried = workbook.carried()?;
        Ok(Reading { board, carried })
    })
}

/// The filled rows of the sheet of that name or number, or else of the only table in sight.
pub fn read_rows(
    bytes: &[u8],
    wanted: Option<&str>,
    options: &TableOptions,
) -> Result<Rows, WorkbookError> {
    catching_panics(|| find_table(bytes, wanted, options))
}

/// Turns a panic into an error, since some damage to an .xls makes calamine panic.
fn catching_panics<T>(
    read: impl FnOnce() -> Result<T, WorkbookError> + UnwindSafe,
) -> Result<T, WorkbookError> {
    let read = panic::catch_unwind(read);
    read.unwrap_or_else(|_| Err(WorkbookError::damaged("a record is malformed")))
}

/// Keeps a panic that `read` turns into an error off standard error. Only a program may set the
/// hook, since it is the whole process's.
pub fn hush_panics() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !info
            .location()
            .is_some_and(|at| at.file().contains("calamine"))
        {
            usual(info);
        }
    }));
}

fn find_board(
    workbook: &mut Workbook,
    wanted: Option<&str>,
) -> Result<ImportedBoard, WorkbookError> {
    let mut budget = Budget::new();
    let mut candidates = Vec::new();
    let mut has_bare_formulas = false;
    for (index, name) in workbook.choose(wanted)? {
        let mut worksheet = Worksheet::default();
        workbook.for_each_cell(index, &name, |address, text| worksheet.set(address, text))?;
        let outcome = read_worksheet(&worksheet.grid(&mut budget)?);
        has_bare_formulas |= worksheet.cells.values().any(|text| text.starts_with('='));
        if wanted.is_some() || !matches!(outcome, Err(SheetError::NoBoard)) {
            candidates.push(Candidate { name, outcome });
        }
    }
    if candidates.iter().any(Candidate::is_board_sized) {
        candidates.retain(Candidate::is_board_sized);
        if candidates.len() > 1 {
            let names = candidates.into_iter().map(|candidate| candidate.name);
            return Err(WorkbookError::SeveralBoards(names.collect()));
        }
    }
    match candidates.into_iter().next() {
        Some(only) if only.is_board_sized() || !has_bare_formulas => only.into_board(),
        _ if has_bare_formulas => Err(WorkbookError::Uncalculated),
        _ => Err(WorkbookError::NoBoard),
    }
}

fn find_table(
    bytes: &[u8],
    wanted: Option<&str>,
    options: &TableOptions,
) -> Result<Rows, WorkbookError> {
    let mut workbook = Workbook::open(bytes)?;
    let mut budget = Budget::new();
    let mut text_size = 0;
    let mut sheets: Vec<(String, Rows)> = Vec::new();
    for (index, name) in workbook.choose(wanted)? {
        let mut rows: BTreeMap<u32, Vec<String>> = BTreeMap::new();
        workbook.for_each_cell(index, &name, |(row, column), text| {
            text_size += text.len() as u64;
            if text_size > UNPACKED_LIMIT {
                return Err(WorkbookError::TooLargeUnpacked);
            } else if !text.is_empty() {
                let (cells, column) = (rows.entry(row).or_default(), column as usize);
                let width = cells.len().max(column + 1);
                budget.spend(width - cells.len())?;
                cells.resize(width, String::new());
                cells[column] = text.into();
            }
            Ok(())
        })?;
        if !rows.is_empty() {
            sheets.push((name, rows.into_values().collect()));
        }
    }
    // A sheet that has no rival need not be evident: its columns may be named by the user.
    if sheets.len() > 1 {
        sheets.retain(|(_, rows)| Table::of_worksheet(rows, options).is_evident());
    }
    let is_score = |(_, rows): &(String, Rows)| Table::of_worksheet(rows, options).is_score_sheet();
    if !sheets.iter().all(is_score) {
        sheets.retain(|sheet| !is_score(sheet));
    }
    if sheets.len() > 1 {
        let names = sheets.into_iter().map(|(name, _)| name);
        return Err(WorkbookError::SeveralTables(names.collect()));
    }
    sheets
        .pop()
        .map(|(_, rows)| rows)
        .ok_or(WorkbookError::NoTable)
}

impl Candidate {
    /// A board with a slip in it counts, so that another is not read in its place.
    fn is_board_sized(&self) -> bool {
        self.outcome
            .as_ref()
            .err()
            .is_none_or(SheetError::shows_a_board)
    }

    fn into_board(self) -> Result<ImportedBoard, WorkbookError> {
        let sheet = self.name;
        match self.outcome {
            Ok(board) => Ok(ImportedBoard {
                description: format!("{} on sheet {}", board.description, quote(&sheet)),
                ..board
            }),
            Err(error) => Err(WorkbookError::Sheet { sheet, error }),
        }
    }
}

impl<'a> Workbook<'a> {
    fn open(bytes: &'a [u8]) -> Result<Workbook<'a>, WorkbookError> {
        if bytes.len() > SIZE_LIMIT {
            return Err(WorkbookError::TooLarge);
        }
        let input = || Cursor::new(bytes);
        let (mut missed, mut needs_calculation) = (Vec::new(), false);
        let sheets = if bytes.starts_with(b"PK") {
            let mut archive = ZipArchive::new(input()).map_err(WorkbookError::damaged)?;
            prescan::require_sound(&mut archive)?;
            if archive.index_for_name("content.xml").is_some() {
                missed = prescan::scan_ods(&mut archive)?;
                Sheets::Ods(Ods::new(input()).map_err(WorkbookError::damaged)?)
            } else {
                needs_calculation = prescan::needs_calculation(&mut archive)?;
                Sheets::Xlsx(Xlsx::new(input()).map_err(WorkbookError::damaged)?)
            }
        } else {
            Sheets::Xls(open_xls(input())?)
        };
        Ok(Workbook {
            sheets,
            missed,
            needs_calculation,
        })
    }

    fn carried(&mut self) -> Result<Option<Carried>, WorkbookError> {
        let sheets = self.sheets.sheets_metadata().iter();
        let mut sheets = sheets.map(|sheet| (sheet.name.as_str(), sheet.typ));
        let Some(index) = sheets.position(|it| it == (carried::SHEET, SheetType::WorkSheet)) else {
            return Ok(None);
        };
        let mut rows: [[String; 2]; carried::NAMES.len()] = Default::default();
        self.for_each_cell(index, carried::SHEET, |(row, column), text| {
            let row = rows.get_mut(row as usize);
            if let Some(cell) = row.and_then(|row| row.get_mut(column as usize)) {
                *cell = text.into();
            }
            Ok(())
        })?;
        Ok(Carried::read(&rows))
    }

    /// The sheets to look at, each with its index.
    fn choose(&self, wanted: Option<&str>) -> Result<Vec<(usize, String)>, WorkbookError> {
        let Some(wanted) = wanted else {
            let sheets = self.sheets.sheets_metadata().iter().enumerate();
            let in_sight = sheets.filter(|(_, sheet)| {
                sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
            });
            return Ok(in_sight.map(|(i, sheet)| (i, sheet.name.clone())).collect());
        };
        let sheets = self.sheets.sheet_names();
        let is_meant = |name: &String| name.to_lowercase() == wanted.to_lowercase();
        let by_number = || wanted.parse::<usize>().ok()?.checked_sub(1);
        match sheets.iter().position(is_meant).or_else(by_number) {
            Some(index) if index < sheets.len() => Ok(vec![(index, sheets[index].clone())]),
            _ => Err(WorkbookError::NoSuchSheet {
                wanted: wanted.into(),
                sheets,
            }),
        }
    }

    /// Gives the text of each cell that may have some. A later text replaces an earlier one.
    fn for_each_cell(
        &mut self,
        index: usize,
        name: &str,
        mut take: impl FnMut(Address, &str) -> Result<(), WorkbookError>,
    ) -> Result<(), WorkbookError> {
        // Cell by cell, so that a far one costs no more than a near one.
        if let Sheets::Xlsx(xlsx) = &mut self.sheets {
            let cells = xlsx.worksheet_cells_reader(name);
            let mut cells = cells.map_err(WorkbookError::damaged)?;
            while let Some(cell) = cells
                .next_cell_with_formula()
                .map_err(WorkbookError::damaged)?
            {
                let is_unknown = match &cell.value {
                    DataRef::Empty => true,
                    DataRef::Float(number) => self.needs_calculation && *number == 0.0,
                    DataRef::String(text) => self.needs_calculation && text.is_empty(),
                    _ => false,
                };
                match (cell.value, cell.formula) {
                    // A formula that was never calculated must not pass for an empty square.
                    (_, Some(formula)) if is_unknown => take(cell.pos, &format!("={formula}"))?,
                    // Many cells may share one long text, so it is not copied here.
                    (DataRef::SharedString(text), _) => take(cell.pos, text)?,
                    (value, _) => take(cell.pos, &text_of(&value.into()))?,
                }
            }
            return Ok(());
        }
        let range = self.sheets.worksheet_range(name);
        let range = range.map_err(WorkbookError::damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            take((top + row as u32, left + column as u32), &text_of(value))?;
        }
        let mut missed = self.missed.get(index).into_iter().flatten();
        missed.try_for_each(|(address, text)| take(*address, text))
    }
}

/// Whole numbers have no decimals. A date is not given as its count of days, which could pass for
/// a piece.
fn text_of(value: &Data) -> String {
    match value {
        Data::DateTime(serial) => moment::of_serial(serial),
        Data::DateTimeIso(text) => moment::of_iso_date(text),
        Data::DurationIso(text) => moment::of_iso_duration(text),
        _ => value.to_string(),
    }
}

/// An encrypted .xlsx comes in the same wrapping as an .xls.
fn open_xls(input: Bytes) -> Result<Xls<Bytes>, WorkbookError> {
    if let Err(XlsxError::Password) = Xlsx::new(input.clone()) {
        return Err(WorkbookError::Encrypted);
    }
    prescan::require_small_xls(input.clone())?;
    let mut options = XlsOptions::default();
    options.max_cells = CELL_LIMIT;
    Xls::new_with_options(input, options).map_err(|error| match error {
        XlsError::Password => WorkbookError::Encrypted,
        XlsError::CellLimitExceeded { .. } => WorkbookError::TooManyCells,
        other => WorkbookError::damaged(other),
    })
}

/// The filled cells of a sheet, each cut down to what finding a board needs.
#[derive(Default)]
struct Worksheet {
    cells: BTreeMap<Address, String>,
}

impl Worksheet {
    fn set(&mut self, address: Address, text: &str) -> Result<(), WorkbookError> {
        let (head, rest) = text.split_at(text.floor_char_boundary(SEEN_BYTES));
        let mut kept: String = head.trim().chars().take(KEPT_CHARS).collect();
        if !rest.is_empty() {
            kept += "...";
        }
        if !kept.is_empty() {
            self.cells.insert(address, kept);
        }
        if self.cells.len() > CELL_LIMIT {
            return Err(WorkbookError::TooManyCells);
        }
        Ok(())
    }

    /// A long run of blank rows is cut short, so that a cell far below costs nothing.
    fn grid(&self, budget: &mut Budget) -> Result<Grid<'_>, WorkbookError> {
        let mut filled: Vec<u32> = self.cells.keys().map(|&(row, _)| row).collect();
        filled.dedup();
        let near = |&row: &u32| row.saturating_sub(REACH)..=row;
        let rows: BTreeSet<u32> = filled.iter().flat_map(near).collect();
        let last_column = self.cells.keys().map(|&(_, column)| column).max();
        let last_column = last_column.unwrap_or(0);
        budget.spend(rows.len().saturating_mul(last_column as usize + 1))?;

        let mut grid = Grid::default();
        for row in rows {
            let cell = |column| match self.cells.get(&(row, column)) {
                Some(text) => Cell::new(text.as_str()),
                None => Cell::default(),
            };
            grid.push_row(row as usize + 1, (0..=last_column).map(cell));
        }
        Ok(grid)
    }
}
