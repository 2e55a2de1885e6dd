//! Blended liquid orbs for Meniscus
