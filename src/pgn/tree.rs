//! Reading movetext with all its variations, comments and NAGs, as one flat list.

use super::dialect::decode;
use super::error::{COMMENT_LIMIT, PLY_LIMIT, PgnError, PgnErrorKind, REMARK_LIMIT};
use super::header::GameText;
use super::lexer::{Lexer, Token};
use super::line::{Conventions, LineReplay, first_mover};
use super::replay::Mainline;
use crate::game::Annotation;
use crate::notation::Nag;
use crate::rules::{Move, Outcome, PackedPosition, Position};
use crate::text::one_line;
use crate::warning::Warning;

/// Reads a game of a file, or the first `plies` half-moves of its main line. A variation that
/// cannot be played becomes a comment.
pub fn read_game(
    game: &GameText,
    conventions: Conventions,
    plies: Option<usize>,
) -> Result<(Mainline, Vec<Annotation>), PgnError> {
    let mainline = Mainline::begin(game, conventions)?;
    let mut reader = TreeReader::new(mainline, BadVariation::Comment);
    reader.wanted = plies;
    let outcome = reader.read_game(game);
    // What goes wrong after the last move that is wanted does not matter.
    if !reader.is_complete() {
        outcome.map_err(|error| error.at(reader.mainline.due()))?;
        if plies.is_some() {
            return Err(PgnErrorKind::Short(reader.mainline.plies()).into());
        }
    }
    // A variation that such a fault has left open is dropped.
    if !reader.replaced.is_empty() {
        reader.annotations.truncate(reader.outermost);
    }
    Ok((reader.mainline, reader.annotations))
}

/// Reads movetext that a user has typed, as one flat list with its warnings. The moves of its main
/// line stand outside any [`Annotation::Open`]. A bad move is an error at any depth.
pub fn read_movetext(
    start: &Position,
    text: &str,
    conventions: Conventions,
) -> Result<(Vec<Annotation>, Vec<Warning>), PgnError> {
    let mainline = Mainline::new(start.clone(), conventions);
    if let Some(side) = first_mover(text, &conventions.letters)
        && side != start.side()
    {
        return Err(PgnErrorKind::WrongSide(side).at(mainline.due()));
    }
    let mut reader = TreeReader::new(mainline, BadVariation::Error);
    let mut lexer = Lexer::new(text.as_bytes());
    if let Err(error) = reader.read_tokens(&mut lexer) {
        let mut due = reader.mainline.due();
        if let Some(variation) = &reader.variation {
            due.number = variation.position.move_number();
        }
        return Err(error.at(due));
    }
    if lexer.peek().is_some() {
        return Err(PgnErrorKind::NotMovetext(lexer.rest().into()).into());
    }
    reader.keep_odd_results()?;
    let mut replay = reader.mainline.finish();
    let left_out = replay.stated.map(Warning::ResultInLine);
    replay.warnings.extend(left_out);
    Ok((reader.annotations, replay.warnings))
}

/// What becomes of a variation that cannot be played.
#[derive(Clone, Copy, PartialEq)]
enum BadVariation {
    Comment,
    Error,
}

/// Turns tokens into one flat list, so that variations nest to any depth without recursion.
struct TreeReader {
    annotations: Vec<Annotation>,
    mainline: Mainline,
    /// How many half-moves of the main line are to be read; `None` for all.
    wanted: Option<usize>,
    bad_variation: BadVariation,
    /// The innermost open variation.
    variation: Option<LineReplay>,
    /// The last move of the innermost line, which a variation would replace.
    last: Option<LastMove>,
    /// For each open variation, the move that it replaces.
    replaced: Vec<LastMove>,
    /// Where in `annotations` the outermost and the innermost variation opened.
    outermost: usize,
    innermost: usize,
    unplayable: Option<Unplayable>,
    /// How many half-moves all lines have together.
    plies: usize,
    comments_and_nags: usize,
}

#[derive(Clone, Copy)]
struct LastMove {
    before: PackedPosition,
    mv: Move,
}

/// The rest of a variation that cannot be played, on its way to becoming a comment.
struct Unplayable {
    text: String,
    /// How many parentheses are open, the variation's own among them.
    depth: usize,
    /// No move of the variation was played, so the comment goes in the enclosing line.
    is_whole: bool,
}

impl TreeReader {
    fn new(mainline: Mainline, bad_variation: BadVariation) -> TreeReader {
        TreeReader {
            annotations: Vec::new(),
            mainline,
            wanted: None,
            bad_variation,
            variation: None,
            last: None,
            replaced: Vec::new(),
            outermost: 0,
            innermost: 0,
            unplayable: None,
            plies: 0,
            comments_and_nags: 0,
        }
    }

