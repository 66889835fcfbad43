// The fragment shader for each paint_kind of uiproc/draw/mesh.h. Each pipeline keeps only its own branch.

layout(constant_id = 0) const int PAINT = 0;
const int FILL = 0, TRANSLUCENT_FILL = 1, SHAPE = 2, IMAGE = 3, OPAQUE_IMAGE = 4, ROUNDED_IMAGE = 5;

layout(location = 0) in vec4 fill;
layout(location = 1) in vec2 local;
layout(location = 2) flat in vec4 border;
layout(location = 3) flat in vec4 shadow;
layout(location = 4) flat in vec4 box;          // half width, half height, radius, border width
layout(location = 5) flat in vec2 shadow_shape; // blur, drop

layout(location = 0) out vec4 result;

// Negative inside the box.
float distance_to_box(vec2 from_center) {
    vec2 past = abs(from_center) - box.xy + box.z;
    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - box.z;
}

float coverage(float distance) { return clamp(0.5 - distance, 0.0, 1.0); }

vec4 shape() {
    float distance = distance_to_box(local);
    float inside = coverage(distance);
    float on_border = inside - coverage(distance + box.w);
    float blur = shadow_shape.x;
    float shade = 1.0 - smoothstep(-blur, blur, distance_to_box(local - vec2(0.0, shadow_shape.y)));
    return fill * (inside - border.a * on_border) + border * on_border + shadow * (shade * (1.0 - inside));
}

void main() {
    if (PAINT == FILL || PAINT == TRANSLUCENT_FILL) {
        result = fill;
    } else if (PAINT == SHAPE) {
        result = shape();
    } else {
        result = read_image(local) * fill;
        if (PAINT == ROUNDED_IMAGE) result *= coverage(distance_to_box((local * 2.0 - 1.0) * box.xy));
    }
    // Never true. Lavapipe compiles triangle set-up, uncached, for each set of inputs that a shader reads; with
    // every paint reading them all, a start costs one such compilation rather than four.
    if (box.w < 0.0) result = border + shadow + box + vec4(shadow_shape, local);
}
