//! PNG and GIF.

use super::{Error, canvas::Canvas, colour::SPACE};

/// What a picture is mostly made of, which decides how it is best packed.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    /// Smooth shading, which the fastest encoder packs well enough.
    Shaded,
    /// Thin lines in few colours, which pack to a third of the size unfiltered and with real matching.
    Lines,
}

pub fn png(canvas: &Canvas, content: Content) -> Result<Vec<u8>, Error> {
    let (width, height) = canvas.size();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    if content == Content::Lines {
        encoder.set_deflate_compression(png::DeflateCompression::Level(5));
        encoder.set_filter(png::Filter::NoFilter);
    }
    // The edges of lines need only 32 levels. The low bits become the background's, so that it stays exact.
    let dropped = match content {
        Content::Lines => 0b111,
        Content::Shaded => 0,
    };
    let background = SPACE.bytes();
    let rounded =
        |pixel: &[u8; 4]| [0, 1, 2].map(|n| pixel[n] & !dropped | background[n] & dropped);
    let opaque: Vec<[u8; 3]> = canvas.pixels().iter().map(rounded).collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(opaque.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}

/// A fixed palette, whose darkest colour is the background, is much faster than choosing one for
/// each frame.
struct Palette {
    /// Red, green and blue for each index.
    colours: Vec<u8>,
    /// What each value of a channel adds to a colour's index.
    by_red: [u8; 256],
    by_green: [u8; 256],
    by_blue: [u8; 256],
}

impl Palette {
    fn new() -> Self {
        let [r, g, b] = SPACE.bytes();
        let reds = [r, 45, 86, 140, 200, 255];
        let greens = [g, 42, 72, 105, 150, 200, 245];
        let blues = [b, 62, 100, 140, 195, 250];
        let mut colours = Vec::new();
        for red in reds {
            for green in greens {
                for blue in blues {
                    colours.extend([red, green, blue]);
                }
            }
        }
        colours.resize(3 * 256, 0);
        Self {
            colours,
            by_red: nearest_levels(&reds, greens.len() * blues.len()),
            by_green: nearest_levels(&greens, blues.len()),
            by_blue: nearest_levels(&blues, 1),
        }
    }

    fn index(&self, [r, g, b, _]: [u8; 4]) -> u8 {
        self.by_red[usize::from(r)] + self.by_green[usize::from(g)] + self.by_blue[usize::from(b)]
    }

    /// The indices of the pixels that differ from those `shown`, which it brings up to date.
    fn changes(&self, canvas: &Canvas, shown: &mut [u8]) -> Vec<u8> {
        let change = |(&pixel, shown): (&[u8; 4], &mut u8)| {
            let index = self.index(pixel);
            let before = std::mem::replace(shown, index);
            if index == before { UNCHANGED } else { index }
        };
        canvas.pixels().iter().zip(shown).map(change).collect()
    }
}

/// For each value of a channel, the position of the nearest level times `stride`.
fn nearest_levels(levels: &[u8], stride: usize) -> [u8; 256] {
    std::array::from_fn(|value| {
        let nearest = (0..levels.len()).min_by_key(|&n| levels[n].abs_diff(value as u8));
        (stride * nearest.unwrap_or(0)) as u8
    })
}

const UNCHANGED: u8 = 255;

/// A loop in which each frame holds only what changed since the last.
pub fn gif(frames: impl Iterator<Item = Canvas>) -> Result<Vec<u8>, Error> {
    let palette = Palette::new();
    let mut frames = frames.peekable();
    let (width, height) = frames.peek().ok_or(Error::Empty)?.size();
    let width = width as u16;
    let height = height as u16;
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette.colours)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut shown = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    while let Some(canvas) = frames.next() {
        encoder.write_frame(&gif::Frame {
            width,
            height,
            // In hundredths of a second, with a pause before it starts again.
            delay: if frames.peek().is_some() { 12 } else { 80 },
            transparent: Some(UNCHANGED),
            dispose: gif::DisposalMethod::Keep,
            buffer: palette.changes(&canvas, &mut shown).into(),
            ..gif::Frame::default()
        })?;
    }
    Ok(encoder.into_inner()?)
}
