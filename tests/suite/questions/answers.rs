//! The fields of `each`: those of the position at which the command runs, and of its answer.

use super::{BACK_RANK, PUZZLES, WITH_A_BAD_GAME, asking, assert_keeps, on, rows};
use crate::desk::Desk;

#[test]
fn the_position_is_where_the_command_runs() {
    for (place, row) in [
        ("", "0,f3,f3 e5 g4 Qh4#"),
        ("--ply 3", "3,Qh4#,Qh4#"),
        ("--at end", "4,,"),
    ] {
        let words = format!("each {place} fen --game 3 --select ply,san,line");
        assert_keeps(WITH_A_BAD_GAME, &words, &[("answer = {fen}", row)]);
    }
}

#[test]
fn solve_counts_the_keys_also_where_it_checks_an_answer() {
    let table = format!(
        "FEN,Moves\n{BACK_RANK},Ra8#\n{BACK_RANK},Ra7\n6k1/5ppp/8/8/8/8/8/RR2K3 w - -,Rb8#\n"
    );
    let words = "each solve 1 {line} --select game,keys,mate";
    assert_eq!(rows(&on(&table, words).exits(1)), "1,1,1 2,1,1 3,2,1");
    assert_keeps(
        &table,
        words,
        &[("keys = 1 and not problem", "1,1,1"), ("keys > 1", "3,2,1")],
    );
    assert_eq!(
        rows(&asking(&table, words, "best != {san} and keys = 1").exits(1)),
        "2,1,1"
    );
    assert_keeps(
        PUZZLES,
        "each solve 2 --select best,mate",
        &[("mate < 0", "Qg1+,-2")],
    );
}

#[test]
fn the_answer_is_the_same_text_under_json_and_quiet() {
    let ran = asking(PUZZLES, "each solve 2 --json", "answer ~ 'Rh3#'").exits(0);
    assert!(ran.out.starts_with("{\"game\":2,") && ran.out.lines().count() == 1);
    asking(PUZZLES, "each solve 2 --quiet", "not answer or problem").exits(0);
    asking(PUZZLES, "each solve 1 --quiet", "keys = 0").exits(1);
}

#[test]
fn the_command_does_not_run_for_a_row_that_is_not_kept() {
    let desk = Desk::empty();
    desk.call(
        "- each export {game}.svg --where 'men > 12' --unique turn",
        PUZZLES,
    )
    .exits(0);
    assert_eq!(desk.names(), ["1.svg", "3.svg"]);
}

#[test]
fn only_reaching_needs_a_valid_position() {
    let table = "fen\n8/8/8/8/8/8/8/R7 w - -\n";
    assert_keeps(table, "each fen --select pieces", &[("men = 1", "Rv")]);
    on(table, "each fen --reaching e4").exits(3);
}

#[cfg(unix)]
#[test]
fn an_engines_answer_is_from_whites_side() {
    let desk = Desk::empty();
    desk.write(
        "engine",
        "#!/bin/sh
while read -r word rest; do case $word in
    uci) echo uciok ;;
    isready) echo readyok ;;
    go) echo 'info depth 1 score cp 25 pv e7e5 g1f3'; echo 'bestmove e7e5' ;;
    quit) exit ;;
esac; done
",
    );
    desk.shell("chmod +x engine");
    let position = crate::desk::AFTER_E4.strip_suffix(" 0 1").unwrap();
    let suite = format!("{position} bm c5 e5;\n{position} bm d5;\n");
    let run = |words| {
        rows(
            &desk
                .call(
                    &format!("- each {words} --engine ./engine --depth 1"),
                    &suite,
                )
                .exits(0),
        )
    };
    assert_eq!(
        run("analyse --game 1 --select best,centipawns,mate,pv"),
        "e5,-25,,e5 Nf3"
    );
    assert_eq!(
        run("hint --where 'best != {bm}' --select game,best"),
        "2,e5"
    );
}
