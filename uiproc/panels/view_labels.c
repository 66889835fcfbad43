#include "uiproc/panels/view_labels.h"

#include <stdlib.h>

#include "common/base/text.h"
#include "common/rules/contract_text.h"
#include "common/rules/place.h"
#include "common/rules/walk_text.h"
#include "uiproc/actors/sight.h"
#include "uiproc/skin/theme.h"
#include "uiproc/widgets/icon.h"

enum { MOST_LABELS = 32, RING_POINTS = 32 };
enum { WIDEST_LABEL = 220, PLATE_PADDING = 6, EDGE_GAP = 2, BADGE_RADIUS = 11, MARK_HEIGHT = 29 };

static const double NAME_RANGE = 28, MARK_RANGE = 110; // metres from the eye
static const double TALLEST = 2.8, HEADROOM = 0.12;    // metres: a tree is named by its trunk
static const double PERSON_HEIGHT = 1.6, FADE_SHARE = 0.25;
static const color PLATE = 0x110E0CA8;

typedef struct marked_contact {
    short_text name;
    bool in_progress; // or else ready to be taken
} marked_contact;

void view_labels_free(view_labels *self) { vector_free(&self->contacts); }

static void list_contacts(view_labels *self, const frame *f) {
    uint64_t version = f->state->versions[PART_contracts];
    if (version == self->contracts_version && f->now < self->stale_at) return;
    self->contracts_version = version;
    self->stale_at = NEVER;
    self->contacts.count = 0;
    contract_rows rows = contract_list(f->state, NULL, frame_contract_table(f), f->now, f->memory);
    EACH (const contract_row, row, rows) {
        self->stale_at = fmin(self->stale_at, row->changes_at);
        if (row->standing != CONTRACT_IN_PROGRESS && row->standing != CONTRACT_READY) continue;
        marked_contact *added = vector_extend(&self->contacts, 1);
        text_copy(added->name.text, sizeof added->name.text, row->contact);
        added->in_progress = row->standing == CONTRACT_IN_PROGRESS;
    }
}

// 0 for somebody who is no contact. The colours are the map's.
static color mark_of(const view_labels *self, const world_object *o) {
    color found = 0;
    if (o->kind != OBJECT_NPC) return 0;
    EACH (const marked_contact, contact, self->contacts) {
        if (text_compare_folded(contact->name.text, o->name) != 0) continue;
        if (contact->in_progress) return COLOR_GOLD;
        found = COLOR_GOOD;
    }
    return found;
}

static color ink_of(const world_object *o) {
    static const color inks[] = {[OBJECT_THING] = COLOR_TEXT,
                                 [OBJECT_NPC] = COLOR_GOLD_LIGHT,
                                 [OBJECT_PLAYER] = COLOR_INFO,
                                 [OBJECT_CREATURE] = COLOR_BAD_LIGHT,
                                 [OBJECT_PORTAL] = COLOR_ARCANE};
    return inks[o->kind];
}

typedef struct {
    world_position at;
    const char *name; // may be NULL, when there is a mark
    color ink, mark;
    float opacity;
    bool selected;
    double rank; // the lower, the sooner it gets room
} label;

typedef struct {
    world_view *view;
    DAT_LIST(label) labels;
    world_position goal; // of the walk; its cell is 0 for none
} overlay;

static bool make_label(const view_labels *self, const frame *f, actors *all, actor *a, bool hovered,
                       label *out) {
    const world_object *o = a->object;
    world_position top = a->track.position;
    top.z += fmin(a->height, actor_is_a_body(a) ? INFINITY : TALLEST) + HEADROOM;
    double metres = vec_length(world_offset(view_camera_of(all->view)->eye, top));
    bool selected = o->id == f->state->view->object;
    bool is_named = o->kind == OBJECT_NPC || o->kind == OBJECT_PLAYER || o->kind == OBJECT_PORTAL;
    double range = NAME_RANGE * fmin(a->height / PERSON_HEIGHT, 1); // a hen is named only from near by
    bool wants_name = hovered || selected || (is_named && metres < range);
    color mark = metres < MARK_RANGE ? mark_of(self, o) : 0;
    if (!wants_name && !mark) return false;
    bool seen = hovered || sight_reaches(all, a, f->now);
    if (!seen && !mark) return false;
    *out = (label){.at = top,
                   .name = seen && wants_name ? o->name : NULL,
                   .ink = ink_of(o),
                   .mark = seen ? mark : color_fade(mark, 0.55f),
                   .opacity = hovered || selected ? 1 : (float)fmin((1 - metres / range) / FADE_SHARE, 1),
                   .selected = selected,
                   .rank = hovered    ? -2
                           : selected ? -1
                                      : metres};
    return true;
}

