/* A driver that runs nothing and prints what reaches it, to show that NVIDIA's bindings take tdsl's arguments. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int cuInit(unsigned flags) { return 0; }
int cuGetExportTable(const void **table, const void *id) { return 1; } /* NVRTC asks any driver that it finds */
int cuDriverGetVersion(int *version) { return *version = 13000, 0; }
int cuDeviceGetCount(int *count) { return *count = 1, 0; }
int cuDeviceGet(int *device, int ordinal) { return *device = ordinal, 0; }
int cuDeviceGetAttribute(int *value, int attribute, int device) { return *value = attribute == 75 ? 8 : 6, 0; }
int cuDeviceGetName(char *name, int length, int device) { return strcpy(name, "Stub"), 0; }
int cuDevicePrimaryCtxRetain(long *context, int device) { return *context = 11, 0; }
int cuCtxPushCurrent(long context) { return context != 11; }
int cuCtxPopCurrent(long *context) { return *context = 11, 0; }
int cuModuleLoadData(long *module, const char *image) { return *module = 12, memcmp(image, "\177ELF", 4) != 0; }
int cuModuleGetFunction(long *function, long module, const char *name) {
    return *function = 13, module != 12 || strcmp(name, "kernel0") != 0;
}
int cuMemAllocAsync(void **address, size_t size, long stream) { return size > 1 << 20 ? 2 : !(*address = malloc(size)); }
int cuMemFreeAsync(void *address, long stream) { return free(address), 0; }
int cuMemsetD8Async(void *address, unsigned char byte, size_t size, long stream) { return memset(address, byte, size), 0; }
int cuMemcpyHtoDAsync(void *to, const void *from, size_t size, long stream) { return memcpy(to, from, size), 0; }
int cuMemcpyDtoHAsync(void *to, const void *from, size_t size, long stream) { return memcpy(to, from, size), 0; }
int cuStreamSynchronize(long stream) { return 0; }

/* The parameter's first words are the addresses of the fault record and of the first input. */
int cuLaunchKernel(long function, unsigned blocks, unsigned rows, unsigned layers, unsigned x, unsigned y, unsigned z,
                   unsigned shared_bytes, long stream, long ***parameters, void **extra) {
    printf("launch %ld, grid %u %u %u, block %u %u %u, shared %u, stream %ld, fault %ld, input %ld\n", function, blocks,
           rows, layers, x, y, z, shared_bytes, stream, *parameters[0][0], *parameters[0][1]);
    return fflush(stdout) || extra;
}

#define OFFER(name) if (!strcmp(wanted, #name)) *found = name;
int cuGetProcAddress_v2(const char *wanted, void **found, int version, unsigned long flags, int *status) {
    *found = NULL;
    OFFER(cuInit) OFFER(cuDriverGetVersion) OFFER(cuDeviceGetCount) OFFER(cuDeviceGet) OFFER(cuDeviceGetAttribute)
    OFFER(cuDeviceGetName) OFFER(cuDevicePrimaryCtxRetain) OFFER(cuCtxPushCurrent) OFFER(cuCtxPopCurrent)
    OFFER(cuModuleLoadData) OFFER(cuModuleGetFunction) OFFER(cuMemAllocAsync) OFFER(cuMemFreeAsync)
    OFFER(cuMemsetD8Async) OFFER(cuMemcpyHtoDAsync) OFFER(cuMemcpyDtoHAsync) OFFER(cuStreamSynchronize)
    OFFER(cuLaunchKernel)
    return 0;
}
