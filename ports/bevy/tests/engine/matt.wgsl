// Meniscus's roughest material under Bevy's sun, shadows and fog, so that only the liquids differ.

#import bevy_pbr::{forward_io::VertexOutput, mesh_view_bindings as bound, pbr_functions, shadows, view_transformations}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> color: vec4f;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var<uniform> above: vec3f;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var<uniform> below: vec3f;

fn ambient(normal: vec3f) -> vec3f {
    return mix(below, above, 0.5 + 0.5 * normal.y);
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
    let normal = normalize(in.world_normal);
    let to_eye = normalize(bound::view.world_position - in.world_position.xyz);
    let sun = bound::lights.directional_lights[0];
    let view_z = view_transformations::position_world_to_view(in.world_position.xyz).z;
    let shadow = shadows::fetch_directional_shadow(0u, in.world_position, normal, view_z, in.position.xy);
    let lit = saturate(dot(normal, sun.direction_to_light));
    let grazing = pow(saturate(1.0 - dot(to_eye, normalize(to_eye + sun.direction_to_light))), 5.0);
    let glint = 0.5 * mix(0.04, 1.0, grazing) / (lit + max(dot(normal, to_eye), 0.001));
    let direct = sun.color.rgb * bound::view.exposure / radians(180.0) * lit * shadow * (color.rgb + glint);
    let light = vec4(direct + ambient(normal) * color.rgb + 0.04 * ambient(reflect(-to_eye, normal)), 1.0);
    return pbr_functions::apply_fog(bound::fog, light, in.world_position.xyz, bound::view.world_position, in.position.xy);
}
