//! A line in which servers take turns.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::access::Home;

/// Each server has only a few places in the shared line, and the rest of its jobs wait behind those. So however many
/// one server asks for, another's job waits for at most those few.
#[derive(Clone)]
pub struct Queue(Arc<Lines>);

struct Lines {
    shared: Arc<Semaphore>,
    for_each: usize,
    /// The servers that have jobs waiting or running.
    homes: Mutex<HashMap<Home, Line>>,
}

struct Line {
    jobs: usize,
    places: Arc<Semaphore>,
}

/// A job's place in the queue, from joining it until this is dropped.
pub struct Turn {
    queue: Queue,
    home: Home,
    permits: Vec<OwnedSemaphorePermit>,
}

impl Queue {
    /// How many jobs may run at once for each server, and for all together.
    pub fn new(for_each: usize, for_all: usize) -> Self {
        Self(Arc::new(Lines {
            shared: Arc::new(Semaphore::new(for_all)),
            for_each,
            homes: Mutex::default(),
        }))
    }

    /// For jobs that go on to a line of their own, such as that for a database connection.
    pub fn for_each(jobs: usize) -> Self {
        Self::new(jobs, Semaphore::MAX_PERMITS)
    }

    fn homes(&self) -> MutexGuard<'_, HashMap<Home, Line>> {
        self.0.homes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn join(&self, home: Home) -> (Turn, Arc<Semaphore>) {
        let mut homes = self.homes();
        let line = homes.entry(home).or_insert_with(|| Line {
            jobs: 0,
            places: Arc::new(Semaphore::new(self.0.for_each)),
        });
        line.jobs += 1;
        let turn = Turn {
            queue: self.clone(),
            home,
            permits: Vec::new(),
        };
        (turn, line.places.clone())
    }

    pub async fn turn(&self, home: Home) -> Turn {
        let (mut turn, own) = self.join(home);
        for line in [own, self.0.shared.clone()] {
            turn.permits.extend(line.acquire_owned().await.ok());
        }
        turn
    }

    /// A turn, if the server can have one without waiting.
    pub fn try_turn(&self, home: Home) -> Option<Turn> {
        let (mut turn, own) = self.join(home);
        for line in [own, self.0.shared.clone()] {
            turn.permits.push(line.try_acquire_owned().ok()?);
        }
        Some(turn)
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let mut homes = self.queue.homes();
        match homes.get_mut(&self.home) {
            Some(Line {
                jobs: jobs @ 2.., ..
            }) => *jobs -= 1,
            _ => drop(homes.remove(&self.home)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn servers_alternate_and_leave_nothing_behind() {
        let queue = Queue::new(1, 1);
        let served = Mutex::new(Vec::new());
        let job = async |server| {
            let _turn = queue.turn(Home::Server(server)).await;
            tokio::task::yield_now().await;
            served.lock().unwrap().push(server);
        };
        futures_util::future::join_all([1, 1, 1, 1, 2, 2, 3].map(job)).await;
        assert_eq!(*served.lock().unwrap(), [1, 2, 3, 1, 2, 1, 1]);
        assert!(queue.homes().is_empty());
    }
}
