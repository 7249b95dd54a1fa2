# Shared by the tests of file formats.
load helpers

# Runs the Python program on standard input, with numpy as np, Pillow's Image, and load().
python_with_numpy() {
    require_python
    "$PYTHON" -c "
import numpy as np
from PIL import Image
from numpy.testing import assert_allclose, assert_array_equal
def load(path): return np.asarray(Image.open(path))
$(cat)"
}

# copy_picture INPUT OUTPUT [OPTION...]: through a kernel that changes nothing.
copy_picture() {
    runcl -q "$ROOT/tests/formats/identity.cl" --set "picture=$1" "${@:2}"
}

# assert_refused FILE TEXT...: reading the picture fails, names the file and writes nothing.
assert_refused() {
    run copy_picture "$1" refused.png
    assert_status 2
    assert_output "$@"
    [ ! -e refused.png ]
}
