#version 450
#extension GL_GOOGLE_include_directive : require
// The passes of uiproc/draw/scene.h. Textures are premultiplied, so holes leave no dark fringe.

#include "shading.glsl"

layout(constant_id = 0) const int PASS = 0;
const int OPAQUE = 0, CUTOUT = 1, BLENDED = 2;

layout(binding = 0) uniform sampler2D image;

layout(location = 0) in vec3 uv_and_light;
layout(location = 0) out vec4 result;

void main() {
    vec4 texel = texture(image, uv_and_light.xy);
    vec3 lit = texel.rgb * uv_and_light.z;
    if (PASS != OPAQUE && texel.a < shading.alpha_cutoff) discard;
    if (PASS == BLENDED) {
        result = vec4(lit, texel.a * shading.occlusion) * shading.opacity;
    } else {
        result = vec4(PASS == CUTOUT ? lit / texel.a : lit, 1.0);
    }
}
