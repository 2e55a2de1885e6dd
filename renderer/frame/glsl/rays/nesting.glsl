// The media that a ray is in: a byte for each of up to four, the latest lowest.
//
// Where they overlap, glass displaces lenses, lenses displace sheets, and of two alike the later counts. A surface
// that does not change which counts bends no light (after Schmidt and Budge 2002). So a liquid that reaches into the
// wall of its glass meets it with no air between.

#ifndef RAYS_NESTING
#define RAYS_NESTING

const uint AIR = 0u, FIRST_LENS = 64u, FIRST_GLASS = 128u;

bool is_sheet(uint medium) { return medium != AIR && medium < FIRST_LENS; }
uint rank_of(uint medium) { return min(medium / FIRST_LENS, 2u); }
uint medium_at(uint media, uint place) { return media >> (8u * place) & 0xffu; }

// From 0 to 3, or 4 if it is not there. Rivers and lakes flow into each other, so any sheet stands for any other.
uint place_among(uint media, uint medium) {
    uint found = 4u;
    for (uint place = 0u; place < 4u; place++) {
        uint held = medium_at(media, place);
        if (held == medium || (is_sheet(held) && is_sheet(medium))) found = min(found, place);
    }
    return found;
}

bool is_in(uint media, uint medium) { return place_among(media, medium) < 4u; }

uint having_left(uint media, uint medium) {
    uint place = place_among(media, medium);
    uint later = place < 4u ? (1u << (8u * place)) - 1u : 0xffffffffu;
    return (media & later) | (media >> 8u & ~later);
}

uint having_entered(uint media, uint medium) { return (is_sheet(medium) ? having_left(media, medium) : media) << 8u | medium; }

// The one that counts.
uint innermost(uint media) {
    uint found = medium_at(media, 0u);
    for (uint place = 1u; place < 4u; place++) {
        if (rank_of(medium_at(media, place)) > rank_of(found)) found = medium_at(media, place);
    }
    return found;
}

// The sheet among them, or AIR.
uint sheet_among(uint media) {
    uint place = place_among(media, 1u);
    return place < 4u ? medium_at(media, place) : AIR;
}

#endif
