//! One attractor: a form that moves and morphs through keys.

use std::collections::VecDeque;
use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use glam::{DQuat, DVec3, DVec4, FloatExt};
use meniscus_frame::Bounds;
use meniscus_pack::{At, Loader, Problem, Result, Track, each, turn};

use super::grasp::{Cast, Grasp, POINTS};
use super::mould::Mould;
use crate::settings::{AttractorSettings, Form};
use crate::space::{STEP, ball};

const MAX_MOULDS: usize = 16;
/// How fast it goes to the pointer and back to its path, per second.
const FOLLOWING_RATE: f64 = 7.0;
/// With a pull of this many m/s², it bears the whole weight of what it holds.
const FULL_BEARING: f64 = 3.0;

/// Gusts change about as fast as waves of their size would under this many m/s².
const GUSTING: f64 = 15.0;

/// How far the user has drawn an attractor from its path at each recent step, the latest first.
pub type Detours = VecDeque<DVec3>;

/// A key, with all that it leaves out filled in.
#[derive(Clone, Copy)]
struct Key {
    time: f64,
    position: DVec3,
    rotation: DVec3,
    form: Form,
    mould: Option<usize>,
    radius: f64,
    length: f64,
    reach: f64,
    strength: f64,
    grip: f64,
    swirl: f64,
    churn: f64,
}

#[derive(Clone)]
pub struct Attractor {
    keys: Vec<Key>,
    position: Track,
    rotation: Track,
    period: Option<f64>,
    /// Its first reach. It never changes, or the gusts would sweep through the liquid.
    gust_size: f64,
    moulds: Arc<[Mould]>,
    pub obeys_mouse: bool,
}

impl Key {
    /// What the first key starts from.
    fn first(reach: f64) -> Self {
        Self {
            time: 0.0,
            position: DVec3::ZERO,
            rotation: DVec3::ZERO,
            form: Form::Orb,
            mould: None,
            radius: 2.0 * reach,
            length: 1.0,
            reach,
            strength: 15.0,
            grip: 4.0,
            swirl: 0.0,
            churn: 0.3,
        }
    }
}

impl Attractor {
    /// `volume` is that of all the liquid.
    pub fn load(settings: &AttractorSettings, volume: f64, loader: &mut Loader) -> Result<Self> {
        if settings.path.is_empty() {
            return Err(
                Problem::new("an attractor needs a path. Give it at least `[{ position = [0, 1, 0] }]`").at("path")
            );
        }
        let reach = settings.path[0].reach.unwrap_or((0.75 * volume / PI).cbrt());
        let mut last = Key::first(reach);
        let mut moulds = Vec::new();
        let keys = each("path", &settings.path, |key| {
            if let Some(model) = &key.model {
                if moulds.len() == MAX_MOULDS {
                    return Err(Problem::new(format!("a path can have {MAX_MOULDS} models. Remove some")).at("model"));
                }
                moulds.push(Mould::new(&model.load(loader).at("model")?));
                (last.form, last.mould) = (Form::Model, Some(moulds.len() - 1));
            }
            last = Key {
                time: key.time,
                position: key.position.map_or(last.position, DVec3::from),
                rotation: key.rotation.map_or(last.rotation, DVec3::from),
                form: key.form.unwrap_or(last.form),
                mould: last.mould,
                radius: key.radius.unwrap_or(last.radius),
                length: key.length.unwrap_or(last.length),
                reach: key.reach.unwrap_or(last.reach),
                strength: key.strength.unwrap_or(last.strength),
                grip: key.grip.unwrap_or(last.grip),
                swirl: key.swirl.unwrap_or(last.swirl),
                churn: key.churn.unwrap_or(last.churn),
            };
            let no_model =
                || Problem::new("there is no model yet. Add `model = { shape = \"box\" }`, or a file").at("form");
            (last.form != Form::Model || last.mould.is_some()).then_some(last).ok_or_else(no_model)
        })?;
        let track = |part: fn(&Key) -> DVec3| {
            let track = Track::new(keys.iter().map(|key| (key.time, part(key).extend(0.0))).collect());
            track.map(|track| if settings.repeat { track.looped() } else { track }).at("path")
        };
        let (position, rotation) = (track(|key| key.position)?, track(|key| key.rotation)?);
        let period = Some(last.time).filter(|period| settings.repeat && *period > 0.0);
        Ok(Self {
            keys,
            position,
            rotation,
            period,
            gust_size: reach.max(1e-6),
            moulds: moulds.into(),
            obeys_mouse: settings.mouse,
        })
    }

    pub fn moulds(&self) -> &[Mould] {
        &self.moulds
    }

