//! Colours, as floats from 0 to 1.

use std::ops;

/// Red, green and blue.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rgb(pub f32, pub f32, pub f32);

pub const WHITE: Rgb = Rgb(1.0, 1.0, 1.0);

/// A figure at the precision that pictures need.
#[expect(
    clippy::cast_possible_truncation,
    reason = "no eye can see what is lost"
)]
pub fn narrow(figure: f64) -> f32 {
    figure as f32
}

impl Rgb {
    pub const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self(
            red as f32 / 255.0,
            green as f32 / 255.0,
            blue as f32 / 255.0,
        )
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        self * (1.0 - share) + other * share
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
        let kelvin = narrow(kelvin);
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
