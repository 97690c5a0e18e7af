//! No word of PGN is dropped, or read as something else, without a warning.

use boardedit::{PgnGames, Variant};

use crate::desk::{Desk, assert_says};

const PAWN_ON_E7: &str = "[FEN \"8/4P2p/8/8/8/k7/8/K7 w - - 0 1\"]\n\n";

/// The movetext that an import comes to, and its warnings.
#[track_caller]
fn read(pgn: impl AsRef<[u8]>, options: &str) -> (String, String) {
    let desk = Desk::empty();
    let err = desk.feed(&format!("import - {options}"), pgn).exits(0).err;
    let warnings = err.lines().filter(|line| line.starts_with("warning"));
    (desk.movetext(), warnings.collect())
}

#[track_caller]
fn reads_as(pgn: &str, movetext: &str) {
    assert_eq!(read(pgn, ""), (movetext.into(), String::new()), "{pgn}");
}

#[track_caller]
fn warns(pgn: &str, movetext: &str, says: &str) {
    let (read, warnings) = read(pgn, "");
    assert_eq!(read, movetext);
    assert_says(&warnings, says);
}

#[track_caller]
fn is_refused(pgn: &str, options: &str, says: &str) {
    let ran = Desk::empty().feed(&format!("import - {options}"), pgn);
    assert_says(&ran.exits(3).err, says);
}

fn plies(pgn: &str) -> Vec<usize> {
    let games = PgnGames::new(pgn.as_bytes());
    games.map(|game| game.unwrap().moves.len()).collect()
}

#[test]
fn null_moves_in_every_spelling() {
    for null in ["--", "---", "----", "<>", "Z0", "z0", "null", "––"] {
        reads_as(&format!("1. e4 e6 2. {null} e5"), "1. e4 e6 2. -- e5 *");
    }
    reads_as("1. e4 e6 2. --= e5", "1. e4 e6 2. -- $10 e5 *");
    warns("1. e4 e6 2. - e5", "1. e4 e6 2. e5 *", "\"-\" is no move");
}

#[test]
fn a_promotion_keeps_its_piece() {
    for written in ["e8(N)", "e8 (N)", "e8/N", "e8=(N)", "e7-e8 (n)", "e8 (N)*"] {
        reads_as(&format!("{PAWN_ON_E7}1. {written} "), "1. e8=N *");
    }
    warns(&format!("{PAWN_ON_E7}1. e8"), "1. e8=Q *", "names no piece");
    let german = read(format!("{PAWN_ON_E7}1. e8 (T)"), "--letters KDTLS");
    assert_eq!(german.0, "1. e8=R *");
    for (written, says) in [
        ("e8 N", "lone N"),
        ("e8 R", "lone R"),
        ("e8=D", "--letters"),
    ] {
        is_refused(&format!("{PAWN_ON_E7}1. {written}"), "", says);
    }
}

#[test]
fn results_in_every_spelling() {
    for (written, result) in [
        ("0.5-0.5", "1/2-1/2"),
        ("0,5:0,5", "1/2-1/2"),
        ("½:½", "1/2-1/2"),
        ("1:0", "1-0"),
        ("1.0-0.0", "1-0"),
        ("+:-", "1-0"),
        ("-:+", "0-1"),
    ] {
        let movetext = format!("1. e4 {result}");
        reads_as(&format!("1. e4 {written}"), &movetext);
        reads_as(&format!("[Result \"{written}\"] 1. e4"), &movetext);
        assert_eq!(plies(&format!("1. e4 {written} 1. d4 d5")), [1, 2]);
    }
    reads_as("[Result \"+-\"] 1. e4", "1. e4 1-0");
    reads_as("1. e4 +- e5 -+", "1. e4 $18 e5 $19 *");
    for pgn in [
        "1. e4 1/2-0",
        "[Result \"1/2-0\"] 1. e4 1/2-0",
        "[Result \"1/2-0\"] 1. e4",
    ] {
        warns(pgn, "1. e4 {Result: 1/2-0} *", "no form for the result");
    }
}

