//! The liquids' part in each view's main pass.

use bevy::core_pipeline::prepass::ViewPrepassTextures;
use bevy::ecs::system::SystemParam;
use bevy::pbr::ViewTransmissionTexture;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::view::{ExtractedView, ViewDepthTexture, ViewTarget};
use glam::{DAffine3, DVec2, Vec4Swizzles as _};
use meniscus_numbers::Uniforms;

use super::canvas::Canvas;
use super::field::Field;
use super::light::{Lights, Lit};
use super::panorama::Panoramas;
use super::shadows::Transmittance;
use super::stage::{Built, Stage, Watcher};
use super::view::{Role, View, precise_matrix};
use super::water::ring_indices;
use crate::gpu::{Manner, Passes, Set, Target};

/// In metres. A mirror's projection has the water for its near plane, and so does not say.
const MIRROR_NEAR: f64 = 0.05;

type Parts = (
    &'static ExtractedView,
    &'static ExtractedCamera,
    &'static ViewTarget,
    &'static ViewDepthTexture,
    Option<&'static ViewPrepassTextures>,
    Option<&'static ViewTransmissionTexture>,
);

/// The view that is being drawn.
#[derive(SystemParam)]
pub struct Current<'w, 's> {
    stage: Res<'w, Stage>,
    lights: Lights<'w, 's>,
}

/// One that sees liquids.
struct Watched<'a> {
    entity: Entity,
    /// The main world's.
    camera: Entity,
    watcher: &'a Watcher,
    extracted: &'a ExtractedView,
    exposure: f32,
    canvas: Canvas<'a>,
    transmission: Option<&'a ViewTransmissionTexture>,
}

impl<'a> Watched<'a> {
    fn of<'w: 'a>(stage: &'a Stage, view: ViewQuery<'w, '_, Parts>) -> Option<Self> {
        let (entity, (extracted, own, color, depth, prepass, transmission)) = (view.entity(), view.into_inner());
        let camera = extracted.retained_view_entity.main_entity.id();
        let canvas = Canvas { color, depth, prepass, viewport: extracted.viewport.to_array().into() };
        Some(Self {
            entity,
            camera,
            watcher: stage.cameras.get(&camera)?,
            extracted,
            exposure: own.exposure,
            canvas,
            transmission,
        })
    }

    fn unlit_view(&self, passes: &mut Passes) -> View {
        let (projection, mirror) = (precise_matrix(self.extracted.clip_from_view), self.watcher.mirror);
        let (_, rotation, translation) = self.extracted.world_from_view.to_scale_rotation_translation();
        let pose = DAffine3::from_mat4(precise_matrix(Mat4::from_rotation_translation(rotation, translation)));
        let near = if mirror.is_some() { MIRROR_NEAR } else { -projection.inverse().project_point3(glam::DVec3::Z).z };
        let (role, viewport) = (if mirror.is_some() { Role::Mirror } else { Role::Main }, self.canvas.viewport);
        let uniforms =
            Uniforms::new().value("corner", viewport.xy()).value("has_tone_curve", self.watcher.has_tone_curve);
        let view = View::new(passes.gpu, role, viewport.zw(), pose, projection, near).with(|set| set.values(uniforms));
        mirror.into_iter().fold(view, |view, mirror| view.clipped(mirror.height.into(), mirror.is_above))
    }

    fn view(
        &self,
        passes: &mut Passes,
        current: &Current,
        panoramas: &mut Panoramas,
        shadows: &Option<Transmittance>,
    ) -> View {
        let view = self.unlit_view(passes);
        let lit = Lit {
            view: self.entity,
            origin: view.origin(),
            exposure: self.exposure,
            surroundings: &self.watcher.surroundings,
        };
        let light = current.lights.of(passes, panoramas, &current.stage, lit);
        shadows.iter().fold(view.with(|set| set.and(&light)), |view, shadows| shadows.shade(view))
    }

    fn composite(&mut self, passes: &mut Passes, view: &View, field: &Field, hits: &Set) {
        let (behind, antialias) =
            (self.canvas.captured(passes, view), view.role == Role::Main && self.canvas.target().samples == 4);
        let layer = field.shade(passes, &behind, hits, antialias);
        self.canvas.cover(passes, view, Manner::Surface, "port/composite.frag", &layer);
    }

    /// Where water reads the picture behind it: Bevy's copy, which is made later, or else the capture.
    fn colors(&self, behind: View, capture: &wgpu::Texture) -> View {
        let (viewport, whole) = (self.canvas.viewport.as_dvec4(), self.canvas.color.main_texture().size());
        let whole = DVec2::new(whole.width.into(), whole.height.into());
        behind.with(|set| match self.transmission {
            Some(copy) => {
                let place = Uniforms::new().array("color_place", [viewport.zw() / whole, viewport.xy() / whole]);
                set.view("engine_color", &copy.view).values(place)
            }
            None => set.texture("engine_color", capture).values(Uniforms::new().array("color_place", [DVec2::ONE])),
        })
    }
}

