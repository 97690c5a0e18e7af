//! The yardstick for `games`: pgn-reader and shakmaty replay every main line of a PGN file.
//! It does less than `games`, and prints only how many half-moves were legal.

use std::fs::File;
use std::ops::ControlFlow::{self, Break, Continue};
use std::{env, io};

use pgn_reader::{Reader, SanPlus, Visitor};
use shakmaty::{Chess, Position};

struct Plies(u64);

impl Visitor for Plies {
    type Tags = ();
    type Movetext = Chess;
    type Output = ();

    fn begin_tags(&mut self) -> ControlFlow<()> {
        Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<(), Chess> {
        Continue(Chess::new())
    }

    fn san(&mut self, position: &mut Chess, written: SanPlus) -> ControlFlow<()> {
        let Ok(mv) = written.san.to_move(position) else {
            return Break(());
        };
        position.play_unchecked(mv);
        self.0 += 1;
        Continue(())
    }

    fn end_game(&mut self, _: Chess) {}
}

fn main() -> io::Result<()> {
    let mut reader = Reader::new(File::open(env::args().nth(1).unwrap_or_default())?);
    let mut plies = Plies(0);
    while reader.read_game(&mut plies)?.is_some() {}
    println!("{}", plies.0);
    Ok(())
}
