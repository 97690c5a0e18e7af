//! A game is a tree of moves and one position in it, the present. It is edited in memory.
//!
//! The methods in `edit` check what is asked and turn it into a `Step`. `outside` does so for a
//! board that another program has changed, and `continuation` for a later state of the game; both
//! ask `explanation`. `apply` says what each step does to the tree. The `timeline` keeps the steps,
//! to undo and redo them, and the history file stores them. Games that are never stored skip the
//! timeline: in `of_line`, `look_at` and a `Gathering`.

mod amend;
mod apply;
mod continuation;
mod copies;
mod edit;
mod equality;
mod error;
mod explanation;
mod gathering;
mod legacy;
mod merge;
mod movetext;
mod node;
mod node_id;
mod notice;
mod numbering;
mod outcome;
mod outside;
mod place;
mod segment;
mod step;
mod strip;
mod tags;
mod timeline;
mod tree;

use std::collections::BTreeMap;
use std::{fmt, mem};

pub use continuation::Divergence;
pub use error::{GameError, GameErrorKind};
pub use explanation::{Explanation, Provenance};
pub use gathering::Gathering;
pub use movetext::Additions;
pub use node::GameNode;
pub use node_id::NodeId;
pub use notice::{Finding, Medium, Notice};
pub use numbering::Numbering;
pub use place::{NotAPlace, Place};
pub use segment::{ScoreItem, Segment};
pub use step::{
    Amendment, Annotation, Beginning, GameOrigin, NumberedStep, Played, ResultChange, SecondMarks,
    Step, StepError, TagChange,
};
pub use strip::Strip;
pub use tags::{
    DERIVED_TAGS, Finish, ROSTER, TERMINATION, TagSet, Tags, fit_the_limit, is_tag_name,
    standard_name,
};
pub use timeline::Bookmark;
use timeline::Timeline;
use tree::{Captures, GameTree, Savepoint};
pub use tree::{NodeIndex, Remark};

use crate::board::{Board, Color, Piece};
use crate::rules::{Mode, Move, Outcome, Position, Variant};

/// A game with its side lines, notes and tags, and one position in it: the present.
///
/// Every change is a step that [`Game::undo`] takes back, and one that fails changes nothing.
///
/// ```
/// let mut game = boardedit::Game::new(&boardedit::Variant::STANDARD.start());
/// game.play_moves("1. f3 e5 2. g4 Qh4")?;
/// assert_eq!(game.moves().len(), 4);
/// assert_eq!(game.last_move().unwrap().to_string(), "d8h4");
/// assert_eq!(game.outcome().unwrap().result(), "0-1");
/// # Ok::<(), boardedit::GameError>(())
/// ```
#[derive(Clone)]
pub struct Game {
    tree: GameTree,
    present: NodeIndex,
    /// The present node's position, unpacked.
    position: Position,
    tags: TagSet,
    /// How the tree, the present and the tags stood before each step since the game began.
    checkpoints: Vec<Checkpoint>,
    timeline: Timeline,
    /// The side to move, by a cell beside the board. No step sets this, and no history stores it.
    stated_turn: Option<Color>,
    /// What this game lacks, if it is a stripped copy of another.
    stripped: Strip,
    unrecorded: Option<outside::Unrecorded>,
    notices: Vec<Notice>,
}

#[derive(Clone, Copy, Debug)]
struct Checkpoint {
    present: NodeIndex,
    tree: Savepoint,
    tag_changes: usize,
}

/// The moves that lead to the present by turns and without an edit: what UCI can express.
pub struct LineToPresent {
    pub start: Position,
    pub moves: Vec<Move>,
}

impl Game {
    /// A game that starts from a position.
    pub fn new(start: &Position) -> Game {
        let mut game = Game::blank();
        game.new_game(start);
        game
    }

