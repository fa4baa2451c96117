//! The geometry of a body: where a line of sight meets it. Units are radii, with y up and z towards the viewer.

use std::{f32::consts::TAU, ops};

use crate::model::{Salt, spelljammer::Shape};

#[derive(Clone, Copy, Debug, Default)]
pub struct Vec3(pub f32, pub f32, pub f32);

impl Vec3 {
    pub fn dot(self, other: Self) -> f32 {
        self.0 * other.0 + self.1 * other.1 + self.2 * other.2
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.dot(self).sqrt().max(1e-6))
    }

    /// A direction, from two fractions that are spread evenly over the sphere.
    pub fn direction(turn: f32, height: f32) -> Self {
        let (y, (sin, cos)) = (2.0 * height - 1.0, libm::sincosf(TAU * turn));
        let ring = (1.0 - y * y).max(0.0).sqrt();
        Self(ring * cos, y, ring * sin)
    }

    /// Turned about the vertical, then tipped towards the viewer, by angles in radians.
    fn turned(self, yaw: f32, pitch: f32) -> Self {
        let ((sin, cos), (rise, run)) = (libm::sincosf(yaw), libm::sincosf(pitch));
        let (x, z) = (self.0 * cos + self.2 * sin, self.2 * cos - self.0 * sin);
        Self(x, self.1 * run - z * rise, z * run + self.1 * rise)
    }
}

impl ops::Add for Vec3 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1, self.2 + other.2)
    }
}

impl ops::Mul<f32> for Vec3 {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self(self.0 * factor, self.1 * factor, self.2 * factor)
    }
}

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

pub enum Solid {
    /// With its half-width and half-height.
    Ellipsoid(f32, f32),
    /// A ball whose outline swells and dips, by the amplitude and phase of each harmonic from the second.
    Blob([(f32, f32); 4]),
    /// The space behind a set of planes, each a normal and a distance.
    Faceted {
        planes: Vec<(Vec3, f32)>,
        /// The lines that bound it as it is seen, each a direction in the picture and a distance.
        outline: Vec<(f32, f32, f32)>,
    },
    Disc,
}

impl Solid {
    pub fn new(shape: Shape, salt: Salt) -> Self {
        let random = |n: u64| salt.fraction(100 + n) as f32;
        let yaw = 0.5 + 0.35 * random(0);
        // Each plane is moved by `drop` down the picture.
        let facets = |normals: &[Vec3], distance: f32, pitch: f32, drop: f32| {
            let turned = normals
                .iter()
                .map(|normal| normal.unit().turned(yaw, pitch));
            Self::faceted(
                &turned
                    .map(|normal| (normal, distance - drop * normal.1))
                    .collect::<Vec<_>>(),
            )
        };
        match shape {
            Shape::Elliptical => Self::Ellipsoid(1.45, 0.82),
            Shape::Flatworld => Self::Disc,
            Shape::Amorphous => Self::Blob([0, 1, 2, 3].map(|n| {
                (
                    (0.11 + 0.07 * random(n)) / (1.0 + 0.22 * n as f32),
                    TAU * random(n + 4),
                )
            })),
            Shape::Cubic => {
                let axes = [
                    Vec3(1.0, 0.0, 0.0),
                    Vec3(0.0, 1.0, 0.0),
                    Vec3(0.0, 0.0, 1.0),
                ];
                facets(
                    &[axes, axes.map(|axis| axis * -1.0)].concat(),
                    0.68,
                    0.48,
                    0.0,
                )
            }
            Shape::Regular => {
                let sides =
                    [0.02, 0.353, 0.687].map(|turn| Vec3::direction(turn + 0.14, 2.0 / 3.0));
                facets(
                    &[&sides[..], &[Vec3(0.0, -1.0, 0.0)]].concat(),
                    0.46,
                    0.2,
                    0.3,
                )
            }
            Shape::Irregular => {
                let plane = |n: u64| {
                    let normal = Vec3::direction(
                        0.618 * n as f32 + 0.12 * random(n),
                        (n as f32 + random(n + 30)) / 26.0,
                    );
                    (
                        normal,
                        (0.66 + 0.2 * random(n + 60)) * (1.0 + 0.2 * normal.0 * normal.0),
                    )
                };
                Self::faceted(&(0..26).map(plane).collect::<Vec<_>>())
            }
            Shape::Spherical | Shape::Belt | Shape::Cluster => Self::Ellipsoid(1.0, 1.0),
        }
    }

