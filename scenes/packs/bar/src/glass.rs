//! One glass on the counter: the cards that draw it, back to front.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};
use meniscus_frame::Stage;
use meniscus_graph::{Asset, Bindings, Graph};
use meniscus_pack::clock::World;
use meniscus_pack::{At, Content, Interface, Liquid, Loader, Result, SurfacePoint};

use crate::bindings::{self, BOTTLE_TIME, DROP_HEIGHT, MAX_PUDDLE};
use crate::card::card;
use crate::contents::Contents;
use crate::cup::Cup;
use crate::pencil::lettering::{self, Sign};
use crate::play::{self, Player};
use crate::score::Score;
use crate::script::{STREAM_FALL, Script};
use crate::settings::{BarSettings, Garnish, GlassSettings, Ingredient, SurfaceKind};

/// How far a garnish, mist or bloom may reach beyond the sprite, and a bottle beyond its spout, in metres.
const MARGIN: f64 = 0.045;
const BOTTLE_REACH: DVec2 = DVec2::new(0.24, 0.16);
/// For the label, the remark and the score: the height of the letters, and of their middle over the foot or the rim.
const SIGNS: [[f64; 2]; 3] = [[0.0062, -0.0135], [0.0062, 0.018], [0.018, 0.037]];

pub struct Glass {
    settings: GlassSettings,
    script: Script,
    player: Option<Player>,
    foam: Asset,
    signs: [Sign; 3],
}

/// Answers queries, such as those of `meniscus probe`, with the level that the score judges.
struct Gauge(Script, DVec2);

impl Liquid for Gauge {
    fn surface(&self, at: DVec2, time: f64) -> Option<SurfacePoint> {
        let (contents, foot) = (Contents::at(&self.0, time), self.1);
        let (row, floor) = (contents.cup.profile.row(contents.level), contents.cup.profile.floor);
        let is_over = !contents.bands.is_empty() && at.distance(DVec2::X * (foot.x + row.center)) <= row.radius;
        is_over.then(|| SurfacePoint::new(foot.y + contents.level, DVec3::Y, DVec3::ZERO, foot.y + floor))
    }
}

impl Glass {
    pub fn load(settings: &GlassSettings, bar: &Arc<BarSettings>, foam: &Asset, loader: &mut Loader) -> Result<Self> {
        lettering::check(&settings.label).at("label")?;
        let script = Script::load(settings, bar, loader)?;
        loader.liquids.push(Arc::new(Gauge(script.clone(), settings.position.into())));
        Ok(Self { settings: settings.clone(), script, player: None, foam: foam.clone(), signs: Default::default() })
    }

    /// Gives it the viewer's buttons if it asks for them.
    pub fn offer(mut self, cups: &[Arc<Cup>]) -> Self {
        self.player = self.settings.playable.then(|| Player::new(cups, &self.script));
        self
    }

    fn origin(&self) -> DVec3 {
        DVec2::from(self.settings.position).extend(0.0)
    }

    fn has(&self, ingredient: Ingredient) -> bool {
        let is_reached = self.settings.up_to.is_none_or(|last| ingredient as u8 <= last as u8);
        is_reached && !self.settings.without.contains(&ingredient) && !self.script.bar.without.contains(&ingredient)
    }

    fn bindings(&self, contents: &Contents, time: f64) -> Bindings {
        let mut shown = contents.clone();
        if !self.has(Ingredient::Layers) {
            shown.bands = bindings::mixed(&contents.bands, 1);
        }
        bindings::of(&shown, &self.script.bar, self.origin().xy(), time)
            .read("foam_map", &self.foam)
            .value("scrolls", self.settings.surface == SurfaceKind::Scrolling)
            .value("has_surface", self.has(Ingredient::Surface))
            .value("has_refraction", self.has(Ingredient::Refraction))
            .value("has_ripples", self.has(Ingredient::Ripples))
            .value("has_fizz", self.has(Ingredient::Fizz))
            .value("has_pencil", self.has(Ingredient::Pencil))
    }

