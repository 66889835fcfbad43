// The canvas: a picture that lasts from frame to frame, so that only damage is repainted.
#include "uiproc/gfx/renderer.h"

#include <stdlib.h>
#include <sys/param.h>

#include "uiproc/gfx/scene_renderer.h"
#include "uiproc/gfx/swapchain.h"

#include "canvas_frag.h"
#include "canvas_multisampled_frag.h"
#include "canvas_vert.h"

// A frame uses only the textures under its damage, so the other textures on screen count against this budget.
enum { SPARE_TEXTURE_BYTES = 24 << 20 };

// The scene's samples are averaged as they are shown. A resolve attachment would take a pass of its own, and
// lavapipe compiles that anew at every start, for 60 ms.
enum { PAINT_OPAQUE_SAMPLES = PAINT_KINDS, PAINT_ROUNDED_SAMPLES };

static const pass_variant PAINTS[PASS_MAX_VARIANTS] = {
    [PAINT_FILL] = {SPIRV(canvas_frag), PAINT_FILL},
    [PAINT_TRANSLUCENT_FILL] = {SPIRV(canvas_frag), PAINT_TRANSLUCENT_FILL, .blended = true},
    [PAINT_SHAPE] = {SPIRV(canvas_frag), PAINT_SHAPE, .blended = true},
    [PAINT_IMAGE] = {SPIRV(canvas_frag), PAINT_IMAGE, .blended = true},
    [PAINT_OPAQUE_IMAGE] = {SPIRV(canvas_frag), PAINT_OPAQUE_IMAGE},
    [PAINT_ROUNDED_IMAGE] = {SPIRV(canvas_frag), PAINT_ROUNDED_IMAGE, .blended = true},
    [PAINT_OPAQUE_SAMPLES] = {SPIRV(canvas_multisampled_frag), PAINT_OPAQUE_IMAGE},
    [PAINT_ROUNDED_SAMPLES] = {SPIRV(canvas_multisampled_frag), PAINT_ROUNDED_IMAGE, .blended = true},
};

struct renderer {
    gpu gpu;
    swapchain window;
    texture_binder binder;
    texture_cache textures;
    pass canvas;
    scene_renderer scene_renderer;
    damage_tracker tracker;
    draw_mesh mesh;
};

static void open_canvas(renderer *r) {
    static const VkVertexInputAttributeDescription attributes[] = {
        {0, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(mesh_vertex, at)},
        {1, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(mesh_vertex, style.fill)},
        {2, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(mesh_vertex, style.fill_bottom)},
        {3, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(mesh_vertex, style.border)},
        {4, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(mesh_vertex, style.shadow)},
        {5, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(mesh_vertex, style.half_width)},
        {6, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(mesh_vertex, style.shadow_blur)},
    };
    pass_open(&r->canvas, &r->binder,
              &(pass_desc){.vertex_shader = SPIRV(canvas_vert),
                           .variants = PAINTS,
                           .vertex_size = sizeof(mesh_vertex),
                           .attributes = attributes,
                           .attribute_count = COUNT_OF(attributes),
                           .push_size = sizeof(point),
                           .samples = VK_SAMPLE_COUNT_1_BIT});
}

static bool start_device(renderer *r, failure *why) {
    static const paint_kind on_every_screen[] = {PAINT_FILL, PAINT_SHAPE, PAINT_IMAGE};
    if (!gpu_start(&r->gpu, r->window.surface, why)) return false;
    if (r->binder.gpu) return true;
    texture_binder_open(&r->binder, &r->gpu);
    r->textures = (texture_cache){.binder = &r->binder, .spare_bytes = SPARE_TEXTURE_BYTES};
    open_canvas(r);
    scene_renderer_open(&r->scene_renderer, &r->binder);
    for (size_t i = 0; r->gpu.for_window && i < COUNT_OF(on_every_screen); i++)
        pass_pipeline(&r->canvas, on_every_screen[i]);
    return true;
}

// With only one device, there is no need to wait for the window before choosing it.
renderer *renderer_load(bool for_window, failure *why) {
    renderer *r = memory_allocate(1, sizeof *r);
    bool loaded = gpu_load(&r->gpu, for_window, why);
    if (loaded && r->gpu.device_count == 1) loaded = start_device(r, why);
    if (loaded) return r;
    renderer_close(r);
    return NULL;
}

bool renderer_start(renderer *r, struct GLFWwindow *window, failure *why) {
    if (window && !swapchain_open(&r->window, &r->gpu, window, why)) return false;
    return start_device(r, why);
}

void renderer_close(renderer *r) {
    if (!r) return;
    gpu_finish(&r->gpu);
    swapchain_close(&r->window);
    scene_renderer_close(&r->scene_renderer);
    pass_close(&r->canvas);
    texture_cache_clear(&r->textures);
    if (r->binder.gpu) texture_binder_close(&r->binder);
    gpu_close(&r->gpu);
    damage_tracker_free(&r->tracker);
    mesh_free(&r->mesh);
    free(r);
}

const char *renderer_device_name(const renderer *r) { return r->gpu.properties.deviceName; }

scene_request renderer_scene_request(const renderer *r, rect pixels) {
    return (scene_request){.width = (uint32_t)fminf(fmaxf(pixels.w, 1), SCENE_MAX_SIDE),
                           .height = (uint32_t)fminf(fmaxf(pixels.h, 1), SCENE_MAX_SIDE),
                           .waits = !r->gpu.for_window,
                           .reduced = r->scene_renderer.may_skip_multisampling};
}

