//! Layouts come from the shader, and mistakes in a shader are named.

use glam::{Mat3, Vec2, Vec3};
use meniscus_gpu::shader::{SlotKind, StorageUse};
use meniscus_gpu::{Shader, Shaders, Value};

fn compile(source: &str) -> Result<std::sync::Arc<meniscus_gpu::Program>, String> {
    let shaders =
        Shaders::default().with_source("test.comp", source).with_source("loop.glsl", "#include \"loop.glsl\"\n");
    shaders.program(&Shader::new("test.comp")).map_err(|error| error.to_string())
}

#[test]
fn a_block_is_packed_by_the_rules_of_std140() {
    let program = compile(
        "layout(binding = 0) uniform Params { float a; vec3 b; int c; mat3 d; vec2 e[3]; };
         layout(binding = 1) writeonly buffer Output { float result[]; };
         layout(binding = 2) uniform texture2D never_read;
         void main() { result[0] = a; }",
    )
    .unwrap();
    let slot = |name: &str| program.sets()[0].iter().find(|slot| slot.name == name).map(|slot| &slot.kind);
    assert_eq!(slot("result"), Some(&SlotKind::StorageBuffer(StorageUse::WriteOnly)));
    assert_eq!(slot("never_read"), None);

    let Some(SlotKind::Uniforms(block)) = slot("a") else { panic!("no block") };
    let values: [(&str, Value); 5] = [
        ("a", 1.0.into()),
        ("b", Vec3::new(2.0, 3.0, 4.0).into()),
        ("c", 0.into()),
        ("d", Mat3::from_diagonal(Vec3::new(5.0, 6.0, 7.0)).into()),
        ("e", [Vec2::splat(8.0), Vec2::splat(9.0)].into_iter().collect()),
    ];
    let bytes = block.pack(|name| values.iter().find(|(key, _)| *key == name).map(|(_, value)| value)).unwrap();
    let expected = [1, 0, 0, 0, 2, 3, 4, 0, 5, 0, 0, 0, 0, 6, 0, 0, 0, 0, 7, 0, 8, 8, 0, 0, 9, 9, 0, 0, 0, 0, 0, 0];
    assert_eq!(bytemuck::pod_collect_to_vec::<u8, f32>(&bytes), expected.map(|word: u8| f32::from(word)));
    assert_eq!(block.members[1].check(&1.0.into()).unwrap_err(), "`b` takes 3 numbers, not 1");
    assert_eq!(block.members[2].check(&0.5.into()).unwrap_err(), "`c` takes whole numbers");
}

#[test]
fn mistakes_name_their_place_and_remedy() {
    for (source, expected) in [
        ("void main() {\n oops;\n}", "test.comp:2: error: 'oops'"),
        ("#include \"absent.glsl\"\nvoid main() {}", "`absent.glsl` is neither"),
        ("#include \"loop.glsl\"\nvoid main() {}", "include guard"),
        ("layout(binding = 0) uniform sampler2D map; void main() { textureLod(map, vec2(0), 0); }", "`texture2D`"),
        ("layout(set = 7, binding = 0) buffer B { int x; }; void main() { x = 1; }", "a set below 4"),
    ] {
        let message = compile(source).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}
