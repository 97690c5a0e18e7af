//! Writing one tree into another, so that what both have is there once.
//!
//! All choices are made here, and a history stores only the movetext that comes of them. So these
//! rules can change without changing what an old merge replays to.

use std::collections::{HashMap, HashSet};

use super::copies::Copies;
use super::movetext::LineWriter;
use super::tree::{GameTree, NodeIndex, Remark, RemarkList};
use super::{Annotation, StepError};
use crate::notation::{Nag, NagKind};
use crate::rules::Move;

/// What the copies of each move have between them, filed under the original. One index serves all
/// the games of a merge.
#[derive(Default)]
pub struct CopyRemarks(HashMap<NodeIndex, OnCopies>);

#[derive(Default)]
struct OnCopies {
    /// Every remark that PGN shows beside one of the copies.
    remarks: HashSet<Remark>,
    /// The copies, by the move that each goes on with, which tells one side line from another.
    by_reply: HashMap<Option<Move>, NodeIndex>,
}

/// What is still to be written. Every index is a node of the source.
enum MergeTask<'a> {
    Write(Annotation),
    /// A move that opens a variation.
    Alternative(NodeIndex),
    /// A move that goes on with the line.
    FirstChoice(NodeIndex),
    Remark(NodeIndex, &'a Remark),
    /// All that follows a node.
    Replies(NodeIndex),
}

struct Merger<'a, 'w> {
    source: &'a GameTree,
    source_copies: Copies,
    /// The nodes of the source that are copies or follow one.
    past_copies: HashSet<NodeIndex>,
    /// The nodes among `past_copies` that repeat a move of the source, or of the tree's main line.
    repeats: HashSet<NodeIndex>,
    writer: &'a mut LineWriter<'w>,
    copy_remarks: &'a mut CopyRemarks,
    /// How many nodes the tree had before the merge.
    old_nodes: usize,
}

/// Writes all that follows `root` in `source`, from where the writer stands.
pub fn merge(
    source: &GameTree,
    root: NodeIndex,
    writer: &mut LineWriter,
    copy_remarks: &mut CopyRemarks,
) -> Result<(), StepError> {
    let mut merger = Merger {
        source,
        source_copies: Copies::default(),
        past_copies: HashSet::new(),
        repeats: HashSet::new(),
        old_nodes: writer.tree.len(),
        writer,
        copy_remarks,
    };
    let mut tasks = vec![MergeTask::Replies(root)];
    tasks.extend(merger.after_move(root, Vec::new()).into_iter().rev());
    while let Some(task) = tasks.pop() {
        match task {
            MergeTask::Write(annotation) => merger.writer.write(&annotation)?,
            MergeTask::Alternative(node) => merger.alternative(node)?,
            MergeTask::FirstChoice(node) => merger.first_choice(node)?,
            MergeTask::Remark(node, remark) => merger.remark(node, remark),
            MergeTask::Replies(node) => tasks.extend(merger.replies(node).into_iter().rev()),
        }
    }
    Ok(())
}

/// The order in which the source is written.
impl<'a> Merger<'a, '_> {
    fn replies(&self, node: NodeIndex) -> Vec<MergeTask<'a>> {
        let mut choices = self.source.children(node);
        let Some(first) = choices.next() else {
            return Vec::new();
        };
        let ends_mainline = self.source.ends_mainline(first);
        let mut variations = Vec::new();
        if ends_mainline && !self.source.is_leaf(first) {
            let opening = MergeTask::Write(Annotation::Continue);
            variations.push(vec![opening, MergeTask::Replies(first)]);
        }
        for other in choices {
            let mut variation = vec![
                MergeTask::Write(Annotation::Open),
                MergeTask::Alternative(other),
            ];
            variation.extend(self.after_move(other, Vec::new()));
            variation.push(MergeTask::Replies(other));
            variations.push(variation);
        }
        let mut tasks = vec![MergeTask::FirstChoice(first)];
        tasks.extend(self.after_move(first, variations));
        tasks.extend((!ends_mainline).then_some(MergeTask::Replies(first)));
        tasks
    }

    /// A move's remarks, with each variation where it stood among the comments.
    fn after_move(
        &self,
        node: NodeIndex,
        variations: Vec<Vec<MergeTask<'a>>>,
    ) -> Vec<MergeTask<'a>> {
        let remarks = self.source[node].data.remarks;
        let nags = listed(self.source, remarks.nags);
        let mut tasks: Vec<MergeTask> = nags.map(|nag| MergeTask::Remark(node, nag)).collect();
        let mut comments = self.source.remarks(remarks.comments).into_iter().peekable();
        for (variation, earlier) in variations.into_iter().zip(0..) {
            while let Some(comment) = comments.next_if(|it| it.variations <= earlier) {
                tasks.push(MergeTask::Remark(node, &comment.remark));
            }
            tasks.extend(variation);
            tasks.push(MergeTask::Write(Annotation::Close));
        }
        tasks.extend(comments.map(|comment| MergeTask::Remark(node, &comment.remark)));
        tasks
    }
}

