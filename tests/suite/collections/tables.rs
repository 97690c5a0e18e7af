//! Tables and lists as people keep them, read a game a row.

use super::{FOR_BLACK, FOR_WHITE, PUZZLES, column, faulty, objects, on, workbook};
use crate::desk::{AFTER_E4, Desk, assert_says, csv, placement, utf_16};

#[test]
fn every_sample_puzzle_has_its_solution_and_no_other() {
    on(PUZZLES, "each solve 2 {Solution}").exits(0);
    let solved = objects(&on(PUZZLES, "each solve 2 --json").exits(0));
    assert_eq!(solved.len(), 6);
    for puzzle in solved {
        assert_eq!(puzzle["keys"].as_array().unwrap().len(), 1, "{puzzle}");
        assert_eq!(puzzle["keys"][0]["mate_in"], 2);
    }
}

#[test]
fn a_table_gives_the_same_games_however_it_was_saved() {
    let listed = |table: &[u8]| on(table, "games --tags Name,Themes").exits(0).out;
    let clean = listed(PUZZLES.as_bytes());
    let dressed = format!("Homework\n\n{}\n,,,\n", PUZZLES.replace(',', " , "));
    for table in [
        format!(
            "\u{feff}{}",
            dressed.replace(',', ";").replace('\n', "\r\n")
        )
        .into(),
        PUZZLES.replace(',', "|").into(),
        PUZZLES.replace('\n', ",,\r").into(),
        utf_16(&PUZZLES.replace(',', "\t"), u16::to_le_bytes),
    ] {
        assert_eq!(listed(&table), clean);
    }
}

#[test]
fn a_row_is_imported_with_its_columns_as_tags() {
    let desk = Desk::empty();
    let ran = desk.feed("import - --game 3 --ply 0", PUZZLES).exits(0);
    assert_says(&ran.err, "from column \"FEN\"");
    desk.is_at("6k1/pp3pp1/7p/8/3q4/7n/PP4PP/2R4K b - - 0 1");
    assert_says(&desk.ok("pgn"), "[Name \"No air\"]");
}

#[test]
fn without_a_header_the_moves_follow_the_fen() {
    let table = "k3Jq,7k/p5pp/8/8/8/8/8/1K1Q4 b - - 3 31,a7a5 d1d8,650,mate oneMove\n";
    let ran = on(table, "games --tags 1,5").exits(0);
    assert_eq!(column(&ran, "plies"), ["2"]);
    assert_eq!(column(&ran, "5"), ["mate oneMove"]);
    let solved = objects(&on(table, "each --ply 1 solve 1 --json"));
    assert_eq!(solved[0]["keys"][0]["uci"], "d1d8");
}

#[test]
fn moves_alone_begin_at_the_start_in_any_spelling() {
    let table = "who\tmoves\na\tc4 c5 g3\nb\t['e4', 'c6', '0-1']\nc\td4 d4\nd\t1.f4\ne\tb2b3;e7e5\n\
                 f\t\"[Event \"\"Blitz\"\"]\n\n1. g3 {so; quiet} g6 *\"\n";
    let ran = on(table, "games").exits(1);
    assert_eq!(column(&ran, "plies"), ["3", "2", "", "1", "2", "2"]);
    assert_eq!(column(&ran, "event")[5], "Blitz");
    assert_says(&ran.err, "game 3, move 1 (Black)");
}

#[test]
fn positions_read_back_and_an_edited_square_is_a_problem() {
    let rows = on("1. d4 f5 2. Kd2 *", "positions").exits(0);
    let again = on(&rows.out, "each fen").exits(0);
    assert_eq!(column(&again, "answer"), column(&rows, "fen"));

    let edited = rows.out.replace("\n1,2,white,-4,", "\n1,2,white,0,");
    let ran = on(&edited, "games").exits(3);
    assert_eq!(faulty(&ran), [3]);
    assert_says(&ran.err, "disagree about a8");
    let by_squares = on(&edited, "each at a8 --game 3 --columns squares").exits(0);
    assert_eq!(column(&by_squares, "answer"), ["empty"]);
}

