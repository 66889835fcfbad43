// A window's surface and swapchain.
#include "uiproc/gfx/swapchain.h"

#include <GLFW/glfw3.h>
#include <stdlib.h>
#include <sys/param.h>

enum { MAX_CHOICES = 256 };

// A hidden window may never give an image back, and the loop must go on serving the bus.
static const uint64_t ACQUIRE_NANOSECONDS = 100000000;

bool swapchain_open(swapchain *s, gpu *g, GLFWwindow *window, failure *why) {
    *s = (swapchain){.gpu = g, .window = window};
    VkResult result = glfwCreateWindowSurface(g->instance, window, NULL, &s->surface);
    if (result != VK_SUCCESS)
        return failed(why, "no Vulkan driver can draw on this display (error %d)", result);
    return true;
}

static void free_images(swapchain *s) {
    if (!s->handle) return;
    VkDevice device = s->gpu->device;
    GPU_CHECK(vkDeviceWaitIdle(device));
    for (uint32_t i = 0; i < s->image_count; i++) vkDestroySemaphore(device, s->copied[i], NULL);
    vkDestroySemaphore(device, s->acquired, NULL);
    vkDestroySwapchainKHR(device, s->handle, NULL);
    free(s->images);
    free(s->copied);
    s->handle = VK_NULL_HANDLE;
}

void swapchain_close(swapchain *s) {
    free_images(s);
    if (s->surface) vkDestroySurfaceKHR(s->gpu->instance, s->surface, NULL);
    s->surface = VK_NULL_HANDLE;
}

// The canvas already holds sRGB values, so its bytes go unchanged into either kind of format that has its
// order of channels.
static bool takes_canvas_bytes(VkFormat format) {
    return format == GPU_COLOR_FORMAT || format == VK_FORMAT_B8G8R8A8_SRGB;
}

static VkSurfaceFormatKHR pick_format(const swapchain *s) {
    VkSurfaceFormatKHR formats[MAX_CHOICES], best = {GPU_COLOR_FORMAT, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR};
    uint32_t count = MAX_CHOICES;
    if (vkGetPhysicalDeviceSurfaceFormatsKHR(s->gpu->physical, s->surface, &count, formats) < VK_SUCCESS)
        return best;
    for (uint32_t i = 0; i < count; i++) {
        if (takes_canvas_bytes(formats[i].format)) return formats[i];
        if (i == 0 || formats[i].format == VK_FORMAT_R8G8B8A8_UNORM) best = formats[i];
    }
    return best;
}

// The loop paces frames itself. FIFO would block it for as long as a Wayland window is hidden.
static VkPresentModeKHR pick_present_mode(const swapchain *s) {
    VkPresentModeKHR modes[MAX_CHOICES];
    uint32_t count = MAX_CHOICES;
    if (vkGetPhysicalDeviceSurfacePresentModesKHR(s->gpu->physical, s->surface, &count, modes) < VK_SUCCESS)
        count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (modes[i] == VK_PRESENT_MODE_MAILBOX_KHR) return modes[i];
    return VK_PRESENT_MODE_FIFO_KHR;
}

static uint32_t clamp(uint32_t low, uint32_t value, uint32_t high) { return MAX(low, MIN(value, high)); }

static VkSemaphore new_semaphore(VkDevice device) {
    VkSemaphore semaphore;
    GPU_CHECK(vkCreateSemaphore(device, &(VkSemaphoreCreateInfo){VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO},
                                NULL, &semaphore));
    return semaphore;
}

static void list_images(swapchain *s) {
    VkDevice device = s->gpu->device;
    GPU_CHECK(vkGetSwapchainImagesKHR(device, s->handle, &s->image_count, NULL));
    s->images = memory_allocate(s->image_count, sizeof(VkImage));
    s->copied = memory_allocate(s->image_count, sizeof(VkSemaphore));
    GPU_CHECK(vkGetSwapchainImagesKHR(device, s->handle, &s->image_count, s->images));
    for (uint32_t i = 0; i < s->image_count; i++) s->copied[i] = new_semaphore(device);
    s->acquired = new_semaphore(device);
}

