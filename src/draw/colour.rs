//! Colours, as floats from 0 to 1.

use std::ops;

/// Red, green and blue.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rgb(pub f32, pub f32, pub f32);

/// Pictures bring their own background, so they read alike on dark and light themes.
pub const SPACE: Rgb = Rgb::hex(0x0b_0e1a);
pub const WHITE: Rgb = Rgb(1.0, 1.0, 1.0);
pub const BLACK: Rgb = Rgb(0.0, 0.0, 0.0);
pub const INK: Rgb = Rgb::hex(0xee_f1f8);
pub const FAINT_INK: Rgb = Rgb::hex(0xa3_adc6);
pub const LINE: Rgb = Rgb::hex(0x56_6489);
pub const LIFE: Rgb = Rgb::hex(0x4f_c98a);
pub const COURSE: Rgb = Rgb::hex(0xff_c857);
pub const CRYSTAL: Rgb = Rgb::hex(0xb7_9cff);

impl Rgb {
    pub const fn hex(code: u32) -> Self {
        Self(
            (code >> 16) as f32 / 255.0,
            (code >> 8 & 255) as f32 / 255.0,
            (code & 255) as f32 / 255.0,
        )
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        self * (1.0 - share) + other * share
    }

    pub fn bytes(self) -> [u8; 3] {
        [self.0, self.1, self.2].map(|channel| (channel * 255.0 + 0.5) as u8)
    }

    /// How a glowing body of this temperature looks, a little more vivid than life.
    pub fn of_temperature(kelvin: f64) -> Self {
        const STOPS: [(f32, u32); 9] = [
            (600.0, 0x8c_2438),
            (2_000.0, 0xe8_4a2a),
            (3_200.0, 0xff_8648),
            (4_500.0, 0xff_b45e),
            (5_700.0, 0xff_e08c),
            (6_800.0, 0xff_f6dc),
            (8_500.0, 0xe6_eeff),
            (15_000.0, 0xb2_ccff),
            (35_000.0, 0x8a_b0ff),
        ];
        let kelvin = kelvin as f32;
        let above = STOPS
            .iter()
            .position(|&(stop, _)| stop > kelvin)
            .unwrap_or(STOPS.len() - 1)
            .max(1);
        let (cooler, cooler_colour) = STOPS[above - 1];
        let (hotter, hotter_colour) = STOPS[above];
        let share = (kelvin - cooler) / (hotter - cooler);
        Self::hex(cooler_colour).mix(Self::hex(hotter_colour), share)
    }
}

impl ops::Add for Rgb {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1, self.2 + other.2)
    }
}

impl ops::Mul<f32> for Rgb {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self(self.0 * factor, self.1 * factor, self.2 * factor)
    }
}

impl ops::Mul for Rgb {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0, self.1 * other.1, self.2 * other.2)
    }
}

/// Rises smoothly from 0 at `low` to 1 at `high`.
pub fn ramp(low: f32, high: f32, value: f32) -> f32 {
    let t = ((value - low) / (high - low)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
