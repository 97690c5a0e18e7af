//! Going through a whole PGN file on one thread: for every game, or for one.

use std::io::Read;

use super::dialect::{Dialect, decode};
use super::error::{PgnError, PgnErrorKind};
use super::import::Imported;
use super::line::Conventions;
use super::replay::Replay;
use super::splitter::Splitter;
use crate::game::Tags;
use crate::notation::names_square;
use crate::rules::{Move, Outcome, Position};
use crate::warning::sentences;

/// The games of a PGN file, each replayed by the rules, in bounded memory.
///
/// A bad game is an error, and the next follows it. An error without a
/// [`game`](PgnError::game) is the last item; input with no game gives one.
///
/// ```
/// let pgn = "1. e4 e5 * 1. e5 * 1. d4 *";
/// let games = boardedit::PgnGames::new(pgn.as_bytes());
/// let good: Vec<usize> = games.flatten().map(|game| game.number).collect();
/// assert_eq!(good, [1, 3]);
/// ```
pub struct PgnGames<R> {
    splitter: Splitter<R>,
    conventions: Conventions,
}

/// A game's tags and main line.
///
/// ```
/// let pgn = r#"[Event "Fool's mate"] 1. f3 e5 2. g4 (2. e4) Qh4# 0-1"#;
/// let game = boardedit::PgnGames::new(pgn.as_bytes()).next().unwrap()?;
/// assert_eq!(game.tags["Event"], "Fool's mate");
/// assert_eq!(game.start.san(game.moves[0]), "f3");
/// assert_eq!(game.result.unwrap().result(), "0-1");
/// assert_eq!(game.end.outcome().unwrap().reason(), "checkmate");
/// # Ok::<(), boardedit::PgnError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PgnGame {
    /// The game's place in the file, from 1. Bad games count.
    pub number: usize,
    /// Every tag, by its name.
    pub tags: Tags,
    /// The position before the first move.
    pub start: Position,
    /// The main line.
    pub moves: Vec<Move>,
    /// The position after the last move.
    pub end: Position,
    /// A mate, a stalemate or a variant's win; or else what the Result tag or the end of the moves
    /// states; or else a draw that the board shows.
    pub result: Option<Outcome>,
    /// What was wrong with the text but did not stop the reading.
    pub warnings: Vec<String>,
}

impl<R: Read> PgnGames<R> {
    /// Reads PGN with English letters. The input needs no buffer of its own.
    ///
    /// ```
    /// let games = boardedit::PgnGames::new("1. e4 * 1. d4 *".as_bytes());
    /// assert_eq!(games.count(), 2);
    /// ```
    pub fn new(input: R) -> PgnGames<R> {
        PgnGames::with_dialect(input, Dialect::default())
    }

    /// Reads PGN in another encoding, or with other letters for the pieces.
    ///
    /// ```
    /// use boardedit::{Dialect, PgnGames};
    ///
    /// let german = Dialect { letters: "KDTLS".parse()?, ..Dialect::default() };
    /// let game = PgnGames::with_dialect("1. Sf3".as_bytes(), german).next().unwrap()?;
    /// assert_eq!(game.moves[0].to_string(), "g1f3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_dialect(input: R, dialect: Dialect) -> PgnGames<R> {
        PgnGames {
            splitter: Splitter::new(input, dialect),
            conventions: Conventions::strict(dialect.letters),
        }
    }
}

impl<R: Read> Iterator for PgnGames<R> {
    type Item = Result<PgnGame, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.splitter.next()?.and_then(|game| {
            let text = game.text();
            let replay = Replay::of(&text, self.conventions, |_| {})?;
            Ok(PgnGame {
                number: game.number,
                tags: text.header.to_tags(),
                start: replay.start,
                moves: replay.moves,
                end: replay.end,
                result: replay.result,
                warnings: sentences(&replay.warnings),
            })
        }))
    }
}

/// Reads the first game of a file whole.
pub fn import(input: impl Read) -> Result<Imported, PgnError> {
    let mut games = Splitter::new(input, Dialect::default());
    let first = games.next().ok_or(PgnErrorKind::NoGame)??;
    Imported::of(&first.text(), Conventions::default(), None)
}

/// The text of the game that some input begins with, if that has a move or a FEN, and nothing
/// stray stands beside it. No move is judged.
pub fn opening_game(head: &[u8], dialect: Dialect) -> Option<String> {
    let game = Splitter::new(head, dialect).next()?.ok()?;
    let text = game.text();
    let has_content = names_square(text.movetext.rest()) || text.header.known("FEN").is_some();
    (has_content && text.strays.is_empty()).then(|| decode(&game.bytes).into())
}
