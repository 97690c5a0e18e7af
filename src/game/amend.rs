//! Replacing an old move. What follows it is replayed after the new one, and the old line stays in
//! the arena, where a sheet that still shows it is recognised.

use super::movetext::OnDuplicate;
use super::tree::{GameTree, NodeIndex, Remark};
use super::{Amendment, GameErrorKind, SecondMarks, StepError, outcome};
use crate::notation::Nag;
use crate::rules::{Move, Reason, Refusal, RefusalKind};

/// The replaying of the lines that follow an amended move, and what that has changed.
pub struct Amended {
    /// Where the present, and the end of the mainline, are now.
    pub present: NodeIndex,
    mainline_end: NodeIndex,
    old_mainline_end: NodeIndex,
    /// The later moves that have started or stopped being captures, as they were and as they are.
    pub changed_captures: Vec<(NodeIndex, NodeIndex)>,
    /// How many marks gave way to one that the other of two joined lines had.
    pub second_marks: usize,
    on_duplicate: OnDuplicate,
    on_second_mark: SecondMarks,
}

pub fn replace_move(
    tree: &mut GameTree,
    present: NodeIndex,
    amendment: Amendment,
) -> Result<Amended, GameErrorKind> {
    let Amendment { node, mv, .. } = amendment;
    let old = tree[node].edge.ok_or(GameErrorKind::AtTheStart)?;
    let mut amended = Amended {
        present,
        mainline_end: tree.mainline_end(node),
        old_mainline_end: tree.mainline_end(node),
        changed_captures: Vec::new(),
        second_marks: 0,
        on_duplicate: OnDuplicate::Keep,
        on_second_mark: amendment.second_marks,
    };
    // The old mark goes if there is a new one, or if the same move is given again without one.
    if amendment.mark.is_some() || mv == old.mv {
        tree.remove_nags(node, Nag::is_mark);
    }

    // The sibling that is joined keeps its evaluation, whichever of the two is the earlier choice.
    if let Some(joined) = amendment.joins.filter(|&joined| tree.holds(joined)) {
        let mut rivals = Vec::new();
        for listed in tree.remarks_lacking(node, joined) {
            if amended.drops(tree, joined, &listed.remark) {
                rivals.extend(listed.remark.nag());
            }
        }
        if !rivals.is_empty() {
            tree.remove_nags(node, |nag| rivals.contains(&nag));
        }
    }

    // Of two lines that are joined, the earlier choice keeps its place and its own first choices.
    let is_replaced = |index: &NodeIndex| *index == node || Some(*index) == amendment.joins;
    let place = tree
        .children(old.parent)
        .position(|index| is_replaced(&index));
    let replaced: Vec<NodeIndex> = tree.children(old.parent).filter(is_replaced).collect();
    tree.reorder(old.parent, |choices| {
        choices.retain(|index| !is_replaced(index))
    });
    let mut replacement = None;
    for old_node in replaced {
        let new_node = amended.replay(tree, old_node, old.parent, mv)?;
        amended.replay_later_moves(tree, old_node, new_node)?;
        amended.on_duplicate = OnDuplicate::Share;
        replacement = Some(new_node);
    }
    let (replacement, place) = replacement.zip(place).ok_or(StepError)?;
    tree.reorder(old.parent, |choices| {
        choices.retain(|&index| index != replacement);
        choices.insert(place.min(choices.len()), replacement);
    });
    tree.end_mainline_at(amended.mainline_end);

    if let Some(mark) = amendment.mark.filter(|mark| mark.is_mark()) {
        tree.set_nag(replacement, mark);
    }
    if amendment.offers_draw {
        tree.revise(replacement).draw_offer = Some(tree[old.parent].position.side());
    }
    Ok(amended)
}

impl Amended {
    /// Whether a remark is left out as a second mark of a node, which is then counted.
    fn drops(&mut self, tree: &mut GameTree, node: NodeIndex, remark: &Remark) -> bool {
        let drops = self.on_second_mark == SecondMarks::Dropped && tree.has_rival(node, remark);
        self.second_marks += usize::from(drops);
        drops
    }

    fn replay_later_moves(
        &mut self,
        tree: &mut GameTree,
        old_node: NodeIndex,
        new_node: NodeIndex,
    ) -> Result<(), GameErrorKind> {
        let mut pending = vec![(old_node, new_node)];
        while let Some((parent, onto)) = pending.pop() {
            let children: Vec<NodeIndex> = tree.children(parent).collect();
            let depth = pending.len();
            for old_node in children {
                let mv = tree.move_to(old_node).ok_or(StepError)?;
                let new_node = self.replay(tree, old_node, onto, mv);
                let new_node = new_node.map_err(|refusal| GameErrorKind::Breaks {
                    later: tree.name_of(old_node),
                    in_side_line: tree
                        .backward(self.old_mainline_end)
                        .all(|index| index != old_node),
                    refusal,
                })?;
                if tree.victim(old_node).is_some() != tree.victim(new_node).is_some() {
                    self.changed_captures.push((old_node, new_node));
                }
                pending.push((old_node, new_node));
            }
            // The mainline is tried first, so that it is the one named if it breaks.
            pending[depth..].reverse();
        }
        Ok(())
    }

    /// Makes `mv` after `onto`, with the remarks of `old_node`, and its result if that still holds.
    fn replay(
        &mut self,
        tree: &mut GameTree,
        old_node: NodeIndex,
        onto: NodeIndex,
        mv: Move,
    ) -> Result<NodeIndex, Refusal> {
        let mut position = tree[onto].position.unpack();
        if let Some(outcome) = position.ending() {
            return Err(RefusalKind::GameOver(outcome).into());
        }
        let mv = position.judge(mv)?;
        let stored = match self.on_duplicate {
            OnDuplicate::Keep => None,
            _ => tree.children_by(onto, mv).last(),
        };
        let new_node = if let Some(stored) = stored {
            for listed in tree.remarks_lacking(old_node, stored) {
                if !self.drops(tree, stored, &listed.remark) {
                    tree.add_remark(stored, listed.remark, listed.variations);
                }
            }
            let offer = tree[old_node].data.draw_offer;
            if offer.is_some() {
                tree.revise(stored).draw_offer = offer;
            }
            stored
        } else {
            let new_node = tree.add_move(onto, &mut position, mv);
            let old = tree[old_node].data;
            let declared = old.declared.filter(|&declared| match declared.reason {
                Reason::ThreefoldRepetition | Reason::FiftyMoves => {
                    outcome::claim(tree, new_node, &position) == Some(declared)
                }
                _ => position.ending().is_none(),
            });
            let data = tree.revise(new_node);
            data.remarks = old.remarks;
            data.draw_offer = old.draw_offer;
            data.declared = declared;
            new_node
        };
        for place in [&mut self.present, &mut self.mainline_end] {
            if *place == old_node {
                *place = new_node;
            }
        }
        Ok(new_node)
    }
}
