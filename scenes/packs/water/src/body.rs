//! One lake or sea.

use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3, Vec3Swizzles};
use meniscus_frame::{Bounds, Draw, Form, Lens, Plane, Stage};
use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Graph};
use meniscus_pack::clock::{Simulation, World};
use meniscus_pack::schema::Setting;
use meniscus_pack::{Content, Liquid, Loader, Problem, Result, Solid, SurfacePoint, Wash};
use serde::Deserialize;
use serde_json::Value;

use crate::environment::Environment;
use crate::look::Look;
use crate::ocean::Ocean;
use crate::outline::{Cover, Outline};
use crate::relief::Relief;
use crate::settings::{BodySettings, Style};
use crate::volume::Volume;
use crate::{floor, rings, textures, underwater, wash};
use meniscus_numbers::water::waves::{Calm, Waves};

/// The custom property that makes a model's node water.
const TAG: &str = "meniscus_water";
/// Bodies that are this close, in metres, are one water with no sides between them.
const TOUCHING: f64 = 0.05;

/// How far lips and whitewater may stand over what a query gives, as a share of the swing.
const UNQUERIED: f64 = 0.35;

/// The shape of a body, which answers queries.
#[derive(Clone)]
struct Surface {
    outline: Outline,
    waves: Waves,
    bottom: f64,
    is_spectral: bool,
}

pub struct Body {
    surface: Arc<Surface>,
    settings: BodySettings,
    look: Look,
    ocean: Option<Ocean>,
    environment: Arc<Environment>,
    volume: Volume,
    /// The same within its outline, even if it joins other water. It is made on first use.
    own_volume: std::sync::OnceLock<Volume>,
    /// Whether it stands by itself on a known bottom, so that it can be seen from the side.
    has_sides: bool,
    /// The level that it is drawn with, if rivers join it to other water.
    layer: Option<f64>,
    /// Whether it reaches up the channel of a river.
    pub has_estuary: bool,
    /// Flat, without tessellation and with it, each made on first use.
    cover: Arc<[std::sync::OnceLock<Cover>; 3]>,
}

impl Liquid for Surface {
    fn surface(&self, at: DVec2, time: f64) -> Option<SurfacePoint> {
        let wave = self.outline.contains(at).then(|| self.waves.over(at, time))?;
        Some(SurfacePoint::new(self.outline.level + wave.offset.y, wave.normal(), wave.velocity, self.bottom))
    }

    fn is_spectral(&self) -> bool {
        self.is_spectral
    }
}

pub fn is_tagged(solid: &Solid) -> bool {
    match &solid.properties[TAG] {
        Value::Null | Value::Bool(false) => false,
        // Older versions of Blender have no switches, only numbers.
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(word) => !word.trim().eq_ignore_ascii_case("false"),
        _ => true,
    }
}

/// The style that a node's tag names.
fn tagged_style(node: &[Solid]) -> Result<Option<Style>> {
    let is_switch = |word: &str| ["true", "false"].contains(&word.trim().to_lowercase().as_str());
    let Some(mut word) = node[0].properties[TAG].as_str().filter(|word| !is_switch(word)).map(Value::from) else {
        return Ok(None);
    };
    let name = node[0].names.last().map_or("", String::as_str);
    Style::kind()
        .conform(&mut word)
        .map_err(|problem| Problem::new(format!("`{TAG}` of the node `{name}`: {problem}")))?;
    Ok(Style::deserialize(word).ok())
}

