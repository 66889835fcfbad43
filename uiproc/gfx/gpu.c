// The Vulkan instance and device, and submitting work to them.
#include "uiproc/gfx/gpu.h"

#include <stdlib.h>
#include <unistd.h>

#include "common/base/log.h"

enum { MAX_DEVICES = 16, MAX_FAMILIES = 16, MAX_EXTENSIONS = 128 };

static const char *result_text(VkResult result) {
    switch (result) {
    case VK_ERROR_DEVICE_LOST: return "the graphics device was lost";
    case VK_ERROR_OUT_OF_HOST_MEMORY: return "out of memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "out of graphics memory";
    default: return "the Vulkan driver failed";
    }
}

void gpu_check(VkResult result, const char *call) {
    if (result >= VK_SUCCESS) return;
    log_line("%s (error %d from %.*s)", result_text(result), result, (int)strcspn(call, "("), call);
    _exit(EXIT_FAILURE); // a failed driver's exit handlers may hang
}

// Copies to `out` those of the `wanted` instance extensions that there are, and counts them.
static uint32_t keep_available(const char *const *wanted, size_t wanted_count, const char **out) {
    uint32_t count = MAX_EXTENSIONS, kept = 0;
    VkExtensionProperties *all = memory_allocate(count, sizeof *all);
    if (vkEnumerateInstanceExtensionProperties(NULL, &count, all) < VK_SUCCESS) count = 0;
    for (size_t i = 0; i < wanted_count; i++) {
        uint32_t at = 0;
        while (at < count && strcmp(all[at].extensionName, wanted[i]) != 0) at++;
        if (at < count) out[kept++] = wanted[i];
    }
    free(all);
    return kept;
}

static bool no_driver(failure *why) {
    const char *named = getenv("VK_DRIVER_FILES")    ? "VK_DRIVER_FILES"
                        : getenv("VK_ICD_FILENAMES") ? "VK_ICD_FILENAMES"
                                                     : NULL;
    if (named) return failed(why, "no working Vulkan driver in %s=%s", named, getenv(named));
    return failed(why, "no working Vulkan driver in /usr/share/vulkan/icd.d or /etc/vulkan/icd.d: install "
                       "mesa-vulkan-drivers, which needs no graphics card");
}

// GLFW could name the surface extension it needs only once it has started, which is the time being saved.
static VkInstance make_instance(bool for_window) {
    static const char *const surfaces[] = {"VK_KHR_surface", "VK_KHR_xcb_surface", "VK_KHR_xlib_surface",
                                           "VK_KHR_wayland_surface"};
    const char *extensions[COUNT_OF(surfaces)];
    VkInstanceCreateInfo info = {
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo =
            &(VkApplicationInfo){VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "Arwic",
                                 .apiVersion = VK_API_VERSION_1_0},
        .enabledExtensionCount = for_window ? keep_available(surfaces, COUNT_OF(surfaces), extensions) : 0,
        .ppEnabledExtensionNames = extensions};
    VkInstance instance;
    return vkCreateInstance(&info, NULL, &instance) == VK_SUCCESS ? instance : VK_NULL_HANDLE;
}

// An instance lasts as long as the process: unloading the drivers takes time, and Mesa leaks when it happens.
bool gpu_load(gpu *g, bool for_window, failure *why) {
    static VkInstance instances[2];
    if (!instances[for_window]) instances[for_window] = make_instance(for_window);
    g->instance = instances[for_window];
    g->for_window = for_window;
    return (g->instance && vkEnumeratePhysicalDevices(g->instance, &g->device_count, NULL) == VK_SUCCESS &&
            g->device_count) ||
           no_driver(why);
}

static bool presents(VkPhysicalDevice device, uint32_t family, VkSurfaceKHR surface) {
    VkBool32 supported;
    return !surface ||
           (vkGetPhysicalDeviceSurfaceSupportKHR(device, family, surface, &supported) == VK_SUCCESS &&
            supported);
}

static bool find_family(VkPhysicalDevice device, VkSurfaceKHR surface, uint32_t *family) {
    VkQueueFamilyProperties families[MAX_FAMILIES];
    uint32_t count = MAX_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families);
    for (*family = 0; *family < count; ++*family)
        if (families[*family].queueFlags & VK_QUEUE_GRAPHICS_BIT && presents(device, *family, surface))
            return true;
    return false;
}

