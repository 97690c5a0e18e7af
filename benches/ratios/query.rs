//! The batch query beside `wc -w`, and its peak memory.

use std::fs::File;
use std::io::{BufWriter, Write};

use crate::programs::{BOARDEDIT, command, finish, folder, peak_memory, timed};
use crate::timing::{Target, print_row, race, seconds};

pub fn run(scale: usize) {
    let (lines, folder) = (1_000_000 * scale, folder("query"));
    let mut rng = fastrand::Rng::with_seed(1);
    let mut input = BufWriter::new(File::create(folder.join("in.txt")).unwrap());
    for _ in 0..lines {
        let mut letters: Vec<char> = (0..rng.usize(..8))
            .map(|_| rng.choice("qrbQRB".as_bytes()).map(|&b| b.into()).unwrap())
            .collect();
        letters.extend(['k', 'K']);
        rng.shuffle(&mut letters);
        let pieces: Vec<String> = letters
            .iter()
            .map(|letter| format!("{letter} {} {}", rng.u8(1..=8), rng.u8(1..=8)))
            .collect();
        writeln!(
            input,
            "{}: {}",
            &rng.choice(&pieces).unwrap()[2..],
            pieces.join(" ")
        )
        .unwrap();
    }
    input.into_inner().unwrap().sync_all().unwrap();

    let arguments = ["query", "in.txt", "out.txt"];
    let ours = &mut || timed(BOARDEDIT, &folder, &arguments);
    let theirs = &mut || {
        let mut wc = command("wc", &folder, &["-w", "in.txt"]);
        wc.env("LC_ALL", "C");
        seconds(|| drop(finish(wc)))
    };
    let [ours, theirs] = race(7, [ours, theirs]);
    let memory = peak_memory(&folder, &arguments);
    let work = format!("`query`, {lines} lines, in {memory}");
    print_row(&work, "`wc -w`", &ours, &theirs, Target::AtMost(3.0));
}
