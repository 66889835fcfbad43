#version 450
#extension GL_GOOGLE_include_directive : require
// Places and lights the vertices of uiproc/draw/scene.h.

#include "shading.glsl"

const float AMBIENT = 0.3;   // the light on faces turned away (retail 0x00454390)
const float INTENSITY = 2.0; // of the one distant light (retail 0x004EE9D0)

// Retail cuts the light off at 1, which flattens everything within 70 degrees of it. A curve with the same
// ends keeps limbs round.
const float KNEE = 0.6;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 in_uv;

layout(location = 0) out vec3 uv_and_light;

float eased(float light) { return light / (light + KNEE); }

void main() {
    vec3 facing = normal * shading.inverse_scale;
    float slant = max(dot(facing, shading.to_light), 0.0) / max(length(facing), 1e-6);
    float light = mix(AMBIENT, 1.0, eased(INTENSITY * slant) / eased(INTENSITY));
    uv_and_light = vec3(in_uv, clamp(light * shading.diffuse + shading.luminosity, 0.0, 1.0));
    gl_Position = shading.to_clip * vec4(position, 1.0);
}
