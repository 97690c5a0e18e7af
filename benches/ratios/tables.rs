//! `games` beside pgn-reader with shakmaty, and `positions` beside pgn-extract.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use crate::programs::{BOARDEDIT, boardedit, example, finish, folder, peak_memory, timed};
use crate::timing::{Target, print_row, race};
use crate::{games, programs};

pub fn run(scale: usize) {
    let megabytes = 40 * scale;
    let folder = folder("tables");
    write_games(&folder.join("games.pgn"), megabytes * 1_000_000);
    let rounds = if scale > 1 { 3 } else { 15 };

    let peer = example("peer-games");
    let their_plies = finish(programs::command(&peer, &folder, &["games.pgn"]));
    let table = boardedit(&folder, &["games.pgn", "games"]);
    let plies = |row: &str| row.split(',').nth(6).unwrap().parse::<u64>().unwrap();
    let our_plies: u64 = table.lines().skip(1).map(plies).sum();
    assert_eq!(our_plies.to_string(), their_plies.trim());

    let compare = |table: &str, peer: &Path, options: &[&str], rounds| {
        let arguments = ["games.pgn", table];
        let ours = &mut || timed(BOARDEDIT, &folder, &arguments);
        let theirs = &mut || timed(peer, &folder, options);
        let times = race(rounds, [ours, theirs]);
        let memory = peak_memory(&folder, &arguments);
        (format!("`{table}`, {megabytes} MB, in {memory}"), times)
    };
    let (work, [ours, theirs]) = compare("games", &peer, &["games.pgn"], rounds);
    print_row(
        &work,
        "pgn-reader",
        &ours,
        &theirs,
        Target::AtLeastAsFast(1.0),
    );

    // Where Debian puts it, which is not on every PATH.
    let extract = Path::new("/usr/games/pgn-extract");
    let options = ["-s", "--quiet", "-Wepd", "games.pgn"];
    let (work, [ours, theirs]) = compare("positions", extract, &options, rounds / 2);
    print_row(
        &work,
        "pgn-extract",
        &ours,
        &theirs,
        Target::AtLeastAsFast(4.0),
    );
}

fn write_games(path: &Path, bytes: usize) {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut file = BufWriter::new(File::create(path).unwrap());
    let mut written = 0;
    while written < bytes {
        let game = games::database_game(&mut rng);
        file.write_all(game.as_bytes()).unwrap();
        written += game.len();
    }
    file.into_inner().unwrap().sync_all().unwrap();
}
