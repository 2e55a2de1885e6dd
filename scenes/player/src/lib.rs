//! Turns a Meniscus scene file into pictures
