//! The ways a pass can touch a resource, and what each means to synchronization2.

use ash::vk::{self, AccessFlags2 as Flags, PipelineStageFlags2 as Stages};
use serde::{Serialize, Serializer};

bitflags::bitflags! {
    /// A set of uses of a resource.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Access: u16 {
        /// Read as indices or vertex attributes.
        const VERTEX_INPUT = 1;
        /// Read as the arguments of a dispatch.
        const INDIRECT = 1 << 1;
        /// Read as a texture by a draw.
        const DRAW_SAMPLED = 1 << 2;
        /// Read as a storage resource by a draw.
        const DRAW_READ = 1 << 3;
        /// Read as a texture by a dispatch.
        const COMPUTE_SAMPLED = 1 << 4;
        /// Read as a storage resource by a dispatch.
        const COMPUTE_READ = 1 << 5;
        /// Written, and perhaps read, as a storage resource by a dispatch.
        const COMPUTE_WRITE = 1 << 6;
        /// Drawn into.
        const COLOR_TARGET = 1 << 7;
        /// Tested against, and perhaps written, as depth.
        const DEPTH_TARGET = 1 << 8;
        /// Copied from.
        const COPY_SOURCE = 1 << 9;
        /// Copied into or filled.
        const COPY_TARGET = 1 << 10;
        /// Any use outside the graph: by another frame, or by another resource in the same memory.
        const ANYTHING = 1 << 11;
    }
}

/// How an image is arranged in memory. Buffers are always `General`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "these are Vulkan's image layouts")]
pub enum Layout {
    Undefined,
    General,
    Sampled,
    ColorTarget,
    DepthTarget,
    CopySource,
    CopyTarget,
    Present,
}

/// One barrier on one resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Transition {
    /// The uses that must have finished.
    pub before: Access,
    /// The uses that wait.
    pub after: Access,
    /// The layout before. `Undefined` discards the contents.
    pub from: Layout,
    /// The layout after.
    pub to: Layout,
}

impl Access {
    /// The uses that change a resource.
    pub const WRITES: Self =
        Self::COMPUTE_WRITE.union(Self::COLOR_TARGET).union(Self::DEPTH_TARGET).union(Self::COPY_TARGET);
    const SAMPLED: Self = Self::DRAW_SAMPLED.union(Self::COMPUTE_SAMPLED);
    const STORAGE: Self = Self::DRAW_READ.union(Self::COMPUTE_READ).union(Self::COMPUTE_WRITE);
    const IMAGE_USES: [(Self, Layout, vk::ImageUsageFlags); 6] = [
        (Self::SAMPLED, Layout::Sampled, vk::ImageUsageFlags::SAMPLED),
        (Self::STORAGE, Layout::General, vk::ImageUsageFlags::STORAGE),
        (Self::COLOR_TARGET, Layout::ColorTarget, vk::ImageUsageFlags::COLOR_ATTACHMENT),
        (Self::DEPTH_TARGET, Layout::DepthTarget, vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT),
        (Self::COPY_SOURCE, Layout::CopySource, vk::ImageUsageFlags::TRANSFER_SRC),
        (Self::COPY_TARGET, Layout::CopyTarget, vk::ImageUsageFlags::TRANSFER_DST),
    ];

    /// Whether any of these uses changes the resource.
    pub fn writes(self) -> bool {
        self.intersects(Self::WRITES)
    }

    /// The one image layout that serves all of these uses, if there is one.
    pub fn layout(self) -> Option<Layout> {
        Self::IMAGE_USES.iter().find(|(uses, ..)| uses.contains(self)).map(|&(_, layout, _)| layout)
    }

    pub(crate) fn image_usage(self) -> vk::ImageUsageFlags {
        let used = Self::IMAGE_USES.iter().filter(|(uses, ..)| uses.intersects(self));
        used.fold(vk::ImageUsageFlags::empty(), |all, &(.., usage)| all | usage)
    }

    /// The pipeline stages and memory accesses of these uses.
    pub(crate) fn scope(self) -> (Stages, Flags) {
        self.iter().map(Self::single_scope).fold((Stages::NONE, Flags::NONE), |a, b| (a.0 | b.0, a.1 | b.1))
    }

    fn single_scope(self) -> (Stages, Flags) {
        let draw_shaders = Stages::PRE_RASTERIZATION_SHADERS | Stages::FRAGMENT_SHADER;
        match self {
            Self::VERTEX_INPUT => (Stages::VERTEX_INPUT, Flags::INDEX_READ | Flags::VERTEX_ATTRIBUTE_READ),
            Self::INDIRECT => (Stages::DRAW_INDIRECT, Flags::INDIRECT_COMMAND_READ),
            Self::DRAW_SAMPLED | Self::DRAW_READ => (draw_shaders, Flags::SHADER_READ),
            Self::COMPUTE_SAMPLED | Self::COMPUTE_READ => (Stages::COMPUTE_SHADER, Flags::SHADER_READ),
            Self::COMPUTE_WRITE => (Stages::COMPUTE_SHADER, Flags::SHADER_READ | Flags::SHADER_WRITE),
            Self::COLOR_TARGET => {
                (Stages::COLOR_ATTACHMENT_OUTPUT, Flags::COLOR_ATTACHMENT_READ | Flags::COLOR_ATTACHMENT_WRITE)
            }
            Self::DEPTH_TARGET => (
                Stages::EARLY_FRAGMENT_TESTS | Stages::LATE_FRAGMENT_TESTS,
                Flags::DEPTH_STENCIL_ATTACHMENT_READ | Flags::DEPTH_STENCIL_ATTACHMENT_WRITE,
            ),
            Self::COPY_SOURCE => (Stages::ALL_TRANSFER, Flags::TRANSFER_READ),
            Self::COPY_TARGET => (Stages::ALL_TRANSFER, Flags::TRANSFER_WRITE),
            _ => (Stages::ALL_COMMANDS, Flags::MEMORY_READ | Flags::MEMORY_WRITE),
        }
    }
}

impl Serialize for Access {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter_names().map(|(name, _)| name.to_lowercase()))
    }
}

impl Layout {
    pub(crate) fn vk(self) -> vk::ImageLayout {
        match self {
            Self::Undefined => vk::ImageLayout::UNDEFINED,
            Self::General => vk::ImageLayout::GENERAL,
            Self::Sampled => vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL,
            Self::ColorTarget => vk::ImageLayout::COLOR_ATTACHMENT_OPTIMAL,
            Self::DepthTarget => vk::ImageLayout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
            Self::CopySource => vk::ImageLayout::TRANSFER_SRC_OPTIMAL,
            Self::CopyTarget => vk::ImageLayout::TRANSFER_DST_OPTIMAL,
            Self::Present => vk::ImageLayout::PRESENT_SRC_KHR,
        }
    }
}
