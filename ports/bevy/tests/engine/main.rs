//! The plugin in Bevy itself, against Meniscus. `test.sh` runs these.

mod keys;
mod reference;
mod studio;

use bevy::camera::Exposure;
use bevy::prelude::*;
use bevy_meniscus::{KernelName, Orbs, Water};

use self::reference::Reference;
use self::studio::{Materials, Studio};

const BATHS: &str = include_str!("../../../scenes/baths.toml");
const SEA: &str = include_str!("../../../scenes/sea.toml");
const ORBS: &str = include_str!("../../../scenes/orbs.toml");
const SKIN: &str = include_str!("../../../scenes/skin.toml");
const MOST_FLIP: f64 = 0.03;

fn assert_matches(name: &str, text: &str) {
    let reference = Reference::new(name, text);
    let particles = (name == "skin").then(|| reference.particles());
    reference.draw("meniscus.png");
    let flip_among = |materials, picture| {
        let mut studio = Studio::new(&reference.text, reference.size, materials);
        let world = studio.app.world_mut();
        for mut skin in world.query::<&mut Orbs>().iter_mut(world).filter(|it| it.settings().kernel == KernelName::Skin)
        {
            skin.set_particles(particles.clone().unwrap()).unwrap();
        }
        studio.save(&reference.folder.join(picture));
        reference.flip("meniscus.png", picture)
    };
    let flip = flip_among(Materials::Matched, "bevy.png");
    println!("{name}: FLIP {flip:.4}");
    if std::env::var_os("PICTURES").is_some() {
        println!("{name}: {:.4} among standard materials", flip_among(Materials::Standard, "standard.png"));
    }
    assert!(flip < MOST_FLIP, "{flip}");
}

#[test]
fn realistic_water_matches_meniscus() {
    assert_matches("baths", BATHS);
}

#[test]
fn toon_water_matches_meniscus() {
    assert_matches("toon", &format!("{BATHS}style = 'toon'"));
}

#[test]
fn watercolor_matches_meniscus() {
    assert_matches("watercolor", &format!("{BATHS}style = 'watercolor'"));
}

#[test]
fn the_sea_matches_meniscus() {
    assert_matches("sea", SEA);
}

#[test]
fn orbs_match_meniscus() {
    assert_matches("orbs", ORBS);
}

#[test]
fn a_skin_matches_meniscus() {
    assert_matches("skin", SKIN);
}

#[test]
fn calm_water_mirrors_what_meniscus_does() {
    let calm = BATHS.replace("amplitude = 0.07", "amplitude = 0.0").replace("strength = 0.07", "strength = 0.0");
    assert_matches("calm", &calm.replace("[2.6, 3.0, 10.5]", "[2.6, 0.7, 10.5]"));
}

#[test]
fn a_camera_without_multisampling_or_a_hidden_liquid_changes_only_what_it_should() {
    let reference = Reference::new("camera", ORBS);
    let mut studio = Studio::new(ORBS, reference.size / 2, Materials::Matched);
    studio.save(&reference.folder.join("first.png"));
    let mut flip_after = |picture: &str, change: &dyn Fn(&mut World, Entity)| {
        change(studio.app.world_mut(), studio.camera);
        studio.save(&reference.folder.join(picture));
        reference.flip("first.png", picture)
    };
    let show = |visibility: Visibility| {
        move |world: &mut World, _| {
            world
                .query_filtered::<&mut Visibility, Or<(With<Water>, With<Orbs>)>>()
                .iter_mut(world)
                .for_each(|mut it| *it = visibility);
        }
    };
    assert!(flip_after("hidden.png", &show(Visibility::Hidden)) > 0.2);
    assert!(flip_after("shown.png", &show(Visibility::Inherited)) < 0.001);
    let exposed = |world: &mut World, camera: Entity| {
        world.entity_mut(camera).insert(Exposure { ev100: Exposure::default().ev100 + 3.0 });
        world.query::<&mut DirectionalLight>().single_mut(world).unwrap().illuminance *= 8.0;
    };
    assert!(flip_after("exposed.png", &exposed) < 0.002);
    assert!(flip_after("aliased.png", &|world, camera| _ = world.entity_mut(camera).insert(Msaa::Off)) < 0.07);
}
