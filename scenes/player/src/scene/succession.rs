//! What a scene takes over from the one that it was edited from, so that its first frame is quick.

use std::mem::swap;
use std::sync::Arc;

use serde_json::Value;

use super::Scene;

/// The keys that change how things look, and nothing that they do.
const OUTLOOK: [&str; 8] = ["camera", "duration", "effect", "light", "render", "sky", "still", "sun"];

impl Scene {
    /// Takes over from the scene that it was edited from. That one still works, but may have to catch up.
    #[doc(hidden)]
    pub fn succeed(&mut self, earlier: &mut Self) {
        self.tracer = earlier.tracer.successor(self.is_hasty);
        if self.moves_as(earlier) && !earlier.has_hasty_contents {
            swap(&mut self.contents, &mut earlier.contents);
            swap(&mut self.has_hasty_contents, &mut earlier.has_hasty_contents);
            swap(&mut self.clock, &mut earlier.clock);
            swap(&mut self.bridge, &mut earlier.bridge);
            swap(&mut self.shown, &mut earlier.shown);
        } else if self.ground.has_land() {
            self.clock.skips_from = if self.is_hasty { 0.0 } else { self.duration().max(self.still()).next_up() };
        }
    }

    /// When any file but the scene's own changes, a library is given new shaders.
    fn moves_as(&self, other: &Self) -> bool {
        fn substance(scene: &Scene) -> impl Iterator<Item = (&String, &Value)> {
            scene.value.as_object().into_iter().flatten().filter(|(key, _)| !OUTLOOK.contains(&key.as_str()))
        }
        Arc::ptr_eq(&self.shaders, &other.shaders)
            && self.source.folder == other.source.folder
            && self.settings.render.checkpoints == other.settings.render.checkpoints
            && substance(self).eq(substance(other))
    }
}
