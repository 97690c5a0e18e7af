//! One text goes down every route into the program and the library, and means the same by each.

use boardedit::{Collection, Game, ReadOptions, Variant};
use serde_json::Value;

use crate::desk::{Desk, START};

/// A first position and moves, as a user would write them.
#[derive(Clone, Debug)]
struct Text {
    fen: String,
    moves: String,
    letters: &'static str,
}

/// What a route makes of a text.
#[derive(Debug, PartialEq)]
struct Meaning {
    fen: String,
    variant: String,
    result: Option<String>,
}

impl Text {
    fn new(fen: &str, moves: &str) -> Text {
        Text {
            fen: fen.into(),
            moves: moves.into(),
            letters: "KQRBN",
        }
    }

    fn lettered(self, letters: &'static str) -> Text {
        Text { letters, ..self }
    }

    fn pgn(&self) -> String {
        format!("[FEN \"{}\"]\n\n{}\n", self.fen, self.moves)
    }

    fn table(&self) -> String {
        format!("fen,moves\n\"{}\",\"{}\"\n", self.fen, self.moves)
    }

    /// Whether the moves have nothing that typed moves refuse by name.
    fn can_be_typed(&self) -> bool {
        let has_result = ["1-0", "0-1", "1/2", "*"]
            .iter()
            .any(|it| self.moves.contains(it));
        !self.moves.is_empty()
            && !self.moves.contains(['{', '(', '$'])
            && !has_result
            && !self.moves.contains("e1h1")
    }

    /// Each route that gives a whole game, by name.
    fn meanings(&self) -> Vec<(String, Meaning)> {
        let desk = Desk::empty();
        desk.write("one.fen", &self.fen);
        desk.write("one.pgn", self.pgn());
        desk.write("one.csv", self.table());
        let letters = format!("--letters {}", self.letters);
        let mut scripts = vec![
            "import one.pgn".to_owned(),
            "import one.pgn --game 1".into(),
            "import one.csv".into(),
            "import one.csv --game 1".into(),
            "import written.pgn --letters KQRBN".into(),
        ];
        let typed = format!("\n{}", self.moves);
        if self.moves.is_empty() || self.can_be_typed() {
            scripts.push(format!("import one.fen{typed}"));
            scripts.push(format!("import one.fen --game 1{typed}"));
            scripts.push(format!("new --fen '{}'{typed}", self.fen));
        }
        desk.write(
            "written.pgn",
            desk.call(&format!("one.csv games --format pgn {letters}"), "")
                .exits(0)
                .out,
        );

        let mut meanings = Vec::new();
        for script in scripts {
            let ran = desk
                .feed(
                    &format!("run --json {letters}"),
                    format!("{script}\nstatus\n"),
                )
                .exits(0);
            meanings.push((script, Meaning::of_status(ran.out.lines().last().unwrap())));
        }
        let options = ReadOptions::default().letters(self.letters.parse().unwrap());
        for (file, text) in [("one.pgn", self.pgn()), ("one.csv", self.table())] {
            let ran = desk
                .call(&format!("{file} each --at end status --json {letters}"), "")
                .exits(0);
            meanings.push((format!("{file} each"), Meaning::of_status(&ran.out)));
            let entry = Collection::with_options(text.as_bytes(), &options)
                .unwrap()
                .next();
            meanings.push((
                format!("{file} in the library"),
                Meaning::of_game(&entry.unwrap().unwrap().game().unwrap()),
            ));
        }
        meanings
    }

    /// Each route that gives only the last position, by name.
    fn last_fens(&self) -> Vec<(&str, Value)> {
        let last = |text: String, call: &str| {
            let ran = Desk::empty()
                .call(&format!("- {call} --json --letters {}", self.letters), text)
                .exits(0);
            serde_json::from_str::<Value>(ran.out.lines().last().unwrap()).unwrap()["fen"].take()
        };
        let mut fens = vec![
            ("games of PGN", last(self.pgn(), "games")),
            ("games of a table", last(self.table(), "games")),
            ("positions", last(self.table(), "positions")),
        ];
        if self.can_be_typed() {
            fens.push((
                "a cell typed",
                last(self.table(), "each {moves} --columns fen=fen"),
            ));
        }
        if self.fen == START && !self.moves.is_empty() {
            fens.push((
                "--reaching",
                last(self.pgn(), &format!("games --reaching '{}'", self.moves)),
            ));
        }
        fens
    }

    /// Returns what all routes agree on.
    #[track_caller]
    fn meaning(&self) -> Meaning {
        let mut meanings = self.meanings();
        let (_, agreed) = meanings.remove(0);
        for (route, meaning) in meanings {
            assert_eq!(meaning, agreed, "{route}: {self:?}");
        }
        for (route, fen) in self.last_fens() {
            assert_eq!(fen, agreed.fen, "{route}: {self:?}");
        }
        let listed = Desk::empty().call(
            &format!("- games --json --letters {}", self.letters),
            self.pgn(),
        );
        let score = serde_json::from_str::<Value>(&listed.out).unwrap()["score"].as_f64();
        let points = agreed.result.as_deref().map(|result| match result {
            "1-0" => 1.0,
            "0-1" => 0.0,
            _ => 0.5,
        });
        assert_eq!(score, points, "{self:?}");
        agreed
    }
}

