//! Leaving things out. A stripped game is a copy of only what is kept, so no writer can show more.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::BitOr;

use super::tree::{Edge, Remarks};
use super::{Game, GameTree, NodeIndex, Remark, Segment, TagSet};
use crate::rules::{Outcome, Reason};
use crate::text::{commands_in, without_commands};

/// A tag is about the ending if its name, in lower case and without `_`, contains one of these.
const ENDING_WORDS: [&str; 10] = [
    "result",
    "termination",
    "winner",
    "victory",
    "ratingdiff",
    "plycount",
    "currentposition",
    "finalfen",
    "enddate",
    "endtime",
];

/// The parts that [`Game::stripped`] leaves out. `|` joins them, and the default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Strip(u8);

impl Strip {
    /// The words of every comment, and the closing comment that says why the game ended.
    pub const NOTES: Strip = Strip(1);
    /// Marks such as `?!`, and every other NAG.
    pub const MARKS: Strip = Strip(2);
    /// All moves off the main line. A present among them goes back to where its line branches off.
    pub const LINES: Strip = Strip(4);
    /// Commands in comments, such as `[%clk 0:03:00]`.
    pub const COMMANDS: Strip = Strip(8);
    /// All that follows the present, the result, and the tags about the ending. The moves to the
    /// present take the place of the main line.
    pub const REST: Strip = Strip(16);
    /// Notes, marks, lines and commands, which leaves the moves that were played.
    pub const BARE: Strip =
        Strip(Strip::NOTES.0 | Strip::MARKS.0 | Strip::LINES.0 | Strip::COMMANDS.0);

    /// Whether all of `parts` are left out.
    pub fn contains(self, parts: Strip) -> bool {
        self.0 & parts.0 == parts.0
    }

    /// Whether nothing is left out.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn but(self, parts: Strip) -> Strip {
        Strip(self.0 & !parts.0)
    }

    fn remains_of(self, remark: &Remark) -> Option<Remark> {
        let Remark::Comment(comment) = remark else {
            return (!self.contains(Strip::MARKS)).then(|| remark.clone());
        };
        let remains = match (self.contains(Strip::NOTES), self.contains(Strip::COMMANDS)) {
            (false, false) => return Some(remark.clone()),
            (false, true) => without_commands(comment),
            (true, false) => commands_in(comment),
            (true, true) => return None,
        };
        (!remains.is_empty()).then_some(Remark::Comment(remains))
    }
}

impl BitOr for Strip {
    type Output = Strip;

    fn bitor(self, other: Strip) -> Strip {
        Strip(self.0 | other.0)
    }
}

impl Game {
    /// This game without some of its parts, to be written in any form. Unless `strip` is empty,
    /// that is a new game, which starts at the last edit and has no steps to undo.
    ///
    /// ```
    /// use boardedit::{Game, Strip};
    ///
    /// let mut game = Game::from_pgn("1. e4! {mine} (1. d4) 1... e5 2. Qh5 1-0")?;
    /// game.goto("1...".parse()?)?;
    /// let to_send = game.stripped(Strip::NOTES | Strip::LINES | Strip::REST);
    /// assert!(to_send.pgn().ends_with("\n1. e4 $1 e5 *\n\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn stripped(&self, strip: Strip) -> Cow<'_, Game> {
        if strip.is_empty() {
            return Cow::Borrowed(self);
        }
        Cow::Owned(self.segment().stripped(strip))
    }

    /// Whether the present is in a line that `strip` leaves out.
    pub(crate) fn loses_present_to(&self, strip: Strip) -> bool {
        strip.contains(Strip::LINES)
            && !strip.contains(Strip::REST)
            && !self.present().is_on_main_line()
    }
}

impl Segment<'_> {
    /// The segment as a game of its own. Only the segment that holds the present has a rest.
    pub fn stripped(self, strip: Strip) -> Game {
        let source = self.end().game;
        let (present, strip) = if self.holds_present() {
            (source.present, strip)
        } else {
            (self.end().index, strip.but(Strip::REST))
        };
        let is_cut = strip.contains(Strip::REST);
        let end = if is_cut { present } else { self.end().index };

        let mut game = Game::new(&self.start());
        let mut copier = Copier::new(&source.tree, strip, end);
        let copied_present = copier.copy_all(present);
        game.tree = copier.copy;
        game.stripped = strip;
        game.stated_turn = source.stated_turn;
        game.stand_at(copied_present);

        let declared = source.tree[end].data.declared.filter(|_| !is_cut);
        let copied_end = game.tree.mainline_end(copied_present);
        game.tree.revise(copied_end).declared = declared.map(|outcome| Outcome {
            reason: if strip.contains(Strip::NOTES) {
                Reason::Recorded
            } else {
                outcome.reason
            },
            ..outcome
        });

        let mut tags = self.tags();
        tags.retain(|name, _| !(is_cut && is_about_the_ending(name)));
        game.tags = TagSet::new(tags, Some(game.segment().finish()));
        game
    }

    pub fn holds_present(self) -> bool {
        self.end().game.segment().end() == self.end()
    }

    /// Whether the reason for the result is to be told, which counts as a note.
    pub fn explains_result(self) -> bool {
        !self.end().game.stripped.contains(Strip::NOTES)
    }
}

