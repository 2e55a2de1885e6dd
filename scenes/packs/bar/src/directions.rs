//! Turns a glass's table in the scene file into its script.

use std::sync::Arc;

use meniscus_pack::{At, Loader, Problem, Result, each};

use crate::contents::Contents;
use crate::cup::Cup;
use crate::drinks;
use crate::script::{DROP_FALL, Event, Pour, Script};
use crate::settings::{Action, BarSettings, GlassSettings, Measure};

/// The seconds between the cubes of one action.
const CUBE_INTERVAL: f64 = 0.3;
/// When a glass got what it starts with: so early that all of it is at rest.
const LONG_AGO: f64 = -1000.0;
const DEFAULT_SHARE: f64 = 0.7;

impl Script {
    pub fn load(glass: &GlassSettings, bar: &Arc<BarSettings>, loader: &mut Loader) -> Result<Self> {
        let first_cup = Cup::load(&glass.cup, loader).at("cup")?;
        let mut script = Self { bar: bar.clone(), first_cup, events: Vec::new() };
        let (line, order, ice, garnish) = (glass.line, glass.order, glass.ice, Some(glass.garnish));
        script.add(&Action { line, order, ice, garnish, ..Action::default() }, LONG_AGO, loader)?;
        each("fill", &glass.fill, |measure| {
            if measure.pour.is_none() {
                return Err(Problem::new("say what to fill it with, as in `pour = \"whisky\"`"));
            }
            script.add_pour(measure, LONG_AGO)
        })?;
        let mut previous_end = 0.0;
        each("script", &glass.script, |action| {
            previous_end = script.add(action, action.time.unwrap_or(previous_end), loader)?;
            Ok(())
        })?;
        Ok(script)
    }

    /// Adds an action's events, and returns when they have ended.
    fn add(&mut self, action: &Action, mut time: f64, loader: &mut Loader) -> Result<f64> {
        let cup = match &action.cup {
            Some(name) => Some(Cup::load(name, loader).at("cup")?),
            None => action.empty.then(|| Contents::at(self, f64::MAX).cup),
        };
        let at_once = [cup.map(Event::CleanCup), action.line.map(Event::Line), action.order.map(Event::Order)];
        for event in at_once.into_iter().chain([action.garnish.map(Event::Garnish)]).flatten() {
            time = self.push(time, event);
        }
        for _ in 0..action.ice {
            time = self.push(time, Event::Cube) + CUBE_INTERVAL;
        }
        time = self.add_pour(&action.measure, time)?;
        Ok(if action.serve { self.push(time + DROP_FALL, Event::Serve) } else { time })
    }

    fn add_pour(&mut self, measure: &Measure, time: f64) -> Result<f64> {
        let name = match (&measure.pour, measure.ml, measure.to) {
            (None, None, None) => return Ok(time),
            (None, ..) => return Err(Problem::new("an amount needs a drink. Add one, as in `pour = \"whisky\"`")),
            (_, Some(_), Some(_)) => return Err(Problem::new("give `ml` or `to`, not both").at("to")),
            (Some(name), ..) => name,
        };
        let (drink, settled) = (drinks::find(name, &self.bar.drinks).at("pour")?, Contents::at(self, f64::MAX));
        let level = settled.cup.profile.height_at(measure.to.or(settled.line).unwrap_or(DEFAULT_SHARE));
        let ml = measure.ml.unwrap_or((settled.room_below(level) - settled.held).max(0.0));

        let flow = self.flow_into(&settled.cup);
        let bottle_free = settled.last_pour.map_or(time, |(start, pour)| start + pour.seconds);
        // What a glass starts with must not hold up its script, however much that is.
        let flow = if time < 0.0 { flow.max(ml) } else { flow };
        Ok(self.push(time.max(bottle_free), Event::Pour(Pour { drink, flow, seconds: ml / flow })) + ml / flow)
    }
}
