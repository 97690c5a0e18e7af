//! Streaming the one file in a .gz, a .zst or a .zip.

use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};

use flate2::CrcReader;
use flate2::bufread::GzDecoder;
use flate2::read::DeflateDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use zip::{CompressionMethod, ZipArchive};

use super::kind::{GZIP, ZIP};
use crate::text::{listing, quote};

/// The largest window that `zstd` itself takes.
const WINDOW_LIMIT: u64 = 128 << 20;
/// A zip's directory is at its end, so one that comes through a pipe is held in memory.
const PIPED_ZIP_LIMIT: u64 = 16 << 20;
/// An empty last block, and room for a checksum.
const END_OF_FRAME: [u8; 7] = [1, 0, 0, 0, 0, 0, 0];

/// Why an archive cannot be read. The error travels through readers inside an `io::Error`.
#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    #[error("the archive is cut short or damaged ({0})")]
    Damaged(String),
    #[error("the archive needs a window larger than the limit of 128 MiB; unpack it first")]
    LargeWindow,
    #[error("the zip is larger than the limit of 16 MiB for a pipe; give it by its name")]
    LargePipedZip,
    #[error("the zip is encrypted, or packed in an unusual way; unpack it first")]
    UnusualZip,
    #[error("the zip holds no file")]
    EmptyZip,
    #[error("the zip holds several files, such as {}; unpack the one that is meant", listing(.0, "and"))]
    SeveralFiles([String; 2]),
}

pub enum Unpacked<R> {
    Gzip(Box<Members<R>>),
    Zstd(Box<Frames<R>>),
    Zip(Unzipped),
}

/// The members of a .gz, one after the other. Tapes and block devices pad a member with zeros.
pub struct Members<R> {
    /// `None` after the last member.
    decoder: Option<GzDecoder<BufReader<R>>>,
}

/// The frames of a .zst, one after the other.
pub struct Frames<R> {
    input: BufReader<R>,
    decoder: FrameDecoder,
    /// A failure waits until the blocks before it have been given.
    failure: Option<io::Error>,
}

pub struct Unzipped {
    content: CrcReader<Box<dyn Read + Send>>,
    checksum: u32,
}

impl<R: Read> Unpacked<R> {
    pub fn new(first_bytes: &[u8], input: R) -> io::Result<Unpacked<R>> {
        if first_bytes.starts_with(GZIP) {
            let decoder = Some(GzDecoder::new(BufReader::with_capacity(32 << 10, input)));
            return Ok(Unpacked::Gzip(Box::new(Members { decoder })));
        } else if first_bytes.starts_with(ZIP) {
            let mut bytes = Vec::new();
            if input.take(PIPED_ZIP_LIMIT + 1).read_to_end(&mut bytes)? as u64 > PIPED_ZIP_LIMIT {
                return Err(ArchiveError::LargePipedZip.into());
            }
            return Ok(Unpacked::Zip(unzip(Cursor::new(bytes))?));
        }
        let mut decoder = FrameDecoder::new();
        decoder.set_max_window_size(WINDOW_LIMIT);
        Ok(Unpacked::Zstd(Box::new(Frames {
            input: BufReader::new(input),
            decoder,
            failure: None,
        })))
    }
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Unpacked::Gzip(members) => members.read(buffer).map_err(blame_the_archive),
            Unpacked::Zstd(frames) => frames.read(buffer),
            Unpacked::Zip(file) => file.read(buffer),
        }
    }
}

impl<R: Read> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = &mut self.decoder {
            let length = decoder.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let has_more = skip_zeros(decoder.get_mut())?;
            let finished = self.decoder.take().filter(|_| has_more);
            self.decoder = finished.map(|member| GzDecoder::new(member.into_inner()));
        }
        Ok(0)
    }
}

/// Skips zero bytes, and says whether anything follows them.
fn skip_zeros(input: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = input.fill_buf()?;
        match bytes.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!bytes.is_empty()),
            zeros => input.consume(zeros),
        }
    }
}

impl<R: Read> Read for Frames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoder.can_collect() == 0 {
            if let Some(failure) = self.failure.take() {
                return Err(failure);
            } else if !self.decoder.is_finished() {
                self.decode_block()?;
            } else if !self.begin_frame()? {
                return Ok(0);
            }
        }
        self.decoder.read(buffer)
    }
}

