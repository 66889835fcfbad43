// What stands on a map: where each marker and its label go, how they look, and which is under the pointer.
#pragma once

#include "uiproc/draw/list.h"
#include "uiproc/map/camera.h"

// Where two would overlap, the one of the earlier kind is kept.
typedef enum {
    MARKER_CHARACTER,
    MARKER_MARK,
    MARKER_CONTACT,
    MARKER_QUEST_AREA,
    MARKER_TOWN,
    MARKER_CORPSE,
    MARKER_PORTAL,
    MARKER_LIFESTONE,
    MARKER_VENDOR,
    MARKER_NPC,
    MARKER_PLAYER,
    MARKER_CREATURE,
    MARKER_DOOR,
    MARKER_THING,
    MARKER_KINDS
} map_marker_kind;

typedef struct {
    map_marker_kind kind;
    place place;
    const char *name;
    uint32_t object;   // in sight; or 0
    uint32_t contract; // or 0
    uint32_t number;   // the caller's own
    color tint;        // 0 is its kind's
    bool selected;
    bool quiet; // out of sight, another character's, or an open door
    bool any_height;
} map_marker;

typedef struct {
    map_marker marker;
    point at;
    bool off_level;
    float radius; // set with the next by map_markers_arrange
    rect label;   // empty for none
} map_spot;

typedef struct {
    map_spot *items;
    size_t count;
} map_spots;

typedef struct {
    rect area;
    const map_camera *camera;
    font_library *fonts;
    const rect *taken; // by controls, which labels keep clear of
    size_t taken_count;
    bool no_labels;
    const point *pointer; // NULL when it is elsewhere
} map_room;

// Sorts the spots by importance, drops those that others hide, and gives a label to each that has room.
void map_markers_arrange(map_spots *spots, const map_room *room);

void map_markers_draw(draw_list *list, map_spots spots, const map_room *room);

const map_spot *map_markers_pick(map_spots spots, point at); // or NULL

// Text on a dark plate.
rect map_plate_size(font_library *fonts, const char *text);
void map_plate_draw(draw_list *list, font_library *fonts, rect plate, const char *text, color ink);
