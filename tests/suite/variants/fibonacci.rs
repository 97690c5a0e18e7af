use super::start;
use crate::desk::Desk;

fn turn(desk: &Desk, words: &str) -> String {
    let status = desk.json(words);
    format!(
        "{} {}",
        status["turn"].as_str().unwrap(),
        status["moves_left"]
    )
}

#[test]
fn turns_grow_and_check_cuts_one_short() {
    let desk = start("fibonacci");
    let turns = ["e4", "f6", "a3", "a4", "a6", "a5", "b6", "Qh5"].map(|mv| turn(&desk, mv));
    assert_eq!(
        turns,
        [
            "black 1", "white 2", "white 1", "black 3", "black 2", "black 1", "white 5", "black 8"
        ]
    );
    desk.refuses("Ra7", "king-in-check", "the queen on h5");
}

#[test]
fn en_passant_is_a_turns_first_move_against_the_others_last() {
    let after = |words| {
        let desk = start("fibonacci");
        desk.ok(&format!("1. e4 a6 2. e5 h3 {words}"));
        desk
    };
    assert_eq!(after("a5 a4 d5").ok("exd6"), "exd6");
    after("a5 d5 a4").refuses("exd6", "nothing-to-capture", "d6");
    after("a5 a4 d5 h4").refuses("exd6", "nothing-to-capture", "d6");
}

#[test]
fn no_move_in_mid_turn_is_stalemate() {
    assert_eq!(
        Desk::game("fibonacci", "k7/8/7p/8/7P/1q6/8/K7 w - - 0 2").ok("h5"),
        "h5\nStalemate\ndraw"
    );
}

#[test]
fn neither_repetition_nor_the_clock_draws() {
    let desk = Desk::game("fibonacci", "k7/8/8/8/8/8/8/K6R w - - 149 9");
    let status = desk.json(&"Rh2 Rh1 ".repeat(6));
    assert!(status["result"].is_null() && status["can_claim_draw"] == false);
}

#[test]
fn an_edit_in_mid_turn_keeps_the_moves_left_through_pgn() {
    let desk = start("fibonacci");
    desk.ok("1. e4 e5 2. d4");
    assert_eq!(turn(&desk, "remove a2"), "white 1");
    desk.write("game.pgn", desk.ok("pgn"));
    assert_eq!(turn(&desk, "import game.pgn"), "white 1");
}
