//! Taking over a later state of the same game: its new moves, or nothing at all.

use std::collections::HashSet;

use super::explanation::{BoardMismatch, Explanation, Inquiry, Provenance};
use super::notice::MissedMove;
use super::{
    Annotation, Game, GameError, GameErrorKind, GameNode, NodeIndex, Notice, Place, Played,
    ResultChange, Step, is_tag_name, outcome,
};
use crate::rules::{Move, Outcome, Position, Variant};

/// Why a game or a position is not this game, further on.
#[derive(Debug, thiserror::Error)]
pub enum Divergence {
    #[error("it is {theirs}, and this game is {ours}")]
    Variant { theirs: Variant, ours: Variant },
    #[error("it starts from another position")]
    Start,
    #[error("it has {theirs} where the game has {ours}")]
    Move { theirs: String, ours: String },
    #[error("it goes on with {theirs}, but the game has ended: {outcome}")]
    AfterResult { theirs: String, outcome: Outcome },
    #[error("it ends in {}, but the game goes on with {ours}", theirs.result())]
    EarlyResult { theirs: Outcome, ours: String },
    #[error("its result is {}, and the game's is {}", theirs.result(), ours.result())]
    Result { theirs: Outcome, ours: Outcome },
    #[error("it {0}")]
    Behind(MissedMove),
    #[error("it has the same pieces, but the other side to move")]
    Turn,
    #[error("it differs on {0}")]
    Board(BoardMismatch),
}

/// What a position is to the main line that it fits.
enum MainLineFit {
    /// The main line has the position, at this node.
    Past(NodeIndex),
    /// The moves that lead to the position from the end of the main line.
    Ahead(Vec<Move>),
}

/// A move of the main line, with all that is written between it and the next.
struct SequelMove {
    mv: Move,
    annotations: Vec<Annotation>,
}

