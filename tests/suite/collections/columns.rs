//! What a table's columns are taken for: what most of their cells are, unless a name says.

use super::{FOR_BLACK, FOR_WHITE, column, faulty, on, workbook};
use crate::desk::{AFTER_E4, Desk, Ran, START, assert_says, csv, placement};

const KINGS: &str = "7k/8/8/8/8/8/8/K7 w - - 0 1";

#[track_caller]
fn plies(table: &str, options: &str) -> String {
    column(&on(table, &format!("games {options}")), "plies").join(" ")
}

fn warnings(ran: &Ran) -> Vec<&str> {
    ran.err
        .lines()
        .filter(|it| it.starts_with("warning"))
        .collect()
}

/// The `--columns` that a message offers.
#[track_caller]
fn offered(said: &str) -> &str {
    let option = &said[said.find("--columns").unwrap()..];
    option
        .lines()
        .next()
        .unwrap()
        .trim_end_matches(" plays them")
}

#[test]
fn the_only_column_of_moves_is_read_whatever_its_name() {
    for table in [
        "Who,Partie\nAda,1. c4 c5\nBen,1. b3\n",
        "movetext\nc4 c5\nb3\n",
        "moves,san\n2,c4 c5\n1,b3\n",
        "Ada\t1.c4 c5\nBen\t1.b3\n",
        "1. c4 c5,English\n1. b3,Larsen\n",
        "\"[Site \"\"Oslo\"\"] 1. c4 c5 *\"\n\"1. b3\"\n",
        "White,Black,PGN\nc4,c5,1. c4 c5\nb3,,1. b3\n",
        "Ada,c4;c5\nBen,b3\n",
        "Ada,['1.c4'; 'c5']\nBen,['1.b3']\n",
        "No,Text\n1,\"[Site \"\"Oslo\"\"]\n\n1. c4 c5 *\"\n2,\"[Site \"\"Bern\"\"]\n\n1. b3 *\"\n",
    ] {
        assert_eq!(plies(table, ""), "2 1", "{table}");
    }
    assert_eq!(
        plies("Nr;Zug\n1;Sf3 Sf6\n2;Sc3\n", "--letters KDTLS"),
        "2 1"
    );
    assert_eq!(plies("moves\n1.e4\n1.e3\n", ""), "1 1");
    assert_eq!(plies("Ada:c4 c5\nBen:b3\n", "--delimiter :"), "2 1");
}

#[test]
fn moves_in_lines_stay_one_game() {
    for pgn in [
        "1.\tc4\tc5\n2.\tg3\tg6\n",
        "1.\tc4 c5\n2.\tg3 g6\n",
        "1. c4, c5,\n2. g3, g6\n",
        "1. c4 c5 ; calm\n2. g3 g6 ; calmer\n",
        "1. c4 c5 {calm, moves, both}\n2. g3 g6 {so, so, so}\n",
        "Games\n\n[White \"Ames, A\"]\n[Black \"Bell, B\"]\n\n1. c4 c5 2. g3 g6 *\n",
    ] {
        assert_eq!(plies(pgn, ""), "4", "{pgn}");
    }
}

#[test]
fn moves_that_are_not_played_are_pointed_at_with_a_choice_that_works() {
    for table in [
        format!("Board,My answer\n{FOR_WHITE},Qd8#\n"),
        format!("after,\"move, first\"\n{AFTER_E4},1. e4\n"),
        format!("fen,turn,line\n{},b,Qe1#\n", placement(FOR_BLACK)),
    ] {
        let ran = on(&table, "games").exits(0);
        assert_eq!(column(&ran, "plies"), ["0"]);
        assert_eq!(plies(&table, offered(&ran.err)), "1", "{table}");
    }
    let table = format!("fen,Reply\n{FOR_WHITE},Qd8#\n");
    let rows = on("1. e4 e5 *", "positions").out;
    for (table, call) in [
        (&table, "each solve 1 {Reply}"),
        (&table, "games --tags reply"),
        (&rows, "games"),
    ] {
        assert_eq!(warnings(&on(table, call).exits(0)), [""; 0]);
    }
}

