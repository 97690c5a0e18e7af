//! Work on several threads whose results come in the order of the items, in bounded memory.
//!
//! A job takes a batch of items and, under the same lock, puts a channel for its results in the
//! queue that the caller drains. Queue and channels are short, so a slow item or a slow caller
//! makes the jobs wait.

use std::io;
use std::num::NonZeroUsize;
use std::panic;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

/// Long enough that handing a batch over costs little, and short enough to share out the work.
const BATCH_TIME: Duration = Duration::from_millis(2);
const BATCH_BYTES: usize = 256 << 10;
/// How far the other jobs may get ahead of a slow one.
const SPARE_BATCHES: usize = 14;
const RESULTS_PER_BATCH: usize = 16;
const TICK: Duration = Duration::from_millis(100);

pub struct Pipeline {
    pub jobs: NonZeroUsize,
    /// Less, where slow items may follow quick ones.
    pub longest_batch: usize,
}

struct Dealer<I, O> {
    items: I,
    queue: SyncSender<Receiver<O>>,
}

impl Pipeline {
    pub fn new(jobs: NonZeroUsize) -> Pipeline {
        Pipeline {
            jobs,
            longest_batch: usize::MAX,
        }
    }

    /// `take` gets every result, and an empty one now and then while it waits. An error of `take` is
    /// returned at once, so that the program can end however long a job would still take.
    pub fn run<T, O, J, E>(
        &self,
        items: impl Iterator<Item = T> + Send + 'static,
        size: fn(&T) -> usize,
        new_job: impl Fn() -> J + Send + Sync + 'static,
        mut take: impl FnMut(O) -> Result<(), E>,
    ) -> Result<(), E>
    where
        T: 'static,
        E: From<io::Error>,
        O: Default + Send + 'static,
        J: FnMut(Vec<T>, &mut dyn FnMut(O)),
    {
        let (queue, batches) = mpsc::sync_channel(self.jobs.get() + SPARE_BATCHES);
        let items = items.fuse();
        let shared = Arc::new((Mutex::new(Dealer { items, queue }), new_job));
        let spawn = |_| {
            let (shared, longest) = (Arc::clone(&shared), self.longest_batch);
            thread::Builder::new().spawn(move || work(&shared.0, size, longest, shared.1()))
        };
        let threads: Vec<_> = (0..self.jobs.get()).map(spawn).collect::<Result<_, _>>()?;
        drop(shared);

        for results in batches {
            loop {
                match results.recv_timeout(TICK) {
                    Ok(result) => take(result)?,
                    Err(RecvTimeoutError::Timeout) => take(O::default())?,
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
        }
        for thread in threads {
            thread
                .join()
                .unwrap_or_else(|cause| panic::resume_unwind(cause));
        }
        Ok(())
    }
}

fn work<I: Iterator, O>(
    dealer: &Mutex<Dealer<I, O>>,
    size: fn(&I::Item) -> usize,
    longest: usize,
    mut job: impl FnMut(Vec<I::Item>, &mut dyn FnMut(O)),
) {
    let mut length = 1;
    while let Some((batch, results)) = dealer.lock().ok().and_then(|mut it| it.deal(length, size)) {
        let (began, done) = (Instant::now(), batch.len());
        job(batch, &mut |result| drop(results.send(result)));
        let in_time = done as f64 * BATCH_TIME.div_duration_f64(began.elapsed());
        length = (in_time as usize).clamp(1, longest.min(2 * done));
    }
}

impl<I: Iterator, O> Dealer<I, O> {
    /// `None` once the items have run out, or the caller has gone.
    fn deal(
        &mut self,
        length: usize,
        size: fn(&I::Item) -> usize,
    ) -> Option<(Vec<I::Item>, SyncSender<O>)> {
        let (mut batch, mut bytes) = (Vec::with_capacity(length), 0);
        while batch.len() < length
            && bytes < BATCH_BYTES
            && let Some(item) = self.items.next()
        {
            bytes += size(&item);
            batch.push(item);
        }
        let (sender, results) = mpsc::sync_channel(RESULTS_PER_BATCH);
        (!batch.is_empty() && self.queue.send(results).is_ok()).then_some((batch, sender))
    }
}
