//! A campaign as linked Markdown pages, which open in Obsidian.

use std::{
    collections::{HashMap, HashSet},
    fmt::Write,
};

use super::{
    Archive,
    package::{numbered, zipped},
};
use crate::{
    access::{Chart, Viewer},
    model::{Body, Invalid, Kind, PlaceId, Record, Units, text},
    reply::{File, markdown::escape},
    store::Signed,
    views::{Measure, journal, place},
};

/// More would not fit one upload. Moons are the ones left out.
const MOST_PICTURES: usize = 80;

type Pages = Vec<(String, Vec<u8>)>;

/// A name as a file name that is safe everywhere, and unlike any that is `taken`.
fn file_stem(name: &str, taken: &mut HashSet<String>) -> String {
    let kept: String = name
        .chars()
        .map(|c| {
            if c.is_alphanumeric() || c == '-' || c == '\'' {
                c
            } else {
                ' '
            }
        })
        .collect();
    let stem = text::line(&kept);
    let stem = stem[..stem.floor_char_boundary(120)].trim_matches([' ', '-']);
    let lower = stem.to_lowercase();
    let is_device = matches!(
        lower.trim_end_matches(char::is_numeric),
        "con" | "prn" | "aux" | "nul" | "com" | "lpt"
    );
    let stem = if stem.is_empty() || is_device {
        format!("System {stem}").trim_end().to_owned()
    } else {
        stem.to_owned()
    };
    let mut candidates = (1..=taken.len() + 1).map(|n| {
        if n == 1 {
            stem.clone()
        } else {
            format!("{stem} {n}")
        }
    });
    candidates
        .find(|candidate| taken.insert(text::fold(candidate)))
        .unwrap_or_default()
}

fn link(title: &str, folder: &str, stem: &str) -> String {
    format!(
        "[{}]({folder}{}.md)",
        escape(title),
        stem.replace(' ', "%20")
    )
}

/// A block, with each line break kept as one.
fn paragraph(page: &mut String, markdown: &str) {
    let _ = write!(page, "{}\n\n", markdown.trim().replace('\n', "  \n"));
}

struct Book<'a> {
    units: Units,
    notes: HashMap<PlaceId, Vec<&'a Signed>>,
    with_pictures: bool,
    pages: Pages,
}

impl Book<'_> {
    fn section(&mut self, page: &mut String, chart: &Chart, body: Body<'_>, has_picture: bool) {
        let level = if body.is_root() {
            "#"
        } else if body.kind == Kind::Moon {
            "###"
        } else {
            "##"
        };
        let _ = write!(page, "{level} {}\n\n", escape(&place::heading(body)));
        if let Some(picture) = has_picture
            .then(|| place::scene(chart, body).draw().ok())
            .flatten()
        {
            let name = format!("pictures/{}.png", self.pages.len() + 1);
            let _ = write!(page, "![{}](../{name})\n\n", escape(&picture.alt));
            self.pages.push((name, picture.file.bytes.to_vec()));
        }
        let account = place::account(body, Measure::new(self.units, chart.rules));
        paragraph(
            page,
            &account
                .into_iter()
                .map(|block| block.markdown)
                .collect::<Vec<_>>()
                .join("\n"),
        );
        for note in self
            .notes
            .get(&body.id)
            .into_iter()
            .flatten()
            .copied()
            .filter_map(journal::note_block)
        {
            paragraph(page, &note.markdown);
        }
    }

    fn system(&mut self, chart: &Chart, stem: &str) {
        let mut page = "[Index](../Index.md) · [Log](../Log.md)\n\n".to_owned();
        for body in [chart.root()].into_iter().chain(chart.descendants()) {
            let has_room = chart.places.len() <= MOST_PICTURES
                || body.kind != Kind::Moon && self.pages.len() < MOST_PICTURES;
            self.section(&mut page, chart, body, self.with_pictures && has_room);
        }
        self.pages
            .push((format!("Systems/{stem}.md"), page.into_bytes()));
    }
}

