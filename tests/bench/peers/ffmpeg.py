"""The gradient through FFmpeg's openclsrc filter."""

import shutil

from harness import CORES, KERNELS, Bench, Trial

SETTINGS = ("-compression_level", 1, "-pred", "up")


def ffmpeg_gradient(bench: Bench, size: str, frames: int, output: str) -> Trial:
    """Its PNG encoder gives each thread a whole frame."""
    shutil.copy(KERNELS / "openclsrc.cl", bench.folder)  # a path would need the filter graph's escapes
    graph = f"openclsrc=source=openclsrc.cl:kernel=gradient:size={size}:format=rgba,hwdownload,format=rgba"
    return bench.timed(bench.program("ffmpeg"), "-y", "-v", "error", "-init_hw_device", "opencl=cl:0.0",
                       "-filter_hw_device", "cl", "-filter_complex_threads", CORES, "-filter_complex", graph,
                       "-frames:v", frames, "-threads", min(CORES, frames), *SETTINGS, "-pix_fmt", "rgb24",
                       "-start_number", 0, output)
