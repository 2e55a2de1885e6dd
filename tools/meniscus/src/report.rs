//! The commands that only print: `graph`, `check`, `list` and `schema`.

use clap::{Args, ValueEnum};
use glam::UVec2;
use meniscus_gpu::Capabilities;
use meniscus_player::{Library, Result, Shot, builtin, reference};

use crate::arguments::{SceneArguments, ShotArguments};

/// `check` plans a picture of this size.
const CHECKED_SIZE: UVec2 = UVec2::new(1280, 720);

#[derive(Args)]
pub struct GraphReport {
    #[command(flatten)]
    scene: SceneArguments,
    #[command(flatten)]
    shot: ShotArguments,
    /// Graphviz, or JSON with every barrier
    #[arg(long, default_value = "dot", ignore_case = true)]
    format: GraphFormat,
}

#[derive(Clone, Copy, ValueEnum)]
enum GraphFormat {
    Dot,
    Json,
}

impl GraphReport {
    pub fn run(self) -> Result<String> {
        let scene = self.scene.load()?;
        let shot = self.shot.shot(&scene);
        let plan = scene.plan(Capabilities::DESKTOP, &shot)?;
        Ok(match self.format {
            GraphFormat::Dot => plan.to_dot(),
            GraphFormat::Json => format!("{:#}", serde_json::json!(plan)),
        })
    }
}

#[derive(Args)]
pub struct SchemaReport {
    /// JSON Schema, or the page docs/scenes.md
    #[arg(long, default_value = "json", ignore_case = true)]
    format: SchemaFormat,
}

#[derive(Clone, Copy, ValueEnum)]
enum SchemaFormat {
    Json,
    Markdown,
}

impl SchemaReport {
    pub fn run(self) -> String {
        let scene = Library::default().schema();
        match self.format {
            SchemaFormat::Json => format!("{:#}", reference::json_schema(&scene)),
            SchemaFormat::Markdown => reference::markdown(&scene),
        }
    }
}

pub fn check(scene: &SceneArguments) -> Result<String> {
    let scene = scene.load()?;
    let name = scene.source().name.clone();
    let plan = scene.plan(Capabilities::DESKTOP, &Shot::new(CHECKED_SIZE, 0.0))?;
    Ok(format!("{name} is sound: {} passes", plan.passes.iter().filter(|pass| !pass.culled).count()))
}

pub fn scenes() -> String {
    builtin::all().map(|scene| format!("{:<20}{}\n", scene.name, scene.summary)).collect()
}
