//! The live view's second file, the workbook's round trip, and the game as a page.

use std::fs;

use boardedit::BoardFile;
use calamine::Reader;

use super::workbooks::fill_cells;
use crate::desk::{AFTER_E4, Desk, START, assert_says, csv};

const PANEL: &str = "board.csv.view";

#[test]
fn every_save_rewrites_the_panel_once_a_view_was_exported() {
    let desk = Desk::after("1. f3 e5");
    desk.ok("export view.ods --dry-run");
    assert!(!desk.path(PANEL).exists());
    desk.ok("export view.ods");
    assert_says(&desk.read(PANEL), "\"status: White to move\"");

    let mut file = BoardFile::open(desk.path("board.csv")).unwrap();
    file.play_moves("g4?? Qh4").unwrap();
    file.note("=1+1, \"mate\" [%cal Rh4e1]").unwrap();
    file.save().unwrap();
    let panel = desk.read(PANEL);
    assert_eq!(
        panel.lines().skip(3).collect::<Vec<_>>(),
        [
            r#""last move: d8 h4""#,
            r#""check: e1""#,
            r#""players: ""#,
            r#""status: 0-1, Black wins by checkmate""#,
            r#""line: ""#,
            r#""moves: 1. f3 e5 2. g4?? Qh4#""#,
            r#""note: =1+1, ""mate""""#,
            r#""marks: Re1 Rh4""#,
            r#""holes: ""#,
            r#""variant: ""#,
        ]
    );
    desk.ok("undo --dry-run");
    assert_eq!(desk.read(PANEL), panel);
    fs::remove_file(desk.path(PANEL)).unwrap();
    desk.ok("undo");
    assert!(!desk.path(PANEL).exists());
}

#[test]
fn what_has_the_panels_name_and_is_not_ours_is_left_with_a_warning() {
    let desk = Desk::bare(START);
    desk.write(PANEL, "mine");
    for words in ["export view.ods --force", "e4"] {
        assert_says(&desk.run(words).exits(0).err, "move it away");
    }
    desk.is_at(AFTER_E4);
    assert_eq!(desk.read(PANEL), "mine");
}

#[cfg(unix)]
#[test]
fn a_link_with_the_panels_name_is_not_followed() {
    let desk = Desk::bare(START);
    std::os::unix::fs::symlink("board.csv", desk.path(PANEL)).unwrap();
    for words in ["export view.ods", "e4"] {
        assert_says(&desk.run(words).exits(0).err, "move it away");
    }
    desk.is_at(AFTER_E4);
}

/// The FEN that the desk's workbook imports as, once these cells of `Board` have these contents.
fn imported_with(desk: &Desk, cells: &[(&str, &str)]) -> String {
    desk.ok("export a.xlsx --force");
    fill_cells(desk, "a.xlsx", "b.xlsx", cells);
    desk.call("copy.csv import b.xlsx", "").exits(0);
    desk.call("copy.csv fen", "").out.trim_end().into()
}

#[test]
fn a_workbook_comes_back_with_its_position_or_one_move_on() {
    let desk = Desk::after("1. e4 e5 2. Ke2 Nc6 3. Ke1");
    let state = |cells: &[(&str, &str)]| {
        imported_with(&desk, cells)
            .split_once(' ')
            .unwrap()
            .1
            .to_owned()
    };
    let [lifted, put] = [("H3", "0"), ("G5", "-2")];
    assert_eq!(state(&[]), "b kq - 3 3");
    assert_eq!(state(&[lifted, put]), "w kq - 4 4");
    assert_eq!(state(&[lifted, put, ("K3", "White to move")]), "w kq - 4 4");
    assert_says(&state(&[("K3", "White to move")]), "w kq -");
    assert_eq!(state(&[lifted]), "b KQkq - 0 1");

    let open = Desk::with(csv(AFTER_E4));
    assert_says(&imported_with(&open, &[lifted, put]), " w KQkq");
}

#[test]
fn a_move_in_a_workbook_continues_the_game_once_and_only_if_it_is_legal() {
    let desk = Desk::scripted("1. e4\nexport a.xlsx");
    // The sheet's B3 is a8, and its I10 is h1.
    fill_cells(&desk, "a.xlsx", "b.xlsx", &[("B3", "0"), ("B5", "-4")]);
    desk.refuses(
        "import b.xlsx --continue",
        "no-continuation",
        "a7 is in the way",
    );

    fill_cells(&desk, "a.xlsx", "b.xlsx", &[("H3", "0"), ("G5", "-2")]);
    assert_eq!(desk.ok("import b.xlsx --continue"), "Nf6");
    for (reply, says) in [(None, "already that far"), (Some("e5"), "earlier state")] {
        if let Some(reply) = reply {
            desk.ok(reply);
        }
        let stored = desk.stored();
        assert_says(&desk.run("import b.xlsx --continue").exits(0).err, says);
        assert!(desk.stored() == stored);
    }

    fill_cells(&desk, "a.xlsx", "b.xlsx", &[("C3", "0"), ("D5", "-2")]);
    desk.refuses(
        "import b.xlsx --continue",
        "no-continuation",
        "1... Nc6 where the game has 1... Nf6",
    );
    assert_eq!(desk.movetext(), "1. e4 Nf6 2. e5 *");
}

