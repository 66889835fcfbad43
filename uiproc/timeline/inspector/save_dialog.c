// The dialog that saves the range, and then runs it as a test if it expects anything.
#include "common/base/files.h"
#include "uiproc/tester/results.h"
#include "uiproc/timeline/inspector/parts.h"

static void forget_warning(inspector *in) {
    in->warned_of_file = false;
    widget_set_text(part_find(in, SAVE_ERROR), "");
}

// "bug-120-127.jsonl", in the working folder.
static const char *suggested_name(inspector *in) {
    const timeline *t = in->timeline;
    const char *name = t->desc.path && t->modified ? timeline_name(t) : "cut";
    const char *ending = strrchr(name, '.');
    int length = (int)(ending ? (size_t)(ending - name) : strlen(name));
    return arena_format(&in->memory, "%.*s-%u-%u.jsonl", length, name,
                        timeline_entry(t, in->range.first)->line, timeline_entry(t, in->range.last)->line);
}

void save_dialog_open(inspector *in) {
    const cut *range = &in->range;
    size_t expected = cut_count_expectations(range);
    in->playing = false;
    forget_warning(in);
    widget_set_textf(part_find(in, SAVE_SUMMARY), "%s%s%s%s. It plays with no other file.",
                     range->first ? "The state before the range, then " : "",
                     part_count(in, range->last - range->first + 1, "entry", "entries"),
                     expected ? " and " : "",
                     expected ? part_count(in, expected, "expectation", "expectations") : "");
    widget_set_visible(part_find(in, SAVE_PRIVACY), in->timeline->kind != SOURCE_RECORDING);
    widget_set_visible(part_find(in, SAVE_DIALOG), true);
    widget_set_text(part_find(in, SAVE_PATH), suggested_name(in));
    widget_give_focus(part_find(in, SAVE_PATH));
}

static void try_as_test(inspector *in, const char *path) {
    const timeline *t = in->timeline;
    test_options options = {.dat_dir = t->dat_dir.text[0] ? t->dat_dir.text : NULL};
    test_bench bench = {.options = &options, .fonts = in->ui.fonts};
    test_result result;
    test_file_run(&bench, path, &result);
    painter_close(&bench.painter);
    if (result.passed)
        part_notify(in, false, "Saved %s. It passes as a test.", path);
    else
        part_notify(in, true, "Saved, but it fails as a test: %s",
                    results_describe(path, &result, &in->memory));
}

static bool save(inspector *in, const char *typed, failure *why) {
    if (!typed[0] || strcmp(typed, "-") == 0) return failed(why, "Give the file a name.");
    bool at_home = in->home && strncmp(typed, "~/", 2) == 0;
    file_path path = at_home ? path_format("%s%s", in->home, typed + 1) : path_format("%s", typed);
    bool replace = in->warned_of_file;
    if (!replace && file_exists(path.text)) {
        in->warned_of_file = true;
        return failed(why, "%s exists already.", typed);
    }
    if (!cut_save(&in->range, in->timeline, path.text, replace, why)) return false;
    if (cut_count_expectations(&in->range))
        try_as_test(in, path.text);
    else
        part_notify(in, false, "Saved %s.", path.text);
    return true;
}

void save_dialog_run(inspector *in) {
    element *dialog = part_find(in, SAVE_DIALOG), *path = part_find(in, SAVE_PATH);
    element *error = part_find(in, SAVE_ERROR), *confirm = part_find(in, SAVE_CONFIRM);
    if (!widget_is_visible(dialog)) return;
    bool closes = widget_clicked(part_find(in, SAVE_CANCEL)) || part_take_key(in, KEY_ESCAPE, 0);
    if (widget_edited(path)) forget_warning(in);
    failure why;
    if (widget_clicked(confirm) || widget_submitted(path)) {
        closes = save(in, widget_text(path), &why);
        if (!closes) widget_set_text(error, why.text);
    }
    widget_set_visible(error, widget_text(error)[0]);
    widget_set_text(confirm, in->warned_of_file ? "Replace" : "Save");
    widget_set_visible(dialog, !closes);
    in->key = (input_event){0}; // nothing behind it takes keys
}
