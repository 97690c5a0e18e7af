//! Adding movetext at a node. An import, `line add` and a merge all come to this.

use std::mem;

use super::copies::Copies;
use super::tree::{GameTree, NodeIndex, Remark};
use super::{Annotation, StepError};
use crate::rules::{Move, Position};

/// What becomes of a move or a remark that the tree already has there.
#[derive(Clone, Copy, PartialEq)]
pub enum OnDuplicate {
    /// The duplicate is added too, so that an imported game stays as it was written.
    Keep,
    /// The duplicate is left out. Stored lines are replayed so, and old ones hold second marks.
    Share,
    /// The duplicate is left out, and so is a second mark of one kind. The writer keeps the
    /// movetext without what it left out, so that `Share` replays that to the same tree.
    Sift,
}

/// What some movetext brought to a tree.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Additions {
    pub moves: usize,
    pub comments: usize,
    pub nags: usize,
    /// The NAGs that were left out, since their moves had one of the kind.
    pub second_marks: usize,
}

/// The last move of the line being written.
#[derive(Clone, Copy)]
struct Cursor {
    node: NodeIndex,
    /// How many variations have been written after the move.
    variations: u32,
}

/// Writes movetext into a tree, one annotation at a time.
pub struct LineWriter<'a> {
    pub tree: &'a mut GameTree,
    pub copies: &'a mut Copies,
    on_duplicate: OnDuplicate,
    cursor: Cursor,
    enclosing: Vec<Cursor>,
    /// Remarks that wait for the first move of a line.
    waiting: Option<Vec<Remark>>,
    /// The position at the cursor, once a new move has needed it.
    unpacked: Option<Position>,
    added: Additions,
    sifted: Vec<Annotation>,
}

pub struct Written {
    /// The node of the last move that is in no variation.
    pub last: NodeIndex,
    pub added: Additions,
    /// The movetext to store, after `OnDuplicate::Sift`.
    pub sifted: Vec<Annotation>,
}

/// Adds the annotations of an imported game just as they are.
pub fn add(tree: &mut GameTree, node: NodeIndex, movetext: &[Annotation]) -> Result<(), StepError> {
    if !movetext.is_empty() {
        let mut copies = Copies::default();
        let mut writer = LineWriter::new(tree, &mut copies, node, OnDuplicate::Keep);
        writer.write_all(movetext)?;
        writer.finish()?;
    }
    Ok(())
}

impl Additions {
    pub fn is_nothing(self) -> bool {
        self.moves + self.comments + self.nags == 0
    }
}

