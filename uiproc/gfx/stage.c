// Drawing a scene.
#include "uiproc/gfx/stage.h"

#include <stdlib.h>

#include "stage_frag.h"
#include "stage_vert.h"

// A software device takes several times as long over a multisampled pixel.
enum { MOST_PIXELS_SMOOTHED_IN_SOFTWARE = 400 * 1000 };

// Every device can take four samples.
static VkSampleCountFlagBits affordable_samples(const gpu *g, const scene *shown) {
    bool in_software = g->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    return in_software && shown->width * shown->height > MOST_PIXELS_SMOOTHED_IN_SOFTWARE
               ? VK_SAMPLE_COUNT_1_BIT
               : VK_SAMPLE_COUNT_4_BIT;
}

static void open_stage(stage *s, texture_binder *binder, VkSampleCountFlagBits samples) {
    static const VkVertexInputAttributeDescription attributes[] = {
        {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(scene_vertex, position)},
        {1, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(scene_vertex, normal)},
        {2, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(scene_vertex, uv)},
    };
    pass_open(&s->pass, binder,
              &(pass_desc){.vertex_shader = {(const uint8_t *)stage_vert, sizeof stage_vert},
                           .fragment_shader = {(const uint8_t *)stage_frag, sizeof stage_frag},
                           .vertex_size = sizeof(scene_vertex),
                           .attributes = attributes,
                           .attribute_count = COUNT_OF(attributes),
                           .push_size = sizeof(scene_shading),
                           .blended_variants = 1 << SCENE_BLENDED,
                           .solid = true,
                           .samples = samples});
    s->textures = (texture_cache){.binder = binder, .mipmapped = true};
}

// True if the picture is new, and must all be drawn.
static bool fit_to(stage *s, texture_binder *binder, const scene *shown) {
    VkSampleCountFlagBits samples = affordable_samples(binder->gpu, shown);
    if (s->pass.desc.samples != samples) {
        stage_close(s);
        open_stage(s, binder, samples);
    }
    if (!pass_resize(&s->pass, shown->width, shown->height)) return false;
    binder_release(binder, &s->picture);
    s->picture = binder_bind(binder, &s->pass.picture, SAMPLE_NEAREST);
    return true;
}

// A figure is small enough to send whole with each frame, which leaves no meshes to keep track of.
static gpu_scratch send_vertices(gpu *g, const scene *shown) {
    size_t count = 0;
    EACH (const scene_batch, batch, *shown) {
        count += batch->vertex_count;
    }
    gpu_scratch vertices = gpu_take_scratch(g, count * sizeof(scene_vertex));
    scene_vertex *next = vertices.data;
    EACH (const scene_batch, batch, *shown) {
        next = mempcpy(next, batch->vertices, batch->vertex_count * sizeof *next);
    }
    return vertices;
}

rect stage_draw(stage *s, texture_binder *binder, const scene *shown) {
    rect all = {0, 0, (float)shown->width, (float)shown->height};
    rect area = fit_to(s, binder, shown) ? all : rect_intersect(shown->changed, all);
    if (rect_is_empty(area)) return area;

    gpu_scratch vertices = send_vertices(binder->gpu, shown);
    VkDescriptorSet *textures = allocate(shown->count, sizeof(VkDescriptorSet));
    for (size_t i = 0; i < shown->count; i++)
        textures[i] = cache_image(&s->textures, shown->items[i].texture,
                                  shown->items[i].wraps ? SAMPLE_REPEATING : SAMPLE_SMOOTH);
    cache_end_frame(&s->textures);

    pass_begin(&s->pass, area, vertices);
    for (uint32_t i = 0, first = 0; i < shown->count; i++) {
        const scene_batch *batch = &shown->items[i];
        pass_push(&s->pass, &batch->shading);
        pass_draw(&s->pass, batch->pass, textures[i], first, batch->vertex_count);
        first += batch->vertex_count;
    }
    pass_end(&s->pass);
    gpu_image_use(binder->gpu, &s->pass.picture, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    free(textures);
    return area;
}

void stage_clear(stage *s) {
    if (!s->picture) return;
    gpu_finish(s->pass.gpu);
    binder_release(s->textures.binder, &s->picture);
    cache_clear(&s->textures);
    pass_free_attachments(&s->pass);
}

void stage_close(stage *s) {
    stage_clear(s);
    pass_close(&s->pass);
}
