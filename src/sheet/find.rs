//! Finding the board in a grid, by a rule of three sentences.
//!
//! 1. The board is the 8x8 block that labels enclose or, failing that, the one with the most squares written in it.
//! 2. Each of its ranks must be eight squares, and every number outside it must be a note.
//! 3. No other block may read as well, even if a number that goes with a word is taken for a note.

use super::alphabet::{Alphabet, GridCellKind};
use super::error::{SheetError, UNCALCULATED};
use super::grid::{Cell, CellAddress, CellIndex, Grid, GridBlock};
use super::labels::{BlockLabels, Labels, Orientation};
use super::warning::SheetWarning;
use crate::board::{Board, Color, Role, Square};
use crate::text::quote;

const NOT_LETTERS: &str = "use -6 to 6, not letters: 1 pawn, 2 knight, 3 bishop, 4 rook, 5 queen, 6 king, \
                           negative for Black, 0 empty";
const RENAMED: &str = "it looks as if a program took the first rank for a header and renamed its repeated values. \
                       Read the original again without a header (pandas: header=None; Miller: --implicit-csv-header)";

/// What came of looking for a board in one grid and one alphabet.
pub struct Search {
    pub evidence: Evidence,
    pub outcome: Result<LocatedBoard, SheetError>,
}

/// How much speaks for a board being there, readable or not. Fields compare in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Evidence {
    is_enclosed: bool,
    written_squares: usize,
    is_mostly_squares: bool,
}

#[derive(Clone, Debug)]
pub struct LocatedBoard {
    pub board: Board,
    pub alphabet: Alphabet,
    pub block: GridBlock,
    pub corner: CellAddress,
    pub labels: BlockLabels,
    pub turn: Option<Color>,
    pub loose_edge: Option<SheetWarning>,
    pub has_blanks: bool,
    pub has_notes: bool,
    orientation: Orientation,
}

/// How well a block reads as the board. Fields compare in order, and more is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum BlockScore {
    Open {
        written_squares: usize,
        labelled_sides: usize,
        /// A mistyped square must draw the block to it, or a block beside it would be read in
        /// silence.
        typos: usize,
        blanks: usize,
    },
    /// Two labelled boards tie, whatever they hold.
    Enclosed,
}

pub fn search(grid: &Grid, alphabet: Alphabet) -> Search {
    let cells = ClassifiedGrid::of(grid, alphabet);
    let block = likeliest(&cells);
    let outcome = match block {
        Some(block) => confirm(&cells, block),
        None => Err(explain_too_small(&cells)),
    };
    let evidence = Evidence::of(&cells, block);
    Search { evidence, outcome }
}

/// The block that the first sentence of the rule picks.
fn likeliest(cells: &ClassifiedGrid) -> Option<GridBlock> {
    let worse = |block: &GridBlock| std::cmp::Reverse(score(cells, *block));
    // Of equal blocks, `min_by_key` keeps the first.
    cells.grid.blocks().min_by_key(worse)
}

/// Holds a block to the second and third sentences of the rule.
fn confirm(cells: &ClassifiedGrid, block: GridBlock) -> Result<LocatedBoard, SheetError> {
    let grid = cells.grid;
    let labels = cells.labels.around(block);
    if let Some(row) = cells.labels.overruled(block, labels) {
        return Err(SheetError::BadFiles(grid.row_number(row)));
    }
    if let Some(at) = block.indices().find(|&at| !cells.is_square(at)) {
        let square = labels.orientation()?.square(block, at);
        return Err(explain_bad_cell(cells, block, at, square));
    }
    if let Some(row) = short_rank(cells, block) {
        let row = grid.row_number(row);
        return Err(SheetError::ShortRow { row, cells: 7 });
    }
    if let Some(rival) = rival(cells, block) {
        let corners = [block, rival].map(|block| grid.address(block.corner()));
        return Err(SheetError::ambiguous(corners));
    }
    let stray = if labels.enclose() {
        long_rank(cells, block)
    } else {
        stray_number(cells, block)
    };
    match stray {
        Some(at) => Err(explain_stray(cells, block, at)),
        None => LocatedBoard::at(cells, block, labels),
    }
}

fn score(cells: &ClassifiedGrid, block: GridBlock) -> BlockScore {
    let labels = cells.labels.around(block);
    if labels.enclose() {
        return BlockScore::Enclosed;
    }
    let counts = cells.count(block);
    BlockScore::Open {
        written_squares: counts.written_squares,
        labelled_sides: labels.count(),
        typos: counts.typos,
        blanks: counts.blanks,
    }
}

