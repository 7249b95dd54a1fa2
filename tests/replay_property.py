"""usage: replay_property.py SOURCE SEED CASES

Renders random combinations of options with --embed. Each picture must replay to the same pixels, from
another folder and without its source. A combination may be refused only in the name of --embed, or if it
fails without that option too.
"""
import pathlib
import random
import shlex
import shutil
import subprocess
import sys

# At most one choice of each row is taken.
CHOICES = """
--size 5x3 | --size 9x | --size x7 | -w 3 | -h 2
--kernel restless | --kernel restless | --kernel render
--frames 3 | --frames 2:4 | --frame 2 | --duration 0.1 | --frames 4 --shard 1/2
--samples 3 | --samples 1 | --noise 0.2 | --budget 0.01 | --samples 4 --shard 1/2 --checkpoint part
--stddev sd%d.pfm | --checkpoint saved | --bands | -d all
--seed 7 | --seed 4000000000
--time 1.25 | --time -3.1
--fps 24 | --fps 29.97
--shutter 0.5 | --aa 2
--tonemap aces | --tonemap srgb --exposure -0.7 | --exposure 1
--depth 16 | --compression small
--alpha | --alpha --alpha=no | --layout bgra
--flip | --local 4
-D SALT=5 | --cl-options -cl-mad-enable | --cl-options -g
--pass 'stir once' | --pass 'stir each-sample' | --pass 'stir repeat=2' | --pass stir --pass 'stir repeat=3'
--buffer 'state scratch' | --buffer 'state count=2*width*height'
-s gain=0.3 | --param gain=2 | --preset preset.json | -s gain=dt
-s look.tint=0.9 | -s 'look={"tint": 0.7, "shift": "frame"}' | -s 'look=[0.2, 3]' -s look.shift=9
-s table=9,8 | -s 'table=[4, 5, 6, 7]' | -s table=2024,table.bin | -s 'table=table.raw size=3 type=u8'
-s mouse=1,2 | -s rounds=2 | --key 'mouse 0=1,2 1=5,3 loop' | -s rounds=width/3
--pass 'stir as=extra time=dt local=2' | --pass 'stir over=state_count/2 seed=rounds' | -s stir.seed=5
--buffer 'spare fill=random' --pass 'stir as=own state=spare' -s state=spare | --buffer 'state fill=7'
--pass 'grade after' | --pass 'grade after gain=2 repeat=2' | --pass 'grade after' --key 'grade.gain 0=1 1=3'
--key 'gain -1=0 2=3 smooth' | --key 'look.shift 0=0 0.1=9 loop' | -s look.tint=gain | -s look.shift=2*width
--out 'out white=2' | --out 'out type=f32' | --over width*height/2 | --over state
"""


def run(folder, *words):
    return subprocess.run(words, cwd=folder, capture_output=True, text=True, timeout=120)


def pixels(path):
    return subprocess.check_output(["pngprobe", "pixels", path])


def prepare(folder, source):
    folder.mkdir()
    shutil.copy(source, folder / "source.cl")
    (folder / "preset.json").write_text('{"gain": 1.5, "rounds": 3, "look": {"tint": 0.25}}')
    (folder / "2024,table.bin").write_bytes(b"\x10\x20\x30\x40")
    (folder / "table.raw").write_bytes(b"\x05\x06\x07")


def check_case(folder, options):
    """The pixels of each picture that was made; None if --embed was refused."""
    made = run(folder, "runcl", "source.cl", *options, "--embed", "f%d.png")
    if made.returncode != 0:
        assert made.returncode == 2 and not list(folder.glob("f*.png")), made.stderr
        if "--embed" in made.stderr:
            return None
        assert run(folder, "runcl", "source.cl", *options, "f%d.png").returncode == 2, made.stderr
        return []
    for name in ("source.cl", "preset.json"):
        (folder / name).unlink()
    pictures = sorted(folder.glob("f*.png"))
    assert pictures
    for picture in pictures:
        replayed = run(".", "runcl", "--replay", picture, "again.png")
        assert replayed.returncode == 0, replayed.stderr
        assert pixels("again.png") == pixels(picture), f"{picture} replays to other pixels"
    return [pixels(picture) for picture in pictures]


def main(source, seed, cases):
    chance = random.Random(seed)
    rows = [[shlex.split(choice) for choice in row.split("|")] for row in CHOICES.strip().splitlines()]
    different, refused = set(), 0
    for case in range(cases):
        options = [word for row in rows if chance.random() < 0.4 for word in chance.choice(row)]
        print(f"case {case}: {shlex.join(options)}", flush=True)
        folder = pathlib.Path(f"case{case}")
        prepare(folder, source)
        pictures = check_case(folder, options)
        refused += pictures is None
        different.update(pictures or [])
    print(f"{len(different)} different pictures, {refused} refusals")


main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
