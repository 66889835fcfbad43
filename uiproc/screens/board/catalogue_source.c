#include "uiproc/screens/board/catalogue_source.h"

#include "common/dat/locate.h"
#include "uiproc/screens/board/words.h"

// The folder that a login to this server would use. One that is offered, as the practice realm is, has its
// own.
static bool find_data_folder(frame *f, const char *server, file_path *folder) {
    const app_state *s = f->state;
    const char *named = strcmp(server, s->connection->server) == 0 ? s->connection->dat_dir : "";
    EACH (const server_entry, offered, s->setup->offered)
        if (!*named && strcmp(offered->name, server) == 0) named = offered->dat_dir;
    if (!*named) named = s->setup->dat_dir;
    if (*named) {
        *folder = path_format("%s", named);
        return true;
    }
    settings saved;
    settings_load(&saved, f->memory, NULL); // the login screen reports its mistakes
    return dat_locate(saved.dat_dir, folder, NULL);
}

static void open_data(frame *f, catalogue_source *source, const char *server) {
    if (source->server && strcmp(source->server, server) == 0) return;
    dat_set_close(source->data);
    free(source->server);
    source->server = memory_copy_text(server);
    file_path folder;
    source->data = find_data_folder(f, server, &folder) ? dat_set_open(folder.text, NULL) : NULL;
}

// A ledger's time as the seconds left that a server would have sent.
static seconds left_until(seconds deadline, seconds now) { return deadline > 0 ? deadline - now : 0; }

static app_state *state_from_ledger(frame *f, const board_character *c) {
    app_state *s = state_new();
    STATE_EDIT(s, connection, next.live = true, next.phase = PHASE_WORLD, next.server = c->server,
               next.character = c->id);
    seconds now = words_wall_time(f);
    ledger held = ledger_read_character(c->server, c->id, now, f->memory);
    EACH (const ledger_row, row, held)
        state_put(s, PART_contracts,
                  &(held_contract){.id = row->id,
                                   .stage = row->stage,
                                   .done_in = left_until(row->done_at, now),
                                   .repeats_in = left_until(row->repeats_at, now),
                                   .arrived = f->now});
    return s;
}

static void forget_character(catalogue_source *source) {
    if (source->absent) state_free(source->absent);
    source->absent = NULL;
    arena_reset(&source->memory);
}

bool catalogue_source_load(frame *f, catalogue_source *source, const board_subject *subject, failure *why) {
    forget_character(source);
    if (!subject->in_play) {
        open_data(f, source, subject->character.server);
        source->absent = state_from_ledger(f, &subject->character);
    }
    return catalog_load(source->absent ? source->absent : f->state, &source->stored, &source->memory, why);
}

void catalogue_source_free(catalogue_source *source) {
    forget_character(source);
    arena_free(&source->memory);
    dat_set_close(source->data);
    free(source->server);
}

catalog_desc catalogue_source_describe(const frame *f, const catalogue_source *source) {
    catalog_desc desc = {
        .state = f->state, .stored = &source->stored, .table = frame_contract_table(f), .now = f->now};
    if (!source->absent) return desc;
    desc.state = source->absent;
    desc.table = source->data ? dat_get_contracts(source->data, NULL) : NULL;
    return desc;
}