/// A rank that was typed a cell short, in a file whose rows end in a separator or a note. The sign
/// is that each blank of the block is the last cell of its row, while other rows go on.
fn short_rank(cells: &ClassifiedGrid, block: GridBlock) -> Option<usize> {
    let width = |row| cells.row(row).len();
    let blanks = || block.indices().filter(|&at| cells.is_blank(at));
    let first = blanks().next()?;
    let others_go_on = block.rows().any(|row| width(row) > block.left + 8);
    let all_end_a_row = blanks().all(|at| width(at.row) == at.column + 1);
    (others_go_on && all_end_a_row).then_some(first.row)
}

/// The ninth cell of a rank that runs past its labels. Labels settle where the board is, but not
/// which of the nine cells is the one too many.
fn long_rank(cells: &ClassifiedGrid, block: GridBlock) -> Option<CellIndex> {
    let column = block.left + 8;
    let ninth = |row| CellIndex { row, column };
    let is_filled = |row| !matches!(cells.kind(ninth(row)), None | Some(GridCellKind::Blank));
    let width = |row| cells.row(row).len();
    let shortest = block.rows().map(width).min()?;

    // A full column, or one with a heading, is a table's own.
    let is_full = block.rows().all(is_filled);
    let has_heading = block.top.checked_sub(1).is_some_and(is_filled);
    let is_pushed_out = |row| match is_full {
        true => width(row) > shortest,
        false => !has_heading,
    };
    let mut ninths = block.rows().map(ninth);
    ninths.find(|&at| cells.is_written_square(at) && is_pushed_out(at.row))
}

/// A number outside an unlabelled block that is no note.
///
/// A note does not touch a rank, and either has a word in its row or stands apart from a board
/// without blanks.
fn stray_number(cells: &ClassifiedGrid, block: GridBlock) -> Option<CellIndex> {
    let outside = || {
        let indices = cells.grid.indices();
        indices.filter(|&at| !block.contains(at) && cells.is_written_square(at))
    };
    let has_blanks = cells.count(block).blanks > 0;
    let is_note = |CellIndex { row, column }| {
        let touches_rank =
            block.rows().contains(&row) && (column + 1 == block.left || column == block.left + 8);
        let touches_file =
            block.columns().contains(&column) && (row + 1 == block.top || row == block.top + 8);
        !touches_rank && (cells.has_words(row) || !has_blanks && !touches_file)
    };
    // Two kings that no word accounts for are a second board.
    let king = |color| outside().find(|&at| cells.is_king(at, color) && !cells.has_caption(at));
    let stray = outside().find(|&at| !is_note(at));
    stray.or_else(|| king(Color::White).and(king(Color::Black)))
}

/// Another block that reads as well.
fn rival(cells: &ClassifiedGrid, block: GridBlock) -> Option<GridBlock> {
    let best = score(cells, block);
    let may_hold_notes = best != BlockScore::Enclosed && cells.count(block).blanks > 0;
    let is_rival = |&other: &GridBlock| {
        other != block
            && (score(cells, other) == best
                || may_hold_notes && gives_up_only_notes(cells, block, other))
    };
    cells.grid.blocks().filter(is_rival).last()
}

/// Whether `other` is a board that lacks nothing of `block` but numbers that go with a word.
fn gives_up_only_notes(cells: &ClassifiedGrid, block: GridBlock, other: GridBlock) -> bool {
    let is_kept_or_note = |at| other.contains(at) || cells.is_blank(at) || cells.has_caption(at);
    let has_king = |block: GridBlock, color| block.indices().any(|at| cells.is_king(at, color));
    let keeps_king = |color| has_king(other, color) || !has_king(block, color);
    let labelled_sides = |block| cells.labels.around(block).count();
    block.indices().all(is_kept_or_note)
        && other.indices().all(|at| cells.is_square(at))
        && Color::BOTH.into_iter().all(keeps_king)
        && labelled_sides(other) >= labelled_sides(block)
}