/// A zip of pages, or several to unpack into one folder. The archive must already hold only what `viewer` may know.
pub fn markdown_files(
    mut archive: Archive,
    title: &str,
    viewer: Viewer,
    most_bytes: usize,
) -> Result<Vec<File>, Invalid> {
    let authors: HashMap<_, _> = archive
        .members
        .iter()
        .map(|member| (member.id, &member.name))
        .collect();
    let sign = |record: Record| {
        let author = record
            .writing()
            .and_then(|(_, stamp)| authors.get(&stamp.author?))
            .map(|&name| name.clone());
        Signed {
            is_known: record.is_known(|_| true),
            author,
            record,
        }
    };
    let records: Vec<_> = archive.records.drain(..).map(sign).collect();
    let mut book = Book {
        units: archive.settings.units,
        notes: HashMap::new(),
        with_pictures: archive.systems.len() == 1,
        pages: Vec::new(),
    };
    for signed in &records {
        if let Record::Note(note) = &signed.record {
            book.notes.entry(note.on).or_default().push(signed);
        }
    }
    archive
        .systems
        .sort_by_cached_key(|system| (text::fold(system.name()), system.site));
    let mut index = format!(
        "# {}\n\nIt is {}. See the [log](Log.md).\n\n",
        escape(title),
        archive.clock
    );
    let (mut taken, mut links, mut titles) = (HashSet::new(), HashMap::new(), HashMap::new());
    let mentioned: HashSet<_> = records
        .iter()
        .filter(|signed| signed.record.writing().is_none())
        .flat_map(|signed| signed.record.places())
        .collect();
    for chart in archive
        .systems
        .drain(..)
        .filter_map(|system| Chart::new(system, viewer))
    {
        let stem = file_stem(chart.name(), &mut taken);
        book.system(&chart, &stem);
        let link = link(chart.name(), "Systems/", &stem);
        let _ = writeln!(
            index,
            "- {link} · {}{}",
            chart.rules.title(),
            if chart.root().is_known() {
                ""
            } else {
                " · hidden"
            }
        );
        links.insert(chart.id(), link);
        titles.extend(
            chart
                .bodies()
                .filter(|body| mentioned.contains(&body.id))
                .map(|body| (body.id, escape(&body.title()))),
        );
    }
    let mut log = "[Index](Index.md)\n\n# Log\n\n".to_owned();
    for signed in &records {
        let named = |id: &PlaceId| titles.get(id).cloned().unwrap_or_default();
        match &signed.record {
            Record::Entry(entry) => {
                let mut about: Vec<_> = entry
                    .about
                    .iter()
                    .filter_map(|id| links.get(&id.system()))
                    .map(String::as_str)
                    .collect();
                about.dedup();
                let block = journal::entry_block(signed)
                    .map(|block| block.markdown)
                    .unwrap_or_default();
                paragraph(&mut log, &format!("{block}\n{}", about.join(" · ")));
            }
            Record::Ship(ship) => {
                let bound = ship.voyage().map(|voyage| {
                    format!(
                        "bound for {}, due on {}",
                        named(&voyage.to),
                        voyage.arrival()
                    )
                });
                let berth = bound.unwrap_or_else(|| {
                    format!(
                        "at {}",
                        ship.places().first().map(named).unwrap_or_default()
                    )
                });
                let _ = write!(index, "\n**{}** is {berth}.\n", escape(&ship.name));
            }
            Record::Encounter(encounter) => {
                let when: Vec<_> = encounter
                    .at
                    .iter()
                    .map(named)
                    .chain(encounter.when.map(|when| when.to_string()))
                    .collect();
                let _ = write!(
                    index,
                    "\n**Encounter to come** ({}): {}\n",
                    when.join(", "),
                    escape(&text::line(&encounter.text))
                );
            }
            Record::Note(_) | Record::Route(_) => {}
        }
    }
    book.pages.splice(
        0..0,
        [
            ("Index.md".to_owned(), index.into_bytes()),
            ("Log.md".to_owned(), log.into_bytes()),
        ],
    );
    let (mut waiting, mut parts) = (vec![&book.pages[..]], Vec::new());
    while let Some(pages) = waiting.pop() {
        match zipped(pages)
            .map_err(|error| Invalid(format!("The export could not be written: {error}.")))?
        {
            zip if zip.len() <= most_bytes => parts.push(("zip", zip)),
            _ if pages.len() == 1 => {
                return Err(Invalid(
                    "One page is too large to send. Use format:json.".to_owned(),
                ));
            }
            _ => waiting.extend([&pages[pages.len() / 2..], &pages[..pages.len() / 2]]),
        }
    }
    Ok(numbered("astrogator-pages", parts))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_leave_the_folder_or_take_another_file() {
        let mut taken = HashSet::new();
        let stems = [
            "../../etc/passwd",
            "C:\\x",
            "CON",
            "🪐",
            "Sol",
            "sól",
            "-rf",
        ]
        .map(|name| file_stem(name, &mut taken));
        assert_eq!(
            stems,
            [
                "etc passwd",
                "C x",
                "System CON",
                "System",
                "Sol",
                "sól 2",
                "rf"
            ]
        );
    }
}
