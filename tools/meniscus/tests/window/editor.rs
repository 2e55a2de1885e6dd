//! The tutorial's shot, made with the mouse and the keyboard alone.

use glam::{DVec2, Vec3Swizzles};
use meniscus_player::{Library, Source};

use crate::desk::Desk;

const BEGINNING: &str =
    "# An evening\nduration = 0.4\n\n[render] # quick\nmsaa = false\nshadow_size = 256\nbloom = 0\n";
const WINDOW: [u32; 2] = [720, 400];

impl Desk {
    /// Right-clicks, and takes something from the list by name.
    fn choose(&self, [x, y]: [u32; 2], name: &str) {
        self.input(&format!("mousemove {x} {y} click 3 type {name}"));
        self.input("key Return");
    }

    fn drag(&self, [x, y]: [u32; 2], by: [i32; 2]) {
        self.input(&format!("mousemove {x} {y} mousedown 1 mousemove_relative -- {} {} mouseup 1", by[0], by[1]));
    }

    /// Saves, and reads the file once that has changed.
    fn saved(&mut self, what: &str) -> serde_json::Value {
        let text = |desk: &Desk| std::fs::read_to_string(desk.path("shot.toml")).unwrap();
        let before = text(self);
        self.input("key ctrl+s key Escape");
        self.wait_until(what, |desk| text(desk) != before);
        assert!(text(self).starts_with(BEGINNING), "{}", text(self));
        Source::from_text(text(self)).value().unwrap()
    }
}

#[test]
fn an_island_with_a_river_a_moored_boat_evening_light_and_a_camera_move_is_made_saved_and_rendered() {
    let mut desk = Desk::new();
    desk.save("shot.toml", BEGINNING);
    desk.view(&format!("shot.toml --size {}x{} --time 0", WINDOW[0], WINDOW[1]));

    desk.choose([290, 180], "island");
    desk.input("mousemove 475 73 click 1 type triangles");
    desk.input("key Return mousemove 555 96 click 1 type 15000");
    desk.input("key Return");
    assert_eq!(desk.saved("there is an island")["land"][0]["triangles"], 15000);
    // Escape drops the list, and a river that is half drawn.
    desk.input("mousemove 290 178 click 3 type box");
    desk.input("key Escape key Return");
    desk.choose([290, 178], "river");
    desk.input("mousemove 250 205 click 1 key Escape key Return");
    desk.choose([290, 178], "river");
    desk.input("mousemove 280 205 click 1 mousemove 295 235 click 1 mousemove 290 280 click 1 key Return");
    let drawn = desk.saved("there is a river");
    assert!(drawn["mesh"].is_null() && drawn["river"][1].is_null(), "{drawn}");
    desk.drag([280, 215], [-10, 0]);
    let [drawn, dragged] = [drawn, desk.saved("a point is dragged")].map(|it| it["river"][0]["plan"].clone());
    assert_eq!([0, 1, 2, 3].map(|point| drawn[point] == dragged[point]), [true, false, true, true]);

    desk.choose([180, 300], "sea");
    desk.choose([180, 300], "evening");
    desk.choose([250, 285], "moored");
    let added = desk.saved("there is a boat");
    desk.drag([250, 245], [0, -4]);
    let lifted = desk.saved("the gizmo lifts it");
    let heights = [&added, &lifted].map(|it| it["mesh"][0]["position"][1].as_f64().unwrap());
    assert!(heights[1] > heights[0] + 1.0 && added["mesh"][0]["position"][0] == lifted["mesh"][0]["position"][0]);
    desk.input("key ctrl+z keydown ctrl");
    desk.drag([250, 245], [0, -4]);
    desk.input("keyup ctrl");
    let snapped = desk.saved("it is lifted in steps")["mesh"][0]["position"][1].as_f64().unwrap();
    assert!((snapped - heights[1]).abs() <= 0.25 && (2.0 * (snapped - heights[0]) + 1e-3).fract() < 2e-3, "{snapped}");
    desk.input("key ctrl+z key ctrl+d key Delete key ctrl+z key ctrl+y");
    assert_eq!(desk.saved("all that is undone"), added);

    // From afar at the start, to the boat at 0.2 s. The outline lists that under the island.
    desk.input("key k mousemove 360 385 click 1 mousemove 45 237 click 1 key f mousemove 200 100 key k");
    assert_eq!(desk.saved("the camera has keys")["camera"]["keys"][1]["time"], 0.2);
    desk.drag([360, 388], [85, 0]);
    assert_eq!(desk.saved("a key is dragged")["camera"]["keys"][1]["time"], 0.25);
    desk.input("key ctrl+z");
    desk.saved("it is back");
    let text = std::fs::read_to_string(desk.path("shot.toml")).unwrap();
    assert!(text.contains("keys = [\n    { time = 0.0, position = [") && text.contains("] },\n]\n"), "{text}");
    let scene = Library::default().load(Source::find(&desk.path("shot.toml"), &Library::default()).unwrap()).unwrap();
    let (boat, plan) =
        (scene.draws_named("boat")[0].transform.translation, serde_json::from_value::<[DVec2; 4]>(dragged).unwrap());
    assert!(
        scene.camera(WINDOW.into(), 0.0).position.distance(boat) > 200.0
            && scene.camera(WINDOW.into(), 0.2).position.distance(boat) < 10.0
    );
    let levels = plan.map(|at| scene.surface(at, 0.0).map(|it| it.height));
    assert!(
        levels[1] > Some(1.0) && levels[3].is_some_and(|it| it.abs() < 0.5) && scene.depth(boat.xz(), 0.0) > Some(0.5)
    );

    desk.input("mousemove 190 385 click 1 mousemove 900 600 key ctrl+r key ctrl+a type 720x400");
    desk.input("key Return");
    desk.wait_until("the button has rendered", |desk| desk.path("shot_1.png").exists());
    let rendered = image::open(desk.path("shot_1.png")).unwrap().into_rgb8();
    desk.input("key Escape sleep 1 key ctrl+r key ctrl+a type 32x18");
    desk.input("key Tab key ctrl+a type clip.mp4");
    desk.input("key Return");
    desk.wait_until("it has rendered a video", |desk| desk.path("clip.mp4").exists());
    desk.input("key i");
    desk.wait_until("the window shows the same", |desk| {
        desk.try_input("key Escape sleep 0.3") && desk.screen(WINDOW[0], WINDOW[1]) == rendered
    });
    desk.quit();
    assert!(desk.meniscus("render shot.toml --time 0.1 --size 720x400 -o file.png").status().unwrap().success());
    assert!(image::open(desk.path("file.png")).unwrap().into_rgb8() == rendered);
}
