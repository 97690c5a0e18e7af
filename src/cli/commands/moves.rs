//! Making moves: typed ones, and an engine's.

use crate::cli::answers::Report;
use crate::cli::error::{CliError, Exit, Result};
use crate::cli::grammar::EngineOptions;
use crate::cli::parse::{Intent, MoveList};
use crate::cli::session::Session;
use crate::error::ErrorKind;
use crate::game::{Game, GameNode, Notice};
use crate::notation::{Letters, MoveInput, read_moves};
use crate::rules::{Mode, Move, Position, RefusalKind};

/// A move that was chosen without the lock, and the position that it is for.
pub struct EngineMove {
    mv: Move,
    position: Position,
}

impl Session<'_> {
    pub(super) fn play_moves(&mut self, mut moves: MoveList) -> Result<Exit> {
        let (mode, letters) = (self.flags.mode(), self.flags.letters());
        if let Some(last) = moves.inputs.last_mut() {
            last.offers_draw |= self.flags.offer_draw;
        }
        self.alter(|game| {
            let bookmark = game.bookmark();
            moves.split_pawn_moves(game.position(), mode);
            for (index, input) in moves.inputs.iter().enumerate() {
                if let Err(refusal) = game.play_input(input, mode) {
                    game.return_to(bookmark);
                    let hint = suggestion(refusal.cause(), &moves, game, mode, letters);
                    return Err(in_list(refusal.into(), index, &moves).maybe_hint(hint));
                }
                require_intent(moves.intent, game.present())
                    .map_err(|error| in_list(error, index, &moves))?;
            }
            Ok(Report::Moves(moves.inputs.len()))
        })
    }

    pub fn think(&mut self, options: &EngineOptions) -> Result<EngineMove> {
        let game = self.storage.game_to_change()?;
        game.require_playable(Mode::Strict)?;
        if game.known_turn().is_none() {
            self.console.announce(&Notice::PresumedWhite);
        }
        Ok(EngineMove {
            mv: self.engines.get(options)?.best_move(game)?,
            position: game.position().clone(),
        })
    }

    /// Plays the engine's move, and prints it after `words`.
    pub fn play_chosen(&mut self, choice: &EngineMove, words: &'static str) -> Result<Exit> {
        const CHANGED: &str =
            "the board changed while the engine was thinking, so its move was not played";
        self.alter(|game| {
            if *game.position() != choice.position {
                return Err(CliError::new(ErrorKind::Changed, CHANGED));
            }
            game.play(choice.mv)?;
            Ok(Report::Reply(words))
        })
    }
}

/// `move` and `capture` insist on what the move just made has done.
fn require_intent(intent: Intent, made: GameNode) -> Result<()> {
    let attempt = || match made.last_move() {
        Some(Move::Piece { from, to, .. }) => format!("{from} to {to}"),
        _ => made.san().unwrap_or_default(),
    };
    match intent {
        Intent::Quiet if let Some(victim) = made.victim() => {
            let message = format!("{}: that would capture a {victim}", attempt());
            Err(CliError::new(ErrorKind::WouldCapture, message)
                .hint("leave out `move`, or use `capture`, to take it"))
        }
        Intent::Capture if made.victim().is_none() => {
            let message = format!("{}: there is nothing to capture", attempt());
            Err(CliError::new(ErrorKind::NothingToCapture, message)
                .hint("leave out `capture` to make the move all the same"))
        }
        _ => Ok(()),
    }
}

/// Says which of the moves is at fault.
fn in_list(mut error: CliError, index: usize, moves: &MoveList) -> CliError {
    let count = moves.inputs.len();
    if count > 1 {
        error.message += &format!(" (move {} of {count}; none was played)", index + 1);
    }
    error.details.move_index = Some(index);
    error
}

/// A hint at what the user may have meant by a refused move, which is never played for them.
fn suggestion(
    cause: &RefusalKind,
    moves: &MoveList,
    game: &Game,
    mode: Mode,
    letters: Letters,
) -> Option<String> {
    let position = game.position();
    let side = position.side();
    let plays = |inputs: &[MoveInput], mode| {
        let mut scratch = Game::new(position);
        inputs.iter().all(|it| scratch.play_input(it, mode).is_ok())
    };
    let numbered = format!("{} {}", position.move_number(), moves.text);
    let as_san = read_moves(&numbered, &letters)
        .ok()
        .filter(|san| san.len() > moves.inputs.len());
    Some(match *cause {
        RefusalKind::Invalid(_) if position.require_valid(Mode::Free).is_ok() => {
            "or move anyway with --free".into()
        }
        RefusalKind::Invalid(_) | RefusalKind::GameOver(_) => return None,
        _ if as_san.is_some_and(|san| plays(&san, mode)) => {
            format!("two squares mean from and to; for pawn moves write `{numbered}`")
        }
        RefusalKind::OutOfRange(piece, ref origin, square)
            if origin.is_empty() && position.piece_at(square) == Some(piece) =>
        {
            format!(
                "to move the {} on {square}, write both squares as one word, as in g1f3",
                piece.role
            )
        }
        RefusalKind::OutOfRange(..) | RefusalKind::NoSuchPiece(..)
            if plays(&moves.inputs, Mode::Free) =>
        {
            whose_move(game)
        }
        RefusalKind::NoSuchPiece(piece, _) if position.in_hand(side).any(|held| held == piece) => {
            format!(
                "place it first, as in {}@b{}",
                piece.role.letter(),
                side.rank(0) + 1
            )
        }
        _ if game.known_turn().is_none() && moves.inputs[0].names_no_side() => whose_move(game),
        _ => return None,
    })
}

fn whose_move(game: &Game) -> String {
    match game.known_turn() {
        Some(side) => format!("it is {side}'s move"),
        None => "while the turn is open SAN means White; give both squares, write Black's move \
                 as in `1... e5`, or first run `turn black`"
            .into(),
    }
}
