// Builds, runs and frees one screen or panel.
#include "uiproc/screens/controller/mount.h"

#include <stdlib.h>

void mount_clear(mount *m) {
    if (m->data && m->plan.controller->release) m->plan.controller->release(m->data);
    free(m->data);
    element_free(m->built.root);
    *m = (mount){0};
}

static bool same_plan(mount_plan a, mount_plan b) {
    return a.controller == b.controller && a.screen == b.screen && a.slot == b.slot &&
           a.instance == b.instance;
}

void mount_update(mount *m, skin *s, mount_plan plan) {
    if (same_plan(m->plan, plan)) return;
    mount_clear(m);
    if (!plan.controller) return;
    m->plan = plan;
    m->data = memory_allocate(1, plan.controller->size + 1); // the size may be 0
    m->built = skin_build(s, plan.screen);
    element_add(plan.slot, m->built.root);
}

void mount_run(mount *m, frame *f) {
    if (!m->built.root) return;
    bool is_key = f->key.kind == INPUT_KEY || f->key.kind == INPUT_TEXT;
    bool gets_key = is_key && m->has_run && !ui_root_covers(&f->host->ui_root, m->built.root);

    frame inner = *f;
    inner.screen = m->plan.screen;
    inner.features = m->built.features;
    inner.opened = !m->has_run;
    if (!gets_key) inner.key = (input_event){0};
    m->plan.controller->run(&inner, m->built.root, m->data);
    m->has_run = true;

    f->settled = inner.settled;
    if (gets_key) f->key = inner.key;
}
