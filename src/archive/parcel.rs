//! Files being written, which Discord must be able to carry.

use std::io::{self, BufWriter, Seek, Write};

use tempfile::SpooledTempFile;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::Result;
use crate::reply::Download;

/// Whether a file is left as it is, or zipped.
#[derive(Clone, Copy, PartialEq)]
pub enum Wrapping {
    Bare,
    Zipped,
}

/// A finished file.
pub struct Parcel {
    pub spool: SpooledTempFile,
    pub size: usize,
    extension: &'static str,
}

impl Parcel {
    pub fn new(mut spool: SpooledTempFile, extension: &'static str) -> io::Result<Self> {
        let size = usize::try_from(spool.stream_position()?).unwrap_or(usize::MAX);
        Ok(Self {
            spool,
            size,
            extension,
        })
    }
}

/// Names the parts of an export.
pub fn numbered(stem: &str, parcels: Vec<Parcel>) -> Vec<Download> {
    let count = parcels.len();
    let download = |(parcel, n): (Parcel, usize)| {
        let part = if count > 1 {
            format!("-part-{n}-of-{count}")
        } else {
            String::new()
        };
        Download::new(
            format!("{stem}{part}.{}", parcel.extension),
            parcel.size,
            parcel.spool,
        )
    };
    parcels.into_iter().zip(1..).map(download).collect()
}

/// Fails a write that would pass a size, so that a file which cannot fit is given up early.
pub struct Capped<W> {
    inner: W,
    room: usize,
}

impl<W> Capped<W> {
    pub fn new(inner: W, room: usize) -> Self {
        Self { inner, room }
    }
}

impl<W: Write> Write for Capped<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() > self.room {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let written = self.inner.write(bytes)?;
        self.room -= written;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

/// One file, or a zip of that one file, on its way into a spool.
pub struct Packer(BufWriter<Capped<Target>>);

enum Target {
    Bare(SpooledTempFile),
    Zipped(Box<ZipWriter<SpooledTempFile>>),
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Bare(spool) => spool.write(bytes),
            Self::Zipped(zip) => zip.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Packer {
    /// `room` is for the file before it is zipped.
    pub fn new(
        spool: SpooledTempFile,
        name: &str,
        wrapping: Wrapping,
        room: usize,
    ) -> Result<Self> {
        let target = match wrapping {
            Wrapping::Bare => Target::Bare(spool),
            Wrapping::Zipped => {
                let options =
                    SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
                let mut zip = ZipWriter::new(spool);
                zip.start_file(name, options.compression_level(Some(3)))?;
                Target::Zipped(Box::new(zip))
            }
        };
        Ok(Self(BufWriter::with_capacity(
            32 << 10,
            Capped::new(target, room),
        )))
    }

    pub fn out(&mut self) -> &mut impl Write {
        &mut self.0
    }

    pub fn finish(self) -> Result<Parcel> {
        let capped = self
            .0
            .into_inner()
            .map_err(io::IntoInnerError::into_error)?;
        Ok(match capped.inner {
            Target::Bare(spool) => Parcel::new(spool, "json")?,
            Target::Zipped(zip) => Parcel::new(zip.finish()?, "zip")?,
        })
    }
}
