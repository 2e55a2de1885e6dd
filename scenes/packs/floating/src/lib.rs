//! Floating rigid bodies for Meniscus.
