//! PNG and GIF.

use super::{Error, canvas::Canvas, colour::SPACE};

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    /// Smooth shading, which the fastest encoder packs well enough.
    Shaded,
    /// Thin lines in few colours, which pack to a third of the size unfiltered and with real matching.
    Lines,
}

pub fn png(canvas: &Canvas, content: Content) -> Result<Vec<u8>, Error> {
    let ((width, height), mut bytes) = (canvas.size(), Vec::new());
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    if content == Content::Lines {
        encoder.set_deflate_compression(png::DeflateCompression::Level(5));
        encoder.set_filter(png::Filter::NoFilter);
    }
    // The edges of lines need only 32 levels. The low bits become the background's, so that it stays exact.
    let (dropped, background) = (
        if content == Content::Lines { 0b111 } else { 0 },
        SPACE.bytes(),
    );
    let rounded =
        |pixel: &[u8; 4]| [0, 1, 2].map(|n| pixel[n] & !dropped | background[n] & dropped);
    let opaque: Vec<[u8; 3]> = canvas.pixels().iter().map(rounded).collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(opaque.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}

/// A fixed palette, whose darkest colour is the background, is much faster than choosing one for each frame.
fn levels() -> [Vec<u8>; 3] {
    let [r, g, b] = SPACE.bytes();
    [
        vec![r, 45, 86, 140, 200, 255],
        vec![g, 42, 72, 105, 150, 200, 245],
        vec![b, 62, 100, 140, 195, 250],
    ]
}

const UNCHANGED: u8 = 255;

/// A loop in which each frame holds only what changed since the last.
pub fn gif(frames: impl Iterator<Item = Canvas>) -> Result<Vec<u8>, Error> {
    let levels = levels();
    let [reds, greens, blues] = &levels;
    let mut palette: Vec<_> = reds
        .iter()
        .flat_map(|&r| {
            greens
                .iter()
                .flat_map(move |&g| blues.iter().flat_map(move |&b| [r, g, b]))
        })
        .collect();
    palette.resize(3 * 256, 0);
    let nearest = |levels: &[u8], stride: usize| -> [u8; 256] {
        std::array::from_fn(|value| {
            (stride
                * (0..levels.len())
                    .min_by_key(|&n| levels[n].abs_diff(value as u8))
                    .unwrap_or(0)) as u8
        })
    };
    let tables = [
        nearest(reds, greens.len() * blues.len()),
        nearest(greens, blues.len()),
        nearest(blues, 1),
    ];
    let mut frames = frames.peekable();
    let (width, height) = frames
        .peek()
        .map(Canvas::size)
        .map(|(width, height)| (width as u16, height as u16))
        .ok_or(Error::Empty)?;
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut shown = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    while let Some(canvas) = frames.next() {
        let changes = canvas
            .pixels()
            .iter()
            .zip(&mut shown)
            .map(|(pixel, shown)| {
                let index = tables[0][usize::from(pixel[0])]
                    + tables[1][usize::from(pixel[1])]
                    + tables[2][usize::from(pixel[2])];
                if std::mem::replace(shown, index) == index {
                    UNCHANGED
                } else {
                    index
                }
            });
        encoder.write_frame(&gif::Frame {
            width,
            height,
            // In hundredths of a second, with a pause before it starts again.
            delay: if frames.peek().is_some() { 12 } else { 80 },
            transparent: Some(UNCHANGED),
            dispose: gif::DisposalMethod::Keep,
            buffer: changes.collect::<Vec<_>>().into(),
            ..gif::Frame::default()
        })?;
    }
    Ok(encoder.into_inner()?)
}
