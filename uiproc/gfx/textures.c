// The device's copies of images and glyph pages.
#include "uiproc/gfx/textures.h"

#include <assert.h>
#include <stdlib.h>
#include <uthash.h>

enum { MAX_SETS = 2 * TEXTURE_CACHE_MAX * SAMPLE_KINDS + 3, MAX_SPARE_TEXTURES = TEXTURE_CACHE_MAX / 3 };

typedef struct texture {
    uint64_t serial, series, last_frame;
    gpu_image image;
    VkDescriptorSet sets[SAMPLE_KINDS];
    uint32_t glyph_count, finished_rows; // of a glyph page, when it was last uploaded
    UT_hash_handle hh;
} texture;

static gpu_image new_texture_image(gpu *g, uint32_t width, uint32_t height, VkFormat format,
                                   uint32_t levels) {
    return gpu_image_new(
        g, (gpu_image_desc){.width = width,
                            .height = height,
                            .format = format,
                            .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                            .levels = levels});
}

static void copy_rows(gpu *g, const gpu_image *image, gpu_scratch from, uint32_t level, uint32_t top,
                      VkExtent2D size) {
    VkBufferImageCopy region = {.bufferOffset = from.offset,
                                .imageSubresource = {image->aspect, level, 0, 1},
                                .imageOffset.y = (int32_t)top,
                                .imageExtent = {size.width, size.height, 1}};
    vkCmdCopyBufferToImage(g->commands, from.buffer, image->image, image->layout, 1, &region);
}

static gpu_image upload_rgba(gpu *g, const uint8_t *rgba, VkExtent2D size, bool mipmapped) {
    uint32_t levels = 1;
    while (mipmapped && (size.width | size.height) >> levels) levels++;
    gpu_image image = new_texture_image(g, size.width, size.height, VK_FORMAT_R8G8B8A8_UNORM, levels);
    gpu_image_use(g, &image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);

    size_t bytes = (size_t)size.width * size.height * 4;
    gpu_scratch pixels = gpu_take_scratch(g, bytes);
    memcpy(pixels.data, rgba, bytes);
    copy_rows(g, &image, pixels, 0, 0, size);
    for (uint32_t level = 1; level < levels; level++) {
        VkExtent2D smaller = {draw_image_half(size.width), draw_image_half(size.height)};
        gpu_scratch halved = gpu_take_scratch(g, (size_t)smaller.width * smaller.height * 4);
        draw_image_halve(pixels.data, size.width, size.height, halved.data);
        copy_rows(g, &image, halved, level, 0, smaller);
        pixels = halved;
        size = smaller;
    }
    gpu_image_use(g, &image, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    return image;
}

static VkSampler new_sampler(gpu *g, sample_kind kind) {
    VkFilter filter = kind == SAMPLE_NEAREST ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
    VkSamplerAddressMode edges =
        kind == SAMPLE_REPEATING ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                .magFilter = filter,
                                .minFilter = filter,
                                .mipmapMode = VK_SAMPLER_MIPMAP_MODE_NEAREST,
                                .addressModeU = edges,
                                .addressModeV = edges,
                                .addressModeW = edges,
                                .maxLod = kind == SAMPLE_NEAREST ? 0 : VK_LOD_CLAMP_NONE};
    VkSampler sampler;
    GPU_CHECK(vkCreateSampler(g->device, &info, NULL, &sampler));
    return sampler;
}

void texture_binder_open(texture_binder *binder, gpu *g) {
    binder->gpu = g;
    const VkDescriptorType type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    VkDescriptorSetLayoutCreateInfo layout = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1,
        .pBindings = &(VkDescriptorSetLayoutBinding){.binding = 0,
                                                     .descriptorType = type,
                                                     .descriptorCount = 1,
                                                     .stageFlags = VK_SHADER_STAGE_FRAGMENT_BIT}};
    GPU_CHECK(vkCreateDescriptorSetLayout(g->device, &layout, NULL, &binder->layout));
    VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .flags = VK_DESCRIPTOR_POOL_CREATE_FREE_DESCRIPTOR_SET_BIT,
                                       .maxSets = MAX_SETS,
                                       .poolSizeCount = 1,
                                       .pPoolSizes = &(VkDescriptorPoolSize){type, MAX_SETS}};
    GPU_CHECK(vkCreateDescriptorPool(g->device, &pool, NULL, &binder->pool));
    for (sample_kind kind = 0; kind < SAMPLE_KINDS; kind++) binder->samplers[kind] = new_sampler(g, kind);
    binder->blank_image = upload_rgba(g, (const uint8_t[4]){0}, (VkExtent2D){1, 1}, false);
    binder->blank = texture_binder_bind(binder, &binder->blank_image, SAMPLE_NEAREST);
}

void texture_binder_close(texture_binder *binder) {
    VkDevice device = binder->gpu->device;
    gpu_image_free(binder->gpu, &binder->blank_image);
    for (sample_kind kind = 0; kind < SAMPLE_KINDS; kind++)
        vkDestroySampler(device, binder->samplers[kind], NULL);
    vkDestroyDescriptorPool(device, binder->pool, NULL);
    vkDestroyDescriptorSetLayout(device, binder->layout, NULL);
}

