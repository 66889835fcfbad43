#include "common/rules/place_text.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "common/base/text.h"
#include "common/rules/contract_text.h"
#include "common/rules/place.h"

enum { MAX_TEXT = 200, CELL_DIGITS = 8, ROTATION_NUMBERS = 4, WORLD_METRES = 255 * 192 };

static const double MAP_UNIT_METRES = 240;
static const double MAP_ORIGIN = 101.95; // the world's south-west corner, in units south and west
static const double FARTHEST_METRES = 1e5;
static const char DIGITS[] = "0123456789";

typedef struct {
    char text[MAX_TEXT + 1];
} plain_text;

// Turns what comes with pasted text into ASCII: other spaces, minus signs, brackets and degree signs.
static bool make_plain(const char *text, plain_text *out) {
    size_t length = 0;
    for (uint32_t code = text_next(&text); code; code = text_next(&text)) {
        if (length == MAX_TEXT) return false;
        if (code == 0x2212 || code == 0x2013) code = '-';
        if (code == 0xA0 || code == 0xB0 || code == 0x202F || code == 0xFEFF) code = ' ';
        if (code > 0x7E) code = '?';
        if (strchr("\t\r\n()[]\"'", (int)code)) code = ' ';
        out->text[length] = (char)code;
        length++;
    }
    out->text[length] = 0;
    return true;
}

static const char *skip_separators(const char *at) { return at + strspn(at, " ,;/"); }

// A decimal number. Unlike strtod, it does not take the E of "33.6E 42.1N" for an exponent.
static bool read_decimal(const char **at, const char *points, double *out) {
    const char *start = *at;
    size_t length = *start == '-' || *start == '+';
    size_t digits = strspn(start + length, DIGITS);
    length += digits;
    if (length > MAX_TEXT / 2) return false;
    plain_text number = {""};
    memcpy(number.text, start, length);
    if (start[length] && strchr(points, start[length]) && isdigit((unsigned char)start[length + 1])) {
        digits = strspn(start + length + 1, DIGITS);
        if (digits >= MAX_TEXT / 2) return false;
        number.text[length] = '.';
        memcpy(number.text + length + 1, start + length + 1, digits);
        length += 1 + digits;
    }
    *out = strtod(number.text, NULL);
    *at = start + length;
    return digits > 0;
}

// One of the two map coordinates. `letter` is N, S, E or W, or 0 when there is none.
typedef struct {
    double units;
    char letter;
} coordinate;

static bool read_coordinate(const char **at, coordinate *out) {
    static const char *const directions[] = {"NORTH", "SOUTH", "EAST", "WEST"};
    const char *next = skip_separators(*at);
    if (*next == '-' || !read_decimal(&next, ".,", &out->units)) return false;
    next += strspn(next, " ");
    size_t letters = 0;
    while (isalpha((unsigned char)next[letters])) letters++;
    out->letter = 0;
    for (size_t i = 0; i < COUNT_OF(directions) && letters; i++)
        if (strncasecmp(next, directions[i], letters) == 0) out->letter = directions[i][0];
    if (out->letter == 'S' || out->letter == 'W') out->units = -out->units;
    *at = next + letters;
    return out->letter || (!letters && out->units == 0); // the game prints no letter after zero
}

static bool is_north_or_south(coordinate c) { return c.letter == 'N' || c.letter == 'S'; }
static bool is_east_or_west(coordinate c) { return c.letter == 'E' || c.letter == 'W'; }

static bool read_coordinates(const char *at, coordinate *north, coordinate *east) {
    coordinate first, second;
    if (!read_coordinate(&at, &first) || !read_coordinate(&at, &second)) return false;
    bool swapped = is_east_or_west(first) || is_north_or_south(second);
    *north = swapped ? second : first;
    *east = swapped ? first : second;
    return !at[strspn(at, " ,;.")] && !is_east_or_west(*north) && !is_north_or_south(*east);
}

static bool place_of_coordinates(coordinate north, coordinate east, typed_place *out, failure *why) {
    offset from_corner = {.east = (east.units + MAP_ORIGIN) * MAP_UNIT_METRES,
                          .north = (north.units + MAP_ORIGIN) * MAP_UNIT_METRES};
    if (fmin(from_corner.east, from_corner.north) < 0 ||
        fmax(from_corner.east, from_corner.north) >= WORLD_METRES)
        return failed(why, "that is off the map, which runs from 101.9S, 101.9W to 102.0N, 102.0E");
    world_position found = world_outdoors_at(0, (world_vec){from_corner.east, from_corner.north, 0});
    *out = (typed_place){.at = {.cell = found.cell, .x = found.x, .y = found.y}};
    return true;
}

