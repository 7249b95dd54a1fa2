"""usage: assimp_time.py MESH. Prints the milliseconds that Assimp takes to read it, with runcl's steps."""

import ctypes
import sys
import time

TRIANGULATE_AND_VALIDATE = 0x8 | 0x400

assimp = ctypes.CDLL("libassimp.so.5")
assimp.aiImportFile.restype = ctypes.c_void_p
start = time.perf_counter()
if not assimp.aiImportFile(sys.argv[1].encode(), TRIANGULATE_AND_VALIDATE):
    sys.exit("Assimp cannot read it")
print(1000 * (time.perf_counter() - start))
