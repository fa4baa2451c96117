//! Guessing whether an upload would end in time. Discord counts it towards an interaction's three seconds.

use std::{
    sync::atomic::{AtomicUsize, Ordering},
    time::Duration,
};

/// A slow home line: a little under 1 Mbit/s.
const BYTES_PER_MILLISECOND: u128 = 100;
/// The third second is for the round trip.
const BUDGET: Duration = Duration::from_secs(2);

/// The line to Discord, which all replies share.
#[derive(Default)]
pub struct Uplink {
    bytes_under_way: AtomicUsize,
}

/// A reply's files, which count as under way until this is dropped.
pub struct Upload<'a> {
    uplink: &'a Uplink,
    bytes: usize,
}

impl Uplink {
    pub fn begin(&self, bytes: usize) -> Upload<'_> {
        self.bytes_under_way.fetch_add(bytes, Ordering::Relaxed);
        Upload {
            uplink: self,
            bytes,
        }
    }
}

impl Upload<'_> {
    /// Whether to defer first, for an interaction that came `elapsed` ago.
    pub fn may_be_late(&self, elapsed: Duration) -> bool {
        let affordable = BUDGET.saturating_sub(elapsed).as_millis() * BYTES_PER_MILLISECOND;
        let under_way = self.uplink.bytes_under_way.load(Ordering::Relaxed);
        self.bytes > 0 && under_way as u128 > affordable
    }
}

impl Drop for Upload<'_> {
    fn drop(&mut self) {
        let under_way = &self.uplink.bytes_under_way;
        under_way.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn size_time_spent_and_other_uploads_all_count() {
        let uplink = Uplink::default();
        let map = uplink.begin(150_000);
        assert!(!map.may_be_late(Duration::from_millis(100)));
        assert!(map.may_be_late(Duration::from_secs(1)));

        let other = uplink.begin(150_000);
        assert!(map.may_be_late(Duration::ZERO));
        assert!(!uplink.begin(0).may_be_late(Duration::ZERO));
        drop(other);
        assert!(!map.may_be_late(Duration::ZERO));
    }
}
