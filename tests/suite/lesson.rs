//! Stepping through a game, and into lines that were not played.

use crate::desk::{AFTER_E4, Desk, START, assert_says};

const FOOL: &str = "1. f3 e5 {Now a blunder. [%clk 0:01:00]} 2. g4?? (2. e4) Qh4# 0-1";

fn conditional() -> Desk {
    Desk::scripted("e4\nline add 1... e5 2. Nf3\nline add 1... c5 2. Nc3 (2. c3) Nc6")
}

#[test]
fn several_half_moves_are_one_step() {
    let desk = Desk::imported(FOOL);
    assert_eq!(desk.ok("goto back 4"), "at the start");
    assert_eq!(desk.ok("goto forward 3"), "after 2. g4");
    desk.refuses("goto forward 2", "no-such-move", "less than 2 half-moves");
    desk.refuses("goto back 4", "no-such-move", "less than 4 half-moves");
    for words in [
        "back 0",
        "back e4",
        "start 2",
        "forward 99999999999999999999",
    ] {
        desk.fails(&format!("goto {words}"), 2, "usage", "");
    }
    desk.ok("undo");
    desk.is_at(START);
}

#[test]
fn an_alternative_is_entered_without_playing_it() {
    let desk = conditional();
    desk.refuses(
        "goto forward e6",
        "no-such-move",
        "goes on with 1... e5 or 1... c5",
    );
    desk.refuses("goto forward e7 e4", "bad-geometry", "e7");
    assert_eq!(
        desk.ok("goto forward c5 Sc3 --letters KDTLS"),
        "after 2. Nc3"
    );
    desk.ok("line up");
    desk.ok("goto main");
    desk.is_at(AFTER_E4);
    assert_says(&desk.movetext(), "1. e4 (1. e4 c5 (1... e5 2. Nf3) 2. Nc3");
}

#[test]
fn an_unplayed_line_says_how_to_play_it() {
    let desk = conditional();
    let told = desk.run("goto forward c5").exits(0).err;
    assert_says(
        &told,
        "the game itself has not gone on (it stands at 1. e4)",
    );
    let told = desk.run("Nc3").exits(0).err;
    assert_says(&told, "`goto main` and then `1... c5 2. Nc3` play it");
    assert_says(
        &desk.json("g6")["warnings"][1].to_string(),
        "has not gone on",
    );
    assert_eq!(desk.run("goto main").err, "");
    desk.ok("1... c5 2. Nc3");
    assert_says(&desk.ok("pgn --bare"), "\n1. e4 c5 2. Nc3 *");

    let told = desk.run("goto forward g6").exits(0).err;
    assert_says(&told, "`line main` makes this line the game");
    desk.ok("line main");
    assert_says(&desk.ok("pgn --bare"), "\n1. e4 c5 2. Nc3 g6 *");
}

#[test]
fn a_played_move_names_its_prepared_replies() {
    let desk = conditional();
    assert_eq!(
        desk.run("c5").err,
        "note: the prepared reply to 1... c5 is 2. Nc3 or 2. c3; `2. Nc3` plays the first\n"
    );
    desk.ok("goto start");
    assert_eq!(desk.run("e4").err, "");
}

#[test]
fn the_prompt_steps_and_shows_notes_and_replies() {
    let desk = Desk::imported(FOOL);
    let ran = desk.feed("play", "back 4\n\nforward\nforward\nforward e4\nback\n");
    assert_says(
        &ran.out,
        "after 1... e5\nNote: Now a blunder.\nNext: 2. g4?? or 2. e4\n",
    );
    assert_eq!(desk.ok("fen"), desk.ok("fen --at 1..."));
    assert_says(&desk.feed("run", "back").exits(2).err, "`goto back`");
}

#[test]
fn a_known_mate_or_one_in_a_side_line_does_not_end_the_prompt() {
    let known = Desk::imported(FOOL);
    let resigned = Desk::imported("1. f3 e5 2. g4 Nc6 0-1");
    for desk in [known, resigned] {
        let lines = "goto 2\nQh4\ngoto start\n";
        assert_says(&desk.feed("play", lines).exits(0).out, "To go on");
        desk.is_at(START);
    }
}

#[test]
fn a_note_at_the_prompt_is_the_rest_of_the_line() {
    for (line, written) in [
        (
            r#"note Mate in 1 # see "page" 4"#,
            r#"e5 {Mate in 1 # see "page" 4}"#,
        ),
        (r#"note "one word""#, "e5 {one word}"),
        (r#"note "this" or "that""#, r#"e5 {"this" or "that"}"#),
        (r#"note "this" # "that""#, r#"e5 {"this" # "that"}"#),
        (r"note 'tis a \ b", r"e5 {'tis a \ b}"),
        ("note #1 --clear", "e5 {#1 --clear}"),
        ("note -- --clear it", "e5 {--clear it}"),
        ("-q note --at 1 --mark '?!' -+ # so", "e4 $6 {-+ # so}"),
        ("note --mark=! --at=1", "e4 $1 e5"),
        ("note --mrak ! slip", "e4 e5 *"),
        ("note it's best --at 1 --mark !", "e4 $1 {it's best}"),
        (r#"note "one word" --at 1"#, "e4 {one word}"),
        (r#"note "try --at 1""#, "e5 {try --at 1}"),
        ("note try --at 1 here", "e5 {try --at 1 here}"),
        ("note no such --flag", "e5 {no such --flag}"),
    ] {
        let desk = Desk::after("1. e4 e5");
        desk.feed("play", line).exits(0);
        assert_says(&desk.movetext(), written);
    }
    assert_eq!(Desk::scripted("e4\nnote a # b").movetext(), "1. e4 {a} *");
}

#[test]
fn a_move_from_outside_is_told_of_as_a_typed_one() {
    let desk = conditional();
    desk.write("board.csv", Desk::after("1. e4 e5").read("board.csv"));
    let told = desk.run("import board.csv --continue").exits(0).err;
    assert_eq!(told.matches("reply to 1... e5 is 2. Nf3").count(), 1);
    let told = conditional().feed("import - --continue", "1. e4 e5 *").err;
    assert_says(&told, "reply to 1... e5 is 2. Nf3");

    let desk = conditional();
    desk.ok("goto forward 2");
    desk.write(
        "board.csv",
        Desk::after("1. e4 e5 2. Nf3 d6").read("board.csv"),
    );
    assert_says(&desk.run("status").err, "has not gone on");
}
