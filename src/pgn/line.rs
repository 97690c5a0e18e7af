//! Playing the words of one line by the rules, as everything that reads PGN does.

use super::dialect::decode;
use super::error::PgnErrorKind;
use super::lexer::{Lexer, Token};
use super::warnings::Warnings;
use crate::board::{Color, Role};
use crate::notation::{
    Claims, LetterSign, Letters, MoveNumber, Nag, ParsedMove, Prefix, Word, is_won, join_prefixes,
};
use crate::rules::{Mode, Move, Position, RefusalKind};
use crate::warning::Warning;

/// How the moves of a text are spelled, and how strictly they are judged.
#[derive(Clone, Copy, Default)]
pub struct Conventions {
    pub mode: Mode,
    pub letters: Letters,
}

impl Conventions {
    pub fn strict(letters: Letters) -> Conventions {
        let mode = Mode::Strict;
        Conventions { mode, letters }
    }
}

/// One line, main or not, as far as it has been played.
pub struct LineReplay {
    pub position: Position,
    /// The signs of the last word that had any.
    pub nags: Vec<Nag>,
    conventions: Conventions,
    /// The number that waits for its move.
    prefix: Option<Prefix>,
    /// By how much the last written move number was ahead of the position's own. A game from a FEN
    /// may be numbered from anywhere.
    lead: Option<i64>,
    /// What tells a sign such as `N` from a piece that a space has cut off.
    doubt: Option<Doubt>,
}

#[derive(Clone, Copy, PartialEq)]
enum Doubt {
    /// A pawn became a queen for want of a letter.
    UnnamedPromotion,
    /// The last word was a sign, or else the letter of the next move's piece.
    LoneLetter(LetterSign),
}

impl LineReplay {
    pub fn new(position: Position, conventions: Conventions) -> LineReplay {
        LineReplay {
            position,
            nags: Vec::new(),
            conventions,
            prefix: None,
            lead: None,
            doubt: None,
        }
    }

    /// Another line by the same conventions.
    pub fn branch(&self, position: Position) -> LineReplay {
        LineReplay::new(position, self.conventions)
    }

