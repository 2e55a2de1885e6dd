//! A sea over its bed. In the shallows its long waves give way to one train that the bed has bent, raised and broken.

mod chart;
mod flows;
mod fronts;
mod grid;
mod seabed;
mod surf;

use std::f64::consts::TAU;
use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};
use half::f16;
use meniscus_gpu::{Format, ImageDesc};
use meniscus_graph::{Asset, Bindings};
use meniscus_pack::{Loader, Result};

use self::chart::Chart;
use self::seabed::Seabed;
use self::surf::{SETS, Sounding, Surf};
use meniscus_numbers::Uniforms;
use meniscus_numbers::water::sea::{Arrival, Dispersion, Sea};
use meniscus_numbers::water::waves::{Scale, Wave, WaveField};

/// Of the differences that give a query's slopes and velocity, in metres and seconds.
const NUDGE: f64 = 0.01;
/// How much higher a crest can stand in the shallows.
const SHOALING: f64 = 1.3;

pub struct Shore {
    sea: Arc<Sea>,
    chart: Chart,
    arrival: Arrival,
    /// In radians a second, on the scene's clock.
    pace: f64,
    wavelength: f64,
    pub maps: Bindings,
}

impl Shore {
    /// `None` if the sea feels none of the scene's solids. `speed` multiplies its waves' own.
    pub fn load(
        sea: &Arc<Sea>,
        level: f64,
        open: Dispersion,
        speed: f64,
        loader: &mut Loader,
    ) -> Result<Option<Arc<Self>>> {
        let Some(arrival) = sea.arrival().filter(|it| it.height > 0.0) else { return Ok(None) };
        let wavelength = TAU / open.wavenumber(arrival.frequency);
        let Some(seabed) = Seabed::survey(&loader.solids, level, open.depth, wavelength, arrival.heading) else {
            return Ok(None);
        };
        let mut depths = DefaultHasher::new();
        seabed.depths.iter().for_each(|depth| depths.write_u64(depth.to_bits()));
        // A shore keeps its sea, so no other can have that address.
        let key = (Arc::as_ptr(sea), seabed.grid, depths.finish());
        loader.cached(key, || Ok(Self::over(sea, &seabed, arrival, open, speed))).map(Some)
    }

    fn over(sea: &Arc<Sea>, seabed: &Seabed, arrival: Arrival, open: Dispersion, speed: f64) -> Self {
        let chart = Chart::new(seabed, arrival, open);
        let smooth = Vec::from_iter(chart.ways.iter().chain(&chart.beds).map(|it| it.to_array().map(f16::from_f32)));
        let desc = |format| ImageDesc::new(chart.grid.size, format);
        let maps = Bindings::new()
            .read("chart_waves", &Asset::texture("shore.waves", desc(Format::Rgba32Float), &chart.waves))
            .read("chart_ways", &Asset::texture("shore.ways", desc(Format::Rgba16Float).with_layers(2), &smooth));
        let wavelength = TAU / open.wavenumber(arrival.frequency);
        Self { sea: sea.clone(), chart, arrival, pace: speed * arrival.frequency, wavelength, maps }
    }

    /// Wavelengths along the open sea's crests, for each metre.
    fn across(&self) -> DVec2 {
        self.arrival.heading.perp() / self.wavelength
    }

    /// Significant, now and at most.
    fn heights(&self, time: f64) -> DVec2 {
        DVec2::new(self.sea.height(time), self.arrival.height)
    }

    fn sounding(&self, rest: DVec2) -> Option<Sounding> {
        let Chart { grid, waves, ways, beds } = &self.chart;
        let [wave, way, bed] = grid.sample([waves, ways, beds].map(Vec::as_slice), rest)?.map(|it| it.as_dvec4());
        Some(Sounding { wave, way, bed, across: self.across().dot(rest - grid.corner) })
    }
}

impl WaveField for Shore {
    fn scale(&self) -> Scale {
        let scale = self.sea.scale();
        Scale { swing: SHOALING * scale.swing, ..scale }
    }

    fn at(&self, rest: DVec2, time: f64) -> Wave {
        let Some(here) = self.sounding(rest) else { return self.sea.at(rest, time) };
        let heights = self.heights(time);
        let surf = |there: &Sounding, delay: f64| there.surf(self.pace * (time + delay), heights);
        let Surf { offset, gains } = surf(&here, 0.0);
        let mut wave = self.sea.wave(rest, time, [gains.x, gains.y, gains.y]);
        if offset != DVec3::ZERO {
            let change = |there: Option<Sounding>, delay| (surf(&there.unwrap_or(here), delay).offset - offset) / NUDGE;
            wave.offset += offset;
            wave.along_x += change(self.sounding(rest + NUDGE * DVec2::X), 0.0);
            wave.along_z += change(self.sounding(rest + NUDGE * DVec2::Y), 0.0);
            wave.velocity += change(None, NUDGE);
        }
        wave
    }

    fn guess(&self, ground: DVec2, time: f64) -> (DVec2, f64) {
        let Some(here) = self.sounding(ground) else { return self.sea.guess(ground, time) };
        let Surf { offset, gains } = here.surf(self.pace * time, self.heights(time));
        (ground - (offset + self.sea.wave(ground, time, [gains.x, 0.0, 0.0]).offset).xz(), self.sea.tolerance())
    }

    fn uniforms(&self, origin: DVec2, time: f64) -> Uniforms {
        let (grid, turned) = (self.chart.grid, self.pace * time);
        self.sea
            .uniforms(origin, time)
            .array("sets", SETS.map(|set| set.extend((set.x * turned).rem_euclid(TAU))))
            .value("chart_corner", grid.corner - origin)
            .value("chart_spacing", grid.spacing)
            .value("across", self.across())
            .value("turned", turned.rem_euclid(TAU))
            .value("pace", self.pace)
            .value("greatest_height", self.arrival.height)
    }
}

#[cfg(test)]
mod tests;
