//! Adding movetext at a node. An import, `line add` and a merge all come to this.

use super::tree::{GameTree, NodeIndex, Remark};
use super::{Annotation, StepError};
use crate::rules::{Move, Position};

/// What becomes of a move or a remark that the tree already has there.
#[derive(Clone, Copy, PartialEq)]
pub enum OnDuplicate {
    /// The duplicate is added too, so that an imported game stays as it was written.
    Keep,
    Share,
}

/// The last move of the line being written.
#[derive(Clone, Copy)]
struct Cursor {
    node: NodeIndex,
    /// How many variations have been written after the move.
    variations: u32,
}

/// Returns the node of the last move that is in no variation.
pub fn add(
    tree: &mut GameTree,
    node: NodeIndex,
    movetext: &[Annotation],
    on_duplicate: OnDuplicate,
) -> Result<NodeIndex, StepError> {
    let mut cursor = Cursor {
        node,
        variations: 0,
    };
    let mut enclosing: Vec<Cursor> = Vec::new();
    // Remarks that wait for the first move of a line.
    let mut waiting: Option<Vec<Remark>> = None;
    if on_duplicate == OnDuplicate::Share && tree.parent(node).is_some() {
        waiting = Some(Vec::new());
    }
    // The position at the cursor, once a new move has needed it.
    let mut unpacked = None;

    for annotation in movetext {
        let remark = match annotation {
            Annotation::Comment(text) => Remark::Comment(text.clone()),
            Annotation::Nag(nag) => Remark::Nag(*nag),
            Annotation::Open | Annotation::Continue => {
                enclosing.push(cursor);
                if *annotation == Annotation::Open {
                    cursor.node = tree.parent(cursor.node).ok_or(StepError)?;
                }
                waiting.get_or_insert_default();
                unpacked = None;
                continue;
            }
            &Annotation::Move(mv) => {
                let node = reply(tree, cursor.node, mv, &mut unpacked, on_duplicate)?;
                cursor = Cursor {
                    node,
                    variations: 0,
                };
                for remark in waiting.take().unwrap_or_default() {
                    if on_duplicate == OnDuplicate::Keep || !tree.has_remark(node, &remark) {
                        tree.add_starting_remark(node, remark);
                    }
                }
                continue;
            }
            Annotation::Close => {
                cursor = enclosing
                    .pop()
                    .filter(|_| waiting.is_none())
                    .ok_or(StepError)?;
                cursor.variations += 1;
                unpacked = None;
                continue;
            }
        };
        match &mut waiting {
            Some(waiting) => waiting.push(remark),
            None => put(tree, cursor, remark, on_duplicate),
        }
    }
    for remark in waiting.unwrap_or_default() {
        put(tree, cursor, remark, on_duplicate);
    }
    enclosing.is_empty().then_some(cursor.node).ok_or(StepError)
}

/// The node that a move leads to. `unpacked` comes in as the parent's position and goes out as that
/// node's, where either is known.
fn reply(
    tree: &mut GameTree,
    parent: NodeIndex,
    mv: Move,
    unpacked: &mut Option<Position>,
    on_duplicate: OnDuplicate,
) -> Result<NodeIndex, StepError> {
    if on_duplicate == OnDuplicate::Share
        && let Some(stored) = tree.find_reply(parent, mv)
    {
        *unpacked = None;
        return Ok(stored);
    }
    let position = unpacked.get_or_insert_with(|| tree[parent].position.unpack());
    require_legal(position, mv)?;
    Ok(tree.add_move(parent, position, mv))
}

fn put(tree: &mut GameTree, cursor: Cursor, remark: Remark, on_duplicate: OnDuplicate) {
    if on_duplicate == OnDuplicate::Keep || !tree.has_remark(cursor.node, &remark) {
        tree.add_remark(cursor.node, remark, cursor.variations);
    }
}

/// Requires a stored move to be legal just as it is written, with no promotion left to fill in.
pub fn require_legal(position: &Position, mv: Move) -> Result<(), StepError> {
    match position.judge(mv) {
        Ok(judged) if judged == mv => Ok(()),
        _ => Err(StepError),
    }
}
