//! Rows and columns of labels, and the orientation that they give a board.

use std::collections::BTreeMap;

use super::error::SheetError;
use super::grid::{Cell, CellIndex, Grid, GridBlock};
use crate::board::Square;

/// Eight labels in a row or a column. Each kind holds an `a` or a 7, so none can be part of a
/// board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LabelOrder {
    AToH,
    HToA,
    OneToEight,
    EightToOne,
    /// The header or index of pandas, which says nothing of orientation.
    Index,
}

const LABEL_ORDERS: [(&[u8; 8], LabelOrder); 5] = [
    (b"abcdefgh", LabelOrder::AToH),
    (b"hgfedcba", LabelOrder::HToA),
    (b"12345678", LabelOrder::OneToEight),
    (b"87654321", LabelOrder::EightToOne),
    (b"01234567", LabelOrder::Index),
];

/// Every run of eight labels in a grid, by its first cell.
pub struct Labels<'a> {
    grid: &'a Grid<'a>,
    across: BTreeMap<CellIndex, LabelOrder>,
    down: BTreeMap<CellIndex, LabelOrder>,
}

/// The labels of one block.
#[derive(Clone, Copy, Debug, Default)]
pub struct BlockLabels {
    pub across: Option<LabelOrder>,
    pub down: Option<LabelOrder>,
    /// Opposite sides disagree.
    conflict: bool,
}

/// How far from a block its labels may stand.
#[derive(Clone, Copy, PartialEq)]
enum LabelDistance {
    Touching,
    OverOneBlank,
}

/// What a block's columns and rows stand for.
#[derive(Clone, Copy, Debug)]
pub struct Orientation {
    across: LabelOrder,
    down: LabelOrder,
}

impl LabelOrder {
    fn names_files(self) -> bool {
        matches!(self, LabelOrder::AToH | LabelOrder::HToA)
    }

    fn names_ranks(self) -> bool {
        matches!(self, LabelOrder::OneToEight | LabelOrder::EightToOne)
    }

    /// The file or rank, from 0, that the label at `offset` names.
    fn coordinate(self, offset: usize) -> u8 {
        match self {
            LabelOrder::HToA | LabelOrder::EightToOne => 7 - offset as u8,
            LabelOrder::AToH | LabelOrder::OneToEight | LabelOrder::Index => offset as u8,
        }
    }
}

impl<'a> Labels<'a> {
    pub fn of(grid: &'a Grid<'a>) -> Labels<'a> {
        let symbol = |at| grid.cell(at).and_then(|cell| cell.symbol);
        let (mut across, mut down) = (BTreeMap::new(), BTreeMap::new());
        for start in grid.indices() {
            let first = symbol(start);
            for (symbols, run) in LABEL_ORDERS
                .into_iter()
                .filter(|run| first == Some(run.0[0]))
            {
                if rightwards(start).map(symbol).eq(symbols.map(Some)) {
                    across.insert(start, run);
                }
                if downwards(start).map(symbol).eq(symbols.map(Some)) {
                    down.insert(start, run);
                }
            }
        }
        Labels { grid, across, down }
    }

    /// Every cell that is a label.
    pub fn indices(&self) -> impl Iterator<Item = CellIndex> {
        let across = self.across.keys().copied().flat_map(rightwards);
        across.chain(self.down.keys().copied().flat_map(downwards))
    }

    /// The runs that touch a block. A blank line may lie between, if both directions are labelled.
    pub fn around(&self, block: GridBlock) -> BlockLabels {
        if self.across.is_empty() && self.down.is_empty() {
            return BlockLabels::default();
        }
        let touching = self.within(block, LabelDistance::Touching);
        let spaced = self.within(block, LabelDistance::OverOneBlank);
        if touching.enclose() || !spaced.enclose() {
            return touching;
        }
        // Set apart beside a board that is otherwise upright, 1 to 8 may as well number a list of
        // moves.
        let doubtful = touching.down.is_none()
            && spaced.down == Some(LabelOrder::OneToEight)
            && spaced.across != Some(LabelOrder::HToA);
        BlockLabels {
            across: spaced.across.filter(|_| !doubtful),
            ..spaced
        }
    }

    /// A row of file letters that reading the block as upright would go against.
    pub fn overruled(&self, block: GridBlock, labels: BlockLabels) -> Option<usize> {
        if labels.across.is_some_and(LabelOrder::names_files) {
            return None;
        }
        let first = self.grid.row_number(block.top);
        let last = self.grid.row_number(block.top + 7);
        let is_near =
            |row| (first.saturating_sub(2)..=last + 2).contains(&self.grid.row_number(row));
        let is_upright = |row| {
            let column = block.left;
            self.across.get(&CellIndex { row, column }) == Some(&LabelOrder::AToH)
        };
        let jumbled = (0..self.grid.height())
            .find(|&row| is_near(row) && names_files(self.grid.row(row)) && !is_upright(row));
        let reversed = self
            .across
            .iter()
            .find(|&(_, &run)| run == LabelOrder::HToA);
        jumbled.or(reversed.map(|(start, _)| start.row))
    }

    fn within(&self, block: GridBlock, distance: LabelDistance) -> BlockLabels {
        let GridBlock { top, left } = block;
        let is_blank = |at| self.grid.cell(at).is_some_and(|cell| cell.text.is_empty());

        let beside = |column| self.down.get(&CellIndex { row: top, column }).copied();
        let is_blank_column = |column| downwards(CellIndex { row: top, column }).all(is_blank);
        let [on_left, on_right] = nearest(left, distance, beside, is_blank_column);

        // Between spaces, and from R, a header has no corner cell and so starts above the labels on
        // the left.
        let may_lack_corner = left == 1 && on_left.is_some();
        let over = |row| {
            let at = |column| self.across.get(&CellIndex { row, column }).copied();
            at(left).or_else(|| at(0).filter(|_| may_lack_corner))
        };
        let is_blank_row = |row| rightwards(CellIndex { row, column: left }).all(is_blank);
        let [above, below] = nearest(top, distance, over, is_blank_row);

        let differ = |one: Option<LabelOrder>, other: Option<LabelOrder>| {
            one.and(other).is_some() && one != other
        };
        BlockLabels {
            across: above.or(below),
            down: on_left.or(on_right),
            conflict: differ(above, below) || differ(on_left, on_right),
        }
    }
}

