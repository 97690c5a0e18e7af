use super::{leads_to, start};
use crate::desk::{Desk, assert_says};

#[test]
fn a_capture_names_an_empty_square_for_its_victim() {
    let desk = start("madhouse");
    desk.ok("1. e4 d5");
    desk.refuses("exd5", "needs-drop", "add @");
    desk.refuses("exd5@d5", "bad-drop", "d5 is not empty");
    desk.refuses("exd5@a2", "bad-drop", "a2 is not empty");
    desk.refuses("a3@h3", "bad-drop", "leave out the @");
    for words in ["exd5@e4", "e4d5@e4", "e4 d5@e4", "e4 d5 @e4"] {
        assert_eq!(desk.ok(&format!("{words} --dry-run")), "exd5@e4");
    }
    assert_eq!(
        desk.feed("play", "exd5\nquit\na3\n")
            .out
            .matches("White move")
            .count(),
        1
    );
    assert_says(&desk.feed("play", "exd5\nlegal a2\n").out, "a2a4");
    assert_says(
        &desk.feed("play", "exd5\na8\nh3\n").out,
        "Put the captured piece back on: ",
    );
    assert_eq!(desk.ok("at h3"), "black pawn");
}

#[test]
fn the_prompt_asks_for_the_drop_of_a_capture_after_bare_pawn_moves() {
    for line in ["e4 d5 exd5", "e4 d5 exd5 Nf6"] {
        let desk = start("madhouse");
        desk.feed("play", format!("{line}\nh6\n")).exits(0);
        assert_says(&desk.movetext(), "1. e4 d5 2. exd5@h6");
    }
}

#[test]
fn the_prompt_asks_for_the_drop_of_each_capture_in_a_line() {
    let desk = start("madhouse");
    desk.feed("play", "e4 d5 exd5 Qxd5\nh6\na1\nh3\n").exits(0);
    assert_says(&desk.movetext(), "2. exd5@h6 Qxd5@h3");
}

#[test]
fn a_pawn_goes_back_on_no_last_rank_and_steps_twice_from_home() {
    let fen = "4k3/8/8/3pP3/8/8/8/4K3 w - d6";
    Desk::game("madhouse", fen).refuses("exd6@a1", "bad-drop", "rank 1 or 8");
    leads_to(
        "madhouse",
        fen,
        "exd6@d5",
        "4k3/8/3P4/3p4/8/8/8/4K3 b - - 0 1",
    );
    leads_to(
        "madhouse",
        fen,
        "exd6@a7 a5",
        "4k3/8/3P4/p7/8/8/8/4K3 w - - 0 2",
    );
}

#[test]
fn king_safety_is_judged_after_the_drop() {
    let desk = Desk::game("madhouse", "k3r3/8/8/8/8/2n5/4N3/4K3 w - -");
    desk.refuses("Nxc3@a1", "king-in-check", "the rook on e8");
    desk.refuses("Nxc3@f3", "king-in-check", "f3");
    assert_eq!(desk.ok("Nxc3@e5"), "Nxc3@e5");
}

#[test]
fn a_dropped_rook_cannot_castle() {
    leads_to(
        "madhouse",
        "4k2r/6P1/8/8/8/8/8/4K3 w k -",
        "gxh8=N@a8",
        "r3k2N/8/8/8/8/8/8/4K3 b - - 0 1",
    );
}

#[test]
fn positions_repeat_across_captures() {
    let desk = Desk::game("madhouse", "7k/8/8/3n4/8/2N5/8/K7 w - -");
    assert_eq!(
        desk.json(&"Nxd5@c3 Nxd5@c3 ".repeat(2))["can_claim_draw"],
        true
    );
}
