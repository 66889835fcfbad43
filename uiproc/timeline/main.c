// timeline: the program behind `arwic timeline`.
#include "common/base/files.h"
#include "common/base/options.h"
#include "common/store/settings.h"
#include "uiproc/screenshot.h"
#include "uiproc/timeline/options.h"
#include "uiproc/timeline/window_loop.h"

static bool choose_range(const timeline_options *given, const timeline *t, cut *range, failure *why) {
    const recording *r = &t->stage.recording;
    size_t first = given->from ? recording_count_through(r, given->from - 1) : 0;
    size_t end = given->until ? recording_count_through(r, given->until) : t->count;
    if (first >= end)
        return failed(why, "there is no entry among those lines; they run from %u to %u",
                      timeline_entry(t, 0)->line, timeline_entry(t, t->count - 1)->line);
    *range = (cut){.first = first, .last = end - 1};
    return true;
}

// A capture that is not whole is saved as far as it goes, and then fails, as `decode` does.
static bool save(const timeline_options *given, timeline *t, const cut *range, failure *why) {
    if (!cut_save(range, t, given->save, given->force, why)) return false;
    if (!t->warning.text[0]) return true;
    if (t->kind == SOURCE_CAPTURE) return failed(why, "%s", t->warning.text);
    failure_report("arwic", &t->warning, 0);
    return true;
}

static bool take_screenshot(const timeline_options *given, inspector *in, failure *why) {
    ui_input input = {.width = UI_DEFAULT_WIDTH, .height = UI_DEFAULT_HEIGHT, .scale = 1};
    ui_output shown = inspector_run(in, &input);
    while (shown.wake_at <= input.now) shown = inspector_run(in, &input); // until the search is done
    return screenshot_save_list(given->screenshot, shown.list, "", UI_DEFAULT_WIDTH, UI_DEFAULT_HEIGHT,
                                why) &&
           inspector_save_elements(in, given->elements, why);
}

// Takes ownership of the timeline.
static bool inspect(const timeline_options *given, inspector_desc desc, float scale, failure *why) {
    timeline *t = desc.timeline;
    desc.filter = given->filter;
    desc.selected = given->at      ? timeline_entry_at_line(t, given->at)
                    : given->until ? desc.range.last
                                   : timeline_entry_of_interest(t);
    if (!given->screenshot) return window_loop_run(desc, scale, given->elements, why);
    inspector *in = inspector_new(&desc);
    bool saved = take_screenshot(given, in, why);
    inspector_free(in);
    return saved;
}

static bool open_and_run(const timeline_options *given, const settings *chosen, const char *home,
                         font_library *fonts, failure *why) {
    timeline *t = timeline_open(&(timeline_desc){.path = given->file,
                                                 .dat_dir = given->dat_dir,
                                                 .own_dat_dir = chosen->dat_dir[0] ? chosen->dat_dir : NULL,
                                                 .fonts = fonts},
                                why);
    inspector_desc desc = {.timeline = t, .home = home};
    bool done = t && choose_range(given, t, &desc.range, why);
    if (done && !given->save) return inspect(given, desc, (float)chosen->scale, why);
    if (done) done = save(given, t, &desc.range, why);
    timeline_close(t);
    return done;
}

// The settings are read first, since the recording's screens must not see the user's files.
static bool run(const timeline_options *given, arena *memory, failure *why) {
    settings chosen;
    settings_load(&chosen, memory, why);
    const char *home =
        arena_format(memory, "%s", path_from_variable("HOME") ? path_from_variable("HOME") : "");
    file_path authority = path_format("%s/.Xauthority", home);
    if (file_exists(authority.text)) setenv("XAUTHORITY", authority.text, false);
    stage_hide_user_files();
    font_library *fonts = font_library_open(why);
    bool done = fonts && open_and_run(given, &chosen, home, fonts, why);
    font_library_close(fonts);
    return done;
}

int main(int argc, char **argv) {
    timeline_options given;
    failure why;
    if (!timeline_options_parse((const char *const *)argv + (argc > 0), &given, &why))
        return failure_report("arwic", &why, EXIT_USAGE);
    file_survive_size_limit();
    arena memory = {0};
    bool done = run(&given, &memory, &why);
    arena_free(&memory);
    return done ? EXIT_SUCCESS : failure_report("arwic", &why, EXIT_FAILURE);
}
