// What the host must know of staging.h to lay memory out.
#pragma once

// A copy is quickest if its source and its target lie alike within this many bytes. On an H100 it
// takes twice as long if they differ by 64 bytes, and three times as long if by 16.
enum { STAGING_ALIGNMENT = 128 };
