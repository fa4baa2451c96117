//! Reading an export, zipped or not, one system or record at a time.

use std::{
    cell::Cell,
    collections::HashSet,
    fmt,
    io::{self, BufReader, Cursor, Read},
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeOwned, DeserializeSeed, MapAccess, SeqAccess, Visitor},
};
use zip::ZipArchive;

use super::{Archive, Error, FORMAT, Result, VERSION, intake::Intake};
use crate::{
    model::{Invalid, invalid, limits, text},
    store::{self, Store},
};

const NOT_OURS: &str = "it is not an Astrogator export. Make one with /export format:json";

/// Reads and checks an export.
pub fn read(bytes: &[u8], store: &Store) -> Result<Archive> {
    let outcome = if bytes.len() > limits::IMPORT_BYTES {
        Err(Invalid(format!("it is over {} MiB", limits::IMPORT_BYTES >> 20)).into())
    } else {
        parse(bytes, store)
    };
    match outcome {
        Err(Error::Invalid(cause)) => {
            let cause = check_header(bytes).err().unwrap_or(cause);
            invalid!("That file cannot be imported: {cause}. Nothing was changed.")
        }
        outcome => outcome,
    }
}

/// Gives the file's JSON, as UTF-8, to `parse`.
fn with_json<T>(
    bytes: &[u8],
    meter: &Meter,
    parse: impl FnOnce(BufReader<&mut dyn Read>) -> Result<T>,
) -> Result<T> {
    let mut zip;
    let raw: Box<dyn Read> = if bytes.starts_with(b"PK") {
        zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let index = only_json(&mut zip)?;
        let entry = zip.by_index(index).map_err(damaged)?;
        if entry.size() > limits::UNPACKED_BYTES as u64 {
            return Err(too_large().into());
        }
        Box::new(entry)
    } else {
        Box::new(bytes)
    };
    let mut text = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(Metered { raw, meter });
    parse(BufReader::new(&mut text))
}

fn damaged(error: impl fmt::Display) -> Invalid {
    Invalid(format!("the zip is damaged or cut short ({error})"))
}

fn too_large() -> Invalid {
    Invalid(format!(
        "it unpacks to more than {} MiB",
        limits::UNPACKED_BYTES >> 20
    ))
}

fn only_json(zip: &mut ZipArchive<Cursor<&[u8]>>) -> Result<usize> {
    let count = zip.len();
    let is_export = |index: &usize| {
        let Ok(entry) = zip.by_index_raw(*index) else {
            return false;
        };
        let path = String::from_utf8_lossy(entry.name_raw()).to_ascii_lowercase();
        // A Mac adds these beside each file that it zips.
        let is_litter = path
            .split(['/', '\\'])
            .any(|part| part == "__macosx" || part.starts_with("._"));
        !is_litter
            && path
                .rsplit_once('.')
                .is_some_and(|(_, extension)| extension == "json")
    };
    let found: Vec<_> = (0..count).filter(is_export).collect();
    match found[..] {
        [index] => Ok(index),
        _ => invalid!(
            "the zip must hold exactly one .json file, and has {}. A Markdown export cannot be imported",
            found.len()
        ),
    }
}

/// How much has been read in all, and of the present item. A zip can lie about its size.
#[derive(Default)]
struct Meter {
    total: Cell<usize>,
    item: Cell<usize>,
}

struct Metered<'a> {
    raw: Box<dyn Read + 'a>,
    meter: &'a Meter,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self
            .raw
            .read(buffer)
            .map_err(|error| io::Error::other(damaged(error)))?;
        self.meter.total.update(|total| total + count);
        self.meter.item.update(|item| item + count);
        if self.meter.total.get() > limits::UNPACKED_BYTES {
            return Err(io::Error::other(too_large()));
        }
        if self.meter.item.get() > limits::IMPORT_BYTES {
            let most = limits::IMPORT_BYTES >> 20;
            return Err(io::Error::other(format!(
                "one system or record takes more than {most} MiB"
            )));
        }
        Ok(count)
    }
}

fn check_format(format: Option<&str>) -> std::result::Result<(), Invalid> {
    if format != Some(FORMAT) {
        invalid!("{NOT_OURS}");
    }
    Ok(())
}

fn check_version(version: u64) -> std::result::Result<(), Invalid> {
    if version > VERSION {
        invalid!(
            "it is of version {version}, from a newer Astrogator, and this one reads up to version {VERSION}"
        );
    }
    Ok(())
}

/// Whether a file that has failed was never meant for this program, which is then the thing to say.
fn check_header(bytes: &[u8]) -> std::result::Result<(), Invalid> {
    #[derive(Deserialize)]
    struct Header {
        format: Option<String>,
        version: Option<u64>,
    }
    let header = with_json(bytes, &Meter::default(), |json| {
        Ok(serde_json::from_reader::<_, Header>(json).ok())
    });
    let Ok(Some(header)) = header else {
        return Ok(());
    };
    check_format(header.format.as_deref())?;
    header.version.map_or(Ok(()), check_version)
}

