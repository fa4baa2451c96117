//! The geometry of a body: where a line of sight meets it. Units are radii, with y up and z towards the viewer.

use std::{f32::consts::TAU, ops};

use crate::{books::spelljammer::Shape, model::Salt};

/// A point or a direction.
#[derive(Clone, Copy, Debug, Default)]
pub struct Vec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

impl Vec3 {
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self { x, y, z }
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-6))
    }

    /// A direction, from two fractions that are spread evenly over the sphere.
    pub fn direction(turn: f32, height: f32) -> Self {
        let y = 2.0 * height - 1.0;
        let (sin, cos) = libm::sincosf(TAU * turn);
        let ring = (1.0 - y * y).max(0.0).sqrt();
        Self::new(ring * cos, y, ring * sin)
    }

    /// Turned about the vertical, then tipped towards the viewer, by angles in radians.
    fn turned(self, yaw: f32, pitch: f32) -> Self {
        let (sin, cos) = libm::sincosf(yaw);
        let (rise, run) = libm::sincosf(pitch);
        let x = self.x * cos + self.z * sin;
        let z = self.z * cos - self.x * sin;
        Self::new(x, self.y * run - z * rise, z * run + self.y * rise)
    }
}

impl ops::Add for Vec3 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl ops::Mul<f32> for Vec3 {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

/// Where a line of sight meets a solid, or passes it.
#[derive(Clone, Copy)]
pub struct Hit {
    /// For a line that misses, a point near the edge, so that textures run smoothly up to it.
    pub point: Vec3,
    pub normal: Vec3,
    /// How far inside the outline the line passes; negative if it misses.
    pub depth: f32,
    /// On a flatworld's edge, where the rock shows.
    pub is_rim: bool,
}

/// A body's shape in space.
pub enum Solid {
    Ellipsoid {
        half_width: f32,
        half_height: f32,
    },
    /// A ball whose outline swells and dips, by each harmonic from the second.
    Blob([Wave; 4]),
    Faceted(Polyhedron),
    Disc,
}

/// One harmonic of a blob's outline.
pub struct Wave {
    amplitude: f32,
    phase: f32,
}

fn random(salt: Salt, n: u64) -> f32 {
    salt.fraction(100 + n) as f32
}

impl Solid {
    pub fn new(shape: Shape, salt: Salt) -> Self {
        let yaw = 0.5 + 0.35 * random(salt, 0);
        let wave = |n: u64| Wave {
            amplitude: (0.11 + 0.07 * random(salt, n)) / (1.0 + 0.22 * n as f32),
            phase: TAU * random(salt, n + 4),
        };
        match shape {
            Shape::Spherical | Shape::Belt | Shape::Cluster => Self::Ellipsoid {
                half_width: 1.0,
                half_height: 1.0,
            },
            Shape::Elliptical => Self::Ellipsoid {
                half_width: 1.45,
                half_height: 0.82,
            },
            Shape::Flatworld => Self::Disc,
            Shape::Amorphous => Self::Blob([0, 1, 2, 3].map(wave)),
            Shape::Cubic => Self::Faceted(Polyhedron::cube(yaw)),
            Shape::Regular => Self::Faceted(Polyhedron::tetrahedron(yaw)),
            Shape::Irregular => Self::Faceted(Polyhedron::rock(salt)),
        }
    }

    pub fn is_round(&self) -> bool {
        match self {
            Self::Ellipsoid { .. } | Self::Blob(_) => true,
            Self::Faceted(_) | Self::Disc => false,
        }
    }

    /// Half the width and height of a box that holds it.
    pub fn bounds(&self) -> (f32, f32) {
        match *self {
            Self::Ellipsoid {
                half_width,
                half_height,
            } => (half_width, half_height),
            Self::Disc => (1.5, 0.95),
            Self::Blob(_) | Self::Faceted(_) => (1.35, 1.2),
        }
    }

