// Finds the breaker whose lip bends the space over a point.

#ifndef SHORE_CREST
#define SHORE_CREST

#include "shore/surf.glsl"

// In greatest significant heights. No lip bends space farther from its crest.
const float LIP_REACH = 3.2;

Crest crest_near(vec2 ground) {
    Crest none = Crest(0.0, 0.0, 0.0, 0.0);
    Sounding here = sounding_at(ground);
    if (here.share <= 0.0 || here.plunge <= 0.0) return none;
    float wavenumber = max(length(here.wave), 1e-6), from_crest = ahead_of_crest(here, 0.0) / wavenumber;
    if (abs(from_crest) > LIP_REACH * waves.greatest_height) return none;
    Surf surf = surf_at(sounding_at(ground - from_crest * here.wave / wavenumber), 0.0, 0.0);
    float ahead = (from_crest + surf.ahead / wavenumber) / max(surf.height, 1e-3);
    return Crest(ahead, surf.height, surf.trough, surf.curl * bent_share(ahead));
}

// Widens a range of heights to all that may be water or air under a crest's lip. Small waves stand on top.
vec2 with_lip(vec2 range, Crest crest) {
    float top = crest.ahead > -0.5 && crest.ahead < 0.8 + (THROW - HOLLOW) * crest.curl ? 1.2 : (range.y - crest.trough) / crest.height + HOLLOW * crest.curl;
    float bottom = crest.ahead > -HOLLOW * crest.curl ? 0.0 : (range.x - crest.trough) / crest.height - HOLLOW * crest.curl;
    return vec2(min(range.x, crest.trough + crest.height * bottom), max(range.y, crest.trough + crest.height * top * left_at(crest.ahead, crest.curl)));
}

#endif
