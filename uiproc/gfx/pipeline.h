// Graphics pipelines, and the description of a pass that they are made from.
#pragma once

#include "uiproc/gfx/gpu.h"

typedef struct {
    const uint32_t *words;
    size_t size;
} spirv;

#define SPIRV(array)                                                                                         \
    { array, sizeof(array) }

typedef struct {
    spirv fragment_shader;
    uint32_t constant; // the shaders' specialization constant 0
    bool blended;
} pass_variant;

typedef struct {
    spirv vertex_shader;
    const pass_variant *variants;
    uint32_t vertex_size;
    uint32_t instance_size; // of binding 1; 0 for none
    const VkVertexInputAttributeDescription *attributes;
    uint32_t attribute_count;
    uint32_t push_size;
    bool is_3d; // 3D: it has a depth buffer, and culls back faces
    VkSampleCountFlagBits samples;
} pass_desc;

VkPipeline pipeline_new(VkDevice device, VkRenderPass render_pass, VkPipelineLayout layout,
                        const pass_desc *desc, uint32_t variant_index);
