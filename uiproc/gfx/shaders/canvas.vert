#version 450
// Places the vertices of uiproc/draw/mesh.h, and premultiplies their colours.

layout(push_constant) uniform Canvas { vec2 size; } canvas;

layout(location = 0) in vec4 at_and_local;
layout(location = 1) in vec4 in_fill;
layout(location = 2) in vec4 in_fill_bottom;
layout(location = 3) in vec4 in_border;
layout(location = 4) in vec4 in_shadow;
layout(location = 5) in vec4 in_box;
layout(location = 6) in vec2 in_shadow_shape;

layout(location = 0) out vec4 fill;
layout(location = 1) out vec2 local;
layout(location = 2) flat out vec4 border;
layout(location = 3) flat out vec4 shadow;
layout(location = 4) flat out vec4 box;
layout(location = 5) flat out vec2 shadow_shape;

// 0xRRGGBBAA lies in memory as A, B, G, R.
vec4 premultiplied(vec4 abgr) { return vec4(abgr.wzy * abgr.x, abgr.x); }

void main() {
    local = at_and_local.zw;
    vec4 top = premultiplied(in_fill);
    fill = top + (premultiplied(in_fill_bottom) - top) * (0.5 + 0.5 * local.y / max(in_box.y, 0.5));
    border = premultiplied(in_border);
    shadow = premultiplied(in_shadow);
    box = in_box;
    shadow_shape = in_shadow_shape;
    gl_Position = vec4(at_and_local.xy / canvas.size * 2.0 - 1.0, 0.0, 1.0);
}
