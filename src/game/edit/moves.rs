//! Playing moves.

use crate::board::Color;
use crate::game::outcome;
use crate::game::{Game, GameError, Notice, Played, Step};
use crate::notation::{Letters, MoveInput, ParsedMove, read_moves, split_pawn_moves};
use crate::rules::{Mode, Move, Refusal, RefusalKind};
use crate::warning::Warning;

impl Game {
    /// Plays a move. Where the line already goes on with another, the move starts a side line.
    pub fn play(&mut self, mv: Move) -> Result<(), Refusal> {
        self.play_input(&MoveInput::of(ParsedMove::Exact(mv)), Mode::Strict)
    }

    /// Plays moves as the program takes them, with their marks and draw offers: all, or none.
    ///
    /// ```
    /// let mut game = boardedit::Game::new(&boardedit::Variant::STANDARD.start());
    /// assert_eq!(game.play_moves("1. e4 e5 2. Ke3").unwrap_err().code(), "bad-geometry");
    /// game.play_moves("1. e4 e5 2. Ke2?!")?;
    /// assert_eq!(game.moves().len(), 3);
    /// # Ok::<(), boardedit::GameError>(())
    /// ```
    pub fn play_moves(&mut self, moves: &str) -> Result<(), GameError> {
        self.play_text(moves, Mode::Strict)
    }

    /// As [`Game::play_moves`], but either side may move, and kings may be missing.
    pub fn play_moves_freely(&mut self, moves: &str) -> Result<(), GameError> {
        self.play_text(moves, Mode::Free)
    }

    pub(crate) fn play_input(&mut self, input: &MoveInput, mode: Mode) -> Result<(), Refusal> {
        let mv = self.judge(input, mode)?;
        let is_distant = !self.is_open_end() && self.stored_reply(mv).is_none();
        let played = Played {
            mv,
            offers_draw: input.offers_draw,
            mark: input.mark,
            onto: is_distant
                .then(|| self.tree.find_reply(self.present, mv))
                .flatten(),
        };
        self.tell_oddities(input, played);
        for warning in input.claims.warnings(input.written, &self.position, mv) {
            self.tell(Notice::Warning(warning));
        }
        self.apply_legal(played);
        self.record(Step::Move(played, Box::default()));
        Ok(())
    }

    /// Whether the last step added the present to the tree, and did not just follow a move there.
    pub(crate) fn has_just_added_present(&self) -> bool {
        let last = self.checkpoints.last();
        last.is_some_and(|checkpoint| !checkpoint.tree.held(self.present))
    }

    pub(crate) fn require_playable(&self, mode: Mode) -> Result<(), Refusal> {
        self.position.require_valid(mode)?;
        self.require_unfinished()
    }

    /// The legal move that is asked for.
    pub(in crate::game) fn judge(&self, input: &MoveInput, mode: Mode) -> Result<Move, Refusal> {
        let position = &self.position;
        // After a declared result, only a move that the tree has can be followed.
        if let Some(outcome) = outcome::declared(&self.tree, self.present) {
            let is_stored = |&mv: &Move| self.tree.find_reply(self.present, mv).is_some();
            let stored = input.resolve(position, mode).ok().filter(is_stored);
            return stored.ok_or(RefusalKind::GameOver(outcome).into());
        }
        position.require_valid(mode)?;
        position.unless_over(mode, input.resolve(position, mode))
    }

    fn play_text(&mut self, moves: &str, mode: Mode) -> Result<(), GameError> {
        let inputs = read_moves(moves, &Letters::default())?;
        let inputs = split_pawn_moves(&inputs, &self.position, mode);
        let play_all = |game: &mut Game| inputs.iter().try_for_each(|it| game.play_input(it, mode));
        Ok(self.all_or_nothing(play_all)?)
    }

    /// Tells what is odd about a move that is about to be made.
    fn tell_oddities(&mut self, input: &MoveInput, played: Played) {
        let mv = played.mv;
        let position = &self.position;
        let mover = position.owner(mv);
        if input.names_no_side() && self.known_turn().is_none() && mover == Color::White {
            self.notices.push(Notice::PresumedWhite);
        }
        if let Some(side) = self
            .known_turn()
            .filter(|&side| side != mover && position.turn().is_none())
        {
            let warning = Warning::TurnAgainstSheet { stated: side };
            self.notices.push(Notice::Warning(warning));
        }
        if let Some(typed) = input.prefix {
            let right = position.for_move(mv).move_number();
            if let Some(typed) = typed.mismatch(right) {
                let san = position.san(mv);
                self.notices.push(Notice::WrongNumber { typed, right, san });
            }
        }
        let first_choice = self.present().children().next();
        if let Some(other) = first_choice
            && !self.is_open_end()
            && played.onto.or(self.stored_reply(mv)).is_none()
            && mover == position.side()
        {
            self.notices.push(Notice::SideLine {
                mv: position.numbered_san(mv),
                instead_of: other.to_string(),
            });
        }
    }

    pub(super) fn require_unfinished(&self) -> Result<(), Refusal> {
        match self.ending() {
            Some(outcome) => Err(RefusalKind::GameOver(outcome).into()),
            None => Ok(()),
        }
    }
}
