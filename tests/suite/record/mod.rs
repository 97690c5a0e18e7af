//! The game as a tree: side lines, notes, tags, and going back.

mod abandoned;
mod continuing;
mod lines;
mod merges;
mod nodes;
mod notes;
mod properties;
mod side_effects;
mod unplayed;
