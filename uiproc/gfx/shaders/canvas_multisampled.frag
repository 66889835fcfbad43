#version 450
#extension GL_GOOGLE_include_directive : require
// The canvas shader, reading a picture with four samples a pixel.

layout(binding = 0) uniform sampler2DMS image;

vec4 read_image(vec2 at) {
    ivec2 pixel = ivec2(at * textureSize(image));
    return (texelFetch(image, pixel, 0) + texelFetch(image, pixel, 1) + texelFetch(image, pixel, 2) +
            texelFetch(image, pixel, 3)) / 4.0;
}

#include "canvas.glsl"