#[test]
fn a_missing_move_is_told_by_import_and_by_games() {
    for (pgn, says) in [
        (
            "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. d3 5. O-O",
            "5. O-O is numbered as White's",
        ),
        ("1 e4 2 e5", "2. e5 is numbered as White's"),
        ("1. e4 e5 2... d4", "2... d4 is numbered as Black's"),
        ("1. e4 e5 2. … d4", "2... d4 is numbered as Black's"),
        ("1. e4 e5 3. d4", "3. d4 skips a number"),
    ] {
        assert_says(&read(pgn, "").1, says);
        assert_says(&Desk::empty().call("- games", pgn).exits(0).err, says);
    }
    reads_as("1. e4 {a} 1. e5", "1. e4 {a} 1... e5 *");
    reads_as("20. e4 e5 21. d4", "1. e4 e5 2. d4 *");
}

#[test]
fn the_signs_of_scid_and_our_own_score() {
    reads_as(
        "1. e4 ~ e5 =/& 2. Nf3 D d6 RR 3. d4+-- [] <here> Nf6 (D) /\\ *",
        "1. e4 $13 e5 $44 2. Nf3 $201 d6 $145 3. d4 $20 $8 Nf6 $201 $140 *",
    );
    is_refused("1. e4 e5 2. D f3", "", "lone D");
    is_refused("1. e4 e5 2. Sf3 D f6", "--letters KDTLS", "lone D");
    is_refused("1. a4 a5 R a3", "", "lone R");
    warns("1. e4 $99999", "1. e4 *", "no known sign");
}

#[test]
fn games_end_at_a_byte_order_mark_and_at_a_new_line_of_moves() {
    let joined = "\u{feff}[A \"a\"] 1. e4 *\u{feff}[A \"b\"] 1. d4 d5 1-0\u{feff}[A \"c\"] 1. c4";
    assert_eq!(plies(joined), [1, 2, 1]);
    assert_eq!(
        plies("1. e4 e5\n2. Nf3\n1. d4\r\n1.c4 c5\n\n1 g3"),
        [3, 1, 2, 1]
    );
    assert_eq!(plies("1. e4 {\n1. d4} (\n1. c4)\n1. ... e5"), [2]);
}

#[test]
fn tags_that_sites_write() {
    reads_as("[FEN \"\"] 1. e4", "1. e4 *");
    let shuffled = "[Variant \"From Position\"]\n[FEN \"nrbkqbrn/pppppppp/8/8/8/8/PPPPPPPP/NRBKQBRN w KQkq - 0 1\"]";
    let moves = "1. d3 d6 2. Bd2 Bd7 3. O-O-O *";
    reads_as(&format!("{shuffled} {moves}"), moves);
    warns(
        "[White \"A\"] [White \"B\"] 1. e4",
        "1. e4 *",
        "\"A\", and again as \"B\"",
    );
}

#[test]
fn text_beside_a_game_is_told_of() {
    warns("1. e4 1-0 Black resigned", "1. e4 1-0", "Black resigned");
    warns("1. e4 1-0 since e5 loses", "1. e4 1-0", "since e5");
    warns("1. e4 1-0\n\n{far off}", "1. e4 1-0", "far off");
    warns("1. e4 1-0 % on time", "1. e4 1-0", "on time");
    warns("Our club\n[A \"a\"] 1. e4", "1. e4 *", "Our club");
}

#[test]
fn what_is_written_at_the_limits_is_read_again() {
    let latin = |count| vec![0xe9_u8; count];
    let tag = |count| [b"[A \"", &latin(count)[..], b"\"] 1. e4"].concat();
    let comment = [b"1. e4 {", &latin(1 << 20)[..], b"}"].concat();
    for pgn in [tag(40_000), tag((64 << 10) - 6), comment] {
        let written = Desk::imported(pgn).ok("pgn");
        assert!(Desk::imported(&written).ok("pgn") == written);
    }
    let ran = Desk::empty().feed("import -", tag(64 << 10));
    assert_says(&ran.exits(3).err, "64 KiB");
}

#[test]
fn a_game_past_its_limit_is_refused_as_that() {
    let comment = format!("{{{}}}", "x".repeat((1 << 20) - 2));
    let pgn = format!("1. d4 * 1. e4 {} *", comment.repeat(64));
    let mut games = PgnGames::new(pgn.as_bytes());
    assert_eq!(games.next().unwrap().unwrap().number, 1);
    let error = games.next().unwrap().unwrap_err().to_string();
    assert_says(&error, "64 MiB");
    assert_says(&error, "the rest was not read");
    assert!(games.next().is_none());
}

