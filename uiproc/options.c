// uiproc's command line.
#include "uiproc/options.h"

#include <stdlib.h>

#include "common/base/options.h"
#include "common/base/text.h"

enum { GREATEST_SIDE = 8192 };

static const char USAGE[] =
    "Usage: uiproc [OPTION]...                        open a window on the running instance\n"
    "       uiproc --screenshot FILE.png [OPTION]...  draw its current screen, with no display\n"
    "       uiproc --figure FILE.png --dat-dir DIR --appearance JSON [OPTION]...\n"
    "                                                 draw one character, with nothing running\n"
    "       uiproc --map FILE.png [--place PLACE|world --dat-dir DIR] [OPTION]...\n"
    "                                                 draw a map: of that place, or else the instance's\n"
    "       uiproc --view FILE.png [--from PLACE --to PLACE --dat-dir DIR] [OPTION]...\n"
    "                                                 draw the world: from that eye, or else as the player "
    "sees it";

static bool is_side(unsigned long pixels) { return pixels >= 1 && pixels <= GREATEST_SIDE; }

// parse_size, parse_skin and parse_frame set two fields each, so they are given the whole struct.
static bool parse_size(const option_spec *option, const char *text, void *all, failure *why) {
    options *out = all;
    char *end;
    unsigned long width = strtoul(text, &end, 10);
    unsigned long height = 0;
    if (*end == 'x' || *end == 'X') height = strtoul(end + 1, &end, 10);
    if (*end || !is_side(width) || !is_side(height))
        return failed(why, "%s takes WIDTHxHEIGHT, each from 1 to %d, not '%s'", option->name, GREATEST_SIDE,
                      text);
    out->width = (uint32_t)width;
    out->height = (uint32_t)height;
    return true;
}

static bool parse_skin(const option_spec *option, const char *text, void *all, failure *why) {
    options *out = all;
    unsigned skin;
    if (!choice_find(skin_kind_choice(), text, &skin, why))
        return failed(why, "%s: %s", option->name, why->text);
    out->own_skin = true;
    out->skin = skin;
    return true;
}

static bool parse_window(const option_spec *option, const char *text, void *out, failure *why) {
    bool *overlay = out;
    *overlay = strcmp(text, "overlay") == 0;
    if (*overlay || strcmp(text, "main") == 0) return true;
    return failed(why, "%s takes 'main' or 'overlay', not '%s'", option->name, text);
}

static bool parse_frame(const option_spec *option, const char *text, void *all, failure *why) {
    options *out = all;
    out->resting = strcmp(text, "rest") == 0;
    if (out->resting || text_to_u32(text, &out->frame)) return true;
    return failed(why, "%s takes a whole number or 'rest', not '%s'", option->name, text);
}

static bool parse_appearance(const option_spec *option, const char *text, void *out, failure *why) {
    json_error_t error;
    json_t *json = json_loads(text, 0, &error);
    if (!json) return failed(why, "%s: not JSON: %s", option->name, error.text);
    arena memory = {0}; // an appearance holds no text or lists
    bool parsed = record_from_json(json, appearance_schema(), out, &memory, why);
    arena_free(&memory);
    json_decref(json);
    return parsed || failed(why, "%s: %s", option->name, why->text);
}

#define FIELD(parser, member) .parse = parser, .offset = offsetof(options, member)

