//! Segments, and the order in which a score writes one. A segment is a game between two edits of
//! the board, which is as much as PGN can hold.

use super::node::WrittenNags;
use super::tree::ListedRemark;
use super::{Annotation, Finish, GameNode, NodeIndex, Remark, Tags, outcome};
use crate::notation::Nag;
use crate::rules::{Outcome, Position};

/// The tree under one root. An edit, a set-up or a move out of turn begins the next.
#[derive(Clone, Copy)]
pub struct Segment<'a> {
    root: GameNode<'a>,
}

/// A piece of a score, for a writer to set. An `Annotation` is the form that steps store.
#[derive(Clone, Copy, PartialEq)]
pub enum ScoreItem<'a> {
    Move(GameNode<'a>),
    /// The mark that is joined to the move just before it.
    Mark(Nag),
    /// Any other NAG, which is a word of its own.
    Nag(Nag),
    Comment(&'a str),
    /// The game stands at the last move, or at its start if none has come yet.
    Present,
    Open,
    Close,
}

impl<'a> From<&'a Remark> for ScoreItem<'a> {
    fn from(remark: &'a Remark) -> ScoreItem<'a> {
        match remark {
            Remark::Comment(text) => ScoreItem::Comment(text),
            &Remark::Nag(nag) => ScoreItem::Nag(nag),
        }
    }
}

enum ScoreTask<'a> {
    Write(ScoreItem<'a>),
    /// Write what follows this node.
    Continue(NodeIndex),
}

impl<'a> Segment<'a> {
    pub(super) fn of(root: GameNode<'a>) -> Segment<'a> {
        Segment { root }
    }

    pub fn start(self) -> Position {
        self.root.position()
    }

    /// The nodes of the main line, without the root.
    pub fn mainline(self) -> impl Iterator<Item = GameNode<'a>> {
        let game = self.root.game;
        let nodes = game.tree.mainline(self.root.index).iter().skip(1);
        nodes.map(|&index| game.node_of(index))
    }

    /// Where the mainline ends.
    pub fn end(self) -> GameNode<'a> {
        let game = self.root.game;
        game.node_of(game.tree.mainline_end(self.root.index))
    }

    /// The result at the end of the mainline.
    pub fn outcome(self) -> Option<Outcome> {
        let end = self.end();
        outcome::at(&end.game.tree, end.index, &end.position())
    }

    pub fn finish(self) -> Finish {
        Finish {
            plies: self.root.game.tree.mainline(self.root.index).len() - 1,
            outcome: self.outcome(),
        }
    }

    pub fn tags(self) -> Tags {
        let tags = &self.root.game.tags;
        tags.true_of(self.finish(), self.end().position().board())
    }

    /// Whether the segment is a start position and nothing more.
    pub fn is_blank(self) -> bool {
        let start = self.start();
        let mut items = self.items().into_iter();
        start.variant().starts_with(start.board())
            && self.outcome().is_none()
            && self.tags().is_empty()
            && items.all(|item| matches!(item, ScoreItem::Present))
    }

    /// The whole tree, with its remarks.
    pub fn items(self) -> Vec<ScoreItem<'a>> {
        let mut items = Vec::new();
        let mut tasks = vec![ScoreTask::Continue(self.root.index)];
        let preface = self.move_with(self.root.index, Vec::new());
        tasks.extend(preface.into_iter().rev());
        while let Some(task) = tasks.pop() {
            match task {
                ScoreTask::Write(item) => items.push(item),
                ScoreTask::Continue(node) => tasks.extend(self.following(node).into_iter().rev()),
            }
        }
        items
    }

    /// The whole tree as flat movetext.
    pub(super) fn annotations(self) -> Vec<Annotation> {
        let annotation = |item| match item {
            ScoreItem::Move(node) => GameNode::last_move(node).map(Annotation::Move),
            ScoreItem::Comment(text) => Some(Annotation::Comment(text.into())),
            ScoreItem::Mark(nag) | ScoreItem::Nag(nag) => Some(Annotation::Nag(nag)),
            ScoreItem::Open => Some(Annotation::Open),
            ScoreItem::Close => Some(Annotation::Close),
            ScoreItem::Present => None,
        };
        self.items().into_iter().filter_map(annotation).collect()
    }

    /// The first choice at a node, the others as variations, and then the rest of the line.
    fn following(self, node: NodeIndex) -> Vec<ScoreTask<'a>> {
        let game = self.root.game;
        let mut choices = game.tree.children(node);
        let Some(first) = choices.next() else {
            return Vec::new();
        };
        let mut variations = Vec::new();
        let ends_mainline = game.tree.ends_mainline(first);
        // PGN can go on past the last move only in a variation that repeats it.
        if ends_mainline && !game.tree.is_leaf(first) {
            let repeated = ScoreTask::Write(ScoreItem::Move(game.node_of(first)));
            variations.push(vec![repeated, ScoreTask::Continue(first)]);
        }
        for other in choices {
            let mut variation = self.move_with(other, Vec::new());
            variation.push(ScoreTask::Continue(other));
            variations.push(variation);
        }
        let mut tasks = self.move_with(first, variations);
        tasks.extend((!ends_mainline).then_some(ScoreTask::Continue(first)));
        tasks
    }

    /// A move and its remarks, with each variation where it stood among the comments.
    fn move_with(
        self,
        index: NodeIndex,
        variations: Vec<Vec<ScoreTask<'a>>>,
    ) -> Vec<ScoreTask<'a>> {
        let game = self.root.game;
        let remarks = game.tree[index].data.remarks;
        let write = |listed: &'a ListedRemark| ScoreTask::Write((&listed.remark).into());
        let node = game.node_of(index);
        let WrittenNags { mark, others } = node.written_nags();
        let mut starting = game.tree.remarks(remarks.starting);
        if game.tree.is_first_choice(index) {
            starting.retain(|listed| listed.remark.nag().is_none());
        }
        let mut comments = game.tree.remarks(remarks.comments).into_iter().peekable();

        let mut tasks: Vec<ScoreTask> = starting.into_iter().map(write).collect();
        if index == self.root.index {
            tasks.extend(mark.map(ScoreItem::Nag).map(ScoreTask::Write));
        } else {
            tasks.push(ScoreTask::Write(ScoreItem::Move(node)));
            tasks.extend(mark.map(ScoreItem::Mark).map(ScoreTask::Write));
        }
        tasks.extend(others.into_iter().map(ScoreItem::Nag).map(ScoreTask::Write));
        tasks.extend((index == game.present).then_some(ScoreTask::Write(ScoreItem::Present)));
        for (variation, earlier) in variations.into_iter().zip(0..) {
            while let Some(comment) = comments.next_if(|it| it.variations <= earlier) {
                tasks.push(write(comment));
            }
            tasks.push(ScoreTask::Write(ScoreItem::Open));
            tasks.extend(variation);
            tasks.push(ScoreTask::Write(ScoreItem::Close));
        }
        tasks.extend(comments.map(write));
        tasks
    }
}
