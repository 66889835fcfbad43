// The `arwic dat` commands, which inspect the game data.
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/picture.h"
#include "common/dat/contracts.h"
#include "common/dat/image.h"
#include "common/dat/layout.h"
#include "scripts/cli/dat_check.h"
#include "scripts/cli/dat_places.h"
#include "scripts/cli/game_data.h"
#include "scripts/cli/print.h"
#include "scripts/cli/table.h"

static bool with_data(invocation *inv, bool (*body)(invocation *inv, dat_set *set, failure *why),
                      failure *why) {
    file_path folder;
    if (!game_data_choose(inv, &folder, why)) return false;
    dat_set *set = dat_set_inspect(folder.text, why);
    if (!set) return false;
    bool done = body(inv, set, why);
    dat_set_close(set);
    return done;
}

// Eight hex digits are an id with or without 0x, which is how other tools print them.
static bool id_argument(invocation *inv, dat_id *out, failure *why) {
    const char *text = inv->arguments[0];
    if (strlen(text) != 8 || strspn(text, "0123456789abcdefABCDEF") != 8)
        return invocation_argument_u32(inv, 0, out, why);
    *out = (dat_id)strtoul(text, NULL, 16);
    return true;
}

static void write_id(json_writer *json, const char *key, uint32_t id) { json_write_hex(json, key, id, 8); }

static bool print_file(invocation *inv, dat_set *set, failure *why) {
    dat_id id;
    if (!id_argument(inv, &id, why)) return false;
    buffer file = {0};
    bool in_cell_dat =
        !dat_set_has(set, id) && dat_set_container(set, DAT_CELL) && !dat_set_lacks_cell_file(set, id);
    bool done = in_cell_dat ? dat_set_read_cell_file(set, id, &file, why) : dat_set_read(set, id, &file, why);
    if (done && isatty(STDOUT_FILENO))
        done = failed(why, "file 0x%08X is %zu bytes of binary: send it to a file or a pipe", id, file.size);
    if (done && !file_write_all(STDOUT_FILENO, buffer_span(&file)))
        done = failed(why, "cannot write to standard output: %s", strerror(errno));
    buffer_free(&file);
    return done;
}

// Writes the shortest decimal that gives the same float, or null for a number that JSON cannot hold.
static void write_float(json_writer *json, float value) {
    if (!isfinite(value)) {
        json_write_null(json, NULL);
        return;
    }
    char text[32];
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtof(text, NULL) == value) break;
    }
    json_write_double(json, NULL, strtod(text, NULL));
}

static void write_position(json_writer *json, const char *key, dat_position position) {
    const dat_frame *f = &position.frame;
    const float frame[] = {f->origin.x, f->origin.y, f->origin.z, f->w, f->x, f->y, f->z};
    json_write_object(json, key);
    write_id(json, "cell", position.cell);
    json_write_array(json, "frame");
    for (size_t i = 0; i < COUNT_OF(frame); i++) write_float(json, frame[i]);
    json_write_array_end(json);
    json_write_object_end(json);
}

static void write_contract(json_writer *json, const dat_contract *contract) {
    json_write_row(json, NULL);
    json_write_integer(json, "id", contract->id);
    json_write_integer(json, "version", contract->version);
    json_write_text(json, "name", contract->name);
    json_write_text(json, "description", contract->description);
    json_write_text(json, "progress", contract->progress);
    json_write_text(json, "npc_start", contract->npc_start);
    json_write_text(json, "npc_end", contract->npc_end);
    json_write_text(json, "flag_stamped", contract->flag_stamped);
    json_write_text(json, "flag_started", contract->flag_started);
    json_write_text(json, "flag_finished", contract->flag_finished);
    json_write_text(json, "flag_progress", contract->flag_progress);
    json_write_text(json, "flag_timer", contract->flag_timer);
    json_write_text(json, "flag_repeat_time", contract->flag_repeat_time);
    write_position(json, "npc_start_pos", contract->npc_start_pos);
    write_position(json, "npc_end_pos", contract->npc_end_pos);
    write_position(json, "quest_area_pos", contract->quest_area_pos);
    json_write_object_end(json);
}

