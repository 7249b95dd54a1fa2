# Shared by the tests of mesh files and of the headers that trace them.
load formats

export SCENES=$ROOT/tests/kernels/scenes

# The same Python as python_with_numpy runs, with all of tests/formats/meshes.py.
python_with_meshes() {
    { echo 'from meshes import *' && cat; } | PYTHONPATH=$ROOT/tests/formats PYTHONDONTWRITEBYTECODE=1 python_with_numpy
}

# show_part KERNEL MESH [OPTION...]: runs a kernel of parts.cl.
show_part() {
    runcl "$SCENES/parts.cl" --kernel "$1" -s "mesh=$2" "${@:3}"
}
