//! `games`, `positions` and `each` on every core and with one job, and their memory.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position};

use crate::programs::{BOARDEDIT, boardedit, example, finish, folder, peak_kibibytes, timed};
use crate::timing::{Target, print_memory_row, print_row, race};
use crate::{games, programs};

/// In KiB.
const MEMORY_LIMIT: f64 = 64.0 * 1024.0;

/// Where Debian puts it, which is not on every PATH.
const PGN_EXTRACT: &str = "/usr/games/pgn-extract";

/// A command of ours, and the program that it is timed beside.
struct Contest<'a> {
    work: String,
    arguments: &'a [&'a str],
    beside: &'a str,
    peer: &'a Path,
    peer_arguments: &'a [&'a str],
    target: f64,
}

pub fn run(scale: usize) {
    let folder = folder("tables");
    let rounds = if scale > 1 { 3 } else { 9 };
    pgn(&folder, 40 * scale, rounds);
    questions(&folder, rounds);
    puzzles(&folder, 500_000 * scale, rounds);
    mates(&folder, 20_000 * scale, rounds);
    held_up(&folder);
}

fn pgn(folder: &Path, megabytes: usize, rounds: usize) {
    write_games(&folder.join("games.pgn"), megabytes * 1_000_000);
    let peer = example("peer-games");
    let their_plies = finish(programs::command(&peer, folder, &["games.pgn"]));
    let table = boardedit(folder, &["games.pgn", "games"]);
    let our_plies: u64 = column(&table, 6)
        .map(|plies| plies.parse::<u64>().unwrap())
        .sum();
    assert_eq!(our_plies.to_string(), their_plies.trim());

    let games = Contest {
        work: format!("`games`, {megabytes} MB of PGN"),
        arguments: &["games.pgn", "games"],
        beside: "pgn-reader",
        peer: &peer,
        peer_arguments: &["games.pgn"],
        target: 1.4,
    };
    games.hold(folder, rounds);
    games.hold_against_release(folder, rounds);
    let positions = Contest {
        work: "`positions`, the same".into(),
        arguments: &["games.pgn", "positions"],
        beside: "pgn-extract",
        peer: Path::new(PGN_EXTRACT),
        peer_arguments: &["-s", "--quiet", "-Wepd", "games.pgn"],
        target: 6.0,
    };
    positions.hold(folder, 3);
    positions.hold_against_release(folder, rounds);
}

/// On the games that `pgn` has written.
fn questions(folder: &Path, rounds: usize) {
    let ending = Contest {
        work: "`games --where 'reaches(pieces = KRvKR)'`".into(),
        arguments: &["games.pgn", "games", "--where", "reaches(pieces = KRvKR)"],
        beside: "pgn-reader",
        peer: &example("peer-games"),
        peer_arguments: &["games.pgn"],
        target: 1.3,
    };
    ending.hold(folder, rounds);

    fs::write(folder.join("criteria"), "WhiteElo >= \"2800\"\n").unwrap();
    let strong = Contest {
        work: "`games --where 'WhiteElo >= 2800' --format pgn`".into(),
        arguments: &[
            "games.pgn",
            "games",
            "--where",
            "WhiteElo >= 2800",
            "--format",
            "pgn",
        ],
        beside: "`pgn-extract -t`",
        peer: Path::new(PGN_EXTRACT),
        peer_arguments: &["-s", "--quiet", "-t", "criteria", "games.pgn"],
        target: 8.0,
    };
    let all = Contest {
        work: "`games --format pgn`".into(),
        arguments: &["games.pgn", "games", "--format", "pgn"],
        beside: "pgn-extract",
        peer: Path::new(PGN_EXTRACT),
        peer_arguments: &["-s", "--quiet", "games.pgn"],
        target: 5.0,
    };
    for contest in [strong, all] {
        let theirs = finish(programs::command(
            contest.peer,
            folder,
            contest.peer_arguments,
        ));
        let ours = boardedit(folder, contest.arguments);
        assert_eq!(
            ours.matches("[Event ").count(),
            theirs.matches("[Event ").count()
        );
        contest.hold(folder, 3);
    }

    let unique = [
        "games.pgn",
        "positions",
        "--unique",
        "epd",
        "--select",
        "game",
    ];
    let peak = peak_kibibytes(folder, &unique);
    let rows = boardedit(folder, &unique).lines().count();
    let limit = MEMORY_LIMIT + (64 * rows / 1024) as f64;
    print_memory_row(
        &format!("`positions --unique epd`, {rows} rows kept"),
        "64 bytes a row more than the limit",
        peak,
        limit,
        1.0,
    );
}

fn puzzles(folder: &Path, rows: usize, rounds: usize) {
    let puzzle = |rng: &mut fastrand::Rng| {
        let line = random_game(rng, 60);
        let plies = 2 * rng.usize(1..=4);
        Some(puzzle_cells(&line[line.len().checked_sub(plies)?..]))
    };
    write_puzzles(&folder.join("puzzles.csv"), rows, puzzle);
    let peer = example("peer-rows");
    let their_fens = finish(programs::command(&peer, folder, &["puzzles.csv"]));
    let table = boardedit(folder, &["puzzles.csv", "games"]);
    assert!(column(&table, 7).eq(their_fens.lines()));

    let games = Contest {
        work: format!("`games`, {rows} puzzle rows"),
        arguments: &["puzzles.csv", "games"],
        beside: "csv and shakmaty",
        peer: &peer,
        peer_arguments: &["puzzles.csv"],
        target: 1.0,
    };
    games.hold(folder, rounds);
    games.hold_against_release(folder, rounds);
}

