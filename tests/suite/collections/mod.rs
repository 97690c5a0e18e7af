//! Many games in one file: what is read, what is chosen, and what is made of them.

mod archives;
mod choosing;
mod columns;
mod each;
mod handout;
#[cfg(unix)]
mod kinds;
mod library;
mod listings;
mod merging;
mod tables;
mod written;

use serde_json::Value;

use crate::desk::{Desk, Ran};

const PUZZLES: &str = include_str!("../../../samples/puzzles.csv");
/// Qd8 is mate.
const FOR_WHITE: &str = "7k/6pp/8/8/8/8/8/1K1Q4 w - - 0 1";
/// Qe1 is mate.
const FOR_BLACK: &str = "1k2q3/8/8/8/8/8/6PP/7K b - - 0 1";

/// A command on a collection that comes from standard input.
fn on(collection: impl AsRef<[u8]>, words: &str) -> Ran {
    Desk::empty().call(&format!("- {words}"), collection)
}

/// The cells under the last header of that name.
#[track_caller]
fn column(ran: &Ran, name: &str) -> Vec<String> {
    let mut table = csv::Reader::from_reader(ran.out.as_bytes());
    let names: Vec<&str> = table.headers().unwrap().iter().collect();
    let index = names.iter().rposition(|it| *it == name);
    let index = index.unwrap_or_else(|| panic!("no column {name} in {ran:?}"));
    let rows = table.records();
    rows.map(|row| row.unwrap()[index].into()).collect()
}

/// The numbers of the rows that have a problem.
fn faulty(ran: &Ran) -> Vec<usize> {
    let problems = (1..).zip(column(ran, "problem"));
    let faulty = problems.filter(|(_, problem)| !problem.is_empty());
    faulty.map(|(number, _)| number).collect()
}

fn objects(ran: &Ran) -> Vec<Value> {
    let lines = ran.out.lines();
    lines.map(|it| serde_json::from_str(it).unwrap()).collect()
}

/// With a sheet for each table, of which the rows are given.
fn workbook(sheets: &[(&str, &[[&str; 2]])]) -> Vec<u8> {
    let mut book = rust_xlsxwriter::Workbook::new();
    for &(name, rows) in sheets {
        let sheet = book.add_worksheet().set_name(name).unwrap();
        sheet.write_row_matrix(0, 0, rows.iter().copied()).unwrap();
    }
    book.save_to_buffer().unwrap()
}
