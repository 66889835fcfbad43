#include "uiproc/screens/select_figure.h"

#include "common/dat/set.h"
#include "common/rules/looks.h"
#include "common/store/ledger_looks.h"

static void read_looks(select_figure *self, const frame *f, uint32_t character_id) {
    arena_reset(&self->memory);
    ledger_looks_read(f->state->connection->server, character_id, &self->seen, &self->memory, NULL);
    dat_set *data = skin_data(f->skin);
    if (!data || !dat_set_has(data, self->seen.model.setup)) self->seen.model.setup = 0;
    self->body = (appearance){0};
    if (self->seen.model.setup)
        looks_find_body(dat_get_chargen(data, NULL), self->seen.model.setup, &self->body);
    self->table = (turntable){.idle_since = f->now};
}

void select_figure_run(select_figure *self, frame *f, element *root, uint32_t character_id) {
    element *viewport = frame_find(f, root, SELECT_FIGURE);
    if (!viewport) return;
    if (character_id != self->seen.id) read_looks(self, f, character_id);
    widget_set_visible(viewport, self->seen.model.setup);
    if (widget_is_visible(viewport)) figure_viewport_run(f, viewport, &self->table, &self->body, &self->seen);
}

void select_figure_free(select_figure *self) { arena_free(&self->memory); }
