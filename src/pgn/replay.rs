//! Playing the words of a line by the rules, as everything that reads PGN does.

use super::dialect::{Letters, decode};
use super::error::{DueMove, PLY_LIMIT, PgnError, PgnErrorKind};
use super::header::GameText;
use super::lexer::{Lexer, Token};
use super::word::{Word, join_prefixes};
use crate::board::{Color, Role};
use crate::notation::{MoveNumber, Nag, ParsedMove, Prefix, read_result};
use crate::rules::{Mode, Move, Outcome, Position, RefusalKind};
use crate::warning::Warning;

/// Room for all but the longest games.
const USUAL_PLIES: usize = 200;
const WARNING_LIMIT: usize = 10;

/// A game's main line.
pub struct Replay {
    pub start: Position,
    pub moves: Vec<Move>,
    pub end: Position,
    /// As the Result tag, or else the end of the moves, records it.
    pub result: Option<Outcome>,
    pub warnings: Vec<Warning>,
}

impl Replay {
    /// Replays a game, past its variations, and shows `watch` every position.
    pub fn of(
        game: &GameText,
        letters: Letters,
        mut watch: impl FnMut(&Position),
    ) -> Result<Replay, PgnError> {
        let mut mainline = Mainline::begin(game, Mode::Strict, letters)
            .map_err(|error| PgnError::from(error).in_game(game.number))?;
        match mainline.read(game.movetext.clone(), &mut watch) {
            Ok(()) => Ok(mainline.finish()),
            Err(error) => Err(error.at(mainline.due()).in_game(game.number)),
        }
    }
}

/// A main line as far as it has been read.
pub struct Mainline {
    pub reader: MoveReader,
    pub warnings: Warnings,
    /// Those that PGN has no form for, as they are written.
    pub odd_results: Vec<String>,
    start: Position,
    moves: Vec<Move>,
    result: Option<Outcome>,
}

impl Mainline {
    pub fn new(start: Position, mode: Mode, letters: Letters) -> Mainline {
        Mainline {
            reader: MoveReader::new(start.clone(), mode, letters),
            warnings: Warnings::default(),
            odd_results: Vec::new(),
            start,
            moves: Vec::new(),
            result: None,
        }
    }

    pub fn begin(game: &GameText, mode: Mode, letters: Letters) -> Result<Mainline, PgnErrorKind> {
        let mut warnings = game.header.check()?;
        let start = game.first_position(mode, &mut warnings)?;
        let mut mainline = Mainline::new(start, mode, letters);
        mainline.warnings.kept = warnings;
        let most_plies = game.movetext.rest().len().div_ceil("e4 ".len());
        mainline.moves.reserve(most_plies.min(USUAL_PLIES));
        if let Some(text) = game.header.known("Result") {
            mainline.record_result(&text);
        }
        Ok(mainline)
    }

    pub fn plies(&self) -> usize {
        self.moves.len()
    }

    pub fn due(&self) -> DueMove {
        DueMove {
            ply: self.moves.len() + 1,
            number: self.reader.position.move_number(),
        }
    }

    pub fn finish(self) -> Replay {
        Replay {
            start: self.start,
            moves: self.moves,
            end: self.reader.position,
            result: self.result,
            warnings: self.warnings.finish(),
        }
    }

    fn read(
        &mut self,
        mut lexer: Lexer,
        watch: &mut dyn FnMut(&Position),
    ) -> Result<(), PgnErrorKind> {
        watch(&self.reader.position);
        while let Some(token) = lexer.token()? {
            if !lexer.is_in_variation() && self.take(token)?.is_some() {
                watch(&self.reader.position);
            }
        }
        self.warn_of_rest(lexer);
        Ok(())
    }

