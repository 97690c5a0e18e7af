//! The words that both kinds of workbook set beside the board.

use crate::game::GameNode;
use crate::notation::prose;
use crate::text::one_xml_line;

/// There is room beside the board for this much of a note.
const NOTE_CHARS: usize = 360;

/// The words of a node's comments, as far as there is room.
pub fn note(node: GameNode) -> String {
    let words: Vec<String> = node.all_comments().into_iter().map(prose).collect();
    shortened(&words.join(" "), NOTE_CHARS)
}

/// One line of at most so many characters, and an ellipsis if there were more.
pub fn shortened(text: &str, chars: usize) -> String {
    let text = one_xml_line(text);
    let Some((end, _)) = text.char_indices().nth(chars) else {
        return text;
    };
    format!("{}…", text[..end].trim_end())
}
