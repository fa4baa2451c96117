//! Any place, at any size: the one painter behind portraits, line-ups and the markers on maps.

use super::{
    appearance::{Appearance, Silhouette, Skin},
    canvas::{At, Canvas, Pen},
    colour::{BLACK, COURSE, CRYSTAL, FAINT_INK, LINE, Rgb, WHITE, ramp},
    equator::{self, Half},
    globe,
    relief::noise,
    swarm,
};
use crate::{books::spelljammer::Shape, model::Salt};

pub fn paint(canvas: &mut Canvas, appearance: &Appearance, centre: At, radius: f32) {
    let tint = appearance.tint();
    match appearance.form {
        Silhouette::Solid(Shape::Belt) => swarm::belt(canvas, appearance, centre, radius),
        Silhouette::Solid(Shape::Cluster) => swarm::cluster(canvas, appearance, centre, radius),
        Silhouette::Solid(shape) => globe::paint(canvas, appearance, shape, centre, radius),
        Silhouette::Spark { has_beams } => {
            if has_beams {
                beams(canvas, tint, centre, radius);
            }
            spark(canvas, tint, centre, radius);
        }
        Silhouette::BlackHole => black_hole(canvas, centre, radius),
        Silhouette::Portal => portal(canvas, tint, centre, radius),
        Silhouette::Station { is_lit: true } => lit_station(canvas, appearance, centre, radius),
        Silhouette::Station { is_lit: false } => derelict(canvas, appearance, centre, radius),
        Silhouette::Nebula => nebula(canvas, appearance, centre, radius),
        Silhouette::Wrecks => wrecks(canvas, appearance, centre, radius),
        Silhouette::Shell => shell(canvas, centre, radius),
        Silhouette::Ripples => ripples(canvas, tint, centre, radius),
        Silhouette::Nothing => {
            let pen = Pen::solid(LINE, 1.0, 2.0).dashed(3.0, 7.0);
            canvas.circle(centre, 0.6 * radius, pen);
        }
    }
    let is_unknown = appearance.skin == Skin::Silhouette;
    if is_unknown && radius >= 16.0 && appearance.form != Silhouette::Ripples {
        question_mark(canvas, centre, radius);
    }
}

/// The figure's `n`th random fraction.
pub fn random(salt: Salt, n: u64) -> f32 {
    salt.fraction(1_000 + n) as f32
}

fn question_mark(canvas: &mut Canvas, centre: At, radius: f32) {
    let top = centre.by(0.0, -0.5 * radius);
    canvas.centred_text("?", top, 0.85 * radius, radius, LINE.mix(FAINT_INK, 0.4));
}

fn ripples(canvas: &mut Canvas, colour: Rgb, centre: At, radius: f32) {
    let stride = if radius < 30.0 { 2 } else { 1 };
    for n in (1..=6).step_by(stride) {
        let share = n as f32 / 6.0;
        let pen = Pen::solid(colour, 1.05 - 0.7 * share, (radius / 40.0).max(1.3))
            .dashed(radius * share * 1.4, radius * 0.3);
        let middle = centre.by(0.22 * radius * (1.0 - share), 0.0);
        canvas.circle(middle, radius * share, pen);
    }
}

fn beams(canvas: &mut Canvas, colour: Rgb, centre: At, radius: f32) {
    for bearing in [0.17, 0.67] {
        for spread in [0.022, 0.012, 0.004] {
            let left = centre.out(1.3 * radius, bearing - spread);
            let right = centre.out(1.3 * radius, bearing + spread);
            canvas.polygon(&[centre, left, right], colour, 0.3);
        }
    }
}

fn spark(canvas: &mut Canvas, colour: Rgb, centre: At, radius: f32) {
    let core = (0.2 * radius).max(4.0);
    canvas.glow(centre, core..1.15 * radius, colour, 0.95);
    canvas.disc(centre, core, colour.mix(WHITE, 0.8), 1.0);
}

fn black_hole(canvas: &mut Canvas, centre: At, radius: f32) {
    const FIRE: Rgb = Rgb::hex(0xff_a04c);
    let accretion_disc = |canvas: &mut Canvas, half: Half| {
        canvas.shade(centre, At::new(1.9 * radius, 0.7 * radius), |x, y| {
            let point = equator::Point::under(x, y, radius, 0.2);
            let out = point.distance();
            let alpha = ramp(0.62, 0.72, out) * ramp(1.9, 0.7, out);
            (point.half() == half && alpha > 0.0)
                .then(|| (FIRE.mix(WHITE, ramp(1.2, 0.6, out)), alpha))
        });
    };
    let hole = 0.5 * radius;
    let rim = hole + (0.025 * radius).max(1.0);
    canvas.glow(centre, hole..1.05 * radius, FIRE, 0.95);
    accretion_disc(canvas, Half::Far);
    canvas.disc(centre, rim, FIRE.mix(WHITE, 0.7), 1.0);
    canvas.disc(centre, hole, BLACK, 1.0);
    accretion_disc(canvas, Half::Near);
}

