//! A game's main line: all that the quick replay reads, and the spine of an import.

use super::dialect::decode;
use super::error::{DueMove, PLY_LIMIT, PgnError, PgnErrorKind};
use super::header::GameText;
use super::lexer::{Lexer, Token};
use super::line::{Conventions, LineReplay, settle_open_turn};
use super::result::{settle_result, shown_outcome};
use super::warnings::Warnings;
use crate::notation::read_result;
use crate::rules::{Move, Outcome, Position};
use crate::warning::Warning;

/// Room for all but the longest games.
const USUAL_PLIES: usize = 200;

/// A game's main line.
pub struct Replay {
    pub start: Position,
    pub moves: Vec<Move>,
    pub end: Position,
    /// What the Result tag, or else the end of the moves, says.
    pub stated: Option<Outcome>,
    /// The stated result, as [`settle_result`] leaves it; or else a draw that the board shows.
    pub result: Option<Outcome>,
    pub warnings: Vec<Warning>,
}

impl Replay {
    /// Replays a game, past its variations, and shows `watch` every position.
    pub fn of(
        game: &GameText,
        conventions: Conventions,
        mut watch: impl FnMut(&Position),
    ) -> Result<Replay, PgnError> {
        let mut mainline = Mainline::begin(game, conventions)
            .map_err(|error| PgnError::from(error).in_text(game))?;
        if let Err(error) = mainline.read(game.movetext.clone(), &mut watch) {
            return Err(error.at(mainline.due()).in_text(game));
        }
        mainline.warn_of_surroundings(game);
        Ok(mainline.finish().settled())
    }

    fn settled(mut self) -> Replay {
        self.result = match self.stated {
            Some(_) => settle_result(self.stated, &self.end, &mut self.warnings),
            None => shown_outcome(&self.start, self.moves.iter().copied(), &self.end),
        };
        self
    }
}

/// A main line as far as it has been read.
pub struct Mainline {
    pub line: LineReplay,
    pub warnings: Warnings,
    /// The results that PGN has no form for, as they are written.
    pub odd_results: Vec<String>,
    start: Position,
    moves: Vec<Move>,
    stated: Option<Outcome>,
}

impl Mainline {
    pub fn new(start: Position, conventions: Conventions) -> Mainline {
        Mainline {
            line: LineReplay::new(start.clone(), conventions),
            warnings: Warnings::default(),
            odd_results: Vec::new(),
            start,
            moves: Vec::new(),
            stated: None,
        }
    }

    pub fn begin(game: &GameText, conventions: Conventions) -> Result<Mainline, PgnErrorKind> {
        let mut warnings = game.header.check()?;
        let mut start = game.first_position(conventions.mode, &mut warnings)?;
        if start.is_open() {
            start = settle_open_turn(start, &game.movetext, &conventions.letters, &mut warnings);
        }
        let mut mainline = Mainline::new(start, conventions);
        mainline.warnings = warnings.into();
        let most_plies = game.movetext.rest().len().div_ceil("e4 ".len());
        mainline.moves.reserve(most_plies.min(USUAL_PLIES));
        if let Some(text) = game.header.known("Result") {
            mainline.record_result(&text);
        }
        for comment in game.header.comments() {
            if let Token::LineComment(text) = comment {
                mainline
                    .line
                    .check_line_comment(text, &mut mainline.warnings);
            }
        }
        Ok(mainline)
    }

    pub fn plies(&self) -> usize {
        self.moves.len()
    }

    pub fn due(&self) -> DueMove {
        DueMove {
            ply: self.moves.len() + 1,
            number: self.line.position.move_number(),
        }
    }

    /// The line as it was read, with the stated result not yet held against the board.
    pub fn finish(self) -> Replay {
        Replay {
            start: self.start,
            moves: self.moves,
            end: self.line.position,
            stated: self.stated,
            result: self.stated,
            warnings: self.warnings.finish(),
        }
    }

    fn read(
        &mut self,
        mut lexer: Lexer,
        watch: &mut dyn FnMut(&Position),
    ) -> Result<(), PgnErrorKind> {
        watch(&self.line.position);
        while let Some(token) = lexer.token()? {
            if !lexer.is_in_variation() && self.take(token, &mut lexer)?.is_some() {
                watch(&self.line.position);
            }
        }
        self.warn_of_rest(lexer);
        Ok(())
    }

    /// Takes a token of the main line, and returns the move that it played, if any.
    #[inline(always)]
    pub fn take(&mut self, token: Token, rest: &mut Lexer) -> Result<Option<Move>, PgnErrorKind> {
        match token {
            Token::Word(text) => {
                let played = self.line.word(text, rest, &mut self.warnings)?;
                if let Some(mv) = played {
                    if self.moves.len() == PLY_LIMIT {
                        return Err(PgnErrorKind::Long);
                    }
                    self.moves.push(mv);
                } else if self.moves.is_empty() {
                    self.warn_of_early_sign(text);
                }
                return Ok(played);
            }
            Token::Number(b"1.")
                if self.moves.len() >= 2 && self.line.position.fullmove_number() > 1 =>
            {
                return Err(PgnErrorKind::Restart);
            }
            Token::Number(text) => self.line.number(text),
            Token::LineComment(text) => self.line.check_line_comment(text, &mut self.warnings),
            Token::Result(b"*") | Token::Comment(_) | Token::Open | Token::Close => {}
            Token::Result(text) => self.record_result(&decode(text)),
        }
        Ok(None)
    }

    /// A sign before the first move has nothing to judge, and may be the `>` of a quoted mail.
    fn warn_of_early_sign(&mut self, sign: &[u8]) {
        if let Some(&nag) = self.line.nags.first().filter(|_| !sign.starts_with(b"$")) {
            self.warnings
                .add(Warning::EarlySign(decode(sign).into(), nag));
        }
    }

    /// Warns of what is wrong round the moves: among the tags, and beside the game.
    pub fn warn_of_surroundings(&mut self, game: &GameText) {
        self.warnings.extend(game.header.repetitions());
        self.warnings.extend(game.strays.iter().cloned());
    }

    /// Warns of text after the game's end, which a table's cell may have.
    pub fn warn_of_rest(&mut self, mut lexer: Lexer) {
        if lexer.peek().is_some() {
            self.warnings
                .add(Warning::TextAfterGame(decode(lexer.rest()).into()));
        }
    }

    /// Takes the Result tag, and later the result that ends the moves.
    fn record_result(&mut self, text: &str) {
        match (self.stated, read_result(text)) {
            (_, None) if self.odd_results.iter().any(|known| known == text) => {}
            (_, None) => {
                let warning = Warning::OddResult(text.into());
                self.warnings.add_past_limit(warning);
                self.odd_results.push(text.into());
            }
            (None, result) => self.stated = result,
            (Some(tagged), Some(result)) if tagged == result => {}
            (Some(tagged), Some(_)) => self.warnings.add_past_limit(Warning::ResultsDiffer {
                written: text.into(),
                tagged,
            }),
        }
    }
}