/// An edge that neither labels nor squares pin down: if the opposite edge was cropped, the board
/// reads shifted.
fn loose_edge(
    cells: &ClassifiedGrid,
    block: GridBlock,
    labels: BlockLabels,
) -> Option<SheetWarning> {
    if cells.count(block).blanks == 0 {
        return None;
    }
    let rank = |row| block.indices().filter(|at| at.row == row).collect();
    let file = |column| block.indices().filter(|at| at.column == column).collect();
    let mut edges: Vec<(&str, Vec<CellIndex>)> = Vec::new();
    // Without labels in both directions, a board is upright.
    if labels.down.is_none() {
        edges.push(("rank 8", rank(block.top)));
        edges.push(("rank 1", rank(block.top + 7)));
    }
    if labels.across.is_none() {
        edges.push(("file a", file(block.left)));
        edges.push(("file h", file(block.left + 7)));
    }
    let is_only_king = |at, color| {
        let kings = block.indices().filter(|&at| cells.is_king(at, color));
        kings.eq([at])
    };
    let may_be_note =
        |at| cells.has_caption(at) && !Color::BOTH.iter().any(|&color| is_only_king(at, color));
    edges.into_iter().find_map(|(name, mut indices)| {
        indices.retain(|&at| !cells.is_blank(at));
        if indices.is_empty() {
            Some(SheetWarning::BlankEdge(name))
        } else {
            let only_notes = indices.into_iter().all(may_be_note);
            only_notes.then_some(SheetWarning::NoteOnEdge(name))
        }
    })
}

/// Explains a grid of fewer than eight rows.
fn explain_too_small(cells: &ClassifiedGrid) -> SheetError {
    let ranks = (0..cells.grid.height()).filter(|&row| !is_heading(cells, row));
    SheetError::FewRows(ranks.count())
}

/// Explains the first cell of a block that is no square.
fn explain_bad_cell(
    cells: &ClassifiedGrid,
    block: GridBlock,
    at: CellIndex,
    square: Square,
) -> SheetError {
    let at_edge = at.row == block.top || at.row == block.top + 7;
    if at_edge && is_heading(cells, at.row) {
        let ranks = block.rows().filter(|&row| !is_heading(cells, row));
        return SheetError::FewRows(ranks.count());
    }
    let Some(cell) = cells.grid.cell(at) else {
        return SheetError::ShortRow {
            row: cells.grid.row_number(at.row),
            cells: at.column - block.left,
        };
    };
    let was_header = at.row == block.top && cells.grid.row(at.row).iter().any(is_renamed);
    let advice = match cells.alphabet {
        _ if cell.text.starts_with('=') => UNCALCULATED,
        Alphabet::Numbers if Alphabet::of(cell).is_some() => NOT_LETTERS,
        Alphabet::Numbers if was_header => RENAMED,
        alphabet => alphabet.advice(),
    };
    SheetError::BadCell {
        address: cells.grid.address(at),
        square,
        text: quote(&cell.text),
        advice,
    }
}

/// A number outside the block may be what is left of its rank labels.
fn explain_stray(cells: &ClassifiedGrid, block: GridBlock, at: CellIndex) -> SheetError {
    let symbol = |row| cells.grid.cell(CellIndex { row, ..at })?.symbol;
    let stands = |digit: &u8| block.rows().any(|row| symbol(row) == Some(*digit));
    if (b'1'..=b'8').filter(stands).count() >= 6 {
        SheetError::BadRanks(at.column + 1)
    } else {
        SheetError::Stray(cells.grid.address(at))
    }
}

/// Whether a cell ends as pandas and Miller tell apart columns of the same name.
fn is_renamed(cell: &Cell) -> bool {
    cell.text.ends_with(".1") || cell.text.ends_with("_2") || cell.text.starts_with("Unnamed: ")
}

/// A row of labels, or of words alone.
fn is_heading(cells: &ClassifiedGrid, row: usize) -> bool {
    let counts = KindCounts::of(cells.row(row));
    counts.labels >= 8 || counts.written_squares == 0 && counts.texts > 0
}

impl LocatedBoard {
    fn at(
        cells: &ClassifiedGrid,
        block: GridBlock,
        labels: BlockLabels,
    ) -> Result<LocatedBoard, SheetError> {
        let orientation = labels.orientation()?;
        let piece_at = |at| match cells.kind(at)? {
            GridCellKind::Square(piece) => Some((orientation.square(block, at), piece?)),
            _ => None,
        };
        let (inside, all) = (cells.count(block), cells.count_all());
        let has_words = all.words() > 0;
        Ok(LocatedBoard {
            board: block.indices().filter_map(piece_at).collect(),
            alphabet: cells.alphabet,
            block,
            corner: cells.grid.address(block.corner()),
            labels,
            turn: has_words.then(|| cells.grid.stated_turn()).flatten(),
            loose_edge: loose_edge(cells, block, labels),
            has_blanks: inside.blanks > 0,
            has_notes: all.written_squares + all.words() > inside.written_squares,
            orientation,
        })
    }

