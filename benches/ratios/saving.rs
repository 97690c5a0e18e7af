//! One move, from the start of the process to its end.

use std::env;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::games;
use crate::programs::{BOARDEDIT, boardedit, command, example, finish, folder, release, timed};
use crate::timing::{Target, print_row, race};

const ROUNDS: usize = 1001;
/// For a move beside a bare rewrite that is built and linked as the program is.
const BESIDE_BARE: Target = Target::AtMost(1.5);

/// A game to which one move is added again and again.
struct Game {
    program: PathBuf,
    folder: PathBuf,
    board: Vec<u8>,
    history_length: u64,
    next_move: String,
}

pub fn run(scale: usize) {
    let steps = 100_000 * scale;
    let nodes = 2_000 * scale;
    let programs = folder("programs");
    // A file as the linker left it in the page cache starts at another speed than a copy.
    let install = |program: &Path, name: &str| {
        fs::copy(program, programs.join(name)).unwrap();
        programs.join(name)
    };
    let ours = &install(Path::new(BOARDEDIT), "ours");
    let yardstick = install(&example("bare-save"), "bare");
    let released = install(&release("1.0"), "released");
    let static_build = PathBuf::from(env::var("STATIC_BUILD").expect("`make bench` sets it"));
    let dist = install(&static_build.join("boardedit"), "dist");
    let dist_yardstick = install(&static_build.join("examples/bare-save"), "dist-bare");

    let bare = Game::after("bare", ours, "", &["new"]);
    let first = Game::after("first", ours, "", &["new"]);
    let dist_bare = Game::after("dist-bare", ours, "", &["new"]);
    let dist = Game::after("dist", &dist, "", &["new"]);
    let viewed = Game::after("viewed", ours, "new\nexport board.ods\n", &["run", "input"]);
    let released = Game::after("released", &released, "", &["new"]);
    let script = games::script(steps) + "new\n";
    let run = ["run", "input", "--all-or-nothing"];
    let long = Game::after("long", ours, &script, &run);
    let pgn = games::annotated(nodes);
    let annotated = Game::after("annotated", ours, &pgn, &["import", "input"]);

    let [
        bare,
        first,
        dist_bare,
        dist,
        viewed,
        released,
        long,
        annotated,
    ] = race(
        ROUNDS,
        [
            &mut || bare.time(&yardstick),
            &mut || first.time_move(),
            &mut || dist_bare.time(&dist_yardstick),
            &mut || dist.time_move(),
            &mut || viewed.time_move(),
            &mut || released.time_move(),
            &mut || long.time_move(),
            &mut || annotated.time_move(),
        ],
    );
    let work = "One move, saved durably";
    print_row(work, "release 1.0", &first, &released, Target::None);
    print_row(work, "a bare rewrite", &first, &bare, BESIDE_BARE);
    let work = "The same by the build of `make dist`";
    let beside = "a bare rewrite built the same way";
    print_row(work, beside, &dist, &dist_bare, BESIDE_BARE);
    let work = "One move with a live view";
    print_row(work, "without one", &viewed, &first, Target::AtMost(1.1));
    let work = format!("One move after {steps} steps of finished games");
    print_row(&work, "a first move", &long, &first, Target::AtMost(1.5));
    let work = format!("One move in an annotated game of {nodes} moves");
    let limit = 1.0 + 0.5 * scale as f64;
    print_row(
        &work,
        "a first move",
        &annotated,
        &first,
        Target::AtMost(limit),
    );
}

impl Game {
    /// The game that one call makes of the file `input`.
    fn after(name: &str, program: &Path, input: &str, words: &[&str]) -> Game {
        let folder = folder(name);
        fs::write(folder.join("input"), input).unwrap();
        let mut call = command(program, &folder, &["board.csv"]);
        call.args(words);
        finish(call);
        let legal = boardedit(&folder, &["board.csv", "legal"]);
        Game {
            program: program.into(),
            board: fs::read(folder.join("board.csv")).unwrap(),
            history_length: folder.join("board.csv.history").metadata().unwrap().len(),
            next_move: legal.lines().next().unwrap().into(),
            folder,
        }
    }

    fn time_move(&self) -> f64 {
        self.time(&self.program)
    }

    /// Puts the files back afterwards, and leaves nothing for the next contestant's sync to pay
    /// for.
    fn time(&self, program: &Path) -> f64 {
        let time = timed(program, &self.folder, &["board.csv", &self.next_move]);
        let open = |name| File::options().write(true).open(self.folder.join(name));
        let mut board = open("board.csv").unwrap();
        board.write_all(&self.board).unwrap();
        board.set_len(self.board.len() as u64).unwrap();
        board.sync_all().unwrap();
        let history = open("board.csv.history").unwrap();
        history.set_len(self.history_length).unwrap();
        history.sync_all().unwrap();
        time
    }
}
