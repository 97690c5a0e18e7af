//! `import --where`.

use super::WITH_A_BAD_GAME;
use crate::desk::{Desk, START, assert_says};

const MATE: &str = "1. f3 e5 2. g4 Qh4# {Black wins by checkmate} 0-1";

#[test]
fn a_bad_game_stops_it_with_a_way_on() {
    let desk = Desk::empty();
    let ran = desk
        .feed("import - --where 'plies = 4'", WITH_A_BAD_GAME)
        .exits(1);
    assert_says(&ran.err, "`and not problem`");
    desk.feed(
        "import - --where 'plies = 9 and not problem'",
        WITH_A_BAD_GAME,
    )
    .exits(3);
    desk.feed("import - --where 'plies = x'", WITH_A_BAD_GAME)
        .exits(2);
    assert!(desk.names().is_empty());
    desk.feed(
        "import - --where 'plies = 4 and not problem'",
        WITH_A_BAD_GAME,
    )
    .exits(0);
    assert_eq!(desk.movetext(), MATE);
}

#[test]
fn the_good_beginning_of_a_bad_game_does_not_pass_for_a_match() {
    let desk = Desk::empty();
    let ran = desk
        .feed("import - --where 'plies = 4' --ply 1", WITH_A_BAD_GAME)
        .exits(0);
    assert_says(&ran.err, "left out");
    assert_eq!(desk.movetext(), "1. f3 *");
}

#[test]
fn a_later_games_tag_is_not_said_to_be_missing() {
    let warning = |tag| {
        Desk::empty()
            .feed(&format!("import - --where 'not {tag}'"), WITH_A_BAD_GAME)
            .exits(0)
            .err
    };
    assert_eq!(warning("ECO"), "");
    assert_says(&warning("EKO"), "no game has");
}

#[test]
fn merge_and_continue_take_the_chosen_games() {
    let desk = Desk::bare(START);
    desk.feed(
        "import - --merge --where 'reaches(check) and not problem'",
        WITH_A_BAD_GAME,
    )
    .exits(0);
    assert_says(&desk.movetext(), "1. e4 (1. f3 e5");
    let desk = Desk::after("f3");
    desk.feed("import - --continue --where 'White = cy'", WITH_A_BAD_GAME)
        .exits(0);
    assert_eq!(desk.movetext(), MATE);
}
