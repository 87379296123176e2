// Runs a plan stage by stage over chunks whose digests stay in the first-level cache.
#include "cpu/engine.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "algo/clock.h"
#include "algo/order.h"
#include "cpu/levels.h"

constexpr int CHUNK = 256;
constexpr int BATCH_MAX = 1 << 17;

// A new job waits for the batch in hand.
constexpr double BATCH_SECONDS = 0.004;

struct item_list {
    size_t count;
    uint16_t items[CHUNK + LANES_MAX];
};

struct cpu_engine {
    struct engine base;
    const struct algorithm *algorithm;
    struct level_code code;
    struct plan plan;
    struct stage_call call;
    struct item_list sides[2]; // of the latest step
    double (*seconds)[2];      // for each step and side, while they are being timed
    size_t candidate_count;
    alignas(64) uint8_t digests[CHUNK][DIGEST_BYTES];
    uint32_t candidates[BATCH_MAX];
};

static void run_scalar(const struct step *step, enum stage side, const struct stage_call *call)
{
    const struct stage_info *stage = &STAGE_INFO[side];
    uint8_t header[PREPARED_BYTES];
    for (size_t i = 0; i < call->count; i++) {
        const uint16_t item = call->items[i];
        if (stage->nonce_offset && call->headers) {
            memset(header, 0, sizeof header);
            memcpy(header, call->headers + item * stage->input_bytes, stage->input_bytes);
            stage->prepare(header);
        } else if (stage->nonce_offset) {
            memcpy(header, call->prepared, PREPARED_BYTES);
            store_le32(header + stage->nonce_offset, call->first + item);
        }
        step_run(step, side, call->digests[item], stage->nonce_offset ? header : call->digests[item],
                 call->scratch.memory);
        memmove(call->outputs + call->output_bytes * item, call->digests[item], call->output_bytes);
    }
}

static void run_stage(struct cpu_engine *engine, const struct step *step, enum stage stage,
                      struct item_list *list)
{
    if (stage == STAGE_NONE)
        list->count = 0;
    if (list->count == 0)
        return;
    for (size_t i = list->count; i % LANES_MAX != 0; i++)
        list->items[i] = list->items[i - 1];
    engine->call.items = list->items;
    engine->call.count = list->count;
    engine->call.short_bytes = step->short_bytes;
    engine->call.scratch.bytes = step->scratch_bytes;
    if (engine->code.stages[stage])
        engine->code.stages[stage](&engine->call);
    else
        run_scalar(step, stage, &engine->call);
}

static void choose_sides(struct cpu_engine *engine, uint32_t mask, size_t count)
{
    uint16_t *set = engine->sides[0].items, *clear = engine->sides[1].items;
    size_t set_count = 0;
    if (!mask)
        for (; set_count < count; set_count++)
            set[set_count] = (uint16_t)set_count;
    // The choice is a coin toss, so each item is written to both lists rather than branched on.
    for (size_t item = 0; mask && item < count; item++) {
        set[set_count] = clear[item - set_count] = (uint16_t)item;
        set_count += (load_le32(engine->digests[item]) & mask) != 0;
    }
    engine->sides[0].count = set_count;
    engine->sides[1].count = count - set_count;
}

// To the caller's hashes or, for nullptr, to the digests.
static void send_outputs(struct cpu_engine *engine, uint8_t *hashes)
{
    engine->call.outputs = hashes ? hashes : *engine->digests;
    engine->call.output_bytes = hashes ? HASH_BYTES : DIGEST_BYTES;
}

// The last step writes to `hashes` itself, so that waiting for that memory overlaps with its work.
static void run_chunk(struct cpu_engine *engine, size_t count, uint8_t *hashes)
{
    for (size_t i = 0; i < engine->plan.count; i++) {
        const struct step *step = &engine->plan.steps[i];
        if (i == 0 || step->mask || step[-1].mask)
            choose_sides(engine, step->mask, count);
        send_outputs(engine, i + 1 == engine->plan.count ? hashes : nullptr);
        for (size_t side = 0; side < 2; side++) {
            const double start = engine->seconds ? monotonic_seconds() : 0;
            run_stage(engine, step, side ? step->otherwise : step->stage, &engine->sides[side]);
            if (engine->seconds)
                engine->seconds[i][side] += monotonic_seconds() - start;
        }
    }
}

