// The Vulkan instance and device, and submitting work to them.
#include "uiproc/gfx/gpu.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_DEVICES = 16, MAX_FAMILIES = 16, MAX_EXTENSIONS = 128 };

// Copies to `out` those of the `wanted` instance extensions that there are, and counts them.
static uint32_t filter_available(const char *const *wanted, size_t wanted_count, const char **out) {
    uint32_t count = MAX_EXTENSIONS, kept = 0;
    VkExtensionProperties *all = memory_allocate(count, sizeof *all);
    if (vkEnumerateInstanceExtensionProperties(NULL, &count, all) < VK_SUCCESS) count = 0;
    for (size_t i = 0; i < wanted_count; i++) {
        uint32_t at = 0;
        while (at < count && strcmp(all[at].extensionName, wanted[i]) != 0) at++;
        if (at == count) continue;
        out[kept] = wanted[i];
        kept++;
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

// Enables every surface extension there is. Asking GLFW which it needs would mean waiting for it to start.
static VkInstance make_instance(bool for_window) {
    static const char *const surfaces[] = {"VK_KHR_surface", "VK_KHR_xcb_surface", "VK_KHR_xlib_surface",
                                           "VK_KHR_wayland_surface"};
    const char *extensions[COUNT_OF(surfaces)];
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo =
            &(VkApplicationInfo){VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "Arwic",
                                 .apiVersion = VK_API_VERSION_1_0},
        .enabledExtensionCount = for_window ? filter_available(surfaces, COUNT_OF(surfaces), extensions) : 0,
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
    if (!g->instance) return no_driver(why);
    VkResult result = vkEnumeratePhysicalDevices(g->instance, &g->device_count, NULL);
    if (result != VK_SUCCESS || !g->device_count) return no_driver(why);
    return true;
}

static bool presents(VkPhysicalDevice device, uint32_t family, VkSurfaceKHR surface) {
    if (!surface) return true;
    VkBool32 supported;
    VkResult result = vkGetPhysicalDeviceSurfaceSupportKHR(device, family, surface, &supported);
    return result == VK_SUCCESS && supported;
}

static bool find_family(VkPhysicalDevice device, VkSurfaceKHR surface, uint32_t *family) {
    VkQueueFamilyProperties families[MAX_FAMILIES];
    uint32_t count = MAX_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families);
    for (uint32_t i = 0; i < count; i++) {
        if (families[i].queueFlags & VK_QUEUE_GRAPHICS_BIT && presents(device, i, surface)) {
            *family = i;
            return true;
        }
    }
    return false;
}

// The first real GPU that will do, since the loader lists the desktop's own first; failing that, software.
static void pick_device(gpu *g, VkSurfaceKHR surface) {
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
}

bool gpu_start(gpu *g, VkSurfaceKHR surface, failure *why) {
    if (!g->device) pick_device(g, surface);
    if (!g->physical || !presents(g->physical, g->family, surface))
        return failed(why, "no Vulkan device can draw %s", g->for_window ? "on this display" : "pictures");
    if (g->device) return true;
    vkGetPhysicalDeviceMemoryProperties(g->physical, &g->memory.properties);
    VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &(VkDeviceQueueCreateInfo){.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                                        .queueFamilyIndex = g->family,
                                                        .queueCount = 1,
                                                        .pQueuePriorities = &(float){1}},
        .enabledExtensionCount = g->for_window ? 1 : 0,
        .ppEnabledExtensionNames = &(const char *){VK_KHR_SWAPCHAIN_EXTENSION_NAME}};
    VkDevice device;
    VkResult result = vkCreateDevice(g->physical, &info, NULL, &device);
    if (result != VK_SUCCESS)
        return failed(why, "cannot start %s: %s (error %d)", g->properties.deviceName,
                      gpu_result_text(result), result);
    g->device = device;
    g->memory.device = device;
    vkGetDeviceQueue(device, g->family, 0, &g->queue);

    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .queueFamilyIndex = g->family};
    GPU_CHECK(vkCreateCommandPool(device, &pool, NULL, &g->pool));
    VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = g->pool,
                                            .commandBufferCount = COUNT_OF(g->command_buffers)};
    GPU_CHECK(vkAllocateCommandBuffers(device, &commands, g->command_buffers));
    GPU_CHECK(
        vkCreateFence(device, &(VkFenceCreateInfo){VK_STRUCTURE_TYPE_FENCE_CREATE_INFO}, NULL, &g->finished));
    return true;
}

void gpu_close(gpu *g) {
    if (!g->device) return;
    gpu_memory_close(&g->memory);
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
    gpu_memory_reset_scratch(&g->memory);
    GPU_CHECK(vkResetCommandPool(g->device, g->pool, 0));
    begin_commands(g, g->command_buffers[0]);
    g->recording = true;
    return g->commands;
}

gpu_scratch gpu_take_scratch(gpu *g, size_t size) {
    gpu_commands(g); // starts the frame, which would otherwise reclaim this memory
    return gpu_memory_take_scratch(&g->memory, size);
}

static void submit(gpu *g, VkSemaphore before_transfers, VkSemaphore when_done, VkFence fence) {
    GPU_CHECK(vkEndCommandBuffer(g->commands));
    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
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
    if (!g->recording || g->commands != g->command_buffers[0]) return;
    submit(g, VK_NULL_HANDLE, VK_NULL_HANDLE, VK_NULL_HANDLE);
    begin_commands(g, g->command_buffers[1]);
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
