//! The changes that are no moves: edits, notes, lines, endings, and going about the tree.

use super::undo::{redo, redo_abandoned, undo};
use crate::board::{Color, Piece, Square};
use crate::cli::answers::{Report, TagList, TagValue};
use crate::cli::error::{CliError, Exit, Result};
use crate::cli::grammar::{Change, NoteOptions, TagOptions};
use crate::cli::parse::{Intent, MoveList};
use crate::cli::session::{Channel, Session};
use crate::cli::values::{self, LineChange};
use crate::game::{Game, GameError, GameErrorKind, NodeId, Place, is_tag_name};
use crate::notation::{Letters, MoveNumber};
use crate::store::Access;
use crate::text::quote;

/// Where `goto` is to go.
enum Destination {
    Place(Place),
    After(MoveList),
}

impl Destination {
    fn read(place: Place, words: &[String], letters: Letters) -> Result<Destination> {
        const SHAPE: &str = "only `back` and `forward` take more, as in `goto back 3`, `goto forward 3` or `goto forward c5`";
        let is_count = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        let count = |word: &str| values::count(word).map_err(CliError::usage);
        Ok(match (place, words) {
            (_, []) => Destination::Place(place),
            (Place::Back, [word]) if is_count(word) => {
                Destination::Place(Place::BackBy(count(word)?.get()))
            }
            (Place::Forward, [word]) if is_count(word) => {
                Destination::Place(Place::ForwardBy(count(word)?.get()))
            }
            (Place::Forward, _) => Destination::After(MoveList::read(words, Intent::Any, letters)?),
            _ => return Err(CliError::usage(SHAPE)),
        })
    }
}

