//! Renders frames of a scene to files: one picture, a numbered run, an animated image or a video.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::UVec2;
use image::codecs::gif::{GifEncoder, Repeat};
use indicatif::{ProgressBar, ProgressIterator, ProgressStyle};
use meniscus_graph::{Download, Executor};
use meniscus_pack::files;

use crate::bookmark::Bookmark;
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::scene::Scene;
use crate::shot::{FRAME_RATE, Frame, Shot};
use crate::video::{self, Video};
use crate::{finished, interrupt, output};

/// Trades the quality of a GIF's palette, at 1, against speed, at 30.
const GIF_SPEED: i32 = 5;

/// What to render, and where to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sequence {
    /// The shot. Its time counts only if there are no frames.
    pub shot: Shot,
    /// The numbers of the frames, in rising order.
    pub frames: Vec<u32>,
    /// A PNG, JPEG or EXR file whose last run of `#` takes each frame's number, or a GIF, APNG, MP4, WebM
    /// or MOV file. The last three need the `ffmpeg` program.
    pub picture: PathBuf,
    /// An EXR file for the depth, numbered in the same way.
    pub depth: Option<PathBuf>,
    /// Skips the frames whose files are there and whole, and simulates on from where the last run got to.
    pub resume: bool,
    /// For another thread to watch.
    #[doc(hidden)]
    pub progress: Option<Arc<Progress>>,
}

impl Sequence {
    /// One picture.
    pub fn new(shot: Shot, picture: PathBuf) -> Self {
        Self { shot, frames: Vec::new(), picture, depth: None, resume: false, progress: None }
    }

    /// If it is a video with no frames, gives it all those of a scene's `duration`.
    #[doc(hidden)]
    pub fn fill_video(&mut self, scene: &Scene) {
        if self.is_video() && self.frames.is_empty() {
            self.frames = (0..(scene.duration() * FRAME_RATE).round() as u32).collect();
        }
    }

    /// Finds what is wrong with the files' names, before any time goes into rendering.
    pub fn check(&self) -> Result<()> {
        let fault = |path: &Path, message| Err(Error::Input(format!("{}: {message}", path.display())));
        let kind = files::extension(&self.picture);
        let mut files = [&self.picture].into_iter().chain(&self.depth);
        match &self.depth {
            _ if !self.is_animation() && !["png", "jpg", "jpeg", "exr"].contains(&kind.as_str()) => fault(
                &self.picture,
                "end the name in .jpg, .png or .exr, or in .mp4, .webm, .mov, .gif or .apng for an animation",
            ),
            _ if kind == "mp4" && self.shot.size % 2 != UVec2::ZERO => fault(
                &self.picture,
                "H.264 needs an even width and height. Change --size, or end the name in .webm or .mov",
            ),
            _ if self.shot.layers && kind != "exr" => {
                fault(&self.picture, "layers are saved as EXR. End the name in .exr")
            }
            Some(depth) if files::extension(depth) != "exr" => {
                fault(depth, "depth is saved as EXR. End the name in .exr")
            }
            Some(depth) if self.do_files_clash() => fault(depth, "the picture and the depth need different names"),
            _ if self.is_animation() && (self.frames.is_empty() || self.resume || self.depth.is_some()) => {
                fault(&self.picture, "an animation needs --frames, and takes neither --resume nor --depth")
            }
            _ if self.is_animation() || self.frames.len() < 2 => Ok(()),
            _ => match files.find(|path| numbered(path, Some(0)) == **path) {
                Some(path) => {
                    fault(path, "put #### in the name for the frame's number, or end it in .mp4, .gif or .apng")
                }
                None => Ok(()),
            },
        }
    }

