use super::{Board, Color, Role, Square, Squares};

/// Where the pieces stand, packed for comparing and remembering. Link order leaves no trace in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    black: Squares,
    /// The three bits of each square's piece number.
    digits: [Squares; 3],
}

impl Placement {
    /// The squares that hold something else in `other`.
    pub fn differences(self, other: Placement) -> Squares {
        let digits = self.digits.into_iter().zip(other.digits);
        digits.fold(self.black ^ other.black, |differing, (ours, theirs)| {
            differing | (ours ^ theirs)
        })
    }

    fn role_at(self, square: Square) -> Option<Role> {
        let number: usize = (0..3)
            .map(|bit| usize::from(self.digits[bit].contains(square)) << bit)
            .sum();
        Role::ALL.get(number.checked_sub(1)?).copied()
    }
}

impl Board {
    pub fn placement(&self) -> Placement {
        let with_bit = |bit: u8| {
            Role::ALL
                .into_iter()
                .filter(move |&role| (role as u8 + 1) >> bit & 1 == 1)
        };
        let digits = [0, 1, 2]
            .map(|bit| with_bit(bit).fold(Squares::NONE, |set, role| set | self.role(role)));
        Placement {
            black: self.color(Color::Black),
            digits,
        }
    }
}

impl From<Placement> for Board {
    fn from(placement: Placement) -> Board {
        let color = |square| {
            if placement.black.contains(square) {
                Color::Black
            } else {
                Color::White
            }
        };
        let [ones, twos, fours] = placement.digits;
        (ones | twos | fours)
            .filter_map(|square| Some((square, color(square).piece(placement.role_at(square)?))))
            .collect()
    }
}
