// Sets every bit of new aligned memory, which is where lavapipe keeps its buffers and images. That is a NaN of any width,
// so a read of anything unwritten shows even under a weight of zero.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <string.h>

int posix_memalign(void **memory, size_t alignment, size_t bytes) {
    static int (*allocate)(void **, size_t, size_t);
    if (!allocate) allocate = dlsym(RTLD_NEXT, "posix_memalign");
    int error = allocate(memory, alignment, bytes);
    if (!error) memset(*memory, 0xff, bytes);
    return error;
}
