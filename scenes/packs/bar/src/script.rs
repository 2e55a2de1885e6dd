//! What happens to a glass, and when. Scene files and players write the same events.

use std::sync::Arc;

use crate::cup::Cup;
use crate::drinks::Drink;
use crate::settings::{BarSettings, Garnish};

/// The seconds that a drink takes from the bottle to the cup.
pub const STREAM_FALL: f64 = 0.2;
/// The seconds that a cube or a garnish takes to settle.
pub const DROP_FALL: f64 = 0.45;
/// The seconds in which the default flow fills a cup.
const FILLING_TIME: f64 = 5.0;

#[derive(Clone, Copy, Debug)]
pub struct Pour {
    pub drink: Drink,
    /// Millilitres a second.
    pub flow: f64,
    /// Infinite while a player holds the bottle.
    pub seconds: f64,
}

#[derive(Clone, Debug)]
pub enum Event {
    CleanCup(Arc<Cup>),
    Line(f64),
    Order(Garnish),
    Cube,
    Garnish(Garnish),
    Pour(Pour),
    Serve,
}

#[derive(Clone, Debug)]
pub struct Script {
    pub bar: Arc<BarSettings>,
    pub first_cup: Arc<Cup>,
    /// In order of time.
    pub events: Vec<(f64, Event)>,
}

impl Script {
    /// Adds an event, no earlier than the last one, and returns its time.
    pub fn push(&mut self, time: f64, event: Event) -> f64 {
        let time = self.events.last().map_or(time, |last| time.max(last.0));
        self.events.push((time, event));
        time
    }

    /// Ends any pour at `time`.
    pub fn stop_pouring(&mut self, time: f64) {
        for (start, event) in &mut self.events {
            if let Event::Pour(pour) = event {
                pour.seconds = pour.seconds.min((time - *start).max(0.0));
            }
        }
    }

    pub fn flow_into(&self, cup: &Cup) -> f64 {
        self.bar.flow.unwrap_or(cup.profile.volume_below(cup.profile.brim) / FILLING_TIME)
    }
}

#[cfg(test)]
pub mod tests {
    use std::sync::LazyLock;

    use meniscus_pack::{Cache, Loader};

    use super::*;
    use crate::cup::SHIPPED;

    /// A loader that already has the shipped cups.
    pub fn loader() -> Loader {
        static CUPS: LazyLock<Cache> = LazyLock::new(|| {
            let mut loader = Loader::new("".as_ref(), Arc::default(), Cache::default());
            SHIPPED.iter().for_each(|cup| drop(Cup::load(cup.name, &mut loader).unwrap()));
            loader.cache()
        });
        Loader::new("".as_ref(), Arc::default(), CUPS.clone())
    }

    pub fn script(glass: serde_json::Value) -> Script {
        Script::load(&serde_json::from_value(glass).unwrap(), &Arc::default(), &mut loader()).unwrap()
    }
}