static int by_rank(const void *first, const void *second) {
    const label *a = first, *b = second;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

static void draw_mark(draw_list *list, point foot, color ink) {
    point center = {foot.x, foot.y - MARK_HEIGHT + BADGE_RADIUS};
    draw_polygon(list,
                 (point[]){{foot.x - 6, center.y + 8}, {foot.x + 6, center.y + 8}, {foot.x, foot.y - 1}}, 3,
                 ink);
    draw_circle(list, center, BADGE_RADIUS, (box_style){.fill = ink});
    draw_icon(list, rect_inset((rect){center.x, center.y, 0, 0}, -7, -7), ICON_SCROLL, COLOR_ON_GOLD);
}

static void draw_name(draw_list *list, rect plate, const font *face, const label *l) {
    draw_box(list, plate,
             (box_style){.fill = color_fade(PLATE, l->opacity),
                         .radius = plate.h / 2,
                         .border = COLOR_GOLD,
                         .border_width = l->selected});
    draw_text(list, rect_inset(plate, PLATE_PADDING - 0.5f, 0),
              (text_style){.font = face, .color = color_fade(l->ink, l->opacity), .vertical = ALIGN_CENTER},
              l->name);
}

static bool is_clear(rect plate, const rect *taken, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!rect_is_empty(rect_intersect(plate, taken[i]))) return false;
    return true;
}

static void draw_goal(draw_list *list, const view_camera *camera, world_position goal) {
    point ring[RING_POINTS + 1];
    for (int i = 0; i <= RING_POINTS; i++) {
        world_position at = goal;
        at.x += world_person.radius * sin(2 * M_PI * i / RING_POINTS);
        at.y += world_person.radius * cos(2 * M_PI * i / RING_POINTS);
        if (!view_camera_project(camera, at, &ring[i])) return;
    }
    draw_polyline(list, ring, COUNT_OF(ring), 2, COLOR_GOLD_LIGHT);
}

// A name that would cover a nearer one, or its mark, is left out.
static void paint(draw_list *list, rect area, font_library *fonts, const void *data) {
    const overlay *shown = data;
    const view_camera *camera = view_camera_of(shown->view);
    const typeface type = TYPE_LABEL;
    const font *face = font_get(fonts, type.weight, type.size);
    if (shown->goal.cell) draw_goal(list, camera, shown->goal);
    rect taken[MOST_LABELS];
    size_t count = 0;
    EACH (const label, l, shown->labels) {
        point foot;
        if (!view_camera_project(camera, l->at, &foot) || foot.x < area.x || foot.x > area.x + area.w)
            continue;
        float width = l->name ? fminf(ceilf(font_text_width(face, l->name, TEXT_WHOLE)) + 2 * PLATE_PADDING,
                                      WIDEST_LABEL)
                              : 0;
        float height = ceilf(font_line_height(face)) + 2;
        float left = fmaxf(fminf(foot.x - width / 2, area.x + area.w - width - EDGE_GAP), area.x + EDGE_GAP);
        rect plate = {roundf(left), fmaxf(roundf(foot.y - height), area.y + EDGE_GAP), width, height};
        float mark_height = l->mark ? MARK_HEIGHT : 0;
        if (l->name && count < MOST_LABELS && is_clear(plate, taken, count)) {
            taken[count] = (rect){plate.x, plate.y - mark_height, plate.w, plate.h + mark_height};
            count++;
            draw_name(list, plate, face, l);
            foot.y = plate.y;
        }
        if (l->mark) draw_mark(list, foot, l->mark);
    }
}

void view_labels_run(view_labels *self, frame *f, element *marks, actors *all, uint32_t hovered) {
    const app_state *s = f->state;
    list_contacts(self, f);
    label *labels = arena_take(f->memory, all->others.count + 1, sizeof *labels);
    size_t count = 0;
    EACH (actor, a, all->others) {
        if (a->in_picture && make_label(self, f, all, a, a->id == hovered, &labels[count])) count++;
    }
    qsort(labels, count, sizeof *labels, by_rank);
    overlay *shown = arena_take(f->memory, 1, sizeof *shown);
    *shown = (overlay){.view = all->view, .labels = {labels, count}};
    if (walk_is_under_way(s) && !s->walk->target && !s->route->to.any_height)
        shown->goal = place_position(&s->walk->goal);
    widget_set_painter(marks, paint, shown);
}
