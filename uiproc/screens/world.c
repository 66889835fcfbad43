// The world screen's frame: the bar along the top, with the pinned contract.
#include "uiproc/screens/world.h"

#include "uiproc/screens/parts.h"

typedef struct {
    object_lists objects;
    chat_box chat;
} world_screen;

// Where to go next: the quest area while there is work to do there, and otherwise the contact.
static const place *goal_of(const contract_row *c) {
    bool has_work = c->standing == CONTRACT_IN_PROGRESS && (!c->target || c->count < c->target);
    return has_work && c->quest_place.cell ? &c->quest_place : &c->contact_place;
}

static void run_pinned(frame *f, element *card) {
    const app_state *s = f->state;
    const held_contract *held = state_find(s, PART_contracts, s->panel->pinned);
    widget_set_visible(card, held);
    if (!held) return;
    contract_row row = contract_describe(held, dat_contract_find(contract_table_of(f), held->id), f->now);
    widget_set_text(element_find(card, PINNED_NAME), row.name.text);
    element *status = element_find(card, PINNED_STATUS);
    show_status(f, &row, status, element_find(card, PINNED_METER));
    if (row.standing == CONTRACT_IN_PROGRESS && row.entry && *row.entry->flag_timer)
        widget_set_textf(status, "%s · %s", row.status.text, row.timed.text);
    set_text_or_hide(element_find(card, PINNED_BEARING),
                     place_bearing_text(&s->player->place, goal_of(&row)).text);
    if (widget_clicked(element_find(card, PINNED_UNPIN))) send_command(f, command_of(pin_contract, .id = 0));
    if (!widget_clicked(card)) return;
    send_command(f, command_of(select_contract, .id = held->id));
    send_command(f, command_of(show_panel, .open = true));
}

static void run_bar(frame *f, element *root) {
    const app_state *s = f->state;
    const connection_state *c = s->connection;
    const char *world = *c->world ? c->world : c->server;
    short_text where = contract_location_text(s->player->place.cell);
    widget_set_text(element_find(root, WORLD_CHARACTER), *c->character_name ? c->character_name : "Arwic");
    widget_set_textf(element_find(root, WORLD_WHERE), "%s%s%s", world, *world && *where.text ? " · " : "",
                     where.text);

    element *toggle = element_find(root, WORLD_CONTRACTS), *log_off = element_find(root, WORLD_LOG_OFF);
    widget_set_selected(toggle, !s->panel->closed);
    widget_set_visible(element_find(root, WORLD_CONTRACTS_SLOT), !s->panel->closed);
    if (widget_clicked(toggle) || took_key(f, 'J', 0) || took_key(f, 'J', MODIFIER_CONTROL))
        send_command(f, command_of(show_panel, .open = s->panel->closed));
    offer_ledger(f, root);
    widget_set_enabled(log_off, c->pending != PENDING_LOGOFF);
    widget_set_text(log_off, c->pending == PENDING_LOGOFF ? "Logging off…" : "Log off");
    if (widget_clicked(log_off)) send_command(f, command_of(logoff, 0));
}

static void run_world(frame *f, element *root, void *memory) {
    world_screen *own = memory;
    run_bar(f, root);
    run_pinned(f, element_find(root, PINNED));
    run_objects(f, root, &own->objects);
    run_chat(f, root, &own->chat);
}

static void release_world(void *memory) {
    world_screen *own = memory;
    arena_free(&own->objects.memory);
    chat_box_free(&own->chat);
}

const controller world_controller = {sizeof(world_screen), run_world, release_world};
