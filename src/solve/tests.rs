//! The search agrees with one that has no shortcuts, in every variant that it takes.

use super::Verdict;
use crate::board::Color;
use crate::rules::{Move, Position, Variant};

fn is_won(position: &Position, attacker: Color, moves: u8) -> bool {
    if let Some(ending) = position.ending() {
        return ending.winner() == Some(attacker);
    } else if moves == 0 {
        return false;
    }
    let mut choices = position.legal_moves().into_iter();
    if position.side() == attacker {
        choices.any(|mv| is_won(&position.after(mv), attacker, moves - 1))
    } else {
        choices.all(|mv| is_won(&position.after(mv), attacker, moves))
    }
}

/// The positions of a random game that leans to checks, so that mates are near.
fn random_game(variant: Variant, rng: &mut fastrand::Rng) -> Vec<Position> {
    let mut game = vec![variant.start_number(rng.u16(..960))];
    while game.len() < 160 {
        let position = game.last().unwrap();
        let legal = position.legal_moves();
        let sample = (0..3).filter_map(|_| rng.choice(&legal));
        match sample
            .map(|&mv| position.after(mv))
            .max_by_key(Position::is_check)
        {
            Some(next) => game.push(next),
            None => break,
        }
    }
    game
}

/// Returns how many keys there are.
fn compare(position: &Position, moves: u8) -> usize {
    let (side, fen) = (position.side(), position.fen());
    let length = |mv| (1..=moves).find(|n| is_won(&position.after(mv), side, n - 1));
    let legal = position.legal_moves();
    let mut expected: Vec<(u8, Move)> = legal
        .iter()
        .filter_map(|&mv| Some((length(mv)?, mv)))
        .collect();
    expected.sort_by_key(|(length, mv)| (*length, mv.to_string()));

    let keys = position.solve(moves).unwrap();
    let found: Vec<(u8, Move)> = keys.iter().map(|key| (key.mate_in, key.mv)).collect();
    assert_eq!(found, expected, "{} {fen}", position.variant());
    for key in &keys {
        let end = key
            .line
            .iter()
            .fold(position.clone(), |now, &mv| now.play(mv).unwrap());
        assert_eq!(end.outcome().unwrap().winner(), Some(side), "{fen}");
        assert_eq!(key.line.len() / 2 + 1, usize::from(key.mate_in), "{fen}");
    }
    if let Verdict::Fails {
        defence: Some(defence),
    } = position.check_key(legal[0], moves).unwrap()
    {
        let held = position.after(legal[0]).play(defence).unwrap();
        assert!(!is_won(&held, side, moves - 1), "{fen}");
    }
    keys.len()
}

#[test]
fn the_keys_are_those_of_a_naive_search() {
    let mut rng = fastrand::Rng::with_seed(14);
    for variant in Variant::all().filter(|variant| !variant.has_long_turns()) {
        let mut keys = 0;
        for _ in 0..20 {
            let game = random_game(variant, &mut rng);
            for position in game.iter().rev().skip(1).take(3) {
                let moves = match position.legal_moves().len() {
                    ..=8 if !variant.puts_back() => 3,
                    ..=60 => 2,
                    _ => 1,
                };
                keys += compare(position, moves);
            }
        }
        assert!(keys > 0, "{variant} had no mate to find");
    }
}

#[test]
fn no_check_is_missing_from_the_forcing_moves() {
    let mut rng = fastrand::Rng::with_seed(15);
    for variant in Variant::all().filter(|variant| !variant.has_long_turns()) {
        for position in (0..12).flat_map(|_| random_game(variant, &mut rng)) {
            let mut forcing = std::collections::HashSet::new();
            position.each_possibly_winning_move(|mv| _ = forcing.insert(mv));
            for mv in position.legal_moves() {
                let after = position.after(mv);
                let checks = after.is_check() && after.side() != position.side();
                assert!(
                    !checks || forcing.contains(&mv),
                    "{variant} {} {mv}",
                    position.fen()
                );
            }
        }
    }
}
