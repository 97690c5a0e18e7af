//! How pieces move, as data. Every table here is built by the compiler.
//!
//! Geometry knows nothing of turns, kings or variants, which is why `query` can share it.

use crate::board::{Bitboard, Board, Color, Piece, Role, Square};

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

/// A jump of so many squares one way and so many the other, in all eight reflections.
pub struct Leap(pub i8, pub i8);

/// The moves of one role.
#[derive(Clone, Copy)]
pub struct Movement {
    pub leaps: &'static [Leap],
    pub slides: &'static [Slide],
}

impl Movement {
    const fn leaping(leaps: &'static [Leap]) -> Movement {
        Movement { leaps, slides: &[] }
    }

    const fn sliding(slides: &'static [Slide]) -> Movement {
        Movement { leaps: &[], slides }
    }
}

/// How each role moves, compiled to tables. Pawns, which alone have a direction, are the same in
/// every variant.
///
/// Leaps and slides are symmetric, so "who attacks this square" is the same look-up run backwards.
pub struct AttackTables {
    /// The squares that a piece leaps to, by square, colour and role. A pawn's leaps are its
    /// captures.
    leaps: [[[Bitboard; 6]; 2]; 64],
    /// By square, the leaps of every colour and role together. Often no enemy stands on any of
    /// them.
    any_leap: [Bitboard; 64],
    /// Whether a role has a slide, by slide and role. Each entry is all squares or none, so that it
    /// can mask the role's pieces.
    slides: [[Bitboard; 6]; 2],
}

impl AttackTables {
    pub const STANDARD: AttackTables = AttackTables::PAWNS
        .with(Role::Knight, Movement::leaping(&[Leap(1, 2)]))
        .with(Role::Bishop, Movement::sliding(&[Slide::Diagonal]))
        .with(Role::Rook, Movement::sliding(&[Slide::Straight]))
        .with(Role::Queen, Movement::sliding(&Slide::BOTH))
        .with(Role::King, Movement::leaping(&[Leap(0, 1), Leap(1, 1)]));

    const PAWNS: AttackTables = AttackTables {
        leaps: per_square!([[Bitboard::EMPTY; 6]; 2], |from| {
            let mut leaps = [[Bitboard::EMPTY; 6]; 2];
            leaps[Color::White as usize][Role::Pawn as usize] = pawn_attacks(Color::White, from);
            leaps[Color::Black as usize][Role::Pawn as usize] = pawn_attacks(Color::Black, from);
            leaps
        }),
        any_leap: per_square!(Bitboard::EMPTY, |from| landings(from, &[Leap(1, 1)])),
        slides: [[Bitboard::EMPTY; 6]; 2],
    };

    /// A copy of the tables in which one role has another movement.
    pub const fn with(mut self, role: Role, movement: Movement) -> AttackTables {
        self.leaps = per_square!(self.leaps[0], |from| {
            let mut leaps = self.leaps[from.index()];
            leaps[0][role as usize] = landings(from, movement.leaps);
            leaps[1][role as usize] = landings(from, movement.leaps);
            leaps
        });
        self.any_leap = per_square!(Bitboard::EMPTY, |from| Bitboard(
            self.any_leap[from.index()].0 | landings(from, movement.leaps).0
        ));
        self.slides[Slide::Straight as usize][role as usize] = Bitboard::EMPTY;
        self.slides[Slide::Diagonal as usize][role as usize] = Bitboard::EMPTY;
        let mut slides = movement.slides;
        while let [slide, others @ ..] = slides {
            self.slides[*slide as usize][role as usize] = Bitboard::ALL;
            slides = others;
        }
        self
    }

    /// The squares a piece attacks. A slide includes the obstacle that ends it.
    pub fn attacks(&self, piece: Piece, from: Square, obstacles: Bitboard) -> Bitboard {
        let mut attacks = self.leaps[from.index()][piece.color as usize][piece.role as usize];
        for slide in Slide::BOTH {
            if !self.slides[slide as usize][piece.role as usize].is_empty() {
                attacks |= slide.attacks(from, obstacles);
            }
        }
        attacks
    }
}

