#version 450
#extension GL_GOOGLE_include_directive : require
// The passes of uiproc/draw/scene.h. Textures are premultiplied, so holes leave no dark fringe.

#include "setting.glsl"

layout(binding = 0) uniform sampler2D image;

layout(location = 0) in vec4 place_and_u;
layout(location = 1) in vec4 light_and_v;
layout(location = 2) flat in vec3 blending; // opacity, alpha cutoff, occlusion

layout(location = 0) out vec4 result;

void main() {
    if (PASS == SKY) {
        result = vec4(light_and_v.rgb, 1.0);
        return;
    }
    vec4 texel = texture(image, vec2(place_and_u.w, light_and_v.w));
    vec3 lit = texel.rgb * light_and_v.rgb;
    float haze = clamp((length(place_and_u.xyz) - setting.fog_start) * setting.fog_density, 0.0, 1.0);
    if (PASS != OPAQUE && texel.a < blending.y) discard;
    if (PASS == BLENDED) {
        float cover = texel.a * blending.z;
        result = vec4(mix(lit, setting.fog * cover, haze), cover) * blending.x;
    } else {
        result = vec4(mix(PASS == CUTOUT ? lit / texel.a : lit, setting.fog, haze), 1.0);
    }
}
