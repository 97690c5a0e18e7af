//! The quick replay of `games` and the whole one of `import` tell the same of a game.

use boardedit::{Game, Outcome, PgnGames};

use crate::desk::{Desk, assert_says};

/// The result and the warnings of the first game, on which both replays agree.
#[track_caller]
fn read(pgn: &str) -> (&'static str, String) {
    let quick = PgnGames::new(pgn.as_bytes()).next().unwrap().unwrap();
    let mut whole = Game::from_pgn(pgn).unwrap();
    let result = |outcome: Option<Outcome>| outcome.map_or("*", Outcome::result);
    assert_eq!(result(quick.result), result(whole.outcome()), "{pgn}");
    assert_eq!(quick.warnings, whole.take_remarks(), "{pgn}");
    (result(quick.result), quick.warnings.join("\n"))
}

#[test]
fn an_ending_gives_the_result_and_other_draws_yield() {
    let mate = "1. f3 e5 2. g4 Qh4#";
    let stalemate = "[FEN \"k7/8/8/1Q6/8/8/8/K7 w - -\"] 1. Qb6";
    let bare_kings = "[FEN \"4k3/8/8/8/8/8/4p3/4K3 w - -\"] 1. Kxe2";
    let fivefold = "Nf3 Nf6 Ng1 Ng8 ".repeat(4);
    for (moves, stated, result) in [
        (mate, "*", "0-1"),
        (mate, "0-1", "0-1"),
        (stalemate, "", "1/2-1/2"),
        (bare_kings, "1-0", "1-0"),
        (bare_kings, "*", "1/2-1/2"),
        (&fivefold, "0-1", "0-1"),
        (&fivefold, "*", "1/2-1/2"),
    ] {
        assert_eq!(read(&format!("{moves} {stated}")), (result, String::new()));
    }
    for (moves, result) in [(mate, "0-1"), (stalemate, "1/2-1/2")] {
        let (read, warnings) = read(&format!("{moves} 1-0"));
        assert_eq!(read, result);
        assert_says(&warnings, "the result 1-0 is left out");
    }
}

#[test]
fn both_warn_of_tags_and_stray_text() {
    for (pgn, says) in [
        ("[White \"A\"] [white \"B\"] 1. e4", "and again as"),
        ("1. e4 1-0 Black resigned", "part of no game"),
        ("> 1. e4", "before the first move"),
    ] {
        assert_says(&read(pgn).1, says);
    }
}

#[test]
fn moves_after_a_semicolon_get_a_warning() {
    for pgn in [
        "1. d4 d5; 2. c4 e6",
        "1. d4;d5",
        "1. d4 ; 1... d5",
        "; 1. d4\n1. e4",
    ] {
        assert_says(&read(pgn).1, "follows a semicolon");
    }
    for comment in ["the usual", "5. c4 comes later", "d5 is solid", "--"] {
        assert_eq!(read(&format!("1. d4 d5; {comment}\n2. c4")).1, "");
    }
}

#[test]
fn a_comment_that_swallows_games_is_told_of() {
    let swallowing = "1. e4 {oops *\n1. d4 *\n1. c4 {fine} e5 *";
    assert_says(&read(swallowing).1, "2 later games");
    assert_eq!(read("1. e4 {Or\n1. d4} e5").1, "");
    for bad in ["1. e4 {oops\n1. d4 *", "1. e4 {oops\n1. d4 {fine} d4"] {
        assert_says(
            &Game::from_pgn(bad).unwrap_err().to_string(),
            "1 later game",
        );
    }
}

#[test]
fn a_nul_at_the_end_of_a_line_is_nothing() {
    let pgn = "[White \"A\"]\n\n1. e4 {one\ntwo} e5\n2. Nf3 1-0\n\n1. d4 *\n";
    let games =
        |pgn: &str| -> Vec<_> { PgnGames::new(pgn.as_bytes()).map(Result::unwrap).collect() };
    for ending in ["\0\n", "\0\0\r\n", "\r\0\n", "\n\0"] {
        assert_eq!(games(&pgn.replace('\n', ending)), games(pgn), "{ending:?}");
    }
    assert!(Game::from_pgn("[White \"A\"] 1. e4 \0\0 e5").is_err());
}

#[test]
fn an_evaluation_loses_its_depth() {
    for (written, shown) in [
        ("0.16/16", "0.16"),
        ("-1.5,20", "-1.5"),
        ("+0.3 / 9", "+0.3"),
        ("14,24", "0.14"),
        ("-5, 24", "-0.05"),
        ("+1200,1", "12.00"),
        ("3", "3"),
        ("#-3/40", "#-3"),
        ("#2,40", "#2"),
        ("-M4 12", "#-4"),
    ] {
        let pgn = format!("1. e4 {{[%eval {written}]}} *");
        let listed = Desk::empty().call("- positions --notes", pgn).exits(0).out;
        let row = listed.lines().nth(1).unwrap();
        assert_eq!(row.rsplit(',').nth(1), Some(shown), "{written}");
    }
}
