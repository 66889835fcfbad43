// A render pass with its attachments and pipelines.
#include "uiproc/gfx/pass.h"

static const VkShaderStageFlags BOTH_STAGES = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
static const VkImageLayout COLOR_LAYOUT = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
static const VkImageLayout DEPTH_LAYOUT = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;

static uint32_t attachment_count(const pass *p) { return p->desc.is_3d ? 2 : 1; }

// Every device has one of these two.
static VkFormat pick_depth_format(const gpu *g) {
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(g->physical, VK_FORMAT_D32_SFLOAT, &properties);
    return properties.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT
               ? VK_FORMAT_D32_SFLOAT
               : VK_FORMAT_X8_D24_UNORM_PACK32;
}

// An attachment is either kept from one frame to the next, or cleared for each.
static VkAttachmentDescription attachment(const pass *p, VkFormat format, VkImageLayout layout, bool kept) {
    return (VkAttachmentDescription){
        .format = format,
        .samples = p->desc.samples,
        .loadOp = kept ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_CLEAR,
        .storeOp = kept ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
        .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .initialLayout = layout,
        .finalLayout = layout};
}

static void make_render_pass(pass *p) {
    const VkAttachmentDescription attachments[] = {attachment(p, GPU_COLOR_FORMAT, COLOR_LAYOUT, true),
                                                   attachment(p, p->depth_format, DEPTH_LAYOUT, false)};
    const VkAttachmentReference colors = {0, COLOR_LAYOUT}, depth = {1, DEPTH_LAYOUT};
    VkSubpassDescription subpass = {.colorAttachmentCount = 1,
                                    .pColorAttachments = &colors,
                                    .pDepthStencilAttachment = p->desc.is_3d ? &depth : NULL};
    VkRenderPassCreateInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                   .attachmentCount = attachment_count(p),
                                   .pAttachments = attachments,
                                   .subpassCount = 1,
                                   .pSubpasses = &subpass};
    GPU_CHECK(vkCreateRenderPass(p->gpu->device, &info, NULL, &p->render_pass));
}

void pass_open(pass *p, const texture_binder *binder, const pass_desc *desc) {
    *p = (pass){.gpu = binder->gpu, .desc = *desc, .depth_format = pick_depth_format(binder->gpu)};
    make_render_pass(p);
    VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                         .setLayoutCount = 1,
                                         .pSetLayouts = &binder->layout,
                                         .pushConstantRangeCount = 1,
                                         .pPushConstantRanges =
                                             &(VkPushConstantRange){BOTH_STAGES, 0, desc->push_size}};
    GPU_CHECK(vkCreatePipelineLayout(p->gpu->device, &layout, NULL, &p->layout));
}

void pass_free_attachments(pass *p) {
    vkDestroyFramebuffer(p->gpu->device, p->framebuffer, NULL);
    p->framebuffer = VK_NULL_HANDLE;
    gpu_image_free(p->gpu, &p->picture);
    gpu_image_free(p->gpu, &p->depth);
}

void pass_close(pass *p) {
    if (!p->gpu) return;
    VkDevice device = p->gpu->device;
    pass_free_attachments(p);
    for (size_t i = 0; i < COUNT_OF(p->pipelines); i++) vkDestroyPipeline(device, p->pipelines[i], NULL);
    vkDestroyPipelineLayout(device, p->layout, NULL);
    vkDestroyRenderPass(device, p->render_pass, NULL);
    *p = (pass){0};
}

bool pass_resize(pass *p, uint32_t width, uint32_t height) {
    if (p->picture.width == width && p->picture.height == height) return false;
    gpu_commands(p->gpu);
    pass_free_attachments(p);
    VkImageUsageFlags usage =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    gpu_image_desc image = {.width = width,
                            .height = height,
                            .format = GPU_COLOR_FORMAT,
                            .usage = usage,
                            .samples = p->desc.samples};
    p->picture = gpu_image_new(p->gpu, image);
    if (p->desc.is_3d) {
        image.format = p->depth_format;
        image.usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT;
        p->depth = gpu_image_new(p->gpu, image);
        gpu_image_use(p->gpu, &p->depth, DEPTH_LAYOUT);
    }

    const VkImageView views[] = {p->picture.view, p->depth.view};
    VkFramebufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                    .renderPass = p->render_pass,
                                    .attachmentCount = attachment_count(p),
                                    .pAttachments = views,
                                    .width = width,
                                    .height = height,
                                    .layers = 1};
    GPU_CHECK(vkCreateFramebuffer(p->gpu->device, &info, NULL, &p->framebuffer));
    return true;
}

static VkRect2D whole_pixels(rect r) {
    return (VkRect2D){{(int32_t)r.x, (int32_t)r.y}, {(uint32_t)r.w, (uint32_t)r.h}};
}

void pass_begin(pass *p, rect area, gpu_scratch vertices) {
    gpu_image_use(p->gpu, &p->picture, COLOR_LAYOUT);
    VkCommandBuffer commands = p->gpu->commands;
    const VkClearValue clears[] = {{.color = {{0}}}, {.depthStencil.depth = 1}};
    VkRenderPassBeginInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                  .renderPass = p->render_pass,
                                  .framebuffer = p->framebuffer,
                                  .renderArea = whole_pixels(area),
                                  .clearValueCount = p->desc.is_3d ? 2 : 0,
                                  .pClearValues = clears};
    vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdSetViewport(commands, 0, 1,
                     &(VkViewport){.x = 0,
                                   .y = 0,
                                   .width = (float)p->picture.width,
                                   .height = (float)p->picture.height,
                                   .minDepth = 0,
                                   .maxDepth = 1});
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
VkPipeline pass_pipeline(pass *p, uint32_t variant) {
    if (!p->pipelines[variant])
        p->pipelines[variant] = pipeline_new(p->gpu->device, p->render_pass, p->layout, &p->desc, variant);
    return p->pipelines[variant];
}

void pass_bind(pass *p, uint32_t variant, VkDescriptorSet texture) {
    VkCommandBuffer commands = p->gpu->commands;
    VkPipeline pipeline = pass_pipeline(p, variant);
    if (p->bound_pipeline != pipeline) vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    if (p->bound_texture != texture)
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, p->layout, 0, 1, &texture, 0,
                                NULL);
    p->bound_pipeline = pipeline;
    p->bound_texture = texture;
}

void pass_draw(pass *p, uint32_t variant, VkDescriptorSet texture, uint32_t first, uint32_t count) {
    pass_bind(p, variant, texture);
    vkCmdDraw(p->gpu->commands, count, 1, first, 0);
}

void pass_end(pass *p) { vkCmdEndRenderPass(p->gpu->commands); }
