//! A saved picture: its samples in turn, each a submission of its own.

use meniscus_frame::{Exposure, Transport};
use meniscus_graph::Executor;

use super::Scene;
use crate::error::{Error, Result};
use crate::shot::{FRAME_RATE, Frame, Shot};

impl Scene {
    /// Renders a shot and waits for its pixels. It depends on no earlier frame.
    pub fn render(&mut self, executor: &mut Executor, shot: &Shot) -> Result<Frame> {
        self.render_counting(executor, shot, &mut || Ok(()))
    }

    /// How many samples of each pixel [`Self::render`] takes.
    pub fn samples(&self, shot: &Shot) -> u32 {
        match self.transport(shot) {
            transport if transport == Transport::Captured || shot.inspect.is_some() => 1,
            transport => shot.samples.unwrap_or(self.settings.render.samples(transport)).max(1),
        }
    }

    /// Calls `progress` after each sample.
    pub(crate) fn render_counting(
        &mut self,
        executor: &mut Executor,
        shot: &Shot,
        progress: &mut dyn FnMut() -> Result<()>,
    ) -> Result<Frame> {
        if shot.layers {
            self.note_frame_before(executor, shot)?;
        }
        let (count, mut centres) = (self.samples(shot), (None, None));
        for number in 0.. {
            let (is_first, is_last) = (number == 0, number + 1 == count);
            let time = shot.time + self.settings.camera.shutter * f64::from(number) / f64::from(count);
            let sample = Shot { time, depth: shot.depth && is_first, live: false, ..shot.clone() };
            let exposure = if count == 1 { Exposure::Single } else { Exposure::Sample(number, count) };
            let (mut graph, picture) = self.expose(executor, &sample, exposure)?;

            // Only the first sample goes through the pixels' centres.
            let wanted = [
                Some(picture.display).filter(|_| is_last),
                Some(picture.radiance).filter(|_| is_last && shot.radiance),
                picture.matte.filter(|_| is_last),
                picture.depth.filter(|_| sample.depth),
                picture.normal.filter(|_| is_first && shot.layers),
            ];
            let tickets = wanted.map(|image| image.map(|image| graph.download(image)));
            if tickets.iter().all(Option::is_none) {
                executor.submit_aside(graph)?;
            } else {
                let mut outcome = executor.run(graph)?;
                let [display, radiance, matte, depth, normal] = tickets.map(|it| it.map(|ticket| outcome.take(ticket)));
                centres = if is_first { (depth, normal) } else { centres };
                if let Some(display) = display {
                    return Ok(Frame { display, radiance, matte, depth: centres.0, normal: centres.1 });
                }
            }
            progress()?;
        }
        unreachable!("the last sample has a picture")
    }

    /// Motion is measured from the frame before. Nothing reads this one's picture, so no ray is traced for it.
    fn note_frame_before(&mut self, executor: &mut Executor, shot: &Shot) -> Result<()> {
        if self.transport(shot) == Transport::Captured {
            return Err(Error::Input("only rays give layers. Add `--set render.quality=traced`".into()));
        }
        self.tracer.forget_motion();
        let before = Shot { time: (shot.time - FRAME_RATE.recip()).max(0.0), layers: false, ..shot.clone() };
        let (graph, _) = self.expose(executor, &before, Exposure::Single)?;
        Ok(executor.submit_aside(graph)?)
    }
}
