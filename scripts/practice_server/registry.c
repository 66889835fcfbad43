#include "scripts/practice_server/registry.h"

#include <strings.h>

#include "common/base/text.h"

const held_flag *registry_find(const registry *flags, const char *name) {
    EACH (const held_flag, flag, *flags)
        if (strcasecmp(flag->name.text, name) == 0) return flag;
    return NULL;
}

void registry_set(registry *flags, const char *name, int32_t count, uint32_t changed_at) {
    held_flag flag = {.count = count, .changed_at = changed_at};
    text_copy(flag.name.text, sizeof flag.name.text, name);
    registry_erase(flags, flag.name.text);
    vector_push(flags, flag);
}

void registry_erase(registry *flags, const char *name) {
    const held_flag *flag = registry_find(flags, name);
    if (!flag) return;
    flags->count--;
    flags->items[flag - flags->items] = flags->items[flags->count];
}
