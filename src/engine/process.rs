//! A child process to talk to in lines. Each pipe has a thread, so that nothing it does can block us.

use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::{EngineError, group};
use crate::lines::Lines;
use crate::text::quote;

/// How long a process gets to end by itself.
const GRACE: Duration = Duration::from_millis(200);

pub struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<String>,
    /// The last line of its standard error, once that is closed.
    last_words: Receiver<String>,
}

impl Process {
    pub fn start(program: &Path) -> io::Result<Process> {
        let mut child = group::spawn(
            Command::new(program)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped()),
        )?;
        let (stdin, stdout, stderr) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (input, to_write) = mpsc::channel::<String>();
        let (read, output) = mpsc::sync_channel(64);
        let (said, last_words) = mpsc::channel();
        thread::spawn(move || {
            stdin.map(|mut stdin| {
                to_write
                    .iter()
                    .try_for_each(|line| stdin.write_all(line.as_bytes()))
            })
        });
        thread::spawn(move || each_line(stdout, |line| read.send(line).is_ok()));
        thread::spawn(move || {
            let mut last = None;
            each_line(stderr, |line| {
                last = Some(line);
                true
            });
            last.map(|line| said.send(line))
        });
        Ok(Process {
            child,
            input,
            output,
            last_words,
        })
    }

    /// A process that no longer listens is found out when its answer is awaited.
    pub fn say(&self, line: &str) {
        let _ = self.input.send(format!("{line}\n"));
    }

    /// Waits for a line that opens with the word `awaited`, and returns the rest of it. `heard` gets the others.
    pub fn wait_for(
        &self,
        awaited: &'static str,
        time: Duration,
        mut heard: impl FnMut(&str),
    ) -> Result<String, EngineError> {
        let deadline = Instant::now() + time;
        loop {
            let left = deadline
                .checked_duration_since(Instant::now())
                .ok_or(EngineError::Late(awaited))?;
            match self.output.recv_timeout(left) {
                Ok(line) if line.split_whitespace().next() == Some(awaited) => {
                    return Ok(line.replacen(awaited, "", 1));
                }
                Ok(line) => heard(&line),
                Err(RecvTimeoutError::Timeout) => return Err(EngineError::Late(awaited)),
                Err(RecvTimeoutError::Disconnected) => {
                    let last_words = self
                        .last_words
                        .recv_timeout(GRACE)
                        .map(|line| format!("; its last words were {}", quote(&line)));
                    return Err(EngineError::Died {
                        awaited,
                        last_words: last_words.unwrap_or_default(),
                    });
                }
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.say("quit");
        // Its output closes when it ends.
        let _ = self.wait_for("", GRACE, |_| {});
        group::kill(&mut self.child);
        let _ = self.child.wait();
    }
}

/// Passes on lines that are neither blank nor over-long, until `take` has had enough.
fn each_line(pipe: Option<impl Read>, mut take: impl FnMut(String) -> bool) {
    let Some(pipe) = pipe else { return };
    let mut lines = Lines::new(BufReader::new(pipe));
    while let Ok(Some(line)) = lines.next() {
        let text = String::from_utf8_lossy(line.unwrap_or_default().trim_ascii());
        if !text.is_empty() && !take(text.into_owned()) {
            return;
        }
    }
}
