//! `play`, from a pipe.

use crate::desk::{AFTER_E4, Desk, START, assert_says};

#[test]
fn a_refused_move_gets_its_reason_and_the_same_prompt() {
    let desk = Desk::bare(START);
    let ran = desk.feed("play", "e2 e4\ne2 e4\nwhat\nhelp\n").exits(0);
    assert_eq!(
        (
            ran.out.matches("White move: ").count(),
            ran.out.matches("Black move: ").count()
        ),
        (1, 4)
    );
    assert_says(&ran.out, "4|__|__|__|__|wP|__|__|__|4");
    assert_says(&ran.out, "resign");
    assert_says(&ran.err, "no piece on e2");
    desk.is_at(AFTER_E4);
}

#[test]
fn news_comes_in_a_box_and_the_end_ends_it() {
    let desk = Desk::after("1. e4 f6");
    assert_says(
        &desk.feed("play", "Qh5\nundo\n").out,
        "+-------+\n| Check |\n+-------+\n",
    );
    let out = desk.feed("play", "d4\ng5\nQh5\nnew\n").exits(0).out;
    assert_says(&out, "| Checkmate  |\n| White wins |\n");
    assert_eq!(desk.result(), "1-0 checkmate");
    assert_says(
        &desk.feed("play", "").exits(0).err,
        "`undo` or `new` plays on",
    );
}

#[test]
fn draws_by_agreement_and_by_rule() {
    let out = Desk::bare("4k3/p7/8/8/8/8/8/4K2R")
        .feed("play", "e1 g1draw?\ndraw\n")
        .out;
    assert_says(&out, "White offers a draw");
    assert_says(&out, "| draw |");
    let desk = Desk::bare("k7/6P1/8/8/8/8/8/K7");
    assert_says(
        &desk.feed("play", "g7 g8 N\nKa7\n").out,
        "insufficient material",
    );
    assert_eq!(desk.ok("at a8"), "black king");
}

#[test]
fn neither_an_edit_nor_an_undo_ends_it() {
    let desk = Desk::after("resign");
    desk.ok("new --empty");
    let out = desk
        .feed("play", "undo\nredo\nput wK g1\nput bK g8\nput wR a1\n")
        .exits(0)
        .out;
    assert_says(&out, "took back 1 step, into another game");
    assert_eq!(desk.ok("at a1"), "white rook");
}

#[test]
fn it_takes_a_style_and_a_side_and_names_the_last_move() {
    let out = Desk::after("e4")
        .feed("play --flip --style letters", "e5\n")
        .out;
    assert_says(&out, "  h g f e d c b a\nMove 1, after 1. e4\n");
    assert_says(&out, "  h g f e d c b a\nMove 2, after 1... e5\n");
}

#[test]
fn a_dry_run_line_draws_no_false_board() {
    let out = Desk::bare(START).feed("play", "e4 --dry-run\n").out;
    assert_says(&out, "e4\nWhite move: ");
    assert_eq!(out.matches("|wR|wN|").count(), 1);
}

#[test]
fn an_offer_with_the_move_that_repeats_is_a_claim() {
    let desk = Desk::after("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1");
    desk.feed("play", "Ng8 draw?\ne4\n").exits(0);
    assert_eq!(desk.result(), "1/2-1/2 threefold-repetition");
}

#[test]
fn a_comment_does_not_swallow_the_square_of_a_drop() {
    let desk = Desk::scripted("new --variant madhouse\n1. e4 d5");
    desk.feed("play", "cp exd5 # take\nh8\nh3\n").exits(0);
    assert_eq!(desk.ok("at h3"), "black pawn");
}

#[test]
fn help_names_only_what_works_there() {
    let out = Desk::bare(START).feed("play", "help\nhelp pgn\n").out;
    for absent in ["  run ", "  games ", "  query ", "> FILE", "boardedit FILE"] {
        assert!(!out.contains(absent), "{absent}");
    }
}

#[test]
fn it_ends_at_a_stored_resignation_and_not_at_one_that_is_not_kept() {
    let resigned = Desk::scripted("e4\nresign\ngoto start");
    resigned.feed("play", "e4\ntag White Ann\n").exits(0);
    assert!(!resigned.ok("pgn").contains("Ann"));

    let open = Desk::after("e4");
    open.feed("play", "resign --no-history\ntag White Ann\n")
        .exits(0);
    assert_eq!(open.ok("tag White"), "Ann");
}
