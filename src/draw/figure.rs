//! Any place, at any size: the one painter behind portraits, line-ups and the markers on maps.

use super::{
    appearance::{Appearance, Silhouette, Skin},
    canvas::{At, Canvas, Pen},
    colour::{BLACK, COURSE, CRYSTAL, FAINT_INK, LINE, Rgb, WHITE, ramp},
    globe::{self, FLATTENING, LEAN},
    skin::noise,
};
use crate::model::{Salt, spelljammer::Shape};

pub fn paint(canvas: &mut Canvas, appearance: &Appearance, centre: At, radius: f32) {
    let tint = appearance.tint();
    match appearance.form {
        Silhouette::Solid(shape @ (Shape::Belt | Shape::Cluster)) => {
            swarm(canvas, appearance, shape, centre, radius);
        }
        Silhouette::Solid(shape) => globe::paint(canvas, appearance, shape, centre, radius),
        Silhouette::Spark { has_beams } => spark(canvas, tint, has_beams, centre, radius),
        Silhouette::BlackHole => black_hole(canvas, centre, radius),
        Silhouette::Portal => portal(canvas, tint, centre, radius),
        Silhouette::Station { is_lit } => station(canvas, appearance, is_lit, centre, radius),
        Silhouette::Nebula => nebula(canvas, appearance, centre, radius),
        Silhouette::Wrecks => wrecks(canvas, appearance, centre, radius),
        Silhouette::Shell => shell(canvas, centre, radius),
        Silhouette::Ripples => {
            for n in (1..=6)
                .map(|n| n as f32 / 6.0)
                .step_by(if radius < 30.0 { 2 } else { 1 })
            {
                let pen = Pen::solid(tint, 1.05 - 0.7 * n, (radius / 40.0).max(1.3))
                    .dashed(radius * n * 1.4, radius * 0.3);
                canvas.circle(centre.by(0.22 * radius * (1.0 - n), 0.0), radius * n, pen);
            }
        }
        Silhouette::Nothing => canvas.circle(
            centre,
            0.6 * radius,
            Pen::solid(LINE, 1.0, 2.0).dashed(3.0, 7.0),
        ),
    }
    if appearance.skin == Skin::Silhouette
        && radius >= 16.0
        && appearance.form != Silhouette::Ripples
    {
        canvas.centred_text(
            "?",
            centre.by(0.0, -0.5 * radius),
            0.85 * radius,
            radius,
            LINE.mix(FAINT_INK, 0.4),
        );
    }
}

fn random(salt: Salt, n: u64) -> f32 {
    salt.fraction(1_000 + n) as f32
}

/// Many small bodies, in a ring or in a heap, painted from the back.
fn swarm(canvas: &mut Canvas, appearance: &Appearance, shape: Shape, centre: At, radius: f32) {
    let is_belt = shape == Shape::Belt;
    let count =
        (radius * if is_belt { 1.5 } else { 0.25 }).max(if is_belt { 26.0 } else { 8.0 }) as u64;
    let mut members: Vec<_> = (0..count)
        .map(|n| {
            let [turn, spread, size, lift] =
                [0, 1, 2, 3].map(|k| random(appearance.salt, 4 * n + k));
            if !is_belt {
                let at = centre.out(
                    0.86 * radius * ((n as f32 + spread) / count as f32).sqrt(),
                    0.382 * n as f32 + 0.05 * turn,
                );
                return (
                    at,
                    radius * (0.1 + 0.17 * size * size) * if radius < 30.0 { 1.6 } else { 1.0 },
                    lift,
                    n,
                );
            }
            let flat = At(0.0, 0.0).out(radius * (1.25 + 0.55 * spread), turn);
            let (along, across) = (
                flat.0,
                flat.1 * 1.4 * FLATTENING + 0.14 * radius * (lift - 0.5),
            );
            let at = centre.by(
                along * LEAN.1 - across * LEAN.0,
                across * LEAN.1 + along * LEAN.0,
            );
            (
                at,
                radius * (0.014 + 0.13 * size.powi(6)) * (1.0 + 0.25 * flat.1 / radius),
                flat.1,
                n,
            )
        })
        .collect();
    members.sort_by(|a, b| a.2.total_cmp(&b.2));
    for (at, size, _, n) in members {
        if size < 3.0 {
            let light = if matches!(appearance.skin, Skin::Fire(_)) {
                WHITE
            } else {
                appearance.light
            };
            canvas.disc(
                at,
                size.max(1.1),
                appearance.tint() * light,
                0.6 + 0.4 * random(appearance.salt, n),
            );
            continue;
        }
        let is_rock = matches!(appearance.skin, Skin::Ground(ground) if ground.sea_share < 1.0);
        let member = Appearance {
            salt: Salt(appearance.salt.nth(n) as u32),
            rings: Vec::new(),
            haze: (WHITE, 0.0),
            ..appearance.clone()
        };
        globe::paint(
            canvas,
            &member,
            if is_rock {
                Shape::Irregular
            } else {
                Shape::Spherical
            },
            at,
            size,
        );
    }
}

