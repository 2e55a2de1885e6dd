//! End-to-end and image tests
