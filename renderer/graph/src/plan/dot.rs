//! A plan as a Graphviz drawing.

use meniscus_gpu::Shape;

use super::{Plan, PlannedPass};

impl Plan {
    /// The plan in the DOT language. Boxes are passes, dashed if culled; ellipses are versions of the resources that
    /// passes write. Read-only assets are left out.
    pub fn to_dot(&self) -> String {
        let mut lines = vec!["digraph frame {".to_owned(), "  node [fontname=\"sans-serif\", fontsize=10];".into()];
        let mut last_writer = vec![None; self.resources.len()];
        for (index, pass) in self.passes.iter().enumerate() {
            lines.push(format!("  p{index} [shape=box, {}];", pass_attributes(pass)));
            for used in &pass.uses {
                let resource = used.resource;
                if let Some(writer) = last_writer[resource] {
                    lines.push(format!("  r{resource}_{writer} -> p{index};"));
                }
                if used.access.writes() {
                    last_writer[resource] = Some(index);
                    lines.push(format!("  r{resource}_{index} [label=\"{}\"];", self.resource_label(resource)));
                    lines.push(format!("  p{index} -> r{resource}_{index};"));
                }
            }
        }
        lines.join("\n") + "\n}\n"
    }

    fn resource_label(&self, index: usize) -> String {
        let resource = &self.resources[index];
        let shape = match resource.shape {
            Shape::Image(image) => {
                let third = image.depth.or(image.layers).unwrap_or(image.samples);
                format!("{}x{}x{third} {:?}", image.width, image.height, image.format)
            }
            Shape::Buffer(bytes) => format!("{bytes} bytes"),
        };
        let allocation = self.allocations.iter().position(|allocation| allocation.resources.contains(&index));
        let memory = allocation.map(|allocation| format!("\\nallocation {allocation}")).unwrap_or_default();
        format!("{}\\n{shape}{memory}", escape(&resource.name))
    }
}

fn pass_attributes(pass: &PlannedPass) -> String {
    let (name, kind) = (escape(&pass.name), pass.kind);
    let color = match kind {
        "graphics" => "#cfe8ff",
        "compute" => "#ffe3c2",
        _ => "#e4e4e4",
    };
    match pass.culled {
        true => format!("style=dashed, label=\"{name}\\nculled\""),
        false => {
            format!("style=filled, fillcolor=\"{color}\", label=\"{name}\\n{kind}, barriers: {}\"", pass.barriers.len())
        }
    }
}

/// Names can come from users' files, and must stay text inside a quoted label.
fn escape(name: &str) -> String {
    name.replace('&', "&amp;").replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ")
}
