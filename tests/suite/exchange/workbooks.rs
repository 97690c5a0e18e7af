//! Writing workbooks, and reading them.

use std::io::{Cursor, Read, Write};

use calamine::{Data, Reader};
use rust_xlsxwriter::{Formula, Workbook, Worksheet};
use zip::write::SimpleFileOptions;

use crate::desk::{AFTER_E4, Desk, KIWIPETE, START, assert_says, csv};

fn add_board<'a>(book: &'a mut Workbook, name: &str, fen: &str) -> &'a mut Worksheet {
    let sheet = book.add_worksheet().set_name(name).unwrap();
    for (row, line) in (3..).zip(csv(fen).lines()) {
        let numbers = line.split(',').map(|cell| cell.parse::<i8>().unwrap());
        sheet.write_row(row, 2, numbers).unwrap();
    }
    sheet
}

fn desk_with(mut book: Workbook) -> Desk {
    let desk = Desk::bare(KIWIPETE);
    book.save(desk.path("book.xlsx")).unwrap();
    desk
}

/// The desk's live view with its XML changed, as `book.ods`.
fn tamper(desk: &Desk, part: &str, change: impl Fn(&str) -> String) {
    desk.ok("export view.ods --force");
    repack(desk, "view.ods", "book.ods", part, change);
}

pub fn repack(desk: &Desk, from: &str, to: &str, part: &str, change: impl Fn(&str) -> String) {
    let mut old = zip::ZipArchive::new(std::fs::File::open(desk.path(from)).unwrap()).unwrap();
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        let mut file = old.by_index(index).unwrap();
        let name = file.name().unwrap().to_string();
        let mut text = String::new();
        file.read_to_string(&mut text).unwrap();
        new.start_file(&name, SimpleFileOptions::default()).unwrap();
        let text = if name.ends_with(part) {
            change(&text)
        } else {
            text
        };
        new.write_all(text.as_bytes()).unwrap();
    }
    desk.write(to, new.finish().unwrap().into_inner());
}

/// Copies an exported workbook, with those cells of its board sheet typed over.
pub fn fill_cells(desk: &Desk, from: &str, to: &str, cells: &[(&str, &str)]) {
    repack(desk, from, to, "sheet1.xml", |xml| {
        cells.iter().fold(xml.into(), |xml, (cell, content)| {
            let (before, rest) = xml.split_once(&format!("<c r=\"{cell}\"")).unwrap();
            let (_, after) = rest.split_once("</c>").unwrap();
            format!("{before}<c r=\"{cell}\" t=\"inlineStr\"><is><t>{content}</t></is></c>{after}")
        })
    });
}

#[test]
fn what_is_exported_is_read_back() {
    for out in ["a.xlsx", "a.ods", "a.csv", "A.XLSX"] {
        for flip in ["", "--flip"] {
            let desk = Desk::scripted("tag White 5\ntag Black -6\n1. e4 e5 2. Nf3\nnote 4");
            desk.ok(&format!("export {out} {flip}"));
            desk.call(&format!("copy.csv import {out}"), "").exits(0);
            assert_eq!(desk.read("copy.csv"), desk.read("board.csv"));
        }
    }
    let desk =
        Desk::scripted("e4\nexport a.xlsx\nexport a.pgn\nexport a.svg\nexport b.csv --at start");
    assert_eq!(
        [desk.read("a.pgn"), desk.read("a.svg")],
        ["pgn", "svg"].map(|it| desk.run(it).out)
    );
    assert_eq!(desk.read("b.csv"), csv(START));
    desk.ok("import a.xlsx");
    desk.is_at(AFTER_E4);
}

#[test]
fn the_score_is_on_a_second_sheet_as_text() {
    let desk = Desk::imported("{Before} 1. e4! {=1+1} e5 (1... c5) 2. Nf3 Nc6 *");
    desk.ok("export a.xlsx");
    let mut book = calamine::open_workbook_auto(desk.path("a.xlsx")).unwrap();
    let line = |row: &[Data]| {
        row.iter()
            .map(Data::to_string)
            .collect::<Vec<_>>()
            .join("|")
    };
    let rows: Vec<String> = book
        .worksheet_range("Moves")
        .unwrap()
        .rows()
        .map(line)
        .collect();
    assert_eq!(
        rows,
        [
            "Move|White|Black|Notes",
            "|||Before",
            "1|e4!||=1+1",
            "1||e5|(1... c5)",
            "2|Nf3|Nc6|"
        ]
    );
    assert!(book.worksheet_formula("Moves").unwrap().is_empty());
}

