// The draw list: one frame as plain data, back to front. Build all of it every frame; the renderer compares
// it with the last one and repaints only what differs. Boxes, images, clips and baselines snap to pixels.
#pragma once

#include "proto/bus/messages.h"
#include "uiproc/draw/font.h"
#include "uiproc/draw/image.h"

struct scene_request;

// Makes a 3D scene when a list is painted. The scene lasts until the next call.
typedef struct {
    const struct scene *(*compose)(void *user, const struct scene_request *request);
    void *user;
} scene_source;

typedef struct {
    color fill;
    color fill_bottom; // if not 0, the fill fades down to this
    float radius;
    color border; // drawn inside the rectangle
    float border_width;
    color shadow; // drawn around the rectangle, never under it
    float shadow_blur, shadow_drop;
} box_style;

typedef struct {
    color tint;  // multiplies the pixels; 0 leaves them alone
    rect source; // in the image's pixels; empty for all of it
    bool tiled;  // repeats the whole image from the top left, a pixel to a unit, rather than stretching it
} image_style;

typedef enum { ALIGN_START, ALIGN_CENTER, ALIGN_END } text_align;

typedef struct {
    const font *font;
    color color;
    color outline; // only a bitmap font has one
    text_align horizontal, vertical;
    bool wrap; // otherwise one line. Text that does not fit ends in an ellipsis
} text_style;

// One view of a character: fill it with turntable_shot (turntable.h).
typedef struct {
    appearance looks;
    float heading;            // degrees: 180 faces the camera
    float zoom;               // 0 shows the whole figure, and 1 the face
    bool resting;             // the rest pose, rather than the idle loop
    uint32_t frame;           // of the idle loop, counting on past its end
    const object_looks *seen; // unless NULL, it replaces all but the heritage and gender; not copied
} figure_shot;

typedef struct {
    color top, bottom; // the sky, where the backdrop leaves any
    float radius;
    const font *label_font; // for the placeholder's label; NULL for none
    color label_color;
    bool no_backdrop;
} figure_style;

enum { POLYGON_MAX_POINTS = 16, DRAW_MAX_CLIPS = 32 };

typedef enum { DRAW_BOX, DRAW_CIRCLE, DRAW_LINE, DRAW_POLYGON, DRAW_IMAGE, DRAW_TEXT, DRAW_FIGURE } draw_kind;

typedef struct {
    draw_kind kind;
    rect area, clip;
    union {
        box_style box;
        struct {
            const point *points; // two for a line
            size_t count;
            float width;
            color color;
        } shape;
        struct {
            const draw_image *pixels;
            image_style style;
            const point *corners; // of a turned one; otherwise NULL
        } image;
        struct {
            const font *font;
            const char *text; // one line, which fills `area`
            color color, outline;
        } text;
        struct {
            const figure_shot *shot; // NULL when it has a source instead
            scene_source source;
            figure_style style;
        } figure;
    };
} draw_item;

// A zeroed list is ready for draw_begin. It copies text, points and shots; fonts and images must outlive it.
typedef struct {
    float width, height; // logical units
    float scale;         // pixels to a unit
    draw_item *items;    // with the next two, a VECTOR
    size_t count, capacity;
    rect clips[DRAW_MAX_CLIPS];
    size_t clip_depth;
    arena memory; // emptied by draw_begin; free for the frame's other scratch text
} draw_list;

// Empties the list. Whatever no item covers is black.
void draw_begin(draw_list *list, float width, float height, float scale);
void draw_list_free(draw_list *list);

// Clips nest: each is cut by those around it. Items wholly outside the clip are dropped.
void draw_push_clip(draw_list *list, rect clip);
void draw_pop_clip(draw_list *list);
rect draw_clip(const draw_list *list);

void draw_rect(draw_list *list, rect area, color fill);
void draw_box(draw_list *list, rect area, box_style style);

// A disc, or with a border and no fill a ring. The style's radius is ignored.
void draw_circle(draw_list *list, point center, float radius, box_style style);

// Lines have round ends, and polygons are convex, with up to POLYGON_MAX_POINTS points in either order.
void draw_line(draw_list *list, point from, point to, float width, color c);
void draw_polyline(draw_list *list, const point *points, size_t count, float width, color c);
void draw_polygon(draw_list *list, const point *points, size_t count, color fill);

void draw_picture(draw_list *list, rect area, const draw_image *image, image_style style);

// The whole image on a parallelogram, which does not snap to pixels. The corners are the image's top left,
// top right, bottom left and bottom right.
void draw_picture_turned(draw_list *list, const point corners[4], const draw_image *image);

// One line, with its top left corner at `at`. Returns its width.
float draw_text_at(draw_list *list, point at, const font *f, color c, const char *text, size_t length);

// Text aligned in a box. Returns the rectangle that it takes up.
rect draw_text(draw_list *list, rect area, text_style style, const char *text);

// The 3D preview, which is opaque. A list shows one figure at most: later ones are dropped.
void draw_figure(draw_list *list, rect area, const figure_shot *shot, figure_style style);

// Any other 3D picture, which counts as the list's figure. The source must outlive the list.
void draw_scene(draw_list *list, rect area, scene_source source, float corner_radius);

const draw_item *draw_find_figure(const draw_list *list); // or NULL

// Makes `out` a copy of `list` with `label` across the top of its figure. The copy lasts as long as `list`.
void draw_with_figure_label(draw_list *out, const draw_list *list, const char *label);

// The pixels that an item may touch, with its shadow and its soft edges.
rect draw_item_pixels(const draw_item *item, float scale);
