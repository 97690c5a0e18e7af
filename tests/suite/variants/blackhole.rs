use super::{leads_to, start};
use crate::desk::{Desk, START, assert_says};

#[test]
fn a_move_across_a_hole_is_the_move_onto_it_and_captures_nothing() {
    let fen = "k7/3p4/8/8/8/8/8/3RK3 w - - 9 9";
    for words in ["d1 d5", "d1 d7", "Rd8"] {
        leads_to("blackhole", fen, words, "k7/3p4/8/8/8/8/8/4K3 b - - 0 9");
    }
    let desk = Desk::game("blackhole", fen);
    desk.refuses("capture d1 d7", "nothing-to-capture", "d1 to d5");
    assert_says(
        &desk.run("d1 d7 --dry-run").err,
        "the white rook vanished into the hole on d5",
    );
    assert_eq!(desk.json("d1 d7")["moves"][0]["uci"], "d1d5");
}

#[test]
fn san_prefers_the_piece_that_gets_there() {
    leads_to(
        "blackhole",
        "k7/7R/8/8/8/8/8/3RK3 w - -",
        "Rd7",
        "k7/3R4/8/8/8/8/8/3RK3 b - - 1 1",
    );
}

#[test]
fn a_knight_vanishes_only_by_landing() {
    leads_to(
        "blackhole",
        "k7/8/8/8/3N4/8/8/K7 w - -",
        "Ne6",
        "k7/8/4N3/8/8/8/8/K7 b - - 1 1",
    );
    leads_to(
        "blackhole",
        "k7/8/8/8/3N4/8/8/K7 w - -",
        "Nf5",
        "k7/8/8/8/8/8/8/K7 b - - 0 1",
    );
}

#[test]
fn a_vanished_pawn_gives_no_en_passant() {
    leads_to(
        "blackhole",
        "k7/3p4/8/4P3/8/8/8/K7 b - -",
        "d5",
        "k7/8/8/4P3/8/8/8/K7 w - - 0 2",
    );
    Desk::game("blackhole", "k7/8/8/8/4P3/8/8/K7 w - -").refuses(
        "e4 d5",
        "nothing-to-capture",
        "d5",
    );
}

#[test]
fn vanishing_may_not_expose_the_king_and_attacks_stop_at_holes() {
    Desk::game("blackhole", "k7/8/8/8/8/8/8/r2RK3 w - -").refuses(
        "d1 d5",
        "king-in-check",
        "the rook on a1",
    );
    assert_eq!(
        Desk::game("blackhole", "3rk3/8/8/8/8/8/8/4K3 w - -").ok("Kd1"),
        "Kd1"
    );
}

#[test]
fn a_king_that_steps_in_loses() {
    let desk = Desk::game("blackhole", "4k3/8/8/8/4K3/8/8/8 w - -");
    assert_eq!(desk.ok("e4 f5"), "Kf5\nBlack wins");
    assert_eq!(desk.result(), "0-1 blackhole");
    desk.refuses("Ke7", "game-over", "black hole");
}

#[test]
fn such_steps_do_not_count_against_mate_or_stalemate() {
    let mated = Desk::game("blackhole", "R7/R7/R3k3/R7/4K3/8/8/8 b - -");
    assert_eq!(
        (mated.result(), mated.ok("perft 1")),
        ("1-0 checkmate".into(), "0".into())
    );
    assert_eq!(
        Desk::game("blackhole", "8/R7/4k3/8/4K3/8/8/B5BN b - -").result(),
        "none"
    );
    assert_eq!(
        Desk::game("blackhole", "1B6/R7/4k3/8/4K3/8/8/B7 b - -").result(),
        "1/2-1/2 stalemate"
    );
}

#[test]
fn holes_are_drawn_and_hold_nothing() {
    let desk = start("blackhole");
    desk.is_at(START);
    assert_says(&desk.ok("show"), "5|__|__|__|##|__|##|__|__|5");
    assert_eq!(desk.ok("svg").matches("class=\"hole\"").count(), 2);
    desk.ok("put wN d5");
    desk.fails(
        "e4",
        3,
        "invalid-position",
        "the knight on d5 stands in a hole",
    );
}
