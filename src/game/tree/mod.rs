//! The tree of moves: an arena of nodes, with a journal by which any change is taken back.

mod remarks;

use std::collections::HashMap;
use std::ops::Index;
use std::{iter, mem};

use remarks::RemarkIndex;
pub use remarks::{ListedRemark, Remark, RemarkList, Remarks};

use super::node_id::{CurrentGeneration, Generation, NodeId};
use crate::board::{Color, Piece};
use crate::notation::MoveNumber;
use crate::rules::{Move, Outcome, PackedPosition, Position, RepetitionKey};

/// Room for nearly any game that is played, so that the arena is allocated once.
const USUAL_NODES: usize = 320;

/// Nodes are numbered from 0 as they are added. The history names them by that number, so the
/// order in which a step adds nodes is part of its format and must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeIndex(pub u32);

/// A position. One that no move led to is the root of a segment: the start, or an edit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TreeNode {
    pub edge: Option<Edge>,
    pub position: PackedPosition,
    pub captured: Captures,
    pub data: NodeData,
    segment: u32,
    /// How many moves lead here from the root.
    ply: u32,
    generation: Generation,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub parent: NodeIndex,
    pub mv: Move,
}

/// What later steps may change about a node.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct NodeData {
    pub draw_offer: Option<Color>,
    /// A result that the board does not show, which counts only while the mainline ends here.
    pub declared: Option<Outcome>,
    pub remarks: Remarks,
    /// A mainline that reaches this node ends here: the moves that go on from it were not played.
    stops_mainline: bool,
    first_child: Option<NodeIndex>,
    last_child: Option<NodeIndex>,
    next_sibling: Option<NodeIndex>,
}

/// How many pieces of each kind have been taken.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Captures([[u8; 6]; 2]);

#[derive(Clone, Debug, Default)]
pub struct GameTree {
    nodes: Vec<TreeNode>,
    /// Each segment's mainline from its root on, so that no step has to walk it.
    mainlines: Vec<Vec<NodeIndex>>,
    remarks: Vec<ListedRemark>,
    remark_index: RemarkIndex,
    /// The earliest twin: a node with the same parent and the same move as another. Most trees have
    /// none, which spares `find_reply` a search.
    first_twin: Option<NodeIndex>,
    /// The data that each revision replaced.
    journal: Vec<(NodeIndex, NodeData)>,
    /// How many nodes there were at the last savepoint. Newer nodes need no journal.
    saved_nodes: usize,
    /// How many nodes show each position, in a variant where any old position can return.
    occurrences: HashMap<RepetitionKey, usize>,
    generation: CurrentGeneration,
    /// Whether a node has ever been put out of sight, by deleting or amending its move. Until then,
    /// `find` need not walk.
    has_hidden: bool,
}

/// How far a tree had grown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Savepoint {
    nodes: usize,
    remarks: usize,
    journal: usize,
    saved_nodes: usize,
}

impl Savepoint {
    /// Whether the tree had a node by then.
    pub fn held(self, index: NodeIndex) -> bool {
        (index.0 as usize) < self.nodes
    }
}

impl Index<NodeIndex> for GameTree {
    type Output = TreeNode;

    fn index(&self, index: NodeIndex) -> &TreeNode {
        &self.nodes[index.0 as usize]
    }
}

/// Reading the tree.
impl GameTree {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn holds(&self, index: NodeIndex) -> bool {
        index.0 < self.next_index().0
    }

    pub fn id_of(&self, index: NodeIndex) -> NodeId {
        let generation = self[index].generation;
        NodeId { index, generation }
    }

    /// The node with this id, if it is in sight from `root`.
    pub fn find(&self, id: NodeId, root: NodeIndex) -> Option<NodeIndex> {
        let index = id.index;
        let is_known = self.holds(index) && self.id_of(index) == id;
        (is_known && self.root(index) == root && self.is_in_sight(index)).then_some(index)
    }

