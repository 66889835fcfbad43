#include "uiproc/timeline/options.h"

#include "common/base/options.h"

#define FIELD(parser, member) .parse = parser, .offset = offsetof(timeline_options, member)

static const option_spec OPTIONS[] = {
    {"--file", "FILE", FIELD(options_parse_text, file)},
    {"--dat-dir", "DIR", FIELD(options_parse_text, dat_dir)},
    {"--filter", "TEXT", FIELD(options_parse_text, filter)},
    {"--at", "LINE", FIELD(options_parse_u32, at), .max = UINT32_MAX},
    {"--from", "LINE", FIELD(options_parse_u32, from), .max = UINT32_MAX},
    {"--until", "LINE", FIELD(options_parse_u32, until), .max = UINT32_MAX},
    {"--save", "FILE", FIELD(options_parse_text, save)},
    {"--force", NULL, FIELD(options_parse_flag, force)},
    {"--screenshot", "FILE.png", FIELD(options_parse_text, screenshot)},
    {"--elements", "FILE.json", FIELD(options_parse_text, elements)},
    {0},
};

bool timeline_options_parse(const char *const *words, timeline_options *out, failure *why) {
    *out = (timeline_options){.filter = ""};
    if (!options_parse(OPTIONS, words, out, why)) return false;
    if (out->until && out->from > out->until)
        return failed(why, "--from %u comes after --until %u", out->from, out->until);
    if (out->save && out->screenshot) return failed(why, "give --save or --screenshot, not both");
    if (out->save && out->filter[0])
        return failed(why, "--save takes every line of its range, so no --filter");
    return true;
}