#[test]
fn a_workbook_comes_back_in_its_variant() {
    let mut rng = fastrand::Rng::with_seed(1);
    for variant in boardedit::Variant::all() {
        let desk = Desk::after(&format!("new --variant {}", variant.name()));
        desk.play_randomly(30, &mut rng);
        assert_eq!(imported_with(&desk, &[]), desk.ok("fen"));
        assert_eq!(desk.call("copy.csv legal", "").out, desk.run("legal").out);
    }
}

#[test]
fn a_workbook_has_every_word_of_a_note_and_no_command_or_stale_turn() {
    let note = "😀 word ".repeat(5000) + "end";
    let desk = Desk::imported(format!(
        "1. f3 {{{note}}} e5 $201 2. g4 {{[%csl Rg4]}} Qh4# {{[%cal Rh4e1] mate}} 0-1"
    ));
    desk.ok("export a.xlsx");
    let mut book = calamine::open_workbook_auto(desk.path("a.xlsx")).unwrap();
    let moves = book.worksheet_range("Moves").unwrap();
    let notes: String = moves.rows().skip(1).map(|row| row[3].to_string()).collect();
    assert_eq!(notes, note + "mate");
    let board = book.worksheet_range("Board").unwrap();
    let board: String = board.used_cells().map(|it| it.2.to_string()).collect();
    assert_says(&board, "0-1, Black wins by checkmate");
    assert!(!board.contains("to move"));
}

#[test]
fn a_board_that_was_saved_as_shown_has_numbers_among_its_glyphs() {
    let shown = ",,,,,,,,\n8,,,,,♚,,,\n7,♟\u{fe0e},,,,,,,\n6,,,,,,,,\n5,,-5,,,,,,\n4,,,,,,,,\n\
                 3,,,,,,2,,\n2,,,,,,,,\n1,,,,,♔,,,♖\n,a,b,c,d,e,f,g,h\n";
    assert_says(
        &Desk::imported(shown).ok("fen"),
        "4k3/p7/8/1q6/8/5N2/8/4K2R ",
    );
}

#[test]
fn the_black_pawn_is_no_emoji() {
    let shown = Desk::bare(START).ok("show --style unicode");
    assert_eq!(shown.matches("♟\u{fe0e}").count(), 8);
}

#[test]
fn a_page_has_the_game_with_a_diagram_where_one_is_called_for() {
    let desk = Desk::imported(
        "[White \"<i>A</i>\"]\n\n1. f3? e5 $201 (1... d5 {[%cal Gd5d4] a & b} (1... c5!)) 2. g4?! {</p><script>} Qh4# $201 0-1",
    );
    desk.ok("export game.html");
    let page = desk.read("game.html");
    let captions = page.split("<figcaption>").skip(1);
    assert_eq!(
        captions
            .map(|it| it.split('<').next().unwrap())
            .collect::<Vec<_>>(),
        [
            "After 1. f3?",
            "After 1... e5",
            "After 1... d5 (side line)",
            "After 2... Qh4#: 0-1, Black wins by checkmate"
        ]
    );
    for words in [
        "<h1>&lt;i&gt;A&lt;/i&gt; - ?</h1>",
        "a &amp; b",
        "&lt;/p&gt;&lt;script&gt;",
        "class=\"arrow\"",
    ] {
        assert_says(&page, words);
    }
    assert!(
        !["<script", "%cal", "http"]
            .iter()
            .any(|it| page.contains(it))
    );
    for reference in page.split("href=\"#").skip(1) {
        let id = reference.split('"').next().unwrap();
        assert_eq!(page.matches(&format!(" id=\"{id}\"")).count(), 1, "{id}");
    }
}

#[test]
fn two_marks_on_a_page_do_not_read_as_a_third() {
    let desk = Desk::imported("1. e4 $2 $1 e5 *");
    desk.ok("export game.html");
    let marks = r#"e4</b><b class="move">?</b> <b class="move">!</b>"#;
    assert_says(&desk.read("game.html"), marks);
}
