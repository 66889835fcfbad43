// The nearby panel: what is in sight, nearest first, and buttons to use it, go to it or examine it.
#include "common/rules/item_use.h"
#include "common/rules/shop.h"
#include "common/rules/walk_text.h"
#include "uiproc/panels/choice_menu.h"
#include "uiproc/panels/condition.h"
#include "uiproc/panels/item_actions.h"
#include "uiproc/panels/item_drag.h"
#include "uiproc/panels/panel.h"
#include "uiproc/panels/search_box.h"

typedef struct {
    object_list list;
    choice_menu menu;
    bool searching;
} nearby_data;

static const char *const KIND_CAPTIONS[] = {[NEARBY_ALL] = "All",
                                            [NEARBY_NPCS] = "NPCs",
                                            [NEARBY_VENDORS] = "Vendors",
                                            [NEARBY_PLAYERS] = "Players",
                                            [NEARBY_CREATURES] = "Creatures",
                                            [NEARBY_PORTALS] = "Portals",
                                            [NEARBY_DOORS] = "Doors",
                                            [NEARBY_CONTAINERS] = "Containers",
                                            [NEARBY_ITEMS] = "Items"};

static void list_objects(frame *f, object_list *list) {
    const app_state *s = f->state;
    uint64_t version = s->versions[PART_objects] + s->versions[PART_player] + s->versions[PART_nearby_view];
    if (!object_list_expire(f, list, version)) return;
    seen_objects seen = surroundings_filtered(s, &s->nearby_view->filter, &list->memory);
    list->objects =
        (item_list){.items = (const world_object **)arena_take(&list->memory, seen.count, sizeof(void *)),
                    .count = seen.count};
    for (size_t i = 0; i < seen.count; i++) list->objects.items[i] = seen.items[i].object;
}

static const char *filter_caption(nearby_kind kind, bool no_doors) {
    return kind == NEARBY_ALL && no_doors ? "No doors" : KIND_CAPTIONS[kind];
}

static void add_filter(menu_choices *choices, const nearby_filter *current, nearby_kind kind, bool no_doors) {
    bool chosen = current->kind == kind && (kind != NEARBY_ALL || current->no_doors == no_doors);
    vector_push(choices, (menu_choice){.caption = filter_caption(kind, no_doors),
                                       .icon = chosen ? ICON_CHECK : ICON_NONE,
                                       .action = kind,
                                       .target = no_doors});
}

static void run_filter(frame *f, element *root, nearby_data *self, element *rows) {
    nearby_filter filter = f->state->nearby_view->filter;
    const char *typed = search_box_run_folding(f, root, rows, filter.search, &self->searching);
    if (typed) {
        filter.search = typed;
        frame_send(f, command_of(filter_nearby, .filter = filter));
    }
    element *button = frame_find(f, root, NEARBY_FILTER);
    widget_set_text(button, filter_caption(filter.kind, filter.no_doors));
    widget_set_selected(button, filter.kind != NEARBY_ALL || filter.no_doors);
    if (!choice_menu_is_open(f, root, &self->menu, button, false, rows)) return;
    menu_choices choices = {0};
    add_filter(&choices, &filter, NEARBY_ALL, false);
    for (nearby_kind kind = NEARBY_ALL; kind <= NEARBY_ITEMS; kind++)
        add_filter(&choices, &filter, kind, kind == NEARBY_ALL);
    const menu_choice *chosen = choice_menu_run(f, root, &self->menu, &choices, rows);
    if (chosen) {
        filter.kind = chosen->action;
        filter.no_doors = chosen->target;
        frame_send(f, command_of(filter_nearby, .filter = filter));
    }
    vector_free(&choices);
}

static const char *subject_name(const app_state *s) {
    const world_object *object = state_find(s, PART_objects, s->player->subject);
    if (object) return object->name;
    const ware *bought = shop_find_ware(s, s->player->subject);
    return bought ? bought->item.name : "it";
}

static const char *describe_activity(frame *f, size_t in_sight) {
    const app_state *s = f->state;
    if (s->player->activity == ACTIVITY_NONE || walk_is_under_way(s))
        return in_sight ? arena_format(f->memory, "%zu in sight", in_sight) : "";
    const char *doing = activity_text(s->player->activity);
    return arena_format(f->memory, "%c%s %s…", doing[0] - 'a' + 'A', doing + 1, subject_name(s));
}

static const char *why_empty(const nearby_filter *filter) {
    if (*filter->search) return "Nothing in sight has that in its name.";
    return filter->kind == NEARBY_ALL ? "Nobody and nothing is in sight." : "None of those is in sight.";
}

static void run_buttons(frame *f, element *buttons, const element *rows) {
    const world_object *selected = item_actions_selected_nearby(f->state);
    element *use = frame_find(f, buttons, NEARBY_USE), *go = frame_find(f, buttons, NEARBY_GO);
    bool usable = item_actions_show_use(f, use, selected, "U");
    if (usable && present_pressed(f, use, 'U', 0)) frame_send(f, command_of(use, .id = selected->id));
    widget_set_enabled(go, selected);
    bool key_gives = selected && f->state->view->item && item_actions_can_receive(selected);
    if (selected && (widget_clicked(go) || (!key_gives && frame_take_key(f, 'G', 0))))
        frame_send(f, command_of(go, .id = selected->id));
    object_list_run_examine(f, buttons, rows, selected);
}

static void run(frame *f, element *root, void *data) {
    nearby_data *self = data;
    const app_state *s = f->state;
    element *rows = frame_find(f, root, NEARBY_LIST), *buttons = frame_find(f, root, NEARBY_BUTTONS);
    list_objects(f, &self->list);
    run_filter(f, root, self, rows);
    object_list_run(f, &self->list, rows, s->view->object);
    EACH_ROW(row, rows) {
        const world_object *object = object_list_at(&self->list, row);
        widget_set_text(frame_find(f, row, ITEM_NOTE),
                        place_bearing_text(&s->player->place, &object->place).text);
        if (item_drag_over(f, rows)) item_actions_offer_to(f, row, object);
    }
    size_t count = self->list.objects.count;
    present_empty_state(frame_find(f, root, NEARBY_NONE), !count, why_empty(&s->nearby_view->filter));
    widget_set_text(frame_find(f, root, NEARBY_ACTIVITY), describe_activity(f, count));
    widget_set_visible(buttons, condition_can_act(f));
    if (condition_can_act(f)) run_buttons(f, buttons, rows);
}

static void release(void *data) { object_list_release(&((nearby_data *)data)->list); }

const panel_desc nearby_panel = {
    .controller = {.size = sizeof(nearby_data), .run = run, .release = release},
    .title = "Nearby",
    .icon = ICON_PEOPLE,
    .key = 'N',
    AT_THE_LEFT,
    .order = 1,
    .height = 50,
};
