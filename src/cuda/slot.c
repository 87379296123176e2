#include "cuda/slot.h"

// A slot's memory holds the digests, two arrays of item lists that the steps use in turn, these counters,
// and the candidates.
struct counters {
    uint32_t listed[PLAN_STEPS_MAX][2], taken[PLAN_STEPS_MAX][2];
    uint32_t candidates;
};

CUdeviceptr slot_digest_plane(const struct slot *slot, unsigned plane)
{
    return slot->memory + 16ULL * plane * slot->digest_room;
}

static CUdeviceptr list_array(const struct slot *slot, unsigned number)
{
    return slot_digest_plane(slot, DIGEST_BYTES / 16) + number * sizeof(uint32_t) * slot->capacity;
}

static CUdeviceptr counter(const struct slot *slot, size_t member, unsigned step, unsigned side)
{
    return list_array(slot, 2) + member + (2 * step + side) * sizeof(uint32_t);
}

CUdeviceptr slot_candidates(const struct slot *slot)
{
    return counter(slot, sizeof(struct counters), 0, 0);
}

static CUdeviceptr candidate_count(const struct slot *slot)
{
    return counter(slot, offsetof(struct counters, candidates), 0, 0);
}

bool slot_open(struct slot *slot, uint32_t capacity, uint32_t digest_room, struct error *error)
{
    const size_t bytes = (size_t)digest_room * DIGEST_BYTES + (size_t)capacity * SLOT_LIST_BYTES +
                         sizeof(struct counters) + sizeof(struct findings);
    slot->capacity = capacity;
    slot->digest_room = digest_room;
    return DRIVER(error, cuMemAlloc, &slot->memory, bytes) &&
           DRIVER(error, cuMemAllocHost, (void **)&slot->findings, sizeof *slot->findings) &&
           DRIVER(error, cuEventCreate, &slot->progress, CU_EVENT_DISABLE_TIMING) &&
           DRIVER(error, cuEventCreate, &slot->finished, CU_EVENT_BLOCKING_SYNC | CU_EVENT_DISABLE_TIMING);
}

void slot_close(struct slot *slot)
{
    if (slot->progress)
        driver.cuEventDestroy(slot->progress);
    if (slot->finished)
        driver.cuEventDestroy(slot->finished);
    if (slot->findings)
        driver.cuMemFreeHost(slot->findings);
    if (slot->memory)
        driver.cuMemFree(slot->memory);
    *slot = (struct slot){};
}

static enum stage stage_of(const struct step *step, unsigned side)
{
    return side ? step->otherwise : step->stage;
}

// Of a branch's two sides, the one that is of the same kind as the launch before it goes first: a change of
// kind is a change of stream.
static void list_launches(struct slot *slot)
{
    bool had_tables = false;
    slot->launch_count = slot->launched = 0;
    for (unsigned step = 0; step < slot->plan.count; step++) {
        const unsigned first_side = stage_has_tables(slot->plan.steps[step].stage) != had_tables;
        for (unsigned i = 0; i < 2; i++) {
            const struct launch launch = {stage_of(&slot->plan.steps[step], first_side ^ i), step,
                                          first_side ^ i};
            if (launch.stage == STAGE_NONE)
                continue;
            slot->launches[slot->launch_count++] = launch;
            had_tables = stage_has_tables(launch.stage);
        }
    }
}

void slot_plan_search(struct slot *slot, const struct algorithm *algorithm, const struct batch *batch,
                      bool joined)
{
    plan_search(&slot->plan, algorithm, batch->header, batch->target);
    if (joined) {
        slot->plan.steps[0].stage = STAGE_JOINED;
        slot->plan.count = 1;
    }
    slot->arguments = (struct kernel_arguments){
        .first_nonce = batch->first, .count = batch->count, .target_word = slot->plan.target_word};
    memcpy(slot->arguments.header, slot->plan.header, PREPARED_BYTES);
    list_launches(slot);
}

void slot_plan_hashes(struct slot *slot, const struct algorithm *algorithm, const uint8_t *first_header,
                      CUdeviceptr headers, uint32_t count)
{
    plan_every_hash(&slot->plan, algorithm, first_header);
    slot->arguments = (struct kernel_arguments){.headers = headers, .count = count};
    list_launches(slot);
}

// The items of one side of a step; no list if the step is no branch, or the side has nothing to run.
static struct item_list items_of(const struct slot *slot, unsigned step, unsigned side)
{
    const struct step *branch = &slot->plan.steps[step];
    if (step == slot->plan.count || !branch->mask || stage_of(branch, side) == STAGE_NONE)
        return (struct item_list){};
    return (struct item_list){.items =
                                  list_array(slot, step % 2) + side * sizeof(uint32_t) * (slot->capacity - 1),
                              .count = counter(slot, offsetof(struct counters, listed), step, side),
                              .direction = side ? -1 : 1};
}

bool slot_launch_next(struct slot *slot, struct kernels *kernels, CUstream stream, struct error *error)
{
    const struct launch *launch = &slot->launches[slot->launched++];
    const unsigned next = launch->step + 1;
    const bool last = next == slot->plan.count && !slot->arguments.headers;
    struct kernel_arguments *arguments = &slot->arguments;
    arguments->digests = arguments->count <= slot->digest_room ? slot_digest_plane(slot, 0) : 0;
    arguments->plane_items = slot->digest_room;
    arguments->input = items_of(slot, launch->step, launch->side);
    arguments->taken = counter(slot, offsetof(struct counters, taken), launch->step, launch->side);
    arguments->scratch_bytes = slot->plan.steps[launch->step].scratch_bytes;
    arguments->short_bytes = slot->plan.steps[launch->step].short_bytes;
    arguments->mask = next < slot->plan.count ? slot->plan.steps[next].mask : 0;
    arguments->outputs[0] =
        last ? (struct item_list){slot_candidates(slot), candidate_count(slot), 1} : items_of(slot, next, 0);
    arguments->outputs[1] = items_of(slot, next, 1);
    const enum role role = last                                      ? LAST_STEP
                           : launch->step == 0 && arguments->headers ? UNRELATED_HEADERS
                                                                     : ANY_STEP;
    return kernels_launch(kernels, launch->stage, role, arguments, stream, error);
}

bool slot_clear_counters(struct slot *slot, CUstream stream, struct error *error)
{
    return DRIVER(error, cuMemsetD8Async, counter(slot, 0, 0, 0), 0, sizeof(struct counters), stream);
}

bool slot_fetch_findings(struct slot *slot, CUstream stream, struct error *error)
{
    return DRIVER(error, cuMemcpyDtoHAsync, slot->findings, candidate_count(slot), sizeof *slot->findings,
                  stream);
}
