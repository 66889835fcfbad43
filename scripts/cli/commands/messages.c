// The command that lists the bus's messages and their fields.
#include "proto/bus/json.h"
#include "scripts/cli/print.h"
#include "scripts/cli/table.h"

static const char *const KINDS[] = {[MESSAGE_EVENT] = "event",
                                    [MESSAGE_COMMAND] = "command",
                                    [MESSAGE_REQUEST] = "request",
                                    [MESSAGE_REPORT] = "report"};

static void list_types(const invocation *inv) {
    static const table_column columns[] = {
        {"type", "Type"}, {"kind", "Kind"}, {"description", "Description"}, {0}};
    table t = table_begin(inv, columns);
    for (message_type type = EVENT_snapshot; type < MESSAGE_TYPES; type++)
        table_add(&t, (table_cell[]){TEXT_CELL(message_name(type)), TEXT_CELL(KINDS[message_kind_of(type)]),
                                     TEXT_CELL(message_schema(type)->doc)});
    table_end(&t, NULL);
}

static const char *describe(const field *f, arena *memory) {
    if (!f->choice) return f->doc;
    const char *text = arena_format(memory, "%s%sOne of", f->doc, f->doc[0] ? " " : "");
    for (const char *const *option = f->choice()->options; *option; option++)
        text = arena_format(memory, "%s %s%s", text, *option, option[1] ? "," : ".");
    return text;
}

// The fields of a record inside it follow, as "place.cell" or "contracts[].id".
static void add_fields(table *t, const schema *type, const char *prefix, arena *memory) {
    EACH (const field, f, type->fields) {
        const char *name = arena_format(memory, "%s%s", prefix, f->name);
        table_add(t, (table_cell[]){TEXT_CELL(name), TEXT_CELL(field_type_text(f, memory)),
                                    TEXT_CELL(describe(f, memory))});
        if (f->record)
            add_fields(t, f->record(), arena_format(memory, "%s%s.", name, f->kind == FIELD_LIST ? "[]" : ""),
                       memory);
    }
}

static bool run_messages(invocation *inv, failure *why) {
    static const table_column columns[] = {
        {"field", "Field"}, {"type", "Type"}, {"description", "Description"}, {0}};
    if (!inv->argument_count) {
        list_types(inv);
        return true;
    }
    message_type type = message_require(inv->arguments[0], why);
    if (!type) return usage_failed(inv, why, "%s", why->text);
    if (!invocation_has_option(inv, "--json"))
        print_line("%s, %s: %s", message_name(type), KINDS[message_kind_of(type)], message_schema(type)->doc);
    table t = table_begin(inv, columns);
    add_fields(&t, message_schema(type), "", &inv->memory);
    table_end(&t, "It has no fields.");
    return true;
}

// clang-format off
static const command commands[] = {
    {"messages", "[TYPE]", .run = run_messages,
     .summary = "List the types of event and command, or the fields of one. Needs nothing running.",
     .details = "`arwic messages snapshot` lists the fields of the state.",
     .options = {JSON_OPTION}},
};
// clang-format on

const command_group messages_commands = {"Testing and inspecting", commands, COUNT_OF(commands)};
