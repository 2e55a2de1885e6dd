//! The GPU timestamp harness of Meniscus
