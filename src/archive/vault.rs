//! Pages gathered into as few zips as will hold them.

use tempfile::SpooledTempFile;
use zip::{ZipArchive, ZipWriter};

use super::{
    Result,
    parcel::{Packer, Parcel, Wrapping, numbered},
};
use crate::{model::invalid, reply::Download, store::Store};

/// Each page is first zipped alone, so that its size is known before it is put anywhere.
pub struct Vault {
    store: Store,
    zip: ZipWriter<SpooledTempFile>,
    size: usize,
    full: Vec<Parcel>,
}

impl Vault {
    pub fn new(store: &Store) -> Self {
        Self {
            store: store.clone(),
            zip: ZipWriter::new(store.spool()),
            size: 0,
            full: Vec::new(),
        }
    }

    /// Begins a page, to [`Self::add`] when it is written.
    pub fn page(&self, path: &str) -> Result<Packer> {
        Packer::new(self.store.spool(), path, Wrapping::Zipped, usize::MAX)
    }

    pub fn add(&mut self, page: Packer) -> Result<()> {
        let page = page.finish()?;
        let most = self.store.limits().file_bytes;
        if page.size > most {
            invalid!("One page is too large to send. Use format:json.");
        }
        if self.size + page.size > most {
            self.close_zip()?;
        }
        self.size += page.size;
        Ok(self.zip.merge_archive(ZipArchive::new(page.spool)?)?)
    }

    fn close_zip(&mut self) -> Result<()> {
        let zip = std::mem::replace(&mut self.zip, ZipWriter::new(self.store.spool()));
        self.full.push(Parcel::new(zip.finish()?, "zip")?);
        self.size = 0;
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<Download>> {
        self.close_zip()?;
        Ok(numbered("astrogator-pages", self.full))
    }
}