#[test]
fn export_replaces_nothing_unasked_and_never_the_board() {
    let desk = Desk::after("e4");
    desk.write("mine.xlsx", "mine");
    desk.fails("export mine.xlsx", 3, "needs-force", "--force");
    desk.fails("export ./board.csv --force", 2, "usage", "the board file");
    desk.fails(
        "export a.pdf",
        2,
        "usage",
        ".ods, .xlsx, .csv, .pgn or .svg",
    );
    desk.fails("export a.ods --at 1", 2, "usage", "live view");
    desk.fails("export nowhere/a.xlsx", 4, "io", "nowhere");
    desk.ok("export mine.xlsx --force --dry-run");
    assert_eq!(desk.read("mine.xlsx"), "mine");
    desk.ok("export mine.xlsx --force");
    assert_says(
        &desk.call("mine.xlsx fen", "").exits(3).err,
        "import mine.xlsx",
    );
    for words in ["mine.xlsx new --force", "fresh.ods new"] {
        assert_says(&desk.call(words, "").exits(2).err, "a board file is CSV");
    }
}

#[test]
fn of_several_boards_one_has_to_be_chosen() {
    let mut book = Workbook::new();
    book.add_worksheet().write(0, 0, "Lessons").unwrap();
    add_board(&mut book, "One", START)
        .write(1_048_575, 16_383, "far")
        .unwrap();
    add_board(&mut book, "Two", AFTER_E4);
    let desk = desk_with(book);
    desk.fails("import book.xlsx", 3, "bad-board", "\"One\" and \"Two\"");
    desk.fails(
        "import book.xlsx --sheet 9",
        3,
        "bad-board",
        "no sheet \"9\"",
    );
    for (sheet, fen) in [("one", START), ("3", AFTER_E4)] {
        desk.ok(&format!("import book.xlsx --sheet {sheet}"));
        assert_eq!(desk.read("board.csv"), csv(fen));
    }
}

#[test]
fn a_formula_error_is_no_empty_square() {
    let mut book = Workbook::new();
    let formula = Formula::new("=1/0").set_result("#DIV/0!");
    add_board(&mut book, "One", START)
        .write(7, 6, formula)
        .unwrap();
    let desk = desk_with(book);
    desk.fails("import book.xlsx", 3, "bad-board", "(e4): \"#DIV/0!\"");
    let erring = "calcext:value-type=\"error\" office:string-value=\"\"";
    tamper(&desk, "content.xml", |xml| {
        xml.replacen("office:string-value=\"\"", erring, 1)
    });
    desk.fails("import book.ods", 3, "bad-board", "(b8)");
}

#[test]
fn a_formula_counts_only_if_it_was_calculated() {
    let with_formula = |formula: Formula| {
        let mut book = Workbook::new();
        let sheet = add_board(&mut book, "One", START);
        sheet.write(10, 5, formula).unwrap();
        desk_with(book)
    };
    let desk = with_formula(Formula::new("=2+3").set_result("5"));
    desk.ok("import book.xlsx");
    desk.is_at(START);
    let desk = with_formula(Formula::new("=2+3"));
    desk.fails("import book.xlsx", 3, "bad-board", "(d1): \"=2+3\"");

    // As a spreadsheet saves it, with a result of 0 that is meant.
    let calculated = |xml: &str| xml.replace(" fullCalcOnLoad=\"1\"", "");
    repack(
        &desk,
        "book.xlsx",
        "saved.xlsx",
        "xl/workbook.xml",
        calculated,
    );
    desk.ok("import saved.xlsx");
    assert_eq!(desk.ok("at d1"), "empty");

    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    for cell in 0..64 {
        sheet
            .write_formula(cell / 8, cell as u16 % 8, "=J1")
            .unwrap();
    }
    desk_with(book).fails("import book.xlsx", 3, "bad-board", "recalculate");
}

#[test]
fn an_ods_cell_without_a_type_is_no_empty_square() {
    let desk = Desk::bare(KIWIPETE);
    let with_cell = |cell: &str| {
        let row = |line: &str| {
            let cell = |number| match number {
                "5" => cell.into(),
                _ => format!(
                    "<table:table-cell office:value-type=\"float\" office:value=\"{number}\"/>"
                ),
            };
            let cells: String = line.split(',').map(cell).collect();
            format!("<table:table-row>{cells}</table:table-row>")
        };
        let rows: String = csv(START).lines().map(row).collect();
        tamper(&desk, "content.xml", |xml| {
            let (before, _) = xml.split_once("<table:table ").unwrap();
            let (_, after) = xml.rsplit_once("</table:table>").unwrap();
            format!("{before}<table:table table:name=\"A\">{rows}</table:table>{after}")
        });
    };
    with_cell("<table:table-cell table:formula=\"of:=2+3\"/>");
    desk.fails("import book.ods", 3, "bad-board", "(d1): \"=2+3\"");
    with_cell(
        "<table:table-cell><office:annotation><text:p>Why?</text:p></office:annotation>\
         <text:p>5</text:p></table:table-cell>",
    );
    desk.ok("import book.ods");
    desk.is_at(START);
}

