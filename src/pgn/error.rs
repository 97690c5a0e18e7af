//! What can be wrong with a PGN file, and where; and the limits that it can be past.

use std::{fmt, io};

use super::header::GameText;
use crate::board::Color;
use crate::error::ErrorKind;
use crate::notation::{FenError, LetterSign, MoveNumber, NotAMove, has_foreign_letter};
use crate::rules::{Refusal, Variant};
use crate::text::{counted, listing, quote, quote_bytes};
use crate::warning::Warning;

pub const GAME_LIMIT: usize = 64 << 20;
pub const COMMENT_LIMIT: usize = 1 << 20;
/// The limit on a game's tags, in characters so that it is the same in every encoding.
pub const TAGS_LIMIT: usize = 64 << 10;
/// More than the bytes that tags within their limit can take.
pub const TAG_BYTES: usize = 5 * TAGS_LIMIT;
pub const PLY_LIMIT: usize = 1_000_000;
/// The limit on comments and NAGs, which with `PLY_LIMIT` bounds the memory that one game takes.
pub const REMARK_LIMIT: usize = 2_000_000;

/// Why a game of a PGN file, or the file itself, cannot be read.
///
/// ```
/// let error = boardedit::PgnGames::new("1. e4 Sf6".as_bytes()).next().unwrap().unwrap_err();
/// assert_eq!(error.to_string(), r#"game 1, move 1 (Black): "Sf6" is not a move"#);
/// ```
#[derive(Debug)]
pub struct PgnError {
    game: Option<usize>,
    due: Option<DueMove>,
    cause: Box<PgnErrorKind>,
    /// How many later games seem to have gone into a comment of the game at fault.
    swallowed: usize,
}

/// The move of the main line that was due.
#[derive(Clone, Copy, Debug)]
pub struct DueMove {
    pub ply: usize,
    pub number: MoveNumber,
}

#[derive(Debug, thiserror::Error)]
pub enum PgnErrorKind {
    #[error(transparent)]
    Io(io::Error),
    #[error("it holds binary data and no tag; is this a PGN file?")]
    Binary,
    #[error("no game ends within the limit of 64 MiB; is this a PGN file?")]
    Endless,
    #[error("it holds 0 games; is this a PGN file?")]
    NoGame,
    #[error("it holds 0 games: {0}")]
    OnlyJunk(Box<PgnErrorKind>),
    #[error("the rest was not read: {0}")]
    Stopped(Box<PgnErrorKind>),

    #[error("a comment is longer than the limit of 1 MiB; is a }} missing?")]
    LongComment,
    #[error("a comment is never closed with }}")]
    OpenComment,
    #[error("a variation is never closed with )")]
    OpenVariation,
    #[error("the tags are longer than the limit of 64 KiB")]
    LongTags,
    #[error("{} is not a tag of the form [Name \"value\"]", quote_bytes(.0))]
    BadTag(Vec<u8>),
    #[error("{} is longer than any move; is this a PGN file?", quote_bytes(.0))]
    LongWord(Vec<u8>),

    #[error("the variant {} is unknown; the known ones are {}", quote(.0), listing(Variant::all(), "and"))]
    Variant(String),
    #[error("the MovesLeft tag {} is not a whole number", quote(.0))]
    MovesLeft(String),
    #[error(transparent)]
    Fen(#[from] FenError),

    #[error(transparent)]
    NotAMove(#[from] NotAMove),
    #[error("a lone {} could be a piece here, or a sign; join it to its move, or write {}", .0.letter, .0.nag)]
    LoneLetter(LetterSign),
    #[error(
        "the first move is numbered as {0}'s, but it is not {0}'s turn there; a line starts from the position before its first move"
    )]
    WrongSide(Color),
    #[error("a side line follows no move")]
    EarlyVariation,
    #[error("{} is not part of the moves", quote_bytes(.0))]
    NotMovetext(Vec<u8>),
    #[error("the moves are numbered from 1 again; end each game with its result, or with *")]
    Restart,
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("the game has only {}", counted(*.0, "half-move"))]
    Short(usize),
    #[error("the game is longer than the limit of {PLY_LIMIT} half-moves")]
    Long,
    #[error("the game has more than the limit of {REMARK_LIMIT} comments and NAGs")]
    ManyNotes,
    #[error("written as PGN again, the game could be longer than the limit of 64 MiB")]
    LongWhenWritten,
}

