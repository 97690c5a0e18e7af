//! A move means the same, and gets the same warnings, however it comes in.

use crate::desk::{Desk, Ran, assert_says};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const PROMOTING: &str = "8/4P2p/8/8/8/k7/8/K7 w - - 0 1";
const CASTLING: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
/// Ra6 mates in two.
const PROBLEM: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";

fn warnings(ran: &Ran) -> Vec<&str> {
    let lines = ran.err.lines();
    lines.filter(|line| line.starts_with("warning")).collect()
}

/// Typed, imported, listed and run by `each`, the moves come to `score` with just these warnings.
#[track_caller]
fn agree(fen: &str, moves: &str, flags: &str, score: &str, says: &[&str]) {
    let pgn = format!("[FEN \"{fen}\"]\n\n{moves}\n");
    let table = format!("fen,moves\n{fen},\"{moves}\"\n");
    let [typed, imported, added] = [(); 3].map(|()| Desk::game("standard", fen));
    let runs = [
        typed.run(&format!("'{moves}' {flags}")),
        imported.feed(&format!("import - {flags}"), &pgn),
        added.run(&format!("line add '{moves}' {flags}")),
        typed.call(&format!("- games {flags}"), &pgn),
        typed.call(&format!("- games {flags}"), &table),
    ];
    for ran in runs.map(|ran| ran.exits(0)) {
        assert_eq!(warnings(&ran).len(), says.len(), "{moves}: {ran:?}");
        says.iter().for_each(|words| assert_says(&ran.err, words));
    }
    for desk in [&typed, &imported] {
        assert_eq!(desk.movetext(), format!("{score} *"), "{moves}");
    }
    let table = table.replacen("moves", "try", 1);
    let each = typed.call(
        &format!("- each '{{try}}' --columns fen=fen {flags}"),
        table,
    );
    assert_says(&each.exits(0).out, &typed.ok("fen"));
}

#[test]
fn every_route_takes_every_spelling() {
    for moves in [
        "Nf3, Nf6",
        "1 Nf3 Nf6.",
        "1. N\u{200b}f3 \u{feff}Nf6",
        "♘f3 ♞f6",
        "nf3 … Ng8–f6",
        "G1F3 g8-f6",
    ] {
        agree(START, moves, "", "1. Nf3 Nf6", &[]);
    }
    agree(START, "e4, e5", "", "1. e4 e5", &[]);
    agree(START, "1. e4 -- 2. d4", "", "1. e4 -- 2. d4", &[]);
    agree(START, "1. e4 f6 2. Qh5 Check", "", "1. e4 f6 2. Qh5+", &[]);
    for moves in ["e8(B)", "e8 (B)", "e8 B", "e8 =B", "e7e8 bishop", "e8=B."] {
        agree(PROMOTING, moves, "", "1. e8=B", &[]);
    }
}

#[test]
fn every_route_warns_of_a_move_that_is_not_as_written() {
    agree(START, "Nxf3", "", "1. Nf3", &["1. Nf3 captures nothing"]);
    agree(START, "Nf3#", "", "1. Nf3", &["1. Nf3 is not mate"]);
    agree(START, "Nf3 mate", "", "1. Nf3", &["is not mate"]);
    agree(PROMOTING, "e8", "", "1. e8=Q", &["names no piece"]);
    let en_passant = "1. e4 a6 2. e5 d5 3. exd6";
    agree(START, en_passant, "", en_passant, &[]);
}

#[test]
fn every_route_obeys_the_letters() {
    let german = "--letters KDTLS";
    agree(START, "Sf3 sf6", german, "1. Nf3 Nf6", &[]);
    agree(PROMOTING, "e8 L", german, "1. e8=B", &[]);
    agree(CASTLING, "Rd1", "--letters RDTFC", "1. Kd1", &[]);

    let desk = Desk::after("new");
    desk.fails("Sf3", 2, "not-a-move", "--letters");
    desk.fails("Nf3 --letters KDTLS", 2, "not-a-move", "K D T L S");
    desk.ok("move Sc3 --letters KDTLS");
    desk.ok("--letters KDTLS amend 1. Sf3");
    let script = "Sf6\nCc3 --letters RDTFC\nSc6\n";
    desk.feed("run --letters KDTLS", script).exits(0);
    assert_eq!(desk.movetext(), "1. Nf3 Nf6 2. Nc3 Nc6 *");

    let reaching = "- games --letters KDTLS --reaching '1. Sf3'";
    let listed = desk.call(reaching, "1. e4 *\n1. Sf3 d5 *").exits(0);
    assert!(listed.out.contains("\n2,") && !listed.out.contains("\n1,"));
    let solved = Desk::bare(PROBLEM).ok("solve 2 Ta6 --letters KDTLS");
    assert_says(&solved, "Ra6: mate in 2");
}

