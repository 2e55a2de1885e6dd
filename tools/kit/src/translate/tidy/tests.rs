use meniscus_gpu::shader::{Shader, Shaders};

use crate::translate;

/// The WGSL of a compute shader, without its indents.
fn wgsl(glsl: &str) -> String {
    let source = format!("layout(binding = 0) buffer Numbers {{ float numbers[]; }};\n{glsl}");
    let program = Shaders::default().with_source("test.comp", source).program(&Shader::new("test.comp")).unwrap();
    let wgsl = translate(&program, &program.modules()[0]).wgsl.unwrap();
    Vec::from_iter(wgsl.lines().map(str::trim)).join(" ")
}

#[test]
fn a_function_has_its_comment_names_loop_and_conditions() {
    let wgsl = wgsl(
        "// Sums a series.
float total(float ratio, int terms) {
    float sum = 0.0;
    for (int term = 0; term < terms && sum * ratio < 9.0; term++) sum += ratio * (sum - 1.0);
    return sum;
}
void main() { numbers[0] = total(numbers[1], 3); }",
    );
    let expected = "// Sums a series. fn total(ratio: f32, terms: i32) -> f32 { var sum = 0f; \
        for (var term = 0i; term < terms && sum * ratio < 9f; term += 1i) { sum += ratio * (sum - 1f); } return sum; }";
    assert!(wgsl.contains(expected), "{wgsl}");
}

#[test]
fn only_what_a_function_gives_back_is_a_pointer() {
    let wgsl = wgsl(
        "void grow(inout float size, float by) { by *= 2.0; size += by; }
void main() { float size = numbers[0]; grow(size, size); numbers[1] = size; }",
    );
    assert!(wgsl.contains("fn grow(size: ptr<function, f32>, given_by: f32) { var by = given_by;"), "{wgsl}");
    assert!(wgsl.contains("grow(&size, size);"), "{wgsl}");
}

#[test]
fn a_value_is_not_moved_past_what_changes_it() {
    let wgsl = wgsl(
        "float count;
float next() { return count += 1.0; }
void main() { count = numbers[0]; numbers[1] = count - next(); float old = count++; numbers[2] = old; }",
    );
    assert!(
        wgsl.contains("let value = count; let value_2 = next(); numbers_block.numbers[1i] = value - value_2;"),
        "{wgsl}"
    );
    assert!(
        wgsl.contains("let value_3 = count; count = value_3 + 1f; let old = value_3;")
            || wgsl.contains("let value_3 = count; count += 1f; let old = value_3;"),
        "{wgsl}"
    );
}

#[test]
fn a_remainder_stays_in_integers() {
    let wgsl = wgsl("void main() { int index = int(numbers[0]); numbers[index % 27] = 1.0; }");
    assert!(wgsl.contains("[index % 27i]"), "{wgsl}");
}