    pub fn square(&self, at: CellIndex) -> Square {
        self.orientation.square(self.block, at)
    }
}

impl Evidence {
    fn of(cells: &ClassifiedGrid, block: Option<GridBlock>) -> Evidence {
        let counts = block.map_or_else(|| cells.count_all(), |block| cells.count(block));
        Evidence {
            is_enclosed: block.is_some_and(|block| cells.labels.around(block).enclose()),
            written_squares: counts.written_squares,
            is_mostly_squares: counts.written_squares > counts.words().max(1),
        }
    }

    /// Whether this is a board, perhaps with faults, rather than some other text or table.
    pub fn suggests_a_board(self) -> bool {
        self.is_enclosed || self.is_mostly_squares
    }
}

/// A grid as it reads in one alphabet: which cells are squares, labels and words.
struct ClassifiedGrid<'a> {
    grid: &'a Grid<'a>,
    alphabet: Alphabet,
    labels: Labels<'a>,
    /// One for each cell of the grid.
    kinds: Vec<GridCellKind>,
    /// The column of each row's first word.
    first_words: Vec<Option<usize>>,
}

/// How many cells there are of each kind.
#[derive(Clone, Copy, Default)]
struct KindCounts {
    written_squares: usize,
    blanks: usize,
    typos: usize,
    texts: usize,
    labels: usize,
}

impl<'a> ClassifiedGrid<'a> {
    fn of(grid: &'a Grid<'a>, alphabet: Alphabet) -> ClassifiedGrid<'a> {
        let labels = Labels::of(grid);
        let mut kinds: Vec<GridCellKind> = grid
            .cells()
            .iter()
            .map(|cell| alphabet.kind(cell))
            .collect();
        // Rank numbers and the letter b are no pieces.
        for index in labels.indices().filter_map(|at| grid.index(at)) {
            kinds[index] = GridCellKind::Label;
        }
        let first_word = |row| {
            kinds[grid.row_range(row)]
                .iter()
                .position(|kind| kind.is_word())
        };
        let first_words = (0..grid.height()).map(first_word).collect();
        ClassifiedGrid {
            grid,
            alphabet,
            labels,
            kinds,
            first_words,
        }
    }

    fn row(&self, row: usize) -> &[GridCellKind] {
        &self.kinds[self.grid.row_range(row)]
    }

    /// A cell's kind; `None` where the row is too short.
    fn kind(&self, at: CellIndex) -> Option<GridCellKind> {
        self.row(at.row).get(at.column).copied()
    }

    fn is_square(&self, at: CellIndex) -> bool {
        matches!(
            self.kind(at),
            Some(GridCellKind::Blank | GridCellKind::Square(_))
        )
    }

    fn is_written_square(&self, at: CellIndex) -> bool {
        self.kind(at).is_some_and(GridCellKind::is_written_square)
    }

    fn is_blank(&self, at: CellIndex) -> bool {
        self.kind(at) == Some(GridCellKind::Blank)
    }

    fn is_king(&self, at: CellIndex, color: Color) -> bool {
        self.kind(at) == Some(GridCellKind::Square(Some(color.piece(Role::King))))
    }

    fn has_words(&self, row: usize) -> bool {
        self.first_words[row].is_some()
    }

    /// Whether a cell comes after a word or right before one, as in `Mate in,2` and `1,e4,e5`.
    fn has_caption(&self, at: CellIndex) -> bool {
        self.first_words[at.row].is_some_and(|word| word <= at.column + 1)
    }

    fn count(&self, block: GridBlock) -> KindCounts {
        let rank = |row| self.row(row).iter().skip(block.left).take(8);
        KindCounts::of(block.rows().flat_map(rank))
    }

    fn count_all(&self) -> KindCounts {
        KindCounts::of(&self.kinds)
    }
}

impl KindCounts {
    fn of<'v>(kinds: impl IntoIterator<Item = &'v GridCellKind>) -> KindCounts {
        let mut counts = KindCounts::default();
        kinds.into_iter().for_each(|kind| match kind {
            GridCellKind::Square(_) => counts.written_squares += 1,
            GridCellKind::Blank => counts.blanks += 1,
            GridCellKind::Typo => counts.typos += 1,
            GridCellKind::Text => counts.texts += 1,
            GridCellKind::Label => counts.labels += 1,
        });
        counts
    }

    fn words(self) -> usize {
        self.typos + self.texts
    }
}
