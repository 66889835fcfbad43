// Renders a 3D scene to an offscreen image.
#include "uiproc/gfx/scene_renderer.h"

#include <stdlib.h>

#include "scene_frag.h"
#include "scene_vert.h"

// The pixels that a software device can multisample within a frame; half as many if it also loads new art.
static const float MAX_MULTISAMPLED_PIXELS = 150000;
static const seconds SETTLING_TIME = 0.1;

void scene_renderer_open(scene_renderer *r, texture_binder *binder) {
    *r = (scene_renderer){.binder = binder,
                          .may_skip_multisampling = binder->gpu->for_window && gpu_is_software(binder->gpu),
                          .textures = {.binder = binder, .mipmapped = true},
                          .meshes.gpu = binder->gpu};
}

seconds scene_renderer_next_change(const scene_renderer *r) { return r->current ? r->better_at : NEVER; }

static void open_pass(pass *p, const texture_binder *binder, VkSampleCountFlagBits samples) {
    static const VkVertexInputAttributeDescription attributes[] = {
        {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(scene_vertex, position)},
        {1, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(scene_vertex, normal)},
        {2, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(scene_vertex, uv)},
        {3, 1, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(scene_instance, rows[0])},
        {4, 1, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(scene_instance, rows[1])},
        {5, 1, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(scene_instance, rows[2])},
        {6, 1, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(scene_instance, uv_scale)},
        {7, 1, VK_FORMAT_R32G32_SFLOAT, offsetof(scene_instance, diffuse)},
        {8, 1, VK_FORMAT_R32G32B32_SFLOAT, offsetof(scene_instance, opacity)},
        {9, 1, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(scene_instance, lamps[0])},
        {10, 1, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(scene_instance, lamps[1])},
        {11, 1, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(scene_instance, lamps[2])},
        {12, 1, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(scene_instance, lamps[3])},
        {13, 1, VK_FORMAT_R32G32B32A32_UINT, offsetof(scene_instance, lamp_colors)},
    };
    static const pass_variant passes[SCENE_PASSES] = {
        {SPIRV(scene_frag), SCENE_OPAQUE},
        {SPIRV(scene_frag), SCENE_CUTOUT},
        {SPIRV(scene_frag), SCENE_SKY},
        {SPIRV(scene_frag), SCENE_BLENDED, .blended = true},
    };
    pass_open(p, binder,
              &(pass_desc){.vertex_shader = SPIRV(scene_vert),
                           .variants = passes,
                           .vertex_size = sizeof(scene_vertex),
                           .instance_size = sizeof(scene_instance),
                           .attributes = attributes,
                           .attribute_count = COUNT_OF(attributes),
                           .push_size = sizeof(scene_setting),
                           .is_3d = true,
                           .samples = samples});
}

static scene_target *pick_target(scene_renderer *r, const scene *shown) {
    r->better_at = shown->better_at;
    if (shown->single_sampled) return &r->single_sampled;
    if (!r->may_skip_multisampling) return &r->multisampled;
    seconds now = clock_now();
    float most = shown->new_assets ? MAX_MULTISAMPLED_PIXELS / 2 : MAX_MULTISAMPLED_PIXELS;
    if (shown->changed.w * shown->changed.h > most) r->single_sampled_until = now + SETTLING_TIME;
    if (now >= r->single_sampled_until) return &r->multisampled;
    r->better_at = fmin(r->better_at, r->single_sampled_until);
    return &r->single_sampled;
}

rect scene_renderer_prepare(scene_renderer *r, const scene *shown, bool stretched) {
    scene_target *target = pick_target(r, shown);
    r->current = target;
    // Every device can take four samples.
    if (!target->pass.gpu)
        open_pass(&target->pass, r->binder,
                  target == &r->multisampled ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT);
    rect all = {0, 0, (float)shown->width, (float)shown->height};
    r->stale = rect_intersect(rect_union(r->stale, shown->changed), all);
    sample_kind sample = stretched ? SAMPLE_SMOOTH : SAMPLE_NEAREST;
    bool resized = pass_resize(&target->pass, shown->width, shown->height);
    if (resized || sample != target->sample) {
        gpu_commands(r->binder->gpu); // waits for the last frame, which may be using the descriptor
        texture_binder_release(r->binder, &target->picture);
        target->picture = texture_binder_bind(r->binder, &target->pass.picture, sample);
        target->sample = sample;
        r->stale = all;
    }
    return target == &r->multisampled ? r->stale : shown->changed;
}

