// scene_setting, of uiproc/draw/scene.h.
layout(push_constant) uniform Setting {
    mat4 to_clip;
    vec3 to_sun;
    float knee;
    vec3 sun;
    float fog_start;
    vec3 ambient;
    float fog_density;
    vec3 fog;
    float gloom;
} setting;

layout(constant_id = 0) const int PASS = 0;
const int OPAQUE = 0, CUTOUT = 1, SKY = 2, BLENDED = 3;
