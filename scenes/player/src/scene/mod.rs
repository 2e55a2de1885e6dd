//! A loaded scene, and the frame that it declares for a moment.

mod exposure;
mod liquids;
mod queries;
mod succession;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use glam::{DVec3, UVec2};
use meniscus_frame::{Bounds, Camera, Draw, Effect, Exposure, Picture, Stage, Tracer, Transport};
use meniscus_gpu::{Capabilities, Shaders};
use meniscus_graph::{Executor, Graph, Plan};
use meniscus_pack::clock::{Lockstep, World};
use meniscus_pack::{
    At, Bridge, Content, CustomShader, Footing, Ground, Groups, Interface, Liquid, Loader, Owner, Pack, Problem, Solid,
    at_most, each,
};
use serde::Deserialize;
use serde_json::Value;

use crate::camera::Subject;
use crate::clock::{Clock, Stop};
use crate::error::Result;
use crate::furnishing::furnish;
use crate::inputs::Inputs;
use crate::lights::Lights;
use crate::scenery::{Scenery, placed};
use crate::settings::Settings;
use crate::shot::{Shot, check_time};
use crate::source::{Override, Source};
use crate::{floor, hidden, reach};

const MAX_EFFECTS: usize = 64;

/// Adds to a stage before it is drawn.
type Joining<'a> = dyn FnMut(&mut Graph, &mut Stage) -> Result<()> + 'a;

/// A loaded scene. [`Library::load`](crate::Library::load) makes one.
pub struct Scene {
    source: Source,
    value: Value,
    settings: Settings,
    shaders: Arc<Shaders>,
    lights: Lights,
    tracer: Tracer,
    is_hasty: bool,
    has_hasty_contents: bool,
    subject: Subject,
    followed: Option<Solid>,
    scenery: Scenery,
    ground: Ground,
    footing: OnceLock<Footing>,
    groups: Groups,
    pickable: Vec<(Owner, Arc<dyn Liquid>)>,
    warnings: Vec<String>,
    floor: Option<Draw>,
    effects: Vec<Effect>,
    contents: Vec<Box<dyn Content>>,
    clock: Clock,
    bridge: Bridge,
    /// As the frame that was declared last shows it.
    shown: World,
    files: Vec<PathBuf>,
}

impl Scene {
    pub(crate) fn load(
        source: &Source,
        value: Value,
        packs: &[Pack],
        loader: &mut Loader,
    ) -> meniscus_pack::Result<Self> {
        let mut settings = Settings::deserialize(&value).map_err(Problem::new)?;
        settings.camera.obey(&source.overrides);
        settings.camera.check().at("camera")?;
        if settings.render.transparent && settings.render.transport() == Transport::Captured {
            let problem = Problem::new("only rays can leave the sky out. Set `render.quality` to `traced`");
            return Err(problem.at("transparent").at("render"));
        }
        at_most(MAX_EFFECTS, "effect", &settings.effect)?;
        loader.has_floor = settings.floor;
        furnish(&settings, &value, packs, loader)?;
        let effects = each("effect", &settings.effect, |effect| load_effect(effect, loader))?;
        packs.iter().try_for_each(|pack| pack.mark(&value, loader))?;
        let followed = settings.camera.follow.as_ref().map(|name| loader.solids_named(name).at("follow").at("camera"));
        let followed = followed.transpose()?.map(|mut solids| solids.swap_remove(0));
        let mut contents = Vec::new();
        for pack in packs {
            contents.extend(pack.contents(&value, loader)?);
        }
        let mut world = World::new(&loader.liquids);
        let mut simulations = Vec::from_iter(loader.join_keyed_meshes(&mut world));
        for content in &mut contents {
            simulations.extend(content.join(loader, &mut world)?);
        }
        let budget = u64::from(settings.render.checkpoints) << 20;
        let clock = Clock::new(Lockstep::new(simulations, world.clone()), loader.shaders.clone(), budget);
        let bridge = Bridge::new(loader);

        let solids = std::mem::take(&mut loader.solids);
        let corners = solids.iter().flat_map(|solid| solid.draw.bounds().corners());
        let subject: Vec<_> = corners.chain(contents.iter().flat_map(|content| content.outline())).collect();
        let floor = Bounds::around(subject.iter().copied()).filter(|_| settings.floor);
        let backlight = (settings.floor && loader.has_clear_body).then(|| floor::BACKLIGHT.normalize());
        let mut lights = Lights::load(&settings.sun, &settings.sky, &settings.light, &value, backlight, loader)?;
        reach::widen(&value, floor, &solids, &mut settings, &mut lights);
        let floor = floor.map(|subject| floor::under(subject, loader.has_clear_body));

        let subject = Subject { points: subject, camera: loader.camera, is_flat: loader.is_flat };
        let camera = settings.camera.at(settings.still, 16.0 / 9.0, &subject).position;
        let hidden = loader.hasty("hidden", |loader| Ok(hidden::warnings(&value, loader, &solids, camera)))?;
        let warnings =
            loader.warnings.iter().chain(&hidden).map(|warning| source.locate(warning).to_string()).collect();
        Ok(Self {
            source: source.clone(),
            value,
            shaders: loader.shaders.clone(),
            lights,
            tracer: Tracer::default(),
            is_hasty: loader.is_hasty,
            has_hasty_contents: loader.is_hasty,
            settings,
            subject,
            followed,
            scenery: Scenery::new(solids, |solid| solid.is_loose || bridge.watches(solid.instance)),
            ground: loader.ground.clone(),
            footing: OnceLock::new(),
            groups: loader.groups.clone(),
            pickable: std::mem::take(&mut loader.pickable),
            warnings,
            floor,
            effects,
            contents,
            clock,
            bridge,
            shown: world,
            files: loader.files().into(),
        })
    }

