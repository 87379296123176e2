// The commands that say what hashlode can mine, what it can mine on, and whether it does so correctly.
#include "cli/selection.h"
#include "device/scanner.h"
#include "library/library.h"
#include "miner/report.h"

enum exit_code command_algorithms(struct settings *, struct error *)
{
    const struct algorithm *row;
    for (size_t index = 0; (row = row_of(hashlode_algorithm_at(index))); index++) {
        printf("%-12s %3zu-byte header, difficulty factor %g", row->name, row->header_bytes,
               row->difficulty_factor);
        for (size_t i = 0; i < ALIASES_MAX && row->aliases[i]; i++)
            printf("%s%s", i == 0 ? "; also called " : ", ", row->aliases[i]);
        putchar('\n');
    }
    return EXIT_OK;
}

enum exit_code command_devices(struct settings *settings, struct error *error)
{
    struct selected_rig selected;
    enum exit_code code = select_rig(&selected, settings, "all", error);
    if (code != EXIT_OK)
        return code;
    for (const struct unit *unit = selected.rig.units; unit < selected.rig.units + selected.rig.count; unit++)
        printf("%-8s %s%s%s\n", unit->device.kind, device_phrase(&unit->device, unit->threads).text,
               unit->device.is_gpu ? ", PCI " : "", unit->device.pci_id);
    if (selected.no_gpu_reason)
        printf("No GPU: %s\n", selected.no_gpu_reason);
    return EXIT_OK;
}

static bool test_one(const struct unit *unit, const struct algorithm *algorithm, size_t number, size_t count)
{
    struct error error;
    struct scanner *scanner = scanner_open(&unit->device, algorithm, &unit->tuning, &error);
    bool passed = scanner && scanner_selftest(scanner, &error);
    scanner_close(scanner);
    printf("[%zu/%zu] %-12s %-8s %s: %s%s\n", number, count, algorithm->name, unit->device.kind,
           unit->device.name, passed ? "ok" : "FAILED: ", passed ? "" : error.text);
    fflush(stdout);
    return passed;
}

enum exit_code command_selftest(struct settings *settings, struct error *error)
{
    struct selected_algorithms algorithms;
    struct selected_rig selected;
    if (!select_algorithms(&algorithms, settings->algorithms ? settings->algorithms : "all", error))
        return EXIT_USAGE;
    enum exit_code code = select_rig(&selected, settings, "all", error);
    if (code != EXIT_OK)
        return code;
    if (selected.no_gpu_reason)
        printf("No GPU was tested: %s\n", selected.no_gpu_reason);

    size_t tests = selected.rig.count * algorithms.count, failed = 0;
    for (size_t i = 0; i < tests; i++)
        failed += !test_one(&selected.rig.units[i / algorithms.count], algorithms.rows[i % algorithms.count],
                            i + 1, tests);
    printf("%zu passed, %zu failed\n", tests - failed, failed);
    failure(error, "%zu of %zu self-tests failed: do not mine on those devices", failed, tests);
    return failed > 0 ? EXIT_DEVICE_FAULT : EXIT_OK;
}
