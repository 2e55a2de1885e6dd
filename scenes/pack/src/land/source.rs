//! A land's heights, from a map, a model or the generator.

use std::io::BufReader;
use std::path::Path;
use std::sync::Arc;

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use image::{DynamicImage, ImageDecoder, ImageReader, ImageResult};
use meniscus_props::{Heights, Landform, landform};

use super::settings::{LandSettings, LandShape};
use crate::lattice::points_under;
use crate::loader::Loader;
use crate::model::Model;
use crate::{At, Problem, Result, files};

const MAX_SIDE: usize = 8193;
/// A coarser map is smoothly enlarged to at least this many cells.
const LEAST_CELLS: i32 = 512;
const MODEL_CELLS: f64 = 1024.0;
const GENERATED_SIZE: f64 = 400.0;

pub struct Source {
    pub heights: Heights,
    /// In metres, unless the scene says.
    pub size: DVec2,
    /// Whether its heights are in metres, and not shares of the highest.
    pub has_metres: bool,
    pub has_few_levels: bool,
}

impl Source {
    pub fn load(land: &LandSettings, loader: &mut Loader) -> Result<Arc<Self>> {
        let form = match (&land.file, land.shape) {
            (Some(_), Some(_)) => return Err(Problem::new("a land has a `shape` or a `file`. Remove one").at("shape")),
            (Some(file), None) => return Self::of_file(file, loader).at("file"),
            (None, None | Some(LandShape::Island)) => Landform::Island,
            (None, Some(LandShape::Coast)) => Landform::Coast,
            (None, Some(LandShape::Hills)) => Landform::Hills,
        };
        let generated = || Self { size: DVec2::splat(GENERATED_SIZE), ..Self::of(landform(form, land.seed), false) };
        loader.cached((form, land.seed), || Ok(generated()))
    }

    fn of_file(file: &str, loader: &mut Loader) -> Result<Arc<Self>> {
        let read = match files::extension(Path::new(file)).as_str() {
            "gltf" | "glb" | "obj" => {
                let model = Model::load(file, loader)?;
                return loader.derived(&model, (), || Self::of_model(&model));
            }
            "exr" => Self::of_exr,
            _ => Self::of_image,
        };
        loader.read(file, (), |path| read(BufReader::new(files::open(path)?)).map_err(|it| Problem::in_file(path, it)))
    }

    fn of(heights: Heights, has_metres: bool) -> Self {
        let (size, times) = ((heights.size - 1).as_dvec2(), (LEAST_CELLS - 1) / (heights.size.max_element() - 1) + 1);
        Self {
            heights: if times > 1 { heights.enlarged(times) } else { heights },
            size,
            has_metres,
            has_few_levels: false,
        }
    }

    fn of_image(file: BufReader<std::fs::File>) -> Result<Self> {
        let read = || -> ImageResult<_> {
            let mut reader = ImageReader::new(file).with_guessed_format()?;
            reader.no_limits();
            let decoder = reader.into_decoder()?;
            match checked_size(<[u32; 2]>::from(decoder.dimensions()).map(|side| side as usize)) {
                Ok(size) => Ok(Ok((size, DynamicImage::from_decoder(decoder)?))),
                Err(problem) => Ok(Err(problem)),
            }
        };
        let (size, image) = read()
            .map_err(|error| Problem::new(format!("{error}. Save the map again as a 16-bit PNG or an EXR")))??;
        let has_few_levels = image.color().bytes_per_pixel() == image.color().channel_count();
        let values = image.into_luma16().iter().map(|&level| f32::from(level) / f32::from(u16::MAX)).collect();
        Ok(Self { has_few_levels, ..Self::of(Heights { size, values }, false) })
    }

    /// Height maps often have one channel, under any name, which the image crate does not read.
    fn of_exr(mut file: BufReader<std::fs::File>) -> Result<Self> {
        use exr::prelude::{MetaData, ReadChannels, ReadLayers, read};
        let unreadable = |error: &dyn std::error::Error| Problem::new(format!("{error}. Save the map again as an EXR"));
        for header in MetaData::read_from_buffered(&mut file, false).map_err(|it| unreadable(&it))?.headers {
            checked_size([header.layer_size.0, header.layer_size.1])?;
        }
        std::io::Seek::rewind(&mut file).map_err(|it| unreadable(&it))?;
        let reader = read().no_deep_data().largest_resolution_level().all_channels().first_valid_layer();
        let layer = reader.all_attributes().from_buffered(file).map_err(|it| unreadable(&it))?.layer_data;
        let (size, channels) = (checked_size([layer.size.0, layer.size.1])?, layer.channel_data.list);
        let named = |name: &str| channels.iter().find(|channel| channel.name.eq_case_insensitive(name));
        let channel = ["Y", "R", "Z"].into_iter().find_map(named).or(channels.last());
        let values = Vec::from_iter(channel.into_iter().flat_map(|channel| channel.sample_data.values_as_f32()));
        let fault = values.iter().position(|value| value.is_nan() || value.abs() > 1e6);
        match fault.or((values.len() < size.element_product() as usize).then_some(values.len())) {
            None => Ok(Self::of(Heights { size, values }, true)),
            Some(index) => {
                let (x, y) = (index % size.x as usize, index / size.x as usize);
                Err(Problem::new(format!("the pixel at {x}, {y} is no height. Fill the map's gaps")))
            }
        }
    }

    /// Its top. Where it has none, the land is as low as it gets.
    fn of_model(model: &Model) -> Result<Self> {
        let flat = || Problem::new("seen from above, this model has no area. Turn it so that y is up");
        let bounds = model.bounds().filter(|bounds| bounds.size().xz().min_element() > 0.0).ok_or_else(flat)?;
        let extent = bounds.size().xz();
        let cells = (MODEL_CELLS * extent / extent.max_element()).ceil();
        let size = cells.as_ivec2() + 1;
        let mut values = vec![bounds.min.y as f32; size.element_product() as usize];
        for part in &model.parts {
            for corners in part.data.corners().map(|it| it.map(|it| part.transform.transform_point3(it.as_dvec3()))) {
                let on_grid = corners.map(|corner| (corner - bounds.min).xz() / extent * cells);
                for (point, shares) in points_under(on_grid.map(snapped), [DVec2::ZERO, cells], 1e-6) {
                    let top = &mut values[(point.y * size.x + point.x) as usize];
                    *top = top.max(shares.dot(DVec3::from(corners.map(|corner| corner.y))) as f32);
                }
            }
        }
        Ok(Self { size: extent, ..Self::of(Heights { size, values }, true) })
    }
}

/// Rounding must not leave the rim's own points outside it.
fn snapped(place: DVec2) -> DVec2 {
    (4096.0 * place).round() / 4096.0
}

fn checked_size([width, height]: [usize; 2]) -> Result<IVec2> {
    if width.min(height) < 2 || width.max(height) > MAX_SIDE {
        return Err(Problem::new(format!(
            "a height map has 2 to {MAX_SIDE} pixels a side, not {width}x{height}. Scale it"
        )));
    }
    Ok(IVec2::new(width as i32, height as i32))
}
