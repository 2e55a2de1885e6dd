//! The scene's time.

use std::time::Instant;

use meniscus_player::FRAME_RATE;

/// A frame that takes longer than this, in seconds, slows the scene down, so that a simulation never falls behind.
const LONGEST_STEP: f64 = 0.1;

pub struct Clock {
    pub is_paused: bool,
    time: f64,
    /// Whether each frame is exactly one of the scene's, however long it takes.
    is_fixed: bool,
    last_tick: Instant,
}

impl Clock {
    pub fn new(paused_at: Option<f64>, is_fixed: bool) -> Self {
        let mut clock = Self { is_paused: paused_at.is_some(), time: 0.0, is_fixed, last_tick: Instant::now() };
        clock.seek(paused_at.unwrap_or(0.0));
        clock
    }

    pub fn time(&self) -> f64 {
        self.time
    }

    pub fn seek(&mut self, time: f64) {
        self.time = time.max(0.0);
    }

    /// Pauses, and moves by whole frames.
    pub fn step(&mut self, frames: f64) {
        self.is_paused = true;
        self.seek(((self.time * FRAME_RATE).round() + frames) / FRAME_RATE);
    }

    pub fn tick(&mut self) {
        let passed = std::mem::replace(&mut self.last_tick, Instant::now()).elapsed().as_secs_f64();
        if !self.is_paused {
            self.time += if self.is_fixed { 1.0 / FRAME_RATE } else { passed.min(LONGEST_STEP) };
        }
    }
}