static bool print_contracts(invocation *inv, dat_set *set, failure *why) {
    static const table_column columns[] = {
        {"id", "ID"},
        {"name", "NAME"},
        {"npc_start", "GIVEN BY"},
        {"npc_end", NULL},
        {"progress", "PROGRESS"},
        {"description", NULL},
        {0},
    };
    const dat_contract_table *contracts = dat_get_contracts(set, why);
    if (!contracts) return false;
    if (invocation_has_option(inv, "--json")) {
        json_writer json = print_json_open();
        json_write_array(&json, NULL);
        EACH (const dat_contract, contract, *contracts) write_contract(&json, contract);
        json_write_array_end(&json);
        print_json_close(&json);
        return true;
    }
    table rows = table_begin(inv, columns);
    EACH (const dat_contract, contract, *contracts)
        table_add(&rows, (table_cell[]){INTEGER_CELL(contract->id), TEXT_CELL(contract->name),
                                        TEXT_CELL(contract->npc_start), TEXT_CELL(contract->npc_end),
                                        TEXT_CELL(contract->progress), TEXT_CELL(contract->description)});
    table_end(&rows, "The contract table is empty.");
    return true;
}

static bool save_image(invocation *inv, dat_set *set, failure *why) {
    dat_id id;
    dat_image_options options = {.clipmap = invocation_has_option(inv, "--clipmap")};
    dat_pixels pixels;
    if (!id_argument(inv, &id, why)) return false;
    if (!dat_image_decode(set, id, options, &pixels, why)) return false;
    bool saved = picture_save(invocation_option(inv, "--out"), pixels.width, pixels.height, pixels.rgba, why);
    free(pixels.rgba);
    return saved;
}

static void write_four_integers(json_writer *json, const char *key, const int64_t values[4]) {
    json_write_array(json, key);
    for (size_t i = 0; i < 4; i++) json_write_integer(json, NULL, values[i]);
    json_write_array_end(json);
}

static void write_element(json_writer *json, dat_set *set, const dat_element *e, uint32_t parent) {
    json_write_row(json, NULL);
    write_id(json, "id", e->id);
    write_id(json, "parent", parent);
    write_id(json, "type", e->type);
    write_four_integers(json, "rect", (int64_t[]){e->x.start, e->y.start, e->x.length, e->y.length});
    write_four_integers(json, "edges",
                        (int64_t[]){e->x.start_edge, e->y.start_edge, e->x.end_edge, e->y.end_edge});
    json_write_array(json, "images");
    EACH (const dat_media, media, e->base_state.media) {
        if (media->type == DAT_MEDIA_IMAGE) write_id(json, NULL, media->image);
    }
    json_write_array_end(json);
    json_write_array(json, "states");
    EACH (const dat_state, state, e->states) write_id(json, NULL, state->id);
    json_write_array_end(json);

    dat_properties properties = e->base_state.properties;
    uint32_t font = dat_property_number(properties, DAT_UI_FONTS, 0);
    uint32_t color = dat_property_number(properties, DAT_UI_COLORS, 0);
    const char *text = dat_property_text(set, properties, DAT_UI_TEXT);
    if (font) write_id(json, "font", font);
    if (color) write_id(json, "color", color);
    if (text) json_write_text(json, "text", text);
    json_write_object_end(json);
}

// Writes an element and its descendants to `json`, or if that is NULL prints an indented line for each.
static void list_tree(dat_set *set, const dat_element *e, uint32_t parent, int depth, json_writer *json) {
    if (json) {
        write_element(json, set, e, parent);
    } else {
        const char *text = dat_property_text(set, e->base_state.properties, DAT_UI_TEXT);
        print_line("%*s0x%08X  type 0x%X  %dx%d at %d,%d%s%s", 2 * depth, "", e->id, e->type, e->x.length,
                   e->y.length, e->x.start, e->y.start, text ? "  " : "", text ? text : "");
    }
    EACH (const dat_element, child, e->children) list_tree(set, child, e->id, depth + 1, json);
}

