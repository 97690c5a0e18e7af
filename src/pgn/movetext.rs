//! Setting moves, remarks and variations as running text, for programs or for people.

use crate::game::{Numbering, ScoreItem};
use crate::notation::HERE;
use crate::rules::{Move, Position};
use crate::text::fit_for_braces;

const LINE_WIDTH: usize = 79;
/// Deeper side lines are indented no further, so that there is room for their moves.
const DEEPEST_INDENT: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum MovetextStyle {
    /// PGN export format.
    Programs,
    /// With signs in place of NAGs, each side line set apart, and the present marked.
    People,
    /// With signs in place of NAGs, and no braces round a comment outside a side line.
    Cell,
}

pub struct Movetext {
    style: MovetextStyle,
    text: String,
    /// How many characters the last line has.
    width: usize,
    /// The text being put together, such as `12. Nf3!`, within which no line may end.
    chunk: String,
    /// Room for one move.
    san: Vec<u8>,
    depth: usize,
    numbering: Numbering,
}

impl Movetext {
    pub fn new(style: MovetextStyle) -> Movetext {
        Movetext {
            style,
            text: String::new(),
            width: 0,
            chunk: String::new(),
            san: Vec::new(),
            depth: 0,
            numbering: Numbering::default(),
        }
    }

    pub fn add(&mut self, item: &ScoreItem) {
        let takes_signs = self.style != MovetextStyle::Programs;
        match *item {
            ScoreItem::Move(node) => {
                let written = self.numbering.spell(node);
                self.word(&written);
            }
            ScoreItem::Present if self.style == MovetextStyle::People => self.word(HERE),
            ScoreItem::Present => {}
            ScoreItem::Comment(text) if self.style == MovetextStyle::Cell && self.depth == 0 => {
                self.word(text);
            }
            ScoreItem::Comment(text) => self.comment(text),
            ScoreItem::Mark(mark) if takes_signs => self.chunk.extend(mark.sign()),
            ScoreItem::Mark(nag) | ScoreItem::Nag(nag) => {
                // Right after another sign, a mark would read as part of that one.
                let is_unclear = nag.is_mark() && self.chunk.ends_with(['!', '?']);
                match nag.sign().filter(|_| takes_signs && !is_unclear) {
                    Some(sign) => self.word(sign),
                    None => self.word(&nag.to_string()),
                }
            }
            ScoreItem::Open => {
                self.set_apart();
                self.depth += 1;
                self.word("(");
            }
            ScoreItem::Close => {
                self.chunk.push(')');
                self.set_apart();
                self.depth -= 1;
            }
        }
    }

    /// Makes a move, and writes it as `add` does that of a node.
    pub fn add_played(&mut self, position: &mut Position, mv: Move) {
        let number = position.move_number();
        self.word("");
        if self.numbering.is_due(Some(number.side)) {
            self.chunk += itoa::Buffer::new().format(number.number);
            self.chunk += number.dots();
            self.chunk.push(' ');
        }
        self.san.clear();
        position.make_writing_san(mv, &mut self.san);
        self.chunk
            .extend(self.san.iter().map(|&byte| char::from(byte)));
    }

    /// Begins a new chunk, unless the word is the first of a side line.
    pub fn word(&mut self, word: &str) {
        if self.chunk != "(" {
            self.set_chunk();
        }
        self.chunk += word;
    }

    pub fn comment(&mut self, text: &str) {
        let text = fit_for_braces(text);
        self.word("{");
        let mut in_command = false;
        for (index, word) in text.split(' ').enumerate() {
            // A line that starts with % is skipped by readers, and one with [ taken for a tag.
            let stays_on_line = in_command || word.starts_with(['%', '[']);
            if index > 0 && stays_on_line {
                self.chunk.push(' ');
            } else if index > 0 {
                self.set_chunk();
            }
            self.chunk += word;
            in_command = (in_command || word.contains("[%")) && !word.ends_with(']');
        }
        self.chunk.push('}');
        self.numbering.interrupt();
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && self.chunk.is_empty()
    }

    pub fn finish(mut self) -> String {
        self.end_line();
        self.text
    }

    pub fn into_line(self) -> String {
        self.finish().trim_end().replace('\n', " ")
    }

    fn set_apart(&mut self) {
        self.numbering.interrupt();
        if self.style == MovetextStyle::People {
            self.end_line();
        }
    }

    fn end_line(&mut self) {
        self.set_chunk();
        if self.width > 0 {
            self.text.push('\n');
            self.width = 0;
        }
    }

    fn set_chunk(&mut self) {
        let length = self.chunk.chars().count();
        if length == 0 {
            return;
        }
        let gap = if self.width > 0 && self.width + 1 + length <= LINE_WIDTH {
            1
        } else {
            self.text.extend((self.width > 0).then_some('\n'));
            self.width = 0;
            self.indent()
        };
        self.text.extend(std::iter::repeat_n(' ', gap));
        self.text += &self.chunk;
        self.width += gap + length;
        self.chunk.clear();
    }

    fn indent(&self) -> usize {
        match self.style {
            MovetextStyle::Programs | MovetextStyle::Cell => 0,
            MovetextStyle::People => 4 * self.depth.min(DEEPEST_INDENT),
        }
    }
}
