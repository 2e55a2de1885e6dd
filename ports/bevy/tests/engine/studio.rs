//! Builds a scene file's meshes, camera and liquids in a Bevy app with no window, and saves what it draws.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::asset::uuid_handle;
use bevy::camera::RenderTarget;
use bevy::light::CascadeShadowConfigBuilder;
use bevy::log::{Level, LogPlugin, tracing_subscriber};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{AsBindGroup, TextureFormat};
use bevy::render::settings::{InstanceFlags, WgpuSettings};
use bevy::render::view::screenshot::{Screenshot, save_to_disk};
use bevy::shader::ShaderRef;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_meniscus::{LiquidTime, MeniscusPlugin, SceneFile, ToneCurve};
use serde::Deserialize;

const MATT: Handle<Shader> = uuid_handle!("6b1d0c5e-52a7-4f4b-9a35-0d8f3c1e7a42");
const FRAMES_TO_SETTLE: usize = 3;
const MOST_FRAMES: usize = 100;

/// Bevy, wgpu and the validation layer all log theirs.
static HAS_ERRED: AtomicBool = AtomicBool::new(false);

#[derive(Asset, AsBindGroup, Clone, TypePath)]
struct Matt {
    #[uniform(0)]
    color: LinearRgba,
    #[uniform(1)]
    above: Vec3,
    #[uniform(2)]
    below: Vec3,
}

impl Material for Matt {
    fn fragment_shader() -> ShaderRef {
        MATT.into()
    }
}

/// The part of a scene that the plugin leaves to the app.
#[derive(Deserialize)]
struct Set {
    still: f64,
    camera: Shot,
    render: toml::Table,
    #[serde(default)]
    mesh: Vec<Solid>,
}

#[derive(Deserialize)]
struct Shot {
    position: [f32; 3],
    target: [f32; 3],
    fov: f32,
}

#[derive(Deserialize)]
struct Solid {
    shape: Option<String>,
    position: [f32; 3],
    size: [f32; 3],
    color: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Materials {
    Matched,
    Standard,
}

pub struct Studio {
    pub app: App,
    pub camera: Entity,
    target: Handle<Image>,
}

impl Studio {
    pub fn new(text: &str, size: UVec2, materials: Materials) -> Self {
        let (set, file): (Set, _) = (toml::from_str(text).unwrap(), SceneFile::parse(text).unwrap());
        let mut app = windowless();
        let world = app.world_mut();
        world.insert_resource(LiquidTime { seconds: set.still, is_paused: true });
        world.insert_resource(GlobalAmbientLight::NONE);
        let reach = set.render.get("shadow_distance").and_then(toml::Value::as_float).unwrap_or(30.0) as f32;
        let cascades = CascadeShadowConfigBuilder {
            maximum_distance: 2.0 * reach,
            first_cascade_far_bound: reach / 2.0,
            ..default()
        };
        world.spawn((file.sky.sunlight(default()), cascades.build()));
        world.spawn(file.sky.clone());
        world.spawn_batch(file.water);
        world.spawn_batch(file.orbs);

        let [above, below] = file.sky.ambient();
        for Solid { shape, position, size, color } in set.mesh {
            let (mesh, color) = (Mesh3d(world.add_asset(mesh_of(shape.as_deref()))), Srgba::hex(color).unwrap());
            let solid = world.spawn((mesh, Transform::from_translation(position.into()).with_scale(size.into()))).id();
            let standard = world.add_asset(StandardMaterial { perceptual_roughness: 1.0, ..Color::from(color).into() });
            let matt = world.add_asset(Matt { color: color.into(), above, below });
            match materials {
                Materials::Matched => world.entity_mut(solid).insert(MeshMaterial3d::<Matt>(matt)),
                Materials::Standard => world.entity_mut(solid).insert(MeshMaterial3d::<StandardMaterial>(standard)),
            };
        }

        let target = world.add_asset(Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None));
        let (Shot { position, target: looked_at, fov }, sky) = (set.camera, &file.sky.settings);
        let color = LinearRgba::from_f32_array_no_alpha(sky.horizon.linear().to_array()).into();
        let camera = (
            ToneCurve,
            RenderTarget::Image(target.clone().into()),
            Projection::Perspective(PerspectiveProjection { fov: fov.to_radians(), near: 0.05, ..default() }),
            Transform::from_translation(position.into()).looking_at(looked_at.into(), Vec3::Y),
            DistanceFog { color, falloff: FogFalloff::Exponential { density: sky.visibility.recip() }, ..default() },
            file.sky.environment(default(), &mut world.resource_mut()),
        );
        Self { camera: world.spawn(camera).id(), target, app }
    }

    pub fn save(&mut self, picture: &Path) {
        (0..FRAMES_TO_SETTLE).for_each(|_| self.app.update());
        let file = picture.to_path_buf();
        self.app.world_mut().spawn(Screenshot::image(self.target.clone())).observe(save_to_disk(file));
        for _ in 0..MOST_FRAMES {
            self.app.update();
            assert!(!HAS_ERRED.swap(false, Ordering::Relaxed) && self.app.should_exit().is_none());
            if picture.exists() {
                return;
            }
        }
        panic!("Bevy took no screenshot");
    }
}

fn windowless() -> App {
    let window = WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() };
    // With wgpu's debug flag, shaders name their language by a number that Debian 12's validation layer does not know.
    let render_creation = WgpuSettings { instance_flags: InstanceFlags::VALIDATION, ..default() }.into();
    let render = RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() };
    let plugins = DefaultPlugins.set(window).set(render).disable::<WinitPlugin>();
    let plugins = plugins.disable::<LogPlugin>().disable::<PipelinedRenderingPlugin>();
    let noting = || {
        HAS_ERRED.store(true, Ordering::Relaxed);
        std::io::stderr()
    };
    _ = tracing_subscriber::fmt().with_max_level(Level::ERROR).with_writer(noting).try_init();
    let mut app = App::new();
    app.add_plugins((plugins, MeniscusPlugin, MaterialPlugin::<Matt>::default()));
    let shader = Shader::from_wgsl(include_str!("matt.wgsl"), "matt.wgsl");
    app.world_mut().resource_mut::<Assets<Shader>>().insert(&MATT, shader).unwrap();
    while app.plugins_state() == bevy::app::PluginsState::Adding {
        std::thread::yield_now();
    }
    app.finish();
    app.cleanup();
    app
}

fn mesh_of(shape: Option<&str>) -> Mesh {
    match shape {
        Some("sphere") => Sphere::new(0.5).mesh().uv(96, 48),
        Some("cone") => Cone::new(0.5, 1.0).mesh().resolution(96).build(),
        Some("cylinder") => Cylinder::new(0.5, 1.0).mesh().resolution(96).build(),
        _ => Cuboid::default().into(),
    }
}