#[test]
fn a_doubt_between_columns_comes_with_a_choice_that_works() {
    for table in [
        format!("from here,to here,Solution\n{FOR_WHITE},{FOR_BLACK},Qd8#\n"),
        "san,uci\ne4,e2e4\n".into(),
    ] {
        assert_eq!(
            plies(&table, offered(&on(&table, "games").exits(3).err)),
            "1"
        );
    }
}

#[test]
fn one_odd_row_decides_nothing_and_has_a_problem() {
    let listed = format!("{KINGS},Ka2 Kb1 Kb2\n");
    let played = format!("{KINGS},Ka2 Kg8\n");
    let ended = format!("{AFTER_E4},1. e4\n");
    for (odd, usual, length) in [
        (&listed, &played, "2"),
        (&ended, &played, "2"),
        (&played, &listed, "0"),
        (&format!("{START},1. d4\n"), &ended, "1"),
    ] {
        let table = format!("fen,moves\n{odd}{usual}{usual}");
        let ran = on(&table, "games");
        assert_eq!(faulty(&ran), [1], "{table}");
        assert_eq!(column(&ran, "plies")[2], length);
        assert_eq!(faulty(&on(&table, "each fen")), [1]);
    }
}

#[test]
fn a_stray_quote_that_swallows_rows_gets_a_warning() {
    for table in [
        format!("fen,note\n{KINGS},\"\n{KINGS},\"\n"),
        format!("note,fen\n\"open,{KINGS}\nx,{KINGS}\n12\",{KINGS}\n"),
        "moves,note\ne4,\"open\nd4,12\"\n".into(),
    ] {
        assert_says(&on(&table, "games").err, "lines that look like rows");
    }
    let sound = format!("fen,note\n{KINGS},\"compare\n{KINGS}\"\n");
    assert_eq!(warnings(&on(sound, "games").exits(0)), [""; 0]);
}

#[test]
fn tables_from_r_and_pandas() {
    let pieces = placement(FOR_BLACK);
    let table = format!("fen,turn,moves\n{pieces},False,NaN\n{pieces},TRUE,NULL\n");
    let fens = column(&on(table, "games").exits(0), "fen");
    assert_eq!(fens, [FOR_BLACK.into(), FOR_BLACK.replace(" b ", " w ")]);

    let short = format!("\"id\",\"fen\"\n\"1\",\"k\",\"{KINGS}\"\n");
    let long = format!("id,fen\nk,{KINGS},note\n");
    for table in [short, long] {
        assert_eq!(column(&on(table, "games --tags id").exits(0), "id"), ["k"]);
    }
}

#[test]
fn squares_from_a1_get_a_warning_and_a_choice() {
    let board = csv(AFTER_E4);
    let from_a1 = board.lines().rev().collect::<Vec<_>>().join(",");
    assert_says(&on(&from_a1, "games").err, "upside down");
    let names: String = (0..64).map(|index| format!(",x{index}")).collect();
    for table in [from_a1.clone(), format!("name{names}\nopen,{from_a1}\n")] {
        let ran = on(table, "games --columns squares=a1").exits(0);
        assert_eq!(placement(&column(&ran, "fen")[0]), placement(AFTER_E4));
    }
}

#[test]
fn a_winner_is_a_result_and_a_bare_number_is_none() {
    let table = "moves,won\ne4,White\ne4,black\ne4,draw\ne4,0\ne4,1\ne4,NA\n";
    let ran = on(table, "games --columns result=won").exits(0);
    assert_eq!(column(&ran, "score"), ["1", "0", "0.5", "", "", ""]);
    assert_eq!(warnings(&ran).len(), 1, "{ran:?}");
    assert_says(
        &on("moves,result\ne4 0-1,1-0\n", "games").err,
        "the column of results says 1-0",
    );
    assert_says(
        &on(table, "games --columns result=won --format pgn").out,
        "1. e4 0-1",
    );
}