pub fn before_water(current: Current, view: ViewQuery<Parts>, mut built: ResMut<Built>, mut context: RenderContext) {
    let Some(mut watched) = Watched::of(&current.stage, view) else { return };
    let Built { gpu, fields, shadows, seas, panoramas, reflections, draws, found, ring_indices: indices } = &mut *built;
    let (stage, watcher, passes) =
        (&current.stage, watched.watcher, &mut Passes { gpu, encoder: context.command_encoder() });
    let view = watched.view(passes, &current, panoramas, shadows);
    if shadows.is_some() {
        let solids = watched.canvas.captured(passes, &view);
        watched.canvas.cover(passes, &solids, Manner::Filter, "port/shadows.frag", &Set::new());
    }
    if stage.sky.is_some() {
        watched.canvas.cover(passes, &view, Manner::Backdrop, "port/sky.frag", &Set::new());
    }

    let is_seen = |&index: &usize| {
        let (field, layers) = &fields[index];
        layers.intersects(&watcher.layers)
            && watcher.mirror.is_none_or(|it| field.reaches(it.height.into(), it.is_above))
    };
    let (mut seen, eye) = (Vec::from_iter((0..fields.len()).filter(is_seen)), view.origin());
    let distance = |index: &usize| fields[*index].0.bounds().center().distance(eye);
    seen.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
    *found = seen.into_iter().map(|index| (index, fields[index].0.trace(passes, &view))).collect();

    let waters =
        stage.waters.iter().filter(|(_, layers)| watcher.mirror.is_none() && layers.intersects(&watcher.layers));
    let waters = Vec::from_iter(waters.map(|(surface, _)| surface));
    for surface in &waters {
        let (is_above, swing) = (eye.y >= surface.center.y, surface.body.waves.scale.swing);
        let limit = surface.center.y + if is_above { swing } else { -swing };
        let beyond = View { role: Role::Beyond, ..view.clone().clipped(limit, !is_above) };
        for (index, hits) in found.iter().filter(|(index, _)| fields[*index].0.reaches(limit, !is_above)) {
            watched.composite(passes, &beyond, &fields[*index].0, hits);
        }
    }
    if waters.is_empty() {
        return;
    }
    indices.get_or_insert_with(|| ring_indices(&passes.gpu.device));
    let behind = watched.canvas.captured(passes, &view);
    let behind = watched.colors(behind, &passes.gpu.store.texture("scene_color", crate::gpu::Shape::color(view.size)));
    for surface in waters {
        let key = (watched.camera, (surface.center.y as f32).to_bits());
        let reflection = reflections.get(&key).filter(|_| surface.body.mirror_scale().is_some());
        let mirror = Uniforms::new().value("has_reflection", true).value("mirror_height", surface.center.y - eye.y);
        let view = reflection
            .iter()
            .fold(behind.clone(), |view, it| view.with(|set| set.texture("reflection", it).values(mirror.clone())));
        let draw = surface.prepare(passes, &view, watched.canvas.target(), seas.get(&surface.entity), stage.time);
        draws.insert((watched.entity, surface.entity), draw);
    }
}

pub fn after_water(current: Current, view: ViewQuery<Parts>, mut built: ResMut<Built>, mut context: RenderContext) {
    let Some(mut watched) = Watched::of(&current.stage, view).filter(|_| !built.found.is_empty()) else { return };
    let Built { gpu, fields, shadows, panoramas, found, .. } = &mut *built;
    let passes = &mut Passes { gpu, encoder: context.command_encoder() };
    let view = watched.view(passes, &current, panoramas, shadows);
    watched.canvas.prepass = None;
    found.drain(..).for_each(|(index, hits)| watched.composite(passes, &view, &fields[index].0, &hits));
}

pub fn keep_reflection(
    stage: Res<Stage>,
    view: ViewQuery<Parts>,
    mut built: ResMut<Built>,
    mut context: RenderContext,
) {
    let Some((mirror, mut watched)) = Watched::of(&stage, view).and_then(|it| Some((it.watcher.mirror?, it))) else {
        return;
    };
    let Built { gpu, reflections, .. } = &mut *built;
    let passes = &mut Passes { gpu, encoder: context.command_encoder() };
    let view = watched.unlit_view(passes);
    watched.canvas.prepass = None;
    let reflection = watched.canvas.reflection(passes, &view, &format!("{} reflection", watched.camera));
    reflections.insert((mirror.of, mirror.height.to_bits()), reflection);
}

pub fn tone(stage: Res<Stage>, view: ViewQuery<Parts>, mut built: ResMut<Built>, mut context: RenderContext) {
    let Some(Watched { canvas, .. }) = Watched::of(&stage, view).filter(|it| it.watcher.has_tone_curve) else { return };
    let (images, passes) =
        (canvas.color.post_process_write(), &mut Passes { gpu: &mut built.gpu, encoder: context.command_encoder() });
    let (own, target) = (Set::new().view("radiance", images.source), Target { samples: 1, ..canvas.target() });
    let prepared = passes.prepare(&own, target, Manner::Picture, "port/tone.frag", &[], &own);
    let color = wgpu::RenderPassColorAttachment {
        view: images.destination,
        depth_slice: None,
        resolve_target: None,
        ops: default(),
    };
    let mut pass = passes
        .encoder
        .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(color)], ..default() });
    prepared.bind(&mut pass);
    pass.draw(0..3, 0..1);
}
