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

# The same, with the module exr of tests/formats/.
python_with_exr() {
    { echo 'import exr' && cat; } | PYTHONPATH=$ROOT/tests/formats PYTHONDONTWRITEBYTECODE=1 python_with_numpy
}

# copy_picture INPUT OUTPUT [OPTION...]: through a kernel that changes nothing.
copy_picture() {
    runcl -q "$ROOT/tests/formats/identity.cl" --set "picture=$1" "${@:2}"
}

# copy_to_npy FILE...: each becomes FILE.npy, as RGBA floats.
copy_to_npy() {
    local file
    for file in "$@"; do copy_picture "$file" "$file.npy" --alpha || return; done
}

# assert_as_expected COUNT [TOLERANCE=0]: there are COUNT files NAME.expected.npy, and each equals what
# copy_to_npy made of the picture NAME.EXTENSION.
assert_as_expected() {
    python_with_numpy <<END
import glob
names = [path[:-len('.expected.npy')] for path in glob.glob('*.expected.npy')]
assert len(names) == $1, names
for name in names:
    [copy] = glob.glob(name + '.???.npy')
    assert_allclose(np.load(copy), np.load(name + '.expected.npy'), rtol=0, atol=${2:-0}, err_msg=name)
END
}

# assert_refused FILE TEXT...: reading the picture fails, names the file and writes nothing.
assert_refused() {
    run copy_picture "$1" refused.png
    assert_status 2
    assert_output "$@"
    [ ! -e refused.png ]
}