fn spark(canvas: &mut Canvas, colour: Rgb, has_beams: bool, centre: At, radius: f32) {
    for bearing in [0.17, 0.67].into_iter().filter(|_| has_beams) {
        for spread in [0.022, 0.012, 0.004] {
            canvas.polygon(
                &[
                    centre,
                    centre.out(1.3 * radius, bearing - spread),
                    centre.out(1.3 * radius, bearing + spread),
                ],
                colour,
                0.3,
            );
        }
    }
    let core = (0.2 * radius).max(4.0);
    canvas.glow(centre, (core, 1.15 * radius), colour, 0.95);
    canvas.disc(centre, core, colour.mix(WHITE, 0.8), 1.0);
}

fn black_hole(canvas: &mut Canvas, centre: At, radius: f32) {
    let (hole, fire) = (0.5 * radius, Rgb::hex(0xff_a04c));
    let disc = |canvas: &mut Canvas, in_front: bool| {
        canvas.shade(centre, At(1.9 * radius, 0.7 * radius), |x, y| {
            let (along, across) = (
                (x * LEAN.1 + y * LEAN.0) / radius,
                (y * LEAN.1 - x * LEAN.0) / radius / 0.2,
            );
            let out = (along * along + across * across).sqrt();
            let alpha = ramp(0.62, 0.72, out) * ramp(1.9, 0.7, out);
            ((across > 0.0) == in_front && alpha > 0.0)
                .then(|| (fire.mix(WHITE, ramp(1.2, 0.6, out)), alpha))
        });
    };
    canvas.glow(centre, (hole, 1.05 * radius), fire, 0.95);
    disc(canvas, false);
    canvas.disc(
        centre,
        hole + (0.025 * radius).max(1.0),
        fire.mix(WHITE, 0.7),
        1.0,
    );
    canvas.disc(centre, hole, BLACK, 1.0);
    disc(canvas, true);
}

fn portal(canvas: &mut Canvas, colour: Rgb, centre: At, radius: f32) {
    canvas.shade(centre, At(1.15 * radius, 1.15 * radius), |x, y| {
        let out = (x * x + y * y).sqrt() / radius;
        let arms = 0.5 + 0.5 * libm::sinf(3.0 * libm::atan2f(y, x) + 13.0 * out.sqrt());
        let shade = (colour * 0.3)
            .mix(colour, arms)
            .mix(WHITE, ramp(0.4, 0.0, out));
        (out < 1.15).then(|| (shade, ramp(1.15, 0.6, out + 0.15 * (1.0 - arms))))
    });
}

