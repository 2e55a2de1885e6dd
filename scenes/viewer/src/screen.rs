//! From a scene's graph and egui's shapes to the window.

use std::sync::Arc;

use glam::UVec2;
use meniscus_gpu::window::{Acquired, Overlay, Swapchain};
use meniscus_gpu::{DeviceOptions, Shaders};
use meniscus_graph::{Executor, Graph};
use meniscus_player::{Error, Result};
use winit::window::Window;

use crate::session::Session;

pub struct Screen {
    /// Made for the format of the first image.
    overlay: Option<Overlay>,
    pub executor: Executor,
    swapchain: Swapchain,
    window: Arc<Window>,
}

impl Screen {
    pub fn new(window: Arc<Window>, options: &DeviceOptions) -> Result<Self> {
        let swapchain = Swapchain::open(window.clone(), options)?;
        Ok(Self { overlay: None, executor: Executor::new(swapchain.device().clone())?, swapchain, window })
    }

    pub fn acquire(&mut self, size: UVec2, vsync: bool) -> Result<Option<Acquired>> {
        // The last frame's targets will not be needed again, and its commands keep the window's old images alive.
        if self.swapchain.needs_new_chain(size, vsync) {
            self.executor.trim()?;
        }
        Ok(self.swapchain.acquire(size, vsync)?)
    }

    /// Draws and presents a frame. If the scene cannot be drawn, the last good one is, or else nothing.
    pub fn show(
        &mut self,
        target: Acquired,
        context: &egui::Context,
        mut output: egui::FullOutput,
        session: &mut Session,
    ) -> Result<()> {
        let mut textures = std::mem::take(&mut output.textures_delta);
        let overlay = match &mut self.overlay {
            Some(overlay) => Ok(overlay),
            none => {
                Overlay::new(self.swapchain.device(), target.image.desc().format).map(|overlay| none.insert(overlay))
            }
        };
        let overlay = overlay.and_then(|overlay| overlay.update(&mut textures).map(|()| overlay));
        textures.clear();
        let (overlay, shapes) = (overlay?, context.tessellate(output.shapes, output.pixels_per_point));

        loop {
            let submitted = session.declare(&mut self.executor).and_then(|declared| {
                let (graph, picture) = declared.unzip();
                let mut graph =
                    graph.unwrap_or_else(|| Graph::new(&Arc::new(Shaders::default()), self.executor.capabilities()));
                let mut window = graph.external("window", &target.image);
                meniscus_frame::present_within(&mut graph, picture, &mut window, session.corner, session.size);
                Ok::<_, Error>(self.executor.submit_then(graph, |commands| {
                    overlay.draw(commands, &target.image, &shapes, output.pixels_per_point)?;
                    target.finish(commands);
                    Ok(())
                })?)
            });
            match submitted {
                Ok(outcome) => {
                    session.shown(outcome);
                    // Wayland then asks for the next frame only when it will show it. Presenting to a hidden window would block.
                    if session.vsync {
                        self.window.pre_present_notify();
                    }
                    return Ok(self.swapchain.present(target)?);
                }
                Err(error) => session.recover(error)?,
            }
        }
    }
}
