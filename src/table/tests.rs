//! Tables as people and programs save them.

use std::io::{self, Cursor, Read};

use super::record::ROW_LIMIT;
use super::*;
use crate::notation::Letters;
use crate::pgn::Encoding;

const MATE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
const FOR_BLACK: &str = "r3k3/8/8/8/8/8/5PPP/6K1 b q - 0 1";

/// `$A` and `$B` stand for the FENs, `$a` and `$b` for their first four fields, `$p` for pieces.
fn filled(text: &str) -> String {
    let text = text.replace("$A", MATE).replace("$B", FOR_BLACK);
    let text = text.replace("$a", &MATE[..MATE.len() - 4]);
    let text = text.replace("$b", &FOR_BLACK[..FOR_BLACK.len() - 4]);
    text.replace("$p", FOR_BLACK.split(' ').next().unwrap())
}

fn open_with<R: Read>(head: &[u8], input: R, choice: &str) -> Result<TableReader<R>, TableError> {
    let choice = (!choice.is_empty()).then(|| choice.parse().unwrap());
    let options = TableOptions {
        columns: choice.as_ref(),
        ..TableOptions::default()
    };
    TableReader::of_text(
        input,
        Encoding::default(),
        Table::of_text(head, &options).columns?,
    )
}

fn open(text: &str, choice: &str) -> Result<TableReader<Cursor<String>>, TableError> {
    open_with(filled(text).as_bytes(), Cursor::new(filled(text)), choice)
}

fn is_table(bytes: &[u8]) -> bool {
    Table::of_text(bytes, &TableOptions::default()).is_evident()
}

fn rows(text: &str) -> Vec<Row> {
    open(text, "").unwrap().map(Result::unwrap).collect()
}

/// `FEN > moves`, or `!` and the error.
fn summary(row: &Row) -> String {
    match row.game(Letters::default()) {
        Ok(game) => {
            let start = game.start.map_or("start".into(), |start| start.fen());
            let moves: Vec<&str> = game.movetext.split_whitespace().collect();
            format!("{start} > {}", moves.join(" ")).trim().into()
        }
        Err(error) => format!("!{error}"),
    }
}

/// An expected error need only begin so.
#[track_caller]
fn reads_with(choice: &str, text: &str, expected: &[&str]) {
    let reader = open(text, choice).unwrap_or_else(|error| panic!("{text}: {error}"));
    let read: Vec<String> = reader.map(|row| summary(&row.unwrap())).collect();
    let agrees = |(read, expected): (&String, &&str)| {
        *read == filled(expected) || expected.starts_with('!') && read.starts_with(expected)
    };
    let all_agree = read.len() == expected.len() && read.iter().zip(expected).all(agrees);
    assert!(all_agree, "{text:.500}\n{read:#?}");
}

#[track_caller]
fn reads(text: &str, expected: &[&str]) {
    assert!(is_table(filled(text).as_bytes()), "{text:.500}");
    reads_with("", text, expected);
}

fn cells(row: &Row) -> Vec<&str> {
    (0..row.columns().names().len())
        .map(|it| row.cell(it))
        .collect()
}

fn refusal(text: &str, choice: &str) -> String {
    open(text, choice).err().unwrap().to_string()
}

