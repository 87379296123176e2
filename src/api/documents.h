// The status in the forms that the HTTP server sends.
#pragma once

#include "miner/status.h"

typedef void document_writer(struct bytes *document, const struct status *status);

document_writer write_summary, write_history; // JSON
document_writer write_metrics;                // Prometheus's text format
