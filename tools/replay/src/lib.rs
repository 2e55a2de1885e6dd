//! Replays a Meniscus port kit on wgpu.
