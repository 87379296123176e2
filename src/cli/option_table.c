#include "cli/options.h"

#define PROGRAM(field) .scope = SCOPE_PROGRAM, .offset = offsetof(struct settings, field)
#define EVERY_POOL(field) .scope = SCOPE_EVERY_POOL, .offset = offsetof(struct pool, field)
#define LATEST_POOL(field) .scope = SCOPE_LATEST_POOL, .offset = offsetof(struct pool, field)
#define RANGE(low, high) .least = (low), .most = (high)
#define HEADING(text) .help = (text), .kind = KIND_HEADING
#define IGNORED(reason) .help = (reason), .kind = KIND_IGNORED

static const char CARD[] = "hashlode never changes a card's clocks, power limit, fans or lights";
static const char KERNELS[] = "hashlode's kernels have no such setting";
static const char API[] = "the API has neither groups nor multicast";
static const char CONDITIONS[] =
    "hashlode does not know the network's rate; --max-diff limits its difficulty";
static const char PROCESS[] = "leave that to systemd";
static const char LOG[] = "hashlode's log has one form";
static const char PROTOCOL[] = "hashlode keeps to the protocol of the URL and to the vote given";

// clang-format off
const struct option_row OPTIONS[] = {
    {HEADING("What to do")},
    {"algo", "NAME", "a name, scrypt:N or chain:A,B,...; for --benchmark and selftest also a list, or all",
     KIND_TEXT, PROGRAM(algorithms), .letter = 'a'},
    {"config", "FILE", "read options from a JSON file; later options override it", KIND_CONFIG, .letter = 'c'},
    {"demo", nullptr, "mine at a built-in pool that checks every share", KIND_FLAG, PROGRAM(demo)},
    {"benchmark", nullptr, "measure the speed, offline", KIND_FLAG, PROGRAM(benchmark)},
    {"dry-run", nullptr, "check the settings and show the plan, without connecting", KIND_FLAG, PROGRAM(dry_run)},
    {"time-limit", "SECONDS", "stop after this long; for each algorithm in a benchmark (10; 2 with all)",
     KIND_REAL, PROGRAM(time_limit), RANGE(0, 1e9)},
    {"shares-limit", "N", "stop after N accepted shares", KIND_WHOLE, PROGRAM(shares_limit), RANGE(0, 1e15)},
    {"ndevs", nullptr, "the same as the command devices", KIND_FLAG, PROGRAM(list_devices), .letter = 'n'},
    {"cputest", nullptr, "the same as the command selftest", KIND_FLAG, PROGRAM(cpu_test)},
    {"version", nullptr, "show the version and the back ends built in", KIND_FLAG, PROGRAM(version), .letter = 'V'},
    {"help", nullptr, "show this text", KIND_FLAG, PROGRAM(help), .letter = 'h'},

    {HEADING("Devices")},
    {"backend", "LIST", "auto, cuda, cpu, scalar or a CPU level such as avx2; cuda,cpu uses both (auto)",
     KIND_TEXT, PROGRAM(backend)},
    {"devices", "LIST", "the GPUs to use, by index, name or PCI id (all)",
     KIND_TEXT, PROGRAM(devices), .letter = 'd'},
    {"threads", "N", "CPU threads (one for each processor that the process may use)",
     KIND_WHOLE, PROGRAM(threads), RANGE(0, 1024), .letter = 't'},
    {"cpu-affinity", "MASK", "the processors to run on, such as 0xc (all)", KIND_TEXT, PROGRAM(cpu_affinity)},
    {"cpu-priority", "N", "of the CPU threads: 0 is idle, 2 normal and 5 the highest (1)",
     KIND_WHOLE, PROGRAM(cpu_priority), RANGE(0, 5)},
    {"intensity", "LIST", "a GPU's batch has 2^N nonces, N from 8 to 31; the last value repeats (measured)",
     KIND_TEXT, PROGRAM(intensities), .letter = 'i'},
    {"table-kib", "N", "a GPU block's shared memory for tables: 32, 64 or 128 (by the card)",
     KIND_WHOLE, PROGRAM(table_kib), RANGE(32, 128)},
    {"max-temp", "DEGREES", "pause a device above this temperature, in Celsius",
     KIND_REAL, PROGRAM(max_celsius), RANGE(0, 150)},
    {"resume-temp", "DEGREES", "resume it at this temperature (5 below --max-temp)",
     KIND_REAL, PROGRAM(resume_celsius), RANGE(0, 150)},
    {"watchdog-time", "SECONDS", "a device that finishes no batch for this long is hung (30)",
     KIND_REAL, PROGRAM(watchdog_time), RANGE(0.5, 1e6)},

    {HEADING("One pool or node (each applies to the -o before it)")},
    {"url", "URL", "stratum+tcp://, stratum+ssl://, or a node's http://; repeat it for failover",
     KIND_URL, .scope = SCOPE_LATEST_POOL, .letter = 'o'},
    {"user", "USER", "user name or wallet address", KIND_TEXT, LATEST_POOL(user), .letter = 'u'},
    {"pass", "PASSWORD", "password", KIND_PASSWORD, LATEST_POOL(password), .letter = 'p'},
    {"userpass", "USER:PASS", "both at once", KIND_LOGIN, .scope = SCOPE_LATEST_POOL, .letter = 'O'},
    {"cookie", "FILE", "log in to a node with its .cookie file", KIND_TEXT, LATEST_POOL(cookie_file)},
    {"tls-pin", "PIN", "trust the key sha256//BASE64 in place of a certificate authority",
     KIND_TEXT, LATEST_POOL(tls_pin)},
    {"pool-name", "NAME", "what the log calls it", KIND_TEXT, LATEST_POOL(name)},
    {"pool-algo", "NAME", "its algorithm, if not that of -a", KIND_ALGORITHM, LATEST_POOL(algorithm)},
    {"pool-time-limit", "SECONDS", "give the next pool its turn after this long",
     KIND_REAL, LATEST_POOL(time_limit), RANGE(0, 1e9)},
    {"pool-shares-limit", "N", "give the next pool its turn after N accepted shares",
     KIND_WHOLE, LATEST_POOL(shares_limit), RANGE(0, 1e15)},
    {"pool-scantime", "SECONDS", "its own --scantime", KIND_REAL, LATEST_POOL(scan_time), RANGE(0.1, 9999)},
    {"pool-max-diff", "N", "its own --max-diff", KIND_REAL, LATEST_POOL(max_difficulty), RANGE(0, 1e60)},
    {"pool-disabled", "0|1", "leave it out", KIND_FLAG, LATEST_POOL(disabled)},

    {HEADING("Connections (these, and those of Stratum and Solo, apply to every pool)")},
    {"retries", "N", "give up when every pool has failed N more times in a row (-1: never)",
     KIND_WHOLE, PROGRAM(retries), RANGE(-1, 1e9), .letter = 'r'},
    {"retry-pause", "SECONDS", "a fixed pause between tries (1, doubling up to 30)",
     KIND_REAL, PROGRAM(retry_pause), RANGE(0.01, 9999), .letter = 'R'},
    {"timeout", "SECONDS", "leave a pool that is silent for this long (300; 60 with several pools)",
     KIND_REAL, EVERY_POOL(timeout), RANGE(0.1, 99999), .letter = 'T'},
    {"failback-time", "SECONDS", "return to a better pool once it has had work for this long (30)",
     KIND_REAL, PROGRAM(failback_time), RANGE(0, 99999)},
    {"max-diff", "N", "mine elsewhere, or wait, while the network difficulty is above N",
     KIND_REAL, EVERY_POOL(max_difficulty), RANGE(0, 1e60)},
    {"resume-diff", "N", "go on once it is down to N (that of --max-diff)",
     KIND_REAL, EVERY_POOL(resume_difficulty), RANGE(0, 1e60)},
    {"proxy", "URL", "connect through http://, https://, socks4://, socks4a://, socks5:// or socks5h://",
     KIND_TEXT, EVERY_POOL(proxy), .letter = 'x'},
    {"cert", "FILE", "trust the certificates of this PEM file", KIND_TEXT, EVERY_POOL(certificate_file)},

    {HEADING("Stratum")},
    {"diff-factor", "N", "divide the pool's difficulty by N",
     KIND_REAL, EVERY_POOL(difficulty_divisor), RANGE(1e-12, 1e12), .letter = 'f'},
    {"diff", "N", nullptr, KIND_REAL, EVERY_POOL(difficulty_divisor), RANGE(1e-12, 1e12)},
    {"diff-multiplier", "N", "multiply the pool's difficulty by N",
     KIND_REAL, EVERY_POOL(difficulty_multiplier), RANGE(1e-12, 1e12), .letter = 'm'},
    {"suggest-diff", "N", "ask the pool for this difficulty",
     KIND_REAL, EVERY_POOL(suggested_difficulty), RANGE(0, 1e18)},
    {"vote", "N", "Heavycoin's vote on the block reward (0)", KIND_WHOLE, EVERY_POOL(vote), RANGE(0, 8192)},
    {"no-extranonce", nullptr, "do not subscribe to extranonce changes", KIND_FLAG, EVERY_POOL(no_extranonce)},
    {"version-rolling", nullptr, "ask to roll version bits (BIP 310)", KIND_FLAG, EVERY_POOL(version_rolling)},
    {"allow-redirect", nullptr, "follow client.reconnect to other hosts", KIND_FLAG, EVERY_POOL(allow_redirect)},
    {"submit-stale", nullptr, "also send shares of jobs that the pool has voided",
     KIND_FLAG, EVERY_POOL(submit_stale)},

    {HEADING("Solo")},
    {"coinbase-addr", "ADDRESS", "mine with getblocktemplate and pay this address (without it: getwork)",
     KIND_TEXT, EVERY_POOL(coinbase_address)},
    {"scantime", "SECONDS", "how often to ask a node that has no long polling for work (2)",
     KIND_REAL, EVERY_POOL(scan_time), RANGE(0.1, 9999), .letter = 's'},
    {"no-longpoll", nullptr, "do not use long polling", KIND_FLAG, EVERY_POOL(no_long_poll)},
    {"no-gbt", nullptr, "use getwork", KIND_FLAG, EVERY_POOL(no_template)},

    {HEADING("Monitoring")},
    {"api-bind", "[IP:]PORT", "where ccminer's API listens; 0 turns it off (127.0.0.1:4068)",
     KIND_TEXT, PROGRAM(api_bind), .letter = 'b'},
    {"api-allow", "LIST", "other hosts that may use it, as in 192.168.0.0/24; R: before one only reads",
     KIND_TEXT, PROGRAM(api_allow)},
    {"api-remote", nullptr, "let it switch pools and quit", KIND_FLAG, PROGRAM(api_remote)},
    {"http-bind", "[IP:]PORT", "serve the dashboard, /api/v1/summary, /metrics and /health",
     KIND_TEXT, PROGRAM(http_bind)},
    {"http-token", "TOKEN", "the bearer token that may pause, resume and switch pools",
     KIND_TEXT, PROGRAM(http_token)},

    {HEADING("Output")},
    {"quiet", nullptr, "leave jobs and rates out of the log", KIND_FLAG, PROGRAM(quiet), .letter = 'q'},
    {"debug", nullptr, "log more", KIND_FLAG, PROGRAM(debug), .letter = 'D'},
    {"protocol-dump", nullptr, "log every message, without passwords",
     KIND_FLAG, EVERY_POOL(dump_protocol), .letter = 'P'},
    {"log-file", "FILE", "also append the log to this file", KIND_TEXT, PROGRAM(log_file)},
    {"no-color", nullptr, "no colour, even on a terminal", KIND_FLAG, PROGRAM(no_colour)},
    {"max-log-rate", "SECONDS", "how often to log each device's rate; 0 is never (30)",
     KIND_REAL, PROGRAM(rate_interval), RANGE(0, 1e6)},
    {"status-interval", "SECONDS", "how often to log the status table; 0 is never (120)",
     KIND_REAL, PROGRAM(table_interval), RANGE(0, 1e6)},
    {"json", nullptr, "print a benchmark as one JSON object for each algorithm", KIND_FLAG, PROGRAM(json)},
    {"stages", nullptr, "add the time of each stage to a benchmark", KIND_FLAG, PROGRAM(stages)},

    {HEADING("For scan")},
    {"header", "HEX", "the header; its nonce is ignored", KIND_TEXT, PROGRAM(header)},
    {"target", "HEX", "64 digits, most significant first", KIND_TEXT, PROGRAM(target)},
    {"from", "N", "the first nonce (0)", KIND_WHOLE, PROGRAM(from), RANGE(0, 0xffffffff)},
    {"count", "N", "how many nonces", KIND_WHOLE, PROGRAM(count), RANGE(0, 0x1p32)},

    {"gpu-clock", "", IGNORED(CARD)}, {"mem-clock", "", IGNORED(CARD)}, {"pstate", "", IGNORED(CARD)},
    {"plimit", "", IGNORED(CARD)}, {"tlimit", "", IGNORED(CARD)}, {"led", "", IGNORED(CARD)},
    {"keep-clocks", IGNORED(CARD)},
    {"launch-config", "", IGNORED(KERNELS), .letter = 'l'}, {"lookup-gap", "", IGNORED(KERNELS), .letter = 'L'},
    {"scratchpad", "", IGNORED(KERNELS), .letter = 'k'}, {"texture-cache", "", IGNORED(KERNELS)},
    {"interactive", "", IGNORED(KERNELS)}, {"bfactor", "", IGNORED(KERNELS)},
    {"cuda-schedule", "", IGNORED(KERNELS)}, {"no-autotune", IGNORED(KERNELS)},
    {"api-groups", "", IGNORED(API)}, {"api-mcast", IGNORED(API)}, {"api-mcast-addr", "", IGNORED(API)},
    {"api-mcast-code", "", IGNORED(API)}, {"api-mcast-port", "", IGNORED(API)},
    {"api-mcast-des", "", IGNORED(API)},
    {"max-rate", "", IGNORED(CONDITIONS)}, {"resume-rate", "", IGNORED(CONDITIONS)},
    {"pool-max-rate", "", IGNORED(CONDITIONS)},
    {"background", IGNORED(PROCESS), .letter = 'B'}, {"syslog", IGNORED(PROCESS), .letter = 'S'},
    {"syslog-prefix", "", IGNORED(PROCESS)},
    {"statsavg", "", IGNORED(LOG), .letter = 'N'}, {"show-diff", IGNORED(LOG)}, {"hide-diff", IGNORED(LOG)},
    {"no-stratum", IGNORED(PROTOCOL)}, {"trust-pool", IGNORED(PROTOCOL)},
};
// clang-format on

const size_t OPTION_COUNT = sizeof OPTIONS / sizeof *OPTIONS;
