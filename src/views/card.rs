//! A view's whole content, and how it is cut into cards.

use crate::{
    draw::Scene,
    model::{Body, text},
    reply::{
        Control, MENU_ENTRIES, Menu, Page,
        markdown::{escape, quote},
    },
    request::{Lens, Request, View},
};

/// About two screens of a phone. A single longer block, such as a full note, gets a page to itself.
const PAGE_CHARS: usize = 2_000;
const PAGE_BLOCKS: usize = MENU_ENTRIES - 1;
const COLOUR: u32 = 0x58_65f2;

/// A button or menu entry, before it has an id.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    label: String,
    detail: String,
    request: Request,
    is_dangerous: bool,
}

impl Link {
    pub fn new(label: impl Into<String>, request: Request) -> Self {
        Self {
            label: label.into(),
            detail: String::new(),
            request,
            is_dangerous: false,
        }
    }

    pub fn see(label: impl Into<String>, view: View) -> Self {
        Self::new(label, Request::See(view, 0, Lens::Own))
    }

    pub fn to(body: Body<'_>) -> Self {
        Self::see(body.title(), View::Place(body.id))
    }

    pub fn detailed(self, detail: impl Into<String>) -> Self {
        Self {
            detail: detail.into(),
            ..self
        }
    }

    pub fn dangerous(self) -> Self {
        Self {
            is_dangerous: true,
            ..self
        }
    }

    /// Within a preview, every link stays in the preview.
    pub fn control(&self, lens: Lens) -> Control {
        let id = match &self.request {
            Request::See(view, position, Lens::Own)
                if lens == Lens::Preview && !matches!(view, View::Gm(_)) =>
            {
                Request::See(view.clone(), *position, lens).id()
            }
            request => request.id(),
        };
        let control = Control::new(&self.label, id).detailed(&self.detail);
        if self.is_dangerous {
            control.dangerous()
        } else {
            control
        }
    }
}

/// Lines that stay together on a page, and the menu entry that goes with them.
#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub markdown: String,
    link: Option<Link>,
}

impl Block {
    /// Every constructor escapes what it is given, so a view cannot forget to.
    pub fn plain(text: &str) -> Self {
        Self {
            markdown: escape(text),
            link: None,
        }
    }

    /// `head` in bold, and `rest` after it.
    pub fn headed(head: &str, rest: &str) -> Self {
        // Bold that ends in a space is not bold in every reader.
        let (bold, gap) = head.split_at(head.trim_end().len());
        Self {
            markdown: format!("**{}**{gap}{}", escape(bold), escape(rest)),
            link: None,
        }
    }

    /// What someone wrote.
    pub fn quoted(text: &str) -> Self {
        Self {
            markdown: quote(text),
            link: None,
        }
    }

    /// With what someone wrote on the next line.
    pub fn quoting(self, text: &str) -> Self {
        Self {
            markdown: format!("{}\n{}", self.markdown, quote(text)),
            ..self
        }
    }

    /// With a blank line above.
    pub fn spaced(self) -> Self {
        Self {
            markdown: format!("\n{}", self.markdown),
            ..self
        }
    }

    pub fn linked(self, link: Link) -> Self {
        Self {
            link: Some(link),
            ..self
        }
    }

    pub fn unlinked(self) -> Self {
        Self { link: None, ..self }
    }
}

/// How much of a view a sheet's blocks are, and so what a position in it means.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Extent {
    /// All of it. A position is a page number.
    #[default]
    Whole,
    /// Up to [`Extent::WINDOW`] and one more, from a list too long to load. A position is how many were skipped.
    Window,
}

impl Extent {
    pub const WINDOW: usize = 12;
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Card {
    pub title: String,
    pub blocks: Vec<Block>,
    pub extent: Extent,
    pub footer: String,
    pub colour: Option<u32>,
    pub buttons: Vec<Link>,
    /// Shown on the first page.
    pub scene: Option<Scene>,
}

/// How many of `blocks` fit one page.
fn fitting(blocks: &[Block], most: usize) -> usize {
    let mut used = 0;
    let fits = blocks.iter().take(most).take_while(|block| {
        used += block.markdown.chars().count() + 1;
        used <= PAGE_CHARS
    });
    fits.count().max(1).min(blocks.len())
}

impl Card {
    pub fn new(title: impl Into<String>, blocks: impl IntoIterator<Item = Block>) -> Self {
        Self {
            title: title.into(),
            blocks: blocks.into_iter().collect(),
            ..Self::default()
        }
    }

    /// A short message.
    pub fn notice(text: &str) -> Self {
        Self::new("", [Block::plain(text)])
    }

    pub fn with(mut self, buttons: impl IntoIterator<Item = Link>) -> Self {
        self.buttons.extend(buttons);
        self
    }

    /// The page at `position`, with buttons for its neighbours if it is of a `view` that can be asked for again.
    pub fn page(&self, view: Option<&View>, position: usize, lens: Lens) -> Page {
        let mut footer = vec![self.footer.clone()];
        let (blocks, previous, next) = if self.extent == Extent::Window {
            let count = fitting(&self.blocks, Extent::WINDOW);
            // The last page is short for want of blocks, not of room.
            let step = if count < self.blocks.len() {
                count
            } else {
                Extent::WINDOW
            };
            let previous = (position > 0).then(|| position.saturating_sub(step));
            (
                &self.blocks[..count],
                previous,
                (count < self.blocks.len()).then_some(position + count),
            )
        } else {
            let (mut pages, mut rest) = (Vec::new(), &self.blocks[..]);
            while !rest.is_empty() {
                pages.extend(rest.split_off(..fitting(rest, PAGE_BLOCKS)));
            }
            let page = position.min(pages.len().saturating_sub(1));
            footer
                .extend((pages.len() > 1).then(|| format!("page {} of {}", page + 1, pages.len())));
            (
                pages.get(page).copied().unwrap_or_default(),
                page.checked_sub(1),
                Some(page + 1).filter(|&next| next < pages.len()),
            )
        };
        let turn = |(label, position): (&str, Option<usize>)| {
            Some(Link::new(
                label,
                Request::See(view?.clone(), position?, Lens::Own),
            ))
        };
        let turns: Vec<_> = [("Previous", previous), ("Next", next)]
            .into_iter()
            .filter_map(turn)
            .collect();
        let entries = blocks
            .iter()
            .filter_map(|block| Some(block.link.as_ref()?.control(lens)))
            .collect();
        footer.retain(|part| !part.is_empty());
        Page {
            title: self.title.clone(),
            body: blocks
                .iter()
                .map(|block| block.markdown.as_str())
                .collect::<Vec<_>>()
                .join("\n")
                .trim_start()
                .to_owned(),
            footer: text::capitalise(&footer.join(" · ")),
            colour: self.colour.unwrap_or(COLOUR),
            menus: vec![Menu {
                prompt: "Go to…",
                entries,
            }],
            buttons: turns
                .iter()
                .chain(&self.buttons)
                .map(|link| link.control(lens))
                .collect(),
        }
    }
}
