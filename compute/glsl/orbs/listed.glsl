// The field at a point, from the grid.

#ifndef ORBS_LISTED
#define ORBS_LISTED

#include "orbs/lookup.glsl"
#include "orbs/ray.glsl"
#include "orbs/spot.glsl"

// The blend of every orb that is listed in a point's cells.
Mix mix_listed_orbs(vec3 point) {
    Mix mixed = empty_mix();
    ivec3 cell = ivec3(floor(point * inverse_cell_size));
    float margin = tolerance_at(point);
    for (uint levels = levels_in_use(); levels != 0u; levels &= levels - 1u) {
        int level = findLSB(int(levels));
        uvec2 run = run_of(level, cell >> level);
        for (uint entry = run.x; entry < run.y; entry++) {
            if (level_of(entries[entry]) == level) mix_in(mixed, orb_of(entry), entries[entry], point, margin);
        }
    }
    return mixed;
}

#endif