impl PgnError {
    /// The number of the game at fault, from 1. `None` if it is the file that cannot be read on.
    ///
    /// ```
    /// let mut games = boardedit::PgnGames::new("1. e4 * 1. e5 *".as_bytes());
    /// assert_eq!(games.find_map(Result::err).unwrap().game(), Some(2));
    /// ```
    pub fn game(&self) -> Option<usize> {
        self.game
    }

    /// The half-move of the main line that was due, from 1.
    ///
    /// ```
    /// let mut games = boardedit::PgnGames::new("1. e4 e5 2. Ke3".as_bytes());
    /// assert_eq!(games.find_map(Result::err).unwrap().ply(), Some(3));
    /// ```
    pub fn ply(&self) -> Option<usize> {
        self.due.map(|due| due.ply)
    }

    /// Why the rules refuse a move or the start position, if that is the fault.
    ///
    /// ```
    /// let error = boardedit::PgnGames::new("1. Ra3".as_bytes()).find_map(Result::err).unwrap();
    /// assert_eq!(error.refusal().unwrap().code(), "blocked");
    /// ```
    pub fn refusal(&self) -> Option<&Refusal> {
        match &*self.cause {
            PgnErrorKind::Refused(refusal) => Some(refusal),
            _ => None,
        }
    }

    /// The code that `--json` gives: that of the [`Refusal`], or `bad-pgn`, or `io`.
    ///
    /// ```
    /// let error = boardedit::PgnGames::new("1. Sf3".as_bytes()).find_map(Result::err).unwrap();
    /// assert_eq!(error.code(), "bad-pgn");
    /// ```
    pub fn code(&self) -> &'static str {
        self.kind().code()
    }

    /// The kind of error, to match on.
    pub fn kind(&self) -> ErrorKind {
        match &*self.cause {
            PgnErrorKind::Refused(refusal) => refusal.kind(),
            PgnErrorKind::Io(_) => ErrorKind::Io,
            _ => ErrorKind::BadPgn,
        }
    }

    /// The failure of the input, if it was that and not the text in it.
    pub(crate) fn into_io(self) -> Result<io::Error, PgnError> {
        match *self.cause {
            PgnErrorKind::Io(error) => Ok(error),
            _ => Err(self),
        }
    }

    /// Whether the word at fault would be a move with other [`Letters`](crate::Letters).
    pub(crate) fn has_foreign_letters(&self) -> bool {
        matches!(&*self.cause, PgnErrorKind::NotAMove(word) if has_foreign_letter(&word.text))
    }

    /// The message without the game's number.
    pub(crate) fn problem(&self) -> String {
        let problem = match self.due {
            Some(DueMove { number, .. }) => {
                format!("move {} ({}): {}", number.number, number.side, self.cause)
            }
            None => self.cause.to_string(),
        };
        match self.swallowed {
            0 => problem,
            games => format!("{problem}; {}", Warning::SwallowedGames(games)),
        }
    }

    pub(crate) fn in_game(mut self, game: Option<usize>) -> PgnError {
        self.game = game;
        self
    }

    /// A bad game's warnings are lost, so its error has to tell of the games that went with it.
    pub(super) fn in_text(mut self, game: &GameText) -> PgnError {
        for warning in game.strays {
            if let Warning::SwallowedGames(games) = *warning {
                self.swallowed = games;
            }
        }
        self.in_game(game.number)
    }

    /// Turns the fault of some stray text into the reason why a file has no game.
    pub(super) fn into_no_game(self) -> PgnError {
        PgnErrorKind::OnlyJunk(self.cause).into()
    }
}

impl PgnErrorKind {
    pub fn at(self, due: DueMove) -> PgnError {
        PgnError {
            due: Some(due),
            ..self.into()
        }
    }
}

impl From<PgnErrorKind> for PgnError {
    fn from(cause: PgnErrorKind) -> PgnError {
        PgnError {
            game: None,
            due: None,
            swallowed: 0,
            cause: Box::new(cause),
        }
    }
}

impl fmt::Display for PgnError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.game, self.due) {
            (Some(game), Some(_)) => write!(f, "game {game}, ")?,
            (Some(game), None) => write!(f, "game {game}: ")?,
            (None, _) => {}
        }
        f.write_str(&self.problem())
    }
}

impl std::error::Error for PgnError {}