static void keep_candidates(struct cpu_engine *engine, const struct item_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        if (top_word(engine->digests[list->items[i]]) <= engine->plan.target_word)
            engine->candidates[engine->candidate_count++] = engine->call.first + list->items[i];
}

static size_t chunk_size(size_t left)
{
    return left < CHUNK ? left : CHUNK;
}

// Whether each step after the first hashes the whole digest again, by the same primitive.
static bool only_repeats(const struct plan *plan)
{
    for (const struct step *step = plan->steps + 1; step < plan->steps + plan->count; step++)
        if (step->mask || !stage_repeats(plan->steps[0].stage, step->stage))
            return false;
    return true;
}

static bool search_in_registers(struct cpu_engine *engine, const struct batch *batch)
{
    const struct plan *plan = &engine->plan;
    if (plan->count > SEARCH_STEPS_MAX || engine->seconds)
        return false;
    void (*search)(struct search_call *) = engine->code.searches[plan->steps[0].stage][plan->count - 1];
    if (!search || !only_repeats(plan))
        return false;
    struct search_call call = {plan->header, batch->first, batch->count, plan->target_word,
                               engine->candidates};
    search(&call);
    engine->candidate_count = (size_t)(call.candidates_end - engine->candidates);
    return true;
}

static bool submit(struct engine *base, const struct batch *batch, struct error *)
{
    struct cpu_engine *engine = (struct cpu_engine *)base;
    plan_search(&engine->plan, engine->algorithm, batch->header, batch->target);
    if (search_in_registers(engine, batch))
        return true;
    engine->call.headers = nullptr;
    engine->candidate_count = 0;
    for (uint32_t done = 0; done < batch->count; done += CHUNK) {
        engine->call.first = batch->first + done;
        run_chunk(engine, chunk_size(batch->count - done), nullptr);
        keep_candidates(engine, &engine->sides[0]);
        keep_candidates(engine, &engine->sides[1]);
    }
    return true;
}

static bool collect(struct engine *base, uint32_t **candidates, size_t *count, struct error *)
{
    struct cpu_engine *engine = (struct cpu_engine *)base;
    *candidates = engine->candidates;
    *count = engine->candidate_count;
    return true;
}

// Sets stages[place][item] to what that header runs at that place of its order.
static void read_orders(uint16_t stages[][CHUNK], const struct algorithm *algorithm, const uint8_t *headers,
                        size_t count)
{
    struct step steps[ORDER_STEPS_MAX];
    size_t length = 0;
    for (size_t item = 0; item < count; item++) {
        const uint8_t *header = headers + item * algorithm->header_bytes;
        if (item == 0 || !algorithm_same_order(algorithm, header, header - algorithm->header_bytes))
            length = order_steps(steps, algorithm->order, header);
        for (size_t place = 0; place < length; place++)
            stages[place][item] = (uint16_t)steps[place].stage;
    }
}

// Each header may have its own order. Those that have the same stage at the same place share its vectors.
static void run_orders(struct cpu_engine *engine, size_t count)
{
    uint16_t stages[ORDER_STEPS_MAX][CHUNK] = {{STAGE_NONE}};
    struct item_list *list = engine->sides;
    send_outputs(engine, nullptr);
    read_orders(stages, engine->algorithm, engine->call.headers, count);
    for (size_t place = 0; place < ORDER_STEPS_MAX; place++) {
        bool has_run[STAGE_COUNT] = {[STAGE_NONE] = true};
        for (size_t first = 0; first < count; first++) {
            const struct step step = {.stage = stages[place][first]};
            if (has_run[step.stage])
                continue;
            has_run[step.stage] = true;
            list->count = 0;
            for (size_t item = first; item < count; item++) {
                list->items[list->count] = (uint16_t)item;
                list->count += stages[place][item] == step.stage;
            }
            run_stage(engine, &step, step.stage, list);
        }
    }
}

