//! Where the meshes are in this frame: the instances of `rays/solids.glsl`, and the tree over them.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DAffine3, DMat3, DMat4, DVec3};
use meniscus_geometry::Bounds;
use meniscus_graph::{Bindings, Graph, Input};

use super::shelves::never_empty;
use super::stock::{Entry, Look, Model, Stock, role};
use crate::stage::tree::{Care, Extent, Link, Tree};
use crate::stage::{Batch, Draw, Form, Phase, Refractor, Stage};
use crate::view::{Camera, Lens};

/// Instances are placed about the nearest point to the camera on a grid this wide, in metres. So they stay precise, and
/// seldom change as it moves.
const ANCHOR_GRID: f64 = 64.0;

pub(super) type Place = (DAffine3, f32);

/// An `Instance` of `rays/solids.glsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    to_local: [[f32; 4]; 3],
    root: Link,
    roles: u32,
    coat: u32,
    first_vertex: u32,
    axes: [[f32; 4]; 3],
}

/// Where the copies of a stage's models are. A batch's never move, so a frame need not look at each.
#[derive(Default)]
struct Layout {
    single: Vec<Place>,
    batches: Vec<Batch>,
}

impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        self.single == other.single
            && self.batches.len() == other.batches.len()
            && std::iter::zip(&self.batches, &other.batches).all(|(own, other)| own.is_placed_as(other))
    }
}

/// What a scene has from the one that it was edited from.
#[derive(Clone, Default)]
pub(super) struct Legacy {
    pub stock: Option<Arc<Stock>>,
    pub care: Care,
}

/// What is kept from frame to frame. The tree is built when the models change, and refitted when they move.
pub(super) struct Solids {
    pub stock: Arc<Stock>,
    /// Round the glass that casts a shadow.
    pub glass: Option<Bounds>,
    all_glass: Option<Bounds>,
    layout: Layout,
    /// Of all the copies in turn.
    places: Arc<[Place]>,
    anchor: DVec3,
    tree: Option<Tree>,
    instances: Vec<Instance>,
    /// The tree and the instances on the GPU, while nothing moves.
    at_rest: Option<Bindings>,
}

impl Solids {
    /// Brings `kept` up to a stage, and returns it with its set 3. `sheets` has each one's medium.
    pub fn update<'a>(
        kept: &'a mut Option<Self>,
        legacy: &mut Legacy,
        graph: &mut Graph,
        stage: &Stage,
        sheets: &[(u32, &Refractor)],
    ) -> (&'a Self, Bindings) {
        let (models, layout) = survey(stage, sheets);
        let outdated = kept.take_if(|solids| solids.stock.models != models);
        let earlier = outdated.map(|solids| solids.stock).or(legacy.stock.take());
        let solids = kept.get_or_insert_with(|| Self {
            stock: Arc::new(Stock::new(models, earlier.as_deref(), legacy.care, graph.capabilities().largest_buffer)),
            glass: None,
            all_glass: None,
            layout: Layout::default(),
            places: Arc::default(),
            anchor: DVec3::NAN,
            tree: None,
            instances: Vec::new(),
            at_rest: None,
        });

        let anchor = (stage.camera.position / ANCHOR_GRID).round() * ANCHOR_GRID;
        let is_moving = solids.tree.is_some() && solids.layout != layout;
        if solids.anchor != anchor || is_moving {
            solids.places =
                layout.single.iter().copied().chain(layout.batches.iter().flat_map(Batch::places)).collect();
            (solids.anchor, solids.layout, solids.at_rest) = (anchor, layout, None);
            solids.place(legacy.care);
        }
        let tree = solids.tree.as_ref().expect("they have been placed");
        let placed = if is_moving {
            let boxes = upload(graph, "rays.scene_boxes", &tree.nodes);
            Bindings::new()
                .read("scene_boxes", boxes)
                .read("instances", upload(graph, "rays.instances", &solids.instances))
        } else {
            let stored = || {
                let boxes = Bindings::new().read("scene_boxes", &never_empty("rays.scene_boxes", &tree.nodes));
                boxes.read("instances", &never_empty("rays.instances", &solids.instances))
            };
            solids.at_rest.get_or_insert_with(stored).clone()
        };
        let placed = placed.value("about_anchor", stage.camera.position - anchor).value("scene_root", tree.root.0);
        (solids, placed.and(&solids.stock.bindings(graph)))
    }

    /// Whether any of a camera's rays may start in glass.
    pub fn may_be_in_glass(&self, camera: &Camera) -> bool {
        let is_near =
            |Bounds { min, max }| camera.position.clamp(min, max).distance(camera.position) < 4.0 * camera.near;
        self.all_glass.is_some_and(|glass| matches!(camera.lens, Lens::Orthographic(_)) || is_near(glass))
    }

    /// Where all the copies are.
    pub fn places(&self) -> &Arc<[Place]> {
        &self.places
    }

    /// The `Retreats` of `rays/motion.comp` to `earlier` places, about `origin`. `None` if nothing has moved.
    pub fn retreats(&self, graph: &mut Graph, earlier: &Arc<[Place]>, origin: DVec3) -> Option<Input> {
        let has_moved = !Arc::ptr_eq(earlier, &self.places) && earlier.len() == self.places.len();
        let retreat = |(then, now): (&Place, &Place)| {
            let [then, now] = [then, now].map(|(transform, _)| DAffine3::from_translation(-origin) * *transform);
            let way = (DMat4::from(then * now.inverse()) - DMat4::IDENTITY).as_mat4();
            [0, 1, 2].map(|row| if way.is_finite() && then != now { way.row(row).to_array() } else { [0.0; 4] })
        };
        has_moved
            .then(|| upload(graph, "rays.retreats", &Vec::from_iter(earlier.iter().zip(&*self.places).map(retreat))))
    }

    fn place(&mut self, care: Care) {
        let copies = |(model, entry): (&Model, &Entry)| std::iter::repeat_n(*entry, model.copies);
        let entries = std::iter::zip(&self.stock.models, &self.stock.entries).flat_map(copies);
        let to_anchor = DAffine3::from_translation(-self.anchor);
        let (instances, extents): (Vec<_>, Vec<_>) =
            entries.zip(&*self.places).map(|(entry, &(place, damp))| instance(entry, to_anchor * place, damp)).unzip();

        [self.glass, self.all_glass] = [role::BENDS_SUNLIGHT, role::GLASS].map(|role| {
            let members = std::iter::zip(&instances, &extents).filter(|(it, _)| it.roles & role != 0);
            Bounds::around(members.flat_map(|(_, extent)| extent.map(|corner| self.anchor + corner.as_dvec3())))
        });
        self.tree.get_or_insert_with(|| Tree::of_single_items(&extents, care)).refit(&extents);
        self.instances = instances;
    }
}

