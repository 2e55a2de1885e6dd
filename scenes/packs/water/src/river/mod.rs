//! Rivers: the water core, carried along a curve.

mod banks;
mod carving;
mod course;
mod curve;
mod depth;
mod drape;
mod editor;
mod falls;
mod froth;
mod gazetteer;
mod inside;
mod junction;
mod lattice;
mod mesh;
mod ribbon;
mod terrain;

use std::sync::{Arc, OnceLock};

use glam::{DAffine3, DVec2, DVec3, Vec3Swizzles};
use meniscus_frame::{Draw, Form, Mesh, Plane, Stage};
use meniscus_gpu::Shader;
use meniscus_graph::{Asset, Bindings, Graph};
use meniscus_pack::clock::World;
use meniscus_pack::{
    At, Color, Content, Interface, Liquid, Loader, MeshSettings, Owner, Result, Sight, Solid, SurfacePoint, at_most,
};

use self::carving::Laid;
use self::course::Course;
use self::depth::Depths;
use self::editor::Editor;
use self::falls::Falls;
use self::inside::Surroundings;
use self::junction::Reach;
use self::ribbon::{LANES, Ribbon, Vertex};
use crate::body::Body;
use crate::environment::Environment;
use crate::look::Look;
use crate::settings::river::{Flow, RiverSettings};
use crate::settings::{BodySettings, Settings, Style};
use crate::underwater;
use meniscus_numbers::water::look::wrapped;
use meniscus_numbers::water::waves::Waves;

const MAX_RIVERS: usize = 64;
/// `STREAKS.x` in `water/river.glsl`.
const STREAK_SQUEEZE: f64 = 0.3;
/// One flat mirror suits a river that falls by less than this, in metres.
const LEVEL_ENOUGH: f64 = 0.3;
/// Without tessellation, vertices are this close in wavelengths.
const FINE_SPACING: f64 = 1.0 / 20.0;

/// The shape of a river, which answers queries.
struct Surface {
    ribbon: Ribbon,
    waves: Waves,
    /// The speed at which `rest` passes.
    current: f64,
    depths: Depths,
}

pub struct River {
    number: usize,
    settings: RiverSettings,
    course: Course,
    surface: Arc<Surface>,
    look: Look,
    map: Asset,
    falls: Falls,
    plane: Plane,
    surroundings: Surroundings,
    environment: Arc<Environment>,
    /// The mesh and its vertices' spacing. It is made on first use, when it is known whether the device tessellates.
    mesh: OnceLock<(Mesh, Bindings, f64)>,
    /// The same for rays.
    hull: OnceLock<(Mesh, Bindings)>,
}

impl Surface {
    fn bottom(&self, calm: &Vertex) -> f64 {
        calm.position.y - if calm.thickness > 0.0 { calm.thickness } else { self.depths.at(calm.map.y) }
    }
}

impl Liquid for Surface {
    fn surface(&self, at: DVec2, time: f64) -> Option<SurfacePoint> {
        let calm = self.ribbon.over(at)?;
        let wave = self.waves.at(calm.rest - self.current * time * DVec2::X, time);
        let (height, slope) = (wave.offset.y, wave.along_x.y * calm.along + wave.along_z.y * calm.across);
        let normal = (calm.up() - calm.swell * slope).normalize_or(DVec3::Y);
        Some(SurfacePoint::new(
            calm.position.y + calm.swell * height,
            normal,
            calm.flow + calm.swell * wave.velocity,
            self.bottom(&calm),
        ))
    }
}

/// Has the rivers cut their channels into the land.
pub fn shape(scene: &Settings, loader: &mut Loader) -> Result<()> {
    loader.ground.shore = carving::shore(&scene.water);
    lay(scene, loader)?.iter().for_each(|river| loader.ground.cut(&river.channel));
    Ok(())
}