    /// Takes a move number with its dots.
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
        Word::read(&decode(text), &self.conventions.letters)
            .is_ok_and(|word| word.written.is_none())
    }

    /// Plays the word's move if it has one. The move may go on in the next word of `rest`, as in
    /// `e8 Q`. An error changes nothing.
    #[inline(always)]
    pub fn word(
        &mut self,
        text: &[u8],
        rest: &mut Lexer,
        warnings: &mut Warnings,
    ) -> Result<Option<Move>, PgnErrorKind> {
        if let Some(written) = ParsedMove::read_plain(text)
            && self.conventions.letters.are_english()
            && self.doubt.is_none()
            && self.is_numbered_as_expected()
            && self.is_plainly_true(Claims::of_plain(text), written)
            && let Some(mv) = written.make_if_obvious(&mut self.position)
        {
            if self.prefix.take().is_some() {
                self.lead.get_or_insert(0);
            }
            return Ok(Some(mv));
        }
        self.any_word(&decode(text), rest, warnings)
    }

    /// Warns of a comment after a semicolon that begins with the move which is due.
    pub fn check_line_comment(&self, text: &[u8], warnings: &mut Warnings) {
        let text = decode(text);
        let Some(Word {
            prefix,
            written: Some(written),
            ..
        }) = first_move(Lexer::new(text.as_bytes()), &self.conventions.letters)
        else {
            return;
        };
        let is_due = match prefix.filter(|prefix| prefix.number.is_some()) {
            Some(prefix) if !self.is_expected(prefix) => false,
            // Dashes are more often a rule than a null move.
            _ if written == ParsedMove::Exact(Move::Pass) => false,
            numbered => numbered.is_some() || self.resolve(written).is_ok(),
        };
        if is_due {
            warnings.add(Warning::MovesAfterSemicolon(text.trim().into()));
        }
    }

    /// Whether the claims need no closer look.
    #[inline(always)]
    fn is_plainly_true(&self, claims: Claims, written: ParsedMove) -> bool {
        let is_occupied = |to| self.position.board().occupied().contains(to);
        !claims.mate && (!claims.capture || written.target().is_some_and(is_occupied))
    }

    #[inline(never)]
    fn any_word(
        &mut self,
        text: &str,
        rest: &mut Lexer,
        warnings: &mut Warnings,
    ) -> Result<Option<Move>, PgnErrorKind> {
        let mut word = Word::read(text, &self.conventions.letters)?;
        let mut after = rest.clone();
        while let Some(sequel) = self.sequel(&word, &mut after) {
            word.nags.extend(sequel.nags);
            word.claims = word.claims.and(sequel.claims);
            word.written = sequel.written;
        }
        let prefix = join_prefixes(self.prefix, word.prefix);
        let doubt = self.doubt.filter(|_| word.prefix.is_none());
        let played = match (word.written, word.letter_sign) {
            (None, Some(sign)) if prefix.is_some() || doubt == Some(Doubt::UnnamedPromotion) => {
                return Err(PgnErrorKind::LoneLetter(sign));
            }
            (None, Some(sign)) if text.starts_with(sign.letter) => {
                self.doubt = Some(Doubt::LoneLetter(sign));
                None
            }
            (None, _) => {
                (self.prefix, self.doubt) = (prefix, doubt);
                None
            }
            (Some(written), sign) => {
                if let Some(Doubt::LoneLetter(earlier)) = doubt
                    && self.could_be_made_by(earlier.letter, written)
                {
                    return Err(PgnErrorKind::LoneLetter(earlier));
                }
                let mv = self.resolve(written)?;
                if let Some(sign) = sign.filter(|_| written.omits_promotion_of(mv)) {
                    return Err(PgnErrorKind::LoneLetter(sign));
                }
                self.prefix = prefix;
                self.play(written, word.claims, mv, warnings);
                Some(mv)
            }
        };
        if word.has_unknown_sign {
            warnings.add(Warning::UnknownSign(text.into()));
        }
        if played.is_none() && word.claims.mate && !is_won(&self.position) {
            let due = self.position.move_number();
            warnings.add(Warning::NoMate(format!("the move before {due}")));
        }
        (self.nags, *rest) = (word.nags, after);
        Ok(played)
    }

    /// Takes the next word if it is the promotion or the drop of the move in `word`. A letter that
    /// is also a sign, such as `N`, stays in doubt.
    fn sequel(&self, word: &Word, rest: &mut Lexer) -> Option<Word> {
        let may_go_on = |mv: &ParsedMove| mv.may_promote() || self.position.variant().puts_back();
        let so_far = word.written.filter(may_go_on)?;
        let mut after = rest.clone();
        let Token::Word(text) = after.token().ok()?? else {
            return None;
        };
        let text = decode(text);
        let sequel = Word::read_sequel(so_far, &text, &self.conventions.letters)?;
        let is_sign = Word::read(&text, &self.conventions.letters).is_ok() && !text.contains('=');
        if is_sign {
            return None;
        }
        *rest = after;
        Some(sequel)
    }

    /// The legal move that is meant. Engines and Lichess castle by moving the king onto its rook.
    fn resolve(&self, written: ParsedMove) -> Result<Move, PgnErrorKind> {
        let verdict = written.resolve(&self.position).or_else(|refusal| {
            let wing = written.king_onto_rook(&self.position).ok_or(refusal)?;
            self.position.judge_castling(wing)
        });
        Ok(self.position.unless_over(self.conventions.mode, verdict)?)
    }

    fn play(&mut self, written: ParsedMove, claims: Claims, mv: Move, warnings: &mut Warnings) {
        let due = self.position.move_number();
        if let Some(warning) = self.number_warning() {
            let (number, san) = (self.written_number(), self.position.san(mv));
            warnings.add(warning(number, san));
        }
        if let Some(number) = self.prefix.take().and_then(|prefix| prefix.number) {
            self.lead = Some(i64::from(number) - i64::from(due.number));
        }
        self.doubt = (written.omits_promotion_of(mv)).then_some(Doubt::UnnamedPromotion);
        warnings.extend(claims.warnings(written, &self.position, mv));
        self.position.make(mv);
    }

    #[inline]
    fn is_numbered_as_expected(&self) -> bool {
        self.prefix.is_none_or(|prefix| self.is_expected(prefix))
    }

    #[inline]
    fn is_expected(&self, prefix: Prefix) -> bool {
        let expected = i64::from(self.position.fullmove_number()) + self.lead.unwrap_or(0);
        prefix.side == self.position.side() && prefix.number.map(i64::from) == Some(expected)
    }

    /// The warning that the next move's number calls for. Numbers are often wrong and are never
    /// obeyed, but a move must not be given to the other side in silence.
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
        let (ParsedMove::San(mut san), Some(role)) =
            (written, self.conventions.letters.role(letter))
        else {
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

/// The side that the first move of some movetext is numbered for.
pub fn first_mover(text: &str, letters: &Letters) -> Option<Color> {
    let first = first_move(Lexer::new(text.as_bytes()), letters)?;
    Some(first.prefix?.side)
}

/// Whether the first word, past numbers and comments, is a move in some position.
pub fn begins_with_move(text: &str, letters: &Letters) -> bool {
    first_move(Lexer::new(text.as_bytes()), letters).is_some()
}

/// Gives a bare board the turn of whoever makes the first move. A king in check tells who that is,
/// or else the move's number, or else the piece on its first square.
pub fn settle_open_turn(
    start: Position,
    movetext: &Lexer,
    letters: &Letters,
    warnings: &mut Vec<Warning>,
) -> Position {
    let Some(first) = first_move(movetext.clone(), letters) else {
        return start;
    };
    let by_square = match first.written {
        Some(ParsedMove::Exact(mv)) => Some(start.owner(mv)),
        _ => None,
    };
    let by_number = first.prefix.map(|prefix| prefix.side);
    let side = start.turn().or(by_number).or(by_square);
    warnings.extend(side.is_none().then_some(Warning::OpenTurnBeforeMoves));
    start.settled_for(side.unwrap_or(Color::White)).into_owned()
}

/// The first word that has a move, with all that numbers it.
fn first_move(mut lexer: Lexer, letters: &Letters) -> Option<Word> {
    let mut prefix = None;
    loop {
        if let Token::Number(text) | Token::Word(text) = lexer.token().ok()?? {
            let word = Word::read(&decode(text), letters).ok()?;
            prefix = join_prefixes(prefix, word.prefix);
            if word.written.is_some() {
                return Some(Word { prefix, ..word });
            }
        }
    }
}
