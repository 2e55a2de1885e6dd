//! The game: buttons that write into a glass's script.

use std::sync::Arc;

use meniscus_frame::noise::random;
use meniscus_pack::Press;
use meniscus_pack::schema::to_value;

use crate::contents::Contents;
use crate::cup::Cup;
use crate::drinks::{self, Drink};
use crate::script::{Event, Pour, Script};
use crate::settings::Garnish;

const GARNISHES: [Garnish; 5] = [Garnish::None, Garnish::Lemon, Garnish::Lime, Garnish::Cherry, Garnish::Olive];
/// The lowest and highest line that a customer asks for.
const LINES: [f64; 2] = [0.45, 0.85];

pub struct Player {
    cups: Vec<Arc<Cup>>,
    /// The one in hand is first.
    bottles: Vec<(String, Drink)>,
    orders_taken: u32,
    is_pouring: bool,
}

pub fn name(garnish: Garnish) -> String {
    to_value(&garnish).as_str().unwrap_or_default().into()
}

/// The item after the one that `is_current`, round and round.
fn next<T: Clone>(items: &[T], is_current: impl Fn(&T) -> bool) -> T {
    items[items.iter().position(is_current).map_or(0, |index| (index + 1) % items.len())].clone()
}

impl Player {
    pub fn new(cups: &[Arc<Cup>], script: &Script) -> Self {
        let mut cups = cups.to_vec();
        if !cups.iter().any(|cup| Arc::ptr_eq(cup, &script.first_cup)) {
            cups.push(script.first_cup.clone());
        }
        Self { cups, bottles: drinks::menu(&script.bar.drinks), orders_taken: 0, is_pouring: false }
    }

    /// Offers one frame's buttons, each with a label and a key, and does what they say.
    pub fn play(&mut self, script: &mut Script, time: f64, mut button: impl FnMut(&str, &str) -> Press) {
        let now = Contents::at(script, time);
        let mut events = Vec::new();
        let mut is_pressed = |label: &str, key| button(label, key) == Press::Began;
        if is_pressed("New order", "N") {
            events.extend(self.take_order(&now));
        }
        if is_pressed(&format!("Cup: {}", now.cup.name), "C") {
            events.push(Event::CleanCup(next(&self.cups, |cup| Arc::ptr_eq(cup, &now.cup))));
        }
        if is_pressed(if now.ice.is_full() { "Ice: full" } else { "Add ice" }, "X") {
            events.push(Event::Cube);
        }
        let garnish = if now.is_served { Garnish::None } else { now.garnish.1 };
        if is_pressed(&format!("Garnish: {}", name(garnish)), "F") {
            events.push(Event::Garnish(next(&GARNISHES, |known| *known == garnish)));
        }
        if is_pressed(&format!("Bottle: {}", self.bottles[0].0), "T") {
            self.bottles.rotate_left(1);
        }
        let was_pouring = std::mem::replace(&mut self.is_pouring, button("Hold to pour", "B") != Press::Idle);
        if self.is_pouring && !was_pouring {
            let cup = if let Some(Event::CleanCup(cup)) = events.last() { cup } else { &now.cup };
            let flow = script.flow_into(cup);
            events.push(Event::Pour(Pour { drink: self.bottles[0].1, flow, seconds: f64::INFINITY }));
        }
        // A drink that has been judged cannot be mended: the next thing done starts a clean one.
        if now.is_served && !events.is_empty() {
            events.insert(0, Event::CleanCup(now.cup.clone()));
        }
        if button("Serve", "Enter") == Press::Began {
            events.push(Event::Serve);
        }

        let is_bottle_down = events.iter().any(|it| matches!(it, Event::CleanCup(_) | Event::Pour(_) | Event::Serve));
        if is_bottle_down || (was_pouring && !self.is_pouring) {
            script.stop_pouring(time);
        }
        if !events.is_empty() {
            // The player takes over from whatever was to come.
            script.events.retain(|(start, _)| *start <= time);
            script.events.extend(events.into_iter().map(|event| (time, event)));
        }
    }

    fn take_order(&mut self, now: &Contents) -> [Event; 3] {
        self.orders_taken += 1;
        let [height, fruit] = [0, 1].map(|index| f64::from(random(self.orders_taken, index)));
        let garnish = GARNISHES[1 + (fruit * (GARNISHES.len() - 1) as f64) as usize];
        [
            Event::CleanCup(now.cup.clone()),
            Event::Line(LINES[0] + height * (LINES[1] - LINES[0])),
            Event::Order(garnish),
        ]
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::score::Score;
    use crate::script::tests::{loader, script};

    #[test]
    fn playing_takes_over_and_gives_what_the_same_script_gives() {
        let mut played = script(json!({ "line": 0.6, "script": [{ "time": 8, "pour": "wine", "ml": 500 }] }));
        let mut player = Player::new(&[Cup::load("stemmed", &mut loader()).unwrap()], &played);
        let presses =
            [("C", 10..11), ("X", 20..21), ("X", 50..51), ("F", 60..61), ("B", 120..240), ("Enter", 300..301)];
        for frame in 0..400 {
            player.play(&mut played, f64::from(frame) / 60.0, |_, key| {
                let down = presses.iter().find(|(known, frames)| *known == key && frames.contains(&frame));
                down.map_or(Press::Idle, |(_, frames)| if frames.start == frame { Press::Began } else { Press::Held })
            });
        }
        let played_end = Contents::at(&played, 20.0);
        let ml = 2.0 * played.flow_into(&played_end.cup);
        let action =
            json!({ "cup": "stemmed", "ice": 2, "garnish": "lemon", "pour": "whisky", "ml": ml, "serve": true });
        let scripted_end = Contents::at(&script(json!({ "line": 0.6, "script": [action] })), 20.0);
        assert!(played_end.is_served && (played_end.level - scripted_end.level).abs() < 1e-9);
        assert_eq!(Score::of(&played_end).points, Score::of(&scripted_end).points);

        player.play(&mut played, 21.0, |_, key| if key == "X" { Press::Began } else { Press::Idle });
        let after = Contents::at(&played, 22.0);
        assert!(after.bands.is_empty() && after.ice.cubes.len() == 1 && !after.is_served);
    }
}
