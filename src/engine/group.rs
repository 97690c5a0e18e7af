//! Making sure that an engine, and whatever a wrapper script started for it, ends when we do.

#[cfg(unix)]
pub use unix::{kill, spawn};

#[cfg(not(unix))]
pub fn spawn(command: &mut std::process::Command) -> std::io::Result<std::process::Child> {
    command.spawn()
}

#[cfg(not(unix))]
pub fn kill(child: &mut std::process::Child) {
    let _ = child.kill();
}

#[cfg(unix)]
mod unix {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};
    use std::sync::{Mutex, Once, PoisonError};
    use std::{io, thread};

    use rustix::process::{Pid, Signal, kill_process_group};
    use signal_hook::consts::{SIGINT, SIGQUIT, SIGTERM};

    static RUNNING: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

    /// Starts the engine in a process group of its own.
    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        static WATCH: Once = Once::new();
        WATCH.call_once(watch_signals);
        let mut running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
        let child = command.process_group(0).spawn()?;
        running.push(Pid::from_child(&child));
        Ok(child)
    }

    /// Call this before the child is reaped, while its number cannot yet be another's.
    pub fn kill(child: &mut Child) {
        let group = Pid::from_child(child);
        RUNNING
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .retain(|&running| running != group);
        let _ = kill_process_group(group, Signal::KILL);
    }

    /// The terminal's Ctrl-C does not reach another group, so we pass it on before we die of it.
    /// A hang-up is left alone, or `nohup` would not work.
    fn watch_signals() {
        let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGQUIT, SIGTERM])
        else {
            return;
        };
        thread::spawn(move || {
            for signal in signals.forever() {
                for &group in RUNNING
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .iter()
                {
                    let _ = kill_process_group(group, Signal::KILL);
                }
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    }
}