fn rightwards(CellIndex { row, column }: CellIndex) -> impl Iterator<Item = CellIndex> {
    (column..column + 8).map(move |column| CellIndex { row, column })
}

fn downwards(CellIndex { row, column }: CellIndex) -> impl Iterator<Item = CellIndex> {
    (row..row + 8).map(move |row| CellIndex { row, column })
}

/// The run before and the run after the eight lines that begin at `start`.
fn nearest(
    start: usize,
    distance: LabelDistance,
    run_in: impl Fn(usize) -> Option<LabelOrder>,
    is_blank: impl Fn(usize) -> bool,
) -> [Option<LabelOrder>; 2] {
    let on_side = |near: Option<usize>, far: Option<usize>| {
        let (near, far) = (
            near?,
            far.filter(|_| distance == LabelDistance::OverOneBlank),
        );
        run_in(near).or_else(|| run_in(far?).filter(|_| is_blank(near)))
    };
    [
        on_side(start.checked_sub(1), start.checked_sub(2)),
        on_side(Some(start + 8), Some(start + 9)),
    ]
}

/// Whether most of the letters a to h stand in these cells, in whatever order.
pub fn names_files(cells: &[Cell]) -> bool {
    let stands = |letter: &u8| cells.iter().any(|cell| cell.symbol == Some(*letter));
    (b'a'..=b'h').filter(stands).count() >= 6
}

impl BlockLabels {
    /// In how many of the two directions there are labels.
    pub fn count(self) -> usize {
        usize::from(self.across.is_some()) + usize::from(self.down.is_some())
    }

    pub fn enclose(self) -> bool {
        self.count() == 2
    }

    /// Whether labels, not custom, say which way up the board is.
    pub fn settle_orientation(self) -> bool {
        self.enclose() && self.down != Some(LabelOrder::Index)
    }

    pub fn orientation(self) -> Result<Orientation, SheetError> {
        use LabelOrder::{AToH, EightToOne, Index, OneToEight};
        let cross =
            |files: LabelOrder, ranks: LabelOrder| files.names_files() && ranks.names_ranks();
        match (self.across, self.down) {
            _ if self.conflict => Err(SheetError::LabelsDisagree),
            (Some(across), Some(down)) if cross(across, down) || cross(down, across) => {
                Ok(Orientation { across, down })
            }
            (None | Some(Index | AToH | OneToEight), None | Some(Index | EightToOne)) => {
                Ok(Orientation {
                    across: AToH,
                    down: EightToOne,
                })
            }
            // Ranks 1 to 8 alone may be a board seen from Black's side, or mere row numbers.
            _ => Err(SheetError::HalfLabelled),
        }
    }
}

impl Orientation {
    pub fn square(self, block: GridBlock, at: CellIndex) -> Square {
        let across = self.across.coordinate(at.column - block.left);
        let down = self.down.coordinate(at.row - block.top);
        if self.across.names_files() {
            Square::at(across, down)
        } else {
            Square::at(down, across)
        }
    }
}
