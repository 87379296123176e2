// Where a driver cannot compile a joined kernel, the miner goes on without it. So the toolkit's assembler
// checks the text here, with no GPU; test_chains checks the hashes where there is one.
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cuda/joined.h"
#include "testing.h"

static char *ptx_of(const char *name)
{
    struct error error;
    const struct algorithm *algorithm = algorithm_open(name, &error);
    assert_non_null(algorithm);
    return joined_ptx(algorithm);
}

static void check_assembles(const char *name)
{
    char path[] = "joined-XXXXXX", *ptx = ptx_of(name);
    if (!ptx)
        fail_msg("%s is not joined", name);
    const int file = mkstemp(path);
    assert_true(file >= 0 && dprintf(file, "%s", ptx) > 0 && close(file) == 0);
    char *arguments[] = {ASSEMBLER, "-O0", "--gpu-name", ARCHITECTURE, "-o", "/dev/null", path, nullptr};
    pid_t child;
    int status = -1;
    assert_int_equal(posix_spawn(&child, ASSEMBLER, nullptr, nullptr, arguments, nullptr), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    unlink(path);
    free(ptx);
    assert_int_equal(status, 0);
}

static void short_cheap_chains_assemble(void **)
{
    const char *const names[] = {"sha256d",    "sha256t", "sha256q",
                                 "sha512256d", "sha3d",   "sha3t",
                                 "skein",      "skein2",  "chain:keccak512,blake256,ripemd160,bmw512"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        check_assembles(names[i]);
}

static void other_chains_are_left_apart(void **)
{
    const char *const names[] = {"keccak", "penta", "heavy", "x16r", "scrypt", "chain:sha256,groestl512"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        assert_null(ptx_of(names[i]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_cheap_chains_assemble),
        cmocka_unit_test(other_chains_are_left_apart),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