fn station(canvas: &mut Canvas, appearance: &Appearance, is_lit: bool, centre: At, radius: f32) {
    let hull = if appearance.skin == Skin::Silhouette {
        LINE * 0.6
    } else {
        Rgb::hex(if is_lit { 0xb4_bccc } else { 0x74_6c68 })
    };
    let (spokes, turn) = (3 + appearance.salt.nth(7) % 4, random(appearance.salt, 0));
    for bearing in (0..spokes).map(|n| turn + n as f32 / spokes as f32) {
        canvas.line(
            &[centre, centre.out(0.8 * radius, bearing)],
            Pen::solid(hull * 0.7, 1.0, 0.08 * radius),
        );
    }
    for (width, shade) in [(0.24, 0.6), (0.15, 1.0)] {
        let pen = Pen::solid(hull * shade, 1.0, width * radius);
        canvas.circle(
            centre,
            0.8 * radius,
            if is_lit {
                pen
            } else {
                pen.dashed(2.1 * radius, 0.5 * radius)
            },
        );
    }
    canvas.disc(centre, 0.27 * radius, hull * 0.6, 1.0);
    canvas.disc(centre, 0.2 * radius, hull, 1.0);
    for n in (0..28).filter(|&n| is_lit && radius > 24.0 && random(appearance.salt, n + 1) < 0.75) {
        canvas.disc(
            centre.out(0.8 * radius, n as f32 / 28.0),
            0.025 * radius,
            COURSE,
            1.0,
        );
    }
}

fn nebula(canvas: &mut Canvas, appearance: &Appearance, centre: At, radius: f32) {
    let (noise, colour) = (noise(appearance.salt, 5, 4), appearance.tint());
    canvas.shade(centre, At(1.9 * radius, 1.15 * radius), |x, y| {
        let (u, v) = (x / radius, y / radius);
        let room = 1.0 - (u * u / 3.6 + v * v / 1.3);
        let density =
            (room > 0.0).then(|| room * (0.6 + 0.75 * noise.get_noise_2d(0.9 * u, 1.2 * v)))?;
        Some((
            (colour * 0.7).mix(colour.mix(WHITE, 0.4), density),
            ramp(0.05, 0.95, density),
        ))
    });
}

fn wrecks(canvas: &mut Canvas, appearance: &Appearance, centre: At, radius: f32) {
    for n in 0..if radius < 40.0 { 5 } else { 16 } {
        let [size, bearing, shade] = [0, 1, 2].map(|k| random(appearance.salt, 3 * n + k));
        let out = At(0.0, 0.0).out(
            radius * 0.8 * ((n as f32 + 0.3) / if radius < 40.0 { 5.0 } else { 16.0 }).sqrt(),
            0.382 * n as f32,
        );
        let (at, length) = (
            centre.by(1.8 * out.0, out.1),
            (radius * (0.1 + 0.26 * size * size)).max(7.0),
        );
        let hull = [
            (1.0, 0.0),
            (0.5, 0.07),
            (0.8, 0.45),
            (0.55, 0.49),
            (0.95, 0.53),
            (0.45, 0.91),
        ]
        .map(|(reach, turn)| at.out(length * reach, bearing + turn));
        canvas.polygon(&hull, appearance.tint() * (0.5 + 0.4 * shade), 1.0);
        canvas.polygon(&hull[..4], appearance.tint() * (0.8 + 0.4 * shade), 1.0);
    }
}

fn shell(canvas: &mut Canvas, centre: At, radius: f32) {
    canvas.shade(centre, At(1.2 * radius, 1.2 * radius), |x, y| {
        let out = (x * x + y * y).sqrt() / radius;
        let phase = 3.0 * x / radius + 2.0 * y / radius;
        let rainbow = Rgb(
            0.6 + 0.4 * libm::sinf(phase),
            0.55 + 0.35 * libm::sinf(phase + 2.1),
            0.75 + 0.25 * libm::sinf(phase + 4.2),
        );
        (out < 1.2).then(|| {
            if out < 1.0 {
                (CRYSTAL, 0.06 + 0.7 * out.powi(12))
            } else {
                (rainbow, 0.8 * ramp(1.2, 0.98, out))
            }
        })
    });
    canvas.circle(centre, radius, Pen::solid(WHITE, 0.7, 1.5));
    canvas.glow(centre, (0.0, 0.14 * radius), COURSE, 1.0);
}