    /// What it was loaded from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The keys that its source gives, checked against the schema.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// What is amiss in it, such as a thing that is wholly buried. Each names its line.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub(crate) fn files(&self) -> &[PathBuf] {
        &self.files
    }

    pub(crate) fn clock(&self) -> &Clock {
        &self.clock
    }

    pub(crate) fn inputs(&self) -> Inputs {
        Inputs::new(self.files.iter().chain(&self.source.file).cloned().chain(self.shaders.files_read()))
    }

    /// Refuses a time that it cannot be shown at.
    pub fn check_time(&self, time: f64) -> Result<()> {
        check_time(time)?;
        self.clock.lockstep.phase_at(time).map(drop).map_err(|problem| self.source.locate(&problem))
    }

    /// The moment that a single picture should show.
    pub fn still(&self) -> f64 {
        self.settings.still
    }

    /// How long it is worth watching, in seconds.
    pub fn duration(&self) -> f64 {
        self.settings.duration
    }

    /// Its own camera, for a picture of this size.
    pub fn camera(&self, size: UVec2, time: f64) -> Camera {
        let aspect = f64::from(size.x) / f64::from(size.y);
        let mut camera = self.settings.camera.at(time, aspect, &self.subject);
        camera.position += self.travel();
        camera
    }

    /// The changes that give it this camera at `time`. If it has camera keys, they set one and keep the others.
    #[doc(hidden)]
    pub fn keeping(&self, mut camera: Camera, time: f64) -> Vec<Override> {
        camera.position -= self.travel();
        self.settings.camera.keeping(camera, time)
    }

    /// The changes that give it a camera key at `time`, whether or not it has any.
    #[doc(hidden)]
    pub fn keying(&self, mut camera: Camera, time: f64) -> Vec<Override> {
        camera.position -= self.travel();
        self.settings.camera.keying(camera, time)
    }

    /// How far the mesh that the camera follows has gone over the ground.
    fn travel(&self) -> DVec3 {
        let travel =
            |solid: &Solid| (placed(solid, &self.shown).bounds().center() - solid.draw.bounds().center()).with_y(0.0);
        self.followed.as_ref().map_or(DVec3::ZERO, travel)
    }

    /// The meshes and model nodes called `name`, each where the last frame put it.
    pub fn draws_named(&self, name: &str) -> Vec<Draw> {
        self.scenery.named(name, &self.shown)
    }

    /// Lets its content read the user's input and draw gizmos.
    pub fn interact(&mut self, user: &mut dyn Interface) {
        self.clock.lockstep.interact(user);
        self.contents.iter_mut().for_each(|content| content.interact(user));
    }

    /// Declares the frame of a shot, with the last steps of its simulations. Those count only if the graph is
    /// submitted to `executor`, where any earlier steps have been. With rays, it takes one sample of each pixel.
    pub fn declare(&mut self, executor: &mut Executor, shot: &Shot) -> Result<(Graph, Picture)> {
        self.expose(executor, shot, if shot.live { Exposure::Live } else { Exposure::Single })
    }

    /// Declares the `captured` frame of a shot, once `join` has added what a host has.
    #[doc(hidden)]
    pub fn declare_joined(&mut self, executor: &mut Executor, shot: &Shot, join: &mut Joining) -> Result<Graph> {
        shot.check()?;
        executor.options = self.settings.render.plan_options();
        let mut graph = self.advance(executor, shot.time)?;
        self.stage_joined(&mut graph, shot, join).map(|_| graph)
    }

    /// Runs its simulations up to a time, so that a frame at that time has no steps and no checkpoint left to take.
    #[doc(hidden)]
    pub fn step_to(&mut self, executor: &mut Executor, time: f64) -> Result<()> {
        self.check_time(time)?;
        for _ in 0..2 {
            let graph = self.advance(executor, time)?;
            executor.run_aside(graph)?;
        }
        Ok(())
    }

    pub(crate) fn is_transparent(&self) -> bool {
        self.settings.render.transparent
    }

    /// How the light of a shot is found.
    pub fn transport(&self, shot: &Shot) -> Transport {
        shot.transport.unwrap_or(self.settings.render.transport())
    }

    fn expose(&mut self, executor: &mut Executor, shot: &Shot, exposure: Exposure) -> Result<(Graph, Picture)> {
        shot.check()?;
        self.tracer.exposure = exposure;
        executor.options = self.settings.render.plan_options();
        executor.reuse_commands = self.settings.render.reuse_commands;
        let mut graph = self.advance(executor, shot.time)?;
        match self.stage(&mut graph, shot) {
            // The image that is asked for may be one that only drawing makes, such as a capture.
            Err(missing) if shot.inspect.is_some() && self.transport(shot) != Transport::Captured => {
                drop(graph);
                let drawn = Shot { transport: Some(Transport::Captured), ..shot.clone() };
                self.expose(executor, &drawn, exposure).map_err(|_| missing)
            }
            picture => Ok((graph, picture?)),
        }
    }

    /// Plans the frame of a shot without a device.
    pub fn plan(mut self, capabilities: Capabilities, shot: &Shot) -> Result<Plan> {
        let (mut graph, picture) = self.rehearse(capabilities, shot)?;
        graph.keep(picture.display);
        Ok(graph.compile(self.settings.render.plan_options())?)
    }

    /// Declares the frame of a shot for no executor.
    pub(crate) fn rehearse(&mut self, capabilities: Capabilities, shot: &Shot) -> Result<(Graph, Picture)> {
        shot.check()?;
        self.tracer.exposure = if shot.live { Exposure::Live } else { Exposure::Single };
        let shaders = self.shaders.clone();
        let new_graph = || Graph::new(&shaders, capabilities);
        let (mut graph, world) = self.clock.rehearse(new_graph, shot.time).map_err(|it| self.source.locate(&it))?;
        while !self.catch_up(&mut graph, world.clone(), shot.time)? {
            graph = new_graph();
        }
        let picture = self.stage(&mut graph, shot)?;
        Ok((graph, picture))
    }

    /// A graph with the last steps up to `time`.
    fn advance(&mut self, executor: &mut Executor, time: f64) -> Result<Graph> {
        loop {
            let (mut graph, world) = self.clock.advance(executor, time).map_err(|stop| match stop {
                Stop::Input(problem) => self.source.locate(&problem),
                Stop::Graph(error) => error.into(),
            })?;
            if self.catch_up(&mut graph, world, time)? {
                return Ok(graph);
            }
            executor.submit_aside(graph)?;
        }
    }

    /// Shows `world`, if the content that keeps its own time has also got there.
    fn catch_up(&mut self, graph: &mut Graph, world: World, time: f64) -> Result<bool> {
        let world = self.bridge.catch_up(&mut self.contents, graph, world, time);
        Ok(world.map_err(|problem| self.source.locate(&problem))?.map(|world| self.shown = world).is_some())
    }

    fn stage(&mut self, graph: &mut Graph, shot: &Shot) -> Result<Picture> {
        self.stage_joined(graph, shot, &mut |_, _| Ok(()))
    }

    fn stage_joined(&mut self, graph: &mut Graph, shot: &Shot, join: &mut Joining) -> Result<Picture> {
        let mut stage =
            Stage::new(shot.camera.unwrap_or_else(|| self.camera(shot.size, shot.time)), shot.size, shot.time);
        self.lights.show(&mut stage);
        stage.quality = self.settings.render.quality();
        stage.quality.transport = self.transport(shot);
        stage.quality.aperture = self.settings.camera.aperture;
        stage.wants_layers = shot.layers || (self.settings.render.transparent && !shot.live);
        self.scenery.show(&self.shown, &mut stage);
        stage.draws.extend(self.floor.clone());
        stage.wants_depth = shot.depth || shot.inspect.is_some();
        for content in &mut self.contents {
            content.show(&self.shown, graph, &mut stage).map_err(|problem| self.source.locate(&problem))?;
        }
        stage.effects.extend_from_slice(&self.effects);
        join(graph, &mut stage)?;
        let mut picture = stage.render_with(graph, &mut self.tracer);
        picture.display = shot.inspected(graph)?.unwrap_or(picture.display);
        Ok(picture)
    }
}

fn load_effect(effect: &CustomShader, loader: &mut Loader) -> meniscus_pack::Result<Effect> {
    let (shader, bindings) = effect.load("frame/fullscreen.vert", loader)?;
    let name = Path::new(&effect.shader).file_stem().unwrap_or_default().to_string_lossy();
    Ok(Effect::new(format!("effect.{name}"), shader, bindings))
}
