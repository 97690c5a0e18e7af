//! Rows and columns of labels, and the orientation that they give a board.

use std::collections::BTreeMap;

use super::SheetError;
use super::cell::Value;
use super::find::Block;
use super::grid::{Grid, names_files};
use crate::board::Square;

/// Eight labels in a row or a column. Each kind holds a letter or a 7, so none can be part of a board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Run {
    Files {
        ascending: bool,
    },
    Ranks {
        ascending: bool,
    },
    /// The header or index of pandas, which says nothing of orientation.
    Index,
}

const RUNS: [(&[u8; 8], Run); 5] = [
    (b"abcdefgh", Run::Files { ascending: true }),
    (b"hgfedcba", Run::Files { ascending: false }),
    (b"12345678", Run::Ranks { ascending: true }),
    (b"87654321", Run::Ranks { ascending: false }),
    (b"01234567", Run::Index),
];

/// Every run in a grid, by the row and column of its first cell.
#[derive(Default)]
pub struct Labels {
    across: BTreeMap<(usize, usize), Run>,
    down: BTreeMap<(usize, usize), Run>,
}

/// The labels of one block.
#[derive(Clone, Copy, Debug, Default)]
pub struct Margins {
    pub across: Option<Run>,
    pub down: Option<Run>,
    /// Opposite sides disagree.
    conflict: bool,
}

impl Labels {
    /// Finds the runs and marks their cells, so that rank numbers are not taken for pieces.
    pub fn mark(grid: &mut Grid) -> Labels {
        let mut labels = Labels::default();
        for (row, column, cell) in grid.cells() {
            let symbol =
                |row, column: usize| grid.row(row).get(column).and_then(|cell| cell.symbol);
            for (symbols, run) in RUNS
                .into_iter()
                .filter(|(symbols, _)| cell.symbol == Some(symbols[0]))
            {
                if (0..8).all(|i| symbol(row, column + i) == Some(symbols[i])) {
                    labels.across.insert((row, column), run);
                }
                if (0..8).all(|i| symbol(row + i, column) == Some(symbols[i])) {
                    labels.down.insert((row, column), run);
                }
            }
        }
        for i in 0..8 {
            labels
                .across
                .keys()
                .for_each(|&(row, column)| grid.mark_label(row, column + i));
            labels
                .down
                .keys()
                .for_each(|&(row, column)| grid.mark_label(row + i, column));
        }
        labels
    }

    /// The runs that touch a block. A blank line may lie between, if both directions are labelled.
    pub fn around(&self, grid: &Grid, block: Block) -> Margins {
        let (touching, spaced) = (self.within(grid, block, 0), self.within(grid, block, 1));
        if touching.count() == 2 || spaced.count() < 2 {
            return touching;
        }
        // Set apart beside a board that is otherwise upright, 1 to 8 may as well number a list of moves.
        let doubtful = touching.down.is_none()
            && spaced.down == Some(Run::Ranks { ascending: true })
            && spaced.across != Some(Run::Files { ascending: false });
        Margins {
            across: spaced.across.filter(|_| !doubtful),
            ..spaced
        }
    }

    /// A row of file letters that this reading of the block would go against.
    pub fn overruled(&self, grid: &Grid, block: Block, margins: Margins) -> Option<usize> {
        let upright =
            |row| self.across.get(&(row, block.left)) == Some(&Run::Files { ascending: true });
        let heeded = matches!(margins.across, Some(Run::Files { .. }));
        (0..grid.height()).find(|&row| !heeded && names_files(grid.row(row)) && !upright(row))
    }

    fn within(&self, grid: &Grid, Block { top, left }: Block, gap: usize) -> Margins {
        let blank = |row, column| grid.value(row, column) == Some(Value::Blank);
        let beside = |column| self.down.get(&(top, column)).copied();
        let [on_left, on_right] = nearest(left, gap, beside, |column| {
            (top..top + 8).all(|row| blank(row, column))
        });
        // Between spaces, and from R, a header has no corner cell and so starts above the labels on the left.
        let cornerless = |row| {
            self.across
                .get(&(row, 0))
                .filter(|_| left == 1 && on_left.is_some())
        };
        let over = |row| {
            self.across
                .get(&(row, left))
                .or_else(|| cornerless(row))
                .copied()
        };
        let [above, below] = nearest(top, gap, over, |row| {
            (left..left + 8).all(|column| blank(row, column))
        });
        let differ =
            |one: Option<Run>, other| one.zip(other).is_some_and(|(one, other)| one != other);
        Margins {
            across: above.or(below),
            down: on_left.or(on_right),
            conflict: differ(above, below) || differ(on_left, on_right),
        }
    }
}

/// The run before and the run after eight lines that begin at `start`, up to `gap` blank lines away.
fn nearest(
    start: usize,
    gap: usize,
    run: impl Fn(usize) -> Option<Run>,
    blank: impl Fn(usize) -> bool,
) -> [Option<Run>; 2] {
    [
        [start.checked_sub(1), start.checked_sub(2)],
        [Some(start + 8), Some(start + 9)],
    ]
    .map(|[near, far]| {
        run(near?).or_else(|| run(far.filter(|_| gap > 0)?).filter(|_| near.is_some_and(&blank)))
    })
}

impl Margins {
    pub fn count(self) -> usize {
        usize::from(self.across.is_some()) + usize::from(self.down.is_some())
    }

    /// Whether labels, not custom, say which way up the board is.
    pub fn name_ranks(self) -> bool {
        matches!(
            (self.across, self.down),
            (_, Some(Run::Ranks { .. })) | (_, Some(Run::Files { .. }))
        )
    }

    /// The square of each row and column of the block.
    pub fn orientation(self) -> Result<impl Fn(usize, usize) -> Square, SheetError> {
        use Run::{Files, Index, Ranks};
        let (transposed, files_ascend, ranks_ascend) = match (self.across, self.down) {
            _ if self.conflict => return Err(SheetError::LabelsDisagree),
            (Some(Files { ascending: files }), Some(Ranks { ascending: ranks })) => {
                (false, files, ranks)
            }
            (Some(Ranks { ascending: ranks }), Some(Files { ascending: files })) => {
                (true, files, ranks)
            }
            (
                None | Some(Index | Files { ascending: true } | Ranks { ascending: true }),
                None | Some(Index | Ranks { ascending: false }),
            ) => (false, true, false),
            // Ranks 1 to 8 alone may be a board seen from Black's side, or mere row numbers.
            _ => return Err(SheetError::HalfLabelled),
        };
        Ok(move |row, column| {
            let (file, rank) = if transposed {
                (row as u8, column as u8)
            } else {
                (column as u8, row as u8)
            };
            Square::at(
                if files_ascend { file } else { 7 - file },
                if ranks_ascend { rank } else { 7 - rank },
            )
        })
    }
}
