//! What to render of a scene, and the pixels that come back.

use std::collections::BTreeSet;

use glam::UVec2;
use meniscus_frame::{Camera, Transport, inspect};
use meniscus_graph::{Download, Graph, Image};

use crate::error::{Error, Result};

/// Frame n is at n / `FRAME_RATE` seconds.
pub const FRAME_RATE: f64 = 60.0;
pub(crate) const MAX_SIDE: u32 = 16_384;
/// About thirty years, in seconds.
const MAX_TIME: f64 = 1e9;

/// What to render of a scene.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shot {
    /// The picture's size in pixels.
    pub size: UVec2,
    /// Seconds from the scene's start.
    pub time: f64,
    /// Replaces the scene's own camera.
    pub camera: Option<Camera>,
    /// Asks for [`Frame::depth`].
    pub depth: bool,
    /// Asks for [`Frame::radiance`].
    pub radiance: bool,
    /// Shows the graph's image of this name in place of the picture.
    pub inspect: Option<String>,
    /// Replaces the scene's `render.quality`.
    pub transport: Option<Transport>,
    /// Replaces the scene's `render.samples`.
    pub samples: Option<u32>,
    /// Asks for [`Frame::matte`] and [`Frame::normal`], which only rays give.
    pub layers: bool,
    /// Whether a declared frame of rays builds on those declared before, as a window's does.
    pub live: bool,
}

/// The pixels of one shot, as [`Picture`](meniscus_frame::Picture) describes them.
#[derive(Debug)]
#[non_exhaustive]
pub struct Frame {
    /// The finished picture.
    pub display: Download,
    /// Linear light, if the shot asked for it.
    pub radiance: Option<Download>,
    /// Linear depth, if the shot asked for it.
    pub depth: Option<Download>,
    /// Coverage, the liquid's mask and motion, if the shot asked for layers. A transparent scene has the first two anyway.
    pub matte: Option<Download>,
    /// The normal at each pixel's centre, if the shot asked for layers.
    pub normal: Option<Download>,
}

impl Shot {
    /// The finished picture through the scene's camera.
    pub fn new(size: UVec2, time: f64) -> Self {
        Self {
            size,
            time,
            camera: None,
            depth: false,
            radiance: false,
            inspect: None,
            transport: None,
            samples: None,
            layers: false,
            live: false,
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.size.min_element() == 0 || self.size.max_element() > MAX_SIDE {
            return Err(Error::Input(format!("a picture's sides must be from 1 to {MAX_SIDE} pixels")));
        }
        check_time(self.time)
    }

    pub(crate) fn inspected(&self, graph: &mut Graph) -> Result<Option<Image>> {
        let Some(name) = &self.inspect else { return Ok(None) };
        inspect(graph, name).map(Some).ok_or_else(|| {
            let known = Vec::from_iter(graph.images().map(|(name, _)| name).collect::<BTreeSet<_>>());
            Error::Input(format!("this frame has no image `{name}`. It has {}", known.join(", ")))
        })
    }
}

pub(crate) fn check_time(time: f64) -> Result<()> {
    if !(0.0..=MAX_TIME).contains(&time) {
        return Err(Error::Input(format!("the time must be from 0 to {MAX_TIME} seconds, not {time}")));
    }
    Ok(())
}
