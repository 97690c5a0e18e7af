//! Making sure that an engine, and whatever a wrapper script started for it, ends when we do.

#[cfg(not(unix))]
pub use elsewhere::Group;
#[cfg(unix)]
pub use unix::Group;

#[cfg(unix)]
mod unix {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process_group};

    /// Waits for the end of its input, and then kills its whole group.
    const WATCHDOG: &str = "read -r nothing; kill -s KILL 0";

    /// A process group that is killed when this is dropped, or when our process dies.
    ///
    /// Its leader is a shell that waits on a pipe from us, which closes however we end. So no
    /// signal needs a handler: an ignored one stays ignored, and a library user's stay their own.
    pub struct Group {
        /// Where there is no shell, there is no group either.
        watchdog: Option<Child>,
    }

    impl Group {
        /// A new group, which `command` will start in.
        pub fn around(command: &mut Command) -> Group {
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
            Group { watchdog }
        }
    }

    impl Drop for Group {
        fn drop(&mut self) {
            if let Some(watchdog) = &mut self.watchdog {
                // Until it is reaped, its number cannot be another's.
                let _ = kill_process_group(Pid::from_child(watchdog), Signal::KILL);
                let _ = watchdog.wait();
            }
        }
    }
}

#[cfg(not(unix))]
mod elsewhere {
    /// The engine shares our console, so Ctrl-C reaches it too.
    pub struct Group;

    impl Group {
        pub fn around(_: &mut std::process::Command) -> Group {
            Group
        }
    }
}
