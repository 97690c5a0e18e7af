//! Which nodes the same moves lead to. Twins make several such copies, and so do their replies.

use std::collections::HashMap;

use super::tree::{GameTree, NodeIndex};
use crate::rules::Move;

/// An index of originals and copies. It is filled as it is asked, so that each node is looked at
/// once however deep its twins nest, and a tree without twins leaves it empty. While it is in use,
/// `add` must be told of every new node.
#[derive(Default)]
pub struct Copies {
    /// The original of each node that has been reached: its first copy in the order of choices.
    originals: HashMap<NodeIndex, NodeIndex>,
    /// The other copies of an original.
    others: HashMap<NodeIndex, Vec<NodeIndex>>,
    /// For an original whose replies are known, the original that each move leads to.
    replies: HashMap<NodeIndex, HashMap<Move, NodeIndex>>,
    /// The first child of a node by a move, for each original in `replies` and each of its copies.
    children: HashMap<(NodeIndex, Move), NodeIndex>,
}

impl Copies {
    /// The first of all nodes that the same moves lead to as to this one.
    pub fn original(&mut self, tree: &GameTree, node: NodeIndex) -> NodeIndex {
        if !tree.has_twins() {
            return node;
        }
        let is_new = |index: &NodeIndex| !self.originals.contains_key(index);
        let unreached: Vec<NodeIndex> = tree.backward(node).take_while(is_new).collect();
        for index in unreached.into_iter().rev() {
            if let Some(parent) = tree.parent(index) {
                self.learn_replies(tree, self.originals[&parent]);
            }
            self.originals.entry(index).or_insert(index);
        }
        self.originals[&node]
    }

    pub fn is_copy(&mut self, tree: &GameTree, node: NodeIndex) -> bool {
        self.original(tree, node) != node
    }

    /// The copies of a node's original.
    pub fn others(&mut self, tree: &GameTree, node: NodeIndex) -> &[NodeIndex] {
        let original = self.original(tree, node);
        self.others.get(&original).map_or(&[], Vec::as_slice)
    }

    /// A node's own first child by a move.
    pub fn child(&mut self, tree: &GameTree, parent: NodeIndex, mv: Move) -> Option<NodeIndex> {
        if !tree.has_twins() {
            return tree.children_by(parent, mv).next();
        }
        let original = self.original(tree, parent);
        self.learn_replies(tree, original);
        self.children.get(&(parent, mv)).copied()
    }

    /// The node that a move leads to from this one, or else from any copy of this one.
    pub fn reply(&mut self, tree: &GameTree, parent: NodeIndex, mv: Move) -> Option<NodeIndex> {
        self.child(tree, parent, mv).or_else(|| {
            let original = self.original(tree, parent);
            self.replies.get(&original)?.get(&mv).copied()
        })
    }

    /// Takes note of a node that has just been added.
    pub fn add(&mut self, tree: &GameTree, node: NodeIndex) {
        let original = tree.parent(node).and_then(|it| self.originals.get(&it));
        if let Some(&original) = original.filter(|it| self.replies.contains_key(it)) {
            self.enter(tree, original, node);
        }
    }

    fn learn_replies(&mut self, tree: &GameTree, original: NodeIndex) {
        if self.replies.contains_key(&original) {
            return;
        }
        self.replies.insert(original, HashMap::new());
        let others = self.others.get(&original).cloned().unwrap_or_default();
        for parent in [original].into_iter().chain(others) {
            for child in tree.children(parent) {
                self.enter(tree, original, child);
            }
        }
    }

    /// Files a node among the replies to the original of its parent.
    fn enter(&mut self, tree: &GameTree, parents_original: NodeIndex, node: NodeIndex) {
        let Some(edge) = tree[node].edge else {
            return;
        };
        self.children.entry((edge.parent, edge.mv)).or_insert(node);
        let replies = self.replies.entry(parents_original).or_default();
        let original = *replies.entry(edge.mv).or_insert(node);
        self.originals.insert(node, original);
        if original != node {
            self.others.entry(original).or_default().push(node);
        }
    }
}
