//! Random positions, saved as people might save them, are read rightly or refused.

use fastrand::Rng;

use super::{BoardSearch, Sheet, find_board};
use crate::board::{Board, Color, Piece, Role, Square};

const NOTES: [&[&str]; 9] = [
    &["Lesson one"],
    &["Mate in", "2"],
    &["Eval", "6", "-6"],
    &["Eval", "0"],
    &["Move", "", "4"],
    &["1", "e4", "e5"],
    &["3", "points"],
    &["Score", "1", "0", "1"],
    &["Answers", "A", "B", "C", "D", "E", "F"],
];

type CellRows = Vec<Vec<String>>;

#[derive(Debug)]
struct Habits {
    blank_squares: bool,
    labels: bool,
    /// As LibreOffice and Gnumeric drop blank rows and columns after the last cell.
    crops: bool,
}

fn random_board(rng: &mut Rng) -> Board {
    let mut squares: Vec<Square> = (0..64).map(Square::from_index).collect();
    rng.shuffle(&mut squares);
    let kings = Color::BOTH.map(|color| color.piece(Role::King));
    let others: Vec<Piece> = Piece::all()
        .filter(|piece| piece.role != Role::King)
        .collect();
    let count = rng.usize(..31);
    let men = (0..count).map(|_| others[rng.usize(..others.len())]);
    squares
        .into_iter()
        .zip(kings.into_iter().chain(men))
        .collect()
}

fn ranks(board: &Board, spell: impl Fn(Option<Piece>) -> String) -> CellRows {
    let rank = |rank| {
        (0..8)
            .map(|file| spell(board.piece_at(Square::at(file, rank))))
            .collect()
    };
    (0..8).rev().map(rank).collect()
}

/// Adds labels, and turns the board round half of the time.
fn label(rows: &mut CellRows, rng: &mut Rng) {
    for (row, rank) in rows.iter_mut().zip((1..=8).rev()) {
        row.insert(0, rank.to_string());
    }
    rows.insert(0, ",a,b,c,d,e,f,g,h".split(',').map(String::from).collect());
    if rng.bool() {
        rows.reverse();
        rows.iter_mut().for_each(|row| row.reverse());
    }
}

/// A sheet with the board somewhere in it, and notes that keep out of the board's cells.
fn lay_out(board: &Board, habits: &Habits, rng: &mut Rng) -> CellRows {
    let empty = if habits.blank_squares { "" } else { "0" };
    let mut block = ranks(board, |piece| {
        piece.map_or(empty.into(), |piece| piece.number().to_string())
    });
    if habits.labels {
        label(&mut block, rng);
    }
    let (top, left, size) = (rng.usize(..4), rng.usize(..4), block.len());
    let mut rows = vec![vec![String::new(); 24]; 16];
    let (mut height, mut width) = (top + size, left + size);
    for (row, cells) in rows[top..].iter_mut().zip(block) {
        row.splice(left..left + size, cells);
    }
    let mut noted_rows = Vec::new();
    for _ in 0..rng.usize(..4) {
        let note = NOTES[rng.usize(..NOTES.len())];
        let (row, start) = (rng.usize(..16), rng.usize(..16));
        let end = start + note.len();
        let covers_board = (top..top + size).contains(&row) && start < left + size && end > left;
        if !covers_board && !noted_rows.contains(&row) {
            rows[row].splice(start..end, note.iter().map(|&text| text.into()));
            noted_rows.push(row);
            (height, width) = (height.max(row + 1), width.max(end));
        }
    }
    if habits.crops {
        let used = |row: &Vec<String>| row.iter().rposition(|cell| !cell.is_empty());
        height = rows.iter().rposition(|row| used(row).is_some()).unwrap() + 1;
        width = rows.iter().filter_map(used).max().unwrap() + 1;
    }
    rows.truncate(height);
    rows.iter_mut().for_each(|row| row.truncate(width));
    rows
}

fn joined(rows: &CellRows, separator: &str) -> String {
    rows.iter().map(|row| row.join(separator) + "\n").collect()
}

#[test]
fn a_sheet_is_read_rightly_or_refused_unless_it_was_cropped() {
    let mut rng = Rng::with_seed(1);
    let (rounds, mut read) = (6000, 0);
    for _ in 0..rounds {
        let board = random_board(&mut rng);
        let habits = Habits {
            blank_squares: rng.u8(..4) > 0,
            labels: rng.u8(..4) == 0,
            crops: rng.bool(),
        };
        let rows = lay_out(&board, &habits, &mut rng);
        let text = joined(&rows, [",", ";", "\t"][rng.usize(..3)]);
        let Ok(sheet) = Sheet::read(text.as_bytes()) else {
            continue;
        };
        if *sheet.board() == board {
            read += 1;
        } else {
            let may_shift = habits.crops && habits.blank_squares && !habits.labels;
            assert!(
                may_shift && sheet.blank_edge().is_some(),
                "{habits:?}\n{text}"
            );
        }
    }
    assert!(read > rounds * 2 / 3, "only {read} were read");
}