fn lay(scene: &Settings, loader: &mut Loader) -> Result<Arc<Vec<Laid>>> {
    at_most(MAX_RIVERS, "river", &scene.river)?;
    let (ground, lakes) = (loader.ground.clone(), carving::lakes(&scene.water));
    let bare = |river: &RiverSettings| RiverSettings { look: Default::default(), ..river.clone() };
    let key = format!("{:?}", (Vec::from_iter(scene.river.iter().map(bare)), &lakes, ground.uncut_key()));
    // A drag of something else leaves them as they were.
    let is_rough = loader.hasty("rivers", |_| Ok(key.clone()))? != key;
    loader.cached((key, is_rough), || carving::lay(&scene.river, &lakes, &ground, is_rough))
}

/// Loads the rivers, joins them to each other and to the `lakes`, and gives them banks. They come in drawing order.
pub fn load(
    scene: &Settings,
    lakes: &mut [Body],
    environment: &Arc<Environment>,
    loader: &mut Loader,
) -> Result<Vec<River>> {
    let settings = &scene.river;
    let reach = |(river, laid): (&RiverSettings, &Laid)| {
        Reach::new(laid.course.clone(), (river.flow == Flow::Wind).then(|| environment.wind.heading()))
    };
    let mut reaches = Vec::from_iter(settings.iter().zip(&*lay(scene, loader)?).map(reach));
    let layer = junction::join(&mut reaches, lakes).or(reaches.first().map(|it| it.course.stations[0].center.y));
    let placed = loader.solids.len();
    add_banks(settings, &reaches, lakes, loader)?;
    let lakes = &*lakes;
    let load = |number: usize| {
        let other_levels = |at: DVec2| {
            let others = reaches.iter().enumerate().filter(move |(other, _)| *other != number);
            let rivers = others.filter_map(move |(_, other)| Some(other.ribbon().over(at)?.position.y));
            lakes.iter().filter_map(move |lake| lake.level_at(at)).chain(rivers)
        };
        let water_under = |at, height| other_levels(at).filter(|level| *level < height).reduce(f64::max);
        let is_shared = |at: DVec3| other_levels(at.xz()).any(|level| (level - at.y).abs() < junction::LEVEL_TOLERANCE);
        let (reach, settings) = (&reaches[number], &settings[number]);
        let depths = Depths::new(&reach.course, &loader.solids, water_under);
        let is_rock = |solid: &&Solid| !(solid.is_loose || solid.is_land() || solid.is_foliage || loader.is_hasty);
        let fixed: Vec<_> = loader.solids[..placed].iter().filter(is_rock).collect();
        let map = froth::map(&reach.course, reach.ribbon(), settings.trails, &fixed, is_shared, loader.is_hasty);
        let river = River::load(number, settings, reach, (depths, map), environment, loader).at(number).at("river")?;
        Ok(River { plane: river.plane.sharing(layer), ..river })
    };
    junction::drawing_order(&reaches).into_iter().map(load).collect()
}

fn add_banks(settings: &[RiverSettings], reaches: &[Reach], lakes: &[Body], loader: &mut Loader) -> Result<()> {
    let is_bare = loader.solids.iter().all(|solid| solid.is_loose);
    let has_banks = |(river, reach): &(&RiverSettings, &Reach)| {
        river.banks.enabled.unwrap_or(is_bare && reach.course.stations.iter().all(|it| it.thickness == 0.0))
    };
    let rivers: Vec<_> =
        settings.iter().zip(reaches).filter(has_banks).map(|(it, reach)| (&reach.course, &it.banks)).collect();
    let Some(&(course, look)) = rivers.first() else { return Ok(()) };

    let origin = course.stations[0].center;
    let key = (&rivers, Vec::from_iter(lakes.iter().map(Content::outline)));
    let lake_at = |at| lakes.iter().find_map(|lake| lake.level_at(at));
    let land = loader.cached(key, || Ok(banks::land(&rivers, origin, lake_at)))?;
    let mut mesh = MeshSettings::default();
    (mesh.name, mesh.position) = (Some("banks".into()), origin.into());
    (mesh.color, mesh.accent, mesh.finish) = (Some(Color::WHITE), Some(look.accent), look.finish);
    mesh.load_generated(land, loader)
}

