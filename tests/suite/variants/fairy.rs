use super::start;
use crate::desk::Desk;

#[test]
fn the_queen_leaps() {
    assert_eq!(start("fairy").ok("legal d1"), "d1c3\nd1e3");
    assert_eq!(
        Desk::game("fairy", "7k/8/8/8/8/6Q1/8/K7 w - -").ok("Qg6"),
        "Qg6#\nCheckmate\nWhite wins"
    );
}

#[test]
fn a_promoted_queen_leaps_too() {
    assert_eq!(
        Desk::game("fairy", "8/4P1k1/8/8/8/8/8/K7 w - -").ok("e8"),
        "e8=Q+\nCheck"
    );
}
