// The Vulkan device, its commands, and memory. Private to uiproc/gfx.
//
// One frame is in flight at a time. gpu_commands waits for the last one before it starts the next, so
// whatever only earlier frames used may be destroyed after calling it.
#pragma once

#include <vulkan/vulkan.h>

#include "common/base/failure.h"
#include "uiproc/draw/mesh.h"

typedef struct {
    VkInstance instance;
    bool for_window;
    uint32_t device_count; // to choose from
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    VkDevice device;
    uint32_t family;
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer halves[2]; // of a frame: before and after gpu_submit_early
    VkCommandBuffer commands;  // the half being recorded
    VkFence finished;
    bool recording, in_flight;
    struct scratch_block *scratch;
} gpu;

static const VkFormat GPU_COLOR_FORMAT = VK_FORMAT_B8G8R8A8_UNORM; // what windows take, on every device

// Ends the process if the call failed.
#define GPU_CHECK(call) gpu_check(call, #call)
void gpu_check(VkResult result, const char *call);

bool gpu_load(gpu *g, bool for_window, failure *why);

// The surface may be VK_NULL_HANDLE. Called again, it only checks that the device can draw on the surface.
bool gpu_start(gpu *g, VkSurfaceKHR surface, failure *why);
void gpu_close(gpu *g);

static inline bool gpu_is_software(const gpu *g) {
    return g->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
}

VkCommandBuffer gpu_commands(gpu *g);
void gpu_submit_early(gpu *g); // lets the device start on what the frame has so far; once a frame
void gpu_submit(gpu *g, VkSemaphore before_transfers, VkSemaphore when_done); // either may be VK_NULL_HANDLE
void gpu_finish(gpu *g); // submits what is recorded, and waits for it

// Memory that both the program and the device can reach, until the next frame starts.
typedef struct {
    VkBuffer buffer;
    VkDeviceSize offset;
    void *data;
} gpu_scratch;

gpu_scratch gpu_take_scratch(gpu *g, size_t size);
void gpu_reset_scratch(gpu *g, bool keep_a_block);

typedef struct {
    uint32_t width, height;
    VkFormat format;
    VkImageUsageFlags usage;
    uint32_t levels;               // 0 means 1
    VkSampleCountFlagBits samples; // 0 means 1
} gpu_image_desc;

typedef struct {
    VkImage image;
    VkDeviceMemory memory;
    VkImageView view;
    VkImageAspectFlags aspect;
    VkImageLayout layout;
    uint32_t width, height;
} gpu_image;

// An image of one channel reads as that value in all four: premultiplied white.
gpu_image gpu_image_new(gpu *g, gpu_image_desc desc);
void gpu_image_free(gpu *g, gpu_image *image); // takes a zeroed one

// Orders all earlier use of the image before all later use, in this layout.
void gpu_image_use(gpu *g, gpu_image *image, VkImageLayout layout);

// Waits for the device, and copies a colour image out. The bytes last until the next frame starts.
const uint8_t *gpu_image_read(gpu *g, gpu_image *image);
