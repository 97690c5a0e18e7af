//! What the live view, the workbook and the page show of the present and its note.

use calamine::Reader;

use crate::desk::{Desk, assert_says, placement};

/// The lines of the live view's panel.
fn panel(desk: &Desk) -> String {
    desk.ok("export view.ods --force");
    desk.read("board.csv.view")
}

/// The cells of a sheet of the desk's workbook, from A1.
fn sheet(desk: &Desk, name: &str) -> Vec<Vec<String>> {
    desk.ok("export a.xlsx --force");
    let mut book = calamine::open_workbook_auto(desk.path("a.xlsx")).unwrap();
    let cells = book.worksheet_range(name).unwrap();
    let cells = cells.range((0, 0), cells.end().unwrap());
    let texts = |row: &[calamine::Data]| row.iter().map(ToString::to_string).collect();
    cells.rows().map(texts).collect()
}

#[test]
fn the_panel_colours_marked_squares_and_both_ends_of_an_arrow() {
    let desk = Desk::imported("1. e4 {[%csl Yd5,Bf3,Rz9] [#] Look [%cal Gg1f3]} *");
    assert_says(&panel(&desk), "\"note: Look\"\n\"marks: Gg1 Bf3 Yd5\"");
    desk.ok("e5");
    assert_says(&desk.read("board.csv.view"), "\"marks: \"");
}

#[test]
fn the_panel_has_holes_a_variant_and_a_draw_offer_while_it_stands() {
    let desk = Desk::scripted("new --variant blackhole\nNf3draw?");
    let shown = panel(&desk);
    assert_says(&shown, "\"status: Black to move; White offers a draw\"");
    assert_says(&shown, "\"holes: d5 f5\"\n\"variant: blackhole\"");
    desk.ok("Nf6");
    assert_says(&panel(&desk), "\"status: White to move\"");
}

#[test]
fn the_sheet_board_reads_as_a_board_whatever_its_note_says() {
    let long = "1. e4 e5; 0 1, -2 ".repeat(3000);
    for note in [
        "3",
        "Black to move is lost",
        "so, Black to move; Black to move",
        "1. e4",
        "1. e4 e5 2. Nf3 1-0",
        "=A1",
        "8/8/8/8/8/2k5/8/K7 b - - 0 1",
        "[Event \"x\"] # K",
        &long,
    ] {
        let desk = Desk::imported(format!("1. d4 Nf6!? {{{note}}} *"));
        let rows = sheet(&desk, "Board");
        assert_eq!(rows[3][10], "Last move: 1... Nf6!?");
        let shown = rows[4][10].strip_prefix("Note: ").unwrap();
        assert!(shown == note || shown.ends_with('…') && shown.len() < 400);

        let fen = desk.ok("fen");
        let mut sources = vec!["a.xlsx"];
        for (name, separator) in [("a.csv", b','), ("b.csv", b';'), ("c.csv", b'\t')] {
            let mut saved = csv::WriterBuilder::new();
            let mut saved = saved.delimiter(separator).from_writer(Vec::new());
            rows.iter().for_each(|row| saved.write_record(row).unwrap());
            desk.write(name, saved.into_inner().unwrap());
            sources.push(name);
        }
        for source in sources {
            desk.call(&format!("copy.csv import {source}"), "").exits(0);
            let read = desk.call("copy.csv fen", "").out;
            assert_says(&read, &format!("{} w ", placement(&fen)));
        }
    }
}

#[test]
fn the_sheet_moves_names_any_start_but_the_standard_one() {
    let first_row = |lines: &str| sheet(&Desk::scripted(lines), "Moves").swap_remove(1);
    assert_eq!(first_row("e4\nnote '[#] Best'"), ["1", "e4", "", "Best"]);
    let fen = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1";
    let notes = format!("From the position {fen}");
    let row = first_row(&format!("new --fen '{fen}'\ne4"));
    assert_eq!(row, ["", "", "", &notes]);
    let row = first_row(&format!("new --variant gun --fen '{fen}'\ne4"));
    assert_eq!(row, ["", "", "", &(notes + " in gun")]);
}

#[test]
fn the_sheet_moves_is_read_back_from_its_own_start() {
    let mut rng = fastrand::Rng::with_seed(2);
    for start in [
        "--fen '4k3/4p3/8/8/8/8/4P3/4K3 b - - 0 30'",
        "--variant gun",
        "--variant chess960",
    ] {
        let desk = Desk::after(&format!("new {start}"));
        desk.play_randomly(8, &mut rng);
        desk.ok("export a.xlsx");
        desk.call("copy.csv import a.xlsx --sheet Moves", "")
            .exits(0);
        assert_eq!(desk.call("copy.csv pgn", "").out, desk.run("pgn").out);
    }
}

#[test]
fn the_sign_for_a_diagram_is_drawn_and_not_printed() {
    let desk =
        Desk::imported("{[#]} 1. e4 e5 2. Nf3 {Now[#]what?} Nc6 ({[#] Or} 2... d6 {[#]}) 3. d4 *");
    desk.ok("export game.html");
    let page = desk.read("game.html");
    let captions = page.split("<figcaption>").skip(1);
    let captions: Vec<_> = captions.filter_map(|it| it.split('<').next()).collect();
    let wanted = [
        "The first position",
        "After 2. Nf3",
        "After 2. Nf3",
        "After 2... d6 (side line)",
        "After 3. d4",
    ];
    assert_eq!(captions, wanted);
    assert_says(&page, "Now what?");
    assert!(!page.contains("[#]"));
}