    pub fn bounds(&self) -> Bounds {
        let around = |key: &Key| match (key.form, key.mould) {
            (Form::Model, Some(mould)) => {
                ball(key.position, self.moulds[mould].middle.length() + self.moulds[mould].width / 2.0)
            }
            (Form::Ring, _) => ball(key.position, key.radius + key.reach / 2.0),
            _ => ball(key.position, key.reach),
        };
        self.keys.iter().map(around).fold(around(&self.keys[0]), Bounds::union)
    }

    /// Where its path has it.
    pub fn place(&self, time: f64) -> DVec3 {
        self.position.at(self.on_path(time)).truncate()
    }

    fn on_path(&self, time: f64) -> f64 {
        self.period.map_or(time, |period| time.rem_euclid(period))
    }

    fn turn(&self, time: f64) -> DQuat {
        turn(DVec4::truncate(self.rotation.at(self.on_path(time))))
    }

    /// The keys before and after a time, each with its share.
    fn blend(&self, time: f64) -> [(&Key, f64); 2] {
        let (time, last) = (self.on_path(time), self.keys.len() - 1);
        let next = self.keys.partition_point(|key| key.time <= time);
        let (from, to) = (&self.keys[next.saturating_sub(1)], &self.keys[next.min(last)]);
        let along = if from.time < to.time { f64::inverse_lerp(from.time, to.time, time) } else { 0.0 };
        let share = along * along * (3.0 - 2.0 * along);
        [(from, 1.0 - share), (to, share)]
    }

    /// Its line, from the head back. `late` is how many steps `time` lies before the latest detour.
    fn line(&self, time: f64, detours: &Detours, late: usize) -> [DVec3; POINTS] {
        let behind = |ago: f64| {
            self.place(time - ago) + detours.get(late + (ago / STEP).round() as usize).unwrap_or(&DVec3::ZERO)
        };
        let (blend, turn) = (self.blend(time), self.turn(time));
        std::array::from_fn(|point| {
            let along = point as f64 / (POINTS - 1) as f64;
            let of_form = |key: &Key| match key.form {
                Form::Whip => behind(along * key.length),
                Form::Ring => behind(0.0) + key.radius * (turn * DQuat::from_rotation_y(-TAU * along) * DVec3::X),
                Form::Orb | Form::Model => behind(0.0),
            };
            blend.iter().map(|(key, share)| *share * of_form(key)).sum()
        })
    }

    /// What it does in the step that begins at `time`, if anything. Its moulds' numbers start at `first_mould`.
    pub fn step(&self, detours: &mut Detours, held_at: Option<DVec3>, time: f64, first_mould: usize) -> Option<Grasp> {
        let wanted = held_at.filter(|_| self.obeys_mouse).map_or(DVec3::ZERO, |held| held - self.place(time));
        detours.push_front(detours.front().copied().unwrap_or_default().lerp(wanted, FOLLOWING_RATE * STEP));
        detours.truncate((self.keys.iter().map(|key| key.length).fold(0.0, f64::max) / STEP) as usize + 3);

        let blend = self.blend(time);
        let mixed = |part: fn(&Key) -> f64| blend.iter().map(|(key, share)| share * part(key)).sum::<f64>();
        let (points, next) = (self.line(time, detours, 1), self.line(time + STEP, detours, 0));
        let drifts = std::array::from_fn(|point| (next[point] - points[point]) / STEP);
        let swirl = mixed(|key| if matches!(key.form, Form::Ring | Form::Whip) { key.swirl } else { 0.0 });
        let towards_head =
            |point: usize| (points[point.saturating_sub(1)] - points[(point + 1).min(POINTS - 1)]).normalize_or_zero();
        let cast = |(key, share): (&Key, f64)| {
            let number = key.mould.filter(|_| key.form == Form::Model)?;
            let (mould, turn) = (&self.moulds[number], self.turn(time));
            let middle = self.place(time) + detours[0] + turn * mould.middle;
            Some(Cast { mould: first_mould + number, share, middle, width: mould.width, turn })
        };
        let pull = mixed(|key| key.strength);
        let phase = (time * (GUSTING / self.gust_size).sqrt()) % (100.0 * TAU);
        let bearing = (pull / FULL_BEARING).clamp(0.0, 1.0);
        (pull != 0.0).then(|| Grasp {
            points,
            drifts,
            currents: std::array::from_fn(|point| drifts[point] + swirl * towards_head(point)),
            casts: blend.map(|it| cast(it).unwrap_or_default()),
            pull,
            reach: mixed(|key| key.reach),
            grip: bearing * mixed(|key| key.grip),
            bearing,
            gusts: DVec3::new(pull.abs() * mixed(|key| key.churn), self.gust_size, phase),
        })
    }
}
