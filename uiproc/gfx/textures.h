// The device's copies of images and glyph pages, and the descriptors that shaders read them through.
#pragma once

#include "uiproc/draw/mesh.h"
#include "uiproc/gfx/image.h"

typedef struct {
    gpu *gpu;
    VkDescriptorSetLayout layout;
    VkDescriptorPool pool;
    VkSampler samplers[SAMPLE_KINDS];
    VkDescriptorSet blank; // for paints that read nothing
    gpu_image blank_image;
} texture_binder;

void texture_binder_open(texture_binder *binder, gpu *g);
void texture_binder_close(texture_binder *binder);

VkDescriptorSet texture_binder_bind(texture_binder *binder, const gpu_image *image, sample_kind sample);
void texture_binder_release(texture_binder *binder, VkDescriptorSet *set); // takes VK_NULL_HANDLE

// Each texture is one allocation. With this limit, two caches stay under the 4096 that Vulkan guarantees.
enum { TEXTURE_CACHE_MAX = 1536 };

typedef struct {
    texture_binder *binder;
    bool mipmapped;
    size_t spare_bytes;      // the budget for textures that the last frame did not use
    struct texture *entries; // least recently used first
    uint64_t frame;
} texture_cache;

// These upload what they must, so call them outside a render pass. They give the blank texture when a
// frame needs more than the cache can hold, or an image is too large for the device.
VkDescriptorSet texture_cache_image(texture_cache *cache, const draw_image *image, sample_kind sample);
VkDescriptorSet texture_cache_glyphs(texture_cache *cache, const atlas_page *page);

// Counts an image as used by this frame, without uploading it.
void texture_cache_touch(texture_cache *cache, const draw_image *image);

// Drops spare textures. Call it once a frame, after the others.
void texture_cache_end_frame(texture_cache *cache);
void texture_cache_clear(texture_cache *cache);
