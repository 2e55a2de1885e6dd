//! A temple in a lagoon, with floating rings and a rope of water. Space changes the style, and the arrows the waves.
//!
//! `cargo run --release --example lagoon -- picture.png` saves a picture and ends.

use std::f32::consts::FRAC_PI_3;

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured, save_to_disk};
use bevy_meniscus::{LiquidScene, LiquidTime, MeniscusPlugin, Orbs, Particles, Sky, Style, ToneCurve, Water};

const BEADS: u8 = 30;
/// Bevy needs these to light the scene, once the file has loaded.
const FRAMES_TO_SETTLE: u32 = 5;

#[derive(Component)]
struct Floating;

fn main() -> AppExit {
    let picture = std::env::args().nth(1);
    let render = RenderPlugin { synchronous_pipeline_compilation: picture.is_some(), ..default() };
    let mut app = App::new();
    app.add_plugins((DefaultPlugins.set(render), MeniscusPlugin));
    app.add_systems(Startup, set_the_scene).add_systems(Update, (light_from_the_sky, coil, float, steer));
    if let Some(picture) = picture {
        app.add_systems(Update, save_and_end(picture).run_if(any_with_component::<Water>));
    }
    app.run()
}

fn set_the_scene(
    mut commands: Commands,
    assets: Res<AssetServer>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    commands.spawn((ToneCurve, Transform::from_xyz(3.4, 2.6, 10.5).looking_at(0.9 * Vec3::Y, Vec3::Y)));
    commands.spawn(LiquidScene(assets.load("lagoon.meniscus.toml")));

    let mut solid = |mesh: Mesh, [_, red, green, blue]: [u8; 4], at: Vec3| {
        let material = StandardMaterial { perceptual_roughness: 0.8, ..Color::srgb_u8(red, green, blue).into() };
        (Mesh3d(meshes.add(mesh)), MeshMaterial3d(materials.add(material)), Transform::from_translation(at))
    };
    let [sand, stone, tile, yellow] = [0xe2d2ac_u32, 0xead9bd, 0xcf6a45, 0xf0b83c].map(u32::to_be_bytes);
    let drum = |radius, height| Cylinder::new(radius, height).mesh().resolution(64).build();
    let temple = |height| Vec3::new(-3.2, height, -3.2);
    commands.spawn(solid(Cuboid::new(400.0, 0.4, 400.0).into(), sand, -2.6 * Vec3::Y));
    for step in (0..7_u8).map(f32::from) {
        commands.spawn(solid(drum(2.3 + 0.75 * step, 0.36), stone, temple(0.32 - 0.36 * step)));
    }
    for turn in (0..6_u8).map(|column| f32::from(column) * FRAC_PI_3 + 0.35) {
        commands.spawn(solid(drum(0.18, 2.2), stone, temple(1.6) + 1.7 * Vec3::new(turn.cos(), 0.0, turn.sin())));
    }
    commands.spawn(solid(drum(2.15, 0.24), stone, temple(2.82)));
    commands.spawn(solid(Cone::new(2.0, 1.1).mesh().resolution(64).build(), tile, temple(3.49)));
    for (color, at) in [(tile, Vec3::new(-1.2, 0.0, 4.6)), (yellow, Vec3::new(4.6, 0.0, 1.2))] {
        commands.spawn((Floating, solid(Torus::new(0.23, 0.49).into(), color, at)));
    }
}

fn light_from_the_sky(
    mut commands: Commands,
    sky: Single<&Sky, Changed<Sky>>,
    camera: Single<Entity, With<ToneCurve>>,
    mut images: ResMut<Assets<Image>>,
) {
    commands.insert_resource(GlobalAmbientLight::NONE);
    commands.entity(*camera).insert(sky.environment(default(), &mut images));
}

fn coil(mut orbs: Single<&mut Orbs>, time: Res<LiquidTime>) -> Result {
    let (beads, time) = ((0..BEADS).map(|bead| f32::from(bead) / f32::from(BEADS - 1)), time.seconds as f32);
    let place = |along: f32| {
        let (turn, reach) = (8.5 * along - 0.9 * time, 1.3 - 0.6 * along);
        Vec3::new(reach * turn.cos(), 3.0 * along.powf(1.2) - 0.2, reach * turn.sin())
    };
    let mut rope = Particles::new(beads.clone().map(place).collect());
    rope.radii = beads.map(|along| 0.3 - 0.22 * along + 0.035 * (34.0 * along - 2.5 * time).sin()).collect();
    Ok(orbs.set_particles(rope)?)
}

fn float(
    water: Single<(&Water, &GlobalTransform)>,
    rings: Query<&mut Transform, With<Floating>>,
    time: Res<LiquidTime>,
) {
    let (water, placed) = *water;
    for mut ring in rings {
        if let Some(surface) = water.surface_at(placed, ring.translation.xz(), time.seconds) {
            ring.translation.y = surface.height + 0.03;
            ring.rotation = Quat::from_rotation_arc(Vec3::Y, surface.normal);
        }
    }
}

fn steer(mut water: Single<&mut Water>, keys: Res<ButtonInput<KeyCode>>) -> Result {
    for key in keys.get_just_pressed() {
        water.edit(|settings, _| match (key, settings.look.style) {
            (KeyCode::Space, Some(Style::Toon)) => settings.look.style = Some(Style::Watercolor),
            (KeyCode::Space, Some(Style::Watercolor)) => settings.look.style = Some(Style::Pbr),
            (KeyCode::Space, _) => settings.look.style = Some(Style::Toon),
            (KeyCode::ArrowUp | KeyCode::ArrowDown, _) => {
                let (waves, step) =
                    (settings.waves.get_or_insert_default(), if *key == KeyCode::ArrowUp { 0.02 } else { -0.02 });
                waves.amplitude = (waves.amplitude + step).clamp(0.0, 0.6);
            }
            _ => {}
        })?;
    }
    Ok(())
}

fn save_and_end(picture: String) -> impl FnMut(Commands, Local<u32>) {
    move |mut commands, mut frames| {
        *frames += 1;
        if *frames == FRAMES_TO_SETTLE {
            let end = |_: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| _ = exit.write(AppExit::Success);
            commands.spawn(Screenshot::primary_window()).observe(save_to_disk(picture.clone())).observe(end);
        }
    }
}
