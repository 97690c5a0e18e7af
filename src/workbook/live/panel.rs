//! What the live view shows besides the pieces, and the small file that takes it there.

use std::collections::BTreeMap;
use std::{fmt, iter};

use crate::board::{Color, Piece, Square};
use crate::game::{Game, GameNode, Numbering};
use crate::notation::{Markup, Tint};
use crate::rules::Variant;
use crate::sheet::Sheet;
use crate::workbook::captions::{note, shortened};

/// The file's first line, by which it is told from a user's file of the same name.
pub const PANEL_HEADING: &str = "\"boardedit live view\"\n";
/// The panel has room for this many moves, and this much of a name.
const PLIES: usize = 10;
const NAME_CHARS: usize = 40;

/// A line of the file after the heading. Views that were exported earlier count on their order
/// and their names, so a new field goes at the end.
#[derive(Clone, Copy)]
pub enum PanelField {
    /// A checksum that changes whenever a square moves to another cell of the board file.
    Layout,
    /// A letter or a dot for each square, from a8 to h1.
    Pieces,
    LastMove,
    Check,
    Players,
    Status,
    Line,
    Moves,
    Note,
    /// `Gd5 Re4`: the coloured squares, each after its colour's initial.
    Marks,
    Holes,
    Variant,
}

/// The live view's panel, which prints as its file: CSV of one column.
pub struct Panel<'a> {
    pub game: &'a Game,
    /// The board file, with the game's present position in it.
    pub sheet: &'a Sheet,
}

impl PanelField {
    pub const ALL: [PanelField; 12] = [
        PanelField::Layout,
        PanelField::Pieces,
        PanelField::LastMove,
        PanelField::Check,
        PanelField::Players,
        PanelField::Status,
        PanelField::Line,
        PanelField::Moves,
        PanelField::Note,
        PanelField::Marks,
        PanelField::Holes,
        PanelField::Variant,
    ];

    /// The label that begins a field's cell, so that no spreadsheet takes the cell for a formula or
    /// a date.
    pub fn label(self) -> &'static str {
        match self {
            PanelField::Layout => "layout: ",
            PanelField::Pieces => "pieces: ",
            PanelField::LastMove => "last move: ",
            PanelField::Check => "check: ",
            PanelField::Players => "players: ",
            PanelField::Status => "status: ",
            PanelField::Line => "line: ",
            PanelField::Moves => "moves: ",
            PanelField::Note => "note: ",
            PanelField::Marks => "marks: ",
            PanelField::Holes => "holes: ",
            PanelField::Variant => "variant: ",
        }
    }
}

impl Panel<'_> {
    /// A field's text. No field takes longer to write in a longer game.
    pub fn text(&self, field: PanelField) -> String {
        let (position, present) = (self.game.position(), self.game.present());
        match field {
            PanelField::Layout => self.layout(),
            PanelField::Pieces => {
                let squares = (0..64).map(|at| Square::seen_by(Color::White, at % 8, at / 8));
                let letter = |square| position.piece_at(square).map_or('.', Piece::letter);
                squares.map(letter).collect()
            }
            PanelField::LastMove => {
                let ends = present.last_move().map(|mv| [mv.origin(), mv.target()]);
                names(ends.into_iter().flatten().flatten())
            }
            PanelField::Check => {
                let king = position.royal_king(position.side());
                names(king.filter(|_| position.is_check()))
            }
            PanelField::Players => match Color::BOTH.map(|side| self.game.player(side)) {
                [None, None] => String::new(),
                names => names
                    .map(|name| shortened(name.unwrap_or("?"), NAME_CHARS))
                    .join(" - "),
            },
            PanelField::Status => self.status(),
            PanelField::Line if present.is_on_main_line() => String::new(),
            PanelField::Line => "side line".into(),
            PanelField::Moves => latest_moves(present),
            PanelField::Note => note(present),
            PanelField::Marks => marks(&Markup::of(&present.comments())),
            PanelField::Holes => names(position.variant().holes()),
            PanelField::Variant if position.variant() == Variant::STANDARD => String::new(),
            PanelField::Variant => position.variant().name().into(),
        }
    }

    fn layout(&self) -> String {
        let mut layout = crc32fast::Hasher::new();
        layout.update(&[self.sheet.separator(), self.sheet.is_utf_16().into()]);
        for (square, address) in self.sheet.addresses() {
            layout.update(&[square.file(), square.rank()]);
            layout.update(&(address.row as u64).to_le_bytes());
            layout.update(&(address.column as u64).to_le_bytes());
        }
        format!("{:08x}", layout.finalize())
    }

    fn status(&self) -> String {
        if let Some(outcome) = self.game.outcome() {
            return format!("{}, {outcome}", outcome.result());
        }
        let turn = match self.game.known_turn() {
            None => "Either side to move".into(),
            Some(side) if self.game.position().is_check() => format!("{side} to move, in check"),
            Some(side) => format!("{side} to move"),
        };
        match self.game.draw_offer() {
            Some(side) => format!("{turn}; {side} offers a draw"),
            None => turn,
        }
    }
}

impl fmt::Display for Panel<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(PANEL_HEADING)?;
        PanelField::ALL.into_iter().try_for_each(|field| {
            let quoted = self.text(field).replace('"', "\"\"");
            writeln!(f, "\"{}{quoted}\"", field.label())
        })
    }
}

/// `12. Nf3 Nc6?! 13. Bb5`.
fn latest_moves(present: GameNode) -> String {
    let line = iter::successors(Some(present), |node| node.parent());
    let moves = line.filter(|node| node.last_move().is_some());
    let latest: Vec<GameNode> = moves.take(PLIES).collect();
    let mut numbering = Numbering::default();
    let spell = |node| numbering.spell(node) + node.mark().unwrap_or_default();
    let words: Vec<String> = latest.into_iter().rev().map(spell).collect();
    words.join(" ")
}

/// A square has one colour: that of its last circle, or else of the last arrow with an end on it.
fn marks(markup: &Markup) -> String {
    let arrows = markup.arrows.iter();
    let ends = arrows.flat_map(|it| [(it.from, it.tint), (it.to, it.tint)]);
    let circled = markup.circles.iter().map(|it| (it.square, it.tint));
    let mut tints: BTreeMap<Square, Tint> = BTreeMap::new();
    tints.extend(ends.chain(circled));
    let spell = |(square, tint): (Square, Tint)| format!("{}{square}", tint.initial());
    tints.into_iter().map(spell).collect::<Vec<_>>().join(" ")
}

fn names(squares: impl IntoIterator<Item = Square>) -> String {
    let names: Vec<String> = squares.into_iter().map(|it| it.to_string()).collect();
    names.join(" ")
}
