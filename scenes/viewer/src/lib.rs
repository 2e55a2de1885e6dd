//! Runs a Meniscus scene in a window
