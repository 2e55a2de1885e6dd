// The group's surface as a 3D texture, which wide rays cross with one fetch a step, however many orbs lie round them.
//
// A texel has the normal, and the gap at which a lone orb would give the field there. That is a lone orb's true
// distance, so it filters far better than the field would. Its uniforms are among the grid's.

#ifndef ORBS_VOLUME
#define ORBS_VOLUME

vec4 to_texel(vec3 normal, float gap) { return 0.5 + 0.5 * vec4(normal, gap); }
vec4 from_texel(vec4 texel) { return 2.0 * texel - 1.0; }

#endif
