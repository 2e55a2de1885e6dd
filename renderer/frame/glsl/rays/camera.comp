// Starts a path through each pixel. The first sample goes through the middle of the pixel and of the lens.

#include "rays/launch.glsl"
#include "rays/random.glsl"

layout(set = 1, binding = 0) uniform Aperture {
    float lens_radius;
    float focus;   // the depth that is sharp
};
#ifndef REFERENCE
layout(set = 2, binding = 3, rgba16f) writeonly uniform image2D ambient;
#endif

bool launch(ivec2 pixel, out Flight flight) {
    ViewRay ray = view_ray((vec2(pixel) + leg.jitter) / view.size);
    if (lens_radius > 0.0 && leg.sample_number > 0u) {
        vec3 shift = lens_radius * mat2x3(normalize(view.right), normalize(view.down)) * on_disc(random_pair(gl_GlobalInvocationID.x, FOR_LENS));
        ray = ViewRay(ray.origin + shift, ray.direction - shift / focus);
    }
    float width = view.orthographic ? pixel_size_at(1.0) : leg.pixel_angle * view.near;
    flight = Flight(ray.origin + view.near * ray.direction, width, normalize(ray.direction), AIR);
#ifndef REFERENCE
    imageStore(ambient, pixel, vec4(0.0));
#endif
    return true;
}
