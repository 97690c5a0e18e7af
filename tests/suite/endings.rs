//! Mate, stalemate, the drawing rules, offers and resignation.

use crate::desk::{Desk, START, assert_says};

const SHUFFLE: &str = "Nf3 Nf6 Ng1 Ng8 ";

#[test]
fn mate_and_stalemate_end_the_game() {
    let desk = Desk::after("1. f3 e5 2. g4");
    assert_eq!(desk.ok("d8 h4"), "Qh4#\nCheckmate\nBlack wins");
    assert_eq!(desk.result(), "0-1 checkmate");
    for words in ["a2 a3", "a2 a3 --free", "resign", "draw", "engine"] {
        desk.refuses(words, "game-over", "`undo`");
    }
    assert_eq!(desk.ok("legal"), "");
    assert_eq!(
        Desk::bare("k7/8/8/1Q6/8/8/8/7K").ok("b5 b6"),
        "Qb6\nStalemate\ndraw"
    );
    assert_eq!(
        Desk::bare(START).ok("1. e4 f6 2. Qh5"),
        "e4\nf6\nQh5+\nCheck"
    );
}

#[test]
fn insufficient_material() {
    for (fen, drawn) in [
        ("k7/8/8/8/8/8/8/7K", true),
        ("k7/8/8/8/8/8/8/N6K", true),
        ("k4b2/8/8/8/8/8/7B/B6K", true),
        ("k3b3/8/8/8/8/8/8/B6K", false),
        ("k7/8/8/8/8/8/8/NN5K", false),
        ("kn6/8/8/8/8/8/8/N6K", false),
        ("k7/8/8/8/8/8/P7/7K", false),
    ] {
        assert_eq!(
            Desk::bare(fen).result(),
            if drawn {
                "1/2-1/2 insufficient-material"
            } else {
                "none"
            },
            "{fen}"
        );
    }
}

#[test]
fn automatic_draws_are_reported_but_block_no_move() {
    let desk = Desk::after(&SHUFFLE.repeat(4));
    assert_eq!(desk.result(), "1/2-1/2 fivefold-repetition");
    assert_eq!(desk.ok("e4"), "e4");
    let desk = Desk::game("standard", "1k6/8/1K6/8/8/8/8/6R1 w - - 149 120");
    assert_eq!(desk.ok("Rg8 --dry-run"), "Rg8#\nCheckmate\nWhite wins");
    let ran = desk.run("Rg2").exits(0);
    assert_eq!(ran.out, "Rg2\ndraw\n");
    assert_says(&ran.err, "75-move rule");
    desk.ok("Kc8");
}

#[test]
fn draws_can_be_claimed() {
    let desk = Desk::after(&format!("{SHUFFLE} Nf3 Nf6 Ng1"));
    desk.refuses("draw", "no-draw", "--offer-draw");
    assert_eq!(desk.json("Ng8")["can_claim_draw"], true);
    assert_eq!(desk.ok("draw"), "draw");
    assert_eq!(desk.result(), "1/2-1/2 threefold-repetition");

    let desk = Desk::game("standard", "1k6/8/1K6/8/8/8/8/6R1 w - - 99 120");
    desk.refuses("draw", "no-draw", "fifty");
    desk.ok("Rg2");
    desk.ok("draw");
    assert_eq!(desk.result(), "1/2-1/2 fifty-moves");
}

#[test]
fn a_repetition_needs_the_same_possible_moves() {
    let claimable = |fen, moves: &str| {
        Desk::game("standard", fen).json(&moves.repeat(2))["can_claim_draw"] == true
    };
    assert!(!claimable(
        "1n2k3/8/8/8/8/8/8/4K2R w K -",
        "Rh2 Nc6 Rh1 Nb8 "
    ));
    assert!(!claimable(
        "6k1/8/8/2Pp4/8/8/8/2K4N w - d6",
        "Ng3 Kh8 Nh1 Kg8 "
    ));
    assert!(
        claimable("2r3k1/8/8/2Pp4/8/8/8/2K4N w - d6", "Ng3 Kh8 Nh1 Kg8 "),
        "the pawn is pinned"
    );
}

#[test]
fn an_offer_stands_until_the_other_side_moves() {
    for words in ["e2 e4draw?", "e2 e4 draw?", "e4draw?", "e2 e4 --offer-draw"] {
        let desk = Desk::after(words);
        assert_eq!(desk.json("status")["draw_offered"], true);
        assert_eq!(desk.json("draw --dry-run")["reason"], "agreement");
        assert_eq!(desk.json("e7 e5")["draw_offered"], false);
        desk.refuses("draw", "no-draw", "no draw is on offer");
    }
    Desk::bare(START).fails("show --offer-draw", 2, "usage", "goes with a move");
}

#[test]
fn resigning() {
    let desk = Desk::after("e4");
    assert_eq!(desk.ok("resign white --dry-run"), "Black wins");
    assert_eq!(desk.ok("resign"), "White wins");
    desk.refuses("e5", "game-over", "White wins by resignation");
    desk.ok("undo");
    desk.ok("e5");
    Desk::bare("k7/p7/8/8/8/8/8/7K").fails("resign", 2, "usage", "resign white");
}
