"""usage: blender -b --factory-startup -P cycles_room.py -- ROOM.glb SKY.exr WIDTH HEIGHT SAMPLES OUT.exr

Renders with Cycles, with every shortcut off that would lose light.
"""

import math
import sys

import bpy
import numpy

setattr(numpy, "bool", bool)  # which the importer of Blender 3.4 still uses
room, sky, width, height, samples, out = sys.argv[sys.argv.index("--") + 1:]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=room)
scene = bpy.context.scene
scene.camera = next(each for each in scene.objects if each.type == "CAMERA")

# glTF's paint is Lambert's under a Fresnel coat, where Blender's importer chooses Disney's.
for material in bpy.data.materials:
    tree = material.node_tree
    given = tree.nodes["Principled BSDF"].inputs
    if material.name == "lamp":
        given["Specular"].default_value = 0
    if material.name == "lamp" or given["Metallic"].default_value or given["Transmission"].default_value:
        continue
    kinds = "Fresnel", "BsdfDiffuse", "BsdfGlossy", "MixShader"
    fresnel, matte, coat, paint = (tree.nodes.new(f"ShaderNode{kind}") for kind in kinds)
    fresnel.inputs["IOR"].default_value = given["IOR"].default_value
    matte.inputs["Color"].default_value = given["Base Color"].default_value
    coat.inputs["Color"].default_value = 1, 1, 1, 1
    coat.inputs["Roughness"].default_value = given["Roughness"].default_value
    for link in given["Base Color"].links:
        tree.links.new(link.from_socket, matte.inputs["Color"])
    for node, socket in zip((fresnel, matte, coat), paint.inputs):
        tree.links.new(node.outputs[0], socket)
    tree.links.new(paint.outputs[0], tree.nodes["Material Output"].inputs["Surface"])

scene.world = bpy.data.worlds.new("sky")
scene.world.use_nodes = True
tree = scene.world.node_tree
places, turn, panorama = (tree.nodes.new(f"ShaderNode{kind}")
                          for kind in ("TexCoord", "Mapping", "TexEnvironment"))
turn.inputs["Rotation"].default_value[2] = -math.pi / 2  # Blender has the panorama's middle along x
panorama.image = bpy.data.images.load(sky)
tree.links.new(places.outputs["Generated"], turn.inputs["Vector"])
tree.links.new(turn.outputs[0], panorama.inputs["Vector"])
tree.links.new(panorama.outputs["Color"], tree.nodes["Background"].inputs["Color"])

scene.render.engine = "CYCLES"
scene.render.resolution_x, scene.render.resolution_y = int(width), int(height)
scene.render.image_settings.file_format = "OPEN_EXR"
scene.render.filepath = out
settings = {"samples": int(samples), "use_denoising": False, "use_adaptive_sampling": False, "blur_glossy": 0,
            "sample_clamp_indirect": 0, "light_sampling_threshold": 0, "pixel_filter_type": "BOX"}
settings |= {f"{kind}_bounces": 64 for kind in ("max", "diffuse", "glossy", "transmission")}
for name, value in settings.items():
    setattr(scene.cycles, name, value)
bpy.ops.render.render(write_still=True)
