#include "parsers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_array_parser(array_from_obj, data, size);
    return 0;
}
