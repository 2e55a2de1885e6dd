//! The scene's camera: fixed, keyframed, from a model, or framing what there is.

use glam::{DQuat, DVec2, DVec3, DVec4};
use meniscus_frame::{Bounds, Camera, Lens};
use meniscus_pack::{ANYWHERE, At, Problem, Result, Track, settings};
use serde_json::{Value, json};

use crate::shot::FRAME_RATE;
use crate::source::Override;

const DEFAULT_FOV: f64 = 40.0;
/// From the subject towards an automatic camera.
const AUTOMATIC_SIDE: DVec3 = DVec3::new(0.42, 0.4, 0.815);
/// How much wider than the subject an automatic camera sees.
const AUTOMATIC_MARGIN: f64 = 1.2;
const EMPTY_SCENE_DISTANCE: f64 = 8.0;

settings! {
    pub struct CameraSettings {
        /// Where it is.
        position: Option<[f64; 3]> = None, ANYWHERE, "m";
        /// What it looks at. Without this it is the origin, or the scene's middle for an automatic camera.
        target: Option<[f64; 3]> = None, ANYWHERE, "m";
        /// The vertical field of view. Without this it is 40.
        fov: Option<f64> = None, 0.01..=170.0, "°";
        /// Makes the view orthographic, and this high.
        ortho_height: Option<f64> = None, 1e-6..=1e6, "m";
        /// Turns it anticlockwise about its line of sight.
        roll: f64 = 0.0, -360.0..=360.0, "°";
        /// Nothing nearer is drawn. Without this it is 0.05, or less for a very near target.
        near: Option<f64> = None, 1e-6..=1000.0, "m";
        /// The width of its lens, which blurs all but the depth of its target. It shows with rays, over many samples.
        aperture: f32 = 0.0, 0.0..=100.0, "m";
        /// How long each saved picture is exposed for, from its time on. It shows with rays, over many samples.
        shutter: f64 = 0.0, 0.0..=10.0, "s";
        /// The name of a floating mesh. The camera then travels over the ground as that does.
        follow: Option<String> = None;
        /// Poses that it moves smoothly through, easing at both ends. A `--set` of a key above holds for all of them.
        keys: Vec<Key> = Vec::new();
    }

    pub struct Key {
        /// When it has this pose.
        time: f64 = 0.0, 0.0..=1e9, "s";
        /// Where it is. This and the keys below stay as they were if they are left out.
        position: Option<[f64; 3]> = None, ANYWHERE, "m";
        /// What it looks at.
        target: Option<[f64; 3]> = None, ANYWHERE, "m";
        /// The vertical field of view.
        fov: Option<f64> = None, 0.01..=170.0, "°";
        /// Its turn about its line of sight.
        roll: Option<f64> = None, -3600.0..=3600.0, "°";
    }
}

/// A position with the field of view, and a target with the roll.
type Pose = [DVec4; 2];

/// What an automatic camera has to go by.
#[derive(Default)]
pub struct Subject {
    pub points: Vec<DVec3>,
    /// The first that a model brought.
    pub camera: Option<Camera>,
    /// Whether it is drawn flat, to be seen from +z.
    pub is_flat: bool,
}

impl CameraSettings {
    /// What was set on top of the scene replaces what its keys say, unless those were set too.
    pub fn obey(&mut self, overrides: &[Override]) {
        let is_set = |name: &str| overrides.iter().any(|change| change.is_within(&["camera", name]));
        let [keys, position, target, fov, roll] = ["keys", "position", "target", "fov", "roll"].map(is_set);
        for key in self.keys.iter_mut().filter(|_| !keys) {
            key.position.take_if(|_| position);
            key.target.take_if(|_| target);
            key.fov.take_if(|_| fov);
            key.roll.take_if(|_| roll);
        }
    }

    /// The changes that make this the camera at `time`.
    pub fn keeping(&self, camera: Camera, time: f64) -> Vec<Override> {
        self.changes(camera, Some(time).filter(|_| !self.keys.is_empty()))
    }

