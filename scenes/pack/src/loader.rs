//! What packs have to hand while a scene loads.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DVec3;
use meniscus_compute::ripples::Ripples;
use meniscus_frame::{Bounds, Camera, Lamp, Lit, Material};
use meniscus_gpu::Shaders;

use crate::cells::{PlacementCell, Wake, Wakes};
use crate::clock::{Key, Simulation, World};
use crate::contain::guarded;
use crate::groups::Groups;
use crate::land::Ground;
use crate::liquid::Liquid;
use crate::mesh::Keyed;
use crate::points::NamedPoints;
use crate::solid::{Owner, Sight, Solid};
use crate::{Problem, Result, suggestion};

/// What one load has read and generated. Given to the next, it makes a small edit quick.
#[derive(Clone, Default)]
pub struct Cache(HashMap<(TypeId, String), Arc<dyn Any + Send + Sync>>);

/// Finds a scene's files, and holds what packs share. Packs load in the order of their registration.
#[non_exhaustive]
pub struct Loader {
    /// The scene's meshes. Those still here at the end are drawn.
    pub solids: Vec<Solid>,
    /// The liquids loaded so far.
    pub liquids: Vec<Arc<dyn Liquid>>,
    /// The ripples that things leave on them.
    #[deprecated = "use `Loader::add_wake` and `World::all`"]
    pub wakes: Wakes,
    /// The first camera that a model file brought.
    pub camera: Option<Camera>,
    /// The direction towards the first sun that a model file brought.
    pub sun: Option<DVec3>,
    /// The point and spot lights that model files brought.
    pub lamps: Vec<Lamp>,
    /// Whether the scene has a clear body, which a dark floor and a light from behind show best.
    pub has_clear_body: bool,
    /// Whether the scene is drawn flat in the plane z = 0, so that an automatic camera should face that.
    pub is_flat: bool,
    /// Whether a floor will be laid under all that is in the scene.
    #[doc(hidden)]
    pub has_floor: bool,
    /// The tanks of simulated liquids, which hold bodies too.
    #[doc(hidden)]
    pub tanks: Vec<Bounds>,
    /// The scene's lands.
    #[doc(hidden)]
    pub ground: Ground,
    #[doc(hidden)]
    pub groups: Groups,
    /// What is not wrong enough to refuse the scene.
    #[doc(hidden)]
    pub warnings: Vec<Problem>,
    #[doc(hidden)]
    pub sights: Vec<Sight>,
    /// The table that made each of `liquids`, if the viewer may pick it.
    #[doc(hidden)]
    pub pickable: Vec<(Owner, Arc<dyn Liquid>)>,
    /// Whether the user is in the middle of a drag, after which the scene will load again.
    #[doc(hidden)]
    pub is_hasty: bool,
    /// The particles that stand in for files.
    pub points: NamedPoints,
    /// Compiles the scene's shaders.
    pub shaders: Arc<Shaders>,
    /// One for each instance so far.
    pub(crate) placement_cells: Vec<PlacementCell>,
    pub(crate) keyed: Keyed,
    /// The wakes that are in a world, each with the cell that mirrors it.
    pub(crate) mirrored_wakes: Vec<(Key<Ripples>, Wake)>,
    /// By their parameters as text, which does not tell textures apart.
    materials: HashMap<String, Vec<(Lit, Arc<Material>)>>,
    folder: PathBuf,
    files: Vec<PathBuf>,
    earlier: Cache,
    cache: Cache,
}

impl Loader {
    /// A loader for a scene in `folder`.
    #[allow(deprecated)]
    pub fn new(folder: &Path, shaders: Arc<Shaders>, earlier: Cache) -> Self {
        Self {
            solids: Vec::new(),
            liquids: Vec::new(),
            wakes: Wakes::default(),
            camera: None,
            sun: None,
            lamps: Vec::new(),
            has_clear_body: false,
            is_flat: false,
            has_floor: false,
            tanks: Vec::new(),
            ground: Ground::default(),
            groups: Groups::default(),
            warnings: Vec::new(),
            sights: Vec::new(),
            pickable: Vec::new(),
            is_hasty: false,
            points: NamedPoints::new(),
            shaders,
            keyed: Keyed::default(),
            placement_cells: Vec::new(),
            mirrored_wakes: Vec::new(),
            materials: HashMap::new(),
            folder: folder.into(),
            files: Vec::new(),
            earlier,
            cache: Cache::default(),
        }
    }

    /// Where a path of the scene file leads. The file is watched for changes.
    pub fn path(&mut self, written: &str) -> PathBuf {
        // Scenes travel between systems, and Windows reads either slash.
        let path = self.folder.join(written.replace('\\', "/"));
        self.files.push(path.clone());
        path
    }

    /// Notes files that one of the scene's own has named.
    pub(crate) fn note_files(&mut self, files: &[PathBuf]) {
        self.files.extend_from_slice(files);
    }

