//! How pieces move, as data. Every table here is built by the compiler.
//!
//! Geometry knows nothing of turns, kings or variants, which is why `query`
//! can share it.

use crate::board::{Board, Color, Piece, Role, Square, Squares};

/// A jump of so many squares one way and so many the other, in all eight reflections.
pub struct Leap(pub i8, pub i8);

/// A slide of any length, up to the first thing in the way.
#[derive(Clone, Copy)]
pub enum Ride {
    Straight,
    Diagonal,
}

/// Builds `[T; 64]` in a const context, where closures and `for` are not allowed.
macro_rules! per_square {
    ($fill:expr, |$square:ident| $value:expr) => {{
        let mut table = [$fill; 64];
        let mut index = 0;
        while index < 64 {
            let $square = Square::from_index(index);
            table[index] = $value;
            index += 1;
        }
        table
    }};
}

/// The moves of one role.
#[derive(Clone, Copy)]
pub struct Movement {
    pub leaps: &'static [Leap],
    pub rides: &'static [Ride],
}

/// How each role moves, compiled to tables. Pawns, which alone have a direction, are the same in every army.
///
/// Leaps and rides are symmetric, so "who attacks this square" is the same look-up run backwards.
pub struct Army {
    /// By square, colour and role. A pawn's leaps are its captures.
    leaps: [[[Squares; 6]; 2]; 64],
    /// By ride and role: all squares or none, so that it can mask a role's pieces.
    rides: [[Squares; 6]; 2],
}

impl Army {
    pub const STANDARD: Army = Army::PAWNS
        .with(
            Role::Knight,
            Movement {
                leaps: &[Leap(1, 2)],
                rides: &[],
            },
        )
        .with(
            Role::Bishop,
            Movement {
                leaps: &[],
                rides: &[Ride::Diagonal],
            },
        )
        .with(
            Role::Rook,
            Movement {
                leaps: &[],
                rides: &[Ride::Straight],
            },
        )
        .with(
            Role::Queen,
            Movement {
                leaps: &[],
                rides: &Ride::BOTH,
            },
        )
        .with(
            Role::King,
            Movement {
                leaps: &[Leap(0, 1), Leap(1, 1)],
                rides: &[],
            },
        );

    const PAWNS: Army = Army {
        leaps: per_square!([[Squares::NONE; 6]; 2], |from| {
            let mut leaps = [[Squares::NONE; 6]; 2];
            leaps[Color::White as usize][Role::Pawn as usize] = pawn_attacks(Color::White, from);
            leaps[Color::Black as usize][Role::Pawn as usize] = pawn_attacks(Color::Black, from);
            leaps
        }),
        rides: [[Squares::NONE; 6]; 2],
    };

    /// This army with another movement for one role.
    pub const fn with(mut self, role: Role, movement: Movement) -> Army {
        self.leaps = per_square!(self.leaps[0], |from| {
            let mut leaps = self.leaps[from.index()];
            leaps[0][role as usize] = landings(from, movement.leaps);
            leaps[1][role as usize] = landings(from, movement.leaps);
            leaps
        });
        (self.rides[0][role as usize], self.rides[1][role as usize]) =
            (Squares::NONE, Squares::NONE);
        let mut rides = movement.rides;
        while let [ride, others @ ..] = rides {
            (self.rides[*ride as usize][role as usize], rides) = (Squares::ALL, others);
        }
        self
    }

    /// The squares a piece attacks. A ride includes the obstacle that ends it.
    #[inline(always)]
    pub fn attacks(&self, piece: Piece, from: Square, obstacles: Squares) -> Squares {
        let mut attacks = self.leaps[from.index()][piece.color as usize][piece.role as usize];
        for ride in Ride::BOTH {
            if !self.rides[ride as usize][piece.role as usize].is_empty() {
                attacks |= ride.attacks(from, obstacles);
            }
        }
        attacks
    }

    /// The pieces of `color` that attack a square whatever stands between.
    #[inline(always)]
    pub fn leapers(&self, board: &Board, color: Color, square: Square) -> Squares {
        board.select(color, &self.leaps[square.index()][!color as usize])
    }

    #[inline(always)]
    pub fn riders(&self, board: &Board, color: Color, ride: Ride) -> Squares {
        board.select(color, &self.rides[ride as usize])
    }
}

impl Ride {
    pub const BOTH: [Ride; 2] = [Ride::Straight, Ride::Diagonal];

    #[inline(always)]
    pub const fn attacks(self, from: Square, obstacles: Squares) -> Squares {
        let [one, other] = &LINES[from.index()][self as usize];
        Squares(one.attacks[one.index(obstacles.0)].0 | other.attacks[other.index(obstacles.0)].0)
    }

    /// The attacks on an empty board.
    pub fn rays(self, from: Square) -> Squares {
        RAYS[from.index()][self as usize]
    }
}

