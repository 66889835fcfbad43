#include "common/rules/duration.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/base/memory.h"

enum { MINUTE = 60, HOUR = 3600, DAY = 86400 };
static const char DIGITS[] = "0123456789";

// A month is 30 days, as in the game's own countdowns. A plural "s" may follow any name but the first.
static const struct {
    seconds length;
    const char *names[4];
} UNITS[] = {{1, {"s", "sec", "second"}}, {MINUTE, {"m", "min", "minute"}}, {HOUR, {"h", "hr", "hour"}},
             {DAY, {"d", "day"}},         {7 * DAY, {"w", "wk", "week"}},   {30 * DAY, {"mo", "month"}}};

// 0 if the word is no unit.
static seconds unit_named(const char *word, size_t length) {
    for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
        for (size_t n = 0; UNITS[i].names[n]; n++) {
            size_t known = strlen(UNITS[i].names[n]);
            bool plural = n && length == known + 1 && tolower((unsigned char)word[known]) == 's';
            if ((length == known || plural) && strncasecmp(word, UNITS[i].names[n], known) == 0)
                return UNITS[i].length;
        }
    }
    return 0;
}

// Digits with at most one decimal point. False if there are none.
static bool read_number(const char **at, double *out) {
    size_t count = 0;
    double scale = 1;
    bool in_fraction = false;
    for (*out = 0; isdigit((unsigned char)**at) || (**at == '.' && !in_fraction); (*at)++) {
        if (**at == '.') {
            in_fraction = true;
            continue;
        }
        *out = *out * 10 + (**at - '0');
        if (in_fraction) scale *= 10;
        count++;
    }
    *out /= scale;
    return count > 0;
}

static const char *skip_separators(const char *at) {
    at += strspn(at, " \t");
    if (at[0] == ',' && !isdigit((unsigned char)at[1])) at += 1 + strspn(at + 1, " \t");
    if (strncasecmp(at, "and ", 4) == 0) at += 4 + strspn(at + 4, " \t");
    return at;
}

// In "1h30" and "5m30", the last number is of the next smaller unit.
static bool parse_units(const char *at, seconds *out) {
    seconds previous = 0;
    *out = 0;
    for (at += strspn(at, " \t"); *at; at = skip_separators(at)) {
        double number;
        if (!read_number(&at, &number)) return false;
        at += strspn(at, " \t");
        size_t length = 0;
        while (isalpha((unsigned char)at[length])) length++;
        bool implied = !*at && (previous == HOUR || previous == MINUTE);
        seconds unit = implied ? previous / 60 : unit_named(at, length);
        if (unit == 0) return false;
        *out += number * unit;
        previous = unit;
        at += length;
        if (*at == ',') at++;
    }
    return previous != 0;
}

static bool parse_clock(const char *at, seconds *out) {
    *out = 0;
    at += strspn(at, " \t");
    for (int part = 0; part < 3; part++) {
        size_t length = strspn(at, DIGITS);
        double number = strtod(at, NULL);
        if (!length || (part && (length != 2 || number >= 60))) return false;
        *out = *out * 60 + number;
        at += length;
        if (part == 2) break;
        if (*at != ':') return false;
        at++;
    }
    return !at[strspn(at, " \t")];
}

bool duration_parse(const char *typed, seconds *out, failure *why) {
    if (!parse_units(typed, out) && !parse_clock(typed, out))
        return failed(why, "'%s' is not a duration; give its units, as in 20h, 1d 2h 30m or 1.5 hours",
                      typed);
    return (*out >= 1 && *out <= DURATION_LIMIT) ||
           failed(why, "a duration may be from 1 second to %.0f days", DURATION_LIMIT / DAY);
}
