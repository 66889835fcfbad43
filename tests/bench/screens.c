// The interface's work for one frame, from state and input to the draw list, beside that of an empty world.
#include "uiproc/screens/ui.h"

#include "bench.h"
#include "common/base/random.h"
#include "common/dat/set.h"
#include "common/rules/creation.h"
#include "common/rules/plan_sheet.h"
#include "common/rules/quest_flags.h"
#include "proto/bus/codes.h"
#include "tests/support/ledger.h"
#include "tests/support/support.h"

static const uint32_t PLAYER = 0x50000001, CELL = 0xA9B40019;
enum { CHAT_LINES = 1000, FRAMES = 101 };
enum { BOARD_CONTRACTS = 100, BOARD_FLAGS = 2000, BOARD_OPENINGS = 11 };

typedef struct {
    ui *ui;
    app_state *state;
    rng random;
    size_t size;
    uint32_t serial;
    input_event event; // what the next frame is given
} workload;

static font_library *fonts;
static uint64_t seed;
static double empty_frame;

static workload workload_open(size_t size) {
    workload s = {.ui = ui_new(&(ui_desc){.fonts = fonts, .paints_in_background = true}),
                  .state = state_new(),
                  .random = {seed + size},
                  .size = size};
    file_path data = path_of_sample_data();
    STATE_EDIT(s.state, connection, next.phase = PHASE_WORLD, next.dat_dir = data.text, next.server = "Bench",
               next.live = true);
    STATE_EDIT(s.state, player, next.id = PLAYER, next.place = (place){CELL, 96, 96, .qw = 1});
    return s;
}

static void workload_close(workload *s) {
    ui_free(s->ui);
    state_free(s->state);
}

// In microseconds.
static double time_frame(workload *s) {
    seconds start = clock_now();
    ui_input input = {s->state,
                      .connected = true,
                      .now = start,
                      .width = UI_DEFAULT_WIDTH,
                      .height = UI_DEFAULT_HEIGHT,
                      .scale = 1,
                      .events = &s->event,
                      .event_count = s->event.kind == INPUT_WHEEL || s->event.kind == INPUT_KEY};
    bench_keep(ui_run(s->ui, &input).list->count);
    return (clock_now() - start) * 1e6;
}

// The median frame after `change`, which may be NULL.
static double time_frames(workload *s, void (*change)(workload *)) {
    samples times = {0};
    time_frame(s);
    for (int i = 0; i < FRAMES; i++) {
        if (change) change(s);
        samples_add(&times, time_frame(s));
    }
    s->event = (input_event){0};
    double median = samples_at(&times, 0.5);
    samples_free(&times);
    return median;
}

static void report(const workload *s, const char *before, const char *after, double microseconds) {
    arena memory = {0};
    bench_print((bench_row){arena_format(&memory, "UI frame: %s %zu %s", before, s->size, after),
                            microseconds, "µs", empty_frame, "an empty world"});
    arena_free(&memory);
}

static void hold_contracts(workload *s, size_t count) {
    for (uint32_t id = 1; id <= count; id++)
        state_put(s->state, PART_contracts,
                  &(held_contract){id, .stage = 1 + rng_below(&s->random, 6),
                                   .repeats_in = 60 + rng_below(&s->random, 90000), .arrived = clock_now()});
}

static const char *next_search(workload *s) {
    static const char *const TYPED[] = {"e", "er", "of", "o", "the"};
    s->serial++;
    return TYPED[s->serial % COUNT_OF(TYPED)];
}

static void search(workload *s) { STATE_EDIT(s->state, panel, next.search = next_search(s)); }

static void sort(workload *s) {
    uint32_t click = s->serial;
    s->serial++;
    STATE_EDIT(s->state, panel, next.search = "", next.order = click / 2 % 2, next.descending = click % 2);
}

static void bench_contracts(size_t count) {
    workload s = workload_open(count);
    hold_contracts(&s, count);
    report(&s, "showing", "contracts", time_frames(&s, NULL));
    report(&s, "searching", "contracts", time_frames(&s, search));
    report(&s, "sorting", "contracts", time_frames(&s, sort));
    workload_close(&s);
}

static void scroll_at(workload *s, point at) { s->event = (input_event){INPUT_WHEEL, at, .wheel.y = -3}; }
static void scroll(workload *s) { scroll_at(s, (point){400, 250}); }
static void scroll_nearby(workload *s) { scroll_at(s, (point){120, 250}); }

static void walk(workload *s) { STATE_EDIT(s->state, player, next.place.x += 0.3); }

static void bench_objects(size_t count) {
    workload s = workload_open(count);
    for (uint32_t id = 1; id <= count; id++) {
        place at = {CELL, rng_unit(&s.random) * 192, rng_unit(&s.random) * 192};
        state_put(s.state, PART_objects,
                  &(world_object){id, "Drudge Skulker", rng_below(&s.random, 5), at, .stack = 1});
    }
    report(&s, "scrolling", "objects", time_frames(&s, scroll_nearby));
    report(&s, "walking among", "objects", time_frames(&s, walk));
    workload_close(&s);
}

