//! The NUL bytes that a program in C leaves where its lines end.

use memchr::memchr;

/// Takes out each run of NULs that a line end follows, and each single NUL that follows one.
/// Others stay, since they may stand where text was lost.
pub fn drop_at_line_ends(text: &mut Vec<u8>, end: BufferEnd) {
    let Some(first) = memchr(0, text) else {
        return;
    };
    let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let (mut kept, mut at) = (first, first);
    while at < text.len() {
        let run = text[at..].iter().take_while(|&&byte| byte == 0).count();
        let follows_line = run == 1 && text[..kept].last().is_some_and(is_line_end);
        let is_dropped = match text.get(at + run) {
            Some(next) => is_line_end(next) || follows_line,
            None => end == BufferEnd::OfInput && kept > 0,
        };
        let start = if is_dropped { at + run } else { at };
        at = memchr(0, &text[at + run..]).map_or(text.len(), |next| at + run + next);
        text.copy_within(start..at, kept);
        kept += at - start;
    }
    text.truncate(kept);
}

/// Where a buffer stops.
#[derive(Clone, Copy, PartialEq)]
pub enum BufferEnd {
    OfInput,
    /// More is to be read.
    OfChunk,
}