impl Game {
    /// Takes over a later state of this game: the moves of its main line after ours with their
    /// annotations, its result, and the tags that we lack. The present goes to the new end, and the
    /// number of new half-moves is returned. An earlier state changes nothing.
    ///
    /// ```
    /// use boardedit::Game;
    ///
    /// let mut game = Game::from_pgn("1. e4 *")?;
    /// assert_eq!(game.continue_with(&Game::from_pgn("1. e4 c5 {sharp} *")?)?, 1);
    /// let other = game.continue_with(&Game::from_pgn("1. e4 e5 2. Nf3 *")?);
    /// assert_eq!(other.unwrap_err().code(), "no-continuation");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn continue_with(&mut self, later: &Game) -> Result<usize, GameError> {
        let start = later.root().position();
        if let Err(divergence) = self.require_start(&start) {
            // A game without moves, such as a row with a FEN, is only a position.
            return match divergence {
                Divergence::Start if !later.has_moves() && later.declared_result().is_none() => {
                    self.continue_to(&start)
                }
                _ => Err(divergence.into()),
            };
        }
        self.require_agreement(later)?;
        self.all_or_nothing(|game| game.take_over(later))
    }

    /// Plays the one move, or the only pair of moves, that leads from the end of the main line to
    /// a position, and returns how many that were. A position of the main line changes nothing.
    ///
    /// ```
    /// let mut game = boardedit::Game::from_pgn("1. e4 *")?;
    /// let reply = game.position().play(game.position().parse_move("c5")?)?;
    /// assert_eq!(game.continue_to(&reply)?, 1);
    /// assert_eq!(game.continue_to(&reply)?, 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn continue_to(&mut self, later: &Position) -> Result<usize, GameError> {
        self.continue_to_position(later, &Provenance::Fen)
    }

    pub(crate) fn continue_to_position(
        &mut self,
        shown: &Position,
        provenance: &Provenance,
    ) -> Result<usize, GameError> {
        // A board that the game has just followed in the board file is judged as if it had not.
        let recorded = self.before_following(shown.board());
        let judged = recorded.as_ref().unwrap_or(self);
        let end = judged.segment().end().index;
        let moves = match judged.fit(shown, provenance)? {
            MainLineFit::Ahead(moves) => moves,
            MainLineFit::Past(node) => {
                self.tell(if node == end {
                    Notice::NothingNew
                } else {
                    Notice::EarlierState
                });
                return Ok(0);
            }
        };
        let is_played_already = recorded.is_some_and(|recorded| {
            let continued = [recorded.moves(), moves.clone()].concat();
            self.present().ends_main_line() && self.moves() == continued
        });
        if !is_played_already {
            let goto = (self.present != end).then_some(Step::Goto(end));
            let played = moves.iter().map(|&mv| Step::HandMove(mv));
            self.take_all(goto.into_iter().chain(played).collect())?;
        }
        Ok(moves.len())
    }

    /// Where a position lies on the main line or just past its end, or why it does neither.
    fn fit(&self, shown: &Position, provenance: &Provenance) -> Result<MainLineFit, Divergence> {
        let end = self.segment().end().index;
        let inquiry = self.inquire(shown.board()).seen_from(end);
        let (inquiry, with_counters) = match provenance {
            Provenance::Cells => (inquiry, None),
            Provenance::Fen => (inquiry.with_turn(shown.turn()), Some(shown)),
            Provenance::Workbook(exported) => {
                self.require_variant(exported.variant())?;
                (inquiry, Some(&**exported))
            }
        };
        // The counters of a FEN tell an earlier state from a move that repeats its position.
        let fen = with_counters.map(Position::fen);
        let has_fen = |&node: &NodeIndex| Some(self.position_at(node).fen()) == fen;
        let mut past = inquiry.nodes().filter(|&it| self.tree.is_on_mainline(it));
        if let Some(node) = past.find(|node| *node == end || has_fen(node)) {
            return Ok(MainLineFit::Past(node));
        }
        // The moves that were made in a workbook must not pass for others that would lead there.
        let exported = self.exported_at(provenance);
        if let Some(node) = exported
            && let Some(moves) = inquiry.seen_from(node).moves_on()
        {
            if let Some(divergence) = self.departure(node, &moves) {
                return Err(divergence);
            } else if self.tree.mainline(end).contains(&node) {
                return Ok(self.fit_of_line(node, &moves));
            }
        }
        for explanation in inquiry.explanations() {
            match explanation {
                Explanation::At(node) | Explanation::Visited { node, .. }
                    if self.tree.is_on_mainline(node) =>
                {
                    return Ok(MainLineFit::Past(node));
                }
                Explanation::Moves { from, moves } if from == end => {
                    return Ok(MainLineFit::Ahead(moves));
                }
                _ => {}
            }
        }
        Err(self.divergence(inquiry, exported.unwrap_or(end)))
    }

    /// Where moves lead from a node of the main line, if they agree with that as far as it goes.
    fn fit_of_line(&self, node: NodeIndex, moves: &[Move]) -> MainLineFit {
        let onward = &self.tree.mainline(node)[self.tree.moves_to(node).len()..];
        match onward.get(moves.len()) {
            Some(&reached) => MainLineFit::Past(reached),
            None => MainLineFit::Ahead(moves[onward.len() - 1..].to_vec()),
        }
    }

    /// What to say of a position that does not fit. `inquiry` looks from the end of the main line,
    /// and `origin` is the node that the position is thought to have come from.
    fn divergence(&self, inquiry: Inquiry, origin: NodeIndex) -> Divergence {
        let from_origin = inquiry.seen_from(origin);
        let mainline = self.tree.mainline(self.present).iter().rev();
        let other_moves = mainline.filter_map(|&node| inquiry.seen_from(node).one_move());
        let mut explanations = (from_origin.explanations())
            .chain(inquiry.explanations())
            .chain(other_moves);
        let explained = explanations.find_map(|it| match it {
            Explanation::At(node) | Explanation::Visited { node, .. } => self.departure(node, &[]),
            Explanation::Moves { from, moves } => self.departure(from, &moves),
            Explanation::Behind { lacks, reply } => {
                Some(Divergence::Behind(self.missed_move(lacks, reply)))
            }
            Explanation::Undone(_) => None,
        });
        if let Some(divergence) = explained {
            return divergence;
        }
        // A workbook that is sound where it was exported has no fault to name there, so it is
        // compared with the end of the main line.
        let is_sound = from_origin.explanations().next().is_some();
        let faulted = if is_sound { inquiry } else { from_origin };
        match faulted.mismatch() {
            mismatch if mismatch.changed.is_empty() => Divergence::Turn,
            mismatch => Divergence::Board(mismatch),
        }
    }

    /// Where the line that goes to a node, and on by `further`, leaves the main line.
    fn departure(&self, node: NodeIndex, further: &[Move]) -> Option<Divergence> {
        if self.tree.root(node) != self.root().index {
            return None;
        }
        let line = [&self.tree.moves_to(node), further].concat();
        self.require_same_moves(&line).err()
    }

    fn require_variant(&self, theirs: Variant) -> Result<(), Divergence> {
        match self.position.variant() {
            ours if ours == theirs => Ok(()),
            ours => Err(Divergence::Variant { theirs, ours }),
        }
    }

    fn require_start(&self, theirs: &Position) -> Result<(), Divergence> {
        self.require_variant(theirs.variant())?;
        let ours = self.root().position();
        let ours = ours.settled_for(ours.turn().unwrap_or(theirs.side()));
        let key = |start: &Position| (start.pack().repetition_key(), start.moves_left());
        let has_long_turns = theirs.variant().has_long_turns();
        let is_as_far = !has_long_turns || ours.fullmove_number() == theirs.fullmove_number();
        if key(&ours) == key(theirs) && is_as_far {
            Ok(())
        } else {
            Err(Divergence::Start)
        }
    }

    /// Requires a line from the start to be the main line, as far as both go, and to respect its
    /// result.
    fn require_same_moves(&self, line: &[Move]) -> Result<(), Divergence> {
        let name = |before: NodeIndex, mv| self.position_at(before).numbered_san(mv);
        let mainline = self.tree.mainline(self.present);
        for (pair, &mv) in mainline.windows(2).zip(line) {
            if self.tree.move_to(pair[1]) != Some(mv) {
                let (theirs, ours) = (name(pair[0], mv), self.tree.name_of(pair[1]));
                return Err(Divergence::Move { theirs, ours });
            }
        }
        match line.get(mainline.len() - 1).zip(self.declared_result()) {
            Some((&mv, outcome)) => Err(Divergence::AfterResult {
                theirs: name(self.segment().end().index, mv),
                outcome,
            }),
            None => Ok(()),
        }
    }

    /// Requires another game from our start to have our moves and our result, as far as both go.
    fn require_agreement(&self, later: &Game) -> Result<(), Divergence> {
        let line = later.moves();
        self.require_same_moves(&line)?;
        let next = self.segment().mainline().nth(line.len());
        if let Some((theirs, next)) = later.declared_result().zip(next) {
            let ours = next.to_string();
            return Err(Divergence::EarlyResult { theirs, ours });
        }
        match later.segment().outcome().zip(self.segment().outcome()) {
            Some((theirs, ours))
                if line.len() == self.moves().len() && ours.winner != theirs.winner =>
            {
                Err(Divergence::Result { theirs, ours })
            }
            _ => Ok(()),
        }
    }

    /// The main line's result, if the board does not show it.
    fn declared_result(&self) -> Option<Outcome> {
        outcome::declared(&self.tree, self.segment().end().index)
    }

    /// Takes what is new in a game that agrees with this one.
    fn take_over(&mut self, later: &Game) -> Result<usize, GameError> {
        let (known, first_step) = (self.moves().len(), self.timeline.present());
        if self.lacks_remarks_of(later) {
            self.tell(Notice::EarlierNotesLeftOut);
        }
        let Some(new) = later.moves().len().checked_sub(known) else {
            self.tell(Notice::EarlierState);
            return Ok(0);
        };
        let is_open = self.declared_result().is_none();
        let result = later.declared_result().filter(|_| is_open);
        let end = self.segment().end().index;
        if (new > 0 || result.is_some()) && self.present != end {
            self.take(Step::Goto(end))?;
        }
        self.play_annotated(annotated_moves(later).split_off(known))?;
        self.require_room()?;
        if result.is_some() {
            self.take(Step::SetResult(Box::new(ResultChange {
                declared: result,
                termination: None,
            })))?;
        }
        self.take_lacking_tags(later)?;
        if self.timeline.present() == first_step {
            self.tell(Notice::NothingNew);
        }
        Ok(new)
    }

    /// Plays moves at the end of the main line. Their annotations are merged afterwards if they
    /// may meet a line that was prepared there, or a played move: a merge must know every played
    /// move to keep the remarks of its copies off it.
    fn play_annotated(&mut self, moves: Vec<SequelMove>) -> Result<(), GameError> {
        if self.tree.is_leaf(self.present) && !moves.iter().any(SequelMove::is_repeated) {
            return Ok(self.take_all(moves.into_iter().map(Step::from).collect())?);
        }
        for annotated in &moves {
            self.take(Step::Move(Played::plain(annotated.mv), Box::default()))?;
        }
        // This is the old end, unless the first move has settled an open turn at a new root.
        let start = Place::BackBy(moves.len()).find(&self.tree, self.present)?;
        let mut sequel = Game::new(&self.position_at(start));
        sequel.take_all(moves.into_iter().map(Step::from).collect())?;
        self.merge_at(start, &sequel).map(drop)
    }

    fn take_lacking_tags(&mut self, later: &Game) -> Result<(), GameError> {
        let known = |game: &Game| {
            let mut tags = game.tags();
            tags.retain(|name, _| is_tag_name(name) && game.tags.known(name).is_some());
            tags
        };
        let ours: HashSet<String> = known(self).keys().map(|it| it.to_lowercase()).collect();
        let mut lacking = known(later);
        lacking.retain(|name, _| !ours.contains(&name.to_lowercase()));
        for (name, value) in &lacking {
            self.set_tag(name, value)?;
        }
        if !lacking.is_empty() {
            self.tell(Notice::TagsTaken(lacking.into_keys().collect()));
        }
        Ok(())
    }

    /// Whether the moves that both games have bear a remark or a side line only in `other`.
    fn lacks_remarks_of(&self, other: &Game) -> bool {
        let mut pairs = vec![(other.root(), self.root())];
        while let Some((theirs, ours)) = pairs.pop() {
            if has_other_remarks(theirs, ours) {
                return true;
            }
            let new_moves_follow =
                ours.ends_main_line() && theirs.is_on_main_line() && !theirs.ends_main_line();
            if new_moves_follow {
                continue;
            }
            for child in theirs.children() {
                let reply = |mv| self.tree.find_reply(ours.index, mv);
                match child.last_move().and_then(reply) {
                    Some(node) => pairs.push((child, self.node_of(node))),
                    None => return true,
                }
            }
        }
        false
    }
}

