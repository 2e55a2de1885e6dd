//! A lake or a sea.

use std::sync::Arc;

use bevy::prelude::*;
use meniscus_keys::At;
use meniscus_numbers::Uniforms;
use meniscus_numbers::water::sea::{Dispersion, Sea, check_keys, check_waves};
use meniscus_numbers::water::waves::Waves;

use super::keys::{Error, check};
use super::rounded;
use crate::{Style, WaterSettings, WaveKind, Wind};

/// A lake or a sea. It lies level at its entity's translation, and is not turned or scaled.
#[derive(Component, Clone)]
#[require(Transform, Visibility)]
pub struct Water(pub(crate) Arc<Body>);

pub(crate) struct Body {
    pub settings: WaterSettings,
    pub wind: Wind,
    pub style: Style,
    pub look: Uniforms,
    pub waves: Waves,
    pub sea: Option<Arc<Sea>>,
}

/// The surface over a point of the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SurfacePoint {
    /// The world's y.
    pub height: f32,
    /// Upward.
    pub normal: Vec3,
    /// Of the water there, in metres a second.
    pub velocity: Vec3,
}

impl Default for Water {
    fn default() -> Self {
        Self::new(WaterSettings::default(), Wind::default()).expect("the defaults are valid")
    }
}

impl Water {
    /// From the keys of a scene's `[[water]]` and `[wind]`. Its `position` is left to the entity's transform.
    pub fn new(settings: WaterSettings, wind: Wind) -> Result<Self, Error> {
        Self::after(None, settings, wind)
    }

    /// Its keys.
    pub fn settings(&self) -> &WaterSettings {
        &self.0.settings
    }

    /// Those of its wind.
    pub fn wind(&self) -> &Wind {
        &self.0.wind
    }

    /// Changes its keys. If one is then wrong, none changes.
    pub fn edit(&mut self, change: impl FnOnce(&mut WaterSettings, &mut Wind)) -> Result<(), Error> {
        let (mut settings, mut wind) = (self.settings().clone(), self.wind().clone());
        change(&mut settings, &mut wind);
        Self::after(Some(&self.0), settings, wind).map(|water| *self = water)
    }

    /// The surface over the world's (x, z) at a [`LiquidTime`](crate::LiquidTime), or `None` off the water.
    pub fn surface_at(&self, placed: &GlobalTransform, at: Vec2, seconds: f64) -> Option<SurfacePoint> {
        let Body { settings, waves, .. } = &*self.0;
        let half = Vec2::from(settings.size.map(|side| side as f32 / 2.0));
        (settings.endless || (at - placed.translation().xz()).abs().cmple(half).all()).then(|| {
            let wave = waves.over(at.to_array().map(f64::from).into(), seconds);
            let height = placed.translation().y + wave.offset.y as f32;
            SurfacePoint { height, normal: rounded(wave.normal()), velocity: rounded(wave.velocity) }
        })
    }

    /// A spectrum takes a while, so it keeps that of `earlier` if the weather is the same.
    fn after(earlier: Option<&Body>, settings: WaterSettings, wind: Wind) -> Result<Self, Error> {
        check("water", &settings)?;
        check("wind", &wind).and_then(|()| check_keys(&wind).at("wind"))?;
        let style = settings.look.style.unwrap_or(Style::Pbr);
        let (look, waves) = (settings.look.uniforms(wind.heading()).at("water")?, settings.waves_in(style));
        check_waves(&waves).at("waves").at("water")?;
        let weather = |settings: &WaterSettings| (settings.waves.clone(), settings.depth, settings.whitecap_gain());
        let kept = earlier.filter(|body| body.wind == wind && weather(&body.settings) == weather(&settings));
        let sea = (waves.kind == WaveKind::Spectrum).then(|| {
            let new = || Sea::new(&waves, None, &wind, Dispersion { depth: settings.depth }, settings.whitecap_gain());
            kept.and_then(|body| body.sea.clone()).unwrap_or_else(|| Arc::new(new()))
        });
        let waves = sea.clone().map_or_else(|| Waves::new(&waves, wind.heading()), |sea| Waves::of(sea));
        Ok(Self(Arc::new(Body { settings, wind, style, look, waves, sea })))
    }
}

impl Body {
    /// The width of its mirror over the picture's, if it has one.
    pub fn mirror_scale(&self) -> Option<f32> {
        let is_rippled = self.settings.look.ripples.strength > 0.0;
        (self.settings.reflection && self.style != Style::Toon).then_some(if is_rippled { 0.5 } else { 1.0 })
    }
}
