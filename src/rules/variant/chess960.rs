//! Chess960: the back rank is shuffled, with the bishops on both colours and the king between the
//! rooks.

use super::rulebook::{Castling, Rulebook, Start};
use super::standard::BASE;
use crate::board::Role::{self, Bishop, King, Knight, Queen, Rook};

pub static RULES: Rulebook = Rulebook {
    name: "chess960",
    aliases: &[
        "fischerandom",
        "fischerrandom",
        "fischerrandomchess",
        "frc",
        "960",
    ],
    summary: "The back rank is shuffled; castle with O-O or the king onto its rook",
    engine_name: Some("chess"),
    start: Start::Numbered { count: 960, array },
    castling: Castling::FromAnyFile,
    draws_by_material: true,
    ..BASE
};

/// Scharnagl's numbering, in which 518 is the standard array.
fn array(number: u16) -> [Role; 8] {
    let number = usize::from(number);
    let knights = (0..5)
        .flat_map(|first| (first + 1..5).map(move |second| [first, second]))
        .nth(number / 96);
    let mut rank = vec![Rook, King, Rook];
    for place in knights.into_iter().flatten() {
        rank.insert(place, Knight);
    }
    rank.insert(number / 16 % 6, Queen);
    let mut bishops = [number % 4 * 2 + 1, number / 4 % 4 * 2];
    bishops.sort();
    for file in bishops {
        rank.insert(file, Bishop);
    }
    std::array::from_fn(|file| rank[file])
}
