// A render pass with its attachments and pipelines.
#include "uiproc/gfx/pass.h"

enum { MAX_ATTACHMENTS = 3 }; // what is drawn on, the depth, and what samples are resolved to

static const VkShaderStageFlags BOTH_STAGES = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
static const VkImageLayout COLOR_LAYOUT = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
static const VkImageLayout DEPTH_LAYOUT = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;

static bool is_multisampled(const pass *p) { return p->desc.samples > VK_SAMPLE_COUNT_1_BIT; }
static uint32_t attachment_count(const pass *p) { return is_multisampled(p) ? 3 : p->desc.solid ? 2 : 1; }

// Every device has one of these two.
static VkFormat pick_depth_format(const gpu *g) {
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(g->physical, VK_FORMAT_D32_SFLOAT, &properties);
    return properties.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT
               ? VK_FORMAT_D32_SFLOAT
               : VK_FORMAT_X8_D24_UNORM_PACK32;
}

static VkAttachmentDescription attachment(VkFormat format, VkSampleCountFlagBits samples,
                                          VkAttachmentLoadOp load, bool kept, VkImageLayout layout) {
    return (VkAttachmentDescription){.format = format,
                                     .samples = samples,
                                     .loadOp = load,
                                     .storeOp = kept ? VK_ATTACHMENT_STORE_OP_STORE
                                                     : VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                     .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                     .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                     .initialLayout = layout,
                                     .finalLayout = layout};
}

static void make_render_pass(pass *p) {
    VkAttachmentLoadOp load =
        is_multisampled(p) ? VK_ATTACHMENT_LOAD_OP_DONT_CARE : VK_ATTACHMENT_LOAD_OP_LOAD;
    const VkAttachmentDescription attachments[MAX_ATTACHMENTS] = {
        attachment(GPU_COLOR_FORMAT, p->desc.samples, load, !is_multisampled(p), COLOR_LAYOUT),
        attachment(p->depth_format, p->desc.samples, VK_ATTACHMENT_LOAD_OP_CLEAR, false, DEPTH_LAYOUT),
        attachment(GPU_COLOR_FORMAT, VK_SAMPLE_COUNT_1_BIT, VK_ATTACHMENT_LOAD_OP_LOAD, true, COLOR_LAYOUT)};
    const VkAttachmentReference uses[MAX_ATTACHMENTS] = {
        {0, COLOR_LAYOUT}, {1, DEPTH_LAYOUT}, {2, COLOR_LAYOUT}};
    VkSubpassDescription subpass = {.colorAttachmentCount = 1,
                                    .pColorAttachments = &uses[0],
                                    .pDepthStencilAttachment = p->desc.solid ? &uses[1] : NULL,
                                    .pResolveAttachments = is_multisampled(p) ? &uses[2] : NULL};
    VkRenderPassCreateInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                   .attachmentCount = attachment_count(p), .pAttachments = attachments,
                                   .subpassCount = 1, .pSubpasses = &subpass};
    GPU_CHECK(vkCreateRenderPass(p->gpu->device, &info, NULL, &p->render_pass));
}

void pass_open(pass *p, const texture_binder *binder, const pass_desc *desc) {
    *p = (pass){.gpu = binder->gpu, .desc = *desc, .depth_format = pick_depth_format(binder->gpu)};
    make_render_pass(p);
    VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1,
                                         .pSetLayouts = &binder->layout, .pushConstantRangeCount = 1,
                                         .pPushConstantRanges =
                                             &(VkPushConstantRange){BOTH_STAGES, 0, desc->push_size}};
    GPU_CHECK(vkCreatePipelineLayout(p->gpu->device, &layout, NULL, &p->layout));
    const span code[] = {desc->vertex_shader, desc->fragment_shader};
    for (size_t i = 0; i < COUNT_OF(code); i++) {
        VkShaderModuleCreateInfo shader = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = code[i].size, .pCode = (const void *)code[i].data};
        GPU_CHECK(vkCreateShaderModule(p->gpu->device, &shader, NULL, &p->shaders[i]));
    }
}

void pass_free_attachments(pass *p) {
    vkDestroyFramebuffer(p->gpu->device, p->framebuffer, NULL);
    p->framebuffer = VK_NULL_HANDLE;
    gpu_image_free(p->gpu, &p->picture);
    gpu_image_free(p->gpu, &p->depth);
    gpu_image_free(p->gpu, &p->multisampled);
}

void pass_close(pass *p) {
    if (!p->gpu) return;
    VkDevice device = p->gpu->device;
    pass_free_attachments(p);
    for (size_t i = 0; i < COUNT_OF(p->pipelines); i++) vkDestroyPipeline(device, p->pipelines[i], NULL);
    for (size_t i = 0; i < COUNT_OF(p->shaders); i++) vkDestroyShaderModule(device, p->shaders[i], NULL);
    vkDestroyPipelineLayout(device, p->layout, NULL);
    vkDestroyRenderPass(device, p->render_pass, NULL);
    *p = (pass){0};
}

static gpu_image new_attachment(pass *p, VkFormat format, VkImageUsageFlags usage, VkImageLayout layout) {
    gpu_image image = gpu_image_new(p->gpu, (gpu_image_desc){p->picture.width, p->picture.height, format,
                                                             usage | VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT,
                                                             .samples = p->desc.samples});
    gpu_image_use(p->gpu, &image, layout);
    return image;
}

