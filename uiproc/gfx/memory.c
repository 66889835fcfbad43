// Images, and scratch memory for vertices and transfers.
#include <stdlib.h>
#include <sys/mman.h>

#include "uiproc/gfx/gpu.h"

enum { BLOCK_SIZE = 4 << 20, SCRATCH_ALIGNMENT = 16, HUGE_PAGE = 2 << 20 };

typedef struct scratch_block {
    struct scratch_block *older;
    VkBuffer buffer;
    VkDeviceMemory memory;
    uint8_t *data;
    size_t size, used;
} scratch_block;

// Memory with `preferred` as well as `required`, while there is any.
static VkDeviceMemory allocate_memory(gpu *g, VkMemoryRequirements needs, VkMemoryPropertyFlags required,
                                      VkMemoryPropertyFlags preferred) {
    const VkMemoryPropertyFlags attempts[] = {required | preferred, required};
    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    for (size_t i = 0; i < COUNT_OF(attempts); i++) {
        for (uint32_t type = 0; type < g->memory.memoryTypeCount; type++) {
            if (!(needs.memoryTypeBits >> type & 1) ||
                ~g->memory.memoryTypes[type].propertyFlags & attempts[i])
                continue;
            VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size,
                                         .memoryTypeIndex = type};
            VkDeviceMemory memory;
            result = vkAllocateMemory(g->device, &info, NULL, &memory);
            if (result == VK_SUCCESS) return memory;
        }
    }
    gpu_check(result, "vkAllocateMemory");
    return VK_NULL_HANDLE;
}

static void add_block(gpu *g, size_t size) {
    scratch_block *block = memory_allocate(1, sizeof *block);
    *block = (scratch_block){.older = g->scratch, .size = size};
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size,
                               .usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                        VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    GPU_CHECK(vkCreateBuffer(g->device, &info, NULL, &block->buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(g->device, block->buffer, &needs);
    block->memory =
        allocate_memory(g, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                        VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
    GPU_CHECK(vkBindBufferMemory(g->device, block->buffer, block->memory, 0));
    void *data;
    GPU_CHECK(vkMapMemory(g->device, block->memory, 0, VK_WHOLE_SIZE, 0, &data));
    block->data = data;
    g->scratch = block;
}

gpu_scratch gpu_take_scratch(gpu *g, size_t size) {
    gpu_commands(g);
    size += -size % SCRATCH_ALIGNMENT;
    if (!g->scratch || size > g->scratch->size - g->scratch->used)
        add_block(g, size > BLOCK_SIZE ? size : BLOCK_SIZE);
    scratch_block *block = g->scratch;
    gpu_scratch taken = {block->buffer, block->used, block->data + block->used};
    block->used += size;
    return taken;
}

void gpu_reset_scratch(gpu *g, bool keep_a_block) {
    while (g->scratch && !(keep_a_block && !g->scratch->older && g->scratch->size == BLOCK_SIZE)) {
        scratch_block *block = g->scratch;
        g->scratch = block->older;
        vkDestroyBuffer(g->device, block->buffer, NULL);
        vkFreeMemory(g->device, block->memory, NULL);
        free(block);
    }
    if (g->scratch) g->scratch->used = 0;
}

static VkImageSubresourceRange all_of(const gpu_image *image) {
    return (VkImageSubresourceRange){image->aspect, 0, VK_REMAINING_MIP_LEVELS, 0, 1};
}

// A software device's memory is the program's own, and faulting it in page by page takes as long as drawing
// on it. So a large image gets whole huge pages, where the kernel has them to give.
static VkDeviceMemory allocate_huge_pages(gpu *g, VkMemoryRequirements needs, VkDeviceSize *offset) {
    size_t size = needs.size + -needs.size % HUGE_PAGE;
    needs.size = size + HUGE_PAGE;
    VkDeviceMemory memory = allocate_memory(g, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT, 0);
    void *data;
    GPU_CHECK(vkMapMemory(g->device, memory, 0, VK_WHOLE_SIZE, 0, &data));
    size_t to_boundary = -(uintptr_t)data % HUGE_PAGE;
    madvise((uint8_t *)data + to_boundary, size, MADV_HUGEPAGE);
    vkUnmapMemory(g->device, memory);
    *offset = to_boundary - to_boundary % needs.alignment;
    return memory;
}

static VkDeviceMemory bind_memory(gpu *g, VkImage image, VkImageUsageFlags usage) {
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(g->device, image, &needs);
    bool huge =
        gpu_is_software(g) && !(usage & VK_IMAGE_USAGE_TRANSFER_DST_BIT) && needs.size > HUGE_PAGE / 2;
    VkDeviceSize offset = 0;
    VkDeviceMemory memory = huge ? allocate_huge_pages(g, needs, &offset)
                                 : allocate_memory(g, needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    GPU_CHECK(vkBindImageMemory(g->device, image, memory, offset));
    return memory;
}

gpu_image gpu_image_new(gpu *g, gpu_image_desc desc) {
    bool is_depth = desc.usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    gpu_image image = {.aspect = is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT,
                       .width = desc.width,
                       .height = desc.height};
    VkImageCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .imageType = VK_IMAGE_TYPE_2D,
                              .format = desc.format,
                              .extent = {desc.width, desc.height, 1},
                              .mipLevels = desc.levels ? desc.levels : 1,
                              .arrayLayers = 1,
                              .samples = desc.samples ? desc.samples : VK_SAMPLE_COUNT_1_BIT,
                              .usage = desc.usage};
    GPU_CHECK(vkCreateImage(g->device, &info, NULL, &image.image));
    image.memory = bind_memory(g, image.image, desc.usage);

    VkComponentSwizzle source =
        desc.format == VK_FORMAT_R8_UNORM ? VK_COMPONENT_SWIZZLE_R : VK_COMPONENT_SWIZZLE_IDENTITY;
    VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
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
    VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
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
