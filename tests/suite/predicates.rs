//! The library's yes-or-no questions about a position and its moves.

use boardedit::{Position, Variant};
use fastrand::Rng;

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

#[test]
fn what_is_said_of_a_move_agrees_with_its_san() {
    let mut rng = Rng::with_seed(26);
    let (mut captures, mut castlings) = (0, 0);
    for variant in Variant::all().flat_map(|variant| [variant; 4]) {
        let mut position = variant.numbered_start(3).unwrap_or_else(|| variant.start());
        for _ in 0..80 {
            let moves = position.legal_moves();
            for &mv in &moves {
                let san = position.san(mv);
                assert_eq!(
                    position.is_capture(mv),
                    san.contains('x'),
                    "{position} {san}"
                );
                assert_eq!(
                    position.is_castling(mv),
                    san.starts_with("O-O"),
                    "{position} {san}"
                );
                assert_eq!(
                    mv.promotion().is_some(),
                    san.contains('='),
                    "{position} {san}"
                );
                captures += usize::from(position.is_capture(mv));
                castlings += usize::from(position.is_castling(mv));
            }
            match rng.choice(moves).and_then(|mv| position.play(mv).ok()) {
                Some(next) => position = next,
                None => break,
            }
        }
    }
    assert!(captures > 1000 && castlings > 0, "{captures} {castlings}");
}

#[test]
fn en_passant_is_told_from_other_captures() {
    let position = position("4k3/8/5p2/3pP3/4N3/8/8/4K3 w - d6 0 1");
    let answers = ["exd6", "exf6", "Nd6"].map(|san| {
        let mv = position.parse_move(san).unwrap();
        (position.is_capture(mv), position.is_en_passant(mv))
    });
    assert_eq!(answers, [(true, true), (true, false), (false, false)]);
}

#[test]
fn each_ending_answers_to_its_own_question() {
    for (fen, expected) in [
        ("R3k3/8/4K3/8/8/8/8/8 b - - 0 1", [true, false, false]),
        ("4k3/4P3/4K3/8/8/8/8/8 b - - 0 1", [false, true, false]),
        ("4k3/8/4KN2/8/8/8/8/8 b - - 0 1", [false, false, true]),
        ("R3k3/8/8/8/8/8/8/4K3 b - - 0 1", [false, false, false]),
    ] {
        let position = position(fen);
        let answers = [
            position.is_checkmate(),
            position.is_stalemate(),
            position.is_insufficient_material(),
        ];
        assert_eq!(answers, expected, "{fen}");
        assert_eq!(position.to_string(), fen);
    }
}
