// Throws the top of a breaker forward and lets it fall. It bends space in two steps that can each be undone, so a ray
// meets the lip by meeting the plain wave.
//
// A point is in heights of its wave: ahead of the crest, and over the trough.

#ifndef SHORE_LIP
#define SHORE_LIP

#include "frame/math.glsl"

// How far the crest is thrown, and the face under it drawn back.
const float THROW = 1.55, HOLLOW = 0.45;
// The shares of its height that the wave gains, and that the lip has lost where it lands.
const float REARING = 0.2, FALL = 0.88, LANDS_AT = 1.62;

// The wave whose lip is near a point.
struct Crest {
    float ahead;    // how far that point is, in its heights
    float height;
    float trough;   // over the calm level
    float curl;
};

// Space is straight again a few heights from the crest.
float bent_share(float ahead) { return ramp(-2.5, -1.0, ahead) * ramp(3.0, 2.0, ahead); }

float thrown_at(float height, float curl) { return curl * (THROW * pow(saturate(height), 5.0) - HOLLOW * saturate(height)); }

// The share of a height that is left. The lip falls along about an ellipse.
float left_at(float ahead, float curl) {
    float fallen = FALL * (1.0 - sqrt(1.0 - 0.99 * pow(saturate(ahead / LANDS_AT), 2.5))) / 0.9;
    return mix(1.0, (1.0 + REARING * ramp(-2.0, 0.2, ahead)) * (1.0 - fallen), ramp(0.0, 0.6, curl) * ramp(3.0, 2.3, ahead));
}

vec2 curled(vec2 point, float curl) {
    float ahead = point.x + thrown_at(point.y, curl);
    return vec2(ahead, point.y * left_at(ahead, curl));
}

vec2 uncurled(vec2 point, float curl) {
    float height = point.y / left_at(point.x, curl);
    return vec2(point.x - thrown_at(height, curl), height);
}

#endif
