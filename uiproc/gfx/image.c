// Images on the device.
#include "uiproc/gfx/image.h"

static VkImageSubresourceRange all_of(const gpu_image *image) {
    return (VkImageSubresourceRange){.aspectMask = image->aspect,
                                     .baseMipLevel = 0,
                                     .levelCount = VK_REMAINING_MIP_LEVELS,
                                     .baseArrayLayer = 0,
                                     .layerCount = 1};
}

static VkDeviceMemory bind_memory(gpu *g, VkImage image) {
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(g->device, image, &needs);
    VkDeviceMemory memory = gpu_memory_allocate(&g->memory, needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    GPU_CHECK(vkBindImageMemory(g->device, image, memory, 0));
    return memory;
}

gpu_image gpu_image_new(gpu *g, gpu_image_desc desc) {
    bool is_depth = desc.usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    gpu_image image = {.aspect = is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT,
                       .width = desc.width,
                       .height = desc.height};
    VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .imageType = VK_IMAGE_TYPE_2D,
                              .format = desc.format,
                              .extent = {desc.width, desc.height, 1},
                              .mipLevels = desc.levels ? desc.levels : 1,
                              .arrayLayers = 1,
                              .samples = desc.samples ? desc.samples : VK_SAMPLE_COUNT_1_BIT,
                              .usage = desc.usage};
    GPU_CHECK(vkCreateImage(g->device, &info, NULL, &image.image));
    image.memory = bind_memory(g, image.image);

    VkComponentSwizzle source =
        desc.format == VK_FORMAT_R8_UNORM ? VK_COMPONENT_SWIZZLE_R : VK_COMPONENT_SWIZZLE_IDENTITY;
    VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = image.image,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                  .format = desc.format,
                                  .components = {source, source, source, source},
                                  .subresourceRange = all_of(&image)};
    GPU_CHECK(vkCreateImageView(g->device, &view, NULL, &image.view));
    return image;
}

void gpu_image_free(gpu *g, gpu_image *image) {
    vkDestroyImageView(g->device, image->view, NULL);
    vkDestroyImage(g->device, image->image, NULL);
    vkFreeMemory(g->device, image->memory, NULL);
    *image = (gpu_image){0};
}

// A frame has a handful of these, so the widest barrier costs nothing that could be measured.
void gpu_image_use(gpu *g, gpu_image *image, VkImageLayout layout) {
    VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                    .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                    .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                    .oldLayout = image->layout,
                                    .newLayout = layout,
                                    .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                    .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                    .image = image->image,
                                    .subresourceRange = all_of(image)};
    vkCmdPipelineBarrier(gpu_commands(g), VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
    image->layout = layout;
}

const uint8_t *gpu_image_read(gpu *g, gpu_image *image) {
    gpu_scratch out = gpu_take_scratch(g, (size_t)image->width * image->height * 4);
    gpu_image_use(g, image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    VkBufferImageCopy region = {.bufferOffset = out.offset,
                                .imageSubresource = {image->aspect, 0, 0, 1},
                                .imageExtent = {image->width, image->height, 1}};
    vkCmdCopyImageToBuffer(g->commands, image->image, image->layout, out.buffer, 1, &region);
    VkMemoryBarrier to_host = {VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(g->commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &to_host, 0, NULL, 0, NULL);
    gpu_finish(g);
    return out.data;
}
