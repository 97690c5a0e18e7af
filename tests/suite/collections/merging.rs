//! `import --merge`.

use super::{FOR_WHITE, PUZZLES};
use crate::desk::{AFTER_E4, Desk, START, assert_says, csv};

#[test]
fn games_become_one_tree_in_one_step_and_only_once() {
    let games = "1. c4 {flank} e5 2. g3 *\n\n1. c4 {flank} Nf6 *\n\n1. b3 *\n";
    let tree = "1. c4 {flank} (1. b3) 1... e5 (1... Nf6) 2. g3 *";
    let desk = Desk::after("new");
    assert_says(
        &desk.feed("import - --merge", games).exits(0).out,
        "merged 3 games",
    );
    assert_eq!(desk.movetext(), tree);
    desk.ok("undo");
    assert_eq!(desk.movetext(), "*");
    for _ in 0..2 {
        desk.feed("import - --merge", games).exits(0);
        assert_eq!(desk.movetext(), tree);
    }
}

#[test]
fn the_present_and_the_main_line_stay_and_rows_can_be_chosen() {
    let table = "name\tpgn\nFrench\t1. e4 e6\nDutch\t1. d4 f5\nOld Benoni\t1. d4 c5\n";
    let desk = Desk::after("e4");
    desk.feed("import - --merge --game 1-2", table).exits(0);
    desk.is_at(AFTER_E4);
    assert_eq!(desk.movetext(), "1. e4 (1. e4 e6) (1. d4 f5) *");
}

#[test]
fn a_bad_game_and_one_from_another_position_are_left_out() {
    let games = format!("1. c4 Ke7 *\n\n[FEN \"{FOR_WHITE}\"]\n\n1. Qd2 *\n\n1. g3 *\n");
    let desk = Desk::after("new");
    let ran = desk.feed("import - --merge", games).exits(0);
    assert_says(&ran.err, "game 1, move 1 (Black)");
    assert_says(&ran.err, "game 2: it starts from another position");
    assert_eq!(desk.movetext(), "1. g3 *");

    let stored = desk.stored();
    desk.feed("import - --merge", "1. c4 Ke7 *").exits(1);
    assert_says(
        &desk.feed("import - --merge", PUZZLES).err,
        "3 more games have this problem",
    );
    assert!(desk.stored() == stored);
}

#[test]
fn a_board_is_taken_as_an_edit_of_the_game() {
    let desk = Desk::bare(START);
    desk.ok("tag Event Club");
    desk.feed("import - --merge", csv(AFTER_E4)).exits(0);
    desk.is_at(AFTER_E4);
    assert_eq!(desk.movetext(), "1. e4 *");
    assert_says(&desk.ok("pgn"), "[Event \"Club\"]");
}

#[test]
fn the_hint_for_a_workbook_that_fits_the_game_works() {
    let later = Desk::after("1. d4 d5 2. c4");
    later.ok("export later.xlsx");
    let desk = Desk::after("1. d4 d5");
    std::fs::copy(later.path("later.xlsx"), desk.path("later.xlsx")).unwrap();
    let said = desk.run("import later.xlsx").exits(0).err;
    let (_, hint) = said.split_once("to go on with that").unwrap();
    for command in hint.lines().next().unwrap().split('`').skip(1).step_by(2) {
        desk.ok(command);
    }
    assert_eq!(desk.movetext(), "1. d4 d5 2. c4 *");
}

#[test]
fn games_are_not_merged_where_nothing_would_keep_them() {
    let desk = Desk::after("new");
    desk.write("games.pgn", "1. d4 *");
    desk.fails(
        "import games.pgn --merge --no-history",
        2,
        "usage",
        "only a history",
    );
}
