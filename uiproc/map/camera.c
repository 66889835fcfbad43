#include "uiproc/map/camera.h"

waypoint map_waypoint_at(uint32_t cell, world_vec at) {
    if (world_is_indoors(cell)) {
        world_vec local = vec_sub(at, world_block_offset(0, cell));
        return (waypoint){.cell = cell, .x = local.x, .y = local.y, .z = local.z};
    }
    world_position outdoors = world_outdoors_at(0, at);
    return (waypoint){.cell = outdoors.cell, .x = outdoors.x, .y = outdoors.y, .z = outdoors.z};
}

map_projection map_projection_of(const map_camera *camera, rect area, double ratio) {
    double turn = camera->heading * M_PI / 180;
    return (map_projection){.center = camera->center,
                            .middle = rect_center(area),
                            .scale = camera->scale / ratio,
                            .sine = sin(turn),
                            .cosine = cos(turn)};
}

world_box map_box_in_view(const map_projection *p, rect area) {
    world_vec corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = map_unproject(p, (point){area.x + (i & 1 ? area.w : 0), area.y + (i & 2 ? area.h : 0)});
    world_box box = box_of_points(corners, COUNT_OF(corners));
    box.min.z = -INFINITY;
    box.max.z = INFINITY;
    return box;
}

void map_camera_fit(map_camera *camera, world_box box, rect area, double least_scale) {
    camera->center.x = (box.min.x + box.max.x) / 2;
    camera->center.y = (box.min.y + box.max.y) / 2;
    camera->heading = 0;
    double needed =
        fmax((box.max.x - box.min.x) / fmax(area.w, 1), (box.max.y - box.min.y) / fmax(area.h, 1));
    camera->scale = fmin(fmax(needed, least_scale), MAP_GREATEST_SCALE);
}

// Narrows the part of a line that lies from `low` to `high` along one axis.
static void clip_axis(double start, double change, double low, double high, double part[2]) {
    if (change == 0) {
        if (start < low || start > high) part[1] = -1;
        return;
    }
    double a = (low - start) / change, b = (high - start) / change;
    part[0] = fmax(part[0], fmin(a, b));
    part[1] = fmin(part[1], fmax(a, b));
}

bool map_clip_line(point *from, point *to, rect area) {
    if (rect_contains(area, *from) && rect_contains(area, *to)) return true;
    point a = *from;
    double right = (double)to->x - a.x, down = (double)to->y - a.y, part[2] = {0, 1};
    if (!isfinite(right + down)) return false;
    clip_axis(a.x, right, area.x, area.x + area.w, part);
    clip_axis(a.y, down, area.y, area.y + area.h, part);
    if (part[0] > part[1]) return false;
    *from = (point){(float)(a.x + right * part[0]), (float)(a.y + down * part[0])};
    *to = (point){(float)(a.x + right * part[1]), (float)(a.y + down * part[1])};
    return true;
}
