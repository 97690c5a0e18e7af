//! The commands that only look.

use serde_json::json;

use crate::desk::{Desk, START, assert_says, csv};

#[test]
fn show_has_three_styles_and_flips() {
    let desk = Desk::bare("k7/p7/8/8/8/8/8/6NK");
    assert_says(
        &desk.ok("show"),
        "    a  b  c  d  e  f  g  h\n   |--|--|--|--|--|--|--|--|\n  8|bK|__|__|__|__|__|__|__|8\n",
    );
    assert!(
        desk.ok("show --style letters")
            .ends_with("1 . . . . . . N K\n  a b c d e f g h")
    );
    assert!(
        desk.ok("show --style unicode --flip")
            .starts_with("1 ♔ ♘ · · · · · ·\n")
    );
}

#[test]
fn status_counts_captures_and_material() {
    let desk = Desk::after("1. e4 d5 2. exd5 Qxd5 3. Nc3 Qxg2 4. Bxg2");
    let status = desk.json("status");
    assert_eq!(
        status["captured"],
        json!({ "white": ["pawn", "pawn"], "black": ["pawn", "queen"] })
    );
    assert_eq!(status["material"], json!({ "white": 37, "black": 29 }));
    assert_says(
        &desk.ok("status"),
        "captured: white pawn, white pawn, black pawn, black queen",
    );
}

#[test]
fn at_and_legal() {
    let desk = Desk::bare(START);
    assert_eq!(
        [desk.ok("at E2"), desk.ok("at e4")],
        ["white pawn", "empty"]
    );
    assert_eq!(
        [
            desk.ok("legal g1"),
            desk.ok("legal g1 --san"),
            desk.ok("legal g8")
        ],
        ["g1f3\ng1h3", "Nf3\nNh3", ""]
    );
    assert_eq!(
        [
            desk.ok("legal").lines().count(),
            desk.ok("legal --free").lines().count()
        ],
        [20, 40]
    );
    desk.fails("at e9", 2, "usage", "such as e4");
}

#[test]
fn attacks() {
    let desk = Desk::after("1. e4 e5 2. Nf3 Qf6");
    let expected = json!({
        "square": "f3", "attacks": ["e5"], "attacked_by": ["f6"], "defended_by": ["d1", "g2"],
        "controls": ["e1", "g1", "d2", "h2", "d4", "h4", "e5", "g5"],
    });
    assert_eq!(desk.json("attacks f3"), expected);
    assert_eq!(
        desk.ok("attacks d4"),
        "d4: empty\nattacked by: white knight on f3, black pawn on e5"
    );
}

#[test]
fn validate_lists_every_problem() {
    assert_eq!(Desk::bare(START).ok("validate"), "valid");
    Desk::bare("P7/8/8/8/8/8/8/8").fails(
        "validate",
        3,
        "invalid-position",
        "White has no king, Black has no king and the pawn on a8",
    );
}

#[test]
fn which_move() {
    let desk = Desk::bare("4k3/7p/8/8/8/8/8/4K2R");
    for (other, san) in [
        ("4k3/7p/8/8/8/8/8/5RK1", "O-O"),
        ("4k3/8/8/7p/8/8/8/4K2R", "h5"),
    ] {
        desk.write("other.csv", csv(other));
        assert_eq!(desk.ok("which-move other.csv"), san);
    }
    desk.write("other.csv", csv("4k3/8/8/8/8/8/8/4K2R"));
    desk.refuses(
        "which-move other.csv",
        "no-such-move",
        "h7: black pawn here, empty there",
    );
}

#[test]
fn perft_divides() {
    assert!(
        Desk::bare(START)
            .ok("perft 2 --divide")
            .ends_with("h2h3 20\nh2h4 20\n400")
    );
    assert_eq!(Desk::bare(START).ok("perft 0"), "1");
}

#[test]
fn looking_works_on_any_board_and_creates_nothing() {
    let desk = Desk::bare("k1k1pPpP/pppppppp/8/QQQQQQQQ/qqqqqqqq/8/PPPPPPPP/pPpPKKPK");
    for words in [
        "show",
        "status",
        "at a1",
        "legal",
        "attacks a8",
        "fen",
        "pgn",
        "svg",
        "history",
        "perft 2",
    ] {
        assert!(!desk.ok(words).is_empty(), "{words}");
    }
    assert_eq!(desk.names(), ["board.csv"]);
}
