//! The `[[mesh]]` tables of a scene, as solids.

mod keys;
mod placing;
mod settings;

use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3, Vec2, Vec3};
use meniscus_frame::{Alpha, Draw, Finish, Lit, Material, Mesh, MeshData, Phase, shapes};
use meniscus_geometry::lathe;
use meniscus_props::{MAX_BEADS, boats, boulder, bush, dew, ice, island, rock, terrain};

pub(crate) use self::keys::Keyed;
use self::keys::Route;
use self::settings::PhaseName;
pub use self::settings::{FinishName, MeshSettings, Shape};
use crate::custom::CustomShader;
use crate::images::Texels;
use crate::loader::Loader;
use crate::model::{Model, Part, absorption};
use crate::solid::Solid;
use crate::{At, Problem, Result};

/// Each copy of each part of a model counts.
const MAX_SOLIDS: usize = 65_536;
/// Scattered rocks share this many meshes, which their turns and sizes disguise.
const SCATTER_VARIETIES: u32 = 5;
/// In metres. A wider plane is drawn as more than two triangles.
const WIDE_PLANE: f64 = 20.0;
const MAX_PROFILE: usize = 256;
/// For a model with no colours. White would be lost against the horizon.
const CLAY: Vec3 = Vec3::new(0.48, 0.31, 0.21);

impl Shape {
    fn is_tree(self) -> bool {
        matches!(self, Self::Tree | Self::Pine)
    }
}

impl MeshSettings {
    /// Adds its solids to the loader's.
    pub fn load(&self, loader: &mut Loader) -> Result<()> {
        if self.shape.is_some() && self.file.is_some() {
            return Err(Problem::new("a mesh has a `shape` or a `file`. Remove one").at("shape"));
        }
        let model = self.file.as_ref().map(|file| Model::load(file, loader)).transpose().at("file")?;
        self.place(loader, |copy, loader| model.clone().map_or_else(|| self.procedural(copy, loader), Ok))
    }

    /// Adds a solid of the caller's own triangles, with this table's place and material.
    pub fn load_generated(&self, data: Arc<MeshData>, loader: &mut Loader) -> Result<()> {
        let mesh = Mesh::new(self.name.as_deref().unwrap_or("generated"), &data);
        let model = Arc::new(Model::of(Part::new(data, mesh, Lit::default())));
        self.place(loader, |_, _| Ok(model.clone()))
    }

    fn place(&self, loader: &mut Loader, model: impl Fn(u32, &mut Loader) -> Result<Arc<Model>>) -> Result<()> {
        let (route, frames) = (Route::of(self).at("keys")?, loader.groups.frames(self.group.as_deref())?);
        let varieties = (0..self.scatter.count.min(SCATTER_VARIETIES)).map(|copy| model(copy, loader));
        let varieties = varieties.collect::<Result<Vec<_>>>()?;
        let wanted = frames.len() * self.array.count as usize * self.scatter.count as usize;
        if loader.solids.len() + wanted.saturating_mul(varieties[0].parts.len()) > MAX_SOLIDS {
            return Err(Problem::new(format!("a scene can draw {MAX_SOLIDS} meshes. Scatter fewer, or join some")));
        }
        // The copies differ at most in their meshes, so each part has one material.
        let custom = self.custom_material(loader).at("material")?;
        let material = |part| custom.clone().map_or_else(|| self.lit(part, loader).map(|it| loader.material(it)), Ok);
        let materials = varieties[0].parts.iter().map(material).collect::<Result<Vec<_>>>()?;

        let mut placed = 0;
        for (frame, places) in std::iter::zip(&frames, self.places(&frames, &varieties, loader)?) {
            let route = route.as_ref().map(|route| Arc::new(route.within(*frame)));
            placed += places.len();
            for (variety, placement) in places {
                self.add_copy(&varieties[variety], placement, &materials, route.clone(), loader);
            }
        }
        if 2 * placed < wanted {
            let notice =
                format!("only {placed} of {wanted} found ground that suits them. Move it, or widen its limits");
            loader.warnings.push(Problem::new(notice).at("on_ground"));
        }
        Ok(())
    }

