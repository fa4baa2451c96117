//! Keeping one server's flood from slowing the others.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use crate::access::Home;

const MOST_IN_PROGRESS: usize = 64;

type Turnstile = Arc<tokio::sync::Mutex<()>>;

/// The servers that have requests in progress. Each has its count and its turnstile.
#[derive(Default)]
pub struct Admission(Mutex<HashMap<Home, (usize, Turnstile)>>);

pub struct Ticket<'a> {
    admission: &'a Admission,
    home: Home,
    turnstile: Turnstile,
}

impl Admission {
    fn homes(&self) -> MutexGuard<'_, HashMap<Home, (usize, Turnstile)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn admit(&self, home: Home) -> Option<Ticket<'_>> {
        let mut homes = self.homes();
        let (in_progress, turnstile) = homes.entry(home).or_default();
        (*in_progress < MOST_IN_PROGRESS).then(|| {
            *in_progress += 1;
            Ticket {
                admission: self,
                home,
                turnstile: turnstile.clone(),
            }
        })
    }
}

impl Ticket<'_> {
    pub async fn turn(&self) -> tokio::sync::MutexGuard<'_, ()> {
        self.turnstile.lock().await
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        let mut homes = self.admission.homes();
        match homes.get_mut(&self.home) {
            Some((in_progress @ 2.., _)) => *in_progress -= 1,
            _ => drop(homes.remove(&self.home)),
        }
    }
}
