//! Whatever is written is read back as the same thing, and no text upsets a reader.

use super::{Fen, Letters, ParsedMove, read_moves, split_pawn_moves};
use crate::rules::tests::samples;
use crate::rules::{Mode, Position, Variant};

#[test]
fn every_legal_move_reads_back_from_both_spellings() {
    for variant in Variant::all() {
        for position in samples(variant, &mut fastrand::Rng::with_seed(5)) {
            for mv in position.legal_moves() {
                for text in [position.san(mv), mv.to_string()] {
                    let [input] = read_moves(&text, &Letters::default()).unwrap()[..] else {
                        panic!("{text} is not one move")
                    };
                    assert_eq!(
                        input.written.resolve(&position).ok(),
                        Some(mv),
                        "{} {text}",
                        position.fen()
                    );
                }
            }
        }
    }
}

#[test]
fn fen_reads_back_as_the_same_position() {
    for variant in Variant::all() {
        for position in samples(variant, &mut fastrand::Rng::with_seed(6)) {
            let read = Fen::read(&position.fen_with(position.skipped_square()), variant).unwrap();
            assert!(read.warnings().next().is_none());
            assert_eq!(
                read.position.with_moves_left(position.moves_left()).pack(),
                position.pack()
            );
        }
    }
}

#[test]
fn junk_is_refused_or_means_a_legal_move() {
    let mut rng = fastrand::Rng::with_seed(7);
    let alphabet: Vec<char> = "abeh12348KQBNPOx0-=@+#?./ ♘é\0".chars().collect();
    let (start, mut understood) = (Variant::STANDARD.start(), 0);
    for _ in 0..100_000 {
        let text: String = (0..rng.usize(..7))
            .map(|_| alphabet[rng.usize(..alphabet.len())])
            .collect();
        drop(read_moves(&text, &Letters::default()));
        if let Some(mv) = ParsedMove::read(&text)
            .ok()
            .and_then(|written| written.resolve(&start).ok())
        {
            assert!(
                start.legal_moves().contains(&mv) && text.contains(&mv.to_string()[2..4]),
                "{text:?} as {mv}"
            );
            understood += 1;
        }
    }
    assert!(understood > 0);
}

#[test]
fn a_mangled_fen_is_refused_or_stable() {
    let mut rng = fastrand::Rng::with_seed(8);
    let alphabet: Vec<char> = "kKqQrRpPaAhH01389/- wbé".chars().collect();
    for variant in Variant::all().flat_map(|variant| [variant; 2000]) {
        let mut text: Vec<char> = "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 4294967295 4294967295"
            .chars()
            .collect();
        for _ in 0..rng.usize(..3) {
            let place = rng.usize(..text.len());
            text.splice(
                place..place + rng.usize(..2),
                rng.choice(&alphabet).copied().filter(|_| rng.bool()),
            );
        }
        if let Ok(Fen { position, .. }) = Fen::read(&String::from_iter(text), variant) {
            assert_eq!(
                Fen::read(&position.fen(), variant).unwrap().position.fen(),
                position.fen()
            );
            assert!(
                position
                    .legal_moves()
                    .into_iter()
                    .all(|mv| position.after(mv).fen() != position.fen())
            );
        }
    }
}

/// The SAN of typed moves, or the code of the first error.
fn played(mut position: Position, words: &str) -> String {
    let inputs = match read_moves(words, &Letters::default()) {
        Ok(inputs) => inputs,
        Err(error) => return error.kind().code().into(),
    };
    let mut sans = Vec::new();
    for input in split_pawn_moves(&inputs, &position, Mode::Strict).iter() {
        let mv = match input.resolve(&position, Mode::Strict) {
            Ok(mv) => mv,
            Err(refusal) => return refusal.code().into(),
        };
        sans.push(position.san(mv));
        position.make(mv);
    }
    sans.join(" ")
}

#[test]
fn bare_squares_among_san_are_pawn_moves_unless_a_piece_stands_on_the_first() {
    for (words, expected) in [
        ("e4 c5 Nf3", "e4 c5 Nf3"),
        ("e4 d5! exd5 c6 c4 e6", "e4 d5 exd5 c6 c4 e6"),
        ("nf3 d5 d4 nc6", "Nf3 d5 d4 Nc6"),
        ("e4 e5 2. d4", "e4 e5 d4"),
        ("e2 e4 Nf6", "e4 Nf6"),
        ("e4 Nf6 d2 d4", "e4 Nf6 d4"),
        ("Nf3 Nf6 f3 e5", "Nf3 Nf6 Ne5"),
        ("e2 e4 Nf6 d4 d5", "no-piece"),
        ("e4 e5", "no-piece"),
        ("e4 e5 d4 d5", "no-piece"),
    ] {
        assert_eq!(
            played(Variant::STANDARD.start(), words),
            expected,
            "{words}"
        );
    }
}

#[test]
fn moves_are_read_as_people_type_them() {
    let position: Position = "7k/4P3/8/8/8/2n5/1P6/R3BK2 w - -".parse().unwrap();
    for (words, expected) in [
        ("ra8 check", "Ra8+"),
        ("kf2", "Kf2"),
        ("bxc3", "bxc3"),
        ("bd2", "bad-geometry"),
        ("e8 (N)", "e8=N"),
        ("e8(R)+", "e8=R+"),
        ("e7 e8(n)", "e8=N"),
        ("e8/B", "e8=B"),
        ("Kf2 ...kg7", "Kf2 Kg7"),
        ("e8(N", "not-a-move"),
        ("mate", "not-a-move"),
    ] {
        assert_eq!(played(position.clone(), words), expected, "{words}");
    }
    assert!(ParsedMove::read("nf3").is_err());
}

#[test]
fn signs_and_words_claim_a_capture_or_mate() {
    for (words, capture, mate) in [
        ("Ra8+", false, false),
        ("Ra8 check", false, false),
        ("Rxa8", true, false),
        ("a1xa8#", true, true),
        ("a1 a8#", false, true),
        ("...Ra1#", false, true),
        ("Ra8 Mate!", false, true),
        ("exd8 (Q) checkmate.", true, true),
    ] {
        let [input] = read_moves(words, &Letters::default()).unwrap()[..] else {
            panic!("{words} is not one move")
        };
        assert_eq!(
            (input.claims.capture, input.claims.mate),
            (capture, mate),
            "{words}"
        );
    }
}
