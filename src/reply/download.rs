//! A file that may be too large to keep in memory while it waits to be sent.

use std::{
    io::{self, Read, Seek},
    sync::{Arc, Mutex, PoisonError},
};

use tempfile::SpooledTempFile;

use super::File;

/// One file of an export.
#[derive(Clone, Debug)]
pub struct Download {
    /// Plain ASCII of our own, never a user's text.
    pub name: String,
    pub size: usize,
    spool: Arc<Mutex<SpooledTempFile>>,
}

impl Download {
    pub(crate) fn new(name: String, size: usize, spool: SpooledTempFile) -> Self {
        Self {
            name,
            size,
            spool: Arc::new(Mutex::new(spool)),
        }
    }

    /// Reads it into memory.
    ///
    /// # Errors
    ///
    /// If its temporary file cannot be read.
    pub fn load(&self) -> io::Result<File> {
        let mut spool = self.spool.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = Vec::with_capacity(self.size);
        spool.rewind()?;
        spool.read_to_end(&mut bytes)?;
        Ok(File {
            name: self.name.clone(),
            bytes: bytes.into(),
        })
    }
}

impl PartialEq for Download {
    fn eq(&self, other: &Self) -> bool {
        matches!((self.load(), other.load()), (Ok(own), Ok(others)) if own == others)
    }
}
