// The `main` of `spray/specks.comp` for specks that are far apart: a soft puff, and a streak of drops.
// Few of them show and each is much work, so a workgroup lists those, and then draws each together.

// The share of a speck's cover that is mist, from the coarsest to the finest.
const vec2 MISTY = vec2(0.16, 0.4);
// The drops of a whole speck, and the share of its cover that they are.
const float MIST_DROPS = 64.0, DROPS_COVER = 0.32;
// Over the picture's height. A nearer puff is drawn no wider.
const float MOST_MIST_REACH = 0.06;
const uint SCATTERING = 197u;

shared uint listed_count;
shared uint listed[64];
shared float listed_shades[64];

float cell_size_at(vec3 position) { return float(MIST_CELL) * pixel_size_at(max(depth_of(position), view.near)); }
float puff_reach(vec3 middle) { return max(1.5 * puff_width / cell_size_at(middle), 1.5); }
float puff_peak(vec3 middle, float amount) { return UNIT_DEPTH * 3.0 * COVER * amount * square(puff_width / (puff_reach(middle) * cell_size_at(middle))) / PI; }

// This invocation's cells of a puff. It fades where it meets what is behind it.
void draw_puff(vec3 middle, float amount, float shade) {
    float reach = min(puff_reach(middle), max(MOST_MIST_REACH * view.size.y / float(MIST_CELL), 1.5)), peak = puff_peak(middle, amount), depth = depth_of(middle);
    vec2 place = place_of(middle) / float(MIST_CELL);
    ivec2 least = max(ivec2(place - reach + 0.5), 0), size = max(min(ivec2(floor(place + reach + 0.5)), mist_cells()) - least, 0);
    for (int index = int(gl_LocalInvocationIndex); index < size.x * size.y && peak >= 1.0; index += 64) {
        ivec2 cell = least + ivec2(index % size.x, index / size.x);
        float behind = texelFetch(first_depth, middle_of(cell), 0).r;
        float hidden = peak * square(max(1.0 - length_squared(vec2(cell) + 0.5 - place) / square(reach), 0.0)) * ramp(-puff_width, puff_width, behind - depth);
        if (hidden >= 0.5) add_to_veil(mist_index(cell), hidden, shade);
    }
}

// This invocation's drop. Most lie along the speck's streak, and a few have strayed. Those of a dense speck are clots.
void draw_drop(uint speck, vec3 middle, float amount, vec4 streak, float shade) {
    if (float(gl_LocalInvocationIndex) + to_unit(hash(speck)) >= MIST_DROPS * amount) return;
    uint lot = hash(uvec2(gl_LocalInvocationIndex, speck));
    vec4 lots = unpackUnorm4x8(lot), more = unpackUnorm4x8(hash(lot));
    float straying = gl_LocalInvocationIndex % 8u == 7u ? 1.4 : mix(0.18, 0.6, streak.w);
    vec3 position = middle + straying * puff_width * (lots.xyz - more.xyz) + (more.w - 0.5) * streak.xyz;
    float area = square(1.0 - 0.7 * streak.w) * DROPS_COVER * COVER * square(puff_width) / MIST_DROPS * max(amount, 1.0) / square(pixel_size_at(max(depth_of(middle), view.near)));
    vec2 place = place_of(position);
    if (depth_of(position) > view.near && is_near_view(place, MOST_REACH)) draw(place, 3.0 * lots.w * lots.w * area, position, shade);
}

void main() {
    if (gl_LocalInvocationIndex == 0u) listed_count = 0u;
    barrier();
    // Neighbours show together, so a workgroup takes specks that are far apart.
    uint groups = group_count, group = item_index(64u) / 64u, lane = gl_LocalInvocationIndex;
    uint own = lane * groups + (group + SCATTERING * lane) % groups;
    if (group < groups && own < speck_count && specks[own].w > 0.0) {
        vec3 middle = specks[own].xyz + spray_origin;
        if (depth_of(middle) > view.near && is_near_view(place_of(middle), float(MIST_CELL) * puff_reach(middle))) {
            uint place = atomicAdd(listed_count, 1u);
            listed[place] = own;
            listed_shades[place] = shade_at(middle);
        }
    }
    barrier();
    for (uint place = 0u; place < listed_count; place++) {
        vec4 speck = specks[listed[place]] + vec4(spray_origin, 0.0), streak = specks[speck_count + listed[place]];
        draw_puff(speck.xyz, mix(MISTY.x, MISTY.y, streak.w) * speck.w, listed_shades[place]);
        draw_drop(listed[place], speck.xyz, speck.w, streak, listed_shades[place]);
    }
}