static bool touches(const scene_batch *batch, rect area) {
    return !rect_is_empty(rect_intersect(batch->pixels, area));
}

// A texture is uploaded when it first shows, and kept for as long as the scene has it.
static VkDescriptorSet *upload_textures(texture_cache *cache, const scene *shown, rect area) {
    VkDescriptorSet *textures = memory_allocate(shown->count, sizeof(VkDescriptorSet));
    for (size_t i = 0; i < shown->count; i++) {
        const scene_batch *batch = &shown->items[i];
        if (!batch->texture)
            textures[i] = cache->binder->blank;
        else if (touches(batch, area))
            textures[i] =
                texture_cache_image(cache, batch->texture, batch->wraps ? SAMPLE_REPEATING : SAMPLE_SMOOTH);
        else
            texture_cache_touch(cache, batch->texture);
    }
    cache->spare_bytes = shown->spare_bytes;
    texture_cache_end_frame(cache);
    return textures;
}

void scene_renderer_draw(scene_renderer *r, const scene *shown, rect needed) {
    bool multisampled = r->current == &r->multisampled;
    rect area = multisampled ? r->stale : needed;
    r->stale = multisampled ? (rect){0} : rect_union(r->stale, needed);
    if (rect_is_empty(area)) return;

    gpu *g = r->binder->gpu;
    mesh_place *meshes = memory_allocate(shown->count, sizeof *meshes);
    mesh_store_upload(&r->meshes, shown, meshes);
    VkDescriptorSet *textures = upload_textures(&r->textures, shown, area);
    gpu_scratch instances = gpu_take_scratch(g, shown->instance_count * sizeof(scene_instance));
    memcpy(instances.data, shown->instances, shown->instance_count * sizeof(scene_instance));

    pass *p = &r->current->pass;
    pass_begin(p, area, (gpu_scratch){.buffer = r->meshes.buffer.buffer});
    vkCmdBindVertexBuffers(g->commands, 1, 1, &instances.buffer, &instances.offset);
    vkCmdBindIndexBuffer(g->commands, r->meshes.buffer.buffer, 0, VK_INDEX_TYPE_UINT32);
    pass_push(p, &shown->setting);
    for (size_t i = 0; i < shown->count; i++) {
        const scene_batch *batch = &shown->items[i];
        if (!touches(batch, area)) continue;
        pass_bind(p, batch->pass, textures[i]);
        vkCmdDrawIndexed(g->commands, batch->index_count, batch->instance_count,
                         meshes[i].first_index + batch->first_index, (int32_t)meshes[i].first_vertex,
                         batch->first_instance);
    }
    pass_end(p);
    gpu_image_use(g, &p->picture, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    gpu_submit_early(g);
    free(meshes);
    free(textures);
}

static void clear_target(scene_renderer *r, scene_target *target) {
    if (!target->picture) return;
    texture_binder_release(r->binder, &target->picture);
    pass_free_attachments(&target->pass);
}

void scene_renderer_clear(scene_renderer *r) {
    if (!r->current) return;
    gpu_finish(r->binder->gpu);
    clear_target(r, &r->multisampled);
    clear_target(r, &r->single_sampled);
    texture_cache_clear(&r->textures);
    mesh_store_clear(&r->meshes);
    r->current = NULL;
}

void scene_renderer_close(scene_renderer *r) {
    scene_renderer_clear(r);
    pass_close(&r->multisampled.pass);
    pass_close(&r->single_sampled.pass);
}
