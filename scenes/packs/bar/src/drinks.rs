//! What can be poured.

use std::collections::BTreeMap;

use meniscus_pack::{Color, Problem, Result, settings, suggestion};

settings! {
    #[derive(Copy)]
    pub struct Drink {
        /// Its colour.
        color: Color = Color::hex(0xd98a1f);
        /// At 0 it only tints what is behind it; at 1 it hides it.
        opacity: f64 = 0.5, 0.0..=1.0;
        /// The height of its head, as a share of its depth.
        foam: f64 = 0.0, 0.0..=1.0;
        /// How many bubbles rise in it.
        fizz: f64 = 0.0, 0.0..=1.0;
        /// Whether it mists the glass even without ice.
        cold: bool = false;
    }
}

/// The scene's own drinks, then the built-in ones that they do not replace.
pub fn menu(own: &BTreeMap<String, Drink>) -> Vec<(String, Drink)> {
    let still = |color, opacity| Drink { color: Color::hex(color), opacity, ..Drink::default() };
    let built_in = [
        ("whisky", still(0xe08a1c, 0.4)),
        ("beer", Drink { foam: 0.24, fizz: 0.8, cold: true, ..still(0xf2a81c, 0.45) }),
        ("wine", still(0x8c1630, 0.7)),
        ("soda", Drink { fizz: 1.0, ..still(0xd3e8e2, 0.25) }),
        ("grenadine", still(0xc81e38, 0.8)),
        ("orange", still(0xffa526, 0.9)),
        ("curacao", still(0x1fa3cf, 0.7)),
        ("cream", still(0xf8ecd0, 1.0)),
    ];
    let kept = built_in.into_iter().filter(|(name, _)| !own.contains_key(*name));
    own.clone().into_iter().chain(kept.map(|(name, drink)| (name.into(), drink))).collect()
}

pub fn find(name: &str, own: &BTreeMap<String, Drink>) -> Result<Drink> {
    let menu = menu(own);
    menu.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, drink)| *drink).ok_or_else(|| {
        let nearest = suggestion(name, menu.iter().map(|(known, _)| known.as_str()));
        Problem::new(format!("there is no drink `{name}`. {nearest} Add your own under [bar.drinks.NAME]"))
    })
}