#[test]
fn epd_is_known_by_its_form() {
    let fields = KINGS.trim_end_matches(" 0 1");
    for (operations, id) in [
        (r#"zz 5; id "one";"#, "one"),
        (r#"noop; id "one""#, "one"),
        (r#"v1 "say \"a; b\", then"; id "\"one\"";"#, "\"one\""),
        ("id \"C:\\\";\0", "C:\\"),
    ] {
        let list = format!("{fields} {operations}\n").repeat(2);
        assert_eq!(
            column(&on(&list, "games --tags id").exits(0), "id"),
            [id; 2],
            "{list}"
        );
    }
}

#[test]
fn a_nul_is_at_most_the_problem_of_its_row() {
    let cut = KINGS.replace(" w", " w\0");
    let ran = on(
        format!("fen,note\0\n{KINGS},a\0b\0\r\n{cut},\n{KINGS},\0\n"),
        "games",
    );
    assert_eq!(faulty(&ran.exits(3)), [2]);
}

#[test]
fn a_score_sheet_is_one_game() {
    for sheet in [
        "White;Black\nc4;c5\ng3;\n",
        "Round 2\nNo,White,Black\n1.,c4,\n1.,...,c5\n2.,g3,\n",
        "No,White,Black,No,White,Black\n1,c4,c5,2,g3,\n",
        ",white,black\n0,c4,c5\n1,g3,NaN\n",
    ] {
        assert_eq!(
            Desk::imported(sheet).movetext(),
            "1. c4 c5 2. g3 *",
            "{sheet}"
        );
    }
    assert_says(
        &on("No,White,Black\n12,c4,c5\n", "games").exits(3).err,
        "White's first move",
    );
    assert_says(
        &on("White,Black\nc4,\nc5,g3\n", "games").err,
        "is a move missing?",
    );

    assert_eq!(
        column(&on("White,Black,Result\nc4,c5,0-1\n", "games"), "score"),
        ["0"]
    );
    assert_says(
        &on("1,c4,c5\n2,g3,g6\n", "games").exits(3).err,
        "column 2 or 3",
    );
    let ending =
        format!("Move,White,Black,Notes\n,,,From the position {FOR_BLACK} in gun\n1,,Qe2,\n");
    assert_eq!(Desk::imported(ending).json("status")["variant"], "gun");

    let desk = Desk::imported("1. c4 {calm} c5 2. g3! *");
    desk.ok("export b.xlsx");
    desk.ok("import b.xlsx --sheet Moves");
    assert_eq!(desk.movetext(), "1. c4 {calm} 1... c5 2. g3 $1 *");
    let book = workbook(&[
        ("Score", &[["White", "Black"], ["e4", "e5"]]),
        ("Tasks", &[["No", "fen"], ["1", KINGS]]),
    ]);
    assert_eq!(column(&on(book, "games").exits(0), "fen"), [KINGS]);
}

#[test]
fn moves_after_a_fen_are_not_dropped_in_silence() {
    for moves in ["Ka2 Kg8", "1. Ka2", "moves a1a2"] {
        for call in ["games", "fen"] {
            assert_says(
                &on(format!("{KINGS} {moves}\n"), call).exits(0).err,
                "is not played",
            );
        }
    }
}

#[test]
fn a_guarded_cell_reads_back() {
    let once = on(
        format!("fen,sign,word\n{KINGS},=+,'twas\n"),
        "each validate",
    )
    .out;
    let pgn = on(once, "games --format pgn").out;
    assert_says(&pgn, "[sign \"=+\"]\n[word \"'twas\"]");
}

#[test]
fn a_faulty_move_number_is_warned_of_by_every_route() {
    let fen = "4k3/8/8/8/8/8/8/4K2R w - - 5 2x";
    for call in ["games", "fen"] {
        let ran = on(format!("{fen}\n"), call).exits(0);
        assert_says(&ran.err, "\"2x\" is no move number");
    }
    assert!(boardedit::Position::from_fen(fen).is_err());
}