// A quarter are contracts. Each has one of the sample data's icons.
static world_object random_item(workload *s, uint32_t id, arena *memory) {
    static const char *const KINDS[] = {"Contract for the Lost", "Iron Salvage of", "Healing Kit of",
                                        "Long Sword of"};
    const uint32_t first_icon = 0x0600F000, icons = 30;
    uint32_t kind = rng_below(&s->random, COUNT_OF(KINDS));
    return (world_object){.id = id,
                          .name =
                              arena_format(memory, "%s Number %u", KINDS[kind], rng_below(&s->random, 5000)),
                          .stack = 1,
                          .item_type = kind ? ITEM_TYPE_MELEE_WEAPON : ITEM_TYPE_GEM,
                          .icon = first_icon + rng_below(&s->random, icons),
                          .traits.value = 1 + rng_below(&s->random, 9000)};
}

static void move_creature(workload *s) {
    s->serial++;
    state_put(s->state, PART_objects,
              &(world_object){
                  UINT32_MAX, "Drudge Skulker", OBJECT_CREATURE, {CELL, s->serial % 192, 9}, .stack = 1});
}

static void search_items(workload *s) {
    STATE_EDIT(s->state, inventory_view, next.filter.search = next_search(s));
}
static void search_wares(workload *s) {
    STATE_EDIT(s->state, shop_view, next.filter.search = next_search(s));
}

// Both of these match every name, so that all the rows are sorted anew.
static const char *next_blank_search(workload *s) {
    s->serial++;
    return s->serial % 2 ? "" : " ";
}

static void sort_items(workload *s) {
    STATE_EDIT(s->state, inventory_view, next.filter.search = next_blank_search(s));
}
static void sort_wares(workload *s) {
    STATE_EDIT(s->state, shop_view, next.filter.search = next_blank_search(s));
}

static void bench_items(size_t count) {
    workload s = workload_open(count);
    arena memory = {0};
    for (uint32_t id = 1; id <= count; id++) {
        world_object item = random_item(&s, id, &memory);
        item.container = PLAYER;
        state_put(s.state, PART_objects, &item);
    }
    report(&s, "showing", "items", time_frames(&s, NULL));
    report(&s, "a creature moving beside", "items", time_frames(&s, move_creature));
    report(&s, "searching", "items", time_frames(&s, search_items));
    report(&s, "sorting", "items", time_frames(&s, sort_items));
    arena_free(&memory);
    workload_close(&s);
}

static void bench_wares(size_t count) {
    workload s = workload_open(count);
    arena memory = {0};
    ware *wares = arena_take(&memory, count, sizeof *wares);
    for (uint32_t i = 0; i < count; i++)
        wares[i] = (ware){.stock = WARE_STOCK_ENDLESS, .item = random_item(&s, i + 1, &memory)};
    state_set(
        s.state, PART_shop,
        &(shop_state){
            .vendor = 1, .opened_at = 1, .name = "Broker", .terms.charges_rate = 1, .wares = {wares, count}});
    STATE_EDIT(s.state, shop_view, next.selected = count / 2);
    report(&s, "showing", "wares", time_frames(&s, NULL));
    report(&s, "a creature moving beside", "wares", time_frames(&s, move_creature));
    report(&s, "searching", "wares", time_frames(&s, search_wares));
    STATE_EDIT(s.state, shop_view, next.filter.order = WARES_BY_NAME);
    report(&s, "searching", "sorted wares", time_frames(&s, search_wares));
    report(&s, "sorting", "wares", time_frames(&s, sort_wares));
    arena_free(&memory);
    workload_close(&s);
}

static void add_chat_line(workload *s) {
    char text[1024] = {0};
    for (size_t i = 0; i < s->size; i++)
        text[i] = rng_below(&s->random, 6) ? (char)('a' + rng_below(&s->random, 26)) : ' ';
    const chat_link name = {0, 4, "Wren"};
    s->serial++;
    state_put(s->state, PART_chat, &(chat_line){s->serial, CHAT_SPEECH, .text = text, .links = {&name, 1}});
    if (s->serial > CHAT_LINES) state_remove(s->state, PART_chat, s->serial - CHAT_LINES);
}

static void bench_chat(size_t letters) {
    workload s = workload_open(letters);
    for (int i = 0; i < CHAT_LINES; i++) add_chat_line(&s);
    report(&s, "a new line after 1,000 of", "letters", time_frames(&s, add_chat_line));
    workload_close(&s);
}

static void list_flags(workload *s) {
    for (uint32_t i = 0; i < BOARD_FLAGS; i++) {
        file_path name = path_format("flag%u", i);
        state_put(s->state, PART_flags,
                  &(quest_flag){.key = quest_flags_key(s->state, name.text),
                                .name = name.text,
                                .description = "A step is done",
                                .count = 1,
                                .changed_at = floor(clock_wall()),
                                .maximum = -1,
                                .wait = 72000});
    }
    STATE_EDIT(s->state, quests, next.listed = clock_now());
}

