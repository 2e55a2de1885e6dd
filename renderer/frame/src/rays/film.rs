//! Gathers samples over frames: the exact mean while all is still, and a running one while things move.

use glam::{DVec2, UVec2, Vec2};
use meniscus_gpu::{Format, ImageDesc, Shader};
use meniscus_graph::{Bindings, Graph, History, Image};

use crate::stage::Stage;
use crate::view::{Camera, View};

/// A new frame's share while things move.
const MOVING_SHARE: f32 = 0.2;
/// Frames farther apart than this, in seconds, have nothing in common.
const LONGEST_GAP: f64 = 0.5;
/// Single precision can add no more than about this many.
const MOST_SAMPLES: u32 = 1 << 16;
/// Multiples of these fill a square evenly, and each of its sides, however far they are taken.
const JITTER_STEP: DVec2 = DVec2::new(0.618_033_988_749_895, std::f64::consts::SQRT_2);

/// What a frame of rays is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exposure {
    /// A picture by itself: one ray through the middle of each pixel.
    #[default]
    Single,
    /// One of a window's frames, which builds on those before.
    Live,
    /// A sample of one picture, and how many that will have. They must come in order, from 0.
    Sample(u32, u32),
}

/// How one frame samples.
#[derive(Clone, Copy)]
pub(super) struct Take {
    pub number: u32,
    /// How many are expected to share a pixel, so that each may see finer detail.
    pub company: u32,
    /// Whether it is part of an exact mean, which can afford to sample the lens and the sun's disc.
    pub is_still: bool,
    share: f32,
}

/// The mean so far.
pub(super) struct Film {
    history: History,
    size: UVec2,
    last: Option<(Camera, f64)>,
    /// Whether the scene has been edited since that.
    is_disturbed: bool,
    frames: u32,
    still_frames: u32,
}

impl Take {
    pub const SINGLE: Self = Self::sample(0, 1);

    pub const fn sample(number: u32, company: u32) -> Self {
        Self { number, company, is_still: true, share: 1.0 / (number + 1) as f32 }
    }

    /// Where in its pixel each ray starts. The first is in the middle.
    pub fn jitter(&self) -> Vec2 {
        (0.5 + f64::from(self.number) * JITTER_STEP).fract().as_vec2()
    }

    /// A point of the unit disc that is unrelated to the jitter. The first is its middle.
    pub fn on_disc(&self) -> DVec2 {
        let turns = f64::from(self.number) * 3_f64.sqrt();
        let area = f64::from(self.number.reverse_bits()) / 2_f64.powi(32);
        if self.is_still { area.sqrt() * DVec2::from_angle(std::f64::consts::TAU * turns) } else { DVec2::ZERO }
    }
}

impl Film {
    /// The film in `kept`, or a new one if that is for another size.
    pub fn of_size(kept: &mut Option<Self>, size: UVec2) -> &mut Self {
        kept.take_if(|film| film.size != size);
        let history = || History::new("film", ImageDesc::new(size, Format::Rgba32Float));
        kept.get_or_insert_with(|| Self {
            history: history(),
            size,
            last: None,
            is_disturbed: false,
            frames: 0,
            still_frames: 0,
        })
    }

    /// The same, for a scene that has changed.
    pub fn disturbed(&self) -> Self {
        Self { history: self.history.clone(), is_disturbed: true, ..*self }
    }

    /// A window's next frame. Once all is still, it starts the mean that a saved picture would take.
    pub fn next(&mut self, stage: &Stage, converges: bool) -> Take {
        let last =
            self.last.replace((stage.camera, stage.time)).filter(|(_, time)| (time - stage.time).abs() < LONGEST_GAP);
        let is_still = !std::mem::take(&mut self.is_disturbed) && last == self.last;
        self.frames = if last.is_some() { (self.frames + 1) % MOST_SAMPLES } else { 0 };
        self.still_frames = if is_still { self.still_frames + 1 } else { 0 };
        let settling = if converges { 0 } else { (1.0 / MOVING_SHARE) as u32 };
        match last {
            None => Take::SINGLE,
            Some(_) if is_still => Take {
                share: 1.0 / (self.still_frames + settling + 1).min(MOST_SAMPLES) as f32,
                ..Take::sample(self.still_frames % MOST_SAMPLES, self.still_frames + 1)
            },
            Some(_) => {
                let share = MOVING_SHARE.max(1.0 / (self.frames + 1) as f32);
                Take { number: self.frames, company: 1, is_still: false, share }
            }
        }
    }

    /// Adds a frame's light, and returns the mean. `motion` is the set 1 of `rays/earlier.glsl`.
    pub fn add(&self, graph: &mut Graph, view: &View, take: Take, fresh: Image, motion: Bindings) -> Image {
        let (earlier, mut mean) = graph.history(&self.history);
        let mut result = graph.image("film.light", fresh.desc());
        let own = motion
            .value("new_share", take.share)
            .read("fresh", fresh)
            .read("earlier", earlier)
            .write("mean", &mut mean)
            .write("result", &mut result);
        let shader = Shader::new("rays/film.comp").flag("MOVING", !take.is_still);
        graph.compute("film", &shader, &[view.bindings(), &own], self.size);
        result
    }
}
