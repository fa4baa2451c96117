//! Fetching an attachment. serenity's own download has no size cap, timeout or check of the host.

use std::sync::Arc;

use poise::serenity_prelude as serenity;
use reqwest::Url;

use crate::{
    model::{Invalid, invalid, limits},
    request::Upload,
};

const HOSTS: [&str; 2] = ["cdn.discordapp.com", "media.discordapp.net"];

/// Fetches attachments, from Discord's hosts alone and only up to the size of an import.
#[derive(Clone)]
pub struct Downloader {
    /// Has a timeout, and follows no redirect.
    client: reqwest::Client,
    /// In tests, the only origin allowed.
    stand_in: Option<Url>,
}

impl Downloader {
    pub fn new(client: reqwest::Client, stand_in: Option<Url>) -> Self {
        Self { client, stand_in }
    }

    fn allows(&self, url: &Url) -> bool {
        match &self.stand_in {
            Some(stand_in) => url.origin() == stand_in.origin(),
            None => {
                url.scheme() == "https"
                    && url.port().is_none()
                    && url.host_str().is_some_and(|host| HOSTS.contains(&host))
            }
        }
    }

    pub fn upload(&self, attachment: &serenity::Attachment) -> Upload {
        let downloader = self.clone();
        let url = attachment.url.clone();
        let size = attachment.size as usize;
        Upload(Some(Arc::new(move || {
            Box::pin(downloader.clone().fetch(url.clone(), size))
        })))
    }

    async fn fetch(self, url: String, claimed_size: usize) -> Result<Vec<u8>, Invalid> {
        let Some(url) = url.parse().ok().filter(|url| self.allows(url)) else {
            invalid!("That file is not one of Discord's attachments.")
        };
        check_size(claimed_size)?;
        let failed =
            |_| Invalid("That file could not be fetched from Discord. Attach it again.".to_owned());
        let response = self.client.get(url).send().await.map_err(failed)?;
        let mut response = response.error_for_status().map_err(failed)?;
        let mut bytes = Vec::with_capacity(claimed_size);
        while let Some(chunk) = response.chunk().await.map_err(failed)? {
            bytes.extend_from_slice(&chunk);
            check_size(bytes.len())?;
        }
        Ok(bytes)
    }
}

fn check_size(bytes: usize) -> Result<(), Invalid> {
    if bytes > limits::IMPORT_BYTES {
        invalid!(
            "That file cannot be imported: it is over {} MiB. Nothing was changed.",
            limits::IMPORT_BYTES >> 20
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_attachment_hosts_are_allowed() {
        let allows = |stand_in: Option<&str>, url: &str| {
            Downloader::new(
                reqwest::Client::new(),
                stand_in.map(|it| it.parse().unwrap()),
            )
            .allows(&url.parse().unwrap())
        };
        assert!(allows(
            None,
            "https://cdn.discordapp.com/attachments/1/2/a.json?ex=1"
        ));
        for url in [
            "http://cdn.discordapp.com/a",
            "https://cdn.discordapp.com.example.invalid/a",
            "https://cdn.discordapp.com@example.invalid/a",
        ] {
            assert!(!allows(None, url), "{url}");
        }
        assert!(allows(Some("http://127.0.0.1:81"), "http://127.0.0.1:81/a"));
        assert!(!allows(
            Some("http://127.0.0.1:81"),
            "http://127.0.0.1:82/a"
        ));
        assert!(!allows(
            Some("http://127.0.0.1:81"),
            "https://cdn.discordapp.com/a"
        ));
    }
}