fn parse(bytes: &[u8], store: &Store) -> Result<Archive> {
    let meter = Meter::default();
    let mut reading = Reading {
        intake: Intake::new(store),
        meter: &meter,
        fault: None,
    };
    with_json(bytes, &meter, |json| {
        let mut json = serde_json::Deserializer::from_reader(json);
        let mut track = serde_path_to_error::Track::new();
        let parsed = serde_path_to_error::Deserializer::new(&mut json, &mut track)
            .deserialize_map(&mut reading);
        match (parsed.and_then(|()| json.end()), reading.fault.take()) {
            (_, Some(fault)) => Err(fault.into()),
            (Err(error), None) => Err(describe(&error, &track.path().to_string()).into()),
            (Ok(()), None) => Ok(()),
        }
    })?;
    reading.intake.finish()
}

fn describe(error: &serde_json::Error, path: &str) -> Invalid {
    let position = format!(" at line {} column {}", error.line(), error.column());
    if error.is_eof() {
        return Invalid(format!("it is cut short,{position}"));
    }
    let message = error.to_string();
    let cause = match message.trim_end_matches(&position) {
        "invalid unicode code point" => "it is not UTF-8 text. Save it again as UTF-8",
        cause => cause,
    };
    let path = if path.len() > 1 {
        format!("at {path}: ")
    } else {
        String::new()
    };
    let cause = text::shorten(&text::line(&format!("{path}{cause}")), 400);
    Invalid(if error.line() == 0 {
        cause
    } else {
        format!("{cause},{position}")
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, strum::IntoStaticStr)]
#[serde(field_identifier, rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
enum Key {
    Format,
    Version,
    Settings,
    GameMinute,
    Secret,
    Members,
    Systems,
    Records,
}

impl Key {
    const REQUIRED: [Self; 7] = [
        Self::Format,
        Self::Version,
        Self::Settings,
        Self::GameMinute,
        Self::Members,
        Self::Systems,
        Self::Records,
    ];
}

/// The top of the document, whose keys may come in any order.
struct Reading<'a> {
    intake: Intake,
    meter: &'a Meter,
    /// A failure that is not the file's, which serde's own error cannot carry.
    fault: Option<store::Error>,
}

impl<'a> Reading<'a> {
    fn value<T>(&mut self, take: fn(&mut Intake, T) -> Result<()>) -> Item<'_, 'a, T> {
        Item {
            reading: self,
            take,
        }
    }
}

impl<'de> Visitor<'de> for &mut Reading<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an export")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> std::result::Result<(), M::Error> {
        let mut seen = HashSet::new();
        while let Some(key) = map.next_key::<Key>()? {
            if !seen.insert(key) {
                return Err(de::Error::duplicate_field(key.into()));
            }
            match key {
                Key::Format => map.next_value_seed(
                    self.value(|_, format: String| Ok(check_format(Some(&format))?)),
                ),
                Key::Version => {
                    map.next_value_seed(self.value(|_, version| Ok(check_version(version)?)))
                }
                Key::Settings => map.next_value_seed(self.value(Intake::settings)),
                Key::GameMinute => map.next_value_seed(self.value(Intake::clock)),
                Key::Secret => map.next_value_seed(self.value(Intake::secret)),
                Key::Members => map.next_value_seed(List(self.value(Intake::member))),
                Key::Systems => map.next_value_seed(List(self.value(Intake::system))),
                Key::Records => map.next_value_seed(List(self.value(Intake::record))),
            }?;
        }
        match Key::REQUIRED.into_iter().find(|key| !seen.contains(key)) {
            Some(key) => Err(de::Error::missing_field(key.into())),
            None => Ok(()),
        }
    }
}

/// One value, which is handed to the intake as soon as it is parsed.
struct Item<'r, 'a, T> {
    reading: &'r mut Reading<'a>,
    take: fn(&mut Intake, T) -> Result<()>,
}

impl<'de, T: DeserializeOwned> DeserializeSeed<'de> for Item<'_, '_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(
        self,
        deserializer: D,
    ) -> std::result::Result<(), D::Error> {
        let item = T::deserialize(deserializer)?;
        self.reading.meter.item.set(0);
        (self.take)(&mut self.reading.intake, item).map_err(|error| {
            let message = de::Error::custom(&error);
            if let Error::Store(fault) = error {
                self.reading.fault = Some(fault);
            }
            message
        })
    }
}

struct List<'r, 'a, T>(Item<'r, 'a, T>);

impl<'de, T: DeserializeOwned> DeserializeSeed<'de> for List<'_, '_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(
        self,
        deserializer: D,
    ) -> std::result::Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, T: DeserializeOwned> Visitor<'de> for List<'_, '_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> std::result::Result<(), S::Error> {
        let Item { reading, take } = self.0;
        while list.next_element_seed(reading.value(take))?.is_some() {}
        Ok(())
    }
}
