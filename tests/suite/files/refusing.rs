//! Files that are no board, or not plainly one.

use super::{ENDGAME, blanks, labelled, rows, turned};
use crate::desk::{Desk, START, assert_says, csv};

#[track_caller]
fn refused(content: impl AsRef<[u8]>, says: &str) {
    Desk::with(content).fails("e2 e4", 3, "bad-board", says);
}

#[test]
fn a_bad_cell_is_named_by_row_column_and_square() {
    for cell in ["7", "0.5", "NaN", "#REF!", "1e400", "oops"] {
        let content = csv(START).replacen("0,0,0,0,0", &format!("0,0,0,0,{cell}"), 1);
        refused(
            &content,
            &format!("row 3, column 5 (e6): \"{cell}\" is not a piece; use -6 to 6"),
        );
        refused(
            format!("Title\r\n\r\n{}", turned(&labelled(&content))),
            "row 8, column 4 (e6)",
        );
    }
}

#[test]
fn a_slip_on_the_edge_does_not_shift_the_board() {
    refused(csv(START).replacen("-2", "oops", 1) + ",,,,,,,\n", "(b8)");
    refused(
        blanks(&csv(ENDGAME))
            .replacen(',', "K,", 1)
            .replace('\n', ",\n"),
        "(a8)",
    );
}

#[test]
fn a_short_grid_is_never_padded() {
    let start = csv(START);
    refused(start.split_once('\n').unwrap().1, "only 7 rows");
    refused(
        format!("Title,,,,,,,\n{}", start.split_once('\n').unwrap().1),
        "only 7 rows",
    );
    refused(start.replacen("0,0,", "0,", 1), "row 3 has only 7 cells");
    refused(
        start.replace('\n', ",\n").replacen("4,2,", "4,", 1),
        "row 8 has only 7 cells",
    );
    refused(
        labelled(&blanks(&csv(ENDGAME))).replace(",,,,,,,,\n", "\n"),
        "row 2 has only 0 cells",
    );
    refused(
        ",,,,,\n,,,,,\n,,,-6,,\n,,-1,,,\n,,,,1,\n,,,6,,4\n",
        "write 0 on empty squares, or add the labels",
    );
}

#[test]
fn more_than_one_reading_is_refused() {
    let start = csv(START);
    refused(
        start.repeat(2),
        "could start at row 1, column 1 or at row 9, column 1",
    );
    refused(start.replace('\n', ",0\n"), "could start at");
    refused(
        labelled(&start) + &labelled(&csv(ENDGAME)),
        "could start at",
    );
    refused(blanks(&csv(ENDGAME)).replace('\n', ",\n"), "could start at");
    refused(
        format!("{start},,,,,,,\n{}", blanks(&csv(ENDGAME))),
        "outside the 8x8 board",
    );
    refused(start.replacen("0,0,", "0,0,0,", 1), "row 3, column 9");
    refused(
        labelled(&start).replacen("0,0,", "0,0,0,", 1),
        "row 4, column 10",
    );
    refused(
        labelled(&start)
            .replace('\n', ",\n")
            .replace("1,4,2,3,5,6,3,2,4,", "1,,4,2,3,5,6,3,2,4"),
        "row 9, column 10",
    );
    refused(
        start.clone() + &blanks(&csv(ENDGAME)).replace('\n', ",note\n"),
        "outside the 8x8 board",
    );
    refused(
        start.replace(',', " ").replacen("0 0", "0,0 0", 1),
        "\"0,0\" is not a piece",
    );
}

#[test]
fn labels_that_leave_the_orientation_open_are_refused() {
    refused(
        rows(&csv(START), |row, line| format!("{},{line}", row + 1)),
        "which way round",
    );
    refused(labelled(&csv(START)) + ",h,g,f,e,d,c,b,a\n", "disagree");
    refused(
        labelled(&csv(START)).replace("\n6,", "\n,"),
        "the rank numbers in column 1",
    );
    let beside_moves = rows(&csv(START), |row, line| {
        format!("{line},,{},e4,e5", row + 1)
    });
    refused(
        format!("a,b,c,d,e,f,g,h\n{beside_moves}"),
        "which way round",
    );
    for header in [
        "a,b,d,c,e,f,g,h",
        "h,g,,e,d,c,b,a",
        "h,g,f,e,d,c,b,a\n,,,,,,,",
        "a,,b,c,d,e,f,g,h",
    ] {
        refused(
            format!("{header}\n{}", csv(ENDGAME)),
            "the file letters in row 1",
        );
    }
}

#[test]
fn other_kinds_of_file_are_named() {
    refused("r,n,b,q,k,b,n,r\n".repeat(8), "not letters");
    refused(
        csv(START).replacen("-3,-2,-4", "-3.1,-2.1,-4.1", 1),
        "header",
    );
    refused(
        csv(START).replacen("-3,-2,-4", "-3_2,-2_2,-4_2", 1),
        "header",
    );
    refused(b"PK\x03\x04\x14\x00", ".xlsx");
    refused(b"-\x004\x00,\x00", "UTF-16");
    refused(
        format!("Title\n\"open\n{}", csv(START)),
        "a quote opens in row 2",
    );
    refused(format!("# a,\"b\n{}", csv(START)), "a quote opens in row 1");
    refused(
        super::cells(&csv(START), ",", |n| {
            if n < 0 {
                format!("({})", -n)
            } else {
                n.to_string()
            }
        }),
        "(a8): \"(4)\"",
    );
    refused("", "no board");
    refused(",,,,,,,,\n".repeat(9), "no board");
    refused(csv(START) + &"#".repeat(1 << 20), "1 MiB");
}

#[test]
fn a_folder_is_refused() {
    assert_says(&Desk::empty().call(". e2 e4", "").exits(4).err, "folder");
}

#[cfg(unix)]
#[test]
fn an_endless_file_is_refused() {
    let desk = Desk::bare(START);
    assert_says(&desk.call("/dev/zero show", "").exits(3).err, "not a file");
    assert_says(&desk.run("run /dev/zero").exits(3).err, "64 KiB");
    assert_says(
        &desk.run("import /dev/zero").exits(3).err,
        "is this a PGN file?",
    );
    assert_says(&desk.call("query /dev/zero -", "").exits(3).err, "64 KiB");
}