    /// Every node, those that were deleted included.
    pub fn indices(&self) -> impl DoubleEndedIterator<Item = NodeIndex> + use<> {
        (0..self.next_index().0).map(NodeIndex)
    }

    pub fn parent(&self, index: NodeIndex) -> Option<NodeIndex> {
        Some(self[index].edge?.parent)
    }

    pub fn move_to(&self, index: NodeIndex) -> Option<Move> {
        Some(self[index].edge?.mv)
    }

    /// The number of the move that leads to a node.
    pub fn number_of(&self, index: NodeIndex) -> Option<MoveNumber> {
        let before = &self[self.parent(index)?].position;
        Some(MoveNumber {
            number: before.fullmove_number(),
            side: before.side(),
        })
    }

    /// The moves that lead to a node from its root.
    pub fn moves_to(&self, index: NodeIndex) -> Vec<Move> {
        let mut moves: Vec<Move> = self
            .backward(index)
            .filter_map(|index| self.move_to(index))
            .collect();
        moves.reverse();
        moves
    }

    pub fn san_of(&self, index: NodeIndex) -> Option<String> {
        let Edge { parent, mv } = self[index].edge?;
        Some(self[parent].position.unpack().san(mv))
    }

    /// `12... Nf6`, or `the start`.
    pub fn name_of(&self, index: NodeIndex) -> String {
        match self.number_of(index).zip(self.san_of(index)) {
            Some((number, san)) => format!("{number} {san}"),
            None => "the start".into(),
        }
    }

    /// The piece that the move to a node captured.
    pub fn victim(&self, index: NodeIndex) -> Option<Piece> {
        let Edge { parent, mv } = self[index].edge?;
        self[parent].position.unpack().victim(mv)
    }

    /// The moves played from a node, the first choice first.
    pub fn children(&self, parent: NodeIndex) -> impl Iterator<Item = NodeIndex> {
        iter::successors(self[parent].data.first_child, |&child| {
            self[child].data.next_sibling
        })
    }

    /// The children that a move leads to. Twins make several, as where an annotator began a
    /// variation with the move that it stands beside.
    pub fn children_by(&self, parent: NodeIndex, mv: Move) -> impl Iterator<Item = NodeIndex> {
        self.children(parent)
            .filter(move |&child| self.move_to(child) == Some(mv))
    }

    /// The node that a move leads to from this one, or from any other that the same moves reach.
    pub fn find_reply(&self, parent: NodeIndex, mv: Move) -> Option<NodeIndex> {
        self.children_by(parent, mv).next().or_else(|| {
            self.first_twin?;
            let mut reached = vec![self.root(parent)];
            for step in self.moves_to(parent).into_iter().chain([mv]) {
                let replies = reached
                    .iter()
                    .flat_map(|&index| self.children_by(index, step));
                reached = replies.collect();
            }
            reached.first().copied()
        })
    }

    pub fn has_twins(&self) -> bool {
        self.first_twin.is_some()
    }

    pub fn is_leaf(&self, index: NodeIndex) -> bool {
        self[index].data.first_child.is_none()
    }

    pub fn is_first_choice(&self, index: NodeIndex) -> bool {
        self.parent(index)
            .is_none_or(|parent| self[parent].data.first_child == Some(index))
    }

    /// A node, and those that lead to it, back to the root.
    pub fn backward(&self, from: NodeIndex) -> impl Iterator<Item = NodeIndex> {
        iter::successors(Some(from), |&index| self.parent(index))
    }

    /// A node, and those that follow it by first choices.
    pub fn onward(&self, from: NodeIndex) -> impl Iterator<Item = NodeIndex> {
        iter::successors(Some(from), |&index| self[index].data.first_child)
    }

    /// The mainline of a node's segment, which starts with the root and so is never empty.
    pub fn mainline(&self, index: NodeIndex) -> &[NodeIndex] {
        &self.mainlines[self[index].segment as usize]
    }

