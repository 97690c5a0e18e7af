//! How pieces move, as data. Every table here is built by the compiler.
//!
//! Geometry knows nothing of turns, kings or variants, which is why `query`
//! can share it.

use crate::board::{Color, Piece, Role, Square, Squares};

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

/// The moves of one role. They are symmetric, so "who attacks this square" is the same look-up run backwards.
pub struct Movement {
    leaps: [Squares; 64],
    rides: [bool; 2],
}

impl Movement {
    pub const fn new(leaps: &[Leap], rides: &[Ride]) -> Movement {
        let mut movement =
            Movement { leaps: per_square!(Squares::NONE, |from| landings(from, leaps)), rides: [false; 2] };
        let mut index = 0;
        while index < rides.len() {
            movement.rides[rides[index] as usize] = true;
            index += 1;
        }
        movement
    }

    pub fn leaps(&self, from: Square) -> Squares {
        self.leaps[from.index()]
    }

    pub fn rides(&self, ride: Ride) -> bool {
        self.rides[ride as usize]
    }
}

/// How each role moves. Pawns, which alone have a direction, are the same in every army.
pub struct Army([Movement; 6]);

impl Army {
    pub const STANDARD: Army = Army([
        Movement::new(&[], &[]),
        Movement::new(&[Leap(1, 2)], &[]),
        Movement::new(&[], &[Ride::Diagonal]),
        Movement::new(&[], &[Ride::Straight]),
        Movement::new(&[], &[Ride::Straight, Ride::Diagonal]),
        Movement::new(&[Leap(0, 1), Leap(1, 1)], &[]),
    ]);

    pub const fn with(mut self, role: Role, movement: Movement) -> Army {
        self.0[role as usize] = movement;
        self
    }

    pub fn movement(&self, role: Role) -> &Movement {
        &self.0[role as usize]
    }

    /// The squares a piece attacks. A ride includes the obstacle that ends it.
    #[inline(always)]
    pub fn attacks(&self, piece: Piece, from: Square, obstacles: Squares) -> Squares {
        if piece.role == Role::Pawn {
            return pawn_attacks(piece.color, from);
        }
        let movement = self.movement(piece.role);
        let mut attacks = movement.leaps(from);
        for ride in Ride::BOTH {
            if movement.rides(ride) {
                attacks |= ride.attacks(from, obstacles);
            }
        }
        attacks
    }
}

impl Ride {
    pub const BOTH: [Ride; 2] = [Ride::Straight, Ride::Diagonal];

    #[inline(always)]
    pub fn attacks(self, from: Square, obstacles: Squares) -> Squares {
        let [one, other] = &LINES[from.index()][self as usize];
        one.attacks(obstacles) | other.attacks(obstacles)
    }

    /// The attacks on an empty board.
    pub fn rays(self, from: Square) -> Squares {
        RAYS[from.index()][self as usize]
    }
}

/// A rank, file or diagonal, cut in two at a square.
#[derive(Clone, Copy)]
struct Line {
    below: u64,
    above: u64,
}

impl Line {
    const fn through(square: Square, files: i8, ranks: i8) -> Line {
        Line { below: ray(square, -files, -ranks), above: ray(square, files, ranks) }
    }

    /// Subtracting the nearest obstacle below from those above flips exactly the bits from the one to the other.
    #[inline(always)]
    fn attacks(&self, obstacles: Squares) -> Squares {
        let nearest_below = 1 << (obstacles.0 & self.below | 1).ilog2();
        let above = obstacles.0 & self.above;
        Squares((above ^ above.wrapping_sub(nearest_below)) & (self.below | self.above))
    }
}

static LINES: [[[Line; 2]; 2]; 64] = per_square!([[Line { below: 0, above: 0 }; 2]; 2], |square| [
    [Line::through(square, 1, 0), Line::through(square, 0, 1)],
    [Line::through(square, 1, 1), Line::through(square, -1, 1)],
]);

static RAYS: [[Squares; 2]; 64] = per_square!([Squares::NONE; 2], |square| {
    let [[a, b], [c, d]] = LINES[square.index()];
    [Squares(a.below | a.above | b.below | b.above), Squares(c.below | c.above | d.below | d.above)]
});

static BETWEEN: [[Squares; 64]; 64] = per_square!([Squares::NONE; 64], |a| per_square!(Squares::NONE, |b| {
    let files = (b.file() as i8 - a.file() as i8).signum();
    let ranks = (b.rank() as i8 - a.rank() as i8).signum();
    let [straight, diagonal] = RAYS[a.index()];
    let aligned = straight.contains(b) || diagonal.contains(b);
    Squares(if aligned { ray(a, files, ranks) & ray(b, -files, -ranks) } else { 0 })
}));

static PAWN_ATTACKS: [[Squares; 2]; 64] = per_square!([Squares::NONE; 2], |from| [
    Squares(step(from, -1, 1) | step(from, 1, 1)),
    Squares(step(from, -1, -1) | step(from, 1, -1)),
]);

/// The squares strictly between two on one line; none if they are not on one.
pub fn between(a: Square, b: Square) -> Squares {
    BETWEEN[a.index()][b.index()]
}

pub fn pawn_attacks(color: Color, from: Square) -> Squares {
    PAWN_ATTACKS[from.index()][color as usize]
}

/// The single and the double step, as far as they run into nothing.
#[inline(always)]
pub fn pawn_steps(color: Color, from: Square, obstacles: Squares) -> Squares {
    let ahead = |squares: Squares| match color {
        Color::White => Squares(squares.0 << 8) - obstacles,
        Color::Black => Squares(squares.0 >> 8) - obstacles,
    };
    let single = ahead(Squares::of(from));
    single | ahead(single & Squares::rank(color.rank(2)))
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
    let &[Leap(a, b), ref others @ ..] = leaps else { return Squares::NONE };
    let one_way = step(from, a, b) | step(from, a, -b) | step(from, -a, b) | step(from, -a, -b);
    let other_way = step(from, b, a) | step(from, b, -a) | step(from, -b, a) | step(from, -b, -a);
    Squares(one_way | other_way | landings(from, others).0)
}
