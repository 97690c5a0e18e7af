//! The comments and NAGs of the tree's nodes.

use std::collections::{BTreeMap, HashSet};
use std::iter;

use super::{GameTree, NodeIndex};
use crate::notation::{Nag, NagKind};
use crate::text::fit_for_braces;

/// What is written round a move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Remarks {
    /// The remarks before the move, at the start of a variation.
    pub starting: RemarkList,
    /// NAGs have a list of their own, so that a change of mark does not copy the comments.
    pub nags: RemarkList,
    pub comments: RemarkList,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Remark {
    Comment(String),
    Nag(Nag),
}

/// A list of remarks, linked from the last to the first. Adding makes a new list and leaves the old
/// one intact, so a list is copied as one number.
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

/// The contents of each list that has been searched, filed under the list's last remark. A list
/// that has grown takes over the set of the shorter one, so a search costs only what was added
/// since the last search.
#[derive(Clone, Debug, Default)]
pub struct RemarkIndex(BTreeMap<u32, HashSet<RemarkKey>>);

/// What a list can be searched for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum RemarkKey {
    Exact(Remark),
    /// A comment as PGN has it, where that differs.
    Written(Remark),
    Kind(NagKind),
}

impl GameTree {
    /// The remarks of a list, in the order of writing.
    pub fn remarks(&self, list: RemarkList) -> Vec<&ListedRemark> {
        let mut remarks: Vec<&ListedRemark> = self.latest_first(list).collect();
        remarks.reverse();
        remarks.sort_by_key(|listed| listed.variations);
        remarks
    }

    pub fn has_remark(&mut self, index: NodeIndex, remark: &Remark) -> bool {
        self.node_has(index, &RemarkKey::Exact(remark.clone()))
    }

    /// Whether a remark would be the node's second mark, or its second evaluation.
    pub fn has_rival(&mut self, index: NodeIndex, remark: &Remark) -> bool {
        let kind = remark.nag().map(Nag::kind);
        kind.is_some_and(|kind| {
            kind != NagKind::Other && self.node_has(index, &RemarkKey::Kind(kind))
        })
    }

    /// Whether a list has a remark that PGN writes as it writes this one.
    pub fn shows(&mut self, list: RemarkList, remark: &Remark) -> bool {
        let written = remark.as_written();
        self.list_has(list, &RemarkKey::Exact(written.clone()))
            || self.list_has(list, &RemarkKey::Written(written))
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

    /// The remarks of `from` that `to` lacks.
    pub fn remarks_lacking(&mut self, from: NodeIndex, to: NodeIndex) -> Vec<ListedRemark> {
        let lists = self[from].data.remarks.lists().into_iter();
        let mut lacking: Vec<_> = lists.flat_map(|it| self.remarks(it)).cloned().collect();
        lacking.retain(|listed| !self.has_remark(to, &listed.remark));
        lacking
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

    fn node_has(&mut self, index: NodeIndex, key: &RemarkKey) -> bool {
        let lists = self[index].data.remarks.lists();
        lists.into_iter().any(|list| self.list_has(list, key))
    }

    fn list_has(&mut self, list: RemarkList, key: &RemarkKey) -> bool {
        let Some(last) = list.last else {
            return false;
        };
        let sets = &mut self.remark_index.0;
        let (mut unseen, mut rest) = (Vec::new(), list);
        let mut keys = loop {
            let Some(index) = rest.last else {
                break HashSet::new();
            };
            if let Some(keys) = sets.remove(&index) {
                break keys;
            }
            let listed = &self.remarks[index as usize];
            unseen.push(&listed.remark);
            rest = listed.earlier;
        };
        keys.extend(unseen.into_iter().flat_map(Remark::keys));
        sets.entry(last).or_insert(keys).contains(key)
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

impl RemarkIndex {
    /// Forgets the lists that end in a remark which has been taken back.
    pub fn forget_from(&mut self, first: usize) {
        self.0.split_off(&(first as u32));
    }
}

impl Remarks {
    pub fn lists(self) -> [RemarkList; 3] {
        [self.starting, self.nags, self.comments]
    }
}

impl RemarkList {
    pub fn is_empty(self) -> bool {
        self.last.is_none()
    }
}

impl Remark {
    /// The remark as it comes back from PGN.
    pub fn as_written(&self) -> Remark {
        match self {
            Remark::Comment(text) => Remark::Comment(fit_for_braces(text).trim().into()),
            Remark::Nag(_) => self.clone(),
        }
    }

    fn keys(&self) -> impl Iterator<Item = RemarkKey> {
        let written = Some(self.as_written()).filter(|written| written != self);
        iter::once(RemarkKey::Exact(self.clone()))
            .chain(written.map(RemarkKey::Written))
            .chain(self.nag().map(|nag| RemarkKey::Kind(nag.kind())))
    }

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