fn portal(canvas: &mut Canvas, colour: Rgb, centre: At, radius: f32) {
    canvas.shade(centre, At::new(1.15 * radius, 1.15 * radius), |x, y| {
        let out = (x * x + y * y).sqrt() / radius;
        let arms = 0.5 + 0.5 * libm::sinf(3.0 * libm::atan2f(y, x) + 13.0 * out.sqrt());
        let shade = (colour * 0.3)
            .mix(colour, arms)
            .mix(WHITE, ramp(0.4, 0.0, out));
        (out < 1.15).then(|| (shade, ramp(1.15, 0.6, out + 0.15 * (1.0 - arms))))
    });
}

fn lit_station(canvas: &mut Canvas, appearance: &Appearance, centre: At, radius: f32) {
    let rim = Pen::solid(Rgb::hex(0xb4_bccc), 1.0, radius);
    wheel(canvas, appearance, rim, centre, radius);
    if radius <= 24.0 {
        return;
    }
    for window in 0..28 {
        if random(appearance.salt, window + 1) < 0.75 {
            let at = centre.out(0.8 * radius, window as f32 / 28.0);
            canvas.disc(at, 0.025 * radius, COURSE, 1.0);
        }
    }
}

fn derelict(canvas: &mut Canvas, appearance: &Appearance, centre: At, radius: f32) {
    let rim = Pen::solid(Rgb::hex(0x74_6c68), 1.0, radius).dashed(2.1 * radius, 0.5 * radius);
    wheel(canvas, appearance, rim, centre, radius);
}

/// A station's spokes, rim and hub. `rim` gives the hull's colour and any gaps in it.
fn wheel(canvas: &mut Canvas, appearance: &Appearance, rim: Pen, centre: At, radius: f32) {
    let hull = if appearance.skin == Skin::Silhouette {
        LINE * 0.6
    } else {
        rim.colour
    };
    let spokes = 3 + appearance.salt.nth(7) % 4;
    let turn = random(appearance.salt, 0);
    for spoke in 0..spokes {
        let tip = centre.out(0.8 * radius, turn + spoke as f32 / spokes as f32);
        canvas.line(&[centre, tip], Pen::solid(hull * 0.7, 1.0, 0.08 * radius));
    }
    for (width, shade) in [(0.24, 0.6), (0.15, 1.0)] {
        let pen = Pen {
            colour: hull * shade,
            width: width * radius,
            ..rim
        };
        canvas.circle(centre, 0.8 * radius, pen);
    }
    canvas.disc(centre, 0.27 * radius, hull * 0.6, 1.0);
    canvas.disc(centre, 0.2 * radius, hull, 1.0);
}

fn nebula(canvas: &mut Canvas, appearance: &Appearance, centre: At, radius: f32) {
    let noise = noise(appearance.salt, 5, 4);
    let colour = appearance.tint();
    canvas.shade(centre, At::new(1.9 * radius, 1.15 * radius), |x, y| {
        let u = x / radius;
        let v = y / radius;
        let room = 1.0 - (u * u / 3.6 + v * v / 1.3);
        (room > 0.0).then(|| {
            let density = room * (0.6 + 0.75 * noise.get_noise_2d(0.9 * u, 1.2 * v));
            let shade = (colour * 0.7).mix(colour.mix(WHITE, 0.4), density);
            (shade, ramp(0.05, 0.95, density))
        })
    });
}

fn wrecks(canvas: &mut Canvas, appearance: &Appearance, centre: At, radius: f32) {
    /// The corners of a hull, each a reach and a turn from its middle.
    const HULL: [(f32, f32); 6] = [
        (1.0, 0.0),
        (0.5, 0.07),
        (0.8, 0.45),
        (0.55, 0.49),
        (0.95, 0.53),
        (0.45, 0.91),
    ];
    let count = if radius < 40.0 { 5 } else { 16 };
    for n in 0..count {
        let [size, bearing, shade] = [0, 1, 2].map(|k| random(appearance.salt, 3 * n + k));
        let distance = radius * 0.8 * ((n as f32 + 0.3) / count as f32).sqrt();
        let out = At::default().out(distance, swarm::GOLDEN_TURN * n as f32);
        let at = centre.by(1.8 * out.x, out.y);
        let length = (radius * (0.1 + 0.26 * size * size)).max(7.0);
        let hull = HULL.map(|(reach, turn)| at.out(length * reach, bearing + turn));
        canvas.polygon(&hull, appearance.tint() * (0.5 + 0.4 * shade), 1.0);
        canvas.polygon(&hull[..4], appearance.tint() * (0.8 + 0.4 * shade), 1.0);
    }
}

fn shell(canvas: &mut Canvas, centre: At, radius: f32) {
    canvas.shade(centre, At::new(1.2 * radius, 1.2 * radius), |x, y| {
        let out = (x * x + y * y).sqrt() / radius;
        let phase = 3.0 * x / radius + 2.0 * y / radius;
        let rainbow = Rgb(
            0.6 + 0.4 * libm::sinf(phase),
            0.55 + 0.35 * libm::sinf(phase + 2.1),
            0.75 + 0.25 * libm::sinf(phase + 4.2),
        );
        if out < 1.0 {
            Some((CRYSTAL, 0.06 + 0.7 * out.powi(12)))
        } else if out < 1.2 {
            Some((rainbow, 0.8 * ramp(1.2, 0.98, out)))
        } else {
            None
        }
    });
    canvas.circle(centre, radius, Pen::solid(WHITE, 0.7, 1.5));
    canvas.glow(centre, 0.0..0.14 * radius, COURSE, 1.0);
}
