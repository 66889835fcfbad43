#include "data.h"

#include "common/dat/set.h"
#include "tests/support/record_text.h"

const creation_rules *rules_in(const char *folder) {
    static creation_rules opened[4];
    creation_rules *rules = opened;
    for (; rules->data; rules++)
        if (strcmp(dat_set_folder(rules->data), folder) == 0) return rules;
    require(rules + 1 < opened + COUNT_OF(opened));
    failure why;
    dat_set *data = dat_set_open(folder, &why);
    require_ok(data && creation_rules_load(rules, data, &why), why);
    return rules;
}

const creation_rules *sample_rules(void) { return rules_in(path_of_sample_data().text); }
const creation_rules *fixture_rules(void) { return rules_in(test_data("fixture").text); }

creation_draft character_of(const creation_rules *rules, uint32_t heritage, int32_t profession) {
    creation_draft draft = draft_roll(rules, heritage, &(rng){7});
    failure why;
    require_ok(draft_set_profession(rules, &draft, profession, &why), why);
    require_ok(draft_set_name(&draft, "Aldric", &why), why);
    return draft;
}

arena *lasting_memory(void) {
    static arena memory;
    return &memory;
}

static bool read_json(const creation_rules *rules, const char *json, loaded_build *build, failure *why) {
    return build_read(rules, (span){(const uint8_t *)json, strlen(json)}, build, lasting_memory(), why);
}

bool read_typed_build(const creation_rules *rules, const char *text, loaded_build *build, failure *why) {
    char *json = arena_format(lasting_memory(), "%s", text);
    for (char *c = json; *c; c++) *c = *c == '\'' ? '"' : *c == '`' ? '\'' : *c;
    return read_json(rules, json, build, why);
}

loaded_build typed_build(const char *text) {
    loaded_build build;
    failure why;
    require_ok(read_typed_build(sample_rules(), text, &build, &why), why);
    return build;
}

loaded_build build_of_text(const creation_rules *rules, const char *json) {
    loaded_build build;
    failure why;
    require_ok(read_json(rules, json, &build, &why), why);
    return build;
}

void assert_same_draft(const creation_draft *a, const creation_draft *b) {
    if (record_equal(creation_draft_schema(), a, b)) return;
    fail_test("%s\nis not\n%s", record_text(creation_draft_schema(), a),
              record_text(creation_draft_schema(), b));
}
