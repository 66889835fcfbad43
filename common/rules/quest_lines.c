#include "common/rules/quest_lines.h"

#include <ctype.h>
#include <stdlib.h>

#include "common/base/text.h"
#include "proto/bus/typed_text.h"

enum { NAME_LIMIT = 255, DESCRIPTION_LIMIT = 255, MOST_DIGITS = 10 };

// Each of these moves *at past what it reads, or is false.

static bool read_words(const char **at, const char *words) {
    size_t length = strlen(words);
    if (strncmp(*at, words, length) != 0) return false;
    *at += length;
    return true;
}

static bool read_number(const char **at, int64_t lowest, int64_t highest, int64_t *number) {
    const char *digits = *at + (**at == '-');
    size_t length = strspn(digits, "0123456789");
    if (!length || length > MOST_DIGITS) return false;
    *number = strtoll(*at, NULL, 10);
    *at = digits + length;
    return *number >= lowest && *number <= highest;
}

static bool is_line_end(const char *at) { return !at[strspn(at, " \r\n")]; }

static const char *clip(const char *start, const char *end, size_t limit, arena *memory) {
    size_t length = (size_t)(end - start);
    return text_clipped(memory, start, length < limit ? length : limit);
}

bool quest_lines_is_request(const char *typed) {
    return typed_text_after_command(typed + strspn(typed, " "), MYQUESTS_NAME);
}

// `"DESCRIPTION" MAXIMUM WAIT`. Quotes in the description are not escaped, so the last one ends it.
static bool read_definition(const char *at, quest_flag *flag, arena *memory) {
    if (!read_words(&at, "\"")) return false;
    const char *closing = strrchr(at, '"');
    if (!closing) return false;
    const char *rest = closing;
    int64_t maximum, wait;
    if (!read_words(&rest, "\" ") || !read_number(&rest, INT32_MIN, INT32_MAX, &maximum)) return false;
    if (!read_words(&rest, " ") || !read_number(&rest, 0, UINT32_MAX, &wait) || !is_line_end(rest))
        return false;
    flag->description = clip(at, closing, DESCRIPTION_LIMIT, memory);
    flag->maximum = (int32_t)maximum;
    flag->wait = (uint32_t)wait;
    return true;
}

// ` - COUNT solves (TIME)`, and the definition. GDLE leaves that out for a flag that its world lacks.
static bool read_after_name(const char *at, quest_flag *flag, arena *memory) {
    int64_t count, changed_at;
    if (!read_words(&at, " - ") || !read_number(&at, INT32_MIN, INT32_MAX, &count)) return false;
    if (!read_words(&at, " solves (") || !read_number(&at, 0, UINT32_MAX, &changed_at)) return false;
    if (!read_words(&at, ")")) return false;
    *flag = (quest_flag){
        .description = "", .count = (int32_t)count, .changed_at = (double)changed_at, .maximum = -1};
    flag->undefined = is_line_end(at);
    return flag->undefined || read_definition(at, flag, memory);
}

// A name may itself hold " - ", so each one is tried as its end.
bool quest_lines_read_flag(const char *line, quest_flag *flag, arena *memory) {
    for (const char *end = strstr(line, " - "); end && end - line <= NAME_LIMIT;
         end = strstr(end + 1, " - ")) {
        if (end == line || !read_after_name(end, flag, memory)) continue;
        char *name = arena_text(memory, line, (size_t)(end - line));
        for (char *c = name; *c; c++) *c = (char)tolower((unsigned char)*c);
        flag->name = name;
        return true;
    }
    return false;
}

static bool is_exactly(const char *line, const char *words) {
    return read_words(&line, words) && is_line_end(line);
}

bool quest_lines_says_empty(const char *line) { return is_exactly(line, "Quest list is empty."); }

bool quest_lines_says_off(const char *line) {
    return is_exactly(line, "The command \"myquests\" is not currently enabled on this server.") ||
           is_exactly(line, "Unknown command: myquests");
}

static bool read_goal(const char *at, int64_t count, int64_t *goal) {
    *goal = count;
    if (is_exactly(at, "! Your task is complete!")) return true;
    if (!read_words(&at, "! You must kill ") || !read_number(&at, 1, INT32_MAX, goal)) return false;
    return is_exactly(at, " to complete your task.");
}

bool quest_lines_read_kill(const char *line, kill_task *task, arena *memory) {
    int64_t count, goal;
    if (!read_words(&line, "You have killed ") || !read_number(&line, 0, INT32_MAX, &count)) return false;
    if (!read_words(&line, " ")) return false;
    for (const char *end = strstr(line, "! "); end; end = strstr(end + 1, "! ")) {
        if (end == line || !read_goal(end, count, &goal)) continue;
        *task = (kill_task){.creatures = clip(line, end, NAME_LIMIT, memory),
                            .count = (uint32_t)count,
                            .goal = (uint32_t)goal};
        return true;
    }
    return false;
}

// Units that are zero are left out, seconds too.
bool quest_lines_read_wait(const char *line, seconds *wait) {
    static const char OPENING[] = "complete this quest again in ";
    static const struct {
        const char *letter;
        seconds length;
    } units[] = {{"d", 86400}, {"h", 3600}, {"m", 60}, {"s", 1}};
    const char *at = strstr(line, OPENING);
    if (!at) return false;
    at += strlen(OPENING);
    *wait = 0;
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        const char *next = at + strspn(at, " ");
        int64_t number;
        if (!read_number(&next, 0, INT32_MAX, &number) || !read_words(&next, units[i].letter)) continue;
        if (isalpha((unsigned char)*next)) return false; // "5mo" is not 5 minutes
        *wait += (double)number * units[i].length;
        at = next;
    }
    return *wait > 0;
}
