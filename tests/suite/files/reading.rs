//! Files that read like a clean one.

use super::{DRESSES, ENDGAME, blanks, cells, labelled, rows, turned};
use crate::desk::{Desk, START, assert_says, csv, placement};

#[track_caller]
fn reads_silently(name: &str, content: impl AsRef<[u8]>, fen: &str) {
    let ran = Desk::with(content).run("fen");
    assert_eq!(placement(&ran.out), placement(fen), "{name}");
    assert!(!ran.err.contains("warning"), "{name}: {}", ran.err);
}

#[test]
fn every_way_of_saving() {
    for (name, dress) in DRESSES {
        for fen in [START, ENDGAME] {
            reads_silently(name, dress(&csv(fen)), fen);
        }
    }
}

#[test]
fn any_spelling_of_a_whole_number() {
    let start = csv(START);
    reads_silently(
        "signs",
        cells(&start, ",", |n| format!("{n:+}").replace("+0", "-0")),
        START,
    );
    reads_silently("decimals", cells(&start, ", ", |n| format!("{n}.0")), START);
    reads_silently(
        "decimal commas",
        cells(&start, ";", |n| format!("{n},00")),
        START,
    );
    reads_silently(
        "numpy",
        cells(&start, " ", |n| format!("{n}.000e+00")),
        START,
    );
    reads_silently("minus signs", start.replace('-', "−"), START);
}

#[test]
fn blank_cells_are_empty_squares() {
    reads_silently("plain", blanks(&csv(START)), START);
    reads_silently(
        "in a blank field",
        format!(
            ",,,,,,,,,\n{},,,,,,,,,\n",
            rows(&blanks(&csv(START)), |_, line| format!(",{line},"))
        ),
        START,
    );
    reads_silently("labelled", blanks(&labelled(&csv(ENDGAME))), ENDGAME);
}

#[test]
fn labels_may_run_either_way() {
    let grid: Vec<Vec<String>> = labelled(&csv(ENDGAME))
        .lines()
        .map(|line| line.split(',').map(String::from).collect())
        .collect();
    let transposed: String = (0..9)
        .map(|column| {
            grid.iter()
                .map(|row| row[column].as_str())
                .collect::<Vec<_>>()
                .join(",")
                + "\n"
        })
        .collect();
    reads_silently("transposed", transposed, ENDGAME);
}

#[test]
fn doubtful_boards_are_read_with_a_warning() {
    assert_says(
        &Desk::with(blanks(&csv(ENDGAME))).run("fen").exits(0).err,
        "all of rank 8 is blank",
    );
    assert_says(
        &Desk::with(turned(&csv(START))).run("fen").exits(0).err,
        "upside down",
    );
    let row_numbers = format!(
        ",A,B,C,D,E,F,G,H\n{}",
        rows(&csv(START), |row, line| format!("{},{line}", row + 1))
    );
    assert_says(
        &Desk::with(row_numbers).run("fen").exits(0).err,
        "upside down",
    );
}
