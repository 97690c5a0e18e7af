//! `new`, `put`, `remove` and `turn`.

use crate::desk::{AFTER_E4, Desk, START, assert_says, csv};

#[test]
fn a_position_can_be_set_up_from_nothing() {
    let desk = Desk::empty();
    for words in [
        "new --empty",
        "put wK e1",
        "put bk E8",
        "put 4 h1 a1",
        "put -5 d8",
        "remove a1",
        "turn white",
    ] {
        desk.ok(words);
    }
    desk.is_at("3qk3/8/8/8/8/8/8/4K2R w K - 0 1");
    desk.fails("put wX e4", 2, "usage", "such as wQ");
    desk.fails("put 0 e4", 2, "usage", "`remove`");
}

#[test]
fn an_edit_keeps_the_turn_and_reads_rights_off_the_home_squares() {
    let desk = Desk::after("1. e4 e5 2. Ke2 Ke7 3. Ke1");
    desk.ok("remove d1");
    desk.is_at("rnbq1bnr/ppppkppp/8/4p3/4P3/8/PPPP1PPP/RNB1KBNR b KQ - 0 3");
}

#[test]
fn a_passing_check_does_not_settle_the_turn_of_a_board_being_set_up() {
    let desk = Desk::after("new --empty");
    desk.ok("put bK e8");
    assert_eq!(desk.json("put wR e2")["turn"], "black");
    assert!(desk.json("put bP e7")["turn"].is_null());
}

#[test]
fn new_reads_fen() {
    Desk::after("new --fen rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3")
        .is_at(AFTER_E4);
    let desk = Desk::bare(START);
    for (fen, says) in [
        ("8/8/8 w - -", "has 3"),
        ("k8/8/8/8/8/8/8/K7 w - -", "rank 8"),
        ("k7/8/8/8/8/8/8/K6X w - -", "'X'"),
        ("k7/8/8/8/8/8/8/K7 x - -", "use w or b"),
        ("k7/8/8/8/8/8/8/K7 w X -", "castling"),
        ("k7/8/8/8/8/8/8/1RK5 w B -' --variant 'standard", "variant"),
        ("k7/8/8/8/8/8/8/K7 w - e4", "rank 6"),
        ("k7/8/8/8/8/8/8/K7 w - - -1 1", "whole number"),
    ] {
        desk.fails(&format!("new --fen '{fen}'"), 3, "bad-fen", says);
    }
    desk.fails(
        "new --fen '8/8/8/8/8/8/8/K7 w - -'",
        3,
        "invalid-position",
        "Black has no king",
    );
    assert_says(
        &desk
            .run("new --fen '4k3/8/8/8/8/8/8/4K2R w KQkq -'")
            .exits(0)
            .err,
        "castling right",
    );
    desk.is_at("4k3/8/8/8/8/8/8/4K2R w K - 0 1");
}

#[test]
fn new_needs_force_only_where_undo_could_not_help() {
    let desk = Desk::with("shopping list\n");
    desk.fails("new", 3, "needs-force", "--force");
    desk.ok("new --force");
    desk.is_at(START);
    desk.fails("new --no-history", 3, "needs-force", "--force");
    desk.ok("new --no-history --force");
    Desk::empty().ok("new --no-history");
}

#[test]
fn new_keeps_notes_and_adds_labels_only_where_none_are_lost() {
    let desk = Desk::with(format!("Lesson 1\n{}", csv(AFTER_E4)));
    desk.fails("new --labels", 3, "needs-force", "text around");
    desk.ok("new");
    assert_eq!(desk.read("board.csv"), format!("Lesson 1\n{}", csv(START)));
    assert_eq!(
        Desk::after("new --labels").read("board.csv"),
        include_str!("../../samples/labelled.csv")
    );
}
