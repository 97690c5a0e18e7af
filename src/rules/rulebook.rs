//! The notions that a variant may change, and each variant in those terms. The rest of the program
//! knows the notions, and no variant's name.

use super::geometry::{AttackTables, Leap, Movement, Slide};
use crate::board::Role::{self, Bishop, King, Knight, Queen, Rook};
use crate::board::{Bitboard, Board, Color, Square};

pub struct Rulebook {
    /// The name, as it is typed after `--variant`.
    pub name: &'static str,
    /// Other names found in PGN's Variant tag, in lower case without spaces.
    pub aliases: &'static [&'static str],
    /// One line for `new --help`.
    pub summary: &'static str,
    /// The variant's value of `UCI_Variant`, if engines know this very game: they may give our name
    /// to another.
    pub engine_name: Option<&'static str>,
    pub start: Start,
    pub attack_tables: &'static AttackTables,
    pub promotions: &'static [Role],
    pub castling: CastlingRule,
    pub capture: Capture,
    /// Squares that swallow whatever moves onto or across them.
    pub holes: Bitboard,
    pub goal: Goal,
    /// Completes "White wins ..." for a win that only this variant has.
    pub win_phrase: &'static str,
    /// The length of a turn, given how many came before it. `None` is one move each.
    pub turn_length: Option<fn(u64) -> u64>,
    pub draws_by_material: bool,
    /// Whether repetition and the move-count rules draw.
    pub draws_by_count: bool,
}

/// What stands behind the pawns, from the a-file to the h-file.
pub enum Start {
    Array([Role; 8]),
    /// One of `count` arrays, chosen by number.
    Numbered {
        count: u16,
        array: fn(u16) -> [Role; 8],
    },
    /// Nothing: the players place these pieces one by one.
    Placed([Role; 8]),
}