#[test]
fn typed_moves_refuse_annotations_by_name() {
    let desk = Desk::after("new");
    for (moves, name) in [
        ("Nf3 {solid}", "the comment"),
        ("Nf3; solid", "the comment"),
        ("Nf3 $1", "the NAG"),
        ("Nf3±", "the NAG"),
        ("Nf3 (e4)", "the side line"),
        ("Nf3 (1. e4 e5)", "the side line"),
        ("Nf3 1/2-1/2", "the result"),
        ("Nf3 *", "the result"),
    ] {
        desk.fails(&format!("'{moves}'"), 2, "not-a-move", name);
    }
    for slip in ["pass", "null", "'N f3'", "'e2 - e4'"] {
        desk.fails(slip, 2, "not-a-move", "is not a move");
    }
    assert_eq!(desk.ok("-- e4"), "e4");
    Desk::bare("4k3/8/8/8/8/8/8/R3K3").refuses("'1... Z0'", "wrong-turn", "null move");
}

#[test]
fn a_square_with_a_draw_offer_is_a_whole_move() {
    assert_eq!(Desk::after("e4draw? e5").movetext(), "1. e4 e5 *");
    Desk::after("new").refuses("e2 e4N", "bad-promotion", "nothing is promoted");
}

#[test]
fn a_king_onto_its_rook_castles_unless_it_is_typed() {
    let desk = Desk::imported(format!("[FEN \"{CASTLING}\"] e1a1 Ke8h8"));
    assert_eq!(desk.movetext(), "1. O-O-O O-O *");
    Desk::bare(CASTLING).refuses("e1h1", "bad-geometry", "write O-O");
    let no_right = "[FEN \"r3k2r/8/8/8/8/8/8/R3K2R w - - 0 1\"] e1h1";
    let ran = Desk::empty().feed("import -", no_right).exits(1);
    assert_says(&ran.err, "cannot castle");
}

#[test]
fn an_answer_may_hold_what_a_cell_may() {
    let desk = Desk::game("standard", PROBLEM);
    for answer in [
        "1. Ra6! {Zugzwang.} bxa6 (1... Bc7 2. Rxa7#) 2. b7# 1-0",
        "Ra6 $1 +- bxa6 N 2. b7 mate.",
        "['Ra6', 'bxa6', 'b7#']",
        "a1,a6",
        "Ra6 ; waiting",
    ] {
        let solved = desk.ok(&format!("solve 2 \"{answer}\""));
        assert_says(&solved, "Ra6: mate in 2");
    }
    for wrong in ["Ra6 {a} bxa6 ; 2. Kd7", "Ra6 1-0 bxa6 Kd7"] {
        desk.refuses(&format!("solve 2 '{wrong}'"), "no-mate", "Kd7");
    }
    desk.fails("solve 2 'R a6'", 2, "not-a-move", "\"R\"");
    desk.fails("solve 2 'Ra6 {open'", 2, "not-a-move", "never closed");
}

#[test]
fn a_free_line_needs_no_kings() {
    let desk = Desk::empty();
    desk.ok("new --free --fen '8/7p/8/8/8/8/8/R7 w - - 0 1'");
    desk.run("line add Ra2").exits(3);
    desk.ok("line add Ra2 h5 --free");
    assert_says(&desk.ok("moves"), "h5");
}

#[test]
fn a_null_move_is_read_only_after_its_number() {
    let start = boardedit::Variant::STANDARD.start();
    let null = start.parse_move("1. Z0").unwrap();
    assert_eq!(start.san(null), "--");
    for bare in ["--", "Z0", "0000"] {
        assert!(start.parse_move(bare).is_err(), "{bare}");
    }
}