#[test]
fn an_xls_whose_cells_share_a_long_text_gets_the_limit() {
    let record = |kind: u16, data: &[u8]| {
        [
            &kind.to_le_bytes(),
            &(data.len() as u16).to_le_bytes(),
            data,
        ]
        .concat()
    };
    let begin = record(0x809, &[0, 6, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    // Two strings: "x", and 32,000 characters that go on over four more records.
    let mut strings = record(0xfc, &[2, 0, 0, 0, 2, 0, 0, 0, 1, 0, 0, b'x', 0, 125, 0]);
    strings.extend(record(0x3c, &[&[0][..], &[b'y'; 8000]].concat()).repeat(4));
    let sheet_start = (begin.len() + strings.len() + 13 + 4) as u32;
    let sheet = record(
        0x85,
        &[&sheet_start.to_le_bytes()[..], &[0, 0, 1, 0, b'A']].concat(),
    );
    let desk = Desk::bare(START);
    for (string, says) in [(0, "no sheet holds a board"), (1, "256 MiB")] {
        let mut stream = [&begin[..], &sheet, &strings, &record(0xa, &[]), &begin].concat();
        for row in 0..20_000u16 {
            let cell = [&row.to_le_bytes()[..], &[0, 0, 0, 0, string, 0, 0, 0]];
            stream.extend(record(0xfd, &cell.concat()));
        }
        stream.extend(record(0xa, &[]));
        let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
        file.create_stream("Workbook")
            .unwrap()
            .write_all(&stream)
            .unwrap();
        desk.write("book.xls", file.into_inner().into_inner());
        desk.fails("import book.xls", 3, "bad-board", says);
    }
}

#[test]
fn a_workbook_that_cannot_be_read_gets_its_cause() {
    let desk = Desk::after("export whole.xlsx");
    let whole = std::fs::read(desk.path("whole.xlsx")).unwrap();
    desk.write("cut.xlsx", &whole[..whole.len() / 2]);
    desk.fails("import cut.xlsx", 3, "bad-board", "damaged");
    desk.write("huge.xlsx", [whole, vec![0; 16 << 20]].concat());
    desk.fails("import huge.xlsx", 3, "bad-board", "16 MiB");

    tamper(&desk, "manifest.xml", |xml| {
        xml.replacen("/>", "><manifest:encryption-data/>", 1)
    });
    desk.fails("import book.ods", 3, "bad-board", "encrypted");
    let far = "<table:table-row table:number-rows-repeated=\"900000\"/>\
               <table:table-row><table:table-cell table:number-columns-repeated=\"99\"/>\
               <table:table-cell office:value-type=\"float\" office:value=\"1\"/></table:table-row></table:table>";
    tamper(&desk, "content.xml", |xml| {
        xml.replacen("</table:table>", far, 1)
    });
    desk.fails("import book.ods", 3, "bad-board", "2 million cells");
}

#[test]
fn the_view_of_a_board_far_out_stays_small() {
    let far_out = |columns: usize| {
        let ranks = csv(START);
        let ranks = ranks.lines().map(|rank| ",".repeat(columns) + rank + "\n");
        Desk::with("\n".repeat(4000) + &ranks.collect::<String>())
    };
    let desk = far_out(200);
    desk.ok("export view.ods");
    assert!(desk.path("view.ods").metadata().unwrap().len() < 1 << 20);
    far_out(2000).fails("export view.ods", 3, "bad-board", "AMJ");
}

#[test]
fn a_cell_that_is_long_with_padding_is_no_blank() {
    let mut book = Workbook::new();
    let padded = " ".repeat(2000) + "5";
    add_board(&mut book, "Board", START)
        .write(7, 4, padded)
        .unwrap();
    desk_with(book).fails("import book.xlsx", 3, "bad-board", "not a piece");
}

/// The fixture is one of our workbooks, as LibreOffice saves it for Excel 97.
#[test]
fn an_xls_is_read_and_damage_to_it_is_no_crash() {
    let mut bytes = include_bytes!("../../fixtures/board.xls").to_vec();
    let desk = Desk::imported(&bytes);
    desk.is_at("r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 0 1");
    // A shared string now claims more than its record holds.
    bytes[5463] = 1;
    desk.write("book.xls", bytes);
    desk.fails("import book.xls", 3, "bad-board", "damaged");
    assert_eq!(desk.run("import book.xls").err.lines().count(), 1);
}
