#include "scripts/cli/dat_places.h"

#include <errno.h>

#include "common/rules/place_text.h"
#include "common/world/route.h"
#include "scripts/cli/game_data.h"
#include "scripts/cli/print.h"

enum { MAX_LINE = 1024 };

static world *open_world(invocation *inv, failure *why) {
    file_path folder;
    return game_data_choose(inv, &folder, why) ? world_open(folder.text, why) : NULL;
}

// Map coordinates are on the ground.
static world_position position_of(world *w, const typed_place *typed) {
    world_position at = {.cell = typed->at.cell, .x = typed->at.x, .y = typed->at.y, .z = typed->at.z};
    world_ground ground;
    if (!typed->has_height && world_ground_at(w, at.cell, at.x, at.y, &ground, NULL)) at.z = ground.z;
    return at;
}

// To a tenth of a millimetre, and never as -0.
static void write_metres(json_writer *json, const char *key, double metres) {
    json_write_double(json, key, round(metres * 1e4) / 1e4 + 0.0);
}

static json_writer open_json_lines(void) {
    return json_writer_open(memory_allocate(1, sizeof(buffer)), JSON_STYLE_COMPACT);
}

static void write_location(json_writer *json, world *w, world_position at) {
    uint32_t cell = world_cell_at(w, at.cell, (world_vec){at.x, at.y, at.z});
    world_ground ground;
    json_write_object(json, NULL);
    if (cell)
        json_write_hex(json, "cell", cell, 8);
    else
        json_write_null(json, "cell");
    if (world_ground_at(w, at.cell, at.x, at.y, &ground, NULL))
        write_metres(json, "ground", ground.z);
    else
        json_write_null(json, "ground");
    json_write_object_end(json);
}

// Each answer is flushed, for a program that waits for it before it asks again.
static bool locate_lines(world *w, json_writer *json, failure *why) {
    char line[MAX_LINE];
    for (size_t number = 1; fgets(line, sizeof line, stdin); number++) {
        if (!strchr(line, '\n') && !feof(stdin))
            return failed(why, "line %zu: longer than the limit of %d bytes", number, MAX_LINE - 2);
        line[strcspn(line, "\r\n")] = 0;
        if (!line[strspn(line, " \t")]) continue;
        typed_place typed;
        if (!place_text_parse(line, &typed, why)) return failed(why, "line %zu: %s", number, why->text);
        write_location(json, w, position_of(w, &typed));
        print_json_flush(json);
        fflush(stdout);
    }
    if (ferror(stdin)) return failed(why, "cannot read standard input: %s", strerror(errno));
    return true;
}

bool dat_places_locate(invocation *inv, failure *why) {
    if (strcmp(inv->arguments[0], "-") != 0)
        return usage_failed(inv, why, "expected `-`, and the places on standard input");
    world *w = open_world(inv, why);
    if (!w) return false;
    json_writer json = open_json_lines();
    bool done = locate_lines(w, &json, why);
    print_json_close(&json);
    world_close(w);
    return done;
}

// Places typed without quotes arrive as more than two words, so every space is tried as the one between them.
static bool read_two_places(invocation *inv, typed_place *from, typed_place *to, failure *why) {
    if (place_text_parse(inv->arguments[0], from, why) && place_text_parse(inv->arguments[1], to, why))
        return true;
    char *both = arena_format(&inv->memory, "%s %s", inv->arguments[0], inv->arguments[1]);
    for (char *space = strchr(both, ' '); space; space = strchr(space + 1, ' ')) {
        *space = 0;
        if (place_text_parse(both, from, NULL) && place_text_parse(space + 1, to, why)) return true;
        *space = ' ';
    }
    invocation_mark_usage_error(inv);
    return false;
}

static void print_route_json(const route *found) {
    json_writer json = open_json_lines();
    json_write_object(&json, NULL);
    write_metres(&json, "metres", found->metres);
    json_write_array(&json, "points");
    EACH (const world_position, point, found->points) {
        json_write_array(&json, NULL);
        json_write_hex(&json, NULL, point->cell, 8);
        write_metres(&json, NULL, point->x);
        write_metres(&json, NULL, point->y);
        write_metres(&json, NULL, point->z);
        json_write_array_end(&json);
    }
    json_write_array_end(&json);
    json_write_object_end(&json);
    print_json_close(&json);
}

static void print_route(const route *found) {
    print_line("%.1f m on foot:", found->metres);
    EACH (const world_position, point, found->points)
        print_line("  0x%08X,%.3f,%.3f,%.3f", point->cell, point->x, point->y, point->z);
}

bool dat_places_route(invocation *inv, failure *why) {
    typed_place from, to;
    if (!read_two_places(inv, &from, &to, why)) return false;
    world *w = open_world(inv, why);
    if (!w) return false;
    route_planner *planner = route_planner_new(w);
    route_request request = {
        .from = position_of(w, &from), .to = position_of(w, &to), .any_height = !to.has_height};
    route found = {0};
    bool planned = route_plan(planner, &request, &found, why) == ROUTE_FOUND;
    if (planned && invocation_has_option(inv, "--json"))
        print_route_json(&found);
    else if (planned)
        print_route(&found);
    route_free(&found);
    route_planner_free(planner);
    world_close(w);
    return planned;
}
