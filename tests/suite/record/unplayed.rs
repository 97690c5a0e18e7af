//! Lines that were not played, marks, and results that the board does not show.

use crate::desk::{Desk, assert_says};

#[test]
fn conditional_moves_join_the_main_line_only_when_they_are_played() {
    let desk = Desk::after("1. d4 Nf6 2. c4");
    let before = desk.ok("fen");
    desk.ok("line add '{If} 2... e6 3. Nc3! {pin} (3. g3) Bb4'");
    desk.is_at(&before);
    assert_eq!(
        desk.movetext(),
        "1. d4 Nf6 2. c4 (2. c4 {If} 2... e6 3. Nc3 $1 {pin} (3. g3) 3... Bb4) *"
    );
    assert_eq!(desk.json("moves")["moves"].as_array().unwrap().len(), 3);
    assert_eq!(Desk::imported(desk.ok("pgn")).movetext(), desk.movetext());

    let stored = desk.stored();
    assert_eq!(desk.run("1. e6").exits(0).out, "e6\n");
    desk.ok("g3");
    assert_says(&desk.movetext(), "e6 3. g3 (3. Nc3 $1 {pin} 3... Bb4) *");
    desk.restore(&stored);
    assert_eq!(desk.run("g6").err, "");
    assert_says(&desk.movetext(), "2. c4 g6 ({If} 2... e6");
}

#[test]
fn an_imported_continuation_is_the_same_as_an_added_one() {
    let imported = Desk::imported("1. e4 e5 (1... e5 2. Nf3 Nc6) *");
    let added = Desk::scripted("1. e4 e5\nline add 2. Nf3 Nc6");
    for desk in [imported, added] {
        desk.ok("Nf3");
        assert_eq!(desk.movetext(), "1. e4 e5 2. Nf3 (2. Nf3 Nc6) *");
        desk.ok("undo");
        assert_eq!(desk.movetext(), "1. e4 e5 (1... e5 2. Nf3 Nc6) *");
    }
}

#[test]
fn a_line_is_added_whole_or_not_at_all_and_shares_what_is_there() {
    let desk = Desk::after("new");
    desk.ok("line add '1. e4 {main} e5 (1... c5) 2. Nf3'");
    assert_eq!(
        desk.ok("moves").lines().next(),
        Some("<here> 1. e4 {main} 1... e5")
    );
    desk.ok("goto main");
    desk.refuses("line add 'Nc6 (2... d6 3. Ke3)'", "bad-geometry", "e3");
    desk.fails("line add 'Nc6 oops'", 2, "not-a-move", "oops");
    desk.ok("line add --at start '1. e4 {main} c5 2. c3'");
    assert_eq!(
        desk.movetext(),
        "1. e4 {main} 1... e5 (1... c5 2. c3) 2. Nf3 *"
    );
    assert_says(&desk.ok("undo"), "1 step");
    assert_eq!(desk.movetext(), "1. e4 {main} 1... e5 (1... c5) 2. Nf3 *");
    desk.fails("Nc6 '{good}'", 2, "not-a-move", "`line add`");
}

#[test]
fn analysis_after_a_result_can_be_entered() {
    let desk = Desk::scripted("1. d4 d5 2. c4 e6\ngoto 2\nresign black");
    assert_eq!(
        desk.movetext(),
        "1. d4 d5 2. c4 (2. c4 e6) {White wins by resignation} 1-0"
    );
    desk.refuses("c6", "game-over", "`line add`");
    desk.ok("2... e6 3. Nc3");
    assert_eq!(desk.result(), "none");
    desk.ok("goto main");
    assert_eq!(desk.result(), "1-0 resignation");
    desk.ok("line add c6");
    assert_says(&desk.movetext(), "(2. c4 e6 (2... c6) 3. Nc3)");
}

#[test]
fn what_follows_either_of_two_twins_can_be_played() {
    let text = "1. e4 (1. e4 e5 2. Nf3 Nc6 3. Bb5) 1... e5 2. Nf3 d6 *";
    let desk = Desk::imported(text);
    desk.ok("goto start");
    let told = desk.run("1. e4 e5 2. Nf3 Nc6 3. Bb5").exits(0).err;
    assert!(!told.contains("starts a side line"), "{told}");
    assert_eq!(desk.movetext(), text);
}