// The first real GPU that will do, since the loader lists the desktop's own first; failing that, software.
static bool pick_device(gpu *g, VkSurfaceKHR surface) {
    VkPhysicalDevice devices[MAX_DEVICES];
    uint32_t count = MAX_DEVICES, family;
    GPU_CHECK(vkEnumeratePhysicalDevices(g->instance, &count, devices));
    for (uint32_t i = 0; i < count; i++) {
        if (!find_family(devices[i], surface, &family)) continue;
        g->physical = devices[i];
        g->family = family;
        vkGetPhysicalDeviceProperties(g->physical, &g->properties);
        if (!gpu_is_software(g)) break;
    }
    return g->physical;
}

bool gpu_start(gpu *g, VkSurfaceKHR surface, failure *why) {
    if (g->device ? !presents(g->physical, g->family, surface) : !pick_device(g, surface))
        return failed(why, "no Vulkan device can draw %s", g->for_window ? "on this display" : "pictures");
    if (g->device) return true;
    vkGetPhysicalDeviceMemoryProperties(g->physical, &g->memory);
    VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1,
                               .pQueueCreateInfos =
                                   &(VkDeviceQueueCreateInfo){VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                                              .queueFamilyIndex = g->family, .queueCount = 1,
                                                              .pQueuePriorities = &(float){1}},
                               .enabledExtensionCount = g->for_window ? 1 : 0,
                               .ppEnabledExtensionNames = &(const char *){VK_KHR_SWAPCHAIN_EXTENSION_NAME}};
    VkDevice device;
    VkResult result = vkCreateDevice(g->physical, &info, NULL, &device);
    if (result != VK_SUCCESS)
        return failed(why, "cannot start %s: %s (error %d)", g->properties.deviceName, result_text(result),
                      result);
    g->device = device;
    vkGetDeviceQueue(device, g->family, 0, &g->queue);

    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .queueFamilyIndex = g->family};
    GPU_CHECK(vkCreateCommandPool(device, &pool, NULL, &g->pool));
    VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = g->pool,
                                            .commandBufferCount = COUNT_OF(g->halves)};
    GPU_CHECK(vkAllocateCommandBuffers(device, &commands, g->halves));
    GPU_CHECK(
        vkCreateFence(device, &(VkFenceCreateInfo){VK_STRUCTURE_TYPE_FENCE_CREATE_INFO}, NULL, &g->finished));
    return true;
}

void gpu_close(gpu *g) {
    if (!g->device) return;
    gpu_reset_scratch(g, false);
    vkDestroyFence(g->device, g->finished, NULL);
    vkDestroyCommandPool(g->device, g->pool, NULL);
    vkDestroyDevice(g->device, NULL);
}

static void begin_commands(gpu *g, VkCommandBuffer commands) {
    VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    GPU_CHECK(vkBeginCommandBuffer(commands, &begin));
    g->commands = commands;
}

VkCommandBuffer gpu_commands(gpu *g) {
    if (g->recording) return g->commands;
    gpu_finish(g);
    gpu_reset_scratch(g, true);
    GPU_CHECK(vkResetCommandPool(g->device, g->pool, 0));
    begin_commands(g, g->halves[0]);
    g->recording = true;
    return g->commands;
}

static void submit(gpu *g, VkSemaphore before_transfers, VkSemaphore when_done, VkFence fence) {
    GPU_CHECK(vkEndCommandBuffer(g->commands));
    VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .waitSemaphoreCount = before_transfers ? 1 : 0,
                         .pWaitSemaphores = &before_transfers,
                         .pWaitDstStageMask = &(VkPipelineStageFlags){VK_PIPELINE_STAGE_TRANSFER_BIT},
                         .commandBufferCount = 1,
                         .pCommandBuffers = &g->commands,
                         .signalSemaphoreCount = when_done ? 1 : 0,
                         .pSignalSemaphores = &when_done};
    GPU_CHECK(vkQueueSubmit(g->queue, 1, &info, fence));
}

void gpu_submit_early(gpu *g) {
    if (!g->recording || g->commands != g->halves[0]) return;
    submit(g, VK_NULL_HANDLE, VK_NULL_HANDLE, VK_NULL_HANDLE);
    begin_commands(g, g->halves[1]);
}

void gpu_submit(gpu *g, VkSemaphore before_transfers, VkSemaphore when_done) {
    if (!g->recording) return;
    submit(g, before_transfers, when_done, g->finished);
    g->recording = false;
    g->in_flight = true;
}

void gpu_finish(gpu *g) {
    gpu_submit(g, VK_NULL_HANDLE, VK_NULL_HANDLE);
    if (!g->in_flight) return;
    GPU_CHECK(vkWaitForFences(g->device, 1, &g->finished, VK_TRUE, UINT64_MAX));
    GPU_CHECK(vkResetFences(g->device, 1, &g->finished));
    g->in_flight = false;
}
