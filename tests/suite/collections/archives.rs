//! Collections in .gz, .zst and .zip.

use std::io::{Cursor, Write};

use flate2::write::GzEncoder;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use zip::CompressionMethod::{self, Deflated, Stored};
use zip::write::SimpleFileOptions;

use super::{PUZZLES, column, faulty, on};
use crate::desk::{Desk, assert_says};

pub fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

/// In blocks of 128 KiB that are stored as they are.
fn zstd(text: &str) -> Vec<u8> {
    compress_to_vec(text.as_bytes(), CompressionLevel::Uncompressed)
}

pub fn zip(method: CompressionMethod, files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for &(name, text) in files {
        let options = SimpleFileOptions::default().compression_method(method);
        archive.start_file(name, options).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn an_archive_is_read_as_its_content_by_name_or_from_a_pipe() {
    let plain = on(PUZZLES, "games").exits(0).out;
    let (front, back) = PUZZLES.split_at(200);
    let skipped_frame = b"\x50\x2a\x4d\x18\x02\0\0\0ab".to_vec();
    let from_a_mac = [
        ("__MACOSX/._p", "x"),
        ("d/.DS_Store", "x"),
        ("d/p", PUZZLES),
    ];
    for archive in [
        [gzip(front), gzip(back)].concat(),
        compress_to_vec(PUZZLES.as_bytes(), CompressionLevel::Fastest),
        [skipped_frame, zstd(front), zstd(back)].concat(),
        zip(Deflated, &from_a_mac),
        zip(Stored, &[("p.csv", PUZZLES)]),
    ] {
        assert_eq!(on(&archive, "games").exits(0).out, plain);
        assert_eq!(Desk::with(archive).run("games").exits(0).out, plain);
    }
}

#[test]
fn zeros_after_a_gzip_member_are_no_damage() {
    let plain = on(PUZZLES, "games").exits(0).out;
    let (front, back) = PUZZLES.split_at(200);
    for zeros in [1, 512, 100_000].map(|count| vec![0; count]) {
        let padded = [gzip(front), zeros.clone(), gzip(back), zeros].concat();
        assert_eq!(on(&padded, "games").exits(0).out, plain);
        let with_junk = on([&padded[..], b"junk"].concat(), "games").exits(3);
        assert_says(&with_junk.err, "cut short or damaged");
    }
}

#[test]
fn the_whole_rows_come_before_a_cut_or_damage() {
    let row = format!("1. c4 e5,{}\n", "x".repeat(1000));
    let table = format!("moves,note\n{}", row.repeat(200));
    let cut = |archive: Vec<u8>| archive[..archive.len() * 3 / 4].to_vec();
    let mut damaged = zstd(&table);
    // The second block's header, which now names no kind of block.
    let second = damaged.windows(5).position(|it| it == b"moves").unwrap() + (128 << 10);
    damaged[second] |= 0b110;
    for archive in [cut(gzip(&table)), cut(zstd(&table)), damaged] {
        let ran = on(archive, "games").exits(3);
        assert!(column(&ran, "game").len() > 100 && faulty(&ran).is_empty());
        assert_says(&ran.err, "cut short or damaged");
    }
}

#[test]
fn an_archive_that_is_not_read_says_why() {
    let mut altered = zip(Stored, &[("p.csv", PUZZLES)]);
    let name = altered.windows(6).position(|it| it == b"No air").unwrap();
    altered[name] = b'S';
    for (archive, says) in [
        (
            zip(Stored, &[("a", PUZZLES), ("b", PUZZLES)]),
            "\"a\" and \"b\"",
        ),
        (zip(Stored, &[("a", PUZZLES)])[..300].into(), "cut short"),
        (altered, "checksum"),
        (b"\x28\xb5\x2f\xfd\x00\xa0\x01\0\0".into(), "128 MiB"),
        (b"BZh91AY&SY\x01\x02".into(), "converts it"),
        (b"\xfd7zXZ\0\0".into(), "converts it"),
    ] {
        assert_says(&on(archive, "games").exits(3).err, says);
    }
}