static bool hash(struct engine *base, uint8_t *hashes, const uint8_t *headers, size_t count, struct error *)
{
    struct cpu_engine *engine = (struct cpu_engine *)base;
    struct algorithm fixed_part = *engine->algorithm;
    fixed_part.order = nullptr;
    plan_every_hash(&engine->plan, &fixed_part, headers);
    for (size_t done = 0; done < count; done += CHUNK) {
        const size_t size = chunk_size(count - done);
        engine->call.headers = headers + done * fixed_part.header_bytes;
        if (engine->algorithm->order)
            run_orders(engine, size);
        run_chunk(engine, size, hashes + done * HASH_BYTES);
        for (size_t i = 0; engine->plan.count == 0 && i < size; i++)
            memcpy(hashes + (done + i) * HASH_BYTES, engine->digests[i], HASH_BYTES);
    }
    return true;
}

static bool time_stages(struct engine *base, const struct batch *batch, struct stage_time *times,
                        size_t *count, struct error *error)
{
    constexpr int REPEATS = 50;
    struct cpu_engine *engine = (struct cpu_engine *)base;
    double seconds[PLAN_STEPS_MAX][2] = {};
    engine->seconds = seconds;
    for (int i = 0; i < REPEATS; i++)
        submit(base, batch, error);
    engine->seconds = nullptr;
    *count = 0;
    for (size_t i = 0; i < 2 * engine->plan.count; i++) {
        const struct step *step = &engine->plan.steps[i / 2];
        const enum stage stage = i % 2 ? step->otherwise : step->stage;
        if (stage != STAGE_NONE)
            times[(*count)++] = (struct stage_time){STAGE_INFO[stage].name,
                                                    seconds[i / 2][i % 2] * 1e9 / REPEATS / batch->count};
    }
    return true;
}

// Takes the best of a few tries, as the thread may lose the processor in any of them.
static uint32_t choose_batch_size(struct cpu_engine *engine)
{
    struct batch trial = {.count = engine->call.scratch.memory ? LANES_MAX : CHUNK};
    benchmark_header(trial.header);
    double trials = 1;
    for (int i = 0; i < 3; i++) {
        const double start = monotonic_seconds();
        submit(&engine->base, &trial, nullptr);
        const double fit = BATCH_SECONDS / (monotonic_seconds() - start);
        trials = fit > trials ? fit : trials;
    }
    return trials * trial.count < BATCH_MAX ? (uint32_t)trials * trial.count : BATCH_MAX;
}

// Reads from the scratch are random, so small pages would each cost a miss in the TLB.
static void *allocate_scratch(size_t bytes)
{
    const size_t huge_page = 2 << 20, size = (bytes + huge_page - 1) / huge_page * huge_page;
    void *memory = aligned_alloc(huge_page, size);
    if (memory)
        madvise(memory, size, MADV_HUGEPAGE);
    return memory;
}

static struct engine *open_engine(const struct device *device, const struct algorithm *algorithm,
                                  const struct tuning *, struct error *error)
{
    const size_t scratch_bytes = LANES_MAX * algorithm_scratch_bytes(algorithm);
    void *scratch = scratch_bytes ? allocate_scratch(scratch_bytes) : nullptr;
    struct cpu_engine *engine = aligned_alloc(alignof(struct cpu_engine), sizeof *engine);
    if (!engine || (scratch_bytes && !scratch)) {
        failure(error, "out of memory: %s needs %zu KiB a thread, so try fewer with -t", algorithm->name,
                (scratch_bytes + sizeof *engine) >> 10);
        free(engine);
        free(scratch);
        return nullptr;
    }
    memset(engine, 0, offsetof(struct cpu_engine, candidates));
    engine->algorithm = algorithm;
    engine->call = (struct stage_call){
        .digests = engine->digests, .prepared = engine->plan.header, .scratch.memory = scratch};
    cpu_level_code(&engine->code, device->index);
    engine->base = (struct engine){.batch_size = choose_batch_size(engine), .depth = 1, .mixes_orders = true};
    return &engine->base;
}

static void close_engine(struct engine *engine)
{
    free(((struct cpu_engine *)engine)->call.scratch.memory);
    free(engine);
}

const struct backend CPU_BACKEND = {open_engine, close_engine, submit, collect, hash, time_stages};
