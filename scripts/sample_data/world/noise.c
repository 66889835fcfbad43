// Value noise and cellular noise.
#include "scripts/sample_data/world/noise.h"

#include "common/base/random.h"
#include "scripts/sample_data/writer/image.h"

float noise_at(int x, int y, uint32_t seed) {
    rng point = {(uint64_t)seed << 40 ^ (uint64_t)(uint32_t)x << 20 ^ (uint32_t)y};
    return (float)rng_unit(&point);
}

static int wrapped(int n, int period) { return (n % period + period) % period; }

float noise_smooth(float u, float v, int across, int down) {
    float x = u * (float)across, y = v * (float)down, left = floorf(x), top = floorf(y);
    int x0 = wrapped((int)left, across), y0 = wrapped((int)top, down);
    int x1 = (x0 + 1) % across, y1 = (y0 + 1) % down;
    uint32_t seed = (uint32_t)(across + down);
    float t = smoothstep(0, 1, x - left);
    return lerp(lerp(noise_at(x0, y0, seed), noise_at(x1, y0, seed), t),
                lerp(noise_at(x0, y1, seed), noise_at(x1, y1, seed), t), smoothstep(0, 1, y - top));
}

float noise_clouds(float u, float v, int bumps) {
    return 0.5f * noise_smooth(u, v, bumps, bumps) + 0.3f * noise_smooth(u, v, 2 * bumps, 2 * bumps) +
           0.2f * noise_smooth(u, v, 4 * bumps, 4 * bumps);
}

noise_cell noise_cells(float u, float v, int count) {
    float x = u * (float)count, y = v * (float)count, second = INFINITY;
    noise_cell nearest = {.distance = INFINITY};
    for (int i = (int)x - 1; i <= (int)x + 1; i++) {
        for (int j = (int)y - 1; j <= (int)y + 1; j++) {
            // One draw gives the point's place and its value, from different digits.
            float draw = noise_at(wrapped(i, count), wrapped(j, count), 1), finer = fmodf(draw * 64, 1);
            float right = x - (float)i - 0.1f - 0.8f * draw, down = y - (float)j - 0.1f - 0.8f * finer;
            float distance = sqrtf(right * right + down * down);
            second = fminf(second, fmaxf(distance, nearest.distance));
            if (distance < nearest.distance)
                nearest = (noise_cell){.distance = distance, .down = down, .value = fmodf(finer * 64, 1)};
        }
    }
    nearest.margin = second - nearest.distance;
    return nearest;
}