/// Gives the bodies that stand by themselves their edges, and finds their floors.
pub fn settle(bodies: &mut [Body], solids: &[Solid]) {
    let extents: Vec<_> = bodies.iter().map(|body| body.surface.outline.bounds()).collect();
    let touch = |a: Bounds, b: Bounds| (a.min - b.max).max(b.min - a.max).max_element() < TOUCHING;
    for (body, extent) in std::iter::zip(bodies, &extents) {
        let Some(bounds) = extent.filter(|_| !body.surface.outline.is_endless && body.layer.is_none()) else {
            continue;
        };
        if extents.iter().flatten().filter(|other| touch(bounds, **other)).count() > 1 {
            continue;
        }
        let Surface { outline, bottom, .. } = Arc::make_mut(&mut body.surface);
        body.has_sides = body.settings.depth < BodySettings::default().depth;
        if !body.has_sides {
            let floors: Option<Vec<_>> = floor::under(&outline.samples(), solids).into_iter().collect();
            let lowest = floors.and_then(|floors| floors.iter().map(|floor| floor.lowest).reduce(f64::min));
            (body.has_sides, *bottom) = (lowest.is_some(), lowest.map_or(*bottom, |lowest| lowest.max(*bottom)));
        }
        body.volume = body.surface.volume();
    }
}

impl Surface {
    fn volume(&self) -> Volume {
        let Self { outline, bottom, .. } = self;
        let Some(mut bounds) = outline.bounds().filter(|_| !outline.is_endless) else {
            return Volume::slab(*bottom, outline.level);
        };
        bounds.min.y = *bottom;
        match outline.is_rectangle() {
            true => Volume::cuboid(bounds),
            false => Volume::carved(bounds, |at| outline.contains(at).then_some([outline.level, *bottom])),
        }
    }
}

impl Body {
    pub fn load(
        settings: &BodySettings,
        node: Option<&[Solid]>,
        environment: &Arc<Environment>,
        loader: &mut Loader,
    ) -> Result<Self> {
        let wind = &environment.wind;
        let outline = node.map_or_else(|| Ok(Outline::of(settings)), Outline::of_node)?;
        let style = settings.look.style.or(node.map(tagged_style).transpose()?.flatten()).unwrap_or(Style::Pbr);
        let waves = settings.waves_in(style);
        let ocean = Ocean::load(settings, &waves, outline.level, wind, loader)?;
        let waves = ocean.as_ref().map_or_else(|| Waves::new(&waves, wind.heading()), |ocean| Waves::of(ocean.field()));

        let cover_key = (&outline, waves.scale.shortest, settings.look.tessellation);
        let cover = loader.cached(cover_key, || Ok(Default::default()))?;
        let surface =
            Arc::new(Surface { bottom: outline.level - settings.depth, outline, waves, is_spectral: ocean.is_some() });
        let volume = Volume::slab(surface.bottom, surface.outline.level);
        let look = Look::load(&settings.look, style, wind.heading(), loader)?;
        let (settings, environment) = (settings.clone(), environment.clone());
        Ok(Self {
            surface,
            settings,
            look,
            ocean,
            environment,
            volume,
            own_volume: Default::default(),
            has_sides: false,
            layer: None,
            has_estuary: false,
            cover,
        })
    }

    pub fn liquid(&self) -> Arc<dyn Liquid> {
        self.surface.clone()
    }

    /// Points all over it, as high as its waves can be. An endless sea has none.
    pub fn crests(&self) -> Vec<DVec3> {
        const SIDE: u32 = 48;
        let Surface { outline, waves, .. } = &*self.surface;
        let Some(bounds) = outline.bounds().filter(|_| !outline.is_endless) else { return Vec::new() };
        let shares = (0..SIDE * SIDE)
            .map(|index| (glam::UVec2::new(index % SIDE, index / SIDE).as_dvec2() + 0.5) / f64::from(SIDE));
        let places =
            shares.map(|share| bounds.min.xz() + share * bounds.size().xz()).filter(|at| outline.contains(*at));
        places.map(|at| at.extend(outline.level + waves.scale.swing).xzy()).collect()
    }

    /// The height of its calm surface, if that lies over a point.
    pub fn level_at(&self, at: DVec2) -> Option<f64> {
        self.surface.outline.level_at(at)
    }

    /// Calms it at a river's mouth, and has it drawn with all the other joined water, whose `layer` it may be first to set.
    pub fn join(&mut self, calm: Calm, layer: &mut Option<f64>) {
        Arc::make_mut(&mut self.surface).waves.calm(calm);
        self.layer = Some(*layer.get_or_insert(self.surface.outline.level));
    }