    fn add_copy(
        &self,
        model: &Model,
        placement: DAffine3,
        materials: &[Arc<Material>],
        route: Option<Arc<Route>>,
        loader: &mut Loader,
    ) {
        loader.camera = loader.camera.or(model.camera_in(placement));
        loader.sun = loader.sun.or(model.sun.map(|sun| placement.transform_vector3(sun).normalize_or(DVec3::Y)));
        loader.lamps.extend(model.lamps_in(placement));
        let (instance, motion) = loader.new_instance();
        for (part, material) in std::iter::zip(&model.parts, materials) {
            let transform = placement * part.transform;
            let mut draw = Draw::new(part.mesh.clone(), material.clone(), transform);
            draw.damp_shift = (self.position[1] - transform.translation.y) as f32;
            draw.casts_shadow = self.shadow;
            draw.plane.reflects = true;
            let mut solid = Solid::new(part.data.clone(), draw, instance, motion.clone());
            solid.names = self.name.iter().chain(&part.names).cloned().collect();
            (solid.properties, solid.is_loose) = (part.properties.clone(), route.is_some());
            solid.is_foliage = self.shape.is_some_and(Shape::is_tree);
            loader.solids.push(solid);
        }
        loader.keyed.0.extend(route.map(|route| (instance, route)));
    }

    fn procedural(&self, copy: u32, loader: &mut Loader) -> Result<Arc<Model>> {
        let shape = self.shape.unwrap_or(Shape::Box);
        let is_seeded = matches!(
            shape,
            Shape::Rock
                | Shape::Boulder
                | Shape::Bush
                | Shape::Ice
                | Shape::Dew
                | Shape::Terrain
                | Shape::Island
                | Shape::Beach
                | Shape::Tree
                | Shape::Pine
        );
        let seed = if is_seeded { self.seed.wrapping_add(copy) } else { 0 };
        let is_wide = shape == Shape::Plane && self.size.is_some_and(|[x, _, z]| x.min(z) > WIDE_PLANE);
        if !matches!(shape, Shape::Lathe | Shape::Dew) && !self.profile.is_empty() {
            return Err(Problem::new("only a lathe or dew has a profile. Add `shape = \"lathe\"`, or remove this")
                .at("profile"));
        }
        loader.cached((shape, seed, is_wide, &self.profile, self.rounding, self.bead), || {
            let data = match shape {
                Shape::Box => shapes::cuboid(),
                Shape::Sphere => shapes::sphere(),
                Shape::Cone => shapes::cone(),
                Shape::Plane => shapes::plane(),
                Shape::Cylinder => shapes::cylinder(),
                Shape::Rock => rock(seed),
                Shape::Boulder => boulder(seed),
                Shape::Bush => bush(seed),
                Shape::Ice => ice(seed),
                Shape::Lathe => lathe(&self.points().at("profile")?, self.rounding).expect("two points differ"),
                Shape::Dew => self.beaded(seed)?,
                Shape::Terrain => terrain(seed),
                Shape::Island => island(seed),
                Shape::Boat => boats::rowing(),
                Shape::PaperBoat => boats::paper(),
                Shape::Beach => meniscus_props::beach(seed),
                Shape::Ship => meniscus_props::ship::hull(),
                Shape::Topsides => meniscus_props::ship::topsides(),
                Shape::Surfer => meniscus_props::surfer(),
                Shape::Tree => meniscus_props::broadleaf(seed),
                Shape::Pine => meniscus_props::pine(seed),
                Shape::Board => meniscus_props::board(),
            };
            let mut lit = Lit::default();
            lit.two_sided = matches!(shape, Shape::Plane | Shape::PaperBoat | Shape::Bush) || shape.is_tree();
            lit.is_thin = lit.two_sided;
            let drawn = is_wide.then(shapes::wide_plane);
            let mesh = Mesh::new(&format!("{shape:?}").to_lowercase(), drawn.as_ref().unwrap_or(&data));
            let is_colored = shape.is_tree();
            Ok(Model::of(Part { is_colored, ..Part::new(Arc::new(data), mesh, lit) }))
        })
    }

