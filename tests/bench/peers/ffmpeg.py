"""The gradient through FFmpeg's openclsrc filter."""

import shutil

from harness import KERNELS, Bench, Trial


def ffmpeg_gradient(bench: Bench, size: str, frames: int, output: str) -> Trial:
    shutil.copy(KERNELS / "openclsrc.cl", bench.folder)  # a path would need the filter graph's escapes
    graph = f"openclsrc=source=openclsrc.cl:kernel=gradient:size={size}:format=rgba,hwdownload,format=rgba"
    return bench.timed(bench.program("ffmpeg"), "-y", "-v", "error", "-init_hw_device", "opencl=cl:0.0",
                       "-filter_hw_device", "cl", "-filter_complex", graph, "-frames:v", frames,
                       "-pix_fmt", "rgb24", output)
