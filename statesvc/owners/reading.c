// Owns the letter, book or sign that is being read.
#include <string.h>

#include "statesvc/owners/entry.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/world.h"

static void open_book(machine *m, const book_opened_event *book) {
    const world_object *object = world_find_object(m, book->id);
    state_set(m->state, PART_reading,
              &(reading_state){.id = book->id,
                               .opened_at = m->entry->at,
                               .title = object ? object->name : "",
                               .inscription = book->inscription,
                               .scribe = book->scribe,
                               .pages = {book->pages.items, book->pages.count}});
}

static void fill_in_page(machine *m, const book_page_read_event *read) {
    const reading_state *book = m->state->reading;
    if (read->id != book->id || read->number >= book->pages.count) return;
    book_page *pages = arena_take(&m->scratch, book->pages.count, sizeof *pages);
    memcpy(pages, book->pages.items, book->pages.count * sizeof *pages);
    pages[read->number] = read->page;
    STATE_EDIT(m->state, reading, next.pages.items = pages, next.page = read->number);
}

static void turn_to(machine *m, uint32_t page) {
    if (page < m->state->reading->pages.count)
        STATE_EDIT(m->state, reading, next.page = page);
    else
        entry_refuse(m, REFUSAL_NOT_FOUND, "there is no such page");
}

static void reset(machine *m) { state_clear(m->state, PART_reading); }

static bool has_left_sign(const machine *m) {
    const world_object *sign = world_find_object(m, m->state->reading->id);
    return sign && sign->place.cell && world_has_left(m, &sign->place);
}

static void apply(machine *m, const message *entry) {
    if (m->state->reading->id && has_left_sign(m)) reset(m);
    switch (entry->type) {
    case COMMAND_read_page: turn_to(m, entry->read_page->page); break;
    case COMMAND_close_reading: reset(m); break;
    case EVENT_book_opened:
        if (phase_in_world(m)) open_book(m, entry->book_opened);
        break;
    case EVENT_book_page_read: fill_in_page(m, entry->book_page_read); break;
    default: break;
    }
}

const owner reading_owner = {.apply = apply, .reset = reset};
