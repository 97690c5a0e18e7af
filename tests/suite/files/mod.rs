//! The two files: reading what people save, and losing nothing.

mod damaged_history;
mod outside_edits;
mod reading;
mod refusing;
mod rewriting;
mod saving;
mod stale_sheets;

use crate::desk::utf_16;

/// Asymmetric, with pieces on no edge, so that any shift or mirror shows.
const ENDGAME: &str = "8/8/3k4/2p5/4P3/3K1R2/8/8";

/// Each row of a clean file, changed. Rows count from 0.
fn rows(csv: &str, change: impl Fn(usize, &str) -> String) -> String {
    csv.lines()
        .enumerate()
        .map(|(row, line)| change(row, line) + "\n")
        .collect()
}

fn cells(csv: &str, separator: &str, spell: impl Fn(i8) -> String) -> String {
    rows(csv, |_, line| {
        line.split(',')
            .map(|cell| spell(cell.parse().unwrap()))
            .collect::<Vec<_>>()
            .join(separator)
    })
}

fn blanks(csv: &str) -> String {
    csv.replace('0', "")
}

fn labelled(csv: &str) -> String {
    ",a,b,c,d,e,f,g,h\n".to_owned() + &rows(csv, |row, line| format!("{},{line}", 8 - row))
}

/// Seen from Black's side.
fn turned(csv: &str) -> String {
    csv.lines()
        .rev()
        .map(|line| line.rsplit(',').collect::<Vec<_>>().join(",") + "\n")
        .collect()
}

pub type Dress = fn(&str) -> Vec<u8>;

/// Ways to save a board whose numbers stay spelled as boardedit spells them.
pub const DRESSES: &[(&str, Dress)] = &[
    ("clean", |csv| csv.into()),
    ("semicolons and CRLF", |csv| {
        csv.replace(',', ";").replace('\n', "\r\n").into()
    }),
    ("tabs and CR", |csv| {
        csv.replace(',', "\t").replace('\n', "\r").into()
    }),
    ("doubled line ends", |csv| {
        csv.replace('\n', "\r\r\n").into()
    }),
    ("no last line end", |csv| csv.trim_end().into()),
    ("spaces", |csv| csv.replace(',', " ").into()),
    ("fixed width", |csv| {
        cells(csv, " ", |n| format!("{n:4}")).into()
    }),
    ("aligned", |csv| {
        cells(csv, ",", |n| format!("{n:2}")).into()
    }),
    ("left-aligned", |csv| {
        cells(csv, ",", |n| format!("{n:<3}")).into()
    }),
    ("quotes", |csv| {
        cells(csv, ",", |n| format!("\"{n}\"")).into()
    }),
    ("trailing separator", |csv| csv.replace('\n', ",\n").into()),
    ("sep line", |csv| {
        format!("sep=|\r\n{}", csv.replace(',', "|")).into()
    }),
    ("UTF-8 mark", |csv| format!("\u{feff}{csv}").into()),
    ("UTF-16LE", |csv| {
        utf_16(
            &format!("♔ 𝄞\n{}", csv.replace(',', "\t")),
            u16::to_le_bytes,
        )
    }),
    ("UTF-16BE", |csv| utf_16(csv, u16::to_be_bytes)),
    ("Latin-1 title", |csv| {
        [b"\"\xdcbung 3, 4\",,\n,,,\n", csv.as_bytes()].concat()
    }),
    ("comments", |csv| {
        rows(csv, |row, line| {
            format!("# rank {}, as \"saved\n{line}", 8 - row)
        })
        .into()
    }),
    ("notes", |csv| {
        rows(csv, |row, line| {
            format!(
                "{line},{}",
                ["\"a \"\"b\"\"\nc\"", ",score,4", ",,3"][row % 3]
            )
        })
        .into()
    }),
    ("comments between spaces", |csv| {
        rows(&csv.replace(',', " "), |_, line| {
            format!("# 1 2 3 4 5 6 -6 0 0\n{line}")
        })
        .into()
    }),
    ("numpy with a header", |csv| {
        format!("# a b c d e f g h\n{}", csv.replace(',', " ")).into()
    }),
    ("ranks in words", |csv| {
        rows(
            &labelled(csv).lines().rev().collect::<Vec<_>>().join("\n"),
            |row, line| {
                if row < 8 {
                    format!("Rank {line}")
                } else {
                    line.into()
                }
            },
        )
        .into()
    }),
    ("notes below", |csv| {
        format!("{csv}move,3\n1,e4,e5\n").into()
    }),
    ("offset", |csv| {
        format!(",,,,,,,,,\n{}", rows(csv, |_, line| format!(",,{line}"))).into()
    }),
    ("labels", |csv| labelled(csv).into()),
    ("labels from Black's side", |csv| {
        turned(&labelled(csv)).into()
    }),
    ("labels between spaces", |csv| {
        labelled(csv).replace(',', " ").into()
    }),
    ("labels and a column of sums", |csv| {
        labelled(csv).replace('\n', ",1\n").into()
    }),
    ("spaced labels", |csv| {
        rows(&turned(&labelled(csv)), |row, line| {
            if row == 8 {
                format!(",,,,,,,,\n{line}")
            } else {
                line.into()
            }
        })
        .into()
    }),
    ("pandas", |csv| {
        format!(
            ",0,1,2,3,4,5,6,7\n{}",
            rows(csv, |row, line| format!("{row},{line}"))
        )
        .into()
    }),
    ("column names", |csv| {
        format!("V1,V2,V3,V4,V5,V6,V7,V8\n{csv}").into()
    }),
];
