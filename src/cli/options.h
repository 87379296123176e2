// The one table of options, which drives the flags, the keys of config files, the help and the completion.
#pragma once

#include "cli/settings.h"

enum option_scope {
    SCOPE_PROGRAM,
    SCOPE_EVERY_POOL, // except in an entry of a config file's "pools", where it is that pool's alone
    SCOPE_LATEST_POOL,
};

enum option_kind {
    KIND_HEADING, // of --help
    KIND_FLAG,
    KIND_TEXT,
    KIND_WHOLE,
    KIND_REAL,
    KIND_ALGORITHM,
    KIND_URL,
    KIND_PASSWORD,
    KIND_LOGIN,
    KIND_CONFIG,  // which the reader of the command line acts on
    KIND_IGNORED, // ccminer's; `help` says why it has no effect
};

struct option_row {
    const char *name;
    const char *value; // what --help calls it; nullptr if the option takes none
    const char *help;  // nullptr for another spelling, which --help leaves out
    enum option_kind kind;
    enum option_scope scope;
    size_t offset; // in struct settings or struct pool, by the scope
    double least, most;
    char letter;
};

extern const struct option_row OPTIONS[];
extern const size_t OPTION_COUNT;

const struct option_row *option_find(const char *name); // in either case; nullptr if there is none
const char *option_nearest(const char *name);

// A flag's `text` is nullptr, or says true or false. A message leaves it to the caller to name the option.
bool option_apply(struct settings *settings, const struct option_row *option, const char *text,
                  bool is_for_one_pool, struct error *error);