    /// The same as a key, even if it is the first.
    pub fn keying(&self, camera: Camera, time: f64) -> Vec<Override> {
        self.changes(camera, Some(time))
    }

    fn changes(&self, camera: Camera, key_time: Option<f64>) -> Vec<Override> {
        let path = |key: &str| Vec::from_iter(format!("camera.{key}").split('.').map(String::from));
        let set = |key: &str, value: &Value| Override::new(&path(key), value);
        let pose = [("position", camera.position), ("target", camera.target())];
        let pose = pose.map(|(name, point)| (name, json!(((1e4 * point).round() / 1e4).to_array())));
        let height = if let Lens::Orthographic(height) = camera.lens { json!(height) } else { Value::Null };
        let mut changes = vec![set("ortho_height", &height)];
        let Some(time) = key_time else {
            changes.extend(pose.iter().map(|(name, point)| set(name, point)));
            return changes;
        };
        changes.extend(self.keys.is_empty().then(|| set("keys", &json!([]))));

        let index = self.keys.partition_point(|key| key.time <= time - 0.5 / FRAME_RATE);
        let is_new = self.keys.get(index).is_none_or(|key| key.time >= time + 0.5 / FRAME_RATE);
        let next = index + usize::from(!is_new);
        // The next key must not inherit from this one.
        if let Some(key) = self.keys.get(next) {
            let was = self.at(key.time, 1.0, &Subject::default());
            let parts = [("position", key.position, was.position), ("target", key.target, was.target())];
            let inherited = parts.into_iter().filter(|(_, given, _)| given.is_none());
            let rounded = |point: DVec3| json!(((1e9 * point).round() / 1e9).to_array());
            changes.extend(inherited.map(|(name, _, point)| set(&format!("keys.{next}.{name}"), &rounded(point))));
        }
        if is_new {
            changes.push(set(&format!("keys.{index}"), &json!({ "time": (1e4 * time).round() / 1e4 })).inserted());
        }
        changes.extend(pose.iter().map(|(name, point)| set(&format!("keys.{index}.{name}"), point)));
        changes
    }

    pub fn check(&self) -> Result<()> {
        if self.position.is_some() && self.position == Some(self.target.unwrap_or_default()) {
            return Err(Problem::new("the camera is at its own target. Move one of them").at("position"));
        }
        Track::new(self.keys.iter().map(|key| (key.time, DVec4::ZERO)).collect()).map(drop).at("keys")
    }

    pub fn at(&self, time: f64, aspect: f64, subject: &Subject) -> Camera {
        let is_placed = self.position.is_some() || !self.keys.is_empty();
        if let Some(camera) = subject.camera.filter(|_| !is_placed && self.target.is_none()) {
            return self.adjusted(camera);
        }
        let fov = self.fov.unwrap_or(DEFAULT_FOV);
        let target = self.target.map(DVec3::from);
        let (position, target) = match self.position {
            None if !is_placed => framing(subject, target, fov, aspect),
            position => {
                (position.map_or(EMPTY_SCENE_DISTANCE * AUTOMATIC_SIDE, DVec3::from), target.unwrap_or_default())
            }
        };

        let [eye, aim] = self.keyed([position.extend(fov), target.extend(self.roll)], time);
        let lens =
            self.ortho_height.map_or(Lens::Perspective(eye.w.clamp(0.01, 170.0).to_radians()), Lens::Orthographic);
        let mut camera = Camera::looking_at(eye.truncate(), aim.truncate(), lens);
        camera.rotation *= DQuat::from_rotation_z(aim.w.to_radians());
        camera.near = self.near.unwrap_or((camera.focus / 20.0).clamp(1e-6, camera.near));
        camera
    }

    /// A model's camera with whatever the scene says about the lens.
    fn adjusted(&self, mut camera: Camera) -> Camera {
        let pinhole = self.fov.map(|fov| Lens::Perspective(fov.to_radians()));
        camera.lens = self.ortho_height.map(Lens::Orthographic).or(pinhole).unwrap_or(camera.lens);
        camera.rotation *= DQuat::from_rotation_z(self.roll.to_radians());
        camera.near = self.near.unwrap_or(camera.near);
        camera
    }

