//! From an archive to files that Discord will carry, and back.

use std::{
    collections::HashSet,
    io::{Cursor, Read, Write},
};

use serde::Deserialize;
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::{Archive, FORMAT, VERSION};
use crate::{
    model::{Invalid, PlaceId, Record, System, invalid, limits, text},
    reply::File,
};

/// An export with up to this many systems is indented and left unzipped, if it fits.
const READABLE_SYSTEMS: usize = 25;

pub(super) fn zipped(entries: &[(String, impl AsRef<[u8]>)]) -> std::io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .compression_level(Some(3));
    for (name, bytes) in entries {
        zip.start_file(name.as_str(), options)?;
        zip.write_all(bytes.as_ref())?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Names the parts of an export, each an extension and its bytes.
pub(super) fn numbered(stem: &str, parts: Vec<(&str, Vec<u8>)>) -> Vec<File> {
    let count = parts.len();
    let file = |((extension, bytes), n): ((&str, Vec<u8>), usize)| {
        let part = if count > 1 {
            format!("-part-{n}-of-{count}")
        } else {
            String::new()
        };
        File {
            name: format!("{stem}{part}.{extension}"),
            bytes: bytes.into(),
        }
    };
    parts.into_iter().zip(1..).map(file).collect()
}

impl Archive {
    /// Moves about half of the archive into a second one. Ships, routes and encounters stay, with their systems.
    fn split_off(&mut self) -> Self {
        let is_tie = |record: &&Record| {
            matches!(
                record,
                Record::Ship(_) | Record::Route(_) | Record::Encounter(_)
            )
        };
        let tied: HashSet<_> = self
            .records
            .iter()
            .filter(is_tie)
            .flat_map(Record::places)
            .map(PlaceId::system)
            .collect();
        let loose: Vec<_> = self
            .systems
            .iter()
            .map(System::id)
            .filter(|id| !tied.contains(id))
            .collect();
        let leaving: HashSet<_> = loose
            .into_iter()
            .rev()
            .take(self.systems.len() / 2)
            .collect();
        let hidden: HashSet<_> = self
            .systems
            .iter()
            .flat_map(|system| &system.places)
            .filter(|place| !place.is_known())
            .map(|place| place.id)
            .collect();
        let mut second = Self {
            members: self.members.clone(),
            ..Self::new(self.settings, self.clock, self.secret.clone())
        };
        second.systems = self
            .systems
            .extract_if(.., |system| leaving.contains(&system.id()))
            .collect();
        let (half, mut seen) = (self.records.len() / 2, 0);
        let goes = |record: &mut Record| {
            seen += 1;
            let first = record
                .places()
                .first()
                .map(|id| leaving.contains(&id.system()));
            if let Record::Entry(entry) = record {
                // Cut off from a hidden place in the other part, an entry must not come to light.
                entry.secret |= entry
                    .about
                    .iter()
                    .any(|id| hidden.contains(id) && Some(leaving.contains(&id.system())) != first);
            }
            first.unwrap_or(seen > half && matches!(record, Record::Entry(_)))
        };
        second.records = self.records.extract_if(.., goes).collect();
        second
    }
}

/// The archive as one file of at most `most_bytes`, or failing that as several that each import alone.
pub fn json_files(archive: Archive, most_bytes: usize) -> Result<Vec<File>, Invalid> {
    let failed =
        |error: std::io::Error| Invalid(format!("The export could not be written: {error}."));
    let (mut waiting, mut parts) = (vec![archive], Vec::new());
    while let Some(mut part) = waiting.pop() {
        part.canonicalise();
        let is_small = part.systems.len() <= READABLE_SYSTEMS;
        let json = if is_small {
            serde_json::to_vec_pretty(&part)
        } else {
            serde_json::to_vec(&part)
        }
        .map_err(|error| failed(error.into()))?;
        let packed = match json.len() {
            size if is_small && size <= most_bytes => Some(("json", json)),
            ..=limits::UNPACKED_BYTES => Some((
                "zip",
                zipped(&[("campaign.json".to_owned(), json)]).map_err(failed)?,
            )),
            _ => None,
        };
        if let Some(packed) = packed.filter(|(_, bytes)| bytes.len() <= most_bytes) {
            parts.push(packed);
            continue;
        }
        let second = part.split_off();
        if second.systems.is_empty() && second.records.is_empty() {
            invalid!(
                "One system, with its notes and voyages, is too large for a file of {} bytes.",
                crate::model::grouped(most_bytes)
            );
        }
        waiting.extend([second, part]);
    }
    Ok(numbered("astrogator", parts))
}

fn unzip(bytes: &[u8]) -> Result<Vec<u8>, Invalid> {
    let damaged = |error: &dyn std::fmt::Display| {
        Invalid(format!("the zip is damaged or cut short ({error})"))
    };
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    let is_json = |name: &str| {
        name.to_ascii_lowercase()
            .rsplit_once('.')
            .is_some_and(|(_, end)| end == "json")
            && !name.starts_with("__MACOSX")
    };
    let found: Vec<_> = (0..zip.len())
        .filter(|&index| {
            zip.by_index_raw(index)
                .is_ok_and(|entry| is_json(&String::from_utf8_lossy(entry.name_raw())))
        })
        .collect();
    let [index] = found[..] else {
        invalid!(
            "the zip must hold exactly one .json file, and has {}. A Markdown export cannot be imported",
            found.len()
        )
    };
    let entry = zip.by_index(index).map_err(|error| damaged(&error))?;
    let (most, mut json) = (limits::UNPACKED_BYTES as u64, Vec::new());
    let claimed = entry.size();
    if claimed <= most {
        entry
            .take(most + 1)
            .read_to_end(&mut json)
            .map_err(|error| damaged(&error))?;
    }
    if claimed > most || json.len() > limits::UNPACKED_BYTES {
        invalid!(
            "it unpacks to more than {} MiB",
            limits::UNPACKED_BYTES >> 20
        );
    }
    Ok(json)
}

fn parse<'a, T: Deserialize<'a>>(json: &'a [u8]) -> Result<T, Invalid> {
    serde_json::from_slice(json).map_err(|error| {
        if error.is_eof() {
            return Invalid(format!(
                "it is cut short, at line {} column {}",
                error.line(),
                error.column()
            ));
        }
        // Tracking the path is slow, so it is done only for a file that has already failed.
        let path = serde_path_to_error::deserialize::<_, T>(
            &mut serde_json::Deserializer::from_slice(json),
        )
        .err()
        .map(|error| error.path().to_string());
        let path = path
            .filter(|path| path.len() > 1)
            .map(|path| format!("at {path}: "))
            .unwrap_or_default();
        let (cause, place) = (
            error.to_string(),
            format!(" at line {} column {}", error.line(), error.column()),
        );
        Invalid(format!(
            "{}{place}",
            text::shorten(
                &text::line(&format!("{path}{}", cause.trim_end_matches(&place))),
                400
            )
        ))
    })
}

/// Reads and checks an export, zipped or not.
pub fn read(bytes: &[u8]) -> Result<Archive, Invalid> {
    #[derive(Deserialize)]
    struct Header {
        format: Option<String>,
        version: Option<u64>,
    }
    let read = || {
        if bytes.len() > limits::IMPORT_BYTES {
            invalid!("it is over {} MiB", limits::IMPORT_BYTES >> 20);
        }
        let unzipped = bytes.starts_with(b"PK").then(|| unzip(bytes)).transpose()?;
        let json = unzipped.as_deref().unwrap_or(bytes);
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
        if std::str::from_utf8(json).is_err_and(|error| error.error_len().is_some()) {
            invalid!("it is not UTF-8 text. Save it again as UTF-8");
        }
        match parse(json)? {
            Header { format, .. } if format.as_deref() != Some(FORMAT) => {
                invalid!("it is not an Astrogator export. Make one with /export format:json")
            }
            Header {
                version: Some(version),
                ..
            } if version > VERSION.into() => {
                invalid!(
                    "it is of version {version}, from a newer Astrogator, and this one reads up to version {VERSION}"
                )
            }
            _ => {}
        }
        let mut archive: Archive = parse(json)?;
        archive.check()?;
        Ok(archive)
    };
    read().map_err(|error: Invalid| {
        Invalid(format!(
            "That file cannot be imported: {error}. Nothing was changed."
        ))
    })
}
