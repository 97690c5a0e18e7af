use super::{leads_to, start};
use crate::desk::{Desk, placement};

#[test]
fn every_number_gives_its_array() {
    let script: String = (0..960)
        .map(|number| format!("new --variant chess960 --number {number}\nfen\n"))
        .collect();
    let fens = Desk::empty().feed("run --dry-run", script).exits(0).out;
    let theirs: Vec<String> = (0..960)
        .map(|number| cozy_chess::Board::chess960_startpos(number).to_string())
        .collect();
    assert!(
        fens.lines()
            .map(placement)
            .eq(theirs.iter().map(|fen| placement(fen)))
    );
    assert_eq!(fens.lines().nth(518), Some(crate::desk::START));
    Desk::empty().fails(
        "new --variant chess960 --number 960",
        2,
        "usage",
        "0 to 959",
    );
    Desk::empty().fails("new --number 5", 2, "usage", "one start position");
}

#[test]
fn without_a_number_the_array_is_random() {
    let first = start("chess960").ok("fen");
    assert!((0..5).any(|_| start("chess960").ok("fen") != first));
}

#[test]
fn castling_is_the_king_onto_its_rook() {
    let fen = "2rk4/2pp4/8/8/8/8/6PP/6KR w Hc - 0 1";
    for words in ["O-O O-O-O", "g1 h1 d8 c8"] {
        leads_to(
            "chess960",
            fen,
            words,
            "2kr4/2pp4/8/8/8/8/6PP/5RK1 w - - 2 2",
        );
    }
    assert_eq!(
        Desk::game("chess960", fen).ok("legal g1"),
        "g1f1\ng1f2\ng1h1"
    );
    Desk::game("chess960", "k7/8/8/8/8/8/8/4K2R w K -").refuses(
        "e1 g1",
        "bad-geometry",
        "write O-O",
    );
    Desk::game("chess960", "Qr1k4/8/8/8/8/8/8/6K1 b b -").refuses(
        "O-O-O",
        "cannot-castle",
        "queen on a8",
    );
}

#[test]
fn a_king_that_lands_on_its_rooks_square_has_castled_for_good() {
    leads_to(
        "chess960",
        "4k3/8/8/8/8/8/8/2RK3R w KQ -",
        "O-O-O",
        "4k3/8/8/8/8/8/8/2KR3R b - - 1 1",
    );
}

#[test]
fn fen_names_a_rook_by_its_file_only_if_it_must() {
    Desk::game("chess960", "1r2k1r1/8/8/8/8/8/8/RR2K2R w HBgb -")
        .is_at("1r2k1r1/8/8/8/8/8/8/RR2K2R w KBkq - 0 1");
}

#[test]
fn an_edit_goes_by_this_games_home_squares() {
    let desk = Desk::game("chess960", "1r2k3/8/8/8/8/8/8/1R2K3 w Bb -");
    desk.ok("Rc1");
    desk.ok("put wP a2");
    desk.is_at("1r2k3/8/8/8/8/8/P7/2R1K3 b q - 0 1");
}
