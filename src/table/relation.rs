//! How the moves in a row go with its FEN. Only playing them can tell.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::cell::cell_as_pgn;
use crate::notation::{Fen, Letters};
use crate::pgn::{Conventions, GameText, Replay};
use crate::rules::{Mode, Position};

/// With fewer legal moves, a line of play could name them all by chance.
const FEWEST_LISTED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    /// The moves are played from the FEN.
    FirstPosition,
    /// The moves lead to the FEN, as in lists of openings.
    LastPosition,
    /// The moves are all those that are legal there.
    LegalMoves,
}

impl Relation {
    /// What holds for most pairs of a FEN and moves. A pair that makes sense in no way has no say.
    pub fn of_most<'a>(
        pairs: impl Iterator<Item = (&'a str, &'a str)>,
        letters: Letters,
    ) -> Relation {
        let votes: Vec<Relation> = pairs
            .filter_map(|(fen, moves)| Relation::of(fen, moves, letters))
            .collect();
        let count =
            |relation: &Relation| Reverse(votes.iter().filter(|it| *it == relation).count());
        let all = [
            Relation::FirstPosition,
            Relation::LastPosition,
            Relation::LegalMoves,
        ];
        all.into_iter()
            .min_by_key(count)
            .unwrap_or(Relation::FirstPosition)
    }

    fn of(fen: &str, moves: &str, letters: Letters) -> Option<Relation> {
        let position = Fen::read_in(fen, None).ok()?.position;
        let movetext = cell_as_pgn(moves);
        if lists_legal_moves(&position, &movetext, letters) {
            return (position.legal_moves().len() >= FEWEST_LISTED).then_some(Relation::LegalMoves);
        }
        let conventions = Conventions {
            mode: Mode::Free,
            letters,
        };
        let replay = |game| {
            Replay::of(&game, conventions, |_| {})
                .ok()
                .filter(|it| !it.moves.is_empty())
        };
        let is_shown = |other: &Position| other.board() == position.board();
        match replay(GameText::new(movetext.as_bytes())) {
            Some(game) if is_shown(&game.end) && !is_shown(&game.start) => {
                Some(Relation::LastPosition)
            }
            _ => {
                replay(GameText::starting_at(&position, &movetext)).map(|_| Relation::FirstPosition)
            }
        }
    }
}

/// Whether each word is another legal move, and no legal move is left.
pub fn lists_legal_moves(position: &Position, movetext: &str, letters: Letters) -> bool {
    let legal = position.legal_moves().len();
    let words = || movetext.split_whitespace();
    let play = |word| {
        let conventions = Conventions {
            mode: Mode::Free,
            letters,
        };
        let replay = Replay::of(&GameText::starting_at(position, word), conventions, |_| {});
        replay.ok()?.moves.first().copied()
    };
    words().count() == legal && words().map_while(play).collect::<HashSet<_>>().len() == legal
}
