//! What a file is. Every command agrees on it, and the wrong kind gets a command that works.

use zip::CompressionMethod::Deflated;

use super::archives::{gzip, zip};
use super::{FOR_WHITE, PUZZLES, on, workbook};
use crate::desk::{AFTER_E4, Desk, START, assert_says, csv, placement};

const GAME: &str = "[Event \"Club\"]\n\n1. d4 d5 *\n";

/// The commands between backquotes in a hint.
fn suggested(said: &str) -> Vec<&str> {
    let hint = said.split_once("hint: ").map_or("", |(_, hint)| hint);
    hint.split('`').skip(1).step_by(2).collect()
}

#[test]
fn every_command_that_a_hint_suggests_works() {
    let played = Desk::after("e4");
    played.ok("export board.xlsx");
    let exported = std::fs::read(played.path("board.xlsx")).unwrap();
    let table = workbook(&[(
        "May",
        &[["Nr", "Diagram"], ["1", FOR_WHITE], ["2", FOR_WHITE]],
    )]);
    let diagram = played.ok("show --style letters");
    let board = csv(AFTER_E4);
    let [as_file, listed, imported, compared] = [
        "{} fen",
        "{} games",
        "board.csv import {}",
        "board.csv diff {}",
    ];
    let files: [(Vec<u8>, &str, &[&str]); 12] = [
        (FOR_WHITE.into(), "a FEN", &[as_file]),
        (GAME.into(), "PGN", &[as_file, compared, "{} new"]),
        (PUZZLES.into(), "a table", &[as_file, imported, compared]),
        (board.clone().into(), "a board file", &[listed]),
        (diagram.into(), "a diagram", &[as_file, listed]),
        (exported, "a workbook", &[as_file]),
        (table, "this is a", &[as_file, imported, compared]),
        (gzip(GAME), "archive", &[as_file]),
        (gzip(&board), "this is a", &[as_file, listed]),
        (
            zip(Deflated, &[("b", &board)]),
            "this is a",
            &[as_file, listed],
        ),
        (format!("{board}1. e4\n").into(), "both", &[imported]),
        (format!("{board}\n{GAME}").into(), "both", &[imported]),
    ];
    for (content, kind, calls) in files {
        for call in calls {
            let desk = Desk::bare(START);
            desk.write("my file", &content);
            let said = desk.call(&call.replace("{}", "'my file'"), "").exits(3).err;
            assert_says(&said, kind);
            assert!(!suggested(&said).is_empty(), "{said}");
            for command in suggested(&said).iter().filter(|it| **it != "undo") {
                let printed = desk.shell(&format!("{command} && echo works"));
                assert!(printed.ends_with("works\n"), "{said}{printed}");
            }
        }
    }
}

#[test]
fn a_history_leads_to_its_board() {
    let desk = Desk::after("e4");
    let said = desk.call("board.csv.history games", "").exits(3).err;
    assert_says(&desk.shell(suggested(&said)[0]), "e2e4");
}

#[test]
fn a_board_is_that_board_whatever_notes_stand_round_it() {
    let board = csv(AFTER_E4);
    for note in ["[Black \"Bell\"]", "fen,moves", FOR_WHITE, "{draft"] {
        for text in [format!("{note}\n{board}"), format!("{board}{note}\n")] {
            assert_eq!(placement(&Desk::with(&text).ok("fen")), placement(AFTER_E4));
            assert_eq!(Desk::imported(&text).read("board.csv"), board);
        }
    }
}

#[test]
fn moves_beside_a_board_are_a_note_in_file_and_a_question_for_import() {
    let board = csv(AFTER_E4);
    for note in ["1. d4 d5", "1. d4 d5 *", "1. d4 d5\n1. c4 e5"] {
        for text in [format!("{note}\n{board}"), format!("{board}{note}\n")] {
            assert_eq!(placement(&Desk::with(&text).ok("fen")), placement(AFTER_E4));
            assert_says(
                &on(&text, "import -").exits(3).err,
                "both a board and moves",
            );
        }
    }
}

#[test]
fn a_diagram_in_a_comment_is_not_the_game() {
    let desk = Desk::imported(format!("1. d4 {{\n{}}} d5 *", csv(AFTER_E4)));
    assert_eq!(desk.position().fen(), Desk::after("1. d4 d5").ok("fen"));
}

#[test]
fn a_cell_gives_the_turn_as_file_and_to_import() {
    let text = format!("{}Black to play, and win\n", csv(START));
    for desk in [Desk::with(&text), Desk::imported(&text)] {
        assert_eq!(desk.ok("fen"), START.replace(" w ", " b "));
    }
}

#[test]
fn one_row_of_numbers_and_rows_in_braces_are_boards() {
    let board = csv(AFTER_E4);
    let in_braces = board.lines().map(|row| format!("{{{row}}},\n")).collect();
    for text in [board.trim_end().replace('\n', ","), in_braces] {
        assert_eq!(Desk::imported(text).read("board.csv"), board);
    }
}

