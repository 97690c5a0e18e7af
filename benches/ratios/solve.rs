//! `solve`, beside perft.

use std::hint::black_box;

use boardedit::Position;

use crate::perft::KIWIPETE;
use crate::timing::{Target, print_row, race, seconds};

/// Sam Loyd's "Excelsior" (1861), whose one key is 1. b4.
const MATE_IN_FIVE: &str = "n1rb4/1p3p1p/1p6/1R5K/8/p3p1PN/1PP1R3/N6k w - - 0 1";

pub fn run(_scale: usize) {
    let kiwipete = Position::from_fen(KIWIPETE).unwrap();
    let problem = Position::from_fen(MATE_IN_FIVE).unwrap();
    let keys = |position: &Position, moves| black_box(position).solve(moves).unwrap().len();
    let [ruling_out, proving, perft] = race(
        5,
        [
            &mut || seconds(|| assert_eq!(keys(&kiwipete, 4), 0)),
            &mut || seconds(|| assert_eq!(keys(&problem, 5), 1)),
            &mut || seconds(|| assert!(black_box(&kiwipete).perft(5) > 0)),
        ],
    );
    let work = "`solve 4`, Kiwipete, which has no mate";
    print_row(work, "`perft 5`", &ruling_out, &perft, Target::AtMost(1.0));
    let work = "`solve 5`, Loyd's Excelsior";
    print_row(work, "a second", &proving, &[1.0; 5], Target::AtMost(1.0));
}
