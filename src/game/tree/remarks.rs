//! The comments and NAGs of the tree's nodes.

use std::iter;

use super::{GameTree, NodeIndex};
use crate::notation::{Nag, NagKind};

/// What is written round a move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Remarks {
    /// Before the move, at the start of a variation.
    pub starting: RemarkList,
    /// NAGs have a list of their own, so that a change of mark does not copy the comments.
    pub nags: RemarkList,
    pub comments: RemarkList,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    Comment(String),
    Nag(Nag),
}

/// A list that is never changed, only added to, so that a copy of it is one number.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RemarkList {
    last: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ListedRemark {
    pub remark: Remark,
    /// How many of the move's variations are written before this remark.
    pub variations: u32,
    earlier: RemarkList,
}

impl GameTree {
    /// In the order of writing.
    pub fn remarks(&self, list: RemarkList) -> Vec<&ListedRemark> {
        let mut remarks: Vec<&ListedRemark> = self.latest_first(list).collect();
        remarks.reverse();
        remarks.sort_by_key(|listed| listed.variations);
        remarks
    }

    pub fn has_remark(&self, index: NodeIndex, remark: &Remark) -> bool {
        let Remarks {
            starting,
            nags,
            comments,
        } = self[index].data.remarks;
        let mut all = [starting, nags, comments]
            .into_iter()
            .flat_map(|it| self.latest_first(it));
        all.any(|listed| listed.remark == *remark)
    }

    /// Adds a remark after a move. A comment is written after the first `variations` of the move's
    /// variations.
    pub fn add_remark(&mut self, index: NodeIndex, remark: Remark, variations: u32) {
        let mut remarks = self[index].data.remarks;
        match remark {
            Remark::Nag(_) => remarks.nags = self.append(remarks.nags, remark, 0),
            Remark::Comment(_) => {
                remarks.comments = self.append(remarks.comments, remark, variations);
            }
        }
        self.revise(index).remarks = remarks;
    }

    pub fn add_starting_remark(&mut self, index: NodeIndex, remark: Remark) {
        self.revise(index).remarks.starting =
            self.append(self[index].data.remarks.starting, remark, 0);
    }

    /// Gives `to` those remarks of `from` that it lacks.
    pub fn share_remarks(&mut self, from: NodeIndex, to: NodeIndex) {
        let Remarks {
            starting,
            nags,
            comments,
        } = self[from].data.remarks;
        let all = [starting, nags, comments]
            .into_iter()
            .flat_map(|it| self.remarks(it));
        let lacking = all.filter(|listed| !self.has_remark(to, &listed.remark));
        for listed in lacking.cloned().collect::<Vec<_>>() {
            self.add_remark(to, listed.remark, listed.variations);
        }
    }

    /// Sets a NAG in place of any other of its kind: a move has one mark, and one evaluation.
    pub fn set_nag(&mut self, index: NodeIndex, nag: Nag) {
        self.remove_nags(index, |other| {
            other == nag || nag.kind() != NagKind::Other && nag.kind() == other.kind()
        });
        self.add_remark(index, Remark::Nag(nag), 0);
    }

    pub fn remove_nags(&mut self, index: NodeIndex, is_unwanted: impl Fn(Nag) -> bool) {
        let nags = self[index].data.remarks.nags;
        self.revise(index).remarks.nags = self.keep_nags(nags, |nag| !is_unwanted(nag));
    }

    pub fn remove_comments(&mut self, index: NodeIndex) {
        let starting = self.keep_nags(self[index].data.remarks.starting, |_| true);
        let remarks = &mut self.revise(index).remarks;
        remarks.starting = starting;
        remarks.comments = RemarkList::default();
    }

    fn latest_first(&self, list: RemarkList) -> impl Iterator<Item = &ListedRemark> {
        let last = |list: RemarkList| self.remarks.get(list.last? as usize);
        iter::successors(last(list), move |listed| last(listed.earlier))
    }

    fn append(&mut self, earlier: RemarkList, remark: Remark, variations: u32) -> RemarkList {
        let last = Some(self.remarks.len() as u32);
        self.remarks.push(ListedRemark {
            remark,
            variations,
            earlier,
        });
        RemarkList { last }
    }

    /// A list of those NAGs in `list` that are wanted.
    fn keep_nags(&mut self, list: RemarkList, is_wanted: impl Fn(Nag) -> bool) -> RemarkList {
        let nags = self
            .remarks(list)
            .into_iter()
            .filter_map(|it| it.remark.nag());
        let kept: Vec<Nag> = nags.filter(|&nag| is_wanted(nag)).collect();
        kept.into_iter().fold(RemarkList::default(), |list, nag| {
            self.append(list, Remark::Nag(nag), 0)
        })
    }
}

impl Remark {
    pub fn comment(&self) -> Option<&str> {
        match self {
            Remark::Comment(text) => Some(text),
            Remark::Nag(_) => None,
        }
    }

    pub fn nag(&self) -> Option<Nag> {
        match *self {
            Remark::Nag(nag) => Some(nag),
            Remark::Comment(_) => None,
        }
    }
}
