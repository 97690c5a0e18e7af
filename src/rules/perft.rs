//! Counting the ways to play on, which is how move generators are checked and timed.

use super::Position;
use super::batch::Batch;

impl Position {
    /// Counts the ways to play `depth` moves from here.
    ///
    /// ```
    /// assert_eq!(boardedit::Variant::STANDARD.start().perft(3), 8902);
    /// ```
    pub fn perft(&self, depth: u8) -> u64 {
        let mut paths = 0;
        match depth {
            0 => return 1,
            1 => return self.count_moves(),
            _ => self.each_batch(|batch| paths += self.paths_after(batch, depth - 1)),
        }
        paths
    }

    #[inline(never)]
    fn paths_after(&self, batch: Batch, depth: u8) -> u64 {
        let mut paths = 0;
        for mv in batch.moves() {
            // Not `after`, whose result would be copied a second time.
            let mut next = self.clone();
            next.make_inline(mv);
            paths += if depth == 1 {
                next.count_moves()
            } else {
                next.perft(depth)
            };
        }
        paths
    }

    #[inline(never)]
    fn count_moves(&self) -> u64 {
        self.variant().specialise(
            #[inline(always)]
            || {
                let mut moves = 0;
                self.each_batch(|batch| moves += batch.targets.len() as u64);
                moves
            },
        )
    }
}