    pub fn hit(&self, x: f32, y: f32) -> Hit {
        match self {
            Self::Ellipsoid {
                half_width,
                half_height,
            } => hit_ellipsoid(x, y, *half_width, *half_height),
            Self::Blob(waves) => hit_blob(x, y, waves),
            Self::Faceted(polyhedron) => polyhedron.hit(x, y),
            Self::Disc => hit_disc(x, y),
        }
    }
}

fn hit_ellipsoid(x: f32, y: f32, half_width: f32, half_height: f32) -> Hit {
    let u = x / half_width;
    let v = y / half_height;
    let out = (u * u + v * v).sqrt();
    let normal = if out < 1.0 {
        Vec3::new(u, v, (1.0 - out * out).sqrt())
    } else {
        Vec3::new(u / out, v / out, 0.0)
    };
    Hit {
        point: Vec3::new(x, y, normal.z),
        normal,
        depth: (1.0 - out) * half_height,
        is_rim: false,
    }
}

fn hit_blob(x: f32, y: f32, waves: &[Wave]) -> Hit {
    let angle = libm::atan2f(y, x);
    let out = (x * x + y * y).min(1.0).sqrt();
    let swell: f32 = waves
        .iter()
        .zip(2..)
        .map(|(wave, n)| wave.amplitude * libm::sinf(n as f32 * angle + wave.phase))
        .sum();
    let size = 0.82 + swell * out;
    hit_ellipsoid(x, y, size, size)
}

/// A flatworld, seen from a little above: its face, or the ragged rim below that.
fn hit_disc(x: f32, y: f32) -> Hit {
    let u = x / 1.45;
    let v = (y - 0.14) / 0.62;
    let out = (u * u + v * v).sqrt();
    if out <= 1.0 || v > 0.0 {
        let depth = if v > 0.0 {
            (1.0 - out) * out / libm::hypotf(u / 1.45, v / 0.62)
        } else {
            1.0
        };
        return Hit {
            point: Vec3::new(1.2 * u, 0.3 * v, 1.2 * v),
            normal: Vec3::new(-0.1, 0.62, 0.78),
            depth,
            is_rim: false,
        };
    }
    let chord = (1.0 - u * u).max(0.0).sqrt();
    let below = -(v + chord) * 0.62;
    let raggedness = 0.025 * libm::sinf(19.0 * x) * libm::sinf(7.0 * x + 1.0);
    let thickness = 0.1 + 0.2 * chord + raggedness;
    Hit {
        point: Vec3::new(3.0 * x, 0.0, 8.0 * below),
        normal: Vec3::new(u, -0.35, chord).unit(),
        depth: (thickness - below).min(1.45 - x.abs()),
        is_rim: true,
    }
}

/// The space behind a set of planes.
pub struct Polyhedron {
    /// The planes that face the viewer.
    faces: Vec<Plane>,
    outline: Vec<Edge>,
}

#[derive(Clone, Copy)]
struct Plane {
    normal: Vec3,
    distance: f32,
}

/// A line that bounds a polyhedron as it is seen: a direction in the picture, and how far that way.
struct Edge {
    x: f32,
    y: f32,
    distance: f32,
}

impl Edge {
    fn between(front: Plane, back: Plane) -> Self {
        let across = front.normal * -back.normal.z + back.normal * front.normal.z;
        let length = across.length().max(1e-6);
        Self {
            x: across.x / length,
            y: across.y / length,
            distance: (back.distance * front.normal.z - front.distance * back.normal.z) / length,
        }
    }
}

impl Polyhedron {
    fn cube(yaw: f32) -> Self {
        let axes = [
            Vec3::new(1.0, 0.0, 0.0),
            Vec3::new(0.0, 1.0, 0.0),
            Vec3::new(0.0, 0.0, 1.0),
        ];
        let normals = axes.into_iter().chain(axes.map(|axis| axis * -1.0));
        Self::behind(normals.map(|normal| Plane {
            normal: normal.unit().turned(yaw, 0.48),
            distance: 0.68,
        }))
    }

    fn tetrahedron(yaw: f32) -> Self {
        /// How far down the picture it is moved, to look centred.
        const DROP: f32 = 0.3;
        let sides = [0.02, 0.353, 0.687].map(|turn| Vec3::direction(turn + 0.14, 2.0 / 3.0));
        let base = Vec3::new(0.0, -1.0, 0.0);
        Self::behind(sides.into_iter().chain([base]).map(|normal| {
            let normal = normal.unit().turned(yaw, 0.2);
            Plane {
                normal,
                distance: 0.46 - DROP * normal.y,
            }
        }))
    }

    fn rock(salt: Salt) -> Self {
        Self::behind((0..26).map(|n| {
            let turn = 0.618 * n as f32 + 0.12 * random(salt, n);
            let height = (n as f32 + random(salt, n + 30)) / 26.0;
            let normal = Vec3::direction(turn, height);
            let stretch = 1.0 + 0.2 * normal.x * normal.x;
            Plane {
                normal,
                distance: (0.66 + 0.2 * random(salt, n + 60)) * stretch,
            }
        }))
    }

    /// Where a plane that faces the viewer meets one that faces away, their edge bounds the outline.
    fn behind(planes: impl Iterator<Item = Plane>) -> Self {
        let (faces, backs): (Vec<_>, Vec<_>) = planes.partition(|plane| plane.normal.z >= 0.0);
        let mut outline: Vec<_> = faces
            .iter()
            .flat_map(|&front| backs.iter().map(move |&back| Edge::between(front, back)))
            .collect();
        // The nearest lines are the ones that matter; the rest pass outside the corners.
        outline.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        outline.truncate(40);
        Self { faces, outline }
    }

    fn hit(&self, x: f32, y: f32) -> Hit {
        let heights = self.faces.iter().map(|&Plane { normal, distance }| {
            let z = (distance - normal.x * x - normal.y * y) / normal.z;
            (z, normal)
        });
        let (z, normal) = heights
            .min_by(|(a, _), (b, _)| a.total_cmp(b))
            .unwrap_or_default();
        let depth = self
            .outline
            .iter()
            .map(|edge| edge.distance - edge.x * x - edge.y * y)
            .fold(f32::MAX, f32::min);
        Hit {
            point: Vec3::new(x, y, z.clamp(-2.0, 2.0)),
            normal,
            depth,
            is_rim: false,
        }
    }
}
