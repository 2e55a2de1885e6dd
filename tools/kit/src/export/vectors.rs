//! Test vectors: the renderer's own GLSL functions, run on the device over seeded inputs.

use std::f32::consts::{PI, TAU};

use glam::{UVec2, Vec2, Vec4};
use meniscus_frame::noise::random;
use meniscus_gpu::shader::SlotKind;
use meniscus_gpu::{Format, ImageDesc, Load, Program, Raster, Shader, Value};
use meniscus_graph::{Bindings, Executor, Geometry, Graph, Targets};
use meniscus_player::{Library, Result};

use super::shaders::{Shaders, summary};
use crate::manifest::Vectors;

const ROWS: u32 = 128;

/// A source in `vectors/`, whose uniforms are the inputs and which gives one output at each pixel of a row.
struct Function {
    name: &'static str,
    /// Each column's name and range. The uniform of that name takes its value.
    inputs: &'static [(&'static str, f32, f32)],
    outputs: &'static [&'static str],
    /// Fills any other uniforms from a row's inputs.
    derived: fn(&[f32]) -> Bindings,
}

const FUNCTIONS: &[Function] = &[
    Function {
        name: "waves",
        inputs: &[
            ("heading_a", -PI, PI),
            ("wavelength_a", 4.0, 12.0),
            ("phase_a", 0.0, TAU),
            ("amplitude_a", 0.0, 0.4),
            ("sway_a", 0.0, 0.3),
            ("heading_b", -PI, PI),
            ("wavelength_b", 1.5, 4.0),
            ("phase_b", 0.0, TAU),
            ("amplitude_b", 0.0, 0.15),
            ("sway_b", 0.0, 0.1),
            ("rest_x", -10.0, 10.0),
            ("rest_z", -10.0, 10.0),
        ],
        outputs: &["offset_x", "offset_y", "offset_z", "normal_x", "normal_y", "normal_z"],
        derived: two_waves,
    },
    Function {
        name: "foam_cutoff",
        inputs: &[("depth", 0.0, 0.8), ("noise", 0.0, 1.0), ("foam_distance", 0.2, 0.8), ("foam_softness", 0.01, 0.3)],
        outputs: &["foam"],
        derived: |_| Bindings::new(),
    },
    Function {
        name: "fresnel",
        inputs: &[("cosine", 0.0, 1.0), ("ratio", 0.6, 1.6), ("head_on", 0.0, 0.1)],
        outputs: &["schlick", "dielectric"],
        derived: |_| Bindings::new(),
    },
    Function {
        name: "glass_shift",
        inputs: &[("e", -1.0, 1.0), ("edge_power", 1.0, 8.0), ("strength", 0.0, 1.0)],
        outputs: &["shift"],
        derived: |_| Bindings::new(),
    },
    Function {
        name: "orb_sum",
        inputs: &[
            ("blend", 0.2, 0.8),
            ("a_x", -0.7, 0.7),
            ("a_y", -0.7, 0.7),
            ("a_z", -0.7, 0.7),
            ("a_radius", 0.2, 0.7),
            ("b_x", -0.7, 0.7),
            ("b_y", -0.7, 0.7),
            ("b_z", -0.7, 0.7),
            ("b_radius", 0.2, 0.7),
            ("c_x", -0.7, 0.7),
            ("c_y", -0.7, 0.7),
            ("c_z", -0.7, 0.7),
            ("c_radius", 0.2, 0.7),
        ],
        outputs: &["sum", "outward_x", "outward_y", "outward_z"],
        derived: |_| Bindings::new(),
    },
];

pub fn write(executor: &mut Executor, shaders: &mut Shaders) -> Result<Vec<Vectors>> {
    FUNCTIONS.iter().map(|function| function.write(executor, shaders)).collect()
}

impl Function {
    fn write(&self, executor: &mut Executor, kit: &mut Shaders) -> Result<Vectors> {
        let shaders = Library::fresh_shaders();
        let shader = Shader::new("frame/fullscreen.vert").then(format!("vectors/{}.glsl", self.name));
        let program = shaders.program(&shader).map_err(meniscus_graph::Error::from)?;
        let rows: Vec<_> = (0..ROWS).map(|row| self.inputs_of(row)).collect();

        let mut graph = Graph::new(&shaders, executor.capabilities());
        let size = UVec2::new(self.outputs.len() as u32, ROWS);
        let (mut table, zeros) = (graph.image("vectors", ImageDesc::new(size, Format::R32Float)), zeros(&program));
        let mut pass = graph.render("vectors", Targets::new().color(&mut table, Load::Clear([0.0; 4])), &zeros);
        for (row, inputs) in (0_u32..).zip(&rows) {
            let named = std::iter::zip(self.inputs, inputs);
            let set = named.fold(zeros.clone(), |set, (&(name, ..), &value)| set.value(name, value));
            let set = set.and(&(self.derived)(inputs)).value("row", row);
            pass.draw(&shader, Raster::default(), &[&set; 3], &Geometry::new(3));
        }
        drop(pass);
        let ticket = graph.download(table);
        let results = executor.run(graph)?.take(ticket).to_vec::<f32>();

        let inputs: Vec<_> = self.inputs.iter().map(|(name, ..)| name.to_string()).collect();
        let mut csv = format!("{},{}\n", inputs.join(","), self.outputs.join(","));
        for (inputs, outputs) in std::iter::zip(&rows, results.chunks(self.outputs.len())) {
            csv += &(Vec::from_iter(inputs.iter().chain(outputs).map(f32::to_string)).join(",") + "\n");
        }
        let harness = &program.modules()[1];
        Ok(Vectors {
            file: kit.folder.write(format!("vectors/{}.csv", self.name), csv)?,
            source: kit.write_sources(harness)?.swap_remove(0),
            summary: summary(harness),
            inputs,
            outputs: self.outputs.iter().map(|name| name.to_string()).collect(),
        })
    }

    /// The first two rows hold the ends of the ranges. Three decimals are easy to type into a test.
    fn inputs_of(&self, row: u32) -> Vec<f32> {
        let value = |(column, &(_, least, most)): (u32, &(_, f32, f32))| {
            let share = if row < 2 { row as f32 } else { random(column, row) };
            ((least + share * (most - least)) * 1000.0).round() / 1000.0
        };
        (0..).zip(self.inputs).map(value).collect()
    }
}

/// Zero for every uniform, since a function uses only a few members of the blocks that it reads.
fn zeros(program: &Program) -> Bindings {
    let members = program.sets().iter().flatten().flat_map(|slot| match &slot.kind {
        SlotKind::Uniforms(block) => &block.members[..],
        _ => &[],
    });
    members.fold(Bindings::new(), |set, member| {
        set.value(member.name.clone(), Value::from_iter(vec![0; (member.components * member.vectors) as usize]))
    })
}

/// The block of `water/waves.glsl` for the first ten inputs.
fn two_waves(inputs: &[f32]) -> Bindings {
    let waves = inputs.as_chunks().0;
    let shape = |&[heading, length, phase, ..]: &[f32; 5]| Vec2::from_angle(heading).extend(TAU / length).extend(phase);
    Bindings::new()
        .value("wave_count", 2)
        .array("shapes", waves.iter().map(shape))
        .array("sizes", waves.iter().map(|&[.., amplitude, sway]| Vec4::new(amplitude, sway, 0.0, 0.0)))
}
