use super::start;
use crate::desk::Desk;

#[test]
fn there_is_no_check_and_a_captured_king_is_one_more_extinct_kind() {
    let desk = start("extinction");
    assert_eq!(desk.ok("1. e4 f6 2. Qh5 a6"), "e4\nf6\nQh5\na6");
    assert_eq!(desk.ok("Qxe8"), "Qxe8\nWhite wins");
    assert_eq!(desk.result(), "1-0 extinction");
    desk.refuses("Qxe8", "game-over", "by extinction");
    assert_eq!(desk.ok("perft 1"), "0");
}

#[test]
fn kings_castle_through_attack() {
    assert_eq!(
        Desk::game("extinction", "nbqkrr2/p7/8/8/8/8/P7/NBQ1K2R w K -").ok("O-O"),
        "O-O"
    );
}

#[test]
fn a_second_king_is_a_spare() {
    let desk = Desk::game("extinction", "nbqkr3/p6P/8/8/8/8/P7/NBQ1K2R w - -");
    assert_eq!(desk.ok("1. h8=K Rxe1"), "h8=K\nRxe1");
    assert_eq!(desk.ok("validate"), "valid");
}

#[test]
fn promoting_the_last_pawn_loses_unless_it_wipes_out_a_kind() {
    let desk = Desk::game("extinction", "nbqk2r1/p6P/8/8/8/8/8/NBQK3R w - -");
    assert_eq!(desk.json("h8 --dry-run")["result"], "0-1");
    assert_eq!(desk.json("hxg8")["result"], "1-0");
}

#[test]
fn a_set_up_is_lost_if_one_side_lacks_a_kind_and_a_study_if_both_do() {
    assert_eq!(
        Desk::game("extinction", "nbqkr3/p7/8/8/8/8/P7/NB2K2R w - -").result(),
        "0-1 extinction"
    );
    let desk = Desk::game("extinction", "4k3/8/8/8/8/3n4/4P3/4K3 w - -");
    assert_eq!(desk.result(), "none");
    assert_eq!(desk.ok("exd3"), "exd3\nWhite wins");
}