static VkResult recreate(swapchain *s, VkExtent2D wanted) {
    if (!s->surface && !swapchain_open(s, s->gpu, s->window, NULL)) return VK_ERROR_SURFACE_LOST_KHR;
    VkSurfaceCapabilitiesKHR capabilities;
    VkResult result = vkGetPhysicalDeviceSurfaceCapabilitiesKHR(s->gpu->physical, s->surface, &capabilities);
    if (result != VK_SUCCESS) return result;
    VkExtent2D extent = {
        clamp(capabilities.minImageExtent.width, wanted.width, capabilities.maxImageExtent.width),
        clamp(capabilities.minImageExtent.height, wanted.height, capabilities.maxImageExtent.height)};
    if (!extent.width || !extent.height) return VK_NOT_READY;

    VkSurfaceFormatKHR format = pick_format(s);
    VkSwapchainCreateInfoKHR info = {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                     .surface = s->surface,
                                     .minImageCount = capabilities.minImageCount,
                                     .imageFormat = format.format,
                                     .imageColorSpace = format.colorSpace,
                                     .imageExtent = extent,
                                     .imageArrayLayers = 1,
                                     .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                                     .preTransform = capabilities.currentTransform,
                                     // The lowest bit is "opaque" wherever that is offered.
                                     .compositeAlpha = capabilities.supportedCompositeAlpha &
                                                       -capabilities.supportedCompositeAlpha,
                                     .presentMode = pick_present_mode(s),
                                     .clipped = VK_TRUE,
                                     .oldSwapchain = s->handle};
    VkSwapchainKHR handle;
    result = vkCreateSwapchainKHR(s->gpu->device, &info, NULL, &handle);
    free_images(s);
    if (result != VK_SUCCESS) return result;
    *s = (swapchain){.gpu = s->gpu,
                     .window = s->window,
                     .surface = s->surface,
                     .handle = handle,
                     .format = format.format,
                     .extent = extent,
                     .made_for = wanted};
    list_images(s);
    return VK_SUCCESS;
}

// True if a swapchain call succeeded. A stale swapchain or a lost surface is recreated on the next frame.
static bool handle_result(swapchain *s, VkResult result) {
    if (result == VK_SUBOPTIMAL_KHR || result == VK_ERROR_OUT_OF_DATE_KHR) {
        s->stale = true;
    } else if (result == VK_ERROR_SURFACE_LOST_KHR) {
        swapchain_close(s);
    } else {
        gpu_check(result, "presenting");
    }
    return result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR;
}

static void copy_to(swapchain *s, gpu_image *picture, VkImage image) {
    gpu *g = s->gpu;
    gpu_image target = {.image = image, .aspect = VK_IMAGE_ASPECT_COLOR_BIT};
    gpu_image_use(g, picture, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    gpu_image_use(g, &target, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    // The two differ only while the window is being resized.
    VkExtent3D size = {MIN(picture->width, s->extent.width), MIN(picture->height, s->extent.height), 1};
    VkImageSubresourceLayers layer = {
        .aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .mipLevel = 0, .baseArrayLayer = 0, .layerCount = 1};
    if (takes_canvas_bytes(s->format)) {
        VkImageCopy region = {.srcSubresource = layer, .dstSubresource = layer, .extent = size};
        vkCmdCopyImage(g->commands, picture->image, picture->layout, image, target.layout, 1, &region);
    } else {
        VkOffset3D corner = {(int32_t)size.width, (int32_t)size.height, 1};
        VkImageBlit region = {.srcSubresource = layer,
                              .srcOffsets = {{0}, corner},
                              .dstSubresource = layer,
                              .dstOffsets = {{0}, corner}};
        vkCmdBlitImage(g->commands, picture->image, picture->layout, image, target.layout, 1, &region,
                       VK_FILTER_NEAREST);
    }
    gpu_image_use(g, &target, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
}

static bool acquire(swapchain *s, VkExtent2D wanted, uint32_t *index) {
    bool fits =
        s->handle && !s->stale && s->made_for.width == wanted.width && s->made_for.height == wanted.height;
    if (!fits && !handle_result(s, recreate(s, wanted))) return false;
    VkResult result = vkAcquireNextImageKHR(s->gpu->device, s->handle, ACQUIRE_NANOSECONDS, s->acquired,
                                            VK_NULL_HANDLE, index);
    return handle_result(s, result);
}

bool swapchain_present(swapchain *s, gpu_image *picture) {
    gpu_commands(s->gpu); // after this, the last frame no longer waits on `acquired`
    uint32_t index = 0;
    if (!acquire(s, (VkExtent2D){picture->width, picture->height}, &index)) {
        gpu_submit(s->gpu, VK_NULL_HANDLE, VK_NULL_HANDLE);
        return false;
    }
    copy_to(s, picture, s->images[index]);
    gpu_submit(s->gpu, s->acquired, s->copied[index]);
    VkPresentInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                             .waitSemaphoreCount = 1,
                             .pWaitSemaphores = &s->copied[index],
                             .swapchainCount = 1,
                             .pSwapchains = &s->handle,
                             .pImageIndices = &index};
    return handle_result(s, vkQueuePresentKHR(s->gpu->queue, &info));
}
