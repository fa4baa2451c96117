//! One lit, solid body with its air and rings.

use super::{
    appearance::{Appearance, Skin},
    canvas::{At, Canvas},
    colour::{Rgb, WHITE, ramp},
    equator::{self, FLATTENING, Half},
    skin::{Patch, Texture},
    solid::{Hit, Solid, Vec3},
};
use crate::books::spelljammer::Shape;

/// Towards the sun: from the left, a little above, and mostly from behind the viewer.
const SUN: Vec3 = Vec3::new(-0.56, 0.36, 0.746);
const VIEWER: Vec3 = Vec3::new(0.0, 0.0, 1.0);

pub fn paint(canvas: &mut Canvas, appearance: &Appearance, shape: Shape, centre: At, radius: f32) {
    paint_rings(canvas, appearance, Half::Far, centre, radius);
    paint_body(canvas, appearance, shape, centre, radius);
    paint_rings(canvas, appearance, Half::Near, centre, radius);
}

/// The light around a body: its fire, its heat or its air.
struct Halo {
    colour: Rgb,
    strength: f32,
    /// In radii.
    width: f32,
    /// Air shines only where the sun does.
    is_air: bool,
}

impl Halo {
    fn of(appearance: &Appearance) -> Self {
        let (haze, thickness) = appearance.haze;
        let halo = |colour, strength, width| Self {
            colour,
            strength,
            width,
            is_air: thickness > 0.0,
        };
        match appearance.skin {
            Skin::Fire(colour) => halo(colour, 0.75, 0.42),
            Skin::Bands(_, _, heat) if heat > 0.0 => halo(Rgb::hex(0xe0_4020), 0.45 * heat, 0.2),
            Skin::Ground(_) => halo(haze * appearance.light, thickness, 0.09),
            _ => halo(haze, 0.0, 0.01),
        }
    }

    fn alpha(&self, hit: &Hit) -> f32 {
        let fade = (1.0 + hit.depth / self.width).clamp(0.0, 1.0);
        let daylight = if self.is_air {
            ramp(-0.7, 0.5, hit.normal.dot(SUN))
        } else {
            1.0
        };
        self.strength * fade.powi(3) * daylight
    }
}

fn paint_body(canvas: &mut Canvas, appearance: &Appearance, shape: Shape, centre: At, radius: f32) {
    let solid = Solid::new(shape, appearance.salt);
    let texture = Texture::new(appearance, &solid, radius);
    let halo = Halo::of(appearance);
    let (width, height) = solid.bounds();
    let reach = At::new(
        (width + halo.width) * radius,
        (height + halo.width) * radius,
    );
    canvas.shade(centre, reach, |right, down| {
        let x = right / radius;
        let y = -down / radius;
        let hit = solid.hit(x, y);
        let halo_alpha = halo.alpha(&hit);
        let cover = (hit.depth * radius + 0.5).min(1.0);
        if cover <= 0.0 {
            return (halo_alpha > 0.004).then_some((halo.colour, halo_alpha));
        }
        let colour = lit(&texture.patch(x, y, &hit), hit.normal, &solid, appearance);
        let alpha = cover + halo_alpha * (1.0 - cover);
        Some((halo.colour.mix(colour, cover / alpha), alpha))
    });
}

/// A patch of the surface as it is seen: in the sun's light, and through the air.
fn lit(patch: &Patch, normal: Vec3, solid: &Solid, appearance: &Appearance) -> Rgb {
    let sunlit = normal.dot(SUN);
    // A flat face in full shadow would vanish against the sky, and take the outline with it.
    let night = if solid.is_round() { 0.1 } else { 0.3 };
    let day = night + (1.08 - night) * ramp(-0.22, 0.35, sunlit) * (0.58 + 0.42 * sunlit.max(0.0));
    let glint = if solid.is_round() {
        let mirroring = normal.dot((SUN + VIEWER).unit()).max(0.0);
        patch.gloss * 0.3 * mirroring.powi(48)
    } else {
        0.0
    };
    let (haze, thickness) = appearance.haze;
    let air = thickness * (0.07 + 0.85 * (1.0 - normal.z).powi(3));
    (patch.colour.mix(haze, air) * day + WHITE * glint) * appearance.light + patch.glow
}

fn paint_rings(canvas: &mut Canvas, appearance: &Appearance, half: Half, centre: At, radius: f32) {
    const INNER: f32 = 1.3;
    const OUTER: f32 = 2.15;
    if appearance.rings.is_empty() {
        return;
    }
    let grooves: [f32; 48] =
        std::array::from_fn(|n| 0.62 + 0.38 * appearance.salt.fraction(400 + n as u64) as f32);
    canvas.shade(centre, At::new(OUTER * radius, 0.78 * radius), |x, y| {
        let point = equator::Point::under(x, y, radius, FLATTENING);
        let out = (point.distance() - INNER) / (OUTER - INNER);
        if point.half() != half || !(0.0..1.0).contains(&out) {
            return None;
        }
        let (band, within) = whole_and_rest(out * appearance.rings.len() as f32);
        let (colour, opacity) = *appearance.rings.get(band)?;
        let (groove, onward) = whole_and_rest(out * 23.0);
        let grain = grooves[groove] + (grooves[groove + 1] - grooves[groove]) * onward;
        let Rgb(red, ..) = colour;
        let is_fire = red > 0.99;
        let lit = if is_fire {
            colour.mix(Rgb::hex(0xff_e070), 2.0 * grain - 1.3)
        } else {
            colour * appearance.light * (grain * (1.0 - shadow_on_ring(point)) + 0.1)
        };
        let alpha = opacity * ramp(0.0, 0.1, within) * ramp(1.0, 0.86, within);
        Some((lit, alpha))
    });
}

fn whole_and_rest(value: f32) -> (usize, f32) {
    let whole = value as usize;
    (whole, value - whole as f32)
}

/// The body's shadow falls behind it and to the right.
fn shadow_on_ring(point: equator::Point) -> f32 {
    match point.half() {
        Half::Far => 0.75 * ramp(1.32, 1.2, point.along) * ramp(0.0, 0.3, point.along),
        Half::Near => 0.0,
    }
}