/// One side's pieces, sorted once for asking about any number of squares.
pub struct Attackers<'a> {
    tables: &'a AttackTables,
    board: &'a Board,
    color: Color,
    /// The pieces that have each kind of slide.
    sliders: [Bitboard; 2],
}

impl<'a> Attackers<'a> {
    pub fn new(tables: &'a AttackTables, board: &'a Board, color: Color) -> Attackers<'a> {
        let [straight, diagonal] = &tables.slides;
        Attackers {
            tables,
            board,
            color,
            sliders: [board.select(color, straight), board.select(color, diagonal)],
        }
    }

    /// The pieces that attack a square, were `obstacles` what stops a slide.
    #[inline(always)]
    pub fn of(&self, square: Square, obstacles: Bitboard) -> Bitboard {
        let mut attackers = self.leapers(square);
        for slide in Slide::BOTH {
            let in_line = self.sliders(square, slide);
            if !in_line.is_empty() {
                attackers |= in_line & slide.attacks(square, obstacles);
            }
        }
        attackers
    }

    /// The pieces that attack a square whatever stands between.
    pub fn leapers(&self, square: Square) -> Bitboard {
        if !self.tables.any_leap[square.index()].meets(self.board.color(self.color)) {
            return Bitboard::EMPTY;
        }
        let leaps_back = &self.tables.leaps[square.index()][!self.color as usize];
        self.board.select(self.color, leaps_back)
    }

    /// The pieces that would slide to a square on an empty board.
    pub fn sliders(&self, square: Square, slide: Slide) -> Bitboard {
        self.sliders[slide as usize] & slide.rays(square)
    }
}

const fn step(from: Square, files: i8, ranks: i8) -> u64 {
    match from.offset(files, ranks) {
        Some(to) => Bitboard::of(to).0,
        None => 0,
    }
}

const fn landings(from: Square, leaps: &[Leap]) -> Bitboard {
    let &[Leap(a, b), ref others @ ..] = leaps else {
        return Bitboard::EMPTY;
    };
    let one_way = step(from, a, b) | step(from, a, -b) | step(from, -a, b) | step(from, -a, -b);
    let other_way = step(from, b, a) | step(from, b, -a) | step(from, -b, a) | step(from, -b, -a);
    Bitboard(one_way | other_way | landings(from, others).0)
}

/// A slide of any length, up to the first thing in the way.
#[derive(Clone, Copy)]
pub enum Slide {
    Straight,
    Diagonal,
}

impl Slide {
    pub const BOTH: [Slide; 2] = [Slide::Straight, Slide::Diagonal];

    pub const fn attacks(self, from: Square, obstacles: Bitboard) -> Bitboard {
        let [one, other] = &LINES[from.index()][self as usize];
        Bitboard(one.attacks[one.index(obstacles.0)].0 | other.attacks[other.index(obstacles.0)].0)
    }

    /// The attacks on an empty board.
    pub fn rays(self, from: Square) -> Bitboard {
        RAYS[from.index()][self as usize]
    }
}

/// The rank, the file or a diagonal through one square, with the attacks along it for every set of
/// obstacles.
#[derive(Clone, Copy)]
struct LineAttacks {
    squares: u64,
    /// Multiplying by this gathers the line's six inner squares in the top six bits.
    gather: u64,
    attacks: [Bitboard; 64],
}

impl LineAttacks {
    const NONE: LineAttacks = LineAttacks {
        squares: 0,
        gather: 0,
        attacks: [Bitboard::EMPTY; 64],
    };