#[test]
fn a_table_reads_the_same_however_it_is_saved() {
    for text in [
        "fen,moves\n$A,Ra8#\n$B,Ra1#\n",
        "\u{feff}Week 3\r\n\r\nName;FEN;Solution\r\n\"A; b\";$A;Ra8#\r\n;;\r\nC, d;$B;Ra1#",
        "sep=;\rFen;Score;Moves\r$A;0,5;Ra8#\r$B;1,5;Ra1#\r",
        "Solution,,\n,,\nNo,Board,PGN\n1,$A,Ra8#\n2,$B,Ra1#\n",
        "note\tfen\tmoves\t\n\"two\nlines, \"\"quoted\"\"\"\t$A\tRa8#\t\n5\" tall\t$B\tRa1#\t\n",
        "name , fen , moves\n \"A, b\" , \"$A\" , Ra8#\nc, $B, \"Ra1#\"\n",
        "| fen | moves |\n| $A | Ra8# |\n| $B | Ra1# |\n",
        "# fen,moves\n$A mate in one,\"['Ra8#']\"\n$b,[Ra1#]\n",
        "00a,$A,Ra8#,900,https://lichess.org/abcdefgh#3\n00b,$B,Ra1#,950,https://lichess.org/ijklmnop/black#8\n",
        "$A;Ra8#\n$B;Ra1#\n",
        "Two puzzles\n$A\tRa8#\n$B\tRa1#\n",
    ] {
        reads(text, &["$A > Ra8#", "$B > Ra1#"]);
    }
    let text = filled("\u{feff}Név\tfen\nÁ\t$A\n");
    let utf_16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin_1: Vec<u8> = text.chars().skip(1).map(|c| c as u8).collect();
    for bytes in [utf_16, latin_1] {
        assert!(is_table(&bytes));
        let mut reader = open_with(&bytes, &bytes[..], "").unwrap();
        assert_eq!(reader.next().unwrap().unwrap().tag("NÉV"), Some("Á"));
    }
}

#[test]
fn positions_without_moves() {
    for text in [
        "$A\n\n$B",
        "FEN\n$A\n$B\n",
        "Position\n\"$A\"\n\"$B\"\n",
        "# A suite\n$A\n// the second\n$b;\n",
        "FEN,Evaluation\n$A,#+1\n$B,-56\n",
        "fen,line,depth,cp\n$a,a1a8,20,\n$b,a8a1,20,\n",
        ",Board\n0,$A\n1,$B\n",
        "0,1\n$A,5\n$B,6\n",
        ",0,1\n0,$A,5\n1,$B,6\n",
        "$a bm Ra8#;\r\n$b bm Ra1#;\r\n\x1a",
        "fen,bm,legal_moves\n$A,Ra8#,Ra2 Ra3\n$B,Ra1#,Ra2 Ra3\n",
        "game,event,date,white,black,score,plies,fen,problem\n1,,,,,1,7,$A,\n2,,,,,,8,$B,\n",
        "$A [1.0]\n$B [0.0]\n",
        "$A | 310 | 1.0\n$B | -20 | 0.5\n",
        "$A;0,5\n$B;1,5\n",
        "$a c9 \"1-0\";\n$b c9 \"0-1\";\n",
        "$a bm Ra8#; id \"one\"; c0 \"Ra8=10, Ra7=2\";\n$b bm Ra1#; id \"two\";\n",
        "$A ;D1 15 ;D2 66\n$B ;D1 15\n",
        "$a; bm Ra8#;\n$b; bm Ra1#;\n",
    ] {
        reads(text, &["$A >", "$B >"]);
    }
    reads("fen,moves\n", &[]);
}

#[test]
fn moves_without_positions() {
    let expected = ["start > e4 e5", "start > d4"];
    for text in [
        "id,turns,winner,moves,opening_name\na,2,white,e4 e5,\"Open: x, y\"\nb,1,draw,d4,Closed\n",
        "moves\n['e4', 'e5']\n['d4']\n",
        "Moves;pgn\n2;e4, e5\n1;d4\n",
        "id,moves\n1,e4;e5\n2,d4\n",
        "moves\n\"[\"\"e4\"\", \"\"e5\"\"]\"\nd4\n",
    ] {
        reads(text, &expected);
    }
    let game = "white,pgn\nA,\"[White \"\"A, b\"\"]\n\n1. e4 {so, 'good'} *\"\n";
    reads(game, &["start > [White \"A, b\"] 1. e4 {so, 'good'} *"]);
}

