//! `goto`, `--at`, side lines and amendments.

use serde_json::json;

use crate::desk::{AFTER_E4, Desk, START, assert_says};

const OPENING: &str = "1. e4 e5 2. Nf3 Nc6";

#[test]
fn another_move_starts_a_side_line_which_can_become_the_main_line() {
    let desk = Desk::after(OPENING);
    assert_eq!(desk.ok("goto 1"), "after 1. e4");
    desk.is_at(AFTER_E4);
    assert_says(&desk.run("c5 Nc3").err, "1... c5 starts a side line");
    assert_eq!(desk.movetext(), "1. e4 e5 (1... c5 2. Nc3) 2. Nf3 Nc6 *");
    assert_eq!(
        desk.ok("moves"),
        "1. e4 e5\n    (1... c5 2. Nc3 <here>)\n2. Nf3 Nc6"
    );
    desk.ok("line main");
    assert_eq!(desk.movetext(), "1. e4 c5 (1... e5 2. Nf3 Nc6) 2. Nc3 *");
    desk.ok("goto back");
    desk.ok("line delete");
    assert_eq!(desk.movetext(), "1. e4 e5 2. Nf3 Nc6 *");
    desk.is_at(AFTER_E4);
}

#[test]
fn a_move_that_is_there_is_followed() {
    let desk = Desk::scripted(&format!("{OPENING}\ngoto start"));
    assert_eq!(desk.run("e4").err, "");
    assert_eq!(desk.movetext(), format!("{OPENING} *"));
}

#[test]
fn places_count_along_the_present_line() {
    let desk = Desk::scripted(&format!(
        "{OPENING}\ngoto 1\n1... c5 2. c3 d5 3. exd5\ngoto 2"
    ));
    let before = desk.stored();
    for (place, last) in [
        ("start", json!(null)),
        ("1...", json!("c5")),
        ("back", json!("c5")),
        ("forward", json!("d5")),
        ("3", json!("exd5")),
        ("end", json!("exd5")),
        ("main", json!("Nc6")),
    ] {
        let status = desk.json(&format!("status --at {place}"));
        assert_eq!(status["last_move"]["san"], last, "{place}");
    }
    assert_eq!(desk.ok("fen --at start"), START);
    assert!(desk.stored() == before);
    desk.refuses(
        "goto 3...",
        "no-such-move",
        "White's move 1 to White's move 3",
    );
    desk.refuses("show --at 0", "no-such-move", "no move 0");
    desk.fails("goto e4", 2, "usage", "12...");
    desk.fails("e4 --at 1", 2, "usage", "`goto`");
}

#[test]
fn a_result_belongs_to_the_end_of_the_main_line() {
    let desk = Desk::scripted(&format!("{OPENING}\nresign\ngoto 1"));
    assert_eq!(desk.result(), "none");
    desk.ok("c5");
    assert_says(&desk.ok("pgn"), "[Result \"0-1\"]");
    desk.ok("goto main");
    desk.refuses("Bb5", "game-over", "resignation");
}

#[test]
fn an_amendment_keeps_the_rest_or_changes_nothing() {
    let desk = Desk::scripted("1. a3 e5 2. e4 Nf6\nnote keep\ngoto 2\nNc6\ngoto main");
    desk.ok("amend 1. h3!");
    assert_eq!(desk.movetext(), "1. h3 $1 e5 2. e4 Nf6 {keep} (2... Nc6) *");
    assert_eq!(desk.ok("at h3"), "white pawn");
    desk.refuses("amend 1. e4", "no-piece", "2. e4 could then not be played");
    desk.refuses("amend 1... Ke7", "own-piece", "e7");
    desk.refuses("amend 7. a4", "no-such-move", "no move 7");
    desk.fails("amend h4", 2, "usage", "with its number");
    desk.ok("undo");
    assert_eq!(desk.ok("at a3"), "white pawn");
}

#[test]
fn every_stretch_and_game_is_in_pgn_all() {
    let desk = Desk::scripted("1. d4\nnew\ntag White Doe\n1. e4 e5\nremove a2\nNf3");
    let ran = desk.run("pgn").exits(0);
    assert_says(&ran.err, "pgn --all");
    assert_says(&ran.out, "[White \"Doe\"]");
    let all = desk.ok("pgn --all");
    let scores: Vec<&str> = all.lines().filter(|line| line.ends_with(" *")).collect();
    assert_eq!(scores, ["1. d4 *", "1. e4 e5 *", "2. Nf3 *"]);
}

#[test]
fn a_dry_run_line_leaves_no_trace_in_a_script() {
    let desk = Desk::scripted("1. e4 e5\nundo\nc5 --dry-run\nnew --dry-run\nundo --dry-run\nredo");
    assert_eq!(desk.movetext(), "1. e4 e5 *");
    assert_eq!(desk.ok("history").lines().count(), 4);
}

#[test]
fn a_result_in_mid_line_keeps_the_last_moves_notes_on_the_main_line() {
    let desk = Desk::scripted("e4!\nnote hello\ne5\ngoto 1\nresign\n");
    assert_says(&desk.movetext(), "1. e4 $1 {hello} (1. e4 e5)");
}

#[test]
fn what_leaves_the_moves_behind_says_where_they_are() {
    for change in ["resign", "remove a2", "turn black"] {
        let desk = Desk::scripted("1. e4 e5\ngoto start\n");
        assert_says(&desk.run(change).exits(0).err, "`pgn --all` has them");
        assert_says(&desk.ok("pgn --all"), "1. e4 e5");
    }
}

#[test]
fn side_lines_that_begin_alike_can_each_be_entered() {
    let desk = Desk::imported("1. e4 (1. d4 d5) (1. d4 Nf6) *");
    let script = "goto start\n1. d4 Nf6\nnote Indian\n";
    assert!(
        !desk
            .feed("run", script)
            .exits(0)
            .err
            .contains("starts a side line")
    );
    assert_eq!(desk.movetext(), "1. e4 (1. d4 d5) (1. d4 Nf6 {Indian}) *");
}

#[test]
fn a_comment_after_a_side_line_outlives_it() {
    let desk = Desk::imported("1. e4 (1. d4) {why} e5 *");
    desk.feed("run", "goto start\nd4\nline delete\n").exits(0);
    assert_eq!(desk.movetext(), "1. e4 {why} 1... e5 *");
}

#[test]
fn a_game_that_ends_on_an_empty_board_is_still_among_all_games() {
    let desk = Desk::after(OPENING);
    desk.write("board.csv", "0,0,0,0,0,0,0,0\n".repeat(8));
    desk.ok("new");
    assert_says(&desk.ok("pgn --all"), OPENING);
}
