// scene_shading, of uiproc/draw/scene.h.
layout(push_constant) uniform Shading {
    mat4 to_clip;
    vec3 to_light;
    float diffuse;
    vec3 inverse_scale;
    float luminosity;
    float opacity;
    float alpha_cutoff;
    float occlusion;
} shading;
