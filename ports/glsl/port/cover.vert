// One triangle that covers the view, at the far plane.

#include "frame/view.glsl"

layout(location = 0) out vec2 screen_uv;

void main() {
    screen_uv = 2.0 * vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    gl_Position = vec4(2.0 * screen_uv - 1.0, view.far_device_depth, 1.0);
}
