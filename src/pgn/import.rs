//! Reading one game whole: its main line with the comments, NAGs and variations round it.

use super::error::{GAME_LIMIT, PgnError, PgnErrorKind};
use super::header::GameText;
use super::line::Conventions;
use super::tree::read_game;
use crate::game::{Annotation, DERIVED_TAGS, Tags};
use crate::rules::{Move, Outcome, Position};
use crate::warning::Warning;

#[derive(Debug)]
pub struct Imported {
    pub start: Position,
    /// Where the main line ends.
    pub end: Position,
    pub tags: Tags,
    /// The comments and NAGs before the first move.
    pub preface: Vec<Annotation>,
    pub moves: Vec<AnnotatedMove>,
    /// The result that the text states, whatever the board shows; `None` for a game cut short.
    pub result: Option<Outcome>,
    pub warnings: Vec<Warning>,
}

#[derive(Debug)]
pub struct AnnotatedMove {
    pub mv: Move,
    /// All that follows the move, up to the main line's next move.
    pub annotations: Vec<Annotation>,
}

impl Imported {
    /// Reads a game whole, or as far as the first `plies` half-moves of its main line.
    pub fn of(
        game: &GameText,
        conventions: Conventions,
        plies: Option<usize>,
    ) -> Result<Imported, PgnError> {
        Imported::read(game, conventions, plies).map_err(|error| error.in_text(game))
    }

    fn read(
        game: &GameText,
        conventions: Conventions,
        plies: Option<usize>,
    ) -> Result<Imported, PgnError> {
        let (mut mainline, annotations) = read_game(game, conventions, plies)?;
        let mut tags = game.header.to_tags();
        let is_derived = |name: &str| {
            DERIVED_TAGS
                .iter()
                .any(|tag| tag.eq_ignore_ascii_case(name))
        };
        tags.retain(|name, _| !is_derived(name));
        if most_written_bytes(&tags, &annotations) > GAME_LIMIT {
            return Err(PgnErrorKind::LongWhenWritten.into());
        }
        mainline.warn_of_surroundings(game);
        let replay = mainline.finish();
        let (preface, moves) = split_at_moves(annotations);
        Ok(Imported {
            start: replay.start,
            end: replay.end,
            tags,
            preface,
            moves,
            result: replay.stated.filter(|_| plies.is_none()),
            warnings: replay.warnings,
        })
    }
}

/// What comes before the first move of the main line, and each move with what follows it.
fn split_at_moves(annotations: Vec<Annotation>) -> (Vec<Annotation>, Vec<AnnotatedMove>) {
    let (mut preface, mut moves) = (Vec::new(), Vec::new());
    let mut depth = 0_usize;
    for annotation in annotations {
        match annotation {
            Annotation::Move(mv) if depth == 0 => {
                let annotations = Vec::new();
                moves.push(AnnotatedMove { mv, annotations });
                continue;
            }
            Annotation::Open => depth += 1,
            Annotation::Close => depth -= 1,
            _ => {}
        }
        let last = moves.last_mut().map(|last| &mut last.annotations);
        let list = last.unwrap_or(&mut preface);
        // Most moves that have an annotation have just one.
        list.reserve_exact(usize::from(list.is_empty()));
        list.push(annotation);
    }
    (preface, moves)
}

/// The most that a game can take as PGN. Writing adds move numbers, and turns Latin-1 into UTF-8.
fn most_written_bytes(tags: &Tags, annotations: &[Annotation]) -> usize {
    const ADDED_TAGS: usize = 1024;
    let tags = tags.iter();
    let tags = tags.map(|(name, value)| name.len() + 2 * value.len() + "[ \"\"]\n".len());
    let annotations = annotations.iter().map(|annotation| match annotation {
        Annotation::Comment(text) => text.len() + "{} ".len(),
        Annotation::Move(_) => "4294967295... Qa1xb2@c3+ ".len(),
        _ => "$65535 ".len(),
    });
    ADDED_TAGS + tags.chain(annotations).sum::<usize>()
}
