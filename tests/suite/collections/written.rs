//! What is written of a row: the names of its columns, its tags in PGN, and its files.

use serde_json::json;

use super::{FOR_WHITE, column, faulty, objects, on};
use crate::desk::{Desk, assert_says};

/// The tag pairs of each game in PGN, but for those that say "unknown".
fn tags(table: &str) -> Vec<Vec<String>> {
    let pgn = on(table, "games --format pgn").exits(0).out;
    let headers = pgn.split("\n\n").filter(|part| part.starts_with('['));
    let is_known = |line: &&str| !line.contains("\"?") && !line.starts_with("[Result ");
    let pairs = |header: &str| header.lines().filter(is_known).map(String::from).collect();
    headers.map(pairs).collect()
}

#[test]
fn each_prints_no_name_twice() {
    let table = "moves,game,answer,tag:answer,N,N,N_2\ne4,a,b,c,,e,f\n";
    let ran = on(table, "each fen").exits(0);
    assert_eq!(
        ran.out.lines().next().unwrap(),
        "game,moves,tag:game,tag:answer_2,tag:answer,N,N_3,N_2,answer,problem"
    );
    assert!(!ran.err.contains("warning"), "{ran:?}");
    assert_eq!(
        objects(&on(table, "each fen --json"))[0]["tags"],
        json!({ "game": "a", "answer": "b", "tag:answer": "c", "N_3": "e", "N_2": "f" })
    );

    let chosen = on(table, "each fen --tags game,N_2,N_2").exits(0);
    assert_says(
        &chosen.out,
        "game,tag:game,N_2,N_2_2,answer,problem\n1,a,f,f,",
    );
    assert_eq!(
        objects(&on(table, "each fen --tags game,N_2,N_2 --json"))[0]["tags"],
        json!({ "game": "a", "N_2": "f", "N_2_2": "f" })
    );
}

#[test]
fn names_that_differ_in_letter_case_stay_with_one_warning() {
    let ran = on("moves,Answer,n,N\ne4,a,b,c\nd4,a,b,c\n", "each fen").exits(0);
    assert_says(&ran.out, "game,moves,Answer,n,N,answer,problem\n");
    assert_eq!(ran.err.matches("letter case").count(), 1);
}

#[test]
fn games_keeps_its_header_and_loses_no_key() {
    let table = "moves,score,tag:score\ne4,a,b\n";
    let listed = on(table, "games --tags score,tag:score");
    assert_says(&listed.out, ",problem,score,tag:score\n");
    let row = &objects(&on(table, "games --tags score,tag:score --json"))[0];
    assert_eq!([&row["tag:score_2"], &row["tag:score"]], ["a", "b"]);
}

