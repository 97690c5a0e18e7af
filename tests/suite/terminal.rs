//! The prompt, users' text and the progress bar on a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command};

use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::desk::{BOARDEDIT, Desk, START, assert_says};
use crate::exchange::mock::{ENGINE, install, talker};

struct Terminal {
    keyboard: File,
    child: Child,
    /// What has been printed and not yet awaited.
    screen: String,
}

impl Terminal {
    fn run(desk: &Desk, words: &str) -> Terminal {
        Terminal::of(desk.command(BOARDEDIT, words))
    }

    fn of(mut command: Command) -> Terminal {
        let ours = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        grantpt(&ours).and_then(|()| unlockpt(&ours)).unwrap();
        let name = ptsname(&ours, Vec::new()).unwrap().into_string().unwrap();
        let theirs = || File::options().read(true).write(true).open(&name).unwrap();
        command.env("TERM", "xterm").env_remove("NO_COLOR");
        command.stdin(theirs()).stdout(theirs()).stderr(theirs());
        Terminal {
            keyboard: ours.into(),
            child: command.spawn().unwrap(),
            screen: String::new(),
        }
    }

    /// Returns all that was printed up to `text`.
    #[track_caller]
    fn await_text(&mut self, text: &str) -> String {
        loop {
            if let Some(start) = self.screen.find(text) {
                return self.screen.drain(..start + text.len()).collect();
            }
            let mut buffer = [0; 1 << 16];
            let length = self.keyboard.read(&mut buffer).unwrap_or(0);
            assert!(length > 0, "{text:?} never came after {:?}", self.screen);
            self.screen += &String::from_utf8_lossy(&buffer[..length]);
        }
    }

    fn press(&mut self, keys: &[u8]) {
        self.keyboard.write_all(keys).unwrap();
    }

    fn leave(mut self) {
        self.press(b"quit\r");
        self.await_text("To go on");
        assert!(self.child.wait().unwrap().success());
    }
}

#[test]
fn lines_typed_ahead_or_pasted_are_each_taken() {
    for keys in ["e4\re5\rNf3\r", "\x1b[200~e4\ne5\nNf3\n\x1b[201~\r"] {
        let desk = Desk::bare(START);
        let mut terminal = Terminal::run(&desk, "board.csv");
        terminal.await_text("White move: ");
        terminal.press(keys.as_bytes());
        terminal.await_text("after 2. Nf3");
        terminal.await_text("Black move: ");
        terminal.leave();
        assert_eq!(desk.movetext(), "1. e4 e5 2. Nf3 *");
    }
}

#[test]
fn a_byte_that_is_no_text_does_not_end_the_game() {
    let desk = Desk::bare(START);
    let mut terminal = Terminal::run(&desk, "board.csv play");
    terminal.await_text("White move: ");
    terminal.press(b"\xff");
    terminal.await_text("not UTF-8");
    terminal.await_text("White move: ");
    terminal.press(b"e4\r");
    terminal.await_text("Black move: ");
    terminal.leave();
}

#[test]
fn in_colour_both_sides_have_solid_pieces() {
    let desk = Desk::bare(START);
    let mut terminal = Terminal::run(&desk, "board.csv show --style unicode");
    let board = terminal.await_text("g  h");
    assert!(terminal.child.wait().unwrap().success());
    assert_eq!(
        (board.matches('♚').count(), board.matches('♔').count()),
        (2, 0)
    );
    assert_says(&board, "38;5;231");
}

#[test]
fn a_bidirectional_control_is_escaped() {
    let game = "[White \"a\u{202e}b\"]\n\n1. e4 e5 *\n";
    let desk = Desk::imported(game);
    desk.write("g.pgn", game);
    for (words, escaped) in [
        ("g.pgn games", r"a\u{202e}b"),
        ("g.pgn games --json", r"a\u202eb"),
        ("board.csv pgn", r"a\u{202e}b"),
        ("board.csv tag --json", r"a\u202eb"),
        ("a\u{202e}b.csv show", r"a\u{202e}b"),
    ] {
        let mut terminal = Terminal::run(&desk, words);
        assert!(!terminal.await_text(escaped).contains('\u{202e}'));
        terminal.child.wait().unwrap();
    }
    let mut terminal = Terminal::run(&desk, "board.csv play");
    terminal.await_text(r"a\u{202e}b, White move: ");
    terminal.leave();
}

#[test]
fn there_is_no_progress_bar_beside_a_pipe() {
    let desk = Desk::with("moves\ne4\n");
    install(&desk, &talker("sleep 1; echo bestmove e2e4"));
    for (sink, has_bar) in [("> rows", true), ("| cat > rows", false)] {
        let mut shell = desk.command("sh", "-c");
        let line = format!("\"$0\" board.csv each hint {ENGINE} {sink}; echo over");
        shell.args([&line, BOARDEDIT]);
        let mut terminal = Terminal::of(shell);
        assert_eq!(terminal.await_text("over").contains(" left"), has_bar);
        assert!(terminal.child.wait().unwrap().success());
    }
}

#[test]
fn enter_goes_forward_as_far_as_the_game_does() {
    let desk = Desk::scripted("1. e4 e5\nline add 2. Nf3\ngoto start");
    let mut terminal = Terminal::run(&desk, "board.csv play");
    terminal.await_text("White move: ");
    terminal.press(b"\r\r\r");
    terminal.await_text("Not played: 2. Nf3");
    terminal.leave();
    assert_eq!(desk.ok("fen"), desk.ok("fen --at main"));
}
