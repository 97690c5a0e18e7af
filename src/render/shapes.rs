//! Our own outlines of the pieces and the coordinates, as SVG path data, so that a picture needs no
//! font.

use crate::board::Role;

/// A piece on a square 100 units wide.
pub struct PieceShape {
    /// Filled and outlined, from back to front.
    pub parts: &'static [&'static str],
    /// Lines drawn on top, in the colour that stands out on the piece.
    pub details: &'static str,
}

const PLINTH: &str = "M23 87v-4q0-6 7-6h40q7 0 7 6v4z";

pub const fn piece(role: Role) -> PieceShape {
    match role {
        Role::Pawn => PieceShape {
            parts: &[
                "M29 87v-3q0-6 8-9q7-8 8-21h-8q-1-7 7-9a12.5 12.5 0 1 1 12 0q8 2 7 9h-8q1 13 8 21q8 3 8 9v3z",
            ],
            details: "",
        },
        Role::Knight => PieceShape {
            parts: &[
                "M32 77c0-12 14-16 17-29c-4 3-9 3-13 6c-3 3-5 6-9 5c-6-1-9-6-6-11c3-6 8-11 11-18c1-3 4-5 7-6l1-11l9 8\
                 c20 2 28 25 22 56z",
                PLINTH,
            ],
            details: "M39.5 33l-2 2.5M26.5 51.5l.5-.8M55 29c9 6 12 22 10 40M33 77h37",
        },
        Role::Bishop => PieceShape {
            parts: &[
                "M35 77q7-5 7-14C25 54 34 34 50 22C66 34 75 54 58 63q0 9 7 14z",
                "M45 17a5 5 0 1 0 10 0a5 5 0 1 0-10 0z",
                PLINTH,
            ],
            details: "M56.5 36l-8 13M43 63h14M36 77h28",
        },
        Role::Rook => PieceShape {
            parts: &[
                "M32 77l4-35l-8-6v-18h10v7h7v-7h10v7h7v-7h10v18l-8 6l4 35z",
                PLINTH,
            ],
            details: "M37 42h26M33 77h34",
        },
        Role::Queen => PieceShape {
            parts: &[
                "M31 77l2-11L17 32L34 49L32 23L44 46L50 18L56 46L68 23L66 49L83 32L67 66l2 11z",
                "M12 29a4 4 0 1 0 8 0a4 4 0 1 0-8 0zM28 20a4 4 0 1 0 8 0a4 4 0 1 0-8 0zM46 15a4 4 0 1 0 8 0a4 4 0 1 0-8 0z\
                 M64 20a4 4 0 1 0 8 0a4 4 0 1 0-8 0zM80 29a4 4 0 1 0 8 0a4 4 0 1 0-8 0z",
                PLINTH,
            ],
            details: "M34 66q16-5 32 0M32 77h36",
        },
        Role::King => PieceShape {
            parts: &[
                "M47 9h6v7h7v6h-7v14h-6v-14h-7v-6h7z",
                "M31 77l2-11C10 52 20 28 42 39C43 29 57 29 58 39C80 28 90 52 67 66l2 11z",
                PLINTH,
            ],
            details: "M42.5 41q2 9 7.5 17q5.5-8 7.5-17M34 66q16-5 32 0M32 77h36",
        },
    }
}

/// The letters a to h as strokes in a box 10 wide, from the ascender at 0 to the baseline at 16.
pub const FILES: [&str; 8] = [
    "M10 6v10M10 11a5 5 0 1 0-10 0a5 5 0 1 0 10 0",
    "M0 0v16M10 11a5 5 0 1 0-10 0a5 5 0 1 0 10 0",
    "M9 7.5a5 5 0 1 0 0 7",
    "M10 0v16M10 11a5 5 0 1 0-10 0a5 5 0 1 0 10 0",
    "M0 11h10a5 5 0 1 0-1.5 3.6",
    "M9 .3q-5-1.3-5 4v11.7M1 6.5h7",
    "M10 6v11c0 5-7 5.5-9 2.5M10 11a5 5 0 1 0-10 0a5 5 0 1 0 10 0",
    "M.5 0v16M.5 10.5a4.5 4.5 0 0 1 9 0v5.5",
];

/// The digits 1 to 8, in the same box.
pub const RANKS: [&str; 8] = [
    "M2 3l4-3v16",
    "M.5 4c1-5.5 9-5 9 .3c0 3.7-5 7-9 11.7h9.5",
    "M1 0h8l-5 6.3c7.5-.5 7.5 9.7 .5 9.7q-3 0-4.3-2.3",
    "M8 16v-16l-8 11.5h11",
    "M9 0h-7l-1 7c4-2.5 9 0 9 4.2c0 5.3-7.5 6.3-9.7 2.5",
    "M7 0l-6.3 8.5M10 11a5 5 0 1 0-10 0a5 5 0 1 0 10 0",
    "M0 0h10l-6.5 16",
    "M8.7 3.5a3.7 3.5 0 1 0-7.4 0a3.7 3.5 0 1 0 7.4 0M9.7 11.5a4.7 4.5 0 1 0-9.4 0a4.7 4.5 0 1 0 9.4 0",
];
