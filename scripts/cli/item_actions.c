#include "scripts/cli/item_actions.h"

#include "common/rules/item_use.h"
#include "scripts/cli/follow.h"
#include "scripts/cli/item_print.h"
#include "scripts/cli/object_search.h"

static const char *activity_error(const app_state *s) { return s->player->error; }

bool item_actions_perform(invocation *inv, const message *action, failure *why) {
    follow_desc desc = {.is_over = follow_is_idle,
                        .awaited = "the server's answer",
                        .error = activity_error,
                        .prints_steps = true};
    return follow_action(inv, action, &desc, why);
}

static bool is_examined(const app_state *s, const void *unused) {
    (void)unused;
    return s->examination->deadline == 0;
}

bool item_actions_examine(invocation *inv, uint32_t id, failure *why) {
    if (!remote_call(inv, command_of(examine, .id = id), why)) return false;
    if (!remote_wait(inv, is_examined, NULL, "the server's answer", why)) return false;
    const examination_state *examined = bus_state(inv->bus)->examination;
    if (examined->object.id != id)
        return failed(why, "the examination was closed before the server answered");
    return !examined->error[0] || failed(why, "%s", examined->error);
}

// A sign has its words in its description. A fixture with none is of no use.
static bool read_fixture(invocation *inv, uint32_t id, failure *why) {
    if (!item_actions_examine(inv, id, why)) return false;
    const examination_state *examined = bus_state(inv->bus)->examination;
    const appraisal *a = &examined->appraisal;
    if (!a->description[0] && !a->short_description[0] && !a->use[0] && !a->inscription[0])
        return failed(why, "%s cannot be used", examined->object.name);
    item_print_examination(inv);
    return true;
}

static bool require_no_warning(invocation *inv, const world_object *object, failure *why) {
    dat_set *data = object->kind == OBJECT_THING ? item_print_open_data(inv) : NULL;
    const char *warning = item_use_warning(bus_state(inv->bus), data ? dat_get_contracts(data, NULL) : NULL,
                                           object, &inv->memory);
    dat_set_close(data);
    return !warning || failed(why, "%s Add --force to use it all the same.", warning);
}

bool item_actions_use(invocation *inv, uint32_t id, bool force, failure *why) {
    const world_object *object = state_find(bus_state(inv->bus), PART_objects, id);
    item_use use = item_use_of(bus_state(inv->bus), object);
    const message *action = command_of(use, .id = id, .confirmed = true);
    switch (use) {
    case USE_ON_TARGET: return failed(why, "%s is used on something: add --on NAME", object->name);
    case USE_EXAMINE: return read_fixture(inv, id, why);
    case USE_SHOW_PACK: item_print_contents(inv, id); return true;
    case USE_ACTIVATE:
        return (force || require_no_warning(inv, object, why)) && follow_activity(inv, action, why);
    default: break;
    }
    if (!item_actions_perform(inv, action, why)) return false;
    if (use == USE_SHOP) item_print_wares(inv, NULL);
    if (use == USE_OPEN) item_print_contents(inv, id);
    if (use == USE_READ) item_print_reading(inv);
    return true;
}

bool item_actions_only_watching(invocation *inv) {
    const connection_state *connection = bus_state(inv->bus)->connection;
    return connection->relayed || !connection->live;
}

bool item_actions_open_shop(invocation *inv, const char *vendor, failure *why) {
    const world_object *found =
        object_search_find(inv, (object_search){.name = vendor, .places = SEARCH_NEARBY}, why);
    if (!found) return false;
    const app_state *s = bus_state(inv->bus);
    if (item_use_of(s, found) != USE_SHOP) return failed(why, "%s is not a vendor", found->name);
    if (item_actions_only_watching(inv) && s->shop->vendor == found->id) return true;
    return item_actions_perform(inv, command_of(use, .id = found->id), why);
}