impl Session<'_> {
    pub(super) fn change(&mut self, change: Change) -> Result<Exit> {
        match change {
            Change::New(options) => self.new_game(&options),
            Change::Import(options) => self.import(&options),
            Change::Put { words } => {
                let contents = read_contents(&words)?;
                self.step(Report::Plain, |game| game.put(contents))
            }
            Change::Remove { squares } => {
                let contents = squares.into_iter().map(|square| (square, None));
                self.step(Report::Plain, |game| game.put(contents))
            }
            Change::Turn { side } => self.step(Report::Plain, |game| game.set_turn(side)),
            Change::Undo { steps } => {
                self.alter_file(Access::Existing, |file| undo(file, steps.get()))
            }
            Change::Redo { count, abandoned } => {
                let redo = if abandoned { redo_abandoned } else { redo };
                self.alter_file(Access::Existing, |file| redo(file, count.get()))
            }
            Change::Goto { place, words } => self.goto(place, &words),
            Change::Note(options) => self.note(options),
            Change::Line { change, words } => self.change_line(change, &words),
            Change::Result { result, reason } => self.set_result(&result, reason.as_deref()),
            Change::Amend { words } => self.amend(&words),
            Change::Resign { side } => self.resign(side),
            Change::Draw => self.step(Report::Plain, Game::draw),
            Change::Engine(options) => {
                let choice = self.think(&options)?;
                self.play_chosen(&choice, "")
            }
        }
    }

    pub(super) fn tag(&mut self, options: TagOptions) -> Result<Exit> {
        let words = options.words();
        match (words.as_slice(), options.clear) {
            ([name], true) => self.step(Report::Annotated, |game| game.clear_tag(name)),
            (_, true) => Err(CliError::usage("name one tag, as in `tag White --clear`")),
            ([name], false) if !is_tag_name(name) => {
                Err(GameError::from(GameErrorKind::TagName(name.clone())).into())
            }
            (wanted @ ([] | [_]), false) => {
                let mut tags = self.storage.game(self.console)?.tags();
                tags.retain(|name, _| wanted.iter().all(|it| it.eq_ignore_ascii_case(name)));
                match wanted {
                    [] => self.console.answer(&TagList { tags }),
                    _ => self.console.answer(&TagValue { tags }),
                }
            }
            ([name, value @ ..], false) => {
                self.require_history("a tag")?;
                self.step(Report::Annotated, |game| {
                    game.set_tag(name, &value.join(" "))
                })
            }
        }
    }

    fn goto(&mut self, place: Place, words: &[String]) -> Result<Exit> {
        let destination = Destination::read(place, words, self.flags.letters())?;
        let mode = self.flags.mode();
        self.alter(|game| {
            game.goto(match destination {
                Destination::Place(place) => place,
                Destination::After(moves) => game.place_after(&moves.inputs, mode)?,
            })?;
            game.tell_if_unplayed();
            Ok(Report::Told(match game.last_move() {
                Some(_) => format!("after {}", game.present()),
                None => "at the start".into(),
            }))
        })
    }

    fn note(&mut self, options: NoteOptions) -> Result<Exit> {
        self.require_history("a note")?;
        let place = self.flags.at;
        self.step(Report::Annotated, |game| {
            let node = node_meant(game, place)?;
            if let Some(sign) = &options.mark {
                game.mark_at(node, sign)?;
            }
            match options.text() {
                Some(text) => game.note_at(node, &text),
                None if options.clear => game.clear_notes_at(node),
                None => Ok(()),
            }
        })
    }

    fn set_result(&mut self, result: &str, reason: Option<&str>) -> Result<Exit> {
        self.require_history("a result")?;
        self.alter(|game| {
            game.set_result(result, reason)?;
            Ok(if game.present().ends_main_line() {
                Report::Plain
            } else {
                Report::Told(format!(
                    "the main line's result is {result}, after {}",
                    game.segment().end()
                ))
            })
        })
    }

    fn change_line(&mut self, change: LineChange, words: &[String]) -> Result<Exit> {
        let place = self.flags.at;
        match change {
            LineChange::Add => {
                self.require_history("a line")?;
                let conventions = self.flags.conventions();
                self.step(Report::Annotated, |game| {
                    game.add_line_by(node_meant(game, place)?, &words.join(" "), conventions)
                })
            }
            _ if !words.is_empty() => Err(CliError::usage("only `line add` takes moves")),
            LineChange::Main => self.step(Report::Annotated, Game::make_main_line),
            LineChange::Up => self.step(Report::Annotated, Game::raise_line),
            LineChange::Delete => self.alter(|game| {
                let told = format!("deleted the line from {} on", game.present());
                game.delete_line()?;
                Ok(Report::Told(told))
            }),
        }
    }

    fn amend(&mut self, words: &[String]) -> Result<Exit> {
        const SHAPE: &str = "give one move with its number, as in `amend 9. h3` or `amend 9... h6`";
        let [mut input] = MoveList::read(words, Intent::Any, self.flags.letters())?.inputs[..]
        else {
            return Err(CliError::usage(SHAPE));
        };
        let number = input.prefix.and_then(|prefix| {
            Some(MoveNumber {
                number: prefix.number?,
                side: prefix.side,
            })
        });
        let number = number.ok_or_else(|| CliError::usage(SHAPE))?;
        input.offers_draw |= self.flags.offer_draw;
        self.step(Report::Plain, |game| game.amend_by(number, &input))
    }

    fn resign(&mut self, side: Option<Color>) -> Result<Exit> {
        const OPEN: &str =
            "the board does not say whose move it is; write `resign white` or `resign black`";
        let mode = self.flags.mode();
        self.alter(|game| {
            let side = side.or(game.known_turn());
            game.resign_in(mode, side.ok_or_else(|| CliError::usage(OPEN))?)?;
            Ok(Report::Plain)
        })
    }

    /// Refuses to make a thing that only a history keeps, if there is none. A script is let
    /// through, since it remembers from line to line.
    pub(super) fn require_history(&self, thing: &str) -> Result<(), CliError> {
        if self.channel == Channel::Arguments && !self.storage.has_history() {
            let message =
                format!("only a history can keep {thing}; name a file, and leave out --no-history");
            return Err(CliError::usage(message));
        }
        Ok(())
    }
}

/// The node that `--at` names, or else the present.
fn node_meant(game: &Game, place: Option<Place>) -> Result<NodeId, GameError> {
    let node = place.map_or(Ok(game.present()), |place| game.node_at(place))?;
    Ok(node.id())
}

/// Reads `wK g1 wR a1 f1`. `bB` is a piece and `b1` a square, so no word could be both.
fn read_contents(words: &[String]) -> Result<Vec<(Square, Option<Piece>)>, CliError> {
    let slip = |word: &str, advice| {
        CliError::usage(format!("{} does not fit here: {advice}", quote(word)))
    };
    let mut contents = Vec::new();
    for group in words.chunk_by(|_, next| values::piece(next).is_err()) {
        let [piece, squares @ ..] = group else {
            continue;
        };
        if squares.is_empty() && values::piece(piece).is_ok() {
            return Err(slip(
                piece,
                "a piece is followed by its squares, as in `put wK g1`",
            ));
        }
        let piece = values::piece(piece).map_err(|advice| slip(piece, advice))?;
        for square in squares {
            let square = values::square(square).map_err(|advice| slip(square, advice))?;
            contents.push((square, Some(piece)));
        }
    }
    Ok(contents)
}
