//! How a wave's frequency follows from its length.

use crate::water::waves::GRAVITY;

/// Water's surface tension over its density, in m³/s².
const CAPILLARITY: f64 = 7.4e-5;

/// Water of one depth. Frequencies and wavenumbers are angular.
#[derive(Clone, Copy, Debug)]
pub struct Dispersion {
    pub depth: f64,
}

impl Dispersion {
    pub fn frequency(self, wavenumber: f64) -> f64 {
        ((GRAVITY + CAPILLARITY * wavenumber * wavenumber) * wavenumber * (wavenumber * self.depth).tanh()).sqrt()
    }

    /// The speed of a wave's energy.
    pub fn group_speed(self, wavenumber: f64) -> f64 {
        let (tension, shallowness) = (CAPILLARITY * wavenumber * wavenumber, (2.0 * wavenumber * self.depth).min(50.0));
        let exponent = (GRAVITY + 3.0 * tension) / (GRAVITY + tension) + shallowness / shallowness.sinh();
        0.5 * exponent * self.frequency(wavenumber) / wavenumber
    }

    /// By Newton's method, from Eckart's approximation (1952).
    pub fn wavenumber(self, frequency: f64) -> f64 {
        let deep = frequency * frequency / GRAVITY;
        let guess = deep / (deep * self.depth).tanh().sqrt();
        (0..4).fold(guess, |guess, _| guess + (frequency - self.frequency(guess)) / self.group_speed(guess))
    }
}
