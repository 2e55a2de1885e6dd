//! The results of a run, and their JSON.

use std::path::Path;

use meniscus_gpu::{Adapter, AdapterKind};
use meniscus_pack::files;
use meniscus_player::{Error, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::statistics::Statistics;

/// The version of the JSON that this release writes, and the latest that it reads.
const VERSION: u32 = 1;
/// In mebibytes.
const MAX_FILE_SIZE: u64 = 256;

/// The cases of one run on one device.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Results {
    /// The version of this layout.
    pub version: u32,
    /// The version of Meniscus.
    pub meniscus: String,
    /// The device's name.
    pub device: String,
    /// Its driver and version.
    pub driver: String,
    /// The Vulkan version that it supports.
    pub vulkan: String,
    /// Whether it is a software device, whose times say nothing of a GPU's.
    pub software: bool,
    /// In the order of their sweeps.
    pub cases: Vec<CaseResult>,
}

/// One scene with one choice of settings and size.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CaseResult {
    /// The name of its sweep.
    pub sweep: String,
    /// The keys that vary in that sweep, with this case's values.
    pub settings: Vec<(String, String)>,
    /// The picture's width and height.
    pub size: [u32; 2],
    /// The time that its sweep is about: `frame`, or the name of a total.
    pub headline: String,
    /// What it costs, unless it was skipped.
    pub cost: Option<Cost>,
    /// Why it was skipped, if so.
    pub skipped: Option<String>,
    /// How good its picture is, if that was asked for.
    pub quality: Option<Quality>,
}

/// What a case costs.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cost {
    /// How many frames each figure is taken over.
    pub frames: u32,
    /// How many timestamps were missing or ran backwards, and were left out.
    pub rejected_samples: u32,
    /// A whole frame, with its passes free to overlap.
    pub frame: Timed,
    /// Each pass when it runs alone, in order. Passes that share a name are added up.
    pub passes: Vec<Timed>,
    /// Sums over families of passes, such as `orb passes`.
    pub totals: Vec<Timed>,
    /// The frame time that smaller runs predicted.
    pub predicted_ms: Option<f64>,
    /// The median CPU time to declare a frame's passes.
    pub declare_ms: f64,
    /// The median CPU time to plan and record them.
    pub record_ms: f64,
    /// The median time by the wall clock from the end of recording to the end of the frame.
    pub wall_ms: f64,
    /// Its GPU memory.
    pub memory: Memory,
}

/// The GPU time of a pass, a family of passes or the frame.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Timed {
    /// Its name.
    pub name: String,
    /// Its times.
    #[serde(flatten)]
    pub time: Statistics,
}

/// The GPU memory that a frame uses, in bytes, before any padding by the driver.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Memory {
    /// All of it.
    pub total: u64,
    /// Its buffers, each counted in full. For orbs this is what they need beyond the frame's images.
    pub buffers: u64,
    /// How much more it would be without aliasing.
    pub saved_by_aliasing: u64,
}

/// How good a case's picture is.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Quality {
    /// The mean FLIP error against a converged, supersampled picture, unless that was too costly to render.
    pub flip: Option<f32>,
    /// The share of first rays that ran out of steps, if there are orbs.
    pub out_of_steps: Option<f32>,
    /// A small JPEG of the picture, in Base64.
    pub thumbnail: String,
}

impl Results {
    pub(crate) fn new(adapter: &Adapter) -> Self {
        Self {
            version: VERSION,
            meniscus: env!("CARGO_PKG_VERSION").into(),
            device: adapter.name.clone(),
            driver: adapter.driver.clone(),
            vulkan: adapter.vulkan.clone(),
            software: adapter.kind == AdapterKind::Software,
            cases: Vec::new(),
        }
    }

    /// Reads a file of [`Self::to_json`], or the `results.json` in a folder.
    pub fn read(path: &Path) -> Result<Self> {
        let path = &if path.is_dir() { path.join("results.json") } else { path.into() };
        let wrong = |why: String| Error::Input(format!("{}: {why}", path.display()));
        let unreadable = |cause| wrong(format!("{cause}. Give a results.json that `meniscus bench` wrote"));
        let value: Value = serde_json::from_str(&files::read_text(path, MAX_FILE_SIZE)?).map_err(unreadable)?;
        match value["version"].as_u64().filter(|version| *version > VERSION.into()) {
            Some(version) => Err(wrong(format!("these results have version {version}. Upgrade Meniscus to open them"))),
            None => Self::deserialize(value).map_err(unreadable),
        }
    }

    /// The results as JSON. A lone case also has its `frame_ms` and `passes` at the top.
    pub fn to_json(&self) -> Value {
        let mut value = json!(self);
        if let [CaseResult { cost: Some(cost), .. }] = &self.cases[..] {
            (value["frame_ms"], value["passes"]) = (json!(cost.frame.time.median_ms), json!(cost.passes));
        }
        value
    }

    /// The device's name, with a warning if it is not a GPU.
    pub fn device_label(&self) -> String {
        format!("{}{}", self.device, if self.software { " (software)" } else { "" })
    }

    pub(crate) fn sweeps(&self) -> impl Iterator<Item = &[CaseResult]> {
        self.cases.chunk_by(|one, next| one.sweep == next.sweep)
    }
}

impl CaseResult {
    /// What tells it from the other cases of its sweep.
    pub fn label(&self) -> String {
        self.label_without(None)
    }

    pub(crate) fn label_without(&self, left_out: Option<&str>) -> String {
        let kept = self.settings.iter().filter(|(key, _)| Some(key.as_str()) != left_out);
        let is_word = |value: &str| value.starts_with(char::is_alphabetic) && !["true", "false"].contains(&value);
        let part = |(key, value): &(String, String)| match key.rsplit('.').next() {
            Some(name) if !is_word(value) && name != "size" => format!("{name}={value}"),
            _ => value.clone(),
        };
        kept.map(part).collect::<Vec<_>>().join(", ")
    }

    pub(crate) fn title(&self) -> String {
        if self.settings.is_empty() { self.sweep.clone() } else { format!("{}: {}", self.sweep, self.label()) }
    }

    pub(crate) fn is_same_case(&self, other: &Self) -> bool {
        (&self.sweep, &self.settings, self.size) == (&other.sweep, &other.settings, other.size)
    }

    /// The time that its sweep is about.
    pub fn headline_time(&self) -> Option<Statistics> {
        let cost = self.cost.as_ref()?;
        Some(cost.find(&self.headline).unwrap_or(cost.frame.time))
    }
}

impl Cost {
    /// The time of the frame, a total or a pass.
    pub fn find(&self, name: &str) -> Option<Statistics> {
        self.all().find(|timed| timed.name == name).map(|timed| timed.time)
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Timed> {
        self.passes.iter().chain(&self.totals).chain([&self.frame])
    }
}

/// The amount that a setting's value stands for: itself if it is a number, or the pixels of a size.
pub(crate) fn amount(value: &str) -> Option<f64> {
    value
        .split('x')
        .map(|factor| factor.replace('_', "").parse::<f64>().ok())
        .product::<Option<f64>>()
        .filter(|it| *it > 0.0)
}