static const option_spec table[] = {
    {"--screenshot", "FILE.png", "Draw the current screen there.", FIELD(options_parse_text, screenshot)},
    {"--window", "main|overlay", "Which window the screenshot shows.", FIELD(parse_window, overlay)},
    {"--recording", "FILE", "The screenshot is of this recording.", FIELD(options_parse_text, recording)},
    {"--until", "LINE", "The last of its lines to play.", FIELD(options_parse_u32, until), .max = UINT32_MAX},
    {"--figure", "FILE.png", "Draw one character there.", FIELD(options_parse_text, figure)},
    {"--map", "FILE.png", "Draw a map there.", FIELD(options_parse_text, map)},
    {"--place", "PLACE|world", "What the map shows.", FIELD(options_parse_text, place)},
    {"--metres", "M", "From the map's left to its right.", FIELD(options_parse_float, metres), .min = 1,
     .max = 200000},
    {"--view", "FILE.png", "Draw the world in 3D there.", FIELD(options_parse_text, view)},
    {"--from", "PLACE", "Where the view's eye is.", FIELD(options_parse_text, from)},
    {"--to", "PLACE", "What it looks at.", FIELD(options_parse_text, to)},
    {"--size", "WxH", "In pixels.", .parse = parse_size},
    {"--scale", "X", "Pixels to a unit of layout, 0.5 to 4.", FIELD(options_parse_float, scale),
     .min = LEAST_SCALE, .max = GREATEST_SCALE},
    {"--skin", "modern|retail", "Use this skin, whatever the settings say.", .parse = parse_skin},
    {"--elements", "FILE.json", "List what is on the screen; a window keeps the file up to date.",
     FIELD(options_parse_text, elements)},
    {"--session", "ID", "Which session the screenshot shows.", FIELD(options_parse_u32, session),
     .max = INT32_MAX},
    {"--log", "FILE", "Log to this file.", FIELD(options_parse_text, log)},
    {"--handover", "FILE",
     "Take over the last window's place, scrolling and text from there, and keep them there.",
     FIELD(options_parse_text, handover)},
    {"--ready-fd", "N", "Write a line there once the window shows the instance's state.",
     FIELD(options_parse_u32, ready_fd), .max = INT32_MAX},
    {"--dat-dir", "DIR", "The game data of a figure, a place or a recording.",
     FIELD(options_parse_text, dat_dir)},
    {"--appearance", "JSON", "The figure's appearance.", FIELD(parse_appearance, looks)},
    {"--heading", "DEGREES", "The figure's heading; 180, the default, faces the camera.",
     FIELD(options_parse_float, heading), .min = -360, .max = 360},
    {"--zoom", "X", "0 for the whole figure, up to 1 for the face.", FIELD(options_parse_float, zoom),
     .max = 1},
    {"--frame", "N|rest", "Of the figure's idle loop (default 0), or the rest pose.", .parse = parse_frame},
    {"--no-backdrop", NULL, "Draw the figure alone.", FIELD(options_parse_flag, no_backdrop)},
    {"--help", NULL, "Print this.", FIELD(options_parse_flag, help)},
    {0},
};

bool uiproc_options_parse(const char *const *words, options *out, failure *why) {
    *out = (options){.ready_fd = -1, .session = -1, .until = UINT32_MAX, .heading = 180};
    if (!options_parse(table, words, out, why)) return false;
    if (out->screenshot && out->figure) return failed(why, "give --screenshot or --figure, not both");
    if (out->map && (out->screenshot || out->figure)) return failed(why, "--map makes a picture of its own");
    if (out->place && (!out->map || !out->dat_dir)) return failed(why, "--place needs --map and --dat-dir");
    if (out->recording && !out->screenshot) return failed(why, "--recording is for a screenshot");
    if (out->view && (out->screenshot || out->figure || out->map))
        return failed(why, "--view makes a picture of its own");
    if ((out->from || out->to) && !(out->from && out->to && out->view && out->dat_dir))
        return failed(why, "--from and --to go together, with --view and --dat-dir");
    if (out->overlay && (!out->screenshot || out->width))
        return failed(why,
                      "--window overlay is for a screenshot, and takes no --size: its contents decide that");
    if (out->figure && (!out->dat_dir || !out->looks.heritage))
        return failed(why, "--figure needs --dat-dir, and an --appearance with a heritage");
    return true;
}

void uiproc_options_print(FILE *out) { options_print_help(USAGE, table, out); }