    /// What `make` gives, unless this load or the last has made a `T` for the same key.
    pub fn cached<T: Any + Send + Sync>(
        &mut self,
        key: impl Debug,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<Arc<T>> {
        let key = (TypeId::of::<T>(), format!("{key:?}"));
        let known = self.cache.0.get(&key).or_else(|| self.earlier.0.get(&key));
        let value = match known.and_then(|known| known.clone().downcast().ok()) {
            Some(value) => value,
            None => Arc::new(make()?),
        };
        self.cache.0.insert(key, value.clone());
        Ok(value)
    }

    /// Like [`Self::cached`], for what is made from one `source`.
    #[doc(hidden)]
    pub fn derived<S: Any + Send + Sync, T: Any + Send + Sync>(
        &mut self,
        source: &Arc<S>,
        key: impl Debug,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<Arc<T>> {
        // The cache keeps the source alive, so its address cannot come to mean another.
        Ok(self.cached((Arc::as_ptr(source), key), || Ok((source.clone(), Arc::new(make()?))))?.1.clone())
    }

    /// The same for what is made from some solids, as they are placed.
    #[doc(hidden)]
    pub fn of_solids<T: Any + Send + Sync>(
        &mut self,
        solids: &[Solid],
        key: impl Debug,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<Arc<T>> {
        let places = Vec::from_iter(solids.iter().map(|it| (Arc::as_ptr(&it.data), it.instance, it.draw.transform)));
        Ok(self.cached((places, key), || Ok((solids.to_vec(), Arc::new(make()?))))?.1.clone())
    }

    /// What `make` gives; or in a hasty load, what it last gave for the same key, though that may be out of date.
    #[doc(hidden)]
    pub fn hasty<T: Any + Clone + Send + Sync>(
        &mut self,
        key: impl Debug,
        make: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let key = (TypeId::of::<T>(), format!("hasty {key:?}"));
        let last = self.earlier.0.get(&key).filter(|_| self.is_hasty).and_then(|last| last.downcast_ref().cloned());
        let (value, used): (T, Cache) = match last {
            Some(last) => last,
            None => {
                // What it uses is noted, so that the load after a drag still finds all that the drag left alone.
                let before = std::mem::take(&mut self.cache);
                self.earlier.0.extend(before.0.clone());
                let made = make(self);
                let used = std::mem::replace(&mut self.cache, before);
                (made?, used)
            }
        };
        self.cache.0.extend(used.0.clone());
        self.cache.0.insert(key, Arc::new((value.clone(), used)));
        Ok(value)
    }

    /// Reads a file of the scene, unless it is unchanged since it was last read in the same `manner`.
    pub fn read<T: Any + Send + Sync>(
        &mut self,
        written: &str,
        manner: impl Debug,
        read: impl FnOnce(&Path) -> Result<T>,
    ) -> Result<Arc<T>> {
        let path = self.path(written);
        let metadata = crate::files::metadata(&path)?;
        self.cached((&path, metadata.len(), metadata.modified().ok(), manner), || guarded(&path, || read(&path)))
    }

    /// Adds a square of ripples to the world, for the scene's liquids to show, if they have room for another.
    #[allow(deprecated)]
    pub fn add_wake(&mut self, world: &mut World, ripples: Ripples) -> Option<Key<Ripples>> {
        let (cell, key) = (self.wakes.add(ripples.clone())?, world.add(ripples));
        self.mirrored_wakes.push((key, cell));
        Some(key)
    }

    /// Whether an instance moves by its keys, and not by any force.
    #[doc(hidden)]
    pub fn has_keys(&self, instance: usize) -> bool {
        self.keyed.0.iter().any(|(keyed, _)| *keyed == instance)
    }

    /// Puts the meshes that have keys in their first poses, and returns what moves them on.
    #[doc(hidden)]
    pub fn join_keyed_meshes(&mut self, world: &mut World) -> Option<Box<dyn Simulation>> {
        self.keyed.show(world, 0.0);
        (!self.keyed.0.is_empty()).then(|| Box::new(std::mem::take(&mut self.keyed)) as _)
    }

    /// The scene's one material with these parameters.
    pub(crate) fn material(&mut self, lit: Lit) -> Arc<Material> {
        let alike = self.materials.entry(format!("{lit:?}")).or_default();
        alike.iter().find(|(known, _)| *known == lit).map(|(_, material)| material.clone()).unwrap_or_else(|| {
            let material = Arc::new(lit.material());
            alike.push((lit, material.clone()));
            material
        })
    }

    pub(crate) fn new_instance(&mut self) -> (usize, PlacementCell) {
        let cell = PlacementCell::default();
        self.placement_cells.push(cell.clone());
        (self.placement_cells.len() - 1, cell)
    }

    /// The solids of the meshes and model nodes called `name`.
    pub fn solids_named(&self, name: &str) -> Result<Vec<Solid>> {
        let named: Vec<_> =
            self.solids.iter().filter(|solid| solid.names.iter().any(|it| it == name)).cloned().collect();
        if named.is_empty() {
            let nearest = suggestion(name, self.solids.iter().flat_map(|solid| &solid.names).map(String::as_str));
            return Err(Problem::new(format!(
                "no mesh or model node that is still free is called `{name}`. {nearest}"
            )));
        }
        Ok(named)
    }

    /// Like [`Self::solids_named`], and they are no longer drawn.
    pub fn take_solids(&mut self, name: &str) -> Result<Vec<Solid>> {
        let named = self.solids_named(name)?;
        self.solids.retain(|solid| solid.names.iter().all(|it| it != name));
        Ok(named)
    }

    /// Every file that the scene has named.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// What this load has used, for the next.
    pub fn cache(&self) -> Cache {
        self.cache.clone()
    }
}