impl<R: Read> Frames<R> {
    /// Verifies the last frame's checksum, and begins the next frame if there is one.
    fn begin_frame(&mut self) -> io::Result<bool> {
        let stored = self.decoder.get_checksum_from_data();
        if stored.is_some() && stored != self.decoder.get_calculated_checksum() {
            return Err(damaged("its checksum is wrong"));
        } else if self.input.fill_buf()?.is_empty() {
            return Ok(false);
        }
        match self.decoder.reset(&mut self.input) {
            Ok(()) => Ok(true),
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length,
                ..
            })) => {
                let mut frame = self.input.by_ref().take(length.into());
                io::copy(&mut frame, &mut io::sink())?;
                (frame.limit() == 0)
                    .then_some(true)
                    .ok_or_else(|| damaged("it ends early"))
            }
            Err(FrameDecoderError::WindowSizeTooBig { .. }) => {
                Err(ArchiveError::LargeWindow.into())
            }
            Err(_) => Err(damaged("a frame has no sound header")),
        }
    }

    fn decode_block(&mut self) -> io::Result<()> {
        let one_block = || BlockDecodingStrategy::UptoBlocks(1);
        if self
            .decoder
            .decode_blocks(&mut self.input, one_block())
            .is_ok()
        {
            return Ok(());
        }
        self.failure = Some(damaged(match self.input.fill_buf()? {
            [] => "it ends early",
            _ => "a block cannot be unpacked",
        }));
        // The decoder holds back a whole window until its frame ends.
        let _ = self.decoder.decode_blocks(&END_OF_FRAME[..], one_block());
        Ok(())
    }
}

/// Streams the one file in a zip. The zip crate only finds it, since that crate's reader borrows
/// its archive and so could not be returned.
pub fn unzip(input: impl Read + Seek + Send + 'static) -> io::Result<Unzipped> {
    let mut archive = ZipArchive::new(input).map_err(damaged)?;
    let is_content = |name: &[u8]| {
        !name.ends_with(b"/") && !name.starts_with(b"__MACOSX/") && !name.ends_with(b".DS_Store")
    };
    let files = archive.file_names_raw().enumerate();
    let files: Vec<_> = files.filter(|(_, name)| is_content(name)).take(2).collect();
    let index = match files[..] {
        [] => return Err(ArchiveError::EmptyZip.into()),
        [(index, _)] => index,
        [(_, one), (_, other), ..] => {
            let names = [one, other].map(|name| quote(&String::from_utf8_lossy(name)));
            return Err(ArchiveError::SeveralFiles(names).into());
        }
    };
    let file = archive.by_index_raw(index).map_err(damaged)?;
    let start = file.data_start().filter(|_| !file.encrypted());
    let (method, size, checksum) = (file.compression(), file.compressed_size(), file.crc32());
    drop(file);

    let mut input = archive.into_inner();
    input.seek(SeekFrom::Start(start.ok_or(ArchiveError::UnusualZip)?))?;
    let content: Box<dyn Read + Send> = match method {
        CompressionMethod::Stored => Box::new(input.take(size)),
        CompressionMethod::Deflated => Box::new(DeflateDecoder::new(input.take(size))),
        _ => return Err(ArchiveError::UnusualZip.into()),
    };
    let content = CrcReader::new(content);
    Ok(Unzipped { content, checksum })
}

impl Read for Unzipped {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.content.read(buffer).map_err(blame_the_archive)?;
        if length == 0 && !buffer.is_empty() && self.content.crc().sum() != self.checksum {
            return Err(damaged("its checksum is wrong"));
        }
        Ok(length)
    }
}

impl From<ArchiveError> for io::Error {
    fn from(error: ArchiveError) -> io::Error {
        io::Error::other(error)
    }
}

fn damaged(cause: impl ToString) -> io::Error {
    ArchiveError::Damaged(cause.to_string()).into()
}

/// An error that is not the system's comes from the decoder, and means a damaged archive.
fn blame_the_archive(error: io::Error) -> io::Error {
    match error.raw_os_error() {
        Some(_) => error,
        None => damaged(error),
    }
}
