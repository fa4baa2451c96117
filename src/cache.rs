//! A bounded cache that threads can share.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Mutex, MutexGuard, PoisonError},
};

/// Two generations: when the young one is full, the old one is dropped with whatever nobody asked for again.
pub struct Cache<K, V> {
    generations: Mutex<Generations<K, V>>,
    /// The weight at which a generation is full.
    capacity: usize,
}

struct Generations<K, V> {
    young: HashMap<K, Weighed<V>>,
    old: HashMap<K, Weighed<V>>,
    young_weight: usize,
}

struct Weighed<V> {
    value: V,
    weight: usize,
}

impl<K: Copy + Eq + Hash, V: Clone> Cache<K, V> {
    /// It holds about `most` in all, in whatever unit the weights are given.
    pub fn new(most: usize) -> Self {
        Self {
            generations: Mutex::new(Generations {
                young: HashMap::new(),
                old: HashMap::new(),
                young_weight: 0,
            }),
            capacity: most / 2,
        }
    }

    fn lock(&self) -> MutexGuard<'_, Generations<K, V>> {
        self.generations
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, key: K) -> Option<V> {
        let mut generations = self.lock();
        if let Some(Weighed { value, .. }) = generations.young.get(&key) {
            return Some(value.clone());
        }
        let Weighed { value, weight } = generations.old.remove(&key)?;
        drop(generations);
        self.put(key, value.clone(), weight);
        Some(value)
    }

    pub fn put(&self, key: K, value: V, weight: usize) {
        let mut generations = self.lock();
        if generations.young_weight + weight > self.capacity {
            generations.old = std::mem::take(&mut generations.young);
            generations.young_weight = 0;
        }
        generations.young_weight += weight;
        generations.young.insert(key, Weighed { value, weight });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_what_is_asked_for_and_stays_within_its_bound() {
        let cache = Cache::new(10);
        for key in 0..100 {
            cache.put(key, key, 1);
            assert_eq!(cache.get(0), Some(0));
        }
        let generations = cache.generations.lock().unwrap();
        assert!(generations.young.len() + generations.old.len() <= 10);
    }
}
