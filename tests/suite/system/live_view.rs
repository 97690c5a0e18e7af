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

    fn shown(&mut self, view: &str) -> String {
        writeln!(self.0.stdin.as_mut().unwrap(), "{view}").unwrap();
        let mut lines = BufReader::new(self.0.stdout.as_mut().unwrap()).lines();
        lines.next().expect("python3-uno and LibreOffice").unwrap()
    }

    #[track_caller]
    fn comes_to_show(&mut self, view: &str, squares: &str) {
        for _ in 0..150 {
            if self.shown(view) == squares {
                return;
            }
            thread::sleep(Duration::from_millis(200));
        }
        assert_eq!(self.shown(view), squares, "{view}");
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
        for (mv, squares) in [("Nf3", AFTER_NF3), ("c5", AFTER_C5)] {
            desk.call(&format!("\"{folder}/my board%.csv\" {mv}"), "")
                .exits(0);
            office.comes_to_show(&view, squares);
        }
    }
}