/// The models of a stage, in the order of their places.
fn survey(stage: &Stage, sheets: &[(u32, &Refractor)]) -> (Vec<Model>, Layout) {
    let model = |draw: &Draw, copies| {
        let is_opaque = draw.can_be_culled() && draw.material.phase == Phase::Opaque;
        let look = draw.traceable().cloned().map(Look::Standard).or(is_opaque.then_some(Look::Unknown))?;
        Some(Model { outline: draw.mesh.outline.clone()?, look, casts_shadow: draw.casts_shadow, copies })
    };
    let hull = |(medium, sheet): &(u32, &Refractor)| {
        let Form::Hull(mesh, origin) = &sheet.form else { return None };
        let model = Model { outline: mesh.outline.clone()?, look: Look::Hull(*medium), casts_shadow: false, copies: 1 };
        Some((model, (DAffine3::from_translation(*origin), 0.0)))
    };
    let draws = stage.draws.iter().filter_map(|draw| Some((model(draw, 1)?, (draw.transform, draw.damp_shift))));
    let (single_models, single): (Vec<_>, _) = draws.chain(sheets.iter().filter_map(hull)).unzip();
    let batches = stage.batches.iter().filter_map(|it| Some((model(it.pattern(), it.places().len())?, it.clone())));
    let (batch_models, batches): (Vec<_>, _) = batches.unzip();
    ([single_models, batch_models].concat(), Layout { single, batches })
}

/// One that has no area or no place gets no roles, so that no ray meets it.
fn instance(entry: Entry, transform: DAffine3, damp_shift: f32) -> (Instance, Extent) {
    let linear = thickened(transform.matrix3);
    let (rows, axes, place) =
        (linear.inverse().transpose().as_mat3(), linear.as_mat3(), transform.translation.as_vec3());
    let own = Bounds { min: entry.extent[0].as_dvec3(), max: entry.extent[1].as_dvec3() };
    let Bounds { min, max } = own.transformed(DAffine3::from_mat3_translation(linear, transform.translation));
    let margin = 1e-6 * min.abs().max(max.abs());
    let extent = [(min - margin).as_vec3(), (max + margin).as_vec3()];
    if entry.roles == 0 || !(rows.is_finite() && extent.iter().all(|corner| corner.is_finite())) {
        return (Zeroable::zeroed(), Zeroable::zeroed());
    }
    let Entry { root, roles, coat, first_vertex, .. } = entry;
    let to_local = [0, 1, 2].map(|axis| rows.col(axis).extend(place[axis]).to_array());
    let axes = [0, 1, 2].map(|axis| axes.col(axis).extend(damp_shift).to_array());
    (Instance { to_local, root, roles, coat, first_vertex, axes }, extent)
}

/// Gives a flattened transform the hair's breadth that it needs to have an inverse.
fn thickened(mut linear: DMat3) -> DMat3 {
    for axis in 0..3 {
        let across = linear.col((axis + 1) % 3).cross(linear.col((axis + 2) % 3));
        if linear.col(axis) == DVec3::ZERO {
            *linear.col_mut(axis) = 1e-6 * across / across.length().sqrt();
        }
    }
    linear
}

fn upload<T: Pod>(graph: &mut Graph, name: &str, items: &[T]) -> Input {
    if items.is_empty() {
        return (&never_empty(name, items)).into();
    }
    let mut buffer = graph.buffer(name, size_of_val(items) as u64);
    graph.upload("rays.refit", &mut buffer, items);
    buffer.into()
}
