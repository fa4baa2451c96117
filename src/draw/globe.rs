//! One lit, solid body with its air and rings.

use super::{
    appearance::{Appearance, Skin},
    canvas::{At, Canvas},
    colour::{Rgb, WHITE, ramp},
    skin::Texture,
    solid::{Solid, Vec3},
};
use crate::model::spelljammer::Shape;

/// Towards the sun: from the left, a little above, and mostly from behind the viewer.
const SUN: Vec3 = Vec3(-0.56, 0.36, 0.746);

/// Rings and belts are seen this much flattened, and lean with the body's axis.
pub const FLATTENING: f32 = 0.27;
pub const LEAN: (f32, f32) = (0.2, 0.98);

pub fn paint(canvas: &mut Canvas, appearance: &Appearance, shape: Shape, centre: At, radius: f32) {
    let solid = Solid::new(shape, appearance.salt);
    let (texture, (width, height)) = (Texture::new(appearance, &solid, radius), solid.bounds());
    let (haze, thickness) = appearance.haze;
    let (halo, halo_strength, halo_width) = match appearance.skin {
        Skin::Fire(colour) => (colour, 0.75, 0.42),
        Skin::Bands(_, _, heat) if heat > 0.0 => (Rgb::hex(0xe0_4020), 0.45 * heat, 0.2),
        Skin::Ground(_) => (haze * appearance.light, thickness, 0.09),
        _ => (haze, 0.0, 0.01),
    };
    rings(canvas, appearance, centre, radius, false);
    canvas.shade(
        centre,
        At(
            (width + halo_width) * radius,
            (height + halo_width) * radius,
        ),
        |x, y| {
            let (x, y) = (x / radius, -y / radius);
            let hit = solid.hit(x, y);
            let sunlit = hit.normal.dot(SUN);
            let fade = (1.0 + hit.depth / halo_width).clamp(0.0, 1.0);
            let halo_alpha = halo_strength
                * fade.powi(3)
                * if thickness > 0.0 {
                    ramp(-0.7, 0.5, sunlit)
                } else {
                    1.0
                };
            let cover = (hit.depth * radius + 0.5).min(1.0);
            if cover <= 0.0 {
                return (halo_alpha > 0.004).then_some((halo, halo_alpha));
            }
            let patch = texture.patch(x, y, &hit);
            let is_round = matches!(solid, Solid::Ellipsoid(..) | Solid::Blob(_));
            // A flat face in full shadow would vanish against the sky, and take the outline with it.
            let night = if is_round { 0.1 } else { 0.3 };
            let day = night
                + (1.08 - night) * ramp(-0.22, 0.35, sunlit) * (0.58 + 0.42 * sunlit.max(0.0));
            let glint = if is_round {
                patch.gloss
                    * 0.3
                    * hit
                        .normal
                        .dot((SUN + Vec3(0.0, 0.0, 1.0)).unit())
                        .max(0.0)
                        .powi(48)
            } else {
                0.0
            };
            let through_air = patch.colour.mix(
                haze,
                thickness * (0.07 + 0.85 * (1.0 - hit.normal.2).powi(3)),
            );
            let colour = (through_air * day + WHITE * glint) * appearance.light + patch.glow;
            let alpha = cover + halo_alpha * (1.0 - cover);
            Some((halo.mix(colour, cover / alpha), alpha))
        },
    );
    rings(canvas, appearance, centre, radius, true);
}

/// The half of the rings that passes behind the body, or the half in front.
fn rings(canvas: &mut Canvas, appearance: &Appearance, centre: At, radius: f32, in_front: bool) {
    const INNER: f32 = 1.3;
    const OUTER: f32 = 2.15;
    if appearance.rings.is_empty() {
        return;
    }
    let grooves: [f32; 48] =
        std::array::from_fn(|n| 0.62 + 0.38 * appearance.salt.fraction(400 + n as u64) as f32);
    canvas.shade(centre, At(OUTER * radius, 0.78 * radius), |x, y| {
        let (along, across) = (
            (x * LEAN.1 + y * LEAN.0) / radius,
            (y * LEAN.1 - x * LEAN.0) / radius / FLATTENING,
        );
        let out = ((along * along + across * across).sqrt() - INNER) / (OUTER - INNER);
        if (across > 0.0) != in_front || !(0.0..1.0).contains(&out) {
            return None;
        }
        let band = out * appearance.rings.len() as f32;
        let (colour, opacity) = *appearance.rings.get(band as usize)?;
        let (within, groove) = (band - (band as usize) as f32, out * 23.0);
        let grain = grooves[groove as usize]
            + (grooves[groove as usize + 1] - grooves[groove as usize])
                * (groove - (groove as usize) as f32);
        let is_fire = colour.0 > 0.99;
        let shadow = if in_front || is_fire {
            0.0
        } else {
            0.75 * ramp(1.32, 1.2, along) * ramp(0.0, 0.3, along)
        };
        let lit = if is_fire {
            colour.mix(Rgb::hex(0xff_e070), 2.0 * grain - 1.3)
        } else {
            colour * appearance.light * (grain * (1.0 - shadow) + 0.1)
        };
        Some((
            lit,
            opacity * ramp(0.0, 0.1, within) * ramp(1.0, 0.86, within),
        ))
    });
}