    pub fn root(&self, index: NodeIndex) -> NodeIndex {
        self.mainline(index)[0]
    }

    pub fn mainline_end(&self, index: NodeIndex) -> NodeIndex {
        let mainline = self.mainline(index);
        mainline[mainline.len() - 1]
    }

    pub fn is_on_mainline(&self, index: NodeIndex) -> bool {
        self.mainline(index).get(self[index].ply as usize) == Some(&index)
    }

    pub fn ends_mainline(&self, index: NodeIndex) -> bool {
        self.mainline_end(index) == index
    }

    /// How many nodes on all lines show a position. Only variants that put captured pieces back
    /// keep this count.
    pub fn occurrences(&self, key: RepetitionKey) -> usize {
        self.occurrences.get(&key).copied().unwrap_or(0)
    }

    /// Whether every move that leads to a node is still among its parent's choices.
    fn is_in_sight(&self, index: NodeIndex) -> bool {
        let is_a_choice = |child| {
            let mut choices = self
                .parent(child)
                .into_iter()
                .flat_map(|it| self.children(it));
            choices.any(|choice| choice == child)
        };
        let mut side_line = self
            .backward(index)
            .take_while(|&it| !self.is_on_mainline(it));
        !self.has_hidden || side_line.all(is_a_choice)
    }

    fn next_index(&self) -> NodeIndex {
        NodeIndex(self.nodes.len() as u32)
    }
}

/// Changing the tree.
impl GameTree {
    pub fn add_root(&mut self, position: PackedPosition, captured: Captures) -> NodeIndex {
        let segment = self.mainlines.len() as u32;
        self.mainlines.push(vec![self.next_index()]);
        self.push(TreeNode {
            edge: None,
            position,
            captured,
            data: NodeData::default(),
            segment,
            ply: 0,
            generation: self.generation.0,
        })
    }

    /// Adds a move as the last choice at `parent`, and makes it on `position`, which is the
    /// parent's.
    pub fn add_move(&mut self, parent: NodeIndex, position: &mut Position, mv: Move) -> NodeIndex {
        let is_lost = |_: &Piece| !position.variant().puts_back();
        let victim = position.victim(mv).filter(is_lost);
        position.make(mv);
        if !self.has_twins() && self.children_by(parent, mv).next().is_some() {
            self.first_twin = Some(self.next_index());
        }
        let child = self.push(TreeNode {
            edge: Some(Edge { parent, mv }),
            position: position.pack(),
            captured: self[parent].captured.with(victim),
            data: NodeData::default(),
            segment: self[parent].segment,
            ply: self[parent].ply + 1,
            generation: self.generation.0,
        });
        self.link(parent, child);
        self.retrace_mainline(parent);
        child
    }

    /// The data of a node, to be changed. The journal keeps what it was.
    pub fn revise(&mut self, index: NodeIndex) -> &mut NodeData {
        let data = &mut self.nodes[index.0 as usize].data;
        if (index.0 as usize) < self.saved_nodes {
            self.journal.push((index, *data));
        }
        data
    }

    /// Changes a node's choices. A node that is left out stays in the arena, out of sight.
    pub fn reorder(&mut self, parent: NodeIndex, change: impl FnOnce(&mut Vec<NodeIndex>)) {
        let mut children: Vec<NodeIndex> = self.children(parent).collect();
        let count = children.len();
        change(&mut children);
        self.has_hidden |= children.len() < count;
        let data = self.revise(parent);
        data.first_child = None;
        data.last_child = None;
        for child in children {
            self.revise(child).next_sibling = None;
            self.link(parent, child);
        }
        self.retrace_mainline(parent);
    }

