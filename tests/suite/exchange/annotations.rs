//! What is written round the moves comes back from `pgn` where it was.

use crate::desk::{Desk, assert_says};

#[test]
fn annotations_come_back_where_they_were() {
    for movetext in [
        "{About} 1. c4 ({Or} 1. Nf3 {flexible} 1... d5) 1... e5 *",
        "1. d4 {one} {[%clk 0:02:59]} 1... d5 (1... g5 $2 {loose} 2. Bxg5 $16) *",
        "1. e4 (1. d4) {after the line} 1... e5 $1 $14 *",
        "1. e4 e5 (1... c5 2. Nf3 (2. c3 d5 (2... Nf6)) 2... d6) (1... e6) 2. Nf3 *",
    ] {
        assert_eq!(Desk::imported(movetext).movetext(), movetext);
    }
    let by_black = "{First} 7... Kd7 (7... Ke7) 8. Kd2 *";
    let desk = Desk::imported(format!(
        "[FEN \"4k3/p7/8/8/8/8/8/4K3 b - - 0 7\"]\n\n{by_black}"
    ));
    assert_eq!(desk.movetext(), by_black);
}

#[test]
fn each_move_of_the_main_line_is_one_step_with_all_that_hangs_on_it() {
    let desk = Desk::imported("1. e4 {a} e5 {b} (1... c5) *");
    desk.ok("undo");
    assert_eq!(desk.movetext(), "1. e4 {a} *");
    desk.ok("redo");
    assert_eq!(desk.movetext(), "1. e4 {a} 1... e5 {b} (1... c5) *");
}

#[test]
fn an_illegal_side_line_is_kept_as_a_comment() {
    let desk = Desk::empty();
    let ran = desk
        .feed("import -", "1. e4 e5 (1... c5 2. Ke3 d6) 2. Nf3 *")
        .exits(0);
    assert_says(&ran.err, "from move 2 (White) on");
    assert_eq!(desk.movetext(), "1. e4 e5 (1... c5 {2. Ke3 d6}) 2. Nf3 *");
}

#[test]
fn side_lines_nest_to_any_depth() {
    let depth = 5_000;
    let plies = ["Nf3 (Nc3 ", "Nf6 (Nc6 ", "Nf3 (Nb1 ", "Nf6 (Nb8 "];
    let openings: String = plies.iter().cycle().take(depth).copied().collect();
    let desk = Desk::imported(openings + &")".repeat(depth));
    let pgn = desk.ok("pgn");
    assert_eq!(pgn.matches('(').count(), depth);
    assert!(Desk::imported(&pgn).ok("pgn") == pgn);
}

#[test]
fn a_side_line_for_the_wrong_side_is_neither_silent_nor_renumbered() {
    let desk = Desk::empty();
    let read = desk.feed("import -", "1. e4 d5 2. Nf3 (2... d4) dxe4 *");
    assert_says(&read.exits(0).err, "2... d4 is numbered as Black's move");
    let kept = Desk::imported("1. e4 e5 2. Nf3 (2... d6 3. d4) Nc6 *");
    assert_says(&kept.movetext(), "{(2... d6 3. d4)}");
}

#[test]
fn a_board_in_line_comments_is_not_the_game() {
    let board = crate::desk::csv(crate::desk::START).replace(',', " ");
    let comments: String = board.lines().map(|rank| format!("; {rank}\n")).collect();
    let desk = Desk::imported(format!("1. e4 e5\n{comments}2. Nf3 *\n"));
    assert_eq!(desk.json("status")["last_move"]["san"], "Nf3");
}

#[test]
fn a_space_that_does_not_break_comes_back() {
    let movetext = "1. e4 {Dr.\u{a0}Lasker} *";
    assert_eq!(Desk::imported(movetext).movetext(), movetext);
}