#[derive(Clone, Copy, PartialEq)]
pub enum CastlingRule {
    /// The king castles from the e-file with a corner rook, and the move is written as its two
    /// steps.
    Classical,
    /// The move is written as the king onto its rook, since the king may move one square or none.
    FromAnyFile,
    Never,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Capture {
    /// The capturer takes the victim's square.
    Replace,
    /// The capturer stays where it is.
    Shoot,
    /// As `Replace`, and the capturer puts the victim on an empty square.
    PutBack,
}

#[derive(Clone, Copy)]
pub enum Goal {
    Checkmate,
    /// No check and no mate: a king is a piece like any other.
    InsteadOfCheck {
        /// Whether a side has lost, going from the one board to the other.
        has_lost: fn(&Board, &Board, Color) -> bool,
    },
}

pub static ALL: &[&Rulebook] = &[
    &STANDARD,
    &CHESS960,
    &FAIRY,
    &EXTINCTION,
    &BASELINE,
    &GUN,
    &BLACKHOLE,
    &MADHOUSE,
    &FIBONACCI,
];

const ARRAY: [Role; 8] = [Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook];

/// The laws of chess, from which every variant takes what it does not change.
const BASE: Rulebook = Rulebook {
    name: "standard",
    aliases: &[],
    summary: "Chess",
    engine_name: None,
    start: Start::Array(ARRAY),
    attack_tables: &AttackTables::STANDARD,
    promotions: &[Queen, Rook, Bishop, Knight],
    castling: CastlingRule::Classical,
    capture: Capture::Replace,
    holes: Bitboard::EMPTY,
    goal: Goal::Checkmate,
    win_phrase: "",
    turn_length: None,
    // What can mate depends on every other rule, so each variant has to ask for this one.
    draws_by_material: false,
    draws_by_count: true,
};

pub static STANDARD: Rulebook = Rulebook {
    aliases: &[
        "chess",
        "normal",
        "classical",
        "fromposition",
        "oddschess",
        "",
    ],
    engine_name: Some("chess"),
    draws_by_material: true,
    ..BASE
};

/// Chess960: the back rank is shuffled, with the bishops on both colours and the king between the
/// rooks.
static CHESS960: Rulebook = Rulebook {
    name: "chess960",
    aliases: &[
        "fischerandom",
        "fischerrandom",
        "fischerrandomchess",
        "frc",
        "960",
        "wild/fr",
    ],
    summary: "The back rank is shuffled; castle with O-O or the king onto its rook",
    engine_name: Some("chess"),
    start: Start::Numbered {
        count: 960,
        array: chess960_array,
    },
    castling: CastlingRule::FromAnyFile,
    draws_by_material: true,
    ..BASE
};

/// Scharnagl's numbering, in which 518 is the standard array.
fn chess960_array(number: u16) -> [Role; 8] {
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

/// Fairy chess: the queen also leaps like a knight.
static FAIRY: Rulebook = Rulebook {
    name: "fairy",
    summary: "The queen also leaps like a knight",
    attack_tables: &AttackTables::STANDARD.with(
        Role::Queen,
        Movement {
            leaps: &[Leap(1, 2)],
            slides: &[Slide::Straight, Slide::Diagonal],
        },
    ),
    ..BASE
};

/// Extinction chess: there is no check, and a side that runs out of any kind of piece loses.
static EXTINCTION: Rulebook = Rulebook {
    name: "extinction",
    summary: "No check; lose all your pieces of any one kind and you lose",
    engine_name: Some("extinction"),
    promotions: &[Queen, Rook, Bishop, Knight, King],
    goal: Goal::InsteadOfCheck {
        has_lost: has_lost_a_kind,
    },
    win_phrase: "by extinction",
    ..BASE
};

fn has_lost_a_kind(before: &Board, after: &Board, side: Color) -> bool {
    Role::ALL
        .into_iter()
        .any(|role| !before.pieces(side, role).is_empty() && after.pieces(side, role).is_empty())
}

/// Baseline chess: the players begin by placing their own back ranks.
static BASELINE: Rulebook = Rulebook {
    name: "baseline",
    summary: "Take turns placing your back rank (N@b1), then play without castling",
    start: Start::Placed(ARRAY),
    castling: CastlingRule::Never,
    draws_by_material: true,
    ..BASE
};

/// Gun chess: a capturing piece shoots its victim and stays where it is.
static GUN: Rulebook = Rulebook {
    name: "gun",
    summary: "A capturing piece stays where it is",
    capture: Capture::Shoot,
    ..BASE
};

const D5: Square = Square::at(3, 4);
const F5: Square = Square::at(5, 4);

/// Blackhole chess: two squares swallow whatever moves onto or across them.
static BLACKHOLE: Rulebook = Rulebook {
    name: "blackhole",
    summary: "A piece that moves onto or across d5 or f5 vanishes",
    holes: Bitboard::of(D5).with(F5),
    win_phrase: "as the other king fell into a black hole",
    ..BASE
};

/// Madhouse chess: a captured piece goes back on the board, where the capturer chooses.
static MADHOUSE: Rulebook = Rulebook {
    name: "madhouse",
    summary: "The capturer puts the captured piece back on any empty square (exd5@h3)",
    capture: Capture::PutBack,
    ..BASE
};

/// Fibonacci chess: turns are 1, 1, 2, 3, 5, ... moves long.
static FIBONACCI: Rulebook = Rulebook {
    name: "fibonacci",
    summary: "Turns are 1, 1, 2, 3, 5, ... moves long; giving check ends the turn",
    turn_length: Some(fibonacci),
    draws_by_count: false,
    ..BASE
};

/// The length of a turn. The sequence stops growing where a `u64` does, at a length that nobody
/// will play out.
fn fibonacci(earlier_turns: u64) -> u64 {
    let (mut this, mut next) = (1_u64, 1);
    for _ in 0..earlier_turns {
        let Some(sum) = this.checked_add(next) else {
            return u64::MAX;
        };
        (this, next) = (next, sum);
    }
    this
}