    /// Any shader that reads its waves, wakes and masks.
    fn variant(&self, world: &World, shader: Shader) -> Shader {
        let shader = self.environment.variant(world, shader).flag("WASH", world.all::<Wash>().next().is_some());
        self.ocean.iter().fold(shader, |shader, ocean| ocean.variant(shader))
    }

    /// Its set 1, but for its volume. It adds the passes that make the maps in that, and the spray.
    fn bindings(&self, waves: &Waves, world: &World, graph: &mut Graph, stage: &mut Stage) -> Bindings {
        let (outline, camera) = (&self.surface.outline, stage.camera.position);
        let mut bindings = self
            .look
            .bindings(camera.xz(), self.environment.wind.drift(), stage.time)
            .values(waves.uniforms(camera.xz(), outline.level - camera.y, stage.time))
            .and(&self.environment.bindings(world, graph, camera));
        let wash = world.all::<Wash>().next();
        if let Some(wash) = wash {
            bindings = bindings.and(&wash::bindings(wash, graph, camera.xz()));
        }
        if wash.is_some() || self.ocean.is_some() {
            bindings = bindings.read("froth_map", &*textures::FROTH);
        }
        if let Some(ocean) = &self.ocean {
            bindings = bindings.and(&ocean.maps(graph, stage.time));
            if outline.is_endless && self.look.style == Style::Pbr {
                ocean.shed(graph, stage, &bindings, wash);
            }
        }
        bindings
    }

    fn may_hold_camera(&self, waves: &Waves, stage: &Stage) -> bool {
        let Surface { outline, bottom, .. } = &*self.surface;
        let Bounds { min, max } = underwater::lens(stage);
        let mut reach = waves.scale.swing;
        // A spectrum's crests are nearly all far under its highest.
        if self.ocean.is_some() && min.y < outline.level + reach {
            let rise = waves.over(stage.camera.position.xz(), stage.time).offset.y;
            reach = reach.min(rise + reach - (1.0 - UNQUERIED) * self.surface.waves.scale.swing + (max - min).length());
        }
        min.y < outline.level + reach && max.y > *bottom && outline.contains(stage.camera.position.xz())
    }

    /// Puts it on a stage for rays to meet.
    fn show_to_rays(&self, waves: &Waves, world: &World, mut bindings: Bindings, graph: &mut Graph, stage: &mut Stage) {
        let outline = &self.surface.outline;
        if let Some(ocean) = &self.ocean {
            let relief = Relief::new(stage, outline, waves.scale.swing, self.settings.look.edge_pixels.into());
            bindings = relief.add_to(bindings, graph, ocean.has_shore(), |shader| self.variant(world, shader));
        }
        let volume = self.own_volume.get_or_init(|| self.surface.volume());
        let bindings = bindings.and(&volume.bindings(stage.camera.position));
        let variant = |shader| volume.variant(self.variant(world, shader));
        if self.settings.underwater.enabled && self.may_hold_camera(waves, stage) {
            underwater::wet_lens(stage, &self.settings.underwater, &bindings, |shader| {
                variant(self.look.variant(shader))
            });
        }
        let has_sides = self.has_sides && volume.is_cuboid();
        let shader =
            variant(Shader::new("water/answer_body.comp")).flag("SIDES", has_sides).flag("ESTUARY", self.has_estuary);
        let mut sheet =
            self.look.refractor("water.surface", shader, bindings, Form::Sheet(outline.level, waves.scale.swing));
        sheet.describer = self.ocean.as_ref().map(|_| variant(self.look.variant(Shader::new("relief/describe.comp"))));
        sheet.has_sides = has_sides;
        sheet.endless_reach = (outline.is_endless && !self.environment.has_masks()).then_some(self.look.reach);
        stage.refractors.push(sheet);
    }

