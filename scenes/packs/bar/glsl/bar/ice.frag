// Ice cubes. They are opaque, and work out for themselves what shows through them.

#include "bar/refraction.glsl"

const int MAX_CUBES = 8;

layout(set = 1, binding = 6) uniform Ice {
    vec4 cubes[MAX_CUBES];   // the middle, the turn in radians, and the opacity
    int cube_count;
    float edge;
};

const vec3 FROST = vec3(0.86, 0.95, 1.0);
const vec3 DEEP = vec3(0.42, 0.56, 0.66);
// Half the edge as drawn, in edges: seen askew, a cube is wider than its edge.
const float HALF_EDGE = 0.44;
// How far its corners have melted, in half edges.
const float ROUNDING = 0.3;

// The cube's axes as seen: x to the right, y up and z towards the eye.
mat3 axes_of(int index) {
    vec3 own = random_in(vec2(index, 0.0), 5u) - 0.5;
    float yaw = (index % 2 == 0 ? 0.42 : -0.5) + 0.3 * own.x, pitch = 0.36 + 0.2 * own.y;
    mat3 axes = mat3(1.0);
    for (int axis = 0; axis < 3; axis++) {
        vec3 way = axes[axis];
        way.zx = turned(way.zx, yaw);
        way.yz = turned(way.yz, pitch);
        axes[axis] = vec3(turned(way.xy, cubes[index].z + 0.5 * own.z), way.z);
    }
    return axes;
}

// The outline of a cube is a hexagon: where three strips overlap, each along one axis.
float to_outline(vec2 place, mat3 axes) {
    vec3 beyond;
    for (int axis = 0; axis < 3; axis++) {
        vec3 normal = vec3(normalize(vec2(-axes[axis].y, axes[axis].x)), 0.0);
        beyond[axis] = abs(dot(place, normal.xy)) - dot(abs(normal * axes), vec3(1.0)) + ROUNDING;
    }
    vec3 cubed = pow(max(beyond, 1e-4), vec3(2.5));
    return pow(cubed.x + cubed.y + cubed.z, 0.4) + min(max_component(beyond), 0.0) - ROUNDING;
}

// Where the line of sight crosses the near side of the cube, or with `side` -1 the far one, in the cube's own space.
vec3 crossing(vec2 place, mat3 axes, float side) {
    vec3 origin = vec3(place, 0.0) * axes, way = vec3(0.0, 0.0, side) * axes;
    return origin + way * min_component((sign(way) - origin) / way);
}

// How far a point of a face is from that face's border.
float to_border(vec3 point) {
    point = abs(point);
    return 1.0 - (point.x + point.y + point.z - max_component(point) - min_component(point));
}

vec4 with_cube(vec4 under, vec2 at, int index) {
    float scale = HALF_EDGE * edge;
    vec2 place = (unsteady(at) - cubes[index].xy) / scale;
    if (length(place) > 2.0) return under;
    mat3 axes = axes_of(index);
    float outline = scale * to_outline(place, axes);
    vec3 near = crossing(place, axes, 1.0), far = crossing(place, axes, -1.0);
    vec3 normal = normalize(axes * (sign(near) * pow(abs(near) + 1e-4, vec3(14.0))));
    float lit = saturate(0.45 + dot(normal, vec3(-0.42, 0.55, 0.0)));
    float rim = max(ramp(0.42, 0.0, to_border(near)), ramp(-0.4 * scale, 0.0, outline));

    // The drink meets a cube a little in front of the surface's middle, and the part under it takes some colour.
    float waterline = surface_center.y - surface_radii.y * 0.45 * sqrt(saturate(1.0 - square(place.x / 1.45)));
    float sunk = band_count > 0 ? inside(at.y - waterline) : 0.0;
    vec3 behind = refracted(at - 0.6 * scale * normal.xy);
    vec3 color = mix(DEEP * (0.75 + 0.8 * luminance(behind)), FROST, 0.12 + 0.8 * lit);
    vec4 drink = drink_at(at);
    vec3 steeped = mix(drink.rgb * (0.8 + 0.5 * luminance(behind)), mix(color, FROST, 0.5), (0.42 + 0.5 * lit) * (1.0 - 0.3 * drink.a));
    color = mix(color, steeped, sunk);
    color = mix(color, FROST, 0.5 * rim * rim);

    float cloud = saturate(0.9 - length(place) + 0.5 * grain(place * scale, vec2(60.0 * MM)).x);
    color = mix(color, FROST, 0.35 * cloud + 0.22 * along(scale * to_border(far), 0.9 * MM));
    if (has_pencil) color = mix(color, 0.7 * color, hatching(place * scale, 1.0, 1.4 * MM, 1.0 - 2.2 * lit));
    color = mix(color, vec3(1.0), pencil(at, scale * to_border(near), 1.1 * MM) * ramp(0.0, -0.3 * scale, outline));
    color = mix(color, vec3(1.0), 0.75 * lit * pencil(at, outline + 1.0 * MM, 0.8 * MM));
    if (band_count > 0) color = mix(color, CHALK, 0.6 * along(at.y - waterline, 0.5 * MM));
    color = mix(color, 0.45 * DEEP, mix(0.9, 0.6, sunk) * pencil(at, outline + 0.2 * MM, 0.5 * MM));
    return over(under, color, inside(outline) * cubes[index].w);
}

vec4 paint(vec2 at) {
    vec4 color = BLANK;
    for (int index = 0; index < min(cube_count, MAX_CUBES); index++) color = with_cube(color, at, index);
    return color * max(in_cavity(at), step(brim, at.y));
}
