#version 450
#extension GL_GOOGLE_include_directive : require
// Places and lights the vertices of uiproc/draw/scene.h.

#include "setting.glsl"

// Without its lamps, a room's light is even, and just directed enough to tell its walls apart.
const vec3 HOUSE_LIGHT = vec3(0.76, 0.71, 0.64), DUNGEON_LIGHT = vec3(0.44, 0.47, 0.57);
const vec3 ROOM_BIAS = vec3(0.14, 0.07, 0.18);
const vec3 EYE_LAMP = vec3(0.66, 0.61, 0.50);
const float EYE_LAMP_REACH = 28.0, HOUSE_LAMP_STRENGTH = 0.6, DUNGEON_LAMP_STRENGTH = 1.9;
const float BRIGHTEST_INDOORS = 2.0;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;

layout(location = 3) in mat3x4 rows;
layout(location = 6) in vec4 uv_map_and_indoors;
layout(location = 7) in vec2 diffuse_and_luminosity;
layout(location = 8) in vec3 in_blending;
layout(location = 9) in mat4 lamps;
layout(location = 13) in uvec4 lamp_colors;

layout(location = 0) out vec4 place_and_u;
layout(location = 1) out vec4 light_and_v;
layout(location = 2) flat out vec3 blending;

// Some light wraps round, since a torch hangs almost in the plane of its wall.
float lamp_share(vec3 to_lamp, float inverse_reach, vec3 facing) {
    float away = max(length(to_lamp), 0.01);
    float left = max(1.0 - away * inverse_reach, 0.0);
    return left * left * clamp(0.45 + 0.65 * dot(facing, to_lamp) / away, 0.0, 1.0);
}

vec3 room_light(vec3 place, vec3 facing) {
    vec3 light = mix(HOUSE_LIGHT, DUNGEON_LIGHT, setting.gloom) * (1.0 + dot(facing, ROOM_BIAS));
    light += EYE_LAMP * (setting.gloom * lamp_share(-place, 1.0 / EYE_LAMP_REACH, facing));
    float strength = mix(HOUSE_LAMP_STRENGTH, DUNGEON_LAMP_STRENGTH, setting.gloom);
    for (int i = 0; i < 4; i++)
        light += unpackUnorm4x8(lamp_colors[i]).rgb * (strength * lamp_share(lamps[i].xyz - place, lamps[i].w, facing));
    return light;
}

vec3 light_on(vec3 place, vec3 facing) {
    float slant = max(dot(facing, setting.to_sun), 0.0);
    vec3 light = setting.ambient + setting.sun * (slant * (1.0 + setting.knee) / (slant + setting.knee));
    if (uv_map_and_indoors.w == 0.0) return min(light * diffuse_and_luminosity.x + diffuse_and_luminosity.y, 1.0);
    light = room_light(place, facing) * diffuse_and_luminosity.x + diffuse_and_luminosity.y;
    return light / max(max(light.r, max(light.g, light.b)) / BRIGHTEST_INDOORS, 1.0); // which keeps its hue
}

void main() {
    vec3 place = vec4(position, 1.0) * rows;
    vec3 scales_squared = (rows[0] * rows[0] + rows[1] * rows[1] + rows[2] * rows[2]).xyz;
    vec3 facing = vec4(normal / max(scales_squared, 1e-12), 0.0) * rows;
    vec2 mapped = uv * uv_map_and_indoors.x + uv_map_and_indoors.yz;
    place_and_u = vec4(place, mapped.x);
    light_and_v = vec4(PASS == SKY ? normal : light_on(place, facing / max(length(facing), 1e-6)), mapped.y);
    blending = in_blending;
    gl_Position = setting.to_clip * vec4(place, 1.0);
    if (PASS == SKY) gl_Position.z = gl_Position.w * 0.999999;
}
