// The graphics pipelines of a pass.
#include "uiproc/gfx/pipeline.h"

static VkPipelineShaderStageCreateInfo new_stage(VkDevice device, VkShaderStageFlagBits kind, spirv code) {
    VkPipelineShaderStageCreateInfo stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                             .stage = kind, .pName = "main"};
    VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code.size,
                                     .pCode = code.words};
    GPU_CHECK(vkCreateShaderModule(device, &info, NULL, &stage.module));
    return stage;
}

// Colours are premultiplied.
static VkPipelineColorBlendAttachmentState blending(bool blended) {
    return (VkPipelineColorBlendAttachmentState){.blendEnable = blended,
                                                 .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
                                                 .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                                 .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
                                                 .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                                 .colorWriteMask =
                                                     VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                                                     VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
}

static VkPipeline link_stages(VkDevice device, VkRenderPass render_pass, VkPipelineLayout layout,
                              const pass_desc *desc, const VkPipelineShaderStageCreateInfo stages[2],
                              bool blended) {
    const VkVertexInputBindingDescription bindings[] = {
        {0, desc->vertex_size, VK_VERTEX_INPUT_RATE_VERTEX},
        {1, desc->instance_size, VK_VERTEX_INPUT_RATE_INSTANCE}};
    VkPipelineVertexInputStateCreateInfo vertices = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = desc->instance_size ? 2 : 1,
        .pVertexBindingDescriptions = bindings,
        .vertexAttributeDescriptionCount = desc->attribute_count,
        .pVertexAttributeDescriptions = desc->attributes};
    VkPipelineInputAssemblyStateCreateInfo triangles = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    VkPipelineViewportStateCreateInfo viewport = {VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                                  .viewportCount = 1, .scissorCount = 1};
    VkPipelineRasterizationStateCreateInfo raster = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = desc->is_3d ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE,
        .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo samples = {VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                    .rasterizationSamples = desc->samples};
    VkPipelineDepthStencilStateCreateInfo depth = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = desc->is_3d,
        .depthWriteEnable = desc->is_3d && !blended,
        .depthCompareOp = VK_COMPARE_OP_LESS_OR_EQUAL};
    VkPipelineColorBlendAttachmentState blend = blending(blended);
    VkPipelineColorBlendStateCreateInfo colors = {VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                  .attachmentCount = 1, .pAttachments = &blend};
    VkPipelineDynamicStateCreateInfo dynamic = {
        VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, .dynamicStateCount = 2,
        .pDynamicStates = (VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}};
    VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         .stageCount = 2,
                                         .pStages = stages,
                                         .pVertexInputState = &vertices,
                                         .pInputAssemblyState = &triangles,
                                         .pViewportState = &viewport,
                                         .pRasterizationState = &raster,
                                         .pMultisampleState = &samples,
                                         .pDepthStencilState = &depth,
                                         .pColorBlendState = &colors,
                                         .pDynamicState = &dynamic,
                                         .layout = layout,
                                         .renderPass = render_pass};
    VkPipeline pipeline;
    GPU_CHECK(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    return pipeline;
}

VkPipeline pipeline_new(VkDevice device, VkRenderPass render_pass, VkPipelineLayout layout,
                        const pass_desc *desc, uint32_t variant_index) {
    const pass_variant *variant = &desc->variants[variant_index];
    VkPipelineShaderStageCreateInfo stages[] = {
        new_stage(device, VK_SHADER_STAGE_VERTEX_BIT, desc->vertex_shader),
        new_stage(device, VK_SHADER_STAGE_FRAGMENT_BIT, variant->fragment_shader)};
    VkSpecializationMapEntry entry = {.size = sizeof variant->constant};
    stages[1].pSpecializationInfo = &(VkSpecializationInfo){
        .mapEntryCount = 1, .pMapEntries = &entry, .dataSize = entry.size, .pData = &variant->constant};
    stages[0].pSpecializationInfo = stages[1].pSpecializationInfo;
    VkPipeline pipeline = link_stages(device, render_pass, layout, desc, stages, variant->blended);
    for (size_t i = 0; i < COUNT_OF(stages); i++) vkDestroyShaderModule(device, stages[i].module, NULL);
    return pipeline;
}
