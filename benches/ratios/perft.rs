//! Move generation beside shakmaty and cozy-chess: one thread, no hash table, leaves counted in
//! bulk.

use std::hint::black_box;

use boardedit::Position;

use crate::timing::{Target, print_row, race, seconds};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
pub const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

pub fn run(scale: usize) {
    // Many short rounds see the same spells of the machine. One ply deeper is thirty times the
    // work.
    let (deeper, rounds) = if scale > 1 { (1, 7) } else { (0, 201) };
    for (name, fen, depth) in [
        ("start position", START, 5 + deeper),
        ("Kiwipete", KIWIPETE, 4 + deeper),
    ] {
        let position = Position::from_fen(fen).unwrap();
        let setup: shakmaty::fen::Fen = fen.parse().unwrap();
        let shakmaty: shakmaty::Chess = setup
            .into_position(shakmaty::CastlingMode::Standard)
            .unwrap();
        let cozy: cozy_chess::Board = fen.parse().unwrap();

        let mut counts = [0; 3];
        let [ours, by_shakmaty, by_cozy] = &mut counts;
        let [ours, shakmaty, cozy] = race(
            rounds,
            [
                &mut || seconds(|| *ours = black_box(&position).perft(depth)),
                &mut || {
                    seconds(|| *by_shakmaty = shakmaty::perft(black_box(&shakmaty), depth.into()))
                },
                &mut || seconds(|| *by_cozy = cozy_perft(black_box(&cozy), depth)),
            ],
        );
        assert_eq!(counts, [counts[0]; 3]);
        let work = format!("perft {depth}, {name}");
        print_row(
            &work,
            "shakmaty",
            &ours,
            &shakmaty,
            Target::AtLeastAsFast(1.0),
        );
        print_row(
            &work,
            "cozy-chess",
            &ours,
            &cozy,
            Target::AtLeastAsFast(1.0),
        );
    }
}

fn cozy_perft(board: &cozy_chess::Board, depth: u8) -> u64 {
    let mut paths = 0;
    if depth == 1 {
        board.generate_moves(|moves| {
            paths += moves.len() as u64;
            false
        });
    } else {
        board.generate_moves(|moves| {
            for mv in moves {
                let mut next = board.clone();
                next.play_unchecked(mv);
                paths += cozy_perft(&next, depth - 1);
            }
            false
        });
    }
    paths
}
