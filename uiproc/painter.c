// Joins the renderer and the preview.
#include "uiproc/painter.h"

#include <malloc.h>

bool painter_open_offscreen(painter *p, failure *why) {
    *p = (painter){.renderer = renderer_load(false, why)};
    if (!p->renderer) return false;
    return renderer_start(p->renderer, NULL, why);
}

void painter_close(painter *p) {
    renderer_close(p->renderer);
    preview_close(p->preview);
    draw_list_free(&p->labelled);
}

static void open_preview(painter *p, const char *dat_dir) {
    p->preview = preview_open(dat_dir);
    p->dat_dir = path_format("%s", dat_dir);
}

static void close_preview(painter *p) {
    preview_close(p->preview);
    p->preview = NULL;
}

// Frees the preview as soon as no figure shows, so that its art takes no memory while the player is in the
// world.
static bool paint_without_preview(painter *p, const draw_list *list, const scene *shown, uint32_t width,
                                  uint32_t height) {
    bool changed = renderer_paint(p->renderer, list, shown, width, height);
    if (p->preview) {
        close_preview(p);
        malloc_trim(0); // glibc would otherwise keep the freed pages
    }
    return changed;
}

void painter_prepare(painter *p, const draw_list *list, const char *dat_dir) {
    const draw_item *item = draw_find_figure(list);
    if (!item || !item->figure.shot) return;
    if (strcmp(p->dat_dir.text, dat_dir) != 0) close_preview(p);
    if (!p->preview) open_preview(p, dat_dir);
    preview_load(p->preview, item->figure.shot);
}

bool painter_paint(painter *p, const draw_list *list, const char *dat_dir, uint32_t width, uint32_t height) {
    const draw_item *item = draw_find_figure(list);
    if (!item) return paint_without_preview(p, list, NULL, width, height);
    scene_request request = renderer_scene_request(p->renderer, rect_snap(item->area, list->scale));
    const scene_source *source = &item->figure.source;
    if (source->compose)
        return paint_without_preview(p, list, source->compose(source->user, &request), width, height);

    painter_prepare(p, list, dat_dir);
    const scene *figure =
        preview_scene(p->preview, item->figure.shot, &item->figure.style, request.width, request.height);
    const char *label = preview_label(p->preview);
    if (label) draw_with_figure_label(&p->labelled, list, label);
    return renderer_paint(p->renderer, label ? &p->labelled : list, figure, width, height);
}

bool painter_take_picture(painter *p, const draw_list *list, const char *dat_dir, picture *out,
                          failure *why) {
    if (!p->renderer && !painter_open_offscreen(p, why)) {
        painter_close(p);
        *p = (painter){0};
        return false;
    }
    if (out->width > renderer_max_side(p->renderer) || out->height > renderer_max_side(p->renderer))
        return failed(why, "%s draws pictures of up to %u pixels a side", renderer_device_name(p->renderer),
                      renderer_max_side(p->renderer));
    painter_paint(p, list, dat_dir, out->width, out->height);
    out->rgba = renderer_read(p->renderer);
    return true;
}
