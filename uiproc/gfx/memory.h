// Device memory, and scratch buffers for vertices and transfers.
#pragma once

#include <vulkan/vulkan.h>

// Fill in the first two fields and leave the rest zero.
typedef struct {
    VkDevice device;
    VkPhysicalDeviceMemoryProperties properties;
    struct scratch_block *scratch; // newest first
} gpu_memory;

// Allocates from a memory type with the `required` properties, and with the `preferred` ones if possible.
VkDeviceMemory gpu_memory_allocate(gpu_memory *m, VkMemoryRequirements needs, VkMemoryPropertyFlags required,
                                   VkMemoryPropertyFlags preferred);

// A buffer that the program writes directly, for vertices, indices and transfers.
typedef struct {
    VkBuffer buffer;
    VkDeviceMemory memory;
    uint8_t *data;
    size_t size;
} gpu_buffer;

gpu_buffer gpu_buffer_new(gpu_memory *m, size_t size, VkMemoryPropertyFlags preferred);
void gpu_buffer_free(gpu_memory *m, gpu_buffer *b);

// Part of a buffer that both the program and the device can access.
typedef struct {
    VkBuffer buffer;
    VkDeviceSize offset;
    void *data;
} gpu_scratch;

gpu_scratch gpu_memory_take_scratch(gpu_memory *m, size_t size);
void gpu_memory_reset_scratch(gpu_memory *m); // reclaims all scratch, and keeps one block for reuse
void gpu_memory_close(gpu_memory *m);