    /// Makes the mainline go through a node.
    pub fn promote(&mut self, mut index: NodeIndex) {
        while !self.is_on_mainline(index)
            && let Some(parent) = self.parent(index)
        {
            if !self.is_first_choice(index) {
                self.reorder(parent, |choices| {
                    choices.retain(|&choice| choice != index);
                    choices.insert(0, index);
                });
            }
            if self[parent].data.stops_mainline {
                self.revise(parent).stops_mainline = false;
                self.retrace_mainline(parent);
            }
            index = parent;
        }
    }

    /// Makes the mainline go to a node and no farther.
    pub fn end_mainline_at(&mut self, index: NodeIndex) {
        let goes_on = !self.is_leaf(index);
        if self[index].data.stops_mainline != goes_on {
            self.revise(index).stops_mainline = goes_on;
            self.retrace_mainline(index);
        }
        self.promote(index);
    }

    pub fn savepoint(&mut self) -> Savepoint {
        Savepoint {
            nodes: self.nodes.len(),
            remarks: self.remarks.len(),
            journal: self.journal.len(),
            saved_nodes: mem::replace(&mut self.saved_nodes, self.nodes.len()),
        }
    }

    /// Takes back all that was done since the savepoint.
    pub fn roll_back(&mut self, savepoint: Savepoint) {
        let revisions = self.journal.split_off(savepoint.journal);
        for &(index, data) in revisions.iter().rev() {
            self.nodes[index.0 as usize].data = data;
        }
        for node in self.nodes.drain(savepoint.nodes..) {
            if node.edge.is_none() {
                self.mainlines.pop();
            }
            let key = node.position.repetition_key();
            if let Some(count @ 2..) = self.occurrences.remove(&key) {
                self.occurrences.insert(key, count - 1);
            }
        }
        for (index, _) in revisions {
            if self.holds(index) {
                self.retrace_mainline(index);
            }
        }
        self.first_twin = self.first_twin.filter(|&twin| self.holds(twin));
        self.remarks.truncate(savepoint.remarks);
        self.remark_index.forget_from(savepoint.remarks);
        self.saved_nodes = savepoint.saved_nodes;
        self.generation = CurrentGeneration::default();
    }

    fn push(&mut self, node: TreeNode) -> NodeIndex {
        if node.position.variant().puts_back() {
            let key = node.position.repetition_key();
            *self.occurrences.entry(key).or_default() += 1;
        }
        let index = self.next_index();
        self.nodes
            .reserve(USUAL_NODES.saturating_sub(self.nodes.len()));
        self.nodes.push(node);
        index
    }

    fn link(&mut self, parent: NodeIndex, child: NodeIndex) {
        let data = self.revise(parent);
        data.first_child.get_or_insert(child);
        if let Some(sibling) = data.last_child.replace(child) {
            self.revise(sibling).next_sibling = Some(child);
        }
    }

    /// Brings the mainline up to date after a change to the choices at a node.
    fn retrace_mainline(&mut self, from: NodeIndex) {
        let TreeNode { segment, ply, .. } = self[from];
        let successor = |index: &NodeIndex| {
            let data = &self.nodes[index.0 as usize].data;
            data.first_child.filter(|_| !data.stops_mainline)
        };
        let mainline = &mut self.mainlines[segment as usize];
        let ply = ply as usize;
        if mainline.get(ply) == Some(&from) && mainline.get(ply + 1).copied() != successor(&from) {
            mainline.truncate(ply);
            mainline.extend(iter::successors(Some(from), successor));
        }
    }
}

impl Captures {
    fn with(mut self, victim: Option<Piece>) -> Captures {
        if let Some(victim) = victim {
            let count = &mut self.0[victim.color as usize][victim.role as usize];
            *count = count.saturating_add(1);
        }
        self
    }

    /// The pieces of `color`, pawns first.
    pub fn of(self, color: Color) -> impl Iterator<Item = Piece> {
        let pieces = Piece::all().filter(move |piece| piece.color == color);
        pieces
            .zip(self.0[color as usize])
            .flat_map(|(piece, count)| iter::repeat_n(piece, count.into()))
    }
}