    /// Takes a token of the main line, and returns the move that it played, if any.
    #[inline(always)]
    pub fn take(&mut self, token: Token) -> Result<Option<Move>, PgnErrorKind> {
        match token {
            Token::Word(text) => {
                let played = self.reader.word(text, &mut self.warnings)?;
                if let Some(mv) = played {
                    if self.moves.len() == PLY_LIMIT {
                        return Err(PgnErrorKind::Long);
                    }
                    self.moves.push(mv);
                }
                return Ok(played);
            }
            Token::Number(b"1.")
                if self.moves.len() >= 2 && self.reader.position.fullmove_number() > 1 =>
            {
                return Err(PgnErrorKind::Restart);
            }
            Token::Number(text) => self.reader.number(text),
            Token::Result(b"*") | Token::Comment(_) | Token::Open | Token::Close => {}
            Token::Result(text) => self.record_result(&decode(text)),
        }
        Ok(None)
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

    fn finish(mut self) -> Vec<Warning> {
        if self.untold > 0 {
            self.kept.push(Warning::Untold(self.untold));
        }
        self.kept
    }
}

/// Plays the words of one line, main or not.
pub struct MoveReader {
    pub position: Position,
    /// The signs of the last word that had any.
    pub nags: Vec<Nag>,
    mode: Mode,
    letters: Letters,
    /// The number that waits for its move.
    prefix: Option<Prefix>,
    /// By how much the last number was ahead of the position's. A game from a FEN may count anew.
    lead: Option<i64>,
    /// What tells a sign such as `N` from a piece that a space has cut off.
    doubt: Option<Doubt>,
}

#[derive(Clone, Copy, PartialEq)]
enum Doubt {
    /// A pawn became a queen for want of a letter.
    UnnamedPromotion,
    LoneLetter(char, Nag),
}

impl MoveReader {
    fn new(position: Position, mode: Mode, letters: Letters) -> MoveReader {
        MoveReader {
            position,
            nags: Vec::new(),
            mode,
            letters,
            prefix: None,
            lead: None,
            doubt: None,
        }
    }

    /// Another line by the same conventions.
    pub fn branch(&self, position: Position) -> MoveReader {
        MoveReader::new(position, self.mode, self.letters)
    }

    /// Takes a [`Token::Number`].
    #[inline]
    pub fn number(&mut self, text: &[u8]) {
        let digits = text.iter().take_while(|byte| byte.is_ascii_digit());
        let number = digits.fold(0_u32, |number, digit| {
            (number.saturating_mul(10)).saturating_add(u32::from(digit - b'0'))
        });
        let side = match text {
            [.., b'.', b'.'] => Color::Black,
            _ => Color::White,
        };
        let number = Some(number);
        self.prefix = Some(Prefix { number, side });
        self.doubt = None;
    }

    /// The number of the move that is due, as the text has it if it does.
    pub fn written_number(&self) -> MoveNumber {
        let due = self.position.move_number();
        let written = self.prefix.and_then(|prefix| prefix.mismatch(due));
        written.unwrap_or(due)
    }

    /// Whether a word is nothing but signs.
    pub fn is_signs(&self, text: &[u8]) -> bool {
        Word::read(&decode(text), &self.letters).is_ok_and(|word| word.written.is_none())
    }

    /// Plays the word's move if it has one. An error changes nothing.
    #[inline(always)]
    pub fn word(
        &mut self,
        text: &[u8],
        warnings: &mut Warnings,
    ) -> Result<Option<Move>, PgnErrorKind> {
        let plain = ParsedMove::read_plain(text);
        let Some(written) = plain.filter(|_| self.letters.are_english() && self.doubt.is_none())
        else {
            return self.any_word(text, warnings);
        };
        if self.is_numbered_as_expected()
            && let Some(mv) = written.make_if_obvious(&mut self.position)
        {
            if self.prefix.take().is_some() {
                self.lead.get_or_insert(0);
            }
            return Ok(Some(mv));
        }
        let mv = self.resolve(written)?;
        self.play(written, mv, warnings);
        Ok(Some(mv))
    }

