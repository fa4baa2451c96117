//! Drawing off the async threads, with bounds on the work in progress and on what is remembered.

use std::{sync::Arc, time::Duration};

use sha2::{Digest, Sha256};
use tokio::sync::Semaphore;

use super::Scene;
use crate::{cache::Cache, reply::Picture};

const WAITING: usize = 64;
const PATIENCE: Duration = Duration::from_millis(1_200);
/// A map is nothing without its picture, so it waits longer, in a queue of its own.
const MAP_PATIENCE: Duration = Duration::from_secs(10);
const CACHE_BYTES: usize = 12 << 20;

/// A picture is remembered under a digest of its scene, so nobody can be given one of anything they were not shown.
type Digested = [u8; 32];

pub struct Studio {
    queue: Semaphore,
    map_queue: Semaphore,
    easels: Arc<Semaphore>,
    /// Maps cost the most, and may take only some of the easels.
    map_easels: Semaphore,
    cache: Cache<Digested, Picture>,
}

impl Default for Studio {
    fn default() -> Self {
        let cores = std::thread::available_parallelism()
            .map_or(2, usize::from)
            .clamp(2, 8);
        Self {
            queue: Semaphore::new(WAITING),
            map_queue: Semaphore::new(WAITING),
            easels: Arc::new(Semaphore::new(cores)),
            map_easels: Semaphore::new(cores / 2),
            cache: Cache::new(CACHE_BYTES),
        }
    }
}

impl Studio {
    /// The picture, or `None` if it failed or there is too much to draw: a card is better without it than late.
    pub async fn draw(&self, scene: Scene) -> Option<Picture> {
        let is_map = scene.is_map();
        let key = (!is_map).then(|| Digested::from(Sha256::digest(format!("{scene:?}"))));
        if let Some(picture) = key.and_then(|key| self.cache.get(key)) {
            return Some(picture);
        }
        let (queue, patience) = if is_map {
            (&self.map_queue, MAP_PATIENCE)
        } else {
            (&self.queue, PATIENCE)
        };
        let _in_queue = queue.try_acquire().ok()?;
        let turn = async {
            let map_easel = if is_map {
                self.map_easels.acquire().await.ok()
            } else {
                None
            };
            (map_easel, self.easels.clone().acquire_owned().await.ok())
        };
        let (_map_easel, easel) = tokio::time::timeout(patience, turn).await.ok()?;
        let drawn = tokio::task::spawn_blocking(move || (scene.draw(), drop(easel)).0).await;
        match drawn {
            Ok(Ok(picture)) => {
                if let Some(key) = key {
                    self.cache
                        .put(key, picture.clone(), picture.file.bytes.len());
                }
                return Some(picture);
            }
            Ok(Err(error)) => tracing::error!(%error, "a picture could not be encoded"),
            Err(_) => tracing::error!("drawing a picture panicked"),
        }
        None
    }
}
