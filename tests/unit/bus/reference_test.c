// docs/bus-reference.md is made from the declarations. With ARWIC_UPDATE_DOCS=1 this test rewrites it.
#include <stdio.h>
#include <stdlib.h>

#include "common/base/files.h"
#include "proto/bus/json.h"
#include "tests/support/support.h"

static void print_type(FILE *out, const field *f) {
    const char *other = f->record ? f->record()->name : f->choice ? f->choice()->name : NULL;
    arena memory = {0};
    if (other)
        fprintf(out, "%s[%s](#%s)", f->kind == FIELD_LIST ? "list of " : "", other, other);
    else
        fputs(field_type_text(f, &memory), out);
    arena_free(&memory);
}

static void print_record(FILE *out, const schema *type) {
    fprintf(out, "\n### %s\n\n%s\n", type->name, type->doc);
    if (type->fields.count) fputs("\n| Field | Type | |\n|---|---|---|\n", out);
    EACH (const field, f, type->fields) {
        fprintf(out, "| `%s` | ", f->name);
        print_type(out, f);
        fprintf(out, " | %s |\n", f->doc);
    }
}

static void print_choice(FILE *out, const choice_schema *choice) {
    fprintf(out, "\n### %s\n\n%s One of", choice->name, choice->doc);
    for (const char *const *option = choice->options; *option; option++)
        fprintf(out, " `%s`%s", *option, option[1] ? "," : ".\n");
}

static void print_messages(FILE *out, message_kind kind, const char *heading) {
    fprintf(out, "\n## %s\n", heading);
    for (message_type type = EVENT_snapshot; type < MESSAGE_TYPES; type++)
        if (message_kind_of(type) == kind) print_record(out, message_schema(type));
}

static void print_reference(FILE *out) {
    fputs(
        "# Bus reference\n\n"
        "Generated from `proto/bus/declared` by `ARWIC_UPDATE_DOCS=1 scripts/test -R bus_reference`. [The "
        "bus](bus.md) says how\n"
        "these travel. An omitted field is zero, false, empty or the first option. A `hex` is a u32 that "
        "JSON shows as `\"0x…\"`,\n"
        "a `stamp` is seconds on the boot clock with 0 for none, and a `secret` is never stored or shown.\n\n"
        "[Events](#events) · [Commands](#commands) · [Reports](#reports) · [Requests to "
        "netd](#requests-to-netd) ·\n"
        "[Sections of the state](#sections-of-the-state) · [Records](#records) · [Choices](#choices)\n",
        out);
    print_messages(out, MESSAGE_EVENT, "Events");
    print_messages(out, MESSAGE_COMMAND, "Commands");
    print_messages(out, MESSAGE_REPORT, "Reports");
    print_messages(out, MESSAGE_REQUEST, "Requests to netd");
    fputs("\n## Sections of the state\n\n[snapshot](#snapshot) lists them with the state's tables.\n", out);
#define SECTION(name, ...) print_record(out, name##_state_schema());
#include "proto/bus/declared/expand.def"
    fputs("\n## Records\n", out);
#define RECORD(name, ...) print_record(out, name##_schema());
#include "proto/bus/declared/expand.def"
    fputs("\n## Choices\n", out);
#define CHOICE(name, ...) print_choice(out, name##_choice());
#include "proto/bus/declared/expand.def"
}

static void the_page_matches_the_declarations(void **state) {
    (void)state;
    const char *path = ARWIC_SOURCE_DIR "/docs/bus-reference.md";
    char *wanted;
    size_t size;
    FILE *out = open_memstream(&wanted, &size);
    print_reference(out);
    fclose(out);

    failure why;
    buffer page = {0};
    if (getenv("ARWIC_UPDATE_DOCS"))
        require_ok(file_replace(path, (span){(const uint8_t *)wanted, size}, &why), why);
    require_ok(file_read(path, 1 << 20, &page, &why), why);
    bool current = strcmp((const char *)page.data, wanted) == 0;
    buffer_free(&page);
    free(wanted);
    if (!current)
        fail_test("docs/bus-reference.md is stale; run ARWIC_UPDATE_DOCS=1 scripts/test -R bus_reference");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_page_matches_the_declarations)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
