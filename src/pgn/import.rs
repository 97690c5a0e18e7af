//! Replaying one game's main line as steps.

use std::io::BufRead;

use super::lexer::{LexError, Lexer, Token};
use crate::board::Color;
use crate::game::{Game, Origin, Step, Tags};
use crate::notation::{Fen, FenError, NotAMove, Prefix, Written, read_result, strip_remarks};
use crate::rules::{Mode, Move, Outcome, Position, Reason, Refusal, Variant};
use crate::text::{counted, listing, quote};

const PLY_LIMIT: usize = 100_000;
const EVALUATIONS: [&str; 13] = [
    "+-", "-+", "+/-", "-/+", "+=", "=+", "+/=", "=/+", "±", "∓", "∞", "⩲", "⩱",
];

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("there is no game {wanted}: it holds {}", counted(*found, "game"))]
    NoSuchGame { wanted: usize, found: usize },
    #[error("game {game}{place}: {fault}")]
    InGame {
        game: usize,
        place: String,
        fault: Box<Fault>,
    },
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Lex(#[from] LexError),
    #[error("the variant {} is unknown; the known ones are {}", quote(.0), listing(Variant::all(), "and"))]
    Variant(String),
    #[error("{0} has no one start position, so the game needs a FEN tag")]
    NoStart(Variant),
    #[error("the MovesLeft tag {} is not a whole number", quote(.0))]
    MovesLeft(String),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    NotAMove(#[from] NotAMove),
    #[error("the moves are numbered from 1 again; end each game with its result, or with *")]
    Restart,
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("the game has only {}, fewer than --ply asks for", counted(*.0, "half-move"))]
    Short(usize),
    #[error("the game is longer than the limit of {PLY_LIMIT} half-moves")]
    Long,
}

impl ImportError {
    pub fn refusal(&self) -> Option<&Refusal> {
        match self {
            ImportError::InGame { fault, .. } if let Fault::Refused(refusal) = &**fault => {
                Some(refusal)
            }
            _ => None,
        }
    }

    pub fn is_io(&self) -> bool {
        matches!(self, ImportError::InGame { fault, .. } if matches!(**fault, Fault::Lex(LexError::Io(_))))
    }
}

pub struct Imported {
    pub variant: Variant,
    pub steps: Vec<Step>,
    /// What the user should know was not taken over.
    pub remarks: Vec<String>,
}

/// Reads game `number` (the first if `None`), all of it or its first `plies` half-moves.
pub fn import(
    input: impl BufRead,
    number: Option<usize>,
    plies: Option<usize>,
    mode: Mode,
) -> Result<Imported, ImportError> {
    let (mut lexer, wanted) = (Lexer::new(input), number.unwrap_or(1));
    let (mut game, mut junk) = (1, None);
    let mut imported = loop {
        let failed = |place, fault| ImportError::InGame {
            game,
            place,
            fault: Box::new(fault),
        };
        let unreadable = |error: LexError| failed(String::new(), error.into());
        let Some(tags) = lexer.next_game().map_err(unreadable)? else {
            return Err(junk
                .filter(|_| game == 1)
                .unwrap_or(ImportError::NoSuchGame {
                    wanted,
                    found: game - 1,
                }));
        };
        // The stream cannot be read twice, so text without tags is replayed before it is known to be a game.
        let replayed = (game == wanted).then(|| {
            let mut replay = Replay::begin(tags.into_iter().collect(), mode)
                .map_err(|fault| failed(String::new(), fault))?;
            replay
                .run(&mut lexer, plies)
                .map_err(|fault| failed(replay.place(), fault))?;
            Ok(replay.finish(plies.is_none()))
        });
        let is_game = lexer.is_game().map_err(unreadable)?;
        match replayed {
            Some(replayed) if is_game => break replayed?,
            Some(replayed) => junk = junk.or(replayed.err()),
            None => lexer.skip_game().map_err(unreadable)?,
        }
        game += usize::from(is_game);
    };
    if number.is_none()
        && matches!(lexer.next_game(), Ok(Some(_)))
        && lexer.is_game().unwrap_or(false)
    {
        imported
            .remarks
            .push("there are more games; this is the first, and --game N takes another".into());
    }
    Ok(imported)
}

struct Replay {
    position: Position,
    steps: Vec<Step>,
    mode: Mode,
    result: Option<String>,
    /// The ending that the last comment spells out, as `export` writes it.
    explained: Option<Outcome>,
    comments: usize,
    variations: usize,
    remarks: Vec<String>,
}

impl Replay {
    fn begin(mut tags: Tags, mode: Mode) -> Result<Replay, Fault> {
        // Programs differ on the capitals of these names, and missing one would replay another game.
        let mut take = |wanted: &str| {
            tags.extract_if(.., |name, _| name.eq_ignore_ascii_case(wanted))
                .last()
                .map(|tag| tag.1)
        };
        let variant = take("Variant").map_or(Ok(Variant::STANDARD), |name| {
            Variant::named(&name).ok_or(Fault::Variant(name))
        })?;
        let mut remarks = Vec::new();
        let mut position = match take("FEN") {
            Some(text) => {
                let fen = Fen::read(&text, variant)?;
                remarks.extend(fen.remark());
                fen.position
            }
            None if variant.numbered_starts().is_some() => return Err(Fault::NoStart(variant)),
            None => variant.start(),
        };
        if let Some(text) = take("MovesLeft") {
            position = position.with_moves_left(text.parse().map_err(|_| Fault::MovesLeft(text))?);
        }
        position.require_valid(mode)?;
        take("SetUp");
        let result = take("Result").filter(|result| read_result(result).is_some());
        let steps = vec![Step::begin(Origin::Imported, &position, tags)];
        Ok(Replay {
            position,
            steps,
            mode,
            result,
            explained: None,
            comments: 0,
            variations: 0,
            remarks,
        })
    }

