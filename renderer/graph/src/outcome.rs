//! What a graph brings back from the GPU.

use std::sync::Arc;
use std::time::Duration;

use bytemuck::Pod;
use glam::{UVec2, Vec4};
use half::f16;
use meniscus_gpu::{Format, Shape, Span};

use crate::error::{Error, Misuse, Result};

/// A claim on one download of a graph.
#[derive(Debug)]
#[must_use = "a download is taken from the outcome with its ticket"]
pub struct Ticket {
    pub(crate) graph: u64,
    pub(crate) number: usize,
}

/// The GPU time of one pass.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PassTime {
    /// The pass's name.
    pub name: Arc<str>,
    /// `None` if the device could not measure it.
    pub span: Option<Span>,
}

/// The results of one graph.
#[derive(Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// Each pass that ran, in order.
    pub passes: Vec<PassTime>,
    /// The CPU time that planning and recording took.
    pub record_time: Duration,
    /// The memory of the transient resources.
    pub transient_bytes: u64,
    /// How much more they would have taken without aliasing.
    pub bytes_saved_by_aliasing: u64,
    /// The memory of the lasting resources that the graph used.
    pub stored_bytes: u64,
    /// The size of all the buffers that it used, transient or not.
    pub buffer_bytes: u64,
    pub(crate) graph: u64,
    pub(crate) downloads: Vec<Download>,
}

impl Outcome {
    pub(crate) fn duplicate(&self) -> Self {
        Self { passes: self.passes.clone(), downloads: self.downloads.clone(), ..*self }
    }

    /// GPU time from the start of the first pass to the end of the last, barriers included.
    pub fn frame_ms(&self) -> Option<f64> {
        self.passes.last()?.span.map(|last| last.start_ms + last.duration_ms)
    }

    /// The download that `ticket` stands for.
    ///
    /// # Panics
    /// If the ticket is from another graph. [`Self::try_take`] returns that as an error.
    #[track_caller]
    pub fn take(&mut self, ticket: Ticket) -> Download {
        self.try_take(ticket).unwrap_or_else(|mistake| panic!("{mistake}"))
    }

    /// The download that `ticket` stands for, unless the ticket is from another graph.
    pub fn try_take(&mut self, ticket: Ticket) -> Result<Download> {
        match self.downloads.get_mut(ticket.number).filter(|_| ticket.graph == self.graph) {
            Some(download) => Ok(Download { shape: download.shape, bytes: std::mem::take(&mut download.bytes) }),
            None => Err(Error::Misuse { pass: "download".into(), misuse: Misuse::ForeignTicket }),
        }
    }
}

/// The contents of a resource. Images are tightly packed: top row first, then by slice or layer, then by level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Download {
    /// The resource's kind and size.
    pub shape: Shape,
    /// Its bytes.
    pub bytes: Vec<u8>,
}

impl Download {
    /// The contents as items of one type.
    pub fn to_vec<T: Pod>(&self) -> Vec<T> {
        bytemuck::pod_collect_to_vec(&self.bytes)
    }

    /// An image's width and height; zero for a buffer.
    pub fn size(&self) -> UVec2 {
        if let Shape::Image(image) = self.shape { image.size() } else { UVec2::ZERO }
    }

    /// An image's texels as stored, widened to four floats. Missing channels read as in a shader.
    pub fn texels(&self) -> Vec<Vec4> {
        let Shape::Image(image) = self.shape else { return Vec::new() };
        let unorm = || self.to_vec::<[u8; 4]>().into_iter().map(|texel| Vec4::from(texel.map(f32::from)) / 255.0);
        match image.format {
            Format::Rgba16Float => {
                self.to_vec::<[f16; 4]>().into_iter().map(|texel| texel.map(f32::from).into()).collect()
            }
            Format::Rgba32Float => self.to_vec(),
            Format::Rg32Float => {
                self.to_vec::<[f32; 2]>().into_iter().map(|[r, g]| Vec4::new(r, g, 0.0, 1.0)).collect()
            }
            Format::R32Float | Format::Depth32Float => {
                self.to_vec().into_iter().map(|r| Vec4::new(r, 0.0, 0.0, 1.0)).collect()
            }
            Format::Bgra8 | Format::Bgra8Srgb => {
                unorm().map(|texel| Vec4::new(texel.z, texel.y, texel.x, texel.w)).collect()
            }
            _ => unorm().collect(),
        }
    }
}