uint32_t renderer_max_side(const renderer *r) {
    const VkPhysicalDeviceLimits *limits = &r->gpu.properties.limits;
    return MIN(MIN(limits->maxFramebufferWidth, limits->maxFramebufferHeight), limits->maxImageDimension2D);
}

static rect shifted(rect r, float x, float y) { return (rect){r.x + x, r.y + y, r.w, r.h}; }

// Adds what changed in the figure to the damage, and renders the part of the figure that is damaged.
static void render_figure(renderer *r, const draw_list *list, const scene *figure, rect canvas,
                          damage *damaged) {
    const draw_item *item = draw_find_figure(list);
    rect area = rect_snap(item->area, list->scale), needed = {0};
    rect visible = rect_intersect(rect_intersect(area, rect_snap(item->clip, list->scale)), canvas);
    rect all = {0, 0, (float)figure->width, (float)figure->height};
    bool stretched = area.w != all.w || area.h != all.h;
    rect changed = scene_renderer_prepare(&r->scene_renderer, figure, stretched);
    if (!rect_is_empty(changed))
        damage_add(damaged, stretched ? visible : rect_intersect(shifted(changed, area.x, area.y), visible));
    for (size_t i = 0; i < damaged->count; i++)
        needed = rect_union(needed, rect_intersect(damaged->items[i], visible));
    if (!rect_is_empty(needed)) needed = stretched ? all : shifted(needed, -area.x, -area.y);
    scene_renderer_draw(&r->scene_renderer, figure, needed);
}

static bool shows_figure(const mesh_batch *batch) {
    return batch->paint >= PAINT_IMAGE && !batch->image && !batch->glyphs;
}

static VkDescriptorSet texture_of(renderer *r, const mesh_batch *batch) {
    if (batch->image) return texture_cache_image(&r->textures, batch->image, batch->sample);
    if (batch->glyphs) return texture_cache_glyphs(&r->textures, batch->glyphs);
    return shows_figure(batch) ? r->scene_renderer.current->picture : r->binder.blank;
}

static uint32_t variant_of(const renderer *r, const mesh_batch *batch) {
    if (!shows_figure(batch) || r->scene_renderer.current != &r->scene_renderer.multisampled)
        return batch->paint;
    return batch->paint == PAINT_OPAQUE_IMAGE ? PAINT_OPAQUE_SAMPLES : PAINT_ROUNDED_SAMPLES;
}

static void render_mesh(renderer *r, rect area) {
    const draw_mesh *mesh = &r->mesh;
    size_t size = mesh->vertices.count * sizeof(mesh_vertex);
    gpu_scratch vertices = gpu_take_scratch(&r->gpu, size);
    memcpy(vertices.data, mesh->vertices.items, size);
    VkDescriptorSet *textures = memory_allocate(mesh->batches.count, sizeof(VkDescriptorSet));
    for (size_t i = 0; i < mesh->batches.count; i++) textures[i] = texture_of(r, &mesh->batches.items[i]);
    texture_cache_end_frame(&r->textures);

    pass_begin(&r->canvas, area, vertices);
    pass_push(&r->canvas, &(point){(float)r->canvas.picture.width, (float)r->canvas.picture.height});
    for (size_t i = 0; i < mesh->batches.count; i++) {
        const mesh_batch *batch = &mesh->batches.items[i];
        pass_scissor(&r->canvas, batch->scissor);
        pass_draw(&r->canvas, variant_of(r, batch), textures[i], batch->first, batch->count);
    }
    pass_end(&r->canvas);
    free(textures);
}

bool renderer_paint(renderer *r, const draw_list *list, const scene *figure, uint32_t width,
                    uint32_t height) {
    gpu_submit(&r->gpu, VK_NULL_HANDLE, VK_NULL_HANDLE); // a frame that was neither shown nor read
    rect all = {0, 0, (float)width, (float)height}, area = {0};
    damage damaged = damage_since_last(&r->tracker, list, width, height);
    if (figure)
        render_figure(r, list, figure, all, &damaged);
    else
        scene_renderer_clear(&r->scene_renderer);
    if (damaged.count) {
        pass_resize(&r->canvas, width, height);
        mesh_build(&r->mesh, list, &damaged);
        for (size_t i = 0; i < damaged.count; i++) area = rect_union(area, damaged.items[i]);
        render_mesh(r, area);
    }
    return damaged.count > 0;
}

seconds renderer_next_change(const renderer *r) { return scene_renderer_next_change(&r->scene_renderer); }

bool renderer_present(renderer *r) { return swapchain_present(&r->window, &r->canvas.picture); }

uint8_t *renderer_read(renderer *r) {
    const uint8_t *bgra = gpu_image_read(&r->gpu, &r->canvas.picture);
    size_t size = (size_t)r->canvas.picture.width * r->canvas.picture.height * 4;
    uint8_t *rgba = memory_resize(NULL, size, 1);
    for (size_t i = 0; i < size; i += 4)
        memcpy(&rgba[i], (uint8_t[]){bgra[i + 2], bgra[i + 1], bgra[i], 255}, 4);
    return rgba;
}