VkDescriptorSet texture_binder_bind(texture_binder *binder, const gpu_image *image, sample_kind sample) {
    VkDescriptorSetAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorPool = binder->pool,
                                        .descriptorSetCount = 1,
                                        .pSetLayouts = &binder->layout};
    VkDescriptorSet set;
    GPU_CHECK(vkAllocateDescriptorSets(binder->gpu->device, &info, &set));
    VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = set,
                                  .descriptorCount = 1,
                                  .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                  .pImageInfo =
                                      &(VkDescriptorImageInfo){binder->samplers[sample], image->view,
                                                               VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL}};
    vkUpdateDescriptorSets(binder->gpu->device, 1, &write, 0, NULL);
    return set;
}

void texture_binder_release(texture_binder *binder, VkDescriptorSet *set) {
    if (*set) GPU_CHECK(vkFreeDescriptorSets(binder->gpu->device, binder->pool, 1, set));
    *set = VK_NULL_HANDLE;
}

// Finds or adds the entry, and moves it to the end of the cache. NULL when the cache is full.
static texture *touch(texture_cache *cache, uint64_t serial) {
    texture *t;
    HASH_FIND(hh, cache->entries, &serial, sizeof serial, t);
    if (t && t->last_frame == cache->frame) return t;
    if (t) {
        HASH_DEL(cache->entries, t);
    } else {
        if (HASH_COUNT(cache->entries) == TEXTURE_CACHE_MAX) return NULL;
        t = memory_allocate(1, sizeof *t);
        t->serial = serial;
    }
    t->last_frame = cache->frame;
    HASH_ADD(hh, cache->entries, serial, sizeof serial, t);
    return t;
}

static VkDescriptorSet set_of(texture_cache *cache, texture *t, sample_kind sample) {
    if (!t->sets[sample]) t->sets[sample] = texture_binder_bind(cache->binder, &t->image, sample);
    return t->sets[sample];
}

static void drop(texture_cache *cache, texture *t) {
    HASH_DEL(cache->entries, t);
    for (sample_kind kind = 0; kind < SAMPLE_KINDS; kind++)
        texture_binder_release(cache->binder, &t->sets[kind]);
    gpu_image_free(cache->binder->gpu, &t->image);
    free(t);
}

static void drop_predecessor(texture_cache *cache, uint64_t series) {
    texture *t = cache->entries;
    while (t && (t->series != series || t->last_frame == cache->frame)) t = t->hh.next;
    if (t) drop(cache, t);
}

VkDescriptorSet texture_cache_image(texture_cache *cache, const draw_image *image, sample_kind sample) {
    gpu *g = cache->binder->gpu;
    uint32_t limit = g->properties.limits.maxImageDimension2D;
    if (image->width > limit || image->height > limit) return cache->binder->blank;
    texture *t = touch(cache, image->serial);
    if (!t) return cache->binder->blank;
    if (!t->image.image) {
        if (image->series) drop_predecessor(cache, image->series);
        t->series = image->series;
        t->image = upload_rgba(g, image->rgba, (VkExtent2D){image->width, image->height}, cache->mipmapped);
    }
    return set_of(cache, t, sample);
}

void texture_cache_touch(texture_cache *cache, const draw_image *image) { touch(cache, image->serial); }

VkDescriptorSet texture_cache_glyphs(texture_cache *cache, const atlas_page *page) {
    gpu *g = cache->binder->gpu;
    texture *t = touch(cache, page->serial);
    if (!t) return cache->binder->blank;
    if (!t->image.image)
        t->image = new_texture_image(g, ATLAS_PAGE_SIDE, ATLAS_PAGE_SIDE, VK_FORMAT_R8_UNORM, 1);
    if (t->glyph_count != page->glyph_count) {
        VkExtent2D size = {ATLAS_PAGE_SIDE, page->used_rows - t->finished_rows};
        gpu_scratch rows = gpu_take_scratch(g, (size_t)size.width * size.height);
        memcpy(rows.data, page->alpha + (size_t)t->finished_rows * size.width,
               (size_t)size.width * size.height);
        gpu_image_use(g, &t->image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
        copy_rows(g, &t->image, rows, 0, t->finished_rows, size);
        gpu_image_use(g, &t->image, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
        t->glyph_count = page->glyph_count;
        t->finished_rows = page->finished_rows;
    }
    return set_of(cache, t, SAMPLE_NEAREST);
}

static size_t bytes_of(const texture *t) { return (size_t)t->image.width * t->image.height * 4; }

static void drop_oldest(texture_cache *cache) {
    assert(!cache->entries->hh.prev); // tells the static analyser that this is the head of the list
    drop(cache, cache->entries);
}

void texture_cache_end_frame(texture_cache *cache) {
    size_t spare_bytes = 0, spare_count = 0;
    for (const texture *t = cache->entries; t && t->last_frame != cache->frame; t = t->hh.next) {
        spare_bytes += bytes_of(t);
        spare_count++;
    }
    while (cache->entries && (spare_bytes > cache->spare_bytes || spare_count > MAX_SPARE_TEXTURES)) {
        spare_count--;
        spare_bytes -= bytes_of(cache->entries);
        drop_oldest(cache);
    }
    cache->frame++;
}

void texture_cache_clear(texture_cache *cache) {
    while (cache->entries) drop_oldest(cache);
}
