//! An engine's lines and scores, and reading them from the `info` that it prints as it thinks.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use crate::board::Color;
use crate::notation::ParsedMove;
use crate::rules::Move;

/// One line of play, and what an engine thinks of it.
///
/// ```no_run
/// # use std::num::NonZeroUsize;
/// # let file = boardedit::BoardFile::open("board.csv")?;
/// # let mut engine = boardedit::Engine::start(&Default::default())?;
/// let best = engine.analyse(file.game(), NonZeroUsize::MIN)?.remove(0);
/// let mut position = file.game().position().clone();
/// for mv in best.moves {
///     print!("{} ", position.san(mv));
///     position = position.play(mv)?;
/// }
/// println!("({} at depth {})", best.evaluation, best.depth);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// Who stands better if the line is played.
    pub evaluation: Evaluation,
    /// How many half-moves deep the engine looked, or 0 if it did not say.
    pub depth: u16,
    /// The line, of at least one move. Each is legal after those before it.
    pub moves: Vec<Move>,
}

/// A score from White's side, negative when Black is winning.
///
/// ```
/// use boardedit::Evaluation;
///
/// assert_eq!(Evaluation::Centipawns(35).to_string(), "+0.35");
/// assert_eq!(Evaluation::Centipawns(-5).to_string(), "-0.05");
/// assert_eq!(Evaluation::Centipawns(0).to_string(), "0.00");
/// assert_eq!(Evaluation::Mate(-2).to_string(), "#-2");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Evaluation {
    /// The advantage, in hundredths of a pawn.
    Centipawns(i32),
    /// Mate in so many moves. An engine never gives 0.
    Mate(i32),
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&match *self {
            Evaluation::Centipawns(0) => "0.00".into(),
            Evaluation::Centipawns(score) => format!("{:+.2}", f64::from(score) / 100.0),
            Evaluation::Mate(moves) => format!("#{moves}"),
        })
    }
}

/// The best lines so far. Their moves have yet to be judged.
pub struct MultiPv {
    side: Color,
    wanted: usize,
    /// What was last heard of each rank, from 1.
    heard: BTreeMap<usize, Analysis>,
    /// The last state of `heard` in which no move stood twice, as a move does while it changes
    /// rank.
    settled: Vec<Analysis>,
}

struct Info {
    rank: usize,
    analysis: Analysis,
}

impl MultiPv {
    /// Begins to collect the lines of a search with `side` to move.
    pub fn new(side: Color, wanted: usize) -> MultiPv {
        MultiPv {
            side,
            wanted,
            heard: BTreeMap::new(),
            settled: Vec::new(),
        }
    }

    pub fn read_line(&mut self, line: &str) {
        let Some(Info { rank, analysis }) = Info::read(line, self.side) else {
            return;
        };
        if !(1..=self.wanted).contains(&rank) {
            return;
        }
        self.heard.insert(rank, analysis);
        let mut first_moves = HashSet::new();
        let mut lines = self.heard.values();
        if lines.all(|line| first_moves.insert(line.moves.first())) {
            self.settled = self.heard.values().cloned().collect();
        }
    }

    /// The lines, the best first.
    pub fn into_lines(self) -> Vec<Analysis> {
        self.settled
    }
}

impl Info {
    /// Reads an `info` line; `None` unless it has moves, an exact score and believable numbers.
    fn read(line: &str, side: Color) -> Option<Info> {
        let mut words = line.split_whitespace().peekable();
        words.next_if_eq(&"info")?;
        let mut rank = 1;
        let mut depth = 0;
        let mut evaluation = None;
        let mut moves = Vec::new();
        while let Some(word) = words.next() {
            match word {
                "multipv" => rank = words.next()?.parse().ok()?,
                "depth" => depth = words.next()?.parse().ok()?,
                "score" => evaluation = Some(read_score(words.next()?, words.next()?, side)?),
                // The search of this line was cut short, and all it tells is "at least" or "at
                // most".
                "lowerbound" | "upperbound" => return None,
                "pv" => {
                    while let Some(mv) = words.peek().and_then(|word| read_move(word)) {
                        moves.push(mv);
                        words.next();
                    }
                }
                // The rest of the line is free text.
                "string" => break,
                _ => {}
            }
        }
        let analysis = Analysis {
            evaluation: evaluation?,
            depth,
            moves,
        };
        (!analysis.moves.is_empty()).then_some(Info { rank, analysis })
    }
}

