//! No step is lost: not to a change after `undo`, nor to a sheet saved without reloading.

use crate::desk::{Desk, assert_says};

const OPENING: &str = "1. e4 e5 2. Nf3 Nc6";

#[test]
fn steps_that_are_cut_off_are_named_and_come_back() {
    let desk = Desk::after(OPENING);
    assert_eq!(desk.ok("undo 2"), "took back 2 steps: 2. Nf3 and 2... Nc6");
    assert_says(&desk.run("Bc4").err, "2. Nf3 and 2... Nc6");
    desk.refuses("redo --abandoned", "nothing-to-redo", "`undo 1`");
    desk.feed("run", "undo\nf4\nundo").exits(0);
    desk.refuses("redo 2", "nothing-to-redo", "--abandoned");
    assert_eq!(
        desk.ok("redo --abandoned --dry-run"),
        "redid 1 step: 2. Bc4"
    );
    desk.ok("redo --abandoned 2");
    assert_eq!(desk.movetext(), format!("{OPENING} *"));
}

#[test]
fn a_stale_sheet_is_recognised_wherever_its_position_is() {
    for (script, says) in [
        ("undo 2", "so that is redone"),
        ("goto 1\nc5", "earlier position"),
    ] {
        let desk = Desk::after(OPENING);
        let stale = desk.read("board.csv");
        desk.feed("run", script).exits(0);
        desk.write("board.csv", stale);
        assert_says(&desk.run("Bb5").exits(0).err, says);
        assert_says(&desk.ok("pgn --bare"), "2. Nf3 Nc6 3. Bb5");
    }
    let desk = Desk::imported("1. e4 (1. d4 d5 2. c4) e5 *");
    desk.write("board.csv", Desk::after("1. d4 d5 2. c4").read("board.csv"));
    assert_says(&desk.run("e6").exits(0).err, "position after 2. c4");
    assert_eq!(desk.movetext(), "1. e4 (1. d4 d5 2. c4 e6) 1... e5 *");
}

#[test]
fn two_moves_by_hand_count_as_those_moves() {
    let desk = Desk::after("1. e4 e5");
    desk.write("board.csv", Desk::after(OPENING).read("board.csv"));
    assert_says(
        &desk.run("Bb5").exits(0).err,
        "Nf3 and Nc6 were played by hand",
    );
    assert_eq!(desk.movetext(), format!("{OPENING} 3. Bb5 *"));
}

#[test]
fn an_illegal_move_by_hand_is_a_set_up_with_its_reason() {
    let desk = Desk::after("1. e4 e5");
    let moved = Desk::scripted("1. e4 e5\nremove a1\nput wR a4");
    desk.write("board.csv", moved.read("board.csv"));
    assert_says(&desk.run("fen").err, "the pawn on a2 is in the way");
}

#[test]
fn a_lost_board_comes_back_as_the_message_says() {
    let desk = Desk::after(OPENING);
    let fen = desk.ok("fen");
    std::fs::remove_file(desk.path("board.csv")).unwrap();
    desk.fails("fen", 4, "io", "`new` and then `undo`");
    desk.feed("run", "new\nundo").exits(0);
    desk.write("board.csv", "");
    desk.fails("fen", 3, "bad-board", "`new --force` and then `undo`");
    desk.feed("run", "new --force\nundo").exits(0);
    desk.is_at(&fen);
}

#[test]
fn a_damaged_history_is_mended_as_the_message_says() {
    let desk = Desk::scripted("e4\ne5\nNf3");
    let sound = desk.read("board.csv.history");
    desk.write("board.csv.history", sound.replace("g1f3", "g1f4"));
    desk.fails("Nc6", 3, "bad-history", "Removing line 9 and all after it");
    let kept: String = sound.split_inclusive('\n').take(8).collect();
    desk.write("board.csv.history", &kept);
    desk.ok("Nc6");
    assert_eq!(desk.movetext(), "1. e4 e5 2. Nf3 Nc6 *");

    desk.write(
        "board.csv.history",
        kept + "<<<<<<< HEAD\n=======\n>>>>>>> other\n",
    );
    desk.fails(
        "undo",
        3,
        "bad-history",
        "conflict markers in it, from line 9",
    );
}

#[test]
fn a_history_without_its_last_line_end_loses_nothing() {
    let desk = Desk::after("new");
    let old = desk.read("board.csv");
    desk.ok(OPENING);
    let latest = desk.ok("fen");
    desk.write(
        "board.csv.history",
        desk.read("board.csv.history").trim_end(),
    );
    desk.write("board.csv", old);
    desk.feed("run", "d2 d4\nundo 2").exits(0);
    desk.is_at(&latest);
}

#[test]
fn a_stale_sheet_redoes_no_result_and_says_how_far_it_went() {
    let desk = Desk::after("1. e4 e5");
    let sheet = desk.read("board.csv");
    desk.feed("run", "resign\ntag White Me\nundo 4\n").exits(0);
    desk.write("board.csv", sheet);
    assert_says(&desk.run("fen").err, "`undo 2` takes that back");
    assert_eq!(desk.result(), "none");
}

#[test]
fn half_a_castling_by_hand_gets_its_reason() {
    let desk = Desk::game("standard", "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    desk.write("board.csv", crate::desk::csv("4k3/8/8/8/8/8/8/6KR"));
    assert_says(&desk.run("fen").err, "O-O would change more than that");
}

#[test]
fn conflict_markers_in_the_board_are_named() {
    let desk = Desk::after("e4");
    let (ours, theirs) = (desk.read("board.csv"), Desk::after("d4").read("board.csv"));
    let merged = format!("<<<<<<< HEAD\n{ours}=======\n{theirs}>>>>>>> other\n");
    desk.write("board.csv", merged);
    desk.fails("show", 3, "bad-board", "conflict markers");
}