#[test]
fn a_position_that_the_moves_lead_to_is_not_their_start() {
    let text = "name\tpgn\tuci\tepd\nAmar\t1. Nh3\tg1h3\trnbqkbnr/pppppppp/8/8/8/7N/PPPPPPPP/RNBQKB1R b KQkq -\n";
    reads(text, &["start > 1. Nh3"]);
    assert_eq!(
        open(text, "").unwrap().columns().to_string(),
        "games begin at the start position, with the moves in column \"pgn\"; \
         column \"epd\" shows where the moves end"
    );
}

#[test]
fn legal_moves_are_no_line_of_play() {
    let fen = "7k/8/8/8/8/8/8/K7 w - - 0 1";
    for header in ["", "fen,moves\n"] {
        reads(
            &format!("{header}{fen},a1a2 a1b1 a1b2\n"),
            &[&format!("{fen} >")],
        );
    }
}

#[test]
fn two_candidates_are_named_and_a_choice_settles_it() {
    let text = "Title\nbefore,after,Answer\n$A,$B,Ra1#\n";
    assert!(is_table(filled(text).as_bytes()));
    assert_eq!(
        refusal(text, ""),
        "the position could be in column \"before\" or \"after\""
    );
    assert!(refusal("fen,moves,pgn\n$A,Ra8#,Ra8#\n", "").contains("\"moves\" or \"pgn\""));
    assert!(refusal("$A,$B\n", "").contains("column 1 or 2"));
    reads_with("fen=AFTER,moves=3", text, &["$B > Ra1#"]);
    reads_with("fen=1", text, &["$A >"]);
    reads_with(
        "moves=2",
        "a;e4 e5\nb;d4\n",
        &["start > e4 e5", "start > d4"],
    );
    reads_with("moves=AN", "No,AN\n1,1. e4\n", &["start > 1. e4"]);
    reads_with("fen=fen,moves=bm", "$a bm Ra8#;\n", &["$A > Ra8#"]);
    assert!(refusal(text, "fen=Board").contains("no column \"Board\"; the table has \"before\""));
    for choice in ["fen", "fen=1,fen=2", "best=3", "squares=1"] {
        assert!(
            choice
                .parse::<ColumnChoice>()
                .unwrap_err()
                .to_string()
                .contains("no choice of columns"),
            "{choice}"
        );
    }
}

#[test]
fn the_turn_comes_from_its_column_only_where_the_fen_has_none() {
    let text = "fen,Turn\n$p,Black\n$p,b\n$B,17\n$p,1\n$B,white\n$p,\n";
    let expected = [
        "$B >",
        "$B >",
        "$B >",
        "!the turn is \"1\"",
        "$B >",
        "$p w q - 0 1 >",
    ];
    reads(text, &expected);
    let rows = rows(text);
    assert_eq!(rows[4].game(Letters::default()).unwrap().warnings.len(), 1);
    assert_eq!(
        rows[5]
            .game(Letters::default())
            .unwrap()
            .start
            .unwrap()
            .turn(),
        None
    );
}

#[test]
fn a_shuffled_back_rank_is_chess960() {
    let fen = "nrbkqbrn/pppppppp/8/8/8/8/PPPPPPPP/NRBKQBRN w";
    for row in rows(&format!("{fen} KQkq - 0 1\n{fen} GBgb - 0 1 ;D1 19\n")) {
        let start = row.game(Letters::default()).unwrap().start.unwrap();
        assert_eq!(start.variant().to_string(), "chess960");
    }
}