impl Meaning {
    fn of_status(json: &str) -> Meaning {
        let status: Value = serde_json::from_str(json).unwrap();
        let text = |key: &str| status[key].as_str().map(String::from);
        Meaning {
            fen: text("fen").unwrap(),
            variant: text("variant").unwrap(),
            result: text("result"),
        }
    }

    fn of_game(game: &Game) -> Meaning {
        Meaning {
            fen: game.position().fen(),
            variant: game.position().variant().to_string(),
            result: game.outcome().map(|it| it.result().into()),
        }
    }
}

#[test]
fn a_fen_is_one_position() {
    let shuffled = "bqnrkbrn/pppppppp/8/8/8/8/PPPPPPPP/BQNRKBRN w";
    for (fen, state, variant) in [
        (format!("{shuffled} KQkq - 0 1"), "w KQkq - 0 1", "chess960"),
        (format!("{shuffled} GDgd -"), "w KQkq - 0 1", "chess960"),
        ("4k2r/8/8/8/8/8/8/4K3 b".into(), "b k - 0 1", "standard"),
        (
            "4k2r/8/8/8/8/8/8/4K3 b - - bm Rh1+".into(),
            "b - - 0 1",
            "standard",
        ),
        (
            "4k2r/8/8/8/8/8/8/4K3_b_k_-_3_9".into(),
            "b k - 3 9",
            "standard",
        ),
        (
            "4k2r/8/8/8/8/8/8/4K3 b k - hmvc 3; fmvn 9;".into(),
            "b k - 3 9",
            "standard",
        ),
    ] {
        let meaning = Text::new(&fen, "").meaning();
        assert!(meaning.fen.ends_with(state), "{meaning:?}");
        assert_eq!(meaning.variant, variant);
    }
}

#[test]
fn moves_are_one_line() {
    let rooks = "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1";
    for (text, end) in [
        (
            Text::new(START, "1. Nc3, Nc6, 2. Nf3."),
            "2N2N2/PPPPPPPP/R1BQKB1R b",
        ),
        (Text::new(START, "1.♘c3 b8-c6"), "2N5/PPPPPPPP/R1BQKBNR w"),
        (
            Text::new(START, "1. Sc3 {a} (1. d4) Sc6").lettered("KDTLS"),
            "2N5/PPPPPPPP/R1BQKBNR w",
        ),
        (Text::new(rooks, "Rd1").lettered("RDTFC"), "/R2K3R b"),
        (Text::new(rooks, "e1h1"), "/R4RK1 b"),
        (Text::new("r3k3/8/8/8/8/8/8/4K3", "1... Ra2"), "/r7/4K3 w"),
        (Text::new("r3k3/8/8/8/8/8/8/4K3", "a8a2"), "/r7/4K3 w"),
    ] {
        let fen = text.meaning().fen;
        assert!(fen.contains(end), "{text:?}: {fen}");
    }
}

#[test]
fn the_board_has_the_last_word_on_the_result() {
    let (mate, stalemate) = ("1. g4 e6 2. f3 Qh4#", "7k/8/8/6Q1/8/8/8/K7 w - - 0 1");
    for (fen, moves, result) in [
        (START, format!("{mate} 1-0"), "0-1"),
        (START, format!("{mate} *"), "0-1"),
        (START, "1. g4 1/2-1/2".into(), "1/2-1/2"),
        (stalemate, "1. Qg6 1-0".into(), "1/2-1/2"),
        ("7k/8/8/8/8/8/1q6/K7 w - - 0 1", "1. Kxb2 0-1".into(), "0-1"),
    ] {
        assert_eq!(Text::new(fen, &moves).meaning().result.unwrap(), result);
    }
}

#[test]
fn random_games_in_random_spellings_are_the_games_that_were_played() {
    let mut rng = fastrand::Rng::with_seed(26);
    for _ in 0..12 {
        let mut game = Game::new(&Variant::STANDARD.start());
        let letters = rng.choice(["KQRBN", "KDTLS", "RDTFC"]).unwrap();
        let translated = |c| {
            "KQRBN"
                .find(c)
                .map_or(c, |at| letters.as_bytes()[at].into())
        };
        let mut words = Vec::new();
        for _ in 0..rng.usize(1..120) {
            let position = game.position().clone();
            let Some(mv) = rng.choice(position.legal_moves()) else {
                break;
            };
            let san: String = position.san(mv).chars().map(translated).collect();
            let spelled = match rng.u8(..4) {
                0 if mv.promotion().is_none() => mv.to_string(),
                1 => san.replace("O-O-O", "0-0-0").replace("O-O", "0-0") + "!?",
                2 => san + ",",
                _ => san,
            };
            words.push(format!(
                "{}{}{spelled}",
                position.move_number(),
                rng.choice(["", " "]).unwrap()
            ));
            game.play(mv).unwrap();
        }
        let meaning = Text::new(START, &words.join(" "))
            .lettered(letters)
            .meaning();
        assert_eq!(meaning, Meaning::of_game(&game));
    }
}