#[test]
fn a_date_is_written_as_pgn_has_it_unless_that_takes_a_guess() {
    for (cell, date) in [
        ("2024-03-05", "2024.03.05"),
        ("2024/3/5", "2024.03.05"),
        ("2024-03-05 00:00:00", "2024.03.05"),
        ("2024-03", "2024.03.??"),
        ("1858.0", "1858.??.??"),
        ("2024.??.??", "2024.??.??"),
        ("2024.1", "2024.1"),
        ("03/05/2024", "03/05/2024"),
        ("2024-25", "2024-25"),
        ("2024-03-05 or so", "2024-03-05 or so"),
    ] {
        let table = format!("moves,date\ne4,{cell}\n");
        assert_eq!(tags(&table), [[format!("[Date \"{date}\"]")]]);
        assert_eq!(column(&on(&table, "games"), "date"), [cell]);
    }
    assert_eq!(
        tags("moves,utcdate\ne4,2024-03-05T14:30:00\n"),
        [[r#"[UTCDate "2024.03.05"]"#, r#"[UTCTime "14:30:00"]"#]]
    );
}

#[test]
fn standard_tags_get_their_capitals_and_whole_numbers() {
    let table = "moves,eco,whiteelo,round,eval\ne4,B00,1500.0,3.10,1.0\n";
    let expected = [
        r#"[Round "3.10"]"#,
        r#"[ECO "B00"]"#,
        r#"[WhiteElo "1500"]"#,
        r#"[eval "1.0"]"#,
    ];
    assert_eq!(tags(table), [expected]);
    assert_eq!(column(&on(table, "each fen"), "whiteelo"), ["1500.0"]);
}

#[test]
fn a_column_has_one_tag_in_every_row() {
    let table = "moves,Имя,Тема,setup,a b,a-b\ne4,1,2,3,4,4\nd4,,2,3,,4\n";
    let pair = |(name, value): (&str, u8)| format!("[{name} \"{value}\"]");
    let [name, theme, setup, spaced, hyphened] = [
        ("Column", 1),
        ("Column_2", 2),
        ("SetUp_2", 3),
        ("a_b", 4),
        ("a_b_2", 4),
    ]
    .map(pair);
    let games = tags(table);
    assert_eq!(games[0], [&*name, &theme, &setup, &spaced, &hyphened]);
    assert_eq!(games[1], [theme, setup, hyphened]);
}

#[test]
fn a_column_and_the_games_own_tag_hide_neither() {
    let row = |own, cell| format!("\"[White \"\"{own}\"\"] 1. e4\",{cell}\n");
    let rows = [("?", "Ames"), ("Ames", "?"), ("Ames", ""), ("Bell", "Ames")];
    let rows = rows.map(|(own, cell)| row(own, cell)).concat();
    let games = tags(&format!("pgn,white\n{rows}"));
    assert_eq!(games[..3], [[r#"[White "Ames"]"#]; 3]);
    assert_eq!(games[3], [r#"[White "Ames"]"#, r#"[White_2 "Bell"]"#]);
}

#[test]
fn force_replaces_an_old_file_and_never_another_rows() {
    let desk = Desk::with("moves,Name\ne4,a\nd4,a\nc4,link\n");
    desk.write("a.pgn", "old");
    #[cfg(unix)]
    std::os::unix::fs::symlink("./a.pgn", desk.path("link.pgn")).unwrap();
    let ran = desk.run("each export {Name}.pgn --force").exits(3);
    assert_eq!(faulty(&ran), if cfg!(unix) { &[2, 3][..] } else { &[2] });
    assert_says(&column(&ran, "problem")[1], "game 1");
    assert_says(&desk.read("a.pgn"), "1. e4");
}

#[test]
fn a_bidirectional_control_stays_in_a_pipe_and_out_of_a_files_name() {
    let desk = Desk::with(format!("fen,Name\n{FOR_WHITE},a\u{202e}b\n"));
    let ran = desk.run("each export {Name}.svg").exits(0);
    assert_eq!(column(&ran, "Name"), ["a\u{202e}b"]);
    assert_eq!(desk.names(), ["a_b.svg", "board.csv"]);
}

#[cfg(unix)]
mod readers_and_engines {
    use super::*;
    use crate::exchange::mock::{ENGINE, install};

    /// With more text than a pipe holds, so that the reader leaves before the last row.
    fn long_rows(first_move: &str) -> Desk {
        let row = |moves| format!("{moves},{}\n", "x".repeat(20_000));
        let others = row("e4").repeat(39);
        Desk::with(format!("moves,Note\n{}{others}", row(first_move)))
    }

    fn exit_before_head(desk: &Desk, words: &str) -> String {
        desk.shell(&format!(
            "(boardedit board.csv {words}; echo $? > exit) | head -n 2"
        ));
        desk.read("exit").trim().into()
    }

    #[test]
    fn every_file_is_exported_though_the_reader_leaves() {
        let desk = long_rows("e4");
        assert_eq!(exit_before_head(&desk, "each export {game}.pgn"), "0");
        let files = desk.names().into_iter().filter(|it| it.ends_with(".pgn"));
        assert_eq!(files.count(), 40);
    }

    #[test]
    fn a_failure_keeps_its_exit_code_when_the_reader_leaves() {
        for words in [
            "games --tags Note",
            "games --format pgn",
            "positions --tags Note",
            "each fen",
        ] {
            assert_eq!(exit_before_head(&long_rows("e5"), words), "1", "{words}");
            assert_eq!(exit_before_head(&long_rows("e4"), words), "0", "{words}");
        }
    }

    #[test]
    fn an_engine_that_cannot_start_is_tried_once_and_ends_the_run() {
        for body in ["exit 1", "read -r line; echo uciok"] {
            let desk = Desk::with(format!("moves\ne5\n{}", "e4\n".repeat(50)));
            install(&desk, body);
            let ran = desk.run(&format!("each hint {ENGINE} --jobs 4")).exits(4);
            assert_eq!(column(&ran, "game"), ["1"]);
            assert_says(&ran.err, "the engine stopped");
            assert_eq!(desk.read("pids").lines().count(), 1);
        }
    }
}
