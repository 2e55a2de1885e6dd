// Adds each speck to the veil, as a puff of droplets, wherever nothing is in front of it.

#include "frame/hash.glsl"
#include "graph/items.glsl"
#include "spray/veil.glsl"
#ifdef RAYS
#include "rays/coats.glsl"
#else
#include "frame/shadow.glsl"
#endif

layout(local_size_x = 64) in;

layout(set = 1, binding = 0) uniform Spray {
    vec3 spray_origin;
    uint speck_count;
    vec2 lens_point;
    float focus;
    float puff_width;   // metres
    uint group_count;
};
layout(set = 1, binding = 1) readonly buffer Specks { vec4 specks[]; };
layout(set = 1, binding = 2) uniform texture2D first_depth;
layout(set = 1, binding = 3) buffer Veil { uint veil[]; };

// In square metres: what a droplet hides on average, unless a puff would then have too few or too many.
const float DROPLET_AREA = 3e-6, LEAST_DROPLETS = 6.0, MOST_DROPLETS = 48.0;
// What a whole speck hides, over the square of the puff's width.
const float COVER = 0.2;
// In pixels. A smaller droplet is spread wider, and a larger one is too near to be made out.
const float LEAST_REACH = 1.2, MOST_REACH = 8.0;

float shade_at(vec3 position) {
#if defined(RAYS) && defined(SHADOWS)
    return 1.0 - find_contact(position, light.sun_direction, NOTHING, SHADES, true).passed;
#elif defined(RAYS)
    return 0.0;
#else
    return 1.0 - sun_past_solids(position, light.sun_direction, 1.0);
#endif
}

// In pixels, through this sample's point of the lens.
vec2 place_of(vec3 position) {
    vec3 shift = mat2x3(normalize(view.right), normalize(view.down)) * lens_point;
    return view.size * uv_of(position - shift * (1.0 - depth_of(position) / focus));
}

bool is_near_view(vec2 place, float margin) { return all(lessThan(abs(place - 0.5 * view.size), 0.5 * view.size + margin)); }

void add_to_veil(uint index, float hidden, float shade) {
    atomicAdd(veil[index], uint(hidden + 0.5));
    if (shade > 0.0) atomicAdd(veil[index + 1u], uint(shade * hidden + 0.5));
}

// `area` is in square pixels. `shade` is found when it is first needed.
void draw(vec2 place, float area, vec3 position, inout float shade) {
    float depth = depth_of(position), reach = clamp(sqrt(2.0 * area / PI), LEAST_REACH, MOST_REACH);
    float peak = UNIT_DEPTH * min(2.0 * area / (PI * reach * reach), 1.0);
    ivec2 least = max(ivec2(place - reach + 0.5), 0), most = min(ivec2(floor(place + reach - 0.5)), ivec2(view.size) - 1);
    for (int y = least.y; y <= most.y; y++) {
        for (int x = least.x; x <= most.x; x++) {
            float hidden = peak * (1.0 - length_squared(vec2(x, y) + 0.5 - place) / square(reach));
            if (hidden < 0.5 || depth >= texelFetch(first_depth, ivec2(x, y), 0).r) continue;
            if (shade < 0.0) shade = shade_at(position);
            add_to_veil(veil_index(ivec2(x, y)), hidden, shade);
        }
    }
}

#ifdef MIST
#include "spray/mist.glsl"
#else
void main() {
    uint speck = item_index(64u);
    if (speck >= speck_count || !(specks[speck].w > 0.0)) return;
    vec3 middle = specks[speck].xyz + spray_origin;
    float cover = COVER * square(puff_width), droplets = floor(clamp(cover / DROPLET_AREA, LEAST_DROPLETS, MOST_DROPLETS));
    float shade = -1.0, area = cover * specks[speck].w / (droplets * square(pixel_size_at(max(depth_of(middle), view.near))));
    for (uint droplet = 0u; droplet < uint(droplets); droplet++) {
        vec4 lots = unpackUnorm4x8(hash(uvec2(droplet, speck)));
        vec3 offset = 2.0 * lots.xyz - 1.0, position = middle + puff_width * max_component(abs(offset)) * normalize(offset);
        vec2 place = place_of(position);
        // Most droplets are small.
        if (depth_of(position) > view.near && is_near_view(place, MOST_REACH)) draw(place, 4.0 * lots.w * square(lots.w) * area, position, shade);
    }
}
#endif
