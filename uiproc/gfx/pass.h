// A render pass with its attachments and pipelines. The canvas and the 3D scene each have their own.
#pragma once

#include "uiproc/gfx/pipeline.h"
#include "uiproc/gfx/textures.h"

enum { PASS_MAX_VARIANTS = 8 };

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
void pass_close(pass *p); // accepts a zeroed pass

VkPipeline pass_pipeline(pass *p, uint32_t variant); // makes it, if pass_draw has not yet

// True if the size changed, which leaves the picture undefined.
bool pass_resize(pass *p, uint32_t width, uint32_t height);
void pass_free_attachments(pass *p);

// Pixels outside `area` are kept. It is also the first scissor.
void pass_begin(pass *p, rect area, gpu_scratch vertices);
void pass_scissor(pass *p, rect pixels);
void pass_push(pass *p, const void *constants);
void pass_bind(pass *p, uint32_t variant, VkDescriptorSet texture);
void pass_draw(pass *p, uint32_t variant, VkDescriptorSet texture, uint32_t first, uint32_t count);
void pass_end(pass *p);
