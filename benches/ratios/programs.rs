//! Running the contestants.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::timing::seconds;

pub const BOARDEDIT: &str = env!("CARGO_BIN_EXE_boardedit");

/// One of the yardsticks that `make bench` builds.
pub fn example(name: &str) -> PathBuf {
    Path::new(BOARDEDIT).with_file_name("examples").join(name)
}

/// An empty folder on the project's disk: the system's temporary one may be in memory, where a
/// sync is free.
pub fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join("bench")
        .join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

pub fn command(program: impl AsRef<Path>, folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(program.as_ref());
    command.current_dir(folder).args(arguments);
    command
}

/// Runs it to a successful end, and returns what it printed.
pub fn finish(mut command: Command) -> String {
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

pub fn boardedit(folder: &Path, arguments: &[&str]) -> String {
    finish(command(BOARDEDIT, folder, arguments))
}

/// The seconds that a whole process takes, with its output thrown away.
pub fn timed(program: impl AsRef<Path>, folder: &Path, arguments: &[&str]) -> f64 {
    let mut command = command(program, folder, arguments);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    seconds(|| assert!(command.status().unwrap().success(), "{command:?}"))
}

/// GNU time measures a child of its own, which has inherited none of this process's memory.
pub fn peak_kibibytes(folder: &Path, arguments: &[&str]) -> f64 {
    let mut time = command("time", folder, &["-f", "%M", "-o", "peak", BOARDEDIT]);
    time.args(arguments).stdout(Stdio::null());
    finish(time);
    let peak = fs::read_to_string(folder.join("peak")).unwrap();
    peak.trim().parse().unwrap()
}

pub fn peak_memory(folder: &Path, arguments: &[&str]) -> String {
    format!("{:.1} MiB", peak_kibibytes(folder, arguments) / 1024.0)
}

/// The program of an earlier release, which `make bench` builds.
pub fn release(version: &str) -> PathBuf {
    let checkout = Path::new(env!("CARGO_TARGET_TMPDIR")).join(version);
    checkout.join("target/release/boardedit")
}
