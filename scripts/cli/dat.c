// `arwic dat`: looking into the game data.
#include "scripts/cli/dat.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/picture.h"
#include "common/dat/contracts.h"
#include "common/dat/image.h"
#include "common/dat/layout.h"
#include "scripts/cli/output.h"
#include "scripts/cli/session.h"

static bool with_data(call *c, bool (*body)(call *c, dat_set *set, failure *why), failure *why) {
    file_path folder;
    if (!choose_data_folder(c, &folder, why)) return false;
    dat_set *set = dat_set_inspect(folder.text, why);
    bool done = set && body(c, set, why);
    dat_set_close(set);
    return done;
}

// Eight hex digits are an id with or without 0x, which is how other tools print them.
static bool id_argument(call *c, dat_id *out, failure *why) {
    const char *text = c->arguments[0];
    if (strlen(text) != 8 || strspn(text, "0123456789abcdefABCDEF") != 8) return argument_u32(c, 0, out, why);
    *out = (dat_id)strtoul(text, NULL, 16);
    return true;
}

static json_t *json_id(uint32_t id) { return json_sprintf("0x%08X", id); }

static bool print_file(call *c, dat_set *set, failure *why) {
    dat_id id;
    if (!id_argument(c, &id, why)) return false;
    buffer file = {0};
    bool done = dat_set_read(set, id, &file, why);
    if (done && isatty(STDOUT_FILENO))
        done = failed(why, "file 0x%08X is %zu bytes of binary: send it to a file or a pipe", id, file.size);
    if (done && !file_write_all(STDOUT_FILENO, buffer_span(&file)))
        done = failed(why, "cannot write to standard output: %s", strerror(errno));
    buffer_free(&file);
    return done;
}

// Null for a number that JSON cannot hold. Otherwise the shortest decimal that gives the same float.
static json_t *json_float(float value) {
    char text[32];
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtof(text, NULL) == value) break;
    }
    return isfinite(value) ? json_real(strtod(text, NULL)) : json_null();
}

static json_t *json_position(dat_position position) {
    const dat_frame *f = &position.frame;
    return json_pack("{s:o, s:[ooooooo]}", "cell", json_id(position.cell), "frame", json_float(f->origin.x),
                     json_float(f->origin.y), json_float(f->origin.z), json_float(f->w), json_float(f->x),
                     json_float(f->y), json_float(f->z));
}

static json_t *json_contract(const dat_contract *c) {
    return json_pack("{s:I, s:I, s:s, s:s, s:s, s:s, s:s, s:s, s:s, s:s, s:s, s:s, s:s, s:o, s:o, s:o}", "id",
                     (json_int_t)c->id, "version", (json_int_t)c->version, "name", c->name, "description",
                     c->description, "progress", c->progress, "npc_start", c->npc_start, "npc_end",
                     c->npc_end, "flag_stamped", c->flag_stamped, "flag_started", c->flag_started,
                     "flag_finished", c->flag_finished, "flag_progress", c->flag_progress, "flag_timer",
                     c->flag_timer, "flag_repeat_time", c->flag_repeat_time, "npc_start_pos",
                     json_position(c->npc_start_pos), "npc_end_pos", json_position(c->npc_end_pos),
                     "quest_area_pos", json_position(c->quest_area_pos));
}

static bool print_contracts(call *c, dat_set *set, failure *why) {
    static const column columns[] = {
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
    table rows = table_begin(c, columns);
    EACH (const dat_contract, contract, *contracts) table_add(&rows, json_contract(contract));
    table_end(&rows, "The contract table is empty.");
    return true;
}

static bool save_image(call *c, dat_set *set, failure *why) {
    dat_id id;
    dat_image_options options = {.clipmap = option_given(c, "--clipmap")};
    dat_pixels pixels;
    if (!id_argument(c, &id, why) || !dat_image_decode(set, id, options, &pixels, why)) return false;
    bool saved = picture_save(option_text(c, "--out"), pixels.width, pixels.height, pixels.rgba, why);
    free(pixels.rgba);
    return saved;
}

static json_t *json_element(dat_set *set, const dat_element *e, uint32_t parent) {
    json_t *images = json_array(), *states = json_array();
    EACH (const dat_media, media, e->base_state.media) {
        if (media->type == DAT_MEDIA_IMAGE) json_array_append_new(images, json_id(media->image));
    }
    EACH (const dat_state, state, e->states) json_array_append_new(states, json_id(state->id));
    dat_properties properties = e->base_state.properties;
    uint32_t font = dat_property_number(properties, DAT_UI_FONTS, 0);
    uint32_t color = dat_property_number(properties, DAT_UI_COLORS, 0);
    return json_pack("{s:o, s:o, s:o, s:[iiii], s:[IIII], s:o, s:o, s:o*, s:o*, s:s*}", "id", json_id(e->id),
                     "parent", json_id(parent), "type", json_id(e->type), "rect", e->x.start, e->y.start,
                     e->x.length, e->y.length, "edges", (json_int_t)e->x.start_edge,
                     (json_int_t)e->y.start_edge, (json_int_t)e->x.end_edge, (json_int_t)e->y.end_edge,
                     "images", images, "states", states, "font", font ? json_id(font) : NULL, "color",
                     color ? json_id(color) : NULL, "text", dat_property_text(set, properties, DAT_UI_TEXT));
}

// Adds to `rows`; with none, prints an indented line for each element.
static void list_tree(dat_set *set, const dat_element *e, uint32_t parent, int depth, table *rows) {
    if (rows) {
        table_add(rows, json_element(set, e, parent));
    } else {
        const char *text = dat_property_text(set, e->base_state.properties, DAT_UI_TEXT);
        print_line("%*s0x%08X  type 0x%X  %dx%d at %d,%d%s%s", 2 * depth, "", e->id, e->type, e->x.length,
                   e->y.length, e->x.start, e->y.start, text ? "  " : "", text ? text : "");
    }
    EACH (const dat_element, child, e->children) list_tree(set, child, e->id, depth + 1, rows);
}

static bool print_layout(call *c, dat_set *set, failure *why) {
    dat_id id;
    const dat_layout *layout = id_argument(c, &id, why) ? dat_get_layout(set, id, why) : NULL;
    if (!layout) return false;
    bool as_json = option_given(c, "--json");
    table rows = as_json ? table_begin(c, (const column[]){{0}}) : (table){0};
    EACH (const dat_element, stored, layout->roots) {
        failure problem;
        const dat_element *root = dat_get_element(set, id, stored->id, &problem);
        if (root)
            list_tree(set, root, 0, 0, as_json ? &rows : NULL);
        else
            print_note("Left out: %s", problem.text);
    }
    if (as_json) table_end(&rows, "");
    return true;
}

static bool run_check(call *c, failure *why) { return with_data(c, report_on_data, why); }
static bool run_cat(call *c, failure *why) { return with_data(c, print_file, why); }
static bool run_contracts(call *c, failure *why) { return with_data(c, print_contracts, why); }
static bool run_image(call *c, failure *why) { return with_data(c, save_image, why); }
static bool run_layout(call *c, failure *why) { return with_data(c, print_layout, why); }

static const command items[] = {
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
};

const command_group dat_commands = {"Game data", items, COUNT_OF(items)};