#[test]
fn a_mistyped_fen_is_no_missing_file() {
    Desk::bare(START).fails("import '7k/6p/8/8/8/8/8/K7 w - -'", 3, "bad-fen", "rank 7");
}

#[test]
fn an_endless_file_of_another_kind_is_refused() {
    for (line, says) in [
        ("Ames,1840,Leeds", "no column holds"),
        ("Dear all", "neither PGN nor"),
    ] {
        let said = Desk::empty().shell(&format!("yes '{line}' | boardedit - games; echo $?"));
        assert!(said.contains(says) && said.ends_with("\n3\n"), "{said}");
    }
}

#[test]
fn json_is_named_and_not_cut_at_its_commas() {
    let object = format!(r#"{{"id": 1, "fen": "{FOR_WHITE}", "moves": "a1a8"}}"#);
    let long = format!(r#"{{"games": [{}]}}"#, vec![&*object; 20_000].join(","));
    for text in [
        format!("{object}\n{object}\n"),
        format!("{object}\n").repeat(20_000),
        format!("[\n  {object},\n  {object}\n]\n"),
        long,
    ] {
        for call in ["games", "each fen"] {
            assert_says(&on(&text, call).exits(3).err, "this is JSON");
        }
        let imported = Desk::empty().feed("import -", &text);
        assert_says(&imported.exits(3).err, "this is JSON");
    }
    let quoted = on(r#"{"A gem": Keres} 1. e4 e5 *"#, "games").exits(0);
    assert_says(&quoted.out, "4p3/4P3");
}

#[test]
fn a_typo_does_not_make_a_comment_the_game() {
    let diagram = Desk::after("e4").ok("show --style letters");
    for comment in [
        format!("{{\n{diagram}\n}}"),
        format!("{{\n{}}}", csv(AFTER_E4)),
    ] {
        for opening in [
            "",
            "[Site \"Bern\"]\n\n",
            "From the club\n\n[Site \"Bern\"]\n\n",
        ] {
            let pgn = format!("{opening}1. Sf3 {comment} d5 *\n");
            assert_says(&on(&pgn, "import -").exits(3).err, "\"Sf3\" is not a move");
            let desk = Desk::empty();
            desk.feed("import - --letters KDTLS", &pgn).exits(0);
            assert_says(&desk.ok("pgn --bare"), "1. Nf3 d5");
        }
    }
}

#[test]
fn marks_beside_games_are_no_board() {
    let marks = "1,0,6,2,0,0,1,1";
    for (header, game) in [
        ("FEN,A,B,C,D,E,F,G,H\n", FOR_WHITE),
        ("", FOR_WHITE),
        ("moves,t1,t2,t3,t4,t5,t6,t7,t8\n", "1. e4"),
    ] {
        let table = header.to_owned() + &format!("{game},{marks}\n").repeat(8);
        let desk = Desk::with(&table);
        desk.fails("new", 3, "needs-force", "a table");
        desk.fails("put wK a1", 3, "bad-board", "a table");
        assert_eq!(desk.ok("games").lines().count(), 9);
    }
}

#[test]
fn a_board_with_a_fen_beside_each_rank_stays_a_board() {
    let desk = Desk::with(csv(START).replace('\n', &format!(",,{FOR_WHITE}\n")));
    assert_eq!(desk.ok("e2 e4"), "e4");
    desk.ok("new --empty");
    desk.ok("put wP e2");
}

#[test]
fn a_table_of_one_game_is_that_game() {
    for table in [
        format!("fen,moves\n{FOR_WHITE},Qd8#\n"),
        format!("{FOR_WHITE},Qd8#\n"),
    ] {
        assert_eq!(Desk::imported(table).result(), "1-0 checkmate");
    }
}

#[test]
fn a_format_that_is_not_read_is_named_with_a_way_to_convert_it() {
    let tar = [&[0; 257][..], b"ustar\x0000"].concat();
    for (bytes, name, program, code) in [
        (&b"PAR1\x15\0"[..], "Parquet", "read_parquet", "bad-pgn"),
        (b"ARROW1\0\0", "Feather", "read_feather", "bad-pgn"),
        (&tar, "tar", "tar -xOf", "bad-pgn"),
        (b"BZh41AY&SY", "bzip2", "bzip2 -dc", "bad-archive"),
        (b"\xfd7zXZ\0", "xz", "xz -dc", "bad-archive"),
        (b"7z\xbc\xaf\x27\x1c", "7z", "7z x -so", "bad-archive"),
    ] {
        let desk = Desk::with(bytes);
        desk.fails("games", 3, code, name);
        desk.fails("fen", 3, "bad-board", program);
    }
}

#[test]
fn a_row_that_never_ends_says_that_the_rest_is_not_read() {
    let line =
        format!("(echo fen; echo '{FOR_WHITE}'; cat /dev/zero | tr '\\0' x) | boardedit - games");
    assert_says(
        &Desk::empty().shell(&line),
        "the rest of the table was not read",
    );
}
