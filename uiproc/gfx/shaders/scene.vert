#version 450
#extension GL_GOOGLE_include_directive : require
// Places and lights the vertices of uiproc/draw/scene.h.

#include "setting.glsl"

// A room's light is warm and even, and just directed enough to tell its walls apart.
const vec3 ROOM_COLOR = vec3(1.0, 0.95, 0.86), ROOM_BIAS = vec3(0.14, 0.07, 0.16);
const float ROOM_LEVEL = 0.8;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;

layout(location = 3) in mat3x4 rows;
layout(location = 6) in vec4 uv_map_and_indoors;
layout(location = 7) in vec2 diffuse_and_luminosity;
layout(location = 8) in vec3 in_blending;

layout(location = 0) out vec4 place_and_u;
layout(location = 1) out vec4 light_and_v;
layout(location = 2) flat out vec3 blending;

vec3 light_on(vec3 facing) {
    float slant = max(dot(facing, setting.to_sun), 0.0);
    vec3 outdoors = setting.ambient + setting.sun * (slant * (1.0 + setting.knee) / (slant + setting.knee));
    vec3 indoors = ROOM_COLOR * (ROOM_LEVEL + dot(facing, ROOM_BIAS));
    vec3 light = mix(outdoors, indoors, uv_map_and_indoors.w);
    return min(light * diffuse_and_luminosity.x + diffuse_and_luminosity.y, 1.0);
}

void main() {
    vec3 place = vec4(position, 1.0) * rows;
    vec3 scales_squared = (rows[0] * rows[0] + rows[1] * rows[1] + rows[2] * rows[2]).xyz;
    vec3 facing = vec4(normal / max(scales_squared, 1e-12), 0.0) * rows;
    vec2 mapped = uv * uv_map_and_indoors.x + uv_map_and_indoors.yz;
    place_and_u = vec4(place, mapped.x);
    light_and_v = vec4(PASS == SKY ? normal : light_on(facing / max(length(facing), 1e-6)), mapped.y);
    blending = in_blending;
    gl_Position = setting.to_clip * vec4(place, 1.0);
    if (PASS == SKY) gl_Position.z = gl_Position.w * 0.999999;
}
