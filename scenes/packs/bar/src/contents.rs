//! What a glass holds at one moment.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::cup::{Cup, height_where};
use crate::drinks::Drink;
use crate::ice::Pile;
use crate::script::{DROP_FALL, Event, Pour, STREAM_FALL, Script};
use crate::settings::Garnish;

/// One drink's layer.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    pub drink: Drink,
    pub ml: f64,
    /// The height of its upper side.
    pub top: f64,
}

/// Heights are in metres over the cup's foot, volumes in millilitres, and times are those of the scene.
#[derive(Clone, Debug)]
pub struct Contents {
    pub cup: Arc<Cup>,
    pub ice: Pile,
    /// From the bottom up.
    pub bands: Vec<Band>,
    /// The one level: of what is held together with what the ice displaces.
    pub level: f64,
    pub held: f64,
    pub spilled: f64,
    /// With the time at which it was put on.
    pub garnish: (f64, Garnish),
    pub last_pour: Option<(f64, Pour)>,
    /// The start of the unbroken run of pours that ends with that one.
    pub pouring_since: Option<f64>,
    pub last_cube: Option<f64>,
    /// When the first cold thing went in.
    pub chilled: Option<f64>,
    /// As a share of the way to the brim.
    pub line: Option<f64>,
    pub order: Option<Garnish>,
    pub is_served: bool,
}

impl Contents {
    pub fn at(script: &Script, time: f64) -> Self {
        let clean = |cup: &Arc<Cup>| Self::clean(cup.clone(), script.bar.ice_size);
        let mut contents = clean(&script.first_cup);
        for &(start, ref event) in script.events.iter().take_while(|(start, _)| *start <= time) {
            contents.is_served = matches!(event, Event::Serve);
            match event {
                Event::CleanCup(cup) => contents = Self { line: contents.line, order: contents.order, ..clean(cup) },
                Event::Line(share) => contents.line = Some(*share),
                Event::Order(garnish) => contents.order = Some(*garnish),
                Event::Garnish(garnish) => contents.garnish = (start, *garnish),
                Event::Cube => contents.drop_cube(start, time),
                Event::Pour(pour) => contents.pour(start, *pour, time),
                Event::Serve => {}
            }
        }
        contents.settle();
        contents
    }

    /// How much drink fits below a surface at `level`, beside the ice.
    pub fn room_below(&self, level: f64) -> f64 {
        self.cup.profile.volume_below(level) - self.ice.displaced(level)
    }

    fn clean(cup: Arc<Cup>, ice_size: f64) -> Self {
        Self {
            ice: Pile::new(&cup.profile, ice_size),
            bands: Vec::new(),
            level: cup.profile.floor,
            held: 0.0,
            spilled: 0.0,
            garnish: (0.0, Garnish::None),
            last_pour: None,
            pouring_since: None,
            last_cube: None,
            chilled: None,
            line: None,
            order: None,
            is_served: false,
            cup,
        }
    }

    fn drop_cube(&mut self, start: f64, time: f64) {
        if !self.ice.is_full() {
            self.ice.add(((time - start) / DROP_FALL).min(1.0));
            (self.last_cube, self.chilled) = (Some(start), self.chilled.or(Some(start)));
        }
    }

    fn pour(&mut self, start: f64, pour: Pour, time: f64) {
        if pour.seconds <= 0.0 {
            return;
        }
        let follows = self.last_pour.is_some_and(|(earlier, last)| start <= earlier + last.seconds + 1e-6);
        self.pouring_since = self.pouring_since.filter(|_| follows).or(Some(start));
        self.last_pour = Some((start, pour));
        self.chilled = self.chilled.or(pour.drink.cold.then_some(start));
        let ml = pour.flow * (time - start - STREAM_FALL).clamp(0.0, pour.seconds);
        match self.bands.last_mut() {
            Some(band) if band.drink == pour.drink => band.ml += ml,
            _ => self.bands.push(Band { drink: pour.drink, ml, top: 0.0 }),
        }
    }

    /// Spills what is over the brim, and finds the heights. Nothing leaves a cup but from its top, and its room only
    /// shrinks, so the order in which ice and drink arrived does not matter.
    fn settle(&mut self) {
        let profile = &self.cup.profile;
        let (room, heights) = (self.room_below(profile.brim), [profile.floor, profile.brim]);
        for band in &mut self.bands {
            let kept = band.ml.min(room - self.held).max(0.0);
            (self.spilled, self.held, band.ml) = (self.spilled + band.ml - kept, self.held + kept, kept);
        }
        self.bands.retain(|band| band.ml > 0.0);
        self.level = height_where(heights, self.held, |level| self.room_below(level));

        let (lift, mut below) = (self.ice.lift(self.level), 0.0);
        for band in &mut self.bands {
            below += band.ml;
            band.top = height_where(heights, below, |y| profile.volume_below(y) - self.ice.volume_below(y - lift));
        }
    }
}