/// Writing one move or one remark.
impl<'a> Merger<'a, '_> {
    /// Writes a move that goes on with the line. Only the first move of a line takes remarks before
    /// it, so a move that has any is first written as a line of its own.
    fn first_choice(&mut self, node: NodeIndex) -> Result<(), StepError> {
        if self.writer.is_opening() || self.source[node].data.remarks.starting.is_empty() {
            return self.alternative(node);
        }
        self.writer.write(&Annotation::Continue)?;
        self.alternative(node)?;
        let written = self.writer.node();
        self.writer.write(&Annotation::Close)?;
        self.follow(self.move_to(node)?, Some(written))
    }

    /// Writes a move with the remarks before it.
    fn alternative(&mut self, node: NodeIndex) -> Result<(), StepError> {
        let (mv, parent) = (self.move_to(node)?, self.writer.node());
        let stored = self.writer.copies.reply(self.writer.tree, parent, mv);
        let starting = listed(self.source, self.source[node].data.remarks.starting);
        let is_new = |remark: &&Remark| !self.is_known_before(parent, stored, remark);
        let starting: Vec<Remark> = starting.filter(is_new).cloned().collect();

        if !self.register_if_repeat(node, stored) {
            starting.into_iter().for_each(|it| self.writer.remark(it));
            return self.follow(mv, stored);
        }
        // A repeated move needs a copy if it brings a new remark, or if it follows a copy: a new
        // copy gets its line whole, and a reply to a copy must not become an original.
        let is_in_copy = self.is_new_copy(parent) || stored.is_none() && self.is_copy(parent);
        if !is_in_copy && !self.has_news(node, &starting, stored) {
            return self.follow(mv, stored);
        }
        let copy = self.copy_for(node, stored)?;
        if !starting.is_empty() {
            self.writer.write(&Annotation::Continue)?;
            for remark in starting {
                self.on_copies(copy).remarks.insert(remark.as_written());
                self.writer.remark(remark);
            }
            self.writer
                .write_all(&[Annotation::Onto(copy), Annotation::Close])?;
        }
        self.writer.write(&Annotation::Onto(copy))
    }

    /// Whether a node of the source is a side line's copy of a move, which is then entered in
    /// `repeats`. `stored` is the node that the tree has for that move.
    fn register_if_repeat(&mut self, node: NodeIndex, stored: Option<NodeIndex>) -> bool {
        let is_copy = self.source_copies.is_copy(self.source, node);
        let parent = self.source.parent(node);
        if !is_copy && !parent.is_some_and(|it| self.past_copies.contains(&it)) {
            return false;
        }
        self.past_copies.insert(node);
        let repeats = is_copy || stored.is_some_and(|it| self.writer.tree.is_on_mainline(it));
        self.repeats.extend(repeats.then_some(node));
        repeats
    }

    /// Writes a move that leads to `target`, or to a new node. The node is named only where the
    /// move alone leaves a doubt, since that takes a later version of the history.
    fn follow(&mut self, mv: Move, target: Option<NodeIndex>) -> Result<(), StepError> {
        let parent = self.writer.node();
        let LineWriter { tree, copies, .. } = self.writer;
        let is_in_doubt = |&node: &NodeIndex| {
            copies.child(tree, parent, mv) != Some(node) && !copies.others(tree, node).is_empty()
        };
        let annotation = target.filter(is_in_doubt).map(Annotation::Onto);
        self.writer
            .write(&annotation.unwrap_or(Annotation::Move(mv)))
    }

    /// The tree's copy for a repeated move of the source. One is added if there is none.
    fn copy_for(
        &mut self,
        node: NodeIndex,
        stored: Option<NodeIndex>,
    ) -> Result<NodeIndex, StepError> {
        let (mv, mut parent) = (self.move_to(node)?, self.writer.node());
        let reply = first_reply(self.source, node);
        match stored {
            None => {
                // The original comes later in the source, and must not find the copy in its place.
                let original = self.original(parent);
                self.writer
                    .write_all(&[Annotation::Onto(original), Annotation::Move(mv)])?;
            }
            Some(stored) if self.is_copy(stored) => return Ok(stored),
            Some(_) if self.is_new_copy(parent) => {}
            Some(stored) => match self.on_copies(stored).by_reply.get(&reply) {
                Some(&copy) => return Ok(copy),
                None => parent = self.writer.tree.parent(stored).ok_or(StepError)?,
            },
        }
        self.writer
            .write_all(&[Annotation::Onto(parent), Annotation::Copy(mv)])?;
        let copy = self.writer.node();
        self.on_copies(copy).by_reply.entry(reply).or_insert(copy);
        Ok(copy)
    }

    /// Writes a remark after a move. A copy's remark goes only to a copy, and a move that was
    /// played takes one even if a copy has it.
    fn remark(&mut self, node: NodeIndex, remark: &Remark) {
        let target = self.writer.node();
        let is_known = if self.repeats.contains(&node) {
            !self.is_copy(target) || self.is_known(target, remark)
        } else if self.writer.tree.is_on_mainline(target) {
            self.shows(target, remark)
        } else {
            self.is_known(target, remark)
        };
        if !is_known {
            if self.is_copy(target) {
                self.on_copies(target).remarks.insert(remark.as_written());
            }
            self.writer.remark(remark.clone());
        }
    }
}

