// uiproc's command line.
#include "uiproc/options.h"

#include <getopt.h>
#include <stdlib.h>

#include "common/base/text.h"

enum { GREATEST_SIDE = 8192 };

const char OPTIONS_HELP[] =
    "Usage: uiproc [OPTION]...                        open a window on the running instance\n"
    "       uiproc --screenshot FILE.png [OPTION]...  draw its current screen, with no display\n"
    "       uiproc --figure FILE.png --dat-dir DIR --appearance JSON [OPTION]...\n"
    "                                                 draw one character, with nothing running\n"
    "\n"
    "  --size WxH            in pixels\n"
    "  --scale X             pixels to a unit of layout, 0.5 to 4\n"
    "  --skin modern|retail\n"
    "  --elements FILE.json  list what is on the screen; a window keeps the file up to date\n"
    "  --log FILE\n"
    "  --ready-fd N          write a line there once the window shows the instance's state\n"
    "\n"
    "For a figure:\n"
    "  --heading DEGREES     180, the default, faces the camera\n"
    "  --zoom X              0 for the whole figure, up to 1 for the face\n"
    "  --frame N|rest        of the idle loop (default 0), or the rest pose\n"
    "  --no-backdrop\n";

static bool parse_number(const char *text, float least, float greatest, float *out, failure *why) {
    char *end;
    *out = strtof(text, &end);
    return (end != text && !*end && *out >= least && *out <= greatest) ||
           failed(why, "expected a number from %g to %g", least, greatest);
}

static bool parse_size(const char *text, options *out, failure *why) {
    char *end;
    unsigned long width = strtoul(text, &end, 10);
    unsigned long height = *end == 'x' || *end == 'X' ? strtoul(end + 1, &end, 10) : 0;
    if (*end || width < 1 || width > GREATEST_SIDE || height < 1 || height > GREATEST_SIDE)
        return failed(why, "expected WIDTHxHEIGHT, each from 1 to %d", GREATEST_SIDE);
    out->width = (uint32_t)width;
    out->height = (uint32_t)height;
    return true;
}

static bool parse_looks(const char *text, appearance *out, failure *why) {
    json_error_t error;
    json_t *json = json_loads(text, 0, &error);
    if (!json) return failed(why, "not JSON: %s", error.text);
    arena memory = {0}; // looks hold no text or lists
    bool parsed = record_from_json(json, appearance_schema(), out, &memory, why);
    arena_free(&memory);
    json_decref(json);
    return parsed;
}

static bool parse_skin(const char *text, options *out, failure *why) {
    unsigned skin;
    out->own_skin = choice_find(skin_kind_choice(), text, &skin, why);
    if (out->own_skin) out->skin = skin;
    return out->own_skin;
}

static bool parse_fd(const char *text, int *out, failure *why) {
    uint32_t fd;
    if (!text_to_u32(text, &fd) || fd > INT32_MAX) return failed(why, "expected a file descriptor");
    *out = (int)fd;
    return true;
}

enum {
    SCREENSHOT = 1,
    FIGURE,
    ELEMENTS,
    LOG,
    DAT_DIR,
    NO_BACKDROP,
    HELP,
    SIZE,
    SCALE,
    SKIN,
    READY_FD,
    APPEARANCE,
    HEADING,
    ZOOM,
    FRAME
};

static const struct option KNOWN[] = {
    {"screenshot", required_argument, NULL, SCREENSHOT},
    {"figure", required_argument, NULL, FIGURE},
    {"elements", required_argument, NULL, ELEMENTS},
    {"log", required_argument, NULL, LOG},
    {"dat-dir", required_argument, NULL, DAT_DIR},
    {"no-backdrop", no_argument, NULL, NO_BACKDROP},
    {"help", no_argument, NULL, HELP},
    {"size", required_argument, NULL, SIZE},
    {"scale", required_argument, NULL, SCALE},
    {"skin", required_argument, NULL, SKIN},
    {"ready-fd", required_argument, NULL, READY_FD},
    {"appearance", required_argument, NULL, APPEARANCE},
    {"heading", required_argument, NULL, HEADING},
    {"zoom", required_argument, NULL, ZOOM},
    {"frame", required_argument, NULL, FRAME},
    {0},
};

static bool take(int option, const char *value, options *out, failure *why) {
    switch (option) {
    case SCREENSHOT: out->screenshot = value; break;
    case FIGURE: out->figure = value; break;
    case ELEMENTS: out->elements = value; break;
    case LOG: out->log = value; break;
    case DAT_DIR: out->dat_dir = value; break;
    case NO_BACKDROP: out->no_backdrop = true; break;
    case HELP: out->help = true; break;
    case SIZE: return parse_size(value, out, why);
    case SCALE: return parse_number(value, LEAST_SCALE, GREATEST_SCALE, &out->scale, why);
    case SKIN: return parse_skin(value, out, why);
    case READY_FD: return parse_fd(value, &out->ready_fd, why);
    case APPEARANCE: return parse_looks(value, &out->looks, why);
    case HEADING: return parse_number(value, -360, 360, &out->heading, why);
    case ZOOM: return parse_number(value, 0, 1, &out->zoom, why);
    default:
        out->resting = strcmp(value, "rest") == 0;
        return out->resting || text_to_u32(value, &out->frame) ||
               failed(why, "expected a whole number or \"rest\"");
    }
    return true;
}

bool options_parse(int count, char **arguments, options *out, failure *why) {
    *out = (options){.ready_fd = -1, .heading = 180};
    optind = 0;
    for (int option, index; (option = getopt_long(count, arguments, ":", KNOWN, &index)) != -1;) {
        if (option == ':') return failed(why, "%s needs a value", arguments[optind - 1]);
        if (option == '?') return failed(why, "unknown option; --help lists them");
        if (!take(option, optarg, out, why))
            return failed(why, "--%s %.80s: %s", KNOWN[index].name, optarg, why->text);
    }
    if (optind < count) return failed(why, "unexpected argument: %s", arguments[optind]);
    if (out->screenshot && out->figure) return failed(why, "give --screenshot or --figure, not both");
    if (out->figure && (!out->dat_dir || !out->looks.heritage))
        return failed(why, "--figure needs --dat-dir, and an --appearance with a heritage");
    return true;
}
