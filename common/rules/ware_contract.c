#include "common/rules/ware_contract.h"

#include <stdlib.h>
#include <string.h>

#include "proto/bus/codes.h"

enum { CONTRACT_COOLDOWN = 100, KEY_SIZE = 96 };
static const char ITEM_PREFIX[] = "Contract for ";
static const char LEVEL_SUFFIX[] = " (Level ";

// A name's letters and digits, in lower case.
typedef struct {
    char text[KEY_SIZE];
} name_key;

// Each entry is listed under its whole name, and again without its heading if it has one, as "Soc: Vaeshok"
// does.
struct contract_name {
    name_key key;
    bool whole;
    const dat_contract *entry;
};

static bool has_item_prefix(const char *name) { return strncmp(name, ITEM_PREFIX, strlen(ITEM_PREFIX)) == 0; }

bool ware_is_contract(const world_object *item) {
    if (item->kind != OBJECT_THING || item->description & OBJECT_DESCRIPTION_BOOK) return false;
    return item->traits.cooldown == CONTRACT_COOLDOWN ||
           (item->item_type & ITEM_TYPE_GEM && has_item_prefix(item->name));
}

static name_key key_of(const char *name) {
    const char *level = strstr(name, LEVEL_SUFFIX);
    name_key key = {{0}};
    size_t length = 0;
    for (const char *at = name; *at && at != level && length + 1 < KEY_SIZE; at++) {
        char c = *at >= 'A' && *at <= 'Z' ? (char)(*at - 'A' + 'a') : *at;
        if (!(c >= 'a' && c <= 'z') && !(c >= '0' && c <= '9') && !(c & 0x80)) continue;
        key.text[length] = c;
        length++;
    }
    return key;
}

static const char *without_heading(const char *name) {
    const char *colon = strstr(name, ": ");
    return colon ? colon + 2 : name;
}

static int compare_names(const void *first, const void *second) {
    const struct contract_name *a = first, *b = second;
    return a->whole != b->whole ? a->whole - b->whole : strcmp(a->key.text, b->key.text);
}

static void add_name(contract_names *names, const char *name, bool whole, const dat_contract *entry) {
    names->items[names->count] = (struct contract_name){.key = key_of(name), .whole = whole, .entry = entry};
    names->count++;
}

contract_names ware_contract_names(const dat_contract_table *table, arena *memory) {
    if (!table) return (contract_names){0};
    contract_names names = {.items = arena_take(memory, 2 * table->count, sizeof *names.items)};
    EACH (const dat_contract, entry, *table) {
        const char *rest = without_heading(entry->name);
        add_name(&names, entry->name, true, entry);
        if (rest != entry->name) add_name(&names, rest, false, entry);
    }
    qsort(names.items, names.count, sizeof *names.items, compare_names);
    return names;
}

static const struct contract_name *look_up(const contract_names *names, const char *name, bool whole) {
    struct contract_name wanted = {.key = key_of(name), .whole = whole};
    if (!wanted.key.text[0]) return NULL;
    return bsearch(&wanted, names->items, names->count, sizeof wanted, compare_names);
}

static bool is_shared(const contract_names *names, const struct contract_name *found) {
    if (found > names->items && compare_names(found - 1, found) == 0) return true;
    return found + 1 < names->items + names->count && compare_names(found + 1, found) == 0;
}

const dat_contract *ware_contract_find(const contract_names *names, const world_object *item) {
    if (!names->count || !ware_is_contract(item)) return NULL;
    const char *name = item->name + (has_item_prefix(item->name) ? strlen(ITEM_PREFIX) : 0);
    const struct contract_name *found = look_up(names, name, true);
    if (!found) found = look_up(names, without_heading(name), false);
    return found && !is_shared(names, found) ? found->entry : NULL;
}

const dat_contract *ware_contract_of(const dat_contract_table *table, const world_object *item) {
    if (!ware_is_contract(item)) return NULL;
    arena memory = {0};
    contract_names names = ware_contract_names(table, &memory);
    const dat_contract *found = ware_contract_find(&names, item);
    arena_free(&memory);
    return found;
}