/// The rank, the file or a diagonal through one square, with the attacks along it for every set of obstacles.
#[derive(Clone, Copy)]
struct Line {
    squares: u64,
    /// Multiplying by this gathers the line's six inner squares in the top six bits.
    gather: u64,
    attacks: [Squares; 64],
}

impl Line {
    const NONE: Line = Line {
        squares: 0,
        gather: 0,
        attacks: [Squares::NONE; 64],
    };

    const fn through(square: Square, files: i8, ranks: i8) -> Line {
        let (below, above) = (ray(square, -files, -ranks), ray(square, files, ranks));
        let (gather, ends) = match files {
            0 => (
                0x0080_4020_1008_0400 >> square.file(),
                Squares::BACK_RANKS.0,
            ),
            _ => (Squares::file(1).0, Squares::file(0).0 | Squares::file(7).0),
        };
        let mut line = Line {
            squares: (below | above) & !ends,
            gather,
            ..Line::NONE
        };
        let mut obstacles = 0;
        loop {
            // Subtracting the nearest obstacle below from those above flips just the bits from the one to the other.
            let span = (obstacles & above)
                ^ (obstacles & above).wrapping_sub(1 << (obstacles & below | 1).ilog2());
            line.attacks[line.index(obstacles)] = Squares(span & (below | above));
            // The next subset of the line's squares.
            obstacles = obstacles.wrapping_sub(line.squares) & line.squares;
            if obstacles == 0 {
                return line;
            }
        }
    }

    const fn index(&self, obstacles: u64) -> usize {
        ((obstacles & self.squares).wrapping_mul(self.gather) >> 58) as usize
    }
}

static LINES: [[[Line; 2]; 2]; 64] = per_square!([[Line::NONE; 2]; 2], |square| [
    [Line::through(square, 1, 0), Line::through(square, 0, 1)],
    [Line::through(square, 1, 1), Line::through(square, -1, 1)],
]);

static RAYS: [[Squares; 2]; 64] = per_square!([Squares::NONE; 2], |square| [
    Ride::Straight.attacks(square, Squares::NONE),
    Ride::Diagonal.attacks(square, Squares::NONE),
]);

static BETWEEN: [[Squares; 64]; 64] =
    per_square!([Squares::NONE; 64], |a| per_square!(Squares::NONE, |b| {
        let files = (b.file() as i8 - a.file() as i8).signum();
        let ranks = (b.rank() as i8 - a.rank() as i8).signum();
        let [straight, diagonal] = RAYS[a.index()];
        let aligned = straight.contains(b) || diagonal.contains(b);
        Squares(if aligned {
            ray(a, files, ranks) & ray(b, -files, -ranks)
        } else {
            0
        })
    }));

/// The squares strictly between two on one line; none if they are not on one.
pub fn between(a: Square, b: Square) -> Squares {
    BETWEEN[a.index()][b.index()]
}

pub const fn pawn_attacks(color: Color, from: Square) -> Squares {
    let [(_, west), (_, east)] = pawn_captures(color, Squares::of(from));
    Squares(west.0 | east.0)
}

/// Where any number of pawns capture, to the one side and to the other, each with how far the index shifts.
#[inline(always)]
pub const fn pawn_captures(color: Color, pawns: Squares) -> [(i8, Squares); 2] {
    let (west, east) = (forward(color) - 1, forward(color) + 1);
    let pawns = pawns.0 & !Squares::rank(color.rank(7)).0;
    [
        (west, Squares(pawns & !Squares::file(0).0).shift(west)),
        (east, Squares(pawns & !Squares::file(7).0).shift(east)),
    ]
}

/// As `pawn_captures`, for the single and the double step, as far as they run into nothing.
#[inline(always)]
pub fn pawn_steps(color: Color, pawns: Squares, obstacles: Squares) -> [(i8, Squares); 2] {
    let single = (pawns - Squares::rank(color.rank(7))).shift(forward(color)) - obstacles;
    let double = (single & Squares::rank(color.rank(2))).shift(forward(color)) - obstacles;
    [(forward(color), single), (2 * forward(color), double)]
}

const fn forward(color: Color) -> i8 {
    match color {
        Color::White => 8,
        Color::Black => -8,
    }
}

const fn step(from: Square, files: i8, ranks: i8) -> u64 {
    match from.offset(files, ranks) {
        Some(to) => Squares::of(to).0,
        None => 0,
    }
}

const fn ray(from: Square, files: i8, ranks: i8) -> u64 {
    match from.offset(files, ranks) {
        Some(next) => Squares::of(next).0 | ray(next, files, ranks),
        None => 0,
    }
}

const fn landings(from: Square, leaps: &[Leap]) -> Squares {
    let &[Leap(a, b), ref others @ ..] = leaps else {
        return Squares::NONE;
    };
    let one_way = step(from, a, b) | step(from, a, -b) | step(from, -a, b) | step(from, -a, -b);
    let other_way = step(from, b, a) | step(from, b, -a) | step(from, -b, a) | step(from, -b, -a);
    Squares(one_way | other_way | landings(from, others).0)
}
