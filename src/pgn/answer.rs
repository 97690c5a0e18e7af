//! An answer to a problem: typed moves that may have the annotations of PGN among them.

use super::dialect::decode;
use super::error::{PgnError, PgnErrorKind};
use super::header::GameText;
use super::lexer::{Lexer, Token};
use crate::notation::{Letters, Word, is_result};

/// The words of the main line, without comments, side lines and results.
pub fn main_line_of(answer: &str, letters: &Letters) -> Result<String, PgnError> {
    let text = semicolons_as_commas(answer, letters);
    let game = GameText::new(text.as_bytes());
    game.header.check()?;
    let (mut lexer, mut words) = (game.movetext, String::new());
    loop {
        while let Some(token) = lexer.token()? {
            if let Token::Number(word) | Token::Word(word) = token
                && !lexer.is_in_variation()
                && !is_result(decode(word).trim_end_matches(['.', ',']))
            {
                words.extend([&decode(word), " "]);
            }
        }
        match lexer.peek() {
            None => return Ok(words),
            Some(b'[') => return Err(PgnErrorKind::NotMovetext(lexer.rest().into()).into()),
            // A lexer stops at a result, and the moves after one count all the same.
            Some(_) => lexer = Lexer::new(lexer.rest()),
        }
    }
}

/// `answer` with a comma for each semicolon that stands between moves. Pupils write so, and PGN
/// would take the later moves for a comment.
fn semicolons_as_commas(answer: &str, letters: &Letters) -> String {
    let mut parts = answer.split(';');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let first = part.split([' ', ',']).find(|word| !word.is_empty());
        let goes_on = first.is_none_or(|word| Word::read(word, letters).is_ok());
        text.extend([if goes_on { " , " } else { ";" }, part]);
    }
    text
}
