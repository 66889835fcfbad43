#include "common/base/options.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"

enum { HELP_COLUMN = 24 };

static const char PREFIX[] = "--";

static bool has_prefix(const char *word) { return strncmp(word, PREFIX, strlen(PREFIX)) == 0; }

static const char *long_form(const char *word) { return strcmp(word, "-h") == 0 ? "--help" : word; }

bool options_is_option(const char *word) { return has_prefix(long_form(word)); }

const option_spec *options_find(const option_spec *table, const char *word) {
    const char *name = long_form(word);
    size_t length = strcspn(name, "=");
    for (const option_spec *option = table; option->name; option++)
        if (strncmp(option->name, name, length) == 0 && !option->name[length]) return option;
    return NULL;
}

bool options_read(const option_spec *table, const char *const **words, option_value *out, failure *why) {
    const char *word = (*words)[0];
    const char *next = (*words)[1];
    // getopt_long sees only the exact match: it would take an abbreviation, such as --y for --yes.
    const option_spec *option = options_find(table, word);
    if (!option) return failed(why, "no option '%.*s'; see --help", (int)strcspn(word, "="), word);
    const struct option known[] = {
        {.name = option->name + strlen(PREFIX), .has_arg = option->value ? required_argument : no_argument},
        {0},
    };
    char *argv[] = {"", (char *)long_form(word), (char *)next, NULL};
    int argc = next && !has_prefix(next) ? 3 : 2; // another option is never this one's value
    optind = 0;
    int result = getopt_long(argc, argv, "+:", known, NULL);
    if (result == ':') return failed(why, "%s needs a value: %s", option->name, option->value);
    if (result != 0) return failed(why, "%s takes no value", option->name);
    *out = (option_value){.option = option, .text = option->value ? optarg : ""};
    *words += optind - 1;
    return true;
}

bool options_parse_flag(const option_spec *option, const char *text, void *member, failure *why) {
    (void)option;
    (void)text;
    (void)why;
    *(bool *)member = true;
    return true;
}

bool options_parse_text(const option_spec *option, const char *text, void *member, failure *why) {
    (void)option;
    (void)why;
    *(const char **)member = text;
    return true;
}

bool options_parse_u32(const option_spec *option, const char *text, void *member, failure *why) {
    uint32_t number;
    if (!text_to_u32(text, &number) || number > option->max)
        return failed(why, "%s takes a whole number up to %.0f, not '%s'", option->name, option->max, text);
    *(uint32_t *)member = number;
    return true;
}

bool options_parse_float(const option_spec *option, const char *text, void *member, failure *why) {
    char *end;
    float number = strtof(text, &end);
    bool in_range = number >= option->min && number <= option->max;
    if (end == text || *end || !in_range)
        return failed(why, "%s takes a number from %g to %g, not '%s'", option->name, option->min,
                      option->max, text);
    *(float *)member = number;
    return true;
}

static bool is_given(const option_spec *option, const char *const *words) {
    const option_spec table[] = {*option, {0}};
    for (; *words; words++)
        if (options_find(table, *words)) return true;
    return false;
}

bool options_parse(const option_spec *table, const char *const *words, void *out, failure *why) {
    for (const char *const *rest = words; *rest;) {
        option_value given;
        if (!options_is_option(*rest)) return failed(why, "did not expect '%s'; see --help", *rest);
        if (!options_read(table, &rest, &given, why)) return false;
        if (!given.option->parse(given.option, given.text, (char *)out + given.option->offset, why))
            return false;
    }
    if (is_given(&(option_spec){.name = "--help"}, words)) return true;
    for (const option_spec *option = table; option->name; option++)
        if (option->required && !is_given(option, words))
            return failed(why, "%s is needed; see --help", option->name);
    return true;
}

void options_print_help(const char *usage, const option_spec *table, FILE *out) {
    fprintf(out, "%s\n\n", usage);
    for (const option_spec *option = table; option->name; option++) {
        int padding = HELP_COLUMN - (int)strlen(option->name);
        fprintf(out, "  %s %-*s%s\n", option->name, padding, option->value ? option->value : "",
                option->help);
    }
}