    fn keyed(&self, first: Pose, time: f64) -> Pose {
        let filled = self.keys.iter().scan(first, |[eye, aim], key| {
            *eye = key.position.map_or(eye.truncate(), DVec3::from).extend(key.fov.unwrap_or(eye.w));
            *aim = key.target.map_or(aim.truncate(), DVec3::from).extend(key.roll.unwrap_or(aim.w));
            Some((key.time, [*eye, *aim]))
        });
        let keys: Vec<_> = filled.collect();
        [0, 1].map(|part| {
            let track = Track::new(keys.iter().map(|(time, pose)| (*time, pose[part])).collect());
            track.ok().filter(|_| !keys.is_empty()).map_or(first[part], |track| track.at(time))
        })
    }
}

/// The nearest position on the automatic side that has all of `subject` in view, and the target that centres it.
fn framing(subject: &Subject, target: Option<DVec3>, fov: f64, aspect: f64) -> (DVec3, DVec3) {
    let back = if subject.is_flat { DVec3::Z } else { AUTOMATIC_SIDE.normalize() };
    let Some(bounds) = Bounds::around(subject.points.iter().copied()) else {
        return (target.unwrap_or_default() + EMPTY_SCENE_DISTANCE * AUTOMATIC_SIDE, target.unwrap_or_default());
    };
    let rotation = Camera::looking_at(back, DVec3::ZERO, Lens::Perspective(1.0)).rotation;
    let slope = DVec2::new(aspect, 1.0) * (fov.to_radians() / 2.0).tan() / AUTOMATIC_MARGIN;
    let middle = target.unwrap_or(bounds.center());
    // Each side of the view is a plane that just touches the subject. These are where they cut the plane of `middle`.
    let (mut low, mut high) = (DVec2::MAX, DVec2::MIN);
    for point in subject.points.iter().map(|point| rotation.inverse() * (*point - middle)) {
        low = low.min(point.truncate() - slope * point.z);
        high = high.max(point.truncate() + slope * point.z);
    }
    let shift = if target.is_some() { DVec2::ZERO } else { low.midpoint(high) };
    let distance = ((high - shift).max(shift - low) / slope).max_element().max(1e-6);
    let target = middle + rotation * shift.extend(0.0);
    (target + distance * back, target)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_automatic_camera_sees_every_corner_and_little_more() {
        for (size, aspect) in
            [(DVec3::ONE, 1.8), (DVec3::new(90.0, 1.0, 2.0), 0.5), (DVec3::new(1e-3, 4e-3, 1e-3), 1.0)]
        {
            let subject = Bounds { min: DVec3::splat(500.0), max: 500.0 + size };
            let camera = CameraSettings::default().at(
                0.0,
                aspect,
                &Subject { points: subject.corners().into(), ..Subject::default() },
            );
            let reach = |corner| (camera.project(corner, aspect).unwrap().0 - 0.5).abs().max_element();
            assert!((0.4..0.45).contains(&subject.corners().map(reach).into_iter().fold(0.0, f64::max)));
        }
    }

    #[test]
    fn a_keyed_camera_passes_through_its_keys_without_a_jolt() {
        let key = |time, x| Key { time, position: Some([x, 1.0, 5.0]), ..Key::default() };
        let settings = CameraSettings { keys: vec![key(1.0, 0.0), key(2.0, 3.0), key(5.0, 4.0)], ..Default::default() };
        let x = |time| settings.at(time, 1.0, &Subject::default()).position.x;
        assert_eq!([0.0, 1.0, 2.0, 5.0, 9.0].map(x), [0.0, 0.0, 3.0, 4.0, 4.0]);
        for time in [1.0, 2.0, 5.0] {
            assert!((x(time + 1e-4) - 2.0 * x(time) + x(time - 1e-4)).abs() < 1e-6);
        }
    }
}
