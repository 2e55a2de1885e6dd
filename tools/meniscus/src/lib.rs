//! A liquid renderer on explicit Vulkan