/// A score from White's side. An engine gives it for the `side` to move.
fn read_score(unit: &str, number: &str, side: Color) -> Option<Evaluation> {
    // More than 327 pawns is no score.
    let own = i32::from(number.parse::<i16>().ok()?);
    let whites = if side == Color::White { own } else { -own };
    match unit {
        "cp" => Some(Evaluation::Centipawns(whites)),
        "mate" if own != 0 => Some(Evaluation::Mate(whites)),
        _ => None,
    }
}

pub fn read_move(word: &str) -> Option<Move> {
    match ParsedMove::read(word) {
        Ok(ParsedMove::Exact(mv)) => Some(mv),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two lines with Black to move, as `SCORE/DEPTH MOVE...`.
    fn ranked(infos: &[&str]) -> Vec<String> {
        let mut multi_pv = MultiPv::new(Color::Black, 2);
        for info in infos {
            multi_pv.read_line(&format!("info {info}"));
        }
        let describe = |line: Analysis| {
            let moves: Vec<String> = line.moves.iter().map(Move::to_string).collect();
            format!("{}/{} {}", line.evaluation, line.depth, moves.join(" "))
        };
        multi_pv.into_lines().into_iter().map(describe).collect()
    }

    #[test]
    fn the_last_word_on_each_rank_counts_from_whites_side() {
        let lines = ranked(&[
            "depth 1 multipv 1 score cp 10 pv a7a6",
            "depth 2 seldepth 9 multipv 2 score cp -32768 wdl 1 2 3 pv c7c5",
            "depth 2 multipv 1 score mate 3 nodes 7 pv e7e5 g1f3",
        ]);
        assert_eq!(lines, ["#-3/2 e7e5 g1f3", "+327.68/2 c7c5"]);
    }

    #[test]
    fn the_fields_come_in_any_order() {
        let lines = ranked(&["pv e7e5 g1f3 score cp 5 depth 4 string depth 9"]);
        assert_eq!(lines, ["-0.05/4 e7e5 g1f3"]);
    }

    #[test]
    fn bounds_and_nonsense_leave_the_last_good_line_standing() {
        for info in [
            "depth 9 score cp 900 lowerbound pv a7a6",
            "depth 9 score cp 900 upperbound pv a7a6",
            "depth 9 score cp -2147483648 pv a7a6",
            "depth 9 score cp NaN pv a7a6",
            "depth 9 score mate 0 pv a7a6",
            "depth -1 score cp 9 pv a7a6",
            "depth 9 multipv 0 score cp 9 pv a7a6",
            "depth 9 multipv 4000000000 score cp 9 pv a7a6",
            "depth 9 score cp 9 pv (none)",
            "depth 9 pv a7a6",
            "depth 9 score",
            "string depth 9 score cp 9 pv a7a6",
        ] {
            let lines = ranked(&["depth 1 score cp 0 pv e7e5", info]);
            assert_eq!(lines, ["0.00/1 e7e5"], "{info}");
        }
    }

    #[test]
    fn a_search_that_ends_as_two_moves_swap_ranks_lists_each_once() {
        let lines = ranked(&[
            "depth 1 multipv 1 score cp 20 pv e7e5",
            "depth 1 multipv 2 score cp 10 pv c7c5",
            "depth 2 multipv 1 score cp 30 pv c7c5",
        ]);
        assert_eq!(lines, ["-0.20/1 e7e5", "-0.10/1 c7c5"]);
    }
}