#[test]
fn a_side_line_moves_up_one_place_at_a_time() {
    let desk = Desk::imported("1. e4 (1. d4) (1. c4 e5) 1-0");
    desk.refuses("line up", "no-such-move", "no side line");
    desk.feed("run", "goto start\n1. c4 e5").exits(0);
    assert_eq!(desk.run("line up").exits(0).err, "");
    assert_eq!(desk.movetext(), "1. e4 (1. c4 e5) (1. d4) 1-0");
    let told = desk.run("line up").exits(0).err;
    assert_says(&told, "now the main line");
    assert_says(&told, "the result 1-0 goes");
}

#[test]
fn a_mark_replaces_one_of_its_own_kind() {
    let desk = Desk::scripted("1. e4 e5 2. Ke2\nnote bold");
    for words in [
        "--mark '!'",
        "--mark ±",
        "--mark '$140'",
        "--mark '??'",
        "--mark -+",
    ] {
        desk.ok(&format!("note {words}"));
    }
    desk.ok("note --at 1 --mark '!?' first");
    desk.ok("note --clear");
    assert_eq!(
        desk.movetext(),
        "1. e4 $5 {first} 1... e5 2. Ke2 $4 $140 $19 *"
    );
    desk.ok("note --mark ''");
    assert_says(&desk.movetext(), "2. Ke2 *");
    desk.fails("note --mark good", 2, "usage", "no mark");
    desk.refuses("note --at start --mark '!'", "no-such-move", "no move");
}

#[test]
fn a_result_is_recorded_changed_and_taken_away() {
    let desk = Desk::scripted("1. e4 e5\ngoto 1\nresult 1-0 --reason 'time forfeit'");
    assert_eq!(desk.movetext(), "1. e4 e5 1-0");
    assert_eq!(desk.ok("tag Termination"), "time forfeit");
    desk.ok("goto main");
    desk.ok("result 0.5-0.5");
    assert_eq!(desk.result(), "1/2-1/2 recorded");
    desk.ok("result 1-0");
    assert_eq!(desk.ok("tag"), "");
    desk.ok("result '*'");
    desk.ok("Nf3");
    desk.fails("result 2-0", 2, "usage", "no result");

    let mate = Desk::after("1. f3 e5 2. g4 Qh4");
    mate.refuses("result 1-0", "game-over", "checkmate");
    mate.refuses("result '*'", "game-over", "checkmate");
    mate.ok("result 0-1");
    assert_eq!(mate.result(), "0-1 checkmate");
}

#[test]
fn a_result_that_pgn_has_no_form_for_is_refused() {
    let desk = Desk::scripted("e4\nresult 1-0 --reason forfeit\n");
    desk.fails("result 1/2-0", 2, "usage", "1/2-0");
}

#[test]
fn a_line_cannot_begin_with_a_null_move_on_an_open_turn() {
    let desk = Desk::bare("4k3/8/8/8/8/8/8/R3K3");
    desk.ok("note hello");
    desk.write("board.csv", desk.read("board.csv") + "Black to move\n");
    desk.refuses("line add '1... -- 2. Ra2'", "wrong-turn", "null move");
    assert_says(
        &desk.run("a1 a2").exits(0).err,
        "the sheet says Black is to move",
    );
}

#[test]
fn two_imported_marks_do_not_run_into_one() {
    let desk = Desk::imported("1. e4! $2 *");
    desk.ok("goto start");
    assert_eq!(desk.ok("moves"), "<here> 1. e4! $2");
}

#[test]
fn a_merged_board_brings_its_turn() {
    let desk = Desk::after("e4");
    desk.ok("import '4k3/8/8/8/8/8/8/R3K3 b - -' --merge");
    assert_eq!(desk.json("status")["turn"], "black");
}

#[test]
fn an_old_ending_gets_its_termination_back() {
    let desk = Desk::imported("[Termination \"time forfeit\"] 1. e4 e5 2. Nf3 1-0");
    desk.feed("run", "goto 1\nresign\ngoto 2\nline main\n")
        .exits(0);
    assert_eq!(desk.ok("tag Termination"), "time forfeit");
}

#[test]
fn joining_two_lines_keeps_a_draw_offer() {
    let desk = Desk::scripted("1. e4 e5\ngoto 1\nc5 draw?\namend 1... e5\n");
    desk.ok("draw");
    assert_eq!(desk.result(), "1/2-1/2 agreement");
}

#[test]
fn only_added_moves_are_prose_in_a_script() {
    let desk = Desk::scripted("e4\ngoto start\nd4\nline main #promote\n");
    assert_eq!(desk.movetext(), "1. d4 (1. e4) *");
}
