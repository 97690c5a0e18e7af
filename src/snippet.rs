//! Short text in a fixed array, for tables that write millions of rows.

/// Up to `N` bytes. To copy all `N` and cut off the rest is quicker than to copy just those, so
/// whoever fills one leaves room for that.
#[derive(Clone, Copy)]
pub struct Snippet<const N: usize> {
    bytes: [u8; N],
    length: usize,
}

impl<const N: usize> Snippet<N> {
    pub const EMPTY: Snippet<N> = Snippet {
        bytes: [0; N],
        length: 0,
    };

    #[inline(always)]
    pub fn of(text: &[u8]) -> Snippet<N> {
        let mut snippet = Snippet::EMPTY;
        text.iter().for_each(|&byte| snippet.push(Some(byte)));
        snippet
    }

    /// Adds the byte if there is one, without a branch to guess.
    #[inline(always)]
    pub fn push(&mut self, byte: Option<u8>) {
        self.bytes[self.length] = byte.unwrap_or(0);
        self.length += usize::from(byte.is_some());
    }

    #[inline(always)]
    pub fn append<const M: usize>(&mut self, more: &Snippet<M>) {
        self.bytes[self.length..][..M].copy_from_slice(&more.bytes);
        self.length += more.length;
    }

    #[inline(always)]
    pub fn write(&self, out: &mut Vec<u8>) {
        let end = out.len() + self.length;
        out.extend_from_slice(&self.bytes);
        out.truncate(end);
    }
}
