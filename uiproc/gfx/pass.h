// A render pass with its attachments and pipelines. The canvas and the stage are each one of these.
#pragma once

#include "uiproc/gfx/textures.h"

enum { PASS_MAX_VARIANTS = 8 };

typedef struct {
    const uint32_t *words;
    size_t size;
} spirv;

#define SPIRV(array)                                                                                         \
    { array, sizeof(array) }

typedef struct {
    spirv fragment_shader;
    uint32_t constant; // the shader's first
    bool blended;
} pass_variant;

typedef struct {
    spirv vertex_shader;
    const pass_variant *variants;
    uint32_t vertex_size;
    const VkVertexInputAttributeDescription *attributes;
    uint32_t attribute_count;
    uint32_t push_size;
    bool solid; // 3D: it has a depth buffer, and culls back faces
    VkSampleCountFlagBits samples;
} pass_desc;

typedef struct {
    gpu *gpu;
    pass_desc desc;
    VkFormat depth_format;
    VkRenderPass render_pass;
    VkPipelineLayout layout;
    VkPipeline pipelines[PASS_MAX_VARIANTS], bound_pipeline;
    VkDescriptorSet bound_texture;
    gpu_image picture, depth;
    VkFramebuffer framebuffer;
} pass;

void pass_open(pass *p, const texture_binder *binder, const pass_desc *desc);
void pass_close(pass *p); // takes a zeroed one

VkPipeline pass_pipeline(pass *p, uint32_t variant); // makes it, if pass_draw has not yet

// True if the size changed, which leaves the picture undefined.
bool pass_resize(pass *p, uint32_t width, uint32_t height);
void pass_free_attachments(pass *p);

// Pixels outside `area` are kept. It is also the first scissor.
void pass_begin(pass *p, rect area, gpu_scratch vertices);
void pass_scissor(pass *p, rect pixels);
void pass_push(pass *p, const void *constants);
void pass_draw(pass *p, uint32_t variant, VkDescriptorSet texture, uint32_t first, uint32_t count);
void pass_end(pass *p);
