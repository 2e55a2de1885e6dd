//! `meniscus probe`.

use std::path::PathBuf;

use clap::Args;
use glam::DVec2;
use meniscus_pack::table::{Names, Table};
use meniscus_player::Result;

use crate::arguments::SceneArguments;

const COLUMNS: [Names; 2] = [&["x"], &["z"]];

#[derive(Args)]
pub struct Probe {
    #[command(flatten)]
    scene: SceneArguments,
    /// A table with the columns x and z. A point with no liquid over it gets empty cells
    #[arg(long, value_name = "FILE.csv")]
    points: PathBuf,
    /// The moment to probe [default: the scene's `still`]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    time: Option<f64>,
    /// Add the columns ground and depth, as a scene with a land does anyway
    #[arg(long)]
    ground: bool,
}

impl Probe {
    pub fn run(self) -> Result<String> {
        let scene = self.scene.load()?;
        let time = self.time.unwrap_or(scene.still());
        scene.check_time(time)?;
        let table = Table::open(&self.points, &COLUMNS)?;
        let columns: Vec<_> = COLUMNS.iter().filter_map(|names| table.column(names)).collect();
        let has_ground = self.ground || scene.has_land();
        let mut rows =
            format!("x,z,height,nx,ny,nz,flow_x,flow_y,flow_z{}\n", if has_ground { ",ground,depth" } else { "" });
        let cell = |number: f64| format!(",{:.6}", number + 0.0);
        table.for_each_row(&columns, |numbers| {
            let at = DVec2::from_slice(numbers);
            let surface = scene.surface(at, time);
            let mut cells = surface.map_or(",".repeat(7), |point| {
                let numbers = [point.height].into_iter().chain(point.normal.to_array()).chain(point.flow.to_array());
                numbers.map(cell).collect()
            });
            if has_ground {
                cells.extend(scene.soundings(at, surface).map(|it| it.map_or(",".into(), cell)));
            }
            rows += &format!("{},{}{cells}\n", at.x, at.y);
            Ok(())
        })?;
        Ok(rows)
    }
}