// Eight hex digits, or up to eight after 0x.
static bool read_cell(const char **at, uint32_t *out) {
    const char *start = *at + strspn(*at, " ");
    bool prefixed = strncasecmp(start, "0x", 2) == 0;
    if (prefixed) start += 2;
    size_t digits = strspn(start, "0123456789abcdefABCDEF");
    if (!digits || digits > CELL_DIGITS || (!prefixed && digits < CELL_DIGITS)) return false;
    *out = (uint32_t)strtoul(start, NULL, 16);
    *at = start + digits;
    return true;
}

static bool read_metres(const char **at, double *out) {
    const char *start = skip_separators(*at);
    char *end;
    *out = strtod(start, &end);
    bool read = start > *at && end > start && fabs(*out) < FARTHEST_METRES;
    *at = end;
    return read;
}

static bool read_position(const char *at, place *out) {
    const char *colon = strchr(at, ':'); // "Your location is: "
    if (colon) at = colon + 1;
    if (!read_cell(&at, &out->cell)) return false;
    if (!read_metres(&at, &out->x) || !read_metres(&at, &out->y) || !read_metres(&at, &out->z)) return false;
    if (!*skip_separators(at)) return true;
    for (int i = 0; i < ROTATION_NUMBERS; i++) {
        double part;
        if (!read_metres(&at, &part) || fabs(part) > 1.001) return false;
    }
    return !*skip_separators(at);
}

bool place_text_parse(const char *text, typed_place *out, failure *why) {
    plain_text plain;
    if (!make_plain(text, &plain)) return failed(why, "a place has at most %d characters", MAX_TEXT);
    coordinate north, east;
    if (read_coordinates(plain.text, &north, &east)) return place_of_coordinates(north, east, out, why);
    place at = {0};
    if (!read_position(plain.text, &at))
        return failed(why,
                      "\"%s\" is not a place: give CELL,X,Y,Z (0xA9B40019,84,7.1,94) or map coordinates "
                      "(42.1N, 33.6E)",
                      text);
    if (at.cell >> 24 == 0xFF || (at.cell >> 16 & 0xFF) == 0xFF)
        return failed(why, "cell 0x%08X is outside the world, whose landblocks end at 0xFEFE", at.cell);
    *out = (typed_place){.at = at, .has_height = true};
    return true;
}

// Where coordinates that start at `at` end, or NULL. Both need their letters, lest any two numbers count.
static const char *end_of_coordinates(const char *at) {
    coordinate first, second;
    if (!read_coordinate(&at, &first) || !read_coordinate(&at, &second)) return NULL;
    bool in_order = is_north_or_south(first) && is_east_or_west(second);
    if (!in_order && !(is_east_or_west(first) && is_north_or_south(second))) return NULL;
    typed_place found;
    return place_of_coordinates(in_order ? first : second, in_order ? second : first, &found, NULL) ? at
                                                                                                    : NULL;
}

const char *place_text_find(const char *text, size_t length, size_t *found_length) {
    for (size_t i = 0; i < length; i++) {
        bool continues_a_word = i && (isalnum((unsigned char)text[i - 1]) || text[i - 1] == '.');
        if (!isdigit((unsigned char)text[i]) || continues_a_word) continue;
        const char *end = end_of_coordinates(text + i);
        if (!end || end > text + length) continue;
        *found_length = (size_t)(end - text) - i;
        return text + i;
    }
    return NULL;
}

map_mark place_text_mark(const typed_place *typed, arena *memory) {
    const place *p = &typed->at;
    return (map_mark){
        .at = {.cell = p->cell, .x = p->x, .y = p->y, .z = p->z},
        .any_height = !typed->has_height,
        .name = world_is_indoors(p->cell)
                    ? ""
                    : arena_format(memory, "%s",
                                   contract_location_text(world_normalized(place_position(p)).cell).text)};
}

bool place_text_is_place(const char *text) {
    plain_text plain;
    if (!make_plain(text, &plain)) return false;
    const char *at = plain.text;
    uint32_t cell;
    if (read_cell(&at, &cell) && strchr(" ,", *at)) return true;
    at = plain.text;
    coordinate first;
    place position;
    return read_coordinate(&at, &first) || read_position(plain.text, &position);
}