    fn points(&self) -> Result<Vec<Vec2>> {
        if let Some(index) = self.profile.iter().position(|[radius, _]| *radius < 0.0) {
            return Err(Problem::new("a radius cannot be negative. Give each point as [radius, height]").at(index));
        }
        let points = Vec::from_iter(self.profile.iter().map(|point| DVec2::from(*point).as_vec2()));
        if points.len() > MAX_PROFILE || points.iter().all(|point| *point == points[0]) {
            return Err(Problem::new(format!("this shape needs a profile of 2 to {MAX_PROFILE} different points")));
        }
        Ok(points)
    }

    fn beaded(&self, seed: u32) -> Result<MeshData> {
        let too_many = format!("dew can have {MAX_BEADS} beads, and this would have more. Make `bead` larger");
        dew(&self.points().at("profile")?, self.bead, seed).ok_or_else(|| Problem::new(too_many).at("bead"))
    }

    /// A model's own material, changed by whatever the table gives.
    fn lit(&self, part: &Part, loader: &mut Loader) -> Result<Lit> {
        let mut lit = part.lit.clone();
        let unpainted = if self.file.is_some() { CLAY } else { Vec3::splat(0.55) };
        let is_made_glass = lit.transmission == 0.0 && self.transmission.is_some_and(|share| share > 0.0);
        let plain = if part.is_colored || self.texture.is_some() || is_made_glass { Vec3::ONE } else { unpainted };
        let color = self.color.map_or(plain, |color| color.linear());
        lit.transmission = self.transmission.unwrap_or(lit.transmission);
        lit.ior = self.ior.unwrap_or(lit.ior);
        lit.is_thin = self.thin.unwrap_or(lit.is_thin);
        let tint_depth = self.tint_depth.filter(|_| lit.transmission > 0.0 && !lit.is_thin);
        lit.absorption = tint_depth.map_or(lit.absorption, |depth| absorption(color, depth));
        lit.color *= if tint_depth.is_some() { Vec3::ONE } else { color }.extend(self.opacity);
        if is_made_glass {
            (lit.roughness, lit.metallic) = (0.0, 0.0);
        }
        lit.unlit |= self.unlit;
        lit.roughness = self.roughness.unwrap_or(lit.roughness);
        lit.metallic = self.metallic.unwrap_or(lit.metallic);
        lit.emission += color * self.glow;
        if self.opacity < 1.0 {
            lit.alpha = Alpha::Blended;
        }
        if let Some(file) = &self.texture {
            lit.color_map = Some(loader.texture(file, Texels::Color).at("texture")?);
        }
        lit.finish = match self.finish {
            FinishName::Plain => Finish::Plain,
            FinishName::Rock => Finish::Rock,
            FinishName::Sand => Finish::Sand,
            FinishName::Wood => Finish::Wood,
            FinishName::Tiles => Finish::Tiles,
            FinishName::Checker => Finish::Checker,
            FinishName::Stripes => Finish::Stripes,
            FinishName::Paper => Finish::Paper,
            FinishName::Oak => Finish::Oak,
            FinishName::Stone => Finish::Stone,
            FinishName::Steel => Finish::Steel,
            FinishName::Spiral => Finish::Spiral,
            FinishName::Mist => Finish::Mist,
        };
        lit.accent = self.accent.map_or(0.35 * color, |accent| accent.linear());
        lit.finish_scale = self.finish_scale;
        lit.damp_below = self.wet_below.map(|height| (height - self.position[1]) as f32);
        Ok(lit)
    }

    fn custom_material(&self, loader: &mut Loader) -> Result<Option<Arc<Material>>> {
        let load = |custom: &CustomShader| {
            let (shader, bindings) = custom.load("frame/mesh.vert", loader)?;
            let mut material = Material::new(shader, bindings);
            material.authored = self.unlit;
            material.two_sided = self.shape == Some(Shape::Plane);
            material.phase = match self.phase {
                PhaseName::Opaque => Phase::Opaque,
                PhaseName::Refractive => Phase::Refractive,
                PhaseName::Transparent => Phase::Transparent,
            };
            Ok(Arc::new(material))
        };
        self.material.as_ref().map(load).transpose()
    }
}