    fn plies(&self) -> usize {
        self.steps.len() - 1
    }

    fn place(&self) -> String {
        format!(
            ", move {} ({})",
            self.position.fullmoves(),
            self.position.side()
        )
    }

    fn run(&mut self, lexer: &mut Lexer<impl BufRead>, plies: Option<usize>) -> Result<(), Fault> {
        self.comments = usize::from(lexer.opening_comment);
        while plies.is_none_or(|plies| self.plies() < plies) {
            let Some(token) = lexer.token()? else {
                return if plies.is_some() {
                    Err(Fault::Short(self.plies()))
                } else {
                    Ok(())
                };
            };
            let text = lexer.text();
            match token {
                // Text from the web has spaces that do not break.
                Token::Word => text.split_whitespace().try_for_each(|word| {
                    if plies == Some(self.plies()) {
                        Ok(())
                    } else {
                        self.word(word)
                    }
                })?,
                Token::Variation => self.variations += 1,
                Token::Comment => {
                    self.explained = explanation(&text, self.position.variant());
                    self.comments += usize::from(self.explained.is_none());
                }
                Token::Result => match self.result.get_or_insert_with(|| text.to_string()) {
                    tag if read_result(&text).is_none()
                        || read_result(tag) == read_result(&text) => {}
                    tag => self.remarks.push(format!(
                        "the moves end in {text}, but the Result tag says {tag}"
                    )),
                },
            }
        }
        Ok(())
    }

    fn word(&mut self, word: &str) -> Result<(), Fault> {
        let text = Prefix::split(word).map_or(word, |(_, rest)| rest);
        if word.starts_with("1.")
            && !word.starts_with("1..")
            && self.plies() >= 2
            && self.position.fullmoves() > 1
        {
            return Err(Fault::Restart);
        }
        let written = match text {
            "--" | "Z0" | "0000" | "@@@@" => Written::Exact(Move::Pass),
            _ if is_annotation(text) => return Ok(()),
            _ if self.plies() == PLY_LIMIT => return Err(Fault::Long),
            _ => Written::read(
                EVALUATIONS
                    .iter()
                    .find_map(|sign| text.strip_suffix(sign))
                    .unwrap_or(text),
            )?,
        };
        self.position.ready(self.mode)?;
        let mv = written.resolve(&self.position)?;
        self.position = self.position.after(mv);
        self.steps.push(Step::Move {
            mv,
            offers_draw: false,
        });
        self.explained = None;
        Ok(())
    }

    fn finish(mut self, to_the_end: bool) -> Imported {
        if let Some(recorded) = self
            .result
            .as_deref()
            .and_then(read_result)
            .filter(|_| to_the_end)
        {
            let agrees = |outcome: &Outcome| outcome.winner == recorded.winner;
            let declared = self
                .explained
                .filter(|outcome| agrees(outcome) && Outcome::DECLARED.contains(outcome));
            match self.position.ending() {
                Some(ending) if agrees(&ending) => {}
                Some(ending) => self.remarks.push(format!(
                    "the result {} is left out: {ending}",
                    recorded.result()
                )),
                None if declared.is_none()
                    && self.outcome().is_some_and(|outcome| agrees(&outcome)) => {}
                None => self.steps.push(Step::End(declared.unwrap_or(recorded))),
            }
        }
        let left_out = [(self.comments, "comment"), (self.variations, "variation")]
            .into_iter()
            .filter(|kind| kind.0 > 0);
        let left_out = listing(left_out.map(|(count, noun)| counted(count, noun)), "and");
        if !left_out.is_empty() {
            self.remarks
                .push(format!("only the main line is kept; left out: {left_out}"));
        }
        Imported {
            variant: self.position.variant(),
            steps: self.steps,
            remarks: self.remarks,
        }
    }

    /// What the moves alone come to, repetitions included.
    fn outcome(&self) -> Option<Outcome> {
        let mut game = Game::blank();
        self.steps.iter().for_each(|step| game.take(step));
        game.outcome()
    }
}

fn explanation(comment: &str, variant: Variant) -> Option<Outcome> {
    let wins = [Reason::Checkmate, Reason::Variant(variant)]
        .map(|reason| Color::BOTH.map(|side| Outcome::win(side, reason)));
    let draws = [
        Reason::Stalemate,
        Reason::InsufficientMaterial,
        Reason::FivefoldRepetition,
        Reason::SeventyFiveMoves,
    ];
    let mut outcomes = Outcome::DECLARED
        .into_iter()
        .chain(wins.into_iter().flatten())
        .chain(draws.map(Outcome::draw));
    outcomes.find(|outcome| {
        comment
            .split_whitespace()
            .eq(outcome.to_string().split(' '))
    })
}

/// A move number without its dot, a NAG, `e.p.`, or signs such as `!?` and `+/-`.
fn is_annotation(word: &str) -> bool {
    let digits = word
        .strip_prefix('$')
        .filter(|digits| !digits.is_empty())
        .unwrap_or(word);
    let is_number = digits.bytes().all(|byte| byte.is_ascii_digit()) && !word.starts_with('0');
    is_number
        || strip_remarks(word)
            .chars()
            .all(|c| "+-=/±∓∞⩲⩱−".contains(c))
}
