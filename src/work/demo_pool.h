// A small Stratum pool on the loopback interface. It rebuilds and checks every share, and pays nothing.
#pragma once

#include "work/pool.h"

struct demo_pool;

// Starts its thread, and sets the address to connect to. Returns nullptr if it cannot listen.
struct demo_pool *demo_pool_start(const struct algorithm *algorithm, struct address *address,
                                  struct error *error);
void demo_pool_stop(struct demo_pool *pool);