bool pass_resize(pass *p, uint32_t width, uint32_t height) {
    if (p->picture.width == width && p->picture.height == height) return false;
    gpu_commands(p->gpu);
    pass_free_attachments(p);
    VkImageUsageFlags usage =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    p->picture = gpu_image_new(p->gpu, (gpu_image_desc){width, height, GPU_COLOR_FORMAT, usage});
    if (p->desc.solid)
        p->depth =
            new_attachment(p, p->depth_format, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, DEPTH_LAYOUT);
    if (is_multisampled(p))
        p->multisampled =
            new_attachment(p, GPU_COLOR_FORMAT, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, COLOR_LAYOUT);

    const VkImageView views[MAX_ATTACHMENTS] = {is_multisampled(p) ? p->multisampled.view : p->picture.view,
                                                p->depth.view, p->picture.view};
    VkFramebufferCreateInfo info = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                    .renderPass = p->render_pass,
                                    .attachmentCount = attachment_count(p),
                                    .pAttachments = views,
                                    .width = width,
                                    .height = height,
                                    .layers = 1};
    GPU_CHECK(vkCreateFramebuffer(p->gpu->device, &info, NULL, &p->framebuffer));
    return true;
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

static VkPipeline make_pipeline(const pass *p, uint32_t variant) {
    const pass_desc *desc = &p->desc;
    bool blended = desc->blended_variants >> variant & 1;
    VkSpecializationInfo constant = {1, &(VkSpecializationMapEntry){0, 0, sizeof variant}, sizeof variant,
                                     &variant};
    const VkPipelineShaderStageCreateInfo stages[] = {
        {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, NULL, 0, VK_SHADER_STAGE_VERTEX_BIT,
         p->shaders[0], "main"},
        {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, NULL, 0, VK_SHADER_STAGE_FRAGMENT_BIT,
         p->shaders[1], "main", &constant}};
    VkPipelineVertexInputStateCreateInfo vertices = {
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        NULL,
        0,
        1,
        &(VkVertexInputBindingDescription){.stride = desc->vertex_size},
        desc->attribute_count,
        desc->attributes};
    VkPipelineInputAssemblyStateCreateInfo triangles = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    VkPipelineViewportStateCreateInfo viewport = {VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                                  .viewportCount = 1, .scissorCount = 1};
    VkPipelineRasterizationStateCreateInfo raster = {
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = desc->solid ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE,
        .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE, .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo samples = {VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                    .rasterizationSamples = desc->samples};
    VkPipelineDepthStencilStateCreateInfo depth = {
        VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO, .depthTestEnable = desc->solid,
        .depthWriteEnable = desc->solid && !blended, .depthCompareOp = VK_COMPARE_OP_LESS_OR_EQUAL};
    VkPipelineColorBlendAttachmentState blend = blending(blended);
    VkPipelineColorBlendStateCreateInfo colors = {VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                  .attachmentCount = 1, .pAttachments = &blend};
    VkPipelineDynamicStateCreateInfo dynamic = {
        VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, NULL, 0, 2,
        (VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}};
    VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         NULL,
                                         0,
                                         COUNT_OF(stages),
                                         stages,
                                         &vertices,
                                         &triangles,
                                         NULL,
                                         &viewport,
                                         &raster,
                                         &samples,
                                         &depth,
                                         &colors,
                                         &dynamic,
                                         p->layout,
                                         p->render_pass};
    VkPipeline pipeline;
    GPU_CHECK(vkCreateGraphicsPipelines(p->gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    return pipeline;
}

static VkRect2D whole_pixels(rect r) {
    return (VkRect2D){{(int32_t)r.x, (int32_t)r.y}, {(uint32_t)r.w, (uint32_t)r.h}};
}

void pass_begin(pass *p, rect area, gpu_scratch vertices) {
    gpu_image_use(p->gpu, &p->picture, COLOR_LAYOUT);
    VkCommandBuffer commands = p->gpu->commands;
    const VkClearValue clears[] = {{.color = {{0}}}, {.depthStencil.depth = 1}};
    VkRenderPassBeginInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                  .renderPass = p->render_pass,
                                  .framebuffer = p->framebuffer,
                                  .renderArea = whole_pixels(area),
                                  .clearValueCount = p->desc.solid ? 2 : 0,
                                  .pClearValues = clears};
    vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdSetViewport(commands, 0, 1,
                     &(VkViewport){0, 0, (float)p->picture.width, (float)p->picture.height, 0, 1});
    vkCmdBindVertexBuffers(commands, 0, 1, &vertices.buffer, &vertices.offset);
    pass_scissor(p, area);
    p->bound_pipeline = VK_NULL_HANDLE;
    p->bound_texture = VK_NULL_HANDLE;
}

void pass_scissor(pass *p, rect pixels) {
    VkRect2D scissor = whole_pixels(pixels);
    vkCmdSetScissor(p->gpu->commands, 0, 1, &scissor);
}

void pass_push(pass *p, const void *constants) {
    vkCmdPushConstants(p->gpu->commands, p->layout, BOTH_STAGES, 0, p->desc.push_size, constants);
}

// Pipelines are made on first use, so that the first frame waits only for its own.
void pass_draw(pass *p, uint32_t variant, VkDescriptorSet texture, uint32_t first, uint32_t count) {
    VkCommandBuffer commands = p->gpu->commands;
    if (!p->pipelines[variant]) p->pipelines[variant] = make_pipeline(p, variant);
    if (p->bound_pipeline != p->pipelines[variant])
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, p->pipelines[variant]);
    if (p->bound_texture != texture)
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, p->layout, 0, 1, &texture, 0,
                                NULL);
    p->bound_pipeline = p->pipelines[variant];
    p->bound_texture = texture;
    vkCmdDraw(commands, count, 1, first, 0);
}

void pass_end(pass *p) { vkCmdEndRenderPass(p->gpu->commands); }
