//! What a Meniscus content pack is written against