fn mates(folder: &Path, rows: usize, rounds: usize) {
    let mate = |rng: &mut fastrand::Rng| {
        let line = random_game(rng, 150);
        let (position, last) = line.last()?;
        let is_mate = position.clone().play(*last).unwrap().is_checkmate();
        is_mate.then(|| puzzle_cells(&line[line.len() - 2..]))
    };
    write_puzzles(&folder.join("mates.csv"), rows, mate);
    let arguments = ["mates.csv", "each", "--ply", "1", "solve", "2"];
    let alone = [&arguments[..], &["--jobs", "1"]].concat();
    let [every_core, one_job] = race(
        rounds,
        [&mut || timed(BOARDEDIT, folder, &arguments), &mut || {
            timed(BOARDEDIT, folder, &alone)
        }],
    );
    let work = format!("`each solve 2`, {rows} rows");
    print_row(
        &work,
        "`--jobs 1`",
        &every_core,
        &one_job,
        Target::AtLeastAsFast(1.6),
    );
    print_memory(&work, peak_kibibytes(folder, &arguments));
}

/// The memory while the other jobs could run far ahead.
fn held_up(folder: &Path) {
    let row = |depth| {
        format!(
            "{},{depth}\n",
            Fen::from_position(&Chess::new(), EnPassantMode::Legal)
        )
    };
    let table = format!("fen,depth\n{}{}", row(7), row(1).repeat(200_000));
    fs::write(folder.join("depths.csv"), table).unwrap();
    let peak = peak_kibibytes(folder, &["depths.csv", "each", "perft", "{depth}"]);
    print_memory("`each`, one slow row among quick ones", peak);

    let arguments = [
        "-f",
        "%M",
        "-o",
        "peak",
        BOARDEDIT,
        "games.pgn",
        "positions",
    ];
    let mut time = programs::command("time", folder, &arguments);
    let mut child = time.stdout(Stdio::piped()).spawn().unwrap();
    thread::sleep(Duration::from_secs(2));
    io::copy(&mut child.stdout.take().unwrap(), &mut io::sink()).unwrap();
    assert!(child.wait().unwrap().success());
    let peak = fs::read_to_string(folder.join("peak")).unwrap();
    print_memory(
        "`positions`, with a slow reader",
        peak.trim().parse().unwrap(),
    );
}

impl Contest<'_> {
    fn hold(&self, folder: &Path, rounds: usize) {
        let alone = [self.arguments, &["--jobs", "1"]].concat();
        let [every_core, one_job, theirs] = race(
            rounds,
            [
                &mut || timed(BOARDEDIT, folder, self.arguments),
                &mut || timed(BOARDEDIT, folder, &alone),
                &mut || timed(self.peer, folder, self.peer_arguments),
            ],
        );
        let target = Target::AtLeastAsFast(self.target);
        print_row(&self.work, self.beside, &every_core, &theirs, target);
        print_row(
            "The same, `--jobs 1`",
            self.beside,
            &one_job,
            &theirs,
            Target::None,
        );
        print_memory(&self.work, peak_kibibytes(folder, self.arguments));
    }

    fn hold_against_release(&self, folder: &Path, rounds: usize) {
        let released = programs::release("1.2");
        let [ours, theirs] = race(
            rounds,
            [
                &mut || timed(BOARDEDIT, folder, self.arguments),
                &mut || timed(&released, folder, self.arguments),
            ],
        );
        print_row(
            &self.work,
            "release 1.2",
            &ours,
            &theirs,
            Target::AtMost(1.1),
        );
    }
}

fn print_memory(work: &str, kibibytes: f64) {
    print_memory_row(work, "the limit", kibibytes, MEMORY_LIMIT, 1.0);
}

/// None of these tables has a comma in a cell.
fn column(table: &str, index: usize) -> impl Iterator<Item = &str> {
    table
        .lines()
        .skip(1)
        .map(move |row| row.split(',').nth(index).unwrap())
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

/// In the columns of Lichess's file. The puzzles come round again after ten thousand.
fn write_puzzles(path: &Path, rows: usize, puzzle: fn(&mut fastrand::Rng) -> Option<String>) {
    let mut rng = fastrand::Rng::with_seed(1);
    let puzzles: Vec<String> = std::iter::repeat_with(|| puzzle(&mut rng))
        .flatten()
        .take(10_000)
        .collect();
    let mut file = BufWriter::new(File::create(path).unwrap());
    writeln!(
        file,
        "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags"
    )
    .unwrap();
    for (id, puzzle) in puzzles.iter().cycle().take(rows).enumerate() {
        let (rating, game) = (rng.u32(600..2800), rng.u32(..));
        let link = format!("https://example.org/{game:08x}/black#48");
        writeln!(
            file,
            "{id:05x},{puzzle},{rating},76,94,1204,crushing middlegame short,{link},"
        )
        .unwrap();
    }
    file.into_inner().unwrap().sync_all().unwrap();
}

/// Each position with the move made in it.
fn random_game(rng: &mut fastrand::Rng, plies: usize) -> Vec<(Chess, shakmaty::Move)> {
    let mut position = Chess::new();
    let step = |_| {
        let (before, mv) = (position.clone(), rng.choice(position.legal_moves())?);
        position.play_unchecked(mv);
        Some((before, mv))
    };
    (0..plies).map_while(step).collect()
}

/// The first position, and the moves from it.
fn puzzle_cells(line: &[(Chess, shakmaty::Move)]) -> String {
    let moves = line
        .iter()
        .map(|(_, mv)| mv.to_uci(CastlingMode::Standard).to_string());
    let fen = Fen::from_position(&line[0].0, EnPassantMode::Legal);
    format!("{fen},{}", moves.collect::<Vec<_>>().join(" "))
}
