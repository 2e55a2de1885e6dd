//! The keys of the bar pack.

use std::collections::BTreeMap;

use meniscus_pack::{At, Color, Problem, Result, at_most, choices, settings};

use crate::cup::SHIPPED;
use crate::drinks::Drink;
use crate::ice::MAX_CUBES;

const MAX_GLASSES: usize = 64;
const MAX_ACTIONS: usize = 256;

choices! {
    /// In the order in which `up_to` adds them.
    pub enum Ingredient {
        Surface, Refraction, Light, Pencil, Shadow, Fizz, Foam, Ice, Layers, Mist, Bloom, Garnish, Line, Spill, Stream,
        Ripples,
    }
    pub enum Garnish { None, Lemon, Lime, Cherry, Olive }
    pub enum SurfaceKind { Ellipse, Scrolling }
}

settings! {
    pub struct Settings {
        /// Drinks in glasses, drawn flat in the plane z = 0. Look at them along -z with an orthographic camera.
        bar: Option<BarSettings> = None;
    }

    pub struct BarSettings {
        /// The glasses.
        glass: Vec<GlassSettings> = Vec::new();
        /// Ingredients that no glass draws.
        without: Vec<Ingredient> = Vec::new();
        /// Drinks of your own, by name, beside whisky, beer, wine, soda, grenadine, orange, curacao and cream.
        drinks: BTreeMap<String, Drink> = BTreeMap::new();
        /// The cups that a player chooses from.
        cups: Vec<String> = SHIPPED.map(|cup| cup.name.into()).into();
        /// An image that tiles, in place of the generated foam.
        foam: Option<String> = None;
        /// The edge of an ice cube. A narrow cup gets smaller ones.
        ice_size: f64 = 0.025, 0.005..=0.1, "m";
        /// How fast a bottle pours. Without this it fills any cup in five seconds.
        flow: Option<f64> = None, 1.0..=2000.0, "ml/s";
        /// How a cavity bends what is behind it.
        refraction: Refraction = Refraction::default();
        /// The lamp that puts an arc on each wall.
        light: Light = Light::default();
        /// The wall and the counter.
        room: RoomSettings = RoomSettings::default();
    }

    pub struct Refraction {
        /// The shift at the wall, as a share of that row's half width.
        strength: f64 = 0.36, 0.0..=1.0;
        /// The higher it is, the more the bend keeps to the walls.
        edge_power: f64 = 2.2, 1.0..=8.0;
    }

    pub struct Light {
        /// The middle of its swing.
        position: [f64; 2] = [-0.55, 0.07], -100.0..=100.0, "m";
        /// How far it swings each way.
        swing: [f64; 2] = [0.1, 0.16], -100.0..=100.0, "m";
        /// The time of one swing there and back.
        period: f64 = 9.0, 0.1..=1000.0, "s";
    }

    pub struct RoomSettings {
        /// Whether it is drawn. Without it, the glasses refract the rest of the scene.
        enabled: bool = true;
        /// Where the shelf meets the wall. The counter meets it at y = 0.
        shelf: f64 = 0.168, 0.05..=10.0, "m";
        /// Whether bottles stand on the shelf.
        bottles: bool = true;
        /// The width of the pool of lamplight.
        lamp_width: f64 = 0.5, 0.05..=10.0, "m";
        /// The colour of the wallpaper.
        paper: Color = Color::hex(0xb98e62);
        /// The colour of its stripes.
        stripes: Color = Color::hex(0x7c4030);
    }

    pub struct GlassSettings {
        /// tumbler, stemmed, stein, or a folder that `meniscus cup` wrote.
        cup: String = "tumbler".into();
        /// Where its foot stands, below the middle of its cavity.
        position: [f64; 2] = [0.0; 2], -100.0..=100.0, "m";
        /// What it holds at the start, from the bottom up.
        fill: Vec<Measure> = Vec::new();
        /// The cubes in it at the start, as far as they fit.
        ice: u32 = 0, 0.0..=MAX_CUBES as f64;
        /// Its garnish at the start.
        garnish: Garnish = Garnish::None;
        /// The target line, as a share of the way from its floor to its brim.
        line: Option<f64> = None, 0.05..=1.0;
        /// The garnish that the score asks for. Without this, any garnish earns the points.
        order: Option<Garnish> = None;
        /// What happens to it, in order.
        script: Vec<Action> = Vec::new();
        /// Gives it the viewer's buttons. One glass may have them.
        playable: bool = false;
        /// Up to 40 letters, digits and .,:!?'+-%/ to write under it.
        label: String = String::new();
        /// An ellipse, or for contrast a wave that scrolls sideways.
        surface: SurfaceKind = SurfaceKind::Ellipse;
        /// Draws only the ingredients that come before this one in the list, and this one.
        up_to: Option<Ingredient> = None;
        /// Ingredients that it does not draw.
        without: Vec<Ingredient> = Vec::new();
    }

    pub struct Measure {
        /// The drink to pour.
        pour: Option<String> = None;
        /// How much. What does not fit is spilled.
        ml: Option<f64> = None, 0.0..=1e5, "ml";
        /// In place of `ml`, the share of the way to the brim to stop at. Without either, the line or else 0.7.
        to: Option<f64> = None, 0.0..=1.0;
    }

    pub struct Action {
        /// When it starts. Without this, when the one before has ended. A pour also waits for the pour before.
        time: Option<f64> = None, 0.0..=1e6, "s";
        /// Changes to a clean cup of this kind.
        cup: Option<String> = None;
        /// Empties the cup and wipes the counter.
        empty: bool = false;
        /// Moves the target line.
        line: Option<f64> = None, 0.05..=1.0;
        /// Changes the garnish that the score asks for.
        order: Option<Garnish> = None;
        /// Drops this many cubes, as far as they fit.
        ice: u32 = 0, 0.0..=MAX_CUBES as f64;
        /// Puts this garnish on.
        garnish: Option<Garnish> = None;
        /// Shows the score, once the rest of the action is done.
        serve: bool = false;
        ..measure: Measure;
    }
}

impl BarSettings {
    pub fn check(&self) -> Result<()> {
        at_most(MAX_GLASSES, "glass", &self.glass)?;
        let in_glass = |index, key, message: String| Err(Problem::new(message).at(key).at(index).at("glass"));
        if let Some(index) = self.glass.iter().position(|glass| glass.script.len() + glass.fill.len() > MAX_ACTIONS) {
            return in_glass(
                index,
                "script",
                format!("`fill` and `script` take {MAX_ACTIONS} steps in all. Remove some"),
            );
        }
        match self.glass.iter().enumerate().filter(|(_, glass)| glass.playable).nth(1) {
            Some((index, _)) => in_glass(index, "playable", "only one glass can be playable. Remove this key".into()),
            None => Ok(()),
        }
    }
}