    /// The present position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The node of the present position.
    pub fn present(&self) -> GameNode<'_> {
        self.node_of(self.present)
    }

    /// The node of the first position, or of the last edit.
    pub fn root(&self) -> GameNode<'_> {
        self.node_of(self.tree.root(self.present))
    }

    /// The node with this id; `None` if the game does not have it, or no longer.
    pub fn node(&self, id: NodeId) -> Option<GameNode<'_>> {
        self.node_at(Place::Node(id)).ok()
    }

    /// The node at a place, as seen from the present.
    ///
    /// ```
    /// let game = boardedit::Game::from_pgn("1. e4 e5 2. Nf3 *")?;
    /// assert_eq!(game.node_at("1...".parse()?)?.to_string(), "1... e5");
    /// assert_eq!(game.node_at("3".parse()?).unwrap_err().code(), "no-such-move");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn node_at(&self, place: Place) -> Result<GameNode<'_>, GameError> {
        Ok(self.node_of(place.find(&self.tree, self.present)?))
    }

    /// The move that led to the present position, if a move did.
    pub fn last_move(&self) -> Option<Move> {
        self.present().last_move()
    }

    /// The main line, from the first position or the last edit.
    pub fn moves(&self) -> Vec<Move> {
        let mainline = self.segment().mainline();
        mainline.filter_map(GameNode::last_move).collect()
    }

    /// The comments after the last move, or before the game at its start.
    pub fn comments(&self) -> Vec<&str> {
        self.present().comments()
    }

    /// The PGN tags that do not follow from the moves, by name. A tag about an ending is
    /// among them only while the main line ends so.
    pub fn tags(&self) -> BTreeMap<String, String> {
        self.segment().tags()
    }

    /// A player's name, if the tags have it.
    pub fn player(&self, side: Color) -> Option<&str> {
        self.tags.known(&side.to_string())
    }

    /// The pieces of `color` that have been captured, pawns first.
    pub fn captured(&self, color: Color) -> impl Iterator<Item = Piece> + use<> {
        self.tree[self.present].captured.of(color)
    }

    /// The result at the present position, if there is one.
    ///
    /// Insufficient material, fivefold repetition and the 75-move rule are reported
    /// here but forbid no move: study positions and real games go on past them.
    pub fn outcome(&self) -> Option<Outcome> {
        outcome::at(&self.tree, self.present, &self.position)
    }

    /// The draw that can be claimed now, by threefold repetition or fifty moves.
    pub fn claimable_draw(&self) -> Option<Outcome> {
        let claim = outcome::claim(&self.tree, self.present, &self.position);
        claim.filter(|_| self.ending().is_none())
    }

    /// The side whose offer of a draw stands.
    pub fn draw_offer(&self) -> Option<Color> {
        let offer = self.tree[self.present].data.draw_offer;
        offer.filter(|_| self.ending().is_none())
    }

    /// This game with another position as its present; `None` if it has no such place.
    ///
    /// ```
    /// let game = boardedit::Game::from_pgn("1. e4 e5 2. Nf3 *")?;
    /// let earlier = game.at("1...".parse()?).unwrap();
    /// assert_eq!(earlier.last_move().unwrap().to_string(), "e7e5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn at(&self, place: Place) -> Option<Game> {
        self.seen_from(place).ok()
    }

    /// What a user should be told since this was last asked: a wrong move number, a side line
    /// that was started, steps that were cut off.
    pub fn take_remarks(&mut self) -> Vec<String> {
        self.take_notices().iter().map(Notice::to_string).collect()
    }
}

impl Game {
    /// An empty board with no step yet, for the first step to replace.
    pub(crate) fn blank() -> Game {
        let position = Position::from_board(Variant::STANDARD, Board::empty());
        let mut tree = GameTree::default();
        Game {
            present: tree.add_root(position.pack(), Captures::default()),
            tree,
            position,
            tags: TagSet::default(),
            checkpoints: Vec::new(),
            timeline: Timeline::default(),
            stated_turn: None,
            stripped: Strip::default(),
            unrecorded: None,
            notices: Vec::new(),
        }
    }

