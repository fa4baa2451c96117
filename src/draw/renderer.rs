//! Drawing off the async threads, with bounds on the work in progress and on what is remembered.

use std::time::Duration;

use sha2::{Digest, Sha256};

use super::Scene;
use crate::{access::Home, cache::Cache, queue::Queue, reply::Picture};

const PATIENCE: Duration = Duration::from_millis(1_200);
/// A map is nothing without its picture, so it waits longer.
const MAP_PATIENCE: Duration = Duration::from_mins(1);
const CACHE_BYTES: usize = 12 << 20;

/// A picture is remembered under a digest of its scene, so nobody can be given one of anything they were not shown.
type Digested = [u8; 32];

/// Where pictures are drawn. Maps cost the most, and have a queue of their own so that no card waits for one.
pub struct Renderer {
    cards: Queue,
    maps: Queue,
    cache: Cache<Digested, Picture>,
}

impl Default for Renderer {
    fn default() -> Self {
        let cores = std::thread::available_parallelism()
            .map_or(2, usize::from)
            .clamp(2, 8);
        Self {
            cards: Queue::new(1, cores),
            maps: Queue::new(1, cores),
            cache: Cache::new(CACHE_BYTES),
        }
    }
}

impl Renderer {
    /// The picture, or `None` if it failed or there is too much to draw: a card is better without it than late.
    pub async fn draw(&self, scene: Scene, home: Home) -> Option<Picture> {
        if scene.is_map() {
            return draw_in_turn(scene, &self.maps, home, MAP_PATIENCE).await;
        }
        let key = Digested::from(Sha256::digest(format!("{scene:?}")));
        if let Some(picture) = self.cache.get(key) {
            return Some(picture);
        }
        let picture = draw_in_turn(scene, &self.cards, home, PATIENCE).await?;
        self.cache
            .put(key, picture.clone(), picture.file.bytes.len());
        Some(picture)
    }
}

async fn draw_in_turn(
    scene: Scene,
    queue: &Queue,
    home: Home,
    patience: Duration,
) -> Option<Picture> {
    let turn = tokio::time::timeout(patience, queue.turn(home))
        .await
        .ok()?;
    let drawing = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        scene.draw()
    });
    match drawing.await {
        Ok(Ok(picture)) => return Some(picture),
        Ok(Err(error)) => tracing::error!(%error, "a picture could not be encoded"),
        Err(_) => tracing::error!("drawing a picture panicked"),
    }
    None
}
