//! Pictures as a video file, which the `ffmpeg` program encodes.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use glam::UVec2;
use meniscus_pack::files;

use crate::error::{Error, Result};
use crate::shot::FRAME_RATE;

/// Pictures are sRGB, which has the primaries of BT.709 and a curve of its own. Left alone, ffmpeg would take the matrix of
/// BT.601, and say nothing of it.
const TO_BT709: &str = "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int";
const TAGS: &str = "setparams=color_primaries=bt709:color_trc=iec61966-2-1:colorspace=bt709:range=tv";

/// A container, with the codec that its users expect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// H.264, which plays everywhere.
    Mp4,
    /// VP9, for the web.
    WebM,
    /// ProRes 4444, for editors.
    Mov,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match files::extension(path).as_str() {
            "mp4" => Some(Self::Mp4),
            "webm" => Some(Self::WebM),
            "mov" => Some(Self::Mov),
            _ => None,
        }
    }

    pub fn has_alpha(self) -> bool {
        self != Self::Mp4
    }

    fn options(self) -> &'static str {
        match self {
            Self::Mp4 => "-c:v libx264 -crf 16 -movflags +faststart -f mp4",
            Self::WebM => "-c:v libvpx-vp9 -crf 20 -b:v 0 -row-mt 1 -cpu-used 2 -f webm",
            Self::Mov => "-c:v prores_ks -profile:v 4444 -vendor apl0 -movflags +write_colr -f mov",
        }
    }

    fn layout(self, is_transparent: bool) -> String {
        let samples = if self == Self::Mov { "444p10le" } else { "420p" };
        format!("yuv{}{samples}", if is_transparent { "a" } else { "" })
    }
}

pub struct Video<'a> {
    pub path: &'a Path,
    pub format: Format,
    pub size: UVec2,
    /// How many of the scene's frames each picture lasts.
    pub step: u32,
    pub is_transparent: bool,
}

impl Video<'_> {
    /// Saves `pictures`, which are RGBA bytes with straight alpha. None is asked for unless ffmpeg starts.
    pub fn save(&self, pictures: impl Iterator<Item = Result<Vec<u8>>>) -> Result<()> {
        let mut failure = None;
        let written = files::replace_from_folder(self.path, |draft| {
            self.encode(draft, pictures).map_err(|error| io::Error::other(failure.insert(error).to_string()))
        });
        failure.map_or(written.map_err(|cause| self.unwritten(cause)), Err)
    }

    fn encode(&self, draft: &Path, mut pictures: impl Iterator<Item = Result<Vec<u8>>>) -> Result<()> {
        // A pipe that nobody reads would stop ffmpeg once it was full.
        let log = draft.with_file_name("log");
        let mut command = self.command(draft);
        command.stderr(File::create(&log).map_err(|cause| self.unwritten(cause))?);
        let mut ffmpeg = command.spawn().map_err(|cause| self.unstarted(&cause))?;
        let mut pipe = ffmpeg.stdin.take().expect("it is piped");
        // It ends with the first picture that fails, or that ffmpeg does not take.
        let early_end = pictures.find_map(|picture| picture.map(|bytes| pipe.write_all(&bytes).err()).transpose());
        if let Some(Err(_)) = early_end {
            // It may have ended already.
            let _ = ffmpeg.kill();
        }
        drop(pipe);
        let status = ffmpeg.wait().map_err(|cause| self.unwritten(cause))?;
        if early_end.transpose()?.is_none() && status.success() {
            return Ok(());
        }
        let said = String::from_utf8_lossy(&std::fs::read(log).unwrap_or_default()).trim().to_owned();
        let remedy = "Try another of .mp4, .webm and .mov, or save numbered pictures with #### in the name";
        Err(self.unwritten(io::Error::other(format!("ffmpeg stopped ({status}). {remedy}. It said:\n{said}"))))
    }

    fn command(&self, draft: &Path) -> Command {
        let (Self { size, step, format, .. }, mut command) = (self, Command::new("ffmpeg"));
        let input = format!("-f rawvideo -pix_fmt rgba -s {}x{} -framerate {FRAME_RATE}/{step} -i -", size.x, size.y);
        let filters = format!("-vf {TO_BT709},format={},{TAGS}", format.layout(self.is_transparent));
        command.args(["-loglevel error", &input, &filters, format.options()].iter().flat_map(|it| it.split(' ')));
        command.arg(draft).stdin(Stdio::piped()).stdout(Stdio::null());
        // Ctrl-C must reach this program alone, or it would report ffmpeg's end as a failure.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command
    }

    fn unstarted(&self, cause: &io::Error) -> Error {
        let reason = match cause.kind() {
            io::ErrorKind::NotFound => "is not on the PATH".into(),
            _ => format!("does not start: {cause}"),
        };
        Error::System(format!(
            "{}: video needs the program `ffmpeg`, which {reason}. Install it, as with `apt install ffmpeg`, \
             `brew install ffmpeg` or `winget install ffmpeg`; or end the name in .gif, .apng or _####.png",
            self.path.display()
        ))
    }

    fn unwritten(&self, cause: io::Error) -> Error {
        Error::Write { path: self.path.into(), cause }
    }
}
