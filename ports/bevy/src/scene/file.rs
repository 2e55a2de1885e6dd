//! The liquids and the daylight of a Meniscus scene file.

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AsyncReadExt, LoadContext};
use bevy::prelude::*;
use meniscus_keys::schema::Setting;
use meniscus_keys::{At, Problem};
use serde_json::{Map, Value};

use super::keys::Error;
use crate::{OrbSettings, Orbs, Sky, Water, WaterSettings, Wind};

const VERSION: u64 = 1;
const UNPORTED_KEYS: &str = include_str!("../generated/unported.txt");
/// Liquids that the plugin does not draw. Meshes, the camera and the like are the app's to give.
const UNPORTED_TABLES: [&str; 4] = ["river", "mask", "liquid", "bar"];

/// What a scene file has for each of the plugin's components. As an asset, its name ends in `.meniscus.toml`.
#[derive(Asset, TypePath, Clone)]
#[non_exhaustive]
pub struct SceneFile {
    /// Each `[[water]]`, at its position.
    pub water: Vec<(Water, Transform)>,
    /// Each `[[orbs]]`, at its position.
    pub orbs: Vec<(Orbs, Transform)>,
    /// Its `[sky]` and `[sun]`.
    pub sky: Sky,
    /// The paths of keys that only Meniscus itself has, such as `water.0.underwater`.
    pub left_out: Vec<String>,
}

/// Keeps a file's water, orbs, sky and sun as its entity's only children, and spawns them again if the file changes.
#[derive(Component, Clone, Debug)]
#[require(Transform, Visibility)]
pub struct LiquidScene(pub Handle<SceneFile>);

impl SceneFile {
    /// Reads a scene's TOML.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let file: Map<String, Value> = toml::from_str(text).map_err(Problem::new)?;
        let mut file = Tables {
            left_out: Vec::new(),
            written: file.into_iter().map(|(key, it)| (key.to_lowercase(), it)).collect(),
        };
        if file.written.get("version").is_some_and(|version| version.as_f64() != Some(VERSION as f64)) {
            return Err(Error(format!("version: this release reads version {VERSION}. Update bevy_meniscus")));
        }
        file.left_out
            .extend(UNPORTED_TABLES.into_iter().filter(|key| file.written.contains_key(*key)).map(String::from));
        let wind: Wind = file.read("wind")?;
        let at = |position: [f64; 3]| Transform::from_translation(position.map(|part| part as f32).into());
        let water = |keys: WaterSettings| Ok((Water::new(keys.clone(), wind.clone())?, at(keys.position)));
        let orbs = |keys: OrbSettings| Ok((Orbs::new(keys.clone())?, at(keys.position)));
        Ok(Self {
            water: file.read::<Vec<_>>("water")?.into_iter().map(water).collect::<Result<_, Error>>()?,
            orbs: file.read::<Vec<_>>("orbs")?.into_iter().map(orbs).collect::<Result<_, Error>>()?,
            sky: Sky { settings: file.read("sky")?, sun: file.read("sun")? },
            left_out: file.left_out,
        })
    }
}

struct Tables {
    written: Map<String, Value>,
    left_out: Vec<String>,
}

impl Tables {
    fn read<T: Setting + Default>(&mut self, key: &str) -> Result<T, Problem> {
        let Some(mut value) = self.written.remove(key) else { return Ok(T::default()) };
        T::kind().conform(&mut value).at(key)?;
        self.leave_out(&mut value, key, key);
        T::deserialize(value).map_err(Problem::new).at(key)
    }

    /// `kind` is the path without the numbers of tables.
    fn leave_out(&mut self, value: &mut Value, path: &str, kind: &str) {
        match value {
            Value::Array(items) => items
                .iter_mut()
                .enumerate()
                .for_each(|(index, item)| self.leave_out(item, &format!("{path}.{index}"), kind)),
            Value::Object(table) => table.retain(|key, value| {
                let (path, kind) = (format!("{path}.{key}"), format!("{kind}.{key}"));
                let is_ported = UNPORTED_KEYS.lines().all(|line| line != kind);
                if is_ported {
                    self.leave_out(value, &path, &kind)
                } else {
                    self.left_out.push(path)
                }
                is_ported
            }),
            _ => {}
        }
    }
}

#[derive(Default, TypePath)]
pub(crate) struct Loader;

impl AssetLoader for Loader {
    type Asset = SceneFile;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, (): &(), context: &mut LoadContext<'_>) -> Result<SceneFile> {
        let mut text = String::new();
        reader.read_to_string(&mut text).await?;
        let file = SceneFile::parse(&text)?;
        if !file.left_out.is_empty() {
            warn!("{} is shown without {}, which only Meniscus itself has", context.path(), file.left_out.join(", "));
        }
        Ok(file)
    }

    fn extensions(&self) -> &[&str] {
        &["meniscus.toml"]
    }
}

pub(crate) fn spawn_contents(
    mut commands: Commands,
    mut events: MessageReader<AssetEvent<SceneFile>>,
    scenes: Query<(Entity, Ref<LiquidScene>)>,
    files: Res<Assets<SceneFile>>,
) {
    let events = Vec::from_iter(events.read());
    for (entity, scene) in &scenes {
        let is_new = scene.is_changed() || events.iter().any(|it| it.is_added(&scene.0) || it.is_modified(&scene.0));
        let Some(SceneFile { water, orbs, sky, .. }) = files.get(&scene.0).filter(|_| is_new).cloned() else {
            continue;
        };
        commands.entity(entity).despawn_related::<Children>().with_children(|parent| {
            parent.spawn(sky.sunlight(default()));
            parent.spawn(sky);
            water.into_iter().for_each(|water| _ = parent.spawn(water));
            orbs.into_iter().for_each(|orbs| _ = parent.spawn(orbs));
        });
    }
}