impl River {
    fn load(
        number: usize,
        settings: &RiverSettings,
        reach @ Reach { course, mouth, .. }: &Reach,
        (depths, map): (Depths, Asset),
        environment: &Arc<Environment>,
        loader: &mut Loader,
    ) -> Result<Self> {
        let style = settings.look.style.unwrap_or(Style::Pbr);
        let look = Look::load(&settings.look, style, DVec2::X, loader)?;
        let waves = Waves::new(&(&settings.waves).into(), DVec2::X);

        let heights = || course.stations.iter().map(|station| station.center.y);
        let (lowest, highest) = (heights().fold(f64::MAX, f64::min), heights().fold(f64::MIN, f64::max));
        let reflects =
            style != Style::Toon && settings.reflection.unwrap_or(course.is_draped || highest - lowest < LEVEL_ENOUGH);
        // On a land it shares the mirror of the water at its mouth, or the two would differ there.
        let height = if course.is_draped { mouth.unwrap_or(lowest) } else { lowest.midpoint(highest) };
        let plane = Plane::new(height, waves.scale.swing + highest - height, reflects);

        let mut ribbon = reach.ribbon().clone();
        for vertex in ribbon.vertices.iter_mut().filter(|vertex| vertex.thickness == 0.0) {
            vertex.thickness = -depths.in_the_air(vertex.map.y).unwrap_or(0.0);
        }
        let surface = Arc::new(Surface { ribbon, waves, current: course.mean_speed, depths });
        loader.liquids.push(surface.clone());
        loader.pickable.push((Owner::new("river", number), surface.clone()));
        let crests = surface.ribbon.vertices.iter().map(|it| it.position + surface.waves.scale.swing * DVec3::Y);
        loader.sights.push(Sight::new("river", number, crests.collect()));
        let (settings, course, environment) = (settings.clone(), course.clone(), environment.clone());
        let spray = settings.spray.unwrap_or(if course.is_in_land { 1.0 } else { 0.0 });
        let falls = Falls::new(&course, course.stations[0].center, if style == Style::Pbr { spray } else { 0.0 });
        let (surroundings, mesh, hull) = Default::default();
        Ok(Self { number, settings, course, surface, look, map, falls, plane, surroundings, environment, mesh, hull })
    }

    /// Adds the fog and the lens, if the camera may be in it. To them, the surface is flat at its height there.
    fn show_inside(&mut self, world: &World, bindings: &Bindings, stage: &mut Stage) {
        let (camera, lens) = (stage.camera.position, underwater::lens(stage));
        let point = self.surface.surface(camera.xz(), stage.time).filter(|_| self.settings.underwater.enabled);
        let Some(point) = point.filter(|point| lens.min.y < point.height && lens.max.y > point.bottom) else { return };

        let Plane { height, swing, .. } = self.plane;
        let heights = [point.bottom.min(height - swing - self.course.mean_width), height + swing];
        let volume = self.surroundings.of(&self.surface, camera, self.course.mean_width, heights);
        let flat = Waves::new(&BodySettings::default().waves_in(Style::Toon), DVec2::X);
        let bindings = bindings.clone().values(flat.uniforms(camera.xz(), point.height - camera.y, stage.time));
        let bindings = bindings.and(&volume.bindings(camera)).value("swing", self.surface.waves.scale.swing);
        let variant = |shader| volume.variant(self.environment.variant(world, self.look.variant(shader)));
        match self.look.is_traced(stage) {
            true => underwater::wet_lens(stage, &self.settings.underwater, &bindings, variant),
            false => underwater::around(stage, &self.settings.underwater, &bindings, variant),
        }
    }