    pub(crate) fn seen_from(&self, place: Place) -> Result<Game, GameError> {
        let mut game = self.clone();
        game.look_at(place)?;
        Ok(game)
    }

    /// Moves the present without taking a step, in a game that is not to be stored.
    pub(crate) fn look_at(&mut self, place: Place) -> Result<(), GameError> {
        self.stand_at(place.find(&self.tree, self.present)?);
        Ok(())
    }

    /// The side to move, if the position or the sheet says whose move it is.
    pub(crate) fn known_turn(&self) -> Option<Color> {
        self.position.turn().or(self.stated_turn)
    }

    /// Takes an open turn to be `side`'s from now on.
    pub(crate) fn state_turn(&mut self, side: Option<Color>) {
        self.stated_turn = side;
        self.stand_at(self.present);
    }

    /// The result that forbids further moves.
    pub(crate) fn ending(&self) -> Option<Outcome> {
        outcome::declared(&self.tree, self.present).or_else(|| self.position.ending())
    }

    /// The moves of the side to move, and in free mode of the other too.
    pub(crate) fn legal_moves(&self, mode: Mode) -> Vec<Move> {
        self.legal_moves_at(self.present, mode)
    }

    fn legal_moves_at(&self, node: NodeIndex, mode: Mode) -> Vec<Move> {
        let position = self.position_at(node);
        if outcome::declared(&self.tree, node).is_some() || position.ending().is_some() {
            return Vec::new();
        }
        let mut moves = position.legal_moves();
        if mode == Mode::Free {
            moves.extend(position.settled_for(!position.side()).legal_moves());
        }
        moves
    }

    pub(crate) fn line(&self) -> LineToPresent {
        LineToPresent {
            start: self.root().position(),
            moves: self.tree.moves_to(self.present),
        }
    }

    /// The segment that holds the present.
    pub(crate) fn segment(&self) -> Segment<'_> {
        Segment::of(self.root())
    }

    /// Every segment that has moves or a result, and the present one in any case.
    pub(crate) fn segments(&self) -> impl Iterator<Item = Segment<'_>> {
        let is_wanted = |&index: &NodeIndex| {
            let has_content = !self.tree.is_leaf(index) || self.tree[index].data.declared.is_some();
            self.tree.parent(index).is_none() && (has_content || index == self.root().index)
        };
        let roots = self.tree.indices().filter(is_wanted);
        roots.map(|root| Segment::of(self.node_of(root)))
    }

    pub(crate) fn has_moves(&self) -> bool {
        self.tree.indices().any(|index| !self.tree.is_leaf(index))
    }

    /// `Morphy - Duke of Brunswick`, if either is named.
    pub(crate) fn players(&self) -> Option<String> {
        let [white, black] = Color::BOTH.map(|side| self.player(side));
        white.or(black)?;
        let [white, black] = [white, black].map(|name| name.unwrap_or("?"));
        Some(format!("{white} - {black}"))
    }

    pub(crate) fn tell(&mut self, notice: Notice) {
        self.notices.push(notice);
    }

    pub(crate) fn take_notices(&mut self) -> Vec<Notice> {
        mem::take(&mut self.notices)
    }

    fn node_of(&self, index: NodeIndex) -> GameNode<'_> {
        GameNode { game: self, index }
    }

    fn position_at(&self, index: NodeIndex) -> Position {
        let mut position = self.tree[index].position.unpack();
        if let Some(side) = self.stated_turn {
            position.presume(side);
        }
        position
    }

    fn stand_at(&mut self, index: NodeIndex) {
        self.present = index;
        self.position = self.position_at(index);
    }
}

/// `Debug` prints the score, since the arena and the journals would fill pages.
impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Game")
            .field("tags", &self.tags())
            .field("start", &self.root().position().fen())
            .field("moves", &self.segment().annotations())
            .field("present", &self.present())
            .field("outcome", &self.segment().outcome())
            .finish_non_exhaustive()
    }
}