impl<'a> LineWriter<'a> {
    pub fn new(
        tree: &'a mut GameTree,
        copies: &'a mut Copies,
        node: NodeIndex,
        on_duplicate: OnDuplicate,
    ) -> LineWriter<'a> {
        let opens_line = on_duplicate != OnDuplicate::Keep && tree.parent(node).is_some();
        LineWriter {
            tree,
            copies,
            on_duplicate,
            cursor: Cursor::at(node),
            enclosing: Vec::new(),
            waiting: opens_line.then(Vec::new),
            unpacked: None,
            added: Additions::default(),
            sifted: Vec::new(),
        }
    }

    /// The node that the next move is made from.
    pub fn node(&self) -> NodeIndex {
        self.cursor.node
    }

    /// Whether a line has been opened, and has no move yet.
    pub fn is_opening(&self) -> bool {
        self.waiting.is_some()
    }

    pub fn write_all(&mut self, movetext: &[Annotation]) -> Result<(), StepError> {
        movetext.iter().try_for_each(|it| self.write(it))
    }

    pub fn write(&mut self, annotation: &Annotation) -> Result<(), StepError> {
        match *annotation {
            Annotation::Comment(ref text) => self.remark(Remark::Comment(text.clone())),
            Annotation::Nag(nag) => self.remark(Remark::Nag(nag)),
            Annotation::Open => self.open(self.tree.parent(self.node()).ok_or(StepError)?),
            Annotation::Continue => self.open(self.node()),
            Annotation::Close => {
                let enclosing = self.enclosing.pop().filter(|_| self.waiting.is_none());
                self.cursor = enclosing.ok_or(StepError)?;
                self.cursor.variations += 1;
                self.unpacked = None;
            }
            Annotation::Move(mv) if self.on_duplicate == OnDuplicate::Keep => self.add_move(mv)?,
            Annotation::Move(mv) => match self.copies.reply(self.tree, self.node(), mv) {
                Some(stored) => self.go_to(stored),
                None => self.add_move(mv)?,
            },
            Annotation::Copy(mv) => self.add_move(mv)?,
            Annotation::Onto(node) => {
                if !self.tree.holds(node) || self.tree.root(node) != self.tree.root(self.node()) {
                    return Err(StepError);
                }
                self.go_to(node);
            }
        }
        if !matches!(annotation, Annotation::Comment(_) | Annotation::Nag(_)) {
            self.keep(|| annotation.clone());
        }
        Ok(())
    }

    /// Adds a remark to the last move, or to the next if a line has just been opened.
    pub fn remark(&mut self, remark: Remark) {
        if let Some(waiting) = &mut self.waiting {
            waiting.push(remark);
        } else if self.admits(&remark) {
            let Cursor { node, variations } = self.cursor;
            self.tree.add_remark(node, remark, variations);
        }
    }

    pub fn finish(mut self) -> Result<Written, StepError> {
        for remark in self.waiting.take().unwrap_or_default() {
            self.remark(remark);
        }
        let written = Written {
            last: self.node(),
            added: self.added,
            sifted: mem::take(&mut self.sifted),
        };
        self.enclosing
            .is_empty()
            .then_some(written)
            .ok_or(StepError)
    }

    fn open(&mut self, from: NodeIndex) {
        self.enclosing.push(self.cursor);
        self.cursor.node = from;
        self.waiting.get_or_insert_default();
        self.unpacked = None;
    }

    fn add_move(&mut self, mv: Move) -> Result<(), StepError> {
        let parent = self.node();
        let unpack = || self.tree[parent].position.unpack();
        let position = self.unpacked.get_or_insert_with(unpack);
        require_legal(position, mv)?;
        let node = self.tree.add_move(parent, position, mv);
        self.copies.add(self.tree, node);
        self.added.moves += 1;
        self.arrive(node);
        Ok(())
    }

    fn go_to(&mut self, node: NodeIndex) {
        self.unpacked = None;
        self.arrive(node);
    }

    fn arrive(&mut self, node: NodeIndex) {
        self.cursor = Cursor::at(node);
        for remark in self.waiting.take().unwrap_or_default() {
            if self.admits(&remark) {
                self.tree.add_starting_remark(node, remark);
            }
        }
    }

    /// Whether the last move is to get a remark, which is then counted.
    fn admits(&mut self, remark: &Remark) -> bool {
        let node = self.node();
        if self.on_duplicate != OnDuplicate::Keep && self.tree.has_remark(node, remark) {
            return false;
        }
        if self.on_duplicate == OnDuplicate::Sift && self.tree.has_rival(node, remark) {
            self.added.second_marks += 1;
            return false;
        }
        match remark {
            Remark::Comment(_) => self.added.comments += 1,
            Remark::Nag(_) => self.added.nags += 1,
        }
        self.keep(|| remark.clone().into());
        true
    }

    fn keep(&mut self, annotation: impl FnOnce() -> Annotation) {
        if self.on_duplicate == OnDuplicate::Sift {
            self.sifted.push(annotation());
        }
    }
}

impl Cursor {
    fn at(node: NodeIndex) -> Cursor {
        Cursor {
            node,
            variations: 0,
        }
    }
}

/// Requires a stored move to be legal just as it is written, with no promotion left to fill in.
pub fn require_legal(position: &Position, mv: Move) -> Result<(), StepError> {
    match position.judge(mv) {
        Ok(judged) if judged == mv => Ok(()),
        _ => Err(StepError),
    }
}
