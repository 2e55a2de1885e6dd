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
            atomicAdd(veil[veil_index(ivec2(x, y))], uint(hidden + 0.5));
            if (shade > 0.0) atomicAdd(veil[veil_index(ivec2(x, y)) + 1u], uint(shade * hidden + 0.5));
        }
    }
}

#ifdef MIST
// The share of a speck's cover that is mist, and the drops of a whole speck, which hide at most so many square metres.
const float MISTY = 0.3, MIST_DROPS = 56.0, MIST_DROP_AREA = 1.6e-4;
// In cells. A nearer puff is drawn no wider.
const float MOST_MIST_REACH = 9.0;

// `cover` is in square metres. The puff fades where it meets what is behind it.
void draw_mist(vec3 middle, float cover, inout float shade) {
    float depth = depth_of(middle), cell_size = float(MIST_CELL) * pixel_size_at(max(depth, view.near));
    float wanted = max(1.5 * puff_width / cell_size, 1.5), reach = min(wanted, MOST_MIST_REACH);
    float peak = UNIT_DEPTH * 3.0 * cover / (PI * square(wanted * cell_size));
    vec2 place = place_of(middle) / float(MIST_CELL);
    if (depth <= view.near || peak < 1.0 || !is_near_view(place * float(MIST_CELL), reach * float(MIST_CELL))) return;
    ivec2 least = max(ivec2(place - reach + 0.5), 0), most = min(ivec2(floor(place + reach - 0.5)), mist_cells() - 1);
    shade = shade_at(middle);
    for (int y = least.y; y <= most.y; y++) {
        for (int x = least.x; x <= most.x; x++) {
            float behind = texelFetch(first_depth, min(ivec2(x, y) * MIST_CELL + MIST_CELL / 2, ivec2(view.size) - 1), 0).r;
            float hidden = peak * square(max(1.0 - length_squared(vec2(x, y) + 0.5 - place) / square(reach), 0.0)) * ramp(-puff_width, puff_width, behind - depth);
            if (hidden < 0.5) continue;
            atomicAdd(veil[mist_index(ivec2(x, y))], uint(hidden + 0.5));
            if (shade > 0.0) atomicAdd(veil[mist_index(ivec2(x, y)) + 1u], uint(shade * hidden + 0.5));
        }
    }
}
#endif

void main() {
    uint speck = item_index(64u);
    if (speck >= speck_count || !(specks[speck].w > 0.0)) return;
    vec3 middle = specks[speck].xyz + spray_origin;
    float cover = COVER * square(puff_width), droplets = floor(clamp(cover / DROPLET_AREA, LEAST_DROPLETS, MOST_DROPLETS));
    float shade = -1.0, area = cover * specks[speck].w / (droplets * square(pixel_size_at(max(depth_of(middle), view.near))));
#ifdef MIST
    draw_mist(middle, MISTY * cover * specks[speck].w, shade);
    droplets = floor(MIST_DROPS * min(specks[speck].w, 2.0) + to_unit(hash(speck)));
    area = min((1.0 - MISTY) * cover / MIST_DROPS, MIST_DROP_AREA) / square(pixel_size_at(max(depth_of(middle), view.near)));
#endif
    for (uint droplet = 0u; droplet < uint(droplets); droplet++) {
        vec4 lots = unpackUnorm4x8(hash(uvec2(droplet, speck)));
        vec3 offset = 2.0 * lots.xyz - 1.0, position = middle + puff_width * max_component(abs(offset)) * normalize(offset);
        vec2 place = place_of(position);
        // Most droplets are small.
        if (depth_of(position) > view.near && is_near_view(place, MOST_REACH)) draw(place, 4.0 * lots.w * square(lots.w) * area, position, shade);
    }
}