    /// Puts it on a stage for rays to meet.
    fn show_to_rays(&self, world: &World, bindings: Bindings, stage: &mut Stage) {
        let (hull, course) = self.hull.get_or_init(|| mesh::hull(&self.surface.ribbon, self.origin()));
        let (camera, here) = (stage.camera.position, self.surface.ribbon.over(stage.camera.position.xz()));
        let holds_camera = here.is_some_and(|calm| (self.surface.bottom(&calm)..calm.position.y).contains(&camera.y));
        let shader = self.environment.variant(world, Shader::new("water/answer_river.comp")).flag("RIVER", true);
        let bindings = bindings.and(course).value("holds_camera", holds_camera);
        stage.refractors.push(self.look.refractor(
            "river.surface",
            shader,
            bindings,
            Form::Hull(hull.clone().into(), self.origin()),
        ));
    }

    fn origin(&self) -> DVec3 {
        self.course.stations[self.course.stations.len() / 2].center
    }

    fn make_mesh(&self, tessellated: bool) -> (Mesh, Bindings, f64) {
        let Surface { ribbon, waves, .. } = &*self.surface;
        let edge = self.course.spacing.max(self.course.mean_width / (LANES - 1) as f64);
        let is_divided = waves.scale.swing > 0.0 && !tessellated;
        let divisions = if is_divided { mesh::divisions(ribbon, edge, FINE_SPACING * waves.scale.shortest) } else { 1 };
        let (mesh, vertices) = mesh::mesh(ribbon, divisions, self.origin());
        (mesh, vertices, edge / if tessellated { 64.0 } else { divisions.into() })
    }
}

impl Content for River {
    fn outline(&self) -> Vec<DVec3> {
        self.surface.ribbon.vertices.chunks(LANES).flat_map(|row| [row[0].position, row[LANES - 1].position]).collect()
    }

    fn interact(&mut self, user: &mut dyn Interface) {
        if user.shows_gizmos() || user.is_selected(&format!("river.{}", self.number)) {
            Editor { number: self.number, river: &self.settings, course: &self.course, user }.run();
        }
    }

    fn show(&mut self, world: &World, graph: &mut Graph, stage: &mut Stage) -> Result<()> {
        let (Surface { waves, current, .. }, camera) = (&*self.surface, stage.camera.position);
        let carried = -current * stage.time * DVec2::X;
        let bindings = self
            .look
            .bindings(camera.xz(), DVec2::ZERO, stage.time)
            .value("ripple_origin", wrapped(carried))
            .value("drift_origin", wrapped(STREAK_SQUEEZE * carried))
            .values(waves.uniforms(carried, self.plane.height - camera.y, stage.time))
            .and(&self.environment.bindings(world, graph, camera))
            .read("river_map", &self.map);
        let wind = &self.environment.wind;
        self.falls.show(graph, stage, wind.speed * wind.heading());
        if self.look.is_traced(stage) {
            self.show_to_rays(world, bindings.clone(), stage);
            self.show_inside(world, &bindings, stage);
            return Ok(());
        }

        let tessellated =
            waves.scale.swing > 0.0 && self.settings.look.tessellation && graph.capabilities().tessellation;
        let (mesh, vertices, spacing) = self.mesh.get_or_init(|| self.make_mesh(tessellated));
        let bindings = bindings.value("mesh_spacing", *spacing).value("mesh_growth", 0.0);
        // Only tessellation tells a record its triangle.
        let mut material = self.look.material([tessellated; 2], bindings.clone().and(vertices), |shader| {
            self.environment.variant(world, shader).flag("RIVER", true)
        });
        material.feathered = true;
        let mut draw = Draw::new(mesh.clone(), Arc::new(material), DAffine3::from_translation(self.origin()));
        (draw.name, draw.plane) = (format!("river.{}", self.look.style_name()).into(), self.plane);
        draw.plane.is_rippled = self.look.is_rippled;
        stage.draws.push(draw);
        self.show_inside(world, &bindings, stage);
        Ok(())
    }
}

#[cfg(test)]
mod tests;