#[test]
fn the_operations_of_epd_are_tags_and_never_moves() {
    let suite = "7k/6pp/8/8/8/8/8/1K1QR3 w - - bm Qd8# Re8#; id \"a; b\";\n\
                 7k/8/8/8/8/8/8/K7 w - - 0 1 ;D1 3 ;D2 9\n";
    let ran = on(suite, "games --tags id,bm,D2").exits(0);
    assert_eq!(column(&ran, "plies"), ["0", "0"]);
    assert_eq!(column(&ran, "id"), ["a; b", ""]);
    assert_eq!(column(&ran, "bm"), ["Qd8# Re8#", ""]);
    let counted = on(suite, "each perft 2 --game 2").exits(0);
    assert_eq!(column(&counted, "answer"), column(&counted, "D2"));
}

#[test]
fn two_columns_of_fens_need_a_choice() {
    let table = format!("first,second\n{FOR_WHITE},{FOR_BLACK}\n");
    assert_says(&on(&table, "games").exits(3).err, "\"first\" or \"second\"");
    for choice in ["fen=Second", "fen=2"] {
        let ran = on(&table, &format!("games --columns {choice}")).exits(0);
        assert_eq!(column(&ran, "fen"), [FOR_BLACK]);
    }
    let moves_only = on(PUZZLES, "games --columns moves=Solution");
    assert_says(&moves_only.err, "games begin at the start position");
    let unknown = on(&table, "games --columns fen=third").exits(2);
    assert_says(&unknown.err, "no column \"third\"");
}

#[test]
fn a_workbook_is_read_by_its_one_table_or_by_the_sheet_that_is_named() {
    let week = |fen| [["Nr", "Diagram"], ["1", fen]];
    let (first, second) = (week(FOR_WHITE), week(FOR_BLACK));
    let one = workbook(&[("Notes", &[["Bring", "clocks"]]), ("May", &first)]);
    assert_eq!(column(&on(one, "games").exits(0), "fen"), [FOR_WHITE]);
    let two = workbook(&[("May", &first), ("June", &second)]);
    assert_says(&on(&two, "games").exits(3).err, "--sheet");
    assert_eq!(column(&on(&two, "games --sheet june"), "fen"), [FOR_BLACK]);
}

#[test]
fn a_bad_row_has_its_cause_and_hides_no_other() {
    let (long, wide) = ("x".repeat(1 << 20), ",x".repeat(16_384));
    let table = format!(
        "fen,note\n{FOR_WHITE},\n8/8/8,\n{FOR_WHITE},{long}\n{FOR_WHITE}{wide}\n\
         {FOR_WHITE},\"open\n{FOR_BLACK},\n"
    );
    let ran = on(table, "games").exits(3);
    assert_eq!(faulty(&ran), [2, 3, 4, 5]);
    let causes = ["8 ranks", "1 MiB", "16,384 columns", "a quote opens"];
    for (problem, cause) in column(&ran, "problem")[1..].iter().zip(causes) {
        assert_says(problem, cause);
    }
    assert_eq!(column(&ran, "fen")[5], FOR_BLACK);
}

#[test]
fn a_warning_is_given_three_times_and_then_counted() {
    let flat = csv(AFTER_E4).trim_end().replace('\n', ",") + "\n";
    let ran = on(flat.repeat(10), "games").exits(0);
    assert_eq!(placement(&column(&ran, "fen")[9]), placement(AFTER_E4));
    assert_eq!(ran.err.matches("warning: game ").count(), 3);
    assert_says(&ran.err, "warning: 7 more rows have this problem: ");
}

#[test]
fn a_list_of_moves_is_no_comment_and_no_side_line() {
    let table = "who\tmoves\na\t('e4', 'c6')\nb\t{e2e4,e7e5,g1f3}\nc\t('d4',)\nd\t{e4 is best}\n\
                 e\t{first} e4 {best}\nf\te4 ; e5 ; Nf3\ng\te4 ; or d4\n";
    let ran = on(table, "games").exits(0);
    assert_eq!(column(&ran, "plies"), ["2", "3", "1", "0", "1", "3", "1"]);
}

#[test]
fn an_opcode_called_fen_is_a_column_like_any_other() {
    let epd = "4k3/8/8/8/8/8/8/4K3 w - - id \"a\"; FEN \"x\";\n";
    let ran = on(epd, "each fen").exits(0);
    assert_eq!(column(&ran, "FEN"), ["x"]);
    assert_eq!(column(&ran, "answer"), ["4k3/8/8/8/8/8/8/4K3 w - - 0 1"]);
}
