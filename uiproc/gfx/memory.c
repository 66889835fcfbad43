// Device memory, and scratch buffers for vertices and transfers.
#include "uiproc/gfx/memory.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "uiproc/gfx/check.h"

enum { BLOCK_SIZE = 4 << 20, SCRATCH_ALIGNMENT = 16 };

typedef struct scratch_block {
    struct scratch_block *older;
    gpu_buffer buffer;
    size_t used;
} scratch_block;

VkDeviceMemory gpu_memory_allocate(gpu_memory *m, VkMemoryRequirements needs, VkMemoryPropertyFlags required,
                                   VkMemoryPropertyFlags preferred) {
    const VkMemoryPropertyFlags attempts[] = {required | preferred, required};
    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    for (size_t i = 0; i < COUNT_OF(attempts); i++) {
        for (uint32_t type = 0; type < m->properties.memoryTypeCount; type++) {
            if (!(needs.memoryTypeBits >> type & 1) ||
                ~m->properties.memoryTypes[type].propertyFlags & attempts[i])
                continue;
            VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size,
                                         .memoryTypeIndex = type};
            VkDeviceMemory memory;
            result = vkAllocateMemory(m->device, &info, NULL, &memory);
            if (result == VK_SUCCESS) return memory;
        }
    }
    gpu_check(result, "vkAllocateMemory");
    return VK_NULL_HANDLE;
}

gpu_buffer gpu_buffer_new(gpu_memory *m, size_t size, VkMemoryPropertyFlags preferred) {
    gpu_buffer b = {.size = size};
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size,
                               .usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                                        VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    GPU_CHECK(vkCreateBuffer(m->device, &info, NULL, &b.buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(m->device, b.buffer, &needs);
    b.memory = gpu_memory_allocate(
        m, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT, preferred);
    GPU_CHECK(vkBindBufferMemory(m->device, b.buffer, b.memory, 0));
    void *data;
    GPU_CHECK(vkMapMemory(m->device, b.memory, 0, VK_WHOLE_SIZE, 0, &data));
    b.data = data;
    return b;
}

void gpu_buffer_free(gpu_memory *m, gpu_buffer *b) {
    vkDestroyBuffer(m->device, b->buffer, NULL);
    vkFreeMemory(m->device, b->memory, NULL);
    *b = (gpu_buffer){0};
}

static void add_block(gpu_memory *m, size_t size) {
    scratch_block *block = memory_allocate(1, sizeof *block);
    block->older = m->scratch;
    block->buffer = gpu_buffer_new(m, size, VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
    m->scratch = block;
}

gpu_scratch gpu_memory_take_scratch(gpu_memory *m, size_t size) {
    size += -size % SCRATCH_ALIGNMENT;
    if (!m->scratch || size > m->scratch->buffer.size - m->scratch->used)
        add_block(m, size > BLOCK_SIZE ? size : BLOCK_SIZE);
    scratch_block *block = m->scratch;
    gpu_scratch taken = {block->buffer.buffer, block->used, block->buffer.data + block->used};
    block->used += size;
    return taken;
}

static void free_newest_block(gpu_memory *m) {
    scratch_block *block = m->scratch;
    m->scratch = block->older;
    gpu_buffer_free(m, &block->buffer);
    free(block);
}

void gpu_memory_reset_scratch(gpu_memory *m) {
    while (m->scratch && (m->scratch->older || m->scratch->buffer.size != BLOCK_SIZE)) free_newest_block(m);
    if (m->scratch) m->scratch->used = 0;
}

void gpu_memory_close(gpu_memory *m) {
    while (m->scratch) free_newest_block(m);
}
