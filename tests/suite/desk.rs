//! A scratch folder with `board.csv` in it, and the binary to run there.

use std::fs;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::{Command, Output};

use boardedit::{BoardFile, Position};
use serde_json::Value;
use tempfile::TempDir;

pub const BOARDEDIT: &str = env!("CARGO_BIN_EXE_boardedit");
pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
pub const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
pub const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

pub struct Desk(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub exit: Option<i32>,
    pub out: String,
    pub err: String,
}

/// The clean board file of a FEN.
pub fn csv(fen: &str) -> String {
    let cells = |letter: char| match (letter.to_digit(10), "kqrbnp PNBRQK".find(letter)) {
        (Some(run), _) => vec!["0".to_owned(); run as usize],
        (_, index) => vec![(index.unwrap() as i32 - 6).to_string()],
    };
    placement(fen)
        .split('/')
        .map(|rank| rank.chars().flat_map(cells).collect::<Vec<_>>().join(",") + "\n")
        .collect()
}

pub fn placement(fen: &str) -> &str {
    fen.split(' ').next().unwrap()
}

pub fn utf_16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(to_bytes)
        .collect()
}

#[track_caller]
pub fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "{text:?} lacks {words:?}");
}

impl From<Output> for Ran {
    fn from(
        Output {
            status,
            stdout,
            stderr,
        }: Output,
    ) -> Ran {
        Ran {
            exit: status.code(),
            out: String::from_utf8(stdout).unwrap(),
            err: String::from_utf8(stderr).unwrap(),
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Ran {
        assert_eq!(self.exit, Some(code), "{self:?}");
        self
    }
}

impl Desk {
    pub fn empty() -> Desk {
        Desk(TempDir::new().unwrap())
    }

    /// A file with these bytes and no history.
    pub fn with(content: impl AsRef<[u8]>) -> Desk {
        let desk = Desk::empty();
        desk.write("board.csv", content);
        desk
    }

    /// A clean board with no history.
    pub fn bare(fen: &str) -> Desk {
        Desk::with(csv(fen))
    }

    #[track_caller]
    pub fn game(variant: &str, fen: &str) -> Desk {
        Desk::after(&format!("new --variant {variant} --fen '{fen}'"))
    }

    /// The start position, and then one call.
    #[track_caller]
    pub fn after(words: &str) -> Desk {
        let desk = Desk::bare(START);
        desk.ok(words);
        desk
    }

    /// The start position, and then a script.
    #[track_caller]
    pub fn scripted(lines: &str) -> Desk {
        let desk = Desk::bare(START);
        desk.feed("run", lines).exits(0);
        desk
    }

    #[track_caller]
    pub fn imported(source: impl AsRef<[u8]>) -> Desk {
        let desk = Desk::empty();
        desk.feed("import -", source).exits(0);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(&self.0)
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// The bytes of the board and of its history.
    pub fn stored(&self) -> [Option<Vec<u8>>; 2] {
        ["board.csv", "board.csv.history"].map(|name| fs::read(self.path(name)).ok())
    }

    pub fn restore(&self, stored: &[Option<Vec<u8>>; 2]) {
        for (name, content) in ["board.csv", "board.csv.history"].into_iter().zip(stored) {
            let _ = fs::remove_file(self.path(name));
            content.iter().for_each(|content| self.write(name, content));
        }
    }

    /// Any program, with arguments split as a shell would.
    pub fn command(&self, program: &str, words: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.0)
            .args(shlex::split(words).unwrap());
        command
    }

    /// boardedit with these arguments, FILE not among them unless given.
    pub fn call(&self, words: &str, input: impl AsRef<[u8]>) -> Ran {
        let mut stdin = tempfile::tempfile().unwrap();
        stdin
            .write_all(input.as_ref())
            .and_then(|()| stdin.rewind())
            .unwrap();
        self.command(BOARDEDIT, words)
            .stdin(stdin)
            .output()
            .unwrap()
            .into()
    }

    pub fn feed(&self, words: &str, input: impl AsRef<[u8]>) -> Ran {
        self.call(&format!("board.csv {words}"), input)
    }

    pub fn run(&self, words: &str) -> Ran {
        self.feed(words, "")
    }

    /// What a successful call prints.
    #[track_caller]
    pub fn ok(&self, words: &str) -> String {
        self.run(words).exits(0).out.trim_end().into()
    }

    #[track_caller]
    pub fn json(&self, words: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{words} --json")).out).unwrap()
    }

    /// The call fails with this exit code and JSON code, says these words, and changes neither
    /// file.
    #[track_caller]
    pub fn fails(&self, words: &str, exit: i32, code: &str, says: &str) {
        let before = self.stored();
        let ran = self.run(&format!("{words} --json")).exits(exit);
        assert_eq!(
            serde_json::from_str::<Value>(&ran.out).unwrap()["error"]["code"],
            code,
            "{ran:?}"
        );
        assert_says(&ran.err, says);
        assert!(self.stored() == before, "{words} failed but changed a file");
    }

    #[track_caller]
    pub fn refuses(&self, words: &str, code: &str, says: &str) {
        self.fails(words, 1, code, says);
    }

    /// Both the file and the remembered state are this FEN.
    #[track_caller]
    pub fn is_at(&self, fen: &str) {
        assert_eq!(self.ok("fen"), fen);
        assert_eq!(self.read("board.csv"), csv(fen));
    }

    /// The result and its reason, or `none`.
    pub fn result(&self) -> String {
        let status = self.json("status");
        status["result"]
            .as_str()
            .zip(status["reason"].as_str())
            .map_or("none".into(), |(result, reason)| {
                format!("{result} {reason}")
            })
    }

    /// The moves of `pgn`, on one line.
    #[track_caller]
    pub fn movetext(&self) -> String {
        let pgn = self.ok("pgn");
        pgn.split_once("\n\n").unwrap().1.replace('\n', " ")
    }

    /// A shell's line, with boardedit on its path. Both streams are mixed, as on a terminal.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> String {
        let folder = std::path::Path::new(BOARDEDIT).parent().unwrap();
        let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
        let mut shell = self.command("sh", "-c");
        shell.arg(format!("exec 2>&1; {line}")).env("PATH", path);
        String::from_utf8(shell.output().unwrap().stdout).unwrap()
    }

    pub fn position(&self) -> Position {
        BoardFile::open(self.path("board.csv"))
            .unwrap()
            .game()
            .position()
            .clone()
    }

    /// Plays up to `length` random moves as one change, and returns how many.
    pub fn play_randomly(&self, length: usize, rng: &mut fastrand::Rng) -> usize {
        let mut file = BoardFile::open(self.path("board.csv")).unwrap();
        let mut next = || {
            rng.choice(file.game().position().legal_moves())
                .map(|mv| file.play(mv).unwrap())
        };
        let played = (0..length).map_while(|_| next()).count();
        file.save().unwrap();
        played
    }
}
