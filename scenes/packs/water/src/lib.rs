//! Seas and lakes for Meniscus