#[test]
fn squares_are_read_in_any_order_and_alphabet() {
    use crate::board::{Piece, Square};
    let position = crate::rules::Position::from_fen(FOR_BLACK).unwrap();
    let from_a1: Vec<Square> = (0..64).map(|at| Square::at(at / 8, at % 8)).collect();
    let from_a8: Vec<Square> = (0..64).map(|at| Square::at(at % 8, 7 - at / 8)).collect();
    let row = |order: &[Square], spell: fn(Option<Piece>) -> String| {
        let cells: Vec<String> = order
            .iter()
            .map(|&it| spell(position.piece_at(it)))
            .collect();
        cells.join(",")
    };
    let number: fn(Option<Piece>) -> String = |it| it.map_or(0, Piece::number).to_string();
    let names: Vec<String> = from_a1
        .iter()
        .map(|it| it.to_string().to_uppercase())
        .collect();
    let names = names.join(",");
    let numbers = row(&from_a1, number);
    let letters = row(&from_a1, |it| {
        it.map_or(String::new(), |it| it.letter().into())
    });
    let glyphs = row(&from_a1, |it| it.map_or('.', Piece::figurine).into());
    let typo = numbers.replace("-4", "9");
    let text = format!("turn,{names}\nb,{numbers}\nb,{letters}\nb,{glyphs}\nb,{typo}\nb,0,0\n");
    reads(
        &text,
        &["$B >", "$B >", "$B >", "!a8: \"9\"", "!the row ends"],
    );

    let edited = numbers.replace("-4", "0");
    let text = format!("ply,{names},san,uci,fen\n0,{numbers},Ra1#,a8a1,$B\n1,{edited},,,$B\n");
    reads(
        &text,
        &["$B >", "!the squares and the FEN disagree about a8"],
    );
    reads_with(
        "squares",
        &text,
        &["$p w q - 0 1 >", "4k3/8/8/8/8/8/5PPP/6K1 w - - 0 1 >"],
    );
    assert!(refusal(&text.replace("C3", "x"), "").contains("none for c3"));

    let flat = row(&from_a8, number);
    let open_turn = "$p w q - 0 1 >";
    reads(
        &format!("{flat}\n{flat},\n0,{flat}\n"),
        &[open_turn, open_turn, "!the row has more"],
    );
}

#[test]
fn a_bad_row_hides_no_other() {
    let long = "x".repeat(ROW_LIMIT);
    let wide = ",".repeat(16_384);
    for (bad, error) in [
        ("\"open,$A".into(), "!a quote opens"),
        (format!("{long},$A"), "!the row is longer"),
        (format!("a,$A{wide}"), "!the row has more than"),
        ("a,8/8/8 w - -".into(), "!a FEN has 8 ranks"),
        ("a".into(), "!the row has no FEN in column \"fen\""),
        ("a,$A,Ra7,h6".into(), "!the row has moves past"),
    ] {
        for last in ["c", "\"c\"", "\"c, d\""] {
            let text = format!("name,fen,moves\n{bad}\nb,$B\n{last},$A\n");
            reads(&text, &[error, "$B >", "$A >"]);
        }
    }
    reads("a,nonsense,Ra8#,900\nb,$B,Ra1#,950\n", &["!", "$B > Ra1#"]);
    reads("8/8/8/8 x\n$B\n", &["!", "$B >"]);

    let many = format!("name,fen\n\"open,$A\n{}", "b,$B\n".repeat(40_000));
    let rows = rows(&many);
    assert_eq!(rows.last().map(Row::number), Some(40_001));
    assert_eq!(
        rows.iter()
            .filter(|row| row.game(Letters::default()).is_err())
            .count(),
        1
    );
    let reopening = format!("fen,note\n{}$B,c\n", "$A,a\",\"b\n".repeat(5000));
    let last = open(&reopening, "").unwrap().last().unwrap().unwrap();
    assert_eq!((last.number(), summary(&last)), (5001, filled("$B >")));
}

#[test]
fn an_error_of_the_input_comes_after_the_whole_rows() {
    struct Damaged;
    impl Read for Damaged {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("damaged"))
        }
    }
    let text = filled("fen\n$A\n$B\n6k1/5p");
    let reader = open_with(text.as_bytes(), text.as_bytes().chain(Damaged), "");
    let are_whole: Vec<bool> = reader.unwrap().map(|row| row.is_ok()).collect();
    assert_eq!(are_whole, [true, true, false]);
}