    fn any_word(
        &mut self,
        text: &[u8],
        warnings: &mut Warnings,
    ) -> Result<Option<Move>, PgnErrorKind> {
        let text = &*decode(text);
        let word = Word::read(text, &self.letters)?;
        let prefix = join_prefixes(self.prefix, word.prefix);
        let doubt = self.doubt.filter(|_| word.prefix.is_none());
        let lone = |(letter, nag)| Err(PgnErrorKind::LoneLetter(letter, nag));
        let played = match (word.written, word.letter) {
            (None, Some(sign)) if prefix.is_some() || doubt == Some(Doubt::UnnamedPromotion) => {
                return lone(sign);
            }
            (None, Some((letter, nag))) if text.starts_with(letter) => {
                self.doubt = Some(Doubt::LoneLetter(letter, nag));
                None
            }
            (None, _) => {
                (self.prefix, self.doubt) = (prefix, doubt);
                None
            }
            (Some(written), sign) => {
                if let Some(Doubt::LoneLetter(letter, nag)) = doubt
                    && self.could_be_made_by(letter, written)
                {
                    return lone((letter, nag));
                }
                let mv = self.resolve(written)?;
                if let Some(sign) = sign.filter(|_| is_unnamed_promotion(written, mv)) {
                    return lone(sign);
                }
                self.prefix = prefix;
                self.play(written, mv, warnings);
                Some(mv)
            }
        };
        if word.has_unknown_sign {
            warnings.add(Warning::UnknownSign(text.into()));
        }
        self.nags = word.nags;
        Ok(played)
    }

    fn resolve(&self, written: ParsedMove) -> Result<Move, PgnErrorKind> {
        let verdict = written.resolve(&self.position);
        Ok(self.position.unless_over(self.mode, verdict)?)
    }

    fn play(&mut self, written: ParsedMove, mv: Move, warnings: &mut Warnings) {
        let due = self.position.move_number();
        if let Some(warning) = self.number_warning() {
            let (number, san) = (self.written_number(), self.position.san(mv));
            warnings.add(warning(number, san));
        }
        if let Some(number) = self.prefix.take().and_then(|prefix| prefix.number) {
            self.lead = Some(i64::from(number) - i64::from(due.number));
        }
        self.doubt = is_unnamed_promotion(written, mv).then_some(Doubt::UnnamedPromotion);
        if self.doubt.is_some() {
            let san = self.position.san(mv);
            warnings.add(Warning::UnnamedPromotion(due, san));
        }
        self.position.make(mv);
    }

    #[inline]
    fn is_numbered_as_expected(&self) -> bool {
        self.prefix.is_none_or(|prefix| {
            let expected = i64::from(self.position.fullmove_number()) + self.lead.unwrap_or(0);
            prefix.side == self.position.side() && prefix.number.map(i64::from) == Some(expected)
        })
    }

    /// Numbers are often wrong, and are not obeyed. But no move changes sides in silence.
    fn number_warning(&self) -> Option<fn(MoveNumber, String) -> Warning> {
        let prefix = self.prefix?;
        let due = self.position.move_number();
        let expected = i64::from(due.number) + self.lead.unwrap_or(0);
        let number = prefix.number.map_or(expected, i64::from);
        match (prefix.side, due.side) {
            (Color::Black, Color::White) => Some(Warning::NumberedAsBlacks),
            // White's number once more is a common way to write Black's.
            (Color::White, Color::Black) if number != expected => Some(Warning::NumberedAsWhites),
            _ if self.lead.is_some() && number > expected => Some(Warning::SkippedNumber),
            _ => None,
        }
    }

    /// Whether what reads as a pawn's move is also one of the piece with this letter.
    fn could_be_made_by(&self, letter: char, written: ParsedMove) -> bool {
        let (ParsedMove::San(mut san), Some(role)) = (written, self.letters.role(letter)) else {
            return false;
        };
        let is_pawns = san.role == Role::Pawn;
        san.role = role;
        is_pawns
            && match ParsedMove::San(san).resolve(&self.position) {
                Ok(_) => true,
                Err(refusal) => matches!(refusal.cause(), RefusalKind::Ambiguous(_)),
            }
    }
}

fn is_unnamed_promotion(written: ParsedMove, mv: Move) -> bool {
    mv.promotion().is_some() && written.promotion().is_none()
}
