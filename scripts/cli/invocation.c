#include "scripts/cli/invocation.h"

#include <errno.h>
#include <stdlib.h>

#include "common/base/text.h"

enum { MAX_POSITIVE = 1000000 };

void invocation_mark_usage_error(invocation *inv) { inv->usage_error = true; }

void invocation_restart_timeout(invocation *inv) { inv->deadline = clock_now() + inv->timeout; }

void invocation_lengthen_timeout(invocation *inv, seconds timeout) {
    if (invocation_has_option(inv, "--timeout")) return;
    inv->timeout = timeout;
    invocation_restart_timeout(inv);
}

// The last one given counts.
const char *invocation_option(const invocation *inv, const char *name) {
    const char *text = NULL;
    for (size_t i = 0; i < inv->option_count; i++)
        if (strcmp(inv->options[i].option->name, name) == 0) text = inv->options[i].text;
    return text;
}

bool invocation_has_option(const invocation *inv, const char *name) {
    return invocation_option(inv, name) != NULL;
}

static size_t pass_option_on(invocation *inv, const option_spec *option, const char **word) {
    const char *text = invocation_option(inv, option->name);
    if (text) *word = option->value ? arena_format(&inv->memory, "%s=%s", option->name, text) : option->name;
    return text ? 1 : 0;
}

size_t invocation_pass_options_on(invocation *inv, const char **words) {
    size_t count = pass_option_on(inv, options_find(command_common_options, "--dat-dir"), words);
    for (const option_spec *option = inv->command->options; option->name; option++)
        count += pass_option_on(inv, option, words + count);
    return count;
}

bool invocation_option_u32(invocation *inv, const char *name, uint32_t *out, failure *why) {
    const char *text = invocation_option(inv, name);
    if (!text || options_parse_u32(&(option_spec){.name = name, .max = UINT32_MAX}, text, out, why))
        return true;
    return usage_failed(inv, why, "%s", why->text);
}

bool invocation_option_positive(invocation *inv, const char *name, double *out, failure *why) {
    const char *text = invocation_option(inv, name);
    if (!text) return true;
    char *end;
    *out = strtod(text, &end);
    if (!*end && *out > 0 && *out <= MAX_POSITIVE) return true;
    return usage_failed(inv, why, "%s takes a number above 0 and up to %d, not '%s'", name, MAX_POSITIVE,
                        text);
}

bool invocation_option_choice(invocation *inv, const char *name, const choice_schema *choice, unsigned *out,
                              failure *why) {
    const char *text = invocation_option(inv, name);
    if (!text) return true;
    if (choice_find(choice, text, out, why)) return true;
    return usage_failed(inv, why, "%s: %s", name, why->text);
}

bool invocation_argument_choice(invocation *inv, size_t index, const char *const *words, unsigned *out,
                                failure *why) {
    if (choice_find(&(choice_schema){"choice", "", words}, inv->arguments[index], out, why)) return true;
    return usage_failed(inv, why, "%s", why->text);
}

bool invocation_argument_u32(invocation *inv, size_t index, uint32_t *out, failure *why) {
    if (text_to_u32(inv->arguments[index], out)) return true;
    return usage_failed(inv, why, "'%s' is not an id: write a number, in decimal or as 0x and hex digits",
                        inv->arguments[index]);
}

bool invocation_resolve_path(const char *path, file_path *out, failure *why) {
    if (realpath(path, out->text)) return true;
    return failed(why, "cannot read %s: %s", path, strerror(errno));
}
