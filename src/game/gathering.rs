//! Many games made into one tree, to be merged into a game as one step.

use std::collections::HashMap;

use super::copies::Copies;
use super::merge::{CopyRemarks, merge};
use super::movetext::{LineWriter, OnDuplicate};
use super::tree::GameTree;
use super::{Annotation, Game, GameError, GameErrorKind, GameNode, NodeIndex, StepError};
use crate::rules::{Position, RepetitionKey};

/// Collects games in a scratch tree. Adding one takes no step, and costs time only for what that
/// game holds.
pub struct Gathering<'a> {
    /// The game that the others are for.
    target: &'a Game,
    target_positions: Option<Positions>,
    /// For each node of the target on the way to some game's start, the node that `gathered` has
    /// for it.
    paths: HashMap<NodeIndex, NodeIndex>,
    gathered: Game,
    positions: Positions,
    /// How many nodes of `gathered` are among `positions`.
    indexed: usize,
    copies: Copies,
    copy_remarks: CopyRemarks,
}

/// The first node at which a tree has each position: under each move number, and under `None`
/// whatever the number.
#[derive(Default)]
struct Positions(HashMap<(Situation, Option<u32>), NodeIndex>);

/// All that the moves from a position depend on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Situation {
    key: RepetitionKey,
    moves_left_in_turn: u64,
}

impl<'a> Gathering<'a> {
    pub fn new(target: &'a Game) -> Gathering<'a> {
        Gathering {
            target,
            target_positions: None,
            paths: HashMap::new(),
            gathered: Game::new(&target.root().position()),
            positions: Positions::default(),
            indexed: 0,
            copies: Copies::default(),
            copy_remarks: CopyRemarks::default(),
        }
    }

    /// Adds a game at the node that has its first position: in the target, or else in a game that
    /// was added earlier.
    pub fn add(&mut self, game: &Game) -> Result<(), GameError> {
        let start = self.start_of(game)?.ok_or(GameErrorKind::OtherStart)?;
        let first_move = game.root().children().find_map(GameNode::last_move);
        // A game from a later position is written as a side line, so that its opening comment goes
        // to that line and not to the move before it.
        let is_line = first_move.is_some() && start != self.gathered.root().index;
        let write = |writer: &mut LineWriter| {
            if writer.tree.parent(start).is_some() {
                writer.write(&Annotation::Onto(start))?;
            }
            if is_line {
                writer.write(&Annotation::Continue)?;
            }
            merge(
                &game.tree,
                game.root().index,
                writer,
                &mut self.copy_remarks,
            )?;
            if is_line {
                writer.write(&Annotation::Close)?;
            }
            Ok(())
        };
        let copies = &mut self.copies;
        (self.gathered).write_lines(first_move, copies, OnDuplicate::Share, write)?;
        self.gathered.require_room()
    }

    /// The lines of all games, from the first position of the target.
    pub fn finish(self) -> Game {
        self.gathered
    }

    fn start_of(&mut self, game: &Game) -> Result<Option<NodeIndex>, StepError> {
        let (target, start) = (self.target, game.root().position());
        if target.starts_as(game) {
            return Ok(Some(self.gathered.root().index));
        }
        if start.variant() != target.position.variant() {
            return Ok(None);
        }
        // The main line comes first among the descendants, and so is preferred.
        let in_target = self.target_positions.get_or_insert_with(|| {
            let mut positions = Positions::default();
            positions.add(&target.tree, target.root().descendants().map(|it| it.index));
            positions
        });
        if let Some(node) = in_target.find(&start) {
            return self.path_to(node).map(Some);
        }
        let tree = &self.gathered.tree;
        let unindexed = (self.indexed..tree.len()).map(|index| NodeIndex(index as u32));
        let after_moves = unindexed.filter(|&index| tree.parent(index).is_some());
        self.positions.add(tree, after_moves);
        self.indexed = tree.len();
        Ok(self.positions.find(&start))
    }

    /// Adds the moves that lead to a node of the target.
    fn path_to(&mut self, node: NodeIndex) -> Result<NodeIndex, StepError> {
        let tree = &self.target.tree;
        let is_new = |index: &NodeIndex| !self.paths.contains_key(index);
        let lacking: Vec<NodeIndex> = tree.backward(node).take_while(is_new).collect();
        let known = tree.backward(node).nth(lacking.len());
        let from = known.map_or(self.gathered.root().index, |known| self.paths[&known]);
        let gathered = &mut self.gathered.tree;
        let mut writer = LineWriter::new(gathered, &mut self.copies, from, OnDuplicate::Share);
        for index in lacking.into_iter().rev() {
            if let Some(mv) = tree.move_to(index) {
                writer.write(&Annotation::Move(mv))?;
            }
            self.paths.insert(index, writer.node());
        }
        Ok(writer.node())
    }
}

impl Positions {
    fn add(&mut self, tree: &GameTree, nodes: impl Iterator<Item = NodeIndex>) {
        for node in nodes {
            let packed = &tree[node].position;
            let situation = situation(&packed.unpack());
            for number in [Some(packed.fullmove_number()), None] {
                self.0.entry((situation, number)).or_insert(node);
            }
        }
    }

    fn find(&self, position: &Position) -> Option<NodeIndex> {
        let numbers = [Some(position.move_number().number), None];
        let find = |number| self.0.get(&(situation(position), number)).copied();
        numbers.into_iter().find_map(find)
    }
}

fn situation(position: &Position) -> Situation {
    Situation {
        key: position.pack().repetition_key(),
        moves_left_in_turn: position.moves_left(),
    }
}
