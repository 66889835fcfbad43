#include "scripts/cli/report/vocabulary.h"

#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/dat/set.h"
#include "proto/bus/codes.h"

enum { PROGRAM_LIMIT = 256 << 20, WORD_LIMIT = 64, LARGEST_NUMBER_SHOWN = 999999, LAST_SIGNAL = 31 };

static const char SPACES[] = " \t\r\n", PUNCTUATION[] = ".,;:!?'\"`()[]", OMISSION[] = "[...]";

// What stands between spaces. An address or a path is one word, and not a known one.
typedef struct {
    const char *start;
    size_t length;
    char bare[WORD_LIMIT]; // without the punctuation around it; cut short if it is too long
} word;

static bool next_word(const char **text, word *w) {
    w->start = *text + strspn(*text, SPACES);
    w->length = strcspn(w->start, SPACES);
    *text = w->start + w->length;
    const char *first = w->start + strspn(w->start, PUNCTUATION);
    const char *end = *text;
    while (end > first && strchr(PUNCTUATION, end[-1])) end--;
    snprintf(w->bare, sizeof w->bare, "%.*s", (int)(end - first), first);
    return w->length > 0;
}

static word in_lower_case(word w) {
    for (char *c = w.bare; *c; c++) *c = (char)tolower((unsigned char)*c);
    return w;
}

void vocabulary_allow(vocabulary *v, const char *words) {
    for (word w; next_word(&words, &w);) json_object_set_new(v->allowed, w.bare, json_true());
}

void vocabulary_forbid(vocabulary *v, const char *words) {
    for (word w; next_word(&words, &w);)
        json_object_set_new(v->forbidden, in_lower_case(w).bare, json_true());
}

vocabulary vocabulary_new(void) {
    vocabulary v = {.allowed = json_object(), .forbidden = json_object()};
    for (int error = 1; error <= EHWPOISON; error++) vocabulary_allow(&v, strerror(error));
    for (int number = 1; number <= LAST_SIGNAL; number++) vocabulary_allow(&v, strsignal(number));
    for (dat_role role = 0; role < DAT_ROLE_COUNT; role++) vocabulary_allow(&v, dat_role_file(role));
    return v;
}

void vocabulary_free(vocabulary *v) {
    json_decref(v->allowed);
    json_decref(v->forbidden);
}

// A string with a slash may be a path on the machine that built the program, and is passed over.
void vocabulary_allow_program(vocabulary *v, const char *path) {
    buffer program = {0};
    if (!file_read(path, PROGRAM_LIMIT, &program, NULL)) program.size = 0;
    for (size_t at = 0; at < program.size;) {
        const char *text = (const char *)program.data + at;
        if (strchr(text, ' ') && !strchr(text, '/') && text_is_ascii(text)) vocabulary_allow(v, text);
        at += strlen(text) + 1;
    }
    buffer_free(&program);
}

static bool is_plain_number(const char *text) {
    static const char *const times[] = {"[0-2][0-9]:[0-5][0-9]:[0-6][0-9]",
                                        "[0-2][0-9]:[0-5][0-9]:[0-6][0-9].[0-9][0-9][0-9]",
                                        "2[0-9][0-9][0-9]-[01][0-9]-[0-3][0-9]"};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        if (fnmatch(times[i], text, 0) == 0) return true;
    uint32_t number;
    if (!text_to_u32(text, &number)) return false;
    return text[1] == 'x' ? !guid_is_player(number) : number <= LARGEST_NUMBER_SHOWN;
}

static bool is_shown(const vocabulary *v, const word *w) {
    if (!w->bare[0]) return true;
    if (strlen(w->bare) == WORD_LIMIT - 1 || json_object_get(v->forbidden, in_lower_case(*w).bare))
        return false;
    return json_object_get(v->allowed, w->bare) || is_plain_number(w->bare);
}

const char *vocabulary_filter(const vocabulary *v, const char *sentence, arena *memory) {
    buffer out = {0};
    bool omitting = false;
    const char *spaces = sentence;
    for (word w; next_word(&sentence, &w); spaces = sentence) {
        bool shown = is_shown(v, &w);
        if (shown || !omitting) buffer_add(&out, spaces, (size_t)(w.start - spaces));
        if (shown)
            buffer_add(&out, w.start, w.length);
        else if (!omitting)
            buffer_add(&out, OMISSION, strlen(OMISSION));
        omitting = !shown;
    }
    const char *filtered = out.size ? arena_text(memory, (const char *)out.data, out.size) : "";
    buffer_free(&out);
    return filtered;
}
