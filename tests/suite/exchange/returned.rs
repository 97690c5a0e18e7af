//! A workbook that comes back with moves made in its cells, after the game has gone on.

use super::workbooks::fill_cells;
use crate::desk::{Desk, assert_says};

const TAKE: &str = "import back.xlsx --continue";
const CODE: &str = "no-continuation";

/// Makes `back.xlsx` of `sent.xlsx`. Each shift is two squares and the number of the piece.
fn shift(desk: &Desk, shifts: &[(&str, &str, &str)]) {
    let cell = |square: &str| {
        let [file, rank] = square.as_bytes().try_into().unwrap();
        format!("{}{}", char::from(file - b'a' + b'B'), 3 + b'8' - rank)
    };
    let changes = shifts.iter();
    let cells: Vec<_> = changes
        .flat_map(|&(from, to, piece)| [(cell(from), "0"), (cell(to), piece)])
        .collect();
    let cells: Vec<_> = cells.iter().map(|(cell, text)| (&**cell, *text)).collect();
    fill_cells(desk, "sent.xlsx", "back.xlsx", &cells);
}

#[test]
fn a_workbook_that_is_taken_twice_brings_nothing_the_second_time() {
    let desk = Desk::scripted("e4\nexport sent.xlsx");
    shift(&desk, &[("e7", "e5", "-1")]);
    assert_eq!(desk.ok(TAKE), "e5");
    // Ng8 would now lead to the workbook's board as well.
    desk.ok("Nf3 Nf6 Ng1");
    let stored = desk.stored();
    assert_says(&desk.run(TAKE).exits(0).err, "nothing new");
    assert!(desk.stored() == stored);
}

#[test]
fn the_moves_in_a_workbook_are_those_from_its_own_position() {
    let desk = Desk::scripted("export sent.xlsx\ne3");
    shift(&desk, &[("e2", "e4", "1"), ("c7", "c5", "-1")]);
    desk.refuses(TAKE, CODE, "1. e4 where the game has 1. e3");
    shift(&desk, &[("e2", "e3", "1"), ("c7", "c5", "-1")]);
    assert_eq!(desk.ok(TAKE), "c5");
    // A workbook that is kept in use gets ever further from where it was exported.
    shift(
        &desk,
        &[("e2", "e3", "1"), ("c7", "c5", "-1"), ("g1", "f3", "2")],
    );
    assert_eq!(desk.ok(TAKE), "Nf3");
}

#[test]
fn a_workbook_that_lacks_the_last_move_is_told_so() {
    let desk = Desk::scripted("1. e4 e5\nexport sent.xlsx\nNf3");
    shift(&desk, &[("b8", "c6", "-2")]);
    desk.refuses(TAKE, CODE, "lacks 2. Nf3");
    assert_says(&desk.run("import back.xlsx --merge").err, "lacks 2. Nf3");
}

#[test]
fn a_sheet_that_was_not_reloaded_is_known_wherever_the_present_is() {
    let desk = Desk::scripted("1. e4 e5 2. Nf3\ngoto start");
    desk.write("board.csv", Desk::after("1. e4 e5 2. d4").read("board.csv"));
    assert_eq!(desk.movetext(), "1. e4 e5 2. Nf3 (2. d4) *");
}

#[test]
fn a_board_with_another_move_early_in_the_game_is_refused_by_that_move() {
    let desk = Desk::after("1. e4 e5 2. Nf3 Nc6");
    desk.write("other.csv", Desk::after("1. e4 c5").read("board.csv"));
    let says = "1... c5 where the game has 1... e5";
    desk.refuses("import other.csv --continue", CODE, says);
}
