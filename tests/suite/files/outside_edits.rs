//! Following what other programs do to the board file.

use boardedit::BoardFile;

use crate::desk::{AFTER_E4, Desk, START, assert_says, csv};

#[test]
fn a_move_made_by_hand_is_that_move() {
    let desk = Desk::after("1. e4 a6 2. e5");
    let by_hand = "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq d6 0 3";
    desk.write("board.csv", csv(by_hand));
    let stored = desk.stored();
    desk.is_at(by_hand);
    assert!(desk.stored() == stored, "looking wrote something");
    assert_says(&desk.run("exd6").exits(0).err, "d5 was played by hand");
    assert_says(&desk.ok("pgn"), "2. e5 d5 3. exd6");
    assert_eq!(desk.json("undo 2")["turn"], "black");
}

#[test]
fn a_restored_backup_picks_up_where_it_stood() {
    let desk = Desk::after("1. e4 e5 2. Ke2 Ke7");
    let latest = desk.ok("fen");
    desk.write("board.csv", csv(AFTER_E4));
    desk.is_at(AFTER_E4);
    assert_says(
        &desk.run("c5").exits(0).err,
        "earlier position, 3 steps ago",
    );
    assert_says(&desk.ok("pgn"), "1. e4 e5 (1... c5) 2. Ke2 Ke7 *");
    desk.ok("undo 2");
    desk.is_at(&latest);
}

#[test]
fn a_legal_move_wins_over_an_earlier_position() {
    let desk = Desk::after("Nf3 Nf6 Ng1");
    desk.write("board.csv", csv(START));
    desk.is_at(&START.replace("0 1", "4 3"));
}

#[test]
fn anything_else_is_a_new_set_up() {
    let desk = Desk::after("e4");
    desk.write("board.csv", csv("r3k3/8/8/8/8/8/7P/4K3"));
    assert!(desk.json("status")["turn"].is_null());
    assert_says(&desk.run("undo").exits(0).err, "counts as a new set-up");
    desk.is_at(AFTER_E4);
    desk.ok("redo");
    desk.is_at("r3k3/8/8/8/8/8/7P/4K3 w q - 0 1");
}

#[test]
fn a_slip_is_named_by_its_squares_even_after_a_quiet_line() {
    let desk = Desk::after("e4");
    desk.write(
        "board.csv",
        csv("rnbqkbnr/pppp1ppp/8/8/4P3/4p3/PPPP1PPP/RNBQKBNR"),
    );
    assert_says(
        &desk.feed("run", "fen -q\nfen\n").err,
        "changed on e3 and e7",
    );
    assert!(
        BoardFile::open(desk.path("board.csv"))
            .unwrap()
            .take_remarks()[0]
            .contains("new set-up")
    );
}

#[test]
fn a_deleted_board_comes_back_through_new_and_undo() {
    let desk = Desk::after("e4");
    std::fs::remove_file(desk.path("board.csv")).unwrap();
    desk.ok("new");
    desk.ok("undo");
    desk.is_at(AFTER_E4);
}

#[test]
fn an_open_libreoffice_gets_a_warning() {
    let desk = Desk::bare(START);
    desk.write(".~lock.board.csv#", "");
    assert_says(&desk.run("e4").exits(0).err, "LibreOffice");
}
