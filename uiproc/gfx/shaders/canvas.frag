#version 450
#extension GL_GOOGLE_include_directive : require
// The canvas shader, reading an ordinary texture.

layout(binding = 0) uniform sampler2D image;

vec4 read_image(vec2 at) { return textureLod(image, at, 0.0); }

#include "canvas.glsl"
