"""usage: denoising.py error PICTURE TRUTH | oidn LIBRARY PICTURE OUT [ALBEDO NORMAL]

All are .npy files of linear light. `error` prints the mean squared error of the values that a screen gets,
which are clamped to white and coded as sRGB. `oidn` runs Open Image Denoise at its best quality.
"""

import ctypes
import sys

import numpy as np
from numpy.typing import NDArray


def on_screen(path: str) -> NDArray[np.float64]:
    light = np.load(path).astype(np.float64).clip(0, 1)
    return np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def open_image_denoise(library: str, picture: str, out: str, *guides: str) -> None:
    cpu, float3 = 1, 3
    oidn = ctypes.CDLL(library)
    oidn.oidnNewDevice.restype = oidn.oidnNewFilter.restype = ctypes.c_void_p
    device = ctypes.c_void_p(oidn.oidnNewDevice(cpu))
    oidn.oidnCommitDevice(device)
    denoiser = ctypes.c_void_p(oidn.oidnNewFilter(device, b"RT"))
    images = {name: np.ascontiguousarray(np.load(path)[..., :3], np.float32)
              for name, path in zip(("color", "output", "albedo", "normal"), (picture, picture, *guides))}
    for name, image in images.items():
        sizes = map(ctypes.c_size_t, (image.shape[1], image.shape[0], 0, 0, 0))
        pixels = ctypes.c_void_p(image.ctypes.data)
        oidn.oidnSetSharedFilterImage(denoiser, name.encode(), pixels, float3, *sizes)
    oidn.oidnSetFilterBool(denoiser, b"hdr", True)
    oidn.oidnCommitFilter(denoiser)
    oidn.oidnExecuteFilter(denoiser)
    if oidn.oidnGetDeviceError(device, None):
        sys.exit("Open Image Denoise has failed")
    np.save(out, images["output"])


if sys.argv[1] == "error":
    print(np.mean((on_screen(sys.argv[2]) - on_screen(sys.argv[3])) ** 2))
else:
    open_image_denoise(*sys.argv[2:])