#[test]
fn a_rewrite_leaves_every_note_as_it_was() {
    let mut rng = Rng::with_seed(2);
    let habits = Habits {
        blank_squares: false,
        labels: false,
        crops: false,
    };
    let mut rewritten = 0;
    for _ in 0..500 {
        let (before, after) = (random_board(&mut rng), random_board(&mut rng));
        let seed = rng.u64(..);
        let saved = |board| joined(&lay_out(board, &habits, &mut Rng::with_seed(seed)), ",");
        let rewrite =
            Sheet::read(saved(&before).as_bytes()).and_then(|sheet| sheet.rewrite(&after));
        if let Ok((_, bytes)) = rewrite {
            assert_eq!(String::from_utf8(bytes).unwrap(), saved(&after));
            rewritten += 1;
        }
    }
    assert!(rewritten > 450, "only {rewritten} were rewritten");
}

#[test]
fn a_diagram_is_read_in_every_alphabet_and_shape() {
    let alphabets: [fn(Piece) -> String; 3] = [
        |piece| piece.letter().into(),
        |piece| piece.figurine().into(),
        |piece| format!("{}{}", piece.color.letter(), piece.role.letter()),
    ];
    let mut rng = Rng::with_seed(3);
    for _ in 0..1500 {
        let board = random_board(&mut rng);
        let spell = alphabets[rng.usize(..3)];
        let empty = [".", "-", "_", "0"][rng.usize(..4)];
        let mut rows = ranks(&board, |piece| piece.map_or(empty.into(), spell));
        let is_labelled = rng.bool();
        if is_labelled {
            label(&mut rows, &mut rng);
        }
        let fits_together =
            !is_labelled && rows.iter().flatten().all(|cell| cell.chars().count() == 1);
        let separators = [",", ";", "\t", " ", "|", " | ", ""];
        let separator = separators[rng.usize(..6 + usize::from(fits_together))];
        let title = ["", "Lesson one\n", "Mate in 2\n\n"][rng.usize(..3)];
        let text = format!("{title}{}", joined(&rows, separator));
        let reading = match find_board(text.as_bytes()) {
            BoardSearch::File(sheet) => Ok((*sheet).into()),
            BoardSearch::Diagram(diagram) => Ok(*diagram),
            BoardSearch::Faulty(error) | BoardSearch::Absent(error) => Err(error),
        };
        assert!(
            reading.as_ref().is_ok_and(|reading| reading.board == board),
            "{text}{:?}",
            reading.err()
        );
    }
}

#[test]
fn a_board_is_found_among_pgn_tags_and_in_code() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..50 {
        let board = random_board(&mut rng);
        let rows = ranks(&board, |piece| piece.map_or(0, Piece::number).to_string());
        let each = |form: &str| -> String {
            let row = |row: &Vec<String>| form.replace("ROW", &row.join(", "));
            rows.iter().map(row).collect()
        };
        let tags = "[Event \"Club, round 1\"]\n[Round \"1\"]\n[Result \"1-0\"]\nBlack to move\n";
        let file = format!("{tags}{}[White \"Doe\"]\n", each("ROW\n"));
        let BoardSearch::File(sheet) = find_board(file.as_bytes()) else {
            panic!("{file}");
        };
        assert_eq!(
            (sheet.board(), sheet.stated_turn()),
            (&board, Some(Color::Black))
        );

        for code in [
            each("{ROW},\n"),
            each("[ROW]\n"),
            format!("{{{}}}", each("{ROW}, ")),
            format!(
                "int b[8][8] = {{ // {{0, 1}}\n{}}};",
                each("{ /* 8 */ ROW }, // 1\n")
            ),
            format!(
                "int[][] b = new int[][] {{\n{}}};",
                each("  new int[] {\nROW\n},\n")
            ),
            format!("const int8_t b[64] = {{{}}};", each("ROW, ")),
        ] {
            let text = format!("{tags}{code}");
            let BoardSearch::Diagram(diagram) = find_board(text.as_bytes()) else {
                panic!("{text}");
            };
            assert_eq!(
                (&diagram.board, diagram.turn),
                (&board, Some(Color::Black)),
                "{text}"
            );
        }
    }
}