    const fn through(square: Square, files: i8, ranks: i8) -> LineAttacks {
        let below = ray(square, -files, -ranks);
        let above = ray(square, files, ranks);
        let mut line = LineAttacks::NONE;
        // What stands at either end blocks nothing.
        if files == 0 {
            line.squares = (below | above) & !Bitboard::BACK_RANKS.0;
            line.gather = 0x0080_4020_1008_0400 >> square.file();
        } else {
            line.squares = (below | above) & !(Bitboard::file(0).0 | Bitboard::file(7).0);
            line.gather = Bitboard::file(1).0;
        }
        let mut obstacles: u64 = 0;
        loop {
            // Subtracting the nearest obstacle below from those above flips just the bits from
            // the one to the other.
            let nearest_below = 1 << (obstacles & below | 1).ilog2();
            let all_above = obstacles & above;
            let span = all_above ^ all_above.wrapping_sub(nearest_below);
            line.attacks[line.index(obstacles)] = Bitboard(span & (below | above));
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

static LINES: [[[LineAttacks; 2]; 2]; 64] = per_square!([[LineAttacks::NONE; 2]; 2], |square| [
    [
        LineAttacks::through(square, 1, 0),
        LineAttacks::through(square, 0, 1)
    ],
    [
        LineAttacks::through(square, 1, 1),
        LineAttacks::through(square, -1, 1)
    ],
]);

static RAYS: [[Bitboard; 2]; 64] = per_square!([Bitboard::EMPTY; 2], |square| [
    Slide::Straight.attacks(square, Bitboard::EMPTY),
    Slide::Diagonal.attacks(square, Bitboard::EMPTY),
]);

static BETWEEN: [[Bitboard; 64]; 64] = per_square!([Bitboard::EMPTY; 64], |a| per_square!(
    Bitboard::EMPTY,
    |b| {
        let files = (b.file() as i8 - a.file() as i8).signum();
        let ranks = (b.rank() as i8 - a.rank() as i8).signum();
        let [straight, diagonal] = RAYS[a.index()];
        let aligned = straight.contains(b) || diagonal.contains(b);
        Bitboard(if aligned {
            ray(a, files, ranks) & ray(b, -files, -ranks)
        } else {
            0
        })
    }
));

/// The squares strictly between two on one line; none if they are not on one.
pub fn between(a: Square, b: Square) -> Bitboard {
    BETWEEN[a.index()][b.index()]
}

const fn ray(from: Square, files: i8, ranks: i8) -> u64 {
    match from.offset(files, ranks) {
        Some(next) => Bitboard::of(next).0 | ray(next, files, ranks),
        None => 0,
    }
}

/// Where some pawns arrive by one and the same step.
#[derive(Clone, Copy)]
pub struct PawnMoves {
    /// How far the step goes along the squares' index.
    pub shift: i8,
    pub targets: Bitboard,
}

impl PawnMoves {
    const fn of(pawns: Bitboard, shift: i8) -> PawnMoves {
        let targets = pawns.shift(shift);
        PawnMoves { shift, targets }
    }

    pub fn onto(self, allowed: Bitboard) -> PawnMoves {
        let targets = self.targets & allowed;
        PawnMoves { targets, ..self }
    }
}

pub const fn pawn_attacks(color: Color, from: Square) -> Bitboard {
    let [west, east] = pawn_captures(color, Bitboard::of(from));
    Bitboard(west.targets.0 | east.targets.0)
}

/// The captures to the one side and to the other, were there something to capture everywhere.
pub const fn pawn_captures(color: Color, pawns: Bitboard) -> [PawnMoves; 2] {
    let pawns = pawns.0 & !Bitboard::rank(color.rank(7)).0;
    [
        PawnMoves::of(Bitboard(pawns & !Bitboard::file(0).0), forward(color) - 1),
        PawnMoves::of(Bitboard(pawns & !Bitboard::file(7).0), forward(color) + 1),
    ]
}

/// The single and the double step, as far as they run into nothing.
pub fn pawn_steps(color: Color, pawns: Bitboard, obstacles: Bitboard) -> [PawnMoves; 2] {
    let step = forward(color);
    let single = PawnMoves::of(pawns - Bitboard::rank(color.rank(7)), step).onto(!obstacles);
    let from_home = single.targets & Bitboard::rank(color.rank(2));
    let double = PawnMoves {
        shift: 2 * step,
        targets: from_home.shift(step) - obstacles,
    };
    [single, double]
}

/// The squares from which a single or a double step would lead to `to`.
pub fn pawn_steps_back(color: Color, to: Square, obstacles: Bitboard) -> Bitboard {
    let back = -forward(color);
    let single = (Bitboard::of(to) - Bitboard::back_rank(color)).shift(back);
    let double = (single - obstacles).shift(back) & Bitboard::rank(color.rank(1));
    single | double
}

const fn forward(color: Color) -> i8 {
    match color {
        Color::White => 8,
        Color::Black => -8,
    }
}
