//! The meshes, materials and textures of a scene, each once, in the buffers of `rays/solids.glsl` and `rays/coats.glsl`.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use foldhash::HashMap;
use glam::Vec3;
use meniscus_gpu::Shader;
use meniscus_graph::{Asset, Bindings, Graph};

use super::maps::Maps;
use super::shelves::{Shelves, Slot, Ware};
use crate::stage::outline::Outline;
use crate::stage::tree::{Care, Extent, Link};
use crate::stage::{Alpha, Finish, Layer, Lit, Medium, Sampling, Wrap};

/// As in `rays/nesting.glsl`.
pub(super) const FIRST_LENS: u32 = 64;
pub(super) const FIRST_GLASS: u32 = 128;
pub(super) const MEDIA: u32 = 256;

/// The roles of `rays/solids.glsl`.
pub(super) mod role {
    /// By any ray but the camera's own.
    pub const SEEN: u32 = 1;
    pub const SEEN_FIRST: u32 = 2;
    pub const SHADES: u32 = 4;
    pub const BENDS_SUNLIGHT: u32 = 8;
    pub const HULL: u32 = 16;
    /// Light ends on it.
    pub const GROUND: u32 = 32;
    pub const SHEER: u32 = 64;
    pub const ONE_SIDED: u32 = 128;
    pub const GLASS: u32 = 256;
}

/// A mesh with a material, in any number of places.
#[derive(Clone)]
pub(super) struct Model {
    pub outline: Arc<Outline>,
    pub look: Look,
    pub casts_shadow: bool,
    pub copies: usize,
}

#[derive(Clone, PartialEq)]
pub(super) enum Look {
    Standard(Arc<Lit>),
    /// A user's own material. It is drawn for the camera, and other rays see it as grey.
    Unknown,
    /// The surface of this medium.
    Hull(u32),
}

/// Where a model's parts are.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub root: Link,
    pub roles: u32,
    pub coat: u32,
    pub first_vertex: u32,
    pub extent: Extent,
}

/// A `Coat` of `rays/coats.glsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Coat {
    color: [f32; 4],
    emission: Vec3,
    roughness: f32,
    accent: Vec3,
    metallic: f32,
    alpha_cutoff: f32,
    finish_scale: f32,
    damp_below: f32,
    normal_scale: f32,
    transmission: f32,
    ior: f32,
    medium: u32,
    finish: u32,
    maps: [[u32; 2]; 3],
    flags: u32,
    unused: u32,
}

pub(super) struct Stock {
    pub models: Vec<Model>,
    pub entries: Vec<Entry>,
    /// From [`FIRST_GLASS`] on.
    pub glasses: Vec<Medium>,
    shelves: Shelves,
    maps: Arc<Maps>,
    coats: Asset,
    /// Whether rays go on past any mesh in a straight line, and whether they are mirrored by any.
    pub has_blended: bool,
    pub has_glass: bool,
    has_sheer: bool,
    has_land: bool,
    finishes: u32,
}

impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.outline, &other.outline)
            && (self.casts_shadow, self.copies) == (other.casts_shadow, other.copies)
            && self.look == other.look
    }
}

impl Model {
    fn lit(&self) -> Option<&Arc<Lit>> {
        if let Look::Standard(lit) = &self.look { Some(lit) } else { None }
    }

    /// Whether it is glass with an inside.
    fn is_body(&self) -> bool {
        self.lit().is_some_and(|lit| lit.is_glass() && !lit.is_thin)
    }

    fn ware(&self) -> Ware {
        Ware(self.outline.clone(), self.is_body())
    }

    fn roles(&self) -> u32 {
        let when = |holds: bool, roles: u32| u32::from(holds) * roles;
        match &self.look {
            Look::Hull(_) => role::SEEN | role::SEEN_FIRST | role::HULL,
            Look::Unknown => role::SEEN | role::GROUND | when(self.casts_shadow, role::SHADES),
            Look::Standard(lit) if lit.is_glass() => {
                role::SEEN | role::SEEN_FIRST | role::GLASS | when(self.casts_shadow, role::BENDS_SUNLIGHT)
            }
            Look::Standard(lit) => {
                let sides = when(lit.alpha != Alpha::Opaque, role::SHEER) | when(!lit.two_sided, role::ONE_SIDED);
                role::SEEN | role::SEEN_FIRST | role::GROUND | sides | when(self.casts_shadow, role::SHADES)
            }
        }
    }
}

