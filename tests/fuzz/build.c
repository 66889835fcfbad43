// The build parser. Whatever it accepts must be valid, and must read back the same once written.
#include "common/rules/build.h"

#include <stdlib.h>

#include "common/dat/set.h"
#include "fuzz.h"
#include "tests/support/support.h"

static const creation_rules *fixture_rules(void) {
    static creation_rules rules;
    if (rules.data) return &rules;
    dat_set *data = dat_set_open(test_data("fixture").text, NULL);
    if (!data || !creation_rules_load(&rules, data, NULL)) abort();
    return &rules;
}

void fuzz_seeds(void) {
    fuzz_add_seed_text(
        "{\"name\": \"Ann\", \"attributes\": {\"str\": \"20\"}, \"skills\": {\"Run\": \"specialised\"}}");
    fuzz_add_seed_text(
        "{\"template\": 3, \"appearance\": {\"skin\": 0.5, \"nose\": 1, \"shirt\": {\"colour\": 9}}}");
    for (uint32_t heritage = 1; heritage <= HERITAGE_OLTHOI_ACID; heritage += 6) {
        creation_draft draft = draft_roll(fixture_rules(), heritage, &(rng){heritage});
        char *text = build_write(fixture_rules(), &draft);
        fuzz_add_seed_text(text);
        free(text);
    }
}

void fuzz_one(span input) {
    const creation_rules *rules = fixture_rules();
    creation_draft draft;
    failure why;
    if (!build_read(rules, input, &draft, &why)) return;
    char *text = build_write(rules, &draft);
    if (!build_read(rules, (span){(const uint8_t *)text, strlen(text)}, &draft, &why)) abort();
    char *again = build_write(rules, &draft);
    if (strcmp(text, again) != 0) abort();
    free(text);
    free(again);
}
