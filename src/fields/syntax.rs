//! Reading a condition. Names mean nothing yet.
//!
//! ```text
//! any  = all {"or" all}
//! all  = term {"and" term}
//! term = {"not"} ("(" any ")" | "reaches(" any ")" | NAME [OPERATOR VALUE])
//! ```

use super::comparison::Operator;
use super::error::{ConditionError, Fault};

const SIZE_LIMIT: usize = 64 << 10;
const DEPTH_LIMIT: usize = 100;
const OPERATOR_SIGNS: [char; 5] = ['=', '!', '<', '>', '~'];
const QUOTES: [char; 2] = ['"', '\''];

#[derive(Clone, Debug, PartialEq)]
pub enum Syntax {
    Any(Vec<Syntax>),
    All(Vec<Syntax>),
    Not(Box<Syntax>),
    Reaches(Box<Syntax>),
    IsSet(Name),
    Test(Name, Operator, Argument),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub text: String,
    /// In braces, the file's own column comes before a field.
    pub is_braced: bool,
    /// Where the name stands, in bytes.
    pub offset: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    /// With where it stands.
    Text(String, usize),
    Name(Name),
}

struct Parser<'a> {
    text: &'a str,
    offset: usize,
    depth: usize,
}

impl Syntax {
    pub fn read(text: &str) -> Result<Syntax, ConditionError> {
        if text.len() > SIZE_LIMIT {
            return Err(Fault::TooLong.at(text.floor_char_boundary(SIZE_LIMIT)));
        }
        let mut parser = Parser {
            text,
            offset: 0,
            depth: 0,
        };
        let syntax = parser.any()?;
        match parser.peek() {
            None => Ok(syntax),
            Some(')') => Err(Fault::Unopened.at(parser.offset)),
            Some(_) => Err(Fault::NoConnective.at(parser.offset)),
        }
    }
}

impl<'a> Parser<'a> {
    fn any(&mut self) -> Result<Syntax, ConditionError> {
        let mut alternatives = vec![self.all()?];
        while self.take_keyword("or") {
            alternatives.push(self.all()?);
        }
        Ok(joined(alternatives, Syntax::Any))
    }

    fn all(&mut self) -> Result<Syntax, ConditionError> {
        let mut terms = vec![self.term()?];
        while self.take_keyword("and") {
            terms.push(self.term()?);
        }
        Ok(joined(terms, Syntax::All))
    }

    fn term(&mut self) -> Result<Syntax, ConditionError> {
        let mut is_negated = false;
        while self.take_keyword("not") {
            is_negated = !is_negated;
        }
        let term = if self.peek() == Some('(') {
            self.bracketed()?
        } else {
            let name = self.name()?;
            if name.text.eq_ignore_ascii_case("reaches")
                && !name.is_braced
                && self.peek() == Some('(')
            {
                Syntax::Reaches(self.bracketed()?.into())
            } else {
                self.test(name)?
            }
        };
        Ok(if is_negated {
            Syntax::Not(term.into())
        } else {
            term
        })
    }

    fn bracketed(&mut self) -> Result<Syntax, ConditionError> {
        let opening = self.offset;
        if self.depth == DEPTH_LIMIT {
            return Err(Fault::TooDeep.at(opening));
        }
        self.offset += 1;
        self.depth += 1;
        let inner = self.any()?;
        match self.peek() {
            Some(')') => self.offset += 1,
            Some(_) => return Err(Fault::NoConnective.at(self.offset)),
            None => return Err(Fault::Unclosed('(').at(opening)),
        }
        self.depth -= 1;
        Ok(inner)
    }

    fn test(&mut self, name: Name) -> Result<Syntax, ConditionError> {
        self.peek();
        let start = self.offset;
        let signs = self.take_until(|c| !OPERATOR_SIGNS.contains(&c));
        let operator = match signs {
            "" => return Ok(Syntax::IsSet(name)),
            "=" | "!=" => Operator::Equal,
            "~" | "!~" => Operator::Contains,
            "<" => Operator::Less,
            "<=" => Operator::AtMost,
            ">" => Operator::Greater,
            ">=" => Operator::AtLeast,
            _ => return Err(Fault::Operator(signs.into()).at(start)),
        };
        let test = Syntax::Test(name, operator, self.argument()?);
        Ok(if signs.starts_with('!') {
            Syntax::Not(test.into())
        } else {
            test
        })
    }

    fn argument(&mut self) -> Result<Argument, ConditionError> {
        let first = self.peek();
        let start = self.offset;
        let text = match first {
            Some('{') => return self.name().map(Argument::Name),
            Some(quote) if QUOTES.contains(&quote) => self.enclosed(quote, quote)?,
            None | Some('(' | ')') => return Err(Fault::NoValue.at(start)),
            Some(_) => self.take_until(ends_word),
        };
        Ok(Argument::Text(text.into(), start))
    }

    fn name(&mut self) -> Result<Name, ConditionError> {
        let is_braced = self.peek() == Some('{');
        let offset = self.offset;
        let text = match is_braced {
            true => self.enclosed('{', '}')?,
            false => self.take_until(ends_name),
        };
        let is_keyword = !is_braced && ["and", "or"].iter().any(|it| it.eq_ignore_ascii_case(text));
        if text.is_empty() || is_keyword {
            return Err(Fault::NoName.at(offset));
        }
        Ok(Name {
            text: text.into(),
            is_braced,
            offset,
        })
    }

    fn enclosed(&mut self, opener: char, closer: char) -> Result<&'a str, ConditionError> {
        let inside = self.text[self.offset + 1..].split_once(closer);
        let (text, _) = inside.ok_or(Fault::Unclosed(opener).at(self.offset))?;
        self.offset += text.len() + 2;
        Ok(text)
    }

    fn take_keyword(&mut self, keyword: &str) -> bool {
        self.peek();
        let start = self.offset;
        let is_there = self.take_until(ends_name).eq_ignore_ascii_case(keyword);
        if !is_there {
            self.offset = start;
        }
        is_there
    }

    fn take_until(&mut self, is_end: impl Fn(char) -> bool) -> &'a str {
        let rest = &self.text[self.offset..];
        let taken = &rest[..rest.find(is_end).unwrap_or(rest.len())];
        self.offset += taken.len();
        taken
    }

    /// The next character, past spaces.
    fn peek(&mut self) -> Option<char> {
        self.take_until(|c| !c.is_whitespace());
        self.text[self.offset..].chars().next()
    }
}

fn joined(mut parts: Vec<Syntax>, join: fn(Vec<Syntax>) -> Syntax) -> Syntax {
    match parts.len() {
        1 => parts.remove(0),
        _ => join(parts),
    }
}

fn ends_word(character: char) -> bool {
    character.is_whitespace() || matches!(character, '(' | ')')
}

fn ends_name(character: char) -> bool {
    ends_word(character)
        || character == '{'
        || OPERATOR_SIGNS.contains(&character)
        || QUOTES.contains(&character)
}