/// What the tree has already. PGN cannot tell a comment before a first choice from one after the
/// move before it, so each counts as the other.
impl Merger<'_, '_> {
    /// Whether a copy has a remark to add. A second mark of its own would be left out anyway.
    fn has_news(
        &mut self,
        node: NodeIndex,
        new_before: &[Remark],
        stored: Option<NodeIndex>,
    ) -> bool {
        let mut kinds = HashSet::new();
        let mut is_second_mark = |remark: &Remark| {
            let kind = remark.nag().map(Nag::kind);
            kind.is_some_and(|kind| kind != NagKind::Other && !kinds.insert(kind))
        };
        let remarks = self.source[node].data.remarks;
        let new_before: HashSet<&Remark> = new_before.iter().collect();
        let mut before = listed(self.source, remarks.starting);
        if before.any(|remark| !is_second_mark(remark) && new_before.contains(remark)) {
            return true;
        }
        let after = listed(self.source, remarks.nags).chain(listed(self.source, remarks.comments));
        let mut after = after.filter(|remark| !is_second_mark(remark));
        after.any(|remark| stored.is_none_or(|stored| !self.is_known(stored, remark)))
    }

    /// Whether the tree has a remark that the source has before a move from `parent`.
    fn is_known_before(
        &mut self,
        parent: NodeIndex,
        stored: Option<NodeIndex>,
        remark: &Remark,
    ) -> bool {
        stored.is_some_and(|stored| {
            self.is_known(stored, remark)
                || remark.comment().is_some() && self.is_on_a_copy(parent, remark)
        })
    }

    /// Whether a node has a remark, or any other that the same moves lead to.
    fn is_known(&mut self, node: NodeIndex, remark: &Remark) -> bool {
        let original = self.original(node);
        self.shows(original, remark) || self.is_on_a_copy(original, remark)
    }

    fn is_on_a_copy(&mut self, node: NodeIndex, remark: &Remark) -> bool {
        !self.writer.copies.others(self.writer.tree, node).is_empty()
            && self.on_copies(node).remarks.contains(&remark.as_written())
    }

    /// Whether PGN shows a remark beside a node: on it, or as a comment before its first reply.
    fn shows(&mut self, node: NodeIndex, remark: &Remark) -> bool {
        let tree = &mut *self.writer.tree;
        let before_reply = before_reply(tree, node);
        let lists = tree[node].data.remarks.lists();
        lists.into_iter().any(|list| tree.shows(list, remark))
            || remark.comment().is_some() && tree.shows(before_reply, remark)
    }

    fn on_copies(&mut self, node: NodeIndex) -> &mut OnCopies {
        let original = self.original(node);
        let LineWriter { tree, copies, .. } = self.writer;
        self.copy_remarks.0.entry(original).or_insert_with(|| {
            let mut on_copies = OnCopies::default();
            for &copy in copies.others(tree, original) {
                let own = tree[copy].data.remarks.lists().map(|it| listed(tree, it));
                let next = listed(tree, before_reply(tree, copy));
                let next = next.filter(|remark| remark.comment().is_some());
                let remarks = own.into_iter().flatten().chain(next);
                on_copies.remarks.extend(remarks.map(Remark::as_written));
                let reply = first_reply(tree, copy);
                on_copies.by_reply.entry(reply).or_insert(copy);
            }
            on_copies
        })
    }

    fn original(&mut self, node: NodeIndex) -> NodeIndex {
        self.writer.copies.original(self.writer.tree, node)
    }

    fn is_copy(&mut self, node: NodeIndex) -> bool {
        self.original(node) != node
    }

    fn is_new_copy(&mut self, node: NodeIndex) -> bool {
        node.0 as usize >= self.old_nodes && self.is_copy(node)
    }

    fn move_to(&self, node: NodeIndex) -> Result<Move, StepError> {
        self.source.move_to(node).ok_or(StepError)
    }
}

fn listed(tree: &GameTree, list: RemarkList) -> impl Iterator<Item = &Remark> {
    tree.remarks(list).into_iter().map(|listed| &listed.remark)
}

fn first_reply(tree: &GameTree, node: NodeIndex) -> Option<Move> {
    tree.move_to(tree.children(node).next()?)
}

/// The remarks before the first choice at a node.
fn before_reply(tree: &GameTree, node: NodeIndex) -> RemarkList {
    let first = tree.children(node).next();
    first.map_or_else(RemarkList::default, |it| tree[it].data.remarks.starting)
}
