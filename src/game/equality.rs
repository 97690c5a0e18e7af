//! Comparing games by what they show, whatever steps made them.

use super::{Game, GameNode, ROSTER, ScoreItem};

/// Games are equal if they have come to the same tree, tags and present.
///
/// The tree is that of [`Game::root`], with its notes, marks, draw offers and result, and its lines
/// in their order. The steps that made it, and what can be undone or redone, do not count. A
/// tag that says "unknown", as `[Site "?"]` does, is as good as none.
///
/// ```
/// use boardedit::{Game, Variant};
///
/// let mut game = Game::new(&Variant::STANDARD.start());
/// game.play_moves("d4")?;
/// game.delete_line()?;
/// game.play_moves("e4")?;
/// assert_eq!(game, Game::from_pgn("1. e4 *")?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        let facts = |game: &Game| {
            let mut tags = game.tags();
            tags.retain(|name, value| !ROSTER.contains(&(name, value)));
            let captured = game.tree[game.root().index].captured;
            (
                game.root().position(),
                captured,
                game.segment().finish(),
                tags,
            )
        };
        facts(self) == facts(other)
            && all_pairs(
                self.root().descendants(),
                other.root().descendants(),
                is_same_node,
            )
            && all_pairs(
                self.segment().items(),
                other.segment().items(),
                is_same_item,
            )
    }
}

impl Eq for Game {}

/// What the score does not show of a node.
fn is_same_node(one: GameNode, other: GameNode) -> bool {
    let facts = |node: GameNode| {
        let offer = node.game.tree[node.index].data.draw_offer;
        (node.children().count(), node.comments().len(), offer)
    };
    facts(one) == facts(other)
}

fn is_same_item<'a>(one: ScoreItem<'a>, other: ScoreItem<'a>) -> bool {
    match (one, other) {
        (ScoreItem::Move(one), ScoreItem::Move(other)) => one.last_move() == other.last_move(),
        _ => one == other,
    }
}

/// Whether two sequences are as long as each other, and alike place for place.
fn all_pairs<I: IntoIterator>(ones: I, others: I, is_alike: fn(I::Item, I::Item) -> bool) -> bool {
    let mut others = others.into_iter();
    let mut ones = ones.into_iter();
    ones.all(|one| others.next().is_some_and(|other| is_alike(one, other)))
        && others.next().is_none()
}
