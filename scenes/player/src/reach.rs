//! How far one sees and how far shadows go, unless a scene says. A file may be in millimetres, and a land in kilometres.

use meniscus_frame::Bounds;
use meniscus_pack::Solid;
use serde_json::Value;

use crate::lights::Lights;
use crate::settings::Settings;

/// The least visibility, over the width of what stands on a floor and over that of the lands.
const FLOOR_CLEARNESS: f64 = 100.0;
const LAND_CLEARNESS: f64 = 15.0;
/// The least reach of shadows, over the width of the lands.
const LAND_SHADOWS: f64 = 0.4;

pub fn widen(scene: &Value, on_floor: Option<Bounds>, solids: &[Solid], settings: &mut Settings, lights: &mut Lights) {
    let lands = solids.iter().filter(|solid| solid.is_land()).map(|solid| solid.draw.bounds()).reduce(Bounds::union);
    let [on_floor, lands] = [on_floor, lands].map(|bounds| bounds.map_or(0.0, |it| it.size().max_element()));
    if scene["sky"]["visibility"].is_null() {
        let visibility = (FLOOR_CLEARNESS * on_floor).max(LAND_CLEARNESS * lands);
        lights.lighting.haze = lights.lighting.haze.min(visibility.recip() as f32);
    }
    if scene["render"]["shadow_distance"].is_null() {
        settings.render.shadow_distance = settings.render.shadow_distance.max(LAND_SHADOWS * lands);
    }
}
