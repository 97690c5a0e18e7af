//! A board in any alphabet and shape: on a worksheet, as CSV, as a diagram or as an array.

use super::alphabet::{Alphabet, is_variation_selector};
use super::csv::FileText;
use super::error::SheetError;
use super::find::{self, LocatedBoard, Search};
use super::grid::{Cell, Grid};
use super::warning::{self, SheetWarning};
use crate::board::{Board, Color};

const BARS: [char; 4] = ['|', '│', '┃', '║'];
/// A longer text is not tried in every alphabet and shape, which would take long and find nothing.
pub const DIAGRAM_LIMIT: usize = 64 << 10;

/// A position as a source shows it.
#[derive(Clone, Debug)]
pub struct ImportedBoard {
    pub board: Board,
    pub turn: Option<Color>,
    pub alphabet: Alphabet,
    /// What was read and what was assumed:
    /// `a board in letters (capitals are White; rank 8 is the first row)`.
    pub description: String,
    pub warnings: Vec<SheetWarning>,
}

impl From<LocatedBoard> for ImportedBoard {
    fn from(found: LocatedBoard) -> ImportedBoard {
        let orientation = if found.labels.settle_orientation() {
            "the labels say which way up it is"
        } else {
            "rank 8 is the first row"
        };
        let (name, convention) = (found.alphabet.name(), found.alphabet.convention());
        let oddity = warning::oddity(&found.board, found.alphabet);
        ImportedBoard {
            board: found.board,
            turn: found.turn,
            alphabet: found.alphabet,
            description: format!("a board in {name} ({convention}; {orientation})"),
            warnings: found.loose_edge.into_iter().chain(oddity).collect(),
        }
    }
}

/// The board on a sheet of a workbook.
pub fn read_worksheet(grid: &Grid) -> Result<ImportedBoard, SheetError> {
    let mut searches: Vec<Search> = search_all(grid).collect();
    // A worksheet is blank beyond its last cell, so there a loose edge could be anywhere.
    for Search { outcome, .. } in &mut searches {
        if outcome
            .as_ref()
            .is_ok_and(|found| found.loose_edge.is_some())
        {
            *outcome = Err(SheetError::Edgeless);
        }
    }
    choose(searches).map(ImportedBoard::from)
}

/// Looks again at a text that is no board file: as CSV in any alphabet, as a diagram and as an
/// array.
pub fn find_in_any_form(text: &FileText) -> Result<LocatedBoard, SheetError> {
    let is_short = text.bytes.len() <= DIAGRAM_LIMIT;
    let mut searches = Vec::new();
    let mut unclosed_quote = None;
    for csv in text.separators().map(|separator| text.split(separator)) {
        // A row of 64 cells is tried first, so that its fault is the one told among equals.
        if is_short {
            searches.extend(csv.grid.folded().iter().flat_map(search_all));
        }
        let wanted = |&alphabet: &Alphabet| is_short || alphabet == Alphabet::Numbers;
        let alphabets = alphabets(&csv.grid).filter(wanted);
        searches.extend(alphabets.map(|alphabet| csv.search(alphabet)));
        unclosed_quote = unclosed_quote.or_else(|| csv.swallowed_board());
    }
    if is_short {
        searches.extend(search_printed(&text.lossy()));
    }
    match (choose(searches), unclosed_quote) {
        (Ok(found), Some(error)) if found.alphabet == Alphabet::Numbers => Err(error),
        (Err(SheetError::NoBoard), Some(error)) => Err(error),
        (outcome, _) => outcome,
    }
}

fn search_all(grid: &Grid) -> impl Iterator<Item = Search> {
    alphabets(grid).map(|alphabet| find::search(grid, alphabet))
}

/// Numbers, and each other alphabet that has a square in the grid.
fn alphabets(grid: &Grid) -> impl Iterator<Item = Alphabet> {
    Alphabet::ALL.into_iter().filter(|&alphabet| {
        let is_own_square = |cell| alphabet.kind(cell).is_written_square() && cell.number.is_none();
        alphabet == Alphabet::Numbers || grid.cells().iter().any(is_own_square)
    })
}

/// The search with the most evidence has the last word, even if it failed: a board with one typo
/// must not give way to a few cells elsewhere that happen to read.
fn choose(mut searches: Vec<Search>) -> Result<LocatedBoard, SheetError> {
    searches.sort_by_key(|search| std::cmp::Reverse((search.evidence, search.outcome.is_ok())));
    searches.retain(|search| search.evidence.suggests_a_board());
    let mut outcomes = searches.into_iter().map(|search| search.outcome);
    let best = outcomes.next().ok_or(SheetError::NoBoard)??;
    let is_second_board =
        |other: &LocatedBoard| other.loose_edge.is_none() && other.board != best.board;
    match outcomes.flatten().find(is_second_board) {
        Some(other) => Err(SheetError::ambiguous([best.corner, other.corner])),
        None => Ok(best),
    }
}