    fn stage_signs(&mut self, contents: &Contents, stage: &mut Stage) {
        let order = contents.order.filter(|_| self.settings.label.is_empty()).map(|garnish| match garnish {
            Garnish::None => "to the line, plain".into(),
            _ => format!("to the line, with {}", play::name(garnish)),
        });
        let score = contents.is_served.then(|| Score::of(contents));
        let (remark, points) = score.map(|score| (score.remark.into(), score.points.to_string())).unwrap_or_default();
        let texts = [order.unwrap_or_else(|| self.settings.label.clone()), remark, points];

        let (origin, rim) = (self.origin(), contents.cup.corners[1].y);
        for ((sign, text), [height, y]) in self.signs.iter_mut().zip(texts).zip(SIGNS) {
            if let Some((texture, half_size)) = sign.showing(&text) {
                let middle = DVec2::Y * if y < 0.0 { y } else { rim + y };
                let corners = [middle - height * half_size, middle + height * half_size];
                let bindings =
                    Bindings::new().read("sign_map", texture).value("sign_height", 2.0 * height * half_size.y);
                stage.draws.push(card("bar/sign.frag", false, origin, corners, bindings));
            }
        }
    }
}

impl Content for Glass {
    fn outline(&self) -> Vec<DVec3> {
        self.script.first_cup.corners.map(|corner| self.origin() + corner.extend(0.0)).into()
    }

    fn interact(&mut self, user: &mut dyn Interface) {
        if let Some(player) = &mut self.player {
            player.play(&mut self.script, user.time(), |label, key| user.button(label, key));
        }
    }

    fn show(&mut self, _: &World, _: &mut Graph, stage: &mut Stage) -> Result<()> {
        let now = Contents::at(&self.script, stage.time);
        let (bindings, has_drink) = (self.bindings(&now, stage.time), !now.bands.is_empty());
        let sprite @ [low, high] = now.cup.corners;
        let around = [low - MARGIN, high + MARGIN];
        let tall = [around[0], around[1] + DVec2::Y * DROP_HEIGHT];
        let reach = DVec2::new(high.x.max(-low.x) + MAX_PUDDLE, MARGIN);
        let bottle_gone = now.last_pour.map_or(0.0, |(start, pour)| start + pour.seconds + STREAM_FALL + BOTTLE_TIME);
        let has_foam = now.bands.iter().any(|band| band.drink.foam > 0.0);

        // Bloom lies under the ice, which is opaque, and so can never tint it.
        let cards = [
            ("bar/shadow.frag", [-reach, reach], self.has(Ingredient::Shadow)),
            ("bar/drink.frag", sprite, true),
            ("bar/bloom.frag", around, self.has(Ingredient::Bloom) && has_drink),
            ("bar/ice.frag", tall, self.has(Ingredient::Ice) && !now.ice.cubes.is_empty()),
            ("bar/foam.frag", around, self.has(Ingredient::Foam) && has_foam),
            (
                "bar/pour.frag",
                [low, tall[1].with_x(0.0) + BOTTLE_REACH],
                self.has(Ingredient::Stream) && stage.time < bottle_gone,
            ),
            ("bar/spill.frag", [-reach, reach.with_y(high.y)], self.has(Ingredient::Spill) && now.spilled > 1e-6),
            ("bar/cup.frag", around, true),
            ("bar/mist.frag", around, self.has(Ingredient::Mist) && now.chilled.is_some()),
            ("bar/light.frag", sprite, self.has(Ingredient::Light)),
            ("bar/line.frag", around, self.has(Ingredient::Line) && now.line.is_some()),
            ("bar/garnish.frag", tall, self.has(Ingredient::Garnish) && now.garnish.1 != Garnish::None),
        ];
        for (source, corners, _) in cards.into_iter().filter(|(.., is_drawn)| *is_drawn) {
            stage.draws.push(card(source, source == "bar/cup.frag", self.origin(), corners, bindings.clone()));
        }
        self.stage_signs(&now, stage);
        Ok(())
    }
}