static void fill_ledger(workload *s) {
    failure why;
    dat_set *data = dat_set_open(s->state->connection->dat_dir, &why);
    require_ok(data, why);
    list_flags(s);
    for (uint32_t id = 1; id <= s->size; id++) {
        arena memory = {0};
        file_path name = path_format("Wren %u", id);
        hold_contracts(s, BOARD_CONTRACTS);
        STATE_EDIT(s->state, connection, next.character = id, next.character_name = name.text);
        store_in_ledger(s->state, dat_get_contracts(data, NULL));
        write_flags_request flags = ledger_flags_update_of(s->state, dat_get_contracts(data, NULL), &memory);
        require_ok(ledger_store_flags(&(ledger_writer){0}, &flags, &why), why);
        arena_free(&memory);
    }
    dat_set_close(data);
}

// Each opening reads the ledger anew.
static void report_opening(workload *s, const char *what, board_tab tab, board_layout layout) {
    samples times = {0};
    STATE_EDIT(s->state, board, next.tab = tab, next.layout = layout, next.search = "");
    for (int i = 0; i < BOARD_OPENINGS; i++) {
        STATE_EDIT(s->state, view, next.ledger_open = false);
        time_frame(s);
        STATE_EDIT(s->state, view, next.ledger_open = true);
        samples_add(&times, time_frame(s));
    }
    report(s, what, "characters", samples_at(&times, 0.5));
    samples_free(&times);
}

static void search_board(workload *s) {
    STATE_EDIT(s->state, board, next.search = s->serial % 2 ? "e" : "wren 1");
    s->serial++;
}

static void bench_board(size_t characters) {
    scratch_home();
    workload s = workload_open(characters);
    fill_ledger(&s);
    report_opening(&s, "opening the board's list of", BOARD_TAB_QUESTS, BOARD_AS_LIST);
    report(&s, "scrolling the list of", "characters", time_frames(&s, scroll));
    report_opening(&s, "opening the board's grid of", BOARD_TAB_QUESTS, BOARD_AS_GRID);
    report(&s, "scrolling the grid of", "characters", time_frames(&s, scroll));
    report(&s, "searching the grid of", "characters", time_frames(&s, search_board));
    report_opening(&s, "opening the catalogue among", BOARD_TAB_CATALOGUE, BOARD_AS_LIST);
    report_opening(&s, "opening 2,000 flags among", BOARD_TAB_FLAGS, BOARD_AS_LIST);
    workload_close(&s);
}

// Page Up and Page Down move the focused slider by 5 levels.
static void slide_level(workload *s) {
    s->serial++;
    s->event = (input_event){.kind = INPUT_KEY, .key = s->serial / 50 % 2 ? KEY_PAGE_DOWN : KEY_PAGE_UP};
    STATE_EDIT(s->state, plan_view, next.level = s->serial / 50 % 2 ? next.level - 5 : next.level + 5);
}

// Stages of ranks in each attribute and vital, up to level 250, beside a second build with the same.
static void bench_plan(size_t steps) {
    workload s = workload_open(steps);
    creation_rules rules;
    arena memory = {0};
    failure why;
    dat_set *data = dat_set_open(s.state->connection->dat_dir, &why);
    require_ok(data && creation_rules_load(&rules, data, &why), why);
    creation_draft draft = draft_roll(&rules, 0, &s.random);
    plan_sheet start = plan_sheet_start(&rules, &draft);
    for (uint32_t i = 0; i < steps; i++) {
        const character_stat *stat = &start.stats[i % PLAN_FIRST_SKILL];
        uint32_t level = 20 + (uint32_t)(i * 230 / steps);
        plan_put(&draft.plan, (plan_step){level, plan_ranks_kind(stat->kind), stat->id, level / 2}, &memory,
                 NULL);
    }
    STATE_EDIT(s.state, connection, next.phase = PHASE_CREATE);
    STATE_EDIT(s.state, creation, next.draft = draft);
    STATE_EDIT(s.state, plan_view, next.open = true, next.level = 15, next.compared = "Other",
               next.other = draft);
    report(&s, "moving the level slider over", "steps", time_frames(&s, slide_level));
    arena_free(&memory);
    dat_set_close(data);
    workload_close(&s);
}

int main(void) {
    failure why;
    fonts = font_library_open(&why);
    require_ok(fonts, why);
    seed = bench_seed();
    workload empty = workload_open(0);
    empty_frame = time_frames(&empty, NULL);
    workload_close(&empty);
    for (size_t times = 1; times <= 10; times *= 10) {
        bench_contracts(100 * times);
        bench_objects(2000 * times);
        bench_items(1000 * times);
        bench_wares(2000 * times);
        bench_chat(60 * times);
        bench_board(50 * times);
        bench_plan(100 * times);
    }
    font_library_close(fonts);
    return 0;
}