    /// Renders and saves, with a progress bar if there are several frames and stderr is a terminal.
    pub fn render(&self, scene: &mut Scene, executor: &mut Executor) -> Result<()> {
        self.check()?;
        scene.check_time(self.shot_at(self.frames.last().copied()).time)?;
        let inputs = scene.inputs();
        self.files().try_for_each(|file| inputs.protect(&file))?;
        let finished = if self.resume { self.finished_files()? } else { HashSet::new() };
        let is_due = |number| !self.files_of(number).all(|file| finished.contains(&file));
        if let Some(format) = video::Format::of(&self.picture) {
            return self.film(scene, executor, format);
        }
        if self.is_animation() {
            return self.animate(scene, executor);
        }
        if self.frames.is_empty() {
            return if is_due(None) { self.save(scene, executor, None) } else { Ok(()) };
        }
        let mut bookmark = Bookmark::open(scene, executor, &self.picture, self.resume)?;
        for frame in progress(&self.frames).filter(|frame| is_due(Some(*frame))) {
            self.save(scene, executor, Some(frame))?;
            bookmark.write_if_due(scene, executor)?;
        }
        bookmark.write(scene, executor)
    }

    /// The picture of a frame, and any depth.
    fn files_of(&self, number: Option<u32>) -> impl Iterator<Item = PathBuf> {
        [&self.picture].into_iter().chain(&self.depth).map(move |path| numbered(path, number))
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> {
        let frames = if self.is_animation() { &[][..] } else { &self.frames };
        let numbers = frames.iter().copied().map(Some).chain(frames.is_empty().then_some(None));
        numbers.flat_map(|number| self.files_of(number))
    }

    /// Whether a picture and a depth would be one file. Names without a number are refused for that instead.
    fn do_files_clash(&self) -> bool {
        let files = Vec::from_iter(self.files().map(|file| files::identity(&file)));
        let pictures: HashSet<_> = files.iter().step_by(2).collect();
        files.iter().skip(1).step_by(2).any(|depth| pictures.contains(depth))
    }

    /// Frames of another size belong to another job, so they are neither kept nor replaced.
    fn finished_files(&self) -> Result<HashSet<PathBuf>> {
        let kept = |(size, file): (UVec2, PathBuf)| {
            let [theirs, ours] = [size, self.shot.size].map(|size| format!("{}x{}", size.x, size.y));
            let remedy = format!("Give `--size {theirs}`, or leave out --resume to replace it");
            let other = Error::Input(format!("{} is {theirs}, and this run is {ours}. {remedy}", file.display()));
            if theirs == ours { Ok(file) } else { Err(other) }
        };
        self.files().filter_map(|file| Some((finished::picture(&file)?, file))).map(kept).collect()
    }

    fn is_video(&self) -> bool {
        video::Format::of(&self.picture).is_some()
    }

    fn is_animation(&self) -> bool {
        self.is_video() || ["gif", "apng"].contains(&files::extension(&self.picture).as_str())
    }

    /// How many frames each picture of an animation lasts.
    fn step(&self) -> u32 {
        if let [first, second, ..] = self.frames[..] { second - first } else { 1 }
    }

    fn shot_at(&self, frame: Option<u32>) -> Shot {
        let time = frame.map_or(self.shot.time, |frame| f64::from(frame) / FRAME_RATE);
        let radiance = files::extension(&self.picture) == "exr";
        Shot { time, radiance, depth: self.depth.is_some(), ..self.shot.clone() }
    }

    fn take(&self, scene: &mut Scene, executor: &mut Executor, number: Option<u32>) -> Result<Frame> {
        let (shot, before) = (self.shot_at(number), self.frames.partition_point(|frame| Some(*frame) < number));
        let count = scene.samples(&shot);
        // A run of frames has a bar of its own.
        let samples = if self.frames.len() > 1 { ProgressBar::hidden() } else { bar(count, "samples") };
        let report = || {
            let share = (before as f32 + samples.position() as f32 / count as f32) / self.frames.len().max(1) as f32;
            self.progress.iter().try_for_each(|progress| progress.reach(share))
        };
        report()?;
        scene.render_counting(executor, &shot, &mut || {
            samples.inc(1);
            report()?;
            interrupt::check().map_err(|cause| Error::System(cause.to_string()))
        })
    }

    fn save(&self, scene: &mut Scene, executor: &mut Executor, number: Option<u32>) -> Result<()> {
        let (picture, depth) = (numbered(&self.picture, number), self.depth.as_ref().map(|it| numbered(it, number)));
        let shot = self.shot_at(number);
        let frame = self.take(scene, executor, number)?;
        let cutout = frame.matte.as_ref().filter(|_| scene.is_transparent() && shot.inspect.is_none());
        match (&frame.radiance, cutout) {
            (Some(_), _) if shot.inspect.is_some() => output::save_radiance(&picture, &frame.display)?,
            (Some(radiance), _) if frame.matte.is_none() => output::save_radiance(&picture, radiance)?,
            (Some(radiance), _) => output::save_layers(&picture, radiance, &frame, cutout.is_some())?,
            _ if files::extension(&picture) != "png" => output::save_jpeg(&picture, &frame.display)?,
            (_, Some(matte)) => output::save_cutout(&picture, &frame.display, matte)?,
            _ => output::save_png(&picture, &frame.display)?,
        }
        depth.zip(frame.depth).map_or(Ok(()), |(path, depth)| output::save_depth(&path, &depth))
    }

    fn film(&self, scene: &mut Scene, executor: &mut Executor, format: video::Format) -> Result<()> {
        let is_transparent = scene.is_transparent() && self.shot.inspect.is_none() && format.has_alpha();
        let video = Video { path: &self.picture, format, size: self.shot.size, step: self.step(), is_transparent };
        video.save(progress(&self.frames).map(|number| {
            let frame = self.take(scene, executor, Some(number))?;
            let matte = frame.matte.filter(|_| is_transparent);
            Ok(matte.map(|matte| output::cutout(&frame.display, &matte)).unwrap_or(frame.display.bytes))
        }))
    }

    fn animate(&self, scene: &mut Scene, executor: &mut Executor) -> Result<()> {
        let (step, mut failure) = (self.step(), None);
        let pictures = progress(&self.frames).map(|frame| match self.take(scene, executor, Some(frame)) {
            Ok(frame) => Ok(frame.display),
            Err(error) => Err(io::Error::other(failure.insert(error).to_string())),
        });
        let written = output::write(&self.picture, |file| match files::extension(&self.picture).as_str() {
            "gif" => encode_gif(file, pictures, step),
            _ => self.encode_apng(file, pictures, step),
        });
        failure.map_or(written, Err)
    }

    fn encode_apng(
        &self,
        file: impl io::Write,
        pictures: impl Iterator<Item = io::Result<Download>>,
        step: u32,
    ) -> io::Result<()> {
        let mut encoder = output::png_encoder(file, self.shot.size);
        encoder.set_animated(self.frames.len() as u32, 0)?;
        encoder.set_frame_delay(step.try_into().unwrap_or(u16::MAX), FRAME_RATE as u16)?;
        let mut writer = encoder.write_header()?;
        for picture in pictures {
            writer.write_image_data(&output::without_alpha(&picture?))?;
        }
        Ok(writer.finish()?)
    }
}

fn encode_gif(file: impl io::Write, pictures: impl Iterator<Item = io::Result<Download>>, step: u32) -> io::Result<()> {
    // GIF counts in hundredths of a second, and browsers slow down anything under two.
    let delay =
        image::Delay::from_numer_denom_ms(10 * (f64::from(step) * 100.0 / FRAME_RATE).round().max(2.0) as u32, 1);
    let mut encoder = GifEncoder::new_with_speed(file, GIF_SPEED);
    encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
    for picture in pictures {
        let picture = picture?;
        let pixels = image::RgbaImage::from_raw(picture.size().x, picture.size().y, picture.bytes).unwrap_or_default();
        encoder.encode_frame(image::Frame::from_parts(pixels, 0, 0, delay)).map_err(io::Error::other)?;
    }
    Ok(())
}

/// The frames, with a progress bar if there are several and stderr is a terminal.
pub(crate) fn progress(frames: &[u32]) -> impl Iterator<Item = u32> {
    frames.iter().copied().progress_with(bar(frames.len() as u32, "frames"))
}

fn bar(length: u32, things: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left");
    ProgressBar::new(length.into()).with_style(style.expect("the template is valid")).with_message(things)
}

/// The path with the last run of `#` in its name replaced by the number, padded to the run's length.
pub(crate) fn numbered(path: &Path, number: Option<u32>) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let Some((number, (before, after))) = number.zip(name.rsplit_once('#')) else { return path.into() };
    let stem = before.trim_end_matches('#');
    path.with_file_name(format!("{stem}{number:0width$}{after}", width = before.len() - stem.len() + 1))
}
