// What each medium is made of.

#ifndef RAYS_MEDIA
#define RAYS_MEDIA

// A `Medium` of `stage/refractor.rs`.
struct Medium {
    vec3 absorption;     // per metre
    float ior;
    vec3 shallow;        // the share of daylight that a thick layer scatters back, near the surface...
    float turbidity;     // per metre
    vec3 deep;           // ...and from this depth on
    float deep_from;
    vec3 foam;
    float glint;
    vec3 glow;
    float level;         // y of a calm sheet, or NOTHING if it slopes
    float tints_per_metre;
    float curvature;     // typical of its surface, per metre
    float wetting;       // a mesh this near to its surface touches it
    float focusing;      // how much of its waves' caustic shows
};

layout(set = 2, binding = 18) readonly buffer Media { Medium media[]; };

#endif
