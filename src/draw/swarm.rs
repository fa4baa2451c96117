//! Many small bodies, in a ring or in a heap.

use super::{
    appearance::{Appearance, Skin},
    canvas::{At, Canvas},
    colour::WHITE,
    equator::{self, FLATTENING},
    figure::random,
    globe,
};
use crate::{books::spelljammer::Shape, model::Salt};

/// The turn between one thing and the next that scatters them most evenly.
pub const GOLDEN_TURN: f32 = 0.382;

struct Member {
    number: u64,
    at: At,
    radius: f32,
    /// Higher for those nearer the viewer.
    nearness: f32,
}

fn fractions(salt: Salt, member: u64) -> [f32; 4] {
    [0, 1, 2, 3].map(|n| random(salt, 4 * member + n))
}

pub fn belt(canvas: &mut Canvas, appearance: &Appearance, centre: At, radius: f32) {
    let count = (radius * 1.5).max(26.0) as u64;
    let member = |number| {
        let [turn, spread, size, lift] = fractions(appearance.salt, number);
        let flat = At::default().out(radius * (1.25 + 0.55 * spread), turn);
        let across = flat.y * 1.4 * FLATTENING + 0.14 * radius * (lift - 0.5);
        let perspective = 1.0 + 0.25 * flat.y / radius;
        Member {
            number,
            at: equator::leaning(centre, flat.x, across),
            radius: radius * (0.014 + 0.13 * size.powi(6)) * perspective,
            nearness: flat.y,
        }
    };
    paint_from_the_back(canvas, appearance, (0..count).map(member).collect());
}

pub fn cluster(canvas: &mut Canvas, appearance: &Appearance, centre: At, radius: f32) {
    let count = (radius * 0.25).max(8.0) as u64;
    let enlargement = if radius < 30.0 { 1.6 } else { 1.0 };
    let member = |number| {
        let [turn, spread, size, nearness] = fractions(appearance.salt, number);
        let distance = 0.86 * radius * ((number as f32 + spread) / count as f32).sqrt();
        Member {
            number,
            at: centre.out(distance, GOLDEN_TURN * number as f32 + 0.05 * turn),
            radius: radius * (0.1 + 0.17 * size * size) * enlargement,
            nearness,
        }
    };
    paint_from_the_back(canvas, appearance, (0..count).map(member).collect());
}

fn paint_from_the_back(canvas: &mut Canvas, swarm: &Appearance, mut members: Vec<Member>) {
    members.sort_by(|a, b| a.nearness.total_cmp(&b.nearness));
    for member in members {
        if member.radius < 3.0 {
            member.paint_speck(canvas, swarm);
        } else {
            member.paint_globe(canvas, swarm);
        }
    }
}

impl Member {
    fn paint_speck(&self, canvas: &mut Canvas, swarm: &Appearance) {
        let light = match swarm.skin {
            Skin::Fire(_) => WHITE,
            _ => swarm.light,
        };
        let alpha = 0.6 + 0.4 * random(swarm.salt, self.number);
        canvas.disc(self.at, self.radius.max(1.1), swarm.tint() * light, alpha);
    }

    fn paint_globe(&self, canvas: &mut Canvas, swarm: &Appearance) {
        let shape = match swarm.skin {
            Skin::Ground(ground) if ground.sea_share < 1.0 => Shape::Irregular,
            _ => Shape::Spherical,
        };
        let appearance = Appearance {
            salt: Salt(swarm.salt.nth(self.number) as u32),
            rings: Vec::new(),
            haze: (WHITE, 0.0),
            ..swarm.clone()
        };
        globe::paint(canvas, &appearance, shape, self.at, self.radius);
    }
}
