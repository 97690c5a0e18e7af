//! The rules against published counts and an independent implementation.

use cozy_chess::util::{display_san_move, display_uci_move};
use cozy_chess::{Board, GameStatus};

use crate::desk::{Desk, KIWIPETE, START};

/// The six usual positions of the Chess Programming Wiki's perft page.
#[test]
fn published_perft_counts() {
    for (fen, depth, paths) in [
        (START, 5, 4_865_609),
        (KIWIPETE, 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 6, 11_030_083),
        (
            "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -",
            4,
            422_333,
        ),
        (
            "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8",
            4,
            2_103_487,
        ),
        (
            "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10",
            4,
            3_894_594,
        ),
    ] {
        assert_eq!(
            Desk::game("standard", fen).ok(&format!("perft {depth}")),
            paths.to_string(),
            "{fen}"
        );
    }
}

#[test]
fn random_games_agree_with_cozy_chess() {
    let mut rng = fastrand::Rng::with_seed(1);
    for game in 0..150 {
        let shuffled = game % 3 == 2;
        let mut theirs = if shuffled {
            Board::chess960_startpos(rng.u32(..960))
        } else {
            [START, KIWIPETE][game % 3].parse().unwrap()
        };
        let mut ours = Desk::game(
            if shuffled { "chess960" } else { "standard" },
            &format!("{theirs:#}"),
        )
        .position();
        while theirs.status() == GameStatus::Ongoing {
            let mut expected = Vec::new();
            theirs.generate_moves(|moves| {
                expected.extend(moves);
                false
            });
            let spell = |&mv: &cozy_chess::Move| {
                if shuffled {
                    mv.to_string()
                } else {
                    display_uci_move(&theirs, mv).to_string()
                }
            };
            expected.sort_by_cached_key(spell);
            let mut moves = ours.legal_moves();
            moves.sort_by_cached_key(ToString::to_string);
            assert!(
                moves
                    .iter()
                    .map(ToString::to_string)
                    .eq(expected.iter().map(spell)),
                "{theirs}"
            );
            assert_eq!(ours.is_check(), !theirs.checkers().is_empty());

            let chosen = rng.usize(..moves.len());
            ours = ours.play(moves[chosen]).unwrap();
            theirs.play(expected[chosen]);
            // The two write castling and en passant differently; the next list of moves compares
            // those.
            let essentials =
                |fen: &str| [0, 1, 4, 5].map(|field| fen.split(' ').nth(field).unwrap().to_owned());
            assert_eq!(essentials(&ours.fen()), essentials(&theirs.to_string()));
        }
        assert!(theirs.halfmove_clock() == 100 || ours.legal_moves().is_empty());
    }
}

#[test]
fn san_agrees_with_cozy_chess() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..10 {
        let (desk, mut theirs) = (
            Desk::game("standard", KIWIPETE),
            KIWIPETE.parse::<Board>().unwrap(),
        );
        desk.play_randomly(90, &mut rng);
        for step in &desk.json("history")["steps"].as_array().unwrap()[2..] {
            let mv =
                cozy_chess::util::parse_uci_move(&theirs, step["uci"].as_str().unwrap()).unwrap();
            assert_eq!(
                step["san"],
                display_san_move(&theirs, mv).to_string(),
                "{theirs}"
            );
            theirs.play(mv);
        }
    }
}
