//! The live view, open in LibreOffice while moves are made.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::thread;
use std::time::Duration;

use crate::desk::{Desk, START, csv};
use crate::files::DRESSES;

const AFTER_NF3: &str = "♜♞♝♛♚♝♞♜♟♟♟♟♟♟♟♟.............................♘..♙♙♙♙♙♙♙♙♖♘♗♕♔♗.♖";
const AFTER_C5: &str = "♜♞♝♛♚♝♞♜♟♟.♟♟♟♟♟..........♟..................♘..♙♙♙♙♙♙♙♙♖♘♗♕♔♗.♖";

struct Office(Child);

impl Office {
    fn start(desk: &Desk) -> Office {
        desk.write("watch.py", include_str!("watch.py"));
        // The system's Python is the one that has LibreOffice's module.
        let mut python = desk.command("/usr/bin/python3", "watch.py");
        python
            .env("PYTHONUTF8", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        Office(python.spawn().expect("python3"))
    }

    /// The squares, and the panel.
    fn shown(&mut self, view: &str) -> [String; 2] {
        writeln!(self.0.stdin.as_mut().unwrap(), "{view}").unwrap();
        let mut lines = BufReader::new(self.0.stdout.as_mut().unwrap()).lines();
        let line = lines.next().expect("python3-uno and LibreOffice").unwrap();
        <[&str; 2]>::from(line.split_once('\t').unwrap()).map(String::from)
    }

    #[track_caller]
    fn comes_to_show(&mut self, view: &str, squares: &str, panel: &str) {
        for _ in 0..150 {
            if self.shown(view) == [squares, panel] {
                return;
            }
            thread::sleep(Duration::from_millis(200));
        }
        assert_eq!(self.shown(view), [squares, panel], "{view}");
    }
}

impl Drop for Office {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        self.0.wait().unwrap();
    }
}

#[test]
#[ignore = "needs LibreOffice and python3-uno"]
fn the_view_follows_a_board_however_it_is_saved_and_wherever_the_folder_goes() {
    let desk = Desk::empty();
    let mut office = Office::start(&desk);
    let floats = csv(START)
        .replace(',', ".0;")
        .replace('-', "−")
        .replace("0.0", "");
    let dressed = DRESSES
        .iter()
        .map(|(name, dress)| (*name, dress(&csv(START))));
    for (name, content) in dressed.chain([("floats and blanks", floats.into())]) {
        let (old, folder) = ("old", format!("{name} é #1"));
        fs::create_dir_all(desk.path("old/views")).unwrap();
        desk.write("old/my board%.csv", content);
        desk.call("'old/my board%.csv' export old/views/view.ods", "")
            .exits(0);
        fs::rename(desk.path(old), desk.path(&folder)).unwrap();

        let view = format!("{folder}/views/view.ods");
        for (mv, squares, panel) in [
            ("Nf3", AFTER_NF3, "Black to move|1.\u{a0}Nf3"),
            ("c5", AFTER_C5, "White to move|1.\u{a0}Nf3 c5"),
        ] {
            desk.call(&format!("\"{folder}/my board%.csv\" {mv}"), "")
                .exits(0);
            office.comes_to_show(&view, squares, panel);
        }
    }
}

#[test]
#[ignore = "needs LibreOffice and python3-uno"]
fn the_panel_follows_the_game_and_shows_nothing_that_is_stale() {
    const VIEW: &str = "view.ods";
    let desk = Desk::after("export view.ods");
    let mut office = Office::start(&desk);
    desk.feed("run", "tag White =2+2\nNf3\nnote '=1+1, \"é\"'")
        .exits(0);
    office.comes_to_show(
        VIEW,
        AFTER_NF3,
        "=2+2 - ?|Black to move|1.\u{a0}Nf3|=1+1, \"é\"",
    );
    let after_nf3 = desk.read("board.csv");
    desk.feed("run", "d5\ngoto 1\nc5").exits(0);
    let in_side_line = "=2+2 - ?|White to move|side line|1.\u{a0}Nf3 c5";
    office.comes_to_show(VIEW, AFTER_C5, in_side_line);
    let after_c5 = desk.read("board.csv");
    desk.write("board.csv", &after_nf3);
    office.comes_to_show(VIEW, AFTER_NF3, "");

    let lettering = format!("{0}.EXPORT..AGAIN..{0}", ".".repeat(24));
    let notice = "Export again: the board file’s layout has changed";
    let indented = after_c5.lines().map(|line| format!(",{line}\n")).collect();
    for moved in [
        format!("Lesson\n{after_c5}"),
        indented,
        after_c5.replace(',', ";"),
    ] {
        desk.write("board.csv", moved);
        office.comes_to_show(VIEW, &lettering, notice);
        desk.write("board.csv", &after_c5);
        office.comes_to_show(VIEW, AFTER_C5, in_side_line);
    }
    desk.ok("new --labels");
    office.comes_to_show(VIEW, &lettering, notice);
}

#[test]
#[ignore = "needs LibreOffice and python3-uno"]
fn the_panel_names_a_variant_and_a_draw_offer() {
    let desk = Desk::after("export view.ods");
    let mut office = Office::start(&desk);
    desk.feed("run", "new --variant blackhole\nNf3draw?")
        .exits(0);
    let panel = "blackhole|Black to move; White offers a draw|1.\u{a0}Nf3";
    office.comes_to_show("view.ods", AFTER_NF3, panel);
}