    /// Where a plane that faces the viewer meets one that faces away, their edge bounds the outline.
    fn faceted(planes: &[(Vec3, f32)]) -> Self {
        let facing = |towards: bool| {
            planes
                .iter()
                .filter(move |plane| (plane.0.2 >= 0.0) == towards)
        };
        let edge = |&(front, near): &(Vec3, f32), &(back, far): &(Vec3, f32)| {
            let across = front * -back.2 + back * front.2;
            let length = across.dot(across).sqrt().max(1e-6);
            (
                across.0 / length,
                across.1 / length,
                (far * front.2 - near * back.2) / length,
            )
        };
        let mut outline: Vec<_> = facing(true)
            .flat_map(|front| facing(false).map(|back| edge(front, back)))
            .collect();
        // The nearest lines are the ones that matter; the rest pass outside the corners.
        outline.sort_by(|a, b| a.2.total_cmp(&b.2));
        outline.truncate(40);
        Self::Faceted {
            planes: facing(true).copied().collect(),
            outline,
        }
    }

    /// Half the width and height of a box that holds it.
    pub fn bounds(&self) -> (f32, f32) {
        match *self {
            Self::Ellipsoid(width, height) => (width, height),
            Self::Disc => (1.5, 0.95),
            _ => (1.35, 1.2),
        }
    }

    pub fn hit(&self, x: f32, y: f32) -> Hit {
        let ball = |u: f32, v: f32, scale: f32| {
            let out = (u * u + v * v).sqrt();
            let normal = if out < 1.0 {
                Vec3(u, v, (1.0 - out * out).sqrt())
            } else {
                Vec3(u / out, v / out, 0.0)
            };
            Hit {
                point: Vec3(x, y, normal.2),
                normal,
                depth: (1.0 - out) * scale,
                is_rim: false,
            }
        };
        match self {
            Self::Ellipsoid(width, height) => ball(x / width, y / height, *height),
            Self::Blob(harmonics) => {
                let (angle, out) = (libm::atan2f(y, x), (x * x + y * y).min(1.0));
                let swell: f32 = harmonics
                    .iter()
                    .zip(2..)
                    .map(|(wave, n)| wave.0 * libm::sinf(n as f32 * angle + wave.1))
                    .sum();
                let size = 0.82 + swell * out.sqrt();
                ball(x / size, y / size, size)
            }
            Self::Faceted { planes, outline } => {
                let heights = planes.iter().map(|&(facing, distance)| {
                    ((distance - facing.0 * x - facing.1 * y) / facing.2, facing)
                });
                let (z, normal) = heights
                    .min_by(|a, b| a.0.total_cmp(&b.0))
                    .unwrap_or_default();
                let depth = outline
                    .iter()
                    .map(|line| line.2 - line.0 * x - line.1 * y)
                    .fold(f32::MAX, f32::min);
                Hit {
                    point: Vec3(x, y, z.clamp(-2.0, 2.0)),
                    normal,
                    depth,
                    is_rim: false,
                }
            }
            Self::Disc => {
                let (u, v) = (x / 1.45, (y - 0.14) / 0.62);
                let (out, chord) = ((u * u + v * v).sqrt(), (1.0 - u * u).max(0.0).sqrt());
                let below = -(v + chord) * 0.62;
                if out <= 1.0 || v > 0.0 {
                    return Hit {
                        point: Vec3(1.2 * u, 0.3 * v, 1.2 * v),
                        normal: Vec3(-0.1, 0.62, 0.78),
                        depth: if v > 0.0 {
                            (1.0 - out) * out / libm::hypotf(u / 1.45, v / 0.62)
                        } else {
                            1.0
                        },
                        is_rim: false,
                    };
                }
                let thickness =
                    0.1 + 0.2 * chord + 0.025 * libm::sinf(19.0 * x) * libm::sinf(7.0 * x + 1.0);
                Hit {
                    point: Vec3(3.0 * x, 0.0, 8.0 * below),
                    normal: Vec3(u, -0.35, chord).unit(),
                    depth: (thickness - below).min(1.45 - x.abs()),
                    is_rim: true,
                }
            }
        }
    }
}
