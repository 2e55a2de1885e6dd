//! The keys of the water pack.

pub mod river;

pub use meniscus_numbers::water::settings::*;
use meniscus_pack::settings;

use self::river::RiverSettings;

settings! {
    pub struct Settings {
        /// Steers the waves, ripples and foam of all water.
        wind: Wind = Wind::default();
        /// Lakes and seas.
        water: Vec<BodySettings> = Vec::new();
        /// Rivers. One whose end lies in a lake or in another river joins it.
        river: Vec<RiverSettings> = Vec::new();
        /// Volumes that water keeps out of.
        mask: Vec<MaskSettings> = Vec::new();
    }

    pub struct MaskSettings {
        /// The name of a mesh or a model's node.
        mesh: String = String::new();
        /// Whether that mesh is still drawn.
        visible: bool = false;
        /// Fills it to the top of its box, as the hull of an open boat needs.
        open: bool = false;
    }
}
