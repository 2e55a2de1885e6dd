//! What the end-to-end tests share: a validated device, and pictures that can be asked about.

pub mod liquid;
pub mod particles;

use std::path::Path;

use glam::{DVec2, DVec3, UVec2, Vec3};
use meniscus_frame::{Camera, Picture, texture};
use meniscus_gpu::{Device, DeviceOptions};
use meniscus_graph::Executor;
use meniscus_kit::Comparer;
use meniscus_player::{Library, Scene, Shot, Source};

/// Compares pictures from one device, which must agree more closely than the default allows two devices to.
pub fn strict_comparer() -> Comparer {
    let mut comparer = Comparer::default();
    comparer.threshold = 0.01;
    comparer
}

/// A device with validation on, and a folder for scenes' files.
pub struct Studio {
    /// Runs the frames.
    pub executor: Executor,
    /// Loads the scenes.
    pub library: Library,
    folder: tempfile::TempDir,
}

/// A rendered frame.
pub struct Photo {
    /// In pixels.
    pub size: UVec2,
    /// What took it.
    pub camera: Camera,
    /// sRGB from 0 to 1.
    pub colors: Vec<Vec3>,
    /// Linear light.
    pub light: Vec<Vec3>,
    /// Linear depth.
    pub depths: Vec<f32>,
}

impl Default for Studio {
    fn default() -> Self {
        let device =
            Device::open(&DeviceOptions::validated()).expect("GPU tests need a device and the validation layer");
        let (executor, folder) = (Executor::new(device).expect("an executor"), tempfile::tempdir().expect("a folder"));
        Self { executor, library: Library::default(), folder }
    }
}

impl Studio {
    /// Where its scenes' paths start.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Writes a file for a scene to name.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.folder().join(name), contents).expect("the folder is writable");
    }

    /// Writes particles to a new file, and returns an `[[orbs]]` table that puts a skin on them.
    pub fn skin(&self, points: &[DVec3]) -> String {
        let name = format!("{}.csv", self.folder().read_dir().expect("the folder is readable").count());
        self.write(&name, particles::csv(points, "", |_| Vec::new()));
        format!("[[orbs]]\nfile = '{name}'\nkernel = 'skin'")
    }

    /// Loads TOML, or a built-in scene by name, with `--set` values.
    pub fn try_load(&mut self, scene: &str, overrides: &[&str]) -> meniscus_player::Result<Scene> {
        let is_name = !scene.contains(['=', '[']);
        let mut source =
            if is_name { Source::find(Path::new(scene), &self.library)? } else { Source::from_text(scene) };
        source.folder = self.folder().into();
        source.overrides = overrides.iter().map(|change| change.parse().expect("KEY=VALUE")).collect();
        self.library.load(source)
    }

    /// Loads a scene that must be sound.
    pub fn load(&mut self, scene: &str, overrides: &[&str]) -> Scene {
        self.try_load(scene, overrides).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Renders a loaded scene.
    pub fn shoot(&mut self, scene: &mut Scene, size: [u32; 2], time: f64) -> Photo {
        self.take(scene, Shot::new(size.into(), time))
    }

    /// Renders a shot, with its depth and its light.
    pub fn take(&mut self, scene: &mut Scene, mut shot: Shot) -> Photo {
        (shot.depth, shot.radiance) = (true, true);
        let frame = scene.render(&mut self.executor, &shot).unwrap_or_else(|error| panic!("{error}"));
        let rgb = |image: &meniscus_graph::Download| image.texels().into_iter().map(|texel| texel.truncate()).collect();
        let photo = Photo {
            size: shot.size,
            camera: scene.camera(shot.size, shot.time),
            colors: rgb(&frame.display),
            light: frame.radiance.as_ref().map(rgb).unwrap_or_default(),
            depths: frame.depth.map(|depth| depth.to_vec()).unwrap_or_default(),
        };
        assert!(photo.light.iter().all(|light| light.is_finite()), "the picture has a NaN");
        photo
    }

    /// Loads a scene and renders its still.
    pub fn photo(&mut self, scene: &str, overrides: &[&str], size: [u32; 2]) -> Photo {
        let mut scene = self.load(scene, overrides);
        let time = scene.still();
        self.shoot(&mut scene, size, time)
    }
}

impl Photo {
    /// The origin and direction of each pixel's ray. The direction advances one metre of depth.
    pub fn rays(&self) -> impl Iterator<Item = (DVec3, DVec3)> {
        texture::positions(self.size)
            .map(|pixel| self.camera.ray((pixel.as_dvec2() + 0.5) / self.size.as_dvec2(), self.aspect()))
    }

    /// The point of the world that each pixel shows.
    pub fn points(&self) -> impl Iterator<Item = Option<DVec3>> {
        let rays = self.rays().zip(&self.depths);
        rays.map(|((origin, direction), &depth)| {
            (depth < Picture::NOTHING).then(|| origin + f64::from(depth) * direction)
        })
    }

    /// The share of the pixels that show something other than the sky.
    pub fn coverage(&self) -> f64 {
        self.points().flatten().count() as f64 / self.depths.len() as f64
    }

    /// The number of the pixel that a point of the world falls in.
    pub fn index_of(&self, point: [f64; 3]) -> usize {
        let (uv, _) = self.camera.project(point.into(), self.aspect()).expect("the point is ahead");
        assert_eq!(uv, uv.clamp(DVec2::ZERO, DVec2::ONE), "{point:?} is out of view");
        (uv * self.size.as_dvec2()).as_uvec2().dot(UVec2::new(1, self.size.x)) as usize
    }

    /// The colour where a point of the world falls.
    pub fn color_at(&self, point: [f64; 3]) -> Vec3 {
        self.colors[self.index_of(point)]
    }

    /// The colour where a point under calm water at y = 0 is seen: where its light takes the least time to the camera.
    pub fn color_through_water(&self, point: [f64; 3]) -> Vec3 {
        let (eye, point) = (self.camera.position, DVec3::from(point));
        let crossings = (0..=1000).map(|step| eye.lerp(point, f64::from(step) / 1000.0).with_y(0.0));
        let time = |crossing: &DVec3| crossing.distance(eye) + 1.333 * crossing.distance(point);
        self.color_at(crossings.min_by(|a, b| time(a).total_cmp(&time(b))).unwrap_or(point).into())
    }

    /// The light where a point of the world falls.
    pub fn light_at(&self, point: [f64; 3]) -> Vec3 {
        self.light[self.index_of(point)]
    }

    /// The mean light of all its pixels.
    pub fn mean_light(&self) -> Vec3 {
        self.light.iter().sum::<Vec3>() / self.light.len() as f32
    }

    /// The mean difference of the colours, from 0 to 1.
    pub fn difference(&self, other: &Self) -> f32 {
        let sum: f32 = self.colors.iter().zip(&other.colors).map(|(a, b)| (*a - *b).abs().element_sum() / 3.0).sum();
        sum / self.colors.len() as f32
    }

    /// The numbers of the pixels that differ by more than two levels.
    pub fn changed(&self, other: &Self) -> Vec<usize> {
        (0..self.colors.len())
            .filter(|&index| !self.colors[index].abs_diff_eq(other.colors[index], 2.5 / 255.0))
            .collect()
    }

    fn aspect(&self) -> f64 {
        f64::from(self.size.x) / f64::from(self.size.y)
    }
}

/// Whether an sRGB colour is plainly red.
pub fn is_red(color: Vec3) -> bool {
    color.x > 0.15 + color.y.max(color.z)
}
