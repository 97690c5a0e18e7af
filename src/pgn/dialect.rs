//! What a file does not say about itself: its encoding and its piece letters.

use std::borrow::Cow;
use std::io::Read;
use std::str::FromStr;

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::notation::Letters;
use crate::text::quote;

/// How a PGN file is written. Nothing is guessed.
///
/// ```
/// let german = boardedit::Dialect { letters: "KDTLS".parse()?, ..Default::default() };
/// assert_ne!(german, boardedit::Dialect::default());
/// # Ok::<(), boardedit::DialectError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dialect {
    /// How the file's bytes are text.
    pub encoding: Encoding,
    /// What the file calls the pieces.
    pub letters: Letters,
}

/// A text encoding, by its name on the web. The default reads UTF-8, Latin-1,
/// and UTF-16 with a byte-order mark.
///
/// ```
/// assert!("windows-1251".parse::<boardedit::Encoding>().is_ok());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Encoding(Option<&'static encoding_rs::Encoding>);

/// Text that names no [`Encoding`], or is no set of [`Letters`].
///
/// ```
/// let error = "KDT".parse::<boardedit::Letters>().unwrap_err();
/// assert!(error.to_string().contains("five different capitals"));
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{} is not {expected}", quote(text))]
pub struct DialectError {
    text: String,
    expected: &'static str,
}

pub type Decoded<R> = DecodeReaderBytes<R, Vec<u8>>;

impl Encoding {
    pub(crate) fn open<R: Read>(self, input: R) -> Decoded<R> {
        DecodeReaderBytesBuilder::new()
            .encoding(self.0)
            // A byte-order mark is surer than a name.
            .bom_override(true)
            .utf8_passthru(self.0.is_none())
            .strip_bom(true)
            .build(input)
    }
}

/// Bytes as UTF-8, which most files are, or else as Windows-1252, which extends PGN's own Latin-1.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(
        |_| WINDOWS_1252.decode_without_bom_handling(bytes).0,
        Cow::from,
    )
}

impl FromStr for Encoding {
    type Err = DialectError;

    fn from_str(name: &str) -> Result<Encoding, DialectError> {
        match encoding_rs::Encoding::for_label_no_replacement(name.as_bytes()) {
            Some(encoding) => Ok(Encoding(Some(encoding))),
            None => Err(DialectError {
                text: name.into(),
                expected: "the name of an encoding, such as windows-1251 or shift_jis",
            }),
        }
    }
}

impl FromStr for Letters {
    type Err = DialectError;

    fn from_str(text: &str) -> Result<Letters, DialectError> {
        Letters::spelled(text).ok_or_else(|| DialectError {
            text: text.into(),
            expected: "five different capitals for king, queen, rook, bishop and knight, such as KDTLS",
        })
    }
}