#[test]
fn other_columns_are_tags() {
    let row = &rows("Name,,FEN,Moves,Empty\n007, x ,$A,Ra8#,,extra\n")[0];
    assert_eq!(
        row.tags(),
        [
            ("Name".into(), "007"),
            ("2".into(), "x"),
            ("6".into(), "extra")
        ]
    );
    assert_eq!(
        ["name", "2", "Empty", "other"].map(|it| row.tag(it)),
        [Some("007"), Some("x"), None, None]
    );

    let reader = open("$a bm Ra8# Ra7; id \"one; two\"; hmvc 3;\n$B [0.5]\n", "").unwrap();
    assert_eq!(reader.columns().names(), ["fen", "bm", "id", "hmvc", "2"]);
    let rows: Vec<Row> = reader.map(Result::unwrap).collect();
    assert_eq!(
        cells(&rows[0]),
        [filled("$a").as_str(), "Ra8# Ra7", "one; two", "3", ""]
    );
    assert_eq!(summary(&rows[0]), filled("$a 3 1 >"));
    assert_eq!(
        (rows[0].tag("ID"), rows[1].tag("2")),
        (Some("one; two"), Some("[0.5]"))
    );
}

#[test]
fn other_text_is_no_table() {
    let board = "0,0,0,0,6,0,0,0\n".repeat(8);
    for text in [
        "",
        "name,rating\nDoe,1500\n",
        "Chess has pieces, moves, and rules.\nSome are old, some new, and some odd.\n",
        "[Event \"a\"]\n[FEN \"$A\"]\n\n1. Ra8# 1-0\n",
        "[Event \"a\"]\n\n1. e4 {compare\n$A\n} *\n",
        "1. e4 e5 {good, moves, all}\n2. Nf3 Nc6, Bb5, a6 *\n",
        "1. e4 e5\n1. d4 d5\n",
        &board,
        &format!("{board}FEN,$A\n"),
        &format!("$A\n{board}"),
    ] {
        assert!(!is_table(filled(text).as_bytes()), "{text}");
    }
    assert!(refusal("name,rating\nDoe,1500\n", "").starts_with("no column holds"));
}

#[test]
#[cfg(feature = "cli")]
fn the_one_sheet_that_holds_a_table_is_read() {
    let long = "word ".repeat(400) + "end";
    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet().write(0, 0, "Lessons").unwrap();
    let mut add_table = |name, fen: &str| {
        let sheet = book.add_worksheet().set_name(name).unwrap();
        sheet
            .write_row(2, 1, ["No", "Board", "Note", "Day"])
            .unwrap();
        sheet
            .write(4, 1, 7.0)
            .unwrap()
            .write_row(4, 2, [fen, &long])
            .unwrap();
        let date = rust_xlsxwriter::Format::new().set_num_format("dd.mm.yy");
        sheet.write_with_format(4, 4, 45_000, &date).unwrap();
        book.save_to_buffer().unwrap()
    };
    let (one, two) = (add_table("One", MATE), add_table("Two", FOR_BLACK));
    let options = TableOptions::default();
    for (bytes, sheet, fen) in [(&one, None, MATE), (&two, Some("two"), FOR_BLACK)] {
        let rows = crate::workbook::read_rows(bytes, sheet, &options).unwrap();
        let columns = Table::of_worksheet(&rows, &options).columns.unwrap();
        let mut reader = TableReader::<io::Empty>::of_worksheet(rows, columns).unwrap();
        let row = reader.next().unwrap().unwrap();
        assert_eq!(cells(&row), ["", "7", fen, &long, "2023-03-15"]);
        assert_eq!((row.number(), summary(&row)), (1, format!("{fen} >")));
    }
    let error = crate::workbook::read_rows(&two, None, &options).unwrap_err();
    assert_eq!(
        error.to_string(),
        "several sheets hold tables: \"One\" and \"Two\""
    );
}