/// Tries every way in which a text may be a diagram or an array.
fn search_printed(text: &str) -> Vec<Search> {
    let lines = || (1..).zip(text.lines());
    let without_rules = diagram(lines().filter(|(_, line)| !is_rule(line)));
    // What looks like a rule may be an empty rank of dashes.
    let with_rules = diagram(lines());
    let mut searches: Vec<Search> = search_all(&without_rules).collect();
    searches.extend(search_all(&with_rules));

    let code = without_comments(text);
    for grid in [array(text, '[', ']'), array(&code, '{', '}')] {
        for mut search in search_all(grid.folded().as_ref().unwrap_or(&grid)) {
            // An array's grid lacks the words round the brackets.
            if let Ok(found) = &mut search.outcome {
                found.turn = with_rules.stated_turn();
            }
            searches.push(search);
        }
    }
    searches
}

fn diagram<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Grid<'a> {
    let mut grid = Grid::default();
    for (number, line) in lines {
        let line = line.trim();
        if line.matches(BARS).count() >= 7 {
            let line = line.strip_prefix(BARS).unwrap_or(line);
            let cells = line.split_terminator(BARS);
            grid.push_row(number, cells.map(|text| Cell::new(text.trim())));
        } else if !line.is_empty() {
            // Fewer bars are a frame.
            let words = line.split(BARS).flat_map(str::split_whitespace);
            grid.push_row(number, words.flat_map(cells_of_word));
        }
    }
    grid
}

/// Whether a line only parts two ranks: `+---+---+`, `|--|--|` or `├───┼───┤`.
fn is_rule(line: &str) -> bool {
    let is_stroke = |c: char| "-=+|: \t".contains(c) || ('─'..='╿').contains(&c);
    let strokes = ["--", "==", "-+", "─", "━", "═"];
    line.chars().all(is_stroke) && strokes.iter().any(|stroke| line.contains(stroke))
}

/// One cell, or one for each character if the word is a rank run together, such as `..n.k...`.
fn cells_of_word(word: &str) -> Vec<Cell<'_>> {
    let characters = word.matches(|c| !is_variation_selector(c));
    let cells: Vec<Cell> = characters.map(Cell::new).collect();
    let is_square = |cell: &&Cell| {
        let mut alphabets = [Alphabet::Letters, Alphabet::Glyphs].into_iter();
        alphabets.any(|alphabet| alphabet.kind(cell).is_written_square())
    };
    // A rank with a typo in it, or a square too few or too many, is still a rank, so that the fault
    // can be named.
    let is_rank = cells.len() <= 10 && cells.iter().filter(is_square).count() >= 6;
    let is_files = ["abcdefgh", "hgfedcba"].contains(&word.to_lowercase().as_str());
    if is_rank || is_files {
        cells
    } else {
        vec![Cell::word(word)]
    }
}

/// Takes out the comments of C and Java.
fn without_comments(mut text: &str) -> String {
    let mut code = String::new();
    while let Some((before, after)) = text.split_once('/') {
        code += before;
        let skip_to = |end| after[1..].split_once(end).map_or("", |(_, rest)| rest);
        let (kept, rest) = match after.bytes().next() {
            Some(b'/') => (' ', skip_to("\n")),
            Some(b'*') => (' ', skip_to("*/")),
            _ => ('/', after),
        };
        code.push(kept);
        text = rest;
    }
    code + text
}

/// Each innermost pair of brackets is a row, wherever the lines break.
fn array(text: &str, open: char, close: char) -> Grid<'_> {
    let rows = text.split(open).skip(1);
    let rows = rows.filter_map(|rest| rest.split_once(close));
    let mut grid = Grid::default();
    for (number, (row, _)) in (1..).zip(rows) {
        grid.push_row(number, items(row));
    }
    grid
}

/// The items in one row of an array. NumPy puts spaces between them, and others put commas.
fn items(row: &str) -> Vec<Cell<'_>> {
    let mut cells = Vec::new();
    for (index, stretch) in row.split(['\'', '"']).enumerate() {
        let is_quoted = index % 2 == 1;
        if is_quoted {
            cells.push(Cell::new(stretch.trim()));
        } else {
            let words = stretch.split(',').flat_map(str::split_whitespace);
            cells.extend(words.map(|word| match word {
                "None" | "null" => Cell::default(),
                _ => Cell::new(word),
            }));
        }
    }
    cells
}
