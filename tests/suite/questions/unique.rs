//! `--unique`: the first row with each set of values.

use super::{WITH_A_BAD_GAME, on, rows};

#[test]
fn the_first_kept_row_stays_with_any_number_of_jobs() {
    let row = |number| format!("{},{},e4\n", number % 7, number % 11);
    let table = format!("A,B,moves\n{}", (1..=600).map(row).collect::<String>());
    let first: Vec<String> = (101..=177).map(|it| it.to_string()).collect();
    for command in ["games", "positions", "each fen", "each fen --where answer"] {
        for jobs in [1, 2, 7] {
            let words =
                format!("{command} --where 'game > 100' --unique A,B --select game --jobs {jobs}");
            assert_eq!(
                rows(&on(&table, &words).exits(0)),
                first.join(" "),
                "{words}"
            );
        }
    }
}

#[test]
fn values_do_not_run_together() {
    let table = "A,B,moves\nab,c,e4\na,bc,e4\nab,c,d4\n";
    assert_eq!(rows(&on(table, "games --unique A,B --select game")), "1 2");
}

#[test]
fn every_format_drops_duplicates() {
    let pgn = "1. d4 d5 2. c4 *\n\n1. c4 d5 2. d4 *\n\n1. d2d4 {again} d5 2. c4 *\n";
    assert_eq!(
        on(pgn, "games --unique moves --format pgn").out,
        on(pgn, "games --game 1-2 --format pgn").out
    );
    assert_eq!(
        on(pgn, "games --unique fen --format html").out,
        on(pgn, "games --game 1 --format html").out
    );
    assert_eq!(
        rows(&on(pgn, "positions --unique epd --select game,ply")),
        "1,0 1,1 1,2 1,3 2,1 2,2"
    );
    assert_eq!(
        rows(&on(pgn, "each --ply 1 fen --unique epd --select game")),
        "1 2"
    );
}

#[test]
fn games_are_not_the_same_for_what_they_lack() {
    let twice = WITH_A_BAD_GAME.repeat(2);
    for words in [
        "games --unique moves",
        "each fen --unique moves",
        "each --at end fen --unique answer",
    ] {
        let ran = on(&twice, &format!("{words} --select game")).exits(1);
        assert_eq!(rows(&ran), "1 2 3 5", "{words}");
    }
    let short = on(
        "1. e4 *\n\n1. d4 *\n",
        "each --ply 2 fen --unique epd,problem --select game",
    );
    assert_eq!(rows(&short), "1 2");
}
