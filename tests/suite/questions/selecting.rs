//! `--select`: which columns are printed, and how.

use super::{BACK_RANK, PUZZLES, WITH_A_BAD_GAME, on, rows};
use crate::desk::assert_says;

#[test]
fn columns_come_in_order_under_their_new_names() {
    let ran = on(
        WITH_A_BAD_GAME,
        "games --game 3 --select 'eco,n=plies,{White},reason,moves'",
    );
    assert_eq!(
        ran.exits(0).out,
        "eco,n,White,reason,moves\nA00,4,Cy,checkmate,f3 e5 g4 Qh4#\n"
    );
    for twice in ["game,game", "a=game,a=plies", "*,Name"] {
        assert_says(
            &on(PUZZLES, &format!("games --select '{twice}'"))
                .exits(2)
                .err,
            "twice",
        );
    }
    on(PUZZLES, "games --select game --format pgn").exits(2);
}

#[test]
fn selecting_the_usual_columns_prints_the_usual_rows() {
    for (command, usual) in [
        (
            "games",
            "game,event,date,white,black,score,plies,fen,problem",
        ),
        ("positions", "game,ply,turn,squares,san,uci,score,fen"),
        ("each fen", "game,answer,problem"),
    ] {
        let selected = on(WITH_A_BAD_GAME, &format!("{command} --select {usual}")).exits(1);
        assert_eq!(selected.out, on(WITH_A_BAD_GAME, command).out);
    }
}

#[test]
fn a_field_has_one_type_in_json() {
    let pgn = "1. d4 {[%eval -1.5] [%clk 0:02:00] solid} d5 {[%eval #7] [%emt 0:01:05]} 1/2-1/2";
    let words =
        "positions --where san --select eval,centipawns,mate,clock,elapsed,comment,score --json";
    assert_eq!(
        on(pgn, words).exits(0).out,
        r##"{"eval":"-1.5","centipawns":-150,"mate":null,"clock":120,"elapsed":null,"comment":"solid","score":0.5}
{"eval":"#7","centipawns":null,"mate":7,"clock":null,"elapsed":65,"comment":null,"score":0.5}
"##
    );
}

#[test]
fn a_star_is_the_files_own_columns() {
    assert_eq!(on(PUZZLES, "games --select '*'").exits(0).out, PUZZLES);
    let ran = on(WITH_A_BAD_GAME, "games --select '*' --where 'not problem'").exits(0);
    assert_eq!(ran.out, "White\nAnn\nCy\n");
    assert_eq!(ran.err.lines().count(), 1);
    assert_says(&ran.err, "\"ECO\"");
}

#[test]
fn a_games_list_takes_a_column_that_is_named_like_a_positions_field() {
    let table = format!("fen,ply,squares\n{BACK_RANK},40,dark\n");
    assert_eq!(rows(&on(&table, "games --select ply,squares")), "40,dark");
    assert_eq!(
        rows(&on(&table, "positions --select ply,own={ply}")),
        "0,40"
    );
    assert_says(&on(&table, "games --where ply").exits(2).err, "{ply}");
}

#[test]
fn only_verbatim_leaves_out_the_guard() {
    let table = format!("fen,Sum\n{BACK_RANK},=1+1\n");
    assert_eq!(rows(&on(&table, "games --select Sum")), "'=1+1");
    assert_eq!(rows(&on(&table, "games --select Sum --verbatim")), "=1+1");
}

#[test]
fn a_problem_that_is_not_printed_goes_to_standard_error() {
    for command in ["games", "each fen"] {
        let warns = |list| {
            on(WITH_A_BAD_GAME, &format!("{command} --select {list}"))
                .err
                .contains("warning: game 2")
        };
        assert!(warns("game") && !warns("why=problem"), "{command}");
    }
}

#[test]
fn a_star_warns_of_cells_that_have_no_column() {
    // The columns are those of the first rows.
    let even = format!("1,{BACK_RANK}\n").repeat(300);
    let table = format!("id,fen\n{even}2,{BACK_RANK},\n3,{BACK_RANK},x\n4,{BACK_RANK},y\n");
    let ran = on(&table, "games --select '*'").exits(0);
    assert_says(&ran.err, "row 302 has more cells than the table");
    assert!(!on(&table, "games --select id").err.contains("more cells"));
}
