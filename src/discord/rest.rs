//! Requests to Discord that fail: what each failure means, and trying again.

use std::{error::Error, time::Duration};

use poise::serenity_prelude as serenity;

const UNKNOWN_INTERACTION: isize = 10_062;
const ALREADY_ACKNOWLEDGED: isize = 40_060;

fn rejection(error: &serenity::Error) -> Option<&serenity::ErrorResponse> {
    match error {
        serenity::Error::Http(serenity::HttpError::UnsuccessfulRequest(response)) => Some(response),
        _ => None,
    }
}

fn transport(error: &serenity::Error) -> Option<&reqwest::Error> {
    match error {
        serenity::Error::Http(serenity::HttpError::Request(error)) => Some(error),
        _ => None,
    }
}

pub fn status(error: &serenity::Error) -> Option<u16> {
    rejection(error).map(|response| response.status_code.as_u16())
}

/// What went wrong, fit for the log. reqwest's own wording has the URL, and so may have a token; its sources do not.
pub fn cause(error: &serenity::Error) -> String {
    let first = transport(error).and_then(Error::source);
    let root = std::iter::successors(first, |&source| source.source()).last();
    match (root, status(error)) {
        (Some(root), _) => root.to_string(),
        (None, Some(status)) => format!("{error} (status {status})"),
        (None, None) => error.to_string(),
    }
}

/// Whether the interaction can no longer be answered. Asking again would count against the bot.
pub fn is_gone(error: &serenity::Error) -> bool {
    matches!(status(error), Some(401 | 404))
        || rejection(error).is_some_and(|it| it.error.code == UNKNOWN_INTERACTION)
}

/// Whether Discord has the message, though it said so as an error or in a form that serenity could not read.
fn has_arrived(error: &serenity::Error) -> bool {
    matches!(error, serenity::Error::Json(_))
        || transport(error).is_some_and(reqwest::Error::is_decode)
        || rejection(error).is_some_and(|it| it.error.code == ALREADY_ACKNOWLEDGED)
}

/// Tries again after a failure that may pass, within the time that an interaction allows. Outside tests serenity's
/// rate limiter has already waited out any 429 that says how long to wait.
pub async fn persistently<T, F: Future<Output = serenity::Result<T>>>(
    send: impl Fn() -> F,
) -> serenity::Result<()> {
    let mut pauses = [250, 750].into_iter().map(Duration::from_millis);
    loop {
        let error = match send().await {
            Err(error) if !has_arrived(&error) => error,
            _ => return Ok(()),
        };
        // After a timeout the message may have arrived all the same, and must not be posted twice.
        let may_pass = matches!(status(&error), Some(429 | 500..))
            || transport(&error).is_some_and(|it| !it.is_timeout());
        match pauses.next().filter(|_| may_pass) {
            Some(pause) => tokio::time::sleep(pause).await,
            None => return Err(error),
        }
    }
}

/// Runs for ever. serenity keeps a bucket for every interaction that it has ever answered.
pub async fn prune_rate_limits(http: &serenity::Http) {
    let is_spent = |limit: &serenity::Ratelimit| {
        limit
            .reset()
            .is_none_or(|reset| reset < std::time::SystemTime::now())
    };
    loop {
        tokio::time::sleep(Duration::from_secs(30)).await;
        let Some(routes) = http.ratelimiter.as_ref().map(serenity::Ratelimiter::routes) else {
            continue;
        };
        routes.write().await.retain(|_, bucket| {
            std::sync::Arc::strong_count(bucket) > 1
                || !bucket.try_lock().is_ok_and(|limit| is_spent(&limit))
        });
    }
}
