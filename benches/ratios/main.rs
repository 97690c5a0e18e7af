//! Times boardedit beside a yardstick for each kind of work. `make bench` runs it; `docs/performance.md` has the method.

mod perft;
mod query;
mod saving;
mod script;
mod timing;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const BOARDEDIT: &str = env!("CARGO_BIN_EXE_boardedit");

type Work = fn(usize);

fn main() {
    let scale: usize =
        env::var("SCALE").map_or(1, |scale| scale.parse().expect("SCALE is a whole number"));
    let only: Vec<String> = env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let all: [(&str, Work); 4] = [
        ("save", saving::run),
        ("script", script::run),
        ("perft", perft::run),
        ("query", query::run),
    ];
    timing::print_header();
    for (name, work) in all {
        if only.is_empty() || only.iter().any(|wanted| wanted == name) {
            work(scale);
        }
    }
}

/// An empty folder on the project's disk: the system's temporary one may be in memory, where a sync is free.
fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join("bench")
        .join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn command(program: impl AsRef<Path>, folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(program.as_ref());
    command.current_dir(folder).args(arguments);
    command
}

/// Runs it to a successful end, and returns what it printed.
fn finish(mut command: Command) -> String {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(
        output.status.success(),
        "{command:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

fn boardedit(folder: &Path, arguments: &[&str]) -> String {
    finish(command(BOARDEDIT, folder, arguments))
}
