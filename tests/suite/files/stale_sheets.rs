//! A sheet that was saved without reloading invents no move, and the way back that a note names is
//! the right one.

use crate::desk::{Desk, assert_says, csv};

/// The first `undo` that a note names.
#[track_caller]
fn undo_in(notes: &str) -> &str {
    let mut commands = notes.split('`').skip(1).step_by(2);
    commands.find(|it| it.starts_with("undo")).expect(notes)
}

fn save_sheet(desk: &Desk, script: &str) {
    desk.write("board.csv", Desk::scripted(script).read("board.csv"));
}

#[test]
fn a_reply_without_the_last_move_is_a_set_up_that_names_both() {
    for last in ["Bc4", "d4"] {
        let desk = Desk::after(&format!("1. e4 e5 2. {last}"));
        save_sheet(&desk, "1. e4 e5\nturn black\nh6");
        let notes = desk.run("fen").err;
        assert_says(&notes, &format!("lacks 2. {last}"));
        assert_says(&notes, "type `undo` and then `h6`");
        desk.feed("run", "undo\nh6").exits(0);
        assert_eq!(desk.movetext(), format!("1. e4 e5 2. {last} h6 *"));
    }
}

#[test]
fn a_reply_that_ignores_a_check_is_not_recommended() {
    let desk = Desk::after("1. e4 d6 2. Bb5");
    save_sheet(&desk, "1. e4 d6\nturn black\nh6");
    assert_says(
        &desk.run("fen").err,
        "lacks 2. Bb5+, and has a reply that is not legal",
    );
}

#[test]
fn another_last_move_is_a_side_line() {
    let desk = Desk::after("1. d4 d5 2. c4");
    save_sheet(&desk, "1. d4 d5 2. Bf4");
    assert_says(
        &desk.run("fen").err,
        "2. Bf4 starts a side line, beside 2. c4",
    );
    assert_eq!(desk.movetext(), "1. d4 d5 2. c4 (2. Bf4) *");
}

#[test]
fn an_amended_game_is_found_again_in_its_main_line() {
    let desk = Desk::scripted("1. d4 d5 2. c4\namend 1. g3\namend 1. d4");
    save_sheet(&desk, "1. d4 d5");
    assert_eq!(desk.movetext(), "1. d4 d5 2. c4 *");

    let desk = Desk::scripted("1. d4 d5 2. c4 e6\ngoto 2\namend 1. g3\namend 1. d4\namend 2. h3");
    save_sheet(&desk, "1. d4 d5 2. c4");
    assert_eq!(desk.movetext(), "1. d4 d5 2. h3 (2. c4 e6) 2... e6 *");
}

#[test]
fn a_dry_run_names_no_undo() {
    let desk = Desk::after("1. d4 d5");
    let notes = desk.run("remove a2 --dry-run").exits(0).err;
    assert!(
        notes.contains("afresh") && !notes.contains("undo"),
        "{notes}"
    );
}

#[test]
fn the_undo_that_a_note_names_restores_the_game() {
    let mut rng = fastrand::Rng::with_seed(5);
    let state = |desk: &Desk| desk.feed("run", "fen\npgn --all").out;
    for round in 0..24 {
        let desk = Desk::after("new");
        desk.play_randomly(rng.usize(2..8), &mut rng);
        let (before, stored) = (state(&desk), desk.stored());
        desk.ok(&format!("undo {}", rng.usize(1..3)));
        if rng.bool() {
            desk.ok("redo");
        }
        desk.play_randomly(rng.usize(..4), &mut rng);
        let (sheet, fen) = (desk.read("board.csv"), desk.ok("fen"));
        desk.restore(&stored);
        if csv(&fen) == desk.read("board.csv") {
            continue;
        }
        desk.write("other.fen", fen);
        desk.write("game.pgn", "1. a4 h5 2. Ra3 *");
        let commands = [
            "import other.fen --merge",
            "import game.pgn --at start",
            "note x --mark ''",
            "turn black",
            "tag White Ann",
            "fen",
        ];
        let command = commands[round % commands.len()];
        if !command.contains("--merge") {
            desk.write("board.csv", sheet);
        }
        let notes = desk.run(command).err;
        desk.ok(undo_in(&notes));
        assert_eq!(state(&desk), before, "{command}: {notes}");
    }
}