impl Stock {
    /// It shares what it can with an `earlier` one. `largest` is the most bytes in a buffer.
    pub fn new(models: Vec<Model>, earlier: Option<&Self>, care: Care, largest: u64) -> Self {
        let lits = || models.iter().filter_map(Model::lit);
        let textures = lits().flat_map(|lit| maps_of(lit).into_iter().chain(layers_of(lit).map(|it| it.map.as_ref())));
        let (shelves, maps) = rayon::join(
            || Shelves::new(models.iter().map(Model::ware), earlier.map(|it| &it.shelves), care, largest),
            || Maps::new(textures.flatten(), earlier.map(|it| &it.maps)),
        );
        let grey = Lit { color: Vec3::splat(0.4).extend(1.0), ..Lit::default() };
        let (mut glasses, mut coats, mut known_coats) =
            (Vec::new(), vec![Coat::new(&grey, &maps, 0)], HashMap::default());

        let mut entry = |model: &Model| {
            let coat = match &model.look {
                Look::Unknown => 0,
                Look::Hull(medium) => *medium,
                Look::Standard(lit) => *known_coats.entry(Arc::as_ptr(lit)).or_insert_with(|| {
                    let medium = if model.is_body() { number_of_glass(lit, &mut glasses) } else { 0 };
                    let number = coats.len() as u32;
                    coats.push(Coat::new(lit, &maps, medium));
                    coats.extend(layers_of(lit).map(|layer| Coat::of_layer(layer, &maps)));
                    number
                }),
            };
            let Slot { root, first_vertex, extent } = shelves.slot(&model.ware());
            let roles = if extent.is_some() { model.roles() } else { 0 };
            Entry { root, roles, coat, first_vertex, extent: extent.unwrap_or_default() }
        };
        let entries = Vec::from_iter(models.iter().map(&mut entry));

        let finished =
            lits().filter(|lit| lit.finish != Finish::Plain || lit.damp_below.is_some() || lit.strata.is_some());
        Self {
            has_sheer: entries.iter().any(|entry| entry.roles & role::SHEER != 0),
            entries,
            glasses,
            shelves,
            coats: Asset::buffer("rays.coats", &coats),
            has_blended: lits().any(|lit| lit.alpha == Alpha::Blended),
            has_glass: lits().any(|lit| lit.is_glass()),
            has_land: lits().any(|lit| lit.strata.is_some()),
            finishes: finished.fold(0, |bits, lit| bits | 1 << lit.finish as u32),
            maps,
            models,
        }
    }

    /// Its part of set 3.
    pub fn bindings(&self, graph: &mut Graph) -> Bindings {
        self.shelves.bindings(graph).read("coats", &self.coats).read("texels", &self.maps.texels)
    }

    /// A shader that searches these meshes.
    pub fn searching(&self, shader: Shader) -> Shader {
        shader.flag("SHEER_MESHES", self.has_sheer).flag("MAPS", self.has_sheer && !self.maps.is_empty())
    }

    /// One that also reads their colours.
    pub fn coloring(&self, shader: Shader) -> Shader {
        self.searching(shader).flag("MAPS", !self.maps.is_empty())
    }

    /// One that reads their whole materials.
    pub fn describing(&self, shader: Shader) -> Shader {
        let shader = self.coloring(shader).flag("LAND", self.has_land);
        if self.finishes == 0 { shader } else { shader.define("FINISHES", self.finishes.to_string()) }
    }
}

impl Coat {
    fn new(lit: &Lit, maps: &Maps, medium: u32) -> Self {
        let (alpha_flag, alpha_cutoff) = match lit.alpha {
            Alpha::Opaque => (0, 0.0),
            Alpha::Blended => (2, 0.0),
            Alpha::Cutout(cutoff) => (4, cutoff),
        };
        let clamped = Sampling { wrap: [Wrap::Clamp; 2], ..Sampling::default() };
        let sampling = if lit.strata.is_some() { [clamped; 3] } else { lit.sampling };
        Self {
            color: lit.color.to_array(),
            emission: lit.emission,
            roughness: lit.roughness,
            accent: lit.accent,
            metallic: lit.metallic,
            alpha_cutoff,
            finish_scale: lit.finish_scale,
            damp_below: lit.damp_below.unwrap_or(-1e9),
            normal_scale: lit.normal_scale,
            transmission: if lit.is_glass() { lit.transmission } else { 0.0 },
            ior: lit.ior,
            medium,
            finish: lit.finish as u32,
            maps: [0, 1, 2].map(|index| maps.find(maps_of(lit)[index], sampling[index])),
            flags: u32::from(lit.unlit) | alpha_flag | (8 * u32::from(lit.strata.is_some())),
            unused: 0,
        }
    }

    fn of_layer(layer: &Layer, maps: &Maps) -> Self {
        Self {
            color: layer.color.extend(1.0).to_array(),
            accent: layer.accent,
            finish_scale: layer.mapped_tile(),
            damp_below: layer.limit,
            maps: [maps.find(layer.map.as_ref(), Sampling::default()); 3],
            ..Zeroable::zeroed()
        }
    }
}

fn maps_of(lit: &Lit) -> [Option<&Asset>; 3] {
    let survey = lit.strata.as_ref().map(|strata| &strata.survey);
    [lit.color_map.as_ref(), lit.normal_map.as_ref(), survey.or(lit.roughness_metallic_map.as_ref())]
}

fn layers_of(lit: &Lit) -> impl Iterator<Item = &Layer> {
    lit.strata.iter().flat_map(|strata| &strata.layers)
}

/// Kinds of glass past the limit share the last number.
fn number_of_glass(lit: &Lit, glasses: &mut Vec<Medium>) -> u32 {
    let glass = Medium::clear(lit.ior, lit.absorption);
    if !glasses.contains(&glass) && glasses.len() < (MEDIA - FIRST_GLASS) as usize {
        glasses.push(glass);
    }
    FIRST_GLASS + glasses.iter().position(|known| *known == glass).unwrap_or(glasses.len() - 1) as u32
}
