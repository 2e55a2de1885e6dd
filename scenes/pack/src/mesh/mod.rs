//! The `[[mesh]]` tables of a scene, as solids.

mod keys;
mod settings;

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DAffine3, DQuat, DVec2, DVec3, EulerRot, Vec2, Vec3};
use meniscus_frame::noise::random;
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
        let custom = self.custom_material(loader).at("material")?;
        let route = Route::of(self).at("keys")?.map(Arc::new);
        // The copies differ at most in their meshes, so each part has one material.
        let mut materials = Vec::new();
        for copy in 0..self.scatter.count {
            let model = model(copy, loader)?;
            if loader.solids.len() + model.parts.len() > MAX_SOLIDS {
                return Err(Problem::new(format!("a scene can draw {MAX_SOLIDS} meshes. Scatter fewer, or join some")));
            }
            let placement = self.placement(copy) * self.fit(&model);
            loader.camera = loader.camera.or(model.camera_in(placement));
            loader.sun = loader.sun.or(model.sun.map(|sun| placement.transform_vector3(sun).normalize_or(DVec3::Y)));
            loader.lamps.extend(model.lamps_in(placement));

            for part in &model.parts[materials.len()..] {
                materials.push(match &custom {
                    Some(material) => material.clone(),
                    None => self.lit(part, loader).map(|lit| loader.material(lit))?,
                });
            }

            let (instance, motion) = loader.new_instance();
            loader.keyed.0.extend(route.clone().map(|route| (instance, route)));
            for (part, material) in std::iter::zip(&model.parts, &materials) {
                let transform = placement * part.transform;
                let mut draw = Draw::new(part.mesh.clone(), material.clone(), transform);
                draw.damp_shift = (self.position[1] - transform.translation.y) as f32;
                draw.casts_shadow = self.shadow;
                draw.plane.reflects = true;
                let names = self.name.iter().chain(&part.names).cloned().collect();
                let properties = part.properties.clone();
                #[allow(deprecated)]
                loader.solids.push(Solid {
                    names,
                    instance,
                    properties,
                    data: part.data.clone(),
                    draw,
                    motion: motion.clone(),
                    is_loose: route.is_some(),
                    is_vessel: false,
                });
            }
        }
        Ok(())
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
        );
        let seed = if is_seeded { self.seed.wrapping_add(copy % SCATTER_VARIETIES) } else { 0 };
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
                Shape::Board => meniscus_props::board(),
            };
            let mut lit = Lit::default();
            lit.two_sided = matches!(shape, Shape::Plane | Shape::PaperBoat | Shape::Bush);
            lit.is_thin = lit.two_sided;
            let drawn = is_wide.then(shapes::wide_plane);
            let mesh = Mesh::new(&format!("{shape:?}").to_lowercase(), drawn.as_ref().unwrap_or(&data));
            Ok(Model::of(Part::new(Arc::new(data), mesh, lit)))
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

    /// Centres a model and scales it to `size`, if that is given.
    fn fit(&self, model: &Model) -> DAffine3 {
        let (Some(size), Some(bounds)) = (self.size, model.bounds()) else { return DAffine3::IDENTITY };
        let scale = DVec3::select(bounds.size().cmpgt(DVec3::ZERO), DVec3::from(size) / bounds.size(), DVec3::ONE);
        DAffine3::from_scale(scale) * DAffine3::from_translation(-bounds.center())
    }

    fn placement(&self, copy: u32) -> DAffine3 {
        let rotation = turn(self.rotation.into());
        if self.scatter.count == 1 {
            return DAffine3::from_rotation_translation(rotation, self.position.into());
        }
        let [angle, distance, lift, spin, shrink] =
            [0, 1, 2, 3, 4].map(|part| f64::from(random(self.seed, 5 * copy + part)));
        let across = DVec2::from_angle(TAU * angle) * distance.sqrt() / 2.0;
        let offset = DVec3::new(across.x, lift - 0.5, across.y) * DVec3::from(self.scatter.extent);
        let scale = DVec3::splat(self.scatter.smallest.powf(shrink.sqrt()));
        let turned = DQuat::from_rotation_y(TAU * spin) * rotation;
        DAffine3::from_scale_rotation_translation(scale, turned, DVec3::from(self.position) + offset)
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

/// The turn that a `rotation` key means: degrees about x, then y, then z.
pub fn turn(degrees: DVec3) -> DQuat {
    let [x, y, z] = degrees.to_array().map(f64::to_radians);
    DQuat::from_euler(EulerRot::ZYX, z, y, x)
}
