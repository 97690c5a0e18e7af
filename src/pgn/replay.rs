//! A game's main line: all that the quick replay reads, and the spine of an import.

use super::dialect::decode;
use super::error::{DueMove, PLY_LIMIT, PgnError, PgnErrorKind};
use super::header::GameText;
use super::lexer::{Lexer, Token};
use super::line::settle_open_turn;
use super::line::{Conventions, LineReplay};
use super::result::settle_result;
use crate::game::Game;
use crate::notation::read_result;
use crate::rules::{Move, Outcome, Position};
use crate::warning::Warning;

/// Room for all but the longest games.
const USUAL_PLIES: usize = 200;
/// No draw by repetition or by the clock comes after fewer half-moves without a capture.
const FEWEST_QUIET_PLIES: u32 = 16;
const WARNING_LIMIT: usize = 10;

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
        let result = settle_result(self.stated, &self.end, &mut self.warnings);
        self.result =
            result.or_else(|| shown_outcome(&self.start, self.moves.iter().copied(), &self.end));
        self
    }
}

/// The result that the board shows where `moves` end. Only a whole `Game` finds repetitions, and
/// few games are worth that time.
pub fn shown_outcome(
    start: &Position,
    moves: impl Iterator<Item = Move>,
    end: &Position,
) -> Option<Outcome> {
    if end.halfmove_clock() < FEWEST_QUIET_PLIES && !end.variant().puts_back() {
        return end.outcome();
    }
    Game::of_line(start, moves).outcome()
}

/// A main line as far as it has been read.
pub struct Mainline {
    pub line: LineReplay,
    pub warnings: Warnings,
    /// Those that PGN has no form for, as they are written.
    pub odd_results: Vec<String>,
    start: Position,
    moves: Vec<Move>,
    result: Option<Outcome>,
}

impl Mainline {
    pub fn new(start: Position, conventions: Conventions) -> Mainline {
        Mainline {
            line: LineReplay::new(start.clone(), conventions),
            warnings: Warnings::default(),
            odd_results: Vec::new(),
            start,
            moves: Vec::new(),
            result: None,
        }
    }

    pub fn begin(game: &GameText, conventions: Conventions) -> Result<Mainline, PgnErrorKind> {
        let mut warnings = game.header.check()?;
        let mut start = game.first_position(conventions.mode, &mut warnings)?;
        if start.is_open() {
            start = settle_open_turn(start, &game.movetext, &conventions.letters, &mut warnings);
        }
        let mut mainline = Mainline::new(start, conventions);
        mainline.warnings.kept = warnings;
        let most_plies = game.movetext.rest().len().div_ceil("e4 ".len());
        mainline.moves.reserve(most_plies.min(USUAL_PLIES));
        if let Some(text) = game.header.known("Result") {
            mainline.record_result(&text);
        }
        for (_, comment) in game.header.comments().filter(|it| it.0 == b';') {
            (mainline.line).check_line_comment(comment, &mut mainline.warnings);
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

    /// The result is still the stated one.
    pub fn finish(self) -> Replay {
        Replay {
            start: self.start,
            moves: self.moves,
            end: self.line.position,
            stated: self.result,
            result: self.result,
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

    /// There is nothing to judge yet, so it may be no sign at all, as the `>` of a quoted mail.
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

    /// A table's cell may go on after its game has ended.
    pub fn warn_of_rest(&mut self, mut lexer: Lexer) {
        if lexer.peek().is_some() {
            self.warnings
                .add(Warning::TextAfterGame(decode(lexer.rest()).into()));
        }
    }

    /// Takes the Result tag, and later the result that ends the moves.
    fn record_result(&mut self, text: &str) {
        match (self.result, read_result(text)) {
            (_, None) if self.odd_results.iter().any(|known| known == text) => {}
            (_, None) => {
                let warning = Warning::OddResult(text.into());
                self.warnings.kept.push(warning);
                self.odd_results.push(text.into());
            }
            (None, result) => self.result = result,
            (Some(tagged), Some(result)) if tagged == result => {}
            (Some(tagged), Some(_)) => self.warnings.kept.push(Warning::ResultsDiffer {
                written: text.into(),
                tagged,
            }),
        }
    }
}

/// The first few warnings of a game, and a count of the others.
#[derive(Default)]
pub struct Warnings {
    kept: Vec<Warning>,
    untold: usize,
}

impl Warnings {
    pub fn add(&mut self, warning: Warning) {
        if self.kept.len() < WARNING_LIMIT {
            self.kept.push(warning);
        } else {
            self.untold += 1;
        }
    }

    pub fn extend(&mut self, warnings: impl IntoIterator<Item = Warning>) {
        warnings.into_iter().for_each(|warning| self.add(warning));
    }

    fn finish(mut self) -> Vec<Warning> {
        if self.untold > 0 {
            self.kept.push(Warning::Untold(self.untold));
        }
        self.kept
    }
}
