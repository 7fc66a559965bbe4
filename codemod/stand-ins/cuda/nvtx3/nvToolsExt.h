// NVTX's marks and ranges.
#pragma once

typedef unsigned long nvtxRangeId_t;

void nvtxMarkA(const char *);
int nvtxRangePushA(const char *), nvtxRangePop(void);
nvtxRangeId_t nvtxRangeStartA(const char *);
void nvtxRangeEnd(nvtxRangeId_t);

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