fn is_about_the_ending(tag: &str) -> bool {
    let letters = tag.replace('_', "").to_lowercase();
    ENDING_WORDS.iter().any(|word| letters.contains(word))
}

/// Copies the nodes of one segment that are kept.
struct Copier<'a> {
    source: &'a GameTree,
    copy: GameTree,
    strip: Strip,
    /// The nodes of the source that make the copy's main line, from the root on.
    mainline: Vec<NodeIndex>,
}

/// A node that has been copied, and whose replies have not.
#[derive(Clone, Copy)]
struct Copied {
    source: NodeIndex,
    copy: NodeIndex,
    ply: usize,
    /// Whether the moves to this node are those of the new main line, if only by way of a twin.
    has_main_moves: bool,
}

impl<'a> Copier<'a> {
    fn new(source: &'a GameTree, strip: Strip, end: NodeIndex) -> Copier<'a> {
        let mut mainline: Vec<NodeIndex> = source.backward(end).collect();
        mainline.reverse();
        Copier {
            source,
            copy: GameTree::default(),
            strip,
            mainline,
        }
    }

    /// Copies all that is kept. Returns the copy of `present`, or of the last kept node before it.
    fn copy_all(&mut self, present: NodeIndex) -> NodeIndex {
        let root = self.source[self.mainline[0]];
        let mut pending = vec![Copied {
            source: self.mainline[0],
            copy: self.copy.add_root(root.position, root.captured),
            ply: 0,
            has_main_moves: true,
        }];
        let mut copies = HashMap::new();
        while let Some(node) = pending.pop() {
            copies.insert(node.source, node.copy);
            self.copy_data(node);
            for reply in self.kept_replies(node) {
                pending.extend(self.copy_move(node, reply));
            }
        }
        let nearest = |index| {
            let mut path = self.source.backward(index);
            path.find_map(|it| copies.get(&it).copied())
        };
        let copied_root = copies[&self.mainline[0]];
        let end = self.mainline.last().copied().and_then(nearest);
        self.copy.end_mainline_at(end.unwrap_or(copied_root));
        nearest(present).unwrap_or(copied_root)
    }

    /// The replies to a node that are not stripped, with the move of the new main line first.
    fn kept_replies(&self, node: Copied) -> Vec<NodeIndex> {
        let main = self.mainline.get(node.ply + 1).copied();
        let is_kept = |&reply: &NodeIndex| {
            Some(reply) == main || !(self.strip.contains(Strip::LINES) || self.is_rest(node, reply))
        };
        let mut replies: Vec<_> = self.source.children(node.source).filter(is_kept).collect();
        replies.sort_by_key(|&reply| Some(reply) != main);
        replies
    }

    /// Whether a reply that is not on the way to the present tells how the game goes on: it follows
    /// the present, is another copy of it, or was played in place of the present's side line.
    fn is_rest(&self, node: Copied, reply: NodeIndex) -> bool {
        let is_past_the_end = node.has_main_moves && node.ply + 1 == self.mainline.len();
        let is_a_twin_of_the_end =
            self.keeps_main_moves(node, reply) && node.ply + 2 == self.mainline.len();
        self.strip.contains(Strip::REST)
            && (is_past_the_end || is_a_twin_of_the_end || self.source.is_on_mainline(reply))
    }

    fn keeps_main_moves(&self, node: Copied, reply: NodeIndex) -> bool {
        let main = self.mainline.get(node.ply + 1);
        let main_move = main.and_then(|&main| self.source.move_to(main));
        node.has_main_moves && self.source.move_to(reply) == main_move
    }

    fn copy_move(&mut self, node: Copied, reply: NodeIndex) -> Option<Copied> {
        let Edge { parent, mv } = self.source[reply].edge?;
        let mut position = self.source[parent].position.unpack();
        Some(Copied {
            source: reply,
            copy: self.copy.add_move(node.copy, &mut position, mv),
            ply: node.ply + 1,
            has_main_moves: self.keeps_main_moves(node, reply),
        })
    }

    fn copy_data(&mut self, node: Copied) {
        let data = self.source[node.source].data;
        self.copy.revise(node.copy).draw_offer = data.draw_offer;
        let Remarks {
            starting,
            nags,
            comments,
        } = data.remarks;
        for listed in self.source.remarks(starting) {
            if let Some(remark) = self.strip.remains_of(&listed.remark) {
                self.copy.add_starting_remark(node.copy, remark);
            }
        }
        for listed in [nags, comments].map(|it| self.source.remarks(it)).concat() {
            if let Some(remark) = self.strip.remains_of(&listed.remark) {
                self.copy.add_remark(node.copy, remark, listed.variations);
            }
        }
    }
}