static void list_layout(dat_set *set, dat_id id, const dat_layout *layout, json_writer *json) {
    EACH (const dat_element, stored, layout->roots) {
        failure problem;
        const dat_element *root = dat_get_element(set, id, stored->id, &problem);
        if (root)
            list_tree(set, root, 0, 0, json);
        else
            print_note("Left out: %s", problem.text);
    }
}

static bool print_layout(invocation *inv, dat_set *set, failure *why) {
    dat_id id;
    if (!id_argument(inv, &id, why)) return false;
    const dat_layout *layout = dat_get_layout(set, id, why);
    if (!layout) return false;
    if (!invocation_has_option(inv, "--json")) {
        list_layout(set, id, layout, NULL);
        return true;
    }
    json_writer json = print_json_open();
    json_write_array(&json, NULL);
    list_layout(set, id, layout, &json);
    json_write_array_end(&json);
    print_json_close(&json);
    return true;
}

static bool run_check(invocation *inv, failure *why) { return with_data(inv, dat_check_report, why); }
static bool run_cat(invocation *inv, failure *why) { return with_data(inv, print_file, why); }
static bool run_contracts(invocation *inv, failure *why) { return with_data(inv, print_contracts, why); }
static bool run_image(invocation *inv, failure *why) { return with_data(inv, save_image, why); }
static bool run_layout(invocation *inv, failure *why) { return with_data(inv, print_layout, why); }

static const command commands[] = {
    {
        .name = "dat check",
        .summary = "Decode every file that Arwic can read, and report on the set.",
        .details =
            "Fails if a file is damaged, or if one that play depends on is missing. A set that differs "
            "from the game's last release only gets a note.",
        .run = run_check,
    },
    {.name = "dat cat",
     .arguments = "ID",
     .summary = "Write a file's raw bytes to standard output.",
     .run = run_cat},
    {
        .name = "dat contracts",
        .summary = "List the contract table.",
        .options = {{"--json", NULL, "Every field, as JSON."}, {"--csv", NULL, "The texts, as CSV."}},
        .run = run_contracts,
    },
    {
        .name = "dat image",
        .arguments = "ID",
        .summary = "Save a RenderSurface as an 8-bit RGBA picture.",
        .options = {{"--out", "FILE.png", "Where to save it.", .required = true},
                    {"--clipmap", NULL, "Make palette entries 0 to 7 clear, as a clipmap surface does."}},
        .run = run_image,
    },
    {
        .name = "dat layout",
        .arguments = "ID",
        .summary = "Print a layout's elements after inheritance.",
        .options = {{"--json", NULL, "As JSON, with edges, images, states, fonts and colours."}},
        .run = run_layout,
    },
    {
        .name = "dat locate",
        .arguments = "-",
        .summary = "For each place on standard input, print its cell and the ground's height as JSON.",
        .details =
            "A place is CELL,X,Y,Z (0xA9B40019,84,7.1,94) or map coordinates (42.1N, 33.6E). The cell is "
            "null in a dungeon's rock.",
        .run = dat_places_locate,
    },
    {
        .name = "dat route",
        .arguments = "FROM TO...",
        .summary = "Find the way on foot from one place to another.",
        .details =
            "A place is CELL,X,Y,Z (0xA9B40019,84,7.1,94) or map coordinates (42.1N, 33.6E). Fails when "
            "there is no way. Doors are the server's, so all count as open.",
        .options = {{"--json", NULL, "As JSON."}},
        .run = dat_places_route,
    },
};

const command_group dat_commands = {"Game data", commands, COUNT_OF(commands)};