    /// Whether a ray from outside may enter it other than through its surface.
    fn may_show_inside(&self, stage: &Stage) -> bool {
        let (outline, lens, camera) = (&self.surface.outline, underwater::lens(stage), &stage.camera);
        let is_ahead = |corner: DVec3| (corner - camera.position).dot(camera.forward()) > 0.0;
        let is_over = |corner: DVec3| corner.y > outline.level && outline.contains(corner.xz());
        let is_under_lid = || self.volume.is_cuboid() && lens.corners().into_iter().all(is_over);
        let shows_sides = self.has_sides && !is_under_lid() && self.volume.bounds.corners().into_iter().any(is_ahead);
        shows_sides || (self.environment.has_hollows && (self.has_sides || is_over(lens.center())))
    }
}

impl Content for Body {
    fn outline(&self) -> Vec<DVec3> {
        let outline = &self.surface.outline;
        outline.bounds().filter(|_| !outline.is_endless).into_iter().flat_map(|bounds| bounds.corners()).collect()
    }

    fn join(&mut self, _: &mut Loader, world: &mut World) -> Result<Option<Box<dyn Simulation>>> {
        Ok(self.ocean.as_ref().and_then(|ocean| ocean.join(world)))
    }

    fn show(&mut self, world: &World, graph: &mut Graph, stage: &mut Stage) -> Result<()> {
        let (outline, camera) = (&self.surface.outline, stage.camera);
        let waves = &self.surface.waves.with_room(world.all::<Wash>().map(wash::swing).sum());
        let bindings = self.bindings(waves, world, graph, stage);
        if self.look.is_traced(stage) {
            self.show_to_rays(waves, world, bindings, graph, stage);
            return Ok(());
        }
        let has_waves = waves.scale.swing > 0.0;
        let bindings = bindings.and(&self.volume.bindings(camera.position));
        let variant = |shader| self.volume.variant(self.variant(world, shader));
        let (inside, of_inside) = (&self.settings.underwater, |shader| variant(self.look.variant(shader)));
        if inside.enabled && self.may_hold_camera(waves, stage) {
            underwater::around(stage, inside, &bindings, of_inside);
        } else if inside.enabled && self.may_show_inside(stage) {
            underwater::ahead(stage, inside, &bindings, of_inside);
        }

        let variant = |shader| {
            let shader = variant(shader).flag("ENDLESS", outline.is_endless);
            shader.flag("VOLUME", self.has_sides || self.environment.has_hollows)
        };
        let is_for_kit = !graph.capabilities().instancing;
        let draws = match outline.bounds().filter(|_| is_for_kit && has_waves && outline.is_rectangle()) {
            Some(bounds) => {
                let material = self.look.material_on(Shader::new("water/rings.vert"), false, bindings, variant);
                rings::draws(outline, bounds, waves.scale, &camera, &material)
            }
            None => {
                let tessellated = has_waves && self.settings.look.tessellation && graph.capabilities().tessellation;
                let cover = self.cover[usize::from(has_waves) + usize::from(tessellated)]
                    .get_or_init(|| outline.cover(has_waves.then_some(waves.scale.shortest), tessellated));
                let bindings = bindings.value("mesh_spacing", cover.spacing[0]).value("mesh_growth", cover.spacing[1]);
                let material = self.look.material([tessellated, has_waves], bindings, variant);
                let viewer =
                    if matches!(camera.lens, Lens::Orthographic(_)) { camera.target() } else { camera.position };
                let transform = DAffine3::from_translation(outline.place(cover, viewer));
                vec![Draw::new(cover.mesh.clone(), Arc::new(material), transform)]
            }
        };
        let reflects = self.settings.reflection && self.look.style != Style::Toon;
        let name: Arc<str> = format!("water.{}", self.look.style_name()).into();
        for mut draw in draws {
            draw.name = name.clone();
            draw.plane = Plane::new(outline.level, waves.scale.swing, reflects).sharing(self.layer);
            draw.plane.is_rippled = self.look.is_rippled;
            stage.draws.push(draw);
        }
        Ok(())
    }
}