#[test]
fn the_whole_games_of_a_failing_input_come_before_its_error() {
    struct Broken;
    impl std::io::Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            Err(std::io::Error::other("cut off"))
        }
    }
    for (text, whole) in [("1. e4 * 1. d4 1-0", 2), ("1. e4 * 1. d4 d5", 1)] {
        let mut games: Vec<_> =
            PgnGames::new(std::io::Read::chain(text.as_bytes(), Broken)).collect();
        assert_eq!(games.pop().unwrap().unwrap_err().code(), "io");
        assert_eq!(games.iter().flatten().count(), whole);
    }
}

/// What a word has to come back as.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Move,
    Nag,
    /// Itself, in a comment or a tag.
    Text,
    Result(&'static str),
    /// A number, or what the board shows anyway.
    Redundant,
}

#[test]
fn no_word_vanishes() {
    use Meaning::*;
    let words = |list: &'static str, meaning| list.split(' ').map(move |word| (word, meaning));
    let odd_words: Vec<(&str, Meaning)> = [
        words("-- --- <> Z0 0000 a3 h6 Nc3 Nf6", Move),
        words(
            "! ?! +- -+ +-- --+ = ~ D N R RR x / [] (D) $7 $70000 ±",
            Nag,
        ),
        words(
            "{kept} ;kept\n prose - ----- +/-- 1/2-0 0:0 -:- (why) [Odd]",
            Text,
        ),
        words("1-0 1:0 +:-", Result("1-0")),
        words("0.5-0.5 ½ 1/2", Result("1/2-1/2")),
        words("2. 3... ... 7 + e.p. mate <here> * )", Redundant),
    ]
    .into_iter()
    .flatten()
    .collect();

    let (mut rng, mut silent) = (fastrand::Rng::with_seed(19), 0);
    for _ in 0..400 {
        let mut position = Variant::STANDARD.start();
        let mut input = vec![("[Event \"e\"]".to_owned(), Redundant)];
        for ply in 0..rng.usize(1..4) {
            if ply % 2 == 0 && rng.bool() {
                input.push((position.move_number().to_string(), Redundant));
            }
            let mv = rng.choice(position.legal_moves()).unwrap();
            input.push((position.san(mv), Move));
            position = position.play(mv).unwrap();
        }
        input.extend(rng.bool().then(|| ("0-1".into(), Result("0-1"))));
        for _ in 0..rng.usize(1..3) {
            let (word, meaning) = odd_words[rng.usize(..odd_words.len())];
            input.insert(rng.usize(1..=input.len()), (word.into(), meaning));
        }
        let pgn: String = input.iter().map(|(word, _)| format!("{word} ")).collect();

        let desk = Desk::empty();
        let ran = desk.feed("import -", &pgn);
        assert!(matches!(ran.exit, Some(0 | 1 | 3)), "{pgn}: {ran:?}");
        if ran.exit != Some(0) || ran.err.contains("warning") || ran.err.contains("--game") {
            continue;
        }
        silent += 1;
        let written = desk.movetext();
        let count = |wanted| input.iter().filter(|(_, it)| *it == wanted).count();
        assert_eq!(plies(&desk.ok("pgn")), [count(Move)], "{pgn}");
        assert_eq!(written.matches('$').count(), count(Nag), "{pgn}");
        for (word, meaning) in &input {
            let is_kept = match meaning {
                Text => written.contains(word.trim_matches([';', '\n'])),
                Result(result) => written.ends_with(result),
                Move | Nag | Redundant => true,
            };
            assert!(is_kept, "{word} of {pgn} is not in {written}");
        }
    }
    assert!(silent > 60, "{silent}");
}

#[test]
fn whites_number_on_blacks_first_move_starts_no_other_game() {
    reads_as("1. e4\n1. e5\n2. Nf3\n2. Nc6", "1. e4 e5 2. Nf3 Nc6 *");
    reads_as("1. d4\n1. Nf6", "1. d4 Nf6 *");
    assert_eq!(plies("1. e4\n1. Nf3\n1. d4 d5"), [1, 1, 2]);
}

#[test]
fn a_diagram_sign_after_a_move_to_the_back_rank_is_no_promotion() {
    reads_as("1. g1f3 e5 2. f3g1 (D)", "1. Nf3 e5 2. Ng1 $201 *");
}

#[test]
fn a_sign_before_the_first_move_may_be_the_mark_of_a_quotation() {
    warns("> 1. e4 e5", "$54 1. e4 e5 *", "before the first move");
    reads_as("$54 1. e4 e5", "$54 1. e4 e5 *");
}