impl SequelMove {
    /// Whether a side line has the same move, and so may begin with a copy of it.
    fn is_repeated(&self) -> bool {
        self.annotations.contains(&Annotation::Move(self.mv))
    }
}

impl From<SequelMove> for Step {
    fn from(annotated: SequelMove) -> Step {
        Step::Move(Played::plain(annotated.mv), annotated.annotations.into())
    }
}

impl From<Divergence> for GameError {
    fn from(divergence: Divergence) -> GameError {
        GameErrorKind::Diverges(Box::new(divergence)).into()
    }
}

/// Whether a node of another game has a comment or a NAG that our node lacks.
fn has_other_remarks(theirs: GameNode, ours: GameNode) -> bool {
    let comments: HashSet<&str> = ours.all_comments().into_iter().collect();
    let nags = ours.nags();
    theirs
        .all_comments()
        .iter()
        .any(|it| !comments.contains(it))
        || theirs.nags().iter().any(|it| !nags.contains(it))
}

fn annotated_moves(game: &Game) -> Vec<SequelMove> {
    let mut moves: Vec<SequelMove> = Vec::new();
    let mut depth = 0_usize;
    for annotation in game.segment().annotations() {
        match annotation {
            Annotation::Move(mv) if depth == 0 => {
                let annotations = Vec::new();
                moves.push(SequelMove { mv, annotations });
                continue;
            }
            Annotation::Open | Annotation::Continue => depth += 1,
            Annotation::Close => depth -= 1,
            _ => {}
        }
        if let Some(last) = moves.last_mut() {
            last.annotations.push(annotation);
        }
    }
    moves
}
