// Places the calm surface. Without TESSELLATED it also raises the waves.

#include "frame/object.glsl"

layout(location = 0) in vec3 position;

#ifdef TESSELLATED
layout(location = 0) out vec3 corner;

void main() { corner = position + object.transform[3].xyz; }
#else
#include "water/displace.glsl"

void main() { displace(position + object.transform[3].xyz); }
#endif
