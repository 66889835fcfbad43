#include "scripts/practice_server/flag_table.h"

#include <strings.h>

#include "common/base/text.h"

// For the contracts that no quest of the village uses.
enum { OTHER_TIME_LIMIT = 3600, OTHER_WAIT = 20 * 3600 };

static const char *const meanings[FLAG_ROLE_COUNT] = {
    [FLAG_STAMPED] = "Heard of",        [FLAG_STARTED] = "Started",   [FLAG_TIMER] = "Time limit of",
    [FLAG_PROGRESS] = "Progress in",    [FLAG_FINISHED] = "Finished", [FLAG_WAIT] = "Wait to repeat",
    [FLAG_CAUGHT] = "Strays caught in",
};

// Empty if the contract names none. A comment may follow an '@'.
static flag_name name_in(const dat_contract *contract, flag_role role) {
    flag_name name = {0};
    if (!contract) return name;
    const char *const written[FLAG_ROLE_COUNT] = {
        [FLAG_STAMPED] = contract->flag_stamped,
        [FLAG_STARTED] = contract->flag_started,
        [FLAG_TIMER] = contract->flag_timer,
        [FLAG_PROGRESS] = contract->flag_progress,
        [FLAG_FINISHED] = contract->flag_finished,
        [FLAG_WAIT] = contract->flag_repeat_time,
        [FLAG_CAUGHT] = "",
    };
    if (written[role][strspn(written[role], " \t")]) text_copy(name.text, sizeof name.text, written[role]);
    name.text[strcspn(name.text, "@")] = '\0';
    return name;
}

static const flag_definition *find_name(const flag_table *table, const char *name) {
    EACH (const flag_definition, definition, table->definitions)
        if (strcasecmp(definition->name.text, name) == 0) return definition;
    return NULL;
}

static const char *describe(flag_table *table, flag_role role, const char *title) {
    return arena_format(&table->texts, "%s \"%s\"", meanings[role], title);
}

void flag_table_add_quest(flag_table *table, quest_id id, const dat_contract *contract, uint32_t wait) {
    const quest *q = &village_quests[id];
    for (flag_role role = 0; role < FLAG_ROLE_COUNT; role++) {
        flag_definition definition = {.name = name_in(contract, role),
                                      .kept_as = village_flag_name(id, role),
                                      .quest = id,
                                      .description = describe(table, role, q->name),
                                      .maximum = NO_MAXIMUM};
        if (!definition.name.text[0] || find_name(table, definition.name.text))
            definition.name = definition.kept_as;
        if (role == FLAG_STAMPED && !name_in(contract, FLAG_STARTED).text[0] &&
            name_in(contract, FLAG_STAMPED).text[0])
            definition.kept_as = village_flag_name(id, FLAG_STARTED);
        if (role == FLAG_TIMER) definition.wait = (uint32_t)q->time_limit;
        if (role == FLAG_PROGRESS) definition.maximum = (int32_t)q->goal;
        if (role == FLAG_WAIT && q->wait == NEVER) definition.maximum = 1;
        if (role == FLAG_WAIT && q->wait != NEVER) definition.wait = q->wait ? (uint32_t)q->wait : wait;
        vector_push(&table->definitions, definition);
    }
}

void flag_table_add_contract(flag_table *table, const dat_contract *contract) {
    static const uint32_t waits[FLAG_ROLE_COUNT] = {
        [FLAG_TIMER] = OTHER_TIME_LIMIT, [FLAG_WAIT] = OTHER_WAIT};
    for (flag_role role = 0; role < FLAG_ROLE_COUNT; role++) {
        flag_name name = name_in(contract, role);
        if (!name.text[0] || find_name(table, name.text)) continue;
        flag_definition definition = {.name = name,
                                      .kept_as = name,
                                      .description = describe(table, role, contract->name),
                                      .maximum = NO_MAXIMUM,
                                      .wait = waits[role]};
        vector_push(&table->definitions, definition);
    }
}

void flag_table_free(flag_table *table) {
    vector_free(&table->definitions);
    arena_free(&table->texts);
}

const flag_definition *flag_table_find(const flag_table *table, const dat_contract *contract,
                                       flag_role role) {
    flag_name name = name_in(contract, role);
    return name.text[0] ? find_name(table, name.text) : NULL;
}

// Each quest has added one definition for every role, in order.
const flag_definition *flag_table_find_own(const flag_table *table, quest_id id, flag_role role) {
    return &table->definitions.items[(size_t)(id - 1) * FLAG_ROLE_COUNT + role];
}

seconds flag_table_time_left(const flag_definition *definition, const registry *flags, uint32_t now) {
    const held_flag *flag = registry_find(flags, definition->kept_as.text);
    if (!flag) return 0;
    if (definition->maximum != NO_MAXIMUM && flag->count >= definition->maximum) return NEVER;
    return (seconds)flag->changed_at + definition->wait - now;
}
