// uiproc's start beside a bare window's, and what it costs while nothing happens.
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "uiproc/gfx/swapchain.h"

#include <GLFW/glfw3.h>

#include "common/base/files.h"
#include "display.h"
#include "product.h"
#include "scripts/cli/process.h"
#include "tests/support/support.h"

enum { RUNS = 11, WIDTH = 1280, HEIGHT = 720, IDLE_MS = 2000 };

// The least that GLFW and Vulkan can do: one cleared frame, with no shader.
static int be_a_bare_window(void) {
    require(glfwInit());
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    GLFWwindow *window = glfwCreateWindow(WIDTH, HEIGHT, "Bare", NULL, NULL);
    gpu g = {0};
    swapchain chain;
    failure why;
    require_ok(gpu_load(&g, true, &why), why);
    require_ok(swapchain_open(&chain, &g, window, &why), why);
    require_ok(gpu_start(&g, chain.surface, &why), why);
    gpu_image picture = gpu_image_new(&g, (gpu_image_desc){.width = WIDTH,
                                                           .height = HEIGHT,
                                                           .format = GPU_COLOR_FORMAT,
                                                           .usage = VK_IMAGE_USAGE_SAMPLED_BIT |
                                                                    VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                                                    VK_IMAGE_USAGE_TRANSFER_DST_BIT});
    gpu_image_use(&g, &picture, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    vkCmdClearColorImage(g.commands, picture.image, picture.layout, &(VkClearColorValue){0}, 1,
                         &(VkImageSubresourceRange){.aspectMask = picture.aspect,
                                                    .baseMipLevel = 0,
                                                    .levelCount = 1,
                                                    .baseArrayLayer = 0,
                                                    .layerCount = 1});
    require(swapchain_present(&chain, &picture));
    require(file_write_all(READY_FD, (span){(const uint8_t *)"\n", 1}));
    return pause();
}

static pid_t start_until_drawn(const char *path, const char *const *arguments, samples *times) {
    int ends[2], quiet = open("/dev/null", O_WRONLY | O_CLOEXEC);
    require(pipe2(ends, O_CLOEXEC) == 0);
    failure why;
    seconds began = clock_now();
    pid_t pid = process_start(&(process_desc){path, arguments, .output = quiet, .ready = ends[1]}, &why);
    require_ok(pid > 0, why);
    close(ends[1]);
    require(read(ends[0], &(char){0}, 1) == 1);
    samples_add(times, 1000 * (clock_now() - began));
    close(ends[0]);
    close(quiet);
    return pid;
}

static pid_t start_uiproc(samples *times) {
    return start_until_drawn(path_of_program("uiproc").text, ARGUMENTS("--ready-fd", READY_FD_TEXT), times);
}

static void measure_start(const char *screen) {
    samples ours = {0}, bare = {0};
    for (int i = 0; i < RUNS; i++) {
        product_stop(start_uiproc(&ours));
        product_stop(start_until_drawn("/proc/self/exe", ARGUMENTS("bare"), &bare));
    }
    bench_print((bench_row){path_format("uiproc start to its first complete frame, %s", screen).text,
                            samples_at(&ours, 0.5), "ms", samples_at(&bare, 0.5), "a bare window, cleared"});
    samples_free(&ours);
    samples_free(&bare);
}

// A frame is the only thing that makes the X server work.
static void measure_idle(pid_t display, const char *screen) {
    samples unused = {0};
    pid_t window = start_uiproc(&unused);
    poll(NULL, 0, IDLE_MS / 4);
    seconds ours = processor_time(window), server = processor_time(display);
    poll(NULL, 0, IDLE_MS);
    const double per_cent = 100 / (IDLE_MS / 1000.0);
    bench_print((bench_row){path_format("uiproc idle, %s", screen).text,
                            (processor_time(window) - ours) * per_cent, "% of a core"});
    bench_print((bench_row){"the X server meanwhile, which works only for frames",
                            (processor_time(display) - server) * per_cent, "% of a core"});
    bench_print(
        (bench_row){"uiproc's memory then (PSS)", proc_megabytes(window, "smaps_rollup", "\nPss:"), "MB"});
    product_stop(window);
    samples_free(&unused);
}

int main(int count, char **arguments) {
    (void)arguments;
    if (count > 1) return be_a_bare_window();
    scratch_home();
    pid_t display = display_start(), launcher = product_play("--practice", "--headless");
    arwic("wait", "select");
    measure_start("character select");
    arwic("send", "begin_creation");
    arwic("send", "show_page", "{\"page\": \"appearance\"}");
    measure_start("Appearance page");
    measure_idle(display, "on the Face tab");
    arwic("send", "leave_creation", "{\"confirmed\": true}");
    product_create_character("Wren");
    arwic("say", "@contracts 100");
    measure_start("100 contracts and the view");
    measure_idle(display, "in the world with 100 contracts and the view");
    arwic("send", "place_panel", "{\"name\": \"view\", \"closed\": true}");
    measure_start("100 contracts and the map");
    measure_idle(display, "in the world with 100 contracts and the map");
    product_stop(launcher);
    product_stop(display);
}