    /// Whether the main line has as many moves as were asked for.
    fn is_complete(&self) -> bool {
        self.wanted == Some(self.mainline.plies())
    }

    fn read_game(&mut self, game: &GameText) -> Result<(), PgnErrorKind> {
        for comment in game.header.comments() {
            self.comment(&decode(comment.text()))?;
        }
        let mut lexer = game.movetext.clone();
        self.read_tokens(&mut lexer)?;
        if self.wanted.is_none() {
            self.mainline.warn_of_rest(lexer);
            self.keep_odd_results()?;
        }
        Ok(())
    }

    fn read_tokens(&mut self, lexer: &mut Lexer) -> Result<(), PgnErrorKind> {
        while let Some(token) = lexer.token()? {
            if let Some(unplayable) = &mut self.unplayable {
                unplayable.add(token);
                if let Some(rest) = self.unplayable.take_if(|rest| rest.depth == 0) {
                    self.keep_as_comment(rest)?;
                }
                continue;
            }
            match token {
                Token::Comment(text) => self.comment(&decode(text))?,
                Token::LineComment(text) => {
                    let line = self.variation.as_ref().unwrap_or(&self.mainline.line);
                    if !self.is_complete() {
                        line.check_line_comment(text, &mut self.mainline.warnings);
                    }
                    self.comment(&decode(text))?;
                }
                Token::Open => self.open()?,
                Token::Close => self.close()?,
                _ if self.variation.is_some() => self.take_in_variation(token, lexer)?,
                Token::Word(text) if self.is_complete() && self.mainline.line.is_signs(text) => {
                    self.take_in_mainline(token, lexer)?;
                }
                _ if self.is_complete() => break,
                _ => self.take_in_mainline(token, lexer)?,
            }
        }
        Ok(())
    }

    fn take_in_mainline(&mut self, token: Token, rest: &mut Lexer) -> Result<(), PgnErrorKind> {
        let before = self.mainline.line.position.pack();
        let played = self.mainline.take(token, rest)?;
        let nags = std::mem::take(&mut self.mainline.line.nags);
        self.add_word(played.map(|mv| LastMove { before, mv }), nags)
    }

    fn take_in_variation(&mut self, token: Token, rest: &mut Lexer) -> Result<(), PgnErrorKind> {
        let Some(line) = &mut self.variation else {
            return Ok(());
        };
        let text = match token {
            Token::Word(text) => text,
            Token::Number(text) => {
                line.number(text);
                return Ok(());
            }
            Token::Result(text) if text != b"*" => return self.comment(&decode(text)),
            _ => return Ok(()),
        };
        let before = line.position.pack();
        match line.word(text, rest, &mut self.mainline.warnings) {
            Ok(played) => {
                let nags = std::mem::take(&mut line.nags);
                self.add_word(played.map(|mv| LastMove { before, mv }), nags)
            }
            Err(error) if self.bad_variation == BadVariation::Error => Err(error),
            Err(error) => {
                let due = line.position.move_number();
                let cause = error.to_string();
                self.mainline
                    .warnings
                    .add(Warning::UnplayableVariation { due, cause });
                let text = format!("{} {}", line.written_number(), decode(text));
                self.unplayable = Some(match self.last {
                    Some(_) => Unplayable {
                        text,
                        depth: 1,
                        is_whole: false,
                    },
                    None => Unplayable::whole(format!("({}{text}", self.retract())),
                });
                Ok(())
            }
        }
    }

    fn add_word(&mut self, played: Option<LastMove>, nags: Vec<Nag>) -> Result<(), PgnErrorKind> {
        if let Some(played) = played {
            if self.plies == PLY_LIMIT {
                return Err(PgnErrorKind::Long);
            }
            self.plies += 1;
            self.annotations.push(Annotation::Move(played.mv));
            self.last = Some(played);
        }
        let mut nags = nags.into_iter();
        nags.try_for_each(|nag| self.add_remark(Annotation::Nag(nag)))
    }

    fn add_remark(&mut self, remark: Annotation) -> Result<(), PgnErrorKind> {
        if self.comments_and_nags >= REMARK_LIMIT && !self.may_be_added_by_export(&remark) {
            return Err(PgnErrorKind::ManyNotes);
        }
        self.comments_and_nags += 1;
        self.annotations.push(remark);
        Ok(())
    }

    /// The comment that says why a game ended must not take the game past the limit.
    fn may_be_added_by_export(&self, remark: &Annotation) -> bool {
        let mut endings = Outcome::all(self.mainline.line.position.variant());
        self.comments_and_nags <= REMARK_LIMIT + 1
            && matches!(remark, Annotation::Comment(text) if endings.any(|end| end.to_string() == *text))
    }

