#include "statesvc/route_job.h"

#include "common/rules/obstacles.h"
#include "common/rules/place.h"

void route_cache_close(route_cache *cache) {
    route_planner_free(cache->planner);
    world_close(cache->geometry);
    free(cache->folder);
    *cache = (route_cache){0};
}

static bool open_cache(route_cache *cache, const char *folder, failure *why) {
    if (cache->folder && strcmp(cache->folder, folder) == 0) return true;
    route_cache_close(cache);
    cache->geometry = world_open(folder, why);
    if (!cache->geometry) return false;
    cache->folder = memory_copy_text(folder);
    cache->planner = route_planner_new(cache->geometry);
    return true;
}

route_job *route_job_new(const app_state *s, game_data *data) {
    const route_state *wanted = s->route;
    route_job *job = memory_allocate(1, sizeof *job);
    job->number = wanted->number;
    job->folder = arena_format(&job->memory, "%s", s->connection->dat_dir);
    job->model = s->player->model;
    obstacle_set around = obstacles_of_route(s, game_data_get(data, job->folder, NULL), &job->memory);
    job->request =
        (route_request){.from = place_position(&wanted->from),
                        .to = place_position(&wanted->to.place),
                        .reach = wanted->to.reach,
                        .any_height = wanted->to.any_height,
                        .walker = {.obstacles = around.solids.items, .obstacle_count = around.solids.count},
                        .keep_outs = around.keep_outs.items,
                        .keep_out_count = around.keep_outs.count,
                        .cancel = &job->cancel};
    return job;
}

void route_job_free(route_job *job) {
    if (!job) return;
    arena_free(&job->memory);
    free(job);
}

void route_job_run(route_job *job, route_cache *cache) {
    failure why = {""};
    route found = {0};
    route_outcome outcome = ROUTE_NO_GEOMETRY;
    if (open_cache(cache, job->folder, &why)) {
        job->request.walker.body = world_body_of(cache->geometry, job->model.setup, job->model.scale);
        outcome = route_plan(cache->planner, &job->request, &found, &why);
    }
    waypoint *points = arena_take(&job->memory, found.points.count, sizeof *points);
    for (size_t i = 0; i < found.points.count; i++) {
        world_position at = found.points.items[i];
        points[i] = (waypoint){.cell = at.cell, .x = at.x, .y = at.y, .z = at.z};
    }
    job->answer = (route_planned_event){
        .number = job->number,
        .points = {points, found.points.count},
        .metres = found.metres,
        .error = arena_format(&job->memory, "%s", outcome == ROUTE_FOUND ? "" : why.text),
        .no_way = outcome == ROUTE_NO_WAY || outcome == ROUTE_TOO_FAR};
    route_free(&found);
}
