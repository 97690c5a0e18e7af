//! A child process to talk to in lines. Each pipe has a thread, so that nothing it does can block
//! us.

use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use self::group::ProcessGroup;
use super::error::EngineError;
use crate::lines::Lines;

/// How long a process gets to end by itself.
const GRACE: Duration = Duration::from_millis(200);

/// How often we look at the clock while we wait.
const TICK: Duration = Duration::from_millis(100);

pub struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<String>,
    /// The last line of the process's standard error, once that is closed.
    last_words: Receiver<String>,
    _group: ProcessGroup,
}

impl Process {
    pub fn start(program: &Path) -> io::Result<Process> {
        let mut command = Command::new(program);
        let group = ProcessGroup::around(&mut command);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        Ok(Process {
            input: write_lines(child.stdin.take()),
            output: read_lines(child.stdout.take()),
            last_words: read_last_line(child.stderr.take()),
            child,
            _group: group,
        })
    }

    /// A process that no longer listens is found out when its answer is awaited.
    pub fn send(&self, line: &str) {
        let _ = self.input.send(format!("{line}\n"));
    }

    /// Waits for a line that opens with the word `awaited`, and returns the rest of it.
    /// `on_line` gets the other lines.
    pub fn wait_for(
        &self,
        awaited: &'static str,
        mut timeout: Duration,
        mut on_line: impl FnMut(&str),
    ) -> Result<String, EngineError> {
        while !timeout.is_zero() {
            let began = Instant::now();
            match self.output.recv_timeout(TICK) {
                Ok(line) if line.split_whitespace().next() == Some(awaited) => {
                    return Ok(line.replacen(awaited, "", 1));
                }
                Ok(line) => on_line(&line),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(EngineError::Died {
                        awaited,
                        last_words: self.last_words.recv_timeout(GRACE).ok(),
                    });
                }
            }
            // Any time beyond a tick was spent suspended, which is not the engine's fault.
            timeout = timeout.saturating_sub(began.elapsed().min(TICK));
        }
        Err(EngineError::Late(awaited))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        // The process's output closes when the process ends.
        let _ = self.wait_for("", GRACE, |_| {});
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn write_lines(pipe: Option<impl Write + Send + 'static>) -> Sender<String> {
    let (sender, lines) = mpsc::channel::<String>();
    if let Some(mut pipe) = pipe {
        thread::spawn(move || {
            lines
                .iter()
                .try_for_each(|line| pipe.write_all(line.as_bytes()))
        });
    }
    sender
}

/// The queue is short, so that a flood waits in the pipe and not in our memory.
fn read_lines(pipe: Option<impl Read + Send + 'static>) -> Receiver<String> {
    let (sender, receiver) = mpsc::sync_channel(64);
    if let Some(pipe) = pipe {
        thread::spawn(move || lines_of(pipe).try_for_each(|line| sender.send(line)));
    }
    receiver
}

fn read_last_line(pipe: Option<impl Read + Send + 'static>) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    if let Some(pipe) = pipe {
        thread::spawn(move || lines_of(pipe).last().map(|line| sender.send(line)));
    }
    receiver
}

/// The lines that are neither blank nor over-long.
fn lines_of(pipe: impl Read) -> impl Iterator<Item = String> {
    let mut lines = Lines::new(BufReader::new(pipe));
    let next = move || {
        let line = lines.next().ok()??.unwrap_or_default();
        Some(String::from_utf8_lossy(line.trim_ascii()).into_owned())
    };
    std::iter::from_fn(next).filter(|line| !line.is_empty())
}

/// Makes sure that an engine, and whatever a wrapper script started for it, ends when we do.
#[cfg(unix)]
mod group {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process_group};

    /// Waits for the end of its input, and then kills its whole group.
    const WATCHDOG: &str = "read -r nothing; kill -s KILL 0";

    /// A process group that is killed when this is dropped, or when our process dies.
    ///
    /// The group's leader is a shell that waits on a pipe from us, which closes however we end. So
    /// no signal needs a handler: an ignored one stays ignored, and a library user's stay their
    /// own.
    pub struct ProcessGroup {
        /// Where there is no shell, there is no group either.
        watchdog: Option<Child>,
    }

    impl ProcessGroup {
        /// A new group, which `command` will start in.
        pub fn around(command: &mut Command) -> ProcessGroup {
            let watchdog = Command::new("/bin/sh")
                .args(["-c", WATCHDOG])
                .env_clear()
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .process_group(0)
                .spawn()
                .ok();
            if let Some(watchdog) = &watchdog {
                command.process_group(Pid::from_child(watchdog).as_raw_pid());
            }
            ProcessGroup { watchdog }
        }
    }

    impl Drop for ProcessGroup {
        fn drop(&mut self) {
            if let Some(watchdog) = &mut self.watchdog {
                // Until the watchdog is reaped, no other process can have its number.
                let _ = kill_process_group(Pid::from_child(watchdog), Signal::KILL);
                let _ = watchdog.wait();
            }
        }
    }
}

#[cfg(not(unix))]
mod group {
    /// The engine shares our console, so Ctrl-C reaches it too.
    pub struct ProcessGroup;

    impl ProcessGroup {
        pub fn around(_: &mut std::process::Command) -> ProcessGroup {
            ProcessGroup
        }
    }
}
