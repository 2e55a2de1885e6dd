//! Drinks in a glass for Meniscus.