    fn comment(&mut self, text: &str) -> Result<(), PgnErrorKind> {
        let tidy = one_line(text);
        // What has grown past the limit is cut in pieces, so that it can be read again.
        let mut rest = tidy.as_str();
        while !rest.is_empty() {
            let (piece, more) = rest.split_at(rest.floor_char_boundary(COMMENT_LIMIT));
            self.add_remark(Annotation::Comment(piece.trim_end().into()))?;
            rest = more.trim_start();
        }
        Ok(())
    }

    fn keep_odd_results(&mut self) -> Result<(), PgnErrorKind> {
        let mut results = self.mainline.odd_results.clone().into_iter();
        results.try_for_each(|result| self.comment(&format!("Result: {result}")))
    }

    fn open(&mut self) -> Result<(), PgnErrorKind> {
        let Some(last) = self.last.take() else {
            if self.bad_variation == BadVariation::Error {
                return Err(PgnErrorKind::EarlyVariation);
            }
            self.mainline.warnings.add(Warning::EarlyVariation);
            self.unplayable = Some(Unplayable::whole("(".into()));
            return Ok(());
        };
        self.innermost = self.annotations.len();
        if self.replaced.is_empty() {
            self.outermost = self.innermost;
        }
        self.annotations.push(Annotation::Open);
        self.replaced.push(last);
        self.variation = Some(self.mainline.line.branch(last.before.unpack()));
        Ok(())
    }

    fn close(&mut self) -> Result<(), PgnErrorKind> {
        if self.last.is_none() {
            let text = self.retract();
            return self.comment(&text);
        }
        self.annotations.push(Annotation::Close);
        self.resume();
        Ok(())
    }

    /// Goes back to the enclosing line.
    fn resume(&mut self) {
        self.last = self.replaced.pop();
        let in_variation = self.last.filter(|_| !self.replaced.is_empty());
        let position = in_variation.map(|last| last.before.unpack().after(last.mv));
        self.variation = position.map(|position| self.mainline.line.branch(position));
    }

    /// Takes back the opening of a variation that has no move, and returns what it held as text.
    fn retract(&mut self) -> String {
        let held = self.annotations.drain(self.innermost..);
        let texts = held.filter_map(|annotation| match annotation {
            Annotation::Comment(text) => Some(text + " "),
            Annotation::Nag(nag) => Some(format!("{nag} ")),
            _ => None,
        });
        let text = texts.collect();
        self.resume();
        text
    }

    fn keep_as_comment(&mut self, rest: Unplayable) -> Result<(), PgnErrorKind> {
        if rest.is_whole {
            return self.comment(&(rest.text + ")"));
        }
        self.comment(&rest.text)?;
        self.close()
    }
}

impl Unplayable {
    fn whole(text: String) -> Unplayable {
        Unplayable {
            text,
            depth: 1,
            is_whole: true,
        }
    }

    /// Appends a token as text. A comment loses its braces, which cannot nest.
    fn add(&mut self, token: Token) {
        match token {
            Token::Close => {
                self.depth -= 1;
                self.text.extend((self.depth > 0).then_some(')'));
                return;
            }
            Token::Open => self.depth += 1,
            _ => {}
        }
        if !self.text.ends_with('(') {
            self.text.push(' ');
        }
        self.text += &decode(token.text());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Variant;

    #[test]
    fn typed_movetext_is_one_flat_list() {
        let start = Variant::STANDARD.start();
        let (list, warnings) =
            read_movetext(&start, "{a} 1. e2e4! (nf3) *", Conventions::default()).unwrap();
        let mv = |text| Annotation::Move(start.parse_move(text).unwrap());
        let expected = [
            Annotation::Comment("a".into()),
            mv("e4"),
            Annotation::Nag(Nag(1)),
            Annotation::Open,
            mv("Nf3"),
            Annotation::Close,
        ];
        assert_eq!(list, expected);
        assert!(warnings.is_empty());
    }

    #[test]
    fn typed_movetext_is_read_strictly() {
        for (text, says) in [
            ("e4 (d4 d5 (f5 Ke3))", "move 2 (White)"),
            ("e4 (Sf3)", "\"Sf3\" is not a move"),
            ("1... e4", "numbered as Black's"),
            ("(d4) e4", "follows no move"),
            ("e4 1-0 e5", "\"e5\" is not part"),
        ] {
            let error = read_movetext(&Variant::STANDARD.start(), text, Conventions::default())
                .unwrap_err();
            assert!(error.to_string().contains(says), "{error}");
        }
    }
}
