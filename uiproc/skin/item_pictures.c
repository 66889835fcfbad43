#include "uiproc/skin/item_pictures.h"

#include <stdlib.h>
#include <string.h>

#include "common/dat/image.h"

enum { LARGEST_SIDE = 128 }; // the game's are 32; a server can name any picture

// The game's icons mark their outline in pure white, which its client paints over.
static void darken_outline(dat_pixels *pixels) {
    for (size_t i = 0; i < (size_t)pixels->width * pixels->height; i++)
        if (memcmp(pixels->rgba + 4 * i, "\xFF\xFF\xFF\xFF", 4) == 0) memset(pixels->rgba + 4 * i, 0, 3);
}

static draw_image *decode(dat_set *data, dat_id id) {
    const dat_image *about = dat_set_has(data, id) ? dat_get_image(data, id, NULL) : NULL;
    if (!about || about->width > LARGEST_SIDE || about->height > LARGEST_SIDE) return NULL;
    dat_pixels pixels;
    failure why;
    if (!dat_image_decode(data, id, (dat_image_options){0}, &pixels, &why)) return NULL;
    darken_outline(&pixels);
    draw_image *image = draw_image_new(pixels.width, pixels.height, pixels.rgba);
    free(pixels.rgba);
    return image;
}

// A new entry, or else the least recently used.
static item_picture *make_room(item_pictures *pictures) {
    if (pictures->count < ITEM_PICTURES_KEPT) {
        pictures->count++;
        return &pictures->items[pictures->count - 1];
    }
    item_picture *oldest = pictures->items;
    EACH (item_picture, each, *pictures)
        if (each->last_use < oldest->last_use) oldest = each;
    free(oldest->image);
    return oldest;
}

static item_picture *find(item_pictures *pictures, dat_id id) {
    EACH (item_picture, each, *pictures)
        if (each->id == id) return each;
    return NULL;
}

const draw_image *item_pictures_get(item_pictures *pictures, dat_set *data, dat_id id) {
    if (!data || !id) return NULL;
    item_picture *entry = find(pictures, id);
    if (!entry) {
        entry = make_room(pictures);
        *entry = (item_picture){.id = id, .image = decode(data, id)};
    }
    pictures->uses++;
    entry->last_use = pictures->uses;
    return entry->image;
}

void item_pictures_free(item_pictures *pictures) {
    EACH (item_picture, each, *pictures) free(each->image);
    pictures->count = 0;
}
