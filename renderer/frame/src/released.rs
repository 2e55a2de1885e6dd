//! The paths under which the first release offered what now lives in `meniscus-props`. The frame itself uses none.

/// Plain meshes. Each fills the cube from -0.5 to 0.5, so that a scale gives its full extents.
pub mod shapes {
    use meniscus_geometry::MeshData;
    pub use meniscus_geometry::shapes::*;

    #[deprecated = "use `meniscus_props::rock`"]
    #[doc(hidden)]
    pub fn rock(seed: u32) -> MeshData {
        meniscus_props::rock(seed)
    }

    #[deprecated = "use `meniscus_props::terrain`"]
    #[doc(hidden)]
    pub fn terrain(seed: u32) -> MeshData {
        meniscus_props::terrain(seed)
    }

    #[deprecated = "use `meniscus_props::island`"]
    #[doc(hidden)]
    pub fn island(seed: u32) -> MeshData {
        meniscus_props::island(seed)
    }
}

#[doc(hidden)]
pub mod boats {
    use meniscus_geometry::MeshData;

    #[deprecated = "use `meniscus_props::boats::rowing`"]
    #[doc(hidden)]
    pub fn rowing() -> MeshData {
        meniscus_props::boats::rowing()
    }

    #[deprecated = "use `meniscus_props::boats::paper`"]
    #[doc(hidden)]
    pub fn paper() -> MeshData {
        meniscus_props::boats::paper()
    }
}
