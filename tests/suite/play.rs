//! `play`, from a pipe.

use crate::desk::{AFTER_E4, Desk, START, assert_says};

#[test]
fn a_refused_move_gets_its_reason_and_the_same_prompt() {
    let desk = Desk::bare(START);
    let ran = desk.feed("play", "e2 e4\ne2 e4\nwhat\nhelp\n").exits(0);
    assert_eq!(
        (
            ran.out.matches("White move: ").count(),
            ran.out.matches("Black move: ").count()
        ),
        (1, 4)
    );
    assert_says(&ran.out, "4|__|__|__|__|wP|__|__|__|4");
    assert_says(&ran.out, "resign");
    assert_says(&ran.err, "no piece on e2");
    desk.is_at(AFTER_E4);
}

#[test]
fn news_comes_in_a_box_and_the_end_ends_it() {
    let desk = Desk::after("1. e4 f6");
    assert_says(
        &desk.feed("play", "Qh5\nundo\n").out,
        "+-------+\n| Check |\n+-------+\n",
    );
    let out = desk.feed("play", "d4\ng5\nQh5\nnew\n").exits(0).out;
    assert_says(&out, "| Checkmate  |\n| White wins |\n");
    assert_eq!(desk.result(), "1-0 checkmate");
    assert_says(
        &desk.feed("play", "").exits(0).err,
        "`boardedit board.csv undo`",
    );
}

#[test]
fn draws_by_agreement_and_by_rule() {
    let out = Desk::bare("4k3/p7/8/8/8/8/8/4K2R")
        .feed("play", "e1 g1draw?\ndraw\n")
        .out;
    assert_says(&out, "White offers a draw");
    assert_says(&out, "| draw |");
    let desk = Desk::bare("k7/6P1/8/8/8/8/8/K7");
    assert_says(
        &desk.feed("play", "g7 g8 N\nKa7\n").out,
        "insufficient material",
    );
    assert_eq!(desk.ok("at a8"), "black king");
}

#[test]
fn neither_an_edit_nor_an_undo_ends_it() {
    let desk = Desk::after("resign");
    desk.ok("new --empty");
    let out = desk
        .feed("play", "undo\nredo\nput wK g1\nput bK g8\nput wR a1\n")
        .exits(0)
        .out;
    assert_says(&out, "took back 1 step, into another game");
    assert_eq!(desk.ok("at a1"), "white rook");
}
